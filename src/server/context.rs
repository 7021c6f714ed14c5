//! The services that every connection and table shares.

use std::sync::Arc;

use super::Limits;
use super::admission::Admission;
use super::pool::Pool;
use super::stats::Stats;
use super::store::{Database, Store, Totals};
use crate::protocol::table_replies::StatsReply;
use crate::protocol::{Engine, System};
use crate::session::Catalog;

pub(super) struct Context {
    /// Without the limit of plies, which a stored game may be older than. Tables enforce it.
    pub catalog: Arc<Catalog>,
    /// With that limit.
    connection_catalog: Arc<Catalog>,
    pub system: Arc<System>,
    pub limits: Limits,
    pub admission: Admission,
    pub pool: Pool,
    pub store: Store,
    pub stats: Arc<Stats>,
}

impl Context {
    pub fn new(catalog: Catalog, limits: Limits, database: Database, totals: &Totals) -> Self {
        let stats = Arc::new(Stats::new(totals.unfinished, totals.finished));
        Self {
            connection_catalog: Arc::new(catalog.limited_to(limits.max_plies)),
            catalog: Arc::new(catalog),
            system: Arc::new(System::for_server(limits.max_think)),
            admission: Admission::new(&limits),
            pool: Pool::new(&limits),
            store: Store::start(database, Arc::clone(&stats)),
            limits,
            stats,
        }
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
            connections: self.admission.connections(),
            unfinished: stats.unfinished.get(),
            finished: stats.finished.get(),
            loaded,
            searches: self.pool.searches(),
            requests: stats.requests.get(),
            moves_played: stats.moves_played.get(),
            commits: stats.commits.get(),
            failures: stats.failures.get(),
        }
    }
}
