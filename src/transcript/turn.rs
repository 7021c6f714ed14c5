//! A turn of a dialogue: the output up to an entry, and whether the screen has come that far.

use super::alignment::Pattern;
use super::document::{Document, Line};
use super::notation::{has_entry, split_entry};
use super::pattern::{Expected, Strictness, all_match};
use super::screen::Screen;
use super::wildcard::{ANY_TEXT, fits, may_fit};

pub(crate) struct Turn<'a> {
    /// The last has the entry, except in the turn that ends the dialogue.
    pub(super) lines: Vec<Line<'a>>,
    pub(super) is_first: bool,
}

/// What the file says about typing now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// The screen has all that comes before the entry.
    Met,
    /// More output is due, and all that has come is right.
    Due,
    /// It cannot tell: the screen differs, or only a wildcard or nothing comes before the entry.
    Open,
}

/// `lines` cut after each entry. The last piece is what follows the last entry, even if empty.
pub(super) fn split<T>(lines: &[T], text: impl Fn(&T) -> &str) -> Vec<&[T]> {
    let ends_turn = |line: &T| has_entry(text(line));
    let mut turns: Vec<_> = lines.split_inclusive(ends_turn).collect();
    if lines.last().is_none_or(ends_turn) {
        turns.push(&[]);
    }
    turns
}

/// Without the blank lines that editors add to the start and the end of a file, or remove.
pub(super) fn trim<T>(turn: &[T], is_first: bool, text: impl Fn(&T) -> &str) -> &[T] {
    let is_blank = |line: &&T| text(line).trim().is_empty();
    let turn = &turn[..turn.len() - turn.iter().rev().take_while(is_blank).count()];
    &turn[if is_first { turn.iter().take_while(is_blank).count() } else { 0 }..]
}

impl<'a> Turn<'a> {
    pub(super) fn all_of(document: &'a Document) -> Vec<Self> {
        let lines: Vec<Line> = document.content().collect();
        let turns = split(&lines, |line| line.1).into_iter().enumerate();
        turns.map(|(at, lines)| Self { lines: lines.to_vec(), is_first: at == 0 }).collect()
    }

    pub fn entry(&self) -> Option<&'a str> {
        Some(split_entry(self.lines.last()?.1)?.1)
    }

    pub(super) fn expected(&self, strictness: Strictness) -> Vec<Expected<'a>> {
        self.lines.iter().map(|&line| Expected::in_dialogue(line, strictness)).collect()
    }

    pub(super) fn cue(&self, screen: &Screen) -> Cue {
        let expected = self.expected(Strictness::Lenient);
        let Some((last, expected)) = trim(&expected, self.is_first, |it| it.text).split_last()
        else {
            return Cue::Open;
        };
        let prompt = split_entry(last.text).map_or(last.text, |(prompt, _)| prompt);
        let (lines, current) = screen.turn();
        let blank = lines.iter().take_while(|line| self.is_first && line.trim().is_empty());
        let lines = &lines[blank.count()..];

        // An entry that stands alone may still lack its prompt, which blessing fills in.
        if (prompt.is_empty() || fits(prompt, &current)) && all_match(expected, lines) {
            let is_vague = prompt.ends_with(ANY_TEXT)
                || !fits(prompt, &current)
                || prompt.is_empty() && expected.last().is_none_or(|line| line.is_gap());
            return if is_vague { Cue::Open } else { Cue::Met };
        }
        let fixed = expected.iter().take_while(|line| !line.is_gap()).count();
        let is_right_so_far =
            expected[..fixed].iter().zip(lines).all(|(it, line)| it.matches(line));
        let may_go_on = match expected.get(lines.len()) {
            _ if fixed < expected.len() && fixed <= lines.len() => true,
            Some(next) => may_fit(next.text, current.trim_end()),
            None => lines.len() == expected.len() && may_fit(prompt, &current),
        };
        if is_right_so_far && may_go_on { Cue::Due } else { Cue::Open }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cue_is_met_only_by_all_that_comes_before_the_entry() {
        for (file, output, cue) in [
            ("\nHi\nName? «Bo»", "Hi\nName? ", Cue::Met),
            ("Hi\nName?\n«Bo»", "\n\nHi\nName?\n", Cue::Met),
            ("...\nTurn [..]: «Bo»", "a\nb\nTurn 3: ", Cue::Met),
            ("Hi\nName? «Bo»", "H", Cue::Due),
            ("Hi\nName? «Bo»", "Hi\nName?", Cue::Due),
            ("> a\n> «Bo»", "> ", Cue::Due),
            ("Hi\n...\nName? «Bo»", "Hi\nanything\nAge? ", Cue::Due),
            ("Hi\nName? «Bo»", "Hi\nAge? ", Cue::Open),
            ("Hi\n...\nName? «Bo»", "Ho\n", Cue::Open),
            ("Name? «Bo»", "Hi\n", Cue::Open),
            ("«Bo»", "", Cue::Open),
            ("Hi\n...\n«Bo»", "Hi\n", Cue::Open),
            ("...\n«Bo»", "Hi\nName? ", Cue::Open),
            ("...\nHi\n«Bo»", "Hi\nName? ", Cue::Open),
            ("Turn [..]«Bo»", "Turn ", Cue::Open),
        ] {
            let document = Document::from_bytes(format!("$ program\n{file}").as_bytes()).unwrap();
            let mut screen = Screen::default();
            screen.feed(output.as_bytes());
            assert_eq!(Turn::all_of(&document)[0].cue(&screen), cue, "{file:?} on {output:?}");
        }
    }
}
