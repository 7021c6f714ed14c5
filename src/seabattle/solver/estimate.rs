//! Close chances in microseconds, with no sampling noise.
//!
//! The ships on the hits are summed exactly, by a sweep over the hits alone. The other ships enter
//! that sum, and each other's chances, only through the average room that they take.

use super::plan::Plan;
use super::puzzle::{Placement, Puzzle};
use super::sweep::{Paths, Sweep};
use super::traffic::Traffic;
use super::{Chances, habits};
use crate::game::{Bitboard, Prior, SquareIndex};
use crate::seabattle::budget::{Budget, Unsettled};

/// The ships of one kind that have no hit yet.
pub(in crate::seabattle) struct Hidden {
    pub length: usize,
    /// How many there are, on average.
    pub ships: f32,
    /// Where one of them may lie, with chances that add up to 1.
    pub berths: Vec<(Placement, f32)>,
}

/// What the shooter believes.
pub(in crate::seabattle) struct Belief {
    /// By square: the chance of a ship that has been hit elsewhere.
    pub wounded: Chances,
    /// Where such ships may lie, each with its chance.
    pub wounds: Vec<(Placement, f32)>,
    pub hidden: Vec<Hidden>,
    /// Roughly how many layouts fit.
    pub layouts: f64,
}

impl Belief {
    /// `None` when it turns out that no layout fits.
    pub fn new(
        puzzle: &Puzzle,
        prior: Prior,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Unsettled> {
        let mut model = Model::new(puzzle, prior);
        let (mut wounded, mut in_the_way) = ([0.0; SquareIndex::LIMIT], Traffic::NONE);
        let mut wounds = Vec::new();
        let mut layouts = model.ways_to_hide(puzzle.kinds.iter().map(|kind| kind.count));
        if !puzzle.hits.is_empty() {
            let plan = cover_plan(puzzle)?;
            let Some(covers) = model.cover(&plan, budget)? else { return Ok(None) };
            layouts = covers.paths.total;
            let ways = plan.ways.iter().zip(&covers.paths.through);
            for (way, weight) in ways.filter(|way| way.0.ship.squares.intersects(puzzle.unfired)) {
                let chance = weight / layouts;
                wounds.push((way.ship, chance as f32));
                way.ship.run.squares().for_each(|square| wounded[square.index()] += chance);
                in_the_way.add(puzzle.geometry, &way.ship, chance as f32);
            }
        }
        budget.spend(model.kinds.iter().map(|kind| 10 * kind.hidden.berths.len() as u64).sum())?;
        let wounded = Chances::from_weights(puzzle, &wounded, 1.0);
        Ok((layouts > 0.0).then(|| Self {
            wounded,
            wounds,
            hidden: model.jostle(&in_the_way),
            layouts,
        }))
    }

    /// The chance of any ship on each square.
    pub fn chances(&self) -> Chances {
        let mut chances = self.wounded.clone();
        for hidden in &self.hidden {
            for (ship, chance) in &hidden.berths {
                let chance = f64::from(chance * hidden.ships);
                ship.run.squares().for_each(|square| chances.0[square.index()] += chance);
            }
        }
        chances.0.iter_mut().for_each(|chance| *chance = chance.min(1.0));
        chances
    }
}

/// A sweep over the hits, which keeps those together that one ship could join.
pub(super) fn cover_plan(puzzle: &Puzzle) -> Result<Plan, Unsettled> {
    let (mut order, mut left) = (Vec::new(), puzzle.hits);
    let mut near = Bitboard::EMPTY;
    while let Some(hit) = (left & near).first().or(left.first()) {
        order.push(hit);
        left = left - hit.bit();
        let through = puzzle.struck.iter().filter(|ship| ship.squares.contains(hit));
        near = through.fold(near, |near, ship| near | ship.squares);
    }
    Plan::new(puzzle, order, puzzle.struck.iter().copied(), (|_: &Placement| false, 0))
}

/// All ways to cover the hits, each weighed by the room that it leaves the other ships.
pub(super) struct Covers<'a> {
    pub paths: Paths<'a>,
    /// By way.
    pub weights: Vec<f64>,
    /// By the stock left.
    pub endings: Vec<f64>,
}

/// One kind's ships without hits, as if each were alone.
struct Loose {
    hidden: Hidden,
    /// The total weight of its berths.
    room: f64,
    traffic: Traffic,
}

pub(super) struct Model<'a> {
    puzzle: &'a Puzzle<'a>,
    prior: Prior,
    kinds: Vec<Loose>,
}

