//! The trait for what one seat knows. It is all that a player or a solver is given.

use super::{
    Appraisal, Choice, Code, Ending, Error, Fields, Keys, Picture, Result, Rng, Search, Seat,
};

/// One seat's knowledge of a game in progress.
///
/// This is what a game gives the engine, which checks a move before it plays it. A bot should call
/// the methods of its game's own `View`, which are typed and check their input.
pub trait View: Clone + Send + Sync + 'static {
    /// A move of either seat.
    type Move: Clone + PartialEq + Send + Sync;

    /// What both seats hear after a move.
    type Answer: Clone + PartialEq + Send + Sync;

    /// The seat on turn.
    fn turn(&self) -> Seat;

    /// How the game has ended, if this seat can tell that it has.
    fn ending(&self) -> Option<Ending>;

    /// An ending that both seats know no move can avert, so that `end` may declare it early.
    fn foregone_ending(&self) -> Option<Ending> {
        None
    }

    /// Adds the game's own public fields to the state that most replies carry.
    fn add_state(&self, _fields: &mut Fields) {}

    /// Takes in the [outline](super::Game::outline) of the other side, before the first move, and gives
    /// it back as that method spells it.
    fn see_enemy(&mut self, _outline: &str) -> Result<String> {
        Err(Code::Hidden.because("a seat is told nothing of the other side's setup in this game"))
    }

    /// Fails, saying what is missing, while this seat knows too little for play to start.
    fn check_ready(&self) -> Result<()> {
        Ok(())
    }

    /// Fails, saying why, unless this seat is to move in a game that goes on.
    ///
    /// The default cannot tell whose view it is, so only an override gives `not-your-turn`.
    fn check_can_move(&self) -> Result<()> {
        match self.ending() {
            Some(ending) => Err(Code::GameOver.because(format!("the game has ended in {ending}"))),
            None => self.check_ready(),
        }
    }

    /// The legal moves of this seat, which is on turn. Where a move is a set, its possible parts.
    fn moves(&self) -> Vec<Self::Move>;

    /// The legal moves of this seat's piece on a square, or why there are none.
    fn moves_from(&self, _square: &str) -> Result<Vec<Self::Move>> {
        Err(Code::Unsupported.because("moves start from no square in this game"))
    }

    /// Reads a move of whichever seat is on turn, and checks it as far as this seat can.
    fn read_move(&self, text: &str) -> Result<Self::Move>;

    /// Reads one entry of the list that [`Self::moves`] gives.
    fn read_listed(&self, text: &str) -> Result<Self::Move> {
        self.read_move(text)
    }

    /// Checks a move of whichever seat is on turn, as [`Self::read_move`] would.
    fn check_move(&self, chosen: &Self::Move) -> Result<()> {
        self.read_move(&self.write_move(chosen)).map(drop)
    }

    /// How many parts a move has: a salvo has several.
    fn parts(&self, chosen: &Self::Move) -> usize {
        self.write_move(chosen).split(',').count()
    }

    /// A move as it is printed: any text that is not empty and has no control characters.
    ///
    /// A comma parts the items of a list, so no move that [`Self::moves`] lists may have one. In
    /// any other move, it parts the squares or other parts of which the move is a set.
    fn write_move(&self, chosen: &Self::Move) -> String;

    /// Puts the answer to a move together from what this seat knows and what `claim` tells it.
    ///
    /// Fails with `result-needed` when that is too little, and with `contradiction` when the claim
    /// goes against what the seat sees for itself. `force` overrides neither.
    fn read_answer(&self, chosen: &Self::Move, claim: &Keys) -> Result<Self::Answer>;

    /// Fails with `contradiction` when no legal enemy setup could have given the answer.
    fn check_answer(&self, _chosen: &Self::Move, _answer: &Self::Answer) -> Result<()> {
        Ok(())
    }

    /// Adds an answer's fields, all as text that [`Self::read_answer`] reads back.
    fn add_answer(&self, answer: &Self::Answer, fields: &mut Fields);

    /// Plays a legal move, unchecked. It must cope with a forced answer that
    /// [`Self::check_answer`] refused.
    fn play(&mut self, chosen: &Self::Move, answer: &Self::Answer);

    /// Takes back the last move played.
    fn undo(&mut self);

    /// The fields of `view`: enough to draw the game without knowing its rules.
    fn fields(&self) -> Fields;

    /// The fields of `view` that both seats know. Either seat's view gives the same.
    fn public_fields(&self) -> Fields;

    /// The keys of `position` that give the game as this seat knows it now.
    fn position(&self) -> Result<Keys> {
        Err(no_positions())
    }

    /// The board. Without `recall` it leaves out what was shown earlier and is hidden again.
    fn picture(&self, recall: bool) -> Picture;

    /// The board as both seats know it. Either seat's view gives the same.
    fn public_picture(&self, recall: bool) -> Picture;

    /// A random move out of `among`, which is [`Self::moves`] or a part of it, and never empty.
    fn random_move(&self, among: &[Self::Move], rng: &mut Rng) -> Result<Self::Move> {
        let picked = rng.pick(among).cloned();
        picked.ok_or_else(|| Code::IllegalMove.because("there is no move to choose from"))
    }

    /// The engine's move out of `among`. A long search passes its progress to `report`.
    ///
    /// This, [`Self::random_move`] and [`Self::appraise`] are the game's player, unless
    /// [`Game::player`](super::Game::player) gives another.
    fn choose(
        &self,
        among: &[Self::Move],
        search: &Search,
        _report: &mut dyn FnMut(&Choice<Self::Move>),
    ) -> Result<Choice<Self::Move>> {
        Ok(Choice::new(self.random_move(among, &mut search.rng(0))?, 1))
    }

    /// What this seat should believe about the hidden side.
    fn odds(&self, _search: &Search) -> Result<Odds> {
        Err(Code::Unsupported.because("this game has no odds"))
    }

    /// Exactly how many enemy layouts fit the answers so far, in decimal digits.
    fn count(&self, _search: &Search) -> Result<String> {
        Err(Code::Unsupported.because("this game does not count layouts"))
    }

    /// Hidden sides drawn from this seat's beliefs, each as one line of text.
    fn sample(&self, _count: usize, _search: &Search) -> Result<Vec<String>> {
        Err(Code::Unsupported.because("this game draws no samples"))
    }

    /// What the seat on turn does by a move, such as `hit at E5`, if a review should tell of it.
    fn narrate(&self, _chosen: &Self::Move, _answer: &Self::Answer) -> Option<String> {
        None
    }

    /// Judges a move that this seat, on turn, went on to play, and the answer that it got.
    fn appraise(
        &self,
        _played: &Self::Move,
        _answer: &Self::Answer,
        _search: &Search,
    ) -> Result<Appraisal<Self::Move>> {
        Err(Code::Unsupported.because("this game has no review"))
    }
}

pub(super) fn no_positions() -> Error {
    Code::Unsupported.because("this game starts only from its setups")
}

/// The most hidden sides that are drawn at a time.
pub(crate) const MAX_SAMPLES: usize = 10_000;

pub(crate) fn check_sample_size(count: usize) -> Result<()> {
    if count > MAX_SAMPLES {
        return Err(Code::BadArgument.because(format!("n is at most {MAX_SAMPLES}, not {count}")));
    }
    Ok(())
}

/// A seat's beliefs about the hidden side.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Odds {
    /// Whether the chances were computed exactly, rather than estimated.
    pub exact: bool,
    /// The chances, by square.
    pub chances: Fields,
    /// The same as a heat map.
    pub picture: Picture,
}

impl Odds {
    /// Odds from their three parts.
    pub fn new(exact: bool, chances: Fields, picture: Picture) -> Self {
        Self { exact, chances, picture }
    }
}
