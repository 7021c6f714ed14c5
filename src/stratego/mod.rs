//! Stratego: the rules of five variants, what a seat knows, and a player.

mod answer;
mod belief;
mod board;
mod census;
mod deploy;
mod fields;
mod layout;
mod movegen;
mod moveset;
mod notation;
mod picture;
mod player;
mod rank;
mod repetition;
mod rules;
mod solo;
mod terrain;
#[cfg(test)]
mod tests;
pub(crate) mod trials;
mod tune;
mod view;

pub(crate) use tune::Tuner;

use board::Move;
use layout::Layout;
use rank::{Rank, Strike};
use rules::Rules;
use view::SeatView;

use crate::game::{About, Ending, Fields, Game, Keys, Keyword, Picture, Result, Rng, Seat, Truth};

/// Stratego under one set of rules.
#[derive(Debug, Clone)]
pub(crate) struct Stratego {
    rules: Rules,
}

impl Stratego {
    /// Both seats' views of a game between two setups.
    fn start(&self, layouts: &[Layout; 2]) -> Truth<SeatView> {
        Truth::new(Seat::BOTH.map(|seat| {
            let mut view = self.view(seat, &layouts[seat.index()]);
            view.place_enemy(layouts[seat.other().index()].squares(|_| true));
            view
        }))
    }
}

impl Game for Stratego {
    const ABOUT: About = About {
        variants: &[
            ("solo", "5x5, ten pieces a side; BLUE never moves"),
            ("mini", "5x5, ten pieces a side; both sides move"),
            ("classic", "10x10, forty pieces a side"),
            ("barrage", "10x10, eight pieces a side"),
            ("duel", "10x10, ten pieces a side"),
        ],
        rule_keys: &[
            ("two-squares", "turns in a row on which a piece may cross one boundary; 0 for any"),
            ("chase", "yes or no: whether a side that keeps chasing may not repeat a position"),
            ("max-plies", "plies until the game is drawn; 0 for no limit"),
            ("max-quiet", "plies without a strike until the game is drawn; 0 for no limit"),
        ],
        answer_keys: &["result", "attacker", "defender"],
        ..About::new("stratego", "Stratego")
    };

    type Layout = Layout;
    type View = SeatView;

    fn new(variant: &str, first: Seat, keys: &Keys) -> Result<Self> {
        Ok(Self { rules: Rules::read(variant, first, keys)? })
    }

    fn rule_fields(&self) -> Fields {
        self.rules.fields()
    }

    fn read_layout(&self, seat: Seat, text: &str) -> Result<Layout> {
        Layout::read(self.rules.variant, seat, text)
    }

    fn write_layout(&self, seat: Seat, layout: &Layout) -> String {
        layout.write(self.rules.variant, seat, Rank::word)
    }

    fn outline(&self, seat: Seat, layout: &Layout) -> Option<String> {
        Some(layout.write(self.rules.variant, seat, |_| picture::UNKNOWN))
    }

    fn deal(&self, seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(Layout::deal(self.rules.variant, seat, rng))
    }

    fn deploy(&self, seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(deploy::deploy(self.rules.variant, seat, rng))
    }

    fn view(&self, seat: Seat, layout: &Layout) -> SeatView {
        SeatView::new(self.rules, seat, layout)
    }

    fn judge(truth: &Truth<SeatView>, chosen: &Move) -> Option<Strike> {
        let (mover, waiter) = (truth.mover(), truth.waiter());
        waiter.board.side(waiter.seat).contains(chosen.to).then(|| {
            mover
                .board
                .rules
                .variant
                .strike(mover.own_rank(chosen.from), waiter.own_rank(chosen.to))
        })
    }

    fn ending(truth: &Truth<SeatView>) -> Option<Ending> {
        truth.mover().board.ending(|seat| truth.of(seat).board.has_move(seat))
    }

    fn reveal(truth: &Truth<SeatView>, seat: Seat) -> Picture {
        let board = &truth.of(seat).board;
        let mut picture =
            picture::draw(board, |owner, square| truth.of(owner).board.piece(square).rank);
        picture::add_key(&mut picture, board, seat.other());
        picture
    }
}
