//! Plays one game between two engines, and holds them to the rules and the clock.

use std::time::{Duration, Instant};

use super::engine_config::{EngineConfig, Protocol, SetupStyle};
use super::engines::{
    Action, BuiltInEngine, EngineError, ExternalEngine, GameStart, MatchEngine, PublicState, Turn,
};
use super::game_config::GameConfig;
use super::schedule::{Schedule, ScheduledGame};
use super::ucc::UccEngine;
use crate::client::{Child, Exchange, TrafficLog};
use crate::game::{Clock, Ending, Purpose, Reason, Result, Seat, Stop, printable};
use crate::session::{Play, Session, Setup, State, Undo};

pub(super) struct FinishedGame {
    pub scheduled: ScheduledGame,
    pub ending: Ending,
    pub stats: [MoveStats; 2],
    /// What lost the game, if a violation did; and what an engine did wrong after the end.
    pub violations: Vec<Violation>,
    pub session: Box<dyn Session>,
}

/// The moves of one seat in one game.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct MoveStats {
    pub moves: u32,
    /// The parts of those moves: a salvo has several.
    pub parts: u32,
    pub time: Duration,
    pub slowest: Duration,
}

/// A breach of the rules, the protocol or the time control.
pub(super) struct Violation {
    pub seat: Seat,
    /// Whether it lost the game by this.
    pub forfeits: bool,
    /// What the engine did, as the rest of a sentence that starts with its name. It is printable.
    pub description: String,
    pub exchange: Option<Exchange>,
}

/// The engine that `config` describes. Its process is not started yet.
pub(super) fn instantiate<'a>(
    config: &'a EngineConfig,
    stop: &'a Stop,
    log: Option<&'a TrafficLog>,
) -> Result<Box<dyn MatchEngine + 'a>> {
    let child = config.program.as_ref().map(|program| Child::new(program, stop, log, &config.name));
    Ok(match (child, config.protocol) {
        (None, _) => Box::new(BuiltInEngine::new(config, stop)?),
        (Some(child), Protocol::Fogline) => Box::new(ExternalEngine::new(config, child)),
        (Some(child), Protocol::Ucc) => Box::new(UccEngine::new(config, child)),
    })
}

/// Plays games one at a time, with an instance of each engine of the match.
pub(super) struct Referee<'a> {
    schedule: &'a Schedule,
    pub engines: Vec<Box<dyn MatchEngine + 'a>>,
}

impl<'a> Referee<'a> {
    /// An engine's process is not started until its first game.
    pub fn new(
        schedule: &'a Schedule,
        stop: &'a Stop,
        log: Option<&'a TrafficLog>,
    ) -> Result<Self> {
        let engines = schedule.engines.iter().map(|config| instantiate(config, stop, log));
        Ok(Self { schedule, engines: engines.collect::<Result<_>>()? })
    }

    /// `None` if the game was interrupted.
    pub fn play(&mut self, scheduled: ScheduledGame) -> Result<Option<FinishedGame>> {
        let Schedule { game_config: config, engines: configs, setups, .. } = self.schedule;
        let [one, two] =
            self.engines.get_disjoint_mut(scheduled.engines).expect("no engine meets itself");
        let sides = [
            Side::new(&configs[scheduled.engines[0]], one.as_mut()),
            Side::new(&configs[scheduled.engines[1]], two.as_mut()),
        ];
        let mut session = config.start(scheduled.seed)?;
        if let Some(setups) = setups {
            setups.deal(scheduled.round, &mut *session)?;
        }
        RunningGame { config, scheduled, sides, session }.run()
    }
}

/// One seat of a game.
struct Side<'a> {
    config: &'a EngineConfig,
    engine: &'a mut dyn MatchEngine,
    clock: Option<Clock>,
    /// How long its next move may take.
    allowed: Duration,
    stats: MoveStats,
    /// Whether the engine was told of this game, and has not been killed since.
    in_game: bool,
}

impl<'a> Side<'a> {
    fn new(config: &'a EngineConfig, engine: &'a mut dyn MatchEngine) -> Self {
        let clock = config.clock.map(Clock::new);
        let allowed = config.time_allowed(clock);
        Self { config, engine, clock, allowed, stats: MoveStats::default(), in_game: false }
    }

    /// Gets the engine's move, against the clock. Its time runs from `now`, which is then advanced.
    fn go(&mut self, session: &mut dyn Session, now: &mut Instant) -> Result<Action, EngineError> {
        let (started, allowed) = (*now, self.allowed);
        let action = self.engine.go(&mut Turn::new(session, self.clock, started, allowed))?;
        *now = Instant::now();
        let time = now.duration_since(started);
        if let Some(clock) = &mut self.clock {
            *clock = clock.run_for(time).press();
            self.allowed = self.config.time_allowed(self.clock);
        }
        self.stats.moves += 1;
        self.stats.time += time;
        self.stats.slowest = self.stats.slowest.max(time);
        if time > allowed {
            if let Action::Played = action {
                session.undo(Undo::Steps(1))?;
            }
            let (time, allowed) = (time.as_millis(), allowed.as_millis());
            let description = format!("took {time} ms of {allowed} allowed");
            return Err(EngineError::Violation(Reason::Time, description));
        }
        Ok(action)
    }
}

struct RunningGame<'a> {
    config: &'a GameConfig,
    scheduled: ScheduledGame,
    sides: [Side<'a>; 2],
    session: Box<dyn Session>,
}

