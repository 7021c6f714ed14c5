//! A server in a process of its own, and what it costs.

use std::io::{self, BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

/// Linux counts processor time in these.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// It is killed without warning when dropped.
pub(super) struct ServerProcess {
    child: Child,
    pub address: SocketAddr,
}

impl ServerProcess {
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

    /// Waits for the line of output from which `listens_on` reads the server's address.
    fn start(
        mut command: Command,
        listens_on: impl Fn(&str) -> Option<SocketAddr>,
    ) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let output = child.stdout.as_mut().into_iter().flat_map(|out| BufReader::new(out).lines());
        let Some(address) = output.map_while(Result::ok).find_map(|line| listens_on(&line)) else {
            let (program, status) = (command.get_program().display(), child.wait()?);
            return Err(io::Error::other(format!("{program} did not start ({status})")));
        };
        Ok(Self { child, address })
    }

    /// The processor time of all its threads so far, where the system tells it.
    pub fn cpu_time(&self) -> Option<Duration> {
        let stat = self.proc_file("stat")?;
        let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| Some(CLOCK_TICK * ticks.parse().ok()?)).sum()
    }

    /// The most memory that it has had resident, in MiB, where the system tells it.
    pub fn peak_memory(&self) -> Option<f64> {
        let status = self.proc_file("status")?;
        let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kib.parse::<f64>().ok()? / 1024.0)
    }

    fn proc_file(&self, file: &str) -> Option<String> {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).ok()
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
