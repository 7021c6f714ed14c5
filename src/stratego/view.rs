//! What one seat knows.

use super::belief::Beliefs;
use super::board::Board;
use super::claim::Claim;
use super::consistency;
use super::diagram::Diagram;
use super::layout::Layout;
use super::legality::game_over;
use super::moves::{Move, Ply, RawMove};
use super::network::{Memory, Networks};
use super::outcome::Outcome;
use super::piece::Piece;
use super::piece_counts::PieceCounts;
use super::rank::Rank;
use super::rules::Rules;
use super::sampler::Sampler;
use super::variant::colour;
use crate::game::{Bitboard, Code, Ending, Result, Search, Seat, Square, check_sample_size};

/// What one seat knows: its own setup, where every piece stands, and the ranks that were shown.
///
/// [`Position::view`](super::Position::view) lends one. A seat whose opponent is elsewhere makes
/// its own, and plays both sides' moves on it with the outcomes that it is told:
///
/// ```
/// use fogline::stratego::{Outcome, Rank, Variant, View};
/// use fogline::{Code, Seat};
///
/// let mut view = View::new(Variant::Mini, Seat::One, &"4B8S6/B1F5B".parse()?)?;
/// view.play("D1-C1".parse()?, Outcome::Quiet)?;
///
/// let attack = "B1-C1".parse()?;
/// assert_eq!(view.outcome(attack, None).unwrap_err().code(), Code::ResultNeeded);
/// view.play(attack, view.outcome(attack, Some(Rank::Colonel))?)?;
/// assert!(view.captured(Seat::One).eq([Rank::Major]));
/// assert_eq!(view.to_string(), "variant=mini seat=1 layout=4B8S6/B1F5B history=D1-C1/B1-C1:3x4");
/// # Ok::<(), fogline::Error>(())
/// ```
///
/// Its text, as above, is the rules, the seat, its layout, in `barrage` and `duel` the `enemy`'s
/// with `X` for each piece, and the moves, each strike with the attacker's and the defender's rank.
/// `{:#}` draws the board instead.
#[derive(Clone, PartialEq, Eq)]
pub struct View {
    pub(super) seat: Seat,
    pub(super) layout: Option<Layout>,
    pub(super) board: Board,
}

impl View {
    /// What `seat` knows before the first move. It fails if the layout is not legal for that seat.
    ///
    /// In `barrage` and `duel`, [`Self::place_enemy`] must follow.
    pub fn new(rules: impl Into<Rules>, seat: Seat, layout: &Layout) -> Result<Self> {
        let rules = rules.into();
        layout.check(rules.variant, seat)?;
        Ok(Self::of_legal(rules, seat, layout))
    }

    /// What `seat` knows in a game that starts from a diagram. An enemy whose rank is given is shown.
    ///
    /// It fails with `bad-argument` or `contradiction`, and names the square or the rank at fault.
    pub fn from_diagram(diagram: &Diagram, seat: Seat) -> Result<Self> {
        Ok(Self { seat, layout: None, board: diagram.board(Some(seat))? })
    }

    /// The game as it stands, without the moves that led there.
    pub fn diagram(&self) -> Diagram {
        Diagram::of(&self.board)
    }

    /// What `seat` knows of the game on the referee's board.
    pub(super) fn of_referee(referee: &Board, seat: Seat, layout: Option<Layout>) -> Self {
        let mut board = referee.rewound();
        board.hide(seat.other());
        referee.history().iter().for_each(|entry| board.play(entry.played, entry.strike));
        Self { seat, layout, board }
    }

    /// Like [`Self::new`], for a layout that is known to be legal.
    pub(super) fn of_legal(rules: Rules, seat: Seat, layout: &Layout) -> Self {
        let mut view = Self { seat, layout: Some(*layout), board: Board::empty(rules) };
        view.board.set_up(seat, layout.placed(seat).map(|(square, rank)| (square, Some(rank))));
        if rules.variant.fills_zone() {
            view.set_enemy(rules.variant.zone(seat.other()));
        }
        view
    }

