//! The root: one iteration of iterative deepening at a time, with deterministic root splitting.

use super::context::SearchContext;
use super::movepicker::ScoredMove;
use super::position::{THEM, US};
use super::search::{Searcher, principal_variation};
use super::transpositiontable::TranspositionTable;
use crate::game::Search;
use crate::stratego::moves::RawMove;

/// The least by which a move must beat the best so far.
const MARGIN: f32 = 1e-3;

/// The most plies below a move.
pub(super) const DEEPEST: u8 = 30;

/// Below this many nodes, sharing out the moves costs more than it saves.
const NODES_FOR_THREADS: u64 = 3_000;

/// A legal move, with what is known of it.
pub(super) struct RootMove {
    pub played: RawMove,
    scored: ScoredMove,
    bonus: f32,
    /// The part of the bonus by which it is misjudged.
    noise: f32,
    /// Whether its score is wanted even if it is not among the best.
    pinned: bool,
    /// Exact for the best few moves and the pinned ones; for the others, at most this.
    pub score: f32,
    table: TranspositionTable,
    /// The nodes of its last search.
    nodes: u64,
}

impl RootMove {
    pub fn new(
        context: &SearchContext,
        played: RawMove,
        (scored, bonus): (ScoredMove, f32),
        noise: f32,
        pinned: bool,
    ) -> Self {
        let bonus = bonus + noise;
        let reply = context.quiescence(&context.position.after(US, scored.kind), THEM);
        let score = bonus + scored.gain + (1.0 - context.weights.haste) * reply;
        Self {
            played,
            scored,
            bonus,
            noise,
            pinned,
            score,
            table: TranspositionTable::default(),
            nodes: 0,
        }
    }

    /// Its score without the noise.
    pub fn sober_score(&self) -> f32 {
        self.score - self.noise
    }

    /// Its score, which is exact if above `bound`; `None` when cut short. As in principal variation
    /// search, a null window comes first, and a full one only if that fails high.
    fn search(&mut self, iteration: Iteration, bound: f32) -> Option<f32> {
        let bound = if self.pinned { f32::NEG_INFINITY } else { bound };
        self.table.reserve(self.nodes * 2);
        let Iteration { context, search, depth, node_budget } = iteration;
        let mut searcher = Searcher::new(context, search, &mut self.table, node_budget);
        let mut value =
            |window| searcher.search_move(&context.position, US, &self.scored, depth, window);
        let alpha = bound - self.bonus;
        let probe = if bound.is_finite() { value((alpha, alpha + MARGIN)) } else { Some(0.0) };
        let found = match probe {
            Some(probe) if probe > alpha => value((alpha, f32::INFINITY)),
            low => low,
        };
        self.nodes = searcher.nodes;
        Some(found? + self.bonus)
    }
}

#[derive(Clone, Copy)]
struct Iteration<'a> {
    context: &'a SearchContext<'a>,
    search: &'a Search<'a>,
    depth: u8,
    node_budget: u64,
}

pub(super) struct Root<'a> {
    context: &'a SearchContext<'a>,
    search: &'a Search<'a>,
    /// Best first, and never empty.
    moves: Vec<RootMove>,
    limit: u64,
    pub nodes: u64,
    /// The plies below a move that were last searched for all moves.
    pub depth: u8,
}

impl<'a> Root<'a> {
    pub fn new(
        context: &'a SearchContext,
        search: &'a Search,
        mut moves: Vec<RootMove>,
        limit: u64,
    ) -> Self {
        moves.sort_by(|one, other| other.score.total_cmp(&one.score));
        Self { context, search, moves, limit, nodes: 0, depth: 0 }
    }

    pub fn best(&self) -> &RootMove {
        &self.moves[0]
    }

    /// The moves whose scores are exact: the best, or as many as the search asks for.
    pub fn leaders(&self) -> &[RootMove] {
        &self.moves[..self.search.multipv().clamp(1, self.moves.len())]
    }

    /// The leaders and the pinned moves.
    pub fn exact(&self) -> impl Iterator<Item = &RootMove> {
        let (leaders, others) = self.moves.split_at(self.leaders().len());
        leaders.iter().chain(others.iter().filter(|other| other.pinned))
    }

    /// The principal variation of a move with an exact score.
    pub fn line(&self, played: RawMove) -> Vec<RawMove> {
        let line = |it: &RootMove| {
            principal_variation(&it.table, self.context, it.scored.kind, self.depth)
        };
        self.moves.iter().find(|it| it.played == played).map_or_else(Vec::new, line)
    }

    fn iteration(&self) -> Iteration<'a> {
        let (context, search) = (self.context, self.search);
        Iteration { context, search, depth: self.depth + 1, node_budget: self.limit - self.nodes }
    }

    /// Searches on for at most so many more nodes.
    pub fn extend(&mut self, nodes: u64) {
        self.limit = self.nodes + nodes;
        while self.depth < DEEPEST && self.deepen() {}
    }

    /// Searches one ply deeper, and says whether that was completed.
    ///
    /// The other moves are all held against the least score of the leaders, and their nodes are
    /// counted in order, so the result is the same however they are shared among threads.
    pub fn deepen(&mut self) -> bool {
        let Some(bound) = self.search_leaders() else { return false };
        let leaders = self.leaders().len();
        let shared = self.search.threads > 1 && self.nodes > NODES_FOR_THREADS;
        let scores = shared.then(|| self.search_in_parallel(leaders, bound + MARGIN));
        let mut searched = leaders;
        while searched < self.moves.len() {
            let iteration = self.iteration();
            let root_move = &mut self.moves[searched];
            let score = match &scores {
                Some(scores) => {
                    scores[searched - leaders].filter(|_| root_move.nodes <= iteration.node_budget)
                }
                None => root_move.search(iteration, bound + MARGIN),
            };
            self.nodes += root_move.nodes.min(iteration.node_budget);
            let Some(score) = score else { break };
            root_move.score =
                if root_move.pinned || score > bound + MARGIN { score } else { score.min(bound) };
            searched += 1;
        }
        self.moves[..searched].sort_by(|one, other| other.score.total_cmp(&one.score));
        let complete = searched == self.moves.len();
        self.depth += u8::from(complete);
        complete
    }

    /// Gives every leader its exact score, or else none, and gives the least of them.
    fn search_leaders(&mut self) -> Option<f32> {
        let mut scores = Vec::new();
        for at in 0..self.leaders().len() {
            let iteration = self.iteration();
            let score = self.moves[at].search(iteration, f32::NEG_INFINITY);
            self.nodes += self.moves[at].nodes;
            scores.push(score?);
        }
        self.moves.iter_mut().zip(&scores).for_each(|(leader, &score)| leader.score = score);
        scores.into_iter().reduce(f32::min)
    }

    fn search_in_parallel(&mut self, first: usize, bound: f32) -> Vec<Option<f32>> {
        let iteration = self.iteration();
        iteration
            .search
            .map(self.moves[first..].iter_mut(), |root_move| root_move.search(iteration, bound))
    }
}
