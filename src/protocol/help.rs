//! What the engine says about itself: `hello`, `help`, `games` and `rules`.

use super::{Command, Reply};
use crate::game::{About, Fields, Result, Salience, Topic, Value};
use crate::session::{Catalog, NewGame};

/// The version of the protocol that this engine speaks.
const PROTOCOL: u32 = 1;

pub(super) fn hello(catalog: &Catalog, tables: bool) -> Reply {
    Fields::new()
        .with("protocol", PROTOCOL)
        .with("name", env!("CARGO_PKG_NAME"))
        .with("version", env!("CARGO_PKG_VERSION"))
        .with("games", Value::list(catalog.games().map(|about| about.name)))
        .with("commands", command_names(tables))
        .into()
}

pub(super) fn help(catalog: &Catalog, tables: bool, topic: Option<&str>) -> Result<Reply> {
    let Some(topic) = topic else {
        let mut body = vec!["A request is: [@ID] command [word ...] [key=value ...]".to_owned()];
        body.extend(Command::offered(tables).map(|command| row(&(command.name, command.summary))));
        body.push("Try: new seabattle, then move E5, then board. help COMMAND says more.".into());
        if tables {
            body.push("To play someone: host seabattle (or tables, and join), then ready.".into());
        }
        return Ok(Reply::new(body, Fields::new().with("commands", command_names(tables))));
    };
    if catalog.games().any(|about| about.name.eq_ignore_ascii_case(topic)) {
        return games(catalog, Some(&NewGame::new(topic)));
    }
    let command = Command::find(topic)?;
    let usage = format!("{} {}", command.name, command.usage).trim_end().to_owned();
    let fields =
        Fields::new().with("command", command.name).with("keys", Value::list(command.keys()));
    Ok(Reply::new(vec![usage, format!("  {}", command.summary)], fields))
}

pub(super) fn games(catalog: &Catalog, only: Option<&NewGame>) -> Result<Reply> {
    let Some(new) = only else {
        return Ok(list_games(catalog.games()));
    };
    let (about, variant, rules) = catalog.describe(new)?;
    let mut reply = list_games(std::iter::once(about));
    if !about.rule_keys.is_empty() {
        reply.body.push("Rule keys of new:".to_owned());
        reply.body.extend(about.rule_keys.iter().map(row));
    }
    if !about.position_keys.is_empty() {
        reply.body.push("Keys of position:".to_owned());
        reply.body.extend(about.position_keys.iter().map(row));
    }
    let summary =
        about.variants.iter().find(|topic| topic.0 == variant).map_or("", |topic| topic.1);
    reply.fields.add("summary", summary);
    reply.fields.add("keys", Value::list(about.rule_keys.iter().map(|key| key.0)));
    reply.fields.append(rules);
    for &(key, default) in about.later_rules {
        if reply.fields.get(key).is_none() {
            reply.fields.add(key, default);
        }
    }
    Ok(reply)
}

/// A line for each rule that is in force, or that a house rule has lifted.
pub(super) fn rules(catalog: &Catalog, new: &NewGame) -> Result<Reply> {
    // As the game writes them, so that another spelling is no house rule.
    let written = NewGame { rules: catalog.describe(new)?.2.to_keys(), ..new.clone() };
    let (mut book, custom) = (catalog.rulebook(new)?, catalog.house_rules(&written)?);
    for clause in book.clauses.iter_mut().filter(|clause| custom.contains(&clause.topic)) {
        clause.salience = Salience::Notable;
    }
    book.clauses.retain(|clause| clause.salience != Salience::Absent);
    let notable = book.clauses.iter().filter(|clause| clause.salience == Salience::Notable);
    let fields = Fields::new()
        .with("topics", Value::list(book.clauses.iter().map(|clause| clause.topic)))
        .with("notable", Value::list(notable.map(|clause| clause.topic)))
        .with("custom", Value::list(custom))
        .with("solo", book.is_solo);
    Ok(Reply::new(book.clauses.into_iter().map(|clause| clause.text).collect(), fields))
}

fn list_games<'a>(games: impl Iterator<Item = &'a About> + Clone) -> Reply {
    let mut body = Vec::new();
    let (mut titles, mut variants) = (Fields::new(), Fields::new());
    for about in games.clone() {
        body.push(format!("{} (new {}), with the default variant first:", about.title, about.name));
        body.extend(about.variants.iter().map(row));
        titles.add(about.name, about.title);
        let defaults = about.variants.iter().enumerate().map(|(at, variant)| (variant.0, at == 0));
        variants.add(about.name, defaults.collect::<Fields>());
    }
    let names = Value::list(games.map(|about| about.name));
    let fields =
        Fields::new().with("games", names).with("titles", titles).with("variants", variants);
    Reply::new(body, fields)
}

fn command_names(tables: bool) -> Value {
    Value::list(Command::offered(tables).map(|command| command.name))
}

fn row((name, summary): &Topic) -> String {
    format!("  {name:<12} {summary}")
}
