//! Asking for a move: a piece, its new square and, with no referee, the rank that it meets.

use super::narration::{piece_name, renumbered};
use super::reference;
use crate::dialogue::commands::UndoScope;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::split_squares;
use crate::game::{Code, Seat, View as _, one_of};
use crate::session::Ply;
use crate::stratego::{Move, Rank, Rules, View};

/// What was typed at a prompt for a square.
enum Entry {
    Empty,
    Square(String),
    Move(String),
}

impl Entry {
    fn read(entry: &str) -> Self {
        let typed = split_squares(entry).join(" ");
        let numbers = typed.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
        match numbers.count() {
            _ if typed.is_empty() => Self::Empty,
            0 | 1 => Self::Square(typed),
            _ => Self::Move(typed),
        }
    }
}

/// Asks until `seat` has made a legal move.
pub(super) fn ask_and_play(context: &mut Context<Rules>, seat: Seat) -> Flow<Ply<Rules>> {
    let is_own = seat == context.seat();
    let (prompt, reminder) = match is_own {
        true => ("Square of the piece to move:", "Please name a square, such as D2."),
        false => ("Ask Opponent For Move:", "Please name both squares, such as B2 C2."),
    };
    loop {
        let played = match Entry::read(&ask(context, prompt, UndoScope::LastTurn)?) {
            Entry::Move(typed) => play(context, &typed)?,
            Entry::Square(from) if is_own => ask_destination(context, &from)?,
            Entry::Square(_) | Entry::Empty => context.console.say(reminder).map(|()| None)?,
        };
        if let Some(played) = played {
            return Ok(played);
        }
    }
}

/// Plays the piece on `from`. `None` if it cannot move, or the player picks another.
fn ask_destination(context: &mut Context<Rules>, from: &str) -> Flow<Option<Ply<Rules>>> {
    let moves = context.check(|view| view.moves_from(from))?.unwrap_or_default();
    let Some(&Move { from, .. }) = moves.first() else { return Ok(None) };
    let piece = piece_name(
        context.view()?.piece_at(from).and_then(|piece| piece.rank),
        context.metadata.numbering,
    );
    let prompt = format!("New square for the {piece} on {from}:");
    loop {
        let typed = match Entry::read(&ask(context, &prompt, UndoScope::PartialTurn)?) {
            Entry::Empty => return Ok(None),
            Entry::Move(typed) => typed,
            Entry::Square(to) if to.contains(|c: char| c.is_ascii_digit()) => {
                format!("{from}-{to}")
            }
            Entry::Square(_) => {
                let squares: Vec<_> = moves.iter().map(|legal| legal.to.to_string()).collect();
                let squares = one_of(squares.iter().map(String::as_str));
                let options = format!("It can go to {squares}. Enter alone picks another piece.");
                context.console.say(options)?;
                continue;
            }
        };
        if let Some(played) = play(context, &typed)? {
            return Ok(Some(played));
        }
    }
}

/// Asks for an entry, and runs this game's own commands on the way.
fn ask(context: &mut Context<Rules>, prompt: &str, scope: UndoScope) -> Flow<String> {
    loop {
        let entry = context.ask(prompt, scope)?;
        match entry.to_lowercase().as_str() {
            "hint" => hint(context)?,
            "pieces" => reference::print_pieces(context)?,
            "rules" => {
                reference::print_rules(context)?;
                context.console.say("")?;
            }
            _ => return Ok(entry),
        }
    }
}

fn hint(context: &mut Context<Rules>) -> Flow {
    let Some(choice) = context.hint(View::legal_moves)? else { return Ok(()) };
    let why = choice.why.map_or_else(String::new, |why| format!(": {why}"));
    context.console.say(format!("Try {}{why}.", choice.best))
}

/// Plays a move, or says why it is refused.
fn play(context: &mut Context<Rules>, typed: &str) -> Flow<Option<Ply<Rules>>> {
    let Some(chosen) = context.check(|view| view.read_move(typed))? else { return Ok(None) };
    if context.mode.is_relayed() {
        return play_relayed(context, chosen);
    }
    let played = context.play(chosen);
    context.accept(played)
}

fn play_relayed(context: &mut Context<Rules>, chosen: Move) -> Flow<Option<Ply<Rules>>> {
    let enemy = match context.view()?.outcome(chosen, None) {
        Err(error) if error.code() == Code::ResultNeeded => Some(ask_rank(context)?),
        _ => None,
    };
    let attempt = |context: &mut Context<Rules>, force| {
        let outcome = context.view()?.outcome(chosen, enemy)?;
        context.game.play_answered(chosen, outcome, force)
    };
    let mut played = attempt(context, false);
    if let Err(error) = &played
        && error.code() == Code::Contradiction
    {
        context.console.explain(&renumbered(
            error,
            context.view()?.rules(),
            context.metadata.numbering,
        ))?;
        let question = "That cannot be true. Keep it all the same (Y/N)?";
        if !context.confirm(question, UndoScope::PartialTurn)? {
            return Ok(None);
        }
        played = attempt(context, true);
    }
    context.accept(played)
}

fn ask_rank(context: &mut Context<Rules>) -> Flow<Rank> {
    let (ranks, numbering) =
        (context.view()?.rules().variant().ranks(), context.metadata.numbering);
    loop {
        let entry = ask(context, "A strike! Ask Opponent For Rank:", UndoScope::PartialTurn)?;
        if let Ok(rank) = Rank::read(&entry, numbering)
            && ranks.clone().any(|known| known == rank)
        {
            return Ok(rank);
        }
        let symbols = one_of(ranks.clone().map(|rank| rank.symbol(numbering)));
        context.console.say(format!("A rank is {symbols}, or its name."))?;
    }
}
