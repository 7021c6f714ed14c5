//! Questions and answers, on a terminal or through a pipe.

use std::io::{self, BufRead, IsTerminal};
use std::process;
use std::sync::{Arc, Mutex, MutexGuard};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::text::{is_any, sentence};
use super::{Break, Flow};
use crate::game::{Error, Seat, printable, shown};
use crate::protocol::Lines;
use crate::signal::{self, Signal};
use crate::sync::lock;
use crate::terminal::{Screen, editor_failure};

/// The longest entry, in bytes: twice a layout of the largest fleet.
const MAX_ENTRY: usize = 2048;

pub(super) struct Console {
    pub screen: Screen,
    input: Input,
    /// How to come back to the game. It is printed when the player leaves, by Ctrl-C too.
    farewell: Arc<Mutex<Option<String>>>,
}

enum Input {
    Editor(Box<DefaultEditor>),
    /// Input that no terminal has shown is echoed, so that the output reads like a screen.
    Stream {
        lines: Lines,
        echo: bool,
    },
}

impl Console {
    pub fn open() -> io::Result<Self> {
        let typed = io::stdin().is_terminal();
        let input = if typed && io::stdout().is_terminal() {
            Input::Editor(Box::new(DefaultEditor::new().map_err(editor_failure)?))
        } else {
            Input::Stream { lines: Lines::default(), echo: !typed }
        };
        let console = Self { screen: Screen::new(), input, farewell: Arc::default() };
        let (screen, farewell) = (console.screen, Arc::clone(&console.farewell));
        let leave = move || {
            let farewell = lock(&farewell);
            _ = screen.line("").and_then(|()| screen.paragraph(farewell.as_ref()));
            process::exit(0);
        };
        signal::on(&[Signal::Interrupt], leave);
        Ok(console)
    }

    /// Whether a person is typing the answers.
    pub fn is_attended(&self) -> bool {
        !matches!(self.input, Input::Stream { echo: true, .. })
    }

    /// The parting words. While they are held, Ctrl-C waits.
    pub fn farewell(&self) -> MutexGuard<'_, Option<String>> {
        lock(&self.farewell)
    }

    pub fn bid_farewell(&self) -> io::Result<()> {
        self.screen.paragraph(self.farewell().take())
    }

    pub fn say(&self, line: impl AsRef<str>) -> Flow {
        Ok(self.screen.line(line)?)
    }

    pub fn paragraph(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Flow {
        Ok(self.screen.paragraph(lines)?)
    }

    /// Says why something was refused.
    pub fn explain(&self, error: &Error) -> Flow {
        self.say(sentence(error))
    }

    /// The next entry, with its spaces tidied. `quit`, Ctrl-C and the end of input leave.
    pub fn ask(&mut self, prompt: &str) -> Flow<String> {
        loop {
            let entry = self.read(prompt)?.ok_or(Break::Left)?;
            if is_any(&entry, &["quit", "exit"]) {
                return Err(Break::Left);
            }
            if entry.len() <= MAX_ENTRY {
                return Ok(entry);
            }
            self.say(format!("That is too long: an entry has at most {MAX_ENTRY} bytes."))?;
        }
    }

    /// Asks until `read` accepts the entry. It gives the complaint for one that it does not.
    pub fn ask_until<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Flow<T> {
        loop {
            match read(&self.ask(prompt)?) {
                Ok(answer) => return Ok(answer),
                Err(complaint) => self.say(complaint)?,
            }
        }
    }

    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let screen = self.screen;
        match &mut self.input {
            Input::Editor(editor) => match editor.readline(&format!("{prompt} ")) {
                Ok(line) => {
                    _ = editor.add_history_entry(&line);
                    Ok(Some(tidy(&line)))
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(Some(char::REPLACEMENT_CHARACTER.into()))
                }
                Err(error) => Err(editor_failure(error)),
            },
            Input::Stream { lines, echo } => {
                screen.write(&format!("{prompt}{}", if *echo { "" } else { " " }))?;
                let entry = next_entry(lines)?;
                match &entry {
                    None => screen.line("")?,
                    Some(_) if !*echo => {}
                    Some(long) if long.len() > MAX_ENTRY => {
                        screen.line(format!(" {}", shown(long)))?;
                    }
                    Some(entry) => screen.line(format!(" {entry}"))?,
                }
                Ok(entry)
            }
        }
    }
}

fn next_entry(lines: &mut Lines) -> io::Result<Option<String>> {
    let mut stdin = io::stdin().lock();
    loop {
        if let Some(line) = lines.next_line() {
            return Ok(Some(tidy(&line)));
        }
        let bytes = match stdin.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        let length = bytes.len();
        if length == 0 {
            lines.end();
            return Ok(lines.next_line().map(|line| tidy(&line)));
        }
        lines.feed(bytes);
        stdin.consume(length);
    }
}

/// One space between words, and nothing that could move the cursor.
fn tidy(line: &str) -> String {
    let words = line.split(|c: char| c.is_whitespace() || c == '\u{feff}');
    printable(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")).into_owned()
}

pub(super) fn read_yes_or_no(entry: &str) -> Result<bool, String> {
    match (is_any(entry, &["y", "yes"]), is_any(entry, &["n", "no"])) {
        (false, false) => Err("Please answer Y for yes or N for no.".to_owned()),
        (yes, _) => Ok(yes),
    }
}

pub(super) fn read_seat(entry: &str) -> Result<Seat, String> {
    match entry {
        "1" => Ok(Seat::One),
        "2" => Ok(Seat::Two),
        _ if is_any(entry, &["undo"]) => Err("There is no turn to take back yet.".to_owned()),
        _ => Err("There are two players: please answer 1 or 2.".to_owned()),
    }
}
