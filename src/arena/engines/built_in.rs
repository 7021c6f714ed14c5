//! This engine in a match, with no process and no text in between.

use super::interface::{Action, EngineError, GameStart, MatchEngine, Turn};
use crate::arena::engine_config::{EngineConfig, SetupStyle};
use crate::game::{Result, Stop};
use crate::protocol::Options;
use crate::session::{Limits, SearchParams, Setup};

pub(in crate::arena) struct BuiltInEngine<'a> {
    style: SetupStyle,
    limits: Limits,
    options: Options,
    stop: &'a Stop,
}

impl<'a> BuiltInEngine<'a> {
    pub fn new(config: &EngineConfig, stop: &'a Stop) -> Result<Self> {
        let mut options = Options::default();
        options.apply(&config.settings()?);
        Ok(Self { style: config.style, limits: config.limits.clone(), options, stop })
    }

    fn search(
        &mut self,
        turn: &mut Turn,
        act: impl FnOnce(&mut Turn, &SearchParams) -> Result<Action, EngineError>,
    ) -> Result<Action, EngineError> {
        turn.set_time(&mut self.limits);
        let action = act(turn, &self.options.search_params(&self.limits, self.stop));
        if self.stop.is_raised() { Err(EngineError::Interrupted) } else { action }
    }
}

impl MatchEngine for BuiltInEngine<'_> {
    fn new_game(&mut self, _start: &GameStart) -> Result<Option<Setup>, EngineError> {
        // A random setup has been dealt already.
        Ok((self.style == SetupStyle::Strong).then_some(Setup::Strong))
    }

    fn go(&mut self, turn: &mut Turn) -> Result<Action, EngineError> {
        self.search(turn, |turn, params| turn.play_best(params).map(|()| Action::Played))
    }

    fn advise(&mut self, turn: &mut Turn) -> Result<Action, EngineError> {
        self.search(turn, |turn, params| Ok(Action::Text(turn.best_move(params)?)))
    }
}
