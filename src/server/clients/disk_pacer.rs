//! Paces one client's use of the database, so that the commits which all tables share stay short.

use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{self, Instant};

use crate::sync::lock;

/// How many of a client's requests, other than moves, may be at the database at once.
const MAX_AT_ONCE: usize = 4;

const BYTES_PER_SECOND: f64 = (4 << 20) as f64;

/// A smaller record costs hardly more than its row.
const MIN_PACED: usize = 64 << 10;

pub struct DiskPacer {
    turns: Semaphore,
    free_from: Mutex<Instant>,
}

impl Default for DiskPacer {
    fn default() -> Self {
        Self { turns: Semaphore::new(MAX_AT_ONCE), free_from: Mutex::new(Instant::now()) }
    }
}

impl DiskPacer {
    /// To be taken before a table's lock, or the wait would be the opponent's too.
    pub async fn turn(&self) -> Option<SemaphorePermit<'_>> {
        let turn = self.turns.acquire().await.ok();
        let free_from = *lock(&self.free_from);
        if free_from > Instant::now() {
            time::sleep_until(free_from).await;
        }
        turn
    }

    /// Takes note of a record that was read or written whole. Later turns wait for it to be paid off.
    pub fn spend(&self, bytes: usize) {
        if bytes >= MIN_PACED {
            let mut free_from = lock(&self.free_from);
            let cost = Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
            *free_from = Instant::now().max(*free_from) + cost;
        }
    }
}
