//! `fogline play` with no game named.

use super::console::Console;
use super::text::{entry, map};
use super::{DIALOGUES, Flow, Opponent, Options};
use crate::game::{Fields, Keyword};
use crate::protocol::Engine;

/// One line of a menu: the word that chooses it, and what it means.
type Item = (String, String);

/// Asks for the game and gives it. Asks for the variant and opponent too, where no flag has them.
pub(super) fn choose_game(console: &mut Console, options: &mut Options) -> Flow<String> {
    let game = choose_kind(console, options)?;
    if options.implied_opponent().is_none() && !options.fair {
        let opponents = [
            (Opponent::Engine, "the computer"),
            (Opponent::Human, "a person at another workstation; you call your moves aloud"),
        ];
        let items = opponents.map(|(who, meaning)| (who.word().to_owned(), meaning.to_owned()));
        options.opponent = Some(opponents[pick(console, "Who is your opponent", &items)?].0);
    }
    console.say("")?;
    Ok(game)
}

/// Asks for the game and its variant, where no flag has settled them, and gives the game.
pub(super) fn choose_kind(console: &mut Console, options: &mut Options) -> Flow<String> {
    let mut engine = Engine::new();
    let games = engine.send("games")?.fields;
    let title = |game| entry(&games, "titles", game).map_or_else(String::new, ToString::to_string);
    let items = DIALOGUES.map(|dialogue| (dialogue.game().to_owned(), title(dialogue.game())));
    if let Some(variant) = &options.variant {
        let mut owners = items.iter().filter(|(game, _)| {
            let asked = Fields::new().with("variant", variant.clone());
            engine.send(&format!("games {game} {asked}")).is_ok()
        });
        if let (Some((only, _)), None) = (owners.next(), owners.next()) {
            return Ok(only.clone());
        }
    }
    let game = items[pick(console, "Which game will you play", &items)?].0.clone();
    if options.variant.is_none() {
        let about = engine.send(&format!("games {game}"))?;
        let variants = about.fields.get("variants").and_then(|all| all.as_map()).cloned();
        let describe = |name: &str| {
            let mut rows = about.body().iter().filter_map(|row| row.trim().split_once(' '));
            let meaning = rows.find(|row| row.0 == name).map_or("", |row| row.1.trim());
            (name.to_owned(), meaning.to_owned())
        };
        let items: Vec<_> =
            map(&variants.unwrap_or_default(), &game).map(|(name, _)| describe(name)).collect();
        options.variant = Some(items[pick(console, "Which variant", &items)?].0.clone());
    }
    Ok(game)
}

/// Lists `items`, and asks for one by its number or word. Enter takes the first.
fn pick(console: &mut Console, question: &str, items: &[Item]) -> Flow<usize> {
    let rows = (1..).zip(items).map(|(n, (word, meaning))| format!("{n:>3}  {word:<10} {meaning}"));
    console.paragraph(rows)?;
    console.say("")?;
    let last = items.len();
    console.ask_until(&format!("{question} (1-{last}, Enter for 1)?"), |entry| {
        let named =
            items.iter().position(|item| item.0.eq_ignore_ascii_case(&entry.replace(' ', "")));
        let numbered = (0..last).find(|at| (at + 1).to_string() == entry);
        let chosen = numbered.or(named).or(entry.is_empty().then_some(0));
        chosen.ok_or_else(|| format!("Please answer with a number from 1 to {last}, or a name."))
    })
}
