//! Dangers too far off for the search: to pieces that stand alone, and to the flag.

use super::duels::Branch;
use super::field::{Field, THEM, US};
use super::fort::{Approach, Gate};
use super::geometry::Geometry;
use super::scene::Scene;
use crate::game::{Bitboard, Keyword, SquareIndex};
use crate::stratego::moves::RawMove;
use crate::stratego::rank::{ByRank, Rank};

/// The most intruders that are watched at once.
const WATCHED: usize = 5;

/// The way of one enemy to one gate.
struct Inroad<'a> {
    gate: &'a Gate,
    moves: f32,
    menace: f32,
    /// The part of the menace that a guard of each rank would stop.
    stopped: ByRank<f32>,
}

impl<'a> Inroad<'a> {
    fn new(scene: &Scene, square: SquareIndex, gate: &'a Gate, approach: Approach) -> Self {
        let foe = &scene.foes[scene.field.kind(square)];
        let by_rank = scene.fort.menace(gate, square, approach);
        let part = |rank: Rank| foe.chances[rank.index()] * by_rank[rank.index()];
        let stopped = std::array::from_fn(|guard| {
            let strike = |rank| scene.board.rules.variant.strike(Rank::ALL[guard], rank);
            Rank::all().filter(|&rank| strike(rank).result.captures_defender()).map(part).sum()
        });
        let moves = gate.moves(square, approach) as f32;
        Self { gate, moves, menace: Rank::all().map(part).sum(), stopped }
    }

    /// The menace, less what the best placed guard takes from it.
    fn danger(&self, field: &Field) -> f32 {
        let guards = (field.sides[US] & field.movable).into_iter().map(|guard| {
            // A guard is in time when it is no farther from the gate than the intruder.
            let late = (self.gate.steps(guard) as f32 - self.moves).max(-4.0) + 0.5;
            let in_time = 0.55 - 0.55 * late / (2.5 + late.abs());
            in_time * self.stopped[field.own(guard).rank().index()]
        });
        self.menace - guards.fold(0.0, f32::max)
    }
}

/// An enemy that has moved, with its ways to the gates by one approach.
struct Intruder<'a> {
    square: SquareIndex,
    inroads: Vec<Inroad<'a>>,
}

impl<'a> Intruder<'a> {
    fn new(scene: &'a Scene, square: SquareIndex, approach: Approach) -> Self {
        let gates = scene.fort.gates.iter();
        let passable = gates.filter(|gate| approach == Approach::Walk || !gate.is_bomb);
        let inroads = passable.map(|gate| Inroad::new(scene, square, gate, approach)).collect();
        Self { square, inroads }
    }

    fn menace(&self) -> f32 {
        self.inroads.iter().map(|inroad| inroad.menace).sum()
    }

    /// The danger by its best inroad, and a little from its others.
    fn danger(&self, field: &Field) -> f32 {
        let dangers = self.inroads.iter().map(|inroad| inroad.danger(field));
        let (worst, sum) =
            dangers.fold((0.0, 0.0), |(worst, sum), danger| (danger.max(worst), sum + danger));
        0.9 * worst + 0.1 * sum
    }
}

pub(super) struct Safety<'a> {
    scene: &'a Scene<'a>,
    intruders: Vec<Intruder<'a>>,
    /// The enemies that have moved.
    roamers: Bitboard,
    /// For each rank, how many of our last few moves it has spent running away.
    harried: [f32; Rank::COUNT],
}

impl<'a> Safety<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let roamers = scene.board.select(scene.seat.other(), |piece| piece.moved);
        let both = |at| [Approach::Walk, Approach::Dash].map(|way| Intruder::new(scene, at, way));
        let mut intruders: Vec<Intruder> = roamers.into_iter().flat_map(both).collect();
        intruders.sort_by(|one, other| other.menace().total_cmp(&one.menace()));
        intruders.truncate(WATCHED);
        let mut harried = [0.0; Rank::COUNT];
        for pair in scene.board.history().windows(2).rev().take(16) {
            if let [theirs, ours] = pair
                && ours.seat == scene.seat
                && let Some(rank) = ours.mover.rank
            {
                harried[rank.index()] +=
                    f32::from(scene.geometry.distance(theirs.played.to, ours.played.from) == 1);
            }
        }
        Self { scene, intruders, roamers, harried }
    }

    pub fn flag_danger(&self, field: &Field) -> f32 {
        self.intruders.iter().map(|intruder| intruder.danger(field)).sum()
    }

    /// The danger that a strike adds by taking a guard from its post, or losing it.
    pub fn desertion(&self, played: RawMove) -> f32 {
        let field = &self.scene.field;
        let danger = |field: &Field| -> f32 {
            let others = self.intruders.iter().filter(|intruder| intruder.square != played.to);
            others.map(|intruder| intruder.danger(field)).sum()
        };
        let duel = &self.scene.pairing(field.own(played.from), field.kind(played.to)).attack;
        let after = |end: &Branch| end.chance * danger(&field.struck(US, played, end.holder));
        duel.branches().iter().map(after).sum::<f32>() - danger(field)
    }

    /// What our pieces risk from enemies near them, the more the farther they are from help.
    pub fn peril(&self, field: &Field) -> f32 {
        const NEARNESS: [f32; Geometry::REACH + 1] = [0.0, 1.0, 0.8, 0.5, 0.3, 0.15];
        const ALONE: usize = 8;
        let (scene, own) = (self.scene, field.sides[US] & field.movable);
        let risk = |square: SquareIndex, hunter: SquareIndex| {
            let threat = &scene.pairing(field.own(square), field.kind(hunter)).threat;
            let winner = threat.branches().iter().find_map(|branch| branch.holder.enemy())?;
            let avenges = |&friend: &SquareIndex| {
                let duel = &scene.pairing(field.own(friend), winner.index()).attack;
                duel.defeat == 0.0
            };
            let friends = (own - square.bit()).into_iter().filter(avenges);
            let help = friends.map(|friend| scene.geometry.distance(friend, square)).min();
            let exposure = help.unwrap_or(ALONE).min(2 * ALONE) as f32;
            let nearness = NEARNESS[scene.geometry.distance(square, hunter)];
            // A piece that is chased costs every move until it reaches help.
            let chased = self.harried[field.own(square).rank().index()] * scene.weights.refuge;
            Some(
                nearness * (-threat.mean * exposure / (exposure + 3.0))
                    + nearness.sqrt() * chased * exposure,
            )
        };
        let worst = |square: SquareIndex| {
            let near = scene.geometry.within(Geometry::REACH, square) & self.roamers;
            let hunters =
                near.into_iter().filter(|&at| scene.wants(field, THEM, at, square, false));
            hunters.filter_map(|hunter| risk(square, hunter)).fold(0.0, f32::max)
        };
        own.into_iter().map(worst).sum::<f32>() * scene.weights.peril
    }
}
