//! How each piece has behaved, as both sides have seen it. It is kept up move by move.

use crate::game::SquareIndex;
use crate::stratego::board::Board;
use crate::stratego::distance::DistanceTable;
use crate::stratego::moves::RawMove;
use crate::stratego::piece::PieceState;
use crate::stratego::rank::Rank;

/// What one piece did while its rank was hidden.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Conduct {
    pub steps: u8,
    /// The strongest shown enemy that it came up to, and the strongest that it came near.
    pub challenged: Option<Rank>,
    pub neared: Option<Rank>,
    /// The weakest shown enemy that it could have struck and did not, and the weakest that it left.
    pub spared: Option<Rank>,
    pub avoided: Option<Rank>,
    /// How often it came up to a hidden enemy that moves, and how often it spared one.
    pub probes: u8,
    pub hesitations: u8,
}

/// By home square.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::stratego) struct Memory([Conduct; SquareIndex::LIMIT]);

impl Default for Memory {
    fn default() -> Self {
        Self([Conduct::default(); _])
    }
}

impl Memory {
    /// Replays the game on `board`.
    pub fn of(board: &Board) -> Self {
        let (mut memory, mut replay) = (Self::default(), board.rewound());
        for entry in board.history() {
            memory.observe(&replay, entry.played);
            replay.play(entry.played, entry.strike);
        }
        memory
    }

    pub(super) fn conduct(&self, piece: PieceState) -> &Conduct {
        &self.0[piece.home.index()]
    }

    /// Takes in a move that is about to be played on `board`.
    pub fn observe(&mut self, board: &Board, played: RawMove) {
        if board.occupied().contains(played.to) {
            return;
        }
        let (seat, terrain) = (board.turn(), board.terrain);
        let movers =
            board.select(seat.other(), |it| it.shown_rank().map_or(it.moved, Rank::is_movable));
        for square in terrain.adjacent(movers) & board.side(seat) {
            let conduct = &mut self.0[board.piece(square).home.index()];
            for enemy in terrain.neighbours(square) & movers {
                match board.piece(enemy).shown_rank() {
                    None => conduct.hesitations = conduct.hesitations.saturating_add(1),
                    rank => conduct.spared = conduct.spared.max(rank),
                }
            }
        }
        let conduct = &mut self.0[board.piece(played.from).home.index()];
        conduct.steps = conduct.steps.saturating_add(1);
        let distances = DistanceTable::of(board.rules.variant);
        for enemy in distances.within(3, played.from) & movers {
            let strongest =
                |so_far: Option<Rank>, rank| Some(so_far.map_or(rank, |it| it.min(rank)));
            let [before, after] = [played.from, played.to].map(|at| distances.distance(at, enemy));
            match (board.piece(enemy).shown_rank(), after) {
                (None, 1) => conduct.probes = conduct.probes.saturating_add(1),
                (Some(rank), 1) => conduct.challenged = strongest(conduct.challenged, rank),
                (Some(rank), 2) if before == 3 => conduct.neared = strongest(conduct.neared, rank),
                (rank, 3) if before == 2 => conduct.avoided = conduct.avoided.max(rank),
                _ => {}
            }
        }
    }
}
