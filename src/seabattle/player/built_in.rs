//! The built-in player, as the library and the protocol call it.

use super::search::choose;
use super::win;
use crate::game::{
    Appraisal, Bitboard, Choice, Code, Level, Player, Result, Rng, Search, SquareIndex,
};
use crate::seabattle::claim;
use crate::seabattle::moves::Move;
use crate::seabattle::outcome::Answer;
use crate::seabattle::public_state::PublicState;
use crate::seabattle::solver;
use crate::seabattle::view::View;

/// The engine's own player. With the seed of a game, it chooses what `go` does in that game.
///
/// It fails with `game-over` or `not-your-turn` unless the view's seat is to move.
///
/// ```
/// use fogline::seabattle::{BuiltIn, Position, Variant};
/// use fogline::{Level, Player, Search, Seed};
///
/// let position = Position::deal(Variant::Salvo, Seed(7));
/// let (view, search) = (position.view(position.turn()), Search::new(Seed(7)));
/// let choice = BuiltIn::new(Level::Hard).choose(view, &view.legal_moves(), &search)?;
/// assert_eq!(choice.best.squares().len(), 5);
/// assert!(choice.chance > Some(0.15));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct BuiltIn {
    level: Level,
}

impl BuiltIn {
    /// The player of this level.
    pub const fn new(level: Level) -> Self {
        Self { level }
    }

    /// How well it plays.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// The search with this player's level, and the random streams of the view's seat and ply.
    fn prepare<'a>(&self, view: &View, search: &Search<'a>) -> Result<Search<'a>> {
        view.state.check_turn(view.seat())?;
        Ok(search.with_level(self.level).at(view.seat(), view.ply()))
    }
}

impl Player<View> for BuiltIn {
    fn choose(&mut self, view: &View, moves: &[Move], search: &Search) -> Result<Choice<Move>> {
        self.analyze(view, moves, search, &mut |_| {})
    }

    fn analyze(
        &mut self,
        view: &View,
        moves: &[Move],
        search: &Search,
        report: &mut dyn FnMut(&Choice<Move>),
    ) -> Result<Choice<Move>> {
        let search = self.prepare(view, search)?;
        if self.level == Level::Random {
            return Ok(Choice::new(random_listed(view, moves, &mut search.rng(0))?, 1));
        }
        let (among, shots) = (candidates(view, moves)?, view.state.shots_due());
        let win = search.explained.then(|| win::chance(view, search.prior)).flatten();
        let mut report = |so_far: &Choice<Move>| report(&Choice { win, ..so_far.clone() });
        Ok(Choice { win, ..choose(&view.evidence(), among, shots, &search, &mut report) })
    }

    fn best_move(&mut self, view: &View, search: &Search) -> Result<Move> {
        let search = self.prepare(view, search)?.unexplained();
        let (among, shots) = (view.state.targets(), view.state.shots_due());
        if self.level == Level::Random {
            return Ok(random_move(&view.state, among, &mut search.rng(0)));
        }
        Ok(choose(&view.evidence(), among, shots, &search, &mut |_| {}).best)
    }

    /// The cost and the luck are in expected hits.
    fn appraise(
        &mut self,
        view: &View,
        played: &Move,
        answer: &Answer,
        search: &Search,
    ) -> Result<Appraisal<Move>> {
        let Choice { best, win, why, .. } =
            self.choose(view, &view.legal_moves(), &search.explained())?;
        view.state.check_move(played)?;
        claim::of(played, answer).map(drop)?;
        let chances = solver::quick_marginals(&view.evidence(), search)?;
        let [of_best, of_played] = [&best, played]
            .map(|chosen| chosen.indices(view.rules().grid()).map(|at| chances[at]).sum::<f64>());
        let hits = answer.outcomes().iter().filter(|outcome| outcome.is_hit()).count();
        let (cost, luck) = ((of_best - of_played).max(0.0), hits as f64 - of_played);
        Ok(Appraisal { win, why, ..Appraisal::new(best, cost, luck, "hits") })
    }
}

/// The legal squares of `moves`, which must be enough for a move.
fn candidates(view: &View, moves: &[Move]) -> Result<Bitboard> {
    let listed = moves.iter().flat_map(|listed| listed.indices(view.rules().grid()));
    let squares = listed.collect::<Bitboard>() & view.state.targets();
    let (needed, given) = (view.state.shots_due().max(1), squares.len());
    if given == 0 {
        // Each listed square is illegal, so the first tells why.
        if let Some(listed) = moves.first() {
            view.state.read_target(&listed.square().to_string())?;
        }
        return Err(Code::IllegalMove.because("there is no move to choose from"));
    }
    if given < needed {
        let message = format!("moves must list at least {needed} squares here, not {given}");
        return Err(Code::BadArgument.because(message));
    }
    Ok(squares)
}

/// A move of the seat on turn out of `moves`, or for a salvo out of their squares.
pub(in crate::seabattle) fn random_listed(
    view: &View,
    moves: &[Move],
    rng: &mut Rng,
) -> Result<Move> {
    if !view.rules().has_salvoes()
        && let Some(picked) = rng.pick(moves)
    {
        return view.state.check_move(picked).map(|()| picked.clone());
    }
    Ok(random_move(&view.state, candidates(view, moves)?, rng))
}

/// A move of the seat on turn out of `among`, which has enough squares, each as likely.
pub(in crate::seabattle) fn random_move(
    state: &PublicState,
    among: Bitboard,
    rng: &mut Rng,
) -> Move {
    let grid = state.rules.grid();
    if !state.rules.has_salvoes() {
        return Move::from_indices(grid, among.nth(rng.below(among.len())));
    }
    let mut squares: Vec<SquareIndex> = among.into_iter().collect();
    rng.shuffle(&mut squares);
    Move::from_indices(grid, squares.into_iter().take(state.shots_due().max(1)))
}
