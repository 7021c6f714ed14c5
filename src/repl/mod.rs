//! The REPL: the protocol with line editing, history, completion, and the board after a move.

mod analysis;
mod complete;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::{env, io};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use self::analysis::Background;
use self::complete::Vocabulary;
use crate::game::{Result, Stop, Tint};
use crate::protocol::{Engine, Exit, Format, Parsed, Reply, Request, Settings, Step, parse};
use crate::session::Catalog;
use crate::signal::{self, Signal};
use crate::sync::lock;
use crate::terminal::{Screen, editor_failure};

const PROMPT: &str = "fogline> ";

const HISTORY_LINES: usize = 1000;

const GREETING: &str = concat!(
    "Fogline ",
    env!("CARGO_PKG_VERSION"),
    ", an engine for Sea Battle and Stratego. Try:

  new seabattle    start a game (or: new stratego)
  move E5          play a move (in Stratego: move D2-C2)
  auto             let the engine play the next one
  help             list every command

Tab completes, Ctrl-C stops a search, and quit or Ctrl-D leaves.
For a game with questions and answers, run: fogline play
"
);

struct Shell {
    engine: Engine,
    editor: Editor<Vocabulary, FileHistory>,
    screen: Screen,
    /// The switch of the search in the foreground, which Ctrl-C raises.
    interrupt: Arc<Mutex<Stop>>,
    analysis: Option<Background>,
    strict: bool,
}

/// Answers what is typed, until `quit` or Ctrl-D. With `strict`, the first error ends it.
pub(crate) fn run(catalog: Catalog, format: Format, strict: bool) -> io::Result<Exit> {
    let mut shell = Shell::new(catalog, strict).map_err(editor_failure)?;
    shell.use_format(format);
    let interrupt = Arc::clone(&shell.interrupt);
    signal::on(&[Signal::Interrupt], move || lock(&interrupt).raise());
    shell.screen.line(GREETING)?;
    let exit = shell.converse();
    shell.end_analysis()?;
    exit
}

/// `FOGLINE_HISTORY`, where an empty value means no file, or else a file in the home folder.
fn history_file() -> Option<PathBuf> {
    match env::var_os("FOGLINE_HISTORY") {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => env::home_dir().map(|home| home.join(".fogline_history")),
    }
}

impl Shell {
    fn new(catalog: Catalog, strict: bool) -> rustyline::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List);
        let mut editor = Editor::with_config(config.max_history_size(HISTORY_LINES)?.build())?;
        editor.set_helper(Some(Vocabulary::new(&catalog)));
        // History is a convenience: a file that is missing or cannot be written stops nothing.
        if let Some(path) = history_file() {
            _ = editor.load_history(&path);
        }
        let (engine, screen) = (Engine::with_catalog(catalog), Screen::new());
        Ok(Self { engine, editor, screen, interrupt: Arc::default(), analysis: None, strict })
    }

    /// Pictures have colour in text only, since JSON would spell out the escapes.
    fn use_format(&mut self, format: Format) {
        let color = Some(self.screen.color && format == Format::Text);
        let settings = Settings { format: Some(format), color, ..Settings::default() };
        _ = self.engine.execute(Request::Set(settings));
    }

    fn converse(&mut self) -> io::Result<Exit> {
        loop {
            let typed = match self.editor.readline(PROMPT) {
                Ok(typed) => typed,
                Err(ReadlineError::Eof) => return Ok(Exit::Done),
                Err(ReadlineError::Interrupted) => {
                    self.end_analysis()?;
                    continue;
                }
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    // The parser refuses this as it does bytes that are not UTF-8.
                    "\0".to_owned()
                }
                Err(error) => return Err(editor_failure(error)),
            };
            *self.interrupt() = Stop::default();
            self.remember(&typed);
            // Pasted text can hold several lines.
            for parsed in typed.lines().filter_map(parse) {
                if let Some(exit) = self.answer(parsed)? {
                    return Ok(exit);
                }
            }
        }
    }

    fn interrupt(&self) -> MutexGuard<'_, Stop> {
        lock(&self.interrupt)
    }

    fn remember(&mut self, typed: &str) {
        if let (Ok(true), Some(path)) = (self.editor.add_history_entry(typed), history_file()) {
            _ = self.editor.append_history(&path);
        }
    }

    /// Answers one request, and tells whether that ends the conversation.
    fn answer(&mut self, Parsed { id, request }: Parsed) -> io::Result<Option<Exit>> {
        let (revision, format) = (self.engine.revision(), self.engine.options().format);
        let quitting = matches!(request, Ok(Request::Quit));
        let reply = match request.and_then(|request| self.engine.start(request)) {
            Ok(step) => self.finish(step, id.as_deref())?,
            Err(error) => Err(error),
        };
        if self.engine.options().format != format {
            self.use_format(self.engine.options().format);
        }
        if !self.engine.wants_analysis() {
            self.end_analysis()?;
        }
        self.write_reply(id.as_deref(), &reply)?;
        if self.engine.revision() != revision {
            self.show_game()?;
        }
        let failed = self.strict && reply.is_err();
        Ok(if failed { Some(Exit::Failed) } else { quitting.then_some(Exit::Done) })
    }

    fn finish(&mut self, step: Step, id: Option<&str>) -> io::Result<Result<Reply>> {
        Ok(match step {
            Step::Done(reply) => Ok(reply),
            Step::Job(job) => {
                let stop = self.interrupt().clone();
                let finished = job.run(&stop);
                if stop.is_raised() {
                    *self.interrupt() = Stop::default();
                    // The terminal has echoed ^C.
                    self.screen.line("")?;
                }
                self.engine.finish(finished)
            }
            Step::Analysis(analysis) => {
                self.end_analysis()?;
                let printer = self.editor.create_external_printer().ok();
                let format = self.engine.options().format;
                self.analysis = Some(Background::start(analysis, id, format, printer)?);
                Ok(Reply::default())
            }
        })
    }

    fn write_reply(&mut self, id: Option<&str>, reply: &Result<Reply>) -> io::Result<()> {
        let mut text = String::new();
        self.engine.options().format.write_reply(id, reply, &mut text);
        match reply {
            Ok(_) => self.screen.write(&text)?,
            Err(_) => self.screen.line(self.screen.tinted(text.trim_end(), Tint::Red))?,
        }
        if let Some(analysis) = &mut self.analysis {
            analysis.release();
        }
        Ok(())
    }

    /// Draws the board, and learns the moves to complete.
    fn show_game(&mut self) -> io::Result<()> {
        if let Some(vocabulary) = self.editor.helper_mut() {
            vocabulary.learn_moves(self.engine.send("moves").unwrap_or_default().fields());
        }
        match (self.engine.options().format, self.engine.send("board")) {
            (Format::Text, Ok(board)) => {
                self.screen.paragraph(board.body())?;
                self.screen.line("")
            }
            _ => Ok(()),
        }
    }

    fn end_analysis(&mut self) -> io::Result<()> {
        self.analysis.take().map_or(Ok(()), |analysis| self.screen.write(&analysis.end()))
    }
}
