//! A child's pipes with time limits, on Unix: `poll`, so that no line passes through a thread.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

/// Gives the child a process group, by which its descendants are found.
pub(super) fn set_apart(command: &mut Command) {
    command.process_group(0);
}

pub(super) fn kill_descendants(child: &Child) {
    _ = killpg(Pid::from_raw(child.id().cast_signed()), Signal::SIGKILL);
}

pub(super) struct Sink(ChildStdin);

impl Sink {
    pub fn new(pipe: ChildStdin) -> io::Result<Self> {
        fcntl(&pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(Self(pipe))
    }

    /// Writes a part of `bytes`, which is empty if the pipe stayed full.
    pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                is_ready(&self.0, PollFlags::POLLOUT, patience).map(|_| 0)
            }
            written => written,
        }
    }
}

pub(super) struct Source {
    pipe: ChildStdout,
    chunk: Vec<u8>,
}

impl Source {
    pub fn new(pipe: ChildStdout) -> Self {
        Self { pipe, chunk: vec![0; 1 << 16] }
    }

    /// Appends what arrives in time, if anything does. The end of the output is an error.
    pub fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<()> {
        if is_ready(&self.pipe, PollFlags::POLLIN, patience)? {
            match self.pipe.read(&mut self.chunk)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => bytes.extend_from_slice(&self.chunk[..count]),
            }
        }
        Ok(())
    }
}

fn is_ready(pipe: &impl AsFd, event: PollFlags, patience: Duration) -> io::Result<bool> {
    let millis = patience.as_micros().div_ceil(1000);
    let timeout = PollTimeout::try_from(millis).unwrap_or(PollTimeout::MAX);
    match poll(&mut [PollFd::new(pipe.as_fd(), event)], timeout) {
        Err(nix::Error::EINTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}
