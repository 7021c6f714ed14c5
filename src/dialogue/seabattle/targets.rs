//! Asking for the squares of a move.

use super::parse::read_square;
use super::prompt::ask_until;
use crate::dialogue::commands::UndoScope;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::split_squares;
use crate::game::{Seat, Square, View as _};
use crate::seabattle::{Move, Rules, View};

/// The next move of `seat`, or `None` once it has been said why the entry is not legal.
///
/// Where a square may be fired at again, it must be entered twice.
pub(super) fn ask(context: &mut Context<Rules>, seat: Seat) -> Flow<Option<Move>> {
    let is_own = seat == context.seat();
    let noun = match context.view()?.shots_due() {
        1 => "Target".to_owned(),
        shots => format!("{shots} Targets"),
    };
    let prompt = match is_own {
        true => format!("Choose Your {noun} (in tracking grid):"),
        false => format!("Ask Opponent For {noun}:"),
    };
    let mut warned = Vec::new();
    loop {
        let (entry, targets) = ask_until(context, &prompt, UndoScope::LastTurn, |view, entry| {
            let words = split_squares(entry);
            Ok((words.join(","), read_targets(view, &words)?))
        })?;
        let view = context.view()?;
        let repeats: Vec<_> = targets.into_iter().filter(|&at| view.has_fired(seat, at)).collect();
        if repeats.is_empty() || repeats == warned || !view.rules().repeat() {
            return context.check(|view| view.read_move(&entry));
        }
        let who = if is_own { "You have" } else { "Your opponent has" };
        let squares: Vec<_> = repeats.iter().map(Square::to_string).collect();
        let choice = match view.shots_due() {
            1 => "Enter it once more to spend the turn, or another square.",
            _ => "Enter the salvo once more to spend the shot, or change it.",
        };
        context.console.say(format!("{who} already fired at {}.\n{choice}", squares.join(", ")))?;
        warned = repeats;
    }
}

fn read_targets(view: &View, words: &[String]) -> Result<Vec<Square>, String> {
    let squares = words.iter().map(|word| read_square(view.rules(), word));
    let squares: Vec<_> = squares.collect::<Result<_, _>>()?;
    match (view.shots_due(), squares.len()) {
        (needed, given) if needed == given => Ok(squares),
        (1, _) => Err("Please name one square, by its column and row, such as A1.".to_owned()),
        (needed, given) => Err(format!(
            "This salvo has {needed} shots, not {given}: name them on one line, such as A1 B2."
        )),
    }
}
