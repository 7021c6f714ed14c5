//! A player that weighs strikes by the unseen ranks, and walks toward the best of them.

use super::board::Move;
use super::rank::{ByRank, Rank};
use super::view::SeatView;
use crate::game::{Bitboard, Choice, Code, Fields, Result, Search, Square};

const WORTH: ByRank<f64> = [40., 25., 15., 10., 6., 4., 3., 6., 2., 10., 5., 200.];

pub(crate) fn choose(view: &SeatView, among: &[Move], search: &Search) -> Result<Choice<Move>> {
    let (board, census) = (&view.board, view.census());
    let variant = board.rules.variant;
    let gain = |attacker: Rank, target: Square| {
        let piece = board.piece(target);
        let (mut sum, mut total) = (0.0, 1e-9);
        for corps in variant.army() {
            for rank in corps.ranks() {
                let weight = match piece.rank {
                    Some(known) => f64::from(known == rank),
                    None if piece.moved && !rank.moves() => 0.0,
                    None => f64::from(census.unseen(corps)) / corps.ranks().count() as f64,
                };
                let outcome = variant.strike(attacker, rank).outcome;
                let won = f64::from(outcome.defender_falls()) * WORTH[rank.index()];
                let lost = f64::from(outcome.attacker_falls()) * WORTH[attacker.index()];
                sum += weight * (won - lost);
                total += weight;
            }
        }
        sum / total + if piece.shown { 0.0 } else { 3.0 + f64::from(board.trail.quiet) / 4.0 }
    };
    let (enemies, mut rng) = (board.side(view.seat.other()), search.rng(0));
    let mut promise = |played: Move| {
        let attacker = view.own_rank(played.from);
        let (mut front, mut seen) = (played.to.bit(), Bitboard::EMPTY);
        let (mut best, mut discount) = (f64::MIN, 1.0);
        while !front.is_empty() {
            let gains =
                (front & enemies).into_iter().map(|target| gain(attacker, target) * discount);
            best = gains.fold(best, f64::max);
            seen |= front;
            front = board.terrain.around(front - enemies) - seen - board.side(view.seat);
            discount *= 0.8;
        }
        best.max(-1e3) + rng.unit() * 0.01
    };
    let scored = among.iter().map(|&played| (promise(played), played));
    let (score, best) = (scored.max_by(|a, b| a.0.total_cmp(&b.0)))
        .ok_or_else(|| Code::IllegalMove.because("there is no move to choose from"))?;
    let why = if enemies.contains(best.to) {
        "the odds favour this strike"
    } else {
        "heads for a target"
    };
    let mut choice = Choice::new(best, among.len() as u64);
    choice.notes = Fields::new().with("score", score).with("why", why);
    Ok(choice)
}
