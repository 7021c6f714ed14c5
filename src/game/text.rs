//! The text form of fields, as replies and records have it.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::{Fields, Value};

/// Whether a character could start a line, move the cursor or reorder the text around it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text made safe to print: each control character becomes U+FFFD.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_control) {
        text.replace(is_control, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// `text` in double quotes, which a request reads back as one word.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// `text` as one word of a request: in quotes if it would else be split, a key, or a comment.
pub(crate) fn as_word(text: &str) -> Cow<'_, str> {
    if text.starts_with('#') || text.contains(|c| c == '=' || needs_quotes(c)) {
        quoted(text).into()
    } else {
        text.into()
    }
}

/// A byte-order mark is no whitespace to Unicode, but it parts the words of a request.
fn needs_quotes(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\u{feff}')
}

impl Value {
    fn push_text(&self, out: &mut String) {
        match self {
            Self::Flag(flag) => out.push_str(if *flag { "yes" } else { "no" }),
            Self::Number(number) => out.push_str(itoa::Buffer::new().format(*number)),
            Self::Real(real) => _ = write!(out, "{real}"),
            Self::Text(text) => out.push_str(text),
            Self::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.push(',');
                    }
                    item.push_text(out);
                }
            }
            Self::Map(entries) => push_entries(entries, "", out.len(), out),
        }
    }
}

/// Flattens nested maps into `outer.inner:value`. The whole map began at `start`.
fn push_entries(entries: &Fields, path: &str, start: usize, out: &mut String) {
    for (name, value) in entries.iter() {
        if let Value::Map(inner) = value {
            push_entries(inner, &format!("{path}{name}."), start, out);
        } else {
            let separator = if out.len() > start { "," } else { "" };
            out.extend([separator, path, name, ":"]);
            value.push_text(out);
        }
    }
}

impl Fields {
    /// Appends ` key=value` for each field, in quotes where a value needs them.
    pub(crate) fn push_text(&self, out: &mut String) {
        for (name, value) in self.iter() {
            out.push(' ');
            out.push_str(name);
            out.push('=');
            let start = out.len();
            value.push_text(out);
            let is_plain = matches!(value, Value::Flag(_) | Value::Number(_));
            if !is_plain
                && !out[start..].bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"')
            {
                let text = printable(&out.split_off(start)).into_owned();
                out.push_str(&if text.contains(needs_quotes) { quoted(&text) } else { text });
            }
        }
    }
}

/// The value as a text reply has it, but never in quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.push_text(&mut text);
        f.pad(&text)
    }
}

/// `key=value key=value`, as a text reply has them.
impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.push_text(&mut text);
        f.write_str(text.trim_start())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_has_its_text() {
        let odds = Fields::new().with("B2", Fields::new().with("F", 0.2).with("B", 0.8));
        let fields = Fields::new()
            .with("flag", true)
            .with("list", Value::list([9u32, 8]))
            .with("none", Value::List(vec![]))
            .with("odds", odds)
            .with("name", "A \"b\"\\\n");
        let expected =
            "flag=yes list=9,8 none= odds=B2.F:0.2,B2.B:0.8 name=\"A \\\"b\\\"\\\\\u{fffd}\"";
        assert_eq!(fields.to_string(), expected);
    }
}
