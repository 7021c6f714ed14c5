//! A connection's place at a table, and the requests that it makes there.

use std::sync::Arc;

use crate::game::{Code, Fields, Result, Seat};
use crate::protocol::table_replies::{Cancellation, Seating};
use crate::protocol::{Engine, Format, Notice, Reply, Request, Step, TableRequest};
use crate::server::clients::{Charge, Client};
use crate::server::permissions::TableAction;
use crate::server::pool::Queue;
use crate::server::registry::Registry;
use crate::server::secrets::TokenHash;
use crate::server::table::{
    Events, Query, Rematch, SharedTable, Submitted, Subscriber, Table, terms_of,
};
use crate::session::Setup;

pub(super) struct Membership {
    table: Arc<SharedTable>,
    subscriber: Subscriber,
    pub events: Events,
    /// Whether `stop` is allowed here. If not, one that is read ahead must not end a search.
    pub may_stop: bool,
}

/// How a connection comes to a table.
pub(super) enum Entrance {
    /// With the charge for the new table's memory.
    Host {
        seat: Seat,
        token: String,
        memory: Charge,
    },
    Join {
        name: String,
        token: String,
    },
    Rejoin {
        seat: Seat,
        token: String,
    },
    Watch,
}

/// What a request at a table needs of its connection.
pub(super) struct Caller<'a> {
    pub registry: &'a Arc<Registry>,
    pub client: &'a Arc<Client>,
    pub engine: &'a Engine,
    /// For the events that happened before the reply.
    pub output: &'a mut String,
}

/// What is left of a request once the table is unlocked, since it has to wait for the pool.
enum Continuation {
    Query(Query),
    Setup(Seat, Setup),
    FreeSeat(Seat),
}

impl Membership {
    /// Enters, and gives the table's description.
    pub async fn enter(
        shared: Arc<SharedTable>,
        client: &Arc<Client>,
        entrance: Entrance,
    ) -> Result<(Self, Reply)> {
        let is_new = matches!(entrance, Entrance::Host { .. } | Entrance::Join { .. });
        let mut table = shared.lock().await;
        let (fee, player) = match entrance {
            Entrance::Host { seat, token, memory } => (memory, Some((seat, token))),
            Entrance::Join { name, token } => {
                let fee = table.entrance_fee(client)?;
                (fee, Some((table.join(name, TokenHash::of(&token)).await?, token)))
            }
            Entrance::Rejoin { seat, token } => {
                table.check_token(seat, &token)?;
                (table.entrance_fee(client)?, Some((seat, token)))
            }
            Entrance::Watch => (table.entrance_fee(client)?, None),
        };
        let token = player.as_ref().filter(|_| is_new).map(|(_, token)| token.clone());
        let (subscriber, events) = table.enter(client, player, fee);
        let may_stop = table.access(subscriber).and_then(|it| it.authorize(Request::Stop)).is_ok();
        let description = table.describe(subscriber.seat, token).into();
        drop(table);
        Ok((Self { table: shared, subscriber, events, may_stop }, description))
    }

    pub async fn leave(self) {
        self.table.lock().await.leave(self.subscriber);
    }

    /// Whether `request` may take the connection elsewhere without a `leave`: to the rematch, or
    /// anywhere once its place here is gone.
    pub async fn gives_way_to(&self, request: &TableRequest) -> bool {
        use TableRequest::{Host, Join, Rejoin, Watch};
        if !matches!(request, Host(_) | Join { .. } | Rejoin(_) | Watch(_)) {
            return false;
        }
        let table = self.table.lock().await;
        let next = self.subscriber.seat.and_then(|seat| table.rematch_token(seat));
        table.access(self.subscriber).is_err() || next.map(Rejoin).as_ref() == Some(request)
    }

    /// Begins to answer a request.
    pub async fn dispatch(&mut self, request: Request, mut caller: Caller<'_>) -> Result<Step> {
        let Caller { registry, client, .. } = caller;
        let turn = match request {
            // It may wait long for its deal, and the tables of a client are opened one at a time.
            Request::Table(TableRequest::Rematch) => None,
            Request::Resign(_) | Request::Undo(_) | Request::Table(_) => client.disk.turn().await,
            _ => None,
        };
        let mut table = self.table.lock().await;
        let continuation = perform(&mut table, self.subscriber, request, &caller).await;
        // While the table is locked, every event that waits happened before this reply.
        caller.write_events(&mut self.events);
        drop((table, turn));
        // Boxed, so that the space which they need is not kept for every connection.
        let step = match continuation? {
            Continuation::Query(Query::Started(step)) => step,
            Continuation::Query(Query::Deferred(start, footprint)) => {
                let _copy = client.memory.charge(footprint)?;
                Box::pin(registry.context.pool.run(Queue::Tables, client.requester(), start))
                    .await??
            }
            Continuation::Setup(seat, setup) => {
                Step::Done(Box::pin(self.set_up(seat, setup, caller)).await?)
            }
            Continuation::FreeSeat(seat) => {
                Step::Done(Box::pin(self.free_seat(seat, caller)).await?)
            }
        };
        match step {
            Step::Analysis(_) => Err(Code::Denied.because("a table runs no analysis")),
            step => Ok(step),
        }
    }

