//! What a match is to play: the rules, and which engines meet in each game with which seeds.

use std::fmt;
use std::str::FromStr;

use super::entrant::{Protocol, Style};
use super::{Entrant, refuse, ucc};
use crate::game::{Error, Fields, Purpose, Result, Seat, Seed, read_number, shown};
use crate::protocol::Request;
use crate::session::{Catalog, MAX_PLIES, NewGame, Session};

/// The most engines in one match.
pub(super) const MAX_ENGINES: usize = 64;

pub(super) const MAX_SHARDS: u64 = 10_000;

/// A game and variant that is known to start.
#[derive(Debug, Clone)]
pub(crate) struct Rules {
    catalog: Catalog,
    pub(super) new: NewGame,
    /// What follows `new`, with the variant and every rule spelled out.
    spelled: String,
    /// What the parts of a move are called: `shots`.
    pub(super) unit: &'static str,
    /// The keys of `move` that carry the answer.
    pub(super) answer_keys: &'static [&'static str],
    /// The length at which the referee calls a game a draw.
    pub(super) most_plies: usize,
}

impl Rules {
    /// Reads what would follow `new`.
    pub fn parse(catalog: &Catalog, text: &str) -> Result<Self> {
        match format!("new {text}").parse()? {
            Request::New(new) if new.seat.is_none() && new.seed.is_none() => Self::of(catalog, new),
            _ => Err(refuse("the match gives the seats, and --seed the seed: leave them out")),
        }
    }

    fn of(catalog: &Catalog, mut new: NewGame) -> Result<Self> {
        catalog.start(&new, Seed(0))?;
        let (about, variant, rules) = catalog.describe(&new)?;
        let mut keys = Fields::new().with("variant", variant);
        keys.append(rules);
        (new.game, new.variant) = (about.name.to_owned(), Some(variant.to_owned()));
        let spelled = format!("{} {keys}", about.name);
        let (unit, answer_keys) = (about.move_unit, about.answer_keys);
        Ok(Self {
            catalog: catalog.clone(),
            new,
            spelled,
            unit,
            answer_keys,
            most_plies: MAX_PLIES,
        })
    }

    pub(super) fn referee(&self, seed: Seed) -> Result<Box<dyn Session>> {
        self.catalog.start(&self.new, seed)
    }

    /// The request that starts this game for one seat.
    pub(super) fn request(&self, seat: Seat, seed: Seed) -> String {
        format!("new {} seat={seat} first={} seed={}", self.spelled, self.new.first, seed.0)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} first={}", self.spelled, self.new.first)
    }
}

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
        let (index, of) = text
            .split_once('/')
            .ok_or_else(|| refuse(format!("a shard is I/N, such as 2/8, not {}", shown(text))))?;
        let of = read_number("N", of, 1..=MAX_SHARDS)?;
        Ok(Self { index: read_number("I", index, 1..=of)?, of })
    }
}

/// A match, down to every seed.
///
/// It goes in rounds. In each, every two engines play two games, with the seats swapped.
#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub(super) rules: Rules,
    pub(super) entrants: Vec<Entrant>,
    pub(super) pairings: Vec<[usize; 2]>,
    /// How many games each pairing plays, over all shards.
    pub(super) games: u64,
    pub(super) seed: Seed,
    /// Whether both games of a round have the same deal.
    pub(super) paired: bool,
    pub(super) shard: Shard,
}

/// One game of a plan.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fixture {
    /// From 1, and the same however the match is sharded.
    pub number: u64,
    pub round: u64,
    pub pairing: usize,
    /// The seat of the pairing's first engine.
    pub first_sits: Seat,
    /// The engine in each seat.
    pub engines: [usize; 2],
    pub seed: Seed,
    /// Whether the other games of the round have the same deal.
    pub deal_recurs: bool,
}

