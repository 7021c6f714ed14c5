//! Dangers too far off for the search: to pieces that stand alone, and to the flag.

use super::field::{Field, THEM, US};
use super::geometry::Geometry;
use super::scene::Scene;
use crate::game::{Bitboard, Square};
use crate::stratego::rank::Rank;

/// An enemy that may be on its way to the flag.
struct Intruder {
    square: Square,
    /// Its menace against each rank of ours that would fail to stop it, and in all.
    unstopped: [f32; Rank::COUNT],
    menace: f32,
}

pub(super) struct Safety<'a> {
    scene: &'a Scene<'a>,
    intruders: Vec<Intruder>,
    /// The enemies that have moved.
    roamers: Bitboard,
}

impl<'a> Safety<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let (field, variant) = (&scene.field, scene.board.rules.variant);
        let roamers = scene.board.select(scene.seat.other(), |piece| piece.moved);
        let intruder = |square: Square| {
            let (foe, menace) = (&scene.foes[field.kind(square)], scene.fort.menace(square));
            let part = |rank: Rank| foe.chances[rank.index()] * menace[rank.index()];
            let mut unstopped = [0.0; Rank::COUNT];
            for guard in Rank::all() {
                let passes = |&rank: &Rank| !variant.strike(guard, rank).outcome.defender_falls();
                unstopped[guard.index()] = Rank::all().filter(passes).map(part).sum();
            }
            Intruder { square, unstopped, menace: Rank::all().map(part).sum() }
        };
        let mut intruders: Vec<Intruder> = roamers.into_iter().map(intruder).collect();
        intruders.sort_by(|one, other| other.menace.total_cmp(&one.menace));
        intruders.truncate(4);
        Self { scene, intruders, roamers }
    }

    /// The menace of the intruders, less what the best placed guard against each takes from it.
    pub fn flag_danger(&self, field: &Field) -> f32 {
        let (fort, geometry) = (&self.scene.fort, self.scene.geometry);
        let danger = |intruder: &Intruder| {
            let to_go = fort.distance(intruder.square);
            let guards = (field.sides[US] & field.mobile).into_iter().map(|guard| {
                let (home, gap) = (fort.distance(guard), geometry.distance(guard, intruder.square));
                // A guard is in time when it is nearer the flag, and on the intruder's way.
                let late = (home - to_go + 1.0).max(-2.0) + 0.3 * (home + gap as f32 - to_go);
                let in_time = 0.5 - 0.5 * late / (3.0 + late.abs());
                in_time * (intruder.menace - intruder.unstopped[field.own(guard).rank().index()])
            });
            intruder.menace - guards.fold(0.0, f32::max)
        };
        self.intruders.iter().map(danger).sum()
    }

    /// What our pieces risk from enemies near them, the more the farther they are from help.
    pub fn peril(&self, field: &Field) -> f32 {
        const NEARNESS: [f32; Geometry::REACH + 1] = [0.0, 1.0, 0.8, 0.5, 0.3, 0.15];
        const ALONE: usize = 12;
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
            let exposure = help.unwrap_or(ALONE).min(ALONE) as f32;
            let nearness = NEARNESS[scene.geometry.distance(square, hunter)];
            Some(-threat.mean * nearness * exposure / (exposure + 3.0))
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
