//! Solitaire games, for benchmarks and tuning: one player fires at a fleet that never fires back.

use super::count::Count;
use super::deal::deal;
use super::occupancy::Occupancy;
use super::outcome::Outcome;
use super::placement_bias::PlacementBias;
use super::player;
use super::rules::{Rules, Shots};
use super::solver::{self, Evidence};
use crate::game::{Level, Prior, Purpose, Result, Search, Seat, Seed, SquareIndex};

/// How the fleet is laid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FleetStyle {
    Uniform,
    /// As `style=strong`.
    Strong,
    /// Each ship is three times as likely to have a square on the border.
    Edges,
    /// No two ships touch.
    Spaced,
}

/// How the shots are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// What `go` would choose.
    Engine(Level, Prior),
    /// The baseline: plain placement density.
    Density,
}

/// One fleet, and the shots at it so far.
pub(crate) struct Solitaire<'a> {
    pub(super) evidence: Evidence<'a>,
    layout: Occupancy,
    /// The limit of each search, as in `go`.
    pub(super) nodes: Option<u64>,
    seed: Seed,
    turns: u64,
}

impl<'a> Solitaire<'a> {
    pub fn new(rules: &'a Rules, fleets: FleetStyle, seed: Seed) -> Self {
        let mut rng = seed.stream(Purpose::Deal, 0, 0);
        let dealt = deal(rules, &mut rng);
        let bias = match fleets {
            FleetStyle::Uniform => None,
            FleetStyle::Strong => Some(PlacementBias::STRONG),
            FleetStyle::Edges => {
                Some(PlacementBias { border: [3.0; 2], corner: 1.0, contact: 1.0 })
            }
            FleetStyle::Spaced => {
                Some(PlacementBias { border: [1.0; 2], corner: 1.0, contact: 0.0 })
            }
        };
        let layout = bias.map_or(dealt.clone(), |bias| bias.apply(rules, &dealt, &mut rng));
        Self { evidence: Evidence::new(rules), layout, nodes: None, seed, turns: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.evidence.afloat() == 0
    }

    /// The moves so far. Under salvo rules each has the shots of a full fleet.
    pub fn moves(&self) -> u64 {
        self.turns
    }

    /// Chooses a move, fires it, and gives its squares.
    pub fn play(&mut self, strategy: Strategy) -> Vec<SquareIndex> {
        let (among, mut search) = (self.evidence.unfired(), self.search());
        let shots = among.len().min(match self.evidence.rules.shots() {
            Shots::Fixed(shots) => shots,
            Shots::Afloat => self.layout.ships().len(),
        });
        let choice = match strategy {
            Strategy::Density => player::by_density(&self.evidence, among, shots, &search),
            Strategy::Engine(level, prior) => {
                (search.level, search.prior) = (level, prior);
                player::choose(&self.evidence, among, shots, &search, &mut |_| {})
            }
        };
        let squares: Vec<_> = choice.best.indices(self.evidence.rules.grid()).collect();
        self.fire(&squares);
        squares
    }

    /// Plays a move, and gives the outcome of its last shot.
    pub(super) fn fire(&mut self, squares: &[SquareIndex]) -> Outcome {
        self.turns += 1;
        squares.iter().fold(Outcome::Miss, |_, &square| {
            let (rules, damage) = (self.evidence.rules, self.evidence.damage());
            let outcome = self.layout.outcome(rules, damage.fired, square);
            self.evidence.add(square, outcome);
            outcome
        })
    }

    /// As the command `count`.
    pub fn count(&self) -> Result<Count> {
        solver::count(&self.evidence, &self.search()).map(Count)
    }

    /// Works out `odds`, and says whether they were exact.
    pub fn odds(&self) -> Result<bool> {
        Ok(solver::odds(&self.evidence, &self.search())?.1)
    }

    /// The squares that hold a ship.
    pub fn occupied(&self) -> impl Iterator<Item = SquareIndex> {
        self.layout.ships().iter().copied().flatten()
    }

    fn search(&self) -> Search<'static> {
        Search::new(self.seed).with_nodes(self.nodes).at(Seat::One, self.turns as usize)
    }
}
