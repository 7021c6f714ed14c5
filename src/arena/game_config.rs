//! The `--game` of a match: which game is played, and under which rules.

use std::fmt;

use super::arguments::bad_argument;
use crate::game::{Fields, Keys, Result, Seat, Seed};
use crate::protocol::Request;
use crate::session::{Catalog, MAX_PLIES, NewGame, Session};

/// A game and variant that is known to start.
#[derive(Debug, Clone)]
pub(crate) struct GameConfig {
    catalog: Catalog,
    /// With the rule keys that the user gave.
    pub(super) new: NewGame,
    pub(super) variant: &'static str,
    /// Every rule key with its value.
    rules: Fields,
    /// What the parts of a move are called: `shots`.
    pub(super) unit: &'static str,
    /// The keys that carry the answer to a move.
    pub(super) answer_keys: &'static [&'static str],
    /// The length at which the referee adjudicates a draw.
    pub(super) max_plies: usize,
}

impl GameConfig {
    /// Reads what would follow `new`.
    pub fn parse(catalog: &Catalog, text: &str) -> Result<Self> {
        Self::parse_with(catalog, text, "the match gives the seats, and --seed the seed")
    }

    /// The same, where `why_not` says why the text may have no `seat` or `seed`.
    pub(super) fn parse_with(catalog: &Catalog, text: &str, why_not: &str) -> Result<Self> {
        match format!("new {text}").parse()? {
            Request::New(new) if new.seat.is_none() && new.seed.is_none() => Self::of(catalog, new),
            _ => Err(bad_argument(format!("{why_not}: leave them out"))),
        }
    }

    /// A variant of a game, with its usual rules.
    pub fn of_variant(catalog: &Catalog, game: &str, variant: &str) -> Result<Self> {
        Self::of(catalog, NewGame { variant: Some(variant.to_owned()), ..NewGame::new(game) })
    }

    pub(super) fn of(catalog: &Catalog, mut new: NewGame) -> Result<Self> {
        catalog.start(&new, Seed(0))?;
        let (about, variant, rules) = catalog.describe(&new)?;
        (new.game, new.variant) = (about.name.to_owned(), Some(variant.to_owned()));
        let (catalog, unit, answer_keys) = (catalog.clone(), about.move_unit, about.answer_keys);
        Ok(Self { catalog, new, variant, rules, unit, answer_keys, max_plies: MAX_PLIES })
    }

    /// The same game, with other values for the rules that the user did not give.
    pub(super) fn with_default_rules(mut self, defaults: &[(&str, &str)]) -> Result<Self> {
        for &(key, value) in defaults {
            if self.new.rules.get(key).is_none() {
                self.new.rules.set(key, value);
            }
        }
        Self::of(&self.catalog, self.new)
    }

    /// A game for the referee, with both setups dealt.
    pub(super) fn start(&self, seed: Seed) -> Result<Box<dyn Session>> {
        self.catalog.start(&self.new, seed)
    }

    /// A game as `seat` alone knows it.
    pub(super) fn start_seat(&self, seat: Seat, seed: Seed) -> Result<Box<dyn Session>> {
        self.catalog.start(&self.for_seat(seat, seed), seed)
    }

    /// Whether `other` is the same game, whoever moves first.
    pub(super) fn has_rules_of(&self, other: &Self) -> bool {
        (&self.new.game, self.variant, &self.rules)
            == (&other.new.game, other.variant, &other.rules)
    }

    /// The arguments of `new` for the engine in `seat`. They spell out every rule, since that
    /// engine may have other defaults.
    pub(super) fn for_seat(&self, seat: Seat, seed: Seed) -> NewGame {
        let mut rules = Keys::default();
        self.rules.iter().for_each(|(key, value)| rules.set(key, value.to_string()));
        NewGame { seat: Some(seat), seed: Some(seed), rules, ..self.new.clone() }
    }
}

impl fmt::Display for GameConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.rules.clone().with("first", self.new.first);
        write!(f, "{} variant={} {rules}", self.new.game, self.variant)
    }
}
