//! A mean-field approximation of the posterior: microseconds, and no sampling noise.
//!
//! The ships on the hits are summed exactly, by the transfer-matrix method over the hits alone. The
//! undetected ships enter that sum, and each other's marginals, only through their expected
//! collisions.

use super::collision::CollisionField;
use super::cover::{CoverProblem, Placement};
use super::scan::Scan;
use super::transfer_matrix::{BackwardPass, ForwardPass};
use super::{Marginals, prior};
use crate::game::{Bitboard, Prior, SquareIndex};
use crate::seabattle::budget::{Budget, Exhausted};

/// The ships of one kind that have no hit yet.
pub(in crate::seabattle) struct Undetected {
    pub length: usize,
    /// How many there are, on average.
    pub ships: f32,
    /// Where one of them may lie, with chances that add up to 1.
    pub placements: Vec<(Placement, f32)>,
}

/// Where the ships afloat probably lie.
pub(in crate::seabattle) struct Posterior {
    /// By square: the chance of a ship that has been hit elsewhere.
    pub damaged: Marginals,
    /// Where such ships may lie, each with its chance.
    pub damaged_placements: Vec<(Placement, f32)>,
    pub undetected: Vec<Undetected>,
    /// Roughly how many layouts fit.
    pub layouts: f64,
}

impl Posterior {
    /// `None` when it turns out that no layout fits.
    pub fn new(
        problem: &CoverProblem,
        prior: Prior,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let mut model = Model::new(problem, prior);
        let (mut damaged, mut damaged_field) = ([0.0; SquareIndex::LIMIT], CollisionField::NONE);
        let mut damaged_placements = Vec::new();
        let mut layouts = model.estimate_layouts(problem.kinds.iter().map(|kind| kind.count));
        if !problem.hits.is_empty() {
            let scan = cover_scan(problem)?;
            let Some(covers) = model.cover(&scan, budget)? else { return Ok(None) };
            layouts = covers.backward.total;
            let ships = scan.transitions.iter().map(|transition| transition.ship);
            for (ship, flow) in ships.zip(&covers.backward.flow) {
                if ship.squares.intersects(problem.unfired) {
                    let chance = flow / layouts;
                    damaged_placements.push((ship, chance as f32));
                    ship.segment.squares().for_each(|square| damaged[square.index()] += chance);
                    damaged_field.add(problem.geometry, &ship, chance as f32);
                }
            }
        }
        let placements = model.kinds.iter().map(|kind| kind.undetected.placements.len() as u64);
        budget.spend(10 * placements.sum::<u64>())?;
        let damaged = Marginals::from_weights(problem, &damaged, 1.0);
        Ok((layouts > 0.0).then(|| Self {
            damaged,
            damaged_placements,
            undetected: model.update(&damaged_field),
            layouts,
        }))
    }

    /// The chance of any ship on each square.
    pub fn marginals(&self) -> Marginals {
        let mut marginals = self.damaged.clone();
        for undetected in &self.undetected {
            for (ship, chance) in &undetected.placements {
                let chance = f64::from(chance * undetected.ships);
                ship.segment.squares().for_each(|square| marginals.0[square.index()] += chance);
            }
        }
        marginals.0.iter_mut().for_each(|chance| *chance = chance.min(1.0));
        marginals
    }
}

/// A scan of the hits, which keeps those together that one ship could join.
pub(super) fn cover_scan(problem: &CoverProblem) -> Result<Scan, Exhausted> {
    let (mut order, mut left) = (Vec::new(), problem.hits);
    let mut near = Bitboard::EMPTY;
    while let Some(hit) = (left & near).first().or(left.first()) {
        order.push(hit);
        left = left - hit.bit();
        let through = problem.covering_hits.iter().filter(|ship| ship.squares.contains(hit));
        near = through.fold(near, |near, ship| near | ship.squares);
    }
    Scan::new(problem, order, problem.covering_hits.iter().copied(), (|_: &Placement| false, 0))
}

/// All covers of the hits, each weighted by the layouts that it leaves the other ships.
pub(super) struct Covers<'a> {
    pub backward: BackwardPass<'a>,
    /// By transition.
    pub weights: Vec<f64>,
    /// By the multiset left.
    pub terminal_weights: Vec<f64>,
}

/// One kind's ships without hits, as if each were alone.
struct Independent {
    undetected: Undetected,
    /// The total prior weight of its placements.
    total_weight: f64,
    field: CollisionField,
}

pub(super) struct Model<'a> {
    problem: &'a CoverProblem<'a>,
    prior: Prior,
    kinds: Vec<Independent>,
}

impl<'a> Model<'a> {
    pub fn new(problem: &'a CoverProblem<'a>, prior: Prior) -> Self {
        let mut model = Self { problem, prior, kinds: Vec::with_capacity(problem.kinds.len()) };
        for (index, kind) in problem.kinds.iter().enumerate() {
            let mut placements = Vec::with_capacity(2 * problem.open.len() * kind.count.min(1));
            problem
                .avoiding_hits(index)
                .for_each(|ship| placements.push((ship, model.prior_weight(&ship))));
            let total_weight = normalise(&mut placements);
            let ships = if total_weight > 0.0 { kind.count as f32 } else { 0.0 };
            let undetected = Undetected { length: kind.length, ships, placements };
            let field = field_of(problem, &undetected);
            model.kinds.push(Independent { undetected, total_weight, field });
        }
        model
    }

    /// The prior's weight for a placement.
    pub fn prior_weight(&self, ship: &Placement) -> f32 {
        prior::weight(self.prior, self.problem.geometry, self.problem.all_hits, ship)
    }

