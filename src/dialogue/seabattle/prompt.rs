//! A prompt during the game, at which `hint` and `amend` work too.

use super::amend::amend;
use crate::dialogue::commands::UndoScope;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::is_any;
use crate::game::Square;
use crate::seabattle::{Move, Odds, Rules, View};

/// Asks until `read` accepts the entry. Its error is the reason that is printed.
pub(super) fn ask_until<T>(
    context: &mut Context<Rules>,
    prompt: &str,
    scope: UndoScope,
    read: impl Fn(&View, &str) -> Result<T, String>,
) -> Flow<T> {
    loop {
        let entry = context.ask(prompt, scope)?;
        let (command, rest) = entry.split_once(' ').unwrap_or((&entry, ""));
        if is_any(&entry, &["hint"]) {
            hint(context)?;
        } else if is_any(command, &["amend"]) && context.mode.is_relayed() {
            amend(context, rest)?;
        } else {
            match read(context.view()?, &entry) {
                Ok(answer) => return Ok(answer),
                Err(reason) => context.console.say(reason)?,
            }
        }
    }
}

/// The legal targets without those that would repeat a shot, if enough are left for a move.
pub(super) fn fresh_targets(view: &View) -> Vec<Move> {
    let fresh = view.targets().filter(|&square| !view.has_fired(view.seat(), square));
    let fresh: Vec<Move> = fresh.map(Move::from).collect();
    if fresh.len() >= view.shots_due() { fresh } else { view.legal_moves() }
}

fn hint(context: &mut Context<Rules>) -> Flow {
    let Some(choice) = context.hint(fresh_targets)? else { return Ok(()) };
    let (view, odds) = (context.view()?, context.accept(context.solve(View::odds))?);
    let describe = |&square: &Square| {
        with_chance(odds.as_ref().filter(|_| !view.has_fired(view.seat(), square)), square)
    };
    let targets: Vec<_> = choice.best.squares().iter().map(describe).collect();
    if let Some(odds) = &odds {
        context.console.draw(&odds.picture())?;
    }
    let advice = format!("The engine would fire at {}.", targets.join(", "));
    context.console.paragraph([advice, String::new()])
}

/// `E5 (31%)`, or without odds `E5`.
pub(super) fn with_chance(odds: Option<&Odds>, square: Square) -> String {
    odds.map_or(square.to_string(), |odds| format!("{square} ({}%)", percent(odds.chance(square))))
}

/// Only what is certain is 100.
pub(super) fn percent(chance: f64) -> String {
    // Rounded as `odds` prints it, so that noise in the last bits decides no tie.
    let chance = (chance * 1e6).round() / 1e6;
    format!("{:.0}", if chance < 1.0 { (100.0 * chance).min(99.0) } else { 100.0 })
}
