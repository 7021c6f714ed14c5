//! One player's place in a game, and the words that work at any prompt of it.

use super::console::{Console, read_yes_or_no};
use super::link::Link;
use super::saving::{Notes, Saver};
use super::text::recorded;
use super::{Break, Flow, Options, misuse};
use crate::game::{Code, Fields, Result, Seat, Topic, quoted};
use crate::protocol::Reply;
use crate::session::State;

/// Where the other side's moves come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rival {
    /// A person at another workstation, whose moves and answers are typed in here.
    Spoken,
    Engine,
    /// Whoever has the other seat at a server's table.
    Table,
}

/// How far a turn has got when a question is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// The game has all that was typed, so `undo` takes back its last turn.
    Settled,
    /// Part of a turn has been typed, and `undo` takes back that.
    Midway,
}

pub(super) struct Desk<'a> {
    pub console: &'a mut Console,
    pub link: Link,
    pub rival: Rival,
    pub notes: Notes,
    pub saver: Option<Saver>,
    /// Lines that wait to be shown under the next board, where they will not scroll away.
    pub news: Vec<String>,
    /// What `help` lists of the game's own words.
    pub words: Vec<Topic>,
    /// Whether the other side has been told something of the setup, which must then stay.
    pub setup_is_fixed: bool,
}

impl<'a> Desk<'a> {
    pub fn new(console: &'a mut Console, link: Link, notes: Notes) -> Self {
        let (news, words) = Default::default();
        let rival = Rival::Engine;
        Self { console, link, rival, notes, saver: None, news, words, setup_is_fixed: false }
    }

    pub fn seat(&self) -> Seat {
        self.notes.seat
    }

    pub fn face(&mut self, rival: Rival) -> Flow {
        self.rival = rival;
        if rival == Rival::Spoken {
            self.send("set prior=human")?;
        }
        Ok(())
    }

    /// Starts a game as `new {game}` does, with this seat's point of view and `--layout`.
    pub fn deal(&mut self, game: &str, options: &Options) -> Flow<Reply> {
        let held = match self.rival {
            Rival::Spoken => format!("seat={}", self.seat()),
            _ => String::new(),
        };
        let started = self.link.send(&format!("new {game} {held}")).map_err(misuse)?;
        if let Some(request) = options.layout_request(self.seat()) {
            self.link.send(&request).map_err(|error| misuse(error.at("--layout")))?;
        }
        Ok(started)
    }

    /// Sends a request that should not fail.
    pub fn send(&mut self, line: &str) -> Flow<Reply> {
        Ok(self.link.send(line)?)
    }

    /// Sends a request that rests on what was typed, and says why if it is refused.
    pub fn offer(&mut self, line: &str) -> Flow<Option<Reply>> {
        let reply = self.link.send(line);
        self.accepted(reply)
    }

    /// The reply, or `None` once the reason for a refusal has been given.
    pub fn accepted(&mut self, reply: Result<Reply>) -> Flow<Option<Reply>> {
        match reply {
            Ok(reply) => Ok(Some(reply)),
            Err(error) if error.code() == Code::GameOver => Err(Break::Redraw),
            Err(error) if self.link.table().is_some_and(|table| table.is_lost()) => {
                Err(error.into())
            }
            Err(error) => self.console.explain(&error).map(|()| None),
        }
    }

    pub fn view(&mut self) -> Flow<Fields> {
        Ok(self.send(&format!("view seat={}", self.seat()))?.fields)
    }

    /// The keys that this game was started with, every rule among them.
    pub fn rules(&mut self) -> Flow<Fields> {
        Ok(recorded(self.send("record")?.body(), "new").pop().unwrap_or_default())
    }

    /// This seat's board, with the other side revealed if that is asked and known here.
    pub fn board(&mut self, reveal: bool) -> Flow<Vec<String>> {
        let keys = Fields::new()
            .with("seat", self.seat())
            .with("recall", self.notes.recall)
            .with("reveal", reveal && self.rival != Rival::Spoken);
        Ok(self.send(&format!("board {keys}"))?.body)
    }

