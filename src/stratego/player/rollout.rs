//! Rollouts: a move and then a few of the policy's, in a world that is drawn from the beliefs.

use super::judgement::{Judgement, Situation};
use crate::game::{Rng, Seat, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::moves::RawMove;
use crate::stratego::network::{DISCOUNT, Scratch, draw, softmax};
use crate::stratego::sampler::Sampler;

/// The most plies of a rollout, whatever is being tuned.
const LONGEST: usize = 100;

/// The boards that fit what the seat on turn knows.
pub(super) struct Worlds<'a> {
    situation: &'a Situation<'a>,
    sampler: Sampler,
    hidden: Vec<SquareIndex>,
}

impl<'a> Worlds<'a> {
    /// `None` if no army fits what the seat was told.
    pub fn new(situation: &'a Situation) -> Option<Self> {
        let (board, beliefs) = (&situation.view.board, &situation.beliefs);
        let hidden = board.terrain.printed(beliefs.counts().hidden()).collect();
        let sampler = Sampler::new(board.rules.variant, beliefs).ok()?;
        Some(Self { situation, sampler, hidden })
    }

    /// The mean of a move's rollouts in the worlds of these streams.
    pub fn mean(&self, played: RawMove, streams: impl ExactSizeIterator<Item = Rng>) -> f64 {
        let count = streams.len() as f64;
        let value =
            |mut rng| self.draw(&mut rng).map_or(0.5, |mut it| it.roll_out(played, &mut rng));
        streams.map(value).map(f64::from).sum::<f64>() / count
    }

    /// The board with a rank drawn for each hidden enemy.
    pub fn draw(&self, rng: &mut Rng) -> Option<World<'a>> {
        let (situation, mut board) = (self.situation, self.situation.view.board.clone());
        for (&square, rank) in self.hidden.iter().zip(self.sampler.draw(rng).ok()?) {
            board.assume(board.turn().other(), square, rank);
        }
        let (scratch, moves) = Default::default();
        Some(World { situation, board, scratch, moves, nodes: 0 })
    }
}

/// A board with every rank.
pub(super) struct World<'a> {
    situation: &'a Situation<'a>,
    board: Board,
    scratch: Scratch,
    moves: Vec<RawMove>,
    /// The moves that were played or scored, and half the pieces that were valued.
    pub nodes: u64,
}

impl World<'_> {
    /// Plays a move and then a few of the policy's, each side on what it would know, and
    /// gives the first mover's chance of winning. It leaves the board as it was.
    pub fn roll_out(&mut self, mut played: RawMove, rng: &mut Rng) -> f32 {
        let Judgement { networks, weights } = self.situation.judgement;
        let (seat, mut memory) = (self.board.turn(), self.situation.memory.clone());
        let for_seat = |mover: Seat, value: f32| if mover == seat { value } else { 1.0 - value };
        let start = self.board.history().len();
        let horizon = start + (weights.foresight.round() as usize).min(LONGEST);
        let value = loop {
            let board = &mut self.board;
            memory.observe(board, played);
            board.play(played, board.judge(played, board));
            self.nodes += 1;
            if let Some(ending) = board.ending(|side| board.has_move(side)) {
                break ending.score(seat) as f32;
            }
            if board.history().len() > horizon {
                self.nodes += board.occupied().len() as u64 / 2;
                break for_seat(board.turn(), networks.value(board, &mut self.scratch));
            }
            self.moves.clear();
            board.legal_moves().for_each(|legal| self.moves.push(legal));
            self.nodes += self.moves.len() as u64;
            let chances = networks.logits(board, &memory, &self.moves, &mut self.scratch);
            softmax(chances);
            played = self.moves[draw(chances, rng.unit())];
        };
        let plies = start..self.board.history().len();
        plies.clone().for_each(|_| _ = self.board.undo());
        plies.fold(value - 0.5, |lead, _| lead * DISCOUNT) + 0.5
    }
}
