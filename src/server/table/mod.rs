//! One table: a refereed game, its players and clocks, and the connections that follow it.

mod changes;
mod queries;
mod subscribers;
mod turn_task;

use std::collections::HashMap;
use std::sync::{self, Arc, Weak};

use tokio::sync::{Mutex, MutexGuard};
use tokio::task::AbortHandle;
use tokio::time::Instant;

pub(super) use changes::Submitted;
pub(super) use queries::Query;
#[cfg(test)]
pub(super) use subscribers::MAX_EVENTS;
pub(super) use subscribers::{Events, Subscriber};

use self::subscribers::Subscribers;
use super::context::Context;
use super::permissions::Access;
use super::store::{Change, Metadata, TableNumber};
use crate::game::{Clock, Code, Reason, Result, Seat};
use crate::protocol::Stage;
use crate::session::{Session, State};
use crate::sync::lock;

/// How many parts of moves a game may have for each ply that it may have. Endless salvoes would
/// otherwise make a record and a view over a hundred times as long as the limit of plies allows.
const PARTS_PER_PLY: usize = 10;

/// The tables that are in memory. Each removes itself when it is dropped.
pub(super) type LoadedTables = Arc<sync::Mutex<HashMap<TableNumber, Weak<SharedTable>>>>;

/// A table behind its lock, which is held until a change is on disk: nobody sees one that is not.
pub(super) struct SharedTable {
    table: Mutex<Table>,
    /// Held through a change of a setup, during part of which the table is unlocked.
    pub setup_lock: Mutex<()>,
    loaded: LoadedTables,
}

impl SharedTable {
    pub async fn lock(&self) -> MutexGuard<'_, Table> {
        self.table.lock().await
    }
}

impl Drop for SharedTable {
    fn drop(&mut self) {
        let (table, mut loaded) = (self.table.get_mut(), lock(&self.loaded));
        let number = table.metadata.number;
        if loaded.get(&number).is_some_and(|entry| entry.strong_count() == 0) {
            loaded.remove(&number);
        }
        if !table.is_over() {
            table.context.store.write_later(Change::Touch(number));
        }
    }
}

pub(super) struct Table {
    context: Arc<Context>,
    shared: Weak<SharedTable>,
    metadata: Metadata,
    session: Box<dyn Session>,
    /// The field `rules`.
    rules: String,
    /// The parts of all moves so far, which measure the size of a view.
    parts_played: usize,
    /// Since when the seat on turn has been thinking. `None` while the game is paused.
    turn_began: Option<Instant>,
    subscribers: Subscribers,
    /// The task that makes the engine's move, or waits for a flag to fall or the disk to work.
    turn_task: Option<AbortHandle>,
    /// Cached, because nearly every step of a request asks for it.
    stage: Stage,
}

impl Table {
    /// It is paused until a player enters: a watcher must not cost an absent one the game.
    pub fn new(context: Arc<Context>, metadata: Metadata, session: Box<dyn Session>) -> Self {
        Self {
            context,
            shared: Weak::new(),
            rules: session.rule_fields().to_string(),
            parts_played: session.parts_played(),
            stage: stage_of(&metadata, session.as_ref()),
            metadata,
            session,
            turn_began: None,
            subscribers: Subscribers::default(),
            turn_task: None,
        }
    }

    /// Puts the table behind its lock, and enters it in `loaded`.
    pub fn share(self, loaded: &LoadedTables) -> Arc<SharedTable> {
        let number = self.metadata.number;
        let shared = Arc::new_cyclic(|shared| SharedTable {
            table: Mutex::new(Self { shared: shared.clone(), ..self }),
            setup_lock: Mutex::default(),
            loaded: Arc::clone(loaded),
        });
        lock(loaded).insert(number, Arc::downgrade(&shared));
        shared
    }

    pub fn access(&self, seat: Option<Seat>) -> Access {
        Access { seat, assist: self.metadata.assist, over: self.is_over() }
    }

    fn is_over(&self) -> bool {
        self.stage == Stage::Over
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

    fn is_at_max_length(&self) -> bool {
        let most = self.context.limits.max_plies;
        self.session.state().ply() >= most || self.parts_played >= most * PARTS_PER_PLY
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
