//! `--save` and `--resume`. A saved game is a record, with one comment for what only a dialogue needs.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::{Console, read_yes_or_no};
use super::desk::{Desk, Rival};
use super::link::{Link, Local};
use super::text::{recorded, sentence, shell_word};
use super::turns::Dialogue;
use super::{Break, Flow, Options, dialogue_of, misuse};
use crate::game::{Fields, Keyword, Level, Result, Seat, read_flag, read_keyword};
use crate::protocol::{Host, System, decode};

/// What a dialogue knows that the record does not.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Notes {
    pub seat: Seat,
    pub level: Level,
    pub auto_sink: bool,
    pub recall: bool,
    /// The code that the opponent gave before a game under `--fair`.
    pub pledge: Option<String>,
    pub ticket: Option<Ticket>,
}

/// The way back to a seat at a table.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Ticket {
    pub server: String,
    pub token: String,
}

impl Ticket {
    pub fn command(&self) -> String {
        let (server, token) = (shell_word(&self.server), shell_word(&self.token));
        format!("fogline play --connect {server} --rejoin {token}")
    }
}

impl Notes {
    pub fn new() -> Self {
        let (level, auto_sink, recall, pledge, ticket) = Default::default();
        Self { seat: Seat::One, level, auto_sink, recall, pledge, ticket }
    }

    /// These notes, with whatever the flags say instead.
    pub fn with(self, options: &Options) -> Self {
        Self {
            level: options.level.unwrap_or(self.level),
            auto_sink: self.auto_sink || options.auto_sink,
            recall: self.recall || options.recall,
            ..self
        }
    }

    fn comment(&self) -> String {
        let mut fields = Fields::new()
            .with("seat", self.seat)
            .with("level", self.level.word())
            .with("auto-sink", self.auto_sink)
            .with("recall", self.recall);
        fields.append(self.pledge.iter().map(|code| ("pledge", code.clone())).collect());
        if let Some(Ticket { server, token }) = self.ticket.clone() {
            fields = fields.with("server", server).with("token", token);
        }
        format!("# dialogue {fields}")
    }

    /// Reads the comment of a saved game. Other records have none.
    fn read(lines: &[String]) -> Result<Option<Self>> {
        let comments = lines.iter().filter_map(|line| line.trim().strip_prefix('#'));
        let comments: Vec<String> = comments.map(str::to_owned).collect();
        let mut found = recorded(&comments, "dialogue").into_iter();
        let Some(fields) = found.find(|fields| fields.get("seat").is_some()) else {
            return Ok(None);
        };
        let text = |key| fields.text(key).map(str::to_owned);
        let flag = |key| read_flag(key, fields.text(key).unwrap_or("no"));
        let level = fields.text("level").map(|level| read_keyword("level", level));
        Ok(Some(Self {
            seat: read_keyword("seat", fields.text("seat").unwrap_or_default())?,
            level: level.transpose()?.unwrap_or_default(),
            auto_sink: flag("auto-sink")?,
            recall: flag("recall")?,
            pledge: text("pledge"),
            ticket: text("server")
                .zip(text("token"))
                .map(|(server, token)| Ticket { server, token }),
        }))
    }
}

/// The file that a game is saved in.
pub(super) struct Saver {
    path: PathBuf,
    /// What the file is known to hold.
    written: Option<String>,
}

impl Saver {
    /// The file of `--save`. A person is asked before another game's file is replaced.
    pub fn for_options(console: &mut Console, options: &Options) -> Flow<Option<Self>> {
        let Some(path) = &options.save else { return Ok(None) };
        let is_taken = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        if is_taken && options.resume.as_ref() != Some(path) && console.is_attended() {
            let question = format!("{} exists already. Replace it (Y/N)?", path_word(path));
            if !console.ask_until(&question, read_yes_or_no)? {
                console
                    .say(format!("To go on with a game in it: {}", resume_command(path, None)))?;
                return Err(Break::Left);
            }
        }
        Ok(Some(Self { path: path.clone(), written: None }))
    }
}

