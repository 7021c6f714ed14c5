//! All that a dialogue asks of the engine: its moves, hints, odds and the review.

use std::num::NonZero;
use std::thread;

use super::context::{Context, Mode};
use super::flow::Flow;
use crate::game::{Choice, Code, Game, Level, MoveOf, Prior, Result, Search, Stop};
use crate::protocol::Reply;
use crate::session::{Limits, MoveLister, Ply, Reviews, Scope, SearchParams, State, Views};

/// More threads than this would gain a person nothing that could be noticed.
const MAX_THREADS: usize = 4;

impl<G: Game> Context<'_, G> {
    /// Lets the engine move, or waits for the opponent at a table. The engine expects a person.
    pub fn opponent_moves(&mut self, candidates: MoveLister<G>) -> Result<Vec<Ply<G>>> {
        if let Mode::Online(table) = &mut self.mode {
            return table.opponent_moves(&mut self.game);
        }
        let choice = with_params(self.metadata.level, Prior::Human, |params| {
            self.game.choose_among(candidates, params)
        })?;
        Ok(vec![self.game.play_move(choice.best)?])
    }

    /// The engine's choice for the player, or `None` once it has been said why there is none.
    pub fn hint(&mut self, candidates: MoveLister<G>) -> Flow<Option<Choice<MoveOf<G>>>> {
        if !matches!(self.game.state(), State::Playing { turn, .. } if turn == self.seat()) {
            return self.console.say("There are hints on your own turn.").map(|()| None);
        }
        let choice = match &mut self.mode {
            Mode::Online(table) => table.hint(&self.game, candidates),
            _ => self.assist(|params| self.game.choose_among(candidates, params)),
        };
        if choice.as_ref().is_err_and(|error| error.code() == Code::Denied) {
            let reason = "There are no hints at this table: it was opened without --assist.";
            return self.console.say(reason).map(|()| None);
        }
        self.accept(choice)
    }

    /// Runs a solver on the player's view.
    pub fn solve<T>(&self, solver: impl FnOnce(&G::View, &Search) -> Result<T>) -> Result<T> {
        self.assist(|params| {
            let (view, search) = self.game.solver_for(Some(self.seat()), params)?;
            solver(view, &search)
        })
    }

    /// The review of the player's moves. A table's is made here too: its server would cut it short.
    pub fn review(&self) -> Result<Vec<String>> {
        let scope = Scope { seat: Some(self.seat()), ..Scope::default() };
        Ok(Reply::from(self.assist(|params| self.game.review(&scope, params))?).body)
    }

    /// Searches on the player's behalf. Only a relayed opponent is known to be a person.
    fn assist<T>(&self, search: impl FnOnce(&SearchParams) -> T) -> T {
        let prior = if self.mode.is_relayed() { Prior::Human } else { Prior::Uniform };
        with_params(Level::Hard, prior, search)
    }
}

/// Runs a search with the game's usual amount of work.
fn with_params<T>(level: Level, prior: Prior, search: impl FnOnce(&SearchParams) -> T) -> T {
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
    let (limits, stop) = (&Limits::default(), &Stop::default());
    search(&SearchParams { limits, level, prior, threads, open_ended: false, stop })
}
