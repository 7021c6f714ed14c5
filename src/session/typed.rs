//! A game of a known type, driven with its own moves, answers and layouts rather than their text.

use std::any::Any;

use super::game_state::{GameState, Perspective, Ply};
use super::moves::claim_of;
use super::{Amendment, Moves, SearchParams, Session};
use crate::game::{AnswerOf, Choice, Code, Error, Game, Keys, MoveOf, Result, Seat, Stop, View};

/// Lists the moves that a search considers: [`View::moves`] or a part of it, and never none.
pub(crate) type MoveLister<G> = fn(&<G as Game>::View) -> Vec<MoveOf<G>>;

impl dyn Session {
    /// Downcasts to the game that this session is of.
    pub(crate) fn into_game<G: Game>(self: Box<Self>) -> Result<GameState<G>> {
        Ok(*(self as Box<dyn Any>).downcast().map_err(|_| other_game::<G>())?)
    }

    /// Like [`Self::into_game`], by reference.
    pub(crate) fn as_game<G: Game>(&self) -> Result<&GameState<G>> {
        (self as &dyn Any).downcast_ref().ok_or_else(other_game::<G>)
    }
}

fn other_game<G: Game>() -> Error {
    Code::BadArgument.because(format!("this is not {}", G::ABOUT.name))
}

impl<G: Game> GameState<G> {
    /// Whether the game starts from a position.
    pub(crate) fn has_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Like `setup`, with a layout that is legal for `seat` under these rules.
    pub(crate) fn set_layout(&mut self, seat: Seat, layout: G::Layout) -> Result<()> {
        self.side(seat)?;
        self.check_may_set_up(seat)?;
        self.replace_layout(seat, layout)
    }

    /// Checks and plays a move. For a seat it is `result-needed` unless the seat knows the answer.
    pub(crate) fn play_move(&mut self, chosen: MoveOf<G>) -> Result<Ply<G>> {
        if let Perspective::Seat { view, .. } = &self.perspective {
            self.check_may_move()?;
            view.check_move(&chosen)?;
            let answer = view.read_answer(&chosen, &Keys::default())?;
            return self.play_answered(chosen, answer, false);
        }
        let ply = self.history.len();
        self.judge_and_push(chosen)?;
        Ok(self.history[ply].clone())
    }

    /// Checks and plays a move in a seat's game, with the answer that the seat was told.
    pub(crate) fn play_answered(
        &mut self,
        chosen: MoveOf<G>,
        answer: AnswerOf<G>,
        force: bool,
    ) -> Result<Ply<G>> {
        let Perspective::Seat { view, .. } = &self.perspective else {
            return Err(Code::Denied.because("a referee gives the answers itself"));
        };
        self.check_may_move()?;
        view.check_move(&chosen)?;
        let ply = self.history.len();
        self.push_answered(chosen, answer, force)?;
        Ok(self.history[ply].clone())
    }

    /// Corrects the answer to `ply`, counted from 1.
    pub(crate) fn amend_answer(
        &mut self,
        ply: usize,
        answer: &AnswerOf<G>,
        force: bool,
    ) -> Result<()> {
        let claim = claim_of(self.any_view(), answer);
        self.amend(&Amendment { ply, claim, force }, &Stop::default())
    }

    /// The engine's choice for the seat on turn.
    pub(crate) fn choose_among(
        &self,
        candidates: MoveLister<G>,
        params: &SearchParams,
    ) -> Result<Choice<MoveOf<G>>> {
        let (view, search) = self.mover_for(params)?;
        self.player(search.level()).choose(view, &candidates(view), &search)
    }
}
