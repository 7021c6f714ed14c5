//! Choosing where the player's ships lie.

use super::parse::read_square;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::{is_any, sentence, split_squares};
use crate::seabattle::{Board, Layout, Placement, Rules, Ship};
use crate::session::Setup;

const QUESTION: &str = "(K)eep this fleet, (S)huffle it, (H)ide it well, or (P)lace it by hand?";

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
            changed = match context.console.ask(QUESTION)?.to_lowercase().as_str() {
                "" | "k" | "keep" | "y" | "yes" => return Ok(()),
                "s" | "shuffle" => context.set_up(Setup::Random)?,
                "h" | "hide" => context.set_up(Setup::Strong)?,
                "p" | "place" => place_by_hand(context)?,
                text if text.contains(':') => context.set_up(Setup::Layout(text.to_uppercase()))?,
                _ => {
                    context.console.say("Please answer K (or just Enter), S, H or P.")?;
                    false
                }
            };
        }
    }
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
        let answer = context.console.ask_until(&question, |entry| {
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
