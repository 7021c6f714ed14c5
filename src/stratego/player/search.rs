//! Fail-soft negamax with alpha-beta pruning. A value is what a side has yet to gain.

use super::context::SearchContext;
use super::movepicker::{ScoredMove, pick_next};
use super::position::{SearchMove, SearchPosition, US};
use super::transpositiontable::{Entry, TranspositionTable};
use crate::game::Search;
use crate::stratego::moves::RawMove;
use crate::stratego::zobrist;

/// One search below a root move.
pub(super) struct Searcher<'a> {
    context: &'a SearchContext<'a>,
    search: &'a Search<'a>,
    table: &'a mut TranspositionTable,
    /// The moves of every position on the current line.
    moves: Vec<ScoredMove>,
    node_budget: u64,
    pub nodes: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(
        context: &'a SearchContext,
        search: &'a Search,
        table: &'a mut TranspositionTable,
        node_budget: u64,
    ) -> Self {
        Self { context, search, table, moves: Vec::with_capacity(128), node_budget, nodes: 0 }
    }

    /// The value of a move to `side`, which makes it, or `None` when the search is cut short.
    pub fn search_move(
        &mut self,
        position: &SearchPosition,
        side: usize,
        scored: &ScoredMove,
        depth: u8,
        (alpha, beta): (f32, f32),
    ) -> Option<f32> {
        let gain = if side == US { scored.gain } else { -scored.gain };
        let discount = 1.0 - self.context.weights.haste;
        let window = ((gain - beta) / discount, (gain - alpha) / discount);
        let reply = self.alpha_beta(&position.after(side, scored.kind), side ^ 1, depth, window)?;
        Some(gain - discount * reply)
    }

    fn alpha_beta(
        &mut self,
        position: &SearchPosition,
        side: usize,
        depth: u8,
        window: (f32, f32),
    ) -> Option<f32> {
        if self.nodes >= self.node_budget
            || self.nodes.is_multiple_of(256) && self.search.interrupted()
        {
            return None;
        }
        self.nodes += 1;
        if depth == 0 {
            let gain = self.context.quiescence(position, side);
            return Some(if side == US { gain } else { -gain });
        }
        let (key, (alpha, beta)) = (table_key(self.context, position, side), window);
        let entry = self.table.probe(key);
        match entry.filter(|entry| entry.depth >= depth) {
            Some(Entry { lower, upper, .. }) if lower >= beta || lower == upper => {
                return Some(lower);
            }
            Some(Entry { upper, .. }) if upper <= alpha => return Some(upper),
            _ => {}
        }
        let first = self.moves.len();
        let mut position = *position;
        position.risk_counted |=
            self.context.generate_moves(&position, side, depth, &mut self.moves);
        let (mut value, mut best) = (f32::NEG_INFINITY, SearchMove::Null);
        for next in first..self.moves.len() {
            let scored = pick_next(&mut self.moves[next..], entry.map(|entry| entry.best));
            let found =
                self.search_move(&position, side, &scored, depth - 1, (alpha.max(value), beta))?;
            if found > value {
                (value, best) = (found, scored.kind);
            }
            if value >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        let lower = if value > alpha { value } else { f32::NEG_INFINITY };
        let upper = if value < beta { value } else { f32::INFINITY };
        self.table.store(Entry { key, lower, upper, depth, best });
        Some(value)
    }
}

/// Our move and at most `depth` more that are expected, until one does not matter or is likely
/// to end the game.
pub(super) fn principal_variation(
    table: &TranspositionTable,
    context: &SearchContext,
    first: SearchMove,
    depth: u8,
) -> Vec<RawMove> {
    let (mut line, mut position, mut side, mut next) = (Vec::new(), context.position, US, first);
    while let SearchMove::Quiet(played) | SearchMove::Strike(played, _) = next {
        line.push(played);
        if line.len() > depth.into() || context.flag_chance(&position, played.to) > 0.5 {
            break;
        }
        (position, side) = (position.after(side, next), side ^ 1);
        next = table
            .probe(table_key(context, &position, side))
            .map_or(SearchMove::Null, |entry| entry.best);
        position.risk_counted |= context.generate_moves(&position, side, 0, &mut Vec::new());
    }
    line
}

/// The key of a position in the transposition table.
fn table_key(context: &SearchContext, position: &SearchPosition, side: usize) -> u64 {
    let folded = position.risk_counted.0 as u64 ^ (position.risk_counted.0 >> 64) as u64;
    let mut hash = position.hash ^ folded.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
    if context.board.rules.two_squares != 0 {
        for (last, count) in position.shuttles {
            hash ^= zobrist::key(last.from.index(), last.to).wrapping_mul(u64::from(count) << 1);
        }
    }
    hash ^ side as u64
}
