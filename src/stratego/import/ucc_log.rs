//! The log that the UCC manager writes with `-o`: two setups, a line for each turn, and the ending.

use super::replay::{Replay, at_move};
use crate::game::{Code, Ending, Error, Numbering, Reason, Result, Seat, shown};
use crate::stratego::claim::Claim;
use crate::stratego::layout::Layout;
use crate::stratego::moves::Move;
use crate::stratego::outcome::{Outcome, StrikeResult};
use crate::stratego::ucc::{self, SETUP_ROWS, VARIANT};
use crate::stratego::variant::colour;

const ENDS_IN_SETUP: &str = "Game ends in the SETUP phase";

/// What a line of the log says.
enum Entry<'a> {
    /// A side's setup follows.
    Setup(Seat),
    /// A round's number, whose turn it was, and the bot's reply with the manager's verdict.
    Turn(usize, Seat, &'a str),
    End(Ending),
}

pub(super) fn is_like(text: &str) -> bool {
    // Without two running bots, the manager logs no setup.
    let is_opening = |line: &str| {
        matches!(read_entry(line), Some(Entry::Setup(_))) || line.starts_with(ENDS_IN_SETUP)
    };
    lines(text).take(100).any(|(_, line)| is_opening(line))
}

pub(super) fn read(log: &str) -> Result<Replay> {
    let (mut reader, mut lines) = (Reader::default(), lines(log).peekable());
    while let Some((number, line)) = lines.next() {
        let breaks_off = lines.peek().is_none() && !log.ends_with(['\n', '\r']);
        let added = match read_entry(line) {
            Some(entry) => reader.add(entry, &mut lines.by_ref().map(|(_, line)| line)),
            None if breaks_off || !reader.is_in_play() || is_aside(line) => Ok(()),
            None => Err(Code::Syntax.because(format!("{} is no turn or ending", shown(line)))),
        };
        added.map_err(|error| error.at(format_args!("line {number}")))?;
    }
    reader.replay.map_or_else(|| start(reader.layouts), Ok)
}

/// The lines that are not blank, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.trim_start_matches('\u{feff}').split(ending).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// A comment, or the manager's word on a bot whose process has gone.
fn is_aside(line: &str) -> bool {
    line.starts_with('#')
        || ["SIGPIPE", "appears valid", "is invalid"].iter().any(|words| line.contains(words))
}

#[derive(Default)]
struct Reader<'a> {
    layouts: [Option<Layout>; 2],
    /// From the first turn on.
    replay: Option<Replay>,
    /// A reply that was no move. The manager then ends the game.
    unplayed: Option<&'a str>,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    fn is_in_play(&self) -> bool {
        self.layouts.iter().all(Option::is_some) && !self.has_ended
    }

    fn add(&mut self, entry: Entry<'a>, rest: &mut impl Iterator<Item = &'a str>) -> Result<()> {
        match entry {
            // A bot that has gone by the time of `QUIT` makes the manager log a second, false one.
            Entry::End(_) if self.has_ended => {}
            Entry::End(ending) => self.end(ending)?,
            Entry::Setup(seat) if !self.has_ended && self.layouts[seat.index()].is_none() => {
                self.layouts[seat.index()] = read_setup(seat, rest)?;
            }
            Entry::Turn(round, seat, reply) if !self.has_ended => self.turn(round, seat, reply)?,
            _ => return Err(bad("a log holds one game, and this is of a second")),
        }
        Ok(())
    }

    fn turn(&mut self, round: usize, seat: Seat, reply: &'a str) -> Result<()> {
        let replay = match &mut self.replay {
            Some(replay) => replay,
            unstarted => unstarted.insert(start(self.layouts)?),
        };
        let (number, turn) = (replay.position.ply() + 1, replay.position.turn());
        if let Some(unplayed) = self.unplayed {
            return Err(Code::IllegalMove.because(format!(
                "move {number}: the log goes on after {}, which is no legal move with its result",
                shown(unplayed)
            )));
        }
        let due = number.div_ceil(2);
        if (round, seat) != (due, turn) {
            let message = format!("move {number}: {}'s turn {due} is missing", colour(turn));
            return Err(Code::NotYourTurn.because(message));
        }
        let Some((played, claim)) = read_played(reply) else {
            self.unplayed = Some(reply);
            return Ok(());
        };
        let outcome = replay.play(played)?;
        check_claim(&claim, outcome).map_err(|error| at_move(error, number, played))
    }

    fn end(&mut self, ending: Ending) -> Result<()> {
        let replay = match &mut self.replay {
            Some(replay) => replay,
            unstarted if ending.reason == Reason::Forfeit => {
                unstarted.insert(Replay::new(VARIANT, self.layouts)?)
            }
            unstarted => unstarted.insert(start(self.layouts)?),
        };
        self.has_ended = true;
        // The manager counts pieces that are walled in as mobile, and so misses this draw.
        if replay.position.ending() == Some(Ending::draw(Reason::NoMoves)) {
            return Ok(());
        }
        replay.end(ending)
    }
}

