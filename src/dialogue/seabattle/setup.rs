//! Choosing where the player's ships lie.

use super::parse::{grid_shape, read_square};
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::grid::Pasted;
use crate::dialogue::prompter::Prompter;
use crate::dialogue::text::{is_any, sentence, split_squares};
use crate::game::Topic;
use crate::seabattle::{Board, Layout, Placement, Rules, Ship};
use crate::session::Setup;

const QUESTION: &str = "(K)eep this fleet, (S)huffle it, (H)ide it well, or (P)lace it by hand?";

const HELP: &[Topic] = &[
    ("k, Enter", "play with this fleet"),
    ("s", "deal another at random"),
    ("h", "deal one that is hard to find"),
    ("p", "place the ships one by one"),
    ("A:B1-F1,...", "a whole layout: each ship's code and ends"),
    ("..CCC.....", "or paste its grid: ship codes or 1, with . - or 0 for water"),
];

const PLACING_HELP: &[Topic] = &[
    ("A1 A5", "the ship's two ends"),
    ("A1 down", "its first square, and across or down; a and d will do"),
    ("undo", "take back a ship; at the first, keep the fleet that you had"),
];

const HOW_TO_PLACE: [&str; 2] = [
    "Give each ship's two ends (A1 A5), or its first square and (A)cross or (D)own",
    "(A1 down). undo takes back a ship.",
];

pub(super) fn edit(context: &mut Context<Rules>) -> Flow {
    loop {
        context.console.paragraph(["YOUR FLEET"])?;
        context.console.draw(&context.view()?.primary().picture())?;
        context.console.say("")?;
        let mut changed = false;
        while !changed {
            changed = match context.ask_lines(QUESTION, HELP)?.to_lowercase().as_str() {
                "" | "k" | "keep" | "y" | "yes" => return Ok(()),
                "s" | "shuffle" => context.set_up(Setup::Random)?,
                "h" | "hide" => context.set_up(Setup::Strong)?,
                "p" | "place" => place_by_hand(context)?,
                text => set_written(context, &text.to_uppercase())?,
            };
        }
    }
}

/// Sets a layout that is a list of ships or a grid, and tells whether it was accepted.
fn set_written(context: &mut Context<Rules>, text: &str) -> Flow<bool> {
    let shape = grid_shape(context.view()?.rules(), ".-01");
    let layout = match shape.read(context, text)? {
        Pasted::Grid(symbols) => symbols.concat(),
        Pasted::Refused(reason) => return context.console.say(reason).map(|()| false),
        Pasted::NoGrid if text.contains(':') => text.replace(",\n", ",").replace('\n', ","),
        Pasted::NoGrid
            if text.contains(['/', '\n']) || text.len() > 2 * shape.columns.len().max(10) =>
        {
            text.replace('\n', "/")
        }
        Pasted::NoGrid => {
            return context
                .console
                .say("Please answer K (or just Enter), S, H or P.")
                .map(|()| false);
        }
    };
    context.set_up(Setup::Layout(layout))
}

/// Asks for each ship in turn. False if the player backs out.
fn place_by_hand(context: &mut Context<Rules>) -> Flow<bool> {
    let rules = &context.view()?.rules().clone();
    let mut placed: Vec<Placement> = Vec::new();
    context.console.paragraph(HOW_TO_PLACE)?;
    while let Some(&ship) = rules.fleet().ships().get(placed.len()) {
        context.console.draw(&Board::with_ships(rules, &placed)?.picture())?;
        context.console.say("")?;
        let (name, length) = (ship.code().name(), ship.length());
        let plural = if length == 1 { "" } else { "s" };
        let question = format!("Where is your {name} ({length} square{plural})?");
        let answer = context.ask_until(&question, PLACING_HELP, |entry| {
            if is_any(entry, &["undo"]) {
                return Ok(None);
            }
            let placement = read_placement(rules, ship, entry)?;
            let fits = Board::with_ships(rules, &[&placed[..], &[placement]].concat());
            fits.map(|_| Some(placement)).map_err(|error| sentence(&error))
        })?;
        match answer {
            Some(placement) => placed.push(placement),
            None if placed.pop().is_none() => return Ok(false),
            None => {}
        }
    }
    context.set_layout(Layout::new(placed)?)
}

/// Reads a ship's two ends, or its first square and a direction.
fn read_placement(rules: &Rules, ship: Ship, entry: &str) -> Result<Placement, String> {
    let words = split_squares(entry);
    let (first, second) = match &words[..] {
        [only] if ship.length() == 1 => (only, "across"),
        [first, second] => (first, second.as_str()),
        _ => return Err("Please give both ends, or one and across or down.".to_owned()),
    };
    let start = read_square(rules, first)?;
    let placement = if is_any(second, &["across", "a"]) {
        Placement::across(ship, start)
    } else if is_any(second, &["down", "d"]) {
        Placement::down(ship, start)
    } else {
        read_square(rules, second)?;
        // Read as a layout's entry, so that an error quotes the ends as they were typed.
        let ends = format!("{}:{first}-{second}", ship.code());
        return Placement::read(rules, &ends).map_err(|error| sentence(&error));
    };
    placement
        .filter(|placement| placement.squares().all(|square| rules.grid().find(square).is_some()))
        .ok_or_else(|| format!("From {first} it would run off the grid."))
}
