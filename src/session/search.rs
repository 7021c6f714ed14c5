//! Asking a game's player and solver, each with one seat's view and no more.

use super::game_state::GameState;
use super::{Effort, Thinking};
use crate::game::{Choice, Code, Fields, Game, Level, MoveOf, Odds, Result, Search, Seat, View};

impl<G: Game> Thinking for GameState<G> {
    fn go(&self, effort: &Effort, report: &mut dyn FnMut(Fields)) -> Result<Fields> {
        let describe = |choice: &Choice<MoveOf<G>>, explain: bool| {
            let mut fields = Fields::new().with("move", self.any_view().write_move(&choice.best));
            if explain {
                fields.add("nodes", choice.nodes);
                fields.append(choice.notes.clone());
            }
            fields
        };
        let listed = effort.limits.moves.as_deref();
        let choice = self.choose(listed, effort, &mut |so_far| report(describe(so_far, true)))?;
        Ok(describe(&choice, effort.limits.explain))
    }

    fn auto(&mut self, plies: usize, effort: &Effort) -> Result<Fields> {
        self.truth("auto")?;
        self.play_choice(effort.limits.moves.as_deref(), effort)?;
        for _ in 1..plies {
            if effort.stop.is_raised() || self.play_choice(None, effort).is_err() {
                break;
            }
        }
        Ok(self.last_move_reply())
    }

    fn odds(&self, seat: Option<Seat>, effort: &Effort) -> Result<Odds> {
        let (view, search) = self.solver_for(seat, effort)?;
        view.odds(&search)
    }

    fn count(&self, seat: Option<Seat>, effort: &Effort) -> Result<String> {
        let (view, search) = self.solver_for(seat, effort)?;
        view.count(&search)
    }

    fn perft(&self, depth: u32, effort: &Effort) -> Result<u64> {
        let truth = self.truth("perft")?;
        if self.declared.is_some() {
            return Ok(u64::from(depth == 0));
        }
        self.game.perft(truth, depth, &effort.search(self.seed, self.turn(), self.history.len()))
    }
}

impl<G: Game> GameState<G> {
    fn choose(
        &self,
        listed: Option<&[String]>,
        effort: &Effort,
        report: &mut dyn FnMut(&Choice<MoveOf<G>>),
    ) -> Result<Choice<MoveOf<G>>> {
        let view = self.view_on_turn()?;
        let search = effort.search(self.seed, view.turn(), self.history.len());
        let among = candidates(view, listed)?;
        if search.level == Level::Random {
            return Ok(Choice::new(view.random_move(&among, &mut search.rng(0))?, 1));
        }
        view.choose(&among, &search, report)
    }

    fn play_choice(&mut self, listed: Option<&[String]>, effort: &Effort) -> Result<()> {
        let chosen = self.choose(listed, effort, &mut |_| {})?.best;
        let answer = G::judge(self.truth("auto")?, &chosen);
        self.push(chosen, answer);
        Ok(())
    }

    fn solver_for<'a>(
        &self,
        seat: Option<Seat>,
        effort: &'a Effort,
    ) -> Result<(&G::View, Search<'a>)> {
        let seat = self.seat_or_default(seat);
        let (_, view) = self.side(seat)?;
        view.check_ready()?;
        Ok((view, effort.search(self.seed, seat, self.history.len())))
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
