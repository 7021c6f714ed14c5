//! What the way a piece has behaved says of its rank.

use crate::game::{Bitboard, Keyword, Seat, SquareIndex};
use crate::stratego::board::{Board, Move, Step};
use crate::stratego::rank::{ByRank, Outcome, Rank};
use crate::stratego::rules::Variant;

/// A set of ranks.
#[derive(Debug, Clone, Copy, Default)]
struct Ranks(u16);

impl Ranks {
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
pub(super) struct Conduct {
    /// The shown ranks that it stepped next to, and those it could have struck and did not.
    approached: Ranks,
    spared: Ranks,
    /// The shown ranks that it came within two steps of, and those it went out of that range of.
    neared: Ranks,
    shunned: Ranks,
    /// The shown ranks of its own side that came to stand by it with an enemy near.
    sheltered: Ranks,
    /// Whether it has stepped next to a hidden piece that moves.
    probed: bool,
    /// Whether it has let such a piece stand next to it.
    endured: bool,
    /// How many pieces had fallen when it first moved, as a share of both armies.
    debut: f64,
    /// Moves of a single square.
    steps: u32,
    /// Turns on which it had never moved, and had room to.
    idle: u32,
    pub moved: bool,
    /// Its rank, once that is known, even if it has fallen since.
    pub rank: Option<Rank>,
}

impl Conduct {
    /// For each kind of sign, how likely a player with a purpose is to act so with each rank, up to
    /// a common factor. A player may keep to one and bluff with another.
    pub const SIGNS: [fn(&Self, Variant) -> ByRank<f64>; 4] =
        [Self::boldness, Self::caution, Self::guarding, Self::gait];

    fn boldness(&self, variant: Variant) -> ByRank<f64> {
        by_outcome(variant, &[(self.approached, [1.0, 0.6, 0.3]), (self.neared, [1.0, 0.75, 0.55])])
    }

    fn caution(&self, variant: Variant) -> ByRank<f64> {
        let meetings = [(self.spared, [0.2, 0.7, 1.0]), (self.shunned, [0.5, 0.8, 1.0])];
        let mut likelihood = by_outcome(variant, &meetings);
        if self.endured {
            likelihood[Rank::Bomb.index()] *= 1.8;
            likelihood[Rank::Miner.index()] *= 1.4;
        }
        likelihood
    }

    fn guarding(&self, variant: Variant) -> ByRank<f64> {
        by_outcome(variant, &[(self.sheltered, [1.0, 0.6, 0.7])])
    }

    /// Strong pieces do most of the walking, scouts slide, and miners are kept for the end.
    fn gait(&self, _: Variant) -> ByRank<f64> {
        let (steps, stillness) = (f64::from(self.steps), (f64::from(self.idle) / 40.0).min(3.0));
        std::array::from_fn(|rank| match Rank::ALL[rank] {
            Rank::Bomb if !self.moved => 1.0 + stillness,
            Rank::Miner if !self.moved => 1.0 + stillness / 3.0,
            _ if !self.moved => 1.0,
            Rank::Marshal | Rank::General | Rank::Colonel => (1.0 + steps).powf(0.25),
            Rank::Miner => (0.35 + 2.0 * self.debut) * if self.probed { 0.7 } else { 1.0 },
            Rank::Scout => 0.3 + 0.7 / (1.0 + steps / 3.0),
            Rank::Spy => 0.6,
            _ => 1.0,
        })
    }
}

/// The product, over the ranks that a piece met, of a factor for a rank that would win, tie or
/// lose by striking them.
fn by_outcome(variant: Variant, meetings: &[(Ranks, [f64; 3])]) -> ByRank<f64> {
    let mut likelihood = [1.0; Rank::COUNT];
    for &(met, [wins, ties, loses]) in meetings {
        for other in met.iter() {
            for rank in Rank::all().filter(|rank| rank.moves()) {
                likelihood[rank.index()] *= match variant.strike(rank, other).outcome {
                    Outcome::Win | Outcome::Flag => wins,
                    Outcome::Tie => ties,
                    Outcome::Loss => loses,
                };
            }
        }
    }
    likelihood
}

/// The conduct of each piece of one side, by its home square.
pub(super) struct Dossier {
    seat: Seat,
    pub homes: Bitboard,
    unmoved: Bitboard,
    pieces: [Conduct; SquareIndex::LIMIT],
}

impl Dossier {
    /// Replays the game, and watches `seat`.
    pub fn of(board: &Board, seat: Seat) -> Self {
        let mut replay = board.clone();
        board.history().iter().for_each(|_| replay.undo());
        let homes = replay.side(seat);
        let pieces = [Conduct::default(); SquareIndex::LIMIT];
        let mut dossier = Self { seat, homes, unmoved: homes, pieces };
        for step in board.history() {
            dossier.watch(&replay, step);
            replay.play(step.played, step.strike);
        }
        for piece in board.side(seat).into_iter().map(|square| board.piece(square)) {
            dossier.pieces[piece.home.index()].rank = piece.rank;
        }
        dossier
    }

