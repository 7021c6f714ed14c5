//! The round robin of a match: which engines meet in each game, and with which seed.

use std::path::Path;
use std::str::FromStr;

use super::arguments::bad_argument;
use super::engine_config::{EngineConfig, Protocol, SetupStyle};
use super::game_config::GameConfig;
use super::setups::Setups;
use super::ucc;
use crate::game::{Error, Purpose, Result, Seat, Seed, read_number, shown};

/// The most engines in one match.
pub(super) const MAX_ENGINES: usize = 64;

pub(super) const MAX_SHARDS: u64 = 10_000;

/// One of several parts of a match, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(super) index: u64,
    pub(super) of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, of) = text.split_once('/').ok_or_else(|| {
            bad_argument(format!("a shard is I/N, such as 2/8, not {}", shown(text)))
        })?;
        let of = read_number("N", of, 1..=MAX_SHARDS)?;
        Ok(Self { index: read_number("I", index, 1..=of)?, of })
    }
}

/// A match, down to every seed.
///
/// It goes in rounds. In each, every two engines play two games, with the seats swapped.
#[derive(Debug, Clone)]
pub(crate) struct Schedule {
    pub(super) game_config: GameConfig,
    pub(super) engines: Vec<EngineConfig>,
    pub(super) pairings: Vec<[usize; 2]>,
    /// How many games each pairing plays, over all shards.
    pub(super) games: u64,
    pub(super) seed: Seed,
    /// Whether both games of a round have the same deal.
    pub(super) paired: bool,
    /// What the match deals from, in place of random setups.
    pub(super) setups: Option<Setups>,
    pub(super) shard: Shard,
}

/// One game of a schedule.
#[derive(Debug, Clone, Copy)]
pub(super) struct ScheduledGame {
    /// From 1, and the same however the match is sharded.
    pub number: u64,
    /// Its place in this shard, from 0.
    pub place: u64,
    pub round: u64,
    pub pairing: usize,
    /// The seat of the pairing's first engine.
    pub first_engine_seat: Seat,
    /// The engine in each seat.
    pub engines: [usize; 2],
    pub seed: Seed,
    /// Whether the other games of the round have the same deal.
    pub repeats_deal: bool,
}

impl Schedule {
    pub fn new(
        game_config: GameConfig,
        mut engines: Vec<EngineConfig>,
        games: u64,
        seed: Seed,
    ) -> Result<Self> {
        if !(2..=MAX_ENGINES).contains(&engines.len()) {
            let message = format!("a match has 2 to {MAX_ENGINES} engines: repeat --engine");
            return Err(bad_argument(message));
        }
        let names: Vec<String> = engines.iter().map(|config| config.name.clone()).collect();
        for (number, config) in (1..).zip(&mut engines) {
            if names.iter().filter(|name| **name == config.name).count() > 1 {
                config.name = format!("{} ({number})", config.name);
            }
        }
        let game_config = if engines.iter().any(|config| config.protocol == Protocol::Ucc) {
            ucc::adapt(game_config)?
        } else {
            game_config
        };
        let pairings = pairings(engines.len());
        let (paired, setups, shard) = (false, None, Shard::WHOLE);
        Ok(Self { game_config, engines, pairings, games, seed, paired, setups, shard })
    }

    /// The same match, in which the referee deals, and each deal is played from both seats.
    pub fn paired(mut self) -> Result<Self> {
        if !self.games.is_multiple_of(2) {
            return Err(bad_argument("paired games come in twos: give an even --games"));
        }
        for config in &mut self.engines {
            if config.protocol == Protocol::Ucc {
                return Err(bad_argument("a UCC bot cannot be dealt a setup: leave out --paired"));
            }
            config.style = SetupStyle::Dealt;
        }
        Ok(Self { paired: true, ..self })
    }

    /// The same match, dealt from a file of layouts.
    pub fn with_setups(self, path: &Path) -> Result<Self> {
        Ok(Self { setups: Some(Setups::read(path, &self.game_config, self.seed)?), ..self })
    }

