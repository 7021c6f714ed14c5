//! One table: a refereed game, its players and clocks, and the connections that follow it.

mod commit;
mod moves;
mod offers;
mod queries;
mod seating;
mod subscribers;
mod turn_task;

use std::sync::{Arc, Weak};
use std::time::SystemTime;

use tokio::sync::{Mutex, MutexGuard};
use tokio::task::AbortHandle;
use tokio::time::Instant;

pub(super) use moves::Submitted;
pub(super) use offers::Rematch;
pub(super) use queries::Query;
#[cfg(test)]
pub(super) use subscribers::MAX_EVENTS;
pub(super) use subscribers::{Events, Subscriber};

use self::subscribers::Subscribers;
use super::clients::{Charge, Client};
use super::context::Context;
use super::permissions::Access;
use super::store::{Change, Metadata, TableNumber};
use crate::game::{Clock, Code, Reason, Result, Seat};
use crate::protocol::Stage;
use crate::session::{NewGame, Session, State};

/// The most parts of moves in a game whose view or record is still made on the network thread.
const MAX_INLINE_PARTS: usize = 1000;

/// Who knows which tables are in memory.
pub(super) trait Keeper: Send + Sync {
    fn unloaded(self: Arc<Self>, number: TableNumber, vacancy: Option<Vacancy>);
}

/// All that stays in memory of a table with nobody at it, if its turn will end by itself.
pub(super) struct Vacancy {
    /// When a flag falls, or the engine has to move.
    pub due: Instant,
    pub client: Arc<Client>,
    pub has_begun: bool,
    turn_began: Instant,
}

/// Keeps a table in memory with nobody at it, until it has done what was due.
struct Errand {
    _table: Arc<SharedTable>,
    _turn: tokio::sync::OwnedMutexGuard<()>,
    _memory: Charge,
}

/// A table behind its lock, which is held until a change is on disk: nobody sees one that is not.
pub(super) struct SharedTable {
    table: Mutex<Table>,
    /// Held through a change of a setup, during part of which the table is unlocked.
    pub setup_lock: Mutex<()>,
    keeper: Arc<dyn Keeper>,
}

impl SharedTable {
    pub async fn lock(&self) -> MutexGuard<'_, Table> {
        self.table.lock().await
    }
}

impl Drop for SharedTable {
    fn drop(&mut self) {
        let table = self.table.get_mut();
        let number = table.metadata.number;
        table.abort_turn_task();
        if !table.is_over() && !table.is_removed {
            table.context.store.write_later(Change::Unload(number));
            // A look, as a bot takes at every open table, must not keep one from expiring.
            if table.tokens.iter().any(Option::is_some) {
                table.context.store.write_later(Change::Touch(number));
            }
        }
        Arc::clone(&self.keeper).unloaded(number, table.vacancy());
    }
}

pub(super) struct Table {
    context: Arc<Context>,
    shared: Weak<SharedTable>,
    metadata: Metadata,
    session: Box<dyn Session>,
    /// The field `rules`.
    rules: String,
    /// Whose share the table's own work counts against: that of the last player to come.
    client: Arc<Client>,
    /// Those of the seats that have been here, from which a rematch's are derived.
    tokens: [Option<String>; 2],
    /// Since when the seat on turn has been thinking. `None` while the game is paused.
    turn_began: Option<Instant>,
    subscribers: Subscribers,
    /// The task that makes the engine's move, or waits for a flag to fall or the disk to work.
    turn_task: Option<AbortHandle>,
    errand: Option<Errand>,
    /// Cached, because nearly every step of a request asks for it.
    stage: Stage,
    /// Whether its host has cancelled it.
    is_removed: bool,
}

impl Table {
    /// It is paused until a player enters: a watcher must not cost an absent one the game.
    pub fn new(
        context: Arc<Context>,
        client: Arc<Client>,
        metadata: Metadata,
        session: Box<dyn Session>,
    ) -> Self {
        Self {
            context,
            shared: Weak::new(),
            rules: session.rule_fields().to_string(),
            stage: stage_of(&metadata, session.as_ref()),
            metadata,
            session,
            client,
            tokens: [None, None],
            turn_began: None,
            subscribers: Subscribers::default(),
            turn_task: None,
            errand: None,
            is_removed: false,
        }
    }