    /// Tells the seat where the enemy's pieces stand, before the first move.
    ///
    /// Only `barrage` and `duel` need it: until then, moves fail with `result-needed`. It fails with
    /// `bad-layout` unless there is one square of the enemy's setup rows for each piece.
    pub fn place_enemy(&mut self, squares: impl IntoIterator<Item = Square>) -> Result<()> {
        if self.ply() > 0 || self.board.starts_from_position() {
            return Err(Code::IllegalMove.because("a setup can change only before the first move"));
        }
        let (variant, enemy) = (self.board.rules.variant, self.seat.other());
        let (side, mut placed) = (colour(enemy), Bitboard::EMPTY);
        for square in squares {
            let index = self.board.terrain.grid.find(square);
            let index =
                index.filter(|&index| variant.zone(enemy).contains(index)).ok_or_else(|| {
                    Code::BadLayout.because(format!("{square} is not on {side}'s setup rows"))
                })?;
            if placed.contains(index) {
                return Err(Code::BadLayout.because(format!("{square} has two pieces")));
            }
            placed |= index.bit();
        }
        let (needed, found) = (variant.army_size(), placed.len());
        if found != needed {
            let message = format!("{side} has {needed} pieces in {variant}, not {found}");
            return Err(Code::BadLayout.because(message));
        }
        self.set_enemy(placed);
        Ok(())
    }

    /// The outcome of a move, from what this seat knows and what it is told.
    pub(crate) fn resolve(&self, played: Move, claim: &Claim) -> Result<Outcome> {
        claim.resolve(&self.board, self.seat, self.board.check_move(played)?).map(Outcome::from)
    }

    pub(super) fn set_enemy(&mut self, squares: Bitboard) {
        self.board.set_up(self.seat.other(), squares.into_iter().map(|square| (square, None)));
    }

