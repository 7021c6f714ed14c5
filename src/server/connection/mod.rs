//! One client: the request loop on a socket, with the events of its table between the replies.

mod membership;
mod own_engine;
mod search;
mod socket;

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::{future, io};

use tokio::sync::mpsc;
use tokio::task;
use tokio::time::{self, Instant, Sleep};
use tracing::debug;

use self::membership::{Caller, Entrance, Membership, write_event, write_events};
use self::own_engine::OwnEngine;
use self::search::SearchTask;
use self::socket::{Socket, Stream};
use super::clients::{Charge, Client, TIME_SLICE};
use super::context::Context;
use super::listing::list_tables;
use super::permissions::{self, ConnectionAction};
use super::pool::Queue;
use super::rate_limiter::RateLimiter;
use super::registry::Registry;
use super::secrets::TokenHash;
use super::store::Metadata;
use crate::game::{Fields, Result, Seat, Stop};
use crate::protocol::{
    Analysis, Engine, Event, Format, Frontend, Interest, Job, Reply, Request, RequestLoop,
    RequestQueue, Step, TableRequest,
};

/// About the bytes that a connection takes with requests of ordinary length.
const FOOTPRINT: usize = 8 * 1024;

/// A larger reply is charged for, and is turned into text in the pool.
const MAX_INLINE_REPLY: usize = 96 * 1024;

/// Output is written once this much is buffered, even if more input is waiting.
const OUTPUT_BATCH: usize = 16 * 1024;

/// How many bytes of requests are read ahead of a search, to find its `stop`.
const READ_AHEAD: usize = 4096;

struct Connection {
    context: Arc<Context>,
    registry: Arc<Registry>,
    socket: Socket,
    client: Arc<Client>,
    /// For itself, and the requests that it has read.
    memory: Charge,
    own: OwnEngine,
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
    client: Arc<Client>,
) {
    let peer = client.address;
    let mut socket = Socket::new(stream, context.limits.max_stall, client.memory.tab());
    let mut slot = None;
    match client.admit().and_then(|slot| Ok((slot, client.memory.charge(FOOTPRINT)?))) {
        Ok((admitted, memory)) => {
            slot = Some(admitted);
            let mut connection = Connection::new(
                Arc::clone(&context),
                registry,
                Arc::clone(&client),
                socket,
                memory,
            );
            debug!(%peer, "connected");
            let outcome = client.time.meter(pin!(connection.run())).await;
            match outcome {
                Ok(()) => debug!(%peer, "closed"),
                Err(cause) => debug!(%peer, %cause, "dropped"),
            }
            socket = connection.socket;
        }
        Err(refusal) => {
            debug!(%peer, %refusal, "refused");
            Format::Text.write_reply(None, &Err(refusal), &mut socket.output);
        }
    }
    if socket.flush().await.is_ok() {
        // Its place is given back first if that can be, for a client that comes again at once.
        let farewell = context.farewells.try_acquire();
        slot.take_if(|_| farewell.is_ok());
        if farewell.is_ok() || slot.is_some() {
            socket.close().await;
        }
    }
}

impl Frontend for Connection {
    fn engine(&mut self) -> &mut Engine {
        &mut self.own.engine
    }

    fn output(&mut self) -> &mut String {
        &mut self.socket.output
    }

