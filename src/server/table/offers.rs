//! What takes the consent of both seats: a draw, and a rematch.

use super::commit::seats_of;
use super::{Subscriber, Table};
use crate::game::{Code, Ending, Fields, Reason, Result, Seat};
use crate::protocol::table_replies::{DrawOffer, EventHeader, EventKind, Seating};
use crate::server::secrets::TokenHash;
use crate::server::store::{Change, Metadata};

/// What comes of a seat's asking for a rematch.
pub enum Rematch {
    /// The other seat has yet to ask.
    Awaited,
    /// Both have asked now. The new table is to be written together with `consent`.
    Agreed { metadata: Box<Metadata>, consent: Change },
    /// It was opened before, with this token for the seat.
    Opened(String),
}

impl Table {
    /// Offers or accepts a draw, or else declines or withdraws an offer. Repeating it does nothing.
    pub async fn draw(&mut self, seat: Seat, yes: bool, origin: Subscriber) -> Result<Fields> {
        self.adjudicate().await?;
        self.check_not_over()?;
        self.check_started()?;
        let changed = match (self.metadata.offer(), yes) {
            (_, true) if self.metadata.has_engine() => {
                return Err(
                    Code::Denied.because("the engine agrees to no draw: play on, or resign")
                );
            }
            (Some(offering), true) if offering != seat => {
                self.end(Ending::draw(Reason::Agreed), Some(origin)).await?;
                return Ok(self.state());
            }
            (None, true) => Some(seat),
            (offering, false) => offering,
            (Some(_), true) => None,
        };
        let offer = Fields::of(&DrawOffer { offer: yes.then_some(seat) });
        if let Some(offering) = changed {
            self.commit_seats(self.metadata.with(offering, |player| player.offers_draw = yes))
                .await?;
            self.announce(EventKind::Draw, seat, offer.clone(), Some(origin));
        }
        Ok(self.with_state(offer))
    }

    pub async fn ask_for_rematch(&mut self, seat: Seat, origin: Subscriber) -> Result<Rematch> {
        let refusal = match self.rematch_token(seat) {
            _ if !self.is_over() => "a rematch must wait until the game is over",
            Some(token) if self.metadata.free_seat().is_none() => {
                return self.record_wish(seat, token, origin).await;
            }
            _ => "this game had no opponent: send leave, and host another",
        };
        Err(Code::Denied.because(refusal))
    }

    async fn record_wish(
        &mut self,
        seat: Seat,
        token: String,
        origin: Subscriber,
    ) -> Result<Rematch> {
        let has_asked = |seat| self.metadata.player(seat).is_some_and(|it| it.rematch.is_some());
        let is_welcome = has_asked(seat.other()) || self.metadata.is_engine(seat.other());
        let asked = self.metadata.with(seat, |it| it.rematch = Some(TokenHash::of(&token)));
        Ok(match (has_asked(seat), is_welcome) {
            (true, true) => Rematch::Opened(token),
            (true, false) => Rematch::Awaited,
            (false, true) => {
                Rematch::Agreed { metadata: Box::new(asked.rematch()), consent: seats_of(&asked) }
            }
            (false, false) => {
                self.commit_seats(asked).await?;
                self.announce(EventKind::Rematch, seat, Fields::new(), Some(origin));
                Rematch::Awaited
            }
        })
    }

    /// Takes note that `asker` has had the table `id` opened, and tells everyone where to go. The
    /// watchers of a private game are not told, since they were invited to this one only.
    pub fn rematch_opened(&mut self, asker: Seat, id: String, origin: Subscriber) -> Seating {
        let token = self.rematch_token(asker);
        self.metadata =
            self.metadata.with(asker, |it| it.rematch = token.as_deref().map(TokenHash::of));
        let audiences = [Some(Seat::One), Some(Seat::Two), None];
        for seat in audiences.into_iter().filter(|seat| seat.is_some() || !self.metadata.private) {
            let mut event = Fields::of(&EventHeader { kind: EventKind::Rematch, table: &id });
            event.add_some("seat", seat);
            event.add_some("token", seat.and_then(|seat| self.rematch_token(seat)));
            event.add("previous", self.metadata.id.clone());
            let event = self.with_state(event);
            self.subscribers
                .send(event, |subscriber| subscriber.seat == seat && subscriber != origin);
        }
        Seating { table: id, seat: Some(asker), token }
    }

    /// `None` unless the seat has been here since the table came into memory.
    pub fn rematch_token(&self, seat: Seat) -> Option<String> {
        Some(self.context.naming.rematch_token(self.tokens[seat.index()].as_ref()?))
    }
}
