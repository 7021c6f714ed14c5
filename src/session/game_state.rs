//! What is held of one game, and who may see which part of it.
//!
//! What runs at every ply is inlined, here and in the files that play and search, and its errors are
//! built out of line. A random move costs so little that the calls would be a fifth of it.

use std::borrow::Cow;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Length, NewGame, Salt};
use crate::game::{
    AnswerOf, Code, Ending, Error, Game, Keys, Level, MoveOf, Player, Purpose, Result, Seat, Seed,
    Truth, View,
};

/// Makes a player of a level, in place of [`Game::player`].
pub(super) type Players<V> = Arc<dyn Fn(Level) -> Box<dyn Player<V>> + Send + Sync + RefUnwindSafe>;

/// One game of `G`, from a referee's or a seat's point of view.
#[derive(Clone)]
pub(crate) struct GameState<G: Game> {
    pub game: G,
    pub players: Option<Players<G::View>>,
    pub variant: &'static str,
    pub first: Seat,
    pub seed: Seed,
    pub(super) perspective: Perspective<G>,
    /// The request that the game starts from, if not from its setups.
    pub(super) opening: Option<Opening>,
    pub history: Vec<Ply<G>>,
    /// The parts of all moves in `history`.
    pub(super) parts: usize,
    pub max_length: Length,
    /// An ending from `resign` or `end`. It overrides `verdict`.
    pub declared: Option<Ending>,
    /// The ending that the moves show, kept because most requests ask for it.
    pub verdict: Option<Ending>,
    /// The first ply whose answer was forced. From there on, answers cannot be checked.
    pub forced_at: Option<usize>,
    /// How often each seat has been dealt, so that each new deal has its own stream.
    pub deals: [u64; 2],
    pub salts: [Option<Salt>; 2],
    /// Whether a setup has been asked for, so that the deal of `new` no longer stands in for one.
    pub(super) is_set_up: bool,
}

/// A position as it was given.
#[derive(Clone)]
pub(super) struct Opening {
    /// The side from which it is told.
    pub seat: Seat,
    pub keys: Keys,
}

#[derive(Clone)]
pub(super) enum Perspective<G: Game> {
    Referee { layouts: [G::Layout; 2], truth: Truth<G::View> },
    Seat { seat: Seat, layout: G::Layout, enemy_outline: Option<String>, view: G::View },
}

#[derive(Clone)]
pub(crate) struct Ply<G: Game> {
    pub seat: Seat,
    pub chosen: MoveOf<G>,
    pub answer: AnswerOf<G>,
}

impl<G: Game> Perspective<G> {
    pub fn referee(game: &G, layouts: [G::Layout; 2]) -> Result<Self> {
        let truth = game.start(&layouts)?;
        Ok(Self::Referee { layouts, truth })
    }

    pub fn seat(
        game: &G,
        seat: Seat,
        layout: G::Layout,
        enemy_outline: Option<String>,
    ) -> Result<Self> {
        let mut view = game.view(seat, &layout);
        let enemy_outline = enemy_outline.map(|told| view.see_enemy(&told)).transpose()?;
        Ok(Self::Seat { seat, layout, enemy_outline, view })
    }

    /// The same setups, in a position.
    pub fn at(&self, game: &G, opening: &Opening) -> Result<Self> {
        let mut moved = self.clone();
        match &mut moved {
            Self::Referee { layouts, truth } => {
                *truth = game.start_at(layouts, opening.seat, &opening.keys)?;
            }
            Self::Seat { seat, layout, view, .. } => {
                *view = game.view_at(*seat, layout, &opening.keys)?;
            }
        }
        Ok(moved)
    }

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        match self {
            Self::Referee { truth, .. } => G::ending(truth),
            Self::Seat { view, .. } => view.ending(),
        }
    }
}

impl<G: Game> GameState<G> {
    pub fn start(
        variant: &'static str,
        new: &NewGame,
        seed: Seed,
        max_length: Length,
        players: Option<Players<G::View>>,
    ) -> Result<Self> {
        let game = G::new(variant, new.first, &new.rules)?;
        let deal = |seat: Seat| game.deal(seat, &mut seed.stream(Purpose::Deal, seat as u64, 0));
        let perspective = match new.seat {
            None => Perspective::referee(&game, [deal(Seat::One)?, deal(Seat::Two)?])?,
            Some(seat) => Perspective::seat(&game, seat, deal(seat)?, None)?,
        };
        Ok(Self {
            verdict: perspective.ending(),
            game,
            players,
            variant,
            first: new.first,
            seed,
            perspective,
            opening: None,
            history: Vec::new(),
            parts: 0,
            max_length,
            declared: None,
            forced_at: None,
            deals: [1, 1],
            salts: [None, None],
            is_set_up: false,
        })
    }

