//! The services that every connection and table shares.

use std::io;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::Limits;
use super::clients::{Clients, Requester};
use super::config::Config;
use super::naming::Naming;
use super::pool::{Pool, Queue};
use super::stats::Stats;
use super::store::{Database, Reader, Store, Totals};
use crate::game::Result;
use crate::protocol::table_replies::StatsReply;
use crate::protocol::{Engine, System};
use crate::session::Catalog;

/// How many connections that hold no place may be waited for, to let them read why they are closed.
pub(super) const MAX_FAREWELLS: usize = 64;

pub(super) struct Context {
    /// Without the limit of length, which a stored game may be older than. Tables enforce it.
    pub catalog: Arc<Catalog>,
    /// With that limit.
    connection_catalog: Arc<Catalog>,
    pub system: Arc<System>,
    pub limits: Limits,
    pub naming: Naming,
    pub clients: Clients,
    pub farewells: Semaphore,
    pub pool: Pool,
    pub store: Store,
    pub stats: Arc<Stats>,
}

impl Context {
    pub fn new(
        catalog: Catalog,
        config: Config,
        database: Database,
        totals: &Totals,
    ) -> io::Result<Self> {
        let Config { limits, naming, proxies, .. } = config;
        let stats = Arc::new(Stats::new(totals.unfinished, totals.finished));
        Ok(Self {
            connection_catalog: Arc::new(catalog.limited_to(limits.game_length())),
            catalog: Arc::new(catalog),
            system: Arc::new(System::for_server(limits.max_think, limits.search_memory())),
            clients: Clients::new(&limits, proxies),
            farewells: Semaphore::new(MAX_FAREWELLS),
            pool: Pool::new(&limits)?,
            store: Store::start(database, Arc::clone(&stats)),
            limits,
            naming,
            stats,
        })
    }

    /// Runs a query that reads many rows, in the client's turn.
    pub async fn scan<T: Send + 'static>(
        &self,
        client: Requester,
        query: impl FnOnce(&Reader) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.pool.scan(client, self.store.scan(query)).await?
    }

    /// An engine for a connection's own games.
    pub fn connection_engine(&self) -> Engine {
        Engine::hosted(Arc::clone(&self.connection_catalog), self.system.clone())
    }

    /// An engine that replays a table's record.
    pub fn table_engine(&self) -> Engine {
        Engine::hosted(Arc::clone(&self.catalog), self.system.clone())
    }

    /// The reply to `stats`, when `loaded` tables are in memory.
    pub fn stats_reply(&self, loaded: usize) -> StatsReply {
        let stats = &self.stats;
        StatsReply {
            uptime: stats.started.elapsed().as_secs(),
            connections: self.clients.connections.used(),
            unfinished: stats.unfinished.get(),
            finished: stats.finished.get(),
            loaded,
            searches: self.pool.running(Queue::Searches) + self.pool.running(Queue::Opponents),
            requests: stats.requests.get(),
            moves_played: stats.moves_played.get(),
            commits: stats.commits.get(),
            failures: stats.failures.get(),
            memory: self.clients.memory.used(),
        }
    }
}
