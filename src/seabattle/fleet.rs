//! The ships that each side has.

use std::fmt;

use crate::game::{Code, Grid, Result, SquareIndex, shown};

/// The capital letter that stands for a kind of ship.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ShipCode(u8);

impl ShipCode {
    /// Reads one Latin letter other than X, which marks a hit.
    pub fn find(text: &str) -> Option<Self> {
        let &[letter] = text.as_bytes() else { return None };
        let letter = letter.to_ascii_uppercase();
        (letter.is_ascii_uppercase() && letter != b'X').then_some(Self(letter))
    }

    pub fn letter(self) -> char {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            b'A' => "Aircraft Carrier",
            b'B' => "Battleship",
            b'C' => "Cruiser",
            b'D' => "Destroyer",
            b'P' => "Patrol Boat",
            b'S' => "Submarine",
            _ => "ship",
        }
    }
}

/// The ship as a message names it.
impl fmt::Display for ShipCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), self.letter())
    }
}

/// One ship of a fleet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ship {
    pub code: ShipCode,
    pub length: usize,
}

impl Ship {
    fn read(text: &str) -> Option<Self> {
        let (code, digits) = text.split_at_checked(1)?;
        let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        let length = digits.parse().ok().filter(|n| plain && (1..=Grid::LONGEST_SIDE).contains(n));
        Some(Self { code: ShipCode::find(code)?, length: length? })
    }

    /// As in the `fleet` key: `A5`.
    pub fn write(self) -> String {
        format!("{}{}", self.code.letter(), self.length)
    }
}

/// Reads the `fleet` key. Ships that share a code must be equally long.
pub(super) fn read_fleet(text: &str) -> Result<Vec<Ship>> {
    let mut fleet: Vec<Ship> = Vec::new();
    for word in text.split(',') {
        let ship = Ship::read(word.trim()).ok_or_else(|| {
            Code::BadArgument.because(format!(
                "fleet must list ships such as A5,B4: {} is not a letter other than X and a \
                 length from 1 to {}",
                shown(word),
                Grid::LONGEST_SIDE
            ))
        })?;
        if let Some(twin) = fleet.iter().find(|twin| twin.code == ship.code && **twin != ship) {
            return Err(Code::BadArgument.because(format!(
                "fleet has both {} and {}: ships of different lengths need different codes",
                twin.write(),
                ship.write()
            )));
        }
        if fleet.len() == SquareIndex::LIMIT {
            let message = format!("fleet may have at most {} ships", SquareIndex::LIMIT);
            return Err(Code::BadArgument.because(message));
        }
        fleet.push(ship);
    }
    Ok(fleet)
}
