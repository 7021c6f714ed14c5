//! How the output differs from a transcript, and the edits that would mend the transcript.

use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag};

use super::alignment::{self, align};
use super::document::Edit;
use super::pattern::Expected;

/// After this long Myers' algorithm gives a diff that is correct but not minimal.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

/// The lines of output that are shown before and after a difference.
const CONTEXT: usize = 3;

type Step<'a> = alignment::Step<'a, Expected<'a>>;

/// What a run wrote, up to its end.
#[derive(Default)]
pub(crate) struct Output {
    pub lines: Vec<String>,
    /// A failure that blessing cannot fix, such as a crash.
    pub fault: Option<String>,
}

/// A whole transcript, compared with one run.
#[derive(Default)]
pub(crate) struct Comparison {
    pub differences: Vec<Difference>,
    pub fault: Option<String>,
    /// What would make the document match the output.
    pub(super) edits: Vec<Edit>,
}

impl Comparison {
    pub fn passed(&self) -> bool {
        self.differences.is_empty() && self.fault.is_none()
    }
}

/// A reply, or a turn of a dialogue, that is not what the transcript has.
pub(crate) struct Difference {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// What was last sent before it.
    pub after: String,
    /// From the expected lines to the actual ones, with some of the output around them.
    pub diff: Vec<(ChangeTag, String)>,
}

/// Expected lines, aligned with the output.
pub(super) struct Diff<'a>(Vec<Step<'a>>);

impl<'a> Diff<'a> {
    pub fn new(expected: &[Expected<'a>], actual: &'a [String]) -> Self {
        let actual: Vec<&str> = actual.iter().map(String::as_str).collect();
        Self(align(expected, &actual).unwrap_or_else(|| align_in_pieces(expected, &actual)))
    }

    /// It is at the line `otherwise` if it comes after all that was expected.
    pub fn difference(&self, after: String, otherwise: usize) -> Difference {
        let is_change = |step: &Step| !matches!(step, Step::Matched(_) | Step::Kept(_));
        let first = self.0.iter().position(is_change).unwrap_or(self.0.len());
        let end = self.0.iter().rposition(is_change).map_or(first, |last| last + 1);
        let line = self.0[first..].iter().find_map(expected_of).map_or(otherwise, |it| it.index);

        let mut diff: Vec<_> =
            self.0[..first].iter().rev().filter_map(shown).take(CONTEXT).collect();
        diff.reverse();
        for run in self.0[first..end].chunk_by(|a, b| is_change(a) == is_change(b)) {
            let removed = run.iter().filter(|step| is_change(step)).filter_map(expected_of);
            diff.extend(removed.map(|expected| (ChangeTag::Delete, expected.text.to_owned())));
            diff.extend(run.iter().filter_map(shown));
        }
        diff.extend(self.0[end..].iter().filter_map(shown).take(CONTEXT));
        Difference { line: line + 1, after, diff }
    }

    /// New lines go under the expected line before them, and those before any go at `start`.
    pub fn edits(&self, start: usize) -> Vec<Edit> {
        let (mut edits, mut next) = (Vec::new(), start);
        for step in &self.0 {
            next = expected_of(step).map_or(next, |expected| expected.index + 1);
            match *step {
                Step::Changed(old, line) => {
                    edits.push((old.index..next, Some(old.rewritten(line))))
                }
                Step::Missing(old) => edits.push((old.index..next, None)),
                Step::Extra(line) => edits.push((next..next, Some(line.to_owned()))),
                Step::Matched(_) | Step::Kept(_) => {}
            }
        }
        edits
    }
}

fn expected_of<'a>(step: &Step<'a>) -> Option<Expected<'a>> {
    match *step {
        Step::Kept(expected) | Step::Changed(expected, _) | Step::Missing(expected) => {
            Some(expected)
        }
        Step::Matched(_) | Step::Extra(_) => None,
    }
}

/// A step's line of output, as a diff shows it.
fn shown(step: &Step) -> Option<(ChangeTag, String)> {
    match *step {
        Step::Matched(line) => Some((ChangeTag::Equal, line.to_owned())),
        Step::Changed(_, line) | Step::Extra(line) => Some((ChangeTag::Insert, line.to_owned())),
        Step::Kept(_) | Step::Missing(_) => None,
    }
}

/// For thousands of lines on both sides: finds the equal ones first, and aligns what is between.
fn align_in_pieces<'a>(expected: &[Expected<'a>], actual: &[&'a str]) -> Vec<Step<'a>> {
    let texts: Vec<&str> = expected.iter().map(|expected| expected.text).collect();
    let deadline = Some(Instant::now() + DIFF_TIMEOUT);
    let mut steps = Vec::new();
    for piece in similar::capture_diff_slices_deadline(Algorithm::Myers, &texts, actual, deadline) {
        let (expected, actual) = (&expected[piece.old_range()], &actual[piece.new_range()]);
        if piece.tag() == similar::DiffTag::Equal {
            let pairs = expected.iter().zip(actual);
            steps.extend(pairs.flat_map(|(&old, line)| [Step::Matched(line), Step::Kept(old)]));
        } else if let Some(aligned) = align(expected, actual) {
            steps.extend(aligned);
        } else {
            steps.extend(expected.iter().copied().map(Step::Missing));
            steps.extend(actual.iter().copied().map(Step::Extra));
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::super::pattern::Strictness;
    use super::*;

    fn patterns(lines: &[String]) -> Vec<Expected<'_>> {
        let lines = lines.iter().map(String::as_str).enumerate();
        lines.map(|line| Expected::in_dialogue(line, Strictness::Lenient)).collect()
    }

    #[test]
    fn a_line_beside_dots_is_paired_with_the_one_that_it_resembles() {
        let expected = ["...", "Score: 5", "gone", "..."].map(String::from);
        let actual = ["1", "2", "3", "4", "Score: 6", "Bye"].map(String::from);
        let diff = Diff::new(&patterns(&expected), &actual);
        assert_eq!(diff.edits(0), [(1..2, Some("Score: 6".to_owned())), (2..3, None)]);
        let Difference { line, diff, .. } = diff.difference(String::new(), 0);
        let diff: Vec<_> = diff.iter().map(|(sign, text)| format!("{sign}{text}")).collect();
        assert_eq!((line, diff.join(",")), (2, " 2, 3, 4,-Score: 5,-gone,+Score: 6, Bye".into()));
    }

    #[test]
    fn wildcards_stay_in_a_turn_of_thousands_of_lines() {
        let actual: Vec<String> = (0..4000).map(|row| format!("row {row}")).collect();
        let mut expected = actual.clone();
        expected.splice(10..20, ["...", "r[..]9"].map(String::from));
        expected[3000] = "row x".to_owned();
        let edits = Diff::new(&patterns(&expected), &actual).edits(0);
        assert_eq!(edits, [(3000..3001, Some("row 3008".to_owned()))]);
    }
}
