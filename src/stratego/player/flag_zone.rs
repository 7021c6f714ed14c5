//! The ways to our flag, and how much an enemy on each square threatens them.

use super::geometry::{Distances, distances};
use super::weights::Weights;
use crate::game::{Bitboard, Seat, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::rank::{ByRank, Rank};

/// How an enemy comes at a gate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    Walk,
    /// As a scout, which need only get the flag in sight.
    Dash,
}

/// A square next to the flag. An enemy that takes it must be struck at once.
pub(super) struct Gate {
    pub is_bomb: bool,
    /// The steps to it for an enemy miner, and for any piece that must go round our bombs.
    through_bombs: Distances,
    round_bombs: Distances,
    /// The slides that a scout needs before it sees the flag across this gate.
    slides: Distances,
    within: [Bitboard; Self::RACE + 2],
}

impl Gate {
    /// The most steps of a raid that the search follows.
    pub const RACE: usize = 4;

    fn new(board: &Board, flag: SquareIndex, bombs: Bitboard, square: SquareIndex) -> Self {
        let (terrain, is_bomb) = (board.terrain, bombs.contains(square));
        let walk = |open| distances(square.bit(), open, |front| terrain.adjacent(front));
        let round_bombs = walk(terrain.land - flag.bit() - bombs);
        // A piece that is known to move is taken to be out of the way in time.
        let stays = |&at: &SquareIndex| !board.piece(at).is_movable();
        let open = terrain.land - board.occupied().into_iter().filter(stays).collect();
        let across = open - (terrain.neighbours(flag) - square.bit());
        let slide = |front: Bitboard| {
            front.into_iter().fold(Bitboard::EMPTY, |ends, from| ends | terrain.slides(from, open))
        };
        let within = |steps| {
            terrain
                .land
                .into_iter()
                .filter(|at| usize::from(round_bombs[at.index()]) <= steps)
                .collect()
        };
        Self {
            is_bomb,
            through_bombs: walk(terrain.land - flag.bit()),
            round_bombs,
            slides: distances(terrain.slides(flag, across) & across, open, slide),
            within: std::array::from_fn(within),
        }
    }

    /// The steps from `square` for a guard, or an enemy that is no miner.
    pub fn steps(&self, square: SquareIndex) -> usize {
        self.round_bombs[square.index()].into()
    }

    /// The squares at most `steps` away, which is up to one more than [`Self::RACE`].
    pub fn within(&self, steps: usize) -> Bitboard {
        self.within[steps]
    }

    /// The moves that an enemy on `square` needs.
    pub fn moves(&self, square: SquareIndex, approach: Approach) -> usize {
        match approach {
            Approach::Walk => self.steps(square),
            Approach::Dash => self.slides[square.index()].into(),
        }
    }
}

pub(super) struct Fort {
    pub flag: Option<SquareIndex>,
    pub gates: Vec<Gate>,
    pub gate_squares: Bitboard,
    /// The loss when an enemy takes a gate and cannot be driven off.
    pub breach: f32,
    /// The menace of an enemy that stands on a gate, and of a scout that sees the flag.
    menace: f32,
    dash: f32,
    /// The share of its menace that an intruder keeps for each move that it has to make.
    fading: f32,
}

impl Fort {
    pub fn new(board: &Board, seat: Seat, lead: f32, weights: &Weights) -> Self {
        let [flags, bombs] = [Rank::Flag, Rank::Bomb]
            .map(|rank| board.select(seat, |piece| piece.rank == Some(rank)));
        // The fewer pieces could be the flag, the more surely an intruder heads for it.
        let decoys = board.select(seat, |piece| !piece.moved && !piece.shown).len();
        let exposure = (6.0 / decoys.max(6) as f32).sqrt();
        // With a lead, a raid on the flag is the one way left to lose.
        let stakes = exposure * (1.0 + weights.caution * lead.max(0.0));
        let gates = flags.into_iter().flat_map(|flag| {
            let squares = board.terrain.neighbours(flag).into_iter();
            squares.map(move |square| Gate::new(board, flag, bombs, square))
        });
        Self {
            flag: flags.first(),
            gates: gates.collect(),
            gate_squares: board.terrain.adjacent(flags),
            breach: weights.breach * stakes,
            menace: weights.menace * stakes,
            dash: weights.dash * stakes,
            fading: 1.0 / (1.0 + weights.fade),
        }
    }

    /// The danger to `gate` from an enemy on `square`, for each rank that it may have.
    pub fn menace(&self, gate: &Gate, square: SquareIndex, approach: Approach) -> ByRank<f32> {
        let faded = |moves: &Distances| self.fading.powi(moves[square.index()].into());
        let mut menace = [0.0; Rank::COUNT];
        match approach {
            Approach::Dash => menace[Rank::Scout.index()] = self.dash * faded(&gate.slides),
            Approach::Walk => {
                let [round, through] =
                    [&gate.round_bombs, &gate.through_bombs].map(|way| self.menace * faded(way));
                menace[..Rank::Bomb.index()].fill(f32::from(!gate.is_bomb) * round);
                // The way through another bomb is likelier to be blocked, or never tried.
                menace[Rank::Miner.index()] = round.max(through / 2.0);
            }
        }
        menace
    }

    /// The greatest danger to any gate from an enemy that walks from `square`, for each rank.
    pub fn greatest_menace(&self, square: SquareIndex) -> ByRank<f32> {
        let menaces = self.gates.iter().map(|gate| self.menace(gate, square, Approach::Walk));
        menaces.fold([0.0; Rank::COUNT], |most, more| {
            std::array::from_fn(|rank| most[rank].max(more[rank]))
        })
    }
}
