//! The tables that are in memory, and how one gets there: hosted anew, or read from the store.
//!
//! A table stays in memory just as long as a connection, a clock or the engine has a hold on it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::{Mutex as Turns, MutexGuard};
use tracing::{debug, error, info};

use super::Server;
use super::secrets::{TokenHash, new_secret};
use super::store::{Change, Facts, Number, Stale};
use super::table::Table;
use crate::game::{Code, Error, Level, Result, Seat, shown};
use crate::protocol::Hosting;
use crate::session::Session;
use crate::sync::lock;

/// How many tables can be on their way into memory at once.
const DOORS: usize = 64;

/// The longest pause between two looks for abandoned tables.
const SWEEP_PERIOD: Duration = Duration::from_secs(60);

pub(super) struct Hall {
    rooms: Mutex<HashMap<Number, Weak<Room>>>,
    /// Held while a table is created, loaded or deleted, so that there is never a second copy.
    doors: [Turns<()>; DOORS],
    /// Held while room is made for a table, so that two hosts do not pick the same to delete.
    clearing: Turns<()>,
    last_number: AtomicI64,
}

/// A table in memory. Its lock is held until a change is on disk, so nobody sees one that is not.
pub(super) struct Room {
    server: Server,
    number: Number,
    pub table: Turns<Table>,
    /// Held through a change of a setup, during part of which the table is unlocked.
    pub setups: Turns<()>,
}

impl Drop for Room {
    fn drop(&mut self) {
        let mut rooms = lock(&self.server.hall.rooms);
        if rooms.get(&self.number).is_some_and(|room| room.strong_count() == 0) {
            rooms.remove(&self.number);
        }
        if !self.table.get_mut().is_over() {
            self.server.store.write_later(Change::Visited(self.number));
        }
    }
}

impl Hall {
    pub fn new(last_number: Number) -> Self {
        let doors = std::array::from_fn(|_| Turns::default());
        Self {
            rooms: Mutex::default(),
            doors,
            clearing: Turns::default(),
            last_number: last_number.into(),
        }
    }

    pub fn loaded(&self) -> usize {
        lock(&self.rooms).len()
    }

    fn has(&self, number: Number) -> bool {
        lock(&self.rooms).contains_key(&number)
    }

    fn get(&self, number: Number) -> Option<Arc<Room>> {
        lock(&self.rooms).get(&number)?.upgrade()
    }

    async fn door(&self, number: Number) -> MutexGuard<'_, ()> {
        self.doors[number as usize % DOORS].lock().await
    }
}

impl Server {
    /// Opens a table, whose host has the token behind `token`.
    pub(super) async fn host(
        &self,
        hosting: Hosting,
        level: Level,
        token: TokenHash,
    ) -> Result<Arc<Room>> {
        // First, so that no table makes way for rules that are then refused.
        let (server, terms) = (self.clone(), hosting.clone());
        let session = self.pool.chore(move || server.deal(&terms, level)).await??;
        let hosted = async {
            if self.stats.unfinished.up() > self.limits.max_tables {
                self.make_room().await?;
            }
            self.create(hosting, level, token, session).await
        };
        hosted.await.inspect_err(|_| self.stats.unfinished.down())
    }

    /// Deletes the table that has waited longest for its start with nobody at it.
    async fn make_room(&self) -> Result<()> {
        let _alone = self.hall.clearing.lock().await;
        loop {
            let server = self.clone();
            let is_free = move |number| !server.hall.has(number);
            let oldest = self.store.browse(|database| database.oldest_unstarted(is_free)).await?;
            let most = self.limits.max_tables;
            let full = || format!("this server has its {most} tables: join one, or wait");
            if self
                .delete(oldest.ok_or_else(|| Code::Busy.because(full()))?, Stale::UNSTARTED)
                .await?
            {
                return Ok(());
            }
        }
    }

