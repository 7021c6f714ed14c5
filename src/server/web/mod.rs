//! The page: its embedded files, and a WebSocket that is a connection like any other.

mod assets;
mod http;
mod metered;
mod monitoring;
mod response;
mod security;
mod websocket;

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{ALLOW, HeaderValue};
use hyper::{Method, Request, StatusCode};
use tokio::net::{TcpListener, TcpStream};
use tracing::debug;

use self::metered::{Meter, Metered};
use self::response::Response;
use super::Server;
use super::spawn::spawn;

/// How long a connection may last unless it becomes a WebSocket, and how long one that is refused.
const LIFETIME: Duration = Duration::from_secs(30);
const REFUSED_LIFETIME: Duration = Duration::from_secs(1);

impl Server {
    /// Serves the page in the background, under its addresses, `localhost` and the names `hosts`.
    pub fn serve_page(&self, listener: TcpListener, hosts: Vec<String>) {
        let hosts: Arc<[String]> = hosts.into();
        self.accept(listener, move |server, stream, peer| {
            spawn(server.clone().serve_browser(stream, peer, Arc::clone(&hosts)));
        });
    }

    async fn serve_browser(self, stream: TcpStream, peer: IpAddr, hosts: Arc<[String]>) {
        let client = self.context.clients.of(peer);
        match client.admit().and_then(|slot| Ok((slot, Meter::new(&client)?))) {
            Ok((_slot, meter)) => {
                client.take_turn().await;
                let answer = async |request| {
                    meter.end_of_request();
                    client.take_turn().await;
                    security::with_headers(self.route(request, peer, &hosts, &meter))
                };
                let connection = http::serve(Metered(stream, meter.clone()), LIFETIME, &answer);
                client.time.meter(pin!(connection)).await;
            }
            Err(refusal) => {
                debug!(peer = %client.address, %refusal, "refused");
                if let Ok(_farewell) = self.context.farewells.try_acquire() {
                    let answer =
                        |_| std::future::ready(security::with_headers(response::busy(&refusal)));
                    http::serve(stream, REFUSED_LIFETIME, answer).await;
                }
            }
        }
    }

    fn route(
        &self,
        request: Request<Incoming>,
        peer: IpAddr,
        hosts: &[String],
        meter: &Meter,
    ) -> Response {
        // It gives nothing away, and a load balancer may ask under any name.
        if request.uri().path() == "/healthz" {
            return self.health();
        }
        if let Some(refusal) = security::refusal(request.headers(), hosts) {
            return response::text(StatusCode::FORBIDDEN, refusal);
        }
        match (request.method(), request.uri().path()) {
            (&Method::GET, "/ws") => {
                let (clients, hops) =
                    (&self.context.clients, request.headers().get_all("x-forwarded-for"));
                let hops = hops.iter().map(HeaderValue::as_bytes);
                let client = clients.of(clients.proxies.origin(peer, hops));
                websocket::upgrade(self.clone(), client, meter.clone(), request)
            }
            (&Method::GET | &Method::HEAD, path) => assets::serve(path),
            _ => {
                let mut response = response::text(StatusCode::METHOD_NOT_ALLOWED, "Use GET.\n");
                response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET,HEAD"));
                response
            }
        }
    }
}
