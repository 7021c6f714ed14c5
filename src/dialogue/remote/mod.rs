//! `--connect`: a seat at a server's table.
//!
//! The dialogue keeps a replica of the game, replayed from the seat's record. Events only wake it
//! up: what has happened is read from `status` and `record`, so a dropped connection loses nothing.

mod agreements;
mod lobby;
mod replica;
mod seat_holder;
mod table;

pub(super) use lobby::take_seat;
pub(super) use table::{Question, Table};