/// An error comes with the seat whose engine caused it.
type SeatResult<T> = Result<T, (Seat, EngineError)>;

impl RunningGame<'_> {
    fn run(mut self) -> Result<Option<FinishedGame>> {
        let mut violations = Vec::new();
        let ending = match self.set_up().and_then(|()| self.play_moves()) {
            Ok(ending) => ending,
            Err((_, EngineError::Interrupted)) => return Ok(None),
            Err((_, EngineError::Fatal(error))) => return Err(error),
            Err((seat, EngineError::Violation(reason, description))) => {
                violations.push(self.disqualify(seat, &description));
                self.adjudicate(Ending::win(seat.other(), reason))?
            }
        };
        for seat in Seat::BOTH {
            let side = &mut self.sides[seat.index()];
            match side.in_game.then(|| side.engine.end_game(ending)) {
                Some(Err(EngineError::Violation(_, description))) => {
                    violations.push(self.disqualify(seat, &description));
                }
                Some(Err(EngineError::Fatal(error))) => return Err(error),
                None | Some(Ok(()) | Err(EngineError::Interrupted)) => {}
            }
        }
        let Self { scheduled, sides, session, .. } = self;
        let stats = sides.map(|side| side.stats);
        Ok(Some(FinishedGame { scheduled, ending, stats, violations, session }))
    }

    fn set_up(&mut self) -> SeatResult<()> {
        for seat in Seat::BOTH {
            self.set_up_seat(seat).map_err(|error| (seat, error))?;
        }
        for (seat, side) in Seat::BOTH.into_iter().zip(&mut self.sides) {
            side.engine.on_enemy_setup(seat.other(), PublicState::of(&*self.session));
        }
        Ok(())
    }

    fn set_up_seat(&mut self, seat: Seat) -> Result<(), EngineError> {
        let ScheduledGame { number, round, seed, repeats_deal, .. } = self.scheduled;
        let side = &mut self.sides[seat.index()];
        let dealt = match side.config.style {
            SetupStyle::Dealt => Some(self.session.setup(Some(seat), &Setup::Report)?.layout),
            SetupStyle::Strong | SetupStyle::Random => None,
        };
        let seed = seed.derive(Purpose::Part, seat as u64, 0);
        let shared_deal = repeats_deal.then_some(round);
        let start = GameStart { config: self.config, number, shared_deal, seat, seed, dealt };
        side.in_game = true;
        if let Some(setup) = side.engine.new_game(&start)? {
            self.session.setup(Some(seat), &setup).map_err(EngineError::illegal_setup)?;
        }
        Ok(())
    }

    fn play_moves(&mut self) -> SeatResult<Ending> {
        let has_listener = self.sides.iter().any(|side| side.config.program.is_some());
        // Between built-in engines, one reading of the clock ends a move and starts the next.
        let mut now = Instant::now();
        loop {
            let seat = match self.session.state() {
                State::Over { ending, .. } => return Ok(ending),
                State::Playing { ply, turn } if ply >= self.config.max_plies => {
                    let draw = self.adjudicate(Ending::draw(Reason::Limit));
                    return draw.map_err(|error| (turn, error.into()));
                }
                State::Playing { turn, .. } => turn,
            };
            let mover = &mut self.sides[seat.index()];
            let played = match mover.go(&mut *self.session, &mut now).map_err(|it| (seat, it))? {
                Action::Played => Ok(()),
                Action::Text(text) => self.session.play(&Play::new(text)),
                Action::Move(chosen, _) => self.session.play_chosen(chosen),
                Action::Resign => {
                    let ending = self.adjudicate(Ending::win(seat.other(), Reason::Resign));
                    return ending.map_err(|error| (seat, error.into()));
                }
            };
            played.map_err(|error| (seat, EngineError::illegal_move(error)))?;
            mover.stats.parts += self.session.last_move_parts() as u32;
            if has_listener {
                self.announce_move()?;
                let state = PublicState::of(&*self.session);
                if let Some(ending) = self.sides.iter().find_map(|it| it.engine.early_ending(state))
                {
                    return self.adjudicate(ending).map_err(|error| (seat, error.into()));
                }
                now = Instant::now();
            }
        }
    }

    /// Tells the last move to both engines, even if the first fails at it.
    fn announce_move(&mut self) -> SeatResult<()> {
        let state = PublicState::of(&*self.session);
        let [one, two] = self.sides.each_mut().map(|side| side.engine.on_move(state));
        one.map_err(|error| (Seat::One, error))?;
        two.map_err(|error| (Seat::Two, error))
    }

    /// Ends the game so, unless it has ended already. Gives the ending that stands.
    fn adjudicate(&mut self, ending: Ending) -> Result<Ending> {
        match self.session.state() {
            State::Over { ending, .. } => Ok(ending),
            State::Playing { .. } => self.session.end(ending).map(|()| ending),
        }
    }

    /// Kills the engine in `seat`. After the last move, that is too late to change the result.
    fn disqualify(&mut self, seat: Seat, description: &str) -> Violation {
        let side = &mut self.sides[seat.index()];
        side.in_game = false;
        Violation {
            seat,
            forfeits: matches!(self.session.state(), State::Playing { .. }),
            description: printable(description).into_owned(),
            exchange: side.engine.kill(),
        }
    }
}