    /// Weights the covers. `None` when there is none.
    pub fn cover<'p>(
        &mut self,
        scan: &'p Scan,
        budget: &mut Budget,
    ) -> Result<Option<Covers<'p>>, Exhausted> {
        // Two rounds of fixed-point iteration on the number of undetected ships, from a guess.
        let (ships, sunk) =
            (self.problem.lengths().count() as f32, self.problem.sinks.len() as f32);
        let share = ((ships - sunk - 0.5) / ships).max(0.0);
        self.kinds.iter_mut().for_each(|kind| kind.undetected.ships *= share);
        if self.cover_once(scan, budget)?.is_none() {
            return Ok(None);
        }
        self.cover_once(scan, budget)
    }

    fn cover_once<'p>(
        &mut self,
        scan: &'p Scan,
        budget: &mut Budget,
    ) -> Result<Option<Covers<'p>>, Exhausted> {
        let (field, ships) = self.field();
        let weigh = |ship: &Placement| {
            self.prior_weight(ship) * field.chance_clear(ship.segment, rounded(ships))
        };
        let weights: Vec<f64> =
            scan.transitions.iter().map(|transition| weigh(&transition.ship).into()).collect();
        let forward =
            ForwardPass::compute(scan, true, budget, |sum: &mut f64, more, transition| {
                *sum += more * weights[transition];
            })?;
        let mut terminal_weights = vec![0.0; scan.multisets.len()];
        let mut undetected = vec![0.0; self.kinds.len()];
        for (multiset, terminal_weight) in terminal_weights.iter_mut().enumerate() {
            let (reaching, counts) = (forward.total(multiset), scan.multisets.counts(multiset));
            if reaching > 0.0 {
                *terminal_weight = self.estimate_layouts(counts.clone());
                let weight = reaching * *terminal_weight;
                undetected.iter_mut().zip(counts).for_each(|(sum, n)| *sum += weight * n as f64);
            }
        }
        let backward = forward.backward(&weights, &terminal_weights, budget)?;
        if !backward.total.is_normal() {
            return Ok(None);
        }
        for (kind, weight) in self.kinds.iter_mut().zip(undetected) {
            kind.undetected.ships = (weight / backward.total) as f32;
        }
        Ok(Some(Covers { backward, weights, terminal_weights }))
    }

    /// Roughly the number of ways to place so many undetected ships of each kind.
    fn estimate_layouts(&self, counts: impl Iterator<Item = usize> + Clone) -> f64 {
        let area = self.problem.open.len().max(1) as f64;
        let margin = if self.problem.geometry.touch { 0 } else { 2 };
        // The starts that one ship denies another, on average over their orientations.
        let denied = |one: usize, other: usize| {
            let alongside = (one + other - 1 + margin) * (1 + margin);
            (alongside + (one + margin) * (other + margin)) as f64 / 2.0
        };
        let kinds = self.kinds.iter().zip(counts);
        let ships = kinds.flat_map(|(kind, count)| (1..=count).map(move |nth| (kind, nth)));
        let mut ways = 1.0;
        for (placed, (kind, nth)) in ships.clone().enumerate() {
            ways *= kind.total_weight / nth as f64;
            for (earlier, _) in ships.clone().take(placed) {
                ways *= (1.0 - denied(kind.undetected.length, earlier.undetected.length) / area)
                    .max(0.5);
            }
        }
        ways
    }

    /// The field of all undetected ships, and how many they are.
    fn field(&self) -> (CollisionField, f32) {
        let mut field = CollisionField::NONE;
        for kind in self.kinds.iter().filter(|kind| kind.undetected.ships > 0.0) {
            field.merge(&kind.field, kind.undetected.ships);
        }
        (field, self.kinds.iter().map(|kind| kind.undetected.ships).sum())
    }

    /// One mean-field update: reweights each undetected ship by its chance of clearing the damaged
    /// ships and the other undetected ones.
    fn update(mut self, damaged: &CollisionField) -> Vec<Undetected> {
        self.kinds.retain(|kind| kind.undetected.ships > 0.0);
        let (all, ships) = self.field();
        for Independent { undetected, field, .. } in &mut self.kinds {
            // Given that this one is undetected, one ship fewer is among the others.
            let own = undetected.ships.min(1.0);
            let scale = (ships - 1.0).max(0.0) / (ships - own).max(f32::EPSILON);
            let mut others = CollisionField::NONE;
            others.merge(&all, scale);
            others.merge(field, -own * scale);
            let others_count = rounded(ships - 1.0);
            for (ship, chance) in &mut undetected.placements {
                *chance *= others.chance_clear(ship.segment, others_count);
                if !self.problem.hits.is_empty() {
                    *chance *= damaged.chance_clear(ship.segment, 1);
                }
            }
            normalise(&mut undetected.placements);
        }
        self.kinds.into_iter().map(|kind| kind.undetected).collect()
    }
}

/// An average number of ships, rounded.
fn rounded(ships: f32) -> usize {
    (ships + 0.9) as usize
}

fn field_of(problem: &CoverProblem, undetected: &Undetected) -> CollisionField {
    let mut field = CollisionField::NONE;
    for (ship, chance) in &undetected.placements {
        field.add(problem.geometry, ship, *chance);
    }
    field
}

/// Turns weights into chances, and gives what they added up to.
fn normalise(placements: &mut [(Placement, f32)]) -> f64 {
    let total: f32 = placements.iter().map(|(_, weight)| weight).sum();
    placements.iter_mut().for_each(|(_, weight)| *weight /= total);
    total.into()
}
