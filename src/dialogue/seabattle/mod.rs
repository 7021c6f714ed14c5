//! The Sea Battle dialogue.

mod adviser;
mod amend;
mod answers;
mod base32;
mod fair_play;
mod narration;
mod parse;
mod prompt;
mod setup;
mod targets;

pub(super) use self::adviser::advise;
use super::console::{Console, read_seat};
use super::context::{Context, Mode};
use super::flow::Flow;
use super::game_loop::Dialogue;
use super::options::{Options, fair_needs_two};
use super::prompter::Prompter;
use super::text::is_any;
use crate::game::{Ending, Game, Seat, Topic, View as _};
use crate::protocol::Opponent;
use crate::seabattle::{Move, Rules, View};
use crate::session::Ply;

const BANNER: &str = r"Welcome to ...

   _____ _________       ____  ___  ______________    ________
  / ___// ____/   |     / __ )/   |/_  __/_  __/ /   / ____/ /
  \__ \/ __/ / /| |    / __  / /| | / /   / / / /   / __/ / /
 ___/ / /___/ ___ |   / /_/ / ___ |/ /   / / / /___/ /___/_/
/____/_____/_/  |_|  /_____/_/  |_/_/   /_/ /_____/_____(_)";

impl Dialogue for Rules {
    fn help(mode: &Mode) -> Vec<Topic> {
        let mut topics = vec![
            ("E5", "a target: its column, then its row"),
            ("hint", "the chance of a ship on each square, and the engine's choice"),
        ];
        if mode.is_relayed() {
            topics.push(("amend E5 hit", "correct the answer to an earlier shot of yours"));
        }
        topics
    }

    fn begin<'a>(console: &'a mut Console, options: &Options) -> Flow<Context<'a, Self>> {
        let mode = || match options.implied_opponent() {
            None | Some(Opponent::Human) => Ok(Mode::Relayed),
            Some(Opponent::Engine) if options.fair => Err(fair_needs_two()),
            Some(Opponent::Engine) => Ok(Mode::Engine),
        };
        // A repeated shot must be playable, since the other player may be running any program.
        let mut keys = options.game_keys(&[("repeat", "yes")]);
        // A first deal refuses wrong flags before any question is asked.
        let trial = Context::<Self>::deal(console, options, mode()?, Seat::One, keys.clone())?;
        Self::print_title(&trial)?;
        // Alone against the engine's fleet, there is no seat to choose and no fleet to hide.
        let rules = &trial.game.game;
        let alone = (rules.solo() && trial.mode.is_engine()).then_some(rules.first());
        let seat = if let Some(shooter) = alone {
            shooter
        } else if keys.iter().any(|(key, _)| key.eq_ignore_ascii_case("first")) {
            ask_seat(console)?
        } else {
            let (seat, first) = ask_seats(console)?;
            keys.push(("first", Some(first.to_string())));
            seat
        };
        let mut context = Context::deal(console, options, mode()?, seat, keys)?;
        context.strengthen_engine_setup()?;
        if options.layout.is_none() && alone.is_none() && (context.mode.is_engine() || options.fair)
        {
            setup::edit(&mut context)?;
        }
        if context.mode.is_engine() {
            context.messages.push("At any prompt you can type hint, undo or help.".to_owned());
        }
        if options.fair {
            fair_play::exchange_pledges(&mut context)?;
        }
        Ok(context)
    }

    fn print_title(context: &Context<Self>) -> Flow {
        context.console.say(BANNER)
    }

    fn edit_setup(context: &mut Context<Self>) -> Flow {
        setup::edit(context)
    }

    fn finish_setup(context: &mut Context<Self>) -> Flow {
        // Alone against the engine's fleet, the player has the seat that fires.
        if context.mode.is_engine() && context.game.game.solo() {
            context.metadata.seat = context.game.first;
        }
        Ok(())
    }

    fn show(context: &mut Context<Self>, turn: Seat) -> Flow {
        // The engine answers at once, and the grids are tall: one drawing serves both turns.
        if turn != context.seat() && context.mode.is_engine() {
            return Ok(());
        }
        show_board(context, false)
    }

    fn ask_move(context: &mut Context<Self>, seat: Seat) -> Flow {
        loop {
            let Some(chosen) = targets::ask(context, seat)? else { continue };
            let played = if context.mode.is_relayed() && seat == context.seat() {
                answers::ask_and_play(context, chosen)?
            } else {
                let played = context.play(chosen);
                context.accept(played)?
            };
            match played {
                None => {}
                Some(ply) if !context.mode.is_relayed() => return Self::narrate(context, &ply),
                Some(ply) if seat != context.seat() => return answers::give(context, &ply),
                Some(_) => return Ok(()),
            }
        }
    }

    fn candidates(view: &View) -> Vec<Move> {
        prompt::fresh_targets(view)
    }

    fn narrate(context: &mut Context<Self>, ply: &Ply<Self>) -> Flow {
        context.messages.extend(narration::shots(context.console.screen, context.seat(), ply));
        Ok(())
    }

    fn print_ending(context: &mut Context<Self>, ending: Ending) -> Flow {
        show_board(context, true)?;
        context.console.paragraph(narration::ending(
            context.console.screen,
            context.seat(),
            ending,
        ))?;
        match context.metadata.pledge.clone() {
            Some(pledge) => fair_play::exchange_proofs(context, &pledge),
            None => Ok(()),
        }
    }
}

fn show_board(context: &mut Context<Rules>, reveal: bool) -> Flow {
    let board = match context.revealed(reveal) {
        Some(truth) => Rules::reveal(truth, context.seat()),
        None => context.view()?.picture(context.metadata.recall),
    };
    context.show_board(&board)
}

fn ask_seat(console: &mut Console) -> Flow<Seat> {
    console.say("")?;
    let help = [("1, 2", "your number; your opponent has the other")];
    console.ask_until("Will you play as Player (1) or as Player (2)?", &help, read_seat)
}

/// Asks for the player's seat, and for the seat that starts.
fn ask_seats(console: &mut Console) -> Flow<(Seat, Seat)> {
    loop {
        let seat = ask_seat(console)?;
        console.say("")?;
        let read = |entry: &str| (!is_any(entry, &["undo"])).then(|| read_seat(entry)).transpose();
        let question = "Which player will take the first turn (1/2)?";
        let help = [("1, 2", "the player who fires first"), ("undo", "choose your number again")];
        if let Some(first) = console.ask_until(question, &help, read)? {
            return Ok((seat, first));
        }
    }
}