    async fn dispatch(&mut self, request: Result<Request>) -> Result<Step> {
        // A client that is alone queues only after a long run of requests, which saves a wake-up each.
        if !self.client.is_alone() {
            self.client.take_turn().await;
        }
        if let Some(Membership { events, .. }) = &mut self.membership {
            write_events(events, self.own.engine.options().format, &mut self.socket.output);
        }
        self.context.stats.requests.increment();
        self.last_active = Instant::now();
        // What ends work is never refused.
        if !matches!(request, Ok(Request::Stop | Request::Quit)) {
            self.rate_limiter.acquire(self.last_active)?;
        }
        let is_moving_on = match (&request, &self.membership) {
            (Ok(Request::Table(request)), Some(membership)) => {
                membership.gives_way_to(request).await
            }
            _ => false,
        };
        match (request?, &mut self.membership) {
            (Request::IsReady, _) => Ok(Step::Done(Reply::default())),
            (request, Some(membership))
                if !is_moving_on && !permissions::is_table_independent(&request) =>
            {
                let is_cancel = matches!(request, Request::Table(TableRequest::Cancel));
                let (registry, client, engine) = (&self.registry, &self.client, &self.own.engine);
                let caller = Caller { registry, client, engine, output: &mut self.socket.output };
                let step = membership.dispatch(request, caller).await?;
                if is_cancel {
                    self.leave().await;
                }
                Ok(step)
            }
            // Boxed, so that the space which it needs is not kept for every connection.
            (request, _) => Box::pin(self.perform(permissions::authorize(request)?)).await,
        }
    }

    fn spawn_job(&mut self, job: Job, stop: Stop) -> Result<()> {
        let may_stop = self.membership.as_ref().is_none_or(|membership| membership.may_stop);
        let (stop, is_at_table) =
            (if may_stop { stop } else { Stop::default() }, self.membership.is_some());
        self.job = Some(SearchTask::job(&self.context, &self.client, job, is_at_table, stop)?);
        Ok(())
    }

    fn spawn_analysis(&mut self, analysis: Analysis, stop: Stop) -> Result<()> {
        self.analysis = Some(SearchTask::analysis(&self.context, &self.client, analysis, stop)?);
        Ok(())
    }

    async fn wait(&mut self, interest: Interest, queue: &mut RequestQueue) -> io::Result<Event> {
        self.job.iter().chain(&self.analysis).for_each(SearchTask::forward_stop);
        if let Err(refusal) = self.memory.resize(FOOTPRINT.max(queue.footprint())) {
            self.buffer_reply(None, &Err(refusal));
            return Err(io::Error::other("its requests took too much memory"));
        }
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
                    if read? {
                        self.pause_if_busy(Instant::now()).await;
                    } else {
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
            return Ok(match searched.ok_or_else(|| io::Error::other("its search was lost"))? {
                Event::JobDone(output) => {
                    self.job = None;
                    Event::JobDone(self.own.afford(output))
                }
                Event::AnalysisDone => {
                    self.analysis = None;
                    Event::AnalysisDone
                }
                event => event,
            });
        }
    }

    async fn reply(&mut self, id: Option<String>, reply: Result<Reply>) -> io::Result<()> {
        let prefix = id.as_ref().map_or(0, String::len);
        match reply.as_ref().map_or(0, |reply| reply.footprint(prefix)) {
            ..=MAX_INLINE_REPLY => self.buffer_reply(id.as_deref(), &reply),
            footprint => Box::pin(self.reply_at_length(id, reply, footprint)).await?,
        }
        if self.socket.output.len() >= OUTPUT_BATCH {
            self.socket.flush().await?;
        }
        self.pause_if_busy(self.last_active).await;
        Ok(())
    }
}

impl Connection {
    fn new(
        context: Arc<Context>,
        registry: Arc<Registry>,
        client: Arc<Client>,
        socket: Socket,
        memory: Charge,
    ) -> Self {
        let (limits, now) = (&context.limits, Instant::now());
        Self {
            own: OwnEngine::new(&context, &client),
            membership: None,
            job: None,
            analysis: None,
            rate_limiter: RateLimiter::new(limits.max_rate, limits.max_rate, now),
            last_active: now,
            busy_since: None,
            idle_timer: Box::pin(time::sleep(limits.max_idle)),
            context,
            registry,
            socket,
            client,
            memory,
        }
    }

