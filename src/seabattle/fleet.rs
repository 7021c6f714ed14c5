//! The ships that each side has.

use std::fmt::{self, Write};
use std::num::NonZeroU8;
use std::str::FromStr;
use std::sync::Arc;

use crate::game::{
    Code, Error, Grid, Result, SquareIndex, items, read_number, serde_as_text, shown,
};

/// The capital letter that stands for a kind of ship: any but X, which marks a hit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShipCode(NonZeroU8);

impl ShipCode {
    /// The code of a Latin letter in either case, or `None` for X and any other character.
    pub fn new(letter: char) -> Option<Self> {
        let letter = u8::try_from(letter).ok()?.to_ascii_uppercase();
        NonZeroU8::new(letter).filter(|_| letter.is_ascii_uppercase() && letter != b'X').map(Self)
    }

    /// Its letter, as a capital.
    pub fn letter(self) -> char {
        self.0.get().into()
    }

    /// Its name, such as `Cruiser` for C. A code that has none is called `ship`.
    pub fn name(self) -> &'static str {
        match self.letter() {
            'A' => "Aircraft Carrier",
            'B' => "Battleship",
            'C' => "Cruiser",
            'D' => "Destroyer",
            'P' => "Patrol Boat",
            'S' => "Submarine",
            _ => "ship",
        }
    }

    pub(super) fn find(text: &str) -> Option<Self> {
        Self::new(text.parse().ok()?)
    }

    /// As a message names it: `Cruiser C`.
    pub(crate) fn described(self) -> String {
        format!("{} {self}", self.name())
    }
}

impl FromStr for ShipCode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::find(text).ok_or_else(|| {
            let text = shown(text);
            Code::BadArgument.because(format!("a ship's code is a letter other than X, not {text}"))
        })
    }
}

impl fmt::Display for ShipCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for ShipCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// One ship of a fleet: a code and a length. It prints as `A5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ship {
    pub(super) code: ShipCode,
    pub(super) length: usize,
}

impl Ship {
    /// A ship of this code, or `None` unless the code is one and the length is from 1 to 26.
    pub fn new(code: char, length: usize) -> Option<Self> {
        let code = ShipCode::new(code)?;
        (1..=Grid::LONGEST_SIDE).contains(&length).then_some(Self { code, length })
    }

    /// Its code, which has its [name](ShipCode::name).
    pub fn code(self) -> ShipCode {
        self.code
    }

    /// How many squares it has.
    pub fn length(self) -> usize {
        self.length
    }
}

impl FromStr for Ship {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let ship = text.trim().split_at_checked(1).and_then(|(code, digits)| {
            let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            Self::new(code.parse().ok()?, digits.parse().ok().filter(|_| plain)?)
        });
        ship.ok_or_else(|| {
            Code::BadArgument.because(format!(
                "{} is not a letter other than X and a length from 1 to {}",
                shown(text),
                Grid::LONGEST_SIDE
            ))
        })
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.code, self.length)
    }
}

/// The ships of one side: 1 to 128, of which those that share a code are equally long.
///
/// ```
/// use fogline::seabattle::Fleet;
///
/// let fleet: Fleet = "B4,P2,P2".parse()?;
/// assert_eq!(fleet.ships().iter().map(|ship| ship.length()).sum::<usize>(), 8);
/// assert!("P2,P3".parse::<Fleet>().is_err());
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Fleet(Arc<[Ship]>);

impl Fleet {
    /// A fleet of these ships, or `bad-argument`.
    pub fn new(ships: impl IntoIterator<Item = Ship>) -> Result<Self> {
        Self::collect(&mut ships.into_iter().map(Ok))
    }

    fn collect(ships: &mut dyn Iterator<Item = Result<Ship>>) -> Result<Self> {
        let mut fleet: Vec<Ship> = Vec::new();
        for ship in ships {
            let ship = ship?;
            if let Some(other) = fleet.iter().find(|it| it.code == ship.code && **it != ship) {
                return Err(Code::BadArgument.because(format!(
                    "fleet has both {other} and {ship}: ships of different lengths need different \
                     codes"
                )));
            }
            if fleet.len() == SquareIndex::LIMIT {
                let message = format!("fleet may have at most {} ships", SquareIndex::LIMIT);
                return Err(Code::BadArgument.because(message));
            }
            fleet.push(ship);
        }
        if fleet.is_empty() {
            return Err(Code::BadArgument.because("fleet needs at least one ship"));
        }
        Ok(Self(fleet.into()))
    }

    /// Its ships, in the order given.
    pub fn ships(&self) -> &[Ship] {
        &self.0
    }

    /// How many squares its ships have in all.
    pub fn area(&self) -> usize {
        self.0.iter().map(|ship| ship.length).sum()
    }

    /// Its ship of this code, if it has one.
    pub fn get(&self, code: ShipCode) -> Option<Ship> {
        self.0.iter().copied().find(|ship| ship.code == code)
    }
}

/// Reads `A5,B4,C3`, or bare lengths such as `5,4,3`, for which it chooses the codes.
impl FromStr for Fleet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let explain = |error: Error| error.at("fleet must list ships such as A5,B4");
        // One more than a fleet can have is enough to refuse it.
        let entries: Vec<&str> = items(text).take(SquareIndex::LIMIT + 1).collect();
        let mut coded: Vec<Ship> = entries.iter().filter_map(|entry| entry.parse().ok()).collect();
        Self::collect(&mut entries.iter().map(|entry| {
            let length = read_number("fleet", entry, 1..=Grid::LONGEST_SIDE).ok();
            let chosen = length.and_then(|length| with_usual_code(length, &coded));
            coded.extend(chosen);
            chosen.map_or_else(|| entry.parse().map_err(explain), Ok)
        }))
    }
}

/// A ship of this length whose code no other length has. The codes of `classic` come first.
fn with_usual_code(length: usize, others: &[Ship]) -> Option<Ship> {
    let usual = match length {
        5 => "A",
        4 => "B",
        3 => "CS",
        2 => "P",
        _ => "",
    };
    let free = |codes: &'static str| {
        let ships = codes.chars().filter_map(move |code| Ship::new(code, length));
        ships.filter(|ship| others.iter().all(|other| other.code != ship.code || other == ship))
    };
    let rarest =
        free(usual).min_by_key(|ship| others.iter().filter(|&other| other == ship).count());
    rarest.or_else(|| free("EFGHIJKLMNOQRTUVWYZD").next())
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(Ship::to_string).collect::<Vec<_>>().join(","))
    }
}

serde_as_text!(ShipCode, Ship, Fleet);
