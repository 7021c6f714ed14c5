//! An `analyze` that reports above the prompt while the next request is typed.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use rustyline::ExternalPrinter;

use crate::game::{SEARCH_STACK, Stop};
use crate::protocol::{Analysis, Format, Notice};

/// The line editor blocks the REPL's thread, so `info` lines go to its external printer.
pub(super) struct AnalysisThread {
    stop: Stop,
    /// Nothing is printed until this is dropped, so that the `ok` comes first.
    latch: Option<Sender<()>>,
    /// Gives the last line, if it was not handed to the printer.
    thread: JoinHandle<String>,
}

impl AnalysisThread {
    /// Without a printer, as on a dumb terminal, only the last line is kept, for [`Self::join`].
    pub fn spawn(
        analysis: Analysis,
        stop: Stop,
        format: Format,
        printer: Option<impl ExternalPrinter + Send + 'static>,
    ) -> io::Result<Self> {
        let (latch, released) = mpsc::channel();
        let (sender, lines) = mpsc::channel();
        // The printer can block until the next prompt, so it gets a detached thread.
        thread::Builder::new().spawn(move || print_lines(&released, &lines, printer))?;
        let search_stop = stop.clone();
        let thread = thread::Builder::new().stack_size(SEARCH_STACK).spawn(move || {
            let mut unprinted = String::new();
            analysis.run(&search_stop, &mut |info| {
                let mut line = String::new();
                format.write_notice(Notice::Info, info, &mut line);
                if search_stop.is_raised() || sender.send(line.clone()).is_err() {
                    unprinted = line;
                }
            });
            unprinted
        })?;
        Ok(Self { stop, latch: Some(latch), thread })
    }

    pub fn start_printing(&mut self) {
        self.latch = None;
    }

    /// Stops the search, and gives its last line if that has not been printed.
    pub fn join(self) -> String {
        self.stop.raise();
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn print_lines(
    released: &Receiver<()>,
    lines: &Receiver<String>,
    printer: Option<impl ExternalPrinter>,
) {
    let Some(mut printer) = printer else { return };
    _ = released.recv();
    // Of lines that come faster than the terminal shows them, only the newest is printed.
    _ = lines.iter().try_for_each(|line| printer.print(lines.try_iter().last().unwrap_or(line)));
}
