//! The adviser's screen: the board with its odds, the ships afloat, and where to fire.

use super::marks;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::seabattle::prompt::{percent, with_chance};
use crate::dialogue::text::{sentence, wrap};
use crate::game::{Player, Result, Search, Square, Tint};
use crate::seabattle::{BuiltIn, Odds, Rules, Shots, View};

/// Draws the game, and names the `targets`. If there are none, it chooses a salvo of them.
pub(super) fn show(context: &mut Context<Rules>, salvo: usize, targets: &mut Vec<Square>) -> Flow {
    let view = context.view()?;
    let mut board = view.diagram();
    board.sunk = view.wrecks();
    let fired = board.hits.len() + board.misses.len();
    if view.ending().is_some() {
        targets.clear();
        context.console.draw(&marks::picture(&board, |_| None))?;
        context.show_messages()?;
        let shots = if fired == 1 { "shot" } else { "shots" };
        let verdict = format!("Congratulations! The whole fleet is sunk, in {fired} {shots}.");
        return context.console.paragraph([verdict, String::new()]);
    }
    if targets.is_empty() {
        *targets = context.solve(|view, search| choose(view, salvo, search))?;
    }
    let odds = context.solve(View::odds);
    let mut picture = marks::picture(&board, |square| cell(odds.as_ref().ok(), targets, square));
    picture.line("");
    picture.line("Numbers are the chance of a ship, in %. / is a miss, X a hit and # sunk.");
    context.console.draw(&picture)?;
    let afloat = format!("Afloat: {}.", view.name_afloat()).replace("), ", "),\n");
    wrap(afloat.lines(), "  ").iter().try_for_each(|line| context.console.say(line))?;
    let named = targets.iter().map(|&square| with_chance(odds.as_ref().ok(), square));
    let advice = format!("Fire at {}.", named.collect::<Vec<_>>().join(",\n"));
    context.messages.extend(odds.err().map(|error| format!("No odds: {}", sentence(&error))));
    context.messages.extend(wrap(advice.lines(), "  "));
    context.show_messages()
}

fn choose(view: &View, salvo: usize, search: &Search) -> Result<Vec<Square>> {
    let mut player = BuiltIn::new(search.level());
    if salvo == 1 {
        return Ok(player.best_move(view, search)?.squares().to_vec());
    }
    let mut diagram = view.diagram();
    diagram.rules = diagram.rules.with_shots(Shots::Fixed(salvo))?;
    let view = View::from_diagram(&diagram, view.seat(), view.layout())?;
    Ok(player.best_move(&view, search)?.squares().to_vec())
}

/// A square that has not been fired at. A target is in brackets.
fn cell(odds: Option<&Odds>, targets: &[Square], square: Square) -> Option<(String, Tint)> {
    let (text, tint) = match odds.map(|odds| (odds, odds.chance(square))) {
        None => ("-".to_owned(), Tint::Plain),
        Some((_, 0.0)) => (".".to_owned(), Tint::Plain),
        Some((odds, chance)) => {
            let hottest = odds.chance(odds.likeliest()?);
            (percent(chance), Tint::Heat(chance / hottest))
        }
    };
    Some((if targets.contains(&square) { format!("[{text}]") } else { text + " " }, tint))
}
