//! One connection to a server, whose replies cannot control the terminal.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use super::blocking::{Client, ClientError};
use super::reply_reader::ReplyError;
use super::tcp::Tcp;
use crate::game::{Code, Error, Fields, Result, Stop, Value, printable, shown};
use crate::protocol::{Format, Reply, Request, Settings};
use crate::signal::STOP_CHECK_INTERVAL;

/// A server that is silent for this long after a request is taken to be gone.
const REPLY_TIMEOUT: Duration = Duration::from_secs(60);

/// How long to wait for an event. The request that follows is the heartbeat.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(20);

pub(crate) struct Connection {
    client: Client<Tcp>,
    stop: Stop,
}

impl Connection {
    /// Connects to `HOST` or `HOST:PORT`, and asks for JSON. Raising `stop` ends a long wait.
    pub fn open(address: &str, stop: &Stop) -> io::Result<Self> {
        let mut connection =
            Self { client: Client::new(Tcp::connect(address)?), stop: stop.clone() };
        let json = Settings { format: Some(Format::Json), ..Settings::default() };
        connection.request(&Request::Set(json))?.map_err(io::Error::other)?;
        Ok(connection)
    }

    /// The outer error is the connection's, and the inner one the server's refusal.
    pub fn request(&mut self, request: &Request) -> io::Result<Result<Reply>> {
        let sent = self.client.send(&[request.into()], Instant::now() + REPLY_TIMEOUT);
        match sent.and_then(|()| self.wait(REPLY_TIMEOUT, Client::receive)) {
            Ok(reply) => Ok(Ok(sanitize(&reply))),
            Err(ClientError::Reply(ReplyError::Refused(refusal))) => Ok(Err(refusal.into())),
            Err(error) => Err(to_io(error)),
        }
    }

    /// The next event, if one comes in time.
    pub fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Fields>> {
        match self.wait(timeout, Client::next_event).map_err(to_io) {
            Err(error) if error.kind() == ErrorKind::TimedOut => Ok(None),
            event => Ok(Some(sanitize_fields(&event?))),
        }
    }

    /// Reads in short spells, and looks at the stop between them.
    fn wait<T>(
        &mut self,
        timeout: Duration,
        read: fn(&mut Client<Tcp>, Instant) -> Result<T, ClientError<io::Error>>,
    ) -> Result<T, ClientError<io::Error>> {
        let deadline = Instant::now() + timeout;
        loop {
            let until = deadline.min(Instant::now() + STOP_CHECK_INTERVAL);
            match read(&mut self.client, until) {
                Err(ClientError::Transport(error))
                    if error.kind() == ErrorKind::TimedOut
                        && until < deadline
                        && !self.stop.is_raised() => {}
                read => return read,
            }
        }
    }
}

pub(crate) fn unreachable(address: &str, cause: &io::Error) -> Error {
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
