//! The registry of tables: it creates them, loads them on demand, and deletes abandoned ones.
//!
//! A table stays in memory just as long as a connection or its turn task holds it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};
use tracing::{debug, error, info};

use super::context::Context;
use super::pool::Queue;
use super::secrets::{TokenHash, new_secret};
use super::store::{Change, Cutoff, Metadata, TableNumber};
use super::table::{LoadedTables, SharedTable, Table};
use crate::game::{Code, Error, Level, Result, Seat, Seed, shown};
use crate::protocol::{Command, Host, NewTable, Opponent};
use crate::session::{Catalog, NewGame, Session, Setup};
use crate::sync::lock;

/// How many tables can be on their way into memory at once.
const LOCK_STRIPES: usize = 64;

/// The longest pause between two sweeps for abandoned tables.
const SWEEP_PERIOD: Duration = Duration::from_secs(60);

pub(super) struct Registry {
    context: Arc<Context>,
    loaded: LoadedTables,
    /// Held while a table is created, loaded or deleted, so that there is never a second copy.
    stripes: [Mutex<()>; LOCK_STRIPES],
    /// Held during an eviction, so that two hosts do not pick the same table to delete.
    eviction: Mutex<()>,
    last_number: AtomicI64,
}

impl Registry {
    pub fn new(context: Arc<Context>, last_number: TableNumber) -> Self {
        Self {
            context,
            loaded: LoadedTables::default(),
            stripes: std::array::from_fn(|_| Mutex::default()),
            eviction: Mutex::default(),
            last_number: last_number.into(),
        }
    }

    /// How many tables are in memory.
    pub fn loaded(&self) -> usize {
        lock(&self.loaded).len()
    }

    /// Opens a table, whose host has the token behind `token`.
    pub async fn host(
        &self,
        new_table: NewTable,
        level: Level,
        token: TokenHash,
    ) -> Result<Arc<SharedTable>> {
        let Context { catalog, system, pool, stats, limits, .. } = &*self.context;
        let (catalog, wanted, seed) = (Arc::clone(catalog), new_table.clone(), system.entropy()?);
        // First, so that no table is evicted for rules that are then refused.
        let deal = move || deal(&catalog, &wanted, level, Seed(seed));
        let session = pool.run(Queue::Tables, deal).await??;
        let hosted = async {
            if stats.unfinished.increment() > limits.max_tables {
                self.evict().await?;
            }
            self.create(new_table, level, token, session).await
        };
        hosted.await.inspect_err(|_| stats.unfinished.decrement())
    }

    pub async fn find_by_id(&self, id: String) -> Result<Arc<SharedTable>> {
        let missing =
            Code::NotFound.because(format!("there is no table {}: tables lists them", shown(&id)));
        let number = self.context.store.query(move |database| database.number_of(&id)).await?;
        self.get_or_load(number.ok_or(missing)?).await
    }

    pub async fn find_by_token(&self, token: TokenHash) -> Result<(Arc<SharedTable>, Seat)> {
        let found = self.context.store.query(move |database| database.seat_of(token)).await?;
        let missing = || Code::NotFound.because("no seat has this token: host and join give one");
        let (number, seat) = found.ok_or_else(missing)?;
        Ok((self.get_or_load(number).await?, seat))
    }

    /// Deletes abandoned tables, for as long as the server runs.
    pub async fn sweep(self: Arc<Self>) {
        let Context { store, limits, .. } = &*self.context;
        let started = limits.max_abandoned;
        let unstarted = limits.max_unstarted.min(started);
        loop {
            tokio::time::sleep(SWEEP_PERIOD.min(unstarted / 2)).await;
            store.write_later(Change::Heartbeat);
            let cutoff = Cutoff::ages(started, unstarted);
            let found = store.scan(move |database| database.expired_tables(cutoff)).await;
            for number in found.unwrap_or_default() {
                _ = self.delete(number, cutoff).await;
            }
        }
    }

    /// Records that the tables in memory were in use to the last, and closes the store.
    pub async fn close(&self) {
        for &number in lock(&self.loaded).keys() {
            self.context.store.write_later(Change::Touch(number));
        }
        self.context.store.close().await;
    }

