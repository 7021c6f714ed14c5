//! What passes between two players beside their moves: draws, claims and rematches.

use super::console::{YES_OR_NO, read_yes_or_no};
use super::context::{Context, Mode};
use super::flow::{Flow, Interrupt};
use super::prompter::Prompter;
use super::remote::{Question, Table};
use crate::game::{Code, Game, Result};

impl<G: Game> Context<'_, G> {
    /// Puts any question that has come up. A script's lines are meant for other prompts, so it is
    /// only told of an offer, and claims as a bot would.
    pub fn put_question(&mut self) -> Flow {
        let Mode::Online(table) = &mut self.mode else { return Ok(()) };
        let Some(question) = table.take_question() else { return Ok(()) };
        let (opponent, has_started) = (table.opponent().to_owned(), table.has_started());
        let prompt = match question {
            Question::Draw if !self.console.is_interactive() => {
                return self.console.say(format!("{opponent} offers a draw: type draw to accept."));
            }
            Question::Draw => format!("{opponent} offers a draw. Accept it (Y/N)?"),
            Question::Claim if has_started => {
                format!("{opponent} has stayed away. Claim the win (Y/N)?")
            }
            Question::Claim => format!("{opponent} has stayed away. Free the seat (Y/N)?"),
        };
        let yes =
            !self.console.is_interactive() || self.ask_until(&prompt, YES_OR_NO, read_yes_or_no)?;
        let answered = match question {
            Question::Draw => self.at_table(|table| table.draw(yes))?,
            Question::Claim if yes => self.at_table(Table::claim)?,
            Question::Claim => None,
        };
        if yes && answered.is_some() { Err(Interrupt::Redraw) } else { Ok(()) }
    }

    /// Carries out `draw`, or with `false`, `draw no`.
    pub fn offer_draw(&mut self, yes: bool) -> Flow {
        match self.at_table(|table| table.draw(yes))? {
            None => Ok(()),
            Some(()) if !yes => self.console.say("No offer of a draw stands."),
            Some(()) => {
                self.console.say("You are for a draw...")?;
                match self.at_table(Table::await_answer)?.flatten() {
                    Some(true) => Err(Interrupt::Redraw),
                    Some(false) => self.console.say("The offer has been declined."),
                    None => self.console.say("The offer stands until your opponent moves."),
                }
            }
        }
    }

    pub fn offer_rematch(&mut self) -> Flow {
        let Some(table) = self.mode.table() else { return Ok(()) };
        let opponent = table.opponent();
        let prompt = match (table.is_asked_for_rematch(), table.has_company()) {
            (true, true) => format!("{opponent} asks for a rematch. Play it (Y/N)?"),
            (true, false) => {
                format!("{opponent} asked for a rematch, but has left. Open it (Y/N)?")
            }
            (false, true) => "Would you like a rematch (Y/N)?".to_owned(),
            (false, false) => return Ok(()),
        };
        if self.ask_until(&prompt, YES_OR_NO, read_yes_or_no)? { self.rematch() } else { Ok(()) }
    }

    pub fn rematch(&mut self) -> Flow {
        if self.game.ending().is_some() {
            self.console.say("Asking for a rematch...")?;
        }
        match self.at_table(Table::rematch)? {
            Some(Some(token)) => Err(Interrupt::Rematch(token)),
            Some(None) => self.console.say("Your opponent has left."),
            None => Ok(()),
        }
    }

    /// The result of a request to the table, or `None` once the player has been told why not.
    pub fn at_table<T>(
        &mut self,
        request: impl FnOnce(&mut Table) -> Result<T>,
    ) -> Flow<Option<T>> {
        let result = match &mut self.mode {
            Mode::Online(table) => request(table),
            Mode::Engine | Mode::Relayed => {
                Err(Code::Denied.because("that is for a server's table"))
            }
        };
        self.accept(result)
    }
}
