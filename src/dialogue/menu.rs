//! `fogline play` with no game named.

use super::console::Console;
use super::flow::Flow;
use super::games::GameKind;
use super::options::Options;
use super::prompter::Prompter;
use crate::game::{Keyword, Topic};
use crate::protocol::Opponent;

/// Asks for the game and its variant, as far as the flags leave them open.
pub(super) fn choose_game(console: &mut Console, options: &mut Options) -> Flow<GameKind> {
    if let Some(variant) = &options.variant {
        let mut owners = GameKind::ALL.into_iter().filter(|kind| {
            kind.about().variants.iter().any(|(name, _)| name.eq_ignore_ascii_case(variant))
        });
        if let (Some(only), None) = (owners.next(), owners.next()) {
            return Ok(only);
        }
    }
    let games = GameKind::ALL.map(|kind| (kind.name(), kind.about().title));
    let kind = GameKind::ALL[select(console, "Which game will you play", &games)?];
    if options.variant.is_none() {
        let variants = kind.about().variants;
        options.variant = Some(variants[select(console, "Which variant", variants)?].0.to_owned());
    }
    Ok(kind)
}

/// Asks for the opponent, unless the flags imply one.
pub(super) fn choose_opponent(console: &mut Console, options: &mut Options) -> Flow {
    if options.implied_opponent().is_none() && !options.fair {
        let opponents = [
            (Opponent::Engine, "the computer"),
            (Opponent::Human, "a person at another workstation; you call your moves aloud"),
        ];
        let items = opponents.map(|(opponent, meaning)| (opponent.word(), meaning));
        options.opponent = Some(opponents[select(console, "Who is your opponent", &items)?].0);
    }
    Ok(())
}

/// Lists `items`, and asks for one by its number or name. Enter takes the first.
fn select(console: &mut Console, question: &str, items: &[Topic]) -> Flow<usize> {
    let rows = (1..).zip(items).map(|(n, (name, meaning))| format!("{n:>3}  {name:<10} {meaning}"));
    console.paragraph(rows)?;
    console.say("")?;
    let last = items.len();
    let help = [("1, 2, ...", "a line of the list; its name will do too"), ("Enter", "the first")];
    console.ask_until(&format!("{question} (1-{last}, Enter for 1)?"), &help, |entry| {
        let named =
            items.iter().position(|item| item.0.eq_ignore_ascii_case(&entry.replace(' ', "")));
        let numbered = (0..last).find(|at| (at + 1).to_string() == entry);
        let chosen = numbered.or(named).or(entry.is_empty().then_some(0));
        chosen.ok_or_else(|| format!("Please answer with a number from 1 to {last}, or a name."))
    })
}
