//! Stratego: the rules of five variants, what a seat knows, and the built-in player.
//!
//! A [`Position`] is the referee's game, with every rank. A [`View`] is what one seat knows of it,
//! and is all that a bot should be given. Here one plays RED against the [`BuiltIn`] player:
//!
//! ```
//! use fogline::stratego::{BuiltIn, Move, Position, Rank, Variant, View};
//! use fogline::{Level, Player, Search, Seat, Seed};
//!
//! /// Heads for the piece that is likeliest to be the flag.
//! fn my_bot(view: &View) -> Option<Move> {
//!     let beliefs = view.beliefs();
//!     let flag = |&square: &_| beliefs.chance(square, Rank::Flag);
//!     let target = beliefs.hidden().max_by(|a, b| flag(a).total_cmp(&flag(b)))?;
//!     view.legal_moves().into_iter().min_by_key(|legal| legal.to.distance(target))
//! }
//!
//! let mut position = Position::deal(Variant::Barrage, Seed(7));
//! let (mut engine, search) = (BuiltIn::new(Level::Easy), Search::new(Seed(1)));
//! while position.ending().is_none() {
//!     let view = position.view(position.turn());
//!     let chosen = match view.seat() {
//!         Seat::One => my_bot(view).expect("a game that goes on has a move and a hidden flag"),
//!         Seat::Two => engine.best_move(view, &search)?,
//!     };
//!     position.play(chosen)?;
//! }
//! println!("{position:#}");
//! # Ok::<(), fogline::Error>(())
//! ```
//!
//! RED is [`Seat::One`](crate::Seat::One) and BLUE is [`Seat::Two`](crate::Seat::Two). Squares,
//! ranks, moves, outcomes, layouts, rules, positions and views are written by `Display`, read by
//! `FromStr`, and work with serde. A [`Diagram`] starts a game from any position.

mod annealing;
mod belief;
mod board;
mod broadword;
mod casualty;
mod claim;
mod consistency;
mod diagram;
mod distance;
mod fields;
mod import;
mod layout;
mod layout_text;
mod legality;
mod move_index;
mod movegen;
mod moves;
mod moveset;
mod network;
mod notation;
mod opening;
mod outcome;
mod perft;
mod picture;
mod piece;
mod piece_counts;
mod player;
mod position;
mod prior;
mod rank;
mod repetition;
mod rounding;
mod rulebook;
mod rules;
mod sampler;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
mod training;
mod traits;
#[cfg(feature = "cli")]
mod tune;
pub(crate) mod ucc;
mod variant;
mod view;
mod zobrist;

pub use crate::game::Square;
pub use belief::Beliefs;
pub use casualty::Casualty;
pub use diagram::Diagram;
pub use import::ImportedGame;
pub use layout::Layout;
pub use moves::{Move, Ply};
pub use outcome::{Outcome, Strike, StrikeResult};
pub use piece::Piece;
pub use player::BuiltIn;
pub use position::Position;
pub use rank::Rank;
pub use rules::Rules;
pub use variant::{RankGroup, Variant};
pub use view::View;

#[cfg(feature = "train")]
pub(crate) use training::{Gate, Recipe, Tally, Trainer};
#[cfg(feature = "cli")]
pub(crate) use {
    import::GRAVON_LETTERS, player::solo::is_winnable as solo_is_winnable,
    player::win::features_of as win_features, tune::Tuner, variant::colour,
};
