//! `/healthz`, and `/metrics` for Prometheus on a port of its own.

use std::future;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use hyper::StatusCode;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::http;
use super::response::{self, Response};
use crate::server::Server;
use crate::server::clients::Resource;
use crate::server::pool::Queue;
use crate::server::spawn::spawn;

/// These do not count against the server's limits, so that it can be watched when it is full.
const MAX_CONNECTIONS: usize = 16;
const LIFETIME: Duration = Duration::from_secs(10);

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labelled<M> = Family<[(&'static str, &'static str); 1], M>;

impl Server {
    pub fn serve_metrics(&self, listener: TcpListener) {
        let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        self.accept(listener, move |server, stream, _| {
            let (Ok(place), server) = (Arc::clone(&places).try_acquire_owned(), server.clone())
            else {
                return;
            };
            spawn(async move {
                let answer = |path: &str| match path {
                    "/metrics" => server.metrics(),
                    "/healthz" => server.health(),
                    _ => {
                        response::text(StatusCode::NOT_FOUND, "There are /metrics and /healthz.\n")
                    }
                };
                http::serve(stream, LIFETIME, |request| {
                    future::ready(answer(request.uri().path()))
                })
                .await;
                drop(place);
            });
        });
    }

    pub(super) fn health(&self) -> Response {
        if self.context.stats.is_failing.load(Relaxed) {
            return response::text(
                StatusCode::SERVICE_UNAVAILABLE,
                "The database cannot be written.\n",
            );
        }
        response::text(StatusCode::OK, "ok\n")
    }

    fn metrics(&self) -> Response {
        let (context, mut registry) = (&self.context, Registry::with_prefix("fogline"));
        let stats = context.stats_reply(self.registry.loaded());
        for (name, help, value) in [
            ("uptime_seconds", "Time since the server started", stats.uptime as usize),
            ("connections", "Open connections", stats.connections),
            ("memory_bytes", "Memory that counts against --max-memory", stats.memory),
            ("tables_unfinished", "Stored tables whose game has not ended", stats.unfinished),
            ("tables_finished", "Stored tables whose game has ended", stats.finished),
            ("tables_loaded", "Tables in memory", stats.loaded),
        ] {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        for (name, help, value) in [
            ("requests", "Requests", stats.requests),
            ("moves", "Moves played at tables", stats.moves_played),
            ("commits", "Transactions written", stats.commits),
            ("commit_failures", "Transactions that failed", stats.failures),
        ] {
            registry.register(name, help, ConstCounter::new(value as u64));
        }
        let [limits, running, waiting] = [(); 3].map(|()| Labelled::<Gauge>::default());
        let refusals = Labelled::<Counter>::default();
        for resource in Resource::ALL {
            let (quota, label) = (context.clients.quota(resource), [("resource", resource.name())]);
            limits.get_or_create(&label).set(quota.total() as i64);
            refusals.get_or_create(&label).inc_by(quota.refusals.get() as u64);
        }
        for queue in Queue::ALL {
            let label = [("queue", queue.name())];
            running.get_or_create(&label).set(context.pool.running(queue) as i64);
            waiting.get_or_create(&label).set(context.pool.waiting(queue) as i64);
        }
        registry.register("limit", "The total of a resource", limits);
        registry.register("refusals", "Refusals at a limit", refusals);
        registry.register("work_running", "Work that has a thread", running);
        registry.register("work_waiting", "Work that waits for a thread", waiting);
        let mut text = String::new();
        _ = encode(&mut text, &registry);
        let mut response = Response::new(text.into());
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(OPEN_METRICS));
        response
    }
}
