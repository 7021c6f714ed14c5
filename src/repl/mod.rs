//! All that a person meets at the terminal: the REPL, and the dialogues of `fogline play`.

pub(crate) mod play;
pub(crate) mod shell;

mod screen;
