//! Makes a transcript of a program's run for a person, or for a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::time::{Duration, Instant};
use std::{iter, thread};

use super::blessing::Blessing;
use super::diff::{Comparison, Output};
use super::document::{Document, Kind};
use super::engine::EngineUnderTest;
use super::notation::{entry_line, is_comment, split_entry};
use super::pattern::Strictness;
use super::replay::Replay;
use super::turn::Cue;
use super::typist::{Halt, Typist, check_entry};
use crate::game::{Code, Result, printable};
use crate::process::{Fault, Process};
use crate::protocol::{Lines, Request, parse};

/// How long output is waited for, before a look for the next request.
const INPUT_CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// Runs the program on stdin and stdout, and gives the transcript of that, tried once.
pub(crate) fn record(
    engine: &EngineUnderTest,
    arguments: &[String],
    strictness: Strictness,
) -> Result<Blessing> {
    let command = command_line(engine, arguments)?;
    let text_of = |lines: Vec<String>| -> String {
        iter::once(command.clone()).chain(lines).map(|line| line + "\n").collect()
    };
    let untried = |text, trial| Ok(Blessing { text, freed_seeds: Vec::new(), trial });
    let inputs = match Document::from_bytes(command.as_bytes())?.kind {
        Kind::Protocol => take_requests(engine, arguments)?,
        // A subcommand's screen is not the same on a terminal as on the pipes of a replay.
        Kind::Subcommand => {
            let lines = converse(engine, arguments)?.lines;
            let entries = lines.iter().filter_map(|line| split_entry(line));
            entries.map(|(_, entry)| entry_line("", entry)).collect()
        }
        Kind::Program => {
            let Output { lines, fault } = converse(engine, arguments)?;
            return match fault {
                None => Blessing::try_out(text_of(lines), engine, strictness),
                fault => untried(text_of(lines), Comparison { fault, ..Comparison::default() }),
            };
        }
    };
    let text = text_of(inputs);
    let replay = Replay::new(text.as_bytes(), engine, strictness)?;
    match replay.comparison.fault {
        None => Blessing::new(&replay, engine, strictness),
        fault => untried(text, Comparison { fault, ..Comparison::default() }),
    }
}

fn command_line(engine: &EngineUnderTest, arguments: &[String]) -> Result<String> {
    let name = if engine.is_named { "program" } else { "fogline" };
    let words = shlex::try_join(iter::once(name).chain(arguments.iter().map(String::as_str)));
    let line = words.ok().filter(|line| !line.contains(['\n', '\r', '\u{a0}']));
    let message = "a $ line cannot hold an argument with a line break or a no-break space";
    Ok(format!("$ {}", line.ok_or_else(|| Code::BadArgument.because(message))?))
}

/// The screen of a dialogue in which stdin gives the entries.
fn converse(engine: &EngineUnderTest, arguments: &[String]) -> Result<Output> {
    let (input, is_person) = (read_stdin()?, io::stdin().is_terminal());
    let program = engine.program.clone().with(arguments);
    let mut typist = Typist::start(&program, engine.timeout, &engine.stop, Mirror::default())?;
    let mut cue = Cue::Open;
    loop {
        match input.try_recv() {
            Ok(entry) => {
                match check_entry(&entry) {
                    Err(error) if is_person => _ = writeln!(io::stderr(), "{error}: type it again"),
                    Err(error) => return Err(error.at("stdin")),
                    Ok(()) => match typist.enter(&entry, |_| cue) {
                        Ok(()) if is_person => typist.mirror.skip_echo(&entry),
                        Ok(()) => {}
                        Err(Halt::Exited(_)) => break,
                        Err(halt) => return Ok(typist.abandon(&halt, &entry)),
                    },
                }
                cue = Cue::Open;
            }
            // A person who has not typed ahead answers what is on the screen.
            Err(TryRecvError::Empty) if typist.watch().is_ok() => {
                cue = if is_person { Cue::Met } else { Cue::Open };
            }
            Err(_) => break,
        }
    }
    Ok(typist.finish())
}

/// The lines of a session of the protocol in which stdin gives the requests, without the replies.
fn take_requests(engine: &EngineUnderTest, arguments: &[String]) -> Result<Vec<String>> {
    let mut process = Process::start(&engine.program.clone().with(arguments), &engine.stop)?;
    let (mut input, mut lines) = (Some(read_stdin()?), Vec::new());
    let mut deadline = None;
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        let typed = input.as_ref().map(Receiver::try_recv);
        let mut is_last = typed == Some(Err(TryRecvError::Disconnected));
        let mut interval = INPUT_CHECK_INTERVAL;
        if let Some(Ok(line)) = typed {
            is_last = parse(&line).is_some_and(|parsed| parsed.request == Ok(Request::Quit))
                | process.send(&line, Instant::now() + engine.timeout).is_err();
            let is_note = is_comment(&line) || line.trim().is_empty();
            lines.push(if is_note { line } else { format!("> {line}") });
            interval = Duration::ZERO;
        }
        if is_last {
            process.close_input();
            (input, deadline) = (None, Some(Instant::now() + engine.timeout));
        }
        loop {
            match process.receive(Instant::now() + interval) {
                Ok(line) => _ = writeln!(io::stdout(), "{}", printable(&line)),
                Err(Fault::Timeout) => break,
                Err(_) => return Ok(lines),
            }
        }
    }
    Ok(lines)
}

/// The lines of stdin, as they come. A terminal there does the echo and the editing.
fn read_stdin() -> Result<Receiver<String>> {
    let (sender, receiver) = sync_channel(1);
    let read = move || {
        let (mut stdin, mut lines) = (io::stdin().lock(), Lines::default());
        loop {
            let bytes = stdin.fill_buf().unwrap_or_default();
            let length = bytes.len();
            if length == 0 {
                lines.end()
            } else {
                lines.feed(bytes)
            }
            stdin.consume(length);
            let mut whole = iter::from_fn(|| lines.next_line().map(String::from));
            if whole.try_for_each(|line| sender.send(line)).is_err() || length == 0 {
                return;
            }
        }
    };
    let cannot = |error| Code::Io.because(format!("cannot read stdin: {error}"));
    thread::Builder::new().spawn(read).map(|_| receiver).map_err(cannot)
}

/// Stdout, less the echo of what a person's own terminal has shown already.
#[derive(Default)]
struct Mirror {
    echo: VecDeque<u8>,
}

impl Mirror {
    fn skip_echo(&mut self, entry: &str) {
        self.echo = entry.bytes().chain(*b"\r\n").collect();
    }
}

impl Write for Mirror {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let echoed = bytes.iter().zip(&self.echo).take_while(|(byte, echo)| byte == echo).count();
        self.echo.drain(..if echoed == bytes.len() { echoed } else { self.echo.len() });
        io::stdout().write_all(&bytes[echoed..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