impl Plan {
    pub fn new(rules: Rules, mut entrants: Vec<Entrant>, games: u64, seed: Seed) -> Result<Self> {
        if !(2..=MAX_ENGINES).contains(&entrants.len()) {
            return Err(refuse(format!("a match has 2 to {MAX_ENGINES} engines: repeat --engine")));
        }
        let names: Vec<String> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        for (number, entrant) in (1..).zip(&mut entrants) {
            if names.iter().filter(|name| **name == entrant.name).count() > 1 {
                entrant.name = format!("{} ({number})", entrant.name);
            }
        }
        let rules = if entrants.iter().any(|entrant| entrant.protocol == Protocol::Ucc) {
            Rules::of(&rules.catalog, ucc::adapt(rules.new)?)?
        } else {
            rules
        };
        let pairings = pairings(entrants.len());
        Ok(Self { rules, entrants, pairings, games, seed, paired: false, shard: Shard::WHOLE })
    }

    /// The same match, in which the referee deals, and each deal is played from both seats.
    pub fn paired(mut self) -> Result<Self> {
        if !self.games.is_multiple_of(2) {
            return Err(refuse("paired games come in twos: give an even --games"));
        }
        for entrant in &mut self.entrants {
            if entrant.protocol == Protocol::Ucc {
                return Err(refuse("a UCC bot cannot be dealt a setup: leave out --paired"));
            }
            entrant.style = Style::Dealt;
        }
        Ok(Self { paired: true, ..self })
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
    pub(super) fn fixture(&self, at: u64) -> Option<Fixture> {
        if at >= self.len() {
            return None;
        }
        let whole_round = 2 * self.pairings.len() as u64;
        let round = at / whole_round * self.shard.of + self.shard.index - 1;
        // An odd number of games leaves the last round with one for each pairing.
        let (within, legs) = (at % whole_round, (self.games - 2 * round).min(2));
        let (pairing, leg) = ((within / legs) as usize, within % legs);
        let [one, other] = self.pairings[pairing];
        Some(Fixture {
            number: round * whole_round + within + 1,
            round,
            pairing,
            first_sits: Seat::BOTH[leg as usize],
            engines: if leg == 0 { [one, other] } else { [other, one] },
            seed: self.seed.derive(Purpose::Part, round, if self.paired { 0 } else { within }),
            deal_recurs: self.paired,
        })
    }
}

/// Every two of so many engines.
pub(super) fn pairings(engines: usize) -> Vec<[usize; 2]> {
    (0..engines).flat_map(|one| (one + 1..engines).map(move |other| [one, other])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(engines: usize, games: u64) -> Plan {
        let rules = Rules::parse(&Catalog::default(), "stratego").unwrap();
        Plan::new(rules, vec![Entrant::parse("", "").unwrap(); engines], games, Seed(1)).unwrap()
    }

    fn fixtures(plan: &Plan) -> Vec<(u64, [usize; 2], u128)> {
        let all = (0..).map_while(|at| plan.fixture(at));
        all.map(|game| (game.number, game.engines, game.seed.0)).collect()
    }

    #[test]
    fn the_shards_together_are_the_whole_match() {
        for (engines, games, of) in [(2, 10, 3), (3, 7, 2), (3, 7, 3), (4, 1, 5)] {
            let whole = plan(engines, games);
            let shard = |index| fixtures(&whole.clone().sharded(Shard { index, of }));
            let mut together: Vec<_> = (1..=of).flat_map(shard).collect();
            together.sort_unstable();
            assert_eq!(together, fixtures(&whole));
            let numbers: Vec<u64> = together.iter().map(|game| game.0).collect();
            assert_eq!(numbers, Vec::from_iter(1..=games * whole.pairings.len() as u64));
        }
    }

    #[test]
    fn only_paired_games_share_a_seed() {
        let (own, paired) = (fixtures(&plan(2, 4)), fixtures(&plan(2, 4).paired().unwrap()));
        assert_eq!([own[0].1, own[1].1], [[0, 1], [1, 0]]);
        assert_ne!(own[0].2, own[1].2);
        assert_eq!(paired[0].2, paired[1].2);
        assert_ne!(paired[1].2, paired[2].2);
    }
}
