//! Sums over all ways to place ships, by deciding squares in order and merging equal futures.
//!
//! A node is what the ships placed so far claim of the squares that still matter. It holds one sum
//! for each stock of ships left, so the cost of finding a node is shared by all its stocks.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::puzzle::{Placement, Puzzle};
use super::stock::Stocks;
use crate::game::{Bitboard, Square};
use crate::seabattle::budget::{Budget, Unsettled};

/// The most bytes that the nodes of a sweep may take at one time.
pub(super) const MEMORY: usize = 256 << 20;

/// What finding a node costs, in the steps of a [`Budget`].
const LOOKUP: u64 = 20;

/// A way to decide a square: the placement that covers it.
pub(super) struct Way {
    pub ship: Placement,
    claim: Bitboard,
    /// Whether it counts toward the plan's `limit`.
    limited: bool,
}

/// The order of a sweep, and its choices.
pub(super) struct Plan {
    order: Vec<Square>,
    /// The squares that a ship must cover.
    needed: Bitboard,
    /// Ordered by the first step that they cover.
    pub ways: Vec<Way>,
    /// By step: where its ways begin.
    first_way: Vec<usize>,
    /// By step: the squares on which it and later steps depend.
    ahead: Vec<Bitboard>,
    limit: u8,
    pub stocks: Stocks,
}

impl Plan {
    /// A plan for the layouts that have at most `limit` ships for which `limited` holds.
    pub fn new(
        puzzle: &Puzzle,
        order: Vec<Square>,
        ships: impl Iterator<Item = Placement>,
        (limited, limit): (impl Fn(&Placement) -> bool, u8),
    ) -> Result<Self, Unsettled> {
        let mut rank = [u8::MAX; Square::LIMIT];
        order.iter().enumerate().for_each(|(step, square)| rank[square.index()] = step as u8);
        let first_step = |ship: &Placement| ship.run.squares().map(|at| rank[at.index()]).min();
        let mut ships: Vec<_> = ships.map(|ship| (first_step(&ship), ship)).collect();
        ships.sort_by_key(|&(step, _)| step);
        let begin = |step| ships.partition_point(|&(first, _)| first < Some(step as u8));
        let first_way: Vec<_> = (0..=order.len()).map(begin).collect();
        let mut ahead = vec![Bitboard::EMPTY; order.len() + 1];
        for (step, square) in order.iter().enumerate().rev() {
            let own = ships[first_way[step]..first_way[step + 1]].iter();
            ahead[step] = own.fold(ahead[step + 1] | square.bit(), |all, way| all | way.1.squares);
        }
        let way = |(_, ship): (_, Placement)| Way {
            claim: puzzle.sea.claim(ship.squares),
            limited: limited(&ship),
            ship,
        };
        let (ways, stocks) = (ships.into_iter().map(way).collect(), Stocks::new(&puzzle.kinds)?);
        Ok(Self { order, needed: puzzle.hits, ways, first_way, ahead, limit, stocks })
    }

    /// The next step that has something to decide, and the claims that matter there.
    #[inline]
    fn advance(&self, step: usize, taken: Bitboard) -> (usize, Bitboard) {
        let skipped = self.order[step + 1..].iter().take_while(|&&at| taken.contains(at)).count();
        let next = step + 1 + skipped;
        (next, taken & self.ahead[next])
    }
}

/// The claims as two halves, which pack tighter than a `u128`, and the limited ships placed.
type Key = (u64, u64, u8);

/// A choice that leads on from a node.
#[derive(Clone, Copy)]
pub(super) struct Link {
    node: u32,
    /// Its index among the plan's ways, unless the square stays empty.
    pub way: Option<u16>,
    step: u8,
}

/// The nodes of one step.
struct Layer<T> {
    index: HashMap<Key, u32, FixedState>,
    keys: Vec<Key>,
    /// For each node a sum by stock, and one more that takes what is impossible.
    sums: Vec<T>,
    links: Vec<Link>,
    /// By node: where its links end.
    link_ends: Vec<u32>,
}

impl<T> Default for Layer<T> {
    fn default() -> Self {
        let (index, keys, sums, links, link_ends) = Default::default();
        Self { index, keys, sums, links, link_ends }
    }
}

impl<T> Layer<T> {
    fn links_of(&self, node: usize) -> Range<usize> {
        let begin = node.checked_sub(1).map_or(0, |before| self.link_ends[before]);
        begin as usize..self.link_ends[node] as usize
    }
}

