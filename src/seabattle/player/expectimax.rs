//! The endgame search: expectimax over the possible worlds, with greedy rollouts at the leaves.
//!
//! A node is a belief state: the worlds that agree with the answers since the root. Each square of
//! a ship must be hit whatever the order, so a line of play costs only its misses.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::game::{Bitboard, SquareIndex};
use crate::seabattle::budget::{Budget, Exhausted};
use crate::seabattle::rules::{Names, Rules};
use crate::seabattle::solver::World;

/// The squares tried at each decision node below the root.
const BEAM_WIDTH: usize = 4;
/// The most entries of one transposition table.
const TABLE_SIZE: usize = 1 << 17;

/// The weight of the worlds with a ship on each square.
type Density = [f32; SquareIndex::LIMIT];

/// A world among those of a node.
#[derive(Clone, Copy)]
struct Entry {
    squares: Bitboard,
    weight: f32,
    world: u32,
}

/// Works out what firing at one square costs.
pub(super) struct Expectimax<'a, 'b> {
    worlds: &'a [World],
    rules: &'a Rules,
    budget: Budget<'b>,
    /// The transposition table: costs by the worlds' Zobrist hash, their open squares, and the
    /// depth.
    table: HashMap<(u64, Bitboard, u32), f32, FixedState>,
}

impl<'a, 'b> Expectimax<'a, 'b> {
    pub fn new(worlds: &'a [World], rules: &'a Rules, budget: Budget<'b>) -> Self {
        Self { worlds, rules, budget, table: HashMap::default() }
    }

    pub fn spent(&self) -> u64 {
        self.budget.spent()
    }

    /// The misses to expect from `square` on, if the `depth` shots after it are the best of a few
    /// each, and all later ones the likeliest.
    pub fn misses(&mut self, square: SquareIndex, depth: u32) -> Result<f32, Exhausted> {
        let entry = |(at, world): (usize, &World)| Entry {
            squares: world.ships.iter().fold(Bitboard::EMPTY, |all, ship| all | ship.0),
            weight: world.weight,
            world: at as u32,
        };
        let mut entries: Vec<_> = self.worlds.iter().enumerate().map(entry).collect();
        Ok(self.chance_node(&mut entries, Bitboard::EMPTY, square, depth)? / weight(&entries))
    }

    /// The misses of a shot and of the play after it, summed over the worlds.
    fn chance_node(
        &mut self,
        entries: &mut [Entry],
        fired: Bitboard,
        square: SquareIndex,
        depth: u32,
    ) -> Result<f32, Exhausted> {
        let (missed, struck) = split(entries, square);
        let fired = fired | square.bit();
        Ok(weight(missed)
            + self.decision_node(missed, fired, depth)?
            + self.after_hit(struck, fired, square, depth)?)
    }

    /// Parts the worlds with a ship on `square` by their answers, and plays on in each part.
    fn after_hit(
        &mut self,
        struck: &mut [Entry],
        fired: Bitboard,
        square: SquareIndex,
        depth: u32,
    ) -> Result<f32, Exhausted> {
        if struck.len() < 2 {
            return Ok(0.0);
        }
        let (worlds, names, sinks) = (self.worlds, self.rules.names(), self.rules.sinks());
        let answer = |entry: &Entry| {
            let ships = &worlds[entry.world as usize].ships;
            ships.iter().find(|ship| ship.0.contains(square)).map(|&(squares, kind)| {
                let sunk = sinks && (squares - fired).is_empty();
                (sunk, (names == Names::Hit || sunk && names == Names::Sink).then_some(kind))
            })
        };
        let (mut rest, mut misses) = (struck, 0.0);
        while let Some(first) = rest.first().map(answer) {
            let (alike, others) = partition(rest, |entry| answer(entry) == first);
            misses += self.decision_node(alike, fired, depth)?;
            rest = others;
        }
        Ok(misses)
    }

    fn decision_node(
        &mut self,
        entries: &mut [Entry],
        fired: Bitboard,
        depth: u32,
    ) -> Result<f32, Exhausted> {
        // Worlds that differ only in how they divide their squares cost no miss.
        if entries.iter().all(|entry| entry.squares == entries[0].squares) {
            return Ok(0.0);
        }
        let (density, open) = density(entries, fired);
        self.budget.spend(20 + 4 * entries.len() as u64)?;
        if depth == 0 {
            return self.rollout(entries, fired, density, open);
        }
        let key =
            (entries.iter().fold(0, |sum, entry| sum ^ zobrist_key(entry.world)), open, depth);
        if let Some(&misses) = self.table.get(&key) {
            return Ok(misses);
        }
        let (mut least, mut untried) = (f32::INFINITY, open);
        for _ in 0..BEAM_WIDTH {
            let Some(square) = likeliest(&density, untried) else { break };
            untried = untried - square.bit();
            least = least.min(self.chance_node(entries, fired, square, depth - 1)?);
        }
        if self.table.len() < TABLE_SIZE {
            self.table.insert(key, least);
        }
        Ok(least)
    }

