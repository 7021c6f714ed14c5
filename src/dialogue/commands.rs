//! The commands that work at any prompt of a game: `undo`, `qq`, `setup` and `board`.

use super::console::read_yes_or_no;
use super::context::{Context, Mode};
use super::flow::{Flow, Interrupt};
use super::prompter::Prompter;
use crate::game::{Game, Seat, Topic};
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
        loop {
            let entry = self.ask_line(prompt, &self.topics())?;
            match entry.to_lowercase().as_str() {
                "undo" => self.undo(scope)?,
                "qq" | "resign" | "forfeit" => self.give_up(self.seat())?,
                "won" if self.mode.is_relayed() => self.give_up(self.seat().other())?,
                "setup" => self.edit_setup()?,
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
            let undo = match self.mode {
                Mode::Relayed => Undo::Steps(1),
                Mode::Engine => Undo::ToTurnOf(self.seat()),
                Mode::Online(_) => return self.console.say("At a table no move is taken back."),
            };
            if self.game.undo(undo).is_err() {
                return self.console.say("There is no turn to take back yet.");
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
        let common = [
            ("undo", "take back a turn", self.mode.table().is_none()),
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
