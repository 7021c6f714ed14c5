//! What one seat knows.

use super::belief::{Belief, Insight};
use super::board::{Board, Move, Piece};
use super::census::Census;
use super::layout::{Layout, read_outline};
use super::moveset::MoveSet;
use super::player::Weights;
use super::rank::{Rank, Strike};
use super::rules::{Rules, colour};
use super::{answer, fields, picture, player, solo};
use crate::game::{
    Appraisal, Bitboard, Choice, Code, Ending, Fields, Keys, Keyword, Odds, Picture, Result,
    Search, Seat, SquareIndex, View,
};

/// A seat's own setup, and a board with only the enemy ranks that it has seen.
#[derive(Debug, Clone)]
pub(crate) struct SeatView {
    pub(super) seat: Seat,
    pub(super) layout: Layout,
    pub(super) board: Board,
}

impl SeatView {
    pub(super) fn new(rules: Rules, seat: Seat, layout: &Layout) -> Self {
        let mut view = Self { seat, layout: layout.clone(), board: Board::empty(rules) };
        view.board.set_up(seat, layout.pieces().map(|(square, rank)| (square, Some(rank))));
        let enemy_zone = rules.variant.zone(seat.other());
        if enemy_zone.len() == rules.variant.army_size() {
            view.place_enemy(enemy_zone);
        }
        view
    }

    pub(super) fn place_enemy(&mut self, squares: Bitboard) {
        self.board.set_up(self.seat.other(), squares.into_iter().map(|square| (square, None)));
    }

    fn is_ready(&self) -> bool {
        !self.board.history().is_empty() || !self.board.side(self.seat.other()).is_empty()
    }

    pub(super) fn own_rank(&self, square: SquareIndex) -> Rank {
        self.board.piece(square).rank.expect("a seat knows its own pieces")
    }

    pub(super) fn census(&self) -> Census {
        Census::of(&self.board, self.seat.other())
    }

    /// False only when the enemy has no move whatever its hidden ranks are.
    fn enemy_may_move(&self) -> bool {
        let (board, enemy) = (&self.board, self.seat.other());
        if board.has_move(enemy) {
            return true;
        }
        let census = self.census();
        let all_awake = census.sleepers() == 0 && census.misfit().is_none();
        let unknown = if all_awake { census.moved } else { census.moved | census.unmoved };
        let sliders = if board.rules.variant.has_scouts() { unknown } else { Bitboard::EMPTY };
        board.moves_of(enemy, unknown, sliders).next().is_some()
    }
}

impl View for SeatView {
    type Move = Move;
    type Answer = Option<Strike>;

    fn turn(&self) -> Seat {
        self.board.turn()
    }

    fn ending(&self) -> Option<Ending> {
        self.board.ending(|seat| {
            if seat == self.seat {
                self.board.has_move(seat)
            } else {
                !self.is_ready() || self.enemy_may_move()
            }
        })
    }

    fn see_enemy(&mut self, outline: &str) -> Result<String> {
        self.place_enemy(read_outline(self.board.rules.variant, self.seat.other(), outline)?);
        Ok(outline.to_ascii_uppercase())
    }

    fn check_ready(&self) -> Result<()> {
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

    fn moves(&self) -> Vec<Move> {
        let mut set = MoveSet::new();
        set.fill(&self.board);
        let mut moves = Vec::with_capacity(set.len());
        set.iter().for_each(|legal| moves.push(legal));
        moves.sort_unstable_by_key(|legal| legal.from.index() << 8 | legal.to.index());
        moves
    }

    fn moves_from(&self, square: &str) -> Result<Vec<Move>> {
        self.board.moves_from(self.seat, square)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.board.read_move(text)
    }

    fn write_move(&self, chosen: &Move) -> String {
        self.board.write_move(*chosen)
    }

    fn read_answer(&self, chosen: &Move, claim: &Keys) -> Result<Option<Strike>> {
        self.complete_answer(*chosen, claim)
    }

    fn check_answer(&self, chosen: &Move, answer: &Option<Strike>) -> Result<()> {
        self.verify(*chosen, *answer)
    }

    fn add_answer(&self, answer: &Option<Strike>, fields: &mut Fields) {
        answer::add_answer(*answer, fields);
    }

    fn play(&mut self, chosen: &Move, answer: &Option<Strike>) {
        self.board.play(*chosen, *answer);
    }

    fn undo(&mut self) {
        self.board.undo();
    }

    fn fields(&self) -> Fields {
        let variant = self.board.rules.variant;
        fields::describe(&self.board, |piece| piece.rank)
            .with("zone", fields::square_list(&self.board, variant.zone(self.seat)))
            .with("layout", self.layout.write(variant, self.seat, Rank::word))
    }

    fn public_fields(&self) -> Fields {
        fields::describe(&self.board, Piece::shown_rank)
    }

    fn picture(&self, recall: bool) -> Picture {
        let (board, enemy) = (&self.board, self.seat.other());
        let mut picture = picture::draw(board, |seat, square| {
            board.piece(square).rank.filter(|_| recall || seat == self.seat)
        });
        if recall && !board.select(enemy, |piece| piece.shown).is_empty() {
            picture::add_key(&mut picture, board, enemy);
        }
        picture
    }

    fn public_picture(&self, recall: bool) -> Picture {
        let board = &self.board;
        let mut picture =
            picture::draw(board, |_, square| board.piece(square).shown_rank().filter(|_| recall));
        picture::add_key(&mut picture, board, Seat::Two);
        picture
    }

    fn choose(
        &self,
        among: &[Move],
        search: &Search,
        report: &mut dyn FnMut(&Choice<Move>),
    ) -> Result<Choice<Move>> {
        Ok(if self.board.rules.is_solo() {
            solo::choose(self, among, search, report)
        } else {
            player::choose(self, among, search, &Weights::of(self.board.rules.variant), report)
        })
    }

    fn appraise(
        &self,
        played: &Move,
        answer: &Option<Strike>,
        search: &Search,
    ) -> Result<Appraisal<Move>> {
        let appraise = if self.board.rules.is_solo() { solo::appraise } else { player::appraise };
        Ok(appraise(self, &self.moves(), (*played, *answer), search))
    }

    fn odds(&self, _search: &Search) -> Result<Odds> {
        let enemy = self.seat.other();
        Ok(Belief::of(&self.board, enemy, Insight::Reading).odds(&self.board, enemy))
    }
}
