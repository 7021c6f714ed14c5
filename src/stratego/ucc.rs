//! Reads and writes UCC's notation for moves, results, setups and the board.
//!
//! Its `x` is our column, and its `y` our row less one, so its picture is ours upside down.

use super::claim::Claim;
use super::moves::Move;
use super::outcome::StrikeResult;
use super::variant::Variant;
use crate::game::{Result, Square, read_keyword};
#[cfg(feature = "cli")]
use {
    super::{layout::Layout, outcome::Outcome, piece::Piece, rank::Rank, view::View},
    crate::game::Keyword,
};

/// The only variant that the manager plays.
pub(crate) const VARIANT: Variant = Variant::Classic;

/// How many columns the board has, and how many rows.
pub(crate) const SIZE: usize = 10;

/// How many rows a setup has.
pub(crate) const SETUP_ROWS: usize = 4;

const DIRECTIONS: [(&str, [isize; 2]); 4] =
    [("UP", [0, -1]), ("DOWN", [0, 1]), ("LEFT", [-1, 0]), ("RIGHT", [1, 0])];

/// The capture of the flag has no word: the manager ends the game instead.
const RESULTS: [(&str, Option<StrikeResult>); 4] = [
    ("OK", None),
    ("KILLS", Some(StrikeResult::Win)),
    ("DIES", Some(StrikeResult::Loss)),
    ("BOTHDIE", Some(StrikeResult::Tie)),
];

/// The square at `[x, y]`, if that is on the board.
fn square_at([x, y]: [isize; 2]) -> Option<Square> {
    let index = |at| usize::try_from(at).ok().filter(|&at| at < SIZE);
    Some(Square::from_indices(index(x)?, index(y)?))
}

/// Reads `X Y DIRECTION [DISTANCE]`, and gives the words that follow too.
pub(crate) fn read_move(line: &str) -> Option<(Move, Vec<&str>)> {
    let number = |word: &str| word.parse::<u8>().ok().map(isize::from);
    let mut words = line.split_whitespace().peekable();
    let (x, y, direction) = (number(words.next()?)?, number(words.next()?)?, words.next()?);
    let (_, [dx, dy]) = DIRECTIONS.iter().find(|(name, _)| *name == direction)?;
    let distance = words.next_if(|word| number(word).is_some()).and_then(number).unwrap_or(1);
    let (from, to) = (square_at([x, y])?, square_at([x + dx * distance, y + dy * distance])?);
    Some((Move::new(from, to), words.collect()))
}

/// Writes a move that is along a row or a column.
#[cfg(feature = "cli")]
pub(crate) fn write_move(Move { from, to }: Move) -> String {
    let ((x, y), (to_x, to_y)) = (from.indices(), to.indices());
    let unit = [to_x.cmp(&x) as isize, to_y.cmp(&y) as isize];
    let direction = DIRECTIONS.iter().find(|known| known.1 == unit).map_or("", |known| known.0);
    match from.distance(to) {
        1 => format!("{x} {y} {direction}"),
        distance => format!("{x} {y} {direction} {distance}"),
    }
}

/// Reads the word that follows the move in a result line. `Some(None)` is a move without a strike.
pub(crate) fn read_result(word: &str) -> Option<Option<StrikeResult>> {
    RESULTS.iter().find_map(|&(known, result)| (known == word).then_some(result))
}

/// Reads the ranks that follow that word.
pub(crate) fn read_claim(result: Option<StrikeResult>, ranks: &[&str]) -> Result<Claim> {
    let rank = |at: usize, role| ranks.get(at).map(|word| read_keyword(role, word)).transpose();
    let (attacker, defender) = (rank(0, "attacker")?, rank(1, "defender")?);
    Ok(Claim { result: Some(result), attacker, defender })
}

#[cfg(feature = "cli")]
pub(crate) fn write_outcome(outcome: Outcome) -> Option<String> {
    let result = outcome.strike().map(|strike| strike.result);
    let (word, _) = RESULTS.iter().find(|known| known.1 == result)?;
    Some(match outcome.strike() {
        Some(strike) => format!("{word} {} {}", symbol(strike.attacker), symbol(strike.defender)),
        None => (*word).to_owned(),
    })
}

#[cfg(feature = "cli")]
fn symbol(rank: Rank) -> &'static str {
    if rank == Rank::Spy { "s" } else { rank.word() }
}

/// A bot's lines of a setup, in our notation. The referee checks them as it does any engine's.
pub(crate) fn translate_setup(rows: &[impl AsRef<str>]) -> String {
    rows.iter().rev().map(|row| row.as_ref().to_uppercase()).collect::<Vec<_>>().join("/")
}

/// The lines of a setup, from the lowest `y` up.
#[cfg(feature = "cli")]
pub(crate) fn write_setup(layout: &Layout) -> String {
    let line = |row: &[Option<Rank>]| row.iter().map(|cell| cell.map_or(".", symbol)).collect();
    layout.rows().rev().map(line).collect::<Vec<String>>().join("\n")
}

/// Appends the lines of the board, each with its line feed. No enemy shows its rank.
#[cfg(feature = "cli")]
pub(crate) fn write_board(view: &View, out: &mut String) {
    let mut rows = [["."; SIZE]; SIZE];
    let mut draw = |square: Square, symbol| {
        let (x, y) = square.indices();
        rows[y][x] = symbol;
    };
    VARIANT.lakes().for_each(|lake| draw(lake, "+"));
    view.pieces(view.seat().other()).for_each(|enemy| draw(enemy.square, "#"));
    for Piece { square, rank, .. } in view.pieces(view.seat()) {
        draw(square, rank.map_or("#", symbol));
    }
    out.extend(rows.into_iter().flat_map(|row| row.into_iter().chain(["\n"])));
}

#[cfg(all(test, feature = "cli"))]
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
            assert_eq!(read_move(theirs).unwrap().0.to_string(), ours);
            assert_eq!(write_move(ours.parse().unwrap()), theirs);
        }
    }

    #[test]
    fn a_move_off_the_board_is_none() {
        for line in
            ["0 0 UP", "9 0 RIGHT", "10 0 LEFT", "0 0 DOWN 10", "-1 0 DOWN", "0 0", "0 0 up"]
        {
            assert_eq!(read_move(line), None, "{line}");
        }
    }

    #[test]
    fn a_strike_names_the_attacker_first() {
        let strike = Outcome::Strike(VARIANT.strike(Rank::Spy, Rank::Marshal));
        assert_eq!(write_outcome(strike).unwrap(), "KILLS s 1");
        let (_, words) = read_move("1 2 DOWN 3 DIES 9 B").unwrap();
        let claim = read_claim(read_result(words[0]).unwrap(), &words[1..]);
        let Claim { result, attacker, defender } = claim.unwrap();
        assert_eq!(result, Some(Some(StrikeResult::Loss)));
        assert_eq!((attacker, defender), (Some(Rank::Scout), Some(Rank::Bomb)));
        assert!(read_claim(None, &["9", "?"]).is_err());
    }
}
