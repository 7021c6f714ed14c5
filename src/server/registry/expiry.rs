//! Deleting the tables that nobody comes back to, in time or to make room.

use std::sync::Arc;
use std::time::Duration;

use tracing::{debug, info};

use super::Registry;
use crate::game::Result;
use crate::server::clients::{Address, Requester};
use crate::server::context::Context;
use crate::server::store::{Change, Cutoff, TableNumber};
use crate::sync::lock;

/// The longest pause between two sweeps. Each is also a heartbeat, by which downtime is measured.
const SWEEP_PERIOD: Duration = Duration::from_secs(60);

impl Registry {
    /// Deletes abandoned tables, for as long as the server runs.
    pub async fn sweep(self: Arc<Self>) {
        let Context { store, limits, .. } = &*self.context;
        let begun = limits.max_abandoned;
        let not_begun = limits.max_unstarted.min(begun);
        loop {
            tokio::time::sleep(SWEEP_PERIOD.min(not_begun / 2).min(limits.max_absent / 5)).await;
            store.write_later(Change::Heartbeat);
            let cutoff = Cutoff::ages(begun, not_begun);
            let found =
                self.context.scan(Requester::SERVER, move |it| it.expired_tables(cutoff)).await;
            for number in found.unwrap_or_default() {
                if self.delete(number, cutoff).await == Ok(true) {
                    info!(table = number, "deleted an abandoned table");
                }
            }
        }
    }

    /// For `client`, deletes the least recently used table that never began and has nobody at it:
    /// of that host, or of any. Tells whether there was one.
    pub(super) async fn evict(
        self: &Arc<Self>,
        client: Requester,
        host: Option<Address>,
    ) -> Result<bool> {
        loop {
            let registry = Arc::clone(self);
            let is_unused = move |number| !registry.is_in_use(number);
            let oldest = self.context.scan(client, move |it| it.oldest_not_begun(host, is_unused));
            let Some(oldest) = oldest.await? else { return Ok(false) };
            if self.delete(oldest, Cutoff::NOT_BEGUN).await? {
                debug!(table = oldest, "deleted to make room");
                return Ok(true);
            }
        }
    }

    /// A game whose clock runs is not abandoned: it will end by itself.
    fn is_in_use(&self, number: TableNumber) -> bool {
        let is_running = lock(&self.vacant).get(&number).is_some_and(|(it, _)| it.has_begun);
        is_running || lock(&self.loaded).contains_key(&number)
    }

    /// Deletes a table that has expired and is not in use, and tells whether it did.
    async fn delete(&self, number: TableNumber, cutoff: Cutoff) -> Result<bool> {
        let Context { store, stats, .. } = &*self.context;
        let _stripe = self.lock_stripe(number).await;
        if self.is_in_use(number) {
            // Or it would look abandoned after a crash.
            store.write_later(Change::Touch(number));
            return Ok(false);
        }
        if !store.query(move |database| database.is_expired(number, cutoff)).await? {
            return Ok(false);
        }
        store.write(Change::Delete(number)).await?;
        stats.unfinished.decrement();
        let vacant = lock(&self.vacant).remove(&number);
        vacant.inspect(|(_, timer)| timer.abort());
        Ok(true)
    }
}
