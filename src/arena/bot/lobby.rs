//! Finding the bot a seat: at a table that is waiting, or at a new one.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::player::Player;
use crate::arena::engine_config::{EngineConfig, Protocol};
use crate::arena::game_config::GameConfig;
use crate::arena::ucc;
use crate::client::{ReconnectingClient, Server, TableStatus};
use crate::game::{Code, Result, Seat, TimeControl};
use crate::protocol::table_replies::TablesReply;
use crate::protocol::{NewTable, Opponent, Request, Stage, TableFilter, TableRequest};
use crate::session::{Catalog, NewGame};

/// How many of the newest open tables are looked at.
const MAX_LISTED: usize = 100;

/// How often a bot that hosts no table looks for one.
const LOOK_INTERVAL: Duration = Duration::from_secs(2);

/// How long the host of the last game leaves hosting to its guest, and how often it looks meanwhile.
/// Two bots would otherwise both host at the same moment.
const GUESTS_TURN: Duration = Duration::from_secs(1);
const QUICK_LOOK_INTERVAL: Duration = Duration::from_millis(20);

/// Which tables a bot wants.
pub(crate) enum Seek {
    Table(String),
    /// It joins a table of this game, or else hosts one.
    Game {
        config: Box<GameConfig>,
        is_any_variant: bool,
        clock: Option<TimeControl>,
    },
    /// It joins whatever the engine can play, and hosts nothing.
    Any,
}

impl Seek {
    /// Reads what would follow `new`. A bare name stands for every variant.
    pub fn game(catalog: &Catalog, text: &str, clock: Option<TimeControl>) -> Result<Self> {
        let is_any_variant = text.split_whitespace().count() == 1;
        let taken = "the bot takes the seats in turn, and the server has the seed";
        let config = Box::new(GameConfig::parse_with(catalog, text, taken)?);
        Ok(Self::Game { config, is_any_variant, clock })
    }

    pub(super) fn fitted_to(mut self, engine: &EngineConfig) -> Result<Self> {
        if let (Self::Game { config, .. }, Protocol::Ucc) = (&mut self, engine.protocol) {
            **config = ucc::adapt((**config).clone())?;
        }
        Ok(self)
    }

    fn takes(&self, offered: &GameConfig) -> bool {
        match self {
            Self::Game { config, is_any_variant: true, .. } => config.new.game == offered.new.game,
            Self::Game { config, .. } => config.has_rules_of(offered),
            Self::Table(_) | Self::Any => true,
        }
    }
}

/// A connection that has just taken a seat.
pub(super) struct Seated {
    pub client: ReconnectingClient,
    pub seat: Seat,
    pub status: TableStatus,
}

pub(super) struct Lobby<'a> {
    server: &'a Server,
    catalog: &'a Catalog,
    seek: &'a Seek,
    name: &'a str,
    /// The seat to take as a host: the other one than last time.
    next_seat: Seat,
    has_just_hosted: bool,
    /// The tables whose game the engine has failed to set up.
    passed_over: HashSet<String>,
}

impl<'a> Lobby<'a> {
    pub fn new(server: &'a Server, catalog: &'a Catalog, seek: &'a Seek, name: &'a str) -> Self {
        let (next_seat, passed_over) = (Seat::One, HashSet::new());
        Self { server, catalog, seek, name, next_seat, has_just_hosted: false, passed_over }
    }

    /// The engine sets the game up on trial first, so as not to take a seat that it cannot play.
    pub fn take_seat(&mut self, player: &mut Player) -> Result<Seated> {
        let mut client = self.server.connect(None)?;
        let status = match self.seek {
            Seek::Table(id) => {
                player.try_out(&self.game_at(&look_at(&mut client, id)?)?)?;
                self.join(&mut client, id)?
            }
            Seek::Game { config, clock, .. } => {
                player.try_out(config)?;
                self.join_or_host(&mut client, player, config, *clock)?
            }
            Seek::Any => self.wait_for_table(&mut client, player)?,
        };
        let (seat, token) = status.granted_seat(None)?;
        (self.next_seat, client.token) = (seat.other(), Some(token));
        Ok(Seated { client, seat, status })
    }

