//! The protocol over a WebSocket: lines in from each message, and a message for each line out.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Sink, SinkExt, Stream, StreamExt};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use hyper_tungstenite::HyperWebsocket;
use hyper_tungstenite::tungstenite::protocol::WebSocketConfig;
use hyper_tungstenite::tungstenite::protocol::frame::Frame;
use hyper_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use hyper_tungstenite::tungstenite::{self, Message};
use tokio::io::{
    self, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader,
};
use tokio::time::{self, Instant};

use super::metered::Meter;
use super::response::{self, Response};
use crate::protocol::MAX_LINE;
use crate::server::clients::Client;
use crate::server::rate_limiter::RateLimiter;
use crate::server::spawn::spawn;
use crate::server::{Limits, Server};

/// Above the longest line, so that one a little too long gets the protocol's own error.
const MAX_MESSAGE: usize = 4 * MAX_LINE;

/// The size of each of a socket's buffers.
const BUFFER: usize = 8 * 1024;

/// Pings and pongs at once, beside one a second. A ping's answer is kept until it is read.
const PING_BURST: usize = 16;

/// After so many pings without a word, a browser has gone to sleep or lost its network.
const MISSED_PINGS: u32 = 4;

/// The longest silence for a client that asks for a heartbeat, since a script cannot see pings.
const HEARTBEAT: Duration = Duration::from_secs(3);

/// How each end learns that the other is still there.
#[derive(Clone, Copy)]
struct Liveness {
    has_heartbeat: bool,
    max_silence: Duration,
}

impl Liveness {
    fn of(query: &str, limits: &Limits) -> Self {
        // Only the page is known to answer every ping, even while it has nothing to read.
        let is_seated_page = query.starts_with("table=");
        Self {
            has_heartbeat: query.split('&').any(|pair| pair == "heartbeat=yes"),
            max_silence: if is_seated_page {
                MISSED_PINGS * limits.keep_alive
            } else {
                Duration::MAX
            },
        }
    }
}

pub(super) fn upgrade(
    server: Server,
    client: Arc<Client>,
    meter: Meter,
    request: Request<Incoming>,
) -> Response {
    if !hyper_tungstenite::is_upgrade_request(&request) {
        return response::text(StatusCode::BAD_REQUEST, "This address is for WebSockets.\n");
    }
    if let Err(refusal) = meter.upgrade(&client) {
        return response::busy(&refusal);
    }
    let liveness = Liveness::of(request.uri().query().unwrap_or_default(), &server.context.limits);
    let config = WebSocketConfig::default()
        .read_buffer_size(BUFFER)
        .max_message_size(Some(MAX_MESSAGE))
        .max_frame_size(Some(MAX_MESSAGE));
    match hyper_tungstenite::upgrade(request, Some(config)) {
        Ok((response, socket)) => {
            spawn(async move {
                client.time.meter(pin!(bridge(server, &client, meter, socket, liveness))).await;
            });
            response.map(|_| Default::default())
        }
        Err(error) => response::text(StatusCode::BAD_REQUEST, format!("{error}\n")),
    }
}

/// Joins a WebSocket to a new connection of the protocol, until either ends.
async fn bridge(
    server: Server,
    client: &Arc<Client>,
    meter: Meter,
    socket: HyperWebsocket,
    Liveness { has_heartbeat, max_silence }: Liveness,
) {
    let Ok(socket) = socket.await else { return };
    let (local, remote) = io::duplex(BUFFER);
    server.attach(remote, Arc::clone(client));
    let ((sink, messages), (replies, requests)) = (socket.split(), io::split(local));
    let outbound = forward_replies(replies, sink, has_heartbeat, &server.context.limits);
    tokio::pin!(outbound);
    tokio::select! {
        _ = &mut outbound => {}
        inbound = forward_requests(messages, requests, client, meter, max_silence) => {
            // The server has hung up, and its last lines may say why.
            if inbound.is_err() {
                outbound.await;
            }
        }
    }
}

/// Ends when the client has gone, is silent or pings too much, or fails when the server takes no more.
async fn forward_requests(
    mut messages: impl Stream<Item = tungstenite::Result<Message>> + Unpin,
    mut requests: impl AsyncWrite + Unpin,
    client: &Client,
    meter: Meter,
    max_silence: Duration,
) -> io::Result<()> {
    let mut pings = RateLimiter::new(1, PING_BURST, Instant::now());
    while let Ok(Some(Ok(message))) = time::timeout(max_silence, messages.next()).await {
        client.take_turn().await;
        if matches!(message, Message::Text(_) | Message::Binary(_)) {
            meter.end_of_request();
            let lines = message.into_data();
            requests.write_all(&lines).await?;
            if !lines.ends_with(b"\n") {
                requests.write_all(b"\n").await?;
            }
        } else if pings.acquire(Instant::now()).is_err() {
            break;
        }
    }
    Ok(())
}

/// Ends when the server closes the connection, or the client reads nothing for too long.
///
/// A long line goes in fragments, so that it stays with the connection that is charged for it.
/// Pings fill the silences, in which a proxy would close the socket.
async fn forward_replies(
    replies: impl AsyncRead + Unpin,
    mut sink: impl Sink<Message> + Unpin,
    has_heartbeat: bool,
    limits: &Limits,
) {
    let quiet = if has_heartbeat { limits.keep_alive.min(HEARTBEAT) } else { limits.keep_alive };
    let (mut replies, mut kind) = (BufReader::with_capacity(BUFFER, replies), Data::Text);
    loop {
        let mut heartbeat = None;
        let message = if time::timeout(quiet, replies.fill_buf()).await.is_err() {
            heartbeat = (has_heartbeat && kind == Data::Text).then(|| Message::text(""));
            Message::Ping(Default::default())
        } else {
            let mut piece = Vec::new();
            let Ok(1..) = (&mut replies).take(BUFFER as u64).read_until(b'\n', &mut piece).await
            else {
                break;
            };
            let is_last = piece.pop_if(|byte| *byte == b'\n').is_some();
            let this =
                std::mem::replace(&mut kind, if is_last { Data::Text } else { Data::Continue });
            Message::Frame(Frame::message(piece, OpCode::Data(this), is_last))
        };
        for message in [message].into_iter().chain(heartbeat) {
            if !matches!(time::timeout(limits.max_stall, sink.send(message)).await, Ok(Ok(()))) {
                return;
            }
        }
    }
    _ = time::timeout(limits.max_stall, sink.close()).await;
}
