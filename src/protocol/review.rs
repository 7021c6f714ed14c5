//! The reply to `review`: a table and a summary for people, lists and totals for programs.

use super::Reply;
use crate::game::{Fields, Value};
use crate::session::{Review, ReviewedMove};

/// A cost below this prints as 0.00, and the move counts as being as good as the engine's.
const NEGLIGIBLE: f64 = 0.005;

/// How many turning points a review leads with, and how many of the costliest moves it ends with.
const FEW: usize = 3;

/// The least change in the chance of winning that makes a turning point.
const LEAST_SWING: f64 = 0.05;

impl From<Review> for Reply {
    fn from(review: Review) -> Self {
        let mut body = match review.unit {
            Some(unit) => {
                [turning_points(&review), table(&review.moves), summary(&review, unit)].concat()
            }
            None => vec![format!("Seat {} has no move to review.", review.seat)],
        };
        body.extend(review.resume.map(|ply| {
            format!("Stopped early: review seat={} from={ply} goes on from here.", review.seat)
        }));
        Self::new(body, fields(&review))
    }
}

impl Review {
    fn total(&self, part: fn(&ReviewedMove) -> f64) -> f64 {
        self.moves.iter().map(part).sum()
    }

    /// The few moves after which the chance of winning changed most, in the order of the game, each
    /// with that chance before it and at the seat's next turn.
    fn swings(&self) -> Vec<(&ReviewedMove, f64, f64)> {
        let afters = self.moves.iter().skip(1).map(|next| next.win).chain([self.score]);
        let swings =
            self.moves.iter().zip(afters).filter_map(|(it, after)| Some((it, it.win?, after?)));
        let size = |&(_, before, after): &(_, f64, f64)| (after - before).abs();
        let mut swings: Vec<_> = swings.filter(|swing| size(swing) >= LEAST_SWING).collect();
        swings.sort_by(|one, other| size(other).total_cmp(&size(one)));
        swings.truncate(FEW);
        swings.sort_by_key(|(reviewed, ..)| reviewed.ply);
        swings
    }

    fn sound_moves(&self) -> usize {
        self.moves.iter().filter(|reviewed| reviewed.cost < NEGLIGIBLE).count()
    }
}

fn fields(review: &Review) -> Fields {
    let list = |part: fn(&ReviewedMove) -> Value| Value::list(review.moves.iter().map(part));
    let mut fields = Fields::new().with("seat", review.seat).with("done", review.resume.is_none());
    if let Some(ply) = review.resume {
        fields.add("resume", ply);
    }
    if let Some(unit) = review.unit {
        fields.add("unit", unit);
    }
    if let Some(wins) = review.moves.iter().map(|reviewed| reviewed.win).collect::<Option<Vec<_>>>()
    {
        fields.add("wins", Value::list(wins));
        fields
            .add("turning", Value::list(review.swings().iter().map(|(reviewed, ..)| reviewed.ply)));
    }
    // Commas part the items of a list, and a move of several squares may be typed with spaces.
    fields
        .with("judged", review.moves.len())
        .with("sound", review.sound_moves())
        .with("cost", review.total(|reviewed| reviewed.cost))
        .with("luck", review.total(|reviewed| reviewed.luck))
        .with("plies", list(|reviewed| reviewed.ply.into()))
        .with("played", list(|reviewed| reviewed.played.replace(',', " ").into()))
        .with("preferred", list(|reviewed| reviewed.best.replace(',', " ").into()))
        .with("costs", list(|reviewed| reviewed.cost.into()))
        .with("lucks", list(|reviewed| reviewed.luck.into()))
}

