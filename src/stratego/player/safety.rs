//! Dangers too far off for the search: to pieces that stand alone, and to the flag.

use super::field::{Field, THEM, US};
use super::fort::Gate;
use super::geometry::Geometry;
use super::scene::Scene;
use crate::game::{Bitboard, Keyword, Square};
use crate::stratego::rank::{ByRank, Rank};

/// The most intruders that are watched at once.
const WATCHED: usize = 4;

/// The way of one enemy to one gate.
struct Inroad<'a> {
    gate: &'a Gate,
    steps: f32,
    menace: f32,
    /// The part of the menace that a guard of each rank would stop.
    stopped: ByRank<f32>,
}

impl<'a> Inroad<'a> {
    fn new(scene: &Scene, square: Square, gate: &'a Gate) -> Self {
        let (foe, by_rank) = (&scene.foes[scene.field.kind(square)], gate.menace(square));
        let part = |rank: Rank| foe.chances[rank.index()] * by_rank[rank.index()];
        let stopped = std::array::from_fn(|guard| {
            let strike = |rank| scene.board.rules.variant.strike(Rank::ALL[guard], rank);
            Rank::all().filter(|&rank| strike(rank).outcome.defender_falls()).map(part).sum()
        });
        Self { gate, steps: gate.steps(square), menace: Rank::all().map(part).sum(), stopped }
    }

    /// The menace, less what the best placed guard takes from it.
    fn danger(&self, field: &Field) -> f32 {
        let guards = (field.sides[US] & field.mobile).into_iter().map(|guard| {
            // A guard is in time when it is no farther from the gate than the intruder.
            let late = (self.gate.steps(guard) - self.steps).max(-4.0) + 0.5;
            let in_time = 0.55 - 0.55 * late / (2.5 + late.abs());
            in_time * self.stopped[field.own(guard).rank().index()]
        });
        self.menace - guards.fold(0.0, f32::max)
    }
}

pub(super) struct Safety<'a> {
    scene: &'a Scene<'a>,
    /// The inroads of each intruder.
    intruders: Vec<Vec<Inroad<'a>>>,
    /// The enemies that have moved.
    roamers: Bitboard,
    /// For each rank, how many of our last few moves it has spent running away.
    harried: [f32; Rank::COUNT],
}

impl<'a> Safety<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let roamers = scene.board.select(scene.seat.other(), |piece| piece.moved);
        let inroads =
            |square| scene.fort.gates.iter().map(|gate| Inroad::new(scene, square, gate)).collect();
        let mut intruders: Vec<Vec<Inroad>> = roamers.into_iter().map(inroads).collect();
        let menace = |inroads: &[Inroad]| inroads.iter().map(|way| way.menace).sum::<f32>();
        intruders.sort_by(|one, other| menace(other).total_cmp(&menace(one)));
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

    /// The danger from each intruder by its best inroad, and a little from its others.
    pub fn flag_danger(&self, field: &Field) -> f32 {
        let danger = |inroads: &Vec<Inroad>| {
            let dangers = inroads.iter().map(|inroad| inroad.danger(field));
            let (worst, sum) =
                dangers.fold((0.0, 0.0), |(worst, sum), danger| (danger.max(worst), sum + danger));
            0.8 * worst + 0.2 * sum
        };
        self.intruders.iter().map(danger).sum()
    }

    /// What our pieces risk from enemies near them, the more the farther they are from help.
    pub fn peril(&self, field: &Field) -> f32 {
        const NEARNESS: [f32; Geometry::REACH + 1] = [0.0, 1.0, 0.8, 0.5, 0.3, 0.15];
        const ALONE: usize = 8;
        let (scene, own) = (self.scene, field.sides[US] & field.mobile);
        let risk = |square: Square, hunter: Square| {
            let threat = &scene.pairing(field.own(square), field.kind(hunter)).threat;
            let winner = threat.branches().iter().find_map(|branch| branch.holder.enemy())?;
            let avenges = |&friend: &Square| {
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
        let worst = |square: Square| {
            let near = scene.geometry.within(Geometry::REACH, square) & self.roamers;
            let hunters =
                near.into_iter().filter(|&at| scene.wants(field, THEM, at, square, false));
            hunters.filter_map(|hunter| risk(square, hunter)).fold(0.0, f32::max)
        };
        own.into_iter().map(worst).sum::<f32>() * scene.weights.peril
    }
}
