//! A command line, as a user gave it.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::game::{Code, Result, shown};

/// A program and its arguments. No shell is involved in running it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    folder: Option<PathBuf>,
}

impl Program {
    pub fn new(
        path: impl Into<PathBuf>,
        arguments: impl IntoIterator<Item: Into<OsString>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { path: path.into(), arguments, folder: None }
    }

    /// The program that is running.
    pub fn current_exe() -> Result<Self> {
        let lost = |error| Code::Io.because(format!("cannot find this program's file: {error}"));
        Ok(Self::new(std::env::current_exe().map_err(lost)?, None::<&str>))
    }

    /// Splits a line as a shell would. The path of an existing file needs no quotes for its spaces.
    pub fn parse(line: &str) -> Result<Self> {
        let line = line.trim();
        let ends = [line.len()].into_iter().chain(line.rmatch_indices(' ').map(|(at, _)| at));
        let mut cuts = ends.map(|end| line.split_at(end));
        if let Some((path, rest)) = cuts.find(|(path, _)| Path::new(path).is_file()) {
            // A bare name with spaces is this file, and nothing to look for on the PATH.
            let folder = Path::new(if path.contains(' ') { "." } else { "" });
            return Ok(Self::new(folder.join(path), words(rest)?));
        }
        match words(line)?.split_first() {
            Some((path, arguments)) => Ok(Self::new(path, arguments)),
            None => Err(Code::BadArgument.because("the command is empty: name a program")),
        }
    }

    /// The same, with more arguments.
    pub fn with(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// The same, run in `folder`. A relative path of the program is then found from there.
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The command without its folders: `python3 bot.py`.
    pub fn short_name(&self) -> String {
        let words = [self.path.as_path()].into_iter().chain(self.arguments.iter().map(Path::new));
        let names =
            words.map(|word| word.file_name().unwrap_or(word.as_os_str()).to_string_lossy());
        names.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn command(&self) -> Command {
        let mut command = match &self.folder {
            // Systems differ on which folder a relative path starts from, so resolve it here.
            Some(folder) if self.path.components().count() > 1 => {
                let path = folder.join(&self.path);
                Command::new(std::path::absolute(&path).unwrap_or(path))
            }
            _ => Command::new(&self.path),
        };
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(&self.arguments);
        command
    }
}

fn words(line: &str) -> Result<Vec<String>> {
    let words = if cfg!(windows) { split_without_escapes(line) } else { shlex::split(line) };
    words.ok_or_else(|| {
        Code::BadArgument.because(format!("{} has a quote that is never closed", shown(line)))
    })
}

/// For Windows, where a backslash separates folders. NUL, which no argument has, stands in for it.
fn split_without_escapes(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {}", argument.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words() {
        let program = Program::parse("python3 'my bot.py' -v").unwrap();
        assert_eq!(program, Program::new("python3", ["my bot.py", "-v"]));
        assert!(Program::parse("bot 'open").is_err());
        assert!(Program::parse("  ").is_err());
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes_in_any_quotes() {
        let words = split_without_escapes(r#"C:\bot.exe '\\server\a b' "D:\my bots\""#).unwrap();
        assert_eq!(words, [r"C:\bot.exe", r"\\server\a b", r"D:\my bots\"]);
    }

    #[test]
    fn an_existing_path_needs_no_quotes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Ann's best bot");
        std::fs::write(&path, "").unwrap();
        let program = Program::parse(&format!("{} --fast", path.display())).unwrap();
        assert_eq!(program, Program::new(path, ["--fast"]));
    }
}
