//! The bot's round: take a seat, play the game, count it, and again.

use std::time::Duration;

use super::lobby::{Lobby, Seek};
use super::player::Player;
use super::table::Table;
use crate::arena::arguments::bad_argument;
use crate::arena::engine_config::EngineConfig;
use crate::arena::results::Tally;
use crate::client::{Connection, Server, TrafficLog, unreachable};
use crate::game::{Code, Result, Seed};
use crate::session::Catalog;

/// After so many forfeits in a row, the engine is taken to be broken.
const MAX_FORFEITS: u32 = 5;

pub(crate) struct Bot<'a> {
    catalog: &'a Catalog,
    engine: EngineConfig,
    seek: Seek,
    /// What the other players see.
    name: String,
    pub accepts_draws: bool,
    /// How long it waits for a rematch after each game, if it asks for one.
    pub rematch: Option<Duration>,
}

impl<'a> Bot<'a> {
    pub fn new(
        catalog: &'a Catalog,
        engine: EngineConfig,
        seek: Seek,
        name: Option<String>,
    ) -> Result<Self> {
        if engine.clock.is_some() {
            return Err(bad_argument("the table keeps the time: give --clock, not clock="));
        }
        let (seek, name) = (seek.fitted_to(&engine)?, name.unwrap_or_else(|| engine.name.clone()));
        Ok(Self { catalog, engine, seek, name, accepts_draws: false, rematch: None })
    }

    /// Plays until `tally` has `games`. It fails when the server's `stop` is raised, too.
    pub fn run(
        &self,
        server: &Server,
        games: u64,
        seed: Seed,
        log: Option<&TrafficLog>,
        tally: &mut Tally,
    ) -> Result<()> {
        // Only a server that has answered once is waited for: this address may be a slip.
        let Server { address, stop, .. } = server;
        Connection::open(address, stop).map_err(|error| unreachable(address, &error))?;
        let mut player = Player::new(&self.engine, server, seed, log)?;
        let played = self.play_games(server, games, &mut player, tally);
        tally.restarts = player.restarts;
        played
    }

    fn play_games(
        &self,
        server: &Server,
        games: u64,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<()> {
        let mut lobby = Lobby::new(server, self.catalog, &self.seek, &self.name);
        let (mut forfeits_in_a_row, mut rematch) = (0, None);
        while tally.games() < games {
            let seated = rematch.take().map_or_else(|| lobby.take_seat(player), Ok)?;
            let mut table = Table::new(self.catalog, seated, self.accepts_draws);
            let played = table.play(player, &lobby);
            if played.is_err() {
                table.abandon();
            }
            if let Some(result) = table.result() {
                table.announce(&result.to_string());
                forfeits_in_a_row = if result.is_forfeit { forfeits_in_a_row + 1 } else { 0 };
                tally.add(&result);
                if let Some(patience) =
                    self.rematch.filter(|_| played.is_ok() && tally.games() < games)
                    && !result.is_forfeit
                {
                    rematch = table.rematch(patience)?;
                }
            }
            if let (Seek::Table(_), None) = (&self.seek, &rematch) {
                return played;
            }
            match played {
                Err(error) if error.code() == Code::NotFound => {
                    table.announce(&format!(
                        "the table is gone, so its game is not counted: {error}"
                    ));
                }
                played => played?,
            }
            if forfeits_in_a_row == MAX_FORFEITS && tally.games() < games {
                let name = &self.engine.name;
                let message = format!("{name} has forfeited {MAX_FORFEITS} games in a row");
                return Err(Code::Io.because(message));
            }
        }
        Ok(())
    }
}
