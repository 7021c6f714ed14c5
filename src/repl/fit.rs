//! Fits a reply to the screen: grids side by side, and long fields cut short.

use anstream::adapter::strip_str;

use crate::game::{Fields, Value};
use crate::protocol::Reply;

/// The most columns between two grids.
const WIDEST_GAP: usize = 4;

/// The longest value, in characters, that is shown whole under a body.
const LONGEST_VALUE: usize = 24;

/// The body says in pictures or words what the long fields hold, so they give way to it. A reply
/// without a body is all fields, and stays whole.
pub(super) fn shortened(reply: &Reply) -> Reply {
    let shorten = |(name, value): (&str, &Value)| {
        let text = value.to_string();
        let Some((limit, _)) = text.char_indices().nth(LONGEST_VALUE) else {
            return (name.to_owned(), value.clone());
        };
        let cut = text[..limit].rfind(',').map_or(limit, |comma| comma + 1);
        (name.to_owned(), format!("{}...", &text[..cut]).into())
    };
    match reply.body() {
        [] => reply.clone(),
        body => Reply::new(body.to_vec(), reply.fields().iter().map(shorten).collect::<Fields>()),
    }
}

/// A drawing with as many of its grids abreast as fit in `columns`.
pub(super) fn side_by_side(lines: &[String], columns: usize) -> Vec<String> {
    let Some((height, count)) = find_panels(lines) else { return lines.to_vec() };
    let (panels, footer) = lines.split_at(height * count);
    let width = panels.iter().map(|line| visible_width(line)).max().unwrap_or(0);
    let abreast = ((columns + 1) / (width + 1)).clamp(1, count);
    let gap = (columns.saturating_sub(abreast * width) / (abreast - 1).max(1)).min(WIDEST_GAP);
    let pad = |line: &String| line.clone() + &" ".repeat(width + gap - visible_width(line));
    let bands = panels.chunks(height * abreast).flat_map(|band| {
        (0..height).map(move |row| band.iter().skip(row).step_by(height).map(pad).collect())
    });
    bands.map(|line: String| line.trim_end().to_owned()).chain(footer.iter().cloned()).collect()
}

/// The height and number of the panels that a drawing starts with. Each has a title, and then the
/// same labels over its grid.
fn find_panels(lines: &[String]) -> Option<(usize, usize)> {
    let (top, labels) = lines.iter().enumerate().skip(1).find(|(_, line)| !line.is_empty())?;
    let height = 1 + lines[top + 1..].iter().position(|line| line == labels)?;
    let count = lines.chunks_exact(height).take_while(|it| it.get(top) == Some(labels)).count();
    (count > 1).then_some((height, count))
}

fn visible_width(line: &str) -> usize {
    strip_str(line).map(|text| text.chars().count()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Engine;

    fn reply(game: &str, request: &str) -> Reply {
        let mut engine = Engine::new();
        engine.send(&format!("new {game} seed=1")).unwrap();
        engine.send("set color=yes").unwrap();
        engine.send(request).unwrap()
    }

    #[test]
    fn grids_stand_abreast_as_far_as_they_fit_and_lose_nothing() {
        let ink = |lines: &[String]| {
            let mut ink: Vec<char> = lines.concat().replace(' ', "").chars().collect();
            ink.sort_unstable();
            ink
        };
        for (game, request, columns, height) in [
            ("seabattle", "board", 80, 15),
            ("seabattle", "board", 60, 29),
            ("stratego variant=classic", "odds", 80, 15),
            ("stratego variant=classic", "odds", 79, 29),
            ("stratego variant=classic", "board", 80, 13),
            ("stratego variant=mini", "board reveal=yes", 80, 9),
        ] {
            let stacked = reply(game, request).body;
            let lines = side_by_side(&stacked, columns);
            assert_eq!((lines.len(), ink(&lines)), (height, ink(&stacked)), "{game} {request}");
            assert!(lines.iter().all(|line| visible_width(line) <= columns), "{lines:#?}");
        }
    }

    #[test]
    fn fields_are_cut_only_under_a_body() {
        let odds = shortened(&reply("stratego variant=classic", "odds")).fields().to_string();
        assert!(odds.len() < 60 && odds.ends_with(",..."), "{odds}");
        let view = reply("stratego variant=classic", "view");
        assert_eq!(shortened(&view), view);
    }
}
