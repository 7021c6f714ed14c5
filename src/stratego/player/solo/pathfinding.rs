//! Breadth-first search for the moves that bring a piece to its strike, past its own side.

use std::collections::{HashSet, VecDeque};

use crate::game::{Bitboard, Seat, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::moves::RawMove;
use crate::stratego::terrain::SMALL;

/// The most arrangements that are tried to free a piece.
const MAX_STATES: usize = 20_000;

/// The shortest walk from `from` over `empty` squares, ending with the strike on `target`.
fn walk(from: SquareIndex, target: SquareIndex, empty: Bitboard) -> Option<Vec<RawMove>> {
    let (mut rings, mut unseen) = (vec![target.bit()], empty | from.bit());
    while let Some(&ring) = rings.last().filter(|ring| !ring.contains(from)) {
        let next = SMALL.adjacent(ring) & unseen;
        next.first()?;
        unseen = unseen - next;
        rings.push(next);
    }
    let steps = rings.iter().rev().skip(1).scan(from, |at, &ring| {
        let to = (SMALL.neighbours(*at) & ring).first()?;
        Some(RawMove { from: std::mem::replace(at, to), to })
    });
    Some(steps.collect())
}

/// The fewest moves that make room for the piece on `from`, and then its walk. The first move is
/// one of `among`.
pub(super) fn shortest_route(
    board: &Board,
    among: &[RawMove],
    from: SquareIndex,
    target: SquareIndex,
) -> Option<Vec<RawMove>> {
    let movers = board.movable(Seat::One);
    let floor = (SMALL.land - board.occupied()) | movers;
    let mut seen = HashSet::from([(from, movers)]);
    let mut queue = VecDeque::from([(from, movers, Vec::new())]);
    while let Some((piece, movers, moves)) = queue.pop_front().filter(|_| seen.len() < MAX_STATES) {
        let may_start = |step: &RawMove| !moves.is_empty() || among.contains(step);
        if let Some(walk) = walk(piece, target, floor - movers).filter(|walk| may_start(&walk[0])) {
            return Some([moves, walk].concat());
        }
        let steps = movers.into_iter().flat_map(|from| {
            (SMALL.neighbours(from) & (floor - movers))
                .into_iter()
                .map(move |to| RawMove { from, to })
        });
        for step in steps.filter(may_start) {
            let piece = if step.from == piece { step.to } else { piece };
            let movers = movers ^ step.from.bit() ^ step.to.bit();
            if seen.insert((piece, movers)) {
                queue.push_back((piece, movers, [&moves[..], &[step]].concat()));
            }
        }
    }
    None
}
