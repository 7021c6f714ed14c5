//! `fogline completions`: a shell's completion script.

use std::io::{self, Write};

use clap_complete::Shell;

use super::Outcome;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(fogline completions bash)")]
pub(super) struct Arguments {
    /// Whose syntax to write
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(arguments: &Arguments, mut command: clap::Command) -> Outcome {
    // Into memory first: the generator panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "fogline", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
