//! One client: the request loop on a socket, with the events of its table between the replies.

mod membership;
mod search;
mod socket;

use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;
use std::{future, io, mem};

use tokio::sync::mpsc;
use tokio::task;
use tokio::time::{self, Instant, Sleep};
use tracing::debug;

use self::membership::{Membership, write_event, write_events};
use self::search::SearchTask;
use self::socket::{Socket, Stream};
use super::context::Context;
use super::listing::list_tables;
use super::permissions::{self, ConnectionAction};
use super::pool::Queue;
use super::rate_limiter::RateLimiter;
use super::registry::Registry;
use super::secrets::{TokenHash, new_secret};
use super::table::SharedTable;
use crate::game::{Fields, Result, Seat, Stop};
use crate::protocol::{
    Analysis, Engine, Event, Format, Frontend, Interest, Job, Reply, Request, RequestLoop,
    RequestQueue, Step,
};

/// Output is written once this much is buffered, even if more input is waiting.
const OUTPUT_BATCH: usize = 16 * 1024;

/// How many bytes of requests are read ahead of a search, to find its `stop`.
const READ_AHEAD: usize = 4096;

/// How long pipelined requests may keep the thread from other connections.
const TIME_SLICE: Duration = Duration::from_micros(500);

struct Connection {
    context: Arc<Context>,
    registry: Arc<Registry>,
    socket: Socket,
    /// It has the options, and the game played away from tables.
    engine: Engine,
    membership: Option<Membership>,
    job: Option<SearchTask>,
    analysis: Option<SearchTask>,
    rate_limiter: RateLimiter,
    /// When a line last passed, either way.
    last_active: Instant,
    /// Since when it has answered requests without running out of them.
    busy_since: Option<Instant>,
    /// Reset only when it fires, which is cheaper than after every line.
    idle_timer: Pin<Box<Sleep>>,
}

/// Serves a client to the end. It must not be cancelled, which could cut a change in half.
pub(super) async fn serve(
    context: Arc<Context>,
    registry: Arc<Registry>,
    stream: Box<dyn Stream>,
    peer: IpAddr,
) {
    let queue = RequestQueue::with_limits(READ_AHEAD, context.limits.max_line);
    let mut connection = Connection::new(context, registry, stream);
    match connection.context.admission.admit(peer) {
        Ok(_slot) => {
            debug!(%peer, "connected");
            match RequestLoop::new(&mut connection, queue).run(false).await {
                Ok(_) => debug!(%peer, "closed"),
                Err(cause) => debug!(%peer, %cause, "dropped"),
            }
            (connection.job, connection.analysis) = (None, None);
            connection.leave().await;
        }
        Err(refusal) => {
            debug!(%peer, %refusal, "refused");
            Format::Text.write_reply(None, &Err(refusal), &mut connection.socket.output);
        }
    }
    connection.socket.close().await;
}

impl Frontend for Connection {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn output(&mut self) -> &mut String {
        &mut self.socket.output
    }

    async fn dispatch(&mut self, request: Result<Request>) -> Result<Step> {
        if let Some(Membership { events, .. }) = &mut self.membership {
            write_events(events, self.engine.options().format, &mut self.socket.output);
        }
        self.context.stats.requests.increment();
        self.last_active = Instant::now();
        // What ends work is never refused.
        if !matches!(request, Ok(Request::Stop | Request::Quit)) {
            self.rate_limiter.acquire(self.last_active)?;
        }
        match (request?, &mut self.membership) {
            (Request::IsReady, _) => Ok(Step::Done(Reply::default())),
            (request, Some(membership)) if !permissions::is_table_independent(&request) => {
                let (pool, output) = (&self.context.pool, &mut self.socket.output);
                membership.dispatch(request, &self.engine, pool, output).await
            }
            // Boxed, so that the space which it needs is not kept for every connection.
            (request, _) => Box::pin(self.perform(permissions::authorize(request)?)).await,
        }
    }

    fn spawn_job(&mut self, job: Job, stop: Stop) -> Result<()> {
        let may_stop = self.membership.as_ref().is_none_or(|membership| membership.may_stop);
        let stop = if may_stop { stop } else { Stop::default() };
        self.job = Some(SearchTask::job(&self.context, job, stop));
        Ok(())
    }

    fn spawn_analysis(&mut self, analysis: Analysis, stop: Stop) -> Result<()> {
        self.analysis = Some(SearchTask::analysis(&self.context, analysis, stop));
        Ok(())
    }

    async fn wait(&mut self, interest: Interest, queue: &mut RequestQueue) -> io::Result<Event> {
        self.job.iter().chain(&self.analysis).for_each(SearchTask::forward_stop);
        // The reply to `join` waits for the end of an analysis, and no event may overtake it.
        let wants_table_events = interest.input || interest.job;
        loop {
            self.socket.flush().await?;
            let table = self.membership.as_mut().filter(|_| wants_table_events);
            let searched = tokio::select! {
                biased;
                event = recv(table.map(|membership| &mut membership.events)) => {
                    let event = event.ok_or_else(|| io::Error::other("it fell behind its table"))?;
                    self.write_table_events(event);
                    continue;
                }
                event = recv(self.job.as_mut().map(|job| &mut job.events)) => event,
                event = recv(self.analysis.as_mut().map(|analysis| &mut analysis.events)) => event,
                read = self.socket.read(queue), if interest.input => {
                    // A full buffer means that the read did not have to wait.
                    if !read? {
                        self.busy_since = None;
                    }
                    return Ok(Event::Input);
                }
                // Waiting for a reply is not being idle.
                () = &mut self.idle_timer, if !interest.job => {
                    self.check_idle()?;
                    continue;
                }
            };
            self.last_active = Instant::now();
            match searched {
                Some(Event::JobDone(_)) => self.job = None,
                Some(Event::AnalysisDone) => self.analysis = None,
                _ => {}
            }
            return searched.ok_or_else(|| io::Error::other("its search was lost"));
        }
    }

