//! The transposition table.

use super::position::SearchMove;

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub key: u64,
    /// Bounds on the value, for the side on turn.
    pub lower: f32,
    pub upper: f32,
    pub depth: u8,
    pub best: SearchMove,
}

/// What was learned of the positions below one root move. Each root move has its own, so that
/// no result depends on which thread found what first.
#[derive(Debug, Default)]
pub(super) struct TranspositionTable(Vec<Option<Entry>>);

impl TranspositionTable {
    /// Makes room for about `nodes` positions.
    pub fn reserve(&mut self, nodes: u64) {
        let size = nodes.clamp(16, 1 << 15).next_power_of_two() as usize;
        if size > self.0.len() {
            let old = std::mem::replace(&mut self.0, vec![None; size]);
            old.into_iter().flatten().for_each(|entry| self.store(entry));
        }
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & self.0.len().wrapping_sub(1)
    }

    pub fn probe(&self, key: u64) -> Option<Entry> {
        self.0.get(self.slot(key))?.filter(|entry| entry.key == key)
    }

    /// Depth-preferred replacement, with a margin of one ply.
    pub fn store(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        if self.0[slot].is_none_or(|old| old.depth <= entry.depth + 1) {
            self.0[slot] = Some(entry);
        }
    }
}
