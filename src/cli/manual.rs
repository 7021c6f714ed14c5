//! `fogline completions` and `fogline man`: what a shell and `man` need, made from the arguments.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Failure, Invocation, Outcome};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(fogline completions bash)")]
pub(super) struct Completions {
    /// Whose syntax to write
    #[arg(ignore_case = true)]
    shell: Shell,
}

/// Print the man page, or write one for each subcommand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fogline man ~/.local/share/man/man1")]
pub(super) struct Man {
    /// The folder to write the pages to. It is made if need be
    folder: Option<PathBuf>,
}

pub(super) fn completions(arguments: &Completions) -> Outcome {
    // Into memory first: the generator panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Invocation::command(), "fogline", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn man(arguments: &Man) -> Outcome {
    let command = Invocation::command();
    let Some(folder) = &arguments.folder else {
        return Ok(clap_mangen::Man::new(command).render(&mut io::stdout().lock())?);
    };
    let written =
        std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder));
    written.map_err(|error| Failure::Job(format!("cannot write to {}: {error}", folder.display())))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn every_subcommand_has_an_example_that_parses() {
        for command in Invocation::command().get_subcommands() {
            let call = format!("fogline {}", command.get_name());
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let help = help.replace("\\\n", " ");
            let examples = help.lines().filter(|line| line.starts_with("  "));
            let examples: Vec<_> =
                examples.filter_map(|line| Some(&line[line.find(&call)?..])).collect();
            assert!(!examples.is_empty(), "{call} has no example");
            for example in examples {
                let own = example.split(['|', '>', ')', '#']).next().unwrap();
                let words =
                    shlex::split(own).or_else(|| shlex::split(own.trim_end_matches(['"', '\''])));
                let parsed = Invocation::try_parse_from(words.unwrap());
                assert!(parsed.is_ok(), "{example}");
            }
        }
    }
}
