//! The referee's game: one board with every rank.

use std::sync::OnceLock;

use super::board::Board;
use super::diagram::Diagram;
use super::layout::Layout;
use super::legality::game_over;
use super::moves::{Move, Ply};
use super::moveset;
use super::outcome::Outcome;
use super::perft::perft;
use super::piece::Piece;
use super::rank::Rank;
use super::rules::Rules;
use super::view::View;
use crate::game::{Ending, Purpose, Result, Rng, Search, Seat, Seed, Square};

/// A game with nothing hidden, and the moves that led to it.
///
/// ```
/// use fogline::stratego::{Outcome, Position, Variant};
/// use fogline::{Code, Seat};
///
/// let layouts = ["4B8S6/B1F5B".parse()?, "B1F5B/6B8S4".parse()?];
/// let mut position = Position::new(Variant::Mini, layouts)?;
/// assert_eq!(position.legal_moves().len(), 4);
/// assert_eq!(position.play("D1-C1".parse()?)?, Outcome::Quiet);
///
/// let error = position.play("B2-C2".parse()?).unwrap_err();
/// assert_eq!(error.code(), Code::IllegalMove);
/// assert_eq!(error.message(), "B2 is a bomb, and bombs never move: choose another piece");
///
/// let text = "variant=mini layout1=4B8S6/B1F5B layout2=B1F5B/6B8S4 moves=D1-C1";
/// assert_eq!(position.to_string(), text);
/// assert_eq!(position.view(Seat::Two).piece_at("C1".parse()?).unwrap().rank, None);
/// # Ok::<(), fogline::Error>(())
/// ```
///
/// Its text, as above, is the rules, both layouts, and the moves with `/` between them. `{:#}`
/// draws the board instead.
pub struct Position {
    pub(super) board: Board,
    layouts: Option<[Layout; 2]>,
    /// Each is made when it is first asked for and then kept up to date, so a playout pays nothing.
    views: [OnceLock<Box<View>>; 2],
}

/// Without the views, which a copy for a playout does not need.
impl Clone for Position {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), layouts: self.layouts, views: Default::default() }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.layouts == other.layouts && self.board == other.board
    }
}

impl Eq for Position {}

impl Position {
    /// The game between the layouts of RED and BLUE. It fails if one is not legal for its seat.
    pub fn new(rules: impl Into<Rules>, layouts: [Layout; 2]) -> Result<Self> {
        let rules = rules.into();
        for (seat, layout) in Seat::BOTH.into_iter().zip(&layouts) {
            layout
                .check(rules.variant, seat)
                .map_err(|error| error.at(format_args!("seat {seat}")))?;
        }
        Ok(Self::of_legal(rules, layouts))
    }

    /// The game between two random layouts: those that `new stratego` deals for this seed.
    pub fn deal(rules: impl Into<Rules>, seed: Seed) -> Self {
        let rules = rules.into();
        let deal = |seat| {
            Layout::random(rules.variant, seat, &mut seed.stream(Purpose::Deal, seat as u64, 0))
        };
        Self::of_legal(rules, Seat::BOTH.map(deal))
    }

    /// A game that starts from a diagram with every rank.
    ///
    /// It fails with `bad-argument` or `contradiction`, and names the square or the rank at fault.
    pub fn from_diagram(diagram: &Diagram) -> Result<Self> {
        Ok(Self { board: diagram.board(None)?, layouts: None, views: Default::default() })
    }

    /// The game as it stands, without the moves that led there.
    pub fn diagram(&self) -> Diagram {
        Diagram::of(&self.board)
    }

    pub(super) fn of_legal(rules: Rules, layouts: [Layout; 2]) -> Self {
        let mut board = Board::empty(rules);
        for (seat, layout) in Seat::BOTH.into_iter().zip(&layouts) {
            board.set_up(seat, layout.placed(seat).map(|(square, rank)| (square, Some(rank))));
        }
        Self { board, layouts: Some(layouts), views: Default::default() }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.board.rules
    }

    /// The setup of a seat, unless the game starts from a diagram.
    pub fn layout(&self, seat: Seat) -> Option<&Layout> {
        self.layouts.as_ref().map(|layouts| &layouts[seat.index()])
    }

    /// The seat on turn.
    #[inline]
    pub fn turn(&self) -> Seat {
        self.board.turn()
    }

    /// How many moves have been played, by both sides.
    #[inline]
    pub fn ply(&self) -> usize {
        self.board.history().len()
    }

    /// How the game has ended, or `None` while it goes on.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.board.ending(|seat| self.board.has_move(seat))
    }

    /// The piece on a square. `None` if that is empty, a lake or off the board.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The pieces of a seat, row by row as the board is printed.
    pub fn pieces(&self, seat: Seat) -> impl Iterator<Item = Piece> {
        self.board.pieces(seat)
    }

    /// The ranks that a seat is known to have lost, strongest first.
    pub fn captured(&self, seat: Seat) -> impl Iterator<Item = Rank> {
        self.board.captured(seat)
    }

    /// The moves so far, in order.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Ply> + ExactSizeIterator {
        self.board.plies()
    }

    /// What a seat knows, and no more. Only the first call for each seat has any work to do.
    pub fn view(&self, seat: Seat) -> &View {
        let make = || Box::new(View::of_referee(&self.board, seat, self.layout(seat).copied()));
        self.views[seat.index()].get_or_init(make)
    }

    /// The legal moves of the seat on turn. There are none once the game has ended.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.board.public_ending().is_none() { self.board.move_list() } else { Vec::new() }
    }

    /// A legal move, each as likely, or `None` once the game has ended. It lists no moves, so it
    /// is the fast way through a playout:
    ///
    /// ```
    /// use fogline::stratego::{Position, Variant};
    /// use fogline::{Rng, Seed};
    ///
    /// let mut position = Position::deal(Variant::Classic, Seed(1));
    /// let mut rng = Rng::new(Seed(2));
    /// while let Some(chosen) = position.random_move(&mut rng) {
    ///     position.play(chosen)?;
    /// }
    /// assert!(position.ending().is_some());
    /// # Ok::<(), fogline::Error>(())
    /// ```
    #[inline]
    pub fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        if self.board.public_ending().is_some() {
            return None;
        }
        moveset::random_move(&self.board, rng).map(|chosen| self.board.terrain.named_move(chosen))
    }

    /// Plays a move of the seat on turn, and gives its outcome.
    ///
    /// It fails, and changes nothing, with `game-over`, `bad-square` or `illegal-move`.
    #[inline(always)]
    pub fn play(&mut self, played: Move) -> Result<Outcome> {
        if let Some(ending) = self.board.public_ending() {
            return Err(game_over(ending));
        }
        // A side without a move fails the check, so only then need that ending be looked for.
        let played = self
            .board
            .check_move(played)
            .map_err(|error| self.ending().map_or(error, game_over))?;
        let strike = self.board.judge(played, &self.board);
        self.board.play_inlined(played, strike);
        for view in self.views.iter_mut().filter_map(OnceLock::get_mut) {
            view.board.play(played, strike);
        }
        Ok(strike.into())
    }

    /// Takes back the last move, and gives it. `None` at ply 0.
    pub fn undo(&mut self) -> Option<Move> {
        for view in self.views.iter_mut().filter_map(OnceLock::get_mut) {
            view.undo();
        }
        self.board.undo().map(|played| self.board.terrain.named_move(played))
    }

    /// The number of move sequences of length `depth`, which is at most 40.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        perft(self.board.clone(), depth, &Search::new(Seed(0)))
    }
}
