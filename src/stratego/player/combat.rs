//! Chance nodes: how a strike between an own piece and a hidden one may end, and its expected gain.

use super::material::Material;
use super::weights::Weights;
use crate::game::Keyword;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::piece::PieceState;
use crate::stratego::rank::{ByRank, Rank};
use crate::stratego::variant::Variant;

/// An own piece as the search sees it: a rank, and how much the enemy knows of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct OwnPiece(pub u8);

impl OwnPiece {
    pub const COUNT: usize = 3 * Rank::COUNT;
    const RANKS: u8 = Rank::COUNT as u8;

    pub fn new(rank: Rank, piece: PieceState) -> Self {
        let secrecy = if piece.shown { 0 } else { 2 - u8::from(piece.moved) };
        Self(secrecy * Self::RANKS + rank as u8)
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
pub(super) struct EnemyPiece {
    pub chances: ByRank<f32>,
    pub hidden: bool,
    /// What its removal gains beyond its value: a way to the enemy's flag, or safety for ours.
    pub bounty: ByRank<f32>,
}

impl EnemyPiece {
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
pub(super) enum Survivor {
    #[default]
    Nobody,
    Own,
    Enemy(Rank),
}

impl Survivor {
    pub fn enemy(self) -> Option<Rank> {
        if let Self::Enemy(rank) = self { Some(rank) } else { None }
    }
}

/// One way for a strike to end. Like all gains in the player, `gain` is ours.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    pub chance: f32,
    pub gain: f32,
    pub survivor: Survivor,
}

/// The ways in which one strike can end, likeliest first.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CombatOdds {
    branches: [Branch; 5],
    count: u8,
    /// The expected gain.
    pub mean: f32,
    /// The chance that the own piece is captured and the enemy's stays.
    pub defeat: f32,
}

impl CombatOdds {
    pub fn branches(&self) -> &[Branch] {
        &self.branches[..self.count.into()]
    }

    /// Merges branches, given by enemy rank, that leave much the same board.
    fn merge(branches: &[Branch]) -> Self {
        let is_movable_enemy =
            |branch: &&Branch| branch.survivor.enemy().is_some_and(Rank::is_movable);
        let movable_enemies: f32 =
            branches.iter().filter(is_movable_enemy).map(|branch| branch.chance).sum();
        let (mut odds, mut stronger, mut likeliest) = (Self::default(), 0.0, [0.0; 5]);
        for branch in branches {
            let slot = match branch.survivor {
                Survivor::Own => 0,
                Survivor::Nobody => 1,
                Survivor::Enemy(Rank::Bomb) => 2,
                // The stronger and the weaker half of the winners, each as its likeliest rank.
                Survivor::Enemy(_) => {
                    stronger += branch.chance;
                    3 + usize::from(stronger - branch.chance / 2.0 > movable_enemies / 2.0)
                }
            };
            let merged = &mut odds.branches[slot];
            merged.chance += branch.chance;
            merged.gain += branch.chance * branch.gain;
            if branch.chance > likeliest[slot] {
                (likeliest[slot], merged.survivor) = (branch.chance, branch.survivor);
            }
            odds.mean += branch.chance * branch.gain;
            odds.defeat += branch.chance * f32::from(slot >= 2);
        }
        for slot in 0..odds.branches.len() {
            let Branch { chance, gain, survivor } = odds.branches[slot];
            if chance > 0.0 {
                let last = usize::from(odds.count);
                odds.branches[last] = Branch { chance, gain: gain / chance, survivor };
                if chance > odds.branches[0].chance {
                    odds.branches.swap(0, last);
                }
                odds.count += 1;
            }
        }
        odds
    }
}

/// Works out the odds of strikes for one position.
pub(super) struct CombatModel<'a> {
    variant: Variant,
    material: &'a Material,
    weights: &'a Weights,
    /// The chance that an enemy of each rank risks striking a hidden piece: moved, and unmoved.
    aggression: [ByRank<f32>; 2],
}

impl<'a> CombatModel<'a> {
    pub fn new(
        variant: Variant,
        material: &'a Material,
        own: &[OwnPiece],
        weights: &'a Weights,
    ) -> Self {
        let mut model = Self { variant, material, weights, aggression: [[1.0; Rank::COUNT]; 2] };
        model.aggression = [false, true].map(|unmoved| {
            let pool = apparent_ranks(own, unmoved);
            std::array::from_fn(|attacker| {
                let expected_gain = model.expected_gain(Rank::ALL[attacker], &pool);
                (weights.daring * (0.55 + 0.45 * expected_gain / (4.0 + expected_gain.abs())))
                    .min(1.0)
            })
        });
        model
    }

    /// What the enemy expects from striking a piece that may be any of `pool`.
    fn expected_gain(&self, attacker: Rank, pool: &ByRank<f32>) -> f32 {
        let gains = Rank::all().map(|rank| {
            let result = self.variant.strike(attacker, rank).result;
            let won = self.material.own.loss(rank, true, result.captures_defender()).min(120.0);
            let lost = self.material.enemy.loss(attacker, false, result.captures_attacker());
            pool[rank.index()] * (won - lost)
        });
        gains.sum()
    }

