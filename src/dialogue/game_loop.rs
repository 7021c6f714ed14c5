//! The game loop, and the trait by which it reaches each game's prompts and wording.

use super::commands::UndoScope;
use super::console::Console;
use super::context::{Context, Mode};
use super::flow::{Flow, Interrupt};
use super::options::Options;
use super::remote::Table;
use crate::game::{Ending, Game, MoveOf, Seat, Topic, View};
use crate::session::{Ply, State};

/// One game's prompts and wording.
pub(super) trait Dialogue: Game {
    /// What `help` lists before the commands that all games share.
    fn help(mode: &Mode) -> Vec<Topic>;

    /// Starts a local game, and goes up to its first turn.
    fn begin<'a>(console: &'a mut Console, options: &Options) -> Flow<Context<'a, Self>>;

    fn print_title(context: &Context<Self>) -> Flow;

    /// Lets the player change the setup, until content with it.
    fn edit_setup(context: &mut Context<Self>) -> Flow;

    /// Settles what a resumed game still lacks before its next turn.
    fn finish_setup(_context: &mut Context<Self>) -> Flow {
        Ok(())
    }

    /// Draws the game before the turn of a seat.
    fn show(context: &mut Context<Self>, turn: Seat) -> Flow;

    /// Asks for the move of `seat`, the player's or a relayed opponent's, and plays it.
    fn ask_move(context: &mut Context<Self>, seat: Seat) -> Flow;

    /// The legal moves that the engine considers, for itself or for a hint.
    fn candidates(view: &Self::View) -> Vec<MoveOf<Self>> {
        view.moves()
    }

    /// Tells a move of the engine, or of the opponent at a table.
    fn narrate(context: &mut Context<Self>, ply: &Ply<Self>) -> Flow;

    /// Says who won, with the last board.
    fn print_ending(context: &mut Context<Self>, ending: Ending) -> Flow;
}

/// Takes turns until the game is over and the player has no more to ask.
pub(super) fn run<G: Dialogue>(mut context: Context<G>) -> Flow {
    let context = &mut context;
    context.help = G::help(&context.mode);
    loop {
        let state = context.sync()?;
        context.save()?;
        let step = match state {
            State::Playing { turn, .. } => take_turn(context, turn),
            State::Over { ply, ending } => match finish(context, ply, ending) {
                Ok(()) => return Ok(()),
                interrupted => interrupted,
            },
        };
        match step {
            Ok(()) | Err(Interrupt::Redraw) => {}
            Err(Interrupt::EditSetup) => G::edit_setup(context)?,
            Err(other) => return Err(other),
        }
    }
}

fn take_turn<G: Dialogue>(context: &mut Context<G>, turn: Seat) -> Flow {
    let is_typed = turn == context.seat() || context.mode.is_relayed();
    // Otherwise a table's board could show a move that has not been told yet.
    if is_typed || !context.mode.table().is_some_and(Table::is_move_imminent) {
        context.messages.extend(context.mode.table().and_then(Table::time_left));
        G::show(context, turn)?;
    }
    context.put_question()?;
    if is_typed {
        context.console.say("")?;
        return G::ask_move(context, turn);
    }
    context.opponent_moves(G::candidates)?.iter().try_for_each(|ply| G::narrate(context, ply))
}

fn finish<G: Dialogue>(context: &mut Context<G>, plies: usize, ending: Ending) -> Flow {
    G::print_ending(context, ending)?;
    // Up to here there was something to come back for: the proofs of a fair game.
    *context.console.exit_message() = None;
    if plies > 0 {
        offer_review(context)?;
    }
    // A script has the word `rematch`, and no question that it does not expect.
    if context.console.is_interactive() && context.mode.table().is_some() {
        context.sync()?;
        context.offer_rematch()?;
    }
    Ok(())
}

fn offer_review<G: Dialogue>(context: &mut Context<G>) -> Flow {
    context.console.say("")?;
    if !context.confirm("Would you like a review of your moves (Y/N)?", UndoScope::LastTurn)? {
        return Ok(());
    }
    context.console.say("The engine is going through them...")?;
    match context.review() {
        Ok(review) => context.console.paragraph(review),
        Err(error) => context.console.explain(&error),
    }
}
