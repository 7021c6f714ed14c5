//! The referee's view of an engine, whatever it speaks.

mod built_in;
mod channel;
mod outside;

use std::time::{Duration, Instant};

pub(crate) use channel::Log;
pub(super) use channel::{Channel, Exchange, cannot_write};
pub(super) use outside::MAX_CHATTER;

use super::entrant::Protocol;
use super::plan::Fixture;
use super::{Entrant, Rules, ucc};
use crate::game::{Ending, Error, Fields, Purpose, Reason, Result, Seat, Seed, Stop};
use crate::session::{AnyMove, SearchParams, Session, Setup};

/// One side of a match. It lasts for many games.
pub(super) trait Player {
    /// Starts a game, and says what the referee should do about this seat's setup.
    fn begin(&mut self, seating: &Seating) -> Result<Setup, Trouble>;

    /// Tells what this seat may see of the other's setup.
    fn see_enemy(&mut self, _enemy: Seat, _outline: &str) {}

    fn choose(&mut self, turn: &Turn) -> Result<Action, Trouble>;

    /// Tells a move of either side, as the referee replied to it.
    fn hear(&mut self, _played: &Fields) -> Result<(), Trouble> {
        Ok(())
    }

    /// Closes a game. The result stands whatever the engine does now.
    fn end(&mut self, _ending: Ending) -> Result<(), Trouble> {
        Ok(())
    }

    /// Gives up on the engine's process after a foul, and hands over the last lines exchanged.
    fn expel(&mut self) -> Option<Exchange> {
        None
    }
}

pub(super) fn player<'a>(
    entrant: &'a Entrant,
    stop: &'a Stop,
    log: Option<&'a Log>,
) -> Result<Box<dyn Player + 'a>> {
    let Some(program) = &entrant.program else {
        return Ok(Box::new(built_in::BuiltIn::new(entrant, stop)?));
    };
    let channel = Channel::new(entrant, program, stop, log);
    Ok(match entrant.protocol {
        Protocol::Fogline => Box::new(outside::Outside::new(entrant, channel)),
        Protocol::Ucc => Box::new(ucc::Guest::new(entrant, channel)),
    })
}

pub(super) enum Action {
    Move(String),
    /// The move of a built-in player, which is never text.
    Chosen(AnyMove),
    Resign,
}

/// Why a game cannot go on by its rules.
#[derive(Debug)]
pub(super) enum Trouble {
    /// The engine loses this game, by `time` or `forfeit`. The text says what it did.
    Foul(Reason, String),
    /// There is no sense in going on with the match.
    Fatal(Error),
    Interrupted,
}

impl Trouble {
    pub fn forfeit(deed: impl Into<String>) -> Self {
        Self::Foul(Reason::Forfeit, deed.into())
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

/// What a player is told before a game.
pub(super) struct Seating<'a> {
    pub rules: &'a Rules,
    pub seat: Seat,
    /// The layout that the match has dealt it, unless it is to choose one.
    pub dealt: Option<String>,
    pub fixture: &'a Fixture,
}

impl Seating<'_> {
    /// A seed that tells nothing of the referee's, or of the other seat's.
    pub fn seed(&self) -> Seed {
        self.fixture.seed.derive(Purpose::Part, self.seat as u64, 0)
    }
}

/// What a player has to choose a move with. Nothing of the other side is within its reach.
pub(super) struct Turn<'a> {
    referee: &'a dyn Session,
    /// What is left on its clock, if it has one.
    pub clock: Option<Duration>,
    /// When it loses on time.
    pub deadline: Instant,
}

impl<'a> Turn<'a> {
    pub fn new(referee: &'a dyn Session, clock: Option<Duration>, deadline: Instant) -> Self {
        Self { referee, clock, deadline }
    }

    fn legal_moves(&self) -> Result<Vec<String>> {
        self.referee.moves(None)
    }

    /// The built-in engine's choice, which it makes from the view of the seat on turn.
    fn think(&self, params: &SearchParams) -> Result<AnyMove> {
        self.referee.choose(params)
    }
}
