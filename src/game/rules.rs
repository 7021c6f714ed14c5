//! The trait for a game's rules: variants, setups, and the referee's judgement.

use super::{
    AnswerOf, Ending, Fields, Keys, MoveOf, Picture, Result, Rng, Search, Seat, Truth, View,
};

/// A name, and one line of help about it.
pub type Topic = (&'static str, &'static str);

/// What `games`, `help` and completion say about a game.
///
/// It may gain fields, so start from [`About::new`] and change what differs:
///
/// ```
/// use fogline::game::About;
///
/// const ABOUT: About = {
///     let mut about = About::new("digits", "Guess the Digit");
///     about.variants = &[("decimal", "ten digits"), ("hex", "sixteen digits")];
///     about.rule_keys = &[("guesses", "how many guesses each side has")];
///     about
/// };
/// assert_eq!(ABOUT.answer_keys, ["result"]);
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct About {
    /// The word after `new`.
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// The variants; the first is the default.
    pub variants: &'static [Topic],
    /// The rule keys of `new`.
    pub rule_keys: &'static [Topic],
    /// The keys of `move` that carry the answer.
    pub answer_keys: &'static [&'static str],
    /// Whether a seat may correct an earlier answer with `amend`.
    pub amendable: bool,
    /// What a match calls the parts of moves, when it counts how many a win took.
    pub move_unit: &'static str,
}

impl About {
    /// A game with one variant, no rule keys, and answers given as `result`.
    pub const fn new(name: &'static str, title: &'static str) -> Self {
        Self {
            name,
            title,
            variants: &[("standard", "the usual rules")],
            rule_keys: &[],
            answer_keys: &["result"],
            amendable: false,
            move_unit: "moves",
        }
    }
}

/// A game under one set of rules.
///
/// Turn order checks, undo, resignation, records and fair play are built on this trait and
/// [`View`], the same for every game.
pub trait Game: Clone + Send + Sync + 'static {
    /// The game's names and keys.
    const ABOUT: About;

    /// One side's secret setup, known to be legal.
    type Layout: Clone + Send + Sync;

    /// What one seat knows.
    type View: View;

    /// Reads the rules. The variant and the names of the keys are among those of [`Self::ABOUT`].
    fn new(variant: &str, first: Seat, keys: &Keys) -> Result<Self>;

    /// Every rule key with its value, as [`Self::new`] reads it back.
    fn rule_fields(&self) -> Fields {
        Fields::new()
    }

    /// Reads a layout for `seat`, or fails with `bad-layout`.
    fn read_layout(&self, seat: Seat, text: &str) -> Result<Self::Layout>;

    /// The one spelling of a layout that is printed and hashed. It has no control characters.
    fn write_layout(&self, seat: Seat, layout: &Self::Layout) -> String;

    /// What the other side sees of a layout, for [`View::see_enemy`]. `None` if it sees nothing.
    ///
    /// Like a layout it has one spelling, by which `verify` compares it.
    fn outline(&self, _seat: Seat, _layout: &Self::Layout) -> Option<String> {
        None
    }

    /// A random setup. What a stream deals in a named variant must never change.
    fn deal(&self, seat: Seat, rng: &mut Rng) -> Result<Self::Layout>;

    /// A setup that is hard to play against: `style=strong`.
    fn deploy(&self, seat: Seat, rng: &mut Rng) -> Result<Self::Layout> {
        self.deal(seat, rng)
    }

    /// What `seat` knows before the first move.
    fn view(&self, seat: Seat, layout: &Self::Layout) -> Self::View;

    /// The answer to a legal move of the seat on turn.
    fn judge(truth: &Truth<Self::View>, chosen: &MoveOf<Self>) -> AnswerOf<Self>;

    /// How the game stands with both sides known, which can be more than either seat can tell.
    fn ending(truth: &Truth<Self::View>) -> Option<Ending> {
        truth.mover().ending()
    }

    /// The board with nothing hidden, as `seat` would have it drawn.
    fn reveal(truth: &Truth<Self::View>, seat: Seat) -> Picture;

    /// The number of move sequences of length `depth`.
    fn perft(&self, truth: &Truth<Self::View>, depth: u32, search: &Search) -> Result<u64> {
        truth.clone().perft::<Self>(depth, search)
    }
}
