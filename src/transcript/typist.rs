//! Types a dialogue's entries on a program's terminal, each when the program is ready for it.
//!
//! An entry that came early would be echoed above its prompt. There are three signs of the right
//! time: the program is blocked in a read, the screen is as the file has it, and a silence.

use std::convert::Infallible;
use std::io::{self, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::diff::Output;
use super::notation::entry_line;
use super::screen::Screen;
use super::turn::Cue;
use crate::game::{Code, Result, Stop, shown};
use crate::process::{Program, Pty, Reading};

/// The longest line that a terminal takes whole, in bytes.
const MAX_ENTRY: usize = if cfg!(target_os = "linux") { 4000 } else { 1000 };

/// The most output of one run. A terminal is too slow to allow as much as a pipe.
const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 200_000;

/// A program that reads again after this many ends of input would do so for ever.
const MAX_ENDS: usize = 3;

/// The time between two looks at the program grows with its silence, within these bounds.
const MIN_INTERVAL: Duration = Duration::from_micros(100);
const MAX_INTERVAL: Duration = Duration::from_millis(10);

/// The silences that stand in for a missing sign. None is a round time that a program may sleep.
const SETTLING: Duration = Duration::from_millis(1);
const SHORT_SILENCE: Duration = Duration::from_millis(170);
const LONG_SILENCE: Duration = Duration::from_millis(1700);

/// Refuses an entry that the terminal would not hand to the program as it is.
pub(super) fn check_entry(entry: &str) -> Result<()> {
    if entry.len() > MAX_ENTRY {
        return Err(Code::TooLong.because(format!("an entry has at most {MAX_ENTRY} bytes")));
    }
    if entry.contains(|c: char| c.is_control() && c != '\t') {
        return Err(Code::Syntax.because("an entry is UTF-8 text, with no control character"));
    }
    Ok(())
}

/// Why a dialogue cannot go on.
#[derive(Debug, thiserror::Error)]
pub(super) enum Halt {
    #[error("exited ({0})")]
    Exited(ExitStatus),
    #[error("ran out of time")]
    Timeout,
    #[error("wrote over {} MiB or {MAX_LINES} lines", MAX_BYTES >> 20)]
    Flood,
    #[error("kept asking for input")]
    Insatiable,
    #[error("was interrupted")]
    Interrupted,
    #[error("lost its terminal ({0})")]
    Io(#[from] io::Error),
}

pub(super) struct Typist<W> {
    pty: Pty,
    screen: Screen,
    /// Gets the output as it comes.
    pub mirror: W,
    /// How long one turn may take.
    timeout: Duration,
    stop: Stop,
    received: usize,
    /// When the program last wrote, or was typed to.
    last_activity: Instant,
    has_typed: bool,
    /// Whether output that was due has failed to come, so that no more is waited for.
    is_off_script: bool,
}

impl<W: Write> Typist<W> {
    pub fn start(program: &Program, timeout: Duration, stop: &Stop, mirror: W) -> Result<Self> {
        let cannot = |error| Code::Io.because(format!("cannot start {program}: {error}"));
        Ok(Self {
            pty: Pty::spawn(program).map_err(cannot)?,
            screen: Screen::default(),
            mirror,
            timeout,
            stop: stop.clone(),
            received: 0,
            last_activity: Instant::now(),
            has_typed: false,
            is_off_script: false,
        })
    }

    /// Takes the output of a moment.
    pub fn watch(&mut self) -> Result<(), Halt> {
        self.receive().map(drop)
    }

    pub fn enter(&mut self, entry: &str, cue: impl Fn(&Screen) -> Cue) -> Result<(), Halt> {
        let deadline = Instant::now() + self.timeout;
        let (is_off_script, is_starting) = (self.is_off_script, !self.has_typed);
        let cue = |screen: &Screen| match cue(screen) {
            Cue::Due if is_off_script => Cue::Open,
            cue => cue,
        };
        let mut next_offer = Instant::now();
        loop {
            let patience = |cue, reading| {
                let is_too_soon = reading != Reading::Yes && Instant::now() < next_offer;
                if is_too_soon { Duration::MAX } else { patience(cue, reading, is_starting) }
            };
            if self.wait(deadline, cue, patience)? == Reading::Yes {
                self.pty.type_line(entry)?;
                break;
            } else if self.pty.offer_line(entry)? {
                break;
            } else if Instant::now() >= deadline {
                return Err(Halt::Timeout);
            }
            next_offer = Instant::now() + self.last_activity.elapsed();
        }
        self.is_off_script |= cue(&self.screen) == Cue::Due;
        self.screen.enter(entry);
        (self.has_typed, self.last_activity) = (true, Instant::now());
        Ok(())
    }

    /// Ends a dialogue that halted before the program had read `entry`.
    pub fn abandon(self, halt: &Halt, entry: &str) -> Output {
        let entry = entry_line("", &shown(entry));
        let fault = Some(format!("the program {halt} before it read {entry}"));
        Output { lines: self.screen.into_lines(), fault }
    }

    /// Waits for the program to exit, and types Ctrl-D if it wants more input.
    pub fn finish(mut self) -> Output {
        let mut asked = 0;
        let Err(halt) = self.end_input(&mut asked);
        let fault = match halt {
            Halt::Exited(status) if status.success() => None,
            Halt::Exited(_) | Halt::Timeout | Halt::Flood if asked > 0 => {
                Some(format!("the program read past the last entry, and then {halt}"))
            }
            _ => Some(format!("the program {halt} after the last entry")),
        };
        Output { lines: self.screen.into_lines(), fault }
    }

    fn end_input(&mut self, asked: &mut usize) -> Result<Infallible, Halt> {
        let deadline = Instant::now() + self.timeout;
        let patience = |_, reading| match reading {
            Reading::Yes => Duration::ZERO,
            Reading::Maybe => LONG_SILENCE,
            Reading::No => Duration::MAX,
        };
        loop {
            *asked += usize::from(self.wait(deadline, |_| Cue::Open, patience)? == Reading::Yes);
            if Instant::now() >= deadline {
                return Err(Halt::Timeout);
            } else if *asked > MAX_ENDS {
                return Err(Halt::Insatiable);
            }
            self.pty.type_end()?;
            self.last_activity = Instant::now();
        }
    }

    /// Takes output until the silence is as long as `patience` asks, or until the deadline.
    fn wait(
        &mut self,
        deadline: Instant,
        cue: impl Fn(&Screen) -> Cue,
        patience: impl Fn(Cue, Reading) -> Duration,
    ) -> Result<Reading, Halt> {
        let mut known_cue = None;
        while Instant::now() < deadline {
            // Two looks, since a reader is still seen for an instant after it has got its line.
            let before = self.pty.reading()?;
            if self.receive()? {
                known_cue = None;
                continue;
            }
            let reading = before.min(self.pty.reading()?);
            let cue = *known_cue.get_or_insert_with(|| cue(&self.screen));
            if self.last_activity.elapsed() >= patience(cue, reading) {
                return Ok(reading);
            }
        }
        Ok(Reading::No)
    }

    /// Waits a moment for output, and tells whether any came.
    fn receive(&mut self) -> Result<bool, Halt> {
        if self.stop.is_raised() {
            return Err(Halt::Interrupted);
        }
        // The status first: output that was written before the exit is then there to be read.
        let status = self.pty.try_wait()?;
        let interval = (self.last_activity.elapsed() / 2).clamp(MIN_INTERVAL, MAX_INTERVAL);
        let bytes = self.pty.read(if status.is_some() { Duration::ZERO } else { interval })?;
        if bytes.is_empty() {
            return status.map_or(Ok(false), |status| Err(Halt::Exited(status)));
        }
        _ = self.mirror.write_all(&bytes).and_then(|()| self.mirror.flush());
        self.screen.feed(&bytes);
        self.received += bytes.len();
        self.last_activity = Instant::now();
        if self.received > MAX_BYTES || self.screen.height() > MAX_LINES {
            return Err(Halt::Flood);
        }
        Ok(true)
    }
}

/// How long the program must have been silent before an entry is typed.
fn patience(cue: Cue, reading: Reading, is_starting: bool) -> Duration {
    match (cue, reading) {
        // One thread, or a wrapper such as ssh, may read ahead while another is yet to prompt.
        (Cue::Due, Reading::Yes) => LONG_SILENCE,
        (_, Reading::Yes) => Duration::ZERO,
        (Cue::Met, Reading::Maybe) if !is_starting => SETTLING,
        (Cue::Met, _) => SHORT_SILENCE,
        (Cue::Open, Reading::Maybe) if is_starting => LONG_SILENCE,
        (Cue::Open, Reading::Maybe) => SHORT_SILENCE,
        (Cue::Open | Cue::Due, _) => Duration::MAX,
    }
}
