//! Alpha-beta over the moves near contact. A value is what we have yet to gain from a position.

use super::field::{Field, US};
use super::options::{Action, Try};
use super::scene::Scene;
use crate::game::Search;
use crate::stratego::moves::RawMove;
use crate::stratego::zobrist;

#[derive(Debug, Clone, Copy)]
struct Entry {
    key: u64,
    /// Bounds on the value, for the side on turn.
    least: f32,
    most: f32,
    depth: u8,
    best: Action,
}

/// What was learned of the positions below one root move. Each root move has its own, so that
/// no result depends on which thread found what first.
#[derive(Debug, Default)]
pub(super) struct Memory(Vec<Option<Entry>>);

impl Memory {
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

    fn find(&self, key: u64) -> Option<Entry> {
        self.0.get(self.slot(key))?.filter(|entry| entry.key == key)
    }

    fn store(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        if self.0[slot].is_none_or(|old| old.depth <= entry.depth + 1) {
            self.0[slot] = Some(entry);
        }
    }

    /// Our move and at most `depth` more that are expected, until one does not matter or is likely
    /// to end the game.
    pub fn line(&self, scene: &Scene, first: Action, depth: u8) -> Vec<RawMove> {
        let (mut line, mut field, mut side, mut next) = (Vec::new(), scene.field, US, first);
        while let Action::Walk(played) | Action::Strike(played, _) = next {
            line.push(played);
            if line.len() > depth.into() || scene.flag_chance(&field, played.to) > 0.5 {
                break;
            }
            (field, side) = (field.after(side, next), side ^ 1);
            next = self.find(scene.key(&field, side)).map_or(Action::Pass, |entry| entry.best);
            field.risked |= scene.options(&field, side, 0, &mut Vec::new());
        }
        line
    }
}

impl Scene<'_> {
    fn key(&self, field: &Field, side: usize) -> u64 {
        let folded = field.risked.0 as u64 ^ (field.risked.0 >> 64) as u64;
        let mut hash = field.hash ^ folded.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
        if self.board.rules.two_squares != 0 {
            for (last, count) in field.shuttles {
                hash ^=
                    zobrist::key(last.from.index(), last.to).wrapping_mul(u64::from(count) << 1);
            }
        }
        hash ^ side as u64
    }
}

/// One search below a root move.
pub(super) struct Tactics<'a> {
    scene: &'a Scene<'a>,
    search: &'a Search<'a>,
    memory: &'a mut Memory,
    /// The moves of every position on the current line.
    tries: Vec<Try>,
    allowance: u64,
    pub nodes: u64,
}

impl<'a> Tactics<'a> {
    pub fn new(
        scene: &'a Scene,
        search: &'a Search,
        memory: &'a mut Memory,
        allowance: u64,
    ) -> Self {
        Self { scene, search, memory, tries: Vec::with_capacity(128), allowance, nodes: 0 }
    }

    /// The value of a move to `side`, which makes it, or `None` when the search is cut short.
    pub fn value_of(
        &mut self,
        field: &Field,
        side: usize,
        tried: &Try,
        depth: u8,
        (alpha, beta): (f32, f32),
    ) -> Option<f32> {
        let gain = if side == US { tried.gain } else { -tried.gain };
        let patience = 1.0 - self.scene.weights.haste;
        let window = ((gain - beta) / patience, (gain - alpha) / patience);
        let reply = self.value(&field.after(side, tried.action), side ^ 1, depth, window)?;
        Some(gain - patience * reply)
    }

    fn value(&mut self, field: &Field, side: usize, depth: u8, window: (f32, f32)) -> Option<f32> {
        if self.nodes >= self.allowance
            || self.nodes.is_multiple_of(256) && self.search.interrupted()
        {
            return None;
        }
        self.nodes += 1;
        if depth == 0 {
            let gain = self.scene.settle(field, side);
            return Some(if side == US { gain } else { -gain });
        }
        let (key, (alpha, beta)) = (self.scene.key(field, side), window);
        let known = self.memory.find(key);
        match known.filter(|entry| entry.depth >= depth) {
            Some(Entry { least, most, .. }) if least >= beta || least == most => {
                return Some(least);
            }
            Some(Entry { most, .. }) if most <= alpha => return Some(most),
            _ => {}
        }
        let first = self.tries.len();
        let mut field = *field;
        field.risked |= self.scene.options(&field, side, depth, &mut self.tries);
        let (mut value, mut best) = (f32::NEG_INFINITY, Action::Pass);
        for next in first..self.tries.len() {
            let tried = self.pick(next, known.map(|entry| entry.best));
            let found = self.value_of(&field, side, &tried, depth - 1, (alpha.max(value), beta))?;
            if found > value {
                (value, best) = (found, tried.action);
            }
            if value >= beta {
                break;
            }
        }
        self.tries.truncate(first);
        let least = if value > alpha { value } else { f32::NEG_INFINITY };
        let most = if value < beta { value } else { f32::INFINITY };
        self.memory.store(Entry { key, least, most, depth, best });
        Some(value)
    }

    /// Brings the most promising of the moves from `next` on to the front.
    fn pick(&mut self, next: usize, favourite: Option<Action>) -> Try {
        let promise = |tried: &Try| {
            if Some(tried.action) == favourite { f32::INFINITY } else { tried.promise }
        };
        let rest = &mut self.tries[next..];
        let better = |best: usize, at: usize| {
            if promise(&rest[at]) > promise(&rest[best]) { at } else { best }
        };
        let best = (1..rest.len()).fold(0, better);
        rest.swap(0, best);
        rest[0]
    }
}
