//! A child's pipes with timeouts, where pipes cannot be polled: a thread for each.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

/// How many chunks may wait in each direction.
const QUEUE_LENGTH: usize = 16;

pub(super) struct PipeWriter(SyncSender<Vec<u8>>);

impl PipeWriter {
    pub fn new(mut pipe: ChildStdin) -> io::Result<Self> {
        let (sender, chunks) = sync_channel::<Vec<u8>>(QUEUE_LENGTH);
        thread::Builder::new()
            .spawn(move || chunks.iter().try_for_each(|chunk| pipe.write_all(&chunk)))?;
        Ok(Self(sender))
    }

    /// Writes a part of `bytes`, which is empty if the pipe stayed full.
    pub fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
            Err(TrySendError::Full(_)) => {
                thread::sleep(timeout.min(Duration::from_millis(1)));
                Ok(0)
            }
        }
    }
}

pub(super) struct PipeReader(Receiver<Vec<u8>>);

impl PipeReader {
    pub fn new(mut pipe: ChildStdout) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(QUEUE_LENGTH);
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut chunk)
                && sender.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self(chunks))
    }

    /// Appends what arrives in time, if anything does. The end of the output is an error.
    pub fn read(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        match self.0.recv_timeout(timeout) {
            Ok(chunk) => bytes.extend(chunk),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(ErrorKind::UnexpectedEof.into()),
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn bytes_pass_through_a_child_until_its_input_ends() {
        const TIMEOUT: Duration = Duration::from_secs(120);
        let mut command = Command::new("cat");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut writer = PipeWriter::new(child.stdin.take().unwrap()).unwrap();
        let (mut reader, mut bytes) =
            (PipeReader::new(child.stdout.take().unwrap()).unwrap(), Vec::new());
        reader.read(&mut bytes, Duration::ZERO).unwrap();
        assert_eq!(writer.write(b"isready\n", TIMEOUT).unwrap(), 8);
        drop(writer);
        while reader.read(&mut bytes, TIMEOUT).is_ok() {}
        assert_eq!(bytes, b"isready\n");
        assert!(child.wait().unwrap().success());
    }
}
