//! The wording that error messages share.

/// Joins alternatives as `a, b or c`.
pub(crate) fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<&str> = words.into_iter().collect();
    match words.split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    }
}

/// A user's text as a message repeats it: cut short, and visible even when empty.
pub(crate) fn shown(text: &str) -> String {
    const LONGEST: usize = 48;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None if text.is_empty() => "\"\"".to_owned(),
        None => text.to_owned(),
    }
}

/// ` (did you mean move?)` when one of `known` is close to `text`, and nothing otherwise.
pub(crate) fn did_you_mean<'a>(text: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let text = shown(text).to_lowercase();
    let tolerance = (text.chars().count() / 3).max(1) + usize::from(text.len() > 3);
    known
        .into_iter()
        .map(|word| (strsim::osa_distance(&text, word), word))
        .filter(|&(distance, word)| distance <= tolerance || word.starts_with(&text))
        .min_by_key(|&(distance, _)| distance)
        .map_or_else(String::new, |(_, word)| format!(" (did you mean {word}?)"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_a_near_word() {
        let known = ["move", "moves", "undo"];
        assert_eq!(did_you_mean("MVOE", known), " (did you mean move?)");
        assert_eq!(did_you_mean("xylophone", known), "");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(shown(&"é".repeat(100)), format!("{}...", "é".repeat(48)));
    }
}
