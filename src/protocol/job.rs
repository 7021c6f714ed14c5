//! Work that takes long. It owns a copy of the game, so it can run on any thread.

use std::sync::Arc;

use super::options::Options;
use super::{Host, Reply};
use crate::game::{Fields, Result, Seat, Stop};
use crate::session::{Amendment, Effort, Limits, Scope, Session};

/// A request whose reply must be worked out.
pub(crate) struct Job {
    pub(super) task: Task,
    pub(super) bench: Workbench,
}

#[derive(Debug)]
pub(super) enum Task {
    Go,
    Auto(usize),
    Amend(Amendment),
    Odds(Option<Seat>),
    Count(Option<Seat>),
    Perft(u32),
    Review(Scope),
}

/// What a job or an analysis works with.
pub(super) struct Workbench {
    pub session: Box<dyn Session>,
    pub limits: Limits,
    pub options: Options,
    pub host: Arc<dyn Host>,
}

/// What a job leaves for [`Engine::finish`](super::Engine::finish).
pub(crate) struct Finished {
    pub reply: Result<Reply>,
    /// The game as the job changed it.
    pub(super) changed: Option<Box<dyn Session>>,
}

impl Options {
    pub(crate) fn effort<'a>(
        &self,
        limits: &'a Limits,
        host: &'a dyn Host,
        stop: &'a Stop,
    ) -> Effort<'a> {
        let Self { level, prior, threads, .. } = *self;
        Effort { limits, level, prior, threads, open_ended: false, clock: host, stop }
    }
}

impl Job {
    pub fn run(self, stop: &Stop) -> Finished {
        let Workbench { mut session, limits, options, host } = self.bench;
        let effort = &options.effort(&limits, host.as_ref(), stop);
        let reply = match self.task {
            Task::Go => session.go(effort, &mut |_| {}).map(Reply::from),
            Task::Auto(plies) => session.auto(plies, effort).map(Reply::from),
            Task::Amend(ref amendment) => session.amend(amendment, stop).map(|()| {
                let mut state = Fields::new();
                session.add_state(&mut state);
                state.into()
            }),
            Task::Odds(seat) => session.odds(seat, effort).map(|odds| {
                let fields = Fields::new().with("exact", odds.exact).with("odds", odds.chances);
                Reply::new(odds.picture.render(options.color), fields)
            }),
            Task::Count(seat) => {
                session.count(seat, effort).map(|count| Fields::new().with("count", count).into())
            }
            Task::Review(ref scope) => session.review(scope, effort).map(Reply::from),
            Task::Perft(depth) => {
                session.perft(depth, effort).map(|nodes| Fields::new().with("nodes", nodes).into())
            }
        };
        let changes = matches!(self.task, Task::Auto(_) | Task::Amend(_));
        let changed = (changes && reply.is_ok()).then_some(session);
        Finished { reply, changed }
    }
}

/// An `analyze` that has been answered `ok`, and has yet to run.
pub(crate) struct Analysis(pub(super) Workbench);

impl Analysis {
    /// Thinks until a limit or `stop`, and reports the fields of each `info` line.
    pub fn run(self, id: Option<&str>, stop: &Stop, report: &mut dyn FnMut(Fields)) {
        let Workbench { session, limits, options, host } = self.0;
        let limits = Limits { explain: true, ..limits };
        let effort = Effort { open_ended: true, ..options.effort(&limits, host.as_ref(), stop) };
        let info = |choice: Fields, done: bool| {
            let mut fields: Fields = id.map(|id| ("id", id.to_owned())).into_iter().collect();
            fields.add("ply", session.state().ply());
            fields.append(choice);
            fields.with("done", done)
        };
        let last = session.go(&effort, &mut |so_far| report(info(so_far, false)));
        report(info(last.unwrap_or_default(), true));
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Code, Stop};
    use crate::protocol::Engine;

    #[test]
    fn an_amend_that_is_stopped_changes_nothing() {
        let (mut engine, stop) = (Engine::new(), Stop::default());
        engine.send("new seabattle variant=classic seat=1").unwrap();
        engine.send("move E5 result=miss").unwrap();
        let record = engine.send("record").unwrap();
        stop.raise();
        let amended = engine.execute_with("amend 1 result=hit".parse().unwrap(), &stop, drop);
        assert_eq!(amended.unwrap_err().code(), Code::Busy);
        assert_eq!(engine.send("record").unwrap().body(), record.body());
    }
}
