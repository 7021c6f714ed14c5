//! An engine for board games of hidden information: Sea Battle (Battleship) and Stratego.
//!
//! An [`Engine`] answers the requests of the Fogline protocol, given as lines or as typed
//! [`Request`]s, with no process and no I/O in between:
//!
//! ```
//! use fogline::{Engine, Level, Limits, NewGame, Play, Request, Seed, State};
//!
//! let mut new = NewGame::new("seabattle");
//! new.variant = Some("classic".into());
//! new.seed = Some(Seed(7));
//! let mut limits = Limits::default();
//! limits.level = Some(Level::Easy);
//!
//! let mut engine = Engine::new();
//! let mut reply = engine.execute(Request::New(new))?;
//! while let Some(State::Playing { .. }) = reply.state() {
//!     let choice = engine.execute(Request::Go(limits.clone()))?;
//!     let shot = choice.fields().text("move").expect("go names a move");
//!     reply = engine.execute(Request::Move(Play::new(shot)))?;
//! }
//! assert_eq!(reply.fields().text("reason"), Some("fleet-sunk"));
//! # Ok::<(), fogline::Error>(())
//! ```
//!
//! To add a game, implement the two traits of [`game`] and put it in a [`Catalog`].

pub mod game;
pub mod seabattle;
pub mod stratego;

mod protocol;
mod session;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod client;
#[cfg(feature = "cli")]
mod dialogue;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod repl;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "cli")]
mod signal;
#[cfg(feature = "cli")]
mod sync;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod transcript;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[path = "../tests/fuzz/checks/mod.rs"]
pub mod fuzzing;

#[cfg(feature = "cli")]
pub use cli::run;
pub use game::{
    Choice, Code, Ending, Error, Fields, Keys, Level, Player, Prior, Reason, Rng, Search, Seat,
    Seed, Square, Stop, Value,
};
pub use protocol::{Engine, Reply, Request, Settings};
pub use session::{
    Amendment, Autoplay, Catalog, Drawing, Inquiry, Limits, MoveFilter, NewGame, Play, Proof, Salt,
    Scope, Setup, State, Undo, Viewer,
};
