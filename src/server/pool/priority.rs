//! The pool's threads, at three priorities. A thread cannot raise its own again, so each has its set.

use std::io;

use tokio::runtime::{self, Runtime};
use tokio::task::{self, JoinHandle};

use crate::game::SEARCH_STACK;
use crate::server::os;

#[derive(Clone, Copy)]
pub enum Priority {
    /// That of the network thread.
    Normal,
    Low,
    /// Not `SCHED_IDLE`, under which a thread starves while it holds a lock of the allocator.
    Lowest,
}

/// Of each runtime only the blocking threads are used.
pub struct Workers(Vec<Runtime>);

impl Workers {
    pub fn new() -> io::Result<Self> {
        let runtimes = [("low", 5), ("lowest", 15)].map(|(name, nice)| {
            runtime::Builder::new_current_thread()
                .thread_name(name)
                .thread_stack_size(SEARCH_STACK)
                .on_thread_start(move || os::lower_thread_priority(nice))
                // The queues bound them.
                .max_blocking_threads(usize::MAX >> 1)
                .build()
        });
        runtimes.into_iter().collect::<io::Result<_>>().map(Self)
    }

    pub fn spawn<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> JoinHandle<T> {
        match priority {
            Priority::Normal => task::spawn_blocking(work),
            Priority::Low => self.0[0].spawn_blocking(work),
            Priority::Lowest => self.0[1].spawn_blocking(work),
        }
    }
}

/// A runtime that is simply dropped would wait for its threads.
impl Drop for Workers {
    fn drop(&mut self) {
        self.0.drain(..).for_each(Runtime::shutdown_background);
    }
}
