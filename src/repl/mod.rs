//! The REPL: the request loop with line editing, history, completion, and the board after a move.

mod analysis;
mod completion;
mod fit;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{env, io, mem};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use self::analysis::AnalysisThread;
use self::completion::Completions;
use crate::game::{Code, Result, Stop, Tint};
use crate::protocol::{
    Analysis, Engine, Event, Exit, Format, Frontend, Interest, Job, Reply, Request, RequestLoop,
    RequestQueue, Settings, Step,
};
use crate::session::{Catalog, Drawing};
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

struct Repl {
    engine: Engine,
    editor: Editor<Completions, FileHistory>,
    screen: Screen,
    output: String,
    /// The flag that Ctrl-C raises. It is replaced after each input and each interrupted job.
    interrupt: Arc<Mutex<Stop>>,
    /// A job that has yet to run. It runs on this thread, since nothing can be typed meanwhile.
    job: Option<(Job, Stop)>,
    analysis: Option<AnalysisThread>,
    /// The format that the option `color` was last set for.
    format: Format,
    /// The revision of the game that was last shown.
    revision: u64,
    /// What the request that is being answered has for a body.
    body: Body,
}

#[derive(Clone, Copy, PartialEq)]
enum Body {
    Grids,
    /// The same as its long fields, in words.
    Review,
    Other,
}

/// Answers what is typed, until `quit` or Ctrl-D. With `strict`, the first error ends it.
pub(crate) fn run(catalog: Catalog, format: Format, strict: bool) -> io::Result<Exit> {
    let mut repl = Repl::new(catalog, format).map_err(editor_failure)?;
    repl.set_format(format);
    let interrupt = Arc::clone(&repl.interrupt);
    signal::on(&[Signal::Interrupt], move || lock(&interrupt).raise());
    repl.screen.line(GREETING)?;
    pollster::block_on(RequestLoop::new(&mut repl, RequestQueue::default()).run(strict))
}

/// `FOGLINE_HISTORY`, where an empty value means no file, or else a file in the home folder.
fn history_file() -> Option<PathBuf> {
    match env::var_os("FOGLINE_HISTORY") {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => env::home_dir().map(|home| home.join(".fogline_history")),
    }
}

impl Frontend for Repl {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn output(&mut self) -> &mut String {
        &mut self.output
    }

    async fn dispatch(&mut self, request: Result<Request>) -> Result<Step> {
        self.body = match request {
            Ok(Request::Board(_) | Request::Odds(_)) => Body::Grids,
            Ok(Request::Review(..)) => Body::Review,
            _ => Body::Other,
        };
        self.engine.start(request?)
    }

    fn spawn_job(&mut self, job: Job, stop: Stop) -> Result<()> {
        self.job = Some((job, stop));
        Ok(())
    }

    fn spawn_analysis(&mut self, analysis: Analysis, stop: Stop) -> Result<()> {
        let printer = self.editor.create_external_printer().ok();
        let thread = AnalysisThread::spawn(analysis, stop, self.format, printer);
        let failed = |error| Code::Busy.because(format!("cannot start a search: {error}"));
        self.analysis = Some(thread.map_err(failed)?);
        Ok(())
    }

    async fn wait(&mut self, interest: Interest, queue: &mut RequestQueue) -> io::Result<Event> {
        match self.job.take() {
            Some((job, stop)) => self.run_job(job, &stop),
            None if interest.input => self.prompt(queue),
            None => self.join_analysis(),
        }
    }

    async fn reply(&mut self, id: Option<String>, reply: Result<Reply>) -> io::Result<()> {
        let reply = &reply;
        self.buffer_reply(id.as_deref(), reply);
        if self.format != self.engine.options().format {
            self.set_format(self.engine.options().format);
        }
        let (text, (columns, rows)) = (mem::take(&mut self.output), self.screen_size());
        let text = match reply {
            Ok(reply) if self.format == Format::Text => self.fitted(text, reply, columns),
            Ok(_) => text,
            Err(_) => self.screen.tinted(text.trim_end(), Tint::Red) + "\n",
        };
        let board = fit::side_by_side(&self.changed_board(), columns);
        let board =
            if board.is_empty() { String::new() } else { format!("\n{}\n\n", board.join("\n")) };
        // A board that would push the reply off the screen goes above it.
        let height = board.lines().count() + text.len().div_ceil(columns);
        self.screen.write(&if height < rows { text + &board } else { board + &text })?;
        if let Some(analysis) = &mut self.analysis {
            analysis.start_printing();
        }
        Ok(())
    }
}

