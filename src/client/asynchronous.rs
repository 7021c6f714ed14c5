//! A client on tokio, for thousands of connections on one thread. It has no deadlines of its own.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

use super::reply_reader::{Refusal, ReplyError, ReplyReader};
use super::request_line::RequestLine;
use crate::protocol::Reply;

/// A reply that breaks the protocol is an error of the kind [`ErrorKind::InvalidData`].
pub(crate) struct AsyncClient {
    stream: BufReader<TcpStream>,
    line: String,
}

impl AsyncClient {
    pub async fn connect(address: SocketAddr) -> io::Result<Self> {
        Self::over(TcpStream::connect(address).await?)
    }

    pub async fn connect_from(source: Ipv4Addr, address: SocketAddr) -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((source, 0).into())?;
        // So that no port stays taken after it.
        socket.set_zero_linger()?;
        Self::over(socket.connect(address).await?)
    }

    fn over(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        Ok(Self { stream: BufReader::with_capacity(1024, stream), line: String::new() })
    }

    /// Sends a request, and reads its reply. Events that come first are dropped.
    pub async fn try_request(
        &mut self,
        request: impl Into<RequestLine>,
    ) -> io::Result<Result<Reply, Refusal>> {
        self.send_line(request.into().as_str()).await?;
        let mut reader = ReplyReader::default();
        loop {
            match reader.feed(self.receive_line().await?) {
                Ok(None) => {}
                Ok(Some(reply)) => return Ok(Ok(reply)),
                Err(ReplyError::Refused(refusal)) => return Ok(Err(refusal)),
                Err(error) => return Err(io::Error::new(ErrorKind::InvalidData, error)),
            }
        }
    }

    /// Like [`Self::try_request`], for a request that must not be refused.
    pub async fn request(&mut self, request: impl Into<RequestLine>) -> io::Result<Reply> {
        let refused = |refusal| format!("the server said: error {refusal}");
        let reply = self.try_request(request).await?;
        reply.map_err(|refusal| io::Error::new(ErrorKind::InvalidData, refused(refusal)))
    }

    /// Sends any line. It ends in CR LF, which other line protocols take too.
    pub async fn send_line(&mut self, line: &str) -> io::Result<()> {
        self.line.clear();
        self.line.extend([line, "\r\n"]);
        self.stream.get_mut().write_all(self.line.as_bytes()).await
    }

    pub async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.get_mut().write_all(bytes).await
    }

    /// The next line, unparsed.
    pub async fn receive_line(&mut self) -> io::Result<&str> {
        self.line.clear();
        self.stream.read_line(&mut self.line).await?;
        Ok(self.line.strip_suffix('\n').ok_or(ErrorKind::UnexpectedEof)?.trim_end())
    }
}
