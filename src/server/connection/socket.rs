//! A connection's bytes: input to the request queue, and buffered output with a write timeout.

use std::future::poll_fn;
use std::io;
use std::mem::{self, MaybeUninit};
use std::pin::Pin;
use std::task::{Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time;

use crate::protocol::RequestQueue;
use crate::server::clients::Charge;

/// The most bytes read at a time. The buffer is on the stack, so an idle connection has none.
const CHUNK: usize = 4096;

/// How long input is discarded at the end: closing on unread input can destroy the last reply.
const LINGER: Duration = Duration::from_millis(250);

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

pub(super) struct Socket {
    stream: Box<dyn Stream>,
    write_timeout: Duration,
    pub output: String,
    /// For as much of `output` as is beyond the usual, while it waits to be read.
    unread: Charge,
    is_first_read: bool,
}

impl Socket {
    pub fn new(stream: Box<dyn Stream>, write_timeout: Duration, unread: Charge) -> Self {
        Self { stream, write_timeout, output: String::new(), unread, is_first_read: true }
    }

    /// Feeds one read to `queue`, and tells whether it filled the buffer. It is cancel safe.
    pub async fn read(&mut self, queue: &mut RequestQueue) -> io::Result<bool> {
        poll_fn(|context| {
            let mut chunk = [MaybeUninit::uninit(); CHUNK];
            let mut chunk = ReadBuf::uninit(&mut chunk);
            ready!(Pin::new(&mut self.stream).poll_read(context, &mut chunk))?;
            self.refuse_http(chunk.filled())?;
            queue.feed(chunk.filled());
            Poll::Ready(Ok(chunk.remaining() == 0))
        })
        .await
    }

    /// Guards against cross-protocol requests: any web page can post lines to a local port.
    fn refuse_http(&mut self, bytes: &[u8]) -> io::Result<()> {
        let is_first = mem::take(&mut self.is_first_read);
        if is_first && [&b"POST /"[..], b"GET /"].iter().any(|start| bytes.starts_with(start)) {
            self.output += "error syntax this port speaks the Fogline protocol, not HTTP\n";
            return Err(io::Error::other("it spoke HTTP"));
        }
        Ok(())
    }

    /// Writes all output. After an error, the rest is discarded.
    pub async fn flush(&mut self) -> io::Result<()> {
        if self.output.is_empty() {
            return Ok(());
        }
        // What cannot be afforded is not waited for.
        let is_afforded = self.unread.resize(self.output.capacity().saturating_sub(CHUNK)).is_ok();
        let timeout = if is_afforded { self.write_timeout } else { Duration::ZERO };
        let outcome = write_all(&mut self.stream, &self.output, timeout).await;
        self.output.clear();
        self.output.shrink_to(CHUNK);
        self.unread.settle(0);
        outcome
    }

    /// Writes all output, and then a long text that has been charged for.
    pub async fn send(&mut self, text: &str) -> io::Result<()> {
        self.flush().await?;
        write_all(&mut self.stream, text, self.write_timeout).await
    }

    /// A lingering close.
    pub async fn close(mut self) {
        let drain = async {
            self.stream.shutdown().await?;
            tokio::io::copy(&mut self.stream, &mut tokio::io::sink()).await
        };
        _ = time::timeout(LINGER, drain).await;
    }
}

async fn write_all(stream: &mut Box<dyn Stream>, text: &str, timeout: Duration) -> io::Result<()> {
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        // Nearly every write goes through at once, and needs no timer.
        let written =
            match poll_fn(|it| Poll::Ready(Pin::new(&mut *stream).poll_write(it, rest))).await {
                Poll::Ready(written) => Ok(written),
                Poll::Pending => time::timeout(timeout, stream.write(rest)).await,
            };
        match written.map_err(|_| io::Error::other("it stopped reading"))?? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            count => rest = &rest[count..],
        }
    }
    Ok(())
}
