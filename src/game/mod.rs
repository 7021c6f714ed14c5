//! What all games share, and the two traits that a new game implements: [`Game`] and [`View`].

mod bitboard;
mod error;
mod fields;
mod grid;
mod json;
mod keys;
mod picture;
mod random;
mod rules;
mod search;
mod seat;
mod text;
mod truth;
mod view;
mod words;

pub(crate) use bitboard::{Bitboard, SquareIndex};
pub(crate) use grid::{Axis, Grid};
pub(crate) use keys::{read_flag, read_number};
pub(crate) use random::Purpose;
pub(crate) use search::Clock;
pub(crate) use text::{as_word, is_control, printable, quoted};
pub(crate) use words::{Keyword, did_you_mean, keywords, one_of, shown};

pub use error::{Code, Error, Result};
pub use fields::{Fields, Value};
pub use keys::Keys;
pub use picture::{Picture, Tint};
pub use random::{Rng, Seed};
pub use rules::{About, Game, Topic};
pub use search::{Choice, Level, Prior, Search, Stop};
pub use seat::{Ending, Reason, Seat};
pub use truth::Truth;
pub use view::{AnswerOf, Appraisal, MoveOf, Odds, View};