impl<'a> Model<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, prior: Prior) -> Self {
        let mut model = Self { puzzle, prior, kinds: Vec::with_capacity(puzzle.kinds.len()) };
        for (index, kind) in puzzle.kinds.iter().enumerate() {
            let mut berths = Vec::with_capacity(2 * puzzle.open.len() * kind.count.min(1));
            puzzle.unstruck(index).for_each(|ship| berths.push((ship, model.habit(&ship))));
            let room = normalise(&mut berths);
            let ships = if room > 0.0 { kind.count as f32 } else { 0.0 };
            let hidden = Hidden { length: kind.length, ships, berths };
            model.kinds.push(Loose { traffic: traffic_of(puzzle, &hidden), hidden, room });
        }
        model
    }

    /// The prior's weight for a placement.
    pub fn habit(&self, ship: &Placement) -> f32 {
        habits::weight(self.prior, self.puzzle.geometry, self.puzzle.all_hits, ship)
    }

    /// Weighs the covers. `None` when there is none.
    pub fn cover<'p>(
        &mut self,
        plan: &'p Plan,
        budget: &mut Budget,
    ) -> Result<Option<Covers<'p>>, Unsettled> {
        // How many ships are hidden is what this finds, so it starts from a guess and runs twice.
        let (ships, sunk) = (self.puzzle.lengths().count() as f32, self.puzzle.sinks.len() as f32);
        let share = ((ships - sunk - 0.5) / ships).max(0.0);
        self.kinds.iter_mut().for_each(|kind| kind.hidden.ships *= share);
        if self.cover_once(plan, budget)?.is_none() {
            return Ok(None);
        }
        self.cover_once(plan, budget)
    }

    fn cover_once<'p>(
        &mut self,
        plan: &'p Plan,
        budget: &mut Budget,
    ) -> Result<Option<Covers<'p>>, Unsettled> {
        let (traffic, ships) = self.traffic();
        let weigh = |ship: &Placement| self.habit(ship) * traffic.clearance(ship.run, whole(ships));
        let weights: Vec<f64> = plan.ways.iter().map(|way| weigh(&way.ship).into()).collect();
        let sweep = Sweep::run(plan, true, budget, |sum: &mut f64, more, way| {
            *sum += more * weights[way];
        })?;
        let mut endings = vec![0.0; plan.stocks.len()];
        let mut hidden = vec![0.0; self.kinds.len()];
        for (stock, ending) in endings.iter_mut().enumerate() {
            let (reaching, counts) = (sweep.total(stock), plan.stocks.counts(stock));
            if reaching > 0.0 {
                *ending = self.ways_to_hide(counts.clone());
                let weight = reaching * *ending;
                hidden.iter_mut().zip(counts).for_each(|(sum, n)| *sum += weight * n as f64);
            }
        }
        let paths = sweep.walk_back(&weights, &endings, budget)?;
        if !paths.total.is_normal() {
            return Ok(None);
        }
        for (kind, weight) in self.kinds.iter_mut().zip(hidden) {
            kind.hidden.ships = (weight / paths.total) as f32;
        }
        Ok(Some(Covers { paths, weights, endings }))
    }

    /// Roughly the number of ways to hide so many ships of each kind.
    fn ways_to_hide(&self, counts: impl Iterator<Item = usize> + Clone) -> f64 {
        let area = self.puzzle.open.len().max(1) as f64;
        let margin = if self.puzzle.geometry.touch { 0 } else { 2 };
        // The starts that one ship denies another, on average over their headings.
        let denied = |one: usize, other: usize| {
            let alongside = (one + other - 1 + margin) * (1 + margin);
            (alongside + (one + margin) * (other + margin)) as f64 / 2.0
        };
        let kinds = self.kinds.iter().zip(counts);
        let ships = kinds.flat_map(|(kind, count)| (1..=count).map(move |nth| (kind, nth)));
        let mut ways = 1.0;
        for (placed, (kind, nth)) in ships.clone().enumerate() {
            ways *= kind.room / nth as f64;
            for (earlier, _) in ships.clone().take(placed) {
                ways *= (1.0 - denied(kind.hidden.length, earlier.hidden.length) / area).max(0.5);
            }
        }
        ways
    }

    /// That of all hidden ships, and how many they are.
    fn traffic(&self) -> (Traffic, f32) {
        let mut traffic = Traffic::NONE;
        for kind in self.kinds.iter().filter(|kind| kind.hidden.ships > 0.0) {
            traffic.merge(&kind.traffic, kind.hidden.ships);
        }
        (traffic, self.kinds.iter().map(|kind| kind.hidden.ships).sum())
    }

    /// Lets the ships on the hits, and the other hidden ones, push each hidden ship aside.
    fn jostle(mut self, struck: &Traffic) -> Vec<Hidden> {
        self.kinds.retain(|kind| kind.hidden.ships > 0.0);
        let (all, ships) = self.traffic();
        for Loose { hidden, traffic, .. } in &mut self.kinds {
            // Given that this one is hidden, one ship fewer is among the others.
            let own = hidden.ships.min(1.0);
            let scale = (ships - 1.0).max(0.0) / (ships - own).max(f32::EPSILON);
            let mut others = Traffic::NONE;
            others.merge(&all, scale);
            others.merge(traffic, -own * scale);
            let crowd = whole(ships - 1.0);
            for (ship, chance) in &mut hidden.berths {
                *chance *= others.clearance(ship.run, crowd);
                if !self.puzzle.hits.is_empty() {
                    *chance *= struck.clearance(ship.run, 1);
                }
            }
            normalise(&mut hidden.berths);
        }
        self.kinds.into_iter().map(|kind| kind.hidden).collect()
    }
}

/// An average number of ships, rounded.
fn whole(ships: f32) -> usize {
    (ships + 0.9) as usize
}

fn traffic_of(puzzle: &Puzzle, hidden: &Hidden) -> Traffic {
    let mut traffic = Traffic::NONE;
    hidden.berths.iter().for_each(|(ship, chance)| traffic.add(puzzle.geometry, ship, *chance));
    traffic
}

/// Turns weights into chances, and gives what they added up to.
fn normalise(berths: &mut [(Placement, f32)]) -> f64 {
    let total: f32 = berths.iter().map(|berth| berth.1).sum();
    berths.iter_mut().for_each(|berth| berth.1 /= total);
    total.into()
}
