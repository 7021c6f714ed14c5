//! The built-in player.

pub(super) mod alphabeta;
mod appraisal;
pub(super) mod choose;
mod combat;
mod combat_table;
mod context;
mod deployment;
mod evaluation;
mod explanation;
mod flag_race;
mod flag_zone;
pub(super) mod judgement;
mod material;
mod movepicker;
#[cfg(feature = "cli")]
pub(super) mod pair;
mod position;
mod quiescence;
mod race;
mod rollout;
mod root;
mod safety;
mod search;
mod see;
mod shortlist;
pub(super) mod solo;
mod targeting;
mod transpositiontable;
pub(super) mod weights;
pub(super) mod win;

use judgement::Judgement;

use super::claim::Claim;
use super::move_index;
use super::moves::{Move, RawMove};
use super::outcome::Outcome;
use super::view::View;
use crate::game::{Appraisal, Choice, Code, Error, Level, Player, Result, Search};

/// Fogline's own player, for every variant.
///
/// Its move depends only on the view, the level and the [`Search`]. With a game's seed it is the
/// move that `go` gives in that game.
///
/// ```
/// use fogline::stratego::{BuiltIn, Position, Variant};
/// use fogline::{Level, Player, Search, Seed};
///
/// let position = Position::deal(Variant::Duel, Seed(3));
/// let view = position.view(position.turn());
/// let search = Search::new(Seed(3)).with_nodes(2_000);
/// let choice = BuiltIn::new(Level::Hard).choose(view, &view.legal_moves(), &search)?;
/// assert!(choice.nodes <= 2_000 && choice.line[0] == choice.best);
/// println!("{} {}", choice.best, choice.why.unwrap_or_default());
/// # Ok::<(), fogline::Error>(())
/// ```
///
/// It fails if the view's seat cannot move, or if a move that it is given is not legal.
#[derive(Debug, Clone, Copy, Default)]
pub struct BuiltIn {
    level: Level,
}

impl BuiltIn {
    /// The player of a level.
    pub const fn new(level: Level) -> Self {
        Self { level }
    }

    /// How well it plays.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// `search` at this level, with the random streams of the view's seat and ply.
    fn search_for<'a>(&self, view: &View, search: &Search<'a>) -> Search<'a> {
        search.with_level(self.level).at(view.seat, view.ply())
    }
}

/// [`BuiltIn`] at `level=random`. It has no size, so a match can box one a ply without allocating.
pub(super) struct RandomPlayer;

impl Player<View> for RandomPlayer {
    fn choose(&mut self, view: &View, moves: &[Move], search: &Search) -> Result<Choice<Move>> {
        BuiltIn::new(Level::Random).choose(view, moves, search)
    }

    /// The same move as from the list, without making one.
    fn best_move(&mut self, view: &View, search: &Search) -> Result<Move> {
        let mut rng = search.at(view.seat, view.ply()).rng(0);
        view.check_can_move()?;
        let chosen = move_index::pick(&view.board, &mut rng).ok_or_else(no_move)?;
        Ok(view.board.terrain.named_move(chosen))
    }
}

fn no_move() -> Error {
    Code::IllegalMove.because("there is no move to choose from")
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
        view.check_can_move()?;
        let among: Vec<RawMove> =
            moves.iter().map(|&listed| view.board.check_move(listed)).collect::<Result<_>>()?;
        let (search, rules) = (&self.search_for(view, search), view.rules());
        match self.level {
            _ if among.is_empty() => Err(no_move()),
            Level::Random => Ok(Choice::new(moves[search.rng(0).below(moves.len())], 1)),
            _ if rules.is_solo() => Ok(solo::choose(view, &among, search, report)),
            _ => Ok(choose::choose(view, &among, search, &Judgement::of(rules.variant), report)),
        }
    }

    fn best_move(&mut self, view: &View, search: &Search) -> Result<Move> {
        match self.level {
            Level::Random => RandomPlayer.best_move(view, search),
            _ => Ok(self.choose(view, &view.legal_moves(), &search.unexplained())?.best),
        }
    }

    fn appraise(
        &mut self,
        view: &View,
        played: &Move,
        outcome: &Outcome,
        search: &Search,
    ) -> Result<Appraisal<Move>> {
        view.check_can_move()?;
        let played = view.board.check_move(*played)?;
        let strike = Claim::from(*outcome).resolve(&view.board, view.seat, played)?;
        let among: Vec<RawMove> = view.board.legal_moves().collect();
        let appraise = if view.rules().is_solo() { solo::appraise } else { appraisal::appraise };
        Ok(appraise(view, &among, (played, strike), &self.search_for(view, search).explained()))
    }
}
