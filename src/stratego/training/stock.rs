//! What costs more to make than to learn from: setups, and the teacher's games. Each is made from
//! its number when it is first drawn, and then serves again.

use std::sync::OnceLock;

use super::episode::Episode;
use crate::game::{Purpose, Rng, Seat, Seed};
use crate::stratego::layout::Layout;
use crate::stratego::position::Position;
use crate::stratego::variant::Variant;

/// For each seat.
const SETUPS: usize = 8_192;

/// The teacher's games hold about so many plies in all.
const TAUGHT_PLIES: usize = 160_000;

pub(super) struct Stock {
    variant: Variant,
    seed: Seed,
    setups: Vec<[OnceLock<Layout>; 2]>,
    games: Vec<OnceLock<Episode>>,
}

impl Stock {
    pub fn new(variant: Variant, seed: Seed) -> Self {
        let usual_plies = if variant == Variant::Classic { 600 } else { 300 };
        let setups = std::iter::repeat_with(Default::default).take(SETUPS).collect();
        let games =
            std::iter::repeat_with(OnceLock::new).take(TAUGHT_PLIES / usual_plies).collect();
        Self { variant, seed, setups, games }
    }

    /// Setups as players meet them: most made with more or less care, and some at random.
    pub fn deal(&self, rng: &mut Rng) -> Position {
        let layouts = Seat::BOTH.map(|seat| {
            if rng.below(8) == 0 {
                return Layout::random(self.variant, seat, rng);
            }
            let number = rng.below(SETUPS);
            let layout = self.setups[number][seat.index()].get_or_init(|| {
                let mut rng = self.seed.stream(Purpose::Deploy, seat as u64, number as u64);
                Layout::annealed(self.variant, seat, [1.0, 1.0, 1.8, 3.0][number % 4], &mut rng)
            });
            if rng.below(2) == 0 { layout.promoted(seat) } else { *layout }
        });
        Position::of_legal(self.variant.into(), layouts)
    }

    /// A game of the teacher against itself.
    pub fn lesson(&self, rng: &mut Rng) -> &Episode {
        let number = rng.below(self.games.len());
        self.games[number].get_or_init(|| {
            let seed = self.seed.derive(Purpose::Part, number as u64, u64::MAX - 1);
            Episode::taught(self.deal(&mut Rng::new(seed)), seed)
        })
    }
}