fn start(layouts: [Option<Layout>; 2]) -> Result<Replay> {
    match Seat::BOTH.into_iter().find(|seat| layouts[seat.index()].is_none()) {
        Some(seat) => Err(bad(format!("the log has no setup for {}", colour(seat)))),
        None => Replay::new(VARIANT, layouts),
    }
}

fn read_entry(line: &str) -> Option<Entry<'_>> {
    let (head, text) = line.split_once(':').unwrap_or((line, ""));
    let mut words = head.split_whitespace();
    match [words.next()?, words.next()?, words.next().unwrap_or_default()] {
        [round, side @ ("RED" | "BLU"), ""] => {
            Some(Entry::Turn(round.parse().ok()?, read_side(side)?, text.trim()))
        }
        ["Game", "ends", _] => read_ending(words.next()?, text.trim()).map(Entry::End),
        _ => {
            let side = line.strip_suffix("SETUP")?.split_whitespace().next_back()?;
            read_side(side).map(Entry::Setup)
        }
    }
}

fn read_side(word: &str) -> Option<Seat> {
    match word.split(['\'', '\u{2019}']).next()? {
        "RED" => Some(Seat::One),
        "BLU" | "BLUE" => Some(Seat::Two),
        _ => None,
    }
}

/// `None` for a setup that the manager refused.
fn read_setup<'a>(seat: Seat, lines: &mut impl Iterator<Item = &'a str>) -> Result<Option<Layout>> {
    let rows: Vec<&str> = lines.take(SETUP_ROWS).take_while(|&row| row != "INVALID!").collect();
    let layout = (!rows.is_empty())
        .then(|| Layout::read(VARIANT, seat, &ucc::translate_setup(&rows), Numbering::Classic));
    layout.transpose().map_err(|error| error.at(format_args!("{}'s setup", colour(seat))))
}

/// The move that a turn made, if any. The verdict is read from the end, since the manager echoes
/// whatever else the bot wrote.
fn read_played(reply: &str) -> Option<(Move, Claim)> {
    let (played, words) = ucc::read_move(reply)?;
    let claim = match words[..] {
        [.., "VICTORY_FLAG"] => ucc::read_claim(Some(StrikeResult::Flag), &[]),
        [.., "OK"] => ucc::read_claim(None, &[]),
        [.., word, attacker, defender] => {
            ucc::read_claim(ucc::read_result(word)?, &[attacker, defender])
        }
        _ => return None,
    };
    Some((played, claim.ok()?))
}

fn check_claim(claim: &Claim, outcome: Outcome) -> Result<()> {
    let real = Claim::from(outcome);
    let ranks = |claim: &Claim| claim.attacker.zip(claim.defender);
    if claim.result == real.result && (ranks(claim).is_none() || ranks(claim) == ranks(&real)) {
        return Ok(());
    }
    let real = outcome.strike().map_or("no strike".to_owned(), |strike| {
        let (attacker, defender) = (strike.attacker.long_label(), strike.defender.long_label());
        format!("{attacker} striking {defender}, with the result {}", strike.result)
    });
    Err(Code::Contradiction.because(format!("the setups give {real}, and the log does not")))
}

/// How each `REASON` starts that is the fault of the side on turn.
const FAULTS: [&str; 6] = [
    "Coords outside board",
    "Move does not select",
    "Selected ",
    "Attempted move",
    "Unintelligable response",
    "Internal controller error",
];

/// Reads `Game ends on RED's turn - REASON: ...`. `None` if the line breaks off.
fn read_ending(whose: &str, cause: &str) -> Option<Ending> {
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some(culprit) = cause.strip_prefix("An illegal setup was made by ") {
        return match culprit {
            "BOTH players" => Some(Ending::draw(Reason::Forfeit)),
            side => Some(Ending::win(read_side(side)?.other(), Reason::Forfeit)),
        };
    }
    let (turn, says) = (read_side(whose)?, |start| cause.starts_with(start));
    let endings = [
        ("Captured the flag", Ending::win(turn, Reason::Flag)),
        ("Destroyed all mobile", Ending::win(turn, Reason::NoMoves)),
        ("Game declared a draw after", Ending::draw(Reason::Limit)),
        ("Game declared a draw because", Ending::draw(Reason::NoMoves)),
        ("This player has surrendered", Ending::win(turn.other(), Reason::Resign)),
        ("Response timeout", Ending::win(turn.other(), Reason::Time)),
    ];
    let faults = FAULTS.map(|start| (start, Ending::win(turn.other(), Reason::Forfeit)));
    endings.into_iter().chain(faults).find_map(|(start, ending)| says(start).then_some(ending))
}

fn bad(message: impl Into<String>) -> Error {
    Code::BadArgument.because(message)
}
