//! The registry of tables: it opens them, loads them on demand, and deletes abandoned ones.
//!
//! A table stays in memory just as long as a connection is at it. If a flag will fall or the engine
//! has to move while nobody is, a timer stays in its place, and wakes it then.

mod expiry;
mod hosting;

use std::collections::HashMap;
use std::sync::atomic::AtomicI64;
use std::sync::{self, Arc, Weak};

use tokio::sync::{Mutex, MutexGuard};
use tokio::task::AbortHandle;
use tokio::time::{self, Instant};
use tracing::error;

use super::clients::Client;
use super::context::Context;
use super::pool::Queue;
use super::secrets::TokenHash;
use super::spawn::spawn;
use super::store::{Change, TableNumber};
use super::table::{Keeper, SharedTable, Table, Vacancy};
use crate::game::{Code, Error, Result, Seat, shown};
use crate::sync::lock;

/// How many tables can be on their way into memory at once.
const LOCK_STRIPES: usize = 1024;

pub(super) struct Registry {
    pub context: Arc<Context>,
    loaded: sync::Mutex<HashMap<TableNumber, Weak<SharedTable>>>,
    /// Each with the task that will wake it.
    vacant: sync::Mutex<HashMap<TableNumber, (Vacancy, AbortHandle)>>,
    /// Held while a table is created, loaded or deleted, so that there is never a second copy.
    stripes: Vec<Mutex<()>>,
    last_number: AtomicI64,
}

impl Keeper for Registry {
    fn unloaded(self: Arc<Self>, number: TableNumber, vacancy: Option<Vacancy>) {
        lock(&self.loaded).remove(&number);
        if let Some(vacancy) = vacancy {
            let timer =
                spawn(Arc::clone(&self).wake(number, vacancy.due, Arc::clone(&vacancy.client)));
            lock(&self.vacant).insert(number, (vacancy, timer.abort_handle()));
        }
    }
}

impl Registry {
    pub fn new(context: Arc<Context>, last_number: TableNumber) -> Self {
        let (loaded, vacant) = Default::default();
        let stripes = (0..LOCK_STRIPES).map(|_| Mutex::default()).collect();
        Self { context, loaded, vacant, stripes, last_number: last_number.into() }
    }

    /// How many tables are in memory.
    pub fn loaded(&self) -> usize {
        lock(&self.loaded).len()
    }

    pub async fn find_by_id(
        self: &Arc<Self>,
        client: &Arc<Client>,
        id: String,
    ) -> Result<Arc<SharedTable>> {
        let missing = format!("there is no table {}: tables lists them", shown(&id));
        let missing = self.context.naming.unknown(&id, missing);
        let turn = client.disk.turn().await;
        let number = self.context.store.query(move |database| database.number_of(&id)).await?;
        drop(turn);
        self.get_or_load(client, number.ok_or(missing)?, true).await
    }

    pub async fn find_by_token(
        self: &Arc<Self>,
        client: &Arc<Client>,
        token: &str,
    ) -> Result<(Arc<SharedTable>, Seat)> {
        let (hash, turn) = (TokenHash::of(token), client.disk.turn().await);
        let found = self.context.store.query(move |database| database.seat_of(hash)).await?;
        drop(turn);
        let missing = "no seat has this token: host and join give one";
        let (number, seat) = found.ok_or_else(|| self.context.naming.unknown(token, missing))?;
        Ok((self.get_or_load(client, number, true).await?, seat))
    }

    /// Records that the tables in memory were in use to the last, and closes the store.
    pub async fn close(&self) {
        for &number in lock(&self.loaded).keys() {
            self.context.store.write_later(Change::Touch(number));
        }
        self.context.store.close().await;
    }

    /// A client's tables are woken one at a time, so that they take little memory or processor time.
    async fn wake(self: Arc<Self>, number: TableNumber, due: Instant, client: Arc<Client>) {
        time::sleep_until(due).await;
        let turn = Arc::clone(&client.errand).lock_owned().await;
        // Boxed, so that the space which it needs is not kept for every timer.
        if let Ok(table) = Box::pin(self.get_or_load(&client, number, false)).await {
            table.lock().await.run_errand(turn);
        }
    }

    /// With `ends_timer`, the table is wanted by someone else than the task that would wake it.
    async fn get_or_load(
        self: &Arc<Self>,
        client: &Arc<Client>,
        number: TableNumber,
        ends_timer: bool,
    ) -> Result<Arc<SharedTable>> {
        let in_memory = || lock(&self.loaded).get(&number).and_then(Weak::upgrade);
        if let Some(table) = in_memory() {
            return Ok(table);
        }
        // First, so that neither a stripe nor a record is held during the wait.
        let permit = self.context.pool.acquire_urgently(Queue::Seating, client.requester()).await?;
        let _stripe = self.lock_stripe(number).await;
        if let Some(table) = in_memory() {
            return Ok(table);
        }
        let stored = self.context.store.query(move |database| database.load(number)).await?;
        let (metadata, record) = stored
            .ok_or_else(|| Code::NotFound.because("this table was abandoned, and is gone"))?;
        client.disk.spend(record.len());
        let (context, client) = (Arc::clone(&self.context), Arc::clone(client));
        let table = self.context.pool.run_with(permit, move || {
            let mut engine = context.table_engine();
            engine.replay(record.lines())?;
            Ok(Table::new(context, client, metadata, engine.session()?.duplicate()).vacated())
        });
        let table = table.await?.map_err(|cause| damaged(number, &cause))?;
        let vacant = lock(&self.vacant).remove(&number);
        vacant.iter().filter(|_| ends_timer).for_each(|(_, timer)| timer.abort());
        Ok(self.share(number, table, vacant.map(|(vacancy, _)| vacancy)))
    }

    fn share(
        self: &Arc<Self>,
        number: TableNumber,
        table: Table,
        vacancy: Option<Vacancy>,
    ) -> Arc<SharedTable> {
        let shared = table.share(self.clone(), vacancy);
        lock(&self.loaded).insert(number, Arc::downgrade(&shared));
        shared
    }

    async fn lock_stripe(&self, number: TableNumber) -> MutexGuard<'_, ()> {
        self.stripes[number as usize % LOCK_STRIPES].lock().await
    }
}

/// The cause may quote a setup, so only the operator learns it.
fn damaged(number: TableNumber, cause: &Error) -> Error {
    error!(table = number, %cause, "cannot replay a stored record");
    Code::Io.because("this table's record is damaged: the server's log has more")
}
