//! Requests that take long. Each owns a copy of the game, so it can run on any thread.

use super::Reply;
use super::options::Options;
use crate::game::{Choice, Error, Fields, Result, Seat, Stop};
use crate::session::{Amendment, Limits, Sampling, Scope, SearchParams, Session};

/// A request whose reply takes a search.
pub(crate) struct Job {
    pub(super) task: Task,
    pub(super) snapshot: Snapshot,
}

#[derive(Debug)]
pub(super) enum Task {
    Go,
    Auto(usize),
    Amend(Amendment),
    Odds(Option<Seat>),
    Count(Option<Seat>),
    Sample(Sampling),
    Perft(u32),
    Review(Scope),
}

/// The copy of the game and its options that a job or an analysis works on.
pub(super) struct Snapshot {
    pub session: Box<dyn Session>,
    pub limits: Limits,
    pub options: Options,
}

/// The result of a job, for [`Engine::finish`](super::Engine::finish).
pub(crate) struct JobOutput {
    pub reply: Result<Reply>,
    /// The game as the job changed it.
    pub(super) changed: Option<Box<dyn Session>>,
}

/// A job that could not run.
impl From<Error> for JobOutput {
    fn from(error: Error) -> Self {
        Self { reply: Err(error), changed: None }
    }
}

impl Job {
    pub fn run(self, stop: &Stop) -> JobOutput {
        let Snapshot { mut session, limits, options } = self.snapshot;
        let params = &options.search_params(&limits, stop);
        let reply = match self.task {
            Task::Go => {
                session.go(params, &mut |_| {}).map(|choice| Reply::choice(choice, limits.explain))
            }
            Task::Auto(plies) => session
                .auto(plies, params)
                .map(|()| Reply::stating(session.last_move_fields(), session.state())),
            Task::Amend(ref amendment) => session
                .amend(amendment, stop)
                .map(|()| Reply::with_state(Fields::new(), session.as_ref())),
            Task::Odds(seat) => session.odds(seat, params).map(|odds| {
                let fields = Fields::new().with("exact", odds.exact).with("odds", odds.chances);
                Reply::new(odds.picture.render(options.color), fields)
            }),
            Task::Count(seat) => {
                session.count(seat, params).map(|count| Fields::new().with("count", count).into())
            }
            Task::Sample(ref sampling) => {
                session.sample(sampling, params).map(|lines| Reply::new(lines, Fields::new()))
            }
            Task::Review(ref scope) => session.review(scope, params).map(Reply::from),
            Task::Perft(depth) => {
                session.perft(depth, params).map(|nodes| Fields::new().with("nodes", nodes).into())
            }
        };
        let changes = matches!(self.task, Task::Auto(_) | Task::Amend(_));
        let changed = (changes && reply.is_ok()).then_some(session);
        JobOutput { reply, changed }
    }
}

/// An `analyze` that has been answered `ok`, and has yet to run.
pub(crate) struct Analysis {
    pub(super) snapshot: Snapshot,
    /// The id of the request, which each `info` line repeats.
    pub(super) id: Option<String>,
}

impl Analysis {
    /// Searches until a limit or `stop`, and reports the fields of each `info` line.
    pub fn run(self, stop: &Stop, report: &mut dyn FnMut(Fields)) {
        let Snapshot { session, limits, options } = self.snapshot;
        let params = SearchParams { open_ended: true, ..options.search_params(&limits, stop) };
        let info = |choice: Option<Choice<String>>, done: bool| {
            let mut fields = Fields::new();
            fields.add_some("id", self.id.clone());
            fields.add("ply", session.state().ply());
            fields.append(choice.map(|it| Reply::choice(it, true).fields).unwrap_or_default());
            fields.with("done", done)
        };
        let last = session.go(&params, &mut |so_far| report(info(Some(so_far), false)));
        report(info(last.ok(), true));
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