    /// Changes a setup on a copy of the game, so that the table is not kept waiting for the pool.
    async fn set_up(&mut self, seat: Seat, setup: Setup, mut caller: Caller<'_>) -> Result<Reply> {
        let (Caller { registry, client, .. }, origin) = (&caller, self.subscriber);
        let _setup_lock = self.table.setup_lock.lock().await;
        let mut session = self.table.lock().await.copy_for_setup(seat, origin)?;
        let terms = terms_of(session.as_ref());
        let deal = move || session.setup(Some(seat), &setup).map(|reply| (reply, session));
        let (reply, session) = registry.run_deal(client, &terms, deal).await?;
        let _turn = caller.client.disk.turn().await;
        let mut table = self.table.lock().await;
        let committed = table.commit_setup(seat, session, origin).await;
        caller.write_events(&mut self.events);
        committed.map(|()| Reply::of(&reply))
    }

    async fn free_seat(&mut self, seat: Seat, mut caller: Caller<'_>) -> Result<Reply> {
        let terms = self.table.lock().await.terms();
        let fresh = caller.registry.deal_again(caller.client, terms).await?;
        let _setup_lock = self.table.setup_lock.lock().await;
        let _turn = caller.client.disk.turn().await;
        let mut table = self.table.lock().await;
        let (origin, is_own) = (self.subscriber, self.subscriber.seat == Some(seat));
        // The other may have gone meanwhile, and left this seat the host.
        let removed = is_own && table.is_host(seat);
        let done = match removed {
            true => table.remove(seat, origin).await.map(|()| Fields::new()),
            false => table.free_seat(seat, fresh, origin).await,
        };
        caller.write_events(&mut self.events);
        done.map(|state| if is_own { Reply::of(&Cancellation { removed }) } else { state.into() })
    }
}

impl Caller<'_> {
    fn write_events(&mut self, events: &mut Events) {
        write_events(events, self.engine.options().format, self.output);
    }
}

async fn perform(
    table: &mut Table,
    origin: Subscriber,
    request: Request,
    caller: &Caller<'_>,
) -> Result<Continuation> {
    let fields = match table.access(origin)?.authorize(request)? {
        TableAction::Query(request) => {
            return table.query(origin.seat, caller.engine, request).map(Continuation::Query);
        }
        TableAction::Setup(seat, setup) => return Ok(Continuation::Setup(seat, setup)),
        TableAction::Cancel(seat) if !table.is_host(seat) => {
            return table.check_may_cancel(seat, origin).map(|()| Continuation::FreeSeat(seat));
        }
        TableAction::Claim(seat) if table.in_setup() => {
            let other = seat.other();
            return table.check_may_cancel(other, origin).map(|()| Continuation::FreeSeat(other));
        }
        TableAction::Describe => table.describe(origin.seat, None),
        TableAction::Play(seat, play) => {
            table.play(seat, Submitted::Request(&play, origin)).await?
        }
        // Boxed, so that the space which the rarer ones need is not kept for every connection.
        TableAction::Ready(seat) => Box::pin(table.ready(seat, origin)).await?,
        TableAction::Resign(seat) => Box::pin(table.resign(seat, origin)).await?,
        TableAction::Draw(seat, yes) => Box::pin(table.draw(seat, yes, origin)).await?,
        TableAction::Undo(seat) => Box::pin(table.undo(seat, origin)).await?,
        TableAction::Claim(seat) => Box::pin(table.claim_win(seat, origin)).await?,
        TableAction::Rematch(seat) => Box::pin(rematch(table, seat, origin, caller)).await?,
        TableAction::Cancel(seat) => {
            Box::pin(table.remove(seat, origin)).await?;
            Fields::of(&Cancellation { removed: true })
        }
    };
    Ok(Continuation::Query(Reply::from(fields).into()))
}

/// The old table stays locked throughout, so that it has one rematch. Its game is over.
async fn rematch(
    table: &mut Table,
    seat: Seat,
    origin: Subscriber,
    Caller { registry, client, .. }: &Caller<'_>,
) -> Result<Fields> {
    let seating = match table.ask_for_rematch(seat, origin).await? {
        Rematch::Awaited => return Ok(Fields::new()),
        Rematch::Agreed { metadata, consent } => {
            let session = registry.deal_rematch(client, table.terms()).await?;
            let (next, _) = registry.open(client, *metadata, session, Some(consent)).await?;
            let id = next.lock().await.id().to_owned();
            table.rematch_opened(seat, id, origin)
        }
        Rematch::Opened(token) => {
            let hash = TokenHash::of(&token);
            let id = registry.context.store.query(move |database| database.id_for(hash)).await?;
            let gone = || Code::NotFound.because("the rematch has been cancelled, or has expired");
            Seating { table: id.ok_or_else(gone)?, seat: Some(seat), token: Some(token) }
        }
    };
    Ok(Fields::of(&seating))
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
