//! Splitting entries, and formatting what is printed.

use std::path::Path;

use crate::game::{Error, printable};

/// How wide running text may be.
const WIDTH: usize = 78;

/// Whether `entry` is one of `words`, in either case.
pub(super) fn is_any(entry: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(entry))
}

/// The words of an entry that names squares, in capitals. `E 5`, `E-5` and `E,5` are each one square.
pub(super) fn split_squares(entry: &str) -> Vec<String> {
    let is_letter = |word: &str| word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut squares: Vec<String> = Vec::new();
    for word in entry.to_uppercase().split([' ', ',', '-', '–']).filter(|word| !word.is_empty()) {
        match squares.last_mut() {
            Some(half) if is_letter(half) && is_number(word) => half.push_str(word),
            Some(half) if is_number(half) && is_letter(word) => half.push_str(word),
            _ => squares.push(word.to_owned()),
        }
    }
    squares
}

/// An error's message, with a capital and a full stop.
pub(super) fn sentence(error: &Error) -> String {
    let message = printable(error.message());
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A user's text as it is safely typed into a shell.
pub(super) fn shell_word(text: &str) -> String {
    let text = printable(text);
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), Into::into)
}

pub(super) fn shell_path(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

/// An error of a layout, with the flag in place of the protocol's key.
pub(super) fn with_flag(error: Error) -> Error {
    error.code().because(error.message().replace(" numbering=", " --numbering "))
}

/// Word wrap with a hanging indent. Each of `items` is kept whole.
pub(super) fn wrap(items: impl IntoIterator<Item = impl AsRef<str>>, indent: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        let item = item.as_ref();
        match lines.last_mut() {
            Some(line) if line.len() + 1 + item.len() <= WIDTH => line.extend([" ", item]),
            Some(_) => lines.push(format!("{indent}{item}")),
            None => lines.push(item.to_owned()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_of_a_square_may_stand_apart() {
        for entry in ["e5", "E 5", "E-5", "E,5", "e, 5"] {
            assert_eq!(split_squares(entry), ["E5"], "{entry}");
        }
        assert_eq!(split_squares("5 e"), ["5E"]);
        assert_eq!(split_squares("a 10,b2 C-3"), ["A10", "B2", "C3"]);
        assert_eq!(split_squares("d2 x c2"), ["D2", "X", "C2"]);
        assert!(split_squares(" - ").is_empty());
    }
}
