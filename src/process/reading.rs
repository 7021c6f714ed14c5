//! What can be seen of a program's wish for input.

/// Whether a program is waiting for input on its terminal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Reading {
    No,
    /// It would not show: the program waits in `select` or `poll`, or the system is not Linux.
    Maybe,
    Yes,
}
