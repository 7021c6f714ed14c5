//! A connection's bytes: lines in, and text out with a limit on how long a client may stall.

use std::future::poll_fn;
use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time;

use crate::protocol::Lines;

/// The most bytes read at a time. The buffer is on the stack, so an idle connection has none.
const CHUNK: usize = 4096;

/// How long input is discarded at the end: closing on unread input can destroy the last reply.
const LINGER: Duration = Duration::from_millis(250);

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

pub(super) struct Wire {
    stream: Box<dyn Stream>,
    max_stall: Duration,
    pub lines: Lines,
    pub unwritten: String,
    /// How much of it a flush that was cancelled has sent.
    sent: usize,
    /// Whether the client has ended its input. It may still be reading.
    pub ended: bool,
    /// Whether the last read filled its buffer.
    pub flooded: bool,
    /// Whether any bytes have come.
    greeted: bool,
}

impl Wire {
    pub fn new(stream: Box<dyn Stream>, max_stall: Duration) -> Self {
        let (lines, unwritten) = Default::default();
        Self {
            stream,
            max_stall,
            lines,
            unwritten,
            sent: 0,
            ended: false,
            flooded: false,
            greeted: false,
        }
    }

    /// Waits for input, and hands it to `lines`. It loses nothing when cancelled.
    pub async fn read(&mut self) -> io::Result<()> {
        poll_fn(|context| {
            let mut chunk = [MaybeUninit::uninit(); CHUNK];
            let mut chunk = ReadBuf::uninit(&mut chunk);
            ready!(Pin::new(&mut self.stream).poll_read(context, &mut chunk))?;
            Poll::Ready(self.take_in(chunk.filled()))
        })
        .await
    }

    fn take_in(&mut self, bytes: &[u8]) -> io::Result<()> {
        // Any web page can make a browser post lines to a port on its own machine.
        let first = !std::mem::replace(&mut self.greeted, true);
        if first && [&b"POST /"[..], b"GET /"].iter().any(|start| bytes.starts_with(start)) {
            self.unwritten += "error syntax this port speaks the Fogline protocol, not HTTP\n";
            return Err(io::Error::other("it spoke HTTP"));
        }
        self.flooded = bytes.len() == CHUNK;
        self.lines.feed(bytes);
        if bytes.is_empty() {
            self.lines.end();
            self.ended = true;
        }
        Ok(())
    }

    /// Writes all output. It loses nothing when cancelled.
    pub async fn flush(&mut self) -> io::Result<()> {
        let mut outcome = Ok(());
        while outcome.is_ok() && self.sent < self.unwritten.len() {
            let write = self.stream.write(&self.unwritten.as_bytes()[self.sent..]);
            match time::timeout(self.max_stall, write).await {
                Ok(Ok(0)) => outcome = Err(io::ErrorKind::WriteZero.into()),
                Ok(Ok(count)) => self.sent += count,
                Ok(Err(error)) => outcome = Err(error),
                Err(_) => outcome = Err(io::Error::other("it stopped reading")),
            }
        }
        self.sent = 0;
        self.unwritten.clear();
        self.unwritten.shrink_to(CHUNK);
        outcome
    }

    pub async fn close(mut self) {
        if self.flush().await.is_ok() {
            let farewell = async {
                self.stream.shutdown().await?;
                tokio::io::copy(&mut self.stream, &mut tokio::io::sink()).await
            };
            _ = time::timeout(LINGER, farewell).await;
        }
    }
}
