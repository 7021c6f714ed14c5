//! A position without its moves: the keys of `position`.

use std::fmt;
use std::str::FromStr;

use super::board::Board;
use super::casualty::Casualty;
use super::piece::Piece;
use super::rank::{HIDDEN, Rank, TEN, read_numbered};
use super::rules::Rules;
use crate::game::{
    Code, Error, Keys, Keyword, Numbering, Result, Seat, Square, Topic, items, read_keyword,
    serde_as_text, shown,
};

pub(super) const POSITION_KEYS: &[Topic] = &[
    ("pieces", "each piece, as A4:r9 or B7:bX: its square, r or b, and its rank or X"),
    ("moved", "the squares of the pieces that have moved; those off their setup rows have"),
    ("shown", "the squares of the pieces whose rank both sides have seen"),
    ("captured", "the captured pieces, as r4,bB; by default, what the armies lack"),
    ("turn", "the seat to move"),
    ("numbering", "classic, or modern for ranks from the Marshal as 10 to the Scout as 2"),
];

/// The letter of each side in `pieces` and `captured`.
const SIDES: [char; 2] = ['r', 'b'];

/// The pieces on a board, with no moves that led there.
///
/// Its text is the rules and the keys of `position`. Whether it can be is checked when a
/// [`Position`](super::Position::from_diagram) or a [`View`](super::View::from_diagram) is made of it.
///
/// ```
/// use fogline::stratego::{BuiltIn, Diagram, Position};
/// use fogline::{Player, Search, Seat, Seed};
///
/// let diagram: Diagram = "classic pieces=A1:rF,J9:r8,J10:bF,E5:b1".parse()?;
/// let position = Position::from_diagram(&diagram)?;
/// assert_eq!(position.captured(Seat::Two).count(), 38);
///
/// let best = BuiltIn::default().best_move(position.view(Seat::One), &Search::new(Seed(7)))?;
/// assert_eq!(best, "J9-J10".parse()?);
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The rules of the game.
    pub rules: Rules,
    /// The pieces of both sides. One off its setup rows counts as moved, unless setups are free.
    pub pieces: Vec<Piece>,
    /// Each captured piece with its owner. `None` stands for whatever the armies lack.
    pub captured: Option<Vec<(Seat, Casualty)>>,
    /// The seat to move. `None` is the seat whose view is made, or for a referee the first.
    pub turn: Option<Seat>,
}

fn malformed(message: String) -> Error {
    Code::BadArgument.because(message)
}

/// `r4`, `bX` or `r3-7`.
pub(super) fn code(seat: Seat, rank: impl fmt::Display) -> String {
    format!("{}{rank}", SIDES[seat.index()])
}

/// The side of such a code, and the rest.
fn split_code(text: &str) -> Result<(Seat, &str)> {
    let rest = |seat: Seat| {
        let side = SIDES[seat.index()];
        Some((seat, text.strip_prefix([side, side.to_ascii_uppercase()])?))
    };
    Seat::BOTH.into_iter().find_map(rest).filter(|(_, rest)| !rest.is_empty()).ok_or_else(|| {
        malformed(format!("{} is not r or b and then a rank, such as r4 or bX", shown(text)))
    })
}

impl Diagram {
    /// These pieces, and all others captured.
    pub fn new(rules: impl Into<Rules>, pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self {
            rules: rules.into(),
            pieces: pieces.into_iter().collect(),
            captured: None,
            turn: None,
        }
    }

    /// All that `board` holds.
    pub(super) fn of(board: &Board) -> Self {
        let squares = board.terrain.printed_names(board.occupied());
        let pieces = squares.filter_map(|square| board.piece_at(square));
        let (captured, turn) = (Some(board.casualties().collect()), Some(board.turn()));
        let pieces = pieces.map(|piece| Piece { home: piece.square, ..piece }).collect();
        Self { rules: board.rules, pieces, captured, turn }
    }

    /// Reads those of [`POSITION_KEYS`] that are among `keys`, and passes the diagram to `build`,
    /// whose verdict tells whether the other numbering was meant.
    pub(super) fn read<T>(
        rules: Rules,
        keys: &Keys,
        build: impl Fn(Self) -> Result<T>,
    ) -> Result<T> {
        let numbering = keys.get("numbering").map_or(Ok(Numbering::Classic), str::parse)?;
        let is_ten = |item: &str| {
            let code = item.split_once(':').map_or(item, |(_, code)| code);
            split_code(code).is_ok_and(|(_, rank)| rank == TEN)
        };
        let lists = ["pieces", "captured"].into_iter().filter_map(|key| keys.get(key));
        let has_ten = lists.flat_map(items).any(is_ten);
        read_numbered(numbering, has_ten, |numbering| build(Self::read_in(rules, keys, numbering)?))
    }

