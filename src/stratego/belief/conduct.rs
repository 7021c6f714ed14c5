//! What the way a piece has behaved says of its rank.

use crate::game::{Bitboard, Seat, Square};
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
    /// Moves of a single square.
    steps: u32,
    /// Turns on which it had never moved, and had room to.
    idle: u32,
    pub moved: bool,
    /// Its rank, once that is known, even if it has fallen since.
    pub rank: Option<Rank>,
}

impl Conduct {
    /// How likely a player with a purpose is to act so with each rank, up to a common factor.
    pub fn likelihood(&self, variant: Variant) -> ByRank<f64> {
        let mut likelihood = [1.0; Rank::COUNT];
        // The factors for a rank that would win, tie and lose by striking the piece that it met.
        for (met, [wins, ties, loses]) in [
            (self.approached, [1.0, 0.7, 0.22]),
            (self.spared, [0.2, 0.65, 1.0]),
            (self.neared, [1.0, 0.9, 0.65]),
            (self.shunned, [0.75, 0.9, 1.0]),
        ] {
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
        likelihood[Rank::Scout.index()] *= 0.15 + 0.85 / (1.0 + f64::from(self.steps) / 3.0);
        if self.moved {
            likelihood[Rank::Spy.index()] *= 0.6;
        } else {
            let stillness = 1.0 + (f64::from(self.idle) / 40.0).min(3.0);
            likelihood[Rank::Bomb.index()] *= stillness;
            likelihood[Rank::Flag.index()] *= stillness;
        }
        likelihood
    }
}

/// The conduct of each piece of one side, by its home square.
pub(super) struct Dossier {
    seat: Seat,
    pub homes: Bitboard,
    unmoved: Bitboard,
    pieces: [Conduct; Square::LIMIT],
}

impl Dossier {
    /// Replays the game, and watches `seat`.
    pub fn of(board: &Board, seat: Seat) -> Self {
        let mut replay = board.clone();
        board.history().iter().for_each(|_| replay.undo());
        let homes = replay.side(seat);
        let pieces = [Conduct::default(); Square::LIMIT];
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

    pub fn piece(&self, home: Square) -> &Conduct {
        &self.pieces[home.index()]
    }

    /// Takes in a step that is about to be played on `board`.
    fn watch(&mut self, board: &Board, step: &Step) {
        if step.seat == self.seat {
            self.pieces[step.mover.home.index()].moved = true;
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
        for square in terrain.around(foes) & board.side(self.seat) {
            let piece = board.piece(square);
            if !piece.shown {
                self.pieces[piece.home.index()].spared.add(beside(square));
            }
        }
        for home in self.unmoved & terrain.around(!board.occupied() & terrain.land) {
            self.pieces[home.index()].idle += 1;
        }
        let mover = board.piece(played.from);
        if !mover.shown && !board.is_slide(played) {
            let conduct = &mut self.pieces[mover.home.index()];
            conduct.steps += 1;
            conduct.approached.add(beside(played.to));
            let near = |square| {
                let next = terrain.neighbours(square);
                (next | terrain.around(next - board.occupied()))
                    & foes
                    & board.mobile(self.seat.other())
            };
            let (before, after) = (near(played.from), near(played.to));
            conduct.neared.add(Ranks::shown_on(board, after - before));
            conduct.shunned.add(Ranks::shown_on(board, before - after));
        }
    }
}
