//! The file of `--resume`: a line with the terms of the match, and then a line for each game.
//!
//! It is only ever added to, with one write for each line. So a game costs no more in a long match
//! than in a short one, and a kill can harm nothing but the last line.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::arguments::{bad_argument, check_same_terms};
use super::results::GameResult;
use super::schedule::Schedule;
use super::scoreboard::Scoreboard;
use super::stats::Sprt;
use crate::client::cannot_write;
use crate::game::{Code, Error, Result, Seed};

const FORMAT: u32 = 1;

/// In bytes: more than the terms of the most engines with the longest keys.
const MAX_LINE: u64 = 16 << 20;

/// Waiting for the disk after every game would take longer than many games do.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Version {
    #[serde(rename = "fogline-resume")]
    format: u32,
}

/// The first line: all that decides which games are played, and when the match ends.
#[derive(Serialize, Deserialize)]
struct Terms {
    #[serde(flatten)]
    version: Version,
    game: String,
    seed: Seed,
    games: u64,
    paired: bool,
    shard: [u64; 2],
    /// The hash of the layouts.
    setups: Option<String>,
    sprt: Option<String>,
    /// The keys of each, its name and command among them.
    engines: Vec<String>,
}

impl Terms {
    fn of(schedule: &Schedule, sprt: Option<Sprt>) -> Self {
        Self {
            version: Version { format: FORMAT },
            game: schedule.game_config.to_string(),
            seed: schedule.seed,
            games: schedule.games,
            paired: schedule.paired,
            shard: [schedule.shard.index, schedule.shard.of],
            setups: schedule.setups.as_ref().map(|setups| setups.id.sha256.clone()),
            sprt: sprt.map(|sprt| sprt.to_string()),
            engines: schedule.engines.iter().map(|engine| engine.all_keys.clone()).collect(),
        }
    }

    fn read(line: &[u8]) -> Result<Self> {
        let Ok(Version { format }) = serde_json::from_slice(line) else {
            return Err(bad_argument(
                "it is not a file as --resume writes them: name a new one to start the match",
            ));
        };
        if format != FORMAT {
            return Err(bad_argument(format!(
                "it has format {format}, and this release reads {FORMAT}"
            )));
        }
        serde_json::from_slice(line).map_err(|error| damaged(1, error))
    }

    fn by_name(&self) -> impl Iterator<Item = (String, String)> {
        let or_none = |term: &Option<String>| term.as_deref().unwrap_or("none").to_owned();
        let common = [
            ("game", self.game.clone()),
            ("number of engines", self.engines.len().to_string()),
            ("seed", self.seed.to_string()),
            ("test", or_none(&self.sprt)),
            ("number of games", self.games.to_string()),
            ("pairing of deals", self.paired.to_string()),
            ("shard", format!("{}/{}", self.shard[0], self.shard[1])),
            ("hash of setups", or_none(&self.setups)),
        ];
        let engines =
            (1..).zip(&self.engines).map(|(at, keys)| (format!("engine {at}"), keys.clone()));
        common.into_iter().map(|(name, term)| (name.to_owned(), term)).chain(engines)
    }
}

/// It is locked while it is open, so that two matches cannot share it.
pub(crate) struct ResumeFile {
    path: PathBuf,
    file: File,
    synced_at: Instant,
}

impl ResumeFile {
    /// The seed of the match in `path`, if that is a resume file.
    pub fn seed_in(path: &Path) -> Option<Seed> {
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        Some(Terms::read(&Lines::new(&file).next().ok()??).ok()?.seed)
    }

