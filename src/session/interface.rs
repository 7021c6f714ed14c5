//! A game of any kind, as a trait object. Each group of methods is implemented in a file of its own.

use std::any::Any;

use super::{
    Amendment, Drawing, Inspection, MoveReply, Names, Play, PositionQuery, Proof, RevealReply,
    Review, Salt, Sampling, Scope, SearchParams, Setup, SetupReply, State, Undo,
};
use crate::game::{Choice, Ending, Fields, Keys, Odds, Picture, Result, Seat, Stop};

/// A typed move of whichever game it is, on its way from a player to the referee.
#[cfg(feature = "cli")]
pub(crate) struct AnyMove(pub(super) Box<dyn Any + Send>);

#[cfg(feature = "cli")]
impl AnyMove {
    pub fn new(chosen: impl Any + Send) -> Self {
        Self(Box::new(chosen))
    }
}

/// A game of any kind. A method that fails changes nothing.
///
/// Where a seat is optional, `None` is the seat held, or seat 1 for a referee.
pub(crate) trait Session:
    Setups + Positions + Moves + Endings + Views + Searches + Reviews + FairPlay + Any + Send + Sync
{
    fn duplicate(&self) -> Box<dyn Session>;

    /// The game before its first move, with the setup of `seat` and nothing of the other side's.
    #[cfg(feature = "server")]
    fn own_opening(&self, seat: Seat) -> Result<Box<dyn Session>>;

    /// The start of the record of `seat`, up to its own setup.
    #[cfg(feature = "server")]
    fn setup_record(&self, seat: Seat) -> Result<Vec<String>>;

    /// The requests that rebuild what `seat` knows, or all that is held.
    fn record(&self, seat: Option<Seat>) -> Result<Vec<String>>;
}

pub(crate) trait Setups {
    /// Carries out `setup`, and gives the layout that then stands.
    fn setup(&mut self, seat: Option<Seat>, setup: &Setup) -> Result<SetupReply>;

    /// What the other side is told of the setup of `seat`, in games where it is told anything.
    fn outline(&self, seat: Seat) -> Option<String>;
}

pub(crate) trait Positions {
    /// Makes the game start from the position that `keys` give from the side of `seat`.
    fn set_position(&mut self, seat: Option<Seat>, keys: &Keys) -> Result<()>;

    /// The keys that give the present position.
    fn position(&self, query: &PositionQuery) -> Result<Keys>;
}

pub(crate) trait Moves {
    /// Reads a move that came as text, and plays it.
    fn play(&mut self, play: &Play) -> Result<()>;

    /// As the referee, checks and plays a typed move of this game.
    #[cfg(feature = "cli")]
    fn play_chosen(&mut self, chosen: AnyMove) -> Result<()>;

    /// Who made the last move, and how it is printed.
    fn last_move(&self) -> Option<MoveReply>;

    /// The reply to the last move: [`Self::last_move`], its answer, and the state.
    fn last_move_fields(&self) -> Fields;

    /// The last move and its answer, as the request that tells them to a seat's game.
    #[cfg(feature = "cli")]
    fn last_play(&self) -> Option<Play>;

    /// How many [parts](crate::game::View::parts) the last move has.
    #[cfg(feature = "cli")]
    fn last_move_parts(&self) -> usize;

    fn amend(&mut self, amendment: &Amendment, stop: &Stop) -> Result<()>;

    fn undo(&mut self, undo: Undo) -> Result<()>;

    /// The legal moves, or only those that start from a square.
    fn moves(&self, from: Option<&str>) -> Result<Vec<String>>;

    #[cfg(feature = "server")]
    fn length(&self) -> super::Length;

    #[cfg(feature = "server")]
    fn has_moved(&self, seat: Seat) -> bool;
}

pub(crate) trait Endings {
    fn resign(&mut self, seat: Option<Seat>) -> Result<()>;

    fn end(&mut self, ending: Ending) -> Result<()>;
}

pub(crate) trait Views {
    fn names(&self) -> Names;

    /// Every rule key with its value.
    #[cfg(feature = "server")]
    fn rule_fields(&self) -> Fields;

    #[cfg(feature = "server")]
    fn first(&self) -> Seat;

    fn state(&self) -> State;

    /// Adds the state's fields, the game's own included.
    fn add_state(&self, fields: &mut Fields);

    /// The fields of `view`, and the state that they are of.
    fn view(&self, inspection: &Inspection) -> Result<(Fields, State)>;

    fn board(&self, drawing: &Drawing) -> Result<Picture>;
}

pub(crate) trait Searches {
    /// The engine's move for the seat on turn, for [`Moves::play_chosen`].
    #[cfg(feature = "server")]
    fn choose(&self, params: &SearchParams) -> Result<AnyMove>;

    /// As the referee, plays the engine's choice out of all legal moves. The outer error is the
    /// search's, and the inner one says why its move is illegal.
    #[cfg(feature = "cli")]
    fn play_best(&mut self, params: &SearchParams) -> Result<Result<()>>;

    /// The engine's move with its reasons, as it is printed. Progress goes to `report`.
    fn go(
        &self,
        params: &SearchParams,
        report: &mut dyn FnMut(Choice<String>),
    ) -> Result<Choice<String>>;

    /// Chooses and plays up to `plies` moves.
    fn auto(&mut self, plies: usize, params: &SearchParams) -> Result<()>;

    fn odds(&self, seat: Option<Seat>, params: &SearchParams) -> Result<Odds>;

    fn count(&self, seat: Option<Seat>, params: &SearchParams) -> Result<String>;

    fn sample(&self, sampling: &Sampling, params: &SearchParams) -> Result<Vec<String>>;

    fn perft(&self, depth: u32, params: &SearchParams) -> Result<u64>;
}

pub(crate) trait Reviews {
    /// Judges a seat's moves in order, until they end or `stop` is raised.
    fn review(&self, scope: &Scope, params: &SearchParams) -> Result<Review>;
}

pub(crate) trait FairPlay {
    /// Locks the setup under `salt`, or else under `fresh`, and gives the commitment.
    fn commit(&mut self, seat: Option<Seat>, salt: Option<Salt>, fresh: Salt) -> Result<String>;

    fn reveal(&self, seat: Option<Seat>) -> Result<RevealReply>;

    /// Checks the proof that the opponent of `seat` gave.
    fn verify(&self, seat: Option<Seat>, proof: &Proof) -> Result<()>;
}