    /// Replaces what is held, before the first move.
    pub(super) fn set_perspective(&mut self, perspective: Perspective<G>) {
        self.verdict = perspective.ending();
        self.perspective = perspective;
    }

    #[inline(always)]
    pub fn push(&mut self, chosen: MoveOf<G>, answer: AnswerOf<G>) {
        let seat = self.turn();
        self.parts += self.any_view().parts(&chosen);
        match &mut self.perspective {
            Perspective::Referee { truth, .. } => truth.play(&chosen, &answer),
            Perspective::Seat { view, .. } => view.play(&chosen, &answer),
        }
        self.history.push(Ply { seat, chosen, answer });
        self.verdict = self.perspective.ending();
    }

    /// Takes back everything after the first `plies` moves.
    pub fn rewind(&mut self, plies: usize) {
        let parts = self.history[plies..].iter().map(|ply| self.any_view().parts(&ply.chosen));
        self.parts -= parts.sum::<usize>();
        for _ in self.history.drain(plies..) {
            match &mut self.perspective {
                Perspective::Referee { truth, .. } => truth.undo(),
                Perspective::Seat { view, .. } => view.undo(),
            }
        }
        self.declared = None;
        self.verdict = self.perspective.ending();
        self.forced_at = self.forced_at.filter(|&ply| ply <= plies);
    }

    /// The game as it stood after so many moves, or with `None` as it stands.
    pub(super) fn at_ply(&self, ply: Option<usize>) -> Result<Cow<'_, Self>> {
        let played = self.history.len();
        match ply {
            Some(ply) if ply > played => Err(Code::BadArgument
                .because(format!("there is no ply {ply}: the game has had {played}"))),
            Some(ply) if ply < played => {
                let mut earlier = self.clone();
                earlier.rewind(ply);
                Ok(Cow::Owned(earlier))
            }
            _ => Ok(Cow::Borrowed(self)),
        }
    }

    /// A view that is held. Any will do for what both seats know.
    pub fn any_view(&self) -> &G::View {
        match &self.perspective {
            Perspective::Referee { truth, .. } => truth.of(Seat::One),
            Perspective::Seat { view, .. } => view,
        }
    }

    pub fn player(&self, level: Level) -> Box<dyn Player<G::View>> {
        match &self.players {
            Some(players) if level != Level::Random => players(level),
            _ => self.game.player(level),
        }
    }

    pub fn turn(&self) -> Seat {
        self.any_view().turn()
    }

    #[inline(always)]
    pub fn played(&self) -> Length {
        Length { plies: self.history.len(), parts: self.parts }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.declared.or(self.verdict)
    }

    pub fn seat_held(&self) -> Option<Seat> {
        match self.perspective {
            Perspective::Referee { .. } => None,
            Perspective::Seat { seat, .. } => Some(seat),
        }
    }

    pub fn seat_or_default(&self, seat: Option<Seat>) -> Seat {
        seat.or(self.seat_held()).unwrap_or(Seat::One)
    }

    /// The only way to a seat's secrets.
    #[inline(always)]
    pub fn side(&self, asked: Seat) -> Result<(&G::Layout, &G::View)> {
        match &self.perspective {
            Perspective::Referee { layouts, truth } => {
                Ok((&layouts[asked.index()], truth.of(asked)))
            }
            Perspective::Seat { seat, layout, view, .. } if *seat == asked => Ok((layout, view)),
            Perspective::Seat { seat, .. } => {
                Err(hidden(*seat, format_args!("seat {asked}'s side")))
            }
        }
    }

    /// Both sides, which `purpose` needs.
    #[inline(always)]
    pub fn truth(&self, purpose: &str) -> Result<&Truth<G::View>> {
        match &self.perspective {
            Perspective::Referee { truth, .. } => Ok(truth),
            Perspective::Seat { seat, .. } => {
                Err(hidden(*seat, format_args!("{purpose} needs both sides, and the other")))
            }
        }
    }

    #[inline(always)]
    pub fn check_playing(&self) -> Result<()> {
        self.ending().map_or(Ok(()), |ending| Err(game_over(ending)))
    }

    #[cold]
    pub fn not_the_turn_of(&self, seat: Seat) -> Error {
        Code::NotYourTurn.because(format!("seat {} is on turn, not seat {seat}", self.turn()))
    }
}

#[cold]
fn game_over(ending: Ending) -> Error {
    Code::GameOver.because(format!("the game has ended in {ending}: send new or undo"))
}

#[cold]
fn hidden(seat: Seat, what: fmt::Arguments) -> Error {
    Code::Hidden.because(format!("{what} is hidden from seat {seat}: new without seat= holds both"))
}