    /// Every Nth round of the same match.
    pub fn sharded(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// How many games this shard has.
    pub fn len(&self) -> u64 {
        let Shard { index, of } = self.shard;
        let share = |rounds: u64| (rounds + of - index) / of;
        (share(self.games / 2) + share(self.games.div_ceil(2))) * self.pairings.len() as u64
    }

    /// This shard's game number `at`, counted from 0. The two games of a pair are neighbours.
    pub(super) fn game(&self, at: u64) -> Option<ScheduledGame> {
        if at >= self.len() {
            return None;
        }
        let whole_round = 2 * self.pairings.len() as u64;
        let round = at / whole_round * self.shard.of + self.shard.index - 1;
        // An odd number of games leaves the last round with one for each pairing.
        let (within, encounters) = (at % whole_round, (self.games - 2 * round).min(2));
        let (pairing, encounter) = ((within / encounters) as usize, within % encounters);
        let [one, other] = self.pairings[pairing];
        Some(ScheduledGame {
            number: round * whole_round + within + 1,
            place: at,
            round,
            pairing,
            first_engine_seat: Seat::BOTH[encounter as usize],
            engines: if encounter == 0 { [one, other] } else { [other, one] },
            seed: self.seed.derive(Purpose::Part, round, if self.paired { 0 } else { within }),
            repeats_deal: self.paired,
        })
    }

    /// The game with this number, if it is in this shard.
    pub(super) fn game_numbered(&self, number: u64) -> Option<ScheduledGame> {
        let (earlier, whole_round) = (number.checked_sub(1)?, 2 * self.pairings.len() as u64);
        let at = earlier / whole_round / self.shard.of * whole_round + earlier % whole_round;
        self.game(at).filter(|game| game.number == number)
    }
}

/// Every two of so many engines.
pub(super) fn pairings(engines: usize) -> Vec<[usize; 2]> {
    (0..engines).flat_map(|one| (one + 1..engines).map(move |other| [one, other])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Catalog;

    fn schedule(engines: usize, games: u64) -> Schedule {
        let game_config = GameConfig::parse(&Catalog::default(), "stratego").unwrap();
        let engines = vec![EngineConfig::parse("", "").unwrap(); engines];
        Schedule::new(game_config, engines, games, Seed(1)).unwrap()
    }

    fn games_of(schedule: &Schedule) -> Vec<(u64, [usize; 2], u128)> {
        let all = (0..).map_while(|at| schedule.game(at));
        all.map(|game| (game.number, game.engines, game.seed.0)).collect()
    }

    #[test]
    fn the_shards_together_are_the_whole_match() {
        for (engines, games, of) in [(2, 10, 3), (3, 7, 2), (3, 7, 3), (4, 1, 5)] {
            let whole = schedule(engines, games);
            let shard = |index| games_of(&whole.clone().sharded(Shard { index, of }));
            let mut together: Vec<_> = (1..=of).flat_map(shard).collect();
            together.sort_unstable();
            assert_eq!(together, games_of(&whole));
            let numbers: Vec<u64> = together.iter().map(|game| game.0).collect();
            assert_eq!(numbers, Vec::from_iter(1..=games * whole.pairings.len() as u64));
        }
    }

    #[test]
    fn a_game_is_found_by_its_number_in_its_own_shard_alone() {
        let shard = schedule(3, 7).sharded(Shard { index: 2, of: 2 });
        let found = (0..40).chain([u64::MAX]).filter_map(|number| shard.game_numbered(number));
        let found: Vec<_> = found.map(|game| (game.number, game.engines, game.seed.0)).collect();
        assert_eq!(found, games_of(&shard));
    }

    #[test]
    fn only_paired_games_share_a_seed() {
        let (own, paired) =
            (games_of(&schedule(2, 4)), games_of(&schedule(2, 4).paired().unwrap()));
        assert_eq!([own[0].1, own[1].1], [[0, 1], [1, 0]]);
        assert_ne!(own[0].2, own[1].2);
        assert_eq!(paired[0].2, paired[1].2);
        assert_ne!(paired[1].2, paired[2].2);
    }
}