fn turning_points(review: &Review) -> Vec<String> {
    let mut lines = vec![format!("Turning points, with seat {}'s chance of winning:", review.seat)];
    for (reviewed, before, after) in review.swings() {
        let ReviewedMove { ply, played, best, why, events, cost, .. } = reviewed;
        let how = if after < before { "fell" } else { "rose" };
        let (before, after) = (percent(before), percent(after));
        lines.push(format!("  Ply {ply}, {played}: it {how} from {before} to {after}."));
        let why = why.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
        let verdict = match *cost < NEGLIGIBLE {
            true => "The move was as good as the engine's.".to_owned(),
            false => format!("The engine preferred {best}{why}."),
        };
        lines.extend(events.iter().chain([&verdict]).map(|sentence| format!("    {sentence}")));
    }
    if lines.len() == 1 {
        return Vec::new();
    }
    lines.push(String::new());
    lines
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

fn table(moves: &[ReviewedMove]) -> Vec<String> {
    let heading = ["Ply", "Played", "Result", "Engine", "Cost", "Luck", "Win"].map(str::to_owned);
    let rows: Vec<[String; 7]> = [heading].into_iter().chain(moves.iter().map(cells)).collect();
    let [a, b, c, d, e, f, g] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |[ply, played, result, best, cost, luck, win]: &[String; 7]| {
        let line = format!(
            "{ply:>a$}  {played:b$}  {result:c$}  {best:d$}  {cost:>e$}  {luck:>f$}  {win:>g$}"
        );
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// What is too small to show is left blank, so that the moves that mattered stand out.
fn cells(reviewed: &ReviewedMove) -> [String; 7] {
    let ReviewedMove { ply, played, result, best, cost, luck, win, .. } = reviewed;
    let best = if best == played { "same" } else { best };
    let cost = if *cost < NEGLIGIBLE { String::new() } else { format!("{cost:.2}") };
    let luck = if luck.abs() < NEGLIGIBLE { String::new() } else { format!("{luck:+.2}") };
    [
        ply.to_string(),
        played.clone(),
        result.clone(),
        best.to_owned(),
        cost,
        luck,
        win.map(percent).unwrap_or_default(),
    ]
}

fn summary(review: &Review, unit: &str) -> Vec<String> {
    let (seat, judged, sound) = (review.seat, review.moves.len(), review.sound_moves());
    let (cost, luck) =
        (review.total(|reviewed| reviewed.cost), review.total(|reviewed| reviewed.luck));
    let than = if luck < 0.0 { "less" } else { "more" };
    let mut lines = vec![
        String::new(),
        format!("Seat {seat} did as well as the engine on {sound} of {judged} moves."),
        format!("Skill: its choices gave up {cost:.2} {unit}, judged on what it knew."),
        format!("Luck: they brought {:.2} {unit} {than} than they promised.", luck.abs()),
    ];
    let mut worst: Vec<&ReviewedMove> =
        review.moves.iter().filter(|reviewed| reviewed.cost >= NEGLIGIBLE).collect();
    worst.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    lines.extend(worst.iter().take(FEW).map(|ReviewedMove { ply, played, best, cost, .. }| {
        format!("Costly: {played} at ply {ply}, where {best} was {cost:.2} better.")
    }));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;

    #[test]
    fn the_body_and_the_fields_tell_the_same() {
        let reviewed = |ply, played: &str, best: &str, cost, luck, win| {
            let (played, best, result) = (played.into(), best.into(), "miss".into());
            let (why, events) = (Some("a salvo".into()), vec!["Seat 1 hit a ship at B2.".into()]);
            ReviewedMove { ply, played, result, best, cost, luck, why, win: Some(win), events }
        };
        let moves = vec![
            reviewed(1, "E5", "E5", 0.0, -0.25, 0.5),
            reviewed(13, "A1,B1", "F6,G7", 0.5, 0.0, 0.48),
        ];
        let review = Review {
            seat: Seat::Two,
            moves,
            unit: Some("hits"),
            resume: Some(15),
            score: Some(0.0),
        };
        let reply = Reply::from(review);
        let body = [
            "Turning points, with seat 2's chance of winning:",
            "  Ply 13, A1,B1: it fell from 48% to 0%.",
            "    Seat 1 hit a ship at B2.",
            "    The engine preferred F6,G7 (a salvo).",
            "",
            "Ply  Played  Result  Engine  Cost   Luck  Win",
            "  1  E5      miss    same          -0.25  50%",
            " 13  A1,B1   miss    F6,G7   0.50         48%",
            "",
            "Seat 2 did as well as the engine on 1 of 2 moves.",
            "Skill: its choices gave up 0.50 hits, judged on what it knew.",
            "Luck: they brought 0.25 hits less than they promised.",
            "Costly: A1,B1 at ply 13, where F6,G7 was 0.50 better.",
            "Stopped early: review seat=2 from=15 goes on from here.",
        ];
        assert_eq!(reply.body(), body);
        let fields = "seat=2 done=no resume=15 unit=hits wins=0.5,0.48 turning=13 judged=2 sound=1 cost=0.5 luck=-0.25 \
            plies=1,13 played=\"E5,A1 B1\" preferred=\"E5,F6 G7\" costs=0,0.5 lucks=-0.25,0";
        assert_eq!(reply.fields().to_string(), fields);
    }
}
