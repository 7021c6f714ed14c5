//! The search of the learned player: the policy's likeliest moves race each other through short
//! rollouts, in worlds that are drawn from the beliefs.

use crate::game::{Result, Rng, Search, Seat, SquareIndex};
use crate::stratego::belief::Beliefs;
use crate::stratego::board::Board;
use crate::stratego::moves::{Move, RawMove};
use crate::stratego::network::{DISCOUNT, Memory, Networks, Scratch, draw, softmax};
use crate::stratego::sampler::Sampler;
use crate::stratego::view::View;

const DEFAULT_NODES: u64 = 10_000;

/// The plies of a rollout after its first move.
const PLIES: usize = 4;

/// The most entrants, and how far an entrant's preference may lie below the best.
const FIELD: usize = 8;
const GAP: f32 = 6.0;

/// The scale of the Gumbel noise, by which close moves take turns.
const NOISE: f32 = 0.3;

/// What a unit of preference is worth in chance of winning: always, and for each unit of variance
/// in an entrant's mean.
const TEMPERATURE: f64 = 0.003;
const SHRINKAGE: f64 = 10.0;

/// The standard errors behind the leader at which an entrant drops out.
const REACH: f64 = 2.0;

/// The move of the seat on turn. It fails if no army fits what the seat was told.
pub(in crate::stratego) fn best_move(
    networks: &Networks,
    view: &View,
    search: &Search,
) -> Result<Move> {
    view.check_can_move()?;
    let mut race = Race::new(networks, view, search)?;
    while race.entrants.len() > 1 && race.advance(search.node_limit(DEFAULT_NODES)) {}
    Ok(view.board.terrain.named_move(race.entrants[0].played))
}

/// A legal move in the race.
#[derive(Debug, Clone, Copy)]
struct Entrant {
    played: RawMove,
    /// The log of the policy's chance of it, with noise.
    preference: f32,
    /// The sum of its rollouts' values.
    total: f64,
}

/// The rollouts of every entrant in one world.
struct Heat {
    values: Vec<f32>,
    nodes: u64,
}

struct Race<'a> {
    networks: &'a Networks,
    view: &'a View,
    search: &'a Search<'a>,
    memory: Memory,
    sampler: Sampler,
    hidden: Vec<SquareIndex>,
    /// Best first, and never empty.
    entrants: Vec<Entrant>,
    worlds: u64,
    /// The sum of squares of the entrants about their world's mean, and its degrees of freedom.
    scatter: (f64, f64),
    nodes: u64,
}

impl<'a> Race<'a> {
    fn new(networks: &'a Networks, view: &'a View, search: &'a Search) -> Result<Self> {
        let (board, memory, mut rng) = (&view.board, Memory::of(&view.board), search.rng(0));
        let moves: Vec<RawMove> = board.legal_moves().collect();
        let mut chances = networks.logits(board, &memory, &moves, &mut Scratch::default()).to_vec();
        softmax(&mut chances);
        let entrant = |(played, chance): (RawMove, f32)| {
            let gumbel = -(-rng.unit().max(1e-12).ln()).ln() as f32;
            Entrant { played, preference: (chance + 1e-6).ln() + NOISE * gumbel, total: 0.0 }
        };
        let mut entrants: Vec<Entrant> = moves.into_iter().zip(chances).map(entrant).collect();
        entrants.sort_by(|one, other| other.preference.total_cmp(&one.preference));
        let close = entrants.partition_point(|it| it.preference > entrants[0].preference - GAP);
        entrants.truncate(close.clamp(2, FIELD));
        let beliefs = Beliefs::learned(board, view.seat.other(), networks);
        let hidden = board.terrain.printed(beliefs.counts().hidden()).collect();
        let sampler = Sampler::new(board.rules.variant, &beliefs)?;
        let (worlds, scatter, nodes) = Default::default();
        Ok(Self {
            networks,
            view,
            search,
            memory,
            sampler,
            hidden,
            entrants,
            worlds,
            scatter,
            nodes,
        })
    }

    /// The variance of a rollout's value, beside the others of its world.
    fn variance(&self) -> f64 {
        (self.scatter.0 + 0.02) / (self.scatter.1 + 2.0)
    }

    /// An entrant's mean value, shrunk toward the policy's opinion: the more, the noisier it is.
    fn merit(&self, entrant: &Entrant) -> f64 {
        let worlds = self.worlds.max(1) as f64;
        let trust = TEMPERATURE + SHRINKAGE * self.variance() / worlds;
        entrant.total / worlds + trust * f64::from(entrant.preference)
    }

