//! An engine for board games of hidden information: Sea Battle (Battleship) and Stratego.
//!
//! A bot is given a view, which is what its seat knows and no more. This one marches at the enemy's
//! nearest piece, and plays a whole game of Stratego against the built-in player:
//!
//! ```
//! use fogline::stratego::{BuiltIn, Move, Position, Variant, View};
//! use fogline::{Level, Player, Search, Seat, Seed};
//!
//! fn my_bot(view: &View) -> Move {
//!     let enemies = || view.pieces(view.seat().other());
//!     let gap = |legal: &Move| enemies().map(|enemy| enemy.square.distance(legal.to)).min();
//!     view.legal_moves().into_iter().min_by_key(gap).expect("a game that goes on has a move")
//! }
//!
//! let mut position = Position::deal(Variant::Barrage, Seed(7));
//! let (mut engine, search) = (BuiltIn::new(Level::Easy), Search::new(Seed(1)));
//! while position.ending().is_none() {
//!     let view = position.view(position.turn());
//!     let chosen = match view.seat() {
//!         Seat::One => my_bot(view),
//!         Seat::Two => engine.best_move(view, &search)?,
//!     };
//!     let outcome = position.play(chosen)?;
//!     println!("{chosen} {outcome}");
//! }
//! println!("{position:#}");
//! # Ok::<(), fogline::Error>(())
//! ```
//!
//! | To | Start from |
//! |---|---|
//! | Play, referee or study a game | [`stratego`], [`seabattle`] |
//! | Give a bot the interface of the built-in player, and run it as an engine | [`Player`], [`Catalog::with_player`] |
//! | Answer requests of the line protocol, with no process in between | [`Engine`] |
//! | Add a game | [`game`], [`Catalog`] |
//!
//! The default features `cli` and `server` are the `fogline` program. A crate that uses only the
//! library builds much faster with `default-features = false`.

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
    Candidate, Choice, Code, Ending, Error, Fields, Keys, Level, Numbering, Player, Prior, Reason,
    Rng, Search, Seat, Seed, Square, Stop, Value,
};
pub use protocol::{Engine, Reply, Request, Settings, Upload};
pub use session::{
    Amendment, Autoplay, Catalog, Drawing, Inquiry, Inspection, Limits, MoveFilter, NewGame, Play,
    PositionQuery, Proof, Salt, Sampling, Scope, Setup, State, Undo, Viewer,
};