    async fn create(
        &self,
        hosting: Hosting,
        level: Level,
        token: TokenHash,
        session: Box<dyn Session>,
    ) -> Result<Arc<Room>> {
        let number = self.hall.last_number.fetch_add(1, Relaxed) + 1;
        let id = if hosting.private { new_secret(&self.system)? } else { Facts::public_id(number) };
        let facts = Facts::new(number, id, hosting, level, token);
        let _door = self.hall.door(number).await;
        let table = Table::new(self.clone(), facts, session);
        table.save_new().await?;
        debug!(table = number, "hosted");
        Ok(self.install(number, table).await)
    }

    pub(super) async fn table_named(&self, id: String) -> Result<Arc<Room>> {
        let missing =
            Code::NotFound.because(format!("there is no table {}: tables lists them", shown(&id)));
        let number = self.store.ask(move |database| database.number_of(&id)).await?;
        self.room(number.ok_or(missing)?).await
    }

    pub(super) async fn seat_of(&self, token: TokenHash) -> Result<(Arc<Room>, Seat)> {
        let found = self.store.ask(move |database| database.seat_of(token)).await?;
        let missing = || Code::NotFound.because("no seat has this token: host and join give one");
        let (number, seat) = found.ok_or_else(missing)?;
        Ok((self.room(number).await?, seat))
    }

    async fn room(&self, number: Number) -> Result<Arc<Room>> {
        let _door = self.hall.door(number).await;
        if let Some(room) = self.hall.get(number) {
            return Ok(room);
        }
        let stored = self.store.ask(move |database| database.load(number)).await?;
        let (facts, record) = stored
            .ok_or_else(|| Code::NotFound.because("this table was abandoned, and is gone"))?;
        let server = self.clone();
        let table = self.pool.chore(move || {
            let mut engine = server.engine();
            engine.replay(record.lines())?;
            engine.session().map(|session| Table::new(server, facts, session.duplicate()))
        });
        let table = table.await?.map_err(|cause| damaged(number, &cause))?;
        Ok(self.install(number, table).await)
    }

    async fn install(&self, number: Number, table: Table) -> Arc<Room> {
        let (table, setups) = (Turns::new(table), Turns::default());
        let room = Arc::new(Room { server: self.clone(), number, table, setups });
        room.table.lock().await.settle_in(&room);
        lock(&self.hall.rooms).insert(number, Arc::downgrade(&room));
        room
    }

    /// Deletes abandoned tables, for as long as the server runs.
    pub(super) async fn sweep(self) {
        let started = self.limits.max_abandoned;
        let unstarted = self.limits.max_unstarted.min(started);
        loop {
            tokio::time::sleep(SWEEP_PERIOD.min(unstarted / 2)).await;
            self.store.write_later(Change::Alive);
            let stale = Stale::after(started, unstarted);
            let found = self.store.browse(move |database| database.stale_tables(stale)).await;
            for number in found.unwrap_or_default() {
                _ = self.delete(number, stale).await;
            }
        }
    }

    /// Deletes a table that is stale and not in use, and tells whether it did.
    async fn delete(&self, number: Number, stale: Stale) -> Result<bool> {
        let _door = self.hall.door(number).await;
        if self.hall.has(number) {
            // Or it would look abandoned after a crash.
            self.store.write_later(Change::Visited(number));
            return Ok(false);
        }
        let deleted = self.store.ask(move |database| database.delete_if(number, stale)).await?;
        if deleted {
            self.stats.unfinished.down();
            info!(table = number, "deleted an abandoned table");
        }
        Ok(deleted)
    }

    /// Notes that the tables in memory were in use to the last, and closes the store.
    pub(super) async fn close(&self) {
        for &number in lock(&self.hall.rooms).keys() {
            self.store.write_later(Change::Visited(number));
        }
        self.store.close().await;
    }
}

/// The cause may quote a setup, so only the operator learns it.
fn damaged(number: Number, cause: &Error) -> Error {
    error!(table = number, %cause, "cannot replay a stored record");
    Code::Io.because("this table's record is damaged: the server's log has more")
}
