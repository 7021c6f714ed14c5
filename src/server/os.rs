//! What the server asks of the operating system: ports, signals, open files and priorities.

use std::io;
use std::net::SocketAddr;
use std::num::NonZero;
use std::thread;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};

use crate::signal::{Signal, Signals};

/// Room for a whole class, or every client after a restart, to connect at once.
const BACKLOG: u32 = 4096;

/// What the system buffers for a connection, each way. Left to itself, it would take megabytes.
const SOCKET_BUFFER: u32 = 64 * 1024;

/// A peer that has vanished is probed after so long, and then at this interval, so that its seat
/// comes to count as absent.
const PROBE_AFTER: Duration = Duration::from_secs(30);
const PROBE_INTERVAL: Duration = Duration::from_secs(10);

/// Listens on `HOST:PORT`. Of a name's addresses it prefers IPv4, which more clients reach.
pub(crate) async fn bind(address: &str) -> io::Result<TcpListener> {
    let listener = async {
        let found = lookup_host(address).await?.min_by_key(SocketAddr::is_ipv6);
        let found = found.ok_or(io::ErrorKind::AddrNotAvailable)?;
        let socket = if found.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // So that a restart finds its port free. On Windows it would let others take the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SOCKET_BUFFER)?;
        socket.set_recv_buffer_size(SOCKET_BUFFER)?;
        socket.bind(found)?;
        socket.listen(BACKLOG)
    };
    listener.await.map_err(|error: io::Error| {
        io::Error::new(error.kind(), format!("cannot listen on {address}: {error}"))
    })
}

/// Prepares a connection that has been accepted. It works without any of this.
pub(super) fn tune(stream: &TcpStream) {
    _ = stream.set_nodelay(true);
    let probes = TcpKeepalive::new().with_time(PROBE_AFTER).with_interval(PROBE_INTERVAL);
    _ = SockRef::from(stream).set_tcp_keepalive(&probes);
    // No probe is sent while an event waits to be acknowledged.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(stream).set_tcp_user_timeout(Some(3 * PROBE_AFTER));
}

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Catches the signals that shut the server down. Always catching a hangup would undo `nohup`.
pub(super) fn shutdown_signals(on_hangup: bool) -> io::Result<Signals> {
    // Then a limit on the size of files fails a write, instead of ending the process.
    #[cfg(unix)]
    crate::signal::discard(rustix::process::Signal::XFSZ)?;
    let signals = [Signal::Interrupt, Signal::Terminate, Signal::Hangup];
    Signals::catch(if on_hangup { &signals } else { &signals[..2] })
}

/// Raises the limit on open files as far as is allowed, and gives it, or `usize::MAX` if unknown.
pub(crate) fn raise_open_files() -> usize {
    let limit = rlimit::increase_nofile_limit(u64::MAX);
    #[cfg(unix)]
    let limit = limit.or_else(|_| rlimit::Resource::NOFILE.get_soft());
    limit.ok().and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)
}

/// Lets other threads go first. Only Linux gives each thread a priority of its own this way.
///
/// From Linux 6.12 on, a thread that wakes preempts at once only one that has a longer time slice.
/// Under `bench server-greedy`, asking for that cuts a player's median wait to a third.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(crate) fn lower_thread_priority(nice: i32) {
    #[cfg(target_os = "linux")]
    {
        const SLICE: Duration = Duration::from_millis(4);
        let attributes = libc::sched_attr {
            size: size_of::<libc::sched_attr>() as u32,
            sched_policy: libc::SCHED_OTHER as u32,
            sched_flags: 0,
            sched_nice: rustix::process::nice(nice).unwrap_or(nice),
            sched_priority: 0,
            sched_runtime: SLICE.as_nanos() as u64,
            sched_deadline: 0,
            sched_period: 0,
        };
        // SAFETY: the kernel only reads `attributes`, as far as its `size` says. 0 is this thread.
        unsafe { libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0) };
    }
}

/// Gives each thread a heap of its own, if there is address space for that: glibc reserves 64 MiB
/// for each, and would abort the server at a limit of 1 GiB. Where threads share one, a thread of
/// the pool may hold its lock while it has no core. Under `bench server-greedy`, slow commits then
/// take six times as long in all.
pub(super) fn choose_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let space = rlimit::Resource::AS.get_soft().unwrap_or(0);
        let heaps = (space / (256 << 20)).clamp(1, 1024);
        // SAFETY: `mallopt` takes two integers, checks them itself, and holds the allocator's lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, heaps as libc::c_int) };
    }
}
