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
        self.set_perspective(self.perspective_at(&opening)?);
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
    /// What is held in a position. A seat that has only the setup of `new` is dealt one that fits.
    fn perspective_at(&self, opening: &Opening) -> Result<Perspective<G>> {
        match &self.perspective {
            Perspective::Seat { seat, layout, enemy_outline, .. }
                if !self.is_set_up && self.salts == [None; 2] =>
            {
                let search = Search::new(self.seed).at(*seat, 0);
                let layout = self.game.deal_at(layout, &opening.keys, &search)?;
                Perspective::seat(&self.game, *seat, layout, enemy_outline.clone())?
                    .at(&self.game, opening)
            }
            held => held.at(&self.game, opening),
        }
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
