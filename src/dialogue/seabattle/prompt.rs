//! A prompt during the game, at which `hint` and `amend` work too.

use super::amend::amend;
use crate::dialogue::commands::UndoScope;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::is_any;
use crate::game::Square;
use crate::seabattle::{Move, Rules, View};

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
    let describe = |&square: &Square| match &odds {
        Some(odds) if !view.has_fired(view.seat(), square) => {
            // Rounded as `odds` prints it, so that noise in the last bits decides no tie.
            let chance = (odds.chance(square) * 1e6).round() / 1e6;
            format!("{square} ({:.0}%)", 100.0 * chance)
        }
        _ => square.to_string(),
    };
    let targets: Vec<_> = choice.best.squares().iter().map(describe).collect();
    if let Some(odds) = &odds {
        context.console.draw(&odds.picture())?;
    }
    let advice = format!("The engine would fire at {}.", targets.join(", "));
    context.console.paragraph([advice, String::new()])
}