    /// Always fires at the likeliest square. It follows the misses itself, and recurs on hits.
    fn rollout(
        &mut self,
        mut entries: &mut [Entry],
        mut fired: Bitboard,
        mut density: Density,
        mut open: Bitboard,
    ) -> Result<f32, Exhausted> {
        let (mut left, mut misses) = (weight(entries), 0.0);
        while entries.len() > 1
            && let Some(square) = likeliest(&density, open)
        {
            self.budget.spend((entries.len() / 2 + open.len()) as u64)?;
            let (missed, struck) = split(entries, square);
            (fired, open) = (fired | square.bit(), open - square.bit());
            if !missed.is_empty() {
                for entry in &*struck {
                    left -= entry.weight;
                    (entry.squares & open)
                        .into_iter()
                        .for_each(|at| density[at.index()] -= entry.weight);
                }
                misses += left;
            }
            misses += self.after_hit(struck, fired, square, 0)?;
            entries = missed;
        }
        Ok(misses)
    }
}

fn weight(entries: &[Entry]) -> f32 {
    entries.iter().map(|entry| entry.weight).sum()
}

/// With the squares that any of the worlds has left.
fn density(entries: &[Entry], fired: Bitboard) -> (Density, Bitboard) {
    let (mut density, mut open) = ([0.0; SquareIndex::LIMIT], Bitboard::EMPTY);
    for entry in entries {
        open |= entry.squares;
        (entry.squares - fired)
            .into_iter()
            .for_each(|square| density[square.index()] += entry.weight);
    }
    (density, open - fired)
}

fn likeliest(density: &Density, among: Bitboard) -> Option<SquareIndex> {
    let better = |best: SquareIndex, at: SquareIndex| {
        if density[at.index()] > density[best.index()] { at } else { best }
    };
    among.into_iter().reduce(better)
}

/// The worlds without a ship on `square`, and those with one.
fn split(entries: &mut [Entry], square: SquareIndex) -> (&mut [Entry], &mut [Entry]) {
    let (struck, missed) = partition(entries, |entry| entry.squares.contains(square));
    (missed, struck)
}

fn partition(
    entries: &mut [Entry],
    chosen: impl Fn(&Entry) -> bool,
) -> (&mut [Entry], &mut [Entry]) {
    let mut count = 0;
    for at in 0..entries.len() {
        if chosen(&entries[at]) {
            entries.swap(count, at);
            count += 1;
        }
    }
    entries.split_at_mut(count)
}

/// A world's pseudo-random key. The hash of a set of worlds is the XOR of their keys.
fn zobrist_key(world: u32) -> u64 {
    let mixed = (u64::from(world) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Prior;
    use crate::seabattle::occupancy::Occupancy;
    use crate::seabattle::solver::{self, CoverProblem, Evidence};
    use crate::seabattle::tests::{every_layout, game};

    /// The fewest misses after a shot, summed over the layouts, by trying every line of play.
    fn fewest(
        rules: &Rules,
        layouts: &[&Occupancy],
        fired: Bitboard,
        square: SquareIndex,
    ) -> usize {
        let answer = |layout: &Occupancy| layout.outcome(rules, fired, square);
        let mut misses = layouts.iter().filter(|layout| layout.ship_on(square).is_none()).count();
        let (mut rest, fired) = (layouts.to_vec(), fired | square.bit());
        while let Some(first) = rest.first().map(|layout| answer(layout)) {
            let alike;
            (alike, rest) =
                rest.into_iter().partition::<Vec<_>, _>(|layout| answer(layout) == first);
            let open: Bitboard =
                alike.iter().flat_map(|layout| layout.ships()).copied().flatten().collect();
            let next = (open - fired).into_iter().map(|next| fewest(rules, &alike, fired, next));
            misses += next.min().unwrap_or(0);
        }
        misses
    }

    #[test]
    fn a_deep_search_finds_the_best_play() {
        for keys in ["3x2 fleet=D2,P1 names=never", "7x1 fleet=C3,P2", "3x2 fleet=P2,P2 names=hit"]
        {
            let game = game(&format!("classic size={keys}"));
            let (rules, layouts) = (&game, every_layout(&game));
            let problem = CoverProblem::new(&Evidence::new(rules)).unwrap();
            let worlds =
                solver::worlds(&problem, Prior::Uniform, &mut Budget::new(u64::MAX)).unwrap();
            assert_eq!(worlds.len(), layouts.len());
            let mut expectimax = Expectimax::new(&worlds, rules, Budget::new(u64::MAX));
            for square in problem.unfired {
                let best = fewest(rules, &Vec::from_iter(&layouts), Bitboard::EMPTY, square) as f32;
                let [shallow, deep] = [0, 6].map(|depth| expectimax.misses(square, depth).unwrap());
                assert!(
                    (deep * layouts.len() as f32 - best).abs() < 0.01,
                    "{keys}: {deep}, {best}"
                );
                assert!(deep <= shallow + 1e-5);
            }
        }
    }
}