impl Repl {
    fn new(catalog: Catalog, format: Format) -> rustyline::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List);
        let mut editor = Editor::with_config(config.max_history_size(HISTORY_LINES)?.build())?;
        editor.set_helper(Some(Completions::new(&catalog)));
        // History is a convenience: a file that is missing or cannot be written stops nothing.
        if let Some(path) = history_file() {
            _ = editor.load_history(&path);
        }
        let engine = Engine::with_catalog(catalog);
        Ok(Self {
            revision: engine.revision(),
            engine,
            editor,
            screen: Screen::new(),
            output: String::new(),
            interrupt: Arc::default(),
            job: None,
            analysis: None,
            format,
            body: Body::Other,
        })
    }

    /// Pictures have colour in text only, since JSON would spell out the escapes.
    fn set_format(&mut self, format: Format) {
        let color = Some(self.screen.color && format == Format::Text);
        let settings = Settings { format: Some(format), color, ..Settings::default() };
        _ = self.engine.execute(Request::Set(settings));
        self.format = format;
    }

    /// Reads one input, which has several lines if it was pasted.
    fn prompt(&mut self, queue: &mut RequestQueue) -> io::Result<Event> {
        let typed = match self.editor.readline(PROMPT) {
            Ok(typed) => typed,
            Err(ReadlineError::Eof) => {
                queue.feed(&[]);
                return Ok(Event::Input);
            }
            Err(ReadlineError::Interrupted) => return self.join_analysis(),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                // The parser refuses this as it does bytes that are not UTF-8.
                "\0".to_owned()
            }
            Err(error) => return Err(editor_failure(error)),
        };
        *lock(&self.interrupt) = Stop::default();
        if let (Ok(true), Some(path)) = (self.editor.add_history_entry(&typed), history_file()) {
            _ = self.editor.append_history(&path);
        }
        queue.feed((typed + "\n").as_bytes());
        Ok(Event::Input)
    }

    /// `stop` is raised if a `stop` was pasted with the job. Otherwise only Ctrl-C ends it.
    fn run_job(&mut self, job: Job, stop: &Stop) -> io::Result<Event> {
        let interrupt = lock(&self.interrupt).clone();
        let output = job.run(if stop.is_raised() { stop } else { &interrupt });
        if interrupt.is_raised() {
            *lock(&self.interrupt) = Stop::default();
            // The terminal has echoed ^C.
            self.screen.line("")?;
        }
        Ok(Event::JobDone(output))
    }

    fn join_analysis(&mut self) -> io::Result<Event> {
        if let Some(analysis) = self.analysis.take() {
            self.screen.write(&analysis.join())?;
        }
        Ok(Event::AnalysisDone)
    }

    /// Columns and rows.
    fn screen_size(&mut self) -> (usize, usize) {
        let size = self.editor.dimensions().filter(|&(columns, rows)| columns > 0 && rows > 0);
        size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
    }

    /// The reply that was written as `text`, as it best fits the screen.
    fn fitted(&self, text: String, reply: &Reply, columns: usize) -> String {
        let id = text.strip_prefix('@').and_then(|rest| rest.split(' ').next());
        let (mut fitted, mut reply) = (String::new(), fit::shortened(reply));
        match self.body {
            Body::Other => return text,
            Body::Review => {}
            // Without the bar before each line, which leaves room for three boards of Stratego.
            Body::Grids => {
                fitted = fit::side_by_side(&mem::take(&mut reply.body), columns).join("\n") + "\n"
            }
        }
        Format::Text.write_reply(id, &Ok(reply), &mut fitted);
        fitted
    }

    /// The board, if the game has changed since it was last shown. Tab then follows that game.
    fn changed_board(&mut self) -> Vec<String> {
        if mem::replace(&mut self.revision, self.engine.revision()) == self.revision {
            return Vec::new();
        }
        if let (Some(completions), Ok(session)) = (self.editor.helper_mut(), self.engine.session())
        {
            completions.moves = session.moves(None).unwrap_or_default();
            completions.playing = Some(session.names().game.into());
        }
        match (self.format, self.engine.execute(Request::Board(Drawing::default()))) {
            (Format::Text, Ok(board)) => board.body,
            _ => Vec::new(),
        }
    }
}
