//! The connections at a table: the fan-out of its events to them, and who pays for its memory.

use std::sync::Arc;

use tokio::sync::mpsc;

use crate::game::{Fields, Result, Seat};
use crate::server::clients::Charge;

/// The most events that wait for one connection. One that falls further behind is dropped.
pub const MAX_EVENTS: usize = 1024;

/// About the bytes of the longest event, and how many may wait before they are charged for.
const EVENT_BYTES: usize = 2048;
const FREE_EVENTS: usize = 4;

/// A connection's events. It closes when the connection has fallen too far behind.
pub type Events = mpsc::Receiver<Arc<Fields>>;

/// What a connection is known by at its table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Subscriber {
    id: u64,
    /// `None` for a watcher.
    pub seat: Option<Seat>,
}

struct Subscription {
    subscriber: Subscriber,
    /// `None` for one that has fallen behind, until it leaves.
    sender: Option<mpsc::Sender<Arc<Fields>>>,
    /// Its part of the table's memory: what it brought in, and what its own moves have added.
    /// So no move is refused for what the opponent holds.
    share: Charge,
    backlog: Charge,
    /// Whether its seat has been freed.
    is_dismissed: bool,
}

#[derive(Default)]
pub(super) struct Subscribers {
    /// In the order of their ids.
    all: Vec<Subscription>,
    last_id: u64,
}

impl Subscribers {
    pub fn add(
        &mut self,
        seat: Option<Seat>,
        share: Charge,
        backlog: Charge,
    ) -> (Subscriber, Events) {
        self.last_id += 1;
        let subscriber = Subscriber { id: self.last_id, seat };
        let (sender, events) = mpsc::channel(MAX_EVENTS);
        let sender = Some(sender);
        self.all.push(Subscription { subscriber, sender, share, backlog, is_dismissed: false });
        (subscriber, events)
    }

    /// Whoever stays keeps the table in memory, and so inherits the share.
    pub fn remove(&mut self, leaving: Subscriber) {
        let Some(left) = self.position(leaving).map(|at| self.all.remove(at)) else { return };
        if let Some(Subscription { share, .. }) = self.all.first_mut() {
            share.settle(share.amount() + left.share.amount());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn holds(&self, seat: Seat) -> bool {
        self.all.iter().any(|it| it.subscriber.seat == Some(seat) && !it.is_dismissed)
    }

    pub fn dismiss(&mut self, seat: Seat) {
        self.all.iter_mut().for_each(|it| it.is_dismissed |= it.subscriber.seat == Some(seat));
    }

    pub fn is_dismissed(&self, subscriber: Subscriber) -> bool {
        self.position(subscriber).is_none_or(|at| self.all[at].is_dismissed)
    }

    pub fn paid(&self) -> usize {
        self.all.iter().map(|it| it.share.amount()).sum()
    }

    /// Has `payer` make up what the shares lack of `footprint`.
    pub fn cover(&mut self, payer: Subscriber, footprint: usize) -> Result<()> {
        let (lacking, payer) = (footprint.saturating_sub(self.paid()), self.position(payer));
        payer
            .map(|at| &mut self.all[at].share)
            .map_or(Ok(()), |it| it.resize_for_move(it.amount() + lacking))
    }

    /// Sends an event to those who are `addressed`. It never waits for anyone.
    pub fn send(&mut self, event: Fields, addressed: impl Fn(Subscriber) -> bool) {
        let event = Arc::new(event);
        for Subscription { sender, backlog, .. } in
            self.all.iter_mut().filter(|it| addressed(it.subscriber) && !it.is_dismissed)
        {
            sender.take_if(|sender| {
                let waiting = (MAX_EVENTS - sender.capacity()).saturating_sub(FREE_EVENTS);
                backlog.resize(waiting * EVENT_BYTES).is_err()
                    || sender.try_send(Arc::clone(&event)).is_err()
            });
        }
    }

    fn position(&self, subscriber: Subscriber) -> Option<usize> {
        self.all.binary_search_by_key(&subscriber.id, |it| it.subscriber.id).ok()
    }
}
