//! Asking for targets, and telling what became of them.

use super::answers;
use super::chart::{Chart, Shot, shots_of};
use crate::dialogue::Flow;
use crate::dialogue::console::read_yes_or_no;
use crate::dialogue::desk::{Desk, Rival, Stage};
use crate::dialogue::text::{entry, is_any, squares};
use crate::game::{Fields, Result, Seat, Tint, Value};

const BOOM: &str = "* * * * B O O M * * * *";

/// Asks until `read` accepts the entry, and obeys `hint` and `amend` on the way.
pub(super) fn ask_until<T>(
    desk: &mut Desk,
    chart: &Chart,
    (prompt, stage): (&str, Stage),
    read: impl Fn(&str) -> Result<T, String>,
) -> Flow<T> {
    loop {
        let entry = desk.ask(prompt, stage)?;
        let (word, rest) = entry.split_once(' ').unwrap_or((&entry, ""));
        if is_any(&entry, &["hint"]) {
            hint(desk, chart)?;
        } else if is_any(word, &["amend"]) && desk.rival == Rival::Spoken {
            answers::amend(desk, chart, rest)?;
        } else {
            match read(&entry) {
                Ok(answer) => return Ok(answer),
                Err(complaint) => desk.console.say(complaint)?,
            }
        }
    }
}

/// The squares of the next move of `seat`. One that was fired at before must be entered twice.
pub(super) fn ask_targets(desk: &mut Desk, chart: &Chart, seat: Seat) -> Flow<Vec<String>> {
    let own = seat == desk.seat();
    let targets = match chart.shots() {
        1 => "Target".to_owned(),
        shots => format!("{shots} Targets"),
    };
    let prompt = match own {
        true => format!("Choose Your {targets} (in tracking grid):"),
        false => format!("Ask Opponent For {targets}:"),
    };
    let mut warned = Vec::new();
    loop {
        let read = |entry: &str| read_targets(chart, entry);
        let targets = ask_until(desk, chart, (&prompt, Stage::Settled), read)?;
        let old = targets.iter().filter(|target| chart.has_fired(seat, target));
        let old: Vec<_> = old.cloned().collect();
        if old.is_empty() || old == warned || desk.rules()?.text("repeat") != Some("yes") {
            return Ok(targets);
        }
        let who = if own { "You have" } else { "Your opponent has" };
        let choice = match targets.len() {
            1 => "Enter it once more to spend the turn, or another square.",
            _ => "Enter the salvo once more to spend the shot, or change it.",
        };
        desk.console.say(format!("{who} already fired at {}.\n{choice}", old.join(", ")))?;
        warned = old;
    }
}

fn read_targets(chart: &Chart, entry: &str) -> Result<Vec<String>, String> {
    let names = squares(entry).into_iter().map(|typed| chart.read_square(&typed));
    let names: Vec<_> =
        names.map(|read| read.map(|at| chart.grid.name(at))).collect::<Result<_, _>>()?;
    match (chart.shots(), names.len()) {
        (needed, given) if needed == given => Ok(names),
        (1, _) => Err("Please name one square, by its column and row, such as A1.".to_owned()),
        (needed, given) => Err(format!(
            "This salvo has {needed} shots, not {given}: name them on one line, such as A1 B2."
        )),
    }
}

fn hint(desk: &mut Desk, chart: &Chart) -> Flow {
    if chart.view.get("turn") != Some(&desk.seat().into()) {
        return desk.console.say("There are hints on your own turn.");
    }
    let among = chart.open_squares(desk.seat()).map(|open| format!("moves={open}"));
    let Some(choice) = desk.hint(&among.unwrap_or_default())? else { return Ok(()) };
    let odds = desk.offer(&format!("odds seat={}", desk.seat()))?.unwrap_or_default();
    let describe = |square| match entry(odds.fields(), "odds", square).and_then(Value::as_real) {
        Some(chance) => format!("{square} ({:.0}%)", 100.0 * chance),
        None => square.to_string(),
    };
    let targets: Vec<_> =
        choice.text("move").unwrap_or_default().split(',').map(describe).collect();
    desk.console.paragraph(odds.body())?;
    desk.console
        .paragraph([format!("The engine would fire at {}.", targets.join(", ")), String::new()])
}

/// What a shot did. `whose` goes before the name of a ship.
fn outcome(chart: &Chart, shot: Shot, whose: &str) -> String {
    match (shot.result, shot.ship.map(|code| chart.ship_name(code))) {
        ("miss", _) => "a miss.".to_owned(),
        ("hit", None) => "a hit!".to_owned(),
        ("hit", Some(ship)) => format!("a hit on {whose} {ship}!"),
        (_, None) => "a hit, and a ship sinks!".to_owned(),
        (_, Some(ship)) => format!("a hit, and {whose} {ship} sinks!"),
    }
}

/// Reports a move that a referee has answered.
pub(super) fn tell(desk: &mut Desk, seat: Seat, played: &Fields) -> Flow {
    let (chart, own) = (Chart::read(desk)?, seat == desk.seat());
    let (who, whose) = if own { ("You fire", "the") } else { ("Your opponent fires", "your") };
    let (shots, screen) = (shots_of(played), desk.console.screen);
    if !own && shots.iter().any(|shot| shot.result != "miss") {
        desk.news.push(screen.tinted(BOOM, Tint::Red));
    }
    for shot in shots {
        let tint = if shot.result == "miss" { Tint::Plain } else { Tint::Red };
        let outcome = screen.tinted(&outcome(&chart, shot, whose), tint);
        desk.news.push(format!("{who} at {}: {outcome}", shot.square));
    }
    Ok(())
}

/// Goes through a spoken opponent's move, which has been played, with the player who must answer it.
pub(super) fn suffer(desk: &mut Desk, before: &Chart, played: &Fields) -> Flow {
    const HIT: &str = "Your opponent scored a hit!";
    let shots = shots_of(played);
    // The answers go under the board whenever the question does not settle them.
    let mut must_tell = shots.len() > 1 || shots.iter().any(|shot| shot.ship.is_some());
    if shots.iter().any(|shot| shot.result != "miss") {
        desk.save()?;
        desk.console.paragraph([desk.console.screen.tinted(BOOM, Tint::Red), String::new()])?;
        let sank = shots.iter().any(|shot| shot.result == "sink");
        let truth = if sank { "sank a ship" } else { "did not sink a ship" };
        if desk.notes.auto_sink {
            desk.console.say(format!("{HIT} It {truth}."))?;
            must_tell = true;
        } else {
            let (now, question) = (Chart::read(desk)?, format!("{HIT} Did it sink a ship (Y/N)?"));
            if ask_until(desk, &now, (&question, Stage::Settled), read_yes_or_no)? != sank {
                desk.console.say(format!("In fact it {truth}."))?;
                must_tell = true;
            }
        }
    }
    if must_tell {
        desk.news.extend(shots.iter().map(|shot| {
            let ship = shot.ship.map(|code| format!(", {} ({code})", before.ship_name(code)));
            let (square, result) = (shot.square, shot.result);
            format!("Tell your opponent: {square} is a {result}{}.", ship.unwrap_or_default())
        }));
    }
    Ok(())
}
