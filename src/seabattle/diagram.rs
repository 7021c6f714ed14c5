//! A board that is half played, with no order of the shots: the keys of `position`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use super::fleet::ShipCode;
use super::rules::Rules;
use super::sunk::Sunk;
use crate::game::{
    Code, Error, Keys, Result, Seat, Square, Topic, items, read_keyword, serde_as_text, shown,
};

pub(super) const POSITION_KEYS: &[Topic] = &[
    ("hits", "the squares at which this seat has struck a ship"),
    ("misses", "the squares at which it has missed"),
    ("tracking", "the same as rows of -, / and X, with commas between them"),
    ("sunk", "each enemy ship that has sunk: B2-D2, B2 or a code, or C:B2-D2 or C:B2"),
    ("primary", "the opponent's shots, as rows"),
    ("turn", "the seat to move"),
];

/// The marks on one seat's two grids, as on paper: no order of the shots is known.
///
/// Its text is the rules and the keys of `position`. Whether it can be is checked when a
/// [`View`](super::View::from_diagram) or a [`Position`](super::Position::from_diagram) is made of it.
///
/// ```
/// use fogline::seabattle::{Diagram, Layout, View};
/// use fogline::{Rng, Search, Seat, Seed};
///
/// let mut diagram: Diagram = "classic solo=yes hits=C3,C4,H8,H9 sunk=P:H8-H9".parse()?;
/// diagram.misses.insert("C5".parse()?);
///
/// let layout = Layout::random(&diagram.rules, &mut Rng::new(Seed(7)));
/// let view = View::from_diagram(&diagram, Seat::One, &layout)?;
/// assert_eq!(view.odds(&Search::new(Seed(7)))?.likeliest(), Some("C2".parse()?));
/// assert_eq!(view.afloat(Seat::Two), 4);
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The rules of the game.
    pub rules: Rules,
    /// Where this seat has struck a ship, each with the code if the answer gave it.
    pub hits: BTreeMap<Square, Option<ShipCode>>,
    /// Where it has missed.
    pub misses: BTreeSet<Square>,
    /// Every enemy ship that has sunk. Its squares are among the hits.
    pub sunk: Vec<Sunk>,
    /// Where the opponent has struck a ship.
    pub enemy_hits: BTreeSet<Square>,
    /// Where the opponent has missed.
    pub enemy_misses: BTreeSet<Square>,
    /// The seat to move. `None` is the seat whose diagram it is, or for a referee the first.
    pub turn: Option<Seat>,
    /// The seat's own ships, as far as `primary` has drawn them.
    pub(super) own_ships: BTreeMap<Square, ShipCode>,
}

/// A symbol of a row.
enum Mark {
    Miss,
    Hit,
    Ship(ShipCode),
}

impl Diagram {
    /// Two empty grids.
    pub fn new(rules: impl Into<Rules>) -> Self {
        let (hits, misses, sunk, enemy_hits, enemy_misses, turn, own_ships) = Default::default();
        Self { rules: rules.into(), hits, misses, sunk, enemy_hits, enemy_misses, turn, own_ships }
    }

    /// Reads those of [`POSITION_KEYS`] that are among `keys`.
    pub(super) fn read(rules: &Rules, keys: &Keys) -> Result<Self> {
        let mut diagram = Self::new(rules);
        for (key, value) in keys.iter() {
            let read = diagram.read_key(key, value);
            read.map_err(|error| error.recoded(Code::BadArgument).at(key))?;
        }
        diagram.turn = keys.get("turn").map(|text| read_keyword("turn", text)).transpose()?;
        Ok(diagram)
    }

    /// The diagram in the text of a position or a view, if that has one.
    pub(super) fn among(rules: &Rules, keys: &Keys) -> Result<Option<Self>> {
        let has_any = POSITION_KEYS.iter().any(|(key, _)| keys.get(key).is_some());
        has_any.then(|| Self::read(rules, keys)).transpose()
    }

