//! The games that trained networks must win to replace the shipped ones.

use crate::game::{Code, Purpose, Result, Seed};
use crate::stratego::network::Networks;
use crate::stratego::player::judgement::Judgement;
use crate::stratego::player::pair::play_pair;
use crate::stratego::variant::Variant;

/// `level=hard` with new networks, against itself with the shipped ones.
pub(crate) struct Gate {
    variant: Variant,
    networks: Networks,
    nodes: u64,
    seed: Seed,
}

impl Gate {
    pub fn new(variant: Variant, file: Vec<u8>, nodes: u64, seed: Seed) -> Result<Self> {
        let other =
            || Code::BadArgument.because("these are not networks that this program trained");
        Ok(Self { variant, networks: Networks::read(file.into()).ok_or_else(other)?, nodes, seed })
    }

    /// The networks' half points, from 0 to 4, in two games with the same setups and both colours.
    pub fn play_pair(&self, pair: u64) -> usize {
        // No training game has this second number.
        let seed = self.seed.derive(Purpose::Part, pair, u64::MAX);
        let trained = Judgement { networks: &self.networks, ..Judgement::of(self.variant) };
        let points =
            play_pair(self.variant, &[trained, Judgement::of(self.variant)], self.nodes, seed);
        (2.0 * points.iter().sum::<f32>()) as usize
    }
}
