//! Arranging the player's army, and learning where a relayed opponent's stands.

use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::{sentence, split_squares};
use crate::game::{Square, shown};
use crate::session::{Setup, Setups};
use crate::stratego::{Layout, Rules, View};

const QUESTION: &str = "Two squares to swap, (S)huffle, (A)dvice, or Enter when ready:";

pub(super) fn edit(context: &mut Context<Rules>) -> Flow {
    let mut undo_stack: Vec<Layout> = Vec::new();
    loop {
        let Some(&before) = context.view()?.layout() else { return Ok(()) };
        context.console.draw(&context.board(false)?)?;
        context.console.say("")?;
        loop {
            let entry = context.console.ask(QUESTION)?.to_uppercase();
            let changed = match entry.as_str() {
                "" | "READY" => return Ok(()),
                "UNDO" => match undo_stack.pop() {
                    Some(layout) if context.set_layout(layout)? => break,
                    _ => context.console.say("There is no change to take back.").map(|()| false)?,
                },
                "S" | "SHUFFLE" => context.set_up(Setup::Random)?,
                "A" | "ADVICE" => context.set_up(Setup::Strong)?,
                text if text.contains('/') => context.set_up(Setup::Layout(entry))?,
                _ => match swapped(context.view()?, &before, &entry) {
                    Ok(layout) => context.set_layout(layout)?,
                    Err(reason) => context.console.say(reason).map(|()| false)?,
                },
            };
            if changed {
                undo_stack.push(before);
                break;
            }
        }
    }
}

/// The player's layout with the two squares of `entry` exchanged, if that is legal.
fn swapped(view: &View, layout: &Layout, entry: &str) -> Result<Layout, String> {
    let (variant, seat) = (view.rules().variant(), view.seat());
    let zone: Vec<Square> = variant.setup_zone(seat).collect();
    let (first, last) = (zone[0], zone[zone.len() - 1]);
    let [one, other] = &split_squares(entry)[..] else {
        return Err(format!(
            "Name two squares, such as {first} {last}, or a layout such as {layout}."
        ));
    };
    let find = |name: &str| {
        name.parse().ok().filter(|square| zone.contains(square)).ok_or_else(|| {
            format!("{} is not in your rows, which run from {first} to {last}.", shown(name))
        })
    };
    layout
        .swapped(seat, find(one)?, find(other)?)
        .and_then(|unchecked| Layout::new(variant, seat, unchecked.pieces(seat)))
        .map_err(|error| sentence(&error))
}

/// Where an army does not fill its rows, each player tells the other which squares it stands on.
pub(super) fn exchange_outlines(context: &mut Context<Rules>) -> Flow {
    let (seat, is_ready) = (context.seat(), context.view()?.is_ready());
    let Some(outline) = context.game.outline(seat).filter(|_| !is_ready) else { return Ok(()) };
    context.console.paragraph(["Read out where your pieces stand, row by row from the top:"])?;
    context.console.paragraph([format!("    {outline}"), String::new()])?;
    loop {
        let theirs = context.console.ask("Ask Opponent For Rows:")?.replace(' ', "");
        let placed = context.game.setup(Some(seat.other()), &Setup::Layout(theirs));
        if context.accept(placed)?.is_some() {
            context.setup_is_locked = true;
            return Ok(());
        }
    }
}
