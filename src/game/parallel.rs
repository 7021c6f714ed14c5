//! A parallel map, on a pool of threads that is kept from one search to the next.

use std::cell::RefCell;
use std::rc::Rc;

use rayon::iter::{IntoParallelIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Room for a search's recursion, whatever the platform's default.
pub(crate) const SEARCH_STACK: usize = 8 << 20;

thread_local! {
    /// One for each searching thread, so that searches side by side each get what they asked for.
    static POOL: RefCell<Option<Rc<ThreadPool>>> = const { RefCell::new(None) };
}

/// Works on each of `parts` on up to `threads` threads, and gives the results in order.
pub(super) fn map<P: Send, T: Send>(
    threads: usize,
    parts: impl Iterator<Item = P>,
    work: impl Fn(P) -> T + Sync,
) -> Vec<T> {
    match pool(threads) {
        Some(pool) => {
            let parts: Vec<P> = parts.collect();
            pool.install(|| parts.into_par_iter().map(&work).collect())
        }
        None => parts.map(work).collect(),
    }
}

/// `None` when the caller is to do the work: one thread is enough, or the system refuses more.
fn pool(threads: usize) -> Option<Rc<ThreadPool>> {
    if threads <= 1 {
        return None;
    }
    POOL.with_borrow_mut(|kept| {
        if kept.as_ref().is_none_or(|pool| pool.current_num_threads() != threads) {
            let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(SEARCH_STACK);
            *kept = builder.build().ok().map(Rc::new);
        }
        kept.clone()
    })
}
