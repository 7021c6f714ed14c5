//! What a spoken opponent says of the player's shots: taking it down, doubting it, correcting it.

use super::chart::{Chart, Shot, answer_keys, shots_of};
use super::shots::ask_until;
use crate::dialogue::desk::{Desk, Stage};
use crate::dialogue::text::{is_any, recorded};
use crate::dialogue::{Break, Flow};
use crate::game::{Code, one_of};

const DOUBT: [&str; 3] = [
    "That cannot be true: no fleet fits it together with the earlier answers.",
    "Ask again, then correct the answer, or give it once more to keep it.",
    "If an earlier answer was wrong, correct that one, as in: amend A1 hit",
];

/// Asks for the answers to `targets` and plays them. False when the move itself is refused.
pub(super) fn ask(desk: &mut Desk, chart: &Chart, targets: &[String]) -> Flow<bool> {
    let aimed = targets.join(",");
    // Without an answer, the move is checked; it is played only if no answer is needed.
    match desk.link.play(&aimed, "") {
        Err(error) if error.code() == Code::ResultNeeded => {}
        reply => return Ok(desk.accepted(reply)?.is_some()),
    }
    let mut doubted = None;
    loop {
        let shots = targets.iter().map(|square| ask_shot(desk, chart, square, targets.len() > 1));
        let keys = answer_keys(&shots.collect::<Flow<Vec<_>>>()?);
        let force = if doubted.as_ref() == Some(&keys) { "force=yes" } else { "" };
        match desk.link.play(&aimed, &format!("{keys} {force}")) {
            Err(error) if error.code() == Code::Contradiction && force.is_empty() => {
                DOUBT.iter().try_for_each(|line| desk.console.say(line))?;
                doubted = Some(keys);
            }
            reply => return Ok(desk.accepted(reply)?.is_some()),
        }
    }
}

fn ask_shot<'a>(desk: &mut Desk, chart: &'a Chart, square: &'a str, salvo: bool) -> Flow<Shot<'a>> {
    if chart.has_fired(desk.seat(), square) {
        return Ok(Shot { square, result: "miss", ship: None });
    }
    let label = if salvo { format!("{square}: ") } else { String::new() };
    let question = format!("{label}Was this a (M)iss, a (H)it, or a (S)ink?");
    let result = ask_until(desk, chart, (&question, Stage::Midway), read_result)?;
    if !is_named(chart, result) {
        return Ok(Shot { square, result, ship: None });
    }
    let question = format!("{label}Which ship was it ({})?", codes(chart).join("/"));
    let ship = ask_until(desk, chart, (&question, Stage::Midway), |entry| read_ship(chart, entry))?;
    Ok(Shot { square, result, ship: Some(ship) })
}

/// Whether the opponent names the ship with this result.
fn is_named(chart: &Chart, result: &str) -> bool {
    let names = chart.view.text("names");
    names == Some(result) || (names, result) == (Some("hit"), "sink")
}

fn read_result(entry: &str) -> Result<&'static str, String> {
    let spellings: [&[_]; 3] = [&["miss", "m"], &["hit", "h"], &["sink", "s", "sunk", "sank"]];
    let found = spellings.into_iter().find(|words| is_any(entry, words)).map(|words| words[0]);
    found.ok_or_else(|| "Please answer M for a miss, H for a hit, or S for a sink.".to_owned())
}

fn codes(chart: &Chart) -> Vec<&str> {
    let mut codes = Vec::new();
    for ship in chart.fleet() {
        if !codes.contains(&ship.code) {
            codes.push(ship.code);
        }
    }
    codes
}

fn read_ship<'a>(chart: &'a Chart, entry: &str) -> Result<&'a str, String> {
    let codes = codes(chart);
    let found = codes.iter().find(|&&code| is_any(entry, &[code, chart.ship_name(code)]));
    found.copied().ok_or_else(|| {
        let ships: Vec<_> = codes.iter().map(|c| format!("{c} ({})", chart.ship_name(c))).collect();
        format!("The ship must be {}.", one_of(ships.iter().map(String::as_str)))
    })
}

/// Obeys `amend SQUARE RESULT [SHIP]`, of which `entry` is the rest.
pub(super) fn amend(desk: &mut Desk, chart: &Chart, entry: &str) -> Flow {
    let record = desk.send("record")?;
    let request = match amendment(desk, chart, record.body(), entry) {
        Ok(request) => request,
        Err(complaint) => return desk.console.say(complaint),
    };
    let news = if desk.link.send(&request).is_ok() {
        "The answer has been corrected."
    } else if desk.offer(&format!("{request} force=yes"))?.is_some() {
        "The answer has been changed, but the answers cannot all be true."
    } else {
        return Ok(());
    };
    desk.news.push(news.to_owned());
    Err(Break::Redraw)
}

fn amendment(desk: &Desk, chart: &Chart, record: &[String], entry: &str) -> Result<String, String> {
    let mut words = entry.splitn(3, ' ');
    let Some((square, result)) = words.next().zip(words.next()) else {
        return Err("Give the square and its right answer, as in: amend A1 hit".to_owned());
    };
    let (square, result) = (chart.grid.name(chart.read_square(square)?), read_result(result)?);
    let ship = match words.next() {
        _ if !is_named(chart, result) => None,
        Some(ship) => Some(read_ship(chart, ship)?),
        None => return Err(format!("Add the ship's letter after {result}.")),
    };
    let seat = desk.seat().to_string();
    let mut place = (chart.history().position(|shot| shot == (&seat, &square)))
        .ok_or_else(|| format!("You have not fired at {square}."))?;
    for (ply, played) in (1..).zip(recorded(record, "move")) {
        let mut shots = shots_of(&played);
        if let Some(shot) = shots.get_mut(place) {
            (shot.result, shot.ship) = (result, ship);
            return Ok(format!("amend {ply} {}", answer_keys(&shots)));
        }
        place -= shots.len();
    }
    Err(format!("The shot at {square} has been taken back."))
}
