//! Expectimax with a transposition table, and Star1 pruning at the chance nodes.

use std::collections::HashMap;

use super::state::{Attack, BeamWidth, SoloState};
use crate::game::Search;

/// What an entry of the table can take, with the slack of a table that has just grown.
const ENTRY_BYTES: usize = 96;

/// Searches the strikes within a beam.
pub(super) struct Solver<'a> {
    width: BeamWidth,
    search: &'a Search<'a>,
    pub node_budget: u64,
    pub nodes: u64,
    table: HashMap<(u64, u64), f64>,
}

impl<'a> Solver<'a> {
    pub fn new(width: BeamWidth, search: &'a Search, node_budget: u64) -> Self {
        Self { width, search, node_budget, nodes: 0, table: HashMap::new() }
    }

    /// The chance of winning, which is 1 for `None`. `None` when the search is cut short.
    pub fn value(&mut self, state: Option<SoloState>) -> Option<f64> {
        let Some(state) = state else { return Some(1.0) };
        let key = state.key();
        if let Some(&value) = self.table.get(&key) {
            return Some(value);
        }
        if self.nodes >= self.node_budget
            || self.nodes.is_multiple_of(64) && self.search.interrupted()
        {
            return None;
        }
        self.nodes += 1;
        let mut best = 0.0;
        for attack in state.attacks(self.width) {
            best = self.value_of(&state, attack, best)?.max(best);
        }
        if self.table.len() < self.search.memory / ENTRY_BYTES {
            self.table.insert(key, best);
        }
        Some(best)
    }

    /// The chance of winning by `attack`. It is exact only when above `alpha`.
    pub fn value_of(&mut self, state: &SoloState, attack: Attack, alpha: f64) -> Option<f64> {
        let mut most = 1.0;
        for (defender, chance) in state.defenders(attack.1) {
            if most <= alpha {
                break;
            }
            most -= chance * (1.0 - self.value(state.after(attack, defender))?);
        }
        Some(most)
    }
}