    /// How a strike between `own` and an `enemy` of `rank` ends.
    pub fn branch(
        &self,
        own: OwnPiece,
        enemy: &EnemyPiece,
        rank: Rank,
        own_attacks: bool,
    ) -> Branch {
        let (own_captured, enemy_captured) = if own_attacks {
            let result = self.variant.strike(own.rank(), rank).result;
            (result.captures_attacker(), result.captures_defender())
        } else {
            let result = self.variant.strike(rank, own.rank()).result;
            (result.captures_defender(), result.captures_attacker())
        };
        let chance = enemy.chances[rank.index()];
        // Finding what was all but certain gives no information.
        let information =
            (1.0 - chance * chance) * self.material.enemy.loss(rank, enemy.hidden, false);
        let won = information
            + self.material.enemy.loss(rank, false, enemy_captured)
            + f32::from(enemy_captured) * enemy.bounty[rank.index()];
        let gain = won
            - self.material.own.loss(own.rank(), own.is_hidden(), own_captured)
            - f32::from(own_captured && !enemy_captured)
                * self.risk_premium(own, rank)
                * (1.0 - chance);
        match (own_captured, enemy_captured) {
            // The surer the flag, the less any other gain can compare with it.
            _ if rank == Rank::Flag => {
                Branch { chance, gain: won * (1.0 + 4.0 * chance.powi(3)), survivor: Survivor::Own }
            }
            (true, true) => Branch { chance, gain, survivor: Survivor::Nobody },
            (true, false) => Branch { chance, gain, survivor: Survivor::Enemy(rank) },
            (false, _) => Branch { chance, gain, survivor: Survivor::Own },
        }
    }

    /// What losing `own` by bad luck, to a piece of `rank`, costs beyond its value.
    fn risk_premium(&self, own: OwnPiece, rank: Rank) -> f32 {
        if !own.rank().is_movable() {
            return 0.0;
        }
        let fear =
            if rank == Rank::Bomb { self.weights.bomb_fear } else { self.weights.ambush_fear };
        let excess = self.material.own.loss(own.rank(), false, true) - self.material.cheapest;
        fear * excess.max(0.0) * (1.0 + self.material.lead)
    }

    /// `own` strikes `enemy`.
    pub fn attack(&self, own: OwnPiece, enemy: &EnemyPiece) -> CombatOdds {
        collect(enemy, |rank| Some(self.branch(own, enemy, rank, true)))
    }

    /// `enemy` strikes `own`, with the ranks that gain by it, as often as it takes the risk.
    pub fn threat(&self, own: OwnPiece, enemy: &EnemyPiece) -> CombatOdds {
        collect(enemy, |rank| self.threat_branch(own, enemy, rank))
    }

    pub fn threat_branch(&self, own: OwnPiece, enemy: &EnemyPiece, rank: Rank) -> Option<Branch> {
        if !rank.is_movable() {
            return None;
        }
        let mut branch = self.branch(own, enemy, rank, false);
        if own.rank() == Rank::Bomb && branch.survivor == Survivor::Enemy(rank) {
            // A bomb is worth a miner's secret, since it may guard the flag.
            branch.gain = branch.gain.min(-self.weights.bomb);
        }
        if own.is_hidden() {
            let aggression = self.aggression[usize::from(own.is_unmoved())][rank.index()];
            let takes_flag = self.variant.strike(rank, own.rank()).result == StrikeResult::Flag;
            branch.chance *= if takes_flag { aggression.max(0.6) } else { aggression };
        }
        (branch.gain < 0.0 && branch.chance > 0.0).then_some(branch)
    }
}

fn collect(enemy: &EnemyPiece, branch: impl Fn(Rank) -> Option<Branch>) -> CombatOdds {
    let (mut branches, mut count) = ([Branch::default(); Rank::COUNT], 0);
    for branch in Rank::all().filter(|rank| enemy.chances[rank.index()] > 0.0).filter_map(branch) {
        branches[count] = branch;
        count += 1;
    }
    CombatOdds::merge(&branches[..count])
}

/// The chance of each rank that the enemy should give a hidden piece of ours.
fn apparent_ranks(own: &[OwnPiece], unmoved: bool) -> ByRank<f32> {
    let hidden = || own.iter().filter(|piece| piece.is_hidden());
    let movable = || hidden().filter(|piece| piece.rank().is_movable());
    let unmoved_movable = movable().filter(|piece| piece.is_unmoved()).count() as f32;
    let shares =
        if unmoved { [1.0, unmoved_movable / movable().count().max(1) as f32] } else { [0.0, 1.0] };
    let mut pool = [0.0; Rank::COUNT];
    for rank in hidden().map(|piece| piece.rank()) {
        pool[rank.index()] += shares[usize::from(rank.is_movable())];
    }
    let total = pool.iter().sum::<f32>().max(1e-6);
    pool.map(|count| count / total)
}
