//! What Tab offers. It all comes from the command table, the catalog and the legal moves.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::game::About;
use crate::protocol::{COMMANDS, Command};
use crate::session::Catalog;

pub(super) struct Completions {
    games: Vec<About>,
    /// The legal moves.
    pub moves: Vec<String>,
    /// The name of the game in progress.
    pub playing: Option<String>,
}

impl Completions {
    pub fn new(catalog: &Catalog) -> Self {
        Self { games: catalog.games().copied().collect(), moves: Vec::new(), playing: None }
    }

    /// The words that can follow `before` and start with `partial`.
    fn candidates(&self, before: &[&str], partial: &str) -> Vec<String> {
        let mut words = match before.split_first() {
            None => command_names().collect(),
            Some((name, given)) => Command::find(name)
                .map_or_else(|_| Vec::new(), |command| self.arguments(command, given, partial)),
        };
        words.retain(|word| word.to_lowercase().starts_with(&partial.to_lowercase()));
        words
    }

    fn arguments(&self, command: &Command, given: &[&str], partial: &str) -> Vec<String> {
        let is_named =
            |game: &&About| given.iter().any(|word| word.eq_ignore_ascii_case(game.name));
        let game = self.games.iter().find(is_named);
        if let Some((key, _)) = partial.split_once('=') {
            let key = key.to_lowercase();
            let variants = game.filter(|_| key == "variant").into_iter().flat_map(|g| g.variants);
            let values = command.choices(&key).chain(variants.map(|variant| variant.0));
            return values.map(|value| format!("{key}={value}")).collect();
        }
        let first_words = if given.is_empty() { self.first_words(command) } else { Vec::new() };
        if !first_words.is_empty() {
            return first_words;
        }
        let rules = game.filter(|_| command.usage.contains("RULE")).into_iter();
        let keys = command.keys().chain(rules.flat_map(|game| game.rule_keys).map(|key| key.0));
        let keys = keys.filter(|key| command.name != "position" || !self.is_of_another_game(key));
        let keys = keys.map(|key| format!("{key}="));
        keys.filter(|key| !given.iter().any(|word| word.starts_with(key))).collect()
    }

    /// Whether a key of `position` belongs to some game, but not to the one in progress.
    fn is_of_another_game(&self, key: &str) -> bool {
        let has_key = |game: &About| game.position_keys.iter().any(|topic| topic.0 == key);
        let playing = self.games.iter().find(|game| self.playing.as_deref() == Some(game.name));
        playing.is_some_and(|game| !has_key(game)) && self.games.iter().any(has_key)
    }

    fn first_words(&self, command: &Command) -> Vec<String> {
        let mut words = Vec::new();
        for placeholder in placeholders(command) {
            match placeholder {
                "COMMAND" => words.extend(command_names()),
                "GAME" => words.extend(self.games.iter().map(|game| game.name.to_owned())),
                "MOVE" => words.extend_from_slice(&self.moves),
                _ => {}
            }
        }
        words
    }
}

fn command_names() -> impl Iterator<Item = String> {
    COMMANDS.iter().map(|command| command.name.to_owned())
}

/// What the first word of a command's usage stands for, such as `FILE`.
fn placeholders(command: &Command) -> impl Iterator<Item = &'static str> {
    command.usage.split(' ').take(1).flat_map(|word| word.split(['[', '|', ']']))
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (before, partial) = line[..at].rsplit_once([' ', '\t']).unwrap_or(("", &line[..at]));
        let before: Vec<_> = before.split_whitespace().skip_while(|w| w.starts_with('@')).collect();
        if let [name] = before[..]
            && Command::find(name).is_ok_and(|found| placeholders(found).any(|word| word == "FILE"))
        {
            return FilenameCompleter::new().complete_path(line, at);
        }
        let pair = |word: String| Pair {
            replacement: if word.ends_with('=') { word.clone() } else { format!("{word} ") },
            display: word,
        };
        Ok((at - partial.len(), self.candidates(&before, partial).into_iter().map(pair).collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}

impl Validator for Completions {}

impl Helper for Completions {}

#[cfg(test)]
mod tests {
    use rustyline::history::MemHistory;

    use super::*;

    #[test]
    fn each_part_of_a_request_completes() {
        let mut completions = Completions::new(&Catalog::default());
        completions.moves = vec!["D2-C2".into(), "E1-D1".into()];
        completions.playing = Some("stratego".into());
        for (line, expected) in [
            ("MOV", &["move ", "moves "][..]),
            ("@7 ana", &["analyze "]),
            ("new s", &["seabattle ", "stratego "]),
            ("new stratego variant=b", &["variant=barrage "]),
            ("new seabattle seed=1 s", &["seat=", "size=", "shots=", "solo=", "sinks="]),
            ("go level=e", &["level=easy "]),
            ("help st", &["status ", "stop ", "stratego "]),
            ("move d", &["D2-C2 "]),
            ("load Cargo.t", &["Cargo.toml"]),
            ("pos", &["position "]),
            (
                "position seat=1 ",
                &["reveal=", "turn=", "pieces=", "moved=", "shown=", "captured=", "numbering="],
            ),
            ("position numbering=m", &["numbering=modern "]),
            ("hint mu", &["multipv="]),
            ("sample ", &["seat=", "n="]),
            ("view p", &["ply="]),
            ("nonsense é", &[]),
        ] {
            let history = MemHistory::new();
            let (_, found) =
                completions.complete(line, line.len(), &Context::new(&history)).unwrap();
            let found: Vec<_> = found.iter().map(|pair| &pair.replacement).collect();
            assert_eq!(found, expected, "{line}");
        }
    }
}
