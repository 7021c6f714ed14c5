//! The transfer-matrix method, or broken-profile dynamic programming, with a backward pass for
//! marginals and sampling.
//!
//! The squares are decided in the order of a [`Scan`]. A node is a profile: what the ships placed
//! so far block of the squares ahead. It holds one sum for each multiset of ships left, so the cost
//! of finding a node is shared by all its multisets.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::scan::Scan;
use crate::game::Bitboard;
use crate::seabattle::budget::{Budget, Exhausted};

/// The bytes of a node beside its sums: its profile twice, slack in the table, and a few edges.
const OVERHEAD: usize = 160;

/// About how many sums a block has.
const BLOCK: usize = 4096;

/// What finding a node costs, counted in additions.
const LOOKUP_COST: usize = 20;

/// A number that a pass adds up. Its default is zero.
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

/// The blocked squares as two halves, which pack tighter than a `u128`, and how many limited ships
/// are placed.
type Profile = (u64, u64, u8);

/// A choice that leads on from a node.
#[derive(Clone, Copy)]
struct Edge {
    node: u32,
    /// Its index among the scan's transitions, unless the square stays empty.
    transition: Option<u16>,
}

/// The nodes at one step.
#[derive(Default)]
struct Layer {
    index: HashMap<Profile, u32, FixedState>,
    nodes: Vec<(Profile, u32)>,
}

/// A complete forward pass. Each node has the weight of all paths that lead to it.
pub(super) struct ForwardPass<'a, T> {
    scan: &'a Scan,
    layers: Vec<Layer>,
    /// For each node a sum by multiset, and one more that takes what is impossible.
    sums: Vec<T>,
    width: usize,
    /// A layer takes its nodes in blocks of so many, which keeps its memory in order.
    block: usize,
    /// The most nodes that fit in the budget's memory.
    max_nodes: usize,
    /// The first nodes of blocks that are done with.
    spare: Vec<u32>,
    edges: Vec<Edge>,
    /// For the backward pass: each node with its edges, in the order of the steps.
    tape: Vec<(u32, Range<u32>)>,
}

impl<'a, T: Sum> ForwardPass<'a, T> {
    /// `place` adds a sum to another by one of the scan's transitions. With `keep`, a backward pass
    /// can follow; without, each node is freed once it has been expanded.
    pub fn compute(
        scan: &'a Scan,
        keep: bool,
        budget: &mut Budget,
        place: impl Fn(&mut T, &T, usize),
    ) -> Result<Self, Exhausted> {
        let layers = (0..=scan.order.len()).map(|_| Layer::default()).collect();
        let (sums, spare, edges, tape) = Default::default();
        let width = scan.multisets.len() + 1;
        let block = if keep { 1 } else { BLOCK.div_ceil(width) };
        let max_nodes = budget.memory() / (width * T::BYTES + OVERHEAD);
        let mut forward = Self { scan, layers, sums, width, block, max_nodes, spare, edges, tape };
        forward.node(0, Bitboard::EMPTY, 0)?.1[scan.multisets.full()] = T::from(1);
        let mut buffer = vec![Default::default(); width];
        for step in 0..scan.order.len() {
            let Layer { nodes, .. } = std::mem::take(&mut forward.layers[step]);
            for (at, &(key, node)) in nodes.iter().enumerate() {
                let (live, first) =
                    (gather(forward.sums_of(node), &mut buffer), forward.edges.len());
                if !keep {
                    forward.sums_of(node).fill(T::default());
                    if (at + 1) % block == 0 || at + 1 == nodes.len() {
                        forward.spare.push(node - (at % block) as u32);
                    }
                }
                forward.expand(step, key, live, &place)?;
                let work = (forward.edges.len() - first) * (live.len() + LOOKUP_COST) + width;
                budget.spend((work * T::BYTES / 16) as u64)?;
                if keep {
                    forward.tape.push((node, first as u32..forward.edges.len() as u32));
                } else {
                    forward.edges.clear();
                }
            }
        }
        Ok(forward)
    }

