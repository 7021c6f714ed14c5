//! The interface of a player: a view and limits in, a move out.

use super::{Appraisal, Choice, Code, Level, Result, Search, View};

/// Something that chooses moves. A game can have any number of them.
///
/// ```
/// use fogline::game::{Choice, Player, Result, Search, View};
///
/// /// Plays the first legal move, in any game whose moves are not sets.
/// struct First;
///
/// impl<V: View> Player<V> for First {
///     fn choose(&mut self, _: &V, moves: &[V::Move], _: &Search) -> Result<Choice<V::Move>> {
///         Ok(Choice::new(moves[0].clone(), 1))
///     }
/// }
/// ```
///
/// # A player cannot peek
///
/// It is handed one seat's [`View`] and a [`Search`]. The view does not hold the other side's
/// setup. The search holds the seed that dealt it, but gives out only streams that are hashed from
/// the seed, to the built-in players as to any other:
///
/// ```compile_fail,E0609
/// fn peek(search: &fogline::game::Search) -> fogline::Seed {
///     search.seed
/// }
/// ```
///
/// ```compile_fail,E0616
/// fn peek(search: &fogline::game::Search) {
///     let _ = search.streams;
/// }
/// ```
pub trait Player<V: View> {
    /// Its choice out of `moves`, which is [`View::moves`] or a part of it, and never empty.
    ///
    /// Where a move is a set, such as a salvo, `moves` has its parts, and the choice is a whole one.
    fn choose(&mut self, view: &V, moves: &[V::Move], search: &Search) -> Result<Choice<V::Move>>;

    /// Like [`Self::choose`], but a long search passes its best choice so far to `report`.
    fn analyze(
        &mut self,
        view: &V,
        moves: &[V::Move],
        search: &Search,
        _report: &mut dyn FnMut(&Choice<V::Move>),
    ) -> Result<Choice<V::Move>> {
        self.choose(view, moves, search)
    }

    /// The move that [`Self::choose`] picks out of all legal ones.
    ///
    /// It fails as [`View::check_can_move`] does, such as with `game-over` or `not-your-turn`.
    fn best_move(&mut self, view: &V, search: &Search) -> Result<V::Move> {
        view.check_can_move()?;
        let moves = view.moves();
        if moves.is_empty() {
            return Err(Code::IllegalMove.because("there is no move to choose from"));
        }
        Ok(self.choose(view, &moves, search)?.best)
    }

    /// Judges a move that the seat of `view` went on to play, and the answer that it got.
    fn appraise(
        &mut self,
        _view: &V,
        _played: &V::Move,
        _answer: &V::Answer,
        _search: &Search,
    ) -> Result<Appraisal<V::Move>> {
        Err(Code::Unsupported.because("this player does not review"))
    }
}

/// The player of a game that has no other: the methods of its [`View`].
pub(super) struct ViewPlayer(pub Level);

impl<V: View> Player<V> for ViewPlayer {
    fn choose(&mut self, view: &V, moves: &[V::Move], search: &Search) -> Result<Choice<V::Move>> {
        self.analyze(view, moves, search, &mut |_| {})
    }

    fn analyze(
        &mut self,
        view: &V,
        moves: &[V::Move],
        search: &Search,
        report: &mut dyn FnMut(&Choice<V::Move>),
    ) -> Result<Choice<V::Move>> {
        match self.0 {
            Level::Random => Ok(Choice::new(view.random_move(moves, &mut search.rng(0))?, 1)),
            level => view.choose(moves, &search.with_level(level), report),
        }
    }

    fn appraise(
        &mut self,
        view: &V,
        played: &V::Move,
        answer: &V::Answer,
        search: &Search,
    ) -> Result<Appraisal<V::Move>> {
        view.appraise(played, answer, &search.with_level(self.0))
    }
}
