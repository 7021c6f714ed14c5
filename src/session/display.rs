//! The state, the view and the board, each for one viewer.

use super::game_state::GameState;
use super::interface::Views;
use super::{Drawing, Names, State, StateReply, Viewer};
use crate::game::{Fields, Game, Picture, Result, Seat, View};

impl<G: Game> Views for GameState<G> {
    fn names(&self) -> Names {
        Names { game: G::ABOUT.name.into(), variant: self.variant.into() }
    }

    #[cfg(feature = "server")]
    fn rule_fields(&self) -> Fields {
        self.game.rule_fields()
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

    fn view(&self, viewer: Option<Viewer>) -> Result<Fields> {
        let mut fields = Fields::of(&self.names());
        self.add_state(&mut fields);
        match self.seat_viewing(viewer) {
            Some(seat) => {
                fields.add("seat", seat);
                fields.append(self.side(seat)?.1.fields());
            }
            None => fields.append(self.any_view().public_fields()),
        }
        Ok(fields)
    }

    fn board(&self, drawing: &Drawing) -> Result<Picture> {
        let Drawing { viewer, reveal, recall } = *drawing;
        match (self.seat_viewing(viewer), reveal) {
            (seat, true) => Ok(G::reveal(self.truth("reveal=yes")?, seat.unwrap_or(Seat::One))),
            (Some(seat), false) => Ok(self.side(seat)?.1.picture(recall)),
            (None, false) => Ok(self.any_view().public_picture(recall)),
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
