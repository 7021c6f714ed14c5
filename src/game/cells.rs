//! A rectangle of symbols as people type it: with `/`, commas or spaces between rows or cells.

use std::iter;

use super::shown;

/// The symbols of `text`. Each is one character, or else `wide`.
pub(crate) fn split_cells<'a>(
    mut text: &'a str,
    wide: Option<&'a str>,
) -> impl Iterator<Item = &'a str> {
    iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| matches!(c, '/' | ',') || c.is_whitespace());
        let first = text.chars().next()?.len_utf8();
        let length = wide.filter(|wide| text.starts_with(wide)).map_or(first, str::len);
        let symbol;
        (symbol, text) = text.split_at(length);
        Some(symbol)
    })
}

/// The symbols row by row, or what is wrong with their shape: words that follow
/// `N rows of M squares, joined by /, and`.
pub(crate) fn read_cells<'a>(
    text: &'a str,
    (columns, rows): (usize, usize),
    wide: Option<&'a str>,
) -> Result<Vec<&'a str>, String> {
    let count = |part| split_cells(part, wide).count();
    let lines: Vec<&str> = text.split('/').filter(|&line| count(line) > 0).collect();
    match lines[..] {
        [all] if count(all) == columns * rows => {}
        [all] if count(all) > columns => {
            return Err(format!("this has {} squares in all", count(all)));
        }
        _ if lines.len() != rows => return Err(format!("this has {}", lines.len())),
        _ => {
            if let Some(line) = lines.iter().find(|line| count(line) != columns) {
                return Err(format!("{} has {}", shown(line.trim()), count(line)));
            }
        }
    }
    Ok(split_cells(text, wide).collect())
}
