//! `fogline play`: a game as questions and answers.
//!
//! A dialogue knows words, and no rules: it sends requests over a [`link`], and shows the replies.

mod console;
mod desk;
mod link;
mod menu;
mod saving;
mod seabattle;
mod stratego;
mod text;
mod turns;

use std::io;
use std::path::PathBuf;

use self::console::Console;
use self::desk::Desk;
use self::link::{Link, Local};
use self::saving::{Notes, Saver};
use self::turns::Dialogue;
use crate::game::{Error, Level, Seat, Seed, did_you_mean, keywords, one_of, shown};

keywords! {
    /// Who plays the other side.
    pub(crate) enum Opponent {
        Human = "human",
        Engine = "engine",
    }
}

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
    let saver = Saver::for_options(console, &options)?;
    if options.game.is_none() && options.resume.is_none() {
        menu::choose_game(console, &mut options)?;
    }
    let (mut desk, dialogue) = match &options.resume {
        Some(path) => saving::resume(console, path, &options)?,
        None => start(console, &options)?,
    };
    desk.saver = saver.or(desk.saver);
    turns::play_out(&mut desk, dialogue)
}

fn start<'a>(
    console: &'a mut Console,
    options: &Options,
) -> Flow<(Desk<'a>, &'static dyn Dialogue)> {
    let dialogue = dialogue_of(options.game.as_deref().unwrap_or_default())?;
    let link = Link::Local(Box::new(Local::new(console.screen.color)?));
    let mut desk = Desk::new(console, link, Notes::new(Seat::One).with(options));
    dialogue.start(&mut desk, options)?;
    Ok((desk, dialogue))
}
