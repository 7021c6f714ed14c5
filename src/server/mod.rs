//! The daemon: many connections, the tables at which they meet, and the database under them.
//!
//! One thread runs every connection and table. Whatever could block it goes elsewhere: writes to
//! the [`store`], and searches and other long work to the [`pool`].

mod clients;
mod config;
mod connection;
mod context;
mod limits;
mod listing;
mod naming;
mod os;
mod permissions;
mod pool;
mod proxy_protocol;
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
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::{runtime, task, time};
use tracing::{info, warn};

pub(crate) use clients::Proxies;
pub(crate) use config::Config;
pub(crate) use limits::Limits;
pub(crate) use naming::Naming;
pub(crate) use os::{bind, lower_thread_priority, raise_open_files};

use self::clients::Client;
use self::context::{Context, MAX_FAREWELLS};
use self::registry::Registry;
use self::spawn::spawn;
use self::store::Database;
use crate::game::Fields;
use crate::session::Catalog;

/// Files that the process needs beside its connections.
const RESERVED_FILES: usize = 64 + MAX_FAREWELLS;

/// The time that connections get to send their last replies.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(50);

/// How many connections are accepted in one round of the event loop.
const ACCEPT_BATCH: u64 = 64;

/// The pause after a failed `accept`, which would mostly fail again at once.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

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
    os::choose_heaps();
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
        let mut config = config.clone();
        let limits = &mut config.limits;
        let room = raise_open_files().saturating_sub(RESERVED_FILES);
        if room < limits.max_connections {
            warn!("the limit on open files leaves room for only {room} connections");
            limits.max_connections = room;
        }
        let context = Arc::new(Context::new(catalog, config, database, &totals)?);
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
        self.accept(listener, |server, stream, peer| {
            let clients = &server.context.clients;
            if clients.proxies.proxy_protocol && clients.proxies.trusts(peer) {
                spawn(server.clone().attach_proxied(stream, peer));
            } else {
                server.attach(stream, clients.of(peer));
            }
        });
    }

    /// Serves the client that a proxy names. Until it has, the connection is the proxy's own.
    async fn attach_proxied(self, mut stream: TcpStream, proxy: IpAddr) {
        let Context { clients, limits, .. } = &*self.context;
        let mut origin = None;
        if let Ok(_slot) = clients.of(proxy).admit() {
            match time::timeout(limits.max_idle, proxy_protocol::read_origin(&mut stream)).await {
                Ok(Ok(named)) => origin = named,
                Ok(Err(_)) | Err(_) => return,
            }
        }
        self.attach(stream, clients.of(origin.unwrap_or(proxy)));
    }

    fn accept(
        &self,
        listener: TcpListener,
        serve: impl Fn(&Self, TcpStream, IpAddr) + Send + 'static,
    ) {
        let server = self.clone();
        spawn(async move {
            for accepted in 1u64.. {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        os::tune(&stream);
                        serve(&server, stream, peer.ip());
                        // So that a flood of connections does not keep the thread.
                        if accepted % ACCEPT_BATCH == 0 {
                            task::yield_now().await;
                        }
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
    fn attach(
        &self,
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        client: Arc<Client>,
    ) {
        let Self { context, registry } = self.clone();
        spawn(connection::serve(context, registry, Box::new(stream), client));
    }
}
