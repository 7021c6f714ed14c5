//! The transport to a server.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv6Addr, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::blocking::Transport;
use crate::protocol::DEFAULT_PORT;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The longest line that is read, in bytes: more than the record of the longest game.
const MAX_LINE: usize = 16 << 20;

/// A deadline that passes is an error of the kind [`ErrorKind::TimedOut`].
pub(crate) struct Tcp {
    stream: BufReader<TcpStream>,
    /// The start of a line whose end has not come yet.
    partial: Vec<u8>,
    line: String,
}

impl Tcp {
    /// Connects to `HOST` or `HOST:PORT`.
    pub fn connect(address: &str) -> io::Result<Self> {
        let host = address.trim_matches(['[', ']']);
        let candidates = match host.contains(':') && host.parse::<Ipv6Addr>().is_err() {
            true => address.to_socket_addrs()?,
            false => (host, DEFAULT_PORT).to_socket_addrs()?,
        };
        let mut failure = io::Error::other("that name has no address");
        for candidate in candidates {
            match TcpStream::connect_timeout(&candidate, CONNECT_TIMEOUT) {
                Ok(stream) => {
                    stream.set_nodelay(true)?;
                    let stream = BufReader::new(stream);
                    return Ok(Self { stream, partial: Vec::new(), line: String::new() });
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}

impl Transport for Tcp {
    type Error = io::Error;

    fn send(&mut self, lines: &str, deadline: Instant) -> io::Result<()> {
        let stream = self.stream.get_mut();
        stream.set_write_timeout(Some(time_left(deadline)?))?;
        // Unix reports a socket's timeout as `WouldBlock`.
        stream.write_all(lines.as_bytes()).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => timed_out(),
            _ => error,
        })
    }

    fn receive(&mut self, deadline: Instant) -> io::Result<&str> {
        // One read at a time, so that a trickle of bytes cannot put the deadline off.
        while !self.partial.ends_with(b"\n") {
            if self.partial.len() > MAX_LINE {
                let message = format!("the server wrote a line of over {} MiB", MAX_LINE >> 20);
                return Err(io::Error::other(message));
            }
            self.stream.get_ref().set_read_timeout(Some(time_left(deadline)?))?;
            let mut buffered = match self.stream.fill_buf() {
                Ok([]) => return Err(io::Error::other("the server has closed the connection")),
                Ok(buffered) => buffered,
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => {
                        continue;
                    }
                    _ => return Err(error),
                },
            };
            let taken = buffered.read_until(b'\n', &mut self.partial)?;
            self.stream.consume(taken);
        }
        self.line = String::from_utf8_lossy(&std::mem::take(&mut self.partial)).into_owned();
        Ok(self.line.trim_end_matches(['\r', '\n']))
    }
}

fn time_left(deadline: Instant) -> io::Result<Duration> {
    match deadline.saturating_duration_since(Instant::now()) {
        Duration::ZERO => Err(timed_out()),
        left => Ok(left),
    }
}

fn timed_out() -> io::Error {
    io::Error::new(ErrorKind::TimedOut, "the server does not answer")
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_timeout_loses_no_part_of_a_line() {
        let after = |millis| Instant::now() + Duration::from_millis(millis);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut tcp = Tcp::connect(&listener.local_addr().unwrap().to_string()).unwrap();
        let (mut server, _) = listener.accept().unwrap();
        server.write_all(b"one\r\ntw").unwrap();
        assert_eq!(tcp.receive(after(120_000)).unwrap(), "one");
        assert_eq!(tcp.receive(after(5)).unwrap_err().kind(), ErrorKind::TimedOut);
        server.write_all(b"o\n").unwrap();
        drop(server);
        assert_eq!(tcp.receive(after(120_000)).unwrap(), "two");
        assert!(tcp.receive(after(120_000)).unwrap_err().to_string().contains("closed"));
    }
}
