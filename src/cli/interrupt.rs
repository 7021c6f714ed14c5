//! Ctrl-C, for the subcommands that have something to put in order before they end.

use std::sync::OnceLock;

use crate::game::Stop;

/// A switch that Ctrl-C raises, from now on, in place of ending the program.
pub(super) fn catch() -> Stop {
    static CAUGHT: OnceLock<Stop> = OnceLock::new();
    let install = || {
        let stop = Stop::default();
        let switch = stop.clone();
        // It fails only in a program that has its own handler, which then stays in charge.
        _ = ctrlc::set_handler(move || switch.raise());
        stop
    };
    CAUGHT.get_or_init(install).clone()
}
