//! `[..]`, which stands for any text within a line.

use super::alignment::{Pattern, Step, UNPAIRED, align};

pub(super) const ANY_TEXT: &str = "[..]";

pub(super) fn fits(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once(ANY_TEXT) else { return pattern == text };
    let (middle, last) = rest.rsplit_once(ANY_TEXT).unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    let after = |text, part| str::split_once(text, part).map(|(_, after)| after);
    between.and_then(|text| middle.split(ANY_TEXT).try_fold(text, after)).is_some()
}

/// Whether `start` can grow into a text that fits.
pub(super) fn may_fit(pattern: &str, start: &str) -> bool {
    match pattern.split_once(ANY_TEXT) {
        Some((first, _)) => first.starts_with(start) || start.starts_with(first),
        None => pattern.starts_with(start),
    }
}

/// A pattern that `text` fits: `text` itself, with the wildcards that `pattern` has.
pub(super) fn refitted(pattern: &str, text: &str) -> String {
    if !pattern.contains(ANY_TEXT) {
        return text.to_owned();
    }
    let parts = pattern.split(ANY_TEXT).flat_map(|part| [ANY_TEXT].into_iter().chain(tokens(part)));
    let wanted: Vec<Token> = parts.skip(1).map(Token).collect();
    let written = |step| match step {
        Step::Kept(Token(text)) | Step::Changed(_, text) | Step::Extra(text) => text,
        Step::Matched(_) | Step::Missing(_) => "",
    };
    let steps = align(&wanted, &tokens(text).collect::<Vec<_>>());
    steps.map_or_else(|| text.to_owned(), |steps| steps.into_iter().map(written).collect())
}

/// Each word, each number, and each other character.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let goes_on = |c: char| c.is_alphanumeric() && c.is_numeric() == first.is_numeric();
        let length = match text.find(|c| !goes_on(c)) {
            _ if !first.is_alphanumeric() => first.len_utf8(),
            end => end.unwrap_or(text.len()),
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

#[derive(Clone, Copy)]
struct Token<'a>(&'a str);

impl Pattern for Token<'_> {
    fn is_gap(self) -> bool {
        self.0 == ANY_TEXT
    }

    fn distance(self, token: &str) -> Option<u32> {
        // Just better than dropping it, which would let a wildcard swallow its successor.
        Some(if self.is_gap() || self.0 == token { 0 } else { UNPAIRED - 1 })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn a_wildcard_is_any_text_and_the_rest_must_be_there() {
        for (pattern, text, expected) in [
            ("[..]", "", true),
            ("took [..] ms", "took 1.5 ms", true),
            ("a[..]b[..]b[..]", "abb", true),
            ("a[..]b[..]b[..]", "ab", false),
            ("ab[..]bc", "abc", false),
            ("[..]é", "café!", false),
            ("a", "ab", false),
        ] {
            assert_eq!(fits(pattern, text), expected, "{pattern} against {text}");
        }
    }

    #[test]
    fn a_changed_line_keeps_its_wildcards_and_they_do_not_grow() {
        for (pattern, text, expected) in [
            ("On [..], score 5", "On Wed 30 Dec, score 16", "On [..], score 16"),
            ("score 5 [..]ms", "score 6 120ms", "score 6 [..]ms"),
            ("Took [..] ms in all", "Took 12 ms", "Took [..] ms"),
            ("[..]? «x»", "Name: «x»", "[..]: «x»"),
        ] {
            assert_eq!(refitted(pattern, text), expected);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn a_text_fits_what_is_refitted_to_it(pattern in "[a1 é*]{0,8}", text in r"[ab1 .\[\]]{0,8}") {
            prop_assert!(fits(&refitted(&pattern.replace('*', ANY_TEXT), &text), &text));
        }
    }
}