    /// Puts the table behind its lock. After a vacancy, the turn goes on from where it was.
    pub fn share(mut self, keeper: Arc<dyn Keeper>, vacancy: Option<Vacancy>) -> Arc<SharedTable> {
        Arc::new_cyclic(|shared| {
            self.shared = shared.clone();
            vacancy.into_iter().for_each(|vacancy| self.resume(vacancy));
            SharedTable { table: Mutex::new(self), setup_lock: Mutex::default(), keeper }
        })
    }

    /// For a table that was read back, at which nobody can be, whatever a failed write has left.
    pub fn vacated(mut self) -> Self {
        for player in self.metadata.players.iter_mut().flatten().filter(|it| it.token.is_some()) {
            player.away_since.get_or_insert_with(SystemTime::now);
        }
        self
    }

    pub fn id(&self) -> &str {
        &self.metadata.id
    }

    pub fn terms(&self) -> NewGame {
        terms_of(self.session.as_ref())
    }

    /// About the bytes that it takes, with the copy of its game that an engine thinks on.
    pub fn footprint(&self) -> usize {
        self.session.length().footprint() * (1 + usize::from(self.metadata.has_engine()))
    }

    /// Fails once the table is gone, or the subscriber's seat has been freed.
    pub fn access(&self, subscriber: Subscriber) -> Result<Access> {
        self.check_not_removed()?;
        if self.subscribers.is_dismissed(subscriber) {
            return Err(Code::NotFound.because("your seat at this table has been given up"));
        }
        let Metadata { assist, clocks, .. } = self.metadata;
        let is_casual = clocks.is_none() && self.metadata.has_engine();
        Ok(Access { seat: subscriber.seat, assist, over: self.is_over(), is_casual })
    }

    fn check_not_removed(&self) -> Result<()> {
        if self.is_removed {
            return Err(Code::NotFound.because("the host has cancelled this table"));
        }
        Ok(())
    }

    fn is_long(&self) -> bool {
        self.session.length().parts > MAX_INLINE_PARTS
    }

    fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub fn in_setup(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Setup)
    }

    /// The seat on turn, while the game is being played.
    fn turn(&self) -> Option<Seat> {
        match (self.stage, self.session.state()) {
            (Stage::Playing, State::Playing { turn, .. }) => Some(turn),
            _ => None,
        }
    }

    fn is_at_max_length(&self) -> bool {
        self.session.length().reaches(self.context.limits.game_length())
    }

    /// The clocks as they stand now.
    fn clocks(&self) -> Option<[Clock; 2]> {
        let mut clocks = self.metadata.clocks?;
        if let Some((turn, began)) = self.turn().zip(self.turn_began) {
            clocks[turn.index()] = clocks[turn.index()].run_for(began.elapsed());
        }
        Some(clocks)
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
            let message = "the game starts when both seats have sent ready";
            return Err(Code::NotYourTurn.because(message));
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

/// Its game and rules, as for another deal.
pub(super) fn terms_of(session: &dyn Session) -> NewGame {
    let (names, rules) = (session.names(), session.rule_fields().to_keys());
    let (variant, first) = (Some(names.variant.into()), session.first());
    NewGame { variant, first, rules, ..NewGame::new(names.game) }
}

fn stage_of(metadata: &Metadata, session: &dyn Session) -> Stage {
    let started = metadata.all_ready();
    match session.state() {
        // Before the start, any other ending comes from setups that may still change.
        State::Over { ending, .. } if started || ending.reason == Reason::Resign => Stage::Over,
        _ if started => Stage::Playing,
        _ if metadata.free_seat().is_some() => Stage::Open,
        _ => Stage::Setup,
    }
}

/// Against the engine, `ready` alone begins nothing: it takes a move of the player.
fn has_begun(metadata: &Metadata, session: &dyn Session) -> bool {
    match stage_of(metadata, session) {
        Stage::Open | Stage::Setup => false,
        Stage::Playing if metadata.has_engine() => {
            metadata.seats(|player| player.token.is_some()).any(|seat| session.has_moved(seat))
        }
        Stage::Playing | Stage::Over => true,
    }
}
