//! For each pair of an own and an enemy piece, how a strike by either may end.

use super::weights::Weights;
use super::worth::Worth;
use crate::game::Keyword;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::piece::PieceState;
use crate::stratego::rank::{ByRank, Rank};
use crate::stratego::variant::Variant;

/// An own piece as the search sees it: a rank, and how much the enemy knows of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Own(pub u8);

impl Own {
    pub const COUNT: usize = 3 * Rank::COUNT;
    const RANKS: u8 = Rank::COUNT as u8;

    pub fn new(rank: Rank, piece: PieceState) -> Self {
        let cover = if piece.shown { 0 } else { 2 - u8::from(piece.moved) };
        Self(cover * Self::RANKS + rank as u8)
    }

    pub fn rank(self) -> Rank {
        Rank::ALL[usize::from(self.0 % Self::RANKS)]
    }

    pub fn is_hidden(self) -> bool {
        self.0 >= Self::RANKS
    }

    pub fn is_unmoved(self) -> bool {
        self.0 >= 2 * Self::RANKS
    }

    pub fn moved(self) -> Self {
        Self(self.0 - u8::from(self.is_unmoved()) * Self::RANKS)
    }

    pub fn shown(self) -> Self {
        Self(self.0 % Self::RANKS)
    }
}

/// An enemy piece as the search sees it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Foe {
    pub chances: ByRank<f32>,
    pub hidden: bool,
    /// What its removal gains beyond its worth: a way to the enemy's flag, or peace for ours.
    pub bounty: ByRank<f32>,
}

impl Foe {
    pub fn known(rank: Rank) -> Self {
        let chances = std::array::from_fn(|index| f32::from(index == rank.index()));
        Self { chances, hidden: false, bounty: [0.0; Rank::COUNT] }
    }

    pub fn chance(&self, wanted: impl Fn(Rank) -> bool) -> f32 {
        Rank::all().filter(|&rank| wanted(rank)).map(|rank| self.chances[rank.index()]).sum()
    }
}

/// Who holds the square after a strike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Holder {
    #[default]
    Nobody,
    Own,
    Enemy(Rank),
}

impl Holder {
    pub fn enemy(self) -> Option<Rank> {
        if let Self::Enemy(rank) = self { Some(rank) } else { None }
    }
}

/// One way for a strike to end. Like all gains in the player, `gain` is ours.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    pub chance: f32,
    pub gain: f32,
    pub holder: Holder,
}

/// The ways in which one strike can end, likeliest first.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Duel {
    branches: [Branch; 5],
    count: u8,
    /// The expected gain.
    pub mean: f32,
    /// The chance that the own piece falls and the enemy's stays.
    pub defeat: f32,
}

impl Duel {
    pub fn branches(&self) -> &[Branch] {
        &self.branches[..self.count.into()]
    }

    /// Merges endings, given by enemy rank, that leave much the same board.
    fn merge(endings: &[Branch]) -> Self {
        let is_fighter =
            |end: &&Branch| matches!(end.holder, Holder::Enemy(rank) if rank.is_movable());
        let fighters: f32 = endings.iter().filter(is_fighter).map(|end| end.chance).sum();
        let (mut duel, mut stronger, mut likeliest) = (Self::default(), 0.0, [0.0; 5]);
        for ending in endings {
            let slot = match ending.holder {
                Holder::Own => 0,
                Holder::Nobody => 1,
                Holder::Enemy(Rank::Bomb) => 2,
                // The stronger and the weaker half of the winners, each as its likeliest rank.
                Holder::Enemy(_) => {
                    stronger += ending.chance;
                    3 + usize::from(stronger - ending.chance / 2.0 > fighters / 2.0)
                }
            };
            let branch = &mut duel.branches[slot];
            branch.chance += ending.chance;
            branch.gain += ending.chance * ending.gain;
            if ending.chance > likeliest[slot] {
                (likeliest[slot], branch.holder) = (ending.chance, ending.holder);
            }
            duel.mean += ending.chance * ending.gain;
            duel.defeat += ending.chance * f32::from(slot >= 2);
        }
        for slot in 0..duel.branches.len() {
            let Branch { chance, gain, holder } = duel.branches[slot];
            if chance > 0.0 {
                let last = usize::from(duel.count);
                duel.branches[last] = Branch { chance, gain: gain / chance, holder };
                if chance > duel.branches[0].chance {
                    duel.branches.swap(0, last);
                }
                duel.count += 1;
            }
        }
        duel
    }
}

/// Works out duels for one position.
pub(super) struct Umpire<'a> {
    variant: Variant,
    worth: &'a Worth,
    weights: &'a Weights,
    /// The chance that an enemy of each rank dares strike a hidden piece: moved, and unmoved.
    daring: [ByRank<f32>; 2],
}

impl<'a> Umpire<'a> {
    pub fn new(variant: Variant, worth: &'a Worth, own: &[Own], weights: &'a Weights) -> Self {
        let mut umpire = Self { variant, worth, weights, daring: [[1.0; Rank::COUNT]; 2] };
        umpire.daring = [false, true].map(|unmoved| {
            let pool = disguises(own, unmoved);
            std::array::from_fn(|attacker| {
                let appeal = umpire.appeal(Rank::ALL[attacker], &pool);
                (weights.daring * (0.55 + 0.45 * appeal / (4.0 + appeal.abs()))).min(1.0)
            })
        });
        umpire
    }

