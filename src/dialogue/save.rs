//! `--save` and `--resume`. A saved game is a record, with one comment of metadata.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::{Console, YES_OR_NO, read_yes_or_no};
use super::flow::{Flow, Interrupt};
use super::options::Options;
use super::prompter::Prompter;
use super::text::{sentence, shell_path, shell_word};
use crate::game::{
    Fields, Keyword, Level, Numbering, Result, Seat, SquareIndex, read_flag, read_number,
};
use crate::protocol::{Host, System, decode, split};

/// The first word of the comment that holds the metadata.
const MARKER: &str = "dialogue";

/// What a dialogue needs that the record does not have.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Metadata {
    pub seat: Seat,
    pub level: Level,
    pub auto_sink: bool,
    pub recall: bool,
    pub numbering: Numbering,
    /// Under `--advise`: how many squares the adviser names at a time.
    pub advised: Option<usize>,
    /// The code that the opponent gave before a game under `--fair`.
    pub pledge: Option<String>,
    pub credentials: Option<Credentials>,
}

/// What it takes to return to a seat at a table.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Credentials {
    pub server: String,
    pub token: String,
}

impl Credentials {
    pub fn rejoin_command(&self) -> String {
        let (server, token) = (shell_word(&self.server), shell_word(&self.token));
        format!("fogline play --connect {server} --rejoin {token}")
    }
}

impl Default for Metadata {
    fn default() -> Self {
        let (level, auto_sink, recall, numbering, advised, pledge, credentials) =
            Default::default();
        Self { seat: Seat::One, level, auto_sink, recall, numbering, advised, pledge, credentials }
    }
}

impl Metadata {
    pub fn overridden_by(self, options: &Options) -> Self {
        Self {
            level: options.level.unwrap_or(self.level),
            auto_sink: self.auto_sink || options.auto_sink,
            recall: self.recall || options.recall,
            numbering: options.numbering.unwrap_or(self.numbering),
            ..self
        }
    }

    fn to_comment(&self) -> String {
        let mut fields = Fields::new()
            .with("seat", self.seat)
            .with("level", self.level.word())
            .with("auto-sink", self.auto_sink)
            .with("recall", self.recall);
        fields.add_some(
            "numbering",
            (self.numbering == Numbering::Modern).then(|| self.numbering.word()),
        );
        fields.add_some("advise", self.advised);
        fields.add_some("pledge", self.pledge.clone());
        if let Some(Credentials { server, token }) = self.credentials.clone() {
            fields = fields.with("server", server).with("token", token);
        }
        format!("# {MARKER} {fields}")
    }

    /// `None` for any other line, even a comment that only starts with the same word.
    fn from_comment(line: &str) -> Result<Option<Self>> {
        let comment = line.trim().strip_prefix('#').and_then(|comment| split(comment).ok());
        let Some(comment) = comment.filter(|words| words.head.as_deref() == Some(MARKER)) else {
            return Ok(None);
        };
        let Some((_, seat)) = comment.keys.iter().find(|(key, _)| *key == "seat") else {
            return Ok(None);
        };
        let mut metadata = Self { seat: seat.parse()?, ..Self::default() };
        let (mut server, mut token) = (None, None);
        for (key, value) in comment.keys {
            match key {
                "level" => metadata.level = value.parse()?,
                "auto-sink" => metadata.auto_sink = read_flag(key, &value)?,
                "recall" => metadata.recall = read_flag(key, &value)?,
                "numbering" => metadata.numbering = value.parse()?,
                "advise" => {
                    metadata.advised = Some(read_number(key, &value, 1..=SquareIndex::LIMIT)?)
                }
                "pledge" => metadata.pledge = Some(value.into()),
                "server" => server = Some(value.into()),
                "token" => token = Some(value.into()),
                _ => {}
            }
        }
        metadata.credentials =
            server.zip(token).map(|(server, token)| Credentials { server, token });
        Ok(Some(metadata))
    }
}

