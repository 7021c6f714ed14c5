//! The commands that only a server answers.

use super::arguments::Arguments;
use super::command::command;
use super::{Command, NewTable, Opponent, TableFilter, TableRequest};
use crate::game::{Code, Result, is_control, read_flag};

/// The longest name of a player, in characters.
const MAX_NAME: usize = 64;

/// The default and the largest number of tables on a page.
const DEFAULT_PAGE: usize = 20;
const MAX_PAGE: usize = 100;

/// In the order in which `help` lists them.
pub(crate) static TABLE_COMMANDS: &[Command] = &[
    command(
        "host",
        "GAME [variant=NAME] [seat=1|2] [first=1|2] [RULE=...] [name=NAME] [opponent=human|engine] \
         [level=random|easy|medium|hard] [assist=yes|no] [private=yes|no] [clock=SECONDS+INCREMENT]",
        "open a table, and sit down at it",
        |a| new_table(a).map(|new_table| TableRequest::Host(Box::new(new_table)).into()),
    )
    .with_game_keys(),
    command("join", "TABLE [name=NAME]", "take the free seat at a table", |a| {
        Ok(TableRequest::Join { name: name(a)?, table: a.word("TABLE")? }.into())
    }),
    command("rejoin", "TOKEN", "return to a seat", |a| Ok(TableRequest::Rejoin(a.word("TOKEN")?).into())),
    command("watch", "TABLE", "follow a game, or look at a finished one", |a| {
        Ok(TableRequest::Watch(a.word("TABLE")?).into())
    }),
    command("ready", "", "end your setup; the game starts when both have", |_| {
        Ok(TableRequest::Ready.into())
    }),
    command("draw", "[yes|no]", "offer or accept a draw, or with no decline it", |a| {
        let answer = a.optional_word().map(|word| read_flag("draw's answer", &word));
        Ok(TableRequest::Draw(answer.transpose()?.unwrap_or(true)).into())
    }),
    command("rematch", "", "ask for another game, which the other side starts", |_| {
        Ok(TableRequest::Rematch.into())
    }),
    command("claim", "", "win against an opponent who has left, or before the start free the seat", |_| {
        Ok(TableRequest::Claim.into())
    }),
    command("cancel", "", "before the start: remove your table, or give back a guest's seat", |_| {
        Ok(TableRequest::Cancel.into())
    }),
    command("leave", "", "get up from the table, without giving up", |_| Ok(TableRequest::Leave.into())),
    command(
        "tables",
        "[state=open|setup|playing|over] [limit=N] [before=TABLE] [details=yes|no]",
        "list the public tables, newest first",
        |a| table_filter(a).map(|filter| TableRequest::List(filter).into()),
    ),
    command("stats", "", "count the server's connections, tables and work", |_| {
        Ok(TableRequest::Stats.into())
    }),
];

fn new_table(a: &mut Arguments) -> Result<NewTable> {
    Ok(NewTable {
        name: name(a)?,
        opponent: a.keyword("opponent")?.unwrap_or(Opponent::Human),
        level: a.keyword("level")?,
        assist: a.flag("assist")?.unwrap_or(false),
        private: a.flag("private")?.unwrap_or(false),
        clock: a.text("clock").map(|text| text.parse()).transpose()?,
        game: a.word("GAME").and_then(|game| a.new_game(game))?,
    })
}

fn table_filter(a: &mut Arguments) -> Result<TableFilter> {
    Ok(TableFilter {
        stage: a.keyword("state")?,
        limit: a.number("limit", 1..=MAX_PAGE)?.unwrap_or(DEFAULT_PAGE),
        before: a.text("before"),
        details: a.flag("details")?.unwrap_or(false),
    })
}

fn name(a: &mut Arguments) -> Result<String> {
    let name = a.text("name").filter(|name| !name.trim().is_empty());
    let name = name.unwrap_or_else(|| "anonymous".to_owned());
    if name.chars().count() > MAX_NAME || name.contains(is_control) {
        let message = format!("name must be at most {MAX_NAME} characters, all printable");
        return Err(Code::BadArgument.because(message));
    }
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Engine;

    #[test]
    fn an_engine_without_a_server_neither_offers_nor_answers_them() {
        let mut engine = Engine::new();
        let offered = engine.send("hello").unwrap().fields().get("commands").unwrap().to_string();
        for command in TABLE_COMMANDS {
            assert!(offered.split(',').all(|name| name != command.name));
            let word = if command.usage.starts_with(char::is_uppercase) { "x" } else { "" };
            let refusal = engine.send(&format!("{} {word}", command.name)).unwrap_err();
            assert_eq!(refusal.code(), Code::Unsupported, "{}", command.name);
        }
    }
}
