//! Answers with no referee: taking down the opponent's, and giving the player's own.

use super::narration::{BOOM, shots_of};
use super::parse::{read_outcome, read_ship, ship_codes};
use super::prompt::ask_until;
use crate::dialogue::commands::UndoScope;
use crate::dialogue::console::read_yes_or_no;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::game::{Code, Square, Tint};
use crate::seabattle::{Answer, Move, Outcome, Rules, ShipCode};
use crate::session::Ply;

const IMPOSSIBLE: &str = "\
That cannot be true: no fleet fits it together with the earlier answers.
Ask again, then correct the answer, or give it once more to keep it.
If an earlier answer was wrong, correct that one, as in: amend A1 hit";

const HIT: &str = "Your opponent scored a hit!";

/// Asks for the answer to the player's move, and plays both. `None` if the move is refused.
pub(super) fn ask_and_play(context: &mut Context<Rules>, chosen: Move) -> Flow<Option<Ply<Rules>>> {
    // A move that only repeats shots needs no answer.
    match context.play(chosen.clone()) {
        Err(error) if error.code() == Code::ResultNeeded => {}
        played => return context.accept(played),
    }
    let (is_salvo, mut questioned) = (chosen.squares().len() > 1, None);
    loop {
        let outcomes = chosen.squares().iter().map(|&at| ask_outcome(context, at, is_salvo));
        let answer = Answer::salvo(outcomes.collect::<Flow<Vec<_>>>()?)?;
        let force = questioned.as_ref() == Some(&answer);
        match context.game.play_answered(chosen.clone(), answer.clone(), force) {
            Err(error) if error.code() == Code::Contradiction && !force => {
                context.console.say(IMPOSSIBLE)?;
                questioned = Some(answer);
            }
            played => return context.accept(played),
        }
    }
}

fn ask_outcome(context: &mut Context<Rules>, square: Square, is_salvo: bool) -> Flow<Outcome> {
    if context.view()?.has_fired(context.seat(), square) {
        return Ok(Outcome::Miss);
    }
    let label = if is_salvo { format!("{square}: ") } else { String::new() };
    let question = match context.view()?.rules().sinks() {
        true => format!("{label}Was this a (M)iss, a (H)it, or a (S)ink?"),
        false => format!("{label}Was this a (M)iss or a (H)it?"),
    };
    let kind = ask_until(context, &question, UndoScope::PartialTurn, |view, entry| {
        read_outcome(view.rules(), entry)
    })?;
    let rules = context.view()?.rules();
    if !rules.names().announces(kind) {
        return Ok(kind.naming(None));
    }
    let codes: Vec<_> = ship_codes(rules).iter().map(ShipCode::to_string).collect();
    let question = format!("{label}Which ship was it ({})?", codes.join("/"));
    let ship = ask_until(context, &question, UndoScope::PartialTurn, |view, entry| {
        read_ship(view.rules(), entry)
    })?;
    Ok(kind.naming(Some(ship)))
}

/// Goes through the opponent's move, which has been played, with the player who must answer it.
pub(super) fn give(context: &mut Context<Rules>, ply: &Ply<Rules>) -> Flow {
    let outcomes = ply.answer.outcomes();
    // The answers go under the board whenever the question does not settle them.
    let mut must_list = outcomes.len() > 1 || outcomes.iter().any(|it| it.ship().is_some());
    if outcomes.iter().any(|outcome| outcome.is_hit()) {
        context.save()?;
        let boom = context.console.screen.tinted(BOOM, Tint::Red);
        context.console.paragraph([boom, String::new()])?;
        let sank = outcomes.iter().any(|outcome| outcome.is_sunk());
        let truth = if sank { "sank a ship" } else { "did not sink a ship" };
        let question = format!("{HIT} Did it sink a ship (Y/N)?");
        let read = |_: &_, entry: &str| read_yes_or_no(entry);
        if !context.view()?.rules().sinks() {
            context.console.say(HIT)?;
            must_list = true;
        } else if context.metadata.auto_sink {
            context.console.say(format!("{HIT} It {truth}."))?;
            must_list = true;
        } else if ask_until(context, &question, UndoScope::LastTurn, read)? != sank {
            context.console.say(format!("In fact it {truth}."))?;
            must_list = true;
        }
    }
    if must_list {
        context.messages.extend(shots_of(ply).map(|(square, outcome)| {
            let ship = outcome.ship().map(|code| format!(", {} ({code})", code.name()));
            let (kind, ship) = (outcome.kind(), ship.unwrap_or_default());
            format!("Tell your opponent: {square} is a {kind}{ship}.")
        }));
    }
    Ok(())
}
