//! Choosing where the player's ships lie.

use super::chart::{Chart, Ship, grids};
use crate::dialogue::Flow;
use crate::dialogue::desk::Desk;
use crate::dialogue::text::{is_any, sentence, squares};
use crate::game::{Result, quoted};
use crate::protocol::Engine;

const QUESTION: &str = "(K)eep this fleet, (S)huffle it, (H)ide it well, or (P)lace it by hand?";

const HOW_TO_PLACE: [&str; 2] = [
    "Give each ship's two ends (A1 A5), or its first square and (A)cross or (D)own",
    "(A1 down). undo takes back a ship.",
];

pub(super) fn arrange(desk: &mut Desk) -> Flow {
    let chart = Chart::read(desk)?;
    loop {
        let board = desk.board(false)?;
        desk.console.paragraph(["YOUR FLEET"])?;
        desk.console.paragraph(grids(&board)[0])?;
        desk.console.say("")?;
        let mut changed = false;
        while !changed {
            changed = match desk.console.ask(QUESTION)?.to_lowercase().as_str() {
                "" | "k" | "keep" | "y" | "yes" => return Ok(()),
                "s" | "shuffle" => desk.set_style("random")?,
                "h" | "hide" => desk.set_style("strong")?,
                "p" | "place" => place(desk, &chart, grids(&board)[1])?,
                layout if layout.contains(':') => desk.set_layout(&layout.to_uppercase())?,
                _ => desk
                    .console
                    .say("Please answer K (or just Enter), S, H or P.")
                    .map(|()| false)?,
            };
        }
    }
}

/// Asks for each ship in turn, starting from the `empty` grid. False if the player backs out.
fn place(desk: &mut Desk, chart: &Chart, empty: &[String]) -> Flow<bool> {
    let fleet = chart.fleet();
    // Each ship so far, with the grid as it was after it.
    let mut placed: Vec<(String, Vec<String>)> = Vec::new();
    desk.console.paragraph(HOW_TO_PLACE)?;
    while let Some(&ship) = fleet.get(placed.len()) {
        desk.console.paragraph(placed.last().map_or(empty, |last| &last.1))?;
        desk.console.say("")?;
        let (name, length) = (chart.ship_name(ship.code), ship.length);
        let plural = if length == 1 { "" } else { "s" };
        let question = format!("Where is your {name} ({length} square{plural})?");
        let answer = desk.console.ask_until(&question, |entry| {
            if is_any(entry, &["undo"]) {
                return Ok(None);
            }
            let layout: Vec<_> = placed.iter().map(|ship| ship.0.clone()).collect();
            let berth = read_berth(chart, ship, entry)?;
            let grid =
                draw(chart, &fleet[..=placed.len()], &[layout, vec![berth.clone()]].concat());
            Ok(Some((berth, grid.map_err(|error| sentence(&error))?)))
        })?;
        match answer {
            Some(ship) => placed.push(ship),
            None if placed.pop().is_none() => return Ok(false),
            None => {}
        }
    }
    desk.set_layout(&placed.into_iter().map(|ship| ship.0).collect::<Vec<_>>().join(","))
}

/// One ship of a layout, from its ends, or from its first square and its heading.
fn read_berth(chart: &Chart, ship: Ship, entry: &str) -> Result<String, String> {
    let words = squares(entry);
    let (first, heading) = match &words[..] {
        [only] if ship.length == 1 => (only, "across"),
        [first, second] => (first, second.as_str()),
        _ => return Err("Please give both ends, or one and across or down.".to_owned()),
    };
    let start = chart.read_square(first)?;
    let down = is_any(heading, &["down", "d"]);
    if !down && !is_any(heading, &["across", "a"]) {
        return chart.read_square(heading).map(|_| format!("{}:{first}-{heading}", ship.code));
    }
    chart.berth(ship, start, down).ok_or_else(|| format!("From {first} it would run off the grid."))
}

/// The grid with these ships on it, or why they cannot lie so.
fn draw(chart: &Chart, ships: &[Ship], layout: &[String]) -> Result<Vec<String>> {
    let mut engine = Engine::new();
    engine.send(&chart.trial(ships))?;
    engine.send(&format!("setup layout={}", quoted(&layout.join(","))))?;
    Ok(grids(engine.send("board")?.body())[0].to_vec())
}
