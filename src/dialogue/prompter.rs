//! What works at every prompt, from the menu on: `help`, `save FILE` and `quit`.

use std::env;
use std::path::PathBuf;

use super::console::Console;
use super::flow::Flow;
use super::text::{is_any, shell_path};
use crate::game::Topic;

/// Asks questions: the console before there is a game, and from then on the game's context.
pub(super) trait Prompter {
    fn console(&mut self) -> &mut Console;

    /// Carries out `save FILE`.
    fn save_as(&mut self, path: PathBuf) -> Flow;

    /// Whether it holds a seat at a table whose game has yet to start.
    fn may_cancel(&self) -> bool {
        false
    }

    /// Carries out `cancel`.
    fn cancel(&mut self) -> Flow {
        Ok(())
    }

    /// The next entry, which has several lines if it was pasted. `help` says what it may be.
    fn ask_lines(&mut self, prompt: &str, help: &[Topic]) -> Flow<String> {
        loop {
            let entry = self.console().entry(prompt)?;
            match entry.split_once(' ').unwrap_or((&entry, "")) {
                (word, "") if is_any(word, &["help", "?"]) => {
                    let may_cancel = self.may_cancel();
                    print_help(self.console(), help, may_cancel)?;
                }
                (word, "") if is_any(word, &["cancel"]) && self.may_cancel() => self.cancel()?,
                (word, "") if is_any(word, &["save"]) => {
                    self.console().say("Name the file, as in: save game.fog")?;
                }
                (word, file) if is_any(word, &["save"]) && !file.contains('\n') => {
                    self.save_as(read_path(file))?;
                }
                _ => return Ok(entry),
            }
        }
    }

    /// The same, as one line.
    fn ask_line(&mut self, prompt: &str, help: &[Topic]) -> Flow<String> {
        Ok(self.ask_lines(prompt, help)?.replace('\n', " "))
    }

    /// Asks until `read` accepts the entry. Its error is the reason that is printed.
    fn ask_until<T>(
        &mut self,
        prompt: &str,
        help: &[Topic],
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Flow<T> {
        loop {
            match read(&self.ask_line(prompt, help)?) {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.console().say(reason)?,
            }
        }
    }
}

impl Prompter for Console {
    fn console(&mut self) -> &mut Console {
        self
    }

    fn save_as(&mut self, path: PathBuf) -> Flow {
        self.say(format!("The game will be saved in {} once it has begun.", shell_path(&path)))?;
        self.pending_save = Some(path);
        Ok(())
    }
}

fn print_help(console: &Console, topics: &[Topic], may_cancel: bool) -> Flow {
    // Golden transcripts hold the list that a script gets, and a script has --save.
    let save = [("save FILE", "keep the game in a file, now and after every turn")];
    let cancel = may_cancel.then_some(&("cancel", "remove your table, or give up a guest's seat"));
    let save = save.iter().chain(cancel).filter(|_| console.is_interactive());
    let all = topics.iter().chain(save).chain(&[("quit", "leave; so do Ctrl-C and Ctrl-D")]);
    console.paragraph(all.map(|(name, effect)| format!("  {name:<14} {effect}")))?;
    console.say("")
}

/// A path may be in quotes, and start with `~/`, as in a shell.
fn read_path(text: &str) -> PathBuf {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    match text.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}
