//! A child's pipes with timeouts, on Unix: `poll`, so that no line passes through a thread.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

pub(super) struct PipeWriter(ChildStdin);

impl PipeWriter {
    pub fn new(pipe: ChildStdin) -> io::Result<Self> {
        ioctl_fionbio(&pipe, true)?;
        Ok(Self(pipe))
    }

    /// Writes a part of `bytes`, which is empty if the pipe stayed full.
    pub fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                is_ready(&self.0, PollFlags::OUT, timeout).map(|_| 0)
            }
            written => written,
        }
    }
}

pub(super) struct PipeReader {
    pipe: ChildStdout,
    chunk: Vec<u8>,
}

impl PipeReader {
    pub fn new(pipe: ChildStdout) -> io::Result<Self> {
        Ok(Self { pipe, chunk: vec![0; 1 << 16] })
    }

    /// Appends what arrives in time, if anything does. The end of the output is an error.
    pub fn read(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        if is_ready(&self.pipe, PollFlags::IN, timeout)? {
            match self.pipe.read(&mut self.chunk)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => bytes.extend_from_slice(&self.chunk[..count]),
            }
        }
        Ok(())
    }
}

fn is_ready(pipe: &impl AsFd, event: PollFlags, timeout: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(pipe, event)], Some(&timeout)) {
        Err(Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}
