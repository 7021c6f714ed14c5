//! The variants and rule keys.

use super::fleet::{Ship, ShipCode, read_fleet};
use super::sea::Sea;
use super::shot::Outcome;
use crate::game::{
    Axis, Code, Fields, Grid, Keys, Keyword, Result, Seat, SquareIndex, Value, keywords, read_flag,
    read_keyword, read_number, shown,
};

keywords! {
    /// When an answer also gives the ship's code.
    pub(super) enum Names {
        Never = "never",
        Sink = "sink",
        Hit = "hit",
    }
}

impl Names {
    pub fn announces(self, outcome: Outcome) -> bool {
        matches!(
            (self, outcome),
            (Self::Hit, Outcome::Hit) | (Self::Hit | Self::Sink, Outcome::Sink)
        )
    }
}

/// How many squares make a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shots {
    Fixed(usize),
    /// One for each of the shooter's own ships afloat.
    Afloat,
}

impl Shots {
    fn read(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("afloat") {
            return Ok(Self::Afloat);
        }
        read_number("shots", text, 1..=SquareIndex::LIMIT).map(Self::Fixed).map_err(|_| {
            let (most, text) = (SquareIndex::LIMIT, shown(text));
            let message = format!("shots must be afloat or a number from 1 to {most}, not {text}");
            Code::BadArgument.because(message)
        })
    }

    fn write(self) -> String {
        match self {
            Self::Fixed(shots) => shots.to_string(),
            Self::Afloat => "afloat".to_owned(),
        }
    }
}

/// One set of rules.
#[derive(Debug, Clone)]
pub(super) struct Rules {
    pub sea: Sea,
    pub fleet: Vec<Ship>,
    pub names: Names,
    pub again: bool,
    pub repeat: bool,
    pub shots: Shots,
    pub first: Seat,
}

impl Rules {
    pub fn read(variant: &str, first: Seat, keys: &Keys) -> Result<Self> {
        const CLASSIC: &str = "A5,B4,C3,S3,P2";
        let (fleet, touch, names, again, shots) = match variant {
            "classic" => (CLASSIC, "yes", "sink", "no", "1"),
            "salvo" => (CLASSIC, "yes", "sink", "no", "afloat"),
            "russian" => ("B4,C3,C3,D2,D2,D2,P1,P1,P1,P1", "no", "never", "yes", "1"),
            _ => ("A5,B4,C3,C3,S3,S3,P2,P2,P2", "yes", "never", "no", "1"),
        };
        let value = |key, default| keys.get(key).unwrap_or(default);
        let flag = |key, default| read_flag(key, value(key, default));
        Ok(Self {
            sea: Sea::new(read_size(value("size", "10x10"))?, flag("touch", touch)?),
            fleet: read_fleet(value("fleet", fleet))?,
            names: read_keyword("names", value("names", names))?,
            again: flag("again", again)?,
            repeat: flag("repeat", "no")?,
            shots: Shots::read(value("shots", shots))?,
            first,
        })
    }

    pub fn grid(&self) -> Grid {
        self.sea.grid
    }

    /// Whether a move may be several squares.
    pub fn has_salvoes(&self) -> bool {
        self.shots != Shots::Fixed(1)
    }

    /// Reads the code of one of the fleet's ships.
    pub fn find_ship(&self, text: &str) -> Option<Ship> {
        let code = ShipCode::find(text)?;
        self.fleet.iter().copied().find(|ship| ship.code == code)
    }

    /// The value of the `fleet` key.
    pub fn write_fleet(&self) -> String {
        self.fleet.iter().map(|ship| ship.write()).collect::<Vec<_>>().join(",")
    }

    /// The value of the `size` key.
    pub fn write_size(&self) -> String {
        format!("{}x{}", self.grid().columns(), self.grid().rows())
    }

    /// The keys that say what is hidden.
    pub fn board_fields(&self) -> Fields {
        Fields::new()
            .with("size", self.write_size())
            .with("fleet", Value::list(self.fleet.iter().map(|ship| ship.write())))
            .with("touch", self.sea.touch)
            .with("names", self.names.word())
    }

    /// Every rule key.
    pub fn fields(&self) -> Fields {
        self.board_fields()
            .with("again", self.again)
            .with("repeat", self.repeat)
            .with("shots", self.shots.write())
    }
}

fn read_size(text: &str) -> Result<Grid> {
    let side = |text| read_number("size", text, 1..=Grid::LONGEST_SIDE).ok();
    let sides = text.split_once(['x', 'X']);
    let grid =
        sides.and_then(|(columns, rows)| Grid::new(side(columns)?, side(rows)?, Axis::Column));
    grid.ok_or_else(|| {
        Code::BadArgument.because(format!(
            "size must be columns by rows, such as 10x10, with 1 to {} a side and at most {} \
             squares, not {}",
            Grid::LONGEST_SIDE,
            SquareIndex::LIMIT,
            shown(text)
        ))
    })
}
