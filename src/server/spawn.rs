//! Starts a task.

use std::pin::Pin;

use tokio::task::JoinHandle;

/// Like `tokio::spawn`, but boxed: tokio's task code is large, and is compiled for each type of future.
pub(super) fn spawn(task: impl Future<Output = ()> + Send + 'static) -> JoinHandle<()> {
    let boxed: Pin<Box<dyn Future<Output = ()> + Send>> = Box::pin(task);
    tokio::spawn(boxed)
}
