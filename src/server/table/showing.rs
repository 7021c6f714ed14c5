//! What a table tells of itself. Until the start, nothing here depends on the other side's setup.

use super::Table;
use crate::game::{Fields, Keyword, Result, Seat, Value};
use crate::protocol::{Engine, Opponent, Reply, Request, Stage, Step};
use crate::session::{Limits, MoveFilter, Setup, Viewer};

/// The fields of the state that a game without tables has a different idea of during setup.
const PROGRESS: [&str; 5] = ["ply", "state", "turn", "winner", "reason"];

/// The most parts of moves in a game whose view is still made on the network thread.
const SHORT_GAME: usize = 1000;

/// How a request goes on once the table is unlocked. Nothing waits for the pool before that.
pub enum Sequel {
    Step(Step),
    /// The record or view of a very long game takes milliseconds to write.
    Chore(Box<dyn FnOnce() -> Result<Step> + Send>),
    Setup(Seat, Setup),
}

impl Sequel {
    pub fn done(reply: impl Into<Reply>) -> Self {
        Self::Step(Step::Done(reply.into()))
    }
}

impl Table {
    pub(super) fn state(&self) -> Fields {
        let mut fields = Fields::new();
        if self.in_setup() {
            fields.add("ply", 0u32);
            fields.add("state", Stage::Setup.word());
        } else {
            self.session.add_state(&mut fields);
        }
        self.add_clock(&mut fields);
        fields
    }

    pub(super) fn add_clock(&self, fields: &mut Fields) {
        if let Some(clock) = self.clock() {
            fields.add("clock", Value::list(clock.left.map(|left| left.as_millis() as u64)));
        }
    }

    /// The description for `seat` or a watcher, with the token of a seat that was just taken.
    pub fn describe(&self, seat: Option<Seat>, token: Option<String>) -> Fields {
        let facts = &self.facts;
        let seats = |chosen: &dyn Fn(Seat) -> bool| {
            Value::list(Seat::BOTH.into_iter().filter(|&seat| chosen(seat)))
        };
        let has_engine = Seat::BOTH.into_iter().any(|seat| facts.is_engine(seat));
        let mut fields = Fields::new().with("table", facts.id.clone());
        seat.into_iter().for_each(|seat| fields.add("seat", seat));
        token.into_iter().for_each(|token| fields.add("token", token));
        fields.append(Fields::of(&self.session.names()));
        fields.append(self.state());
        facts.add_names(&mut fields);
        fields.add("ready", seats(&|seat| facts.is_ready(seat)));
        fields.add("present", seats(&|seat| facts.is_engine(seat) || self.guests.hold(seat)));
        fields.add("opponent", if has_engine { Opponent::Engine } else { Opponent::Human }.word());
        fields.add("level", facts.level.word());
        fields.add("assist", facts.assist);
        fields.add("private", facts.private);
        facts.add_time_control(&mut fields);
        fields.with("rules", self.rules.clone())
    }

    /// Lets the engine of a connection answer a permitted request, on a copy of the game.
    pub fn look(
        &self,
        seat: Option<Seat>,
        engine: &Engine,
        mut request: Request,
    ) -> Result<Sequel> {
        // A referee answers these for whoever is on turn.
        match (&mut request, seat) {
            (Request::Moves(MoveFilter { from: None }), _) if self.turn() != seat => {
                return Ok(Sequel::done(Fields::new().with("moves", Value::List(Vec::new()))));
            }
            (Request::Moves(_), Some(seat)) => self.check_turn(seat)?,
            (Request::Go(Limits { level, .. }), Some(seat)) => {
                self.check_turn(seat)?;
                level.get_or_insert(self.facts.level);
            }
            (Request::Odds(_) | Request::Count(_), _) => self.check_started()?,
            _ => {}
        }
        if self.in_setup() {
            return self.look_in_setup(seat, engine, request).map(Sequel::done);
        }
        let is_view = matches!(request, Request::View(_));
        let is_long =
            matches!(request, Request::Record(_)) || is_view && self.parts_played > SHORT_GAME;
        let mut clock = Fields::new();
        if is_view {
            self.add_clock(&mut clock);
        }
        let mut engine = engine.with_game(self.session.duplicate());
        let answer = move || {
            let mut step = engine.start(request)?;
            if let Step::Done(reply) = &mut step {
                reply.fields.append(clock);
            }
            Ok(step)
        };
        if is_long { Ok(Sequel::Chore(Box::new(answer))) } else { answer().map(Sequel::Step) }
    }

    fn look_in_setup(
        &self,
        seat: Option<Seat>,
        engine: &Engine,
        request: Request,
    ) -> Result<Reply> {
        let mut named = Fields::of(&self.session.names());
        named.append(self.state());
        let Some(seat) = seat else {
            return Ok(match request {
                Request::View(Some(Viewer::Public)) => named.into(),
                _ => Reply::new(vec!["The players are setting up.".into()], Fields::new()),
            });
        };
        let mut own = engine.with_game(self.session.own_opening(seat)?);
        match request {
            Request::View(_) => {
                let mut fields = named.clone();
                for (name, value) in own.execute(request)?.fields.iter() {
                    if named.get(name).is_none() && !PROGRESS.contains(&name) {
                        fields.add(name.to_owned(), value.clone());
                    }
                }
                Ok(fields.into())
            }
            Request::Record(_) => {
                // The referee's has no seed, and the other side follows the seat's own setup.
                let mut lines = self.session.record(Some(seat))?;
                lines.truncate(
                    lines.iter().position(|line| line.starts_with("setup")).map_or(0, |at| at + 1),
                );
                Ok(Reply::new(lines, Fields::new()))
            }
            _ => own.execute(request),
        }
    }
}
