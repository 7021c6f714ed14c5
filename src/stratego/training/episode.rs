//! One game of training, under the variant's own rules, and what its moves turned out to be worth.

use crate::game::{Rng, Search, Seat, Seed};
use crate::stratego::belief::Beliefs;
use crate::stratego::board::Board;
use crate::stratego::moves::RawMove;
use crate::stratego::network::{DISCOUNT, Memory, Networks, Scratch, draw, sigmoid, softmax};
use crate::stratego::player::alphabeta::{self, Effort};
use crate::stratego::player::weights::Weights;
use crate::stratego::position::Position;
use crate::stratego::view::View;

const TEACHER_NODES: u64 = 500;

/// The teacher's lead in points that the value starts by taking for odds of e to 1.
const DECISIVE_LEAD: f32 = 70.0;

/// Who plays a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Actor {
    /// Draws its moves from the policy.
    Learner,
    /// The alpha-beta search, with the beliefs that are being learned.
    Teacher,
    /// One who counts the ranks, looks no further than the next strike, and misjudges a move by
    /// up to so many points.
    Novice(u8),
    Random,
}

/// A move that the policy gives a smaller chance has next to nothing to teach.
const NEGLIGIBLE: f32 = 0.01;

/// One ply.
pub(super) struct Step {
    pub played: RawMove,
    /// The moves to learn it among, in the order of the legal ones. None after another's move.
    pub rivals: Vec<RawMove>,
    /// Minus the log of the policy's chance of it, whose mean is the entropy.
    pub surprisal: f32,
    /// The value before it, for RED, from -1 to 1.
    pub value: f32,
    /// The same by material alone.
    pub material: f32,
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
    /// The teacher against itself, believing only what it can count. The values are its own.
    pub fn taught(start: Position, seed: Seed) -> Self {
        Self::record(start, [Actor::Teacher; 2], |position, rivals| {
            let view = position.view(position.turn());
            let beliefs = Beliefs::counted(&view.board, view.seat.other());
            let (played, lead) =
                searched(view, &beliefs, rivals, Effort::nodes(TEACHER_NODES), seed);
            let value = signed(view.seat, sigmoid(lead / DECISIVE_LEAD));
            Step { played, rivals: rivals.to_vec(), surprisal: 0.0, value, material: value }
        })
    }

    /// A game with the networks' values.
    pub fn play(start: Position, actors: [Actor; 2], networks: &Networks, seed: Seed) -> Self {
        let (mut rng, mut memory, mut scratch) =
            (Rng::new(seed), Memory::default(), Scratch::default());
        let mut material = 0.0;
        Self::record(start, actors, |position, moves| {
            let (board, view) = (&position.board, position.view(position.turn()));
            let (enemy, mut rivals, mut surprisal) = (view.seat.other(), Vec::new(), 0.0);
            let played = match actors[view.seat.index()] {
                Actor::Learner => {
                    let chances = networks.logits(board, &memory, moves, &mut scratch);
                    softmax(chances);
                    let chosen = draw(chances, rng.unit());
                    for at in
                        (0..moves.len()).filter(|&at| chances[at] > NEGLIGIBLE || at == chosen)
                    {
                        rivals.push(moves[at]);
                    }
                    surprisal = -chances[chosen].max(1e-9).ln();
                    moves[chosen]
                }
                Actor::Teacher => {
                    let beliefs = Beliefs::sharpened(&view.board, enemy, (networks, &memory), 1.0);
                    searched(view, &beliefs, moves, Effort::nodes(TEACHER_NODES), seed).0
                }
                Actor::Novice(noise) => {
                    let beliefs = Beliefs::counted(&view.board, enemy);
                    searched(view, &beliefs, moves, Effort::careless(noise.into()), seed).0
                }
                Actor::Random => moves[rng.below(moves.len())],
            };
            memory.observe(board, played);
            let value = signed(view.seat, networks.value(board, &mut scratch));
            if board.history().last().is_some_and(|last| last.strike.is_some()) {
                material = signed(Seat::One, sigmoid(alphabeta::balance(board) / DECISIVE_LEAD));
            }
            Step { played, rivals, surprisal, value, material }
        })
    }

    /// Plays to the end. `step` is given the legal moves.
    fn record(
        mut position: Position,
        actors: [Actor; 2],
        mut step: impl FnMut(&Position, &[RawMove]) -> Step,
    ) -> Self {
        let (start, mut steps, mut moves) = (position.board.clone(), Vec::new(), Vec::new());
        loop {
            if let Some(ending) = position.ending() {
                return Self { start, actors, steps, result: ending.winner.map_or(0.0, sign) };
            }
            moves.clear();
            position.board.legal_moves().for_each(|legal| moves.push(legal));
            let step = step(&position, &moves);
            position.play(start.terrain.named_move(step.played)).expect("the move is legal");
            steps.push(step);
        }
    }

    /// For each ply, RED's λ-return: the values that follow, each counting `lambda` of the last.
    ///
    /// At each ply a share of the game, `adjudication`, counts as decided by material. That is
    /// heuristic-guided learning: it brings the reward near, where a result is mostly luck.
    pub fn returns(&self, lambda: f32, adjudication: f32) -> Vec<f32> {
        let mut returns = vec![0.0; self.steps.len()];
        let mut later = self.result;
        for (step, earlier) in self.steps.iter().zip(&mut returns).rev() {
            *earlier = DISCOUNT * later + adjudication * (step.material - later);
            later = step.value + lambda * (*earlier - step.value);
        }
        returns
    }
}

/// The value for RED of a seat's chance of winning.
fn signed(seat: Seat, chance: f32) -> f32 {
    sign(seat) * (2.0 * chance - 1.0)
}

fn searched(
    view: &View,
    beliefs: &Beliefs,
    moves: &[RawMove],
    effort: Effort,
    seed: Seed,
) -> (RawMove, f32) {
    let search = Search::new(seed).at(view.seat, view.ply());
    alphabeta::best(view, beliefs, moves, (&search, effort), &Weights::of(view.rules().variant))
}