    async fn create(
        &self,
        new_table: NewTable,
        level: Level,
        token: TokenHash,
        session: Box<dyn Session>,
    ) -> Result<Arc<SharedTable>> {
        let number = self.last_number.fetch_add(1, Relaxed) + 1;
        let id = match new_table.private {
            true => new_secret(&self.context.system)?,
            false => Metadata::public_id(number),
        };
        let metadata = Metadata::new(number, id, new_table, level, token);
        let _stripe = self.lock_stripe(number).await;
        let table = Table::new(Arc::clone(&self.context), metadata, session);
        table.save_new().await?;
        debug!(table = number, "hosted");
        Ok(table.share(&self.loaded))
    }

    async fn get_or_load(&self, number: TableNumber) -> Result<Arc<SharedTable>> {
        let _stripe = self.lock_stripe(number).await;
        if let Some(table) = lock(&self.loaded).get(&number).and_then(|table| table.upgrade()) {
            return Ok(table);
        }
        let stored = self.context.store.query(move |database| database.load(number)).await?;
        let (metadata, record) = stored
            .ok_or_else(|| Code::NotFound.because("this table was abandoned, and is gone"))?;
        let context = Arc::clone(&self.context);
        let table = self.context.pool.run(Queue::Tables, move || {
            let mut engine = context.table_engine();
            engine.replay(record.lines())?;
            engine.session().map(|session| Table::new(context, metadata, session.duplicate()))
        });
        Ok(table.await?.map_err(|cause| damaged(number, &cause))?.share(&self.loaded))
    }

    /// Deletes the least recently used of the unstarted tables that are not in memory.
    async fn evict(&self) -> Result<()> {
        let _eviction = self.eviction.lock().await;
        let most = self.context.limits.max_tables;
        let full = || format!("this server has its {most} tables: join one, or wait");
        loop {
            let loaded = Arc::clone(&self.loaded);
            let is_unused = move |number| !lock(&loaded).contains_key(&number);
            let oldest = self.context.store.scan(|database| database.oldest_unstarted(is_unused));
            let oldest = oldest.await?.ok_or_else(|| Code::Busy.because(full()))?;
            if self.delete(oldest, Cutoff::UNSTARTED).await? {
                return Ok(());
            }
        }
    }

    /// Deletes a table that has expired and is not in memory, and tells whether it did.
    async fn delete(&self, number: TableNumber, cutoff: Cutoff) -> Result<bool> {
        let Context { store, stats, .. } = &*self.context;
        let _stripe = self.lock_stripe(number).await;
        if lock(&self.loaded).contains_key(&number) {
            // Or it would look abandoned after a crash.
            store.write_later(Change::Touch(number));
            return Ok(false);
        }
        let deleted = store.query(move |database| database.delete_expired(number, cutoff)).await?;
        if deleted {
            stats.unfinished.decrement();
            info!(table = number, "deleted an abandoned table");
        }
        Ok(deleted)
    }

    async fn lock_stripe(&self, number: TableNumber) -> MutexGuard<'_, ()> {
        self.stripes[number as usize % LOCK_STRIPES].lock().await
    }
}

/// The game for a new table, in which an engine opponent has set up.
fn deal(
    catalog: &Catalog,
    new_table: &NewTable,
    level: Level,
    seed: Seed,
) -> Result<Box<dyn Session>> {
    let NewGame { game, rules, seat, .. } = &new_table.game;
    if let Some(about) = catalog.games().find(|about| about.name.eq_ignore_ascii_case(game)) {
        // The catalog would do this too, but would suggest the keys of `new`.
        let keys = Command::find("host")?.keys().chain(about.rule_keys.iter().map(|key| key.0));
        rules.refuse_unknown("host", keys)?;
    }
    let mut session = catalog.start(&NewGame { seat: None, ..new_table.game.clone() }, seed)?;
    if new_table.opponent == Opponent::Engine && matches!(level, Level::Medium | Level::Hard) {
        session.setup(Some(seat.unwrap_or(Seat::One).other()), &Setup::Strong)?;
    }
    Ok(session)
}

/// The cause may quote a setup, so only the operator learns it.
fn damaged(number: TableNumber, cause: &Error) -> Error {
    error!(table = number, %cause, "cannot replay a stored record");
    Code::Io.because("this table's record is damaged: the server's log has more")
}
