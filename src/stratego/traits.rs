//! Stratego as the engine sees any game: the traits [`Game`] and [`game::View`].

use super::board::Board;
use super::claim::{self, CLAIM_KEYS, Claim};
use super::diagram::{Diagram, POSITION_KEYS};
use super::layout::Layout;
use super::layout_text::{read_outline, write_outline};
use super::moves::Move;
use super::outcome::{Outcome, Strike, StrikeResult};
use super::perft::perft;
use super::piece::PieceState;
use super::player::{BuiltIn, RandomPlayer};
use super::rules::{LATER_RULES, RULE_KEYS, Rules};
use super::variant::Variant;
use super::view::View;
use super::{consistency, fields, picture};
use crate::game::{
    self, About, Appraisal, Choice, Ending, Fields, Game, Keys, Level, Numbering, Odds, Picture,
    Player, Result, Rng, Search, Seat, Truth,
};

/// The board with every rank, put together from the two views.
fn full_board(truth: &Truth<View>) -> Board {
    truth.of(Seat::One).board.merged(Seat::Two, &truth.of(Seat::Two).board)
}

impl Game for Rules {
    const ABOUT: About = About {
        variants: &[
            ("solo", "5x5, ten pieces a side; BLUE never moves"),
            ("mini", "5x5, ten pieces a side; both sides move"),
            ("classic", "10x10, forty pieces a side"),
            ("barrage", "10x10, eight pieces a side"),
            ("duel", "10x10, ten pieces a side"),
        ],
        rule_keys: RULE_KEYS,
        later_rules: LATER_RULES,
        rulebook: |variant, first, keys| Ok(<Self as Game>::new(variant, first, keys)?.rulebook()),
        position_keys: POSITION_KEYS,
        position_replaces_setups: true,
        answer_keys: CLAIM_KEYS,
        ..About::new("stratego", "Stratego")
    };

    type Layout = Layout;
    type View = View;

    fn new(variant: &str, first: Seat, keys: &Keys) -> Result<Self> {
        Self::from(variant.parse::<Variant>()?).with_first(first)?.with_keys(keys)
    }

    fn rule_fields(&self) -> Fields {
        self.fields()
    }

    fn read_layout(&self, seat: Seat, text: &str) -> Result<Layout> {
        self.read_numbered(seat, text, Numbering::Classic)
    }

    fn read_numbered(&self, seat: Seat, text: &str, numbering: Numbering) -> Result<Layout> {
        Layout::read(self.variant, seat, text, numbering)
    }

    fn renumber(claim: &Keys, numbering: Numbering) -> Result<Keys> {
        claim::renumber(claim, numbering)
    }

    fn write_layout(&self, _seat: Seat, layout: &Layout) -> String {
        layout.to_string()
    }

    fn outline(&self, seat: Seat, layout: &Layout) -> Option<String> {
        Some(write_outline(self.variant, seat, layout.occupied(seat)))
    }

    fn deal(&self, seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(Layout::random(self.variant, seat, rng))
    }

    fn deploy(&self, seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(Layout::strong(self.variant, seat, rng))
    }

    /// A layout that is not legal here gives an empty board. [`View::new`] says why instead.
    fn view(&self, seat: Seat, layout: &Layout) -> View {
        let empty = |_| View { seat, layout: Some(*layout), board: Board::empty(*self) };
        View::new(*self, seat, layout).unwrap_or_else(empty)
    }

    fn start(&self, layouts: &[Layout; 2]) -> Result<Truth<View>> {
        let [red, blue] = Seat::BOTH.map(|seat| -> Result<View> {
            let (mut view, enemy) = (View::new(*self, seat, &layouts[seat.index()])?, seat.other());
            view.set_enemy(layouts[enemy.index()].occupied(enemy));
            Ok(view)
        });
        Ok(Truth::new([red?, blue?]))
    }

    fn view_at(&self, seat: Seat, _layout: &Layout, keys: &Keys) -> Result<View> {
        Diagram::read(*self, keys, |diagram| View::from_diagram(&diagram, seat))
    }

    fn start_at(&self, _layouts: &[Layout; 2], _seat: Seat, keys: &Keys) -> Result<Truth<View>> {
        let board = Diagram::read(*self, keys, |diagram| diagram.board(None))?;
        Ok(Truth::new(Seat::BOTH.map(|seat| View::of_referee(&board, seat, None))))
    }

    fn player(&self, level: Level) -> Box<dyn Player<View>> {
        match level {
            Level::Random => Box::new(RandomPlayer),
            _ => Box::new(BuiltIn::new(level)),
        }
    }

    #[inline]
    fn judge(truth: &Truth<View>, chosen: &Move) -> Outcome {
        let board = &truth.mover().board;
        let played = board.terrain.find_move(*chosen);
        played.and_then(|played| board.judge(played, &truth.waiter().board)).into()
    }

    #[inline]
    fn ending(truth: &Truth<View>) -> Option<Ending> {
        truth.mover().board.ending(|seat| truth.of(seat).board.has_move(seat))
    }

