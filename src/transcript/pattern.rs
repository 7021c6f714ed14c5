//! A line of expected output, and what it matches.

use super::alignment::{Pattern, UNPAIRED};
use super::document::Line;
use super::notation::{ANY_LINES, has_entry, split_entry};
use super::reply::{self, LineKind};
use super::wildcard::{ANY_TEXT, fits, refitted};
use crate::client::{self, Output};

/// How closely output must match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Allows wildcards, and what a later release may change: more fields, other messages, any
    /// `info` lines.
    Lenient,
    /// Byte for byte.
    Exact,
}

impl Strictness {
    pub(super) fn skips(self, line: &str) -> bool {
        self == Self::Lenient && LineKind::of(line) == LineKind::Info
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Expected<'a> {
    /// Its place in the document.
    pub index: usize,
    pub text: &'a str,
    kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Exact,
    /// A line of a dialogue's output.
    Output,
    /// A prompt with its entry.
    Entry,
    /// `...`
    AnyOutput,
    Body,
    /// `| ...`
    AnyBody,
    /// Any other line of the protocol.
    Reply,
}

impl<'a> Expected<'a> {
    pub fn in_dialogue(line: Line<'a>, strictness: Strictness) -> Self {
        let kind = match line.1.trim_end() {
            ANY_LINES => Kind::AnyOutput,
            text if has_entry(text) => Kind::Entry,
            _ => Kind::Output,
        };
        Self::new(line, kind, strictness)
    }

    pub fn in_protocol(line: Line<'a>, strictness: Strictness) -> Self {
        let kind = match client::Line::parse(line.1.trim_end()).map(|line| line.output) {
            Ok(Output::Body(text)) if text == ANY_LINES => Kind::AnyBody,
            // With a tab after its bar or id, it has to be parsed to be compared.
            Ok(Output::Body(_)) if !line.1.trim_end().contains('\t') => Kind::Body,
            _ => Kind::Reply,
        };
        Self::new(line, kind, strictness)
    }

    fn new((index, text): Line<'a>, kind: Kind, strictness: Strictness) -> Self {
        match strictness {
            Strictness::Exact => Self { index, text, kind: Kind::Exact },
            Strictness::Lenient => Self { index, text: text.trim_end(), kind },
        }
    }

    pub fn matches(self, line: &str) -> bool {
        // Spaces at the end do not count, even the one before a wildcard that stands for nothing.
        let bare = self.text.strip_suffix(ANY_TEXT).filter(|text| text.ends_with(' '));
        let text_fits =
            || [self.text].into_iter().chain(bare).any(|it| fits(it.trim_end(), line.trim_end()));
        match self.kind {
            Kind::Exact => self.text == line,
            Kind::Output => text_fits() && !has_entry(line),
            Kind::Entry | Kind::Body => text_fits(),
            Kind::AnyOutput => !has_entry(line),
            Kind::AnyBody => LineKind::of(line) == LineKind::Body,
            Kind::Reply => reply::matches(self.text, line),
        }
    }

    /// What takes its place when the output has `line` there: that, with this one's wildcards.
    pub fn rewritten(self, line: &str) -> String {
        let text = match self.kind {
            Kind::Reply => reply::with_wildcards_of(self.text, line),
            Kind::Output | Kind::Entry | Kind::Body => refitted(self.text, line),
            Kind::Exact | Kind::AnyOutput | Kind::AnyBody => line.to_owned(),
        };
        // A wildcard must not swallow what makes a line an entry, or a line of a body.
        let markup = |line| (split_entry(line).map(|it| it.1), LineKind::of(line));
        if markup(&text) == markup(line) { text } else { line.to_owned() }
    }

    /// The part of its letters and digits, in percent, that are in words which `line` lacks.
    fn percent_missing(self, line: &str) -> u32 {
        let (mut all, mut missing) = (0, 0);
        for word in self.text.split(|c: char| !c.is_alphanumeric()) {
            all += word.len();
            missing += if line.contains(word) { 0 } else { word.len() };
        }
        (100 * missing).checked_div(all).map_or(100, |percent| percent as u32)
    }
}

impl Pattern for Expected<'_> {
    fn is_gap(self) -> bool {
        matches!(self.kind, Kind::AnyOutput | Kind::AnyBody)
    }

    fn distance(self, line: &str) -> Option<u32> {
        let if_alike = || Some(1 + self.percent_missing(line)).filter(|&cost| cost <= 51);
        match self.kind {
            _ if self.matches(line) => Some(0),
            Kind::Entry => has_entry(line).then_some(UNPAIRED - 1),
            Kind::Reply => (LineKind::of(line) == LineKind::of(self.text)).then_some(UNPAIRED - 1),
            Kind::Output => if_alike().filter(|_| !has_entry(line)),
            Kind::Body => if_alike().filter(|_| LineKind::of(line) == LineKind::Body),
            Kind::Exact => if_alike(),
            Kind::AnyOutput | Kind::AnyBody => None,
        }
    }
}

pub(super) fn all_match(expected: &[Expected], actual: &[impl AsRef<str>]) -> bool {
    let matches = |pattern: Expected, at: usize| {
        actual.get(at).is_some_and(|line| pattern.matches(line.as_ref()))
    };
    // Glob matching: only the last wildcard ever has to backtrack.
    let (mut wanted, mut given, mut last_gap) = (0, 0, None);
    while given < actual.len() || wanted < expected.len() {
        match (expected.get(wanted), last_gap) {
            (Some(gap), _) if gap.is_gap() => {
                last_gap = Some((wanted, given));
                wanted += 1;
            }
            (Some(&pattern), _) if matches(pattern, given) => {
                (wanted, given) = (wanted + 1, given + 1);
            }
            (_, Some((gap, end))) if matches(expected[gap], end) => {
                last_gap = Some((gap, end + 1));
                (wanted, given) = (gap + 1, end + 1);
            }
            _ => return false,
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_stand_for_any_body_lines_and_nothing_else() {
        let fits = |lines: &[&str]| {
            let pattern = |line| Expected::in_protocol((0, line), Strictness::Lenient);
            let expected: Vec<_> = lines.iter().copied().map(pattern).collect();
            all_match(&expected, &["| a", "| b", "| a", "| c", "ok"])
        };
        assert!(fits(&["| ...", "ok"]));
        assert!(fits(&["| ...", "| a", "| [..]", "| ...", "ok"]));
        assert!(!fits(&["| b", "| ...", "ok"]));
        assert!(!fits(&["| ..."]));
        assert!(!fits(&["ok"]));
    }

    #[test]
    fn no_wildcard_of_a_dialogue_stands_for_an_entry() {
        for wildcard in ["...", "[..]"] {
            let pattern = Expected::in_dialogue((0, wildcard), Strictness::Lenient);
            assert!(pattern.matches("Name?") && !pattern.matches("Name? «Bo»"));
        }
    }
}
