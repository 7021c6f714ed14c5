//! `fogline man`: the man pages.

use std::io;
use std::path::PathBuf;

use super::{Failure, Outcome};

/// Print the man page, or write one for each subcommand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fogline man ~/.local/share/man/man1")]
pub(super) struct Arguments {
    /// The folder to write the pages to. It is made if need be
    folder: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, command: clap::Command) -> Outcome {
    let Some(folder) = &arguments.folder else {
        return Ok(clap_mangen::Man::new(command).render(&mut io::stdout().lock())?);
    };
    let written =
        std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder));
    written.map_err(|error| Failure::Job(format!("cannot write to {}: {error}", folder.display())))
}