    fn read_in(rules: Rules, keys: &Keys, numbering: Numbering) -> Result<Self> {
        let missing = || malformed("position needs pieces=, such as pieces=A1:rF,B2:r8,...".into());
        let mut diagram = Self::new(rules, []);
        for item in items(keys.get("pieces").ok_or_else(missing)?) {
            diagram.add_piece(item, numbering).map_err(|error| error.at("pieces"))?;
        }
        let mut mark = |key, set: fn(&mut Piece)| {
            let marked = items(keys.get(key).unwrap_or_default())
                .try_for_each(|name| diagram.piece_on(name).map(set));
            marked.map_err(|error| error.at(key))
        };
        mark("moved", |piece| piece.moved = true)?;
        mark("shown", |piece| piece.shown = true)?;
        let read_all =
            |list| items(list).map(|item| diagram.read_casualty(item, numbering)).collect();
        let captured: Option<Result<_>> = keys.get("captured").map(read_all);
        diagram.captured = captured.transpose().map_err(|error| error.at("captured"))?;
        diagram.turn = keys.get("turn").map(|text| read_keyword("turn", text)).transpose()?;
        Ok(diagram)
    }

    fn read_square(&self, name: &str) -> Result<Square> {
        let grid = self.rules.variant.terrain().grid;
        grid.read(name).map(|at| grid.named(at)).map_err(|error| error.recoded(Code::BadArgument))
    }

    fn add_piece(&mut self, item: &str, numbering: Numbering) -> Result<()> {
        let (name, code) = item.split_once(':').ok_or_else(|| {
            malformed(format!("{} is not a square and a piece, such as A4:r9", shown(item)))
        })?;
        let square = self.read_square(name)?;
        let (seat, rank) = split_code(code).map_err(|error| error.at(square))?;
        let rank = (!rank.eq_ignore_ascii_case(HIDDEN)).then(|| Rank::read(rank, numbering));
        self.pieces.push(Piece::new(
            seat,
            square,
            rank.transpose().map_err(|error| error.at(square))?,
        ));
        Ok(())
    }

    fn piece_on(&mut self, name: &str) -> Result<&mut Piece> {
        let square = self.read_square(name)?;
        let piece = self.pieces.iter_mut().find(|piece| piece.square == square);
        piece.ok_or_else(|| Code::Contradiction.because(format!("no piece stands on {square}")))
    }

    fn read_casualty(&self, item: &str, numbering: Numbering) -> Result<(Seat, Casualty)> {
        let (seat, text) = split_code(item)?;
        let mut groups = self.rules.variant.army().iter().copied();
        let casualty = match groups.find(|group| group.label_in(numbering) == text) {
            Some(group) => Casualty::of(group),
            None if text.eq_ignore_ascii_case(HIDDEN) => Casualty::Unknown,
            None => Casualty::Rank(Rank::read(text, numbering)?),
        };
        Ok((seat, casualty))
    }

    /// The value of `pieces`. It does without the formatting machinery, since a sample has many.
    pub(super) fn pieces_text(&self) -> String {
        let mut text = String::with_capacity("A10:r9,".len() * self.pieces.len());
        for Piece { seat, square, rank, .. } in &self.pieces {
            square.push_name(&mut text);
            text.extend([':', SIDES[seat.index()]]);
            text.extend([rank.map_or(HIDDEN, Rank::word), ","]);
        }
        text.pop();
        text
    }

    /// The keys that [`Self::read`] reads back.
    pub(super) fn keys(&self) -> Keys {
        let marked = |has: fn(&&Piece) -> bool| self.pieces.iter().filter(has).map(|it| it.square);
        let mut keys = Keys::default();
        keys.set("pieces", self.pieces_text());
        keys.set_list("moved", marked(|piece| piece.moved));
        keys.set_list("shown", marked(|piece| piece.shown));
        if let Some(captured) = &self.captured {
            keys.set_list("captured", captured.iter().map(|&(seat, it)| code(seat, it)));
        }
        self.turn.iter().for_each(|turn| keys.set("turn", turn.to_string()));
        keys
    }
}

/// Reads the rules at the head of the text of `owner`, which may have a diagram and the keys `own`.
pub(super) fn read_rules(text: &str, owner: &str, own: &[&str]) -> Result<(Rules, Keys)> {
    let others = own.iter().copied().chain(POSITION_KEYS.iter().map(|topic| topic.0));
    Rules::read(text, owner, &others.collect::<Vec<_>>())
}

impl FromStr for Diagram {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rules, keys) = read_rules(text, "a diagram", &[])?;
        Self::read(rules, &keys, Ok)
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rules, self.keys())
    }
}

serde_as_text!(Diagram);
