//! What the referee asks of an engine and tells it, whatever protocol it speaks.

use std::time::{Duration, Instant};

use crate::arena::game_config::GameConfig;
use crate::client::{ChildError, ClientError, Exchange, Line, ReplyError, excerpt};
use crate::game::{Clock, Code, Ending, Error, Game, Reason, Result, Seat, Seed, View};
use crate::session::{AnyMove, Limits, Play, Ply, SearchParams, Session, Setup};

/// One engine of a match. It lasts for many games.
pub(in crate::arena) trait MatchEngine {
    /// Starts its process ahead of the first game, if it has one that lasts.
    fn start(&mut self) -> Result<(), EngineError> {
        Ok(())
    }

    /// Starts a game, and gives this seat's setup. `None` keeps the one that the referee dealt.
    fn new_game(&mut self, start: &GameStart) -> Result<Option<Setup>, EngineError>;

    /// Both sides have set up.
    fn on_enemy_setup(&mut self, _enemy: Seat, _state: PublicState) {}

    fn go(&mut self, turn: &mut Turn) -> Result<Action, EngineError>;

    /// Like [`Self::go`], in a game that another referees: it is never [`Action::Played`].
    fn advise(&mut self, turn: &mut Turn) -> Result<Action, EngineError> {
        self.go(turn)
    }

    /// Either side has moved. A game of built-in engines alone skips this.
    fn on_move(&mut self, _state: PublicState) -> Result<(), EngineError> {
        Ok(())
    }

    /// An ending that comes sooner in this engine's protocol than by the rules.
    fn early_ending(&self, _state: PublicState) -> Option<Ending> {
        None
    }

    /// The result stands whatever the engine does now.
    fn end_game(&mut self, _ending: Ending) -> Result<(), EngineError> {
        Ok(())
    }

    /// Kills the engine's process after a violation, and gives the last lines exchanged.
    fn kill(&mut self) -> Option<Exchange> {
        None
    }
}

pub(in crate::arena) enum Action {
    /// A move as an external engine wrote it.
    Text(String),
    /// A move that has been read already, and its text.
    Move(AnyMove, String),
    /// [`Turn::play_best`] has played it.
    Played,
    Resign,
}

/// Why a game cannot go on by its rules.
#[derive(Debug)]
pub(in crate::arena) enum EngineError {
    /// The engine loses this game, by `time` or `forfeit`. The text says what it did.
    Violation(Reason, String),
    /// There is no sense in going on with the match.
    Fatal(Error),
    Interrupted,
}

impl EngineError {
    pub fn forfeit(description: impl Into<String>) -> Self {
        Self::Violation(Reason::Forfeit, description.into())
    }

    pub fn illegal_setup(error: Error) -> Self {
        Self::forfeit(format!("gave an illegal setup: {error}"))
    }

    pub fn illegal_move(error: Error) -> Self {
        Self::forfeit(format!("moved illegally: {error}"))
    }

    /// Makes a violation fatal, for an engine that cannot play at all.
    pub fn at_startup(self, name: &str, last: &Exchange) -> Self {
        let Self::Violation(_, description) = self else { return self };
        let sent = excerpt(&last.sent);
        let mut message = format!("{name} cannot play: after \"{sent}\" it {description}");
        // It may have been skipped as a banner.
        if let Some(line) = last.reply.as_deref().filter(|line| Line::parse(line).is_err()) {
            message += &format!("; its last line: {}", excerpt(line));
        }
        Code::Io.because(message).into()
    }
}

impl From<Error> for EngineError {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

impl From<ChildError> for EngineError {
    fn from(error: ChildError) -> Self {
        match error {
            ChildError::Timeout(description) => Self::Violation(Reason::Time, description),
            ChildError::Broken(description) => Self::forfeit(description),
            ChildError::Interrupted => Self::Interrupted,
            ChildError::Log(error) => Self::Fatal(error),
        }
    }
}

impl From<ClientError<ChildError>> for EngineError {
    fn from(error: ClientError<ChildError>) -> Self {
        match error {
            ClientError::Transport(error) => error.into(),
            ClientError::Reply(ReplyError::Refused(refusal)) => {
                Self::forfeit(format!("refused a request: {}", excerpt(&refusal.to_string())))
            }
            ClientError::Reply(error) => Self::forfeit(error.to_string()),
        }
    }
}

/// What an engine is told before a game.
pub(in crate::arena) struct GameStart<'a> {
    pub config: &'a GameConfig,
    /// The number of the game in the match, from 1.
    pub number: u64,
    /// The same for all games that have the same deal, if there are several.
    pub shared_deal: Option<u64>,
    pub seat: Seat,
    /// It tells nothing of the referee's seed, or of the other seat's.
    pub seed: Seed,
    /// The layout that the match has dealt it, unless it is to choose one.
    pub dealt: Option<String>,
}

/// What both seats may know of the referee's game. Nothing is printed until an engine asks for it.
#[derive(Clone, Copy)]
pub(in crate::arena) struct PublicState<'a>(&'a dyn Session);

impl<'a> PublicState<'a> {
    pub fn of(session: &'a dyn Session) -> Self {
        Self(session)
    }

    /// What the other side sees of the setup of `seat`, in games where it sees anything.
    pub fn outline(self, seat: Seat) -> Option<String> {
        self.0.outline(seat)
    }

    pub fn last_play(self) -> Option<Play> {
        self.0.last_play()
    }

    pub fn foregone_ending<G: Game>(self) -> Option<Ending> {
        self.0.as_game::<G>().ok()?.any_view().foregone_ending()
    }

    /// The last move and its answer, for an engine that plays only `G`.
    pub fn last_ply<G: Game>(self) -> Result<Option<&'a Ply<G>>> {
        Ok(self.0.as_game::<G>()?.history.last())
    }
}

/// What an engine has to choose a move with. Nothing of the other side is within its reach.
pub(in crate::arena) struct Turn<'a> {
    session: &'a mut dyn Session,
    clock: Option<Clock>,
    started: Instant,
    allowed: Duration,
}

impl<'a> Turn<'a> {
    pub fn new(
        session: &'a mut dyn Session,
        clock: Option<Clock>,
        started: Instant,
        allowed: Duration,
    ) -> Self {
        Self { session, clock, started, allowed }
    }

    /// Puts what is left on its clock, if it has one, into `limits`.
    pub fn set_time(&self, limits: &mut Limits) {
        limits.time = self.clock.map(Clock::left);
        limits.increment = self.clock.map(|clock| clock.control().increment);
    }

    /// When it loses on time.
    pub fn deadline(&self) -> Instant {
        self.started + self.allowed
    }

    /// What the seat on turn knows, for an engine that plays only `G`.
    pub fn view<G: Game>(&self) -> Result<&G::View> {
        let game = self.session.as_game::<G>()?;
        Ok(game.side(game.turn())?.1)
    }

    pub fn legal_moves(&self) -> Result<Vec<String>> {
        self.session.moves(None)
    }

    /// The built-in engine's move, which it finds from the view of the seat on turn.
    pub fn best_move(&self, params: &SearchParams) -> Result<String> {
        Ok(self.session.go(params, &mut |_| {})?.best)
    }

    /// Plays that move, as the referee.
    pub fn play_best(&mut self, params: &SearchParams) -> Result<(), EngineError> {
        self.session.play_best(params)?.map_err(EngineError::illegal_move)
    }
}