    /// Starts the file, or else puts its games on `board`. A file that is refused is not changed.
    pub(super) fn open(
        path: &Path,
        schedule: &Schedule,
        sprt: Option<Sprt>,
        board: &mut Scoreboard,
    ) -> Result<Self> {
        let failed = |error| cannot_write(path, &error);
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(failed(io::Error::other("it is not a regular file")));
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(failed)?;
        // Any other error is that of a file system without locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(failed(io::Error::other("a match that is running has it")));
        }
        let (terms, mut lines) = (Terms::of(schedule, sprt), Lines::new(&file));
        let is_started = replay(&mut lines, &terms, schedule, board);
        let is_started = is_started.map_err(|error| error.at(path.display()))?;
        lines.prepare_to_append().map_err(failed)?;
        let mut resume = Self { path: path.to_owned(), file, synced_at: Instant::now() };
        if !is_started {
            resume.append(&terms)?;
        }
        Ok(resume)
    }

    pub(super) fn append(&mut self, entry: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(entry).expect("every key is a string") + "\n";
        self.file.write_all(line.as_bytes()).map_err(|error| cannot_write(&self.path, &error))?;
        if self.synced_at.elapsed() > SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub(super) fn sync(&mut self) -> Result<()> {
        self.file.sync_data().map_err(|error| cannot_write(&self.path, &error))?;
        self.synced_at = Instant::now();
        Ok(())
    }
}

/// Reads the file to its end, and tells whether it had any line.
fn replay(
    lines: &mut Lines,
    terms: &Terms,
    schedule: &Schedule,
    board: &mut Scoreboard,
) -> Result<bool> {
    let Some(first) = lines.next()? else { return Ok(false) };
    check_same_terms(terms.by_name(), Terms::read(&first)?.by_name())?;
    while let Some(line) = lines.next()? {
        let result: GameResult = match serde_json::from_slice(&line) {
            Ok(result) => result,
            Err(_) if lines.is_unended => {
                lines.drop_last();
                break;
            }
            Err(error) => return Err(damaged(lines.number, error)),
        };
        match schedule.game_numbered(result.game) {
            Some(game) if !board.has(&game) => board.add(game, result),
            Some(_) => return Err(damaged(lines.number, "its game has come before")),
            None => return Err(damaged(lines.number, "this match has no such game")),
        }
    }
    Ok(true)
}

fn damaged(line: u64, cause: impl ToString) -> Error {
    let cause = cause.to_string();
    // The parser saw that line alone, so its own count of lines would mislead.
    let cause = cause.split(" at line ").next().unwrap_or_default();
    let remedy = if line > 1 {
        ": delete it, and any game that is then missing is played again"
    } else {
        ""
    };
    bad_argument(format!("line {line} is damaged ({cause}){remedy}"))
}

/// Reads the lines that are not blank, and knows where the next one can be added.
struct Lines<'a> {
    reader: BufReader<&'a File>,
    /// That of the last line, from 1.
    number: u64,
    /// Where the last line starts and ends, in bytes.
    span: [u64; 2],
    /// Whether the file ends in that line, with no line feed.
    is_unended: bool,
}

impl<'a> Lines<'a> {
    fn new(file: &'a File) -> Self {
        Self { reader: BufReader::new(file), number: 0, span: [0; 2], is_unended: false }
    }

    fn next(&mut self) -> Result<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            let read = (&mut self.reader).take(MAX_LINE).read_until(b'\n', &mut line);
            let length = read.map_err(|error| Code::Io.because(error.to_string()))? as u64;
            if length == 0 {
                return Ok(None);
            }
            (self.number, self.span) = (self.number + 1, [self.span[1], self.span[1] + length]);
            self.is_unended = !line.ends_with(b"\n") && length < MAX_LINE;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !line.is_empty() {
                return Ok(Some(line.to_vec()));
            }
        }
    }

    /// The last line was cut off by a kill, and is to be overwritten.
    fn drop_last(&mut self) {
        (self.span[1], self.is_unended) = (self.span[0], false);
    }

    fn prepare_to_append(self) -> io::Result<()> {
        let mut file = self.reader.into_inner();
        file.set_len(self.span[1])?;
        io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
        if self.is_unended { file.write_all(b"\n") } else { Ok(()) }
    }
}
