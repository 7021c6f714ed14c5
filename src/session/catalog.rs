//! The games that an engine offers.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

#[cfg(feature = "server")]
use super::game_state::Perspective;
use super::game_state::{GameState, Players};
use super::{Length, NewGame, Session};
use crate::game::{
    About, Code, Fields, Game, Keys, Level, Player, Result, Rulebook, Seat, Seed, did_you_mean,
    one_of, shown,
};
use crate::{seabattle, stratego};

/// The keys of `new` that are not rules. They are listed when a key is unknown.
const COMMON_KEYS: [&str; 4] = ["variant", "seat", "first", "seed"];

/// A list of games. [`Catalog::default`] has those that Fogline brings.
#[derive(Debug, Clone)]
pub struct Catalog {
    entries: Vec<Entry>,
    max_length: Length,
}

#[derive(Clone)]
struct Entry {
    about: About,
    rule_fields: fn(&'static str, &NewGame) -> Result<Fields>,
    start: Arc<Start>,
}

type Start = dyn Fn(&'static str, &NewGame, Seed, Length) -> Result<Box<dyn Session>>
    + Send
    + Sync
    + RefUnwindSafe;

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.about.fmt(f)
    }
}

/// The games that Fogline brings. Another is a folder, and one more call here.
impl Default for Catalog {
    fn default() -> Self {
        Self::empty().with::<seabattle::Rules>().with::<stratego::Rules>()
    }
}

impl Catalog {
    pub(crate) fn empty() -> Self {
        Self { entries: Vec::new(), max_length: Length::MAX }
    }

    /// The same games, in which no move may follow once they have `max_length`.
    #[cfg(feature = "server")]
    pub(crate) fn limited_to(&self, max_length: Length) -> Self {
        Self { max_length, ..self.clone() }
    }

    /// These games, and `G` in place of any that has its name.
    #[must_use]
    pub fn with<G: Game>(self) -> Self {
        self.insert::<G>(None)
    }

    /// Like [`Self::with`], but `go`, `auto` and `analyze` ask a player that `players` makes for
    /// that search. So a [`Player`] becomes an engine that matches and servers can run.
    ///
    /// `level=random` and `review` stay with the game's own player.
    ///
    /// ```
    /// use fogline::game::Result;
    /// use fogline::seabattle::{Move, Rules, View};
    /// use fogline::{Catalog, Choice, Engine, Player, Search};
    ///
    /// struct Backwards;
    ///
    /// impl Player<View> for Backwards {
    ///     fn choose(&mut self, _: &View, moves: &[Move], _: &Search) -> Result<Choice<Move>> {
    ///         Ok(Choice::new(moves[moves.len() - 1].clone(), 1))
    ///     }
    /// }
    ///
    /// let catalog = Catalog::default().with_player::<Rules>(|_level| Box::new(Backwards));
    /// let mut engine = Engine::with_catalog(catalog);
    /// engine.send("new seabattle variant=classic")?;
    /// assert_eq!(engine.send("go")?.fields().text("move"), Some("J10"));
    /// # Ok::<(), fogline::Error>(())
    /// ```
    #[must_use]
    pub fn with_player<G: Game>(
        self,
        players: impl Fn(Level) -> Box<dyn Player<G::View>> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.insert::<G>(Some(Arc::new(players)))
    }

    fn insert<G: Game>(mut self, players: Option<Players<G::View>>) -> Self {
        self.entries.retain(|entry| !entry.about.name.eq_ignore_ascii_case(G::ABOUT.name));
        self.entries.push(Entry {
            about: G::ABOUT,
            rule_fields: |variant, new| Ok(G::new(variant, new.first, &new.rules)?.rule_fields()),
            start: Arc::new(move |variant, new, seed, most| {
                Ok(Box::new(GameState::<G>::start(variant, new, seed, most, players.clone())?))
            }),
        });
        self
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &About> + Clone {
        self.entries.iter().map(|entry| &entry.about)
    }

    /// The game that `new` names, with the variant's name and the value of each of its rules.
    pub(crate) fn describe(&self, new: &NewGame) -> Result<(&About, &'static str, Fields)> {
        let (entry, variant) = self.find(new)?;
        Ok((&entry.about, variant, (entry.rule_fields)(variant, new)?))
    }

    pub(crate) fn rulebook(&self, new: &NewGame) -> Result<Rulebook> {
        let (entry, variant) = self.find(new)?;
        (entry.about.rulebook)(variant, new.first, &new.rules)
    }

    /// The rule keys of `new` whose text is not the variant's. Checking them could take long.
    pub(crate) fn house_rules(&self, new: &NewGame) -> Result<Vec<&'static str>> {
        let (about, _, usual) =
            self.describe(&NewGame { rules: Keys::default(), ..new.clone() })?;
        let differs = |key: &&str| {
            let later = about.later_rules.iter().find(|rule| rule.0 == *key);
            let usual = usual.get(key).cloned().or(later.map(|rule| rule.1.into()));
            new.rules.get(key).is_some_and(|given| usual.is_none_or(|it| it.to_string() != given))
        };
        Ok(about.rule_keys.iter().map(|topic| topic.0).filter(differs).collect())
    }

    /// Starts a game from `seed`, whatever `new` has for one.
    pub(crate) fn start(&self, new: &NewGame, seed: Seed) -> Result<Box<dyn Session>> {
        let (entry, variant) = self.find(new)?;
        (entry.start)(variant, new, seed, self.max_length)
    }

    fn find(&self, new: &NewGame) -> Result<(&Entry, &'static str)> {
        let entry =
            &self.entries[position("game", &new.game, self.games().map(|about| about.name))?];
        let About { name, variants, rule_keys, .. } = entry.about;
        let variant_names = variants.iter().map(|topic| topic.0);
        let variant = match &new.variant {
            Some(variant) => position("variant", variant, variant_names)?,
            None => 0,
        };
        let keys = COMMON_KEYS.into_iter().chain(rule_keys.iter().map(|topic| topic.0));
        new.rules.refuse_fields(&COMMON_KEYS)?;
        new.rules.refuse_unknown(name, keys)?;
        Ok((entry, variants.get(variant).map_or("standard", |topic| topic.0)))
    }
}

fn position<'a>(
    kind: &str,
    text: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize> {
    names.clone().position(|name| name.eq_ignore_ascii_case(text)).ok_or_else(|| {
        let (guess, all) = (did_you_mean(text, names.clone()), one_of(names));
        Code::BadArgument
            .because(format!("there is no {kind} {}{guess}: choose {all}", shown(text)))
    })
}

impl<G: Game> Session for GameState<G> {
    fn duplicate(&self) -> Box<dyn Session> {
        Box::new(self.clone())
    }

    #[cfg(feature = "server")]
    fn own_opening(&self, seat: Seat) -> Result<Box<dyn Session>> {
        let mut opening = Self { seed: Seed(0), salts: [None, None], ..self.clone() };
        opening.rewind(0);
        opening.set_perspective(Perspective::seat(
            &self.game,
            seat,
            self.side(seat)?.0.clone(),
            None,
        )?);
        Ok(Box::new(opening))
    }

    #[cfg(feature = "server")]
    fn setup_record(&self, seat: Seat) -> Result<Vec<String>> {
        self.record_head(Some(seat))
    }

    fn record(&self, seat: Option<Seat>) -> Result<Vec<String>> {
        self.write_record(seat)
    }
}
