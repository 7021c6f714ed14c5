//! The protocol over a WebSocket: lines in from each message, and a message for each line out.

use std::net::IpAddr;
use std::time::Duration;

use futures_util::{Sink, SinkExt, Stream, StreamExt};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use hyper_tungstenite::HyperWebsocket;
use hyper_tungstenite::tungstenite::protocol::WebSocketConfig;
use hyper_tungstenite::tungstenite::{self, Message};
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::{self, Instant};

use super::response::{self, Response};
use crate::protocol::MAX_LINE;
use crate::server::Server;
use crate::server::rate_limiter::RateLimiter;
use crate::server::spawn::spawn;

/// Above the longest line, so that one a little too long gets the protocol's own error.
const MAX_MESSAGE: usize = 4 * MAX_LINE;

/// The size of each of a socket's buffers.
const BUFFER: usize = 8 * 1024;

/// Pings and pongs at once, beside one a second. A ping's answer is kept until it is read.
const PING_BURST: usize = 16;

pub(super) fn upgrade(server: Server, peer: IpAddr, request: Request<Incoming>) -> Response {
    if !hyper_tungstenite::is_upgrade_request(&request) {
        return response::error(StatusCode::BAD_REQUEST, "This address is for WebSockets.\n");
    }
    let config = WebSocketConfig::default()
        .read_buffer_size(BUFFER)
        .max_message_size(Some(MAX_MESSAGE))
        .max_frame_size(Some(MAX_MESSAGE));
    match hyper_tungstenite::upgrade(request, Some(config)) {
        Ok((response, socket)) => {
            spawn(bridge(server, peer, socket));
            response.map(|_| Default::default())
        }
        Err(error) => response::error(StatusCode::BAD_REQUEST, format!("{error}\n")),
    }
}

/// Joins a WebSocket to a new connection of the protocol, until either ends.
async fn bridge(server: Server, peer: IpAddr, socket: HyperWebsocket) {
    let Ok(socket) = socket.await else { return };
    let (local, remote) = io::duplex(BUFFER);
    server.attach(remote, peer);
    let ((sink, messages), (replies, requests)) = (socket.split(), io::split(local));
    let outbound = forward_replies(replies, sink, server.context.limits.max_stall);
    tokio::pin!(outbound);
    tokio::select! {
        _ = &mut outbound => {}
        inbound = forward_requests(messages, requests) => {
            // The server has hung up, and its last lines may say why.
            if inbound.is_err() {
                outbound.await;
            }
        }
    }
}

/// Ends when the client has gone or pings too much, or fails when the server takes no more.
async fn forward_requests(
    mut messages: impl Stream<Item = tungstenite::Result<Message>> + Unpin,
    mut requests: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut pings = RateLimiter::new(1, PING_BURST, Instant::now());
    while let Some(Ok(message)) = messages.next().await {
        if matches!(message, Message::Text(_) | Message::Binary(_)) {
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

/// Ends when the server closes the connection, or the client reads nothing for `timeout`.
async fn forward_replies(
    replies: impl AsyncRead + Unpin,
    mut sink: impl Sink<Message> + Unpin,
    timeout: Duration,
) {
    let mut lines = BufReader::with_capacity(BUFFER, replies).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        if !matches!(time::timeout(timeout, sink.send(line.into())).await, Ok(Ok(()))) {
            return;
        }
    }
    _ = time::timeout(timeout, sink.close()).await;
}
