//! The course of a game, whichever game it is.

use super::desk::{Desk, Rival, Stage};
use super::link::{Link, Local};
use super::{Break, Flow, Options};
use crate::game::{Ending, Fields, Seat, Topic};
use crate::session::State;

/// The words of one game.
pub(super) trait Dialogue {
    /// The game's name in the protocol.
    fn game(&self) -> &'static str;

    /// Sees to it that the variant is one that two people can play.
    fn suit_two_people(&self, _options: &mut Options) -> Flow {
        Ok(())
    }

    /// What `help` lists before the words that all games share.
    fn words(&self, rival: Rival) -> Vec<Topic>;

    /// Opens a new game in this process, up to its first turn.
    fn start(&self, desk: &mut Desk, options: &Options) -> Flow;

    /// Prints the title of a game that exists already.
    fn welcome(&self, desk: &mut Desk) -> Flow;

    /// Lets the player change the setup, until content with it.
    fn arrange(&self, desk: &mut Desk) -> Flow;

    /// Draws the game before a turn of `seat`.
    fn show(&self, desk: &mut Desk, seat: Seat) -> Flow;

    /// Asks for the move of `seat`, the player's or a spoken opponent's, and plays it.
    fn ask_move(&self, desk: &mut Desk, seat: Seat) -> Flow;

    /// The moves that the engine should keep to, if not all that are legal.
    fn sensible_moves(&self, _desk: &mut Desk) -> Flow<Option<String>> {
        Ok(None)
    }

    /// Tells a move of `seat` in words, from the fields of its reply.
    fn tell(&self, desk: &mut Desk, seat: Seat, played: &Fields) -> Flow;

    /// Says who won, with the last board.
    fn close(&self, desk: &mut Desk, ending: Ending) -> Flow;
}

/// Takes turns until the game is over and the player has no more to ask.
pub(super) fn play_out(desk: &mut Desk, dialogue: &dyn Dialogue) -> Flow {
    desk.words = dialogue.words(desk.rival);
    loop {
        desk.save()?;
        let step = match desk.link.state()? {
            State::Playing { turn, .. } => take_turn(desk, dialogue, turn),
            State::Over { ply, ending } => match finish(desk, dialogue, ply, ending) {
                Ok(()) => return Ok(()),
                other => other,
            },
        };
        match step {
            Ok(()) | Err(Break::Redraw) => {}
            Err(Break::Arrange) => dialogue.arrange(desk)?,
            Err(other) => return Err(other),
        }
    }
}

fn take_turn(desk: &mut Desk, dialogue: &dyn Dialogue, turn: Seat) -> Flow {
    let asking = turn == desk.seat() || desk.rival == Rival::Spoken;
    // A table's board would be ahead of the story if the opponent moved while it was drawn.
    if asking || desk.link.table().is_none_or(|table| !table.is_move_at_hand()) {
        desk.news.extend(desk.link.table().and_then(|table| table.clocks()));
        dialogue.show(desk, turn)?;
    }
    if asking {
        desk.console.say("")?;
        return dialogue.ask_move(desk, turn);
    }
    let among = if desk.rival == Rival::Engine { dialogue.sensible_moves(desk)? } else { None };
    let moves = match &mut desk.link {
        Link::Local(local) => vec![local.engine_move(desk.notes.level, among)?],
        Link::Table(remote) => remote.opponent_moves()?,
    };
    moves.iter().try_for_each(|played| dialogue.tell(desk, turn, played))
}

fn finish(desk: &mut Desk, dialogue: &dyn Dialogue, plies: usize, ending: Ending) -> Flow {
    dialogue.close(desk, ending)?;
    // Up to here there was something to come back for: the proofs of a fair game.
    *desk.console.farewell() = None;
    if plies == 0 {
        return Ok(());
    }
    desk.console.say("")?;
    let wanted = desk.confirm("Would you like a review of your moves (Y/N)?", Stage::Settled)?;
    if wanted { review(desk) } else { Ok(()) }
}

fn review(desk: &mut Desk) -> Flow {
    desk.console.say("The engine is going through them...")?;
    let request = format!("review seat={}", desk.seat());
    let reply = match &mut desk.link {
        Link::Local(local) => local.engine.send(&request),
        // A server would cut a long review short, and the record has no secrets now.
        Link::Table(remote) => {
            let mut engine = Local::new(desk.console.screen.color)?.engine;
            engine.replay(remote.send("record")?.body()).and_then(|()| engine.send(&request))
        }
    };
    match reply {
        Ok(review) => desk.console.paragraph(review.body()),
        Err(error) => desk.console.explain(&error),
    }
}
