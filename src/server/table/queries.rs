//! Requests that only read a table. Until the start, no answer depends on the other side's setup.

use super::Table;
use crate::game::{Fields, Result, Seat};
use crate::protocol::table_replies::{ClockReply, Seating, TableDetails, TableState};
use crate::protocol::{Engine, Opponent, Reply, Request, Stage, Step};
use crate::session::{Drawing, Inspection, Limits, MoveFilter, MovesReply, StateReply, Viewer};

/// A query that no longer needs the table's lock.
pub enum Query {
    Started(Step),
    /// For the pool: the record or view of a very long game takes milliseconds to write.
    /// Its copy of the game and its reply take so many bytes.
    Deferred(Box<dyn FnOnce() -> Result<Step> + Send>, usize),
}

impl From<Reply> for Query {
    fn from(reply: Reply) -> Self {
        Self::Started(Step::Done(reply))
    }
}

impl Table {
    pub(super) fn state(&self) -> Fields {
        self.with_state(Fields::new())
    }

    pub(super) fn with_state(&self, mut fields: Fields) -> Fields {
        if self.in_setup() {
            fields = fields.and(&TableState { ply: 0, state: Stage::Setup });
        } else {
            self.session.add_state(&mut fields);
        }
        self.with_clock(fields)
    }

    pub(super) fn with_clock(&self, fields: Fields) -> Fields {
        let Some(clocks) = self.clocks() else { return fields };
        fields.and(&ClockReply { clock: Some(clocks.map(|clock| clock.left().as_millis() as u64)) })
    }

    /// The description for `seat` or a watcher, with the token of a seat that was just taken.
    pub fn describe(&self, seat: Option<Seat>, token: Option<String>) -> Fields {
        let metadata = &self.metadata;
        let seats = || Seat::BOTH.into_iter();
        let is_present = |&seat: &Seat| metadata.is_engine(seat) || self.subscribers.holds(seat);
        let rematch: Vec<_> = metadata.seats(|player| player.rematch.is_some()).collect();
        let (base, increment) = metadata.time_control_millis().unzip();
        let claim = seat.and_then(|seat| self.time_to_claim(seat).ok());
        let seating = Seating { table: metadata.id.clone(), seat, token };
        self.with_state(Fields::of(&seating).and(&self.session.names())).and(&TableDetails {
            name1: metadata.name(Seat::One),
            name2: metadata.name(Seat::Two),
            ready: seats().filter(|&seat| metadata.is_ready(seat)).collect(),
            present: seats().filter(is_present).collect(),
            opponent: if metadata.has_engine() { Opponent::Engine } else { Opponent::Human },
            level: metadata.level,
            assist: metadata.assist,
            private: metadata.private,
            base,
            increment,
            rules: self.rules.clone(),
            first: Some(self.session.first()),
            host: metadata.host().filter(|_| self.in_setup()),
            offer: metadata.offer().filter(|_| !self.is_over()),
            claim: claim.map(|wait| wait.as_nanos().div_ceil(1_000_000) as u64),
            rematch: (!rematch.is_empty()).then_some(rematch),
            paused: (base.is_some() && self.turn().is_some() && self.turn_began.is_none())
                .then_some(true),
        })
    }

    /// Lets the engine of a connection answer a permitted request, on a copy of the game.
    pub fn query(
        &self,
        seat: Option<Seat>,
        engine: &Engine,
        mut request: Request,
    ) -> Result<Query> {
        // A referee answers these for whoever is on turn.
        match (&mut request, seat) {
            (Request::Moves(MoveFilter { from: None }), _) if self.turn() != seat => {
                return Ok(Reply::of(&MovesReply { moves: Vec::new() }).into());
            }
            (Request::Moves(_), Some(seat)) => self.check_turn(seat)?,
            (Request::Go(Limits { level, .. }), Some(seat)) => {
                self.check_turn(seat)?;
                level.get_or_insert(self.metadata.level);
            }
            (
                Request::Odds(_) | Request::Count(_) | Request::Sample(_) | Request::Position(_),
                _,
            ) => {
                self.check_started()?;
            }
            (Request::Inspect(Inspection { viewer, ply: None | Some(0), reveal: false }), _)
                if self.in_setup() =>
            {
                request = Request::View(*viewer);
            }
            _ => {}
        }
        if self.in_setup() {
            return self.query_in_setup(seat, engine, request).map(Query::from);
        }
        let (is_slow, clock) = match request {
            Request::View(_) => (self.is_long(), self.with_clock(Fields::new())),
            Request::Inspect(_) | Request::Board(Drawing { ply: Some(_), .. }) => {
                (self.is_long(), Fields::new())
            }
            _ => (matches!(request, Request::Record(_)), Fields::new()),
        };
        let (length, is_view) =
            (self.session.length(), matches!(request, Request::View(_) | Request::Inspect(_)));
        let footprint = length.footprint() + if is_view { length.view_footprint() } else { 0 };
        let mut engine = engine.with_game(self.session.duplicate());
        let start = move || {
            let mut step = engine.start(request)?;
            if let Step::Done(reply) = &mut step {
                reply.fields.append(clock);
            }
            Ok(step)
        };
        if is_slow {
            Ok(Query::Deferred(Box::new(start), footprint))
        } else {
            start().map(Query::Started)
        }
    }

    fn query_in_setup(
        &self,
        seat: Option<Seat>,
        engine: &Engine,
        request: Request,
    ) -> Result<Reply> {
        let names = Fields::of(&self.session.names());
        let Some(seat) = seat else {
            return Ok(match request {
                Request::View(Some(Viewer::Public)) => self.with_state(names).into(),
                _ => Reply::new(vec!["The players are setting up.".into()], Fields::new()),
            });
        };
        let own = self.session.own_opening(seat)?;
        match request {
            Request::View(viewer) => {
                // A view starts with the names and the game's state. The table's takes its place.
                let replaced = names.clone().and(&StateReply::from(own.state())).iter().count();
                let mut fields = self.with_state(names);
                let (view, _) = own.view(&Inspection { viewer, ..Inspection::default() })?;
                for (name, value) in view.iter().skip(replaced) {
                    fields.add(name.to_owned(), value.clone());
                }
                Ok(fields.into())
            }
            Request::Record(_) => Ok(Reply::new(self.session.setup_record(seat)?, Fields::new())),
            _ => engine.with_game(own).execute(request),
        }
    }
}
