//! Starting from a position, and giving the present one.

use super::PositionQuery;
use super::game_state::{GameState, Opening, Perspective};
use super::interface::Positions;
use crate::game::{Code, Game, Keys, Result, Search, Seat, View};

impl<G: Game> Positions for GameState<G> {
    fn set_position(&mut self, seat: Option<Seat>, keys: &Keys) -> Result<()> {
        let known = G::ABOUT.position_keys.iter().map(|topic| topic.0);
        if !G::ABOUT.position_keys.is_empty() {
            keys.refuse_fields(&["seat"])?;
            keys.refuse_unknown("position", known.chain(["seat"]))?;
        }
        self.check_before_play("the position")?;
        if G::ABOUT.position_replaces_setups && self.salts != [None; 2] {
            return Err(Code::Denied.because("commit has locked a setup: send new first"));
        }
        let opening = Opening { seat: self.seat_or_default(seat), keys: keys.clone() };
        self.side(opening.seat)?;
        let perspective = (self.perspective.at(&self.game, &opening))
            .or_else(|error| self.dealt_to_fit(&opening).unwrap_or(Err(error)))?;
        self.set_perspective(perspective);
        self.opening = Some(opening);
        Ok(())
    }

    fn position(&self, query: &PositionQuery) -> Result<Keys> {
        let seat = self.seat_or_default(query.seat);
        if query.reveal {
            return G::reveal_position(self.truth("reveal=yes")?, seat);
        }
        self.side(seat)?.1.position()
    }
}

impl<G: Game> GameState<G> {
    /// The position with another setup, for a seat that has only the one that `new` dealt it.
    fn dealt_to_fit(&self, opening: &Opening) -> Option<Result<Perspective<G>>> {
        let seat = self.seat_held().filter(|_| !self.is_set_up && self.salts == [None; 2])?;
        let layout = self.game.deal_at(&opening.keys, &Search::new(self.seed).at(seat, 0))?;
        let fresh = Perspective::seat(&self.game, seat, layout, None);
        Some(fresh.and_then(|fresh| fresh.at(&self.game, opening)))
    }

    /// The position at ply 0 as `seat` knew it, or all of it, and the side from which it is told.
    /// `None` if the game starts from its setups.
    pub(super) fn opening_for(&self, seat: Option<Seat>) -> Result<Option<Opening>> {
        let Some(given) = &self.opening else { return Ok(None) };
        let (reveal, seat) = (seat.is_none(), seat.unwrap_or(given.seat));
        let keys = self.at_ply(Some(0))?.position(&PositionQuery { seat: Some(seat), reveal })?;
        Ok(Some(Opening { seat, keys }))
    }

    /// Whether a position has taken the place of the setups.
    pub(super) fn has_no_setups(&self) -> bool {
        G::ABOUT.position_replaces_setups && self.opening.is_some()
    }

    pub(super) fn check_has_setups(&self) -> Result<()> {
        if self.has_no_setups() {
            let message = "this game starts from a position, which has replaced the setups";
            return Err(Code::Denied.because(format!("{message}: send new first")));
        }
        Ok(())
    }
}
