//! The XML files of the Gravon server's archive.

use super::replay::Replay;
use super::xml::{Tag, for_each_tag};
use crate::game::{Code, Ending, Error, Reason, Result, Seat, Square, one_of, shown};
use crate::stratego::layout::Layout;
use crate::stratego::moves::Move;
use crate::stratego::piece::Piece;
use crate::stratego::rank::Rank;
use crate::stratego::variant::{Variant, colour};

const SIDE: usize = 10;

/// The type of game in which pieces may be set up anywhere.
const FREE: &str = "classicfree";

const TYPES: [(&str, Variant); 4] = [
    ("classic", Variant::Classic),
    (FREE, Variant::Classic),
    ("barrage", Variant::Barrage),
    ("duell", Variant::Duel),
];

/// The letter of each rank for RED and for BLUE, in the order of [`Rank::all`].
pub(crate) const LETTERS: [&str; 2] = ["LKJIHGFEDCBM", "XWVUTSRQPONY"];

pub(super) fn is_like(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<stratego")
}

pub(super) fn read(xml: &str) -> Result<Replay> {
    let mut file = File::default();
    for_each_tag(xml, |tag| file.add(tag))?;
    let mut replay = file.start()?;
    file.moves.iter().try_for_each(|&played| replay.play(played).map(drop))?;
    file.ending.map_or(Ok(()), |ending| replay.end(ending))?;
    Ok(replay)
}

/// Each side's pieces.
type Field = [Vec<(Square, Rank)>; 2];

/// What the tags of a file say.
#[derive(Default)]
struct File {
    game: Option<(&'static str, Variant)>,
    field: Option<Field>,
    moves: Vec<Move>,
    ending: Option<Ending>,
}

impl File {
    fn add(&mut self, tag: &Tag) -> Result<()> {
        let is_second = match tag.name {
            "game" => self.game.replace(read_type(tag.get("type")?)?).is_some(),
            "field" => self.field.replace(read_field(tag.get("content")?)?).is_some(),
            "result" => self.ending.replace(read_ending(tag)?).is_some(),
            "move" => {
                let number = self.moves.len() + 1;
                let played =
                    read_move(tag).map_err(|error| error.at(format_args!("move {number}")));
                self.moves.push(played?);
                false
            }
            _ => false,
        };
        if is_second {
            return Err(bad(format!("a file holds one game, and this is a second <{}>", tag.name)));
        }
        Ok(())
    }

    fn start(&self) -> Result<Replay> {
        let (kind, variant) = self.game.ok_or_else(|| bad("this file has no <game>"))?;
        // The archive also keeps games that were given up while the players were setting up.
        let never_began = self.moves.is_empty() && self.ending.is_some();
        let Some(field) = &self.field else {
            let missing = || bad("this game has no <field>");
            return never_began.then(|| Replay::new(variant, [None; 2])).ok_or_else(missing)?;
        };
        let layouts = Seat::BOTH.map(|seat| {
            let layout = Layout::new(variant, seat, field[seat.index()].iter().copied());
            layout.map_err(|error| error.at(format_args!("{}'s setup", colour(seat))))
        });
        let pieces = Seat::BOTH.into_iter().flat_map(|seat| {
            field[seat.index()].iter().map(move |&(at, rank)| Piece::new(seat, at, Some(rank)))
        });
        match layouts {
            [Ok(red), Ok(blue)] => Replay::new(variant, [Some(red), Some(blue)]),
            _ if kind == FREE && never_began => Replay::new(variant, layouts.map(Result::ok)),
            _ if kind == FREE => Replay::free(variant, pieces).map_err(|error| {
                Code::Unsupported.because(format!("this free setup cannot be played: {error}"))
            }),
            _ if is_gravon_duel(variant, field) => Replay::free(variant, pieces),
            [Err(error), _] | [_, Err(error)] => Err(error),
        }
    }
}

/// Whether these are whole armies of a duel on four rows each, which is one more than in `duel`.
fn is_gravon_duel(variant: Variant, field: &Field) -> bool {
    let fits = |seat: Seat| {
        let is_home = |&(at, _): &_| Variant::Barrage.setup_zone(seat).any(|own| own == at);
        let pieces = &field[seat.index()];
        pieces.len() == variant.army_size() && pieces.iter().all(is_home)
    };
    variant == Variant::Duel && Seat::BOTH.into_iter().all(fits)
}

fn read_type(name: &str) -> Result<(&'static str, Variant)> {
    TYPES.into_iter().find(|known| known.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let (name, known) = (shown(name), one_of(TYPES.map(|known| known.0)));
        Code::Unsupported.because(format!("a game of {name} cannot be played: only {known} can"))
    })
}

fn read_field(content: &str) -> Result<Field> {
    let count = content.chars().count();
    if count != SIDE * SIDE {
        let message = format!("a field is {} letters, and this has {count}", SIDE * SIDE);
        return Err(Code::BadLayout.because(message));
    }
    let mut field = Field::default();
    for (index, letter) in content.chars().enumerate().filter(|(_, it)| !matches!(it, 'A' | '_')) {
        let square = Square::from_indices(index % SIDE, index / SIDE);
        let piece = |side: usize| Some((side, Rank::all().nth(LETTERS[side].find(letter)?)?));
        let (side, rank) = piece(0).or_else(|| piece(1)).ok_or_else(|| {
            Code::BadLayout.because(format!("the field has {letter} on {square}: use A to Y, or _"))
        })?;
        field[side].push((square, rank));
    }
    Ok(field)
}

fn read_move(tag: &Tag) -> Result<Move> {
    Ok(Move::new(read_square(tag.get("source")?)?, read_square(tag.get("target")?)?))
}

/// The columns skip `J`, except in a few files. The tenth row is `:`, which follows `9` in ASCII.
fn read_square(name: &str) -> Result<Square> {
    match *name.as_bytes() {
        [column @ b'A'..=b'K', row @ b'1'..=b':'] => {
            Ok(Square::from_indices((column.min(b'J') - b'A').into(), (row - b'1').into()))
        }
        _ => Err(Code::BadSquare.because(format!(
            "{} is not a square: give a column from A to K, and a row from 1 to 9 or :",
            shown(name)
        ))),
    }
}

fn read_ending(tag: &Tag) -> Result<Ending> {
    let winner = match tag.get("winner")? {
        "1" => Some(Seat::One),
        "2" => Some(Seat::Two),
        "3" => None,
        other => return Err(bad(format!("winner must be 1, 2 or 3, not {}", shown(other)))),
    };
    let reason = match (tag.get("type")?, winner) {
        ("0", Some(_)) | ("2", None) => Reason::NoMoves,
        ("1", Some(_)) => Reason::Flag,
        ("3" | "4", Some(_)) => Reason::Resign,
        ("4", None) => Reason::Agreed,
        ("10" | "14", _) => Reason::Forfeit,
        ("11" | "12" | "13", _) => Reason::Time,
        (kind, _) => {
            let (kind, winner) = (shown(kind), tag.get("winner")?);
            return Err(bad(format!("no game ends with type {kind} and winner {winner}")));
        }
    };
    Ok(Ending { winner, reason })
}

fn bad(message: impl Into<String>) -> Error {
    Code::BadArgument.because(message)
}
