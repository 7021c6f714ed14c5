//! The daemon: many connections, the tables at which they meet, and the database under them.
//!
//! One thread runs every connection and table. Whatever could keep it waiting goes elsewhere:
//! writes to the [`store`], and searches and other long work to the [`pool`].

mod connection;
mod gate;
mod hall;
mod limits;
mod listing;
mod permissions;
mod pool;
mod secrets;
mod stats;
mod store;
mod system;
mod table;
#[cfg(test)]
mod tests;
mod web;

use std::io;
use std::net::IpAddr;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::{runtime, time};
use tracing::{info, warn};

pub(crate) use limits::Limits;
pub(crate) use system::{bind, raise_open_files};

use self::gate::Gate;
use self::hall::Hall;
use self::pool::Pool;
use self::stats::Stats;
use self::store::{Database, Store};
use crate::protocol::{Engine, System};
use crate::session::Catalog;

/// Files that the process needs beside its connections.
const SPARE_FILES: usize = 64;

/// The time that connections get to send their last replies.
const FAREWELL: Duration = Duration::from_millis(50);

/// The pause after a failed `accept`, which would mostly fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Config {
    /// The folder of the database.
    pub data: PathBuf,
    /// Whether the folder goes when the server does. Closing the terminal then shuts down in order.
    pub temporary: bool,
    pub limits: Limits,
}

/// A handle to the running server.
#[derive(Clone)]
pub(crate) struct Server(Arc<Parts>);

pub(crate) struct Parts {
    /// Without the limit of plies, which a stored game may be older than. Tables see to it.
    catalog: Arc<Catalog>,
    own_catalog: Arc<Catalog>,
    system: Arc<System>,
    limits: Limits,
    gate: Gate,
    hall: Hall,
    pool: Pool,
    store: Store,
    stats: Arc<Stats>,
}

impl Deref for Server {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

/// Opens the database, lets `start` set up the listeners, and serves until SIGTERM or Ctrl-C.
pub(crate) fn run(
    catalog: Catalog,
    config: &Config,
    start: impl AsyncFnOnce(Server) -> io::Result<()>,
) -> io::Result<()> {
    runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut signals = system::shutdown_signals(config.temporary)?;
        let server = Server::open(catalog, config)?;
        let mut outcome = start(server.clone()).await;
        if outcome.is_ok() {
            info!(data = %config.data.display(), "serving: {}", server.counts());
            outcome = server.serve_until(signals.recv()).await;
            info!("shutting down");
        }
        server.close().await;
        time::sleep(FAREWELL).await;
        outcome
    })
}

impl Server {
    fn open(catalog: Catalog, config: &Config) -> io::Result<Self> {
        let (database, census) = Database::open(&config.data)?;
        let mut limits = config.limits.clone();
        let room = raise_open_files().saturating_sub(SPARE_FILES);
        if room < limits.max_connections {
            warn!("the limit on open files leaves room for only {room} connections");
            limits.max_connections = room;
        }
        let stats = Arc::new(Stats::new(&census));
        let server = Self(Arc::new(Parts {
            own_catalog: Arc::new(catalog.limited_to(limits.max_plies)),
            catalog: Arc::new(catalog),
            system: Arc::new(System::for_server()),
            gate: Gate::new(&limits),
            hall: Hall::new(census.last_number),
            pool: Pool::new(&limits),
            store: Store::start(database, Arc::clone(&stats)),
            limits,
            stats,
        }));
        tokio::spawn(server.clone().sweep());
        Ok(server)
    }

    /// Fails early if the store does, since no table works without it.
    async fn serve_until(&self, interrupted: impl Future<Output = ()>) -> io::Result<()> {
        tokio::select! {
            () = interrupted => Ok(()),
            () = self.store.stopped() => Err(io::Error::other("the database has stopped working")),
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
        tokio::spawn(async move {
            loop {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        _ = stream.set_nodelay(true);
                        serve(&server, stream, peer.ip());
                    }
                    Err(error) => {
                        warn!(%error, "cannot accept a connection");
                        time::sleep(ACCEPT_PAUSE).await;
                    }
                }
            }
        });
    }

    /// Serves one connection in the background, whatever carries its bytes.
    pub fn attach(
        &self,
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        peer: IpAddr,
    ) {
        tokio::spawn(connection::serve(self.clone(), Box::new(stream), peer));
    }

    /// An engine for a connection's own games.
    fn own_engine(&self) -> Engine {
        Engine::hosted(Arc::clone(&self.own_catalog), self.system.clone())
    }

    /// An engine for a table, with no game and no files.
    fn engine(&self) -> Engine {
        Engine::hosted(Arc::clone(&self.catalog), self.system.clone())
    }
}
