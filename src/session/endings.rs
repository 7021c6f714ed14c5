//! Endings that are declared rather than played.

use super::game_state::GameState;
use super::interface::Endings;
use crate::game::{Code, Ending, Game, Reason, Result, Seat, View};

impl<G: Game> Endings for GameState<G> {
    fn resign(&mut self, seat: Option<Seat>) -> Result<()> {
        self.check_playing()?;
        self.declared = Some(Ending::win(self.seat_or_default(seat).other(), Reason::Resign));
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Result<()> {
        if self.ending() == Some(ending) {
            return Ok(());
        }
        // A seat cannot tell whether the hidden side has a move, so its verdict may be mended.
        let could_be_stuck = |own| {
            self.verdict.is_some() || (self.turn() != own && ending.winner != Some(self.turn()))
        };
        let hidden_side_stuck =
            ending.reason == Reason::NoMoves && self.seat_held().is_some_and(could_be_stuck);
        let mendable = self.declared.is_none()
            && self
                .verdict
                .is_some_and(|old| matches!(old.reason, Reason::NoMoves | Reason::Limit));
        if !(hidden_side_stuck && mendable) {
            self.check_playing()?;
        }
        let on_the_board =
            matches!(ending.reason, Reason::FleetSunk | Reason::Flag | Reason::NoMoves);
        let foregone = self.any_view().foregone_ending() == Some(ending);
        if on_the_board && !hidden_side_stuck && !foregone {
            return Err(Code::Contradiction.because(format!(
                "the moves would show {}, and do not: give time, forfeit, resign, agreed or limit",
                ending.reason
            )));
        }
        if ending == Ending::draw(Reason::Resign) {
            return Err(Code::BadArgument.because("winner must be 1 or 2 after a resignation"));
        }
        if ending.reason == Reason::Agreed && ending.winner.is_some() {
            return Err(Code::BadArgument.because("winner must be 0 when a draw is agreed"));
        }
        self.declared = Some(ending);
        Ok(())
    }
}

impl<G: Game> GameState<G> {
    /// Whether the game ends in a way that `end` in a record of format 1 cannot declare.
    pub(super) fn has_later_ending(&self) -> bool {
        self.declared.is_some_and(|ending| {
            ending.reason == Reason::Agreed || Some(ending) == self.any_view().foregone_ending()
        })
    }
}
