//! How a dialogue's file writes a line of the screen: entries in guillemets, and escapes.

const OPEN: char = '«';
const CLOSE: char = '»';
const ESCAPE: char = '\\';

/// A line that matches any number of lines.
pub(super) const ANY_LINES: &str = "...";

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

/// Whether it is one of the lines with which git or diff3 frames a merge conflict.
pub(super) fn is_conflict_marker(line: &str) -> bool {
    matches!(line.split(char::is_whitespace).next(), Some("<<<<<<<" | "|||||||" | ">>>>>>>"))
}

/// The prompt and the entry of a line that has one.
pub(super) fn split_entry(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_end().strip_suffix(CLOSE)?;
    // The prompt may have quotations of its own.
    let after_quotations = line.rfind(CLOSE).and_then(|at| Some(at + line[at..].find(OPEN)?));
    let at = after_quotations.or_else(|| line.find(OPEN))?;
    Some((&line[..at], &line[at + OPEN.len_utf8()..]))
}

pub(super) fn has_entry(line: &str) -> bool {
    split_entry(line).is_some()
}

/// The line for a prompt and what was typed at it.
pub(super) fn entry_line(prompt: &str, entry: &str) -> String {
    escape_start(format!("{prompt}{OPEN}{entry}{CLOSE}"))
}

/// The line for output, escaped if it would read as anything else.
pub(super) fn output_line(text: String) -> String {
    let mut line = escape_start(text);
    if has_entry(&line) {
        line.push(ESCAPE);
    }
    line
}

pub(super) fn escape_start(mut line: String) -> String {
    let is_markup = is_comment(&line) || is_conflict_marker(&line) || line.trim_end() == ANY_LINES;
    if is_markup || line.starts_with(ESCAPE) {
        line.insert(0, ESCAPE);
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guillemets_may_be_in_a_prompt_or_an_entry() {
        for (prompt, entry) in [("", ""), ("«o» ou «n» ? ", "o"), ("» ", "a«b"), ("Say: ", "«a»")]
        {
            assert_eq!(split_entry(&entry_line(prompt, entry)), Some((prompt, entry)));
        }
    }

    #[test]
    fn output_never_reads_as_markup() {
        let lines = ["# 1", r"\", "...", ">>>>>>> x", "dit «oui»", " ...", "======="];
        let expected = [r"\# 1", r"\\", r"\...", r"\>>>>>>> x", r"dit «oui»\", " ...", "======="];
        assert_eq!(lines.map(|line| output_line(line.to_owned())), expected);
    }
}
