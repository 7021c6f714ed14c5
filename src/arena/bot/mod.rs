//! `fogline bot`: an engine at a server's tables, game after game.
//!
//! The server is the referee. The bot keeps its seat's record, and from that can tell the game to a
//! new process of the engine, so neither a lost connection nor a crash loses anything.

mod lobby;
mod player;
mod record;
mod run;
mod table;

pub(crate) use lobby::Seek;
pub(crate) use run::Bot;
