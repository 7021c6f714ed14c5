//! The other end of the protocol: writing requests, and reading what an engine or a server writes.
//!
//! [`Client`] blocks on a [`Transport`]. [`ReplyReader`], its core, does no I/O, so asynchronous
//! code can drive it too.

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

pub(crate) use blocking::{Client, ClientError, Transport};
pub(crate) use child::{Child, ChildError};
pub(crate) use exchange::{Exchange, excerpt};
pub(crate) use expectation::{line_matches, with_wildcards_of};
pub(crate) use log::{TrafficLog, cannot_write};
pub(crate) use output::{Line, Output};
pub(crate) use reply_reader::{MAX_BYTES_BEFORE_REPLY, ReplyError};
pub(crate) use request_line::RequestLine;
pub(crate) use tcp::Tcp;
