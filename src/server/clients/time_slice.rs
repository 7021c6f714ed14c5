//! Round robin on the network thread: a slice of time for each client, however many connections it has.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::sync::Mutex;
use tokio::task;

/// How long a client may keep the thread from the others.
pub const TIME_SLICE: Duration = Duration::from_micros(500);

#[derive(Default)]
pub struct TimeSlice {
    /// In nanoseconds, since the client last let the others go first.
    spent: AtomicU64,
    /// The client's tasks pass it in order.
    turnstile: Mutex<()>,
}

impl TimeSlice {
    /// Runs one of the client's tasks, and counts the time that it takes on the thread.
    pub async fn meter<F: Future>(&self, mut task: Pin<&mut F>) -> F::Output {
        poll_fn(|context| {
            let (started, polled) = (Instant::now(), task.as_mut().poll(context));
            self.spent.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
            polled
        })
        .await
    }

    /// Lets the others go first if the slice is used up. The caller must hold no lock.
    pub async fn take_turn(&self) {
        if self.is_used_up() || self.turnstile.try_lock().is_err() {
            let _turnstile = self.turnstile.lock().await;
            if self.is_used_up() {
                task::yield_now().await;
                self.spent.store(0, Relaxed);
            }
        }
    }

    fn is_used_up(&self) -> bool {
        self.spent.load(Relaxed) > TIME_SLICE.as_nanos() as u64
    }
}
