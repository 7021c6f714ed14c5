//! Reads a game file, through the same parser and engine as any other request.

use std::time::{Duration, Instant};

use super::{Engine, Request, decode, import, parse};
use crate::game::{Code, Result, did_you_mean};
use crate::session::{Catalog, NEWEST_FORMAT, RECORD_TITLE};
use crate::stratego::ImportedGame;

impl Engine {
    /// Replaces the game with that of a file in any format, or fails and keeps it.
    pub(super) fn open(
        &mut self,
        name: &str,
        bytes: &[u8],
        catalog: &Catalog,
        limit: Option<Duration>,
    ) -> Result<()> {
        let Err(as_record) = self.replay_within(decode(bytes), limit) else { return Ok(()) };
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if is_like_a_record(&text, catalog) {
            return Err(as_record.at(name));
        }
        let game = ImportedGame::from_any(&text).ok_or_else(|| {
            Code::BadArgument.because(format!(
                "{name} is not a game record: Fogline opens its own records, XML files of the \
                 Gravon archive, and logs of the UCC manager"
            ))
        })?;
        game.and_then(|game| self.import(&game)).map_err(|error| error.at(name))
    }

    /// Replaces the game with that of a record, or fails with the line at fault and keeps it.
    #[cfg(feature = "cli")]
    pub(crate) fn replay(&mut self, lines: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        self.replay_within(lines, None)
    }

    fn replay_within(
        &mut self,
        lines: impl IntoIterator<Item: AsRef<str>>,
        limit: Option<Duration>,
    ) -> Result<()> {
        let (mut scratch, started) = (self.without_game(), Instant::now());
        for (number, line) in (1..).zip(lines) {
            let replayed = match limit.filter(|&limit| started.elapsed() > limit) {
                Some(limit) => Err(Code::Busy.because(format!("loading may take {limit:?} here"))),
                None => scratch.replay_line(line.as_ref()),
            };
            replayed.map_err(|error| error.at(format_args!("line {number}")))?;
        }
        self.take_game_of(scratch)
    }

    pub(crate) fn import(&mut self, game: &ImportedGame) -> Result<()> {
        let mut scratch = self.without_game();
        import::requests(game).try_for_each(|request| scratch.execute(request).map(drop))?;
        self.take_game_of(scratch)
    }

    fn take_game_of(&mut self, scratch: Self) -> Result<()> {
        let empty = || Code::BadArgument.because("this is not a record: it has no new line");
        self.replace_session(scratch.into_session().ok_or_else(empty)?);
        Ok(())
    }

    fn replay_line(&mut self, line: &str) -> Result<()> {
        let started = self.session().is_ok();
        let Some(parsed) = parse(line) else {
            return if started { Ok(()) } else { check_version(line) };
        };
        match parsed.request? {
            Request::New(_) if started => {
                Err(Code::Denied.because("a record holds one game, and this starts a second"))
            }
            request @ (Request::New(_)
            | Request::Setup(..)
            | Request::SetPosition(..)
            | Request::Commit(..)
            | Request::Move(_)
            | Request::Resign(_)
            | Request::End(_)) => self.execute(request).map(drop),
            _ => Err(Code::Denied
                .because("a record has only new, setup, position, commit, move, resign and end")),
        }
    }
}

/// Refuses a header of a version that this release does not know.
fn check_version(comment: &str) -> Result<()> {
    match comment.trim().strip_prefix(RECORD_TITLE).map(|version| version.trim().parse::<u32>()) {
        Some(Ok(version)) if !(1..=NEWEST_FORMAT).contains(&version) => Err(Code::Unsupported
            .because(format!(
                "this record has format {version}; this release reads 1 to {NEWEST_FORMAT}"
            ))),
        _ => Ok(()),
    }
}

/// Whether a text was meant as a record, however faulty: near its start is the header, a `new`
/// with something like a game's name, a setup, or a move to a square.
fn is_like_a_record(text: &str, catalog: &Catalog) -> bool {
    let is_like_a_game = |word| !did_you_mean(word, catalog.games().map(|it| it.name)).is_empty();
    let is_like_a_square =
        |word: &str| matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9', ..]);
    text.split(['\n', '\r']).take(1000).any(|line| {
        let mut words = line.split_whitespace().skip_while(|word| word.starts_with('@'));
        let is = |command: &str, word: &str| command.eq_ignore_ascii_case(word);
        match (words.next(), words.next()) {
            (Some(word), Some(game)) if is("new", word) => is_like_a_game(game),
            (Some(word), Some(key)) if is("setup", word) => key.contains('='),
            (Some(word), Some(to)) if is("move", word) => is_like_a_square(to),
            _ => line.trim_start().starts_with(RECORD_TITLE),
        }
    })
}
