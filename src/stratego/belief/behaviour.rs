//! The opponent model: the likelihood of a piece's behaviour under each rank.

use crate::game::{Bitboard, Keyword, Seat, SquareIndex};
use crate::stratego::board::{Board, HistoryEntry};
use crate::stratego::moves::RawMove;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::{ByRank, Rank};
use crate::stratego::variant::Variant;

/// The phase of a first move that speaks neither for nor against a miner.
const NEUTRAL_PHASE: f64 = 0.325;

/// A set of ranks.
#[derive(Debug, Clone, Copy, Default)]
struct RankSet(u16);

impl RankSet {
    /// The shown ranks on `squares`.
    fn shown_on(board: &Board, squares: Bitboard) -> Self {
        let ranks = squares.into_iter().filter_map(|square| board.piece(square).shown_rank());
        Self(ranks.fold(0, |set, rank| set | 1 << rank.index()))
    }

    fn add(&mut self, more: Self) {
        self.0 |= more.0;
    }

    fn iter(self) -> impl Iterator<Item = Rank> {
        Rank::all().filter(move |rank| self.0 >> rank.index() & 1 == 1)
    }
}

/// What one piece did. Doing the same again says little, so each rank it met counts once.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PieceHistory {
    /// The shown ranks that it stepped next to, and those it could have struck and did not.
    approached: RankSet,
    declined: RankSet,
    /// The shown ranks that it came within two steps of, and those it went out of that range of.
    neared: RankSet,
    avoided: RankSet,
    /// The shown ranks of its own side that came to stand by it with an enemy near.
    protected: RankSet,
    /// Whether it has stepped next to a hidden piece that moves.
    probed: bool,
    /// Whether it has let such a piece stand next to it.
    tolerated: bool,
    /// How many pieces had been captured when it first moved, as a share of both armies.
    first_move_phase: f64,
    /// Moves of a single square.
    steps: u32,
    /// Turns on which it had never moved, and had room to.
    idle_turns: u32,
    pub moved: bool,
    /// Its rank, once that is known, even if it has been captured since.
    pub rank: Option<Rank>,
}

impl PieceHistory {
    /// For each kind of behaviour, its likelihood under each rank, up to a common factor. They are
    /// apart because a player may keep to one and bluff with another.
    pub const LIKELIHOODS: [fn(&Self, Variant) -> ByRank<f64>; 4] =
        [Self::aggression, Self::avoidance, Self::protection, Self::movement];

    fn aggression(&self, variant: Variant) -> ByRank<f64> {
        by_result(variant, &[(self.approached, [1.0, 0.6, 0.3]), (self.neared, [1.0, 0.75, 0.55])])
    }

    fn avoidance(&self, variant: Variant) -> ByRank<f64> {
        let meetings = [(self.declined, [0.2, 0.7, 1.0]), (self.avoided, [0.5, 0.8, 1.0])];
        let mut likelihood = by_result(variant, &meetings);
        if self.tolerated {
            likelihood[Rank::Bomb.index()] *= 1.8;
            likelihood[Rank::Miner.index()] *= 1.4;
        }
        likelihood
    }

    fn protection(&self, variant: Variant) -> ByRank<f64> {
        by_result(variant, &[(self.protected, [1.0, 0.6, 0.7])])
    }

    /// Strong pieces do most of the walking, scouts slide, and miners are kept for the end.
    fn movement(&self, _: Variant) -> ByRank<f64> {
        let (steps, idleness) =
            (f64::from(self.steps), (f64::from(self.idle_turns) / 40.0).min(3.0));
        std::array::from_fn(|rank| match Rank::ALL[rank] {
            Rank::Bomb if !self.moved => 1.0 + idleness,
            Rank::Miner if !self.moved => 1.0 + idleness / 3.0,
            _ if !self.moved => 1.0,
            Rank::Marshal | Rank::General | Rank::Colonel => (1.0 + steps).powf(0.25),
            Rank::Miner => {
                (0.35 + 2.0 * self.first_move_phase) * if self.probed { 0.7 } else { 1.0 }
            }
            Rank::Scout => 0.3 + 0.7 / (1.0 + steps / 3.0),
            Rank::Spy => 0.6,
            _ => 1.0,
        })
    }
}