    /// Passes the sums of a node on through each of its choices.
    fn expand(
        &mut self,
        step: usize,
        (low, high, used): Profile,
        live: &[(usize, T)],
        place: impl Fn(&mut T, &T, usize),
    ) -> Result<(), Exhausted> {
        let (scan, taken) = (self.scan, Bitboard(u128::from(high) << 64 | u128::from(low)));
        if !scan.needed.contains(scan.order[step]) {
            let (next, taken) = scan.advance(step, taken);
            let (node, sums) = self.node(next, taken, used)?;
            live.iter().for_each(|(multiset, sum)| sums[*multiset].add(sum));
            self.edges.push(Edge { node, transition: None });
        }
        let kinds =
            live.iter().fold(0, |all, (multiset, _)| all | scan.multisets.present(*multiset));
        for index in scan.transitions_at(step) {
            let transition = &scan.transitions[index];
            let used = used + u8::from(transition.limited);
            if used > scan.limit
                || kinds >> transition.ship.kind & 1 == 0
                || transition.ship.squares.intersects(taken)
            {
                continue;
            }
            let (next, taken) = scan.advance(step, taken | transition.blocked);
            let (node, sums) = self.node(next, taken, used)?;
            let after = scan.multisets.after(transition.ship.kind);
            for (multiset, sum) in live {
                place(&mut sums[usize::from(after[*multiset])], sum, index);
            }
            self.edges.push(Edge { node, transition: Some(index as u16) });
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
    ) -> Result<(u32, &mut [T]), Exhausted> {
        let (layer, key) = (&mut self.layers[step], (taken.0 as u64, (taken.0 >> 64) as u64, used));
        let node = match layer.index.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(vacant) => {
                let node = match layer.nodes.last() {
                    Some(&(_, last)) if layer.nodes.len() % self.block != 0 => last + 1,
                    _ => match self.spare.pop() {
                        Some(first) => first,
                        None if self.sums.len() / self.width > self.max_nodes => {
                            return Err(Exhausted);
                        }
                        None => grow(&mut self.sums, self.width, self.block),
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
        self.layers[self.scan.order.len()].nodes.iter().map(|&(_, node)| node as usize)
    }

    /// The sum over the paths that end with `multiset` left.
    pub fn total(&self, multiset: usize) -> T {
        let mut total = T::default();
        self.last_nodes().for_each(|node| total.add(&self.sums[node * self.width + multiset]));
        total
    }
}

/// Allocates a block of nodes, and gives the number of the first.
fn grow<T: Sum>(sums: &mut Vec<T>, width: usize, block: usize) -> u32 {
    let nodes = sums.len() / width;
    sums.resize(sums.len() + width * block, T::default());
    nodes as u32
}

/// The multisets of a node whose sums are not zero. Most are zero, in no pattern, so this is
/// branchless.
#[inline]
fn gather<'b, T: Sum>(sums: &[T], buffer: &'b mut [(usize, T)]) -> &'b [(usize, T)] {
    let (zero, mut live) = (T::default(), 0);
    for (multiset, sum) in sums[..sums.len() - 1].iter().enumerate() {
        buffer[live] = (multiset, sum.clone());
        live += usize::from(*sum != zero);
    }
    &buffer[..live]
}

impl<'a> ForwardPass<'a, f64> {
    /// The second half of the forward-backward algorithm. A path weighs the product of the
    /// `weights` of its transitions, as it did going forward, times the terminal weight of the
    /// multiset that it leaves.
    pub fn backward(
        mut self,
        weights: &[f64],
        terminal_weights: &[f64],
        budget: &mut Budget,
    ) -> Result<BackwardPass<'a>, Exhausted> {
        let (scan, width) = (self.scan, self.width);
        for node in self.last_nodes().collect::<Vec<_>>() {
            self.sums[node * width..][..width - 1].copy_from_slice(terminal_weights);
            self.sums[node * width + width - 1] = 0.0;
        }
        let mut flow = vec![0.0; scan.transitions.len()];
        let mut edges_of = vec![0..0; self.sums.len() / width];
        let (mut buffer, mut onward) = (vec![Default::default(); width], vec![0.0; width]);
        while let Some((node, edges)) = self.tape.pop() {
            let live = gather(self.sums_of(node), &mut buffer);
            budget.spend((edges.len() * live.len() + width) as u64 / 2)?;
            onward.fill(0.0);
            for edge in &self.edges[edges.start as usize..edges.end as usize] {
                let next = &self.sums[edge.node as usize * width..][..width];
                let Some(transition) = edge.transition.map(usize::from) else {
                    live.iter().for_each(|&(multiset, _)| onward[multiset] += next[multiset]);
                    continue;
                };
                let after = scan.multisets.after(scan.transitions[transition].ship.kind);
                let mut passing = 0.0;
                for &(multiset, before) in live {
                    let rest = weights[transition] * next[usize::from(after[multiset])];
                    onward[multiset] += rest;
                    passing += before * rest;
                }
                flow[transition] += passing;
            }
            self.sums_of(node).copy_from_slice(&onward);
            edges_of[node as usize] = edges;
        }
        Ok(BackwardPass { total: self.sums[scan.multisets.full()], flow, edges_of, forward: self })
    }
}

/// A complete backward pass. Each node has the weight of all paths that go on from it.
pub(super) struct BackwardPass<'a> {
    forward: ForwardPass<'a, f64>,
    edges_of: Vec<Range<u32>>,
    /// The weight of all paths.
    pub total: f64,
    /// By transition: the weight of the paths that take it.
    pub flow: Vec<f64>,
}

impl BackwardPass<'_> {
    /// Samples a path in proportion to its weight, passes each of its transitions to `take`, and
    /// gives the multiset left. `unit` supplies numbers from 0 to 1.
    pub fn draw(
        &self,
        weights: &[f64],
        mut unit: impl FnMut() -> f64,
        mut take: impl FnMut(usize),
    ) -> Option<usize> {
        let ForwardPass { scan, sums, width, edges, .. } = &self.forward;
        let (mut node, mut multiset) = (0, scan.multisets.full());
        while let Range { start, end } = self.edges_of[node]
            && start < end
        {
            let mut spare = unit() * sums[node * width + multiset];
            let (edge, left) = edges[start as usize..end as usize].iter().find_map(|edge| {
                let (weight, left) =
                    edge.transition.map(usize::from).map_or((1.0, multiset), |transition| {
                        (
                            weights[transition],
                            scan.multisets.after(scan.transitions[transition].ship.kind)[multiset]
                                .into(),
                        )
                    });
                spare -= weight * sums[edge.node as usize * width + left];
                (spare < 0.0).then_some((edge, left))
            })?;
            edge.transition.iter().for_each(|&transition| take(transition.into()));
            (node, multiset) = (edge.node as usize, left);
        }
        Some(multiset)
    }
}
