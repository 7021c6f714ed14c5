//! The beliefs' features: a list for each hidden piece of one side, from what both sides have seen.

use super::conduct::Memory;
use super::input::{Input, Table, bucket, tables};
use super::scene::{
    self, Census, PLACES, RANGES, RANKS, RANKS_OR_NONE, Scene, range, rank_or_none,
};
use crate::game::{Seat, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::rank::Rank;

tables! {
    @from scene::FEATURES;
    /// How many moves its side has made.
    AGE [7],
    /// For each piece of its side that has been seen, on the board or off it: where it began.
    SEEN [RANKS, 4],
    /// Its first square, whether it has left it, and its square now.
    HOME [PLACES, 2],
    PLACE [PLACES],
    STEPS [8, 7],
    CHALLENGED [RANKS_OR_NONE],
    NEARED [RANKS_OR_NONE],
    SPARED [RANKS_OR_NONE],
    AVOIDED [RANKS_OR_NONE],
    /// How often it came up to a hidden enemy, and how often it spared one.
    NERVE [4, 4, 2],
    /// For each piece that began beside it: behind, level or ahead, and what has become of it.
    NEIGHBOUR [3, RANKS + 2, 2],
    /// For a piece that has not moved: the ways that it could.
    ROOM [4, 7],
    /// For each piece of either side within reach, by what is known of it.
    COMPANY [2, RANKS + 2, RANGES, 2],
}

/// What has been seen of the piece from each home square: a rank, or else whether it has moved.
fn fates(board: &Board, seat: Seat) -> [Option<usize>; SquareIndex::LIMIT] {
    let mut fates = [None; SquareIndex::LIMIT];
    for entry in board.history() {
        if let Some(strike) = entry.strike {
            let attacks = entry.seat == seat;
            let (piece, rank) = if attacks {
                (entry.mover, strike.attacker)
            } else {
                (entry.target, strike.defender)
            };
            fates[piece.home.index()] = Some(rank.index());
        }
    }
    for square in board.side(seat) {
        fates[board.piece(square).home.index()] = Some(kind(board, square));
    }
    fates
}

fn kind(board: &Board, square: SquareIndex) -> usize {
    let piece = board.piece(square);
    piece.shown_rank().map_or(RANKS + usize::from(piece.moved), Rank::index)
}

/// Describes the hidden pieces of `seat`, in the order of their squares.
pub(in crate::stratego) fn describe(board: &Board, seat: Seat, memory: &Memory, input: &mut Input) {
    let scene = Scene::new(board, seat);
    let [own, enemy] = [seat, seat.other()].map(|side| Census::public(board, side));
    let (age, fates) =
        (bucket(board.history().len(), [4, 10, 24, 50, 100, 200]), fates(board, seat));
    scene.begin([&own, &enemy], input);
    input.add(AGE, [age]);
    for home in scene.variant.zone(seat) {
        if let Some(rank @ ..RANKS) = fates[home.index()] {
            input.add(SEEN, [rank, scene.coordinates(seat, home).0]);
        }
    }
    for square in own.moved | own.unmoved {
        let piece = board.piece(square);
        let (conduct, moved) = (memory.conduct(piece), usize::from(piece.moved));
        input.begin_item();
        input.add(HOME, [scene.place(seat, piece.home), moved]);
        input.add(STEPS, [bucket(conduct.steps, [1, 2, 3, 5, 9, 16, 32]), age]);
        input.add(CHALLENGED, [rank_or_none(conduct.challenged)]);
        input.add(NEARED, [rank_or_none(conduct.neared)]);
        input.add(SPARED, [rank_or_none(conduct.spared)]);
        input.add(AVOIDED, [rank_or_none(conduct.avoided)]);
        input.add(NERVE, [conduct.probes.into(), conduct.hesitations.into(), moved]);
        if piece.moved {
            input.add(PLACE, [scene.place(seat, square)]);
        } else {
            input.add(ROOM, [(board.terrain.neighbours(square) - board.side(seat)).len(), age]);
        }
        for home in board.terrain.neighbours(piece.home) {
            if let Some(fate) = fates[home.index()] {
                let [row, own_row] = [home, piece.home].map(|at| scene.coordinates(seat, at).0);
                input.add(NEIGHBOUR, [row + 1 - own_row, fate, moved]);
            }
        }
        for other in scene.distances.within(5, square) & (board.occupied() - square.bit()) {
            let (side, range) =
                (!board.side(seat).contains(other), range(scene.distance(square, other)));
            input.add(COMPANY, [side.into(), kind(board, other), range, moved]);
        }
    }
}
