//! Questions and answers, on a terminal or through a pipe.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::flow::{Flow, Interrupt};
use super::text::{is_any, sentence};
use crate::game::{Code, Error, Picture, Seat, Topic, printable, shown};
use crate::protocol::{Lines, lone_cr};
use crate::signal::{self, Signal};
use crate::sync::lock;
use crate::terminal::{Screen, editor_failure};

/// The longest entry, in bytes: twice a layout of the largest fleet.
const MAX_ENTRY: usize = 2048;

pub(super) struct Console {
    pub screen: Screen,
    /// The file of a `save` that came before there was a game.
    pub pending_save: Option<PathBuf>,
    input: Input,
    /// How to come back to the game. It is printed when the player leaves, by Ctrl-C too.
    exit_message: Arc<Mutex<Option<String>>>,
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
        let (pending_save, exit_message) = Default::default();
        let console = Self { screen: Screen::new(), pending_save, input, exit_message };
        let (screen, exit_message) = (console.screen, Arc::clone(&console.exit_message));
        let leave = move || {
            let exit_message = lock(&exit_message);
            _ = screen.line("").and_then(|()| screen.paragraph(exit_message.as_ref()));
            process::exit(0);
        };
        signal::on(&[Signal::Interrupt], leave);
        Ok(console)
    }

    /// Whether a person is typing the answers.
    pub fn is_interactive(&self) -> bool {
        !matches!(self.input, Input::Stream { echo: true, .. })
    }

    /// While this is held, Ctrl-C waits.
    pub fn exit_message(&self) -> MutexGuard<'_, Option<String>> {
        lock(&self.exit_message)
    }

    pub fn print_exit_message(&self) -> io::Result<()> {
        self.screen.paragraph(self.exit_message().take())
    }

    pub fn say(&self, line: impl AsRef<str>) -> Flow {
        Ok(self.screen.line(line)?)
    }

    pub fn paragraph(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Flow {
        Ok(self.screen.paragraph(lines)?)
    }

    pub fn draw(&self, picture: &Picture) -> Flow {
        self.paragraph(picture.render(self.screen.color))
    }

    /// Says why something was refused.
    pub fn explain(&self, error: &Error) -> Flow {
        self.say(sentence(error))
    }

    /// The next entry, with each line normalized. `quit`, Ctrl-C and the end of input leave.
    pub fn entry(&mut self, prompt: &str) -> Flow<String> {
        loop {
            let text = self.read(prompt)?.ok_or(Interrupt::Quit)?;
            let lines = text.lines().map(normalize).filter(|line| !line.is_empty());
            let entry = lines.collect::<Vec<_>>().join("\n");
            if let Some(cause) = lone_cr(&text) {
                self.explain(&Code::Syntax.because(cause))?;
            } else if is_any(&entry, &["quit", "exit"]) {
                return Err(Interrupt::Quit);
            } else if entry.len() > MAX_ENTRY {
                self.say(format!("That is too long: an entry has at most {MAX_ENTRY} bytes."))?;
            } else {
                return Ok(entry);
            }
        }
    }

    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let screen = self.screen;
        match &mut self.input {
            Input::Editor(editor) => match editor.readline(&format!("{prompt} ")) {
                Ok(text) => {
                    _ = editor.add_history_entry(&text);
                    Ok(Some(text.replace('\r', "\n")))
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(Some(char::REPLACEMENT_CHARACTER.into()))
                }
                Err(error) => Err(editor_failure(error)),
            },
            Input::Stream { lines, echo } => {
                screen.write(&format!("{prompt}{}", if *echo { "" } else { " " }))?;
                let line = next_line(lines)?;
                match &line.as_deref().map(normalize) {
                    None => screen.line("")?,
                    Some(_) if !*echo => {}
                    Some(long) if long.len() > MAX_ENTRY => {
                        screen.line(format!(" {}", shown(long)))?;
                    }
                    Some(entry) => screen.line(format!(" {entry}"))?,
                }
                Ok(line)
            }
        }
    }
}

fn next_line(lines: &mut Lines) -> io::Result<Option<String>> {
    let mut stdin = io::stdin().lock();
    loop {
        if let Some(line) = lines.next_line() {
            return Ok(Some(line.into_owned()));
        }
        let bytes = match stdin.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        let length = bytes.len();
        if length == 0 {
            lines.end();
            return Ok(lines.next_line().map(Into::into));
        }
        lines.feed(bytes);
        stdin.consume(length);
    }
}

/// One space between words, and nothing that could move the cursor.
fn normalize(line: &str) -> String {
    let words = line.split(|c: char| c.is_whitespace() || c == '\u{feff}');
    printable(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")).into_owned()
}

pub(super) const YES_OR_NO: &[Topic] = &[("y, n", "yes or no")];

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
