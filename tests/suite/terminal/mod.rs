//! What a person meets at the terminal. The screens themselves are in fixtures/dialogue.

mod adviser;
#[cfg(feature = "server")]
mod connect;
mod dialogues;
#[cfg(unix)]
mod keyboard;
mod layouts;
mod saving;

use crate::support::run;

/// Sea Battle on a small grid, with a known fleet.
const SMALL: &str = "seabattle --rule size=5x4 --rule fleet=C3,P2 --layout C:A1-C1,P:E3-E4";

/// `play` and the words of `flags`, then `more`, whose items may hold spaces.
fn arguments<'a>(flags: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    ["play"].into_iter().chain(flags.split_whitespace()).chain(more.iter().copied()).collect()
}

/// The screen of a dialogue that ends well. Semicolons part the entries.
fn screen_of(arguments: &[&str], entries: &str) -> String {
    let output = run(arguments, entries.replace(';', "\n"));
    assert_eq!((output.status, output.stderr.as_str()), (Some(0), ""), "{}", output.stdout);
    output.stdout
}

fn screen(flags: &str, entries: &str) -> String {
    screen_of(&arguments(flags, &[]), entries)
}

/// Checks that a call fails with `status` and names `cause`.
fn assert_refused(arguments: &[&str], status: i32, cause: &str) {
    let output = run(arguments, "1\n1\n");
    assert_eq!(output.status, Some(status), "{arguments:?}: {}", output.stderr);
    assert!(output.stderr.contains(cause), "{arguments:?}: {}", output.stderr);
}

#[track_caller]
fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(text), "{text:?} is not in:\n{screen}");
}
