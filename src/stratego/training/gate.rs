//! The games that trained networks must win to replace the built-in player.

use crate::game::{Code, Player, Purpose, Result, Search, Seat, Seed};
use crate::stratego::layout::Layout;
use crate::stratego::network::Networks;
use crate::stratego::player::{BuiltIn, rollout};
use crate::stratego::position::Position;
use crate::stratego::variant::Variant;

/// Networks with their search, against `level=hard` at its usual limit.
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
    pub fn play_pair(&self, pair: u64) -> Result<usize> {
        // No training game has this second number.
        let seed = self.seed.derive(Purpose::Part, pair, u64::MAX);
        let stream = |seat| seed.stream(Purpose::Deploy, seat as u64, 0);
        let layouts = Seat::BOTH.map(|seat| Layout::strong(self.variant, seat, &mut stream(seat)));
        let start = Position::of_legal(self.variant.into(), layouts);
        Seat::BOTH.into_iter().map(|seat| self.play(start.clone(), seat, &Search::new(seed))).sum()
    }

    fn play(&self, mut position: Position, seat: Seat, search: &Search) -> Result<usize> {
        loop {
            if let Some(ending) = position.ending() {
                return Ok((2.0 * ending.score(seat)) as usize);
            }
            let view = position.view(position.turn());
            let chosen = if view.seat() == seat {
                let search = search.with_nodes(self.nodes).at(seat, view.ply());
                rollout::best_move(&self.networks, view, &search)?
            } else {
                BuiltIn::default().best_move(view, search)?
            };
            position.play(chosen)?;
        }
    }
}
