//! Random layouts. What a stream deals in a named variant is frozen.

use super::layout::Layout;
use super::pack::{Budget, Unsettled, pack};
use super::rules::Rules;
use super::sea::{Heading, union};
use crate::game::{Bitboard, Code, Result, Rng};

/// Steps of search for a first layout, before the fleet is refused.
const PACKING_STEPS: u64 = 200_000;
/// Whole fleets thrown before a tight one is shuffled instead. `russian` needs 4,000 on average.
const THROWS: usize = 250_000;
/// The most moves in such a shuffle.
const SHUFFLE_MOVES: usize = 50_000;

/// Deals layouts for one set of rules.
#[derive(Debug)]
pub(super) struct Dealer {
    /// Every placement of each ship on an empty board, with the squares that it claims.
    placements: Vec<Vec<(Bitboard, Bitboard)>>,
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
        let mut unclaimed = pack(sea, all, lengths, &mut Budget(PACKING_STEPS))
            .map_err(|Unsettled| refuse("is too tight for the search to fit it on"))?
            .ok_or_else(|| refuse("cannot fit on"))?;
        let packed = rules.fleet.iter().filter_map(|ship| {
            let at = unclaimed.iter().position(|squares| squares.len() == ship.length)?;
            Some(unclaimed.swap_remove(at))
        });
        let placements = rules.fleet.iter().map(|ship| {
            sea.placements(all, ship.length).map(|squares| (squares, sea.claim(squares))).collect()
        });
        Ok(Self { placements: placements.collect(), packed: packed.collect() })
    }

    /// Throws every ship at random and starts again on any clash, so each layout is as likely.
    pub fn deal(&self, rules: &Rules, rng: &mut Rng) -> Layout {
        let mut ships = self.packed.clone();
        if !(0..THROWS).any(|_| self.throw(&mut ships, rng)) {
            ships = self.shuffle(rules, rng);
        }
        Layout::new(rules, ships)
    }

    fn throw(&self, ships: &mut [Bitboard], rng: &mut Rng) -> bool {
        let mut claimed = Bitboard::EMPTY;
        ships.iter_mut().zip(&self.placements).all(|(ship, placements)| {
            let (squares, claim) = placements[rng.below(placements.len())];
            let fits = !squares.intersects(claimed);
            (*ship, claimed) = (squares, claimed | claim);
            fits
        })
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
