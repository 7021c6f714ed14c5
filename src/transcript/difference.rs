//! One place where the output was not what a transcript has, and its diff.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag};

/// After this long a diff settles for being right without being short.
const DIFF_TIME: Duration = Duration::from_secs(2);

pub(crate) struct Difference {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// What was last sent before it.
    pub after: String,
    /// The lines of the diff, each with `-` if expected and missing, `+` if unexpected, or a space.
    pub diff: Vec<(char, String)>,
}

/// How to turn `expected` into `actual`.
pub(super) fn compare(expected: &[&str], actual: &[&str]) -> Vec<DiffOp> {
    let deadline = Some(Instant::now() + DIFF_TIME);
    similar::capture_diff_slices_deadline(Algorithm::Myers, expected, actual, deadline)
}

/// The lines of a diff for one step of [`compare`].
pub(super) fn diff_lines(step: &DiffOp, expected: &[&str], actual: &[&str]) -> Vec<(char, String)> {
    let marked = |sign, lines: &[&str]| lines.iter().map(|&l| (sign, l.to_owned())).collect();
    let (old, new) = (&expected[step.old_range()], &actual[step.new_range()]);
    match step.tag() {
        DiffTag::Equal => marked(' ', old),
        _ => [marked('-', old), marked('+', new)].concat::<(char, String)>(),
    }
}
