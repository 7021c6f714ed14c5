//! What a server is started with.

use std::path::PathBuf;

use super::clients::Proxies;
use super::limits::Limits;
use super::naming::Naming;

#[derive(Clone, Default)]
pub(crate) struct Config {
    /// The folder of the database.
    pub data: PathBuf,
    /// Whether the folder goes when the server does. Closing the terminal then shuts down in order.
    pub temporary: bool,
    pub naming: Naming,
    pub proxies: Proxies,
    pub limits: Limits,
}
