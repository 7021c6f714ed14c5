//! One game of training, under the variant's own rules, and what its moves turned out to be worth.

use crate::game::{Level, Rng, Search, Seat, Seed};
use crate::stratego::board::Board;
use crate::stratego::moves::RawMove;
use crate::stratego::network::{DISCOUNT, Memory, Networks, Scratch, draw, softmax};
use crate::stratego::player::choose::choose;
use crate::stratego::player::weights::Weights;
use crate::stratego::position::Position;

/// Who plays a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Actor {
    /// Draws its moves from the policy.
    Learner,
    /// The alpha-beta player, or at `random` any move.
    Engine(Level),
}

/// One ply.
pub(super) struct Step {
    /// The move's place among the legal ones.
    pub chosen: usize,
    /// The value before it, for RED, from -1 to 1.
    pub value: f32,
}

pub(super) struct Episode {
    pub start: Board,
    pub actors: [Actor; 2],
    pub steps: Vec<Step>,
    /// For RED: 1, 0 or -1.
    pub result: f32,
}

/// 1 for RED, and -1 for BLUE.
pub(super) fn sign(seat: Seat) -> f32 {
    if seat == Seat::One { 1.0 } else { -1.0 }
}

impl Episode {
    const ENGINE_NODES: u64 = 500;

    pub fn play(
        mut position: Position,
        actors: [Actor; 2],
        networks: &Networks,
        seed: Seed,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let (start, mut memory) = (position.board.clone(), Memory::default());
        let (mut steps, mut scratch, mut moves) = (Vec::new(), Scratch::default(), Vec::new());
        loop {
            if let Some(ending) = position.ending() {
                return Self { start, actors, steps, result: ending.winner.map_or(0.0, sign) };
            }
            let (board, seat) = (&position.board, position.turn());
            moves.clear();
            board.legal_moves().for_each(|legal| moves.push(legal));
            let chosen = match actors[seat.index()] {
                Actor::Learner => {
                    let chances = networks.logits(board, &memory, &moves, &mut scratch);
                    softmax(chances);
                    draw(chances, rng.unit())
                }
                Actor::Engine(Level::Random) => rng.below(moves.len()),
                Actor::Engine(level) => engine_move(&position, &moves, level, seed),
            };
            let value = sign(seat) * (2.0 * networks.value(board, &mut scratch) - 1.0);
            steps.push(Step { chosen, value });
            memory.observe(board, moves[chosen]);
            position.play(board.terrain.named_move(moves[chosen])).expect("the move is legal");
        }
    }

    /// For each ply, RED's λ-return: the values that follow, each counting `lambda` of the last.
    pub fn returns(&self, lambda: f32) -> Vec<f32> {
        let mut returns = vec![0.0; self.steps.len()];
        let mut later = self.result;
        for (step, earlier) in self.steps.iter().zip(&mut returns).rev() {
            *earlier = DISCOUNT * later;
            later = step.value + lambda * (*earlier - step.value);
        }
        returns
    }
}

fn engine_move(position: &Position, moves: &[RawMove], level: Level, seed: Seed) -> usize {
    let view = position.view(position.turn());
    let search = Search::new(seed).with_level(level).with_nodes(Episode::ENGINE_NODES);
    let search = search.unexplained().at(view.seat, view.ply());
    let best = choose(view, moves, &search, &Weights::of(view.rules().variant), &mut |_| {}).best;
    moves.iter().position(|&legal| view.board.terrain.named_move(legal) == best).unwrap_or(0)
}
