//! A child process on a pseudo-terminal, and whether it is reading from it.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, ExitStatus};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{mem, thread};

use pty_process::blocking::Command;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::termios::{LocalModes, tcgetattr, ttyname};

use super::Program;
use super::reading::Reading;

/// How long a program has to take a line that it is offered, and how often that is checked.
const OFFER_TIMEOUT: Duration = Duration::from_millis(20);
const OFFER_CHECK_INTERVAL: Duration = Duration::from_micros(100);

/// A program that leads a session on a terminal of 80 by 24. Dropping it kills the session.
pub(crate) struct Pty {
    child: Child,
    master: pty_process::blocking::Pty,
    /// The program's side, opened again so that it can be non-blocking for us alone.
    slave: File,
    /// Output that has been read, and not yet handed out.
    received: Vec<u8>,
    /// Whether the program has been seen blocked in a read.
    has_blocked: bool,
    killed: bool,
}

impl Pty {
    pub fn spawn(program: &Program) -> io::Result<Self> {
        // With `SIGCHLD` inherited as ignored, the exit status would be lost.
        static RESET: Once = Once::new();
        RESET.call_once(|| _ = crate::signal::discard(Signal::CHILD));

        let (master, pts) = pty_process::blocking::open().map_err(io::Error::other)?;
        master.resize(pty_process::Size::new(24, 80)).map_err(io::Error::other)?;
        ioctl_fionbio(&master, true)?;
        let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let slave = rustix::fs::open(ttyname(&pts, Vec::new())?, flags, Mode::empty())?.into();
        // The same terminal at a desk and in CI, and one on which programs draw the least.
        let command = Command::from(program.command()).env("TERM", "dumb");
        let child = command.env_remove("COLUMNS").env_remove("LINES").spawn(pts);
        let child = child.map_err(io::Error::other)?;
        Ok(Self { child, master, slave, received: Vec::new(), has_blocked: false, killed: false })
    }

    /// The output that is there, or that arrives in time. It is empty if none does.
    pub fn read(&mut self, timeout: Duration) -> io::Result<Vec<u8>> {
        if self.received.is_empty() && is_readable(&self.master, timeout)? {
            self.received = available(&self.master)?;
        }
        Ok(mem::take(&mut self.received))
    }

    pub fn reading(&mut self) -> io::Result<Reading> {
        if is_readable(&self.slave, Duration::ZERO)? {
            return Ok(Reading::No);
        }
        // Linux lets one reader at a time wait on a terminal, and refuses even an empty read
        // meanwhile. Elsewhere an empty read just succeeds.
        if rustix::io::read(&self.slave, &mut [0; 0]) == Err(Errno::AGAIN) {
            self.has_blocked = true;
            return Ok(Reading::Yes);
        }
        // A line editor leaves canonical mode, and waits in `select`, which does not show.
        let would_show = self.has_blocked && self.has_mode(LocalModes::ICANON)?;
        Ok(if would_show { Reading::No } else { Reading::Maybe })
    }

    /// Types `line` and Enter.
    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.master.write_all(format!("{line}\r").as_bytes())
    }

    /// Types Ctrl-D.
    pub fn type_end(&mut self) -> io::Result<()> {
        self.master.write_all(b"\x04")
    }

    /// Types `line`, and tells whether the program took it. If not, it is as if never typed.
    pub fn offer_line(&mut self, line: &str) -> io::Result<bool> {
        let (is_echoed, started) = (self.has_mode(LocalModes::ECHO)?, Instant::now());
        self.type_line(line)?;
        while is_readable(&self.slave, Duration::ZERO)? && started.elapsed() < OFFER_TIMEOUT {
            thread::sleep(OFFER_CHECK_INTERVAL);
        }
        let is_whole = ioctl_fionread(&self.slave)? > line.len() as u64;
        if !is_whole || available(&self.slave)?.is_empty() {
            return Ok(true);
        }
        let echo = format!("{line}\r\n");
        self.received.extend(available(&self.master)?);
        if is_echoed && let Some(at) = memchr::memmem::rfind(&self.received, echo.as_bytes()) {
            self.received.drain(at..at + echo.len());
        }
        Ok(false)
    }

    /// The status, if the program has exited. What it left running is then killed.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?.inspect(|_| self.kill()))
    }

    fn has_mode(&self, mode: LocalModes) -> io::Result<bool> {
        Ok(tcgetattr(&self.slave)?.local_modes.contains(mode))
    }

    fn kill(&mut self) {
        // Only once: afterwards the id may be another session's.
        if !mem::replace(&mut self.killed, true) {
            let leader = Pid::from_child(&self.child);
            _ = kill_process_group(leader, Signal::KILL);
            #[cfg(target_os = "linux")]
            kill_other_groups(leader);
            _ = self.child.wait();
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A shell's jobs have groups of their own, and no call signals a whole session.
#[cfg(target_os = "linux")]
fn kill_other_groups(session: Pid) {
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let stat = std::fs::read(entry.path().join("stat")).unwrap_or_default();
        // After the name come the state, the parent, the group and the session.
        let fields = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        let fields = String::from_utf8_lossy(fields);
        let mut ids = fields.split_whitespace().skip(2).map(|id| Pid::from_raw(id.parse().ok()?));
        if let (Some(Some(group)), Some(Some(leader))) = (ids.next(), ids.next())
            && leader == session
        {
            _ = kill_process_group(group, Signal::KILL);
        }
    }
}

/// What can be read without waiting, up to more than a terminal holds.
fn available(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match source.take(1 << 17).read_to_end(&mut bytes) {
        Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
        _ => Ok(bytes),
    }
}

fn is_readable(side: &impl AsFd, timeout: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(side, PollFlags::IN)], Some(&timeout)) {
        Err(Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn output_until(pty: &mut Pty, end: &str) -> String {
        let mut output = String::new();
        while !output.ends_with(end) {
            let more = pty.read(Duration::from_secs(120)).unwrap();
            assert!(!more.is_empty(), "no {end:?} in {output:?}");
            output += str::from_utf8(&more).unwrap();
        }
        output
    }

    #[test]
    fn a_line_that_is_not_taken_leaves_no_trace() {
        let script = "printf 'busy '; kill -STOP $$; read -r line; echo \"got $line.\"";
        let mut pty = Pty::spawn(&Program::new("sh", ["-c", script])).unwrap();
        let pid = Pid::from_child(&pty.child);
        rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::UNTRACED).unwrap();
        assert!(!pty.offer_line("early").unwrap());
        assert_eq!(pty.reading().unwrap(), Reading::Maybe);
        kill_process_group(pid, Signal::CONT).unwrap();
        pty.type_line("late").unwrap();
        assert_eq!(output_until(&mut pty, ".\r\n"), "busy late\r\ngot late.\r\n");
    }
}
