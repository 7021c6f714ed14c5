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
        Self::build(&env::current_exe()?, data)
    }

    /// The same for any build of Fogline.
    pub fn build(program: &Path, data: &Path) -> io::Result<Self> {
        Self::serve(Command::new(program).arg("serve"), data)
    }

    /// This program, for which a player who has just left may be claimed against.
    pub fn impatient(data: &Path) -> io::Result<Self> {
        Self::serve(Command::new(env::current_exe()?).args(["serve", "--max-absent", "10ms"]), data)
    }

    /// This program, and the address of its page.
    pub fn with_page(data: &Path) -> io::Result<(Self, SocketAddr)> {
        let (page, mut command) = (free_port()?, Command::new(env::current_exe()?));
        Ok((Self::serve(command.args(["serve", "--http", &page.to_string()]), data)?, page))
    }

    fn serve(command: &mut Command, data: &Path) -> io::Result<Self> {
        command.args(["--listen", "127.0.0.1:0", "--log", "error", "--data"]).arg(data);
        Self::start(command, |line| line.strip_prefix("listening on ")?.parse().ok())
    }

    /// Redis, syncing each write before it replies; `None` where it is not installed.
    pub fn redis(data: &Path) -> io::Result<Option<Self>> {
        let address = free_port()?;
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &address.port().to_string(), "--save", ""]);
        command.args(["--appendonly", "yes", "--appendfsync", "always", "--dir"]).arg(data);
        match Self::start(&mut command, |line| line.contains("Ready to accept").then_some(address))
        {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            started => started.map(Some),
        }
    }

    /// Waits for the line of output from which `listens_on` reads the server's address.
    fn start(
        command: &mut Command,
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
        self.status_in_mib("VmHWM:")
    }

    /// The same for now.
    pub fn memory(&self) -> Option<f64> {
        self.status_in_mib("VmRSS:")
    }

    /// Limits the memory that it can write to, which it aborts to exceed, and tells whether the system can.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn cap_memory(&self, bytes: u64) -> io::Result<bool> {
        #[cfg(target_os = "linux")]
        rlimit::prlimit(self.child.id() as _, rlimit::Resource::DATA, Some((bytes, bytes)), None)?;
        Ok(cfg!(target_os = "linux"))
    }

    fn status_in_mib(&self, label: &str) -> Option<f64> {
        let status = self.proc_file("status")?;
        let kib = status.split_once(label)?.1.split_whitespace().next()?;
        Some(kib.parse::<f64>().ok()? / 1024.0)
    }

    fn proc_file(&self, file: &str) -> Option<String> {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).ok()
    }
}

fn free_port() -> io::Result<SocketAddr> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
