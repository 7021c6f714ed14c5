//! The connections at a table, and the events that they are sent.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::Table;
use crate::game::{Fields, Seat};

/// The most events that wait for one connection. One that falls further behind is dropped.
pub const MAX_EVENTS: usize = 1024;

/// A connection's events. It closes when the connection has fallen too far behind.
pub type Inbox = mpsc::Receiver<Arc<Fields>>;

/// What a connection is known by at its table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pass {
    serial: u64,
    /// `None` for a watcher.
    pub seat: Option<Seat>,
}

#[derive(Default)]
pub(super) struct Guests {
    present: Vec<(Pass, Option<mpsc::Sender<Arc<Fields>>>)>,
    admitted: u64,
}

impl Guests {
    pub fn hold(&self, seat: Seat) -> bool {
        self.present.iter().any(|(pass, _)| pass.seat == Some(seat))
    }
}

impl Table {
    pub fn enter(&mut self, seat: Option<Seat>) -> (Pass, Inbox) {
        if seat.is_some() && self.turn_began.is_none() && self.duty.is_none() {
            self.begin_turn();
        }
        self.announce_if_absent("joined", seat);
        self.guests.admitted += 1;
        let pass = Pass { serial: self.guests.admitted, seat };
        let (sender, inbox) = mpsc::channel(MAX_EVENTS);
        self.guests.present.push((pass, Some(sender)));
        (pass, inbox)
    }

    pub fn leave(&mut self, pass: Pass) {
        self.guests.present.retain(|(guest, _)| *guest != pass);
        self.announce_if_absent("left", pass.seat);
    }

    fn announce_if_absent(&mut self, kind: &'static str, seat: Option<Seat>) {
        if let Some(seat) = seat.filter(|&seat| !self.guests.hold(seat))
            && let Some(player) = self.facts.player(seat)
        {
            let mut fields = Fields::new().with("seat", seat).with("name", player.name.clone());
            fields.append(self.state());
            self.announce(kind, fields, None);
        }
    }

    /// Sends an event to everyone but its cause. It never waits for anyone.
    pub(super) fn announce(&mut self, kind: &'static str, fields: Fields, cause: Option<Pass>) {
        let mut event = Fields::new().with("type", kind).with("table", self.facts.id.clone());
        event.append(fields);
        let event = Arc::new(event);
        for (_, sender) in self.guests.present.iter_mut().filter(|(pass, _)| Some(*pass) != cause) {
            sender.take_if(|sender| sender.try_send(Arc::clone(&event)).is_err());
        }
    }
}