    pub fn piece(&self, home: SquareIndex) -> &Conduct {
        &self.pieces[home.index()]
    }

    /// Takes in a step that is about to be played on `board`.
    fn watch(&mut self, board: &Board, step: &Step) {
        if step.seat == self.seat && !step.mover.moved {
            let (conduct, armies) =
                (&mut self.pieces[step.mover.home.index()], 2 * self.homes.len());
            conduct.moved = true;
            conduct.debut = 1.0 - board.occupied().len() as f64 / armies as f64;
            self.unmoved = self.unmoved - step.played.from.bit();
        }
        match step.strike {
            Some(strike) if step.seat == self.seat => {
                self.pieces[step.mover.home.index()].rank = Some(strike.attacker);
            }
            Some(strike) => {
                self.pieces[step.target.home.index()].rank = Some(strike.defender);
                self.unmoved = self.unmoved - step.played.to.bit();
            }
            None if step.seat == self.seat => self.watch_quiet_turn(board, step.played),
            None => {}
        }
    }

    fn watch_quiet_turn(&mut self, board: &Board, played: Move) {
        let (terrain, foes) = (board.terrain, board.side(self.seat.other()));
        let beside = |square| Ranks::shown_on(board, terrain.neighbours(square) & foes);
        let meets_stranger = |square| {
            let mut next =
                (terrain.neighbours(square) & foes).into_iter().map(|at| board.piece(at));
            next.any(|foe| foe.moved && !foe.shown)
        };
        for square in terrain.around(foes) & board.side(self.seat) {
            let piece = board.piece(square);
            if !piece.shown {
                let conduct = &mut self.pieces[piece.home.index()];
                conduct.spared.add(beside(square));
                conduct.endured |= meets_stranger(square);
            }
        }
        for home in self.unmoved & terrain.around(!board.occupied() & terrain.land) {
            self.pieces[home.index()].idle += 1;
        }
        let mover = board.piece(played.from);
        let near = |square| {
            let next = terrain.neighbours(square);
            (next | terrain.around(next - board.occupied()))
                & foes
                & board.mobile(self.seat.other())
        };
        if mover.shown && !near(played.to).is_empty() {
            for friend in
                (terrain.neighbours(played.to) & board.side(self.seat)) - played.from.bit()
            {
                let conduct = &mut self.pieces[board.piece(friend).home.index()];
                conduct.sheltered.add(Ranks::shown_on(board, played.from.bit()));
            }
        }
        if !mover.shown && !board.is_slide(played) {
            let conduct = &mut self.pieces[mover.home.index()];
            conduct.steps += 1;
            conduct.approached.add(beside(played.to));
            conduct.probed |= meets_stranger(played.to);
            let (before, after) = (near(played.from), near(played.to));
            conduct.neared.add(Ranks::shown_on(board, after - before));
            conduct.shunned.add(Ranks::shown_on(board, before - after));
        }
    }
}
