//! This engine as a player, with no process in between.

use super::{Action, Player, Seating, Trouble, Turn};
use crate::arena::Entrant;
use crate::arena::entrant::Style;
use crate::game::{Result, Stop};
use crate::protocol::Options;
use crate::session::{Limits, Setup};

pub(super) struct BuiltIn<'a> {
    style: Style,
    limits: Limits,
    options: Options,
    stop: &'a Stop,
}

impl<'a> BuiltIn<'a> {
    pub fn new(entrant: &Entrant, stop: &'a Stop) -> Result<Self> {
        let mut options = Options::default();
        options.apply(&entrant.settings()?);
        let increment = entrant.clock.map(|clock| clock.increment);
        let limits = Limits { increment, ..entrant.limits.clone() };
        Ok(Self { style: entrant.style, limits, options, stop })
    }
}

impl Player for BuiltIn<'_> {
    fn begin(&mut self, _seating: &Seating) -> Result<Setup, Trouble> {
        // The referee has dealt a random setup already.
        Ok(if self.style == Style::Strong { Setup::Strong } else { Setup::Report })
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Trouble> {
        self.limits.time = turn.clock;
        let choice = turn.think(&self.options.search_params(&self.limits, self.stop));
        if self.stop.is_raised() {
            return Err(Trouble::Interrupted);
        }
        Ok(Action::Chosen(choice?))
    }
}
