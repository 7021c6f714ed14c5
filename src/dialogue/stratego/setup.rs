//! Arranging the player's army, and learning where a relayed opponent's stands.

use super::board;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::grid::Pasted;
use crate::dialogue::prompter::Prompter;
use crate::dialogue::text::{sentence, split_squares};
use crate::game::{Numbering, Seat, Square, Topic, shown};
use crate::session::{Setup, Setups};
use crate::stratego::{Layout, Rules, View};

const QUESTION: &str = "Two squares to swap, (S)huffle, (A)dvice, or Enter when ready:";

/// An entry with more letters and digits than this is a layout, and not two squares.
const LONGEST_SWAP: usize = 8;

const HELP: &[Topic] = &[
    ("Enter", "play with this setup"),
    ("D1 E2", "swap what is on two squares of your rows"),
    ("s", "deal another at random"),
    ("a", "deal one that is hard to beat"),
    ("ROW/ROW", "a whole layout, or paste its rows as the board has them"),
    ("undo", "take back a change"),
];

const OUTLINE_HELP: &[Topic] =
    &[("XX......../...", "your opponent's rows from the top: X for a piece, . for none")];

pub(super) fn edit(context: &mut Context<Rules>) -> Flow {
    let mut undo_stack: Vec<Layout> = Vec::new();
    loop {
        let Some(&before) = context.view()?.layout() else { return Ok(()) };
        context.console.draw(&board::picture(context, false)?)?;
        context.console.say("")?;
        loop {
            let entry = context.ask_lines(QUESTION, HELP)?.to_uppercase();
            let changed = match entry.as_str() {
                "" | "READY" => return Ok(()),
                "UNDO" => match undo_stack.pop() {
                    Some(layout) if context.set_layout(layout)? => break,
                    _ => context.console.say("There is no change to take back.").map(|()| false)?,
                },
                "S" | "SHUFFLE" => context.set_up(Setup::Random)?,
                "A" | "ADVICE" => context.set_up(Setup::Strong)?,
                _ => rearrange(context, &before, &entry)?,
            };
            if changed {
                undo_stack.push(before);
                break;
            }
        }
    }
}

/// Sets a layout or swaps two squares, and tells whether that was accepted.
fn rearrange(context: &mut Context<Rules>, before: &Layout, entry: &str) -> Flow<bool> {
    let (seat, numbering) = (context.seat(), context.metadata.numbering);
    let is_layout =
        |text: &str| text.contains('/') || split_squares(text).concat().len() > LONGEST_SWAP;
    let reason = match read_rows(context, seat, entry)? {
        Ok(text) if is_layout(&text) => {
            return context.set_up(match numbering {
                Numbering::Classic => Setup::Layout(text),
                Numbering::Modern => Setup::Numbered(text, numbering),
            });
        }
        Ok(text) => match swapped(context.view()?, before, &text, numbering) {
            Ok(layout) => return context.set_layout(layout),
            Err(reason) => reason,
        },
        Err(reason) => reason,
    };
    context.console.say(reason).map(|()| false)
}

/// An entry on one line. If it begins a grid of the rows of `seat`, that is the whole grid.
fn read_rows(
    context: &mut Context<Rules>,
    seat: Seat,
    entry: &str,
) -> Flow<Result<String, String>> {
    let shape = board::setup_shape(context.view()?.rules().variant(), seat);
    Ok(match shape.read(context, entry)? {
        Pasted::Grid(symbols) => Ok(symbols.join(" ")),
        Pasted::Refused(reason) => Err(reason),
        Pasted::NoGrid => Ok(entry.replace('\n', "/")),
    })
}

/// The player's layout with the two squares of `entry` exchanged, if that is legal.
fn swapped(
    view: &View,
    layout: &Layout,
    entry: &str,
    numbering: Numbering,
) -> Result<Layout, String> {
    let (variant, seat) = (view.rules().variant(), view.seat());
    let zone: Vec<Square> = variant.setup_zone(seat).collect();
    let (first, last) = (zone[0], zone[zone.len() - 1]);
    let [one, other] = &split_squares(entry)[..] else {
        let layout = layout.numbered(numbering);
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
        let entry = context.ask_lines("Ask Opponent For Rows:", OUTLINE_HELP)?;
        let theirs = match read_rows(context, seat.other(), &entry)? {
            Ok(rows) => rows,
            Err(reason) => {
                context.console.say(reason)?;
                continue;
            }
        };
        let placed = context.game.setup(Some(seat.other()), &Setup::Layout(theirs));
        if context.accept(placed)?.is_some() {
            context.setup_is_locked = true;
            return Ok(());
        }
    }
}
