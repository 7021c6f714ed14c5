//! Data that threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks data that no panic can leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
