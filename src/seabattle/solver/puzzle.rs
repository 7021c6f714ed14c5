//! The evidence as a covering problem: place every ship, without clashes, so that each hit is covered.
//!
//! Whether a ship would have given the answers that its squares got depends on that ship alone. So
//! the layouts that fit are exactly the solutions of this puzzle.

use std::ops::ControlFlow;

use super::Evidence;
use crate::game::{Bitboard, SquareIndex};
use crate::seabattle::budget::{Budget, Unsettled};
use crate::seabattle::geometry::{Geometry, Heading, Run};

/// Ships that the evidence cannot tell apart: of one length, and of one code or of unnamed ones.
#[derive(Debug, Clone, Copy)]
pub(in crate::seabattle) struct Kind {
    pub length: usize,
    /// How many are still to place.
    pub count: usize,
    /// False when all have been named as sunk.
    may_float: bool,
    /// Where its code was announced.
    named: Bitboard,
}

/// One place for a ship of one kind.
#[derive(Debug, Clone, Copy)]
pub(in crate::seabattle) struct Placement {
    pub squares: Bitboard,
    pub run: Run,
    pub kind: u8,
}

#[derive(Debug, Clone)]
pub(in crate::seabattle) struct Puzzle<'a> {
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
    pub struck: Vec<Placement>,
    /// The ships whose place is settled.
    pub fixed: Vec<Placement>,
}

impl<'a> Puzzle<'a> {
    /// `None` when it is plain that no layout fits.
    pub fn new(evidence: &Evidence<'a>) -> Option<Self> {
        let mut puzzle = Self::unsettled(evidence);
        puzzle.settle().then_some(puzzle)
    }

    /// The puzzle before any ship is fixed.
    pub fn unsettled(evidence: &Evidence<'a>) -> Self {
        let (geometry, damage) = (&evidence.rules.geometry, evidence.damage);
        let mut puzzle = Self {
            geometry,
            kinds: kinds(evidence),
            all_hits: damage.hits,
            hits: damage.hits,
            sinks: damage.sinks,
            unfired: evidence.unfired(),
            open: evidence.unfired() - geometry.blocked_by(damage.hits),
            struck: Vec::with_capacity(64),
            fixed: Vec::new(),
        };
        for kind in 0..puzzle.kinds.len() {
            puzzle.list_struck(kind, evidence);
        }
        puzzle
    }

    fn list_struck(&mut self, index: usize, evidence: &Evidence) {
        let (geometry, kind) = (self.geometry, self.kinds[index]);
        let hits = self.hits - (evidence.named() - kind.named);
        for &heading in Heading::of(kind.length) {
            let starts = |free| geometry.starts(free, kind.length, heading);
            let sunk = starts(hits);
            let mut wounded = Bitboard::EMPTY;
            if kind.may_float {
                wounded = starts((hits - self.sinks) | self.unfired) - starts(self.unfired) - sunk;
            }
            let fits = |placement: &Placement| {
                let squares = placement.squares;
                (squares.intersects(self.unfired) || evidence.sank_together(squares))
                    && !(geometry.blocked_by(squares) - squares).intersects(self.hits)
            };
            let placements = placements(geometry, index, kind.length, heading, sunk | wounded);
            self.struck.extend(placements.filter(fits));
        }
    }

    /// The placements of a kind that cover no hit.
    pub fn unstruck(&self, kind: usize) -> impl Iterator<Item = Placement> {
        let Kind { length, count, may_float, .. } = self.kinds[kind];
        let open = if may_float && count > 0 { self.open } else { Bitboard::EMPTY };
        Heading::of(length).iter().flat_map(move |&heading| {
            placements(
                self.geometry,
                kind,
                length,
                heading,
                self.geometry.starts(open, length, heading),
            )
        })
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
        let claim = self.geometry.blocked_by(ship.squares);
        let kind = &mut self.kinds[usize::from(ship.kind)];
        kind.count -= 1;
        let spent = (kind.count == 0).then_some(ship.kind);
        self.struck.retain(|other| !other.squares.intersects(claim) && Some(other.kind) != spent);
        self.hits = self.hits - claim;
        self.sinks = self.sinks - claim;
        self.open = self.open - claim;
        self.fixed.push(ship);
    }

    /// The hits that at least one, two and three placements cover.
    fn coverage(&self) -> [Bitboard; 3] {
        let add = |[once, twice, thrice]: [Bitboard; 3], ship: &Placement| {
            [once | ship.squares, twice | once & ship.squares, thrice | twice & ship.squares]
        };
        self.struck.iter().fold([Bitboard::EMPTY; 3], add).map(|covered| covered & self.hits)
    }

    /// Fixes each ship that alone can cover some hit. False when a hit cannot be covered.
    fn settle(&mut self) -> bool {
        loop {
            let [once, twice, _] = self.coverage();
            if once != self.hits {
                return false;
            }
            match self.struck.iter().find(|ship| ship.squares.intersects(once - twice)) {
                Some(&ship) => self.fix(ship),
                None => return true,
            }
        }
    }

    /// Fixes each ship that alone can cover some sink, whether or not the rest makes sense.
    pub fn settle_sunk(&mut self) {
        loop {
            let [once, twice, _] = self.coverage();
            let sole = (once - twice) & self.sinks;
            let Some(&ship) = self.struck.iter().find(|ship| ship.squares.intersects(sole)) else {
                return;
            };
            self.fix(ship);
        }
    }

    /// Visits each way to cover the hits, as a puzzle that has none left. Likely ways come first.
    pub fn each_cover(
        &self,
        budget: &mut Budget,
        visit: &mut impl FnMut(&Self, &mut Budget) -> Result<ControlFlow<()>, Unsettled>,
    ) -> Result<ControlFlow<()>, Unsettled> {
        let [_, twice, thrice] = self.coverage();
        let urgent = [twice - thrice, self.sinks, self.hits].into_iter().find_map(Bitboard::first);
        let Some(hit) = urgent else { return visit(self, budget) };
        if self.lengths().sum::<usize>() < self.hits.len() {
            return Ok(ControlFlow::Continue(()));
        }
        let mut ways: Vec<_> = self.struck.iter().filter(|way| way.squares.contains(hit)).collect();
        ways.sort_by_key(|way| ((self.hits - way.squares).len(), way.run.length()));
        for &way in ways {
            budget.spend(100 + 3 * self.struck.len() as u64)?;
            let mut rest = self.clone();
            rest.fix(way);
            if rest.settle() && rest.each_cover(budget, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Longest first.
fn kinds(evidence: &Evidence) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for ship in evidence.rules.fleet().ships() {
        let (length, named) = (ship.length, evidence.naming(ship.code));
        match kinds.iter_mut().find(|kind| (kind.length, kind.named) == (length, named)) {
            Some(kind) => kind.count += 1,
            None => kinds.push(Kind { length, count: 1, may_float: true, named }),
        }
    }
    for kind in &mut kinds {
        kind.may_float = (kind.named & evidence.damage.sinks).len() < kind.count;
    }
    kinds.sort_by_key(|kind| std::cmp::Reverse(kind.length));
    kinds
}

pub(super) fn placements(
    geometry: &Geometry,
    kind: usize,
    length: usize,
    heading: Heading,
    starts: Bitboard,
) -> impl Iterator<Item = Placement> {
    let shape = geometry.extend(SquareIndex::new(0).bit(), length, heading);
    starts.into_iter().map(move |first| Placement {
        squares: shape << first.index(),
        run: geometry.run(first, length, heading),
        kind: kind as u8,
    })
}
