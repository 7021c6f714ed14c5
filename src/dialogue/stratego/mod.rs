//! The Stratego dialogue.

mod board;
mod moves;
mod narration;
mod reference;
mod setup;

use super::console::{Console, read_seat};
use super::context::{Context, Mode};
use super::flow::{Flow, usage_error};
use super::game_loop::Dialogue;
use super::games::new_game;
use super::options::{Options, fair_needs_two};
use super::prompter::Prompter;
use crate::game::{Ending, Game, Seat, Topic};
use crate::protocol::Opponent;
use crate::session::Ply;
use crate::stratego::Rules;

impl Dialogue for Rules {
    fn help(_mode: &Mode) -> Vec<Topic> {
        vec![
            ("D2", "the square of a piece; its new square is asked for next"),
            ("D2 C2", "both at once"),
            ("hint", "the engine's choice of move, and why"),
            ("pieces", "the ranks, and what each side has lost"),
            ("rules", "the rules again"),
        ]
    }

    fn begin<'a>(console: &'a mut Console, options: &Options) -> Flow<Context<'a, Self>> {
        if options.fair {
            return Err(fair_needs_two());
        }
        if options.opponent == Some(Opponent::Human) {
            return begin_relayed(console, options);
        }
        let keys = options.game_keys(&[]);
        let mut context = Context::<Self>::deal(console, options, Mode::Engine, Seat::One, keys)?;
        // On the small board the rules have both armies placed at random.
        if !context.view()?.rules().variant().is_small() {
            context.strengthen_engine_setup()?;
        }
        Self::print_title(&context)?;
        if options.layout.is_none() {
            let tip = "To arrange your pieces before the first move, type setup.";
            context.messages.push(tip.to_owned());
        }
        Ok(context)
    }

    fn print_title(context: &Context<Self>) -> Flow {
        context.console.say("S T R A T E G O")?;
        reference::print_rules(context)
    }

    fn edit_setup(context: &mut Context<Self>) -> Flow {
        setup::edit(context)
    }

    fn finish_setup(context: &mut Context<Self>) -> Flow {
        setup::exchange_outlines(context)
    }

    fn show(context: &mut Context<Self>, _turn: Seat) -> Flow {
        context.show_board(&board::picture(context, false)?)
    }

    fn ask_move(context: &mut Context<Self>, seat: Seat) -> Flow {
        // The rank of a piece that has moved is read from before the move: it may fall at once.
        let before = context.view()?.clone();
        let ply = moves::ask_and_play(context, seat)?;
        let piece = before.piece_at(ply.chosen.from).filter(|_| seat == context.seat());
        let rank = piece.and_then(|piece| piece.rank);
        context.console.paragraph(narration::ply(context, &ply, rank))
    }

    fn narrate(context: &mut Context<Self>, ply: &Ply<Self>) -> Flow {
        context.console.paragraph(narration::ply(context, ply, None))
    }

    fn print_ending(context: &mut Context<Self>, ending: Ending) -> Flow {
        context.show_messages()?;
        let verdict = narration::ending(context.console.screen, context.seat(), ending);
        context.console.paragraph([verdict])?;
        context.show_board(&board::picture(context, true)?)
    }
}

/// Starts a game between two workstations.
fn begin_relayed<'a>(console: &'a mut Console, options: &Options) -> Flow<Context<'a, Rules>> {
    let keys = options.game_keys(&[]);
    // A first deal refuses wrong rules before any question is asked.
    new_game(Rules::ABOUT.name, keys.clone()).map_err(usage_error)?;
    let help = [("1, 2", "RED or BLUE; your opponent has the other")];
    let seat = console.ask_until("Will you play as RED (1) or as BLUE (2)?", &help, read_seat)?;
    let mut context = Context::deal(console, options, Mode::Relayed, seat, keys)?;
    context.console.say("")?;
    Rules::print_title(&context)?;
    if options.layout.is_none() {
        setup::edit(&mut context)?;
    }
    setup::exchange_outlines(&mut context)?;
    Ok(context)
}
