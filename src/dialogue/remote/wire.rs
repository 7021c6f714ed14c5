//! One connection to a server: requests out, replies and events in.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv6Addr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use crate::client::{Line, Output};
use crate::game::{Fields, Result, Value, printable};
use crate::protocol::{Reply, USUAL_PORT};

const CONNECT_TIME: Duration = Duration::from_secs(10);

/// A server that is silent for this long after a request is taken to be gone.
const REPLY_TIME: Duration = Duration::from_secs(60);

/// How long to wait for an event. Asking again keeps the line open, and shows when it is dead.
const QUIET_TIME: Duration = Duration::from_secs(20);

/// The longest line that is read, in bytes: more than the record of the longest game.
const MAX_REPLY: usize = 16 << 20;

pub(super) struct Wire {
    stream: BufReader<TcpStream>,
    /// The start of a line whose end has not come yet.
    partial: Vec<u8>,
    color: bool,
}

impl Wire {
    /// Connects to `HOST` or `HOST:PORT`, and asks for JSON.
    pub fn open(address: &str, color: bool) -> io::Result<Self> {
        let stream = connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(REPLY_TIME))?;
        let mut wire = Self { stream: BufReader::new(stream), partial: Vec::new(), color };
        let settings = Fields::new().with("format", "json").with("color", color);
        wire.exchange(&format!("set {settings}"))?.map_err(io::Error::other)?;
        Ok(wire)
    }

    /// Sends a request and reads its reply. Events on the way are dropped: the state tells all.
    pub fn exchange(&mut self, request: &str) -> io::Result<Result<Reply>> {
        self.stream.get_mut().write_all(format!("{request}\n").as_bytes())?;
        loop {
            let silent = || io::Error::new(ErrorKind::TimedOut, "the server does not answer");
            if let Some(reply) = self.receive(REPLY_TIME)?.ok_or_else(silent)?.into_reply() {
                return Ok(reply.map(|reply| harmless(reply, self.color)));
            }
        }
    }

    /// Returns at the next event, or after a while without one.
    pub fn await_event(&mut self) -> io::Result<()> {
        self.receive(QUIET_TIME).map(drop)
    }

    fn receive(&mut self, patience: Duration) -> io::Result<Option<Output>> {
        self.stream.get_ref().set_read_timeout(Some(patience))?;
        let room = (MAX_REPLY - self.partial.len()) as u64;
        match self.stream.by_ref().take(room).read_until(b'\n', &mut self.partial) {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                return Ok(None);
            }
            read => read?,
        };
        let line = std::mem::take(&mut self.partial);
        if line.len() < MAX_REPLY && !line.ends_with(b"\n") {
            return Err(io::Error::other("the server has closed the connection"));
        }
        let parsed = Line::parse(String::from_utf8_lossy(&line).trim_end());
        let parsed = parsed.map_err(|_| io::Error::other("it does not speak the Fogline protocol"));
        Ok(Some(parsed?.output))
    }
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let host = address.trim_matches(['[', ']']);
    let candidates = match host.contains(':') && host.parse::<Ipv6Addr>().is_err() {
        true => address.to_socket_addrs()?,
        false => (host, USUAL_PORT).to_socket_addrs()?,
    };
    let mut failure = io::Error::other("that name has no address");
    for candidate in candidates {
        match TcpStream::connect_timeout(&candidate, CONNECT_TIME) {
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// A reply that can do nothing to the terminal but colour a picture.
fn harmless(reply: Reply, color: bool) -> Reply {
    let body = reply.body.iter().map(|line| only_colours(line, color)).collect();
    Reply::new(body, harmless_fields(&reply.fields))
}

fn only_colours(line: &str, color: bool) -> String {
    let is_colour = |rest: &str| {
        let code = rest.strip_prefix('[').and_then(|rest| rest.split_once('m'));
        code.is_some_and(|(code, _)| code.bytes().all(|byte| byte.is_ascii_digit() || byte == b';'))
    };
    let mut parts = line.split('\x1b');
    let mut clean = printable(parts.next().unwrap_or_default()).into_owned();
    for part in parts {
        clean.push(if color && is_colour(part) { '\x1b' } else { char::REPLACEMENT_CHARACTER });
        clean.push_str(&printable(part));
    }
    clean
}

fn harmless_fields(fields: &Fields) -> Fields {
    fields
        .iter()
        .map(|(name, value)| (printable(name).into_owned(), harmless_value(value)))
        .collect()
}

fn harmless_value(value: &Value) -> Value {
    match value {
        Value::Text(text) => printable(text).into_owned().into(),
        Value::List(items) => Value::list(items.iter().map(harmless_value)),
        Value::Map(entries) => harmless_fields(entries).into(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_can_colour_a_picture_and_do_no_more() {
        let body = vec!["\x1b[1;31mX\x1b[0m \x1b[2Jm\r".to_owned()];
        let name = Fields::new().with("t1", Value::list(["\x1b[31mAnn"]));
        let reply = Reply::new(body, Fields::new().with("details", name));
        let clean = harmless(reply.clone(), true);
        assert_eq!(clean.body, ["\x1b[1;31mX\x1b[0m \u{fffd}[2Jm\u{fffd}"]);
        assert!(!format!("{:?}", clean.fields).contains("\\u{1b}"));
        assert!(!harmless(reply, false).body[0].contains('\x1b'));
    }
}