    async fn run(&mut self) -> io::Result<()> {
        // Or a burst of one client's connections would hold up the accepting of another's.
        self.client.take_turn().await;
        let queue = RequestQueue::with_limits(READ_AHEAD, self.context.limits.max_line);
        let outcome = RequestLoop::new(self, queue).run(false).await;
        (self.job, self.analysis) = (None, None);
        self.leave().await;
        outcome.map(drop)
    }

    async fn perform(&mut self, action: ConnectionAction) -> Result<Step> {
        let (context, registry, client) = (&*self.context, &self.registry, &self.client);
        let (table, entrance) = match action {
            ConnectionAction::Engine(request) => {
                return self.own.start(request, context, client).await;
            }
            ConnectionAction::List(filter) => {
                return list_tables(context, client.requester(), filter).await.map(Step::Done);
            }
            ConnectionAction::Stats => {
                return Ok(Step::Done(Reply::of(&context.stats_reply(registry.loaded()))));
            }
            ConnectionAction::Leave => {
                self.leave().await;
                return Ok(Step::Done(Reply::default()));
            }
            ConnectionAction::Host(new_table) => {
                let token = context.naming.secret(&context.system)?;
                let seat = new_table.game.seat.unwrap_or(Seat::One);
                let level = new_table.level.unwrap_or(self.own.engine.options().level);
                // First, so that no table is evicted for rules that are then refused.
                let session = registry.deal_hosted(client, &new_table.game).await?;
                let metadata = Metadata::hosted(*new_table, level, TokenHash::of(&token));
                let (table, memory) = registry.open(client, metadata, session, None).await?;
                (table, Entrance::Host { seat, token, memory })
            }
            ConnectionAction::Join { table, name } => {
                let token = context.naming.secret(&context.system)?;
                (registry.find_by_id(client, table).await?, Entrance::Join { name, token })
            }
            ConnectionAction::Rejoin(token) => {
                let (table, seat) = registry.find_by_token(client, &token).await?;
                (table, Entrance::Rejoin { seat, token })
            }
            ConnectionAction::Watch(table) => {
                (registry.find_by_id(client, table).await?, Entrance::Watch)
            }
        };
        let (membership, description) = Membership::enter(table, client, entrance).await?;
        self.leave().await;
        self.membership = Some(membership);
        self.own.engine.cancel_analysis();
        Ok(Step::Done(description))
    }

    /// Only requests that change nothing have such replies, so refusing one loses nothing.
    async fn reply_at_length(
        &mut self,
        id: Option<String>,
        reply: Result<Reply>,
        footprint: usize,
    ) -> io::Result<()> {
        let mut memory = match self.client.memory.charge(footprint) {
            Ok(memory) => memory,
            Err(refusal) => {
                self.buffer_reply(id.as_deref(), &Err(refusal));
                // Even freeing it takes a millisecond.
                return task::spawn_blocking(|| drop(reply)).await.map_err(io::Error::other);
            }
        };
        let queue = if self.membership.is_some() { Queue::Tables } else { Queue::Engines };
        let (format, mut text) = (self.own.engine.options().format, String::new());
        let write = move || {
            format.write_reply(id.as_deref(), &reply, &mut text);
            text.into_boxed_str()
        };
        let text = self.context.pool.run(queue, self.client.requester(), write).await;
        let text = text.map_err(io::Error::other)?;
        memory.settle(text.len());
        self.socket.send(&text).await
    }

    /// Ends a long run of pipelined requests, has its time counted, and waits for the next turn.
    async fn pause_if_busy(&mut self, now: Instant) {
        if now - *self.busy_since.get_or_insert(now) > TIME_SLICE {
            self.busy_since = None;
            task::yield_now().await;
            self.client.take_turn().await;
        }
    }

    async fn leave(&mut self) {
        if let Some(membership) = self.membership.take() {
            membership.leave().await;
        }
    }

    /// Writes `first`, and the events that wait behind it.
    fn write_table_events(&mut self, first: Arc<Fields>) {
        let (format, output) = (self.own.engine.options().format, &mut self.socket.output);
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
