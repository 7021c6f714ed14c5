//! This engine in a match, with no process and no text in between.

use super::interface::{Action, EngineError, GameStart, MatchEngine, Turn};
use crate::arena::engine_config::{EngineConfig, SetupStyle};
use crate::game::{Result, Stop};
use crate::protocol::Options;
use crate::session::{Limits, Setup};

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
}

impl MatchEngine for BuiltInEngine<'_> {
    fn new_game(&mut self, _start: &GameStart) -> Result<Option<Setup>, EngineError> {
        // The referee has dealt a random setup already.
        Ok((self.style == SetupStyle::Strong).then_some(Setup::Strong))
    }

    fn go(&mut self, turn: &mut Turn) -> Result<Action, EngineError> {
        self.limits.time = turn.time_left;
        let played = turn.play_best(&self.options.search_params(&self.limits, self.stop));
        if self.stop.is_raised() {
            return Err(EngineError::Interrupted);
        }
        played.map(|()| Action::Played)
    }
}
