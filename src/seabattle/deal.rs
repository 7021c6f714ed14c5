//! Random layouts. What a stream deals in a named variant is frozen.

use super::budget::{Budget, Unsettled};
use super::layout::Layout;
use super::pack::{TRY, pack};
use super::rules::Rules;
use super::sea::{Heading, Run, Sea, union};
use crate::game::{Bitboard, Code, Result, Rng, SquareIndex};

/// Steps of search for a first layout, before the fleet is refused.
///
/// What this accepts is frozen. `load` packs a record's fleet again, so a search in another order
/// or with fewer steps must still fit every fleet that this one fits.
const PACKING_STEPS: u64 = 200_000;
/// Whole fleets thrown before a tight one is shuffled instead. `russian` needs 4,000 on average.
const THROWS: usize = 250_000;
/// The most moves in such a shuffle.
const SHUFFLE_MOVES: usize = 50_000;

/// Deals layouts for one set of rules.
#[derive(Debug)]
pub(super) struct Dealer {
    /// One legal layout.
    packed: Vec<Bitboard>,
}

impl Dealer {
    /// Fails when the fleet does not fit.
    pub fn new(rules: &Rules) -> Result<Self> {
        let (sea, all) = (&rules.sea, rules.grid().all());
        let lengths = rules.fleet.iter().map(|ship| ship.length as u8).collect();
        let refuse = |fault: &str| {
            let apart = if sea.touch { "" } else { " with touch=no" };
            let (fleet, size) = (rules.write_fleet(), rules.write_size());
            Code::BadArgument.because(format!(
                "the fleet {fleet} {fault} a board of {size}{apart}: use a larger size, or fewer \
                 or shorter ships"
            ))
        };
        let mut unclaimed = pack(sea, all, lengths, &mut Budget::new(PACKING_STEPS * TRY))
            .map_err(|Unsettled| refuse("is too tight for the search to fit it on"))?
            .ok_or_else(|| refuse("cannot fit on"))?;
        let packed = rules.fleet.iter().filter_map(|ship| {
            let at = unclaimed.iter().position(|squares| squares.len() == ship.length)?;
            Some(unclaimed.swap_remove(at))
        });
        Ok(Self { packed: packed.collect() })
    }

    /// Throws every ship at random and starts again on any clash, so each layout is as likely.
    pub fn deal(&self, rules: &Rules, rng: &mut Rng) -> Layout {
        let mut ships = self.packed.clone();
        let throws: Vec<_> = ships.iter().map(|ship| Throws::new(&rules.sea, ship.len())).collect();
        let mut throw_all = || {
            let mut claimed = Bitboard::EMPTY;
            ships.iter_mut().zip(&throws).all(|(ship, throws)| {
                *ship = throws.pick(rng).0;
                let fits = !ship.intersects(claimed);
                claimed |= rules.sea.claim(*ship);
                fits
            })
        };
        if !(0..THROWS).any(|_| throw_all()) {
            ships = self.shuffle(rules, rng);
        }
        Layout::new(rules, ships)
    }

    /// Stirs the packed layout. Every move is as likely as its reverse, so this tends to uniform
    /// over the layouts that it can reach.
    fn shuffle(&self, rules: &Rules, rng: &mut Rng) -> Vec<Bitboard> {
        let mut ships = self.packed.clone();
        for _ in 0..SHUFFLE_MOVES.min(200 * ships.len() * ships.len()) {
            throw_pair(rules, &mut ships, rng);
            reflect_block(rules, &mut ships, rng);
        }
        ships
    }
}

/// The placements of one ship on an empty board, numbered as [`Sea::placements`] lists them.
pub(super) struct Throws<'a> {
    sea: &'a Sea,
    length: usize,
    /// For each heading: the ship at A1, the starts in a row, and the starts in all.
    headings: [(Bitboard, u32, u32); 2],
}

impl<'a> Throws<'a> {
    pub fn new(sea: &'a Sea, length: usize) -> Self {
        let (columns, rows) = (sea.grid.columns(), sea.grid.rows());
        let shorter = |side: usize| (side + 1).saturating_sub(length);
        let heading = |heading, wide: usize, tall: usize| {
            (
                sea.extend(SquareIndex::new(0).bit(), length, heading),
                wide as u32,
                (wide * tall) as u32,
            )
        };
        let across = heading(Heading::Across, shorter(columns), rows);
        let down = heading(Heading::Down, columns, if length > 1 { shorter(rows) } else { 0 });
        Self { sea, length, headings: [across, down] }
    }

    /// Any of them, each as likely. There must be one.
    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> (Bitboard, Run) {
        let [(.., across), (.., down)] = self.headings;
        let nth = rng.below((across + down) as usize) as u32;
        let (heading, nth) =
            if nth < across { (Heading::Across, nth) } else { (Heading::Down, nth - across) };
        let (shape, wide, _) = self.headings[heading as usize];
        let first = self.sea.grid.square((nth % wide) as usize, (nth / wide) as usize);
        (shape << first.index(), self.sea.run(first, self.length, heading))
    }
}

/// Lifts two ships, and throws each into the room that the rest leave.
fn throw_pair(rules: &Rules, ships: &mut [Bitboard], rng: &mut Rng) {
    let sea = &rules.sea;
    let pair = [rng.below(ships.len()), rng.below(ships.len())];
    let others = union(&*ships) - ships[pair[0]] - ships[pair[1]];
    let free = rules.grid().all() - sea.claim(others);
    let [one, other] = pair.map(|at| {
        let placements = || sea.placements(free, ships[at].len());
        placements().nth(rng.below(placements().count())).unwrap_or(ships[at])
    });
    if pair[0] == pair[1] || !sea.claim(one).intersects(other) {
        (ships[pair[0]], ships[pair[1]]) = (one, other);
    }
}

/// Reflects a square block of the board, if that breaks no ship and no rule. Where the board is
/// full, this moves ships that no pair could.
fn reflect_block(rules: &Rules, ships: &mut [Bitboard], rng: &mut Rng) {
    let (sea, grid) = (&rules.sea, rules.grid());
    let side = 1 + rng.below(grid.columns().min(grid.rows()));
    let [left, top] = [grid.columns(), grid.rows()].map(|length| rng.below(length - side + 1));
    let edge = sea.extend(grid.square(left, top).bit(), side, Heading::Across);
    let block = sea.extend(edge, side, Heading::Down);
    let outside = union(ships.iter().filter(|ship| !ship.intersects(block)));
    let inside = union(&*ships) - outside;
    if !(inside - block).is_empty() {
        return;
    }
    let axis = rng.below(3);
    let image = |square| {
        let (column, row) = (grid.column(square) - left, grid.row(square) - top);
        let (column, row) =
            [(side - 1 - column, row), (column, side - 1 - row), (row, column)][axis];
        grid.square(left + column, top + row)
    };
    let reflect = |squares: Bitboard| squares.into_iter().map(image).collect();
    if !sea.claim(outside).intersects(reflect(inside)) {
        ships
            .iter_mut()
            .filter(|ship| ship.intersects(block))
            .for_each(|ship| *ship = reflect(*ship));
    }
}
