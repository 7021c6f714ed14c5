//! Sums over all ways to place ships, by deciding squares in order and merging equal futures.
//!
//! A node is what the ships placed so far claim of the squares that still matter. It holds one sum
//! for each stock of ships left, so the cost of finding a node is shared by all its stocks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::plan::Plan;
use crate::game::Bitboard;
use crate::seabattle::budget::{Budget, Unsettled};

/// The most bytes that the nodes of a sweep may take at one time.
pub(super) const MEMORY: usize = 256 << 20;

/// The bytes of a node beside its sums: its key twice, spare room in the table, and a few links.
const OVERHEAD: usize = 160;

/// About how many sums a block has.
const BLOCK: usize = 4096;

/// What finding a node costs, counted in additions.
const LOOKUP: usize = 20;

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

/// The claims as two halves, which pack tighter than a `u128`, and the limited ships placed.
type Key = (u64, u64, u8);

/// A choice that leads on from a node.
#[derive(Clone, Copy)]
struct Link {
    node: u32,
    /// Its index among the plan's ways, unless the square stays empty.
    way: Option<u16>,
}

/// The nodes that wait at one step.
#[derive(Default)]
struct Layer {
    index: HashMap<Key, u32, FixedState>,
    nodes: Vec<(Key, u32)>,
}

/// A sweep that has reached the last step.
pub(super) struct Sweep<'a, T> {
    plan: &'a Plan,
    layers: Vec<Layer>,
    /// For each node a sum by stock, and one more that takes what is impossible.
    sums: Vec<T>,
    width: usize,
    /// A layer takes its nodes in blocks of so many, which keeps its memory in order.
    block: usize,
    /// The first nodes of blocks that are done with.
    spare: Vec<u32>,
    links: Vec<Link>,
    /// In a sweep that is kept: each node with its links, in the order of the steps.
    trail: Vec<(u32, Range<u32>)>,
}