    fn read_key(&mut self, key: &str, value: &str) -> Result<()> {
        let grid = self.rules.grid();
        let square = |name| grid.read(name).map(|square| grid.named(square));
        match key {
            "hits" => items(value).try_for_each(|item| {
                let (code, name) = item.split_once(':').unzip();
                let code = code.map(str::parse).transpose()?;
                let at = square(name.unwrap_or(item))?;
                let known = self.hits.entry(at).or_default();
                if let Some((one, other)) = known.zip(code).filter(|(one, other)| one != other) {
                    let message = format!("{at} is given as both {one} and {other}");
                    return Err(Code::BadArgument.because(message));
                }
                *known = code.or(*known);
                Ok(())
            }),
            "misses" => {
                items(value).try_for_each(|name| square(name).map(|at| _ = self.misses.insert(at)))
            }
            "sunk" => items(value).try_for_each(|item| item.parse().map(|it| self.sunk.push(it))),
            "tracking" => self.read_rows(value)?.into_iter().try_for_each(|(square, mark)| {
                match mark {
                    Mark::Miss => _ = self.misses.insert(square),
                    Mark::Hit => _ = self.hits.entry(square).or_default(),
                    Mark::Ship(code) => return Err(not_a_mark(code.letter(), square)),
                }
                Ok(())
            }),
            "primary" => {
                for (square, mark) in self.read_rows(value)? {
                    match mark {
                        Mark::Miss => _ = self.enemy_misses.insert(square),
                        Mark::Hit => _ = self.enemy_hits.insert(square),
                        Mark::Ship(code) => _ = self.own_ships.insert(square, code),
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The marked squares of a grid. An empty text has none.
    fn read_rows(&self, text: &str) -> Result<Vec<(Square, Mark)>> {
        let (columns, rows) = (self.rules.columns(), self.rules.rows());
        let refuse = |fault: String| {
            let shape = format!("the board is {rows} rows of {columns} squares");
            Err(Code::BadArgument.because(format!("{shape}, and {fault}")))
        };
        let lines: Vec<String> = match text.contains(',') || rows == 1 {
            true => text.split(',').map(|row| row.split_whitespace().collect()).collect(),
            false => text.split_whitespace().map(str::to_owned).collect(),
        };
        let lines: Vec<String> = lines.into_iter().filter(|line| !line.is_empty()).collect();
        if ![0, rows].contains(&lines.len()) {
            return refuse(format!("this has {} rows: put commas between them", lines.len()));
        }
        if let Some((row, line)) = (1..).zip(&lines).find(|(_, it)| it.chars().count() != columns) {
            return refuse(format!("row {row}, {}, has {}", shown(line), line.chars().count()));
        }
        let read = |(square, symbol)| match symbol {
            '-' | '.' => None,
            '/' => Some(Ok((square, Mark::Miss))),
            'X' | 'x' => Some(Ok((square, Mark::Hit))),
            _ => {
                let code = ShipCode::new(symbol).filter(|&it| self.rules.fleet().get(it).is_some());
                Some(code.map(|it| (square, Mark::Ship(it))).ok_or(not_a_mark(symbol, square)))
            }
        };
        let symbols = lines.iter().flat_map(|line| line.chars());
        self.rules.squares().zip(symbols).filter_map(read).collect()
    }

    /// The keys that [`Self::read`] reads back.
    pub(crate) fn keys(&self) -> Keys {
        let hit = |(square, code): (&Square, &Option<ShipCode>)| match code {
            Some(code) => format!("{code}:{square}"),
            None => square.to_string(),
        };
        let symbol = |square| match self.own_ships.get(&square) {
            _ if self.enemy_hits.contains(&square) => 'X',
            _ if self.enemy_misses.contains(&square) => '/',
            ship => ship.map_or('-', |code| code.letter()),
        };
        let primary: Vec<char> = self.rules.squares().map(symbol).collect();
        let mut keys = Keys::default();
        keys.set_list("hits", self.hits.iter().map(hit));
        keys.set_list("misses", &self.misses);
        keys.set_list("sunk", &self.sunk);
        keys.set_list("primary", primary.chunks(self.rules.columns()).map(String::from_iter));
        self.turn.iter().for_each(|turn| keys.set("turn", turn.to_string()));
        keys
    }
}

fn not_a_mark(symbol: char, square: Square) -> Error {
    let marks = "use - for no shot, / for a miss and X for a hit";
    Code::BadArgument.because(format!("{symbol} on {square} is not a mark: {marks}"))
}

impl FromStr for Diagram {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let keys = Keys::read_with_variant(text)?;
        let own: Vec<_> = POSITION_KEYS.iter().map(|topic| topic.0).collect();
        Self::read(&Rules::from_keys(&keys, "a diagram", &own)?, &keys)
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rules, self.keys())
    }
}

serde_as_text!(Diagram);
