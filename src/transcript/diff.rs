//! How the output differs from a transcript.

use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag, DiffOp};

use super::document::Edit;

/// After this long Myers' algorithm gives a diff that is correct but not minimal.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

/// A whole transcript, compared with one run.
#[derive(Default)]
pub(super) struct Comparison {
    pub differences: Vec<Difference>,
    /// What would make the document match the output.
    pub edits: Vec<Edit>,
    /// A failure that blessing cannot fix, such as a crash.
    pub fault: Option<String>,
}

/// One place where the output is not what the transcript has.
pub(crate) struct Difference {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// What was last sent before it.
    pub after: String,
    /// From the expected lines to the actual ones.
    pub diff: Vec<(ChangeTag, String)>,
}

/// How to turn `expected` into `actual`.
pub(super) fn compare(expected: &[&str], actual: &[&str]) -> Vec<DiffOp> {
    let deadline = Some(Instant::now() + DIFF_TIMEOUT);
    similar::capture_diff_slices_deadline(Algorithm::Myers, expected, actual, deadline)
}

/// The lines of a diff for one step of [`compare`].
pub(super) fn diff_lines(
    step: &DiffOp,
    expected: &[&str],
    actual: &[&str],
) -> Vec<(ChangeTag, String)> {
    let changes = step.iter_changes(expected, actual);
    changes.map(|change| (change.tag(), change.value().to_owned())).collect()
}
