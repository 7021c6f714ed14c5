//! Asking a game's player and solver, each with one seat's view and no more.

#[cfg(feature = "server")]
use super::AnyMove;
use super::game_state::GameState;
use super::interface::Searches;
use super::{Sampling, SearchParams};
use crate::game::{Candidate, Choice, Code, Game, MoveOf, Odds, Result, Search, Seat, View};

impl<G: Game> Searches for GameState<G> {
    #[cfg(feature = "server")]
    fn choose(&self, params: &SearchParams) -> Result<AnyMove> {
        Ok(AnyMove::new(self.best_move(params.limits.moves.as_deref(), params)?))
    }

    #[cfg(feature = "cli")]
    fn play_best(&mut self, params: &SearchParams) -> Result<Result<()>> {
        let (view, search) = self.mover_for(params)?;
        let best = self.player(search.level()).best_move(view, &search)?;
        Ok(self.judge_and_push(best))
    }

    fn go(
        &self,
        params: &SearchParams,
        report: &mut dyn FnMut(Choice<String>),
    ) -> Result<Choice<String>> {
        let (view, search) = self.mover_for(params)?;
        let printed = |choice: &Choice<_>| {
            let mut printed = choice.map(|chosen| view.write_move(chosen));
            // A player that compares no moves has the one.
            if printed.candidates.is_empty() && search.multipv() > 0 {
                let only = Candidate::new(printed.best.clone(), printed.score.unwrap_or(0.0));
                printed.candidates.push(only);
            }
            printed
        };
        let moves = candidates(view, params.limits.moves.as_deref())?;
        let mut player = self.player(search.level());
        let choice =
            player.analyze(view, &moves, &search, &mut |so_far| report(printed(so_far)))?;
        Ok(printed(&choice))
    }

    fn auto(&mut self, plies: usize, params: &SearchParams) -> Result<()> {
        self.truth("auto")?;
        let mut play = |listed| self.judge_and_push(self.best_move(listed, params)?);
        play(params.limits.moves.as_deref())?;
        for _ in 1..plies {
            if params.stop.is_raised() || play(None).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn odds(&self, seat: Option<Seat>, params: &SearchParams) -> Result<Odds> {
        let (view, search) = self.solver_for(seat, params)?;
        view.odds(&search)
    }

    fn count(&self, seat: Option<Seat>, params: &SearchParams) -> Result<String> {
        let (view, search) = self.solver_for(seat, params)?;
        view.count(&search)
    }

    fn sample(&self, sampling: &Sampling, params: &SearchParams) -> Result<Vec<String>> {
        let (view, search) = self.solver_for(sampling.seat, params)?;
        view.sample(sampling.count, &search)
    }

    fn perft(&self, depth: u32, params: &SearchParams) -> Result<u64> {
        let truth = self.truth("perft")?;
        if self.declared.is_some() {
            return Ok(u64::from(depth == 0));
        }
        self.game.perft(truth, depth, &params.search(self.seed, self.turn(), self.history.len()))
    }
}

impl<G: Game> GameState<G> {
    fn best_move(&self, listed: Option<&[String]>, params: &SearchParams) -> Result<MoveOf<G>> {
        let (view, search) = self.mover_for(params)?;
        let mut player = self.player(search.level());
        match listed {
            None => player.best_move(view, &search),
            Some(_) => Ok(player.choose(view, &candidates(view, listed)?, &search)?.best),
        }
    }

    #[inline(always)]
    pub(super) fn mover_for<'a>(&self, params: &'a SearchParams) -> Result<(&G::View, Search<'a>)> {
        let view = self.view_on_turn()?;
        Ok((view, params.search(self.seed, view.turn(), self.history.len())))
    }

    pub(crate) fn solver_for<'a>(
        &self,
        seat: Option<Seat>,
        params: &'a SearchParams,
    ) -> Result<(&G::View, Search<'a>)> {
        let seat = self.seat_or_default(seat);
        let (_, view) = self.side(seat)?;
        view.check_ready()?;
        Ok((view, params.search(self.seed, seat, self.history.len())))
    }
}

/// The legal moves that are listed, in the game's own order, so that the list's does not matter.
fn candidates<V: View>(view: &V, listed: Option<&[String]>) -> Result<Vec<V::Move>> {
    let mut moves = view.moves();
    if let Some(listed) = listed {
        let listed: Result<Vec<_>> = listed.iter().map(|text| view.read_listed(text)).collect();
        let listed = listed?;
        if listed != moves {
            moves.retain(|legal| listed.contains(legal));
        }
    }
    if moves.is_empty() {
        return Err(Code::BadArgument.because("moves must list at least one legal move"));
    }
    Ok(moves)
}
