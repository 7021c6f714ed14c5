//! A transcript of a dialogue: the screen, with what was typed between guillemets.

use similar::DiffTag;

use super::diff::{Comparison, Difference, compare, diff_lines};
use super::document::{Document, is_comment};
use super::engine::Run;
use super::matching::Strictness;

const OPEN: char = '«';
const CLOSE: char = '»';

/// What a prompt ends with, before its space.
const PROMPT_ENDS: [char; 3] = [':', '?', '>'];

pub(super) fn replay(document: &Document, mut run: impl Run, strictness: Strictness) -> Comparison {
    let (indices, expected): (Vec<usize>, Vec<&str>) = document.content().unzip();
    let entries: Vec<&str> = expected.iter().copied().filter_map(typed).collect();
    entries.iter().for_each(|entry| run.type_ahead(entry));
    let (output, fault) = run.finish();
    let (screen, unused) = mark(output, &entries);
    let unused = unused.map(|entry| format!("no prompt asked for {OPEN}{entry}{CLOSE}"));
    let mut comparison = Comparison { fault: fault.or(unused), ..Comparison::default() };

    let actual: Vec<&str> = screen.iter().map(String::as_str).collect();
    let ((skipped, expected), (_, actual)) =
        (to_compare(expected, strictness), to_compare(actual, strictness));
    for step in compare(&expected, &actual).iter().filter(|step| step.tag() != DiffTag::Equal) {
        let at = step.old_range().start;
        let prompt = expected[..at].iter().rfind(|line| typed(line).is_some());
        comparison.differences.push(Difference {
            line: indices.get(skipped + at).map_or(document.lines.len(), |index| index + 1),
            after: prompt.map_or("the start", |line| line).to_owned(),
            diff: diff_lines(step, &expected, &actual),
        });
    }
    let (start, end) = (document.start, document.lines.len());
    comparison.edits.push((start..end, with_comments(&document.lines[start..], &screen)));
    comparison
}

fn typed(line: &str) -> Option<&str> {
    Some(line.trim_end().strip_suffix(CLOSE)?.split_once(OPEN)?.1)
}

/// The output as a transcript has it, and the first entry that was not echoed.
fn mark<'a>(output: Vec<String>, entries: &[&'a str]) -> (Vec<String>, Option<&'a str>) {
    let mut entries = entries.iter().copied().peekable();
    let mark_line = |line: String| {
        let escape = if line.starts_with(['#', '\\']) { "\\" } else { "" };
        let prompt = entries.peek().and_then(|entry| line.strip_suffix(entry)?.strip_suffix(' '));
        match prompt.filter(|prompt| prompt.ends_with(PROMPT_ENDS)) {
            Some(prompt) => {
                format!("{escape}{prompt} {OPEN}{}{CLOSE}", entries.next().unwrap_or_default())
            }
            None => format!("{escape}{line}"),
        }
    };
    (output.into_iter().map(mark_line).collect(), entries.next())
}

/// Drops what editors add and remove, unless every byte counts, and tells how many lines it
/// dropped at the start.
fn to_compare(mut lines: Vec<&str>, strictness: Strictness) -> (usize, Vec<&str>) {
    if strictness == Strictness::Exact {
        return (0, lines);
    }
    lines.iter_mut().for_each(|line| *line = line.trim_end());
    lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    let blank = lines.iter().take_while(|line| line.is_empty()).count();
    (blank, lines.split_off(blank))
}

/// The new screen with the comments of the old. Each stays as far above the next entry as it
/// was, but for those at the very top.
fn with_comments(old: &[String], screen: &[String]) -> Vec<String> {
    let (heading, old) = old.split_at(old.iter().take_while(|line| is_comment(line)).count());
    let ends_turn = |line: &String| !is_comment(line) && typed(line).is_some();
    let (mut old_turns, mut turns) =
        (old.split_inclusive(ends_turn), screen.split_inclusive(ends_turn));
    let mut lines = heading.to_vec();
    loop {
        let (old_turn, turn) = match (old_turns.next(), turns.next()) {
            (None, None) => return lines,
            (old_turn, turn) => (old_turn.unwrap_or_default(), turn.unwrap_or_default()),
        };
        let (start, mut from_below) = (lines.len(), turn.iter().rev());
        let keep = |old: &'_ String| {
            if is_comment(old) { Some(old.clone()) } else { from_below.next().cloned() }
        };
        lines.extend(old_turn.iter().rev().filter_map(keep));
        lines.extend(from_below.cloned());
        lines[start..].reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(str::to_owned).collect()
    }

    #[test]
    fn only_an_echo_after_a_prompt_is_marked() {
        let (screen, unused) = mark(lines("# row 1\nWho? 1\nAgain: \nBye"), &["1", "", "late"]);
        assert_eq!((screen, unused), (lines("\\# row 1\nWho? «1»\nAgain: «»\nBye"), Some("late")));
    }

    #[test]
    fn comments_stay_with_the_entry_below_them() {
        let old = lines("# top\n«1»\n# second\n«2»\n# end");
        let screen = lines("Hello\nA: «1»\nboard\nB: «2»\nBye");
        let expected = lines("# top\nHello\nA: «1»\nboard\n# second\nB: «2»\nBye\n# end");
        assert_eq!(with_comments(&old, &screen), expected);
        assert_eq!(with_comments(&expected, &screen), expected);
    }
}
