//! Asking for a move: a piece, its new square, and between two workstations the rank that it meets.

use super::words::{self, rank_on};
use crate::dialogue::Flow;
use crate::dialogue::desk::{Desk, Stage};
use crate::dialogue::text::{is_any, list, map, squares};
use crate::game::{Code, Fields, Seat, one_of, quoted};

/// What was typed at a prompt for a square.
enum Entry {
    Nothing,
    Square(String),
    Move(String),
}

impl Entry {
    fn read(entry: &str) -> Self {
        let typed = squares(entry).join(" ");
        let numbers = typed.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
        match numbers.count() {
            _ if typed.is_empty() => Self::Nothing,
            0 | 1 => Self::Square(typed),
            _ => Self::Move(typed),
        }
    }
}

/// Asks until `seat` has made a legal move, and gives the fields of its reply.
pub(super) fn ask(desk: &mut Desk, view: &Fields, seat: Seat) -> Flow<Fields> {
    let own = seat == desk.seat();
    let prompt = if own { "Square of the piece to move:" } else { "Ask Opponent For Move:" };
    loop {
        let played = match Entry::read(&ask_entry(desk, view, prompt, Stage::Settled)?) {
            Entry::Move(typed) => play(desk, view, &typed, own)?,
            Entry::Square(from) if own => ask_new_square(desk, view, &from)?,
            _ if own => desk.console.say("Please name a square, such as D2.").map(|()| None)?,
            _ => desk.console.say("Please name both squares, such as B2 C2.").map(|()| None)?,
        };
        if let Some(played) = played {
            return Ok(played);
        }
    }
}

/// Plays the piece on `from`. `None` if it cannot move, or the player thinks better of it.
fn ask_new_square(desk: &mut Desk, view: &Fields, from: &str) -> Flow<Option<Fields>> {
    let Some(reply) = desk.offer(&format!("moves from={}", quoted(from)))? else {
        return Ok(None);
    };
    let moves = list(reply.fields(), "moves");
    let from = moves.first().and_then(|first| first.split_once('-')).map_or(from, |ends| ends.0);
    let prompt = format!("New square for the {} on {from}:", rank_on(view, from));
    loop {
        let typed = match Entry::read(&ask_entry(desk, view, &prompt, Stage::Midway)?) {
            Entry::Nothing => return Ok(None),
            Entry::Square(to) if to.contains(|c: char| c.is_ascii_digit()) => {
                format!("{from}-{to}")
            }
            Entry::Square(_) => {
                let ends =
                    moves.iter().filter_map(|legal| legal.split_once('-')).map(|ends| ends.1);
                let ends = one_of(ends);
                desk.console
                    .say(format!("It can go to {ends}. Enter alone picks another piece."))?;
                continue;
            }
            Entry::Move(typed) => typed,
        };
        if let Some(played) = play(desk, view, &typed, true)? {
            return Ok(Some(played));
        }
    }
}

/// Asks for an entry, and obeys this game's own words on the way.
fn ask_entry(desk: &mut Desk, view: &Fields, prompt: &str, stage: Stage) -> Flow<String> {
    loop {
        let entry = desk.ask(prompt, stage)?;
        match entry.to_lowercase().as_str() {
            "hint" => hint(desk, view)?,
            "pieces" => words::print_pieces(desk, view)?,
            "rules" => words::print_rules(desk).and_then(|()| desk.console.say(""))?,
            _ => return Ok(entry),
        }
    }
}

fn hint(desk: &mut Desk, view: &Fields) -> Flow {
    if view.get("turn") != Some(&desk.seat().into()) {
        return desk.console.say("There are hints on your own turn.");
    }
    let Some(choice) = desk.hint("")? else { return Ok(()) };
    let why = choice.text("why").map_or_else(String::new, |why| format!(": {why}"));
    desk.console.say(format!("Try {}{why}.", choice.text("move").unwrap_or_default()))
}

/// Plays a move, or says why it is refused.
fn play(desk: &mut Desk, view: &Fields, typed: &str, own: bool) -> Flow<Option<Fields>> {
    let mut reply = desk.link.play(typed, "");
    let mut keys = String::new();
    if reply.as_ref().is_err_and(|error| error.code() == Code::ResultNeeded) {
        keys = format!("{}={}", if own { "defender" } else { "attacker" }, ask_rank(desk, view)?);
        reply = desk.link.play(typed, &keys);
    }
    if let Err(error) = &reply
        && error.code() == Code::Contradiction
    {
        desk.console.explain(error)?;
        if !desk.confirm("That cannot be true. Keep it all the same (Y/N)?", Stage::Midway)? {
            return Ok(None);
        }
        reply = desk.link.play(typed, &format!("{keys} force=yes"));
    }
    Ok(desk.accepted(reply)?.map(|reply| reply.fields))
}

fn ask_rank<'a>(desk: &mut Desk, view: &'a Fields) -> Flow<&'a str> {
    let ranks = || map(view, "ranks");
    loop {
        let entry = ask_entry(desk, view, "A strike! Ask Opponent For Rank:", Stage::Midway)?;
        match ranks().find(|(symbol, name)| is_any(&entry, &[symbol, &name.to_string()])) {
            Some((symbol, _)) => return Ok(symbol),
            None => {
                let symbols = one_of(ranks().map(|rank| rank.0));
                desk.console.say(format!("A rank is {symbols}, or its name."))?;
            }
        }
    }
}
