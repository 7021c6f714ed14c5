//! `fogline gui`: a server for this computer alone, and its page in the browser.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Outcome;
use crate::server::{self, Config, Server};
use crate::session::Catalog;

/// A browser remembers seats by address, so the same port is tried first each time.
const PREFERRED_PORT: u16 = 3646;

/// Play in the browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fogline gui --data my-games")]
pub(super) struct Arguments {
    /// The port, or 0 for any [default: 3646 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// A folder in which to keep the games [default: they last until the program ends]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(arguments: &Arguments, catalog: Catalog) -> Outcome {
    let temp_dir;
    let (data, notice) = match &arguments.data {
        Some(data) => (data.clone(), "The games are kept."),
        None => {
            temp_dir = tempfile::tempdir()?;
            (temp_dir.path().to_owned(), "The games end with it; --data DIR would keep them.")
        }
    };
    let config = Config { data, temporary: arguments.data.is_none(), ..Config::default() };
    Ok(server::run(catalog, &config, async |server: Server| {
        let bind = async |port| server::bind(&format!("127.0.0.1:{port}")).await;
        let listener = match bind(arguments.port.unwrap_or(PREFERRED_PORT)).await {
            Err(_) if arguments.port.is_none() => bind(0).await?,
            listener => listener?,
        };
        let address = format!("http://{}/", listener.local_addr()?);
        server.serve_page(listener, Vec::new());
        _ = writeln!(io::stdout(), "page at {address}\nCtrl-C stops the server. {notice}");
        if !arguments.no_open {
            // Some openers return only when the browser exits.
            std::thread::spawn(move || {
                if open::that(&address).is_err() {
                    _ = writeln!(
                        io::stderr(),
                        "fogline: no browser could be started: open {address}"
                    );
                }
            });
        }
        Ok(())
    })?)
}
