//! The input of a conversation. It is read in place when nothing else is awaited, and otherwise
//! lent to a thread for one read, since a blocking read cannot be interrupted.

use std::io::{self, Read};
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::Event;
use crate::protocol::Lines;

const CHUNK: usize = 32 * 1024;

pub(super) struct Source {
    pub lines: Lines,
    place: Place,
    /// The way to the reading thread, which starts at the first loan.
    borrower: Option<Sender<Reader>>,
}

enum Place {
    Here(Reader),
    Lent,
    Exhausted,
}

struct Reader {
    input: Box<dyn Read + Send>,
    buffer: Vec<u8>,
}

/// A reader on its way back, with the outcome of its one read.
pub(super) struct Loan(Reader, io::Result<usize>);

impl Reader {
    fn read(mut self) -> Loan {
        loop {
            match self.input.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return Loan(self, outcome),
            }
        }
    }
}

impl Source {
    pub fn new(input: Box<dyn Read + Send>) -> Self {
        let place = Place::Here(Reader { input, buffer: vec![0; CHUNK] });
        Self { lines: Lines::default(), place, borrower: None }
    }

    pub fn is_exhausted(&self) -> bool {
        matches!(self.place, Place::Exhausted)
    }

    /// Waits for input on this thread, or returns `false` if the reader is away.
    pub fn read_here(&mut self) -> io::Result<bool> {
        let Some(reader) = self.take_reader() else { return Ok(false) };
        self.take_back(reader.read())?;
        Ok(true)
    }

    /// Has the next input arrive as an event. It does nothing if that is under way already.
    pub fn lend(&mut self, events: &Sender<Event>) -> io::Result<()> {
        let Some(reader) = self.take_reader() else { return Ok(()) };
        let borrower = match &self.borrower {
            Some(borrower) => borrower,
            None => self.borrower.insert(start_borrower(events.clone())?),
        };
        borrower.send(reader).map_err(|_| io::Error::other("the reading thread has ended"))
    }

    pub fn take_back(&mut self, Loan(reader, outcome): Loan) -> io::Result<()> {
        match outcome? {
            0 => {
                self.lines.end();
                self.place = Place::Exhausted;
            }
            length => {
                self.lines.feed(&reader.buffer[..length]);
                self.place = Place::Here(reader);
            }
        }
        Ok(())
    }

    fn take_reader(&mut self) -> Option<Reader> {
        match std::mem::replace(&mut self.place, Place::Lent) {
            Place::Here(reader) => Some(reader),
            away => {
                self.place = away;
                None
            }
        }
    }
}

fn start_borrower(events: Sender<Event>) -> io::Result<Sender<Reader>> {
    let (borrower, loans) = mpsc::channel::<Reader>();
    thread::Builder::new().spawn(move || {
        loans.into_iter().for_each(|reader| _ = events.send(Event::Input(reader.read())));
    })?;
    Ok(borrower)
}
