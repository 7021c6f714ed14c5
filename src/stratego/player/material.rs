//! Material: the value of each rank, and of keeping it hidden, given the armies that are left.

use super::weights::Weights;
use crate::game::Seat;
use crate::stratego::belief::Beliefs;
use crate::stratego::board::Board;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::{ByRank, Rank};
use crate::stratego::variant::Variant;

/// One side's pieces, as expected numbers and as points.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Army {
    pub count: ByRank<f32>,
    /// How many pieces have not shown their rank.
    pub hidden: f32,
    value: ByRank<f32>,
    /// What a piece loses by showing its rank.
    information: ByRank<f32>,
}

impl Army {
    fn count_on(board: &Board, seat: Seat, beliefs: &Beliefs) -> Self {
        let mut army = Self::default();
        for square in board.side(seat) {
            let piece = board.piece(square);
            army.hidden += f32::from(!piece.shown);
            match piece.rank {
                Some(rank) => army.count[rank.index()] += 1.0,
                None => (army.count.iter_mut().zip(beliefs.at(square)))
                    .for_each(|(count, &chance)| *count += chance as f32),
            }
        }
        army
    }

    pub fn of(&self, rank: Rank) -> f32 {
        self.count[rank.index()]
    }

    pub fn sum(&self, each: impl Fn(Rank) -> f32) -> f32 {
        Rank::all().filter(|rank| rank.is_movable()).map(|rank| self.of(rank) * each(rank)).sum()
    }

    /// Sets each rank's value to this side, from what it is worth in a fight.
    fn set_values(
        &mut self,
        combat_values: &ByRank<f32>,
        enemy: &Self,
        variant: Variant,
        weights: &Weights,
    ) {
        let unexplored = enemy.hidden / variant.army_size() as f32;
        let spy_kills =
            |rank| rank != Rank::Spy && variant.strike(Rank::Spy, rank).result == StrikeResult::Win;
        let spy_victims =
            enemy.sum(|rank| f32::from(spy_kills(rank)) * combat_values[rank.index()]);
        // The last pieces that can move stand between their side and defeat.
        let scarcity = 100.0 / self.sum(|_| 1.0).max(1.0).powi(2);
        let miners = weights.miners * enemy.of(Rank::Bomb).min(2.0) / 2.0;
        for rank in Rank::all().filter(|rank| rank.is_movable()) {
            let ability = match rank {
                Rank::Miner => miners / self.of(rank).max(0.7),
                Rank::Scout => weights.scout * unexplored * 8.0 / self.of(rank).max(2.0),
                Rank::Spy => weights.spy * spy_victims,
                _ => 0.0,
            };
            self.value[rank.index()] = combat_values[rank.index()] + ability + scarcity;
        }
        self.value[Rank::Bomb.index()] = weights.bomb;
    }

    fn set_information_values(&mut self, share: f32, bomb: f32, variant: Variant) {
        // A secret is worth less as the ranks that it might be run out.
        let secrecy = (self.hidden / variant.army_size() as f32).sqrt();
        self.information = self.value.map(|value| value * share * secrecy);
        self.information[Rank::Bomb.index()] = bomb;
    }

    /// What this side loses when a piece fights, and is captured or not.
    pub fn loss(&self, rank: Rank, hidden: bool, captured: bool) -> f32 {
        f32::from(captured) * self.value[rank.index()]
            + f32::from(hidden) * self.information[rank.index()]
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Material {
    pub own: Army,
    pub enemy: Army,
    /// Own points less the enemy's, and the same as a share of both, from -1 to 1.
    pub balance: f32,
    pub lead: f32,
    /// The value of our cheapest piece that can move.
    pub cheapest: f32,
}

impl Material {
    const OWN_FLAG: f32 = 500.0;

    pub fn new(board: &Board, seat: Seat, beliefs: &Beliefs, weights: &Weights) -> Self {
        let variant = board.rules.variant;
        let [mut own, mut enemy] =
            [seat, seat.other()].map(|side| Army::count_on(board, side, beliefs));
        let (mut combat_values, mut stronger) = ([0.0; Rank::COUNT], 0.0);
        for rank in Rank::all().filter(|rank| rank.is_movable()) {
            let peers = (own.of(rank) + enemy.of(rank)) / 2.0;
            let place: f32 = 1.0 + stronger + peers.max(1.0) / 2.0;
            combat_values[rank.index()] =
                weights.body + 100.0 * (1.5 / place).powf(1.0 + weights.steepness);
            stronger += peers.max(0.2);
        }
        own.set_values(&combat_values, &enemy, variant, weights);
        enemy.set_values(&combat_values, &own, variant, weights);
        let [ours, theirs] = [own, enemy].map(|army| army.sum(|rank| combat_values[rank.index()]));
        let (balance, lead) = (ours - theirs, (ours - theirs) / (ours + theirs).max(1.0));

        enemy.value = enemy.value.map(|value| value * (1.0 + 2.0 * weights.trade * lead).max(0.7));
        own.set_information_values(weights.own_secret, weights.bomb_secret / 2.0, variant);
        enemy.set_information_values(weights.enemy_secret, weights.bomb_secret, variant);
        let progress_bonus = progress_bonus(board, lead, weights);
        enemy.information = enemy.information.map(|information| information + progress_bonus);
        enemy.value = enemy.value.map(|value| value + progress_bonus / 2.0);
        own.value[Rank::Flag.index()] = Self::OWN_FLAG;
        // A side that is behind has more to gain from a gamble on the flag.
        enemy.value[Rank::Flag.index()] = weights.flag + (-balance).clamp(0.0, 200.0);
        let present = Rank::all().filter(|&rank| rank.is_movable() && own.of(rank) > 0.0);
        let cheapest = present.map(|rank| own.value[rank.index()]).fold(Self::OWN_FLAG, f32::min);
        Self { own, enemy, balance, lead, cheapest }
    }
}

/// How much of the nearer limit of plies has been used, from 0 to 1.
pub(super) fn lateness(board: &Board) -> f32 {
    let spent = |plies: f32, limit: u32| if limit == 0 { 0.0 } else { plies / limit as f32 };
    let (quiet, plies) = (board.repetition().quiet_plies as f32, board.history().len() as f32);
    spent(quiet, board.rules.max_quiet).max(spent(plies, board.rules.max_plies))
}

/// A bonus for progress, which grows while nothing happens and as a draw comes near.
fn progress_bonus(board: &Board, lead: f32, weights: &Weights) -> f32 {
    let (quiet, lateness) = (board.repetition().quiet_plies as f32, lateness(board));
    let waiting = weights.impatience * quiet.min(1_000.0) + 40.0 * lateness.powi(4);
    waiting * (1.0 + 2.0 * lead).max(0.2) + weights.eagerness * 2.0 * lead.max(0.0)
}
