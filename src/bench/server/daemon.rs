//! A server in a process of its own, and what it costs.

use std::io::{self, BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

/// Linux counts processor time in these.
const TICK: Duration = Duration::from_millis(10);

/// It is killed without warning when dropped.
pub(super) struct Daemon {
    child: Child,
    pub address: SocketAddr,
}

impl Daemon {
    /// This program, with its default limits.
    pub fn fogline(data: &Path) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["serve", "--listen", "127.0.0.1:0", "--log", "error", "--data"]).arg(data);
        Self::start(command, |line| line.strip_prefix("listening on ")?.parse().ok())
    }

    /// Redis, syncing each write before it replies; `None` where it is not installed.
    pub fn redis(data: &Path) -> io::Result<Option<Self>> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &address.port().to_string(), "--save", ""]);
        command.args(["--appendonly", "yes", "--appendfsync", "always", "--dir"]).arg(data);
        match Self::start(command, |line| line.contains("Ready to accept").then_some(address)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            started => started.map(Some),
        }
    }

    /// Waits for the line of output that `announces` where the server listens.
    fn start(
        mut command: Command,
        announces: impl Fn(&str) -> Option<SocketAddr>,
    ) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let output = child.stdout.as_mut().into_iter().flat_map(|out| BufReader::new(out).lines());
        let Some(address) = output.map_while(Result::ok).find_map(|line| announces(&line)) else {
            let (program, status) = (command.get_program().display(), child.wait()?);
            return Err(io::Error::other(format!("{program} did not start ({status})")));
        };
        Ok(Self { child, address })
    }

    /// The processor time of all its threads so far, where the system tells it.
    pub fn processor_time(&self) -> Option<Duration> {
        let stat = self.about("stat")?;
        let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| Some(TICK * ticks.parse().ok()?)).sum()
    }

    /// The most memory that it has had resident, in MiB, where the system tells it.
    pub fn peak_memory(&self) -> Option<f64> {
        let status = self.about("status")?;
        let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kib.parse::<f64>().ok()? / 1024.0)
    }

    fn about(&self, file: &str) -> Option<String> {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).ok()
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
