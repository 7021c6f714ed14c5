//! One game in progress, whichever game it is: turns, undo, endings, records and fair play.
//!
//! [`GameState`](game_state::GameState) does the work for any [`Game`](crate::game::Game), and
//! [`Session`] hides which game that is from the protocol.

mod arguments;
mod catalog;
mod display;
mod effort;
mod endings;
mod fair_play;
mod game_state;
mod moves;
mod record;
mod review;
mod search;
mod setup;

pub use arguments::{
    Amendment, Autoplay, Drawing, Inquiry, Limits, MoveFilter, NewGame, Play, Setup, State, Undo,
    Viewer,
};
pub use catalog::Catalog;
pub use fair_play::{Proof, Salt};
pub use review::Scope;

pub(crate) use effort::Effort;
pub(crate) use moves::count_parts;
pub(crate) use record::RECORD_HEADER;
pub(crate) use review::{Review, Verdict};

use crate::game::{Ending, Fields, Odds, Picture, Result, Seat, Stop};

/// The most plies that one game may have.
pub(crate) const MAX_PLIES: usize = 100_000;

/// A game of any kind. A method that fails changes nothing.
///
/// Where a seat is optional, `None` is the seat held, or seat 1 for a referee.
pub(crate) trait Session:
    Setups + Moves + Endings + Showing + Thinking + Reviewing + FairPlay + Send + Sync
{
    fn duplicate(&self) -> Box<dyn Session>;

    /// The game before its first move, with the setup of `seat` and nothing of the other side's.
    fn own_opening(&self, seat: Seat) -> Result<Box<dyn Session>>;

    /// The requests that rebuild what `seat` knows, or all that is held.
    fn record(&self, seat: Option<Seat>) -> Result<Vec<String>>;
}

pub(crate) trait Setups {
    /// Carries out `setup`, and gives the fields `seat` and `layout`.
    fn setup(&mut self, seat: Option<Seat>, setup: &Setup) -> Result<Fields>;

    /// What the other side is told of the setup of `seat`, in games where it is told anything.
    fn outline(&self, seat: Seat) -> Option<String>;
}

pub(crate) trait Moves {
    /// Plays a move, and gives the fields of its reply.
    fn play(&mut self, play: &Play) -> Result<Fields>;

    fn amend(&mut self, amendment: &Amendment, stop: &Stop) -> Result<()>;

    fn undo(&mut self, undo: Undo) -> Result<()>;

    /// The legal moves, or only those that start from a square.
    fn moves(&self, from: Option<&str>) -> Result<Vec<String>>;

    /// The [parts](count_parts) of all moves so far. It goes through the whole game.
    fn parts_played(&self) -> usize;
}

pub(crate) trait Endings {
    fn resign(&mut self, seat: Option<Seat>) -> Result<()>;

    fn end(&mut self, ending: Ending) -> Result<()>;
}

pub(crate) trait Showing {
    /// The fields `game` and `variant`.
    fn names(&self) -> Fields;

    /// Every rule key with its value.
    fn rule_fields(&self) -> Fields;

    fn state(&self) -> State;

    /// Adds the state's fields, the game's own included.
    fn add_state(&self, fields: &mut Fields);

    fn view(&self, viewer: Option<Viewer>) -> Result<Fields>;

    fn board(&self, drawing: &Drawing) -> Result<Picture>;
}

pub(crate) trait Thinking {
    /// The engine's move for the seat on turn, as the fields `move`, and with `explain` also
    /// `nodes` and the player's notes. Progress goes to `report` in the explained form.
    fn go(&self, effort: &Effort, report: &mut dyn FnMut(Fields)) -> Result<Fields>;

    /// Chooses and plays up to `plies` moves, and gives the reply to the last.
    fn auto(&mut self, plies: usize, effort: &Effort) -> Result<Fields>;

    fn odds(&self, seat: Option<Seat>, effort: &Effort) -> Result<Odds>;

    fn count(&self, seat: Option<Seat>, effort: &Effort) -> Result<String>;

    fn perft(&self, depth: u32, effort: &Effort) -> Result<u64>;
}

pub(crate) trait Reviewing {
    /// Judges a seat's moves in order, until they end or `stop` is raised.
    fn review(&self, scope: &Scope, effort: &Effort) -> Result<Review>;
}

pub(crate) trait FairPlay {
    /// Locks the setup under `salt`, or else under `fresh`, and gives the commitment.
    fn commit(&mut self, seat: Option<Seat>, salt: Option<Salt>, fresh: Salt) -> Result<String>;

    /// The fields `layout` and `salt`.
    fn reveal(&self, seat: Option<Seat>) -> Result<Fields>;

    /// Checks the proof that the opponent of `seat` gave.
    fn verify(&self, seat: Option<Seat>, proof: &Proof) -> Result<()>;
}