    /// Whether somebody waits with the same game at a table older than `own`.
    pub fn has_older_table(&self, own: &TableStatus) -> Result<bool> {
        let (mut client, own_game) = (self.server.connect(None)?, self.game_at(own)?);
        for id in self.list(&mut client, Some(&own.seating.table))? {
            if self.offer_at(&mut client, &id)?.is_some_and(|game| game.has_rules_of(&own_game)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn join_or_host(
        &mut self,
        client: &mut ReconnectingClient,
        player: &mut Player,
        config: &GameConfig,
        clock: Option<TimeControl>,
    ) -> Result<TableStatus> {
        let (started, has_just_hosted) =
            (Instant::now(), std::mem::take(&mut self.has_just_hosted));
        loop {
            if let Some(status) = self.join_oldest(client, player)? {
                return Ok(status);
            }
            if !has_just_hosted || started.elapsed() > GUESTS_TURN {
                break;
            }
            self.server.pause(QUICK_LOOK_INTERVAL)?;
        }
        self.has_just_hosted = true;
        let table = NewTable {
            name: self.name.to_owned(),
            opponent: Opponent::Human,
            level: None,
            assist: false,
            private: false,
            clock,
            game: NewGame { seat: Some(self.next_seat), ..config.new.clone() },
        };
        self.sit_down(client, TableRequest::Host(Box::new(table)))
    }

    fn wait_for_table(
        &mut self,
        client: &mut ReconnectingClient,
        player: &mut Player,
    ) -> Result<TableStatus> {
        client.notify("Looking for an open table. With --game, the bot would host one.");
        loop {
            if let Some(status) = self.join_oldest(client, player)? {
                return Ok(status);
            }
            self.server.pause(LOOK_INTERVAL)?;
        }
    }

    fn join_oldest(
        &mut self,
        client: &mut ReconnectingClient,
        player: &mut Player,
    ) -> Result<Option<TableStatus>> {
        for id in self.list(client, None)? {
            let Some(game) = self.offer_at(client, &id)? else { continue };
            if let Err(error) = player.try_out(&game) {
                self.server.check_not_stopped()?;
                client.notify(&format!("{id}: passed over, since {error}"));
                self.passed_over.insert(id);
                continue;
            }
            match self.join(client, &id) {
                // Somebody was quicker.
                Err(error) if matches!(error.code(), Code::Denied | Code::NotFound) => {}
                joined => return joined.map(Some),
            }
        }
        Ok(None)
    }

    /// The open tables that may suit, oldest first.
    fn list(&self, client: &mut ReconnectingClient, before: Option<&str>) -> Result<Vec<String>> {
        let (stage, before) = (Some(Stage::Open), before.map(str::to_owned));
        let filter = TableFilter { stage, limit: MAX_LISTED, before, details: true };
        let page: TablesReply =
            client.request(&TableRequest::List(filter).into())?.fields.read()?;
        let details = page.details.unwrap_or_default();
        let may_suit = |id: &String| match (details.get(id), self.seek) {
            (Some(table), _) if table.deserted || self.passed_over.contains(id) => false,
            (Some(table), Seek::Game { config, .. }) => table.game == config.new.game,
            (table, _) => table.is_some(),
        };
        Ok(page.tables.into_iter().rev().filter(may_suit).collect())
    }

    /// The game of a table, if it is one that is sought and its host is there.
    fn offer_at(&self, client: &mut ReconnectingClient, id: &str) -> Result<Option<GameConfig>> {
        match look_at(client, id) {
            Ok(status) if status.is_open() && !status.details.present.is_empty() => {
                Ok(self.game_at(&status).ok().filter(|game| self.seek.takes(game)))
            }
            Err(error) if error.code() != Code::NotFound => Err(error),
            _ => Ok(None),
        }
    }

    fn game_at(&self, table: &TableStatus) -> Result<GameConfig> {
        let TableStatus { names, details, .. } = table;
        let text = format!("{} variant={} {}", names.game, names.variant, details.rules);
        GameConfig::parse(self.catalog, &text).map_err(|error| error.at(&table.seating.table))
    }

    fn join(&self, client: &mut ReconnectingClient, id: &str) -> Result<TableStatus> {
        self.sit_down(
            client,
            TableRequest::Join { table: id.to_owned(), name: self.name.to_owned() },
        )
    }

    fn sit_down(&self, client: &mut ReconnectingClient, how: TableRequest) -> Result<TableStatus> {
        self.server.check_not_stopped()?;
        TableStatus::read(&client.request(&Request::Table(how))?)
    }
}

fn look_at(client: &mut ReconnectingClient, id: &str) -> Result<TableStatus> {
    let status = TableStatus::read(&client.request(&TableRequest::Watch(id.to_owned()).into())?)?;
    client.request(&TableRequest::Leave.into())?;
    Ok(status)
}
