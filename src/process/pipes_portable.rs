//! A child's pipes with time limits, where pipes cannot be polled: a thread for each.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

/// How many chunks may wait in each direction.
const BACKLOG: usize = 16;

pub(super) fn set_apart(_command: &mut Command) {}

#[cfg_attr(unix, expect(dead_code, reason = "only Windows has taskkill"))]
pub(super) fn kill_descendants(child: &Child) {
    let mut command = Command::new("taskkill");
    command.args(["/F", "/T", "/PID", &child.id().to_string()]);
    _ = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
}

pub(super) struct Sink(SyncSender<Vec<u8>>);

impl Sink {
    pub fn new(mut pipe: ChildStdin) -> io::Result<Self> {
        let (sender, chunks) = sync_channel::<Vec<u8>>(BACKLOG);
        thread::Builder::new()
            .spawn(move || chunks.iter().try_for_each(|chunk| pipe.write_all(&chunk)))?;
        Ok(Self(sender))
    }

    /// Writes a part of `bytes`, which is empty if the pipe stayed full.
    pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
            Err(TrySendError::Full(_)) => {
                thread::sleep(patience.min(Duration::from_millis(1)));
                Ok(0)
            }
        }
    }
}

pub(super) struct Source(Receiver<Vec<u8>>);

impl Source {
    pub fn new(mut pipe: ChildStdout) -> Self {
        let (sender, chunks) = sync_channel(BACKLOG);
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut chunk)
                && sender.send(chunk[..count].to_vec()).is_ok()
            {}
        });
        Self(chunks)
    }

    /// Appends what arrives in time, if anything does. The end of the output is an error.
    pub fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<()> {
        match self.0.recv_timeout(patience) {
            Ok(chunk) => bytes.extend(chunk),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(ErrorKind::UnexpectedEof.into()),
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn bytes_pass_through_a_child_until_its_input_ends() {
        const PATIENCE: Duration = Duration::from_secs(120);
        let mut command = Command::new("cat");
        set_apart(&mut command);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut sink = Sink::new(child.stdin.take().unwrap()).unwrap();
        let (mut source, mut bytes) = (Source::new(child.stdout.take().unwrap()), Vec::new());
        source.read(&mut bytes, Duration::ZERO).unwrap();
        assert_eq!(sink.write(b"isready\n", PATIENCE).unwrap(), 8);
        drop(sink);
        while source.read(&mut bytes, PATIENCE).is_ok() {}
        assert_eq!(bytes, b"isready\n");
        assert!(child.wait().unwrap().success());
    }
}