    fn reveal(truth: &Truth<View>, seat: Seat) -> Picture {
        picture::revealed(&full_board(truth), seat, Numbering::Classic)
    }

    fn reveal_fields(truth: &Truth<View>, seat: Seat) -> Result<Fields> {
        Ok(fields::own(&full_board(truth), seat, truth.of(seat).layout()))
    }

    fn reveal_position(truth: &Truth<View>, _seat: Seat) -> Result<Keys> {
        Ok(Diagram::of(&full_board(truth)).keys())
    }

    fn perft(&self, truth: &Truth<View>, depth: u32, search: &Search) -> Result<u64> {
        perft(full_board(truth), depth, search)
    }
}

impl game::View for View {
    type Move = Move;
    type Answer = Outcome;

    #[inline]
    fn turn(&self) -> Seat {
        self.turn()
    }

    fn ending(&self) -> Option<Ending> {
        self.ending()
    }

    fn foregone_ending(&self) -> Option<Ending> {
        self.board.foregone_ending()
    }

    fn see_enemy(&mut self, outline: &str) -> Result<String> {
        let (variant, enemy) = (self.rules().variant, self.seat.other());
        self.place_enemy(read_outline(variant, enemy, outline)?)?;
        Ok(write_outline(variant, enemy, self.board.side(enemy)))
    }

    #[inline]
    fn check_ready(&self) -> Result<()> {
        self.check_ready()
    }

    fn check_can_move(&self) -> Result<()> {
        self.check_can_move()
    }

    fn moves(&self) -> Vec<Move> {
        self.legal_moves()
    }

    fn moves_from(&self, square: &str) -> Result<Vec<Move>> {
        self.board.moves_from(self.seat, self.board.terrain.grid.read(square)?)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.board.read_move(text)
    }

    #[inline]
    fn check_move(&self, chosen: &Move) -> Result<()> {
        self.board.check_move(*chosen).map(drop)
    }

    fn parts(&self, _chosen: &Move) -> usize {
        1
    }

    fn write_move(&self, chosen: &Move) -> String {
        chosen.name()
    }

    fn read_answer(&self, chosen: &Move, claim: &Keys) -> Result<Outcome> {
        self.resolve(*chosen, &Claim::read(claim)?)
    }

    fn check_answer(&self, chosen: &Move, answer: &Outcome) -> Result<()> {
        let played = self.board.terrain.locate_move(*chosen)?;
        consistency::check(&self.board, self.seat, played, answer.strike())
    }

    fn add_answer(&self, answer: &Outcome, fields: &mut Fields) {
        answer.add_to(fields);
    }

    /// Checks nothing: the move must be legal, and a strike must have its outcome.
    /// [`View::play`] is the checked way.
    #[inline]
    fn play(&mut self, chosen: &Move, answer: &Outcome) {
        if let Some(played) = self.board.terrain.find_move(*chosen) {
            self.board.play(played, answer.strike());
        }
    }

    fn undo(&mut self) {
        self.board.undo();
    }

    fn fields(&self) -> Fields {
        fields::own(&self.board, self.seat, self.layout())
    }

    fn public_fields(&self) -> Fields {
        fields::describe(&self.board, PieceState::shown_rank)
    }

    fn position(&self) -> Result<Keys> {
        self.check_ready().map(|()| self.diagram().keys())
    }

    fn picture(&self, recall: bool) -> Picture {
        picture::for_seat(&self.board, self.seat, recall, Numbering::Classic)
    }

    fn public_picture(&self, recall: bool) -> Picture {
        picture::for_spectator(&self.board, recall)
    }

    fn choose(
        &self,
        among: &[Move],
        search: &Search,
        report: &mut dyn FnMut(&Choice<Move>),
    ) -> Result<Choice<Move>> {
        BuiltIn::new(search.level()).analyze(self, among, search, report)
    }

    fn appraise(
        &self,
        played: &Move,
        answer: &Outcome,
        search: &Search,
    ) -> Result<Appraisal<Move>> {
        BuiltIn::new(search.level()).appraise(self, played, answer, search)
    }

    fn sample(&self, count: usize, search: &Search) -> Result<Vec<String>> {
        Ok(self.sample(count, search)?.iter().map(Diagram::pieces_text).collect())
    }

    fn narrate(&self, chosen: &Move, answer: &Outcome) -> Option<String> {
        let Strike { attacker, defender, result } = answer.strike()?;
        let (own, enemy, square) = (attacker.name(), defender.name(), chosen.to);
        Some(match result {
            StrikeResult::Flag => format!("took the Flag on {square}"),
            StrikeResult::Win => format!("took the {enemy} on {square} with its {own}"),
            StrikeResult::Tie => format!("traded its {own} for the enemy's on {square}"),
            StrikeResult::Loss => format!("lost its {own} to the {enemy} on {square}"),
        })
    }

    fn odds(&self, _search: &Search) -> Result<Odds> {
        let beliefs = self.beliefs();
        let (chances, maps) =
            (fields::chances(&beliefs), picture::heat_maps(&self.board, &beliefs));
        Ok(Odds::new(beliefs.is_exact(), chances, maps))
    }
}
