//! UCC's words for sides, moves, results and setups, and ours for the same.
//!
//! Its `x` is our column, and its `y` our row less one, so its picture is ours upside down.

use std::fmt;

use crate::game::{Keys, Seat};

pub(super) const SIZE: usize = 10;

/// How many rows a setup has.
pub(super) const SETUP_ROWS: usize = 4;

pub(super) const COLOURS: [&str; 2] = ["RED", "BLUE"];

const DIRECTIONS: [(&str, [isize; 2]); 4] =
    [("UP", [0, -1]), ("DOWN", [0, 1]), ("LEFT", [-1, 0]), ("RIGHT", [1, 0])];

/// Each outcome as UCC has it, and as `result=` does.
const OUTCOMES: [(&str, &str); 4] =
    [("OK", "move"), ("KILLS", "win"), ("DIES", "loss"), ("BOTHDIE", "tie")];

/// A straight move between two squares, each as `[x, y]`. It prints as UCC has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub from: [usize; 2],
    pub to: [usize; 2],
}

impl Step {
    /// Reads `X Y DIRECTION [DISTANCE]`, and gives the words that follow too.
    pub fn from_ucc(line: &str) -> Option<(Self, Vec<&str>)> {
        let mut words = line.split_whitespace().peekable();
        let from: [u8; 2] = [words.next()?.parse().ok()?, words.next()?.parse().ok()?];
        let direction = words.next()?;
        let (_, unit) = DIRECTIONS.iter().find(|(name, _)| *name == direction)?;
        let distance: u8 =
            words.next_if(|word| word.parse::<u8>().is_ok()).unwrap_or("1").parse().ok()?;
        let from = from.map(usize::from);
        let end = |axis: usize| from[axis].checked_add_signed(unit[axis] * isize::from(distance));
        let step = Self { from, to: [end(0)?, end(1)?] };
        from.iter().chain(&step.to).all(|&at| at < SIZE).then(|| (step, words.collect()))
    }

    /// Reads `D2-C2`, as the engine writes it.
    pub fn from_ours(text: &str) -> Option<Self> {
        let square = |name: &str| {
            let (column, row) = name.split_at_checked(1)?;
            let x = column.bytes().next()?.checked_sub(b'A')?;
            Some([usize::from(x), row.parse::<usize>().ok()?.checked_sub(1)?])
        };
        let (from, to) = text.split_once('-')?;
        Some(Self { from: square(from)?, to: square(to)? })
    }

    pub fn to_ours(self) -> String {
        let name = |[x, y]: [usize; 2]| format!("{}{}", char::from(b'A' + x as u8), y + 1);
        format!("{}-{}", name(self.from), name(self.to))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = [0, 1].map(|axis| self.to[axis] as isize - self.from[axis] as isize);
        let direction = DIRECTIONS.iter().find(|(_, unit)| *unit == offset.map(isize::signum));
        write!(f, "{} {} {}", self.from[0], self.from[1], direction.map_or("", |found| found.0))?;
        match offset[0].abs() + offset[1].abs() {
            1 => Ok(()),
            distance => write!(f, " {distance}"),
        }
    }
}

/// What follows the move in a result line, from the referee's reply. The flag's fall has none.
pub(super) fn write_outcome(played: &Keys) -> Option<String> {
    let (word, _) = OUTCOMES.iter().find(|(_, ours)| played.get("result") == Some(ours))?;
    Some(match (played.get("attacker"), played.get("defender")) {
        (Some(one), Some(other)) => format!("{word} {} {}", pieces(one), pieces(other)),
        _ => (*word).to_owned(),
    })
}

/// The keys of `move`, from what follows the move in a result line.
pub(super) fn read_outcome(words: &[&str]) -> Option<Keys> {
    let (word, ranks) = words.split_first()?;
    let mut claim = Keys::default();
    claim.set("result", OUTCOMES.iter().find(|(theirs, _)| theirs == word)?.1);
    ["attacker", "defender"].iter().zip(ranks).for_each(|(key, rank)| claim.set(key, *rank));
    Some(claim)
}

/// Our symbols as UCC's, in which the spy is in lower case.
fn pieces(symbols: &str) -> String {
    symbols.replace('S', "s")
}

/// The lines of a setup, from the lowest `y` up.
pub(super) fn write_setup(layout: &str) -> Vec<String> {
    layout.rsplit('/').map(pieces).collect()
}

pub(super) fn read_setup(rows: &[String]) -> String {
    rows.iter().rev().map(|row| row.to_uppercase()).collect::<Vec<_>>().join("/")
}

/// The lowest `y` of a side's setup.
pub(super) fn home(seat: Seat) -> usize {
    seat.index() * (SIZE - SETUP_ROWS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_has_both_notations() {
        for (theirs, ours) in [
            ("0 3 DOWN", "A4-A5"),
            ("9 9 UP 6", "J10-J4"),
            ("4 5 LEFT", "E6-D6"),
            ("0 0 RIGHT 9", "A1-J1"),
        ] {
            assert_eq!(Step::from_ucc(theirs).unwrap().0.to_ours(), ours);
            assert_eq!(Step::from_ours(ours).unwrap().to_string(), theirs);
        }
    }

    #[test]
    fn a_move_off_the_board_is_none() {
        for line in
            ["0 0 UP", "9 0 RIGHT", "10 0 LEFT", "0 0 DOWN 10", "-1 0 DOWN", "0 0", "0 0 up"]
        {
            assert_eq!(Step::from_ucc(line), None, "{line}");
        }
    }

    #[test]
    fn a_strike_names_the_attacker_first() {
        let played = read_outcome(&["KILLS", "S", "1"]).unwrap();
        assert_eq!(write_outcome(&played).unwrap(), "KILLS s 1");
        let (_, words) = Step::from_ucc("1 2 DOWN 3 DIES 9 B").unwrap();
        let claim = read_outcome(&words).unwrap();
        let expected = [("result", "loss"), ("attacker", "9"), ("defender", "B")];
        assert_eq!(claim.iter().collect::<Vec<_>>(), expected);
    }
}
