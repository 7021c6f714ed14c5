//! The bot's engine: it is told the game as far as it has gone, and restarted when it fails.

use std::time::Instant;

use super::record::{SeatRecord, unreadable};
use crate::arena::engine_config::{EngineConfig, Protocol, SetupStyle};
use crate::arena::engines::{Action, EngineError, GameStart, MatchEngine, PublicState, Turn};
use crate::arena::game_config::GameConfig;
use crate::arena::referee::instantiate;
use crate::arena::ucc;
use crate::client::{Server, TrafficLog};
use crate::game::{Clock, Code, Ending, Error, Purpose, Result, Seat, Seed};
use crate::session::{Session, Setup};

/// How often the engine may fail at one setup or move before the game is given up.
const MAX_FAILURES: u32 = 3;

/// What the engine does on its turn.
pub(super) enum Decision {
    Move(String),
    Resign,
}

pub(super) struct Player<'a> {
    config: &'a EngineConfig,
    engine: Box<dyn MatchEngine + 'a>,
    notify: fn(&str),
    seed: Seed,
    /// How many `new` requests have been made. Each has its own seed, so that an engine which
    /// follows its seed does not fail in the same way again.
    starts: u64,
    /// The number of the game, for the log.
    number: u64,
    /// The game as far as the engine has been told of it.
    told: Option<Box<dyn Session>>,
    /// The last game that it has set up on trial, unless it has given one up since.
    tried: Option<GameConfig>,
    /// Its failures since the server last took a setup or a move from it.
    failures: u32,
    pub restarts: u64,
}

impl<'a> Player<'a> {
    /// Starts the engine, and fails if it does not answer.
    pub fn new(
        config: &'a EngineConfig,
        server: &'a Server,
        seed: Seed,
        log: Option<&'a TrafficLog>,
    ) -> Result<Self> {
        let mut engine = instantiate(config, &server.stop, log)?;
        engine.start().map_err(|error| sentence(config, error))?;
        let (starts, number, told, tried, failures, restarts) = Default::default();
        let notify = server.notify;
        Ok(Self { config, engine, notify, seed, starts, number, told, tried, failures, restarts })
    }

    /// Fails unless the engine gives a legal setup for this game.
    pub fn try_out(&mut self, game: &GameConfig) -> Result<()> {
        if self.config.protocol == Protocol::Ucc {
            ucc::adapt(game.clone())?;
        }
        if !self.tried.as_ref().is_some_and(|tried| tried.has_rules_of(game)) {
            // The second try is a new process: this one may have died while it had nothing to do.
            let mut attempt =
                || self.start_game(game, Seat::One, None).inspect_err(|_| _ = self.engine.kill());
            attempt().or_else(|_| attempt()).map_err(|error| sentence(self.config, error))?;
            self.tried = Some(game.clone());
        }
        Ok(())
    }

    /// Makes ready for a new table.
    pub fn sit_down(&mut self) {
        (self.number, self.told, self.failures) = (self.number + 1, None, 0);
    }

    /// The layout for a new game.
    pub fn set_up(&mut self, record: &SeatRecord) -> Result<String, EngineError> {
        if self.config.protocol == Protocol::Ucc {
            ucc::adapt(record.config.clone())?;
        }
        let session = self.start_game(&record.config, record.seat, None)?;
        Ok(self.told.insert(session).setup(None, &Setup::Report)?.layout)
    }

    /// The engine's move. `clock` is as it stood at `since`.
    pub fn choose(
        &mut self,
        record: &SeatRecord,
        clock: Option<Clock>,
        since: Instant,
    ) -> Result<Decision, EngineError> {
        let mut session = self.catch_up(record)?;
        let now = Instant::now();
        let clock = clock.map(|clock| clock.run_for(now.duration_since(since)));
        let turn = &mut Turn::new(&mut *session, clock, now, self.config.time_allowed(clock));
        let action = self.engine.advise(turn)?;
        self.told = Some(session);
        Ok(match action {
            Action::Text(text) | Action::Move(_, text) => Decision::Move(text),
            Action::Resign => Decision::Resign,
            Action::Played => unreachable!("advice plays nothing"),
        })
    }

    /// Tells the last moves and the ending to an engine that knows of the game.
    pub fn finish(&mut self, record: &SeatRecord, ending: Ending) -> Result<(), EngineError> {
        if self.told.is_some() {
            self.catch_up(record)?;
            self.engine.end_game(ending)?;
        }
        Ok(())
    }

    /// The game has not gone as the engine was told, so it will be told anew.
    pub fn forget(&mut self) {
        self.told = None;
    }

    /// The server has taken the engine's setup or move.
    pub fn succeed(&mut self) {
        self.failures = 0;
    }

    /// Says what went wrong at `table`, and kills the engine. The next request starts another.
    pub fn fail(&mut self, table: &str, error: EngineError) {
        if let EngineError::Interrupted = error {
            return;
        }
        self.engine.kill();
        (self.notify)(&format!("{table}: {}", sentence(self.config, error)));
        (self.told, self.failures, self.restarts) = (None, self.failures + 1, self.restarts + 1);
        // A UCC bot cannot be given the setup that it had.
        if self.config.protocol == Protocol::Ucc {
            self.failures = MAX_FAILURES;
        }
        if self.has_given_up() {
            self.tried = None;
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.failures >= MAX_FAILURES
    }

    /// Starts a game in the engine and beside it, with `layout` or else one of its choice.
    fn start_game(
        &mut self,
        config: &GameConfig,
        seat: Seat,
        layout: Option<&str>,
    ) -> Result<Box<dyn Session>, EngineError> {
        self.starts += 1;
        let seed = self.seed.derive(Purpose::Part, self.starts, 0);
        let mut session = config.start_seat(seat, seed)?;
        let given = layout.map_or(Setup::Report, |layout| Setup::Layout(layout.to_owned()));
        let standing = session.setup(None, &given).map_err(unreadable)?.layout;
        let dealt =
            (layout.is_some() || self.config.style == SetupStyle::Dealt).then_some(standing);
        let start = GameStart { config, number: self.number, shared_deal: None, seat, seed, dealt };
        match self.engine.new_game(&start)? {
            Some(setup) if start.dealt.is_none() => {
                session.setup(None, &setup).map_err(EngineError::illegal_setup)?;
            }
            _ => {}
        }
        Ok(session)
    }

    /// Tells the engine all of `record` that it does not know, and gives the game that results.
    fn catch_up(&mut self, record: &SeatRecord) -> Result<Box<dyn Session>, EngineError> {
        let mut session = match self.told.take() {
            Some(session) => session,
            None => self.start_game(&record.config, record.seat, Some(&record.layout))?,
        };
        let enemy = record.seat.other();
        if let (Some(outline), None) = (&record.outline, session.outline(enemy)) {
            session.setup(Some(enemy), &Setup::Layout(outline.clone())).map_err(unreadable)?;
            self.engine.on_enemy_setup(enemy, PublicState::of(&*session));
        }
        for play in record.plays.iter().skip(session.state().ply()) {
            session.play(play).map_err(unreadable)?;
            self.engine.on_move(PublicState::of(&*session))?;
        }
        Ok(session)
    }
}

/// A failure, as a sentence that names the engine.
fn sentence(config: &EngineConfig, error: EngineError) -> Error {
    match error {
        EngineError::Violation(_, what) => Code::Io.because(format!("{} {what}", config.name)),
        EngineError::Fatal(error) => error,
        EngineError::Interrupted => Code::Io.because("interrupted"),
    }
}
