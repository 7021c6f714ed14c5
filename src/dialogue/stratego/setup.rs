//! Arranging the player's army, and learning where a spoken opponent's stands.

use crate::dialogue::Flow;
use crate::dialogue::desk::Desk;
use crate::dialogue::text::{list, squares};
use crate::game::{Code, Fields, quoted, shown};

const QUESTION: &str = "Two squares to swap, (S)huffle, (A)dvice, or Enter when ready:";

pub(super) fn arrange(desk: &mut Desk) -> Flow {
    // The layouts before each change, for `undo`.
    let mut earlier: Vec<String> = Vec::new();
    loop {
        let (view, board) = (desk.view()?, desk.board(false)?);
        desk.console.paragraph(board)?;
        desk.console.say("")?;
        loop {
            let entry = desk.console.ask(QUESTION)?.to_uppercase();
            let changed = match entry.as_str() {
                "" | "READY" => return Ok(()),
                "UNDO" => match earlier.pop() {
                    Some(layout) if desk.set_layout(&layout)? => break,
                    _ => desk.console.say("There is no change to take back.").map(|()| false)?,
                },
                "S" | "SHUFFLE" => desk.set_style("random")?,
                "A" | "ADVICE" => desk.set_style("strong")?,
                layout if layout.contains('/') => desk.set_layout(layout)?,
                _ => match swapped(&view, &entry) {
                    Ok(layout) => desk.set_layout(&layout)?,
                    Err(complaint) => desk.console.say(complaint).map(|()| false)?,
                },
            };
            if changed {
                earlier.extend(view.text("layout").map(str::to_owned));
                break;
            }
        }
    }
}

/// The layout with the two squares of `entry` exchanged.
fn swapped(view: &Fields, entry: &str) -> Result<String, String> {
    let (zone, layout) = (list(view, "zone"), view.text("layout").unwrap_or_default());
    let (first, last) = (zone.first().unwrap_or(&""), zone.last().unwrap_or(&""));
    let [one, other] = &squares(entry)[..] else {
        return Err(format!(
            "Name two squares, such as {first} {last}, or a layout such as {layout}."
        ));
    };
    let mut symbols: Vec<char> = layout.chars().collect();
    let place = |square: &String| {
        let places = (0..symbols.len()).filter(|&at| symbols[at] != '/');
        let found = zone.iter().zip(places).find(|(name, _)| *name == square);
        found.map(|(_, at)| at).ok_or_else(|| {
            format!("{} is not in your rows, which run from {first} to {last}.", shown(square))
        })
    };
    let (one, other) = (place(one)?, place(other)?);
    symbols.swap(one, other);
    Ok(symbols.into_iter().collect())
}

/// Where an army does not fill its rows, each player tells the other which squares it stands on.
pub(super) fn swap_outlines(desk: &mut Desk) -> Flow {
    let needed = desk.link.send("moves from=A1").is_err_and(|why| why.code() == Code::ResultNeeded);
    if !needed {
        return Ok(());
    }
    let layout = desk.view()?.text("layout").unwrap_or_default().to_owned();
    let outline = layout.replace(|symbol| symbol != '.' && symbol != '/', "X");
    desk.console.paragraph(["Read out where your pieces stand, row by row from the top:"])?;
    desk.console.paragraph([format!("    {outline}"), String::new()])?;
    loop {
        let theirs = quoted(&desk.console.ask("Ask Opponent For Rows:")?.replace(' ', ""));
        if desk.offer(&format!("setup seat={} layout={theirs}", desk.seat().other()))?.is_some() {
            desk.setup_is_fixed = true;
            return Ok(());
        }
    }
}
