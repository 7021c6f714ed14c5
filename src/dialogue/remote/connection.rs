//! One connection to a server, whose replies cannot control the terminal.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use crate::client::{Client, ClientError, ReplyError, Tcp};
use crate::game::{Code, Error, Fields, Result, Value, printable, shown};
use crate::protocol::{Format, Reply, Request, Settings};

/// A server that is silent for this long after a request is taken to be gone.
const REPLY_TIMEOUT: Duration = Duration::from_secs(60);

/// How long to wait for an event. The request that follows is the heartbeat.
const POLL_INTERVAL: Duration = Duration::from_secs(20);

pub(super) struct Connection(Client<Tcp>);

impl Connection {
    /// Connects to `HOST` or `HOST:PORT`, and asks for JSON.
    pub fn open(address: &str) -> io::Result<Self> {
        let mut connection = Self(Client::new(Tcp::connect(address)?));
        let json = Settings { format: Some(Format::Json), ..Settings::default() };
        connection.request(&Request::Set(json))?.map_err(io::Error::other)?;
        Ok(connection)
    }

    /// The outer error is the connection's, and the inner one the server's refusal.
    pub fn request(&mut self, request: &Request) -> io::Result<Result<Reply>> {
        match self.0.request(request, Instant::now() + REPLY_TIMEOUT) {
            Ok(reply) => Ok(Ok(sanitize(&reply))),
            Err(ClientError::Reply(ReplyError::Refused(refusal))) => Ok(Err(refusal.into())),
            Err(error) => Err(to_io(error)),
        }
    }

    /// Returns at the next event, or after a while without one.
    pub fn wait_for_event(&mut self) -> io::Result<()> {
        match self.0.next_event(Instant::now() + POLL_INTERVAL).map_err(to_io) {
            Err(error) if error.kind() != ErrorKind::TimedOut => Err(error),
            _ => Ok(()),
        }
    }
}

pub(super) fn unreachable(address: &str, cause: &io::Error) -> Error {
    Code::Io.because(format!("cannot reach a server at {}: {cause}", shown(address)))
}

fn to_io(error: ClientError<io::Error>) -> io::Error {
    match error {
        ClientError::Transport(error) => error,
        ClientError::Reply(_) => io::Error::other("it does not speak the Fogline protocol"),
    }
}

/// Replaces every control character.
fn sanitize(reply: &Reply) -> Reply {
    let body = reply.body.iter().map(|line| printable(line).into_owned()).collect();
    Reply::new(body, sanitize_fields(&reply.fields))
}

fn sanitize_fields(fields: &Fields) -> Fields {
    fields
        .iter()
        .map(|(name, value)| (printable(name).into_owned(), sanitize_value(value)))
        .collect()
}

fn sanitize_value(value: &Value) -> Value {
    match value {
        Value::Text(text) => printable(text).into_owned().into(),
        Value::List(items) => Value::list(items.iter().map(sanitize_value)),
        Value::Map(entries) => sanitize_fields(entries).into(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_control_character_of_a_server_gets_through() {
        let body = vec!["\x1b[1;31mX \x1b[2Jm\r".to_owned()];
        let name = Fields::new().with("\x1bt1", Value::list(["\x1b[31mAnn"]));
        let clean = sanitize(&Reply::new(body, Fields::new().with("details", name)));
        assert_eq!(clean.body, ["\u{fffd}[1;31mX \u{fffd}[2Jm\u{fffd}"]);
        assert!(!format!("{:?}", clean.fields).contains("\\u{1b}"));
    }
}
