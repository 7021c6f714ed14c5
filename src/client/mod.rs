//! The other end of the protocol: writing requests, and reading what an engine or a server writes.
//!
//! [`Client`] blocks on a [`Transport`]: a [`Child`] process or TCP. Its reply reader
//! does no I/O, and so serves the load generator's asynchronous client too. A person or a bot at a
//! table has a [`ReconnectingClient`].

#[cfg(feature = "server")]
mod asynchronous;
mod blocking;
mod child;
mod connection;
mod exchange;
mod expectation;
mod from_fields;
mod log;
mod output;
mod reconnect;
mod rematch;
mod reply_reader;
mod request_line;
mod table_status;
mod tcp;

#[cfg(feature = "server")]
pub(crate) use asynchronous::AsyncClient;
pub(crate) use blocking::{Client, ClientError, Transport};
pub(crate) use child::{Child, ChildError};
pub(crate) use connection::{Connection, HEARTBEAT, unreachable};
pub(crate) use exchange::{Exchange, excerpt};
pub(crate) use expectation::line_matches;
pub(crate) use log::{TrafficLog, cannot_write};
pub(crate) use output::{Line, Output, is_chatter};
pub(crate) use reconnect::{ReconnectingClient, Server};
pub(crate) use reply_reader::{MAX_BYTES_BEFORE_REPLY, ReplyError};
pub(crate) use request_line::RequestLine;
pub(crate) use table_status::TableStatus;
