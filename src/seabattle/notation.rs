//! Positions and views as one line of `key=value` pairs: the rules, the layouts and the moves.

use std::fmt;
use std::str::FromStr;

use super::diagram::{Diagram, POSITION_KEYS};
use super::moves::Move;
use super::outcome::{Answer, Shot};
use super::position::Position;
use super::rules::Rules;
use super::solver;
use super::view::View;
use crate::game::{self, Error, Game, Keys, Picture, Result, Seat, read_flag, serde_as_text};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return write_picture(f, &Rules::reveal(&self.truth, Seat::One));
        }
        let [one, two] = Seat::BOTH.map(|seat| self.layout(seat));
        write!(f, "{} layout1={one} layout2={two}", self.rules())?;
        if let Some(diagram) = self.view(self.told_by).opening() {
            write!(f, " seat={} {}", self.told_by, diagram.keys())?;
        }
        write_list(f, " moves=", "/", self.history().map(|ply| ply.played))
    }
}

/// Plays the moves, so an error is that of [`Position::play`] with the ply before it.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut keys = Keys::read_with_variant(text)?;
        let rules = read_rules(&keys, "a position", &["layout1", "layout2", "seat", "moves"])?;
        let mut layout = |key| keys.require(key)?.parse().map_err(|error: Error| error.at(key));
        let layouts = [layout("layout1")?, layout("layout2")?];
        let seat = keys.get("seat").map_or(Ok(Seat::One), str::parse)?;
        let mut position = match Diagram::among(&rules, &keys)? {
            Some(diagram) => Self::from_diagram(&diagram, seat, layouts)?,
            None => Self::new(rules, layouts)?,
        };
        for chosen in keys.take("moves").unwrap_or_default().split_terminator('/') {
            let played = chosen.parse::<Move>().and_then(|chosen| position.play(chosen));
            played.map_err(|error| at_next_ply(error, position.ply()))?;
        }
        Ok(position)
    }
}

/// It ends in `force=yes` if the answers contradict each other, which [`View::play`] prevents.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return write_picture(f, &game::View::picture(self, true));
        }
        write!(f, "{} seat={} layout={}", self.rules(), self.seat(), self.layout())?;
        self.opening().iter().try_for_each(|diagram| write!(f, " {}", diagram.keys()))?;
        write_list(f, " history=", ",", self.shots())?;
        if solver::is_impossible(&self.evidence()) {
            f.write_str(" force=yes")?;
        }
        Ok(())
    }
}

/// Plays the history, so an error is that of [`View::play`] with the ply before it.
impl FromStr for View {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut keys = Keys::read_with_variant(text)?;
        let rules = read_rules(&keys, "a view", &["seat", "layout", "history", "force"])?;
        let (seat, layout) = (keys.require("seat")?.parse()?, keys.require("layout")?.parse()?);
        let force = keys.take("force").map_or(Ok(false), |force| read_flag("force", &force))?;
        let history = keys.take("history").unwrap_or_default();
        let shots = history.split_terminator(',').map(str::parse).collect::<Result<Vec<_>>>()?;
        let start = match Diagram::among(&rules, &keys)? {
            Some(diagram) => Self::from_diagram(&diagram, seat, &layout)?,
            None => Self::new(rules, seat, &layout)?,
        };
        let view = replay(start.clone(), &shots, |view, chosen, answer| {
            let answer = view.check_claim(&chosen, &answer)?;
            view.state.play(&chosen, &answer);
            Ok(())
        })?;
        // The solver is asked once, and at every ply only to find the one at fault.
        if !force && solver::is_impossible(&view.evidence()) {
            return replay(start, &shots, Self::play);
        }
        Ok(view)
    }
}

/// The rules in the text of `owner`, which may also have a diagram and the keys `own`.
fn read_rules(keys: &Keys, owner: &str, own: &[&str]) -> Result<Rules> {
    let others = own.iter().copied().chain(POSITION_KEYS.iter().map(|topic| topic.0));
    Rules::from_keys(keys, owner, &others.collect::<Vec<_>>())
}

/// Groups shots into moves, and passes each to `play`.
fn replay(
    mut view: View,
    mut shots: &[Shot],
    play: fn(&mut View, Move, Answer) -> Result<()>,
) -> Result<View> {
    while !shots.is_empty() {
        let (ply, salvo);
        (ply, (salvo, shots)) =
            (view.ply(), shots.split_at(view.shots_due().clamp(1, shots.len())));
        let answer = Answer::of(salvo.iter().map(|shot| shot.outcome));
        (salvo.iter().try_for_each(|shot| view.state.check_turn(shot.seat)))
            .and_then(|()| Move::salvo(salvo.iter().map(|shot| shot.square)))
            .and_then(|chosen| play(&mut view, chosen, answer))
            .map_err(|error| at_next_ply(error, ply))?;
    }
    Ok(view)
}

fn at_next_ply(error: Error, played: usize) -> Error {
    error.at(format_args!("ply {}", played + 1))
}

/// Writes nothing for an empty list.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    separator: &str,
    items: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    let prefixes = std::iter::once(key).chain(std::iter::repeat(separator));
    prefixes.zip(items).try_for_each(|(prefix, item)| write!(f, "{prefix}{item}"))
}

fn write_picture(f: &mut fmt::Formatter<'_>, picture: &Picture) -> fmt::Result {
    f.write_str(&picture.render(false).join("\n"))
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "View({self})")
    }
}

serde_as_text!(Position, View);
