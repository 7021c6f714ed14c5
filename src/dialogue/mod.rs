//! `fogline play`: a game as questions and answers.
//!
//! A dialogue knows words, and no rules: it sends requests over a [`link`], and shows the replies.

mod console;
mod desk;
mod link;
mod menu;
mod remote;
mod saving;
mod seabattle;
mod stratego;
mod text;
mod turns;

use std::io;
use std::path::PathBuf;

pub(crate) use self::remote::lobby::TableOptions;

use self::console::Console;
use self::desk::Desk;
use self::link::{Link, Local};
use self::remote::lobby;
use self::saving::{Notes, Saved, Saver};
use self::turns::Dialogue;
use crate::game::{Error, Level, Seed, did_you_mean, one_of, shown};
use crate::protocol::Opponent;

/// The flags of `fogline play`.
#[derive(Debug, Default)]
pub(crate) struct Options {
    pub game: Option<String>,
    pub variant: Option<String>,
    pub rules: Vec<(String, String)>,
    pub opponent: Option<Opponent>,
    pub level: Option<Level>,
    pub seed: Option<Seed>,
    pub layout: Option<String>,
    pub auto_sink: bool,
    pub recall: bool,
    pub fair: bool,
    pub save: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub connect: Option<String>,
    pub table: TableOptions,
}

impl Options {
    /// The opponent, where only the flags can tell: a level or `solo` means the engine.
    fn implied_opponent(&self) -> Option<Opponent> {
        let is_solo = self.variant.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("solo"));
        self.opponent.or((self.level.is_some() || is_solo).then_some(Opponent::Engine))
    }
}

/// Why a dialogue could not go on.
#[derive(Debug)]
pub(crate) enum Trouble {
    /// The flags make no sense.
    Usage(String),
    Request(Error),
    Terminal(io::Error),
}

/// Why a turn, or any other exchange, ends early.
#[derive(Debug)]
enum Break {
    /// The game may have changed: draw it, and start the turn again.
    Redraw,
    /// The player wants to change the setup.
    Arrange,
    /// The player has left.
    Left,
    Trouble(Trouble),
}

type Flow<T = ()> = Result<T, Break>;

impl From<Error> for Break {
    fn from(error: Error) -> Self {
        Self::Trouble(Trouble::Request(error))
    }
}

impl From<io::Error> for Break {
    fn from(error: io::Error) -> Self {
        Self::Trouble(Trouble::Terminal(error))
    }
}

fn misuse(message: impl ToString) -> Break {
    Break::Trouble(Trouble::Usage(message.to_string()))
}

const FAIR_NEEDS_TWO: &str = "--fair is for Sea Battle between two workstations, with no referee";

/// The games that have a dialogue.
const DIALOGUES: [&dyn Dialogue; 2] = [&seabattle::SeaBattle, &stratego::Stratego];

fn dialogue_of(game: &str) -> Flow<&'static dyn Dialogue> {
    DIALOGUES.into_iter().find(|known| known.game().eq_ignore_ascii_case(game)).ok_or_else(|| {
        let names = DIALOGUES.map(Dialogue::game);
        let (guess, all) = (did_you_mean(game, names), one_of(names));
        misuse(format!("there is no game {}{guess}: choose {all}", shown(game)))
    })
}

/// Plays one game, until it is over or the player leaves.
pub(crate) fn run(options: Options) -> Result<(), Trouble> {
    let mut console = Console::open().map_err(Trouble::Terminal)?;
    match play(&mut console, options) {
        Ok(()) => Ok(()),
        Err(Break::Trouble(trouble)) => {
            _ = console.bid_farewell();
            Err(trouble)
        }
        Err(_) => console.bid_farewell().map_err(Trouble::Terminal),
    }
}

fn play(console: &mut Console, mut options: Options) -> Flow {
    let saved = options.resume.as_deref().map(Saved::read).transpose()?;
    let saver = Saver::for_options(console, &options)?.or(saved.as_ref().and_then(Saved::saver));
    let (mut desk, dialogue) = match (options.connect.clone(), saved) {
        (Some(address), saved) => {
            let notes = saved.map_or(Ok(Notes::new()), Saved::table_notes)?.with(&options);
            lobby::sit_down(console, &address, &mut options, (notes, saver))?
        }
        (None, Some(saved)) => saved.resume(console, &options, saver)?,
        (None, None) => start(console, &mut options, saver)?,
    };
    turns::play_out(&mut desk, dialogue)
}

fn start<'a>(
    console: &'a mut Console,
    options: &mut Options,
    saver: Option<Saver>,
) -> Flow<(Desk<'a>, &'static dyn Dialogue)> {
    let game = options.game.clone().map_or_else(|| menu::choose_game(console, options), Ok)?;
    let dialogue = dialogue_of(&game)?;
    if options.opponent == Some(Opponent::Human) {
        dialogue.suit_two_people(options)?;
    }
    let link = Link::Local(Box::new(Local::new(console.screen.color)?));
    let mut desk = Desk::new(console, link, Notes::new().with(options));
    desk.saver = saver;
    dialogue.start(&mut desk, options)?;
    Ok((desk, dialogue))
}
