//! `--connect`: finding a table, sitting down at it, and waiting for the game to start.

use super::wire::Wire;
use super::{Remote, unreachable};
use crate::dialogue::console::Console;
use crate::dialogue::desk::{Desk, Rival};
use crate::dialogue::link::Link;
use crate::dialogue::saving::{Notes, Saver, Ticket};
use crate::dialogue::text::{is_any, map, shell_word};
use crate::dialogue::turns::Dialogue;
use crate::dialogue::{Break, Flow, Opponent, Options, dialogue_of, menu, misuse};
use crate::game::{Code, Error, Fields, Result, Seat, Value, quoted, read_keyword};
use crate::protocol::Reply;

/// The flags that mean something only with `--connect`.
#[derive(Debug, Default)]
pub(crate) struct TableOptions {
    pub name: Option<String>,
    pub join: Option<String>,
    pub rejoin: Option<String>,
    pub clock: Option<String>,
    pub private: bool,
    pub assist: bool,
}

/// A connection that has no seat yet.
struct Lobby<'a> {
    console: &'a mut Console,
    address: &'a str,
    wire: Wire,
}

/// Takes a seat at the server, and returns when its game has started.
pub(in crate::dialogue) fn sit_down<'a>(
    console: &'a mut Console,
    address: &str,
    options: &mut Options,
    (notes, saver): (Notes, Option<Saver>),
) -> Flow<(Desk<'a>, &'static dyn Dialogue)> {
    let screen = console.screen;
    options.game.as_deref().map(dialogue_of).transpose()?;
    let wire = Wire::open(address, screen.color).map_err(|error| unreachable(address, &error))?;
    let mut lobby = Lobby { console, address, wire };
    let known = options.table.rejoin.clone().or(notes.ticket.clone().map(|ticket| ticket.token));
    let table = match &known {
        Some(token) => lobby.send(&format!("rejoin {}", quoted(token)))??,
        None => lobby.find_table(options)?,
    };
    let (table, wire) = (table.fields, Some(lobby.wire));
    let dialogue = dialogue_of(table.text("game").unwrap_or_default())?;
    let seat = read_keyword("seat", &table.get("seat").map(Value::to_string).unwrap_or_default())?;
    let token = known.or(table.text("token").map(str::to_owned)).unwrap_or_default();
    let heard = table.number("ply").and_then(|ply| ply.try_into().ok()).unwrap_or(0);
    let ticket = Ticket { server: address.to_owned(), token: token.clone() };
    let remote = Remote { address: address.to_owned(), screen, wire, token, seat, table, heard };
    let (introduction, arranging) = (introduce(&remote), !remote.lists("ready", seat));
    let way_back = ticket.command();
    *console.farewell() = Some(format!("Your seat is kept. To return to it:\n  {way_back}"));
    let notes = Notes { seat, ticket: Some(ticket), ..notes };
    let mut desk = Desk::new(console, Link::Table(Box::new(remote)), notes);
    (desk.rival, desk.saver, desk.setup_is_fixed) = (Rival::Table, saver, true);
    desk.save()?;
    dialogue.welcome(&mut desk)?;
    desk.console.paragraph(introduction)?;
    desk.console
        .say(format!("If this program is closed, return to your seat with:\n  {way_back}"))?;
    match get_ready(&mut desk, dialogue, options, arranging) {
        // The other player can resign even now.
        Ok(()) | Err(Break::Redraw) => Ok((desk, dialogue)),
        Err(other) => Err(other),
    }
}

fn introduce(remote: &Remote) -> Vec<String> {
    let field = |name| remote.table.text(name).unwrap_or_default();
    let (table, variant, seat) = (field("table"), field("variant"), remote.seat);
    let place = format!("You are Player {seat} at table {table} ({variant})");
    let (address, table) = (shell_word(&remote.address), shell_word(table));
    match remote.opponent_name() {
        Some(name) => vec![format!("{place}, against {name}.")],
        None => vec![
            format!("{place}. An opponent can join with:"),
            format!("  fogline play --connect {address} --join {table}"),
        ],
    }
}

fn get_ready(desk: &mut Desk, dialogue: &dyn Dialogue, options: &Options, arranging: bool) -> Flow {
    if arranging && desk.link.table().is_some_and(|remote| remote.is_in_setup()) {
        let given = options.layout.as_deref().map(|layout| desk.set_layout(layout)).transpose()?;
        if given != Some(true) {
            dialogue.arrange(desk)?;
        }
        desk.save()?;
        while desk.offer("ready")?.is_none() {
            desk.console.ask("Press Enter to try again:")?;
        }
    }
    let Some(remote) = desk.link.table() else { return Ok(()) };
    let had_opponent = remote.has_opponent();
    remote.refresh()?;
    if !had_opponent && remote.has_opponent() {
        remote.notify(&format!("\n{} has joined.", remote.opponent()));
    }
    if remote.is_in_setup() {
        remote.notify(&match remote.has_opponent() {
            true => format!("\n{} is setting up...", remote.opponent()),
            false => "\nWaiting for an opponent...".to_owned(),
        });
    }
    Ok(remote.wait_until(|remote| !remote.is_in_setup())?)
}

