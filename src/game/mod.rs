//! What all games share, the two traits that a game implements ([`Game`] and [`View`]), and the
//! one that a player implements ([`Player`]).

mod bitboard;
mod choice;
#[cfg(feature = "cli")]
mod clock;
mod error;
mod fields;
mod grid;
mod json;
mod keys;
mod keyword;
mod level;
mod messages;
mod notation;
mod parallel;
mod picture;
mod player;
mod random;
mod rules;
mod search;
mod seat;
mod square;
mod text;
mod time_control;
mod to_fields;
mod truth;
mod view;

pub(crate) use bitboard::{Bitboard, SquareIndex};
pub(crate) use grid::{Axis, Grid};
pub(crate) use keys::{read_flag, read_keyword, read_number};
pub(crate) use keyword::{Keyword, keywords};
pub(crate) use messages::{did_you_mean, one_of, shown};
pub(crate) use notation::{keyword_notation, serde_as_text};
pub(crate) use random::Purpose;
pub(crate) use rules::{MAX_PERFT, check_perft_depth, perft};
pub(crate) use search::MAX_THREADS;
pub(crate) use text::{as_word, is_control};
pub(crate) use time_control::TimeControl;
#[cfg(feature = "cli")]
pub(crate) use {
    clock::Clock,
    parallel::SEARCH_STACK,
    text::{printable, quoted},
};

pub use choice::{Appraisal, Choice};
pub use error::{Code, Error, Result};
pub use fields::{Fields, Value};
pub use keys::Keys;
pub use level::{Level, Prior};
pub use picture::{Picture, Tint};
pub use player::Player;
pub use random::{Rng, Seed};
pub use rules::{About, AnswerOf, Game, MoveOf, Topic};
pub use search::{Search, Stop};
pub use seat::{Ending, Reason, Seat};
pub use square::Square;
pub use truth::Truth;
pub use view::{Odds, View};
