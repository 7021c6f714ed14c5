//! The evidence as a generalised exact cover problem: each hit is covered exactly once, and each
//! other square at most once.
//!
//! Whether a ship would have given the answers that its squares got depends on that ship alone. So
//! the layouts that fit are exactly the solutions of this problem.

use std::ops::ControlFlow;

use super::Evidence;
use crate::game::{Bitboard, SquareIndex};
use crate::seabattle::budget::{Budget, Exhausted};
use crate::seabattle::geometry::{Geometry, Orientation, Segment};

/// Ships that the evidence cannot tell apart: of one length, and of one code or of unnamed ones.
#[derive(Debug, Clone, Copy)]
pub(in crate::seabattle) struct Kind {
    pub length: usize,
    /// How many are still to place.
    pub count: usize,
    fate: Fate,
    /// Where its code was announced.
    named: Bitboard,
    /// A bit for the place of each in the fleet.
    slots: u128,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// Any may be afloat.
    Open,
    /// All have been named as sunk, each at a square.
    Sunk,
    /// All had sunk when the game began, and none of their squares is known.
    Unplaced,
}

impl Kind {
    /// Where its ships are in the fleet.
    pub fn slots(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        Bitboard(self.slots).into_iter().map(SquareIndex::index)
    }
}

/// One place for a ship of one kind.
#[derive(Debug, Clone, Copy)]
pub(in crate::seabattle) struct Placement {
    pub squares: Bitboard,
    pub segment: Segment,
    pub kind: u8,
}

#[derive(Debug, Clone)]
pub(in crate::seabattle) struct CoverProblem<'a> {
    pub geometry: &'a Geometry,
    pub kinds: Vec<Kind>,
    pub all_hits: Bitboard,
    /// The hits that no fixed ship covers.
    pub hits: Bitboard,
    /// The sinks among them.
    pub sinks: Bitboard,
    /// The squares not fired at.
    pub unfired: Bitboard,
    /// Where a ship without a hit may lie.
    pub open: Bitboard,
    /// The possible placements that cover any of `hits`.
    pub covering_hits: Vec<Placement>,
    /// The ships that have only one place left.
    pub fixed: Vec<Placement>,
}

impl<'a> CoverProblem<'a> {
    /// `None` when it is plain that no layout fits.
    pub fn new(evidence: &Evidence<'a>) -> Option<Self> {
        let mut problem = Self::unpropagated(evidence);
        problem.propagate().then_some(problem)
    }

    /// The problem before any ship is fixed.
    pub fn unpropagated(evidence: &Evidence<'a>) -> Self {
        let (geometry, damage) = (&evidence.rules.geometry, evidence.damage());
        let mut problem = Self {
            geometry,
            kinds: kinds(evidence),
            all_hits: damage.hits,
            hits: damage.hits,
            sinks: damage.sinks,
            unfired: evidence.unfired(),
            open: evidence.unfired() - geometry.blocked_by(damage.hits),
            covering_hits: Vec::with_capacity(64),
            fixed: Vec::new(),
        };
        for kind in 0..problem.kinds.len() {
            problem.list_covering_hits(kind, evidence);
        }
        problem
    }

    fn list_covering_hits(&mut self, index: usize, evidence: &Evidence) {
        let (geometry, kind) = (self.geometry, self.kinds[index]);
        let hits = self.hits - (evidence.named() - kind.named);
        for &orientation in Orientation::of(kind.length) {
            let starts = |free| geometry.starts(free, kind.length, orientation);
            let sunk = starts(hits);
            let mut damaged = Bitboard::EMPTY;
            if kind.fate == Fate::Open {
                damaged = starts((hits - self.sinks) | self.unfired) - starts(self.unfired) - sunk;
            }
            let fits = |placement: &Placement| {
                let squares = placement.squares;
                let was_announced = match kind.fate {
                    Fate::Unplaced => {
                        !squares.intersects(self.sinks) && evidence.is_unordered(squares)
                    }
                    _ => squares.intersects(self.unfired) || evidence.sank_together(squares),
                };
                was_announced
                    && !evidence.crosses_located(squares)
                    && !(geometry.blocked_by(squares) - squares).intersects(self.hits)
            };
            let placements = placements(geometry, index, kind.length, orientation, sunk | damaged);
            self.covering_hits.extend(placements.filter(fits));
        }
    }

    /// The placements of a kind that cover no hit.
    pub fn avoiding_hits(&self, kind: usize) -> impl Iterator<Item = Placement> {
        let Kind { length, count, fate, .. } = self.kinds[kind];
        let open = if fate == Fate::Open && count > 0 { self.open } else { Bitboard::EMPTY };
        Orientation::of(length).iter().flat_map(move |&orientation| {
            let starts = self.geometry.starts(open, length, orientation);
            placements(self.geometry, kind, length, orientation, starts)
        })
    }

    /// The place in the fleet of a ship that has nowhere to lie.
    pub(super) fn homeless(&self) -> Option<usize> {
        let has_place = |kind: usize| {
            self.avoiding_hits(kind).next().is_some()
                || self.covering_hits.iter().any(|ship| usize::from(ship.kind) == kind)
        };
        let mut kinds = self.kinds.iter().enumerate();
        kinds.find(|&(at, kind)| kind.count > 0 && !has_place(at))?.1.slots().next()
    }

