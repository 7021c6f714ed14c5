//! A connection's place at a table, and the requests that it makes there.

use std::sync::Arc;

use crate::game::{Code, Fields, Result, Seat};
use crate::protocol::{Engine, Format, Notice, Reply, Request, Step};
use crate::server::permissions::TableAction;
use crate::server::pool::{Pool, Queue};
use crate::server::table::{Events, Query, SharedTable, Submitted, Subscriber, Table};
use crate::session::Setup;

pub(super) struct Membership {
    table: Arc<SharedTable>,
    subscriber: Subscriber,
    pub events: Events,
    /// Whether `stop` is allowed here. If not, one that is read ahead must not end a search.
    pub may_stop: bool,
}

/// What is left of a request once the table is unlocked. Nothing waits for the pool before that.
enum Continuation {
    Query(Query),
    Setup(Seat, Setup),
}

impl Membership {
    /// Enters as `seat` or as a watcher, and gives the table's description.
    pub async fn enter(
        shared: Arc<SharedTable>,
        seat: Option<Seat>,
        token: Option<String>,
    ) -> (Self, Reply) {
        let mut table = shared.lock().await;
        let (subscriber, events) = table.enter(seat);
        let may_stop = table.access(seat).authorize(Request::Stop).is_ok();
        let description = table.describe(seat, token).into();
        drop(table);
        (Self { table: shared, subscriber, events, may_stop }, description)
    }

    pub async fn leave(self) {
        self.table.lock().await.leave(self.subscriber);
    }

    /// Begins to answer a request. The events that happened before it are written to `output`.
    pub async fn dispatch(
        &mut self,
        request: Request,
        engine: &Engine,
        pool: &Pool,
        output: &mut String,
    ) -> Result<Step> {
        let format = engine.options().format;
        let mut table = self.table.lock().await;
        let continuation = perform(&mut table, self.subscriber, engine, request).await;
        // While the table is locked, every event that waits happened before this reply.
        write_events(&mut self.events, format, output);
        drop(table);
        // Boxed, so that the space which they need is not kept for every connection.
        let step = match continuation? {
            Continuation::Query(Query::Started(step)) => step,
            Continuation::Query(Query::Deferred(start)) => {
                Box::pin(pool.run(Queue::Tables, start)).await??
            }
            Continuation::Setup(seat, setup) => {
                Step::Done(Box::pin(self.set_up(seat, setup, pool, format, output)).await?)
            }
        };
        match step {
            Step::Analysis(_) => Err(Code::Denied.because("a table runs no analysis")),
            step => Ok(step),
        }
    }

    /// Changes a setup on a copy of the game, so that the table is not kept waiting for the pool.
    async fn set_up(
        &mut self,
        seat: Seat,
        setup: Setup,
        pool: &Pool,
        format: Format,
        output: &mut String,
    ) -> Result<Reply> {
        let _setup_lock = self.table.setup_lock.lock().await;
        let mut session = self.table.lock().await.copy_for_setup(seat)?;
        let deal = move || session.setup(Some(seat), &setup).map(|reply| (reply, session));
        let (reply, session) = pool.run(Queue::Tables, deal).await??;
        let mut table = self.table.lock().await;
        let committed = table.commit_setup(seat, session, self.subscriber).await;
        write_events(&mut self.events, format, output);
        committed.map(|()| Reply::of(&reply))
    }
}

async fn perform(
    table: &mut Table,
    subscriber: Subscriber,
    engine: &Engine,
    request: Request,
) -> Result<Continuation> {
    let fields = match table.access(subscriber.seat).authorize(request)? {
        TableAction::Query(request) => {
            return table.query(subscriber.seat, engine, request).map(Continuation::Query);
        }
        TableAction::Setup(seat, setup) => return Ok(Continuation::Setup(seat, setup)),
        TableAction::Describe => table.describe(subscriber.seat, None),
        TableAction::Ready(seat) => table.ready(seat, subscriber).await?,
        TableAction::Play(seat, play) => {
            table.play(seat, Submitted::Request(&play, subscriber)).await?
        }
        TableAction::Resign(seat) => table.resign(seat, subscriber).await?,
    };
    Ok(Continuation::Query(Reply::from(fields).into()))
}

/// Writes the events that are waiting.
pub(super) fn write_events(events: &mut Events, format: Format, output: &mut String) {
    while let Ok(event) = events.try_recv() {
        write_event(event, format, output);
    }
}

pub(super) fn write_event(event: Arc<Fields>, format: Format, output: &mut String) {
    format.write_notice(Notice::Event, Arc::unwrap_or_clone(event), output);
}
