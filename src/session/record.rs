//! Writes a game as the requests that rebuild it.

use super::SetupReply;
use super::game_state::GameState;
use super::interface::Setups;
use super::moves::answer_fields;
use crate::game::{Ending, Fields, Game, Reason, Result, Seat, View, as_word};

/// The first line of a record is this, and the version of the format.
pub(crate) const RECORD_TITLE: &str = "# fogline record";

/// The format that adds positions, and the rule keys and reasons that came with them.
pub(crate) const NEWEST_FORMAT: u32 = 2;

impl<G: Game> GameState<G> {
    /// The header, the `new` line, and the setup of `seat` or of both.
    pub(super) fn record_head(&self, seat: Option<Seat>) -> Result<Vec<String>> {
        let mut lines = vec![format!("{RECORD_TITLE} {}", self.format()), self.new_line(seat)];
        for side in known_sides(seat) {
            lines.push(setup_line(side, self.layout_text(side)?));
        }
        Ok(lines)
    }

    /// The oldest format that holds this game, so that as many releases as possible read it.
    fn format(&self) -> u32 {
        let rules = self.game.rule_fields();
        let has_later_rule = G::ABOUT.later_rules.iter().any(|(key, _)| rules.get(key).is_some());
        if self.opening.is_some() || has_later_rule || self.has_later_ending() {
            NEWEST_FORMAT
        } else {
            1
        }
    }

    pub(super) fn write_record(&self, seat: Option<Seat>) -> Result<Vec<String>> {
        let seat = seat.or(self.seat_held());
        let mut lines = self.record_head(seat)?;
        if let Some(enemy) = seat.map(Seat::other)
            && let Some(outline) = self.outline(enemy)
        {
            lines.push(setup_line(enemy, outline));
        }
        lines.extend(self.opening_for(seat)?.map(|opening| match (seat, opening.seat) {
            (None, Seat::Two) => format!("position seat=2 {}", opening.keys),
            _ => format!("position {}", opening.keys),
        }));
        for side in known_sides(seat) {
            lines.extend(self.salts[side.index()].map(|salt| match seat {
                Some(_) => format!("commit salt={salt}"),
                None => format!("commit salt={salt} seat={side}"),
            }));
        }
        let view = self.any_view();
        for (number, ply) in (1..).zip(&self.history) {
            let mut answer = answer_fields(view, &ply.answer);
            if self.forced_at == Some(number) {
                answer.add("force", true);
            }
            let mut line = format!("move {}", as_word(&view.write_move(&ply.chosen)));
            answer.push_text(&mut line);
            lines.push(line);
        }
        let shown_by_moves = match seat {
            Some(seat) => self.side(seat)?.1.ending(),
            None => self.verdict,
        };
        lines.extend(self.ending().filter(|&end| Some(end) != shown_by_moves).map(ending_line));
        Ok(lines)
    }

    fn new_line(&self, seat: Option<Seat>) -> String {
        let mut fields = Fields::new().with("variant", self.variant);
        if let Some(seat) = seat {
            fields.add("seat", seat);
        }
        fields.add("first", self.first);
        // A referee's seed dealt both sides, so one seat's record must not have it.
        if seat == self.seat_held() {
            fields.add("seed", self.seed.0.to_string());
        }
        fields.append(self.game.rule_fields());
        format!("new {} {fields}", G::ABOUT.name)
    }
}

fn known_sides(seat: Option<Seat>) -> impl Iterator<Item = Seat> {
    Seat::BOTH.into_iter().filter(move |&side| seat.is_none_or(|seat| seat == side))
}

fn setup_line(seat: Seat, layout: String) -> String {
    format!("setup {}", Fields::of(&SetupReply { seat, layout }))
}

fn ending_line(ending: Ending) -> String {
    if let Ending { winner: Some(winner), reason: Reason::Resign } = ending {
        return format!("resign seat={}", winner.other());
    }
    format!("end winner={} reason={}", ending.winner_number(), ending.reason)
}