    /// The squares of fixed ships that have not been fired at.
    pub fn certain(&self) -> Bitboard {
        self.fixed.iter().fold(Bitboard::EMPTY, |all, ship| all | ship.squares) & self.unfired
    }

    /// The length of each ship still to place.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        self.kinds.iter().flat_map(|kind| std::iter::repeat_n(kind.length, kind.count))
    }

    fn fix(&mut self, ship: Placement) {
        let blocked = self.geometry.blocked_by(ship.squares);
        let kind = &mut self.kinds[usize::from(ship.kind)];
        kind.count -= 1;
        let spent = (kind.count == 0).then_some(ship.kind);
        self.covering_hits
            .retain(|other| !other.squares.intersects(blocked) && Some(other.kind) != spent);
        self.hits = self.hits - blocked;
        self.sinks = self.sinks - blocked;
        self.open = self.open - blocked;
        self.fixed.push(ship);
    }

    /// The hits that at least one, two and three placements cover.
    fn coverage(&self) -> [Bitboard; 3] {
        let add = |[once, twice, thrice]: [Bitboard; 3], ship: &Placement| {
            [once | ship.squares, twice | once & ship.squares, thrice | twice & ship.squares]
        };
        self.covering_hits.iter().fold([Bitboard::EMPTY; 3], add).map(|covered| covered & self.hits)
    }

    /// Constraint propagation: fixes each ship that alone can cover some hit. False when a hit
    /// cannot be covered.
    fn propagate(&mut self) -> bool {
        self.propagate_until_stuck().is_none()
    }

    /// The same, but it gives that hit.
    pub(super) fn propagate_until_stuck(&mut self) -> Option<SquareIndex> {
        loop {
            let [once, twice, _] = self.coverage();
            if once != self.hits {
                return (self.hits - once).first();
            }
            match self.covering_hits.iter().find(|ship| ship.squares.intersects(once - twice)) {
                Some(&ship) => self.fix(ship),
                None => return None,
            }
        }
    }

    /// Fixes each ship that alone can cover some sink, whether or not the rest makes sense.
    pub fn propagate_sinks(&mut self) {
        loop {
            let [once, twice, _] = self.coverage();
            let sole = (once - twice) & self.sinks;
            let Some(&ship) = self.covering_hits.iter().find(|ship| ship.squares.intersects(sole))
            else {
                return;
            };
            self.fix(ship);
        }
    }

    /// Visits each cover of the hits, as a problem that has none left, likely ones first. It
    /// backtracks as Knuth's Algorithm X does, branching on a hit with few options.
    pub fn each_cover(
        &self,
        budget: &mut Budget,
        visit: &mut impl FnMut(&Self, &mut Budget) -> Result<ControlFlow<()>, Exhausted>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        let [_, twice, thrice] = self.coverage();
        let branch_hit =
            [twice - thrice, self.sinks, self.hits].into_iter().find_map(Bitboard::first);
        let Some(hit) = branch_hit else {
            let is_whole = self.kinds.iter().all(|kind| kind.fate == Fate::Open || kind.count == 0);
            return if is_whole { visit(self, budget) } else { Ok(ControlFlow::Continue(())) };
        };
        if self.lengths().sum::<usize>() < self.hits.len() {
            return Ok(ControlFlow::Continue(()));
        }
        let mut options: Vec<_> =
            self.covering_hits.iter().filter(|option| option.squares.contains(hit)).collect();
        options.sort_by_key(|option| ((self.hits - option.squares).len(), option.segment.length()));
        for &option in options {
            budget.spend(100 + 3 * self.covering_hits.len() as u64)?;
            let mut rest = self.clone();
            rest.fix(option);
            if rest.propagate() && rest.each_cover(budget, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Longest first.
pub(super) fn kinds(evidence: &Evidence) -> Vec<Kind> {
    let (mut kinds, mut unplaced) = (Vec::<Kind>::new(), evidence.findings.unplaced.clone());
    let fleet = evidence.rules.fleet().ships();
    for (slot, ship) in fleet.iter().enumerate() {
        let (length, named) = (ship.length, evidence.naming(ship.code));
        let listed = unplaced.iter().position(|&code| code == ship.code);
        let fate = listed.map(|at| unplaced.swap_remove(at)).map_or(Fate::Open, |_| Fate::Unplaced);
        match kinds.iter_mut().find(|it| (it.length, it.named, it.fate) == (length, named, fate)) {
            Some(kind) => (kind.count, kind.slots) = (kind.count + 1, kind.slots | 1 << slot),
            None => kinds.push(Kind { length, count: 1, fate, named, slots: 1 << slot }),
        }
    }
    for kind in kinds.iter_mut().filter(|kind| kind.fate == Fate::Open) {
        if (kind.named & evidence.damage().sinks).len() >= kind.count {
            kind.fate = Fate::Sunk;
        }
    }
    kinds.sort_by_key(|kind| std::cmp::Reverse(kind.length));
    kinds
}

pub(super) fn placements(
    geometry: &Geometry,
    kind: usize,
    length: usize,
    orientation: Orientation,
    starts: Bitboard,
) -> impl Iterator<Item = Placement> {
    let shape = geometry.extend(SquareIndex::new(0).bit(), length, orientation);
    starts.into_iter().map(move |first| Placement {
        squares: shape << first.index(),
        segment: geometry.segment(first, length, orientation),
        kind: kind as u8,
    })
}