fn path_word(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

fn resume_command(path: &Path, ticket: Option<&Ticket>) -> String {
    let server = ticket.map(|ticket| format!(" --connect {}", shell_word(&ticket.server)));
    format!("fogline play --resume {}{}", path_word(path), server.unwrap_or_default())
}

impl Desk<'_> {
    /// Saves the game, if it has a file. Only the first failure ends it: later, more would be lost.
    pub fn save(&mut self) -> Flow {
        let Some(saver) = &mut self.saver else { return Ok(()) };
        let mut lines = self.link.send("record")?.body;
        lines.insert(lines.len().min(1), self.notes.comment());
        let text = lines.join("\n") + "\n";
        let mut farewell = self.console.farewell();
        let saved = match &saver.written {
            Some(written) if *written == text => Ok(()),
            _ => System::default().replace(&saver.path, &text),
        };
        let state = match saved {
            Ok(()) => {
                saver.written = Some(text);
                "The game is saved"
            }
            Err(error) if saver.written.is_none() => return Err(error.into()),
            Err(error) => {
                self.news.push(format!("{} This turn is not saved.", sentence(&error)));
                "The game is saved only up to an earlier turn"
            }
        };
        let command = resume_command(&saver.path, self.notes.ticket.as_ref());
        *farewell = Some(format!("{state}. To go on with it:\n  {command}"));
        Ok(())
    }
}

/// The file of `--resume`.
pub(super) struct Saved {
    path: PathBuf,
    lines: Vec<String>,
    notes: Option<Notes>,
}

impl Saved {
    pub fn read(path: &Path) -> Result<Self> {
        let lines: Vec<String> = decode(&System::default().read(path)?).collect();
        let notes = Notes::read(&lines).map_err(|error| error.at(path.display()))?;
        Ok(Self { path: path.to_owned(), lines, notes })
    }

    /// A game that a dialogue saved goes on being saved there. Any other record is only read.
    pub fn saver(&self) -> Option<Saver> {
        self.notes.is_some().then(|| Saver { path: self.path.clone(), written: None })
    }

    /// The notes of a game at a table.
    pub fn table_notes(self) -> Flow<Notes> {
        self.notes.filter(|notes| notes.ticket.is_some()).ok_or_else(|| {
            misuse(format!("{} is not from a table: leave out --connect", self.path.display()))
        })
    }

    /// Loads a game that was played in this process.
    pub fn resume<'a>(
        self,
        console: &'a mut Console,
        options: &Options,
        saver: Option<Saver>,
    ) -> Flow<(Desk<'a>, &'static dyn Dialogue)> {
        let (path, notes) = (self.path.display(), self.notes.unwrap_or_else(Notes::new));
        if let Some(ticket) = &notes.ticket {
            let command = resume_command(&self.path, Some(ticket));
            return Err(misuse(format!("{path} is a game at a table: run {command}")));
        }
        if options.fair && notes.pledge.is_none() {
            return Err(misuse(format!("the game in {path} was begun without --fair")));
        }
        let mut local = Local::new(console.screen.color)?;
        local.engine.replay(&self.lines).map_err(|error| error.at(&path))?;
        let mut desk = Desk::new(console, Link::Local(Box::new(local)), notes.with(options));
        let rules = desk.rules()?;
        let dialogue = dialogue_of(rules.text("new").unwrap_or_default())?;
        if let Some(game) = &options.game
            && dialogue_of(game)?.game() != dialogue.game()
        {
            return Err(misuse(format!("{path} holds a game of {}, not {game}", dialogue.game())));
        }
        if let Some(seat) = rules.text("seat").and_then(Seat::find) {
            desk.notes.seat = seat;
            desk.face(Rival::Spoken)?;
        }
        (desk.saver, desk.setup_is_fixed) = (saver, desk.notes.pledge.is_some());
        dialogue.welcome(&mut desk)?;
        desk.news.push(format!("The game in {} goes on.", path_word(&self.path)));
        Ok((desk, dialogue))
    }
}
