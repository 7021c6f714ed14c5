//! Iterative deepening over the legal moves, on any number of threads with one result.

use super::field::{THEM, US};
use super::options::Try;
use super::scene::Scene;
use super::tactics::{Memory, Tactics};
use crate::game::Search;
use crate::stratego::moves::RawMove;

/// The least by which a move must beat the best so far.
const MARGIN: f32 = 1e-3;

/// Below this many nodes a depth, starting threads costs more than it saves.
const NODES_FOR_THREADS: u64 = 3_000;

/// A legal move, with what is known of it.
pub(super) struct Candidate {
    pub played: RawMove,
    tried: Try,
    bonus: f32,
    /// Exact for the best move; for the others, at most this.
    pub score: f32,
    memory: Memory,
    /// The nodes of its last search.
    nodes: u64,
}

impl Candidate {
    pub fn new(scene: &Scene, played: RawMove, tried: Try, bonus: f32) -> Self {
        let reply = scene.settle(&scene.field.after(US, tried.action), THEM);
        let score = bonus + tried.gain + (1.0 - scene.weights.haste) * reply;
        Self { played, tried, bonus, score, memory: Memory::default(), nodes: 0 }
    }

    /// Its score, which is exact if above `bar`; `None` when cut short.
    fn search(&mut self, job: Job, bar: f32) -> Option<f32> {
        self.memory.reserve(self.nodes * 2);
        let mut tactics = Tactics::new(job.scene, job.search, &mut self.memory, job.allowance);
        let mut value =
            |window| tactics.value_of(&job.scene.field, US, &self.tried, job.depth, window);
        let alpha = bar - self.bonus;
        let bound = if bar.is_finite() { value((alpha, alpha + MARGIN)) } else { Some(0.0) };
        let found = match bound {
            Some(bound) if bound > alpha => value((alpha, f32::INFINITY)),
            low => low,
        };
        self.nodes = tactics.nodes;
        Some(found? + self.bonus)
    }
}

#[derive(Clone, Copy)]
struct Job<'a> {
    scene: &'a Scene<'a>,
    search: &'a Search<'a>,
    depth: u8,
    allowance: u64,
}

pub(super) struct Root<'a> {
    scene: &'a Scene<'a>,
    search: &'a Search<'a>,
    /// Best first, and never empty.
    candidates: Vec<Candidate>,
    limit: u64,
    pub nodes: u64,
    /// The plies below a move that were last searched for all moves.
    pub depth: u8,
}

impl<'a> Root<'a> {
    pub fn new(
        scene: &'a Scene,
        search: &'a Search,
        mut candidates: Vec<Candidate>,
        limit: u64,
    ) -> Self {
        candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
        Self { scene, search, candidates, limit, nodes: 0, depth: 0 }
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The best move and those expected to follow.
    pub fn line(&self) -> Vec<RawMove> {
        self.best().memory.line(self.scene, self.best().tried.action, self.depth)
    }

    /// The exact score of a move at the depth reached, as far as the clock allows.
    pub fn score_of(&mut self, played: RawMove) -> Option<f32> {
        let job = Job { depth: self.depth, allowance: self.limit, ..self.job() };
        let place = self.candidates.iter().position(|candidate| candidate.played == played)?;
        let candidate = &mut self.candidates[place];
        // Threads may have searched it beyond the limit, and what they left must not count.
        if place > 0 {
            (candidate.memory, candidate.nodes) = (Memory::default(), self.nodes);
        }
        Some(candidate.search(job, f32::NEG_INFINITY).unwrap_or(candidate.score))
    }

    fn job(&self) -> Job<'a> {
        let (scene, search) = (self.scene, self.search);
        Job { scene, search, depth: self.depth + 1, allowance: self.limit - self.nodes }
    }

    /// Searches one ply deeper, and says whether that was completed.
    ///
    /// The other moves are all held against the score of the first, and their nodes are counted in
    /// order, so the result is the same however they are shared among threads.
    pub fn deepen(&mut self) -> bool {
        let job = self.job();
        let first = self.candidates[0].search(job, f32::NEG_INFINITY);
        self.nodes += self.candidates[0].nodes;
        let Some(bar) = first else { return false };
        self.candidates[0].score = bar;
        let shared = self.search.threads > 1 && self.nodes > NODES_FOR_THREADS;
        let scores = shared.then(|| self.search_together(bar + MARGIN));
        let mut searched = 1;
        while searched < self.candidates.len() {
            let job = self.job();
            let candidate = &mut self.candidates[searched];
            let score = match &scores {
                Some(scores) => scores[searched - 1].filter(|_| candidate.nodes <= job.allowance),
                None => candidate.search(job, bar + MARGIN),
            };
            self.nodes += candidate.nodes.min(job.allowance);
            let Some(score) = score else { break };
            candidate.score = if score > bar + MARGIN { score } else { score.min(bar) };
            searched += 1;
        }
        self.candidates[..searched].sort_by(|one, other| other.score.total_cmp(&one.score));
        let complete = searched == self.candidates.len();
        self.depth += u8::from(complete);
        complete
    }

    fn search_together(&mut self, bar: f32) -> Vec<Option<f32>> {
        let job = self.job();
        job.search.map(self.candidates[1..].iter_mut(), |candidate| candidate.search(job, bar))
    }
}
