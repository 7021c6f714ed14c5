//! Finding a table: listing the open ones, joining one, or hosting a new one.

use super::seat_holder::SeatHolder;
use super::table::Table;
use crate::client::{Connection, ReconnectingClient, Server, TableStatus, unreachable};
use crate::dialogue::console::Console;
use crate::dialogue::flow::{Flow, Interrupt, usage_error};
use crate::dialogue::games::{GameKind, new_game};
use crate::dialogue::menu;
use crate::dialogue::options::{Key, Options, TableOptions, read_request};
use crate::dialogue::prompter::Prompter;
use crate::dialogue::save::Credentials;
use crate::dialogue::text::{is_any, with_flag};
use crate::game::{Code, Error, Result, Seat, Stop, Topic};
use crate::protocol::table_replies::{TableSummary, TablesReply};
use crate::protocol::{Opponent, Reply, Request, Stage, TableFilter, TableRequest, split};
use crate::terminal::Screen;

/// The most open tables that are listed.
const MAX_LISTED: usize = 100;

const HELP: &[Topic] = &[
    ("t1", "join that table; the list has its name first"),
    ("h", "host a table, and wait for an opponent"),
    ("Enter", "list the open tables again"),
];

/// A connection that has no seat yet. In its results, the inner error is the server's refusal.
struct Lobby<'a> {
    console: &'a mut Console,
    address: &'a str,
    connection: Connection,
}

/// Returns to the seat of `token`, or else takes a new one.
pub(in crate::dialogue) fn take_seat(
    console: &mut Console,
    address: &str,
    options: &mut Options,
    token: Option<String>,
) -> Flow<Table> {
    options.game.as_deref().map(GameKind::find).transpose()?;
    let server = Server {
        address: address.to_owned(),
        is_unattended: false,
        stop: Stop::default(),
        // If nobody is reading, the dialogue finds that out with its next line.
        notify: |news| _ = Screen::new().line(news),
    };
    let connection =
        Connection::open(address, &server.stop).map_err(|error| unreachable(address, &error))?;
    let mut lobby = Lobby { console, address, connection };
    let status = TableStatus::read(&match &token {
        Some(token) => lobby.request(TableRequest::Rejoin(token.clone()))??,
        None => lobby.find_table(options)?,
    })?;
    let (seat, token) = status.granted_seat(token)?;
    let client = ReconnectingClient::seated(server, lobby.connection, token.clone());
    let credentials = Credentials { server: address.to_owned(), token };
    let holder = lobby.console.is_interactive().then(|| SeatHolder::spawn(&credentials));
    Ok(Table::new(client, holder, credentials, seat, status))
}

impl Lobby<'_> {
    fn request(&mut self, request: impl Into<Request>) -> Flow<Result<Reply>> {
        let reply = self.connection.request(&request.into());
        Ok(reply.map_err(|error| unreachable(self.address, &error))?)
    }

    /// Hosts or joins as the flags say, or else as the player chooses.
    fn find_table(&mut self, options: &mut Options) -> Flow<Reply> {
        let TableOptions { join, clock, private, assist, .. } = &options.table;
        if let Some(table) = join {
            return self.join(table, options)?.map_err(blame_flags);
        }
        let has_settings = clock.is_some() || *private || *assist || !options.rules.is_empty();
        if has_settings || options.implied_opponent() == Some(Opponent::Engine) {
            return self.host(options);
        }
        loop {
            self.list(options)?;
            let entry = self
                .console
                .ask_line("Table to join, (H)ost a new one, or Enter to look again:", HELP)?;
            if is_any(&entry, &["h", "host"]) {
                self.console.say("")?;
                return self.host(options);
            }
            if !entry.is_empty() {
                match self.join(&entry.to_lowercase(), options)? {
                    Ok(table) => return self.console.say("").map(|()| table),
                    Err(error) => self.console.explain(&error)?,
                }
            }
        }
    }

    fn list(&mut self, options: &Options) -> Flow {
        let open = TableFilter {
            stage: Some(Stage::Open),
            limit: MAX_LISTED,
            before: None,
            details: true,
        };
        let page: TablesReply = self.request(TableRequest::List(open))??.fields().read()?;
        let tables = page.tables.iter().filter_map(|id| page.details.as_ref()?.get_key_value(id));
        let wanted = tables.filter(|(_, table)| is_wanted(&table.game, &table.variant, options));
        let rows: Vec<String> = wanted.map(|(id, table)| describe(id, table)).collect();
        if rows.is_empty() {
            self.console.paragraph(["Nobody is waiting for an opponent."])?;
        } else {
            self.console.paragraph(["Waiting for an opponent:"])?;
            self.console.paragraph(rows)?;
        }
        self.console.say("")
    }

    /// Looks at the table first, so as not to take a seat that does not suit.
    fn join(&mut self, id: &str, options: &Options) -> Flow<Result<Reply>> {
        let status = match self.request(TableRequest::Watch(id.to_owned()))? {
            Ok(reply) => TableStatus::read(&reply)?,
            refused => return Ok(refused),
        };
        self.request(TableRequest::Leave)??;
        match join_request(id, &status, options) {
            Ok(request) => self.request(request),
            Err(error) => Ok(Err(error)),
        }
    }

    fn host(&mut self, options: &mut Options) -> Flow<Reply> {
        let kind = match &options.game {
            Some(name) => GameKind::find(name)?,
            None => {
                let kind = menu::choose_game(self.console, options)?;
                self.console.say("")?;
                kind
            }
        };
        let opponent = options.implied_opponent().unwrap_or(Opponent::Human);
        if opponent == Opponent::Human {
            kind.require_two_player_variant(options)?;
        }
        let request = host_request(kind.name(), opponent, options).map_err(blame_flags)?;
        self.request(request)?.map_err(blame_flags)
    }
}

