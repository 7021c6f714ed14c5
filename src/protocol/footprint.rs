//! Estimates of the memory that a connection's values take, by which a server keeps its accounts.

use super::{Analysis, Job, JobOutput, Reply};
use crate::game::{Fields, Value};

/// A value or a line beside its text: its place in a list, and the least block of the heap.
const ITEM: usize = 64;

impl Reply {
    /// Also more than its text takes, when each line starts with `prefix` bytes.
    pub(crate) fn footprint(&self, prefix: usize) -> usize {
        self.body.iter().map(|line| ITEM + prefix + line.len()).sum::<usize>() + of(&self.fields)
    }
}

fn of(fields: &Fields) -> usize {
    let contents = |value: &Value| match value {
        Value::Text(text) => text.len(),
        Value::List(items) => ITEM * items.len(),
        Value::Map(entries) => of(entries),
        _ => 0,
    };
    fields.iter().map(|(_, value)| ITEM + contents(value)).sum()
}

impl Job {
    pub(crate) fn footprint(&self) -> usize {
        self.snapshot.footprint()
    }
}

impl Analysis {
    pub(crate) fn footprint(&self) -> usize {
        self.snapshot.footprint()
    }
}

impl super::job::Snapshot {
    fn footprint(&self) -> usize {
        self.session.length().footprint() + ITEM * self.limits.moves.as_ref().map_or(0, Vec::len)
    }
}

impl JobOutput {
    pub(crate) fn footprint(&self) -> usize {
        self.game_footprint().unwrap_or(0) + self.reply.as_ref().map_or(0, |it| it.footprint(0))
    }

    /// That of the game which will replace the engine's, if the job has changed it.
    pub(crate) fn game_footprint(&self) -> Option<usize> {
        self.changed.as_ref().map(|session| session.length().footprint())
    }
}