/// The product, over the ranks that a piece met, of a factor for a rank that would win, tie or
/// lose by striking them.
fn by_result(variant: Variant, meetings: &[(RankSet, [f64; 3])]) -> ByRank<f64> {
    let mut likelihood = [1.0; Rank::COUNT];
    for &(met, [wins, ties, loses]) in meetings {
        for other in met.iter() {
            for rank in Rank::all().filter(|rank| rank.is_movable()) {
                likelihood[rank.index()] *= match variant.strike(rank, other).result {
                    StrikeResult::Win | StrikeResult::Flag => wins,
                    StrikeResult::Tie => ties,
                    StrikeResult::Loss => loses,
                };
            }
        }
    }
    likelihood
}

/// The history of each piece of one side, by its home square.
pub(super) struct PieceHistories {
    seat: Seat,
    pub homes: Bitboard,
    /// The pieces that had moved when the game started from a position, so that their home tells
    /// nothing of the setup.
    pub strays: Bitboard,
    unmoved: Bitboard,
    pieces: [PieceHistory; SquareIndex::LIMIT],
}

impl PieceHistories {
    /// Replays the game, and observes `seat`.
    pub fn of(board: &Board, seat: Seat) -> Self {
        let mut replay = board.rewound();
        let homes = replay.side(seat);
        let pieces = [PieceHistory::default(); SquareIndex::LIMIT];
        let strays = replay.select(seat, |piece| piece.moved);
        let mut histories = Self { seat, homes, strays, unmoved: homes - strays, pieces };
        for home in strays {
            let history = &mut histories.pieces[home.index()];
            (history.moved, history.first_move_phase) = (true, NEUTRAL_PHASE);
        }
        for entry in board.history() {
            histories.observe(&replay, entry);
            replay.play(entry.played, entry.strike);
        }
        for piece in board.side(seat).into_iter().map(|square| board.piece(square)) {
            histories.pieces[piece.home.index()].rank = piece.rank;
        }
        histories
    }

    pub fn piece(&self, home: SquareIndex) -> &PieceHistory {
        &self.pieces[home.index()]
    }

    /// Takes in a move that is about to be played on `board`.
    fn observe(&mut self, board: &Board, entry: &HistoryEntry) {
        if entry.seat == self.seat && !entry.mover.moved {
            let (history, armies) =
                (&mut self.pieces[entry.mover.home.index()], 2 * board.rules.variant.army_size());
            history.moved = true;
            history.first_move_phase = 1.0 - board.occupied().len() as f64 / armies as f64;
            self.unmoved = self.unmoved - entry.played.from.bit();
        }
        match entry.strike {
            Some(strike) if entry.seat == self.seat => {
                self.pieces[entry.mover.home.index()].rank = Some(strike.attacker);
            }
            Some(strike) => {
                self.pieces[entry.target.home.index()].rank = Some(strike.defender);
                self.unmoved = self.unmoved - entry.played.to.bit();
            }
            None if entry.seat == self.seat => self.observe_quiet_move(board, entry.played),
            None => {}
        }
    }

    fn observe_quiet_move(&mut self, board: &Board, played: RawMove) {
        let (terrain, enemies) = (board.terrain, board.side(self.seat.other()));
        let beside = |square| RankSet::shown_on(board, terrain.neighbours(square) & enemies);
        let meets_hidden = |square| {
            let mut next =
                (terrain.neighbours(square) & enemies).into_iter().map(|at| board.piece(at));
            next.any(|enemy| enemy.moved && !enemy.shown)
        };
        for square in terrain.adjacent(enemies) & board.side(self.seat) {
            let piece = board.piece(square);
            if !piece.shown {
                let history = &mut self.pieces[piece.home.index()];
                history.declined.add(beside(square));
                history.tolerated |= meets_hidden(square);
            }
        }
        for home in self.unmoved & terrain.adjacent(!board.occupied() & terrain.land) {
            self.pieces[home.index()].idle_turns += 1;
        }
        let mover = board.piece(played.from);
        let near = |square| {
            let next = terrain.neighbours(square);
            (next | terrain.adjacent(next - board.occupied()))
                & enemies
                & board.movable(self.seat.other())
        };
        if mover.shown && !near(played.to).is_empty() {
            for friend in
                (terrain.neighbours(played.to) & board.side(self.seat)) - played.from.bit()
            {
                let history = &mut self.pieces[board.piece(friend).home.index()];
                history.protected.add(RankSet::shown_on(board, played.from.bit()));
            }
        }
        if !mover.shown && !board.is_slide(played) {
            let history = &mut self.pieces[mover.home.index()];
            history.steps += 1;
            history.approached.add(beside(played.to));
            history.probed |= meets_hidden(played.to);
            let (before, after) = (near(played.from), near(played.to));
            history.neared.add(RankSet::shown_on(board, after - before));
            history.avoided.add(RankSet::shown_on(board, before - after));
        }
    }
}
