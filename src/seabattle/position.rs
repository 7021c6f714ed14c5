//! A game as the referee has it.

use super::diagram::Diagram;
use super::layout::Layout;
use super::moves::Move;
use super::outcome::{Answer, Ply};
use super::player::random_move;
use super::rules::Rules;
use super::view::View;
use crate::game::{Ending, Game, Purpose, Result, Rng, Search, Seat, Seed, Truth};

/// A game with both fleets known. It answers shots, and keeps each seat's [`View`].
///
/// ```
/// use fogline::seabattle::{Outcome, Position, Rules, Square};
/// use fogline::Seat;
///
/// let rules: Rules = "size=3x2 fleet=P2".parse()?;
/// let mut position = Position::new(rules, ["P:A1-B1".parse()?, "P:C1-C2".parse()?])?;
/// let square: Square = "C2".parse()?;
/// assert_eq!(position.play(square)?.outcome(), Outcome::Hit(None));
/// assert_eq!(
///     position.to_string(),
///     "variant=standard size=3x2 fleet=P2 layout1=P:A1-B1 layout2=P:C1-C2 moves=C2"
/// );
/// assert_eq!(position.undo(), Some(square.into()));
/// assert_eq!((position.turn(), position.perft(2)?), (Seat::One, 36));
/// # Ok::<(), fogline::Error>(())
/// ```
///
/// That text parses back, with `/` between moves. `{:#}` draws both fleets instead.
#[derive(Clone)]
pub struct Position {
    pub(super) truth: Truth<View>,
    /// Whose diagram the game started from, if from any.
    pub(super) told_by: Seat,
}

impl Position {
    /// A new game with random fleets: the one that `new seabattle` deals from this seed.
    pub fn deal(rules: impl Into<Rules>, seed: Seed) -> Self {
        let rules = rules.into();
        let view = |seat: Seat| {
            rules.view(
                seat,
                &Layout::random(&rules, &mut seed.stream(Purpose::Deal, seat as u64, 0)),
            )
        };
        Self { truth: Truth::new(Seat::BOTH.map(view)), told_by: Seat::One }
    }

    /// A new game with the layouts of seat 1 and seat 2, or `bad-layout` if the rules forbid one.
    pub fn new(rules: impl Into<Rules>, layouts: [Layout; 2]) -> Result<Self> {
        Ok(Self { truth: rules.into().start(&layouts)?, told_by: Seat::One })
    }

    /// A game that starts from a diagram of the grids of `seat`. If that lists no sunk ship, they
    /// are worked out. It fails with `contradiction` if a mark does not agree with the layouts.
    pub fn from_diagram(diagram: &Diagram, seat: Seat, layouts: [Layout; 2]) -> Result<Self> {
        Ok(Self {
            truth: View::both_at(&diagram.rules.start(&layouts)?, diagram, seat)?,
            told_by: seat,
        })
    }

    /// What `seat` knows: all that its player should be given.
    pub fn view(&self, seat: Seat) -> &View {
        self.truth.of(seat)
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        self.view(Seat::One).rules()
    }

    /// Where the ships of `seat` lie.
    pub fn layout(&self, seat: Seat) -> &Layout {
        self.view(seat).layout()
    }

    /// The seat on turn.
    pub fn turn(&self) -> Seat {
        self.view(Seat::One).turn()
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        self.view(Seat::One).ply()
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.view(Seat::One).ending()
    }

    /// Every move so far, in order.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Ply> {
        self.view(Seat::One).history()
    }

    /// The [legal moves](View::legal_moves) of the seat on turn, or the parts of its salvo.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.truth.mover().legal_moves()
    }

    /// A legal move, each as likely, or `None` once the game is over.
    pub fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let state = &self.truth.mover().state;
        state.ending().is_none().then(|| random_move(state, state.targets(), rng))
    }

    /// Plays a move of the seat on turn, and gives its answer. An error changes nothing.
    ///
    /// | Error | When |
    /// |---|---|
    /// | `game-over` | The game has ended |
    /// | `bad-square` | A square is off the board |
    /// | `illegal-move` | A square has been fired at, or the move has not [`View::shots_due`] squares |
    pub fn play(&mut self, chosen: impl Into<Move>) -> Result<Answer> {
        let (chosen, state) = (chosen.into(), &self.truth.mover().state);
        state.check_playing()?;
        state.check_move(&chosen)?;
        let answer = Rules::judge(&self.truth, &chosen);
        self.truth.play(&chosen, &answer);
        Ok(answer)
    }

    /// Takes back the last move and gives it, or `None` if there is none.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.history().next_back()?;
        self.truth.undo();
        Some(last.played)
    }

    /// How many sequences of `depth` moves there are, up to a depth of 40.
    ///
    /// It fails with `unsupported` under salvo rules.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        self.rules().perft(&self.truth, depth, &Search::new(Seed(0)))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.view(seat) == other.view(seat))
    }
}

impl Eq for Position {}
