//! The PROXY protocol, by which a proxy of plain TCP says whose connection it passes on.

use std::io;
use std::net::IpAddr;

use proxy_header::{ParseConfig, ProxyHeader};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

/// More than the longest header of version 1, and than one of version 2 with its usual extensions.
const MAX_HEADER: usize = 536;

/// Takes a header off the stream, if it starts with one. The protocol has it sent in one piece.
pub(super) async fn read_origin(stream: &mut TcpStream) -> io::Result<Option<IpAddr>> {
    let mut start = [0; MAX_HEADER];
    let peeked = stream.peek(&mut start).await?;
    let Ok((header, length)) = ProxyHeader::parse(&start[..peeked], ParseConfig::default()) else {
        return Ok(None);
    };
    let origin = header.proxied_address().map(|addresses| addresses.source.ip());
    stream.read_exact(&mut start[..length]).await?;
    Ok(origin)
}
