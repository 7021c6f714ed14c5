//! The connections at a table, and the fan-out of its events to them.

use std::sync::Arc;

use tokio::sync::mpsc;

use crate::game::{Fields, Seat};

/// The most events that wait for one connection. One that falls further behind is dropped.
pub const MAX_EVENTS: usize = 1024;

/// A connection's events. It closes when the connection has fallen too far behind.
pub type Events = mpsc::Receiver<Arc<Fields>>;

/// What a connection is known by at its table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Subscriber {
    id: u64,
    /// `None` for a watcher.
    pub seat: Option<Seat>,
}

#[derive(Default)]
pub(super) struct Subscribers {
    /// Without a sender for one that has fallen behind, until it leaves.
    senders: Vec<(Subscriber, Option<mpsc::Sender<Arc<Fields>>>)>,
    last_id: u64,
}

impl Subscribers {
    pub fn add(&mut self, seat: Option<Seat>) -> (Subscriber, Events) {
        self.last_id += 1;
        let subscriber = Subscriber { id: self.last_id, seat };
        let (sender, events) = mpsc::channel(MAX_EVENTS);
        self.senders.push((subscriber, Some(sender)));
        (subscriber, events)
    }

    pub fn remove(&mut self, leaving: Subscriber) {
        self.senders.retain(|(subscriber, _)| *subscriber != leaving);
    }

    pub fn holds(&self, seat: Seat) -> bool {
        self.senders.iter().any(|(subscriber, _)| subscriber.seat == Some(seat))
    }

    /// Sends an event to everyone but its origin. It never waits for anyone.
    pub fn broadcast(&mut self, event: Fields, origin: Option<Subscriber>) {
        let event = Arc::new(event);
        for (subscriber, sender) in &mut self.senders {
            if Some(*subscriber) != origin {
                sender.take_if(|sender| sender.try_send(Arc::clone(&event)).is_err());
            }
        }
    }
}
