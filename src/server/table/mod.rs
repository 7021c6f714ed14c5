//! One table: a refereed game, its players and clock, and the connections that follow it.

mod changes;
mod duty;
mod guests;
mod showing;

use std::sync::{Arc, Weak};

use tokio::task::AbortHandle;
use tokio::time::Instant;

#[cfg(test)]
pub(super) use guests::MAX_EVENTS;
pub(super) use guests::{Inbox, Pass};
pub(super) use showing::Sequel;

use self::guests::Guests;
use super::Server;
use super::hall::Room;
use super::permissions::Standing;
use super::store::{Clock, Facts};
use crate::game::{Code, Level, Reason, Result, Seat, Seed};
use crate::protocol::{Command, Host, Hosting, Opponent, Stage};
use crate::session::{NewGame, Session, Setup, State};

/// How many parts of moves a game may have for each ply that it may have. Endless salvoes would
/// otherwise make a record and a view over a hundred times as long as the limit of plies allows.
const PARTS_PER_PLY: usize = 10;

pub(super) struct Table {
    server: Server,
    room: Weak<Room>,
    facts: Facts,
    session: Box<dyn Session>,
    /// The field `rules`.
    rules: String,
    /// The parts of all moves so far, which measure the size of a view.
    parts_played: usize,
    /// Since when the seat on turn has been thinking. `None` while the game stands still.
    turn_began: Option<Instant>,
    guests: Guests,
    /// The task that makes the engine's move, or waits for a clock to run out or the disk to work.
    duty: Option<AbortHandle>,
    /// Kept because nearly every step of a request asks for it.
    stage: Stage,
}

impl Server {
    /// The game for a new table, in which an engine opponent has set up.
    pub(super) fn deal(&self, hosting: &Hosting, level: Level) -> Result<Box<dyn Session>> {
        let NewGame { game, rules, .. } = &hosting.game;
        if let Some(about) =
            self.catalog.games().find(|about| about.name.eq_ignore_ascii_case(game))
        {
            // The catalog would do this too, but would suggest the keys of `new`.
            let keys = Command::find("host")?.keys().chain(about.rule_keys.iter().map(|key| key.0));
            rules.refuse_unknown("host", keys)?;
        }
        let refereed = NewGame { seat: None, ..hosting.game.clone() };
        let mut session = self.catalog.start(&refereed, Seed(self.system.entropy()?))?;
        if hosting.opponent == Opponent::Engine && matches!(level, Level::Medium | Level::Hard) {
            session.setup(Some(hosting.game.seat.unwrap_or(Seat::One).other()), &Setup::Strong)?;
        }
        Ok(session)
    }
}

impl Table {
    pub fn new(server: Server, facts: Facts, session: Box<dyn Session>) -> Self {
        Self {
            server,
            room: Weak::new(),
            rules: session.rule_fields().to_string(),
            parts_played: session.parts_played(),
            stage: stage_of(&facts, session.as_ref()),
            facts,
            session,
            turn_began: None,
            guests: Guests::default(),
            duty: None,
        }
    }

    /// Its clock and its engine wait for a player: a watcher must not cost an absent one the game.
    pub fn settle_in(&mut self, room: &Arc<Room>) {
        self.room = Arc::downgrade(room);
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub fn standing(&self, seat: Option<Seat>) -> Standing {
        Standing { seat, assist: self.facts.assist, over: self.is_over() }
    }

    fn in_setup(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Setup)
    }

    /// The seat on turn, while the game is being played.
    fn turn(&self) -> Option<Seat> {
        match (self.stage, self.session.state()) {
            (Stage::Playing, State::Playing { turn, .. }) => Some(turn),
            _ => None,
        }
    }

    fn is_at_full_length(&self) -> bool {
        let most = self.server.limits.max_plies;
        self.session.state().ply() >= most || self.parts_played >= most * PARTS_PER_PLY
    }

    /// The clock as it stands now.
    fn clock(&self) -> Option<Clock> {
        let clock = self.facts.clock?;
        let thinking = self.turn().zip(self.turn_began);
        Some(thinking.map_or(clock, |(turn, began)| clock.after_thinking(turn, began.elapsed())))
    }

    fn check_not_over(&self) -> Result<()> {
        match self.session.state() {
            State::Over { ending, .. } if self.is_over() => {
                Err(Code::GameOver.because(format!("the game has ended in {ending}")))
            }
            _ => Ok(()),
        }
    }

    fn check_started(&self) -> Result<()> {
        if self.in_setup() {
            return Err(
                Code::NotYourTurn.because("the game starts when both seats have sent ready")
            );
        }
        Ok(())
    }

    fn check_turn(&self, seat: Seat) -> Result<()> {
        self.check_not_over()?;
        self.check_started()?;
        if self.turn() != Some(seat) {
            let message = format!("seat {} is on turn: wait for its move", seat.other());
            return Err(Code::NotYourTurn.because(message));
        }
        Ok(())
    }
}

fn stage_of(facts: &Facts, session: &dyn Session) -> Stage {
    let started = Seat::BOTH.into_iter().all(|seat| facts.is_ready(seat));
    match session.state() {
        // Before the start, any other ending comes from setups that may still change.
        State::Over { ending, .. } if started || ending.reason == Reason::Resign => Stage::Over,
        _ if started => Stage::Playing,
        _ if facts.free_seat().is_some() => Stage::Open,
        _ => Stage::Setup,
    }
}
