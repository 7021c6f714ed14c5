//! Carries the protocol over a WebSocket: lines in from each message, and a message for each line out.

use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::{self, Instant};

use super::{Peer, Server};
use crate::protocol::MAX_LINE;
use crate::server::gate::Allowance;

/// Above the longest line, so that one a little too long gets the protocol's own error.
const MAX_MESSAGE: usize = 4 * MAX_LINE;

/// The size of each of a socket's buffers.
const BUFFER: usize = 8 * 1024;

/// Pings and pongs at once, beside one a second. A ping's answer is kept until it is read.
const MAX_PINGS: usize = 16;

pub(super) async fn upgrade(
    State(server): State<Server>,
    Extension(Peer(peer)): Extension<Peer>,
    request: WebSocketUpgrade,
) -> Response {
    let request =
        request.read_buffer_size(BUFFER).max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    request.on_upgrade(async move |socket: WebSocket| {
        let (near, far) = io::duplex(BUFFER);
        server.attach(far, peer);
        let ((sink, messages), (replies, requests)) = (socket.split(), io::split(near));
        let outward = pass_replies(replies, sink, server.limits.max_stall);
        tokio::pin!(outward);
        tokio::select! {
            _ = &mut outward => {}
            passed = pass_requests(messages, requests) => {
                // The server has hung up, and its last lines may say why.
                if passed.is_err() {
                    outward.await;
                }
            }
        }
    })
}

/// Ends when the client has gone or pings too much, or fails when the server takes no more.
async fn pass_requests(
    mut messages: impl Stream<Item = Result<Message, axum::Error>> + Unpin,
    mut requests: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut pings = Allowance::with_burst(1, MAX_PINGS, Instant::now());
    while let Some(Ok(message)) = messages.next().await {
        if matches!(message, Message::Text(_) | Message::Binary(_)) {
            let lines = message.into_data();
            requests.write_all(&lines).await?;
            if !lines.ends_with(b"\n") {
                requests.write_all(b"\n").await?;
            }
        } else if pings.spend(Instant::now()).is_err() {
            break;
        }
    }
    Ok(())
}

/// Ends when the server closes the connection, or the client reads nothing for `patience`.
async fn pass_replies(
    replies: impl AsyncRead + Unpin,
    mut sink: impl Sink<Message> + Unpin,
    patience: Duration,
) {
    let mut lines = BufReader::with_capacity(BUFFER, replies).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        if !matches!(time::timeout(patience, sink.send(line.into())).await, Ok(Ok(()))) {
            return;
        }
    }
    _ = time::timeout(patience, sink.close()).await;
}
