//! A transcript of a dialogue: the screen, with what was typed between guillemets.

use super::diff::{Comparison, Diff, Output};
use super::document::{Document, Kind};
use super::engine::{Engine, Run};
use super::notation::{entry_line, output_line, split_entry};
use super::pattern::{Strictness, all_match};
use super::turn::{Turn, split, trim};
use super::typist::check_entry;
use crate::game::{Code, Result};

/// What a prompt of a subcommand ends with, before its space.
const PROMPT_ENDS: [char; 3] = [':', '?', '>'];

pub(super) fn replay(
    document: &Document,
    engine: &impl Engine,
    strictness: Strictness,
) -> Result<Comparison> {
    for (index, line) in document.content() {
        check(line, document.kind).map_err(|error| error.at(format_args!("line {}", index + 1)))?;
    }
    let turns = Turn::all_of(document);
    let output = match document.kind {
        Kind::Program => engine.converse(&document.arguments, &turns)?,
        _ => type_ahead(engine.start(&document.arguments)?, &turns),
    };
    Ok(compare(document, &turns, output, strictness))
}

fn check(line: &str, kind: Kind) -> Result<()> {
    match split_entry(line) {
        _ if line.contains('\0') => {
            Err(Code::Syntax.because("it has bytes that are not text: save the file as UTF-8"))
        }
        Some((_, entry)) if kind == Kind::Program => check_entry(entry),
        _ => Ok(()),
    }
}

/// Sends all the entries to a program that echoes each after its prompt.
fn type_ahead(mut run: impl Run, turns: &[Turn]) -> Output {
    let entries: Vec<&str> = turns.iter().filter_map(Turn::entry).collect();
    entries.iter().for_each(|entry| run.type_ahead(entry));
    let Output { lines, fault } = run.finish();
    let (lines, unused) = mark(lines, &entries);
    let unused = unused.map(|entry| format!("no prompt asked for {}", entry_line("", entry)));
    Output { lines, fault: fault.or(unused) }
}

/// The output as a transcript has it, and the first entry that was not echoed.
fn mark<'a>(output: Vec<String>, entries: &[&'a str]) -> (Vec<String>, Option<&'a str>) {
    let mut entries = entries.iter().copied().peekable();
    let is_prompt =
        |text: &&str| text.strip_suffix(' ').is_some_and(|it| it.ends_with(PROMPT_ENDS));
    let mark_line = |line: String| match entries
        .peek()
        .and_then(|entry| line.strip_suffix(entry))
        .filter(is_prompt)
    {
        Some(prompt) => entry_line(prompt, entries.next().unwrap_or_default()),
        None => output_line(line),
    };
    (output.into_iter().map(mark_line).collect(), entries.next())
}

/// Compares turn by turn, as far as the output goes.
fn compare(
    document: &Document,
    turns: &[Turn],
    Output { lines, fault }: Output,
    strictness: Strictness,
) -> Comparison {
    let mut comparison = Comparison { fault, ..Comparison::default() };
    let shown = split(&lines, String::as_str);
    // The entry before the turn, and the place of new lines at its start.
    let (mut after, mut start) =
        ("the start", document.content().next().map_or(document.lines.len(), |line| line.0));
    for (at, (turn, &actual)) in turns.iter().zip(&shown).enumerate() {
        let expected = turn.expected(strictness);
        let (wanted, came) = match strictness {
            Strictness::Exact => (&expected[..], actual),
            Strictness::Lenient => (
                trim(&expected, turn.is_first, |line| line.text),
                trim(actual, turn.is_first, String::as_str),
            ),
        };
        // The last output before a fault is shown even if it matches, since it may tell the cause.
        let is_at_fault = comparison.fault.is_some() && at + 1 == shown.len() && !came.is_empty();
        if is_at_fault || !(all_match(&expected, actual) || all_match(wanted, came)) {
            let end = wanted.last().map_or(start - 1, |line| line.index);
            comparison.differences.push(Diff::new(wanted, came).difference(after.to_owned(), end));
            if comparison.fault.is_none() {
                comparison.edits.extend(Diff::new(&expected, actual).edits(start));
            }
        }
        if let Some(&(index, line)) = turn.lines.last() {
            (after, start) = (line.trim_end(), index + 1);
        }
    }
    comparison
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(str::to_owned).collect()
    }

    fn blessed(file: &str, screen: &str) -> String {
        let document = Document::from_bytes(format!("$ program\n{file}").as_bytes()).unwrap();
        let output = Output { lines: lines(screen), fault: None };
        let comparison = compare(&document, &Turn::all_of(&document), output, Strictness::Lenient);
        document.edited(&comparison.edits).unwrap().replace("$ program\n", "")
    }

    #[test]
    fn only_an_echo_after_a_prompt_is_marked() {
        let (screen, unused) = mark(lines("# row 1\nWho? 1\nAgain: \nBye"), &["1", "", "late"]);
        assert_eq!((screen, unused), (lines("\\# row 1\nWho? «1»\nAgain: «»\nBye"), Some("late")));
    }

    #[test]
    fn comments_stay_with_the_line_below_them() {
        let screen = "Hello\nA: «1»\nboard\nB: «2»\nBye";
        let expected = "# top\nHello\nA: «1»\nboard\n# second\nB: «2»\nBye\n# end\n";
        assert_eq!(blessed("# top\n«1»\n# second\n«2»\n# end", screen), expected);
        assert_eq!(blessed(expected, screen), expected);
    }

    #[test]
    fn blessing_keeps_every_wildcard_that_still_matches() {
        let file = "Seed [..]\n...\nTurn [..]: «1»\nold\n...\nScore 5 in [..] s\n[..]never\n";
        let screen = "Seed 42\nboard\nboard\nTurn 1? «1»\nboard\nScore 6 in 0.3 s";
        let expected = "Seed [..]\n...\nTurn [..]? «1»\n...\nScore 6 in [..] s\n";
        assert_eq!(blessed(file, screen), expected);
    }

    #[test]
    fn blessing_keeps_the_lines_around_those_that_changed() {
        let (file, screen) = ("...\n2\nthree\nfour\n5\n...\n", "1\n2\n3\n4\n5\n6");
        assert_eq!(blessed(file, screen), "...\n2\n3\n4\n5\n...\n");
    }
}