    pub fn show_news(&mut self) -> Flow {
        self.console.paragraph(self.news.drain(..))
    }

    /// Tries a setup for this seat, and tells whether it was accepted.
    pub fn set_layout(&mut self, layout: &str) -> Flow<bool> {
        let request = format!("setup seat={} layout={}", self.seat(), quoted(layout));
        Ok(self.offer(&request)?.is_some())
    }

    /// Has the engine choose this seat's setup, in a `style` of `setup`.
    pub fn set_style(&mut self, style: &str) -> Flow<bool> {
        Ok(self.offer(&format!("setup seat={} style={style}", self.seat()))?.is_some())
    }

    /// The engine's choice for this seat, with its reasons. `keys` are more keys of `go`.
    pub fn hint(&mut self, keys: &str) -> Flow<Option<Fields>> {
        match self.link.send(&format!("go explain=yes {keys}")) {
            Err(error) if error.code() == Code::Denied => {
                self.console
                    .say("There are no hints at this table: it was opened without --assist.")?;
                Ok(None)
            }
            choice => Ok(self.accepted(choice)?.map(|choice| choice.fields)),
        }
    }

    /// Asks for an entry that is not one of the words of [`Self::help`], and obeys those.
    pub fn ask(&mut self, prompt: &str, stage: Stage) -> Flow<String> {
        loop {
            let entry = self.console.ask(prompt)?;
            match entry.to_lowercase().as_str() {
                "undo" => self.undo(stage)?,
                "qq" | "resign" | "forfeit" => self.resign(self.seat())?,
                "won" if self.rival == Rival::Spoken => self.resign(self.seat().other())?,
                "setup" => self.rearrange()?,
                "board" => return Err(Break::Redraw),
                "help" | "?" => self.help()?,
                _ => return Ok(entry),
            }
        }
    }

    fn undo(&mut self, stage: Stage) -> Flow {
        if stage == Stage::Settled {
            let request = match self.rival {
                Rival::Spoken => "undo".to_owned(),
                Rival::Engine => format!("undo seat={}", self.seat()),
                Rival::Table => return self.console.say("At a table no move is taken back."),
            };
            if self.link.send(&request).is_err() {
                return self.console.say("There is no turn to take back yet.");
            }
        }
        self.news.push("The turn has been taken back.".to_owned());
        Err(Break::Redraw)
    }

    fn resign(&mut self, seat: Seat) -> Flow {
        if let State::Over { .. } = self.link.state()? {
            return Err(Break::Left);
        }
        self.offer(&format!("resign seat={seat}"))?.map_or(Ok(()), |_| Err(Break::Redraw))
    }

    fn rearrange(&mut self) -> Flow {
        match self.link.state()? {
            State::Playing { ply: 0, .. } if !self.setup_is_fixed => Err(Break::Arrange),
            _ => self.console.say("The game has begun, so the setup stays as it is."),
        }
    }

    /// Asks until the answer is yes or no.
    pub fn confirm(&mut self, question: &str, stage: Stage) -> Flow<bool> {
        loop {
            match read_yes_or_no(&self.ask(question, stage)?) {
                Ok(answer) => return Ok(answer),
                Err(complaint) => self.console.say(complaint)?,
            }
        }
    }

    fn help(&mut self) -> Flow {
        let spoken = self.rival == Rival::Spoken;
        let common = [
            ("undo", "take back a turn", self.rival != Rival::Table),
            ("board", "draw the board again", true),
            ("setup", "change your setup, before the first move", !self.setup_is_fixed),
            ("qq", "give up the game", true),
            ("won", "your opponent has given up", spoken),
            ("quit", "leave; so do Ctrl-C and Ctrl-D", true),
        ];
        let common = common.into_iter().filter(|word| word.2).map(|word| (word.0, word.1));
        let words = self.words.iter().copied().chain(common);
        self.console.paragraph(words.map(|(word, effect)| format!("  {word:<14} {effect}")))?;
        self.console.say("")
    }
}