    /// What the enemy expects from striking a piece that may be any of `pool`.
    fn appeal(&self, attacker: Rank, pool: &ByRank<f32>) -> f32 {
        let gains = Rank::all().map(|rank| {
            let outcome = self.variant.strike(attacker, rank).result;
            let won = self.worth.own.loss(rank, true, outcome.captures_defender()).min(120.0);
            let lost = self.worth.enemy.loss(attacker, false, outcome.captures_attacker());
            pool[rank.index()] * (won - lost)
        });
        gains.sum()
    }

    /// How a strike between `own` and a `foe` of `rank` ends.
    pub fn ending(&self, own: Own, foe: &Foe, rank: Rank, own_attacks: bool) -> Branch {
        let (own_falls, foe_falls) = if own_attacks {
            let outcome = self.variant.strike(own.rank(), rank).result;
            (outcome.captures_attacker(), outcome.captures_defender())
        } else {
            let outcome = self.variant.strike(rank, own.rank()).result;
            (outcome.captures_defender(), outcome.captures_attacker())
        };
        let chance = foe.chances[rank.index()];
        // Finding what was all but certain is no discovery.
        let discovery = (1.0 - chance * chance) * self.worth.enemy.loss(rank, foe.hidden, false);
        let won = discovery
            + self.worth.enemy.loss(rank, false, foe_falls)
            + f32::from(foe_falls) * foe.bounty[rank.index()];
        let gain = won
            - self.worth.own.loss(own.rank(), own.is_hidden(), own_falls)
            - f32::from(own_falls && !foe_falls) * self.regret(own, rank) * (1.0 - chance);
        match (own_falls, foe_falls) {
            // The surer the flag, the less any other gain can compare with it.
            _ if rank == Rank::Flag => {
                Branch { chance, gain: won * (1.0 + 4.0 * chance.powi(3)), holder: Holder::Own }
            }
            (true, true) => Branch { chance, gain, holder: Holder::Nobody },
            (true, false) => Branch { chance, gain, holder: Holder::Enemy(rank) },
            (false, _) => Branch { chance, gain, holder: Holder::Own },
        }
    }

    /// What losing `own` by bad luck, to a piece of `rank`, costs beyond its worth.
    fn regret(&self, own: Own, rank: Rank) -> f32 {
        if !own.rank().is_movable() {
            return 0.0;
        }
        let fear =
            if rank == Rank::Bomb { self.weights.bomb_fear } else { self.weights.ambush_fear };
        let excess = self.worth.own.loss(own.rank(), false, true) - self.worth.cheapest;
        fear * excess.max(0.0) * (1.0 + self.worth.lead)
    }

    /// `own` strikes `foe`.
    pub fn attack(&self, own: Own, foe: &Foe) -> Duel {
        collect(foe, |rank| Some(self.ending(own, foe, rank, true)))
    }

    /// `foe` strikes `own`, but only with the ranks that gain by it, and only if it dares.
    pub fn threat(&self, own: Own, foe: &Foe) -> Duel {
        collect(foe, |rank| self.raid(own, foe, rank))
    }

    pub fn raid(&self, own: Own, foe: &Foe, rank: Rank) -> Option<Branch> {
        if !rank.is_movable() {
            return None;
        }
        let mut ending = self.ending(own, foe, rank, false);
        if own.rank() == Rank::Bomb && ending.holder == Holder::Enemy(rank) {
            // A miner gladly shows itself for a bomb, which may guard the flag.
            ending.gain = ending.gain.min(-self.weights.bomb);
        }
        if own.is_hidden() {
            let daring = self.daring[usize::from(own.is_unmoved())][rank.index()];
            let takes_flag = self.variant.strike(rank, own.rank()).result == StrikeResult::Flag;
            ending.chance *= if takes_flag { daring.max(0.6) } else { daring };
        }
        (ending.gain < 0.0 && ending.chance > 0.0).then_some(ending)
    }
}

fn collect(foe: &Foe, ending: impl Fn(Rank) -> Option<Branch>) -> Duel {
    let (mut endings, mut count) = ([Branch::default(); Rank::COUNT], 0);
    for ending in Rank::all().filter(|rank| foe.chances[rank.index()] > 0.0).filter_map(ending) {
        endings[count] = ending;
        count += 1;
    }
    Duel::merge(&endings[..count])
}

/// The chance of each rank that the enemy should give a hidden piece of ours.
fn disguises(own: &[Own], unmoved: bool) -> ByRank<f32> {
    let hidden = || own.iter().filter(|piece| piece.is_hidden());
    let movable = || hidden().filter(|piece| piece.rank().is_movable());
    let asleep = movable().filter(|piece| piece.is_unmoved()).count() as f32;
    let shares = if unmoved { [1.0, asleep / movable().count().max(1) as f32] } else { [0.0, 1.0] };
    let mut pool = [0.0; Rank::COUNT];
    for rank in hidden().map(|piece| piece.rank()) {
        pool[rank.index()] += shares[usize::from(rank.is_movable())];
    }
    let total = pool.iter().sum::<f32>().max(1e-6);
    pool.map(|count| count / total)
}