impl Lobby<'_> {
    fn send(&mut self, request: &str) -> Flow<Result<Reply>> {
        Ok(self.wire.exchange(request).map_err(|error| unreachable(self.address, &error))?)
    }

    /// Hosts or joins as the flags say, or else as the player chooses. Gives the server's reply.
    fn find_table(&mut self, options: &mut Options) -> Flow<Reply> {
        let TableOptions { join, clock, private, assist, .. } = &options.table;
        if let Some(table) = join {
            return self.join(table, options)?.map_err(refusal);
        }
        let has_terms = clock.is_some() || *private || *assist || !options.rules.is_empty();
        if has_terms || options.implied_opponent() == Some(Opponent::Engine) {
            return self.host(options);
        }
        loop {
            self.list(options)?;
            let entry =
                self.console.ask("Table to join, (H)ost a new one, or Enter to look again:")?;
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
        let listed = self.send("tables state=open limit=100 details=yes")??;
        let tables = map(listed.fields(), "details").filter_map(|(id, t)| Some((id, t.as_map()?)));
        let rows = tables.filter(|(_, table)| fits(table, options));
        let rows = rows.map(|(id, table)| describe(id, table));
        match &rows.collect::<Vec<_>>()[..] {
            [] => self.console.paragraph(["Nobody is waiting for an opponent."])?,
            rows => {
                self.console.paragraph(["Waiting for an opponent:"])?;
                self.console.paragraph(rows)?;
            }
        }
        self.console.say("")
    }

    /// Looks at the table first, since a seat cannot be given back.
    fn join(&mut self, id: &str, options: &Options) -> Flow<Result<Reply>> {
        let table = match self.send(&format!("watch {}", quoted(id)))? {
            Ok(reply) => reply.fields,
            refused => return Ok(refused),
        };
        self.send("leave")??;
        let [game, variant, rules] =
            ["game", "variant", "rules"].map(|name| table.text(name).unwrap_or_default());
        if !fits(&table, options) {
            let message = format!("table {id} plays {game} ({variant}), which you did not ask for");
            return Ok(Err(Code::BadArgument.because(message)));
        }
        let seat = if table.get("name1").is_some() { Seat::Two } else { Seat::One };
        let terms = format!("{game} variant={variant} {rules}");
        if let Err(error) = self.try_layout(&terms, seat, options)? {
            return Ok(Err(error));
        }
        self.send(&format!("join {} {}", quoted(id), key("name", &options.table.name)))
    }

    /// Tries any `--layout` for `seat` in a game on these terms, away from the tables.
    fn try_layout(&mut self, terms: &str, seat: Seat, options: &Options) -> Flow<Result<()>> {
        let Some(setup) = options.layout_request(seat) else { return Ok(Ok(())) };
        if let Err(error) = self.send(&format!("new {terms}"))? {
            return Ok(Err(error));
        }
        Ok(self.send(&setup)?.map(drop).map_err(|error| match error.code() {
            Code::Busy => error,
            _ => Code::BadArgument.because(error.message()).at("--layout"),
        }))
    }

    fn host(&mut self, options: &mut Options) -> Flow<Reply> {
        let game = match options.game.clone() {
            Some(game) => game,
            None => {
                let game = menu::choose_kind(self.console, options)?;
                self.console.say("")?;
                game
            }
        };
        let dialogue = dialogue_of(&game)?;
        let opponent = options.implied_opponent().unwrap_or(Opponent::Human);
        if opponent == Opponent::Human {
            dialogue.suit_two_people(options)?;
        }
        let TableOptions { name, clock, private, assist, .. } = &options.table;
        let terms = Fields::new().with("private", *private).with("assist", *assist);
        let level = key("level", &options.level.map(|level| level.to_string()));
        let (game, keys) = (dialogue.game(), options.game_keys(&[]));
        let (name, clock) = (key("name", name), key("clock", clock));
        self.try_layout(&format!("{game} {keys}"), Seat::One, options)?.map_err(refusal)?;
        let request =
            format!("host {game} {keys} opponent={opponent} {level} {name} {clock} {terms}");
        self.send(&request)?.map_err(refusal)
    }
}

/// A bad argument of the lobby's comes from the flags.
fn refusal(error: Error) -> Break {
    if error.code() == Code::BadArgument { misuse(error) } else { error.into() }
}

/// Whether a table has the game and variant that the flags name, if any.
fn fits(table: &Fields, options: &Options) -> bool {
    [("game", &options.game), ("variant", &options.variant)].into_iter().all(|(key, wanted)| {
        wanted.as_ref().is_none_or(|wanted| is_any(wanted, &[table.text(key).unwrap_or("")]))
    })
}

/// `key=value`, or nothing without a value.
fn key(key: &str, value: &Option<String>) -> String {
    value.as_ref().map_or_else(String::new, |value| format!("{key}={}", quoted(value)))
}

fn describe(id: &str, table: &Fields) -> String {
    let field = |name| table.text(name).unwrap_or_default();
    let host = table.text("name1").unwrap_or(field("name2"));
    let seconds = |name| table.number(name).map(|ms| ms as f64 / 1000.0);
    let clock = seconds("base").zip(seconds("increment"));
    let clock = clock.map_or_else(String::new, |(base, gain)| format!(", clock {base}+{gain}"));
    let hints = if table.get("assist") == Some(&true.into()) { ", with hints" } else { "" };
    format!("  {id:<6} {:<10} {:<9} {host}{clock}{hints}", field("game"), field("variant"))
}
