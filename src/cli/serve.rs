//! `fogline serve`: tables over the network.

use std::io::{self, Write};
use std::path::PathBuf;

use tracing::level_filters::LevelFilter;

use super::Outcome;
use crate::protocol::DEFAULT_PORT;
use crate::server::{self, Config, Limits, Naming, Proxies};
use crate::session::Catalog;

/// Referee games between clients on the network, and keep them on disk
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fogline serve --listen 0.0.0.0:3645 --data /var/lib/fogline")]
pub(super) struct Arguments {
    /// The address and port for the line protocol; port 0 takes any that is free
    #[arg(long, value_name = "ADDR", default_value_t = format!("127.0.0.1:{DEFAULT_PORT}"))]
    listen: String,
    /// Also serve the page for browsers, at this address and port
    #[arg(long, value_name = "ADDR")]
    http: Option<String>,
    /// A host name by which browsers reach the page; addresses and localhost need none
    #[arg(long, value_name = "NAME", requires = "http")]
    http_host: Vec<String>,
    /// Serve /metrics and /healthz at this address and port, which should not be public
    #[arg(long, value_name = "ADDR")]
    metrics: Option<String>,
    /// A name that leads every table's id and every token, for several servers behind one proxy
    #[arg(long, value_parser = Naming::named)]
    name: Option<Naming>,
    #[command(flatten)]
    proxies: Proxies,
    /// The folder of the database, created if need be
    #[arg(long, value_name = "DIR", default_value = "fogline-data")]
    data: PathBuf,
    /// What is logged to stderr: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn run(arguments: Arguments, catalog: Catalog) -> Outcome {
    let Arguments { listen, http, mut http_host, metrics, name, proxies, data, log, limits } =
        arguments;
    let logger = tracing_subscriber::fmt().with_max_level(log).with_target(false);
    _ = logger.with_writer(io::stderr).log_internal_errors(false).try_init();
    let config =
        Config { data, temporary: false, naming: name.unwrap_or_default(), proxies, limits };
    Ok(server::run(catalog, &config, async |server| {
        let listener = server::bind(&listen).await?;
        let bind_any = async |address: &Option<String>| match address {
            Some(address) => server::bind(address).await.map(Some),
            None => Ok(None),
        };
        let (page, metrics) = (bind_any(&http).await?, bind_any(&metrics).await?);
        // The server goes on even if nobody reads this.
        _ = writeln!(io::stdout(), "listening on {}", listener.local_addr()?);
        server.listen(listener);
        if let Some(page) = page {
            let address = page.local_addr()?;
            // A browser cannot open 0.0.0.0.
            let name = http_host.iter().find(|name| !name.contains(':'));
            let shared = name.filter(|_| address.ip().is_unspecified());
            let place = shared
                .map_or_else(|| address.to_string(), |name| format!("{name}:{}", address.port()));
            _ = writeln!(io::stdout(), "page at http://{place}/");
            http_host.extend(http);
            server.serve_page(page, http_host);
        }
        if let Some(metrics) = metrics {
            _ = writeln!(io::stdout(), "metrics at http://{}/metrics", metrics.local_addr()?);
            server.serve_metrics(metrics);
        }
        Ok(())
    })?)
}
