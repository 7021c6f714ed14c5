//! The typed form of every command.

use std::path::PathBuf;

use super::{Settings, TableRequest, Upload};
use crate::game::{Ending, Keys, Seat};
use crate::session::{
    Amendment, Autoplay, Drawing, Inquiry, Inspection, Limits, MoveFilter, NewGame, Play,
    PositionQuery, Proof, Salt, Sampling, Scope, Setup, Undo, Viewer,
};

/// One command of the protocol, built by hand or parsed from a line.
///
/// Where a seat or viewer is `None`, it is the seat held, or seat 1 for a referee. A variant keeps
/// its fields in later releases: a new key goes into its argument struct, or makes a new variant.
///
/// ```
/// use fogline::{Play, Request};
///
/// assert_eq!("MOVE e5".parse(), Ok(Request::Move(Play::new("e5"))));
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// `hello`: who this engine is.
    Hello,
    /// `isready`: nothing but `ok`.
    IsReady,
    /// `help`, on everything or on one command or game.
    Help(Option<String>),
    /// `games`: all of them, or the rules of one.
    Games(Option<NewGame>),
    /// `rules`: those of a game, in words.
    Rules(NewGame),
    /// `options`: their values and choices.
    Options,
    /// `set`: changes options.
    Set(Settings),
    /// `quit`: ends the stream or the connection.
    Quit,
    /// `new`: starts a game.
    New(NewGame),
    /// `setup`: sets or reports a seat's layout.
    Setup(Option<Seat>, Setup),
    /// `position` with keys: makes the game start there. They are told from the side of the seat.
    SetPosition(Option<Seat>, Keys),
    /// A bare `position`: the keys that give the present one.
    Position(PositionQuery),
    /// `move`: plays a move.
    Move(Play),
    /// `amend`: corrects an earlier answer.
    Amend(Amendment),
    /// `moves`: the legal moves, or those from one square.
    Moves(MoveFilter),
    /// `undo`: takes moves back.
    Undo(Undo),
    /// `resign`: a seat gives up.
    Resign(Option<Seat>),
    /// `status`: the state.
    Status,
    /// `end`: declares an ending that the moves do not show.
    End(Ending),
    /// `view`: all that someone knows, as fields.
    View(Option<Viewer>),
    /// `view` with `ply` or `reveal`.
    Inspect(Inspection),
    /// `board`: the same as a picture.
    Board(Drawing),
    /// `go` or `hint`: the engine's choice, not played.
    Go(Limits),
    /// `auto`: chooses and plays moves.
    Auto(Autoplay),
    /// `analyze`: thinks in the background.
    Analyze(Limits),
    /// `stop`: ends a search.
    Stop,
    /// `odds`: what a seat should believe.
    Odds(Inquiry),
    /// `count`: how many enemy layouts fit.
    Count(Inquiry),
    /// `sample`: hidden sides, drawn from a seat's beliefs.
    Sample(Sampling),
    /// `perft`: how many move sequences have this length.
    Perft(u32),
    /// `review`: judges a seat's moves, each within the limits of time and nodes.
    Review(Scope, Limits),
    /// `record`: a seat's game, or with `None` all that is held.
    Record(Option<Seat>),
    /// `save`: writes that record to a file.
    Save(PathBuf, Option<Seat>),
    /// `load`: replaces the game with a file's.
    Load(PathBuf),
    /// `load` with `data`: the same for a file whose bytes come in the request.
    Upload(Upload),
    /// `commit`: locks a setup, under a given salt or a random one.
    Commit(Option<Seat>, Option<Salt>),
    /// `reveal`: opens that commitment.
    Reveal(Option<Seat>),
    /// `verify`: checks what a seat's opponent revealed.
    Verify(Option<Seat>, Proof),
    /// A command that only a server answers. It is not part of this library's interface.
    #[doc(hidden)]
    #[non_exhaustive]
    Table(TableRequest),
}

#[cfg(feature = "cli")]
impl Request {
    /// Whether it can take long, so that `stop` is meant for it.
    pub(crate) fn is_search(&self) -> bool {
        use Request::{Amend, Analyze, Auto, Count, Go, Odds, Perft, Review, Sample};
        matches!(
            self,
            Go(_)
                | Auto(_)
                | Analyze(_)
                | Odds(_)
                | Count(_)
                | Sample(_)
                | Perft(_)
                | Review(..)
                | Amend(_)
        )
    }
}

impl From<TableRequest> for Request {
    fn from(request: TableRequest) -> Self {
        Self::Table(request)
    }
}