    /// Whether the seat knows where the enemy stands, so that play can start.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.ply() > 0
            || !self.board.side(self.seat.other()).is_empty()
            || self.board.starts_from_position()
    }

    /// Whose view this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.board.rules
    }

    /// The seat's own setup, unless the game starts from a diagram.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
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

    /// How the game has ended, if this seat can tell. It cannot always tell that the hidden side
    /// has no move left.
    pub fn ending(&self) -> Option<Ending> {
        self.board.ending(|seat| {
            self.board.has_move(seat)
                || seat != self.seat && (!self.is_ready() || self.enemy_may_move())
        })
    }

    /// The piece on a square. `None` if that is empty, a lake or off the board.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The pieces of either side, row by row as the board is printed.
    pub fn pieces(&self, seat: Seat) -> impl Iterator<Item = Piece> {
        self.board.pieces(seat)
    }

    /// The ranks that either side is known to have lost, strongest first.
    pub fn captured(&self, seat: Seat) -> impl Iterator<Item = Rank> {
        self.board.captured(seat)
    }

    /// The moves so far, in order.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Ply> + ExactSizeIterator {
        self.board.plies()
    }

    /// This seat's legal moves. There are none unless it is on turn in a game that goes on.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.can_move() { self.board.move_list() } else { Vec::new() }
    }

    /// The legal moves of this seat's piece on a square, or an error that says why it has none.
    pub fn legal_moves_from(&self, square: Square) -> Result<Vec<Move>> {
        self.check_can_move()?;
        self.board.moves_from(self.seat, self.board.terrain.grid.locate(square)?)
    }

    /// The chance of each rank for each enemy piece, as the built-in player sees it at its best.
    pub fn beliefs(&self) -> Beliefs {
        let (board, enemy) = (&self.board, self.seat.other());
        if board.rules.is_solo() {
            return Beliefs::counted(board, enemy);
        }
        Beliefs::learned(board, enemy, Networks::of(board.rules.variant), &Memory::of(board))
    }

    /// Up to 10,000 guesses at the whole position, in which each enemy has each rank as often as
    /// [`Self::beliefs`] says. [`Position::from_diagram`](super::Position::from_diagram) takes any.
    ///
    /// ```
    /// use fogline::stratego::{Position, Variant};
    /// use fogline::{Search, Seat, Seed};
    ///
    /// let position = Position::deal(Variant::Duel, Seed(1));
    /// for guess in position.view(Seat::One).sample(10, &Search::new(Seed(2)))? {
    ///     assert_eq!(Position::from_diagram(&guess)?.legal_moves(), position.legal_moves());
    /// }
    /// # Ok::<(), fogline::Error>(())
    /// ```
    pub fn sample(&self, count: usize, search: &Search) -> Result<Vec<Diagram>> {
        check_sample_size(count)?;
        self.check_ready()?;
        let (sampler, known) =
            (Sampler::new(self.rules().variant, &self.beliefs())?, self.diagram());
        let mut rng = search.at(self.seat, self.ply()).rng(0);
        (0..count).map(|_| search.proceed().and_then(|()| sampler.fill(&known, &mut rng))).collect()
    }

    /// The outcome of a move of either seat, if the enemy piece in a strike has the rank `enemy`.
    ///
    /// Without that rank it fails with `result-needed`, unless the seat can work it out.
    pub fn outcome(&self, played: Move, enemy: Option<Rank>) -> Result<Outcome> {
        let played = self.check_playable(played)?;
        let enemy = enemy.filter(|_| self.board.occupied().contains(played.to));
        let claim = if self.turn() == self.seat {
            Claim { defender: enemy, ..Claim::default() }
        } else {
            Claim { attacker: enemy, ..Claim::default() }
        };
        claim.resolve(&self.board, self.seat, played).map(Outcome::from)
    }

    /// Plays a move of whichever seat is on turn, with its outcome.
    ///
    /// It fails, and changes nothing, with `game-over`, `bad-square` or `illegal-move`, or with
    /// `contradiction` if no legal enemy setup could have given this move and outcome.
    pub fn play(&mut self, played: Move, outcome: Outcome) -> Result<()> {
        let played = self.check_playable(played)?;
        let strike = Claim::from(outcome).resolve(&self.board, self.seat, played)?;
        consistency::check(&self.board, self.seat, played, strike)?;
        self.board.play(played, strike);
        Ok(())
    }

    /// Takes back the last move, and gives it. `None` at ply 0.
    pub fn undo(&mut self) -> Option<Move> {
        self.board.undo().map(|played| self.board.terrain.named_move(played))
    }

    /// The board in a numbering. With the `enemy`'s view it has every rank.
    #[cfg(feature = "cli")]
    pub(crate) fn draw(
        &self,
        enemy: Option<&Self>,
        recall: bool,
        numbering: crate::game::Numbering,
    ) -> crate::game::Picture {
        match enemy.map(|enemy| self.board.merged(enemy.seat, &enemy.board)) {
            Some(board) => super::picture::revealed(&board, self.seat, numbering),
            None => super::picture::for_seat(&self.board, self.seat, recall, numbering),
        }
    }

    pub(super) fn enemy_counts(&self) -> PieceCounts {
        PieceCounts::of(&self.board, self.seat.other())
    }

    /// False only when no enemy piece of unknown rank has a move, whatever those ranks are.
    fn enemy_may_move(&self) -> bool {
        let counts = self.enemy_counts();
        let all_have_moved = counts.movable_unmoved() == 0 && counts.inconsistency().is_none();
        let unknown = if all_have_moved { counts.moved } else { counts.hidden() };
        let sliders = if self.board.rules.variant.has_scouts() { unknown } else { Bitboard::EMPTY };
        self.board.moves_of(self.seat.other(), unknown, sliders).next().is_some()
    }

    #[inline]
    pub(super) fn check_ready(&self) -> Result<()> {
        if self.is_ready() {
            return Ok(());
        }
        let enemy = self.seat.other();
        Err(Code::ResultNeeded.because(format!(
            "this seat has not been told where {}'s pieces stand: send setup seat={enemy} layout=L, \
             with X for each piece",
            colour(enemy)
        )))
    }

    fn check_playing(&self) -> Result<()> {
        self.ending().map_or_else(|| self.check_ready(), |ending| Err(game_over(ending)))
    }

    fn check_playable(&self, played: Move) -> Result<RawMove> {
        self.check_playing()?;
        self.board.check_move(played)
    }

    /// Whether this seat is on turn, and has a move, in a game that goes on.
    #[inline]
    fn can_move(&self) -> bool {
        self.turn() == self.seat
            && self.is_ready()
            && self.board.public_ending().is_none()
            && self.board.has_move(self.seat)
    }

    /// The same, or why not.
    #[inline]
    pub(super) fn check_can_move(&self) -> Result<()> {
        if self.can_move() { Ok(()) } else { self.refuse_to_move() }
    }

    #[cold]
    fn refuse_to_move(&self) -> Result<()> {
        self.check_playing()?;
        let message = format!("seat {} is on turn, not seat {}", self.turn(), self.seat);
        Err(Code::NotYourTurn.because(message))
    }
}
