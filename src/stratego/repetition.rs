//! The counters of the two-squares rule and the chase rule.

use std::hint::select_unpredictable;

use super::moves::RawMove;
use super::rules::Rules;
use super::terrain::Terrain;
use super::zobrist;
use crate::game::{Bitboard, Seat, SquareIndex};

/// By home square. A position's hash is the sum of each piece's key times its square's index.
const PIECE_KEYS: &[u64; SquareIndex::LIMIT] = &{
    let (mut keys, mut home) = ([0; _], 0);
    while home < SquareIndex::LIMIT {
        keys[home] = zobrist::key(home, SquareIndex::new(home)) | 1;
        home += 1;
    }
    keys
};

/// The rule that forbids a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Repetition {
    TwoSquares,
    Chase,
}

/// What the rules against repetition remember. It is saved with each move, for undo.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct RepetitionState {
    /// A linear hash of which individual piece stands where. Compared only between strikes.
    pub hash: u64,
    /// Plies since the last strike.
    pub quiet_plies: u32,
    /// For each side, how many positions before this one are in its chase set.
    pub chase_lengths: [u32; 2],
    /// For each side, how many of its moves in a row one piece has made to and fro.
    pub shuttle_lengths: [u8; 2],
    /// For each side, its last move. Before it has one, a move that goes nowhere.
    pub last_moves: [RawMove; 2],
}

impl RepetitionState {
    /// A chase that returns to a position in fewer plies only reverses its last move.
    const SHORTEST_CHASE: u32 = 3;

    /// A side's last move, and how many times in a row it has gone to and fro.
    pub fn shuttle(&self, seat: Seat) -> (RawMove, u8) {
        (self.last_moves[seat.index()], self.shuttle_lengths[seat.index()])
    }

    /// The hash once the piece from `home` has made a move.
    #[inline]
    pub fn hash_after(&self, home: SquareIndex, played: RawMove) -> u64 {
        let distance = played.to.index() as i64 - played.from.index() as i64;
        self.hash.wrapping_add(PIECE_KEYS[home.index()].wrapping_mul(distance as u64))
    }

    /// Counts a move of the piece from `home`, with `enemies` as they stood before it.
    #[inline(always)]
    pub fn update(
        &mut self,
        terrain: &Terrain,
        (seat, home): (Seat, SquareIndex),
        played: RawMove,
        enemies: Bitboard,
        quiet: bool,
    ) {
        let (own, other) = (seat.index(), seat.other().index());
        let extended =
            |count: u32, goes_on: bool| select_unpredictable(goes_on & quiet, count + 1, 0);
        let pursues = terrain.neighbours(played.to).intersects(enemies);
        let pursuer = self.last_moves[other];
        let flees =
            (pursuer.from != pursuer.to) & terrain.neighbours(pursuer.to).contains(played.from);
        let shuttles = self.turns_back(terrain, seat, played);
        self.hash = self.hash_after(home, played);
        self.quiet_plies = extended(self.quiet_plies, true);
        self.chase_lengths[own] = extended(self.chase_lengths[own], pursues);
        self.chase_lengths[other] = extended(self.chase_lengths[other], flees);
        let shuttled = &mut self.shuttle_lengths[own];
        *shuttled = if shuttles { shuttled.saturating_add(1) } else { 1 };
        self.last_moves[own] = played;
    }

    /// Whether the piece that `seat` moved last now goes back the way it came, for any distance.
    #[inline]
    pub fn turns_back(&self, terrain: &Terrain, seat: Seat, played: RawMove) -> bool {
        let (last, width) = (self.last_moves[seat.index()], terrain.grid.columns());
        let is_level = |step: RawMove| step.from.index().abs_diff(step.to.index()) < width;
        played.from == last.to
            && is_level(played) == is_level(last)
            && (played.from < played.to) != (last.from < last.to)
    }

    /// Whether the two-squares rule could forbid a move of `seat`.
    #[inline]
    pub fn is_shuttling(&self, rules: &Rules, seat: Seat) -> bool {
        (rules.two_squares != 0) & (self.shuttle_lengths[seat.index()] >= rules.two_squares)
    }

    /// Whether the chase rule could.
    #[inline]
    pub fn is_chasing(&self, rules: &Rules, seat: Seat) -> bool {
        rules.chase & (self.chase_lengths[seat.index()] >= Self::SHORTEST_CHASE)
    }
}