    async fn after_reply(&mut self, _: &Result<Reply>) -> io::Result<()> {
        if self.socket.output.len() >= OUTPUT_BATCH {
            self.socket.flush().await?;
        }
        if self.last_active - *self.busy_since.get_or_insert(self.last_active) > TIME_SLICE {
            self.busy_since = None;
            task::yield_now().await;
        }
        Ok(())
    }
}

impl Connection {
    fn new(context: Arc<Context>, registry: Arc<Registry>, stream: Box<dyn Stream>) -> Self {
        let (limits, now) = (&context.limits, Instant::now());
        Self {
            socket: Socket::new(stream, limits.max_stall),
            engine: context.connection_engine(),
            membership: None,
            job: None,
            analysis: None,
            rate_limiter: RateLimiter::new(limits.max_rate, limits.max_rate, now),
            last_active: now,
            busy_since: None,
            idle_timer: Box::pin(time::sleep(limits.max_idle)),
            context,
            registry,
        }
    }

    async fn perform(&mut self, action: ConnectionAction) -> Result<Step> {
        let reply = match action {
            ConnectionAction::Engine(request) => return self.start_on_engine(request).await,
            ConnectionAction::Host(new_table) => {
                let token = new_secret(&self.context.system)?;
                let seat = new_table.game.seat.unwrap_or(Seat::One);
                let level = new_table.level.unwrap_or(self.engine.options().level);
                let table = self.registry.host(*new_table, level, TokenHash::of(&token)).await?;
                self.enter(table, Some(seat), Some(token)).await
            }
            ConnectionAction::Join { table, name } => {
                let token = new_secret(&self.context.system)?;
                let table = self.registry.find_by_id(table).await?;
                let seat = table.lock().await.join(name, TokenHash::of(&token)).await?;
                self.enter(table, Some(seat), Some(token)).await
            }
            ConnectionAction::Rejoin(token) => {
                let (table, seat) = self.registry.find_by_token(TokenHash::of(&token)).await?;
                self.enter(table, Some(seat), None).await
            }
            ConnectionAction::Watch(table) => {
                let table = self.registry.find_by_id(table).await?;
                self.enter(table, None, None).await
            }
            ConnectionAction::Leave => {
                self.leave().await;
                Reply::default()
            }
            ConnectionAction::List(filter) => list_tables(&self.context.store, filter).await?,
            ConnectionAction::Stats => Reply::of(&self.context.stats_reply(self.registry.loaded())),
        };
        Ok(Step::Done(reply))
    }

    /// In the pool, since even without a search, dealing or checking an answer can take long.
    async fn start_on_engine(&mut self, request: Request) -> Result<Step> {
        use Request::{Hello, Options, Quit, Set, Status, Stop};
        if matches!(request, Hello | Options | Set(_) | Status | Stop | Quit) {
            return self.engine.start(request);
        }
        // First, since a refusal must leave the engine in its place.
        let permit = self.context.pool.acquire_or_busy(Queue::Engines).await?;
        let mut engine = mem::replace(&mut self.engine, self.context.connection_engine());
        let (step, engine) = permit.run(move || (engine.start(request), engine)).await?;
        self.engine = engine;
        step
    }

    async fn enter(
        &mut self,
        table: Arc<SharedTable>,
        seat: Option<Seat>,
        token: Option<String>,
    ) -> Reply {
        let (membership, description) = Membership::enter(table, seat, token).await;
        self.membership = Some(membership);
        self.engine.cancel_analysis();
        description
    }

    async fn leave(&mut self) {
        if let Some(membership) = self.membership.take() {
            membership.leave().await;
        }
    }

    /// Writes `first`, and the events that wait behind it.
    fn write_table_events(&mut self, first: Arc<Fields>) {
        let (format, output) = (self.engine.options().format, &mut self.socket.output);
        write_event(first, format, output);
        if let Some(Membership { events, .. }) = &mut self.membership {
            write_events(events, format, output);
        }
        self.last_active = Instant::now();
    }

    fn check_idle(&mut self) -> io::Result<()> {
        let deadline = self.last_active + self.context.limits.max_idle;
        if deadline <= Instant::now() {
            return Err(io::Error::other("it was idle"));
        }
        self.idle_timer.as_mut().reset(deadline);
        Ok(())
    }
}

/// The next message of a channel, for which it waits for ever if there is no channel.
async fn recv<T>(channel: Option<&mut mpsc::Receiver<T>>) -> Option<T> {
    match channel {
        Some(channel) => channel.recv().await,
        None => future::pending().await,
    }
}
