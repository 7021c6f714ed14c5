//! Ctrl-C, for the subcommands that have something to put in order before they end.

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::game::Stop;

/// A switch that Ctrl-C raises, from now on, in place of ending the program. So does `SIGTERM`,
/// which is how a batch system or `timeout` ends a job.
pub(super) fn catch() -> Stop {
    let stop = Stop::default();
    for signal in [SIGINT, SIGTERM] {
        // Should it fail, the signal ends the program as before.
        _ = signal_hook::flag::register(signal, stop.flag());
    }
    stop
}
