//! The page: its embedded files, and a WebSocket that is a connection like any other.

mod assets;
mod response;
mod security;
mod websocket;

use std::convert::Infallible;
use std::future;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{ALLOW, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio::time;

use self::response::Response;
use super::Server;
use super::spawn::spawn;

/// How long a connection may last unless it becomes a WebSocket.
const HTTP_TIMEOUT: Duration = Duration::from_secs(30);

/// The most bytes in the head of a request.
const MAX_HEAD: usize = 64 * 1024;

impl Server {
    /// Serves the page in the background, under its addresses, `localhost` and the names `hosts`.
    pub fn serve_page(&self, listener: TcpListener, hosts: Vec<String>) {
        let hosts: Arc<[String]> = hosts.into();
        self.accept(listener, move |server, stream, peer| {
            let Ok(slot) = server.context.admission.admit(peer) else { return };
            let (server, hosts) = (server.clone(), Arc::clone(&hosts));
            let service = service_fn(move |request| {
                let response =
                    security::guard(request, &hosts, |request| route(&server, peer, request));
                future::ready(Ok::<_, Infallible>(response))
            });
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

fn route(server: &Server, peer: IpAddr, request: Request<Incoming>) -> Response {
    match (request.method(), request.uri().path()) {
        (&Method::GET, "/ws") => websocket::upgrade(server.clone(), peer, request),
        (&Method::GET | &Method::HEAD, path) => assets::serve(path),
        _ => {
            let mut response = response::error(StatusCode::METHOD_NOT_ALLOWED, "Use GET.\n");
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET,HEAD"));
            response
        }
    }
}
