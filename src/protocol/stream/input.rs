//! A blocking reader that can be waited for together with other events.
//!
//! A blocking read cannot be interrupted, so while a search runs the reader moves to another
//! thread for one read at a time. Otherwise it is read in place, which saves two context switches.

use std::io::{self, Read};
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::protocol::RequestQueue;

const BUFFER: usize = 32 * 1024;

pub(super) struct Input {
    /// `None` while a read is under way.
    reader: Option<Reader>,
    /// The way to the reading thread, which starts when it is first needed.
    thread: Option<Sender<Reader>>,
}

struct Reader {
    source: Box<dyn Read + Send>,
    buffer: Vec<u8>,
}

/// A finished read, which brings the reader back.
pub(super) struct Completion(Reader, io::Result<usize>);

impl Reader {
    fn read(mut self) -> Completion {
        loop {
            match self.source.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return Completion(self, result),
            }
        }
    }
}

impl Input {
    pub fn new(source: Box<dyn Read + Send>) -> Self {
        Self { reader: Some(Reader { source, buffer: vec![0; BUFFER] }), thread: None }
    }

    /// Reads on this thread, unless a read is under way.
    pub fn read(&mut self) -> Option<Completion> {
        self.reader.take().map(Reader::read)
    }

    /// Starts a read that completes on `channel`, unless one is under way.
    pub fn read_in_background<M>(&mut self, channel: &Sender<M>) -> io::Result<()>
    where
        M: From<Completion> + Send + 'static,
    {
        let Some(reader) = self.reader.take() else { return Ok(()) };
        let thread = match &self.thread {
            Some(thread) => thread,
            None => {
                let (channel, (thread, readers)) = (channel.clone(), mpsc::channel::<Reader>());
                thread::Builder::new().spawn(move || {
                    readers.into_iter().for_each(|reader| _ = channel.send(reader.read().into()));
                })?;
                self.thread.insert(thread)
            }
        };
        thread.send(reader).map_err(|_| io::Error::other("the reading thread has ended"))
    }

    /// Feeds what was read to `queue`.
    pub fn complete(&mut self, read: Completion, queue: &mut RequestQueue) -> io::Result<()> {
        let Completion(reader, length) = read;
        queue.feed(&reader.buffer[..length?]);
        self.reader = Some(reader);
        Ok(())
    }
}
