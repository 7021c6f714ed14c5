//! A connection that holds a seat, and rejoins it after a break, with exponential backoff.

use std::thread;
use std::time::{Duration, Instant};

use super::connection::{Connection, unreachable};
use crate::dialogue::save::Credentials;
use crate::game::{Code, Result};
use crate::protocol::{Reply, Request, TableRequest};
use crate::terminal::Screen;

/// How long to keep trying to get back to a table.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(600);

const MIN_BACKOFF: Duration = Duration::from_millis(100);
const MAX_BACKOFF: Duration = Duration::from_secs(2);

/// How often one request is sent again after `busy`, and how often after a break.
const MAX_RETRIES: usize = 6;

fn backoff() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(MIN_BACKOFF), |&delay| Some((2 * delay).min(MAX_BACKOFF)))
}

pub(super) struct ReconnectingClient {
    pub credentials: Credentials,
    screen: Screen,
    /// `None` once reconnecting has failed for good.
    connection: Option<Connection>,
}

impl ReconnectingClient {
    pub fn new(connection: Connection, credentials: Credentials, screen: Screen) -> Self {
        Self { credentials, screen, connection: Some(connection) }
    }

    pub fn is_lost(&self) -> bool {
        self.connection.is_none()
    }

    /// The request must be idempotent, since it is sent again after a break.
    pub fn request(&mut self, request: &Request) -> Result<Reply> {
        let (mut delays, mut breaks) = (backoff().take(MAX_RETRIES), 0..MAX_RETRIES);
        loop {
            let lost = || Code::Io.because("the table is lost");
            match self.connection.as_mut().ok_or_else(lost)?.request(request) {
                Ok(Err(error)) if error.code() == Code::Busy => {
                    thread::sleep(delays.next().ok_or(error)?);
                }
                Ok(reply) => return reply,
                Err(_) if breaks.next().is_some() => self.reconnect()?,
                Err(error) => {
                    self.connection = None;
                    return Err(unreachable(&self.credentials.server, &error));
                }
            }
        }
    }

    /// Returns when something may have changed.
    pub fn wait_for_event(&mut self) -> Result<()> {
        match self.connection.as_mut().map(Connection::wait_for_event) {
            Some(Err(_)) => self.reconnect(),
            _ => Ok(()),
        }
    }

    /// Prints a line. If nobody is reading, the dialogue finds that out with its next one.
    pub fn notify(&self, text: &str) {
        _ = self.screen.line(text);
    }

    fn reconnect(&mut self) -> Result<()> {
        self.connection = None;
        self.notify("The line to the server has dropped. Reconnecting...");
        let Credentials { server, token } = &self.credentials;
        let rejoin = TableRequest::Rejoin(token.clone()).into();
        let (started, mut delays) = (Instant::now(), backoff());
        loop {
            thread::sleep(delays.next().unwrap_or(MAX_BACKOFF));
            let rejoined = Connection::open(server)
                .and_then(|mut connection| Ok(connection.request(&rejoin)?.map(|_| connection)));
            let failure = match rejoined {
                Ok(Ok(connection)) => {
                    self.connection = Some(connection);
                    self.notify("Connected again.");
                    return Ok(());
                }
                Ok(Err(error)) if matches!(error.code(), Code::Busy | Code::Io) => error,
                Ok(Err(error)) => return Err(error),
                Err(error) => unreachable(server, &error),
            };
            if started.elapsed() > RECONNECT_TIMEOUT {
                return Err(failure);
            }
        }
    }
}
