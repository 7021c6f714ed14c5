//! The bot's end: this engine under someone else's manager.

use std::convert::Infallible;
use std::io::{self, BufRead, Read, Write};

use super::rules::bot_game;
use crate::game::{Code, Error, Result, Seat, Seed, Stop, shown};
use crate::protocol::{MAX_LINE, Options};
use crate::session::{Catalog, GameState, Limits, Setup, Setups};
use crate::stratego::ucc::{self, SIZE};
use crate::stratego::{Rules, View, colour};

/// Plays one game, until the manager says `QUIT` or its lines end.
pub(crate) fn play_as_bot(
    catalog: &Catalog,
    limits: &Limits,
    seed: Seed,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<()> {
    match play(catalog, limits, seed, &mut Manager { input, output }) {
        Err(Exit::Quit) => Ok(()),
        Err(Exit::Failed(error)) => Err(error),
    }
}

/// Why the bot stops.
enum Exit {
    Quit,
    Failed(Error),
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Quit,
            _ => Code::Io.because(error.to_string()).into(),
        }
    }
}

fn play(
    catalog: &Catalog,
    limits: &Limits,
    seed: Seed,
    manager: &mut Manager,
) -> Result<Infallible, Exit> {
    let seat = manager.read_greeting()?;
    let mut game = catalog.start(&bot_game(seat), seed)?.into_game::<Rules>()?;
    game.setup(None, &Setup::Strong)?;
    manager.write(&ucc::write_setup(game.side(seat)?.0))?;
    match seat {
        Seat::One => manager.read_start()?,
        Seat::Two => manager.read_result(&mut game)?,
    }
    let stop = Stop::default();
    let params = Options::default().search_params(limits, &stop);
    loop {
        // The results alone keep the game up to date, so the board is skipped.
        (0..SIZE).try_for_each(|_| manager.read().map(drop))?;
        manager.write(&match game.ending() {
            Some(_) => "SURRENDER".to_owned(),
            None => ucc::write_move(game.choose_among(View::legal_moves, &params)?.best),
        })?;
        manager.read_result(&mut game)?;
        manager.read_result(&mut game)?;
    }
}

/// The lines from and to the manager.
struct Manager<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
}

impl Manager<'_> {
    fn read_greeting(&mut self) -> Result<Seat, Exit> {
        let line = self.read()?;
        let words: Vec<&str> = line.split_whitespace().collect();
        let seat = match words[..] {
            [name, .., "10", "10"] => Seat::BOTH.into_iter().find(|&seat| colour(seat) == name),
            _ => None,
        };
        seat.ok_or_else(|| unexpected(&line, "RED|BLUE OPPONENT 10 10"))
    }

    fn read_start(&mut self) -> Result<(), Exit> {
        let line = self.read()?;
        if line == "START" { Ok(()) } else { Err(unexpected(&line, "START")) }
    }

    /// Reads a move of either side with its result, and plays it.
    fn read_result(&mut self, game: &mut GameState<Rules>) -> Result<(), Exit> {
        let line = self.read()?;
        let malformed = || unexpected(&line, "a move and its result");
        let (played, words) = ucc::read_move(&line).ok_or_else(malformed)?;
        let (word, ranks) = words.split_first().ok_or_else(malformed)?;
        let result = ucc::read_result(word).ok_or_else(malformed)?;
        (game.check_may_move())
            .and_then(|()| game.any_view().resolve(played, &ucc::read_claim(result, ranks)?))
            .and_then(|outcome| game.play_answered(played, outcome, false))
            .map_err(|error| error.at(shown(&line)))?;
        Ok(())
    }

    fn read(&mut self) -> Result<String, Exit> {
        let mut bytes = Vec::new();
        let count = self.input.take(MAX_LINE as u64).read_until(b'\n', &mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if count == 0 || line.split_whitespace().next() == Some("QUIT") {
            return Err(Exit::Quit);
        }
        Ok(line.to_owned())
    }

    fn write(&mut self, lines: &str) -> io::Result<()> {
        writeln!(self.output, "{lines}")?;
        self.output.flush()
    }
}

fn unexpected(line: &str, expected: &str) -> Exit {
    Code::Syntax.because(format!("the manager sent {}, not {expected}", shown(line))).into()
}
