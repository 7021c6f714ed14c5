//! Sea Battle (Battleship): rules, positions, an exact solver and the built-in player.
//!
//! A [`Position`] is the referee's: it holds both fleets. A bot is given one seat's [`View`] of
//! it. This one fires next to its hits when it can, and plays a game against the engine:
//!
//! ```
//! use fogline::seabattle::{BuiltIn, Cell, Move, Position, Square, Variant, View};
//! use fogline::{Level, Player, Search, Seat, Seed};
//!
//! fn my_bot(view: &View) -> Move {
//!     let enemy = view.tracking();
//!     let is_hit = |square: Square| enemy.get(square) == Some(Cell::Hit);
//!     let best = view.targets().max_by_key(|square| square.neighbours().any(is_hit));
//!     best.expect("a game that goes on has a target").into()
//! }
//!
//! let mut position = Position::deal(Variant::Classic, Seed(7));
//! let (mut engine, search) = (BuiltIn::new(Level::Medium), Search::new(Seed(7)));
//! while position.ending().is_none() {
//!     let view = position.view(position.turn());
//!     let chosen = match view.seat() {
//!         Seat::One => my_bot(view),
//!         Seat::Two => engine.best_move(view, &search)?,
//!     };
//!     position.play(chosen)?;
//! }
//! println!("{:#}", position.view(Seat::One));
//! # Ok::<(), fogline::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | play by house rules | [`Rules`] |
//! | place a fleet | [`Layout`], [`Position::new`] |
//! | play against someone whose fleet is elsewhere | [`View::new`], [`View::play`], [`View::defend`] |
//! | ask where the enemy's ships may be | [`View::odds`], [`View::count`], [`View::sample`] |
//! | start from a board that is half played | [`Diagram`], [`View::from_diagram`] |
//!
//! Squares, moves, answers, layouts, rules, positions and views print in the protocol's notation,
//! and parse from it. Serde has them as that text.

mod board;
mod budget;
mod claim;
mod count;
mod deal;
mod diagram;
mod findings;
mod fleet;
mod geometry;
mod layout;
mod layout_grid;
mod moves;
mod notation;
mod occupancy;
mod odds;
mod one_or_many;
mod opening;
mod outcome;
mod packing;
mod picture;
mod placement_bias;
mod player;
mod position;
mod public_state;
mod rulebook;
mod rules;
#[cfg(feature = "cli")]
mod solitaire;
mod solver;
mod sunk;
#[cfg(test)]
mod tests;
mod traits;
mod view;
mod view_reply;
mod wrecks;

#[cfg(feature = "cli")]
pub(crate) use self::board::draw_grid;
pub use self::board::{Board, Cell};
pub use self::count::Count;
pub use self::diagram::Diagram;
pub use self::fleet::{Fleet, Ship, ShipCode};
pub use self::layout::{Layout, Placement};
pub use self::moves::Move;
pub use self::odds::Odds;
#[cfg(feature = "cli")]
pub(crate) use self::outcome::OutcomeKind;
pub use self::outcome::{Answer, Outcome, Ply, Shot};
pub use self::player::BuiltIn;
#[cfg(feature = "cli")]
pub(crate) use self::player::{tuning::Tuner, win_features};
pub use self::position::Position;
pub use self::rules::{Names, Rules, Shots, Variant};
#[cfg(feature = "cli")]
pub(crate) use self::solitaire::{FleetStyle, Solitaire, Strategy};
pub use self::sunk::Sunk;
pub use self::view::View;
pub use crate::game::Square;
