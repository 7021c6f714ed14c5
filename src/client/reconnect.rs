//! A connection that comes back after a break, with exponential backoff, and rejoins its seat.

use std::time::{Duration, Instant};

use super::connection::{Connection, unreachable};
use crate::game::{Code, Error, Fields, Result, Stop};
use crate::protocol::{Reply, Request, TableRequest};
use crate::signal;

/// How long a person's client keeps trying to get back to a table.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(600);

const MIN_BACKOFF: Duration = Duration::from_millis(100);
const MAX_BACKOFF: Duration = Duration::from_secs(2);

/// How often it sends one request again.
const MAX_RETRIES: u32 = 6;

/// A server, and how a client bears with its failures.
#[derive(Clone)]
pub(crate) struct Server {
    pub address: String,
    /// Whether the client never gives up, as one that nobody watches must not.
    pub is_unattended: bool,
    /// Raising it cuts short every wait, with an error.
    pub stop: Stop,
    /// Shows a line of news.
    pub notify: fn(&str),
}

impl Server {
    /// A client, in the seat of `token` if there is one. A server that is down is waited for.
    pub fn connect(&self, token: Option<String>) -> Result<ReconnectingClient> {
        let mut client = ReconnectingClient { server: self.clone(), token, connection: None };
        match client.open() {
            Ok(connection) => client.connection = Some(connection),
            Err(_) => client.reconnect()?,
        }
        Ok(client)
    }

    pub fn check_not_stopped(&self) -> Result<()> {
        if self.stop.is_raised() { Err(Code::Io.because("interrupted")) } else { Ok(()) }
    }

    pub fn pause(&self, delay: Duration) -> Result<()> {
        signal::sleep(delay, &self.stop);
        self.check_not_stopped()
    }

    fn back_off(&self, failures: u32) -> Result<()> {
        self.pause(MIN_BACKOFF.saturating_mul(2u32.saturating_pow(failures)).min(MAX_BACKOFF))
    }
}

/// Whether a later try may fare better.
fn is_passing(error: &Error) -> bool {
    matches!(error.code(), Code::Busy | Code::Io)
}

fn lost() -> Error {
    Code::Io.because("the table is lost")
}

pub(crate) struct ReconnectingClient {
    pub server: Server,
    /// That of the seat which it holds.
    pub token: Option<String>,
    /// `None` once reconnecting has failed for good.
    connection: Option<Connection>,
}

impl ReconnectingClient {
    /// Takes over a connection that holds the seat of `token`.
    pub fn seated(server: Server, connection: Connection, token: String) -> Self {
        Self { server, token: Some(token), connection: Some(connection) }
    }

    pub fn is_lost(&self) -> bool {
        self.connection.is_none()
    }

    /// The request should be idempotent, since it is sent again after a break.
    pub fn request(&mut self, request: &Request) -> Result<Reply> {
        let mut failures = 0;
        loop {
            let may_retry = self.server.is_unattended || failures < MAX_RETRIES;
            match self.connection.as_mut().ok_or_else(lost)?.request(request) {
                Ok(Err(error)) if may_retry && is_passing(&error) => {
                    if failures == MAX_RETRIES {
                        self.notify(&format!("The server says: {error}. Trying on..."));
                    }
                    self.server.back_off(failures)?;
                }
                Ok(reply) => return reply,
                Err(_) if may_retry => self.reconnect()?,
                Err(error) => {
                    self.connection = None;
                    return Err(unreachable(&self.server.address, &error));
                }
            }
            failures = failures.saturating_add(1);
        }
    }

    /// For a request that must not be carried out twice. After a break it is unknown whether it was.
    pub fn request_once(&mut self, request: &Request) -> Result<Option<Reply>> {
        match self.connection.as_mut().ok_or_else(lost)?.request(request) {
            Ok(reply) => reply.map(Some),
            Err(_) => self.reconnect().map(|()| None),
        }
    }

    /// The next event. After `None`, for a timeout or a break, anything may have changed.
    pub fn next_event(&mut self, timeout: Duration) -> Result<Option<Fields>> {
        match self.connection.as_mut().map(|connection| connection.next_event(timeout)) {
            Some(Ok(event)) => Ok(event),
            Some(Err(_)) => self.reconnect().map(|()| None),
            None => Ok(None),
        }
    }

    pub fn notify(&self, text: &str) {
        (self.server.notify)(text);
    }

    fn reconnect(&mut self) -> Result<()> {
        self.connection = None;
        self.server.check_not_stopped()?;
        self.notify("The line to the server has dropped. Reconnecting...");
        let (started, mut failures) = (Instant::now(), 0);
        loop {
            self.server.back_off(failures)?;
            let may_retry = self.server.is_unattended || started.elapsed() < RECONNECT_TIMEOUT;
            match self.open() {
                Ok(connection) => {
                    self.connection = Some(connection);
                    self.notify("Connected again.");
                    return Ok(());
                }
                Err(error) if may_retry && is_passing(&error) => {
                    failures = failures.saturating_add(1);
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn open(&self) -> Result<Connection> {
        let Server { address, stop, .. } = &self.server;
        let broken = |error| unreachable(address, &error);
        let mut connection = Connection::open(address, stop).map_err(broken)?;
        if let Some(token) = &self.token {
            connection.request(&TableRequest::Rejoin(token.clone()).into()).map_err(broken)??;
        }
        Ok(connection)
    }
}
