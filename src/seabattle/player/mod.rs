//! The built-in player: a linear evaluation of each square, and expectimax in the endgame.

mod analysis;
mod built_in;
mod evaluation;
mod expectimax;
mod explanation;
mod heuristics;
mod hunt;
mod iterative_deepening;
mod priorities;
mod salvo;
mod search;
#[cfg(feature = "cli")]
pub(super) mod tuning;
mod weights;
mod win;

pub use self::built_in::BuiltIn;
pub(super) use self::built_in::{random_listed, random_move};
#[cfg(feature = "cli")]
pub(super) use self::search::{by_density, choose};
#[cfg(feature = "cli")]
pub(crate) use self::win::features as win_features;
