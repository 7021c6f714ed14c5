//! The flag zone, like chess's king zone: the ways in, and the threat to them from each square.

use super::combat::EnemyPiece;
use super::weights::Weights;
use crate::game::{Bitboard, Seat, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::distance::{Distances, distances};
use crate::stratego::rank::{ByRank, Rank};

/// How an enemy comes at an entrance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    Walk,
    /// As a scout, which need only get the flag in sight.
    Slide,
}

/// A square next to the flag. An enemy that takes it must be struck at once.
pub(super) struct Entrance {
    pub is_bomb: bool,
    /// The steps to it for an enemy miner, and for any piece that must go round our bombs.
    through_bombs: Distances,
    round_bombs: Distances,
    /// The slides that a scout needs before it sees the flag across this entrance.
    slides: Distances,
    within: [Bitboard; Self::RACE + 2],
}

impl Entrance {
    /// The most steps of an attack that the search follows.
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
            Approach::Slide => self.slides[square.index()].into(),
        }
    }
}

pub(super) struct FlagZone {
    pub flag: Option<SquareIndex>,
    pub entrances: Vec<Entrance>,
    pub entrance_squares: Bitboard,
    /// The loss when an enemy takes an entrance and cannot be driven off.
    pub breach: f32,
    /// The threat of an enemy that stands on an entrance, and of a scout that sees the flag.
    threat: f32,
    scout_threat: f32,
    /// The share of its threat that an intruder keeps for each move that it has to make.
    decay: f32,
}

impl FlagZone {
    pub fn new(board: &Board, seat: Seat, lead: f32, weights: &Weights) -> Self {
        let [flags, bombs] = [Rank::Flag, Rank::Bomb]
            .map(|rank| board.select(seat, |piece| piece.rank == Some(rank)));
        // The fewer pieces could be the flag, the more surely an intruder heads for it.
        let decoys = board.select(seat, |piece| !piece.moved && !piece.shown).len();
        let exposure = (6.0 / decoys.max(6) as f32).sqrt();
        // With a lead, an attack on the flag is the one way left to lose.
        let scale = exposure * (1.0 + weights.caution * lead.max(0.0));
        let entrances = flags.into_iter().flat_map(|flag| {
            let squares = board.terrain.neighbours(flag).into_iter();
            squares.map(move |square| Entrance::new(board, flag, bombs, square))
        });
        Self {
            flag: flags.first(),
            entrances: entrances.collect(),
            entrance_squares: board.terrain.adjacent(flags),
            breach: weights.breach * scale,
            threat: weights.menace * scale,
            scout_threat: weights.dash * scale,
            decay: 1.0 / (1.0 + weights.fade),
        }
    }

    /// The danger to `entrance` from an enemy on `square`, for each rank that it may have.
    pub fn threat(
        &self,
        entrance: &Entrance,
        square: SquareIndex,
        approach: Approach,
    ) -> ByRank<f32> {
        let decayed = |moves: &Distances| self.decay.powi(moves[square.index()].into());
        let mut threat = [0.0; Rank::COUNT];
        match approach {
            Approach::Slide => {
                threat[Rank::Scout.index()] = self.scout_threat * decayed(&entrance.slides);
            }
            Approach::Walk => {
                let [round, through] = [&entrance.round_bombs, &entrance.through_bombs]
                    .map(|way| self.threat * decayed(way));
                threat[..Rank::Bomb.index()].fill(f32::from(!entrance.is_bomb) * round);
                // The way through another bomb is likelier to be blocked, or never tried.
                threat[Rank::Miner.index()] = round.max(through / 2.0);
            }
        }
        threat
    }

    /// The greatest danger to any entrance from an enemy that walks from `square`, for each rank.
    pub fn greatest_threat(&self, square: SquareIndex) -> ByRank<f32> {
        let threats =
            self.entrances.iter().map(|entrance| self.threat(entrance, square, Approach::Walk));
        threats.fold([0.0; Rank::COUNT], |most, more| {
            std::array::from_fn(|rank| most[rank].max(more[rank]))
        })
    }
}

/// The kinds of enemy that may be able to reach the flag, as sets of bits.
#[derive(Debug, Default)]
pub(super) struct FlagAttackers {
    pub miners: u64,
    pub walkers: u64,
    pub scouts: u64,
}

impl FlagAttackers {
    pub fn among(enemies: &[EnemyPiece]) -> Self {
        let kinds = |least: f32, wanted: fn(Rank) -> bool| {
            let likely =
                enemies.iter().enumerate().filter(|(_, enemy)| enemy.chance(wanted) > least);
            likely.fold(0, |kinds, (kind, _)| kinds | 1 << kind)
        };
        Self {
            miners: kinds(0.1, |rank| rank == Rank::Miner),
            walkers: kinds(0.1, Rank::is_movable),
            scouts: kinds(0.03, |rank| rank == Rank::Scout),
        }
    }
}
