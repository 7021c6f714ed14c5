//! The daemon: many connections, the tables at which they meet, and the database under them.
//!
//! One thread runs every connection and table. Whatever could block it goes elsewhere: writes to
//! the [`store`], and searches and other long work to the [`pool`].

mod admission;
mod connection;
mod context;
mod limits;
mod listing;
mod os;
mod permissions;
mod pool;
mod rate_limiter;
mod registry;
mod secrets;
mod spawn;
mod stats;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod web;

use std::io;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::{runtime, time};
use tracing::{info, warn};

pub(crate) use limits::Limits;
pub(crate) use os::{bind, raise_open_files};

use self::context::Context;
use self::registry::Registry;
use self::spawn::spawn;
use self::store::Database;
use crate::game::Fields;
use crate::session::Catalog;

/// Files that the process needs beside its connections.
const RESERVED_FILES: usize = 64;

/// The time that connections get to send their last replies.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(50);

/// The pause after a failed `accept`, which would mostly fail again at once.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

pub(crate) struct Config {
    /// The folder of the database.
    pub data: PathBuf,
    /// Whether the folder goes when the server does. Closing the terminal then shuts down in order.
    pub temporary: bool,
    pub limits: Limits,
}

/// A handle to the running server.
#[derive(Clone)]
pub(crate) struct Server {
    context: Arc<Context>,
    registry: Arc<Registry>,
}

/// Opens the database, lets `start` set up the listeners, and serves until SIGTERM or Ctrl-C.
pub(crate) fn run(
    catalog: Catalog,
    config: &Config,
    start: impl AsyncFnOnce(Server) -> io::Result<()>,
) -> io::Result<()> {
    runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut shutdown = os::shutdown_signals(config.temporary)?;
        let server = Server::open(catalog, config)?;
        let mut outcome = start(server.clone()).await;
        if outcome.is_ok() {
            let stats = Fields::of(&server.context.stats_reply(server.registry.loaded()));
            info!(data = %config.data.display(), "serving: {stats}");
            outcome = server.serve_until(shutdown.recv()).await;
            info!("shutting down");
        }
        server.registry.close().await;
        time::sleep(SHUTDOWN_GRACE).await;
        outcome
    })
}

impl Server {
    fn open(catalog: Catalog, config: &Config) -> io::Result<Self> {
        let (database, totals) = Database::open(&config.data)?;
        let mut limits = config.limits.clone();
        let room = raise_open_files().saturating_sub(RESERVED_FILES);
        if room < limits.max_connections {
            warn!("the limit on open files leaves room for only {room} connections");
            limits.max_connections = room;
        }
        let context = Arc::new(Context::new(catalog, limits, database, &totals));
        let registry = Arc::new(Registry::new(Arc::clone(&context), totals.last_number));
        spawn(Arc::clone(&registry).sweep());
        Ok(Self { context, registry })
    }

    /// Fails early if the store does, since no table works without it.
    async fn serve_until(&self, shutdown: impl Future<Output = ()>) -> io::Result<()> {
        let store = &self.context.store;
        tokio::select! {
            () = shutdown => Ok(()),
            () = store.stopped() => Err(io::Error::other("the database has stopped working")),
        }
    }

    /// Serves whoever connects to `listener`, in the background.
    pub fn listen(&self, listener: TcpListener) {
        self.accept(listener, Self::attach);
    }

    fn accept(
        &self,
        listener: TcpListener,
        serve: impl Fn(&Self, TcpStream, IpAddr) + Send + 'static,
    ) {
        let server = self.clone();
        spawn(async move {
            loop {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        _ = stream.set_nodelay(true);
                        serve(&server, stream, peer.ip());
                    }
                    Err(error) => {
                        warn!(%error, "cannot accept a connection");
                        time::sleep(ACCEPT_BACKOFF).await;
                    }
                }
            }
        });
    }

    /// Serves one connection in the background, whatever carries its bytes.
    fn attach(&self, stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static, peer: IpAddr) {
        let Self { context, registry } = self.clone();
        spawn(connection::serve(context, registry, Box::new(stream), peer));
    }
}
