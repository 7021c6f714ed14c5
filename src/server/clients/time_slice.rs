//! Round robin on the network thread: a slice of time for each client, however many connections it has.
//!
//! Clients that have used up their slice share one queue, and one of them goes on in each round of
//! the event loop. So a client that asks for little waits for one slice, however many are greedy.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{self, Arc};
use std::time::{Duration, Instant};

use tokio::sync::Mutex;
use tokio::{task, time};

use crate::sync::lock;

/// How long a client may keep the thread from the others.
pub const TIME_SLICE: Duration = Duration::from_micros(250);

/// A client that takes less than one part in so many of the thread's time never has to queue.
const FREE_SHARE: u32 = 50;

/// How much more such a client may take at once, as for a burst of requests. It is also the slice
/// of a client that has the server to itself, and only has to let a newcomer in.
const BURST: Duration = Duration::from_millis(4);

/// No task works longer in one go, so the rest is time without a core, which is not its doing.
/// Asking the system for the thread's own time would cost every request two calls.
const LONGEST_POLL: Duration = Duration::from_millis(1);

/// Beside others, those who queue get one part in so many of the thread's time between them. The
/// rest of that core is left to the database, and to the pool.
const QUEUED_SHARE: u32 = 3;

/// The queue of the clients that have used up their slice, and when it may next move.
pub type RoundRobin = Arc<Mutex<Option<Instant>>>;

pub struct TimeSlice {
    bucket: sync::Mutex<Bucket>,
    /// The client's tasks pass it in order.
    turnstile: Mutex<()>,
    round_robin: RoundRobin,
}

/// A leaky bucket of time on the thread.
struct Bucket {
    spent: Duration,
    leaked_until: Instant,
}

impl TimeSlice {
    pub fn new(round_robin: RoundRobin) -> Self {
        let bucket = Bucket { spent: Duration::ZERO, leaked_until: Instant::now() }.into();
        Self { bucket, turnstile: Mutex::default(), round_robin }
    }

    /// Runs one of the client's tasks, and counts the time that it takes on the thread.
    pub async fn meter<F: Future>(&self, mut task: Pin<&mut F>) -> F::Output {
        poll_fn(|context| {
            let (started, mut bucket) = (Instant::now(), lock(&self.bucket));
            let leaked =
                (started - std::mem::replace(&mut bucket.leaked_until, started)) / FREE_SHARE;
            bucket.spent = bucket.spent.saturating_sub(leaked);
            drop(bucket);
            let polled = task.as_mut().poll(context);
            lock(&self.bucket).spent += started.elapsed().min(LONGEST_POLL);
            polled
        })
        .await
    }

    /// Lets the others go first if the slice is used up. The caller must hold no lock.
    pub async fn take_turn(&self, is_alone: impl Fn() -> bool) {
        if self.is_used_up() || self.turnstile.try_lock().is_err() {
            let _turnstile = self.turnstile.lock().await;
            if self.is_used_up() {
                let mut next = self.round_robin.lock().await;
                if is_alone() {
                    task::yield_now().await;
                    lock(&self.bucket).spent = Duration::ZERO;
                    return;
                }
                let (now, used) =
                    (Instant::now(), lock(&self.bucket).spent.saturating_sub(BURST - TIME_SLICE));
                let due = next.unwrap_or(now).max(now.checked_sub(BURST).unwrap_or(now));
                if due > now {
                    time::sleep_until(due.into()).await
                } else {
                    task::yield_now().await
                }
                *next = Some(due + used.min(BURST) * QUEUED_SHARE);
                lock(&self.bucket).spent = BURST - TIME_SLICE;
            }
        }
    }

    fn is_used_up(&self) -> bool {
        lock(&self.bucket).spent > BURST
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[tokio::test]
    async fn a_client_within_its_slice_goes_before_the_others_which_take_turns() {
        let (round_robin, order) = (RoundRobin::default(), RefCell::new(String::new()));
        let [a, b, light] = [(); 3].map(|()| TimeSlice::new(Arc::clone(&round_robin)));
        let work = async |client: &TimeSlice, name| {
            client.take_turn(|| false).await;
            order.borrow_mut().push(name);
            lock(&client.bucket).spent += 2 * TIME_SLICE;
        };
        [&a, &b].into_iter().for_each(|greedy| lock(&greedy.bucket).spent = 2 * BURST);
        tokio::join!(biased; work(&a, 'a'), work(&a, 'a'), work(&a, 'a'), work(&b, 'b'), work(&light, 'l'));
        assert_eq!(order.into_inner(), "labaa");
    }
}
