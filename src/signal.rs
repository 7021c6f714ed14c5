//! Signals, and their counterparts on a Windows console.
//!
//! They come through tokio, which alone of the signal crates keeps a process alive while it
//! cleans up after its Windows console is closed. A signal that has been caught stays caught
//! until the process ends, so a second Ctrl-C does what the first did.

use std::task::{Context, Poll};
use std::time::{Duration, Instant};
use std::{future, io, thread};

use tokio::runtime::{self, Runtime};
#[cfg(unix)]
use tokio::signal::unix::SignalKind;

use crate::game::Stop;

/// The longest that anything waits between two looks at its [`Stop`].
pub(crate) const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// A request to stop, from outside the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signal {
    /// Ctrl-C.
    Interrupt,
    /// `SIGTERM`, as from a service manager or `timeout`. On Windows, the system's shutdown.
    Terminate,
    /// `SIGHUP`: the terminal or console has closed. Catching it undoes `nohup`.
    Hangup,
}

/// One signal's stream. On Windows each has a type of its own.
type Listener = Box<dyn FnMut(&mut Context<'_>) -> Poll<Option<()>> + Send>;

impl Signal {
    fn listen(self) -> io::Result<Listener> {
        macro_rules! listener {
            ($unix:ident, $windows:ident) => {{
                #[cfg(unix)]
                let mut stream = tokio::signal::unix::signal(SignalKind::$unix())?;
                #[cfg(windows)]
                let mut stream = tokio::signal::windows::$windows()?;
                Box::new(move |context| stream.poll_recv(context))
            }};
        }
        Ok(match self {
            Self::Interrupt => listener!(interrupt, ctrl_c),
            Self::Terminate => listener!(terminate, ctrl_shutdown),
            Self::Hangup => listener!(hangup, ctrl_close),
        })
    }
}

/// The arrivals of some signals, for asynchronous code.
pub(crate) struct Signals(Vec<Listener>);

impl Signals {
    /// Catches `signals` from now on. It must be called within a tokio runtime.
    pub fn catch(signals: &[Signal]) -> io::Result<Self> {
        signals.iter().map(|signal| signal.listen()).collect::<io::Result<_>>().map(Self)
    }

    /// Waits for any of them.
    pub async fn recv(&mut self) {
        future::poll_fn(|context| {
            let arrived = self.0.iter_mut().any(|listener| listener(context).is_ready());
            if arrived { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }
}

/// Calls `handler` on a thread of its own whenever one of `signals` arrives, from now on.
///
/// If they cannot be caught, they keep their default action.
pub(crate) fn on(signals: &[Signal], handler: impl FnMut() + Send + 'static) {
    _ = spawn_handler(signals, Box::new(handler));
}

/// A flag that Ctrl-C, `SIGTERM` or a hangup raises from now on, instead of ending the process.
pub(crate) fn stop_flag() -> Stop {
    let stop = Stop::default();
    let (shared, signals) = (stop.clone(), [Signal::Interrupt, Signal::Terminate, Signal::Hangup]);
    on(if is_under_nohup() { &signals[..2] } else { &signals }, move || shared.raise());
    stop
}

/// Whether hangups were ignored when the process started.
#[cfg(target_os = "linux")]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    // `SIGHUP` is the lowest bit.
    ignored
        .and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|it| it & 1 == 1)
}

/// Other systems do not tell without `unsafe`, but `nohup` always takes stderr off the terminal.
#[cfg(not(target_os = "linux"))]
fn is_under_nohup() -> bool {
    cfg!(unix) && !io::IsTerminal::is_terminal(&io::stderr())
}

/// Sleeps for `duration`, or until `stop` is raised.
pub(crate) fn sleep(duration: Duration, stop: &Stop) {
    let started = Instant::now();
    while !stop.is_raised()
        && let Some(left) = duration.checked_sub(started.elapsed())
    {
        thread::sleep(left.min(STOP_CHECK_INTERVAL));
    }
}

/// Replaces the default or inherited action of `signal` with a handler that does nothing.
#[cfg(unix)]
pub(crate) fn discard(signal: rustix::process::Signal) -> io::Result<()> {
    let register = || tokio::signal::unix::signal(SignalKind::from_raw(signal.as_raw())).map(drop);
    match runtime::Handle::try_current() {
        Ok(_) => register(),
        Err(_) => new_runtime()?.block_on(async { register() }),
    }
}

fn spawn_handler(signals: &[Signal], mut handler: Box<dyn FnMut() + Send>) -> io::Result<()> {
    let runtime = new_runtime()?;
    let mut signals = runtime.block_on(async { Signals::catch(signals) })?;
    let thread = thread::Builder::new().name("signals".into()).spawn(move || {
        loop {
            runtime.block_on(signals.recv());
            handler();
        }
    });
    thread.map(drop)
}

fn new_runtime() -> io::Result<Runtime> {
    runtime::Builder::new_current_thread().enable_io().build()
}
