//! The state, the view and the board, each for one viewer.

use super::game_state::GameState;
use super::interface::Views;
use super::{Drawing, Inspection, Names, State, StateReply, Viewer};
use crate::game::{Fields, Game, Picture, Result, Seat, View};

impl<G: Game> Views for GameState<G> {
    fn names(&self) -> Names {
        Names { game: G::ABOUT.name.into(), variant: self.variant.into() }
    }

    #[cfg(feature = "server")]
    fn rule_fields(&self) -> Fields {
        self.game.rule_fields()
    }

    #[cfg(feature = "server")]
    fn first(&self) -> Seat {
        self.first
    }

    fn state(&self) -> State {
        let ply = self.history.len();
        match self.ending() {
            Some(ending) => State::Over { ply, ending },
            None => State::Playing { ply, turn: self.turn() },
        }
    }

    fn add_state(&self, fields: &mut Fields) {
        *fields = std::mem::take(fields).and(&StateReply::from(self.state()));
        self.any_view().add_state(fields);
    }

    fn view(&self, inspection: &Inspection) -> Result<(Fields, State)> {
        let Inspection { viewer, reveal, ply } = *inspection;
        let (game, seat) = (self.at_ply(ply)?, self.seat_viewing(viewer));
        let mut fields = Fields::of(&game.names());
        game.add_state(&mut fields);
        fields.add_some("seat", seat);
        fields.append(match (seat, reveal) {
            (_, true) => G::reveal_fields(game.truth("reveal=yes")?, seat.unwrap_or(Seat::One))?,
            (Some(seat), false) => game.side(seat)?.1.fields(),
            (None, false) => game.any_view().public_fields(),
        });
        Ok((fields, game.state()))
    }

    fn board(&self, drawing: &Drawing) -> Result<Picture> {
        let Drawing { viewer, reveal, recall, ply } = *drawing;
        let game = self.at_ply(ply)?;
        match (self.seat_viewing(viewer), reveal) {
            (seat, true) => Ok(G::reveal(game.truth("reveal=yes")?, seat.unwrap_or(Seat::One))),
            (Some(seat), false) => Ok(game.side(seat)?.1.picture(recall)),
            (None, false) => Ok(game.any_view().public_picture(recall)),
        }
    }
}

impl<G: Game> GameState<G> {
    /// `None` for the public.
    fn seat_viewing(&self, viewer: Option<Viewer>) -> Option<Seat> {
        match viewer {
            Some(Viewer::Public) => None,
            Some(Viewer::Seat(seat)) => Some(seat),
            None => Some(self.seat_or_default(None)),
        }
    }
}
