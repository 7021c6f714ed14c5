//! The games that trained networks must win to replace the shipped ones.

use crate::game::{Code, Purpose, Result, Search, Seat, Seed};
use crate::stratego::layout::Layout;
use crate::stratego::moves::RawMove;
use crate::stratego::network::Networks;
use crate::stratego::player::choose::choose;
use crate::stratego::player::judgement::Judgement;
use crate::stratego::position::Position;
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
            let mut judgement = Judgement::of(self.variant);
            if view.seat() == seat {
                judgement.networks = &self.networks;
            }
            let search = search.with_nodes(self.nodes).unexplained().at(view.seat(), view.ply());
            let moves: Vec<RawMove> = view.board.legal_moves().collect();
            let chosen = choose(view, &moves, &search, &judgement, &mut |_| {}).best;
            position.play(chosen)?;
        }
    }
}
