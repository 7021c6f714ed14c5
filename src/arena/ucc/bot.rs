//! This engine as a UCC bot, under someone else's manager.

use std::io::{self, BufRead, Read, Write};

use super::notation::{COLOURS, SIZE, Step, read_outcome, write_setup};
use super::rules::{GAME, NO_REPETITION_RULES, VARIANT};
use crate::game::{Code, Error, Result, Seat, Seed, shown};
use crate::protocol::{Engine, MAX_LINE, Request};
use crate::session::{Limits, NewGame, Play, Setup, State};

/// Plays one game, until the manager says `QUIT` or its lines end.
pub(crate) fn play_as_bot(
    engine: Engine,
    limits: Limits,
    seed: Option<Seed>,
    input: impl BufRead,
    output: impl Write,
) -> Result<()> {
    match (Bot { engine, limits, input, output }).play(seed) {
        Ok(never) => match never {},
        Err(Halt::Quit) => Ok(()),
        Err(Halt::Failed(error)) => Err(error),
    }
}

enum Halt {
    Quit,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Quit,
            _ => Code::Io.because(error.to_string()).into(),
        }
    }
}

struct Bot<R, W> {
    engine: Engine,
    limits: Limits,
    input: R,
    output: W,
}

impl<R: BufRead, W: Write> Bot<R, W> {
    fn play(mut self, seed: Option<Seed>) -> Result<std::convert::Infallible, Halt> {
        let seat = self.set_up(seed)?;
        if seat == Seat::One {
            let line = self.read()?;
            if line != "START" {
                return Err(unexpected(&line, "START"));
            }
        } else {
            self.read_result()?;
        }
        loop {
            // The results alone keep the engine up to date, so it has no use for the board.
            (0..SIZE).try_for_each(|_| self.read().map(drop))?;
            let answer = self.choose()?;
            self.write(&answer)?;
            self.read_result()?;
            self.read_result()?;
        }
    }

    fn set_up(&mut self, seed: Option<Seed>) -> Result<Seat, Halt> {
        let line = self.read()?;
        let words: Vec<&str> = line.split_whitespace().collect();
        let seat = match words[..] {
            [colour, .., "10", "10"] => COLOURS.iter().position(|known| *known == colour),
            _ => None,
        };
        let seat = Seat::BOTH[seat.ok_or_else(|| unexpected(&line, "RED|BLUE OPPONENT 10 10"))?];
        let variant = Some(VARIANT.to_owned());
        let mut new = NewGame { variant, seat: Some(seat), seed, ..NewGame::new(GAME) };
        // When a game has gone on too long is for the manager to say.
        for (rule, off) in
            NO_REPETITION_RULES.into_iter().chain([("max-plies", "0"), ("max-quiet", "0")])
        {
            new.rules.set(rule, off);
        }
        self.engine.execute(Request::New(new))?;
        let reply = self.engine.execute(Request::Setup(None, Setup::Strong))?;
        self.write(&write_setup(reply.fields().text("layout").unwrap_or_default()).join("\n"))?;
        Ok(seat)
    }

    fn choose(&mut self) -> Result<String> {
        if let Some(State::Over { .. }) = self.engine.execute(Request::Status)?.state() {
            return Ok("SURRENDER".to_owned());
        }
        let reply = self.engine.execute(Request::Go(self.limits.clone()))?;
        let step = reply.fields().text("move").and_then(Step::from_ours);
        Ok(step.expect("go names a move on the board").to_string())
    }

    fn read_result(&mut self) -> Result<(), Halt> {
        let line = self.read()?;
        let play = Step::from_ucc(&line).and_then(|(step, words)| {
            Some(Play { claim: read_outcome(&words)?, ..Play::new(step.to_ours()) })
        });
        let play = play.ok_or_else(|| unexpected(&line, "a move and its result"))?;
        let played = self.engine.execute(Request::Move(play));
        Ok(played.map(drop).map_err(|error| error.at(shown(&line)))?)
    }

    fn read(&mut self) -> Result<String, Halt> {
        let mut bytes = Vec::new();
        let count = self.input.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if count == 0 || line.split_whitespace().next() == Some("QUIT") {
            return Err(Halt::Quit);
        }
        Ok(line.to_owned())
    }

    fn write(&mut self, lines: &str) -> io::Result<()> {
        writeln!(self.output, "{lines}")?;
        self.output.flush()
    }
}

fn unexpected(line: &str, expected: &str) -> Halt {
    Code::Syntax.because(format!("the manager sent {}, not {expected}", shown(line))).into()
}
