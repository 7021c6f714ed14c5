//! The moves that are worth a race: those that the policy favours, and those that the alpha-beta
//! search finds best.

use super::judgement::Situation;
use super::race::Entrant;
use super::root::{Root, RootMove};
use super::weights::Weights;
use crate::game::Rng;
use crate::stratego::moves::RawMove;
use crate::stratego::network::{Scratch, softmax};

/// The most favourites, and how far a favourite's preference may lie below the first's.
const FAVOURITES: usize = 6;
const GAP: f32 = 8.0;

/// No move counts as less likely than this, or no tactic could make up for it.
const LEAST_CHANCE: f32 = 1e-4;

/// The policy's opinion.
pub(super) struct Shortlist<'a> {
    weights: &'a Weights,
    /// Each move with the log of its chance, best first.
    preferences: Vec<(RawMove, f32)>,
}

impl<'a> Shortlist<'a> {
    /// The preferences get Gumbel noise, so that the first is a draw from the policy at a
    /// `temperature`.
    pub fn new(
        situation: &'a Situation,
        among: &[RawMove],
        temperature: f32,
        rng: &mut Rng,
    ) -> Self {
        let (networks, mut scratch) = (situation.judgement.networks, Scratch::default());
        let chances =
            networks.logits(&situation.view.board, &situation.memory, among, &mut scratch);
        softmax(chances);
        let noisy = |(&played, chance): (&RawMove, &f32)| {
            let gumbel = -(-rng.unit().max(1e-12).ln()).ln() as f32;
            (played, (chance + LEAST_CHANCE).ln() + temperature * gumbel)
        };
        let mut preferences: Vec<_> = among.iter().zip(&*chances).map(noisy).collect();
        preferences.sort_by(|one, other| other.1.total_cmp(&one.1));
        Self { weights: &situation.judgement.weights, preferences }
    }

    pub fn favourites(&self) -> Vec<RawMove> {
        let close = self.preferences.iter().take_while(|it| it.1 > self.preferences[0].1 - GAP);
        close.take(FAVOURITES).map(|&(played, _)| played).collect()
    }

    /// The moves that `root` has scored exactly. Each is preferred the less, the more it loses there.
    pub fn entrants(&self, root: &Root) -> Vec<Entrant> {
        let Weights { tactics, tolerance, .. } = *self.weights;
        let entrant = |scored: &RootMove| {
            let &(played, preference) = self.preferences.iter().find(|it| it.0 == scored.played)?;
            let loss = (root.best().sober_score() - scored.sober_score()).max(0.0);
            Some(Entrant::new(played, preference - tactics * (loss / tolerance.max(1e-3)).ln_1p()))
        };
        root.exact().filter_map(entrant).collect()
    }
}
