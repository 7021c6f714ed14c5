//! An `analyze` that reports above the prompt while the next request is typed.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use rustyline::ExternalPrinter;

use crate::game::SEARCH_STACK;
use crate::game::Stop;
use crate::protocol::{Analysis, Format, Notice};

pub(super) struct Background {
    stop: Stop,
    /// Nothing is printed while this is held, so that the `ok` comes first.
    gate: Option<Sender<()>>,
    /// Gives the lines that were not handed to the printer.
    search: JoinHandle<String>,
}

impl Background {
    /// Without a printer, as on a dumb terminal, only the last line is kept, for [`Self::end`].
    pub fn start(
        analysis: Analysis,
        id: Option<&str>,
        format: Format,
        printer: Option<impl ExternalPrinter + Send + 'static>,
    ) -> io::Result<Self> {
        let (gate, opened) = mpsc::channel();
        let (sender, lines) = mpsc::channel();
        let stop = Stop::default();
        let (switch, id) = (stop.clone(), id.map(str::to_owned));
        // The printer can block until the next prompt, so it gets a thread that nobody waits for.
        thread::Builder::new().spawn(move || relay(&opened, &lines, printer))?;
        let search = thread::Builder::new().stack_size(SEARCH_STACK).spawn(move || {
            let mut kept = String::new();
            analysis.run(id.as_deref(), &switch, &mut |info| {
                let mut line = String::new();
                format.write_notice(Notice::Info, info, &mut line);
                if switch.is_raised() || sender.send(line.clone()).is_err() {
                    kept = line;
                }
            });
            kept
        })?;
        Ok(Self { stop, gate: Some(gate), search })
    }

    /// Lets the reports through.
    pub fn release(&mut self) {
        self.gate = None;
    }

    /// Stops the search, and gives its last report if that has not been printed.
    pub fn end(self) -> String {
        self.stop.raise();
        self.search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn relay(opened: &Receiver<()>, lines: &Receiver<String>, printer: Option<impl ExternalPrinter>) {
    let Some(mut printer) = printer else { return };
    _ = opened.recv();
    // Reports that come faster than the terminal shows them give way to the newest.
    _ = lines.iter().try_for_each(|line| printer.print(lines.try_iter().last().unwrap_or(line)));
}
