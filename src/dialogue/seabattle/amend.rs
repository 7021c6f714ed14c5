//! `amend SQUARE RESULT [SHIP]`: correcting what the opponent answered to an earlier shot.

use super::parse::{read_outcome, read_ship, read_square};
use crate::dialogue::context::Context;
use crate::dialogue::flow::{Flow, Interrupt};
use crate::game::Square;
use crate::seabattle::{Answer, Outcome, Rules};

pub(super) fn amend(context: &mut Context<Rules>, arguments: &str) -> Flow {
    let (square, outcome) = match read_arguments(context.view()?.rules(), arguments) {
        Ok(correction) => correction,
        Err(reason) => return context.console.say(reason),
    };
    let own = (1..).zip(&context.game.history).filter(|(_, ply)| ply.seat == context.seat());
    let mut shots = own.filter_map(|(number, ply)| {
        let shot = ply.chosen.squares().iter().position(|&target| target == square)?;
        Some((number, shot, ply.answer.outcomes().to_vec()))
    });
    let Some((ply, shot, mut outcomes)) = shots.next() else {
        return context.console.say(match context.view()?.has_fired(context.seat(), square) {
            true => format!("{square} belongs to the position that this game began from."),
            false => format!("You have not fired at {square}."),
        });
    };
    outcomes[shot] = outcome;
    let answer = Answer::salvo(outcomes)?;
    let message = if context.game.amend_answer(ply, &answer, false).is_ok() {
        "The answer has been corrected."
    } else {
        let forced = context.game.amend_answer(ply, &answer, true);
        let Some(()) = context.accept(forced)? else { return Ok(()) };
        "The answer has been changed, but the answers cannot all be true."
    };
    context.messages.push(message.to_owned());
    Err(Interrupt::Redraw)
}

fn read_arguments(rules: &Rules, arguments: &str) -> Result<(Square, Outcome), String> {
    let mut words = arguments.splitn(3, ' ');
    let Some((square, outcome)) = words.next().zip(words.next()) else {
        return Err("Give the square and its right answer, as in: amend A1 hit".to_owned());
    };
    let (square, kind) = (read_square(rules, square)?, read_outcome(rules, outcome)?);
    let ship = match words.next() {
        _ if !rules.names().announces(kind) => None,
        Some(ship) => Some(read_ship(rules, ship)?),
        None => return Err(format!("Add the ship's letter after {kind}.")),
    };
    Ok((square, kind.naming(ship)))
}