/// Fails if the table does not suit the flags.
fn join_request(id: &str, table: &TableStatus, options: &Options) -> Result<Request> {
    let (game, variant) = (&table.names.game, &table.names.variant);
    if !is_wanted(game, variant, options) {
        let message = format!("table {id} plays {game} ({variant}), which you did not ask for");
        return Err(Code::BadArgument.because(message));
    }
    let rules = split(&table.details.rules)?.keys;
    let mut keys = vec![("variant", Some(variant.to_string()))];
    keys.extend(rules.into_iter().map(|(key, value)| (key, Some(value.into()))));
    let seat = if table.player(Seat::One).is_some() { Seat::Two } else { Seat::One };
    check_layout(game, keys, seat, options)?;
    read_request("join", id, vec![("name", options.table.name.clone())])
}

fn host_request(game: &str, opponent: Opponent, options: &Options) -> Result<Request> {
    let mut keys = options.game_keys(&[]);
    check_layout(game, keys.clone(), Seat::One, options)?;
    let TableOptions { name, clock, private, assist, .. } = &options.table;
    keys.extend([
        ("opponent", Some(opponent.to_string())),
        ("level", options.level.map(|level| level.to_string())),
        ("name", name.clone()),
        ("clock", clock.clone()),
        ("private", private.then(|| "yes".to_owned())),
        ("assist", assist.then(|| "yes".to_owned())),
    ]);
    read_request("host", game, keys)
}

/// Tries any `--layout` in a local game with the table's rules.
fn check_layout(game: &str, keys: Vec<Key>, seat: Seat, options: &Options) -> Result<()> {
    let Some(setup) = options.setup() else { return Ok(()) };
    let placed = new_game(game, keys)?.setup(Some(seat), &setup);
    placed.map(drop).map_err(|error| with_flag(error).recoded(Code::BadArgument).at("--layout"))
}

/// In the lobby, a bad argument comes from the flags.
fn blame_flags(error: Error) -> Interrupt {
    if error.code() == Code::BadArgument { usage_error(error) } else { error.into() }
}

/// Whether a table has the game and variant that the flags name, if they name any.
fn is_wanted(game: &str, variant: &str, options: &Options) -> bool {
    [(game, &options.game), (variant, &options.variant)]
        .into_iter()
        .all(|(name, wanted)| wanted.as_ref().is_none_or(|wanted| is_any(wanted, &[name])))
}

fn describe(id: &str, table: &TableSummary) -> String {
    let TableSummary { game, variant, name1, name2, base, increment, assist, .. } = table;
    let host = name1.as_deref().or(name2.as_deref()).unwrap_or_default();
    let clock = base.zip(*increment).map_or_else(String::new, |(base, increment)| {
        format!(", clock {}+{}", base as f64 / 1000.0, increment as f64 / 1000.0)
    });
    let hints = if *assist { ", with hints" } else { "" };
    let away = if table.deserted { " (away)" } else { "" };
    format!("  {id:<6} {game:<10} {variant:<9} {host}{away}{clock}{hints}")
}
