//! A child with its descendants: a process group on Unix, and a job object on Windows.

use std::any::Any;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};
use wait_timeout::ChildExt;

/// Dropping it kills every process in it. A terminal's Ctrl-C reaches none of them.
pub(super) struct ProcessTree {
    group: Box<dyn ChildWrapper>,
    watchdog: Option<Child>,
    killed: bool,
}

impl ProcessTree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        isolate(&mut command);
        let group = command.spawn()?;
        Ok(Self { watchdog: watchdog(group.id()), group, killed: false })
    }

    /// The process that was started.
    pub fn root(&mut self) -> &mut Child {
        let inner: &mut dyn Any = self.group.inner_mut();
        inner.downcast_mut().expect("the group is the only wrapper")
    }

    /// `None` while the root runs.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.root().try_wait().ok().flatten()
    }

    /// Waits for the root to exit. `None` if it still runs after `timeout`.
    pub fn wait_timeout(&mut self, timeout: Duration) -> Option<ExitStatus> {
        self.root().wait_timeout(timeout).ok().flatten()
    }

    pub fn kill(&mut self) {
        // Only once: afterwards the id may be another group's.
        if !std::mem::replace(&mut self.killed, true) {
            _ = self.group.start_kill();
            // The root may have moved to another group.
            _ = self.root().kill();
            _ = self.root().wait();
            _ = self.watchdog.as_mut().map(Child::wait);
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A member of `group` that kills it when its input ends, as that does however this process dies.
/// `PR_SET_PDEATHSIG` would need `unsafe` and Linux, and would not reach descendants.
#[cfg(unix)]
fn watchdog(group: u32) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read line; kill -s KILL 0"]).process_group(group.try_into().ok()?);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(windows)]
fn watchdog(_group: u32) -> Option<Child> {
    None
}

#[cfg(unix)]
fn isolate(command: &mut CommandWrap) {
    use std::sync::Once;

    // A parent can hand down `SIGCHLD` as ignored. Exit statuses would then be lost, and
    // wait-timeout, which chains to the previous handler, would call `SIG_IGN` as a function.
    static RESET: Once = Once::new();
    RESET.call_once(|| _ = crate::signal::discard(rustix::process::Signal::CHILD));
    command.wrap(process_wrap::std::ProcessGroup::leader());
}

#[cfg(windows)]
fn isolate(command: &mut CommandWrap) {
    use process_wrap::std::{CreationFlags, JobObject};
    use windows::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

    // A console sends Ctrl-C to all its processes, except those in a group of their own.
    command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject);
}
