//! One client: its requests answered in order, with events and `info` lines in between.

mod searching;
mod visit;
mod wire;

use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task;
use tokio::time::{self, Instant, Sleep};
use tracing::debug;

use self::searching::Analysing;
use self::visit::Visit;
use self::wire::{Stream, Wire};
use super::Server;
use super::gate::Allowance;
use super::permissions::{self, Errand};
use crate::game::{Fields, Result};
use crate::protocol::{Backlog, Engine, Format, Notice, Reply, Request, Waiting};

/// Output is written once this much has gathered, even if more input is waiting.
const OUTPUT_BATCH: usize = 16 * 1024;

/// How many bytes of requests are read ahead of a search, to find its `stop`.
const READ_AHEAD: usize = 4096;

/// How long a script of requests may keep the thread from other connections.
const SLICE: Duration = Duration::from_micros(500);

/// The outer error ends the connection; the inner one is a reply.
type Answer = io::Result<Result<Reply>>;

struct Connection {
    server: Server,
    wire: Wire,
    backlog: Backlog,
    /// It has the options, and the game played away from tables.
    engine: Engine,
    visit: Option<Visit>,
    analysis: Option<Analysing>,
    allowance: Allowance,
    last_line: Instant,
    /// Since when it has answered requests without running out of them.
    busy_since: Option<Instant>,
    /// Set anew only when it rings, which is cheaper than after every line.
    idle_alarm: Pin<Box<Sleep>>,
}

/// Serves a client to the end. It must not be cancelled, which could cut a change in half.
pub(super) async fn serve(server: Server, stream: Box<dyn Stream>, peer: IpAddr) {
    let mut connection = Connection::new(server, stream);
    match connection.server.gate.admit(peer) {
        Ok(_ticket) => {
            debug!(%peer, "connected");
            match connection.converse().await {
                Ok(()) => debug!(%peer, "closed"),
                Err(cause) => debug!(%peer, %cause, "dropped"),
            }
            connection.analysis = None;
            connection.leave().await;
        }
        Err(refusal) => {
            debug!(%peer, %refusal, "refused");
            Format::Text.write_reply(None, &Err(refusal), &mut connection.wire.unwritten);
        }
    }
    connection.wire.close().await;
}

impl Connection {
    fn new(server: Server, stream: Box<dyn Stream>) -> Self {
        let (limits, now) = (&server.limits, Instant::now());
        Self {
            wire: Wire::new(stream, limits.max_stall),
            backlog: Backlog::limited(READ_AHEAD, limits.max_line),
            engine: server.own_engine(),
            visit: None,
            analysis: None,
            allowance: Allowance::new(limits.max_rate, now),
            last_line: now,
            busy_since: None,
            idle_alarm: Box::pin(time::sleep(limits.max_idle)),
            server,
        }
    }

    async fn converse(&mut self) -> io::Result<()> {
        while let Some(Waiting { parsed, stopped }) = self.next_request().await? {
            let quitting = matches!(parsed.request, Ok(Request::Quit));
            let id = parsed.id.as_deref();
            self.take_events();
            let reply = match self.admit(parsed.request) {
                Ok(Request::IsReady) => Ok(Reply::default()),
                Ok(request) => self.answer(request, id, stopped).await?,
                Err(error) => Err(error),
            };
            self.engine.options().format.write_reply(id, &reply, &mut self.wire.unwritten);
            if quitting {
                break;
            }
            if self.wire.unwritten.len() >= OUTPUT_BATCH {
                self.wire.flush().await?;
            }
            if self.last_line - *self.busy_since.get_or_insert(self.last_line) > SLICE {
                self.busy_since = None;
                task::yield_now().await;
            }
        }
        self.end_analysis().await;
        Ok(())
    }

    async fn next_request(&mut self) -> io::Result<Option<Waiting>> {
        loop {
            let waiting = self.backlog.next(&mut self.wire.lines);
            if waiting.is_some() || self.wire.ended {
                return Ok(waiting);
            }
            self.attend(true).await?;
            // A full buffer means that the read did not have to wait.
            self.busy_since.take_if(|_| !self.wire.flooded);
        }
    }

    /// Counts a request against the limit of rate. What ends work is never refused.
    fn admit(&mut self, request: Result<Request>) -> Result<Request> {
        self.server.stats.requests.up();
        self.last_line = Instant::now();
        if !matches!(request, Ok(Request::Stop | Request::Quit)) {
            self.allowance.spend(self.last_line)?;
        }
        request
    }

    async fn answer(&mut self, request: Request, id: Option<&str>, stopped: bool) -> Answer {
        if let Some(visit) = &self.visit
            && !permissions::is_open_to_all(&request)
        {
            let (room, pass) = (Arc::clone(&visit.room), visit.pass);
            return self.act_at_table(&room, pass, request, stopped).await;
        }
        match permissions::away_from_tables(request) {
            // Boxed, so that the room which they need is not kept for every connection.
            Ok(errand) => Box::pin(self.run_errand(errand, id, stopped)).await,
            Err(error) => Ok(Err(error)),
        }
    }

    async fn run_errand(&mut self, errand: Errand, id: Option<&str>, stopped: bool) -> Answer {
        Ok(match errand {
            Errand::Own(request) => self.ask_own_engine(request, id, stopped).await?,
            Errand::Host(hosting) => self.host(*hosting).await,
            Errand::Join { table, name } => self.join(table, name).await,
            Errand::Rejoin(token) => self.rejoin(&token).await,
            Errand::Watch(table) => self.watch(table).await,
            Errand::Leave => {
                self.leave().await;
                Ok(Reply::default())
            }
            Errand::List(listing) => self.server.list(listing).await,
            Errand::Stats => Ok(self.server.counts().into()),
        })
    }

    /// Writes all output, and deals with the next thing to happen. It may be cancelled.
    async fn attend(&mut self, wants_input: bool) -> io::Result<()> {
        self.wire.flush().await?;
        tokio::select! {
            biased;
            event = next(self.visit.as_mut().map(|visit| &mut visit.inbox)) => {
                let event = event.ok_or_else(|| io::Error::other("it fell behind its table"))?;
                self.notify(Notice::Event, Arc::unwrap_or_clone(event));
                self.take_events();
            }
            info = next(self.analysis.as_mut().map(|analysis| &mut analysis.reports)) => match info {
                Some(info) => self.notify(Notice::Info, info),
                None => self.analysis = None,
            },
            read = self.wire.read(), if wants_input && !self.wire.ended => read?,
            () = &mut self.idle_alarm => {
                let deadline = self.last_line + self.server.limits.max_idle;
                if deadline <= Instant::now() {
                    return Err(io::Error::other("it was idle"));
                }
                self.idle_alarm.as_mut().reset(deadline);
            }
        }
        Ok(())
    }

    /// Writes the events that are waiting, so that they come before the next reply.
    fn take_events(&mut self) {
        while let Some(event) = self.visit.as_mut().and_then(|visit| visit.inbox.try_recv().ok()) {
            self.notify(Notice::Event, Arc::unwrap_or_clone(event));
        }
    }

    fn notify(&mut self, notice: Notice, fields: Fields) {
        self.last_line = Instant::now();
        self.engine.options().format.write_notice(notice, fields, &mut self.wire.unwritten);
    }
}

/// The next message of a channel, for which it waits for ever if there is no channel.
async fn next<T>(channel: Option<&mut mpsc::Receiver<T>>) -> Option<T> {
    match channel {
        Some(channel) => channel.recv().await,
        None => std::future::pending().await,
    }
}