/// The file that a game is saved in.
pub(super) struct SaveFile {
    pub path: PathBuf,
    /// What the file is known to hold.
    written: Option<String>,
}

impl SaveFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, written: None }
    }

    /// The file of `--save`.
    pub fn from_options(console: &mut Console, options: &Options) -> Flow<Option<Self>> {
        let Some(path) = &options.save else { return Ok(None) };
        let file = Self::new(path.clone());
        if options.resume.as_ref() != Some(path) && !file.may_replace(console)? {
            console.say(format!("To go on with a game in it: {}", resume_command(path, None)))?;
            return Err(Interrupt::Quit);
        }
        Ok(Some(file))
    }

    /// A person is asked before another game's file is replaced.
    pub fn may_replace(&self, console: &mut Console) -> Flow<bool> {
        let is_taken = fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() > 0);
        if !is_taken || !console.is_interactive() {
            return Ok(true);
        }
        let question = format!("{} exists already. Replace it (Y/N)?", shell_path(&self.path));
        console.ask_until(&question, YES_OR_NO, read_yes_or_no)
    }

    /// Only a failure of the first write is an error. A later one gives a warning, since ending
    /// the game then would lose more than the turn.
    pub fn write(
        &mut self,
        console: &Console,
        metadata: &Metadata,
        mut record: Vec<String>,
    ) -> Result<Option<String>> {
        record.insert(record.len().min(1), metadata.to_comment());
        let text = record.join("\n") + "\n";
        let mut exit_message = console.exit_message();
        let saved = match &self.written {
            Some(written) if *written == text => Ok(()),
            _ => System::default().replace(&self.path, &text),
        };
        let (state, warning) = match saved {
            Ok(()) => {
                self.written = Some(text);
                ("The game is saved", None)
            }
            Err(error) if self.written.is_none() => return Err(error),
            Err(error) => (
                "The game is saved only up to an earlier turn",
                Some(format!("{} This turn is not saved.", sentence(&error))),
            ),
        };
        let command = resume_command(&self.path, metadata.credentials.as_ref());
        *exit_message = Some(format!("{state}. To go on with it:\n  {command}"));
        Ok(warning)
    }
}

/// The file of `--resume`.
pub(super) struct SavedGame {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// `None` for a record that no dialogue wrote.
    pub metadata: Option<Metadata>,
}

impl SavedGame {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = System::default().read(path)?;
        let metadata = decode(&bytes).find_map(|line| Metadata::from_comment(&line).transpose());
        let metadata = metadata.transpose().map_err(|error| error.at(path.display()))?;
        Ok(Self { path: path.to_owned(), bytes, metadata })
    }

    /// A game that a dialogue saved goes on being saved there. Any other file is only read, and so
    /// is a game of two fleets that is taken to the adviser, which would keep only one.
    pub fn save_file(&self, options: &Options) -> Option<SaveFile> {
        let own = self.metadata.as_ref().filter(|it| it.advised.is_some() || !options.advise);
        own.map(|_| SaveFile::new(self.path.clone()))
    }
}

pub(super) fn resume_command(path: &Path, credentials: Option<&Credentials>) -> String {
    let server = credentials.map(|known| format!(" --connect {}", shell_word(&known.server)));
    format!("fogline play --resume {}{}", shell_path(path), server.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_the_metadata_reads_back() {
        let metadata = Metadata {
            seat: Seat::Two,
            level: Level::Easy,
            auto_sink: true,
            recall: true,
            numbering: Numbering::Modern,
            advised: Some(5),
            pledge: Some("3MBK-KJNY".into()),
            credentials: Some(Credentials { server: "my \"club\"".into(), token: "00".into() }),
        };
        assert_eq!(Metadata::from_comment(&metadata.to_comment()), Ok(Some(metadata)));
        assert_eq!(Metadata::from_comment("# dialogue of my own level=top"), Ok(None));
    }
}
