//! The commands that work at any prompt of a game: `undo`, `qq`, `setup`, `board`, and a table's own.

use super::console::read_yes_or_no;
use super::context::{Context, Mode};
use super::flow::{Flow, Interrupt};
use super::prompter::Prompter;
use super::remote::Table;
use crate::game::{Code, Game, Seat, Topic};
use crate::session::{Moves, State, Undo};

/// What `undo` takes back at a prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum UndoScope {
    /// The game has all that was typed, so it is the last turn.
    LastTurn,
    /// Only the part of this turn that has been typed.
    PartialTurn,
}

impl<G: Game> Context<'_, G> {
    /// Asks for an entry that is not one of the commands, and runs those on the way.
    pub fn ask(&mut self, prompt: &str, scope: UndoScope) -> Flow<String> {
        let is_online = self.mode.table().is_some();
        loop {
            let entry = self.ask_line(prompt, &self.topics())?;
            match entry.to_lowercase().as_str() {
                "undo" => self.undo(scope)?,
                "qq" | "resign" | "forfeit" => self.give_up(self.seat())?,
                "won" if self.mode.is_relayed() => self.give_up(self.seat().other())?,
                "setup" => self.edit_setup()?,
                "draw" | "draw yes" if is_online => self.offer_draw(true)?,
                "draw no" if is_online => self.offer_draw(false)?,
                "claim" if is_online => {
                    self.at_table(Table::claim)?.map_or(Ok(()), |()| Err(Interrupt::Redraw))?
                }
                "rematch" if is_online => self.rematch()?,
                "board" => return Err(Interrupt::Redraw),
                _ => return Ok(entry),
            }
        }
    }

    /// Asks until the answer is yes or no.
    pub fn confirm(&mut self, question: &str, scope: UndoScope) -> Flow<bool> {
        loop {
            match read_yes_or_no(&self.ask(question, scope)?) {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.console.say(reason)?,
            }
        }
    }

    fn undo(&mut self, scope: UndoScope) -> Flow {
        if scope == UndoScope::LastTurn {
            let taken_back = match &mut self.mode {
                Mode::Relayed => self.game.undo(Undo::Steps(1)),
                Mode::Engine => self.game.undo(Undo::ToTurnOf(self.metadata.seat)),
                Mode::Online(table) if table.allows_undo() => table.undo(),
                Mode::Online(_) => return self.console.say("At a table no move is taken back."),
            };
            match taken_back {
                Ok(()) => {}
                Err(error) if error.code() != Code::BadArgument => {
                    return self.console.explain(&error);
                }
                Err(_) => return self.console.say("There is no turn to take back yet."),
            }
        }
        self.messages.push("The turn has been taken back.".to_owned());
        Err(Interrupt::Redraw)
    }

    fn give_up(&mut self, seat: Seat) -> Flow {
        if let State::Over { .. } = self.sync()? {
            return Err(Interrupt::Quit);
        }
        let resigned = self.resign(seat);
        self.accept(resigned)?.map_or(Ok(()), |()| Err(Interrupt::Redraw))
    }

    fn edit_setup(&mut self) -> Flow {
        if !self.setup_is_locked && matches!(self.sync()?, State::Playing { ply: 0, .. }) {
            return Err(Interrupt::EditSetup);
        }
        self.console.say("The game has begun, so the setup stays as it is.")
    }

    fn topics(&self) -> Vec<Topic> {
        // Golden transcripts hold the list that a script gets.
        let (table, is_over) = (
            self.mode.table().filter(|_| self.console.is_interactive()),
            self.game.ending().is_some(),
        );
        let may_draw = !is_over && table.is_some_and(|table| !table.is_against_engine());
        let common = [
            (
                "undo",
                "take back a turn",
                self.mode.table().is_none() || table.is_some_and(Table::allows_undo),
            ),
            ("draw", "offer or accept a draw; draw no takes an offer back", may_draw),
            ("rematch", "play again, with the other side starting", is_over && table.is_some()),
            ("board", "draw the board again", true),
            ("setup", "change your setup, before the first move", !self.setup_is_locked),
            ("qq", "give up the game", true),
            ("won", "your opponent has given up", self.mode.is_relayed()),
        ];
        let common =
            common.into_iter().filter_map(|(name, effect, on)| on.then_some((name, effect)));
        self.help.iter().copied().chain(common).collect()
    }
}
