//! The trait for a game's rules: variants, setups, and the referee's judgement.

use super::player::ViewPlayer;
use super::view::no_positions;
use super::{
    Code, Ending, Fields, Keys, Level, Numbering, Picture, Player, Result, Rng, Rulebook, Search,
    Seat, Truth, View,
};

/// The moves of a game.
pub type MoveOf<G> = <<G as Game>::View as View>::Move;

/// The answers of a game.
pub type AnswerOf<G> = <<G as Game>::View as View>::Answer;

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
    /// Those that releases before record format 2 refuse, each with its default.
    /// [`Game::rule_fields`] leaves one out while it is at that.
    pub(crate) later_rules: &'static [(&'static str, bool)],
    /// The rules in words, from what [`Game::new`] takes.
    pub(crate) rulebook: fn(&str, Seat, &Keys) -> Result<Rulebook>,
    /// The keys of `position`. A game without any starts only from its setups.
    pub position_keys: &'static [Topic],
    /// Whether a position has all the pieces, so that the setups no longer count.
    pub position_replaces_setups: bool,
    /// The keys of `move` that carry the answer. A review shows the first.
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
            later_rules: &[],
            rulebook: |_, _, _| Ok(Rulebook::default()),
            position_keys: &[],
            position_replaces_setups: false,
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

    /// The same, for a layout whose ranks are numbered in a given way.
    fn read_numbered(&self, seat: Seat, text: &str, _: Numbering) -> Result<Self::Layout> {
        self.read_layout(seat, text)
    }

    /// What is claimed of a move, with its ranks turned from `numbering` into the protocol's.
    fn renumber(claim: &Keys, _numbering: Numbering) -> Result<Keys> {
        Ok(claim.clone())
    }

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

    /// What both seats know before the first move, with the layouts of seat 1 and seat 2.
    fn start(&self, layouts: &[Self::Layout; 2]) -> Result<Truth<Self::View>> {
        let [one, two] = Seat::BOTH.map(|seat| -> Result<_> {
            let mut view = self.view(seat, &layouts[seat.index()]);
            if let Some(outline) = self.outline(seat.other(), &layouts[seat.other().index()]) {
                view.see_enemy(&outline)?;
            }
            Ok(view)
        });
        Ok(Truth::new([one?, two?]))
    }

    /// Like [`Self::view`], in the position that `keys` give. Their names are among those of
    /// [`Self::ABOUT`]. It fails with `bad-argument` or `contradiction`.
    fn view_at(&self, _seat: Seat, _layout: &Self::Layout, _keys: &Keys) -> Result<Self::View> {
        Err(no_positions())
    }

    /// Like [`Self::start`], in a position that is told from the side of `seat`.
    fn start_at(
        &self,
        _layouts: &[Self::Layout; 2],
        _seat: Seat,
        _keys: &Keys,
    ) -> Result<Truth<Self::View>> {
        Err(no_positions())
    }

    /// A setup that agrees with what a position says of the seat's own side: `dealt`, if that does.
    /// It fails with `contradiction` if none can.
    fn deal_at(&self, dealt: &Self::Layout, _: &Keys, _: &Search) -> Result<Self::Layout> {
        Ok(dealt.clone())
    }

    /// The game's own player at a level.
    fn player(&self, level: Level) -> Box<dyn Player<Self::View>> {
        Box::new(ViewPlayer(level))
    }

    /// The answer to a legal move of the seat on turn.
    fn judge(truth: &Truth<Self::View>, chosen: &MoveOf<Self>) -> AnswerOf<Self>;

    /// How the game stands with both sides known, which can be more than either seat can tell.
    fn ending(truth: &Truth<Self::View>) -> Option<Ending> {
        truth.mover().ending()
    }

    /// The board with nothing hidden, as `seat` would have it drawn.
    fn reveal(truth: &Truth<Self::View>, seat: Seat) -> Picture;

    /// The fields of `view` for `seat`, with nothing hidden.
    fn reveal_fields(_truth: &Truth<Self::View>, _seat: Seat) -> Result<Fields> {
        Err(Code::Unsupported.because("this game reveals itself only in board"))
    }

    /// The keys from which [`Self::start_at`] makes the present position.
    fn reveal_position(truth: &Truth<Self::View>, seat: Seat) -> Result<Keys> {
        truth.of(seat).position()
    }

    /// The number of move sequences of length `depth`.
    fn perft(&self, truth: &Truth<Self::View>, depth: u32, search: &Search) -> Result<u64> {
        perft::<Self>(&mut truth.clone(), depth, search)
    }
}

/// The deepest perft. Even at two moves a ply, a deeper count would not end.
pub(crate) const MAX_PERFT: u32 = 40;

pub(crate) fn check_perft_depth(depth: u32) -> Result<()> {
    if depth > MAX_PERFT {
        return Err(Code::BadArgument.because(format!("perft's N is at most {MAX_PERFT}")));
    }
    Ok(())
}

/// Counts move sequences by playing them on the views, with bulk counting at the last ply.
pub(crate) fn perft<G: Game>(
    truth: &mut Truth<G::View>,
    depth: u32,
    search: &Search,
) -> Result<u64> {
    if depth == 0 {
        return Ok(1);
    }
    if G::ending(truth).is_some() {
        return Ok(0);
    }
    let moves = truth.mover().moves();
    if depth == 1 {
        return Ok(moves.len() as u64);
    }
    search.proceed()?;
    moves.iter().try_fold(0u64, |nodes, chosen| {
        truth.play(chosen, &G::judge(truth, chosen));
        let below = perft::<G>(truth, depth - 1, search);
        truth.undo();
        Ok(nodes + below?)
    })
}
