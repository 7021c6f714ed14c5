//! The combat table: the odds of every own piece against every enemy, looked up during the search.

use super::combat::{CombatModel, CombatOdds, EnemyPiece, OwnPiece};
use super::position::{THEM, US};
use crate::stratego::rank::Rank;

/// The gains that are worth a step, and a longer walk.
const GAIN_THRESHOLDS: [f32; 2] = [1.5, 7.0];

/// More than there are kinds of piece on either side, so that a set of them is one word.
const KINDS: usize = 64;

/// Our strike on an enemy, and its strike on us.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Matchup {
    pub attack: CombatOdds,
    pub threat: CombatOdds,
    /// The expected gain, at most 0, when the enemy can strike only as a scout from afar.
    pub scout_risk: f32,
}

impl Matchup {
    fn new(model: &CombatModel, own: OwnPiece, enemy: &EnemyPiece) -> Self {
        let as_scout = model.threat_branch(own, enemy, Rank::Scout);
        Self {
            attack: if own.rank().is_movable() {
                model.attack(own, enemy)
            } else {
                CombatOdds::default()
            },
            threat: model.threat(own, enemy),
            scout_risk: as_scout.map_or(0.0, |branch| branch.chance * branch.gain),
        }
    }
}

pub(super) struct CombatTable {
    matchups: Vec<[Matchup; OwnPiece::COUNT]>,
    /// By threshold, side and kind: the set of the other side's kinds that it gains by striking.
    victims: [[[u64; KINDS]; 2]; GAIN_THRESHOLDS.len()],
}

impl Default for CombatTable {
    fn default() -> Self {
        Self { matchups: Vec::new(), victims: [[[0; _]; _]; _] }
    }
}

impl CombatTable {
    /// Fills in only what `own` pieces are, or can become by moving and striking.
    pub fn new(model: &CombatModel, own: &[OwnPiece], enemies: &[EnemyPiece]) -> Self {
        let mut needed = [false; OwnPiece::COUNT];
        for piece in own.iter().flat_map(|&piece| [piece, piece.moved(), piece.shown()]) {
            needed[usize::from(piece.0)] = true;
        }
        let row = |enemy| {
            std::array::from_fn(|own| {
                if needed[own] {
                    Matchup::new(model, OwnPiece(own as u8), enemy)
                } else {
                    Matchup::default()
                }
            })
        };
        let mut table = Self { matchups: enemies.iter().map(row).collect(), ..Self::default() };
        for (enemy, row) in table.matchups.iter().enumerate() {
            for (own, matchup) in row.iter().enumerate() {
                for (victims, least) in table.victims.iter_mut().zip(GAIN_THRESHOLDS) {
                    victims[US][own] |= u64::from(matchup.attack.mean > least) << enemy;
                    victims[THEM][enemy] |= u64::from(matchup.threat.mean < -least) << own;
                }
            }
        }
        table
    }

    #[inline]
    pub fn matchup(&self, own: OwnPiece, enemy: usize) -> &Matchup {
        &self.matchups[enemy][usize::from(own.0)]
    }

    /// Whether `side` gains, or gains `much`, when one kind of piece strikes another.
    #[inline]
    pub fn gains(&self, side: usize, attacker: usize, victim: usize, much: bool) -> bool {
        self.victims[usize::from(much)][side][attacker % KINDS] >> victim & 1 == 1
    }
}
