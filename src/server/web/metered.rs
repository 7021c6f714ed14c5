//! Charges a client for the buffers of HTTP and WebSocket, which grow with the longest request.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use crate::game::Result;
use crate::server::clients::{Charge, Client};
use crate::sync::lock;

/// About the bytes of the buffers at first: of an HTTP connection, and of a WebSocket.
pub(super) const HTTP: usize = 24 * 1024;
pub(super) const WEBSOCKET: usize = 48 * 1024;

#[derive(Clone)]
pub(super) struct Meter(Arc<Mutex<Reading>>);

struct Reading {
    memory: Charge,
    /// The bytes read since the last whole request.
    pending: usize,
}

impl Meter {
    pub fn new(client: &Client) -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Reading { memory: client.memory.charge(HTTP)?, pending: 0 }))))
    }

    /// From here on `client` pays: behind a proxy, that is another than the socket's peer.
    pub fn upgrade(&self, client: &Client) -> Result<()> {
        let memory = &mut lock(&self.0).memory;
        *memory = client.memory.charge(memory.amount().max(WEBSOCKET))?;
        Ok(())
    }

    pub fn end_of_request(&self) {
        lock(&self.0).pending = 0;
    }

    /// A buffer doubles as it grows, a message is copied once, and no buffer shrinks again.
    fn count(&self, bytes: usize) -> Result<()> {
        let Reading { memory, pending } = &mut *lock(&self.0);
        *pending += bytes;
        memory.resize(memory.amount().max(3 * *pending))
    }
}

pub(super) struct Metered(pub TcpStream, pub Meter);

impl AsyncRead for Metered {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.0).poll_read(context, buffer))?;
        let counted = self.1.count(buffer.filled().len() - before);
        Poll::Ready(counted.map_err(io::Error::other).inspect_err(|_| buffer.set_filled(before)))
    }
}

impl AsyncWrite for Metered {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(context)
    }

    // With these two, hyper sends an embedded file without a copy.
    fn is_write_vectored(&self) -> bool {
        self.0.is_write_vectored()
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write_vectored(context, slices)
    }
}