/// A number that a sweep adds up. Its default is zero.
pub(super) trait Sum: Clone + Default + PartialEq + From<u8> {
    /// The most memory that one takes.
    const BYTES: usize = size_of::<Self>();

    fn add(&mut self, other: &Self);
}

impl Sum for f64 {
    fn add(&mut self, other: &Self) {
        *self += other;
    }
}

/// A sweep that has reached the last step.
pub(super) struct Sweep<'a, T> {
    plan: &'a Plan,
    layers: Vec<Layer<T>>,
    /// The sums that a node has.
    width: usize,
    nodes: usize,
}

impl<'a, T: Sum> Sweep<'a, T> {
    /// `place` adds a sum to another by one of the plan's ways. With `keep`, the sweep can be
    /// walked back afterwards; without, it forgets each step when done with it.
    pub fn run(
        plan: &'a Plan,
        keep: bool,
        budget: &mut Budget,
        place: impl Fn(&mut T, &T, usize),
    ) -> Result<Self, Unsettled> {
        let layers = (0..=plan.order.len()).map(|_| Layer::default()).collect();
        let mut sweep = Self { plan, layers, width: plan.stocks.len() + 1, nodes: 0 };
        sweep.node(0, Bitboard::EMPTY, 0)?.1[plan.stocks.full()] = T::from(1);
        let mut live = Vec::new();
        for step in 0..plan.order.len() {
            let mut layer = std::mem::take(&mut sweep.layers[step]);
            layer.index = HashMap::default();
            for (&key, sums) in layer.keys.iter().zip(layer.sums.chunks_exact(sweep.width)) {
                let zero = T::default();
                let stocks = sums[..sweep.width - 1].iter().cloned().enumerate();
                live.clear();
                live.extend(stocks.filter(|(_, sum)| *sum != zero));
                let links = layer.links.len();
                sweep.expand(step, key, &live, &mut layer.links, &place)?;
                let work = (layer.links.len() - links) * (live.len() + LOOKUP as usize);
                budget.spend(((work + sweep.width) * T::BYTES / 16) as u64)?;
                if keep {
                    layer.link_ends.push(layer.links.len() as u32);
                } else {
                    layer.links.clear();
                }
            }
            if keep {
                sweep.layers[step] = layer;
            } else {
                sweep.nodes -= layer.keys.len();
            }
        }
        Ok(sweep)
    }

    /// Passes the sums of a node on through each of its choices.
    fn expand(
        &mut self,
        step: usize,
        (low, high, used): Key,
        live: &[(usize, T)],
        links: &mut Vec<Link>,
        place: impl Fn(&mut T, &T, usize),
    ) -> Result<(), Unsettled> {
        let (plan, taken) = (self.plan, Bitboard(u128::from(high) << 64 | u128::from(low)));
        if !plan.needed.contains(plan.order[step]) {
            let (next, taken) = plan.advance(step, taken);
            let (node, sums) = self.node(next, taken, used)?;
            live.iter().for_each(|(stock, sum)| sums[*stock].add(sum));
            links.push(Link { node, way: None, step: next as u8 });
        }
        let kinds = live.iter().fold(0, |all, (stock, _)| all | plan.stocks.present(*stock));
        for index in plan.first_way[step]..plan.first_way[step + 1] {
            let way = &plan.ways[index];
            let used = used + u8::from(way.limited);
            if used > plan.limit
                || kinds >> way.ship.kind & 1 == 0
                || way.ship.squares.intersects(taken)
            {
                continue;
            }
            let (next, taken) = plan.advance(step, taken | way.claim);
            let (node, sums) = self.node(next, taken, used)?;
            let after = plan.stocks.after(way.ship.kind);
            for (stock, sum) in live {
                place(&mut sums[usize::from(after[*stock])], sum, index);
            }
            links.push(Link { node, way: Some(index as u16), step: next as u8 });
        }
        Ok(())
    }

