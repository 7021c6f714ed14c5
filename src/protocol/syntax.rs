//! The grammar of a line: `[@ID] word ... key=value ... # comment`.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::{char, none_of};
use nom::combinator::{opt, peek, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::game::{Code, Error, Result, is_control, shown};

/// The longest request, in bytes of UTF-8.
pub(crate) const MAX_LINE: usize = 64 * 1024;

/// The longest id, in bytes. Every line of a reply repeats it.
const MAX_ID: usize = 256;

/// A line cut into its parts, with quotes and escapes removed.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Words<'a> {
    /// The first word: a request's command, or a reply's `ok`.
    pub head: Option<Cow<'a, str>>,
    pub words: Vec<Cow<'a, str>>,
    pub keys: Vec<(&'a str, Cow<'a, str>)>,
}

type Parse<'a, T> = IResult<&'a str, T, ()>;

/// Spaces and tabs, and what editors and web pages put in their place.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{feff}')
}

fn skip_spaces(text: &str) -> &str {
    let skipped: Parse<_> = take_while(is_space).parse(text);
    skipped.map_or(text, |(rest, _)| rest)
}

/// A key, or else the start of a word. No word needs to be read twice to tell which.
fn stem(text: &str) -> Parse<'_, &str> {
    take_till(|c| c == '=' || c == '"' || is_space(c)).parse(text)
}

fn quoted(text: &str) -> Parse<'_, Cow<'_, str>> {
    let escape = alt((value("\"", tag("\\\"")), value("\\", tag("\\\\")), tag("\\")));
    let inside = fold_many0(alt((is_not("\"\\"), escape)), String::new, |all, part| all + part);
    let (rest, (prefix, mut word)) =
        delimited(char('"'), (opt(unc_prefix), inside), char('"')).parse(text)?;
    word.insert_str(0, prefix.unwrap_or_default());
    Ok((rest, word.into()))
}

/// The two backslashes that start `\\server\share`. The single one after the server's name shows
/// that they are no escape: text that was escaped has none.
fn unc_prefix(text: &str) -> Parse<'_, &str> {
    let server_and_share = (is_not("\"\\"), char('\\'), none_of("\"\\"));
    terminated(tag("\\\\"), peek(server_and_share)).parse(text)
}

fn bare(text: &str) -> Parse<'_, Cow<'_, str>> {
    take_till(is_space).map(Cow::Borrowed).parse(text)
}

/// A word or `key=value`. `text` starts with neither a space nor a comment.
fn token(text: &str) -> Result<(&str, Option<&str>, Cow<'_, str>)> {
    let (rest, stem) = stem(text).unwrap_or((text, ""));
    let value = rest.strip_prefix('=').filter(|_| !stem.is_empty());
    let key = value.map(|_| stem);
    let refuse = |fault| syntax(format!("{} {fault}", shown(key.unwrap_or(text))));
    let parsed = match value.unwrap_or(text) {
        word if word.starts_with('"') => quoted(word),
        _ if value.is_none() && !rest.starts_with(['=', '"']) => Ok((rest, stem.into())),
        word => bare(word),
    };
    let (rest, word) = parsed.map_err(|_| refuse("has a quote that is never closed"))?;
    if text[..text.len() - rest.len()].contains('\0') {
        return Err(syntax("the line has a NUL or bytes that are not UTF-8"));
    }
    if rest.starts_with(|c| !is_space(c)) {
        return Err(refuse("needs a space after its closing quote"));
    }
    Ok((rest, key, word))
}

/// Cuts up a line that has no id.
pub(crate) fn split(line: &str) -> Result<Words<'_>> {
    let mut parts = Words::default();
    let mut rest = skip_spaces(line);
    while !rest.is_empty() && !rest.starts_with('#') {
        let (after, key, word) = token(rest)?;
        match key {
            Some(key) => parts.keys.push((key, word)),
            None if parts.head.is_none() && parts.keys.is_empty() => parts.head = Some(word),
            None => parts.words.push(word),
        }
        rest = skip_spaces(after);
    }
    // Otherwise a whole file with CR line ends would pass for one comment, in silence.
    if rest.trim_end().contains('\r') {
        return Err(syntax("a comment runs past a CR: end each line with LF or CRLF"));
    }
    Ok(parts)
}

/// Cuts up a request. The id comes apart, because an error must carry it too.
pub(super) fn split_request(line: &str) -> (Option<&str>, Result<Words<'_>>) {
    let marked: Parse<_> = preceded(char('@'), take_till(is_space)).parse(skip_spaces(line));
    let (rest, given) = marked.map_or((line, None), |(rest, id)| (rest, Some(id)));
    let id = given.filter(|id| (1..=MAX_ID).contains(&id.len()) && !id.contains(is_control));
    let words = if line.len() > MAX_LINE {
        Err(too_long(MAX_LINE))
    } else if id != given {
        Err(syntax(format!("an id is @ and then 1 to {MAX_ID} bytes of printable UTF-8")))
    } else {
        split(rest)
    };
    (id, words)
}

pub(super) fn too_long(limit: usize) -> Error {
    Code::TooLong.because(format!("a request has at most {limit} bytes"))
}

pub(super) fn syntax(message: impl Into<String>) -> Error {
    Code::Syntax.because(message)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn a_line_has_an_id_words_keys_and_a_comment() {
        let (id, words) = split_request("\t@a=1 save\u{a0}\"my game\" a#b k=#v e=  # \"\0");
        let expected = Words {
            head: Some("save".into()),
            words: vec!["my game".into(), "a#b".into()],
            keys: vec![("k", "#v".into()), ("e", "".into())],
        };
        assert_eq!((id, words), (Some("a=1"), Ok(expected)));
    }

    #[test]
    fn a_backslash_escapes_only_a_quote_or_itself() {
        let words = split(r#"load "C:\games\\new \"one\".fog""#).unwrap();
        assert_eq!(words.words, [r#"C:\games\new "one".fog"#]);
    }

    #[test]
    fn a_unc_path_keeps_its_backslashes_whether_or_not_it_is_escaped() {
        for (typed, path) in [
            (r"\\server\share\a.fog", r"\\server\share\a.fog"),
            (r"\\?\C:\my games\\", r"\\?\C:\my games\"),
            (r"\\\\server\\share\\a.fog", r"\\server\share\a.fog"),
            (r"\\games\\a.fog", r"\games\a.fog"),
            (r"\\a.fog", r"\a.fog"),
        ] {
            assert_eq!(split(&format!("load \"{typed}\"")).unwrap().words, [path]);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn quoted_text_reads_back(text in "[a\"\\\\ #=@\t\u{a0}é]{0,12}") {
            let line = format!("x {0} k={0}", crate::game::quoted(&text));
            let words = split(&line).unwrap();
            prop_assert_eq!(&words.words, &[text.as_str()]);
            prop_assert_eq!(words.keys, [("k", Cow::from(text))]);
        }

        #[test]
        fn text_that_is_quoted_as_needed_reads_back(text in "[a\"\\\\ #=@\u{a0}\u{feff}é]{1,4}") {
            let field = crate::game::Fields::new().with("k", text.clone());
            let line = format!("x {} {field}", crate::game::as_word(&text));
            let words = split(&line).unwrap();
            prop_assert_eq!(&words.words, &[text.as_str()]);
            prop_assert_eq!(words.keys, [("k", Cow::from(text))]);
        }
    }
}