impl<'a, T: Sum> Sweep<'a, T> {
    /// `place` adds a sum to another by one of the plan's ways. With `keep`, the sweep can be
    /// walked back afterwards; without, it forgets each node when done with it.
    pub fn run(
        plan: &'a Plan,
        keep: bool,
        budget: &mut Budget,
        place: impl Fn(&mut T, &T, usize),
    ) -> Result<Self, Unsettled> {
        let layers = (0..=plan.order.len()).map(|_| Layer::default()).collect();
        let (sums, spare, links, trail) = Default::default();
        let width = plan.stocks.len() + 1;
        let block = if keep { 1 } else { BLOCK.div_ceil(width) };
        let mut sweep = Self { plan, layers, sums, width, block, spare, links, trail };
        sweep.node(0, Bitboard::EMPTY, 0)?.1[plan.stocks.full()] = T::from(1);
        let mut buffer = vec![Default::default(); width];
        for step in 0..plan.order.len() {
            let Layer { nodes, .. } = std::mem::take(&mut sweep.layers[step]);
            for (at, &(key, node)) in nodes.iter().enumerate() {
                let (live, first) = (gather(sweep.sums_of(node), &mut buffer), sweep.links.len());
                if !keep {
                    sweep.sums_of(node).fill(T::default());
                    if (at + 1) % block == 0 || at + 1 == nodes.len() {
                        sweep.spare.push(node - (at % block) as u32);
                    }
                }
                sweep.expand(step, key, live, &place)?;
                let work = (sweep.links.len() - first) * (live.len() + LOOKUP) + width;
                budget.spend((work * T::BYTES / 16) as u64)?;
                if keep {
                    sweep.trail.push((node, first as u32..sweep.links.len() as u32));
                } else {
                    sweep.links.clear();
                }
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
        place: impl Fn(&mut T, &T, usize),
    ) -> Result<(), Unsettled> {
        let (plan, taken) = (self.plan, Bitboard(u128::from(high) << 64 | u128::from(low)));
        if !plan.needed.contains(plan.order[step]) {
            let (next, taken) = plan.advance(step, taken);
            let (node, sums) = self.node(next, taken, used)?;
            live.iter().for_each(|(stock, sum)| sums[*stock].add(sum));
            self.links.push(Link { node, way: None });
        }
        let kinds = live.iter().fold(0, |all, (stock, _)| all | plan.stocks.present(*stock));
        for index in plan.ways_at(step) {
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
            self.links.push(Link { node, way: Some(index as u16) });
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
        let (layer, key) = (&mut self.layers[step], (taken.0 as u64, (taken.0 >> 64) as u64, used));
        let node = match layer.index.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(vacant) => {
                let node = match layer.nodes.last() {
                    Some(&(_, last)) if layer.nodes.len() % self.block != 0 => last + 1,
                    _ => match self.spare.pop() {
                        Some(first) => first,
                        None => grow(&mut self.sums, self.width, self.block)?,
                    },
                };
                layer.nodes.push((key, node));
                *vacant.insert(node)
            }
        };
        Ok((node, self.sums_of(node)))
    }

    fn sums_of(&mut self, node: u32) -> &mut [T] {
        &mut self.sums[node as usize * self.width..][..self.width]
    }

    fn last_nodes(&self) -> impl Iterator<Item = usize> {
        self.layers[self.plan.order.len()].nodes.iter().map(|&(_, node)| node as usize)
    }

    /// The sum over the ways to reach the end with `stock` left.
    pub fn total(&self, stock: usize) -> T {
        let mut total = T::default();
        self.last_nodes().for_each(|node| total.add(&self.sums[node * self.width + stock]));
        total
    }
}

/// Makes room for a block of nodes, and gives the number of the first.
fn grow<T: Sum>(sums: &mut Vec<T>, width: usize, block: usize) -> Result<u32, Unsettled> {
    let nodes = sums.len() / width;
    if nodes * (width * T::BYTES + OVERHEAD) > MEMORY {
        return Err(Unsettled);
    }
    sums.resize(sums.len() + width * block, T::default());
    Ok(nodes as u32)
}

/// The stocks of a node whose sums are not zero. Most are, in no pattern, so this does not branch.
#[inline]
fn gather<'b, T: Sum>(sums: &[T], buffer: &'b mut [(usize, T)]) -> &'b [(usize, T)] {
    let (zero, mut live) = (T::default(), 0);
    for (stock, sum) in sums[..sums.len() - 1].iter().enumerate() {
        buffer[live] = (stock, sum.clone());
        live += usize::from(*sum != zero);
    }
    &buffer[..live]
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
        for node in self.last_nodes().collect::<Vec<_>>() {
            self.sums[node * width..][..width - 1].copy_from_slice(endings);
            self.sums[node * width + width - 1] = 0.0;
        }
        let mut through = vec![0.0; plan.ways.len()];
        let mut links_of = vec![0..0; self.sums.len() / width];
        let (mut buffer, mut onward) = (vec![Default::default(); width], vec![0.0; width]);
        while let Some((node, links)) = self.trail.pop() {
            let live = gather(self.sums_of(node), &mut buffer);
            budget.spend((links.len() * live.len() + width) as u64 / 2)?;
            onward.fill(0.0);
            for link in &self.links[links.start as usize..links.end as usize] {
                let next = &self.sums[link.node as usize * width..][..width];
                let Some(way) = link.way.map(usize::from) else {
                    live.iter().for_each(|&(stock, _)| onward[stock] += next[stock]);
                    continue;
                };
                let after = plan.stocks.after(plan.ways[way].ship.kind);
                let mut passing = 0.0;
                for &(stock, before) in live {
                    let rest = weights[way] * next[usize::from(after[stock])];
                    onward[stock] += rest;
                    passing += before * rest;
                }
                through[way] += passing;
            }
            self.sums_of(node).copy_from_slice(&onward);
            links_of[node as usize] = links;
        }
        Ok(Paths { total: self.sums[plan.stocks.full()], through, links_of, sweep: self })
    }
}

/// A sweep whose nodes hold the weight of all ways to go on from them.
pub(super) struct Paths<'a> {
    sweep: Sweep<'a, f64>,
    links_of: Vec<Range<u32>>,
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
        let Sweep { plan, sums, width, links, .. } = &self.sweep;
        let (mut node, mut stock) = (0, plan.stocks.full());
        while let Range { start, end } = self.links_of[node]
            && start < end
        {
            let mut spare = unit() * sums[node * width + stock];
            let (link, left) = links[start as usize..end as usize].iter().find_map(|link| {
                let (weight, left) = link.way.map(usize::from).map_or((1.0, stock), |way| {
                    (weights[way], plan.stocks.after(plan.ways[way].ship.kind)[stock].into())
                });
                spare -= weight * sums[link.node as usize * width + left];
                (spare < 0.0).then_some((link, left))
            })?;
            link.way.iter().for_each(|&way| take(way.into()));
            (node, stock) = (link.node as usize, left);
        }
        Some(stock)
    }
}
