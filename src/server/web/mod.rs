//! The page: its embedded files, and a WebSocket that is a connection like any other.

mod assets;
mod security;
mod websocket;

use std::sync::Arc;
use std::time::Duration;

use axum::routing::get;
use axum::{Extension, Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time;

use self::websocket::Peer;
use super::Server;
use super::spawn::spawn;

/// How long a connection may last unless it becomes a WebSocket.
const HTTP_TIMEOUT: Duration = Duration::from_secs(30);

/// The most bytes in the head of a request.
const MAX_HEAD: usize = 64 * 1024;

impl Server {
    /// Serves the page in the background, under its addresses, `localhost` and the names `hosts`.
    pub fn serve_page(&self, listener: TcpListener, hosts: Vec<String>) {
        let router = Router::new()
            .route("/ws", get(websocket::upgrade))
            .fallback_service(get(assets::serve))
            .layer(middleware::from_fn_with_state(Arc::from(hosts), security::check))
            .with_state(self.clone());
        // Not `axum::serve`, which would neither count connections nor end the idle ones.
        self.accept(listener, move |server, stream, peer| {
            let Ok(slot) = server.context.admission.admit(peer) else { return };
            let service = TowerToHyperService::new(router.clone().layer(Extension(Peer(peer))));
            let connection = http1::Builder::new()
                .max_buf_size(MAX_HEAD)
                .serve_connection(TokioIo::new(stream), service)
                .with_upgrades();
            spawn(async move {
                _ = time::timeout(HTTP_TIMEOUT, connection).await;
                drop(slot);
            });
        });
    }
}
