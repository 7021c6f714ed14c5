//! The games that have a dialogue, and how one is started or loaded.

use super::flow::{Flow, usage_error};
use super::options::{Key, Options, read_request};
use crate::game::{About, Game, Result, did_you_mean, one_of, shown};
use crate::protocol::Engine;
use crate::session::Session;
use crate::{seabattle, stratego};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum GameKind {
    SeaBattle,
    Stratego,
}

impl GameKind {
    pub const ALL: [Self; 2] = [Self::SeaBattle, Self::Stratego];

    pub fn find(name: &str) -> Flow<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let (guess, all) = (did_you_mean(name, names), one_of(names));
            usage_error(format!("there is no game {}{guess}: choose {all}", shown(name)))
        })
    }

    pub fn about(self) -> About {
        match self {
            Self::SeaBattle => seabattle::Rules::ABOUT,
            Self::Stratego => stratego::Rules::ABOUT,
        }
    }

    pub fn name(self) -> &'static str {
        self.about().name
    }

    /// Defaults to a variant that two people can play, and refuses one that they cannot.
    pub fn require_two_player_variant(self, options: &mut Options) -> Flow {
        if self == Self::Stratego {
            options.variant.get_or_insert_with(|| "mini".to_owned());
            if options.is_solo() {
                let message = "in solo BLUE never moves: for two people, choose another variant";
                return Err(usage_error(message));
            }
        }
        Ok(())
    }
}

/// Starts a game with these keys of `new`.
pub(super) fn new_game(name: &str, keys: Vec<Key>) -> Result<Box<dyn Session>> {
    let mut engine = Engine::new();
    engine.execute(read_request("new", name, keys)?)?;
    Ok(engine.session()?.duplicate())
}

/// Reads a game file of any format.
pub(super) fn open_game(name: &str, bytes: &[u8]) -> Result<Box<dyn Session>> {
    let mut engine = Engine::new();
    engine.load(name, bytes, None)?;
    Ok(engine.session()?.duplicate())
}

/// Replays a record.
pub(super) fn load_game(record: &[String]) -> Result<Box<dyn Session>> {
    let mut engine = Engine::new();
    engine.replay(record)?;
    Ok(engine.session()?.duplicate())
}
