//! `--save` and `--resume`. A saved game is a record, with one comment for what only a dialogue needs.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::{Console, read_yes_or_no};
use super::desk::{Desk, Rival};
use super::link::{Link, Local};
use super::text::{recorded, sentence};
use super::turns::Dialogue;
use super::{Break, Flow, Options, dialogue_of, misuse};
use crate::game::{Fields, Keyword, Level, Result, Seat, printable, read_flag};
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
}

impl Notes {
    pub fn new(seat: Seat) -> Self {
        Self { seat, level: Level::default(), auto_sink: false, recall: false, pledge: None }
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
        let flag = |key| read_flag(key, fields.text(key).unwrap_or("no"));
        let level = fields.text("level").map(|level| Level::read("level", level));
        Ok(Some(Self {
            seat: Seat::read("seat", fields.text("seat").unwrap_or_default())?,
            level: level.transpose()?.unwrap_or_default(),
            auto_sink: flag("auto-sink")?,
            recall: flag("recall")?,
            pledge: fields.text("pledge").map(str::to_owned),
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
            let question = format!("{} exists already. Replace it (Y/N)?", shell_word(path));
            if !console.ask_until(&question, read_yes_or_no)? {
                console.say(format!("To go on with a game in it: {}", resume_command(path)))?;
                return Err(Break::Left);
            }
        }
        Ok(Some(Self { path: path.clone(), written: None }))
    }
}

fn shell_word(path: &Path) -> String {
    let text = printable(&path.to_string_lossy()).into_owned();
    shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
}

fn resume_command(path: &Path) -> String {
    format!("fogline play --resume {}", shell_word(path))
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
        *farewell = Some(format!("{state}. To go on with it: {}", resume_command(&saver.path)));
        Ok(())
    }
}

/// Loads a game. One that a dialogue saved goes on being saved in its file.
pub(super) fn resume<'a>(
    console: &'a mut Console,
    path: &Path,
    options: &Options,
) -> Flow<(Desk<'a>, &'static dyn Dialogue)> {
    let lines = decode(&System::default().read(path)?);
    let mut local = Local::new(console.screen.color)?;
    let loaded = local.engine.replay(&lines).and_then(|()| Notes::read(&lines));
    let notes = loaded.map_err(|error| error.at(path.display()))?;
    let saver = notes.is_some().then(|| Saver { path: path.to_owned(), written: None });
    let notes = notes.unwrap_or(Notes::new(Seat::One)).with(options);
    let mut desk = Desk::new(console, Link::Local(Box::new(local)), notes);
    let rules = desk.rules()?;
    let dialogue = dialogue_of(rules.text("new").unwrap_or_default())?;
    if let Some(game) = &options.game
        && dialogue_of(game)?.game() != dialogue.game()
    {
        let (path, found) = (path.display(), dialogue.game());
        return Err(misuse(format!("{path} holds a game of {found}, not of {game}")));
    }
    if let Some(seat) = rules.text("seat").and_then(Seat::find) {
        desk.notes.seat = seat;
        desk.face(Rival::Spoken)?;
    }
    desk.setup_is_fixed = desk.notes.pledge.is_some();
    desk.saver = saver;
    dialogue.welcome(&mut desk)?;
    desk.news.push(format!("The game in {} goes on.", shell_word(path)));
    Ok((desk, dialogue))
}