    /// Runs a round of worlds, and drops the entrants that are out of reach. It says whether the
    /// round was complete. Worlds are counted in order, so threads change nothing.
    fn advance(&mut self, limit: u64) -> bool {
        let usual = self.nodes.checked_div(self.worlds).unwrap_or(u64::MAX).max(1);
        let round = (self.worlds / 2).clamp(4, 64).min((limit - self.nodes) / usual).max(1);
        let end = self.worlds + round;
        for heat in self.search.map(self.worlds..end, |world| self.heat(world)) {
            let Some(heat) = heat.filter(|heat| heat.nodes <= limit - self.nodes) else { break };
            self.record(&heat);
        }
        let mut entrants = std::mem::take(&mut self.entrants);
        entrants.sort_by(|one, other| self.merit(other).total_cmp(&self.merit(one)));
        let error = (2.0 * self.variance() / self.worlds as f64).sqrt();
        let least = self.merit(&entrants[0]) - REACH * error;
        entrants.truncate(entrants.partition_point(|it| self.merit(it) > least).max(2));
        self.entrants = entrants;
        self.worlds == end
    }

    fn record(&mut self, Heat { values, nodes }: &Heat) {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        for (entrant, &value) in self.entrants.iter_mut().zip(values) {
            entrant.total += f64::from(value);
            self.scatter.0 += f64::from(value - mean).powi(2);
        }
        self.scatter.1 += (values.len() - 1) as f64;
        (self.worlds, self.nodes) = (self.worlds + 1, self.nodes + nodes);
    }

    /// The board with a rank drawn for each hidden enemy.
    fn world(&self, rng: &mut Rng) -> Option<Board> {
        let mut board = self.view.board.clone();
        for (&square, rank) in self.hidden.iter().zip(self.sampler.draw(rng).ok()?) {
            board.assume(self.view.seat.other(), square, rank);
        }
        Some(board)
    }

    /// Every entrant meets the same random numbers, so that luck cancels in their differences.
    fn heat(&self, world: u64) -> Option<Heat> {
        let mut rng = self.search.proceed().ok().map(|()| self.search.rng(1 + world))?;
        let (board, scratch) = (self.world(&mut rng)?, Scratch::default());
        let mut rollout =
            Rollout { networks: self.networks, board, scratch, moves: Vec::new(), nodes: 0 };
        let value =
            |entrant: &Entrant| rollout.run(entrant.played, self.memory.clone(), &mut rng.clone());
        let values = self.entrants.iter().map(value).collect();
        Some(Heat { values, nodes: rollout.nodes })
    }
}

struct Rollout<'a> {
    networks: &'a Networks,
    board: Board,
    scratch: Scratch,
    moves: Vec<RawMove>,
    /// The moves that the policy has scored, and the pieces that the value has.
    nodes: u64,
}

impl Rollout<'_> {
    /// Plays a move and then a few of the policy's, each side on what it would know, and
    /// gives the first mover's chance of winning. It leaves the board as it was.
    fn run(&mut self, mut played: RawMove, mut memory: Memory, rng: &mut Rng) -> f32 {
        let (seat, start) = (self.board.turn(), self.board.history().len());
        let for_seat = |mover: Seat, value: f32| if mover == seat { value } else { 1.0 - value };
        let value = loop {
            let board = &mut self.board;
            memory.observe(board, played);
            board.play(played, board.judge(played, board));
            self.nodes += 1;
            if let Some(ending) = board.ending(|side| board.has_move(side)) {
                break ending.score(seat) as f32;
            }
            if board.history().len() > start + PLIES {
                self.nodes += board.occupied().len() as u64 / 2;
                break for_seat(board.turn(), self.networks.value(board, &mut self.scratch));
            }
            self.moves.clear();
            board.legal_moves().for_each(|legal| self.moves.push(legal));
            self.nodes += self.moves.len() as u64;
            let chances = self.networks.logits(board, &memory, &self.moves, &mut self.scratch);
            softmax(chances);
            played = self.moves[draw(chances, rng.unit())];
        };
        let length = self.board.history().len() - start;
        (0..length).for_each(|_| _ = self.board.undo());
        0.5 + (value - 0.5) * DISCOUNT.powi(length as i32)
    }
}
