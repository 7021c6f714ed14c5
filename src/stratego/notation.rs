//! The text and serde forms of outcomes, positions and views, which the rules must check.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::claim::{CLAIM_KEYS, Claim};
use super::diagram::{Diagram, read_rules};
use super::layout::Layout;
use super::layout_text::{read_outline, write_outline};
use super::moves::{Move, Ply};
use super::outcome::{Outcome, Strike};
use super::picture;
use super::position::Position;
use super::rank::Rank;
use super::variant::Variant;
use super::view::View;
use crate::game::{Code, Error, Keys, Numbering, Picture, Result, Seat, serde_as_text, shown};

/// The outcome that `claim` states in full, if some variant has it.
fn whole_outcome(claim: &Claim) -> Result<Outcome> {
    match (claim.result, claim.attacker, claim.defender) {
        (Some(None), None, None) => Ok(Outcome::Quiet),
        (Some(Some(result)), Some(attacker), Some(defender)) => {
            let strike = Strike { attacker, defender, result };
            let occurs = |variant: Variant| variant.strike(attacker, defender) == strike;
            if attacker.is_movable() && Variant::all().any(occurs) {
                return Ok(Outcome::Strike(strike));
            }
            let (attacker, defender) = (attacker.long_label(), defender.long_label());
            let message = format!("no strike of {attacker} on {defender} is a {result}");
            Err(Code::Contradiction.because(message))
        }
        _ => Err(Code::BadArgument
            .because("an outcome is result=move, or another result with attacker= and defender=")),
    }
}

impl FromStr for Outcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let keys = Keys::read(text)?;
        keys.refuse_unknown("an outcome", CLAIM_KEYS.iter().copied())?;
        whole_outcome(&Claim::read(&keys)?)
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        OutcomeFields::from(*self).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let OutcomeFields { result, attacker, defender } = OutcomeFields::deserialize(input)?;
        let claim = Claim::read_result(&result).map(|result| Claim {
            result: Some(result),
            attacker,
            defender,
        });
        claim.and_then(|claim| whole_outcome(&claim)).map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct OutcomeFields {
    result: String,
    attacker: Option<Rank>,
    defender: Option<Rank>,
}

impl From<Outcome> for OutcomeFields {
    fn from(outcome: Outcome) -> Self {
        let Claim { attacker, defender, .. } = outcome.into();
        Self { result: outcome.word().to_owned(), attacker, defender }
    }
}

/// Writes ` key=A/B/C`, or nothing if there are no plies.
fn write_plies(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    plies: impl Iterator<Item = Ply>,
    with_ranks: bool,
) -> fmt::Result {
    for (index, ply) in plies.enumerate() {
        if index == 0 { write!(f, " {key}=") } else { f.write_str("/") }?;
        write!(f, "{}", ply.played)?;
        if let Some(strike) = ply.outcome.strike().filter(|_| with_ranks) {
            write!(f, ":{}x{}", strike.attacker, strike.defender)?;
        }
    }
    Ok(())
}

/// Calls `play` with each entry of `A/B/C`, and says at which ply it fails.
fn replay(plies: Option<&str>, mut play: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let entries =
        plies.filter(|plies| !plies.is_empty()).into_iter().flat_map(|all| all.split('/'));
    entries.zip(1usize..).try_for_each(|(entry, number)| {
        play(entry).map_err(|error| error.at(format_args!("ply {number}")))
    })
}

fn read_layout(variant: Variant, seat: Seat, keys: &mut Keys, key: &str) -> Result<Layout> {
    let numbering = keys.get("numbering").map_or(Ok(Numbering::Classic), str::parse)?;
    Layout::read(variant, seat, &keys.require(key)?, numbering).map_err(|error| error.at(key))
}

/// Whether a text starts from a diagram. It may then have none of the keys `setups`.
fn has_diagram(keys: &Keys, setups: &[&'static str]) -> Result<bool> {
    let given = |names: &[&'static str]| names.iter().copied().find(|key| keys.get(key).is_some());
    match (given(&["pieces", "moved", "shown", "captured", "turn"]), given(setups)) {
        (Some(key), Some(setup)) => Err(Code::BadArgument
            .because(format!("{key}= is of a position, which replaces {setup}=: give only one"))),
        (key, _) => Ok(key.is_some()),
    }
}

fn draw(f: &mut fmt::Formatter<'_>, picture: &Picture) -> fmt::Result {
    f.write_str(&picture.render(false).join("\n"))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return draw(f, &picture::revealed(&self.board, Seat::One, Numbering::Classic));
        }
        match Seat::BOTH.map(|seat| self.layout(seat)) {
            [Some(red), Some(blue)] => write!(f, "{} layout1={red} layout2={blue}", self.rules())?,
            _ => Diagram::of(&self.board.rewound()).fmt(f)?,
        }
        write_plies(f, "moves", self.history(), false)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rules, mut keys) = read_rules(text, "a position", &["layout1", "layout2", "moves"])?;
        let mut position = if has_diagram(&keys, &["layout1", "layout2"])? {
            Diagram::read(rules, &keys, |diagram| Self::from_diagram(&diagram))?
        } else {
            let mut layout = |seat, key| read_layout(rules.variant, seat, &mut keys, key);
            Self::of_legal(rules, [layout(Seat::One, "layout1")?, layout(Seat::Two, "layout2")?])
        };
        replay(keys.get("moves"), |entry| position.play(entry.parse()?).map(drop))?;
        Ok(position)
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return draw(f, &picture::for_seat(&self.board, self.seat, true, Numbering::Classic));
        }
        match self.layout {
            Some(layout) => write!(f, "{} seat={} layout={layout}", self.rules(), self.seat)?,
            None => write!(f, "{} seat={}", Diagram::of(&self.board.rewound()), self.seat)?,
        }
        let (variant, enemy) = (self.rules().variant, self.seat.other());
        if self.layout.is_some() && !variant.fills_zone() && self.is_ready() {
            write!(
                f,
                " enemy={}",
                write_outline(variant, enemy, self.board.rewound().side(enemy))
            )?;
        }
        write_plies(f, "history", self.history(), true)
    }
}

impl FromStr for View {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rules, mut keys) =
            read_rules(text, "a view", &["seat", "layout", "enemy", "history"])?;
        let (variant, seat): (_, Seat) = (rules.variant, keys.require("seat")?.parse()?);
        let mut view = if has_diagram(&keys, &["layout", "enemy"])? {
            Diagram::read(rules, &keys, |diagram| Self::from_diagram(&diagram, seat))?
        } else {
            Self::of_legal(rules, seat, &read_layout(variant, seat, &mut keys, "layout")?)
        };
        if let Some(outline) = keys.get("enemy") {
            view.place_enemy(read_outline(variant, seat.other(), outline)?)?;
        }
        replay(keys.get("history"), |entry| {
            let (played, outcome) = read_ply(variant, entry)?;
            view.play(played, outcome)
        })?;
        Ok(view)
    }
}

/// Reads `D1-C1` or `B1-C1:3x4`.
fn read_ply(variant: Variant, text: &str) -> Result<(Move, Outcome)> {
    let Some((played, ranks)) = text.split_once(':') else {
        return Ok((text.parse()?, Outcome::Quiet));
    };
    let (attacker, defender) = ranks.split_once(['x', 'X']).ok_or_else(|| {
        Code::BadArgument.because(format!("{} is not two ranks, such as 3x4", shown(ranks)))
    })?;
    Ok((played.parse()?, Outcome::Strike(variant.strike(attacker.parse()?, defender.parse()?))))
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