    /// Finds or adds a node.
    #[inline]
    fn node(
        &mut self,
        step: usize,
        taken: Bitboard,
        used: u8,
    ) -> Result<(u32, &mut [T]), Unsettled> {
        /// A node's key twice, its share of the table, and a few links.
        const OVERHEAD: usize = 160;
        let (layer, key) = (&mut self.layers[step], (taken.0 as u64, (taken.0 >> 64) as u64, used));
        let fresh = layer.keys.len() as u32;
        let node = *layer.index.entry(key).or_insert(fresh);
        if node == fresh {
            self.nodes += 1;
            if self.nodes * (self.width * T::BYTES + OVERHEAD) > MEMORY {
                return Err(Unsettled);
            }
            layer.keys.push(key);
            layer.sums.resize(layer.keys.len() * self.width, T::default());
        }
        Ok((node, &mut layer.sums[node as usize * self.width..][..self.width]))
    }

    /// The sum over the ways to reach the end with `stock` left.
    pub fn total(&self, stock: usize) -> T {
        let mut total = T::default();
        let last = &self.layers[self.plan.order.len()];
        last.sums.chunks_exact(self.width).for_each(|sums| total.add(&sums[stock]));
        total
    }
}

impl<'a> Sweep<'a, f64> {
    /// Walks a kept sweep back. A path weighs the product of the `weights` of its ways, as it did
    /// on the way forward, times the entry in `endings` for the stock that it leaves.
    pub fn walk_back(
        mut self,
        weights: &[f64],
        endings: &[f64],
        budget: &mut Budget,
    ) -> Result<Paths<'a>, Unsettled> {
        let (plan, width) = (self.plan, self.width);
        let mut through = vec![0.0; plan.ways.len()];
        for sums in self.layers[plan.order.len()].sums.chunks_exact_mut(width) {
            sums[..width - 1].copy_from_slice(endings);
            sums[width - 1] = 0.0;
        }
        let mut live = Vec::new();
        for step in (0..plan.order.len()).rev() {
            let mut layer = std::mem::take(&mut self.layers[step]);
            for node in 0..layer.keys.len() {
                let links = &layer.links[layer.links_of(node)];
                let sums = &mut layer.sums[node * width..][..width];
                live.clear();
                live.extend(sums[..width - 1].iter().copied().enumerate().filter(|e| e.1 != 0.0));
                sums.fill(0.0);
                budget.spend((links.len() * live.len() + width) as u64 / 2)?;
                for link in links {
                    let onward = self.sums_after(link);
                    let Some(way) = link.way.map(usize::from) else {
                        live.iter().for_each(|&(stock, _)| sums[stock] += onward[stock]);
                        continue;
                    };
                    let after = plan.stocks.after(plan.ways[way].ship.kind);
                    let mut passing = 0.0;
                    for &(stock, before) in &live {
                        let rest = weights[way] * onward[usize::from(after[stock])];
                        sums[stock] += rest;
                        passing += before * rest;
                    }
                    through[way] += passing;
                }
            }
            self.layers[step] = layer;
        }
        Ok(Paths { total: self.layers[0].sums[plan.stocks.full()], through, sweep: self })
    }

    fn sums_after(&self, link: &Link) -> &[f64] {
        &self.layers[usize::from(link.step)].sums[link.node as usize * self.width..][..self.width]
    }
}

/// A sweep whose nodes hold the weight of all ways to go on from them.
pub(super) struct Paths<'a> {
    sweep: Sweep<'a, f64>,
    /// The weight of all paths.
    pub total: f64,
    /// By way: the weight of the paths that take it.
    pub through: Vec<f64>,
}

impl Paths<'_> {
    /// Draws a path with the chance of its weight, passes each of its ways to `take`, and gives the
    /// stock left. `unit` supplies numbers from 0 to 1.
    pub fn draw(
        &self,
        weights: &[f64],
        mut unit: impl FnMut() -> f64,
        mut take: impl FnMut(usize),
    ) -> Option<usize> {
        let Sweep { plan, layers, width, .. } = &self.sweep;
        let (mut step, mut node, mut stock) = (0, 0, plan.stocks.full());
        while step < plan.order.len() {
            let layer = &layers[step];
            let mut spare = unit() * layer.sums[node * width + stock];
            let (link, left) = layer.links[layer.links_of(node)].iter().find_map(|link| {
                let (weight, left) = link.way.map(usize::from).map_or((1.0, stock), |way| {
                    (weights[way], plan.stocks.after(plan.ways[way].ship.kind)[stock].into())
                });
                spare -= weight * self.sweep.sums_after(link)[left];
                (spare < 0.0).then_some((link, left))
            })?;
            link.way.iter().for_each(|&way| take(way.into()));
            (step, node, stock) = (link.step.into(), link.node as usize, left);
        }
        Some(stock)
    }
}
