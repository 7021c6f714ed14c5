//! The other end of the protocol: writing requests, and reading what an engine or a server writes.
//!
//! [`Client`] blocks on a [`Transport`]: a [`Child`] process or [`Tcp`]. Its reply reader
//! does no I/O, and so serves the load generator's asynchronous client too.

#[cfg(feature = "server")]
mod asynchronous;
mod blocking;
mod child;
mod exchange;
mod expectation;
mod from_fields;
mod log;
mod output;
mod reply_reader;
mod request_line;
mod tcp;

#[cfg(feature = "server")]
pub(crate) use asynchronous::AsyncClient;
pub(crate) use blocking::{Client, ClientError, Transport};
pub(crate) use child::{Child, ChildError};
pub(crate) use exchange::{Exchange, excerpt};
pub(crate) use expectation::{line_matches, with_wildcards_of};
pub(crate) use log::{TrafficLog, cannot_write};
pub(crate) use output::{Line, Output};
pub(crate) use reply_reader::{MAX_BYTES_BEFORE_REPLY, ReplyError};
pub(crate) use request_line::RequestLine;
pub(crate) use tcp::Tcp;
