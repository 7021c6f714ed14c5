//! What all games share, the two traits that a game implements ([`Game`] and [`View`]), and the
//! one that a player implements ([`Player`]).

mod bitboard;
mod cells;
mod choice;
#[cfg(feature = "cli")]
mod clock;
mod error;
mod fields;
mod grid;
mod json;
mod keys;
mod keyword;
#[cfg(feature = "cli")]
mod least_squares;
mod level;
mod logistic;
mod messages;
mod notation;
mod numbering;
mod parallel;
mod picture;
mod player;
mod random;
mod rulebook;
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
pub(crate) use cells::{read_cells, split_cells};
pub(crate) use grid::{Axis, Grid};
pub(crate) use keys::{items, read_flag, read_keyword, read_number};
pub(crate) use keyword::{Keyword, keywords};
pub(crate) use logistic::logistic;
pub(crate) use messages::{did_you_mean, one_of, shown};
pub(crate) use notation::{keyword_notation, serde_as_text};
pub(crate) use random::Purpose;
pub(crate) use rulebook::{Rulebook, Salience};
pub(crate) use rules::{MAX_PERFT, check_perft_depth, perft};
pub(crate) use search::{MAX_MEMORY, MAX_MULTIPV, MAX_THREADS};
pub(crate) use text::{as_word, is_control};
pub(crate) use time_control::TimeControl;
#[cfg(feature = "cli")]
pub(crate) use {
    clock::Clock,
    least_squares::LeastSquares,
    logistic::{Example, fit_logistic},
    parallel::SEARCH_STACK,
    text::{printable, quoted},
};

pub use choice::{Appraisal, Candidate, Choice};
pub use error::{Code, Error, Result};
pub use fields::{Fields, Value};
pub use keys::Keys;
pub use level::{Level, Prior};
pub use numbering::Numbering;
pub use picture::{Picture, Tint};
pub use player::Player;
pub use random::{Rng, Seed};
pub use rules::{About, AnswerOf, Game, MoveOf, Topic};
pub use search::{Search, Stop};
pub use seat::{Ending, Reason, Seat};
pub use square::Square;
pub use truth::Truth;
pub(crate) use view::{MAX_SAMPLES, check_sample_size};
pub use view::{Odds, View};
