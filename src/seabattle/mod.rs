//! Sea Battle: the rules, a solver for what the answers imply, and the players.

mod answer;
mod budget;
mod deal;
mod deploy;
mod fleet;
mod layout;
mod pack;
mod picture;
mod player;
mod position;
mod practice;
mod rules;
mod sea;
mod shot;
mod solver;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use self::deal::Dealer;
use self::deploy::Taste;
use self::layout::Layout;
pub(crate) use self::player::tuning::Tuner;
use self::position::Position;
pub(crate) use self::practice::{Fleets, Practice, Shooter};
use self::rules::Rules;
use self::view::SeaView;
use crate::game::{
    About, AnswerOf, Code, Fields, Game, Keys, MoveOf, Picture, Result, Rng, Search, Seat, Truth,
};

/// Sea Battle under one set of rules, whose fleet is known to fit.
#[derive(Debug, Clone)]
pub(crate) struct SeaBattle {
    rules: Arc<Rules>,
    dealer: Arc<Dealer>,
}

impl SeaBattle {
    /// How many squares a side's waters have.
    pub fn area(&self) -> usize {
        self.rules.grid().area()
    }
}

impl Game for SeaBattle {
    const ABOUT: About = About {
        name: "seabattle",
        title: "Sea Battle",
        variants: &[
            ("standard", "nine ships, and a sink names none"),
            ("classic", "five ships, and a sink names the ship"),
            ("salvo", "as classic, with a shot a move for each of your ships afloat"),
            ("russian", "ten ships that may not touch, and a hit earns another move"),
        ],
        rule_keys: &[
            ("size", "columns by rows, such as 10x10: at most 26 a side and 128 squares"),
            ("fleet", "each ship's code and length, such as A5,B4,C3,S3,P2"),
            ("touch", "yes or no: whether ships may touch, even at a corner"),
            ("names", "never, sink or hit: when an answer gives the ship's code"),
            ("again", "yes or no: whether a hit or a sink earns another move"),
            ("repeat", "yes or no: whether a square may be fired at again"),
            ("shots", "the squares in a move: a number, or afloat for one a ship"),
        ],
        answer_keys: &["result", "ship"],
        amendable: true,
        move_unit: "shots",
    };

    type Layout = Layout;
    type View = SeaView;

    fn new(variant: &str, first: Seat, keys: &Keys) -> Result<Self> {
        let rules = Rules::read(variant, first, keys)?;
        Ok(Self { dealer: Arc::new(Dealer::new(&rules)?), rules: Arc::new(rules) })
    }

    fn rule_fields(&self) -> Fields {
        self.rules.fields()
    }

    fn read_layout(&self, _seat: Seat, text: &str) -> Result<Layout> {
        Layout::read(&self.rules, text)
    }

    fn write_layout(&self, _seat: Seat, layout: &Layout) -> String {
        layout.write(&self.rules)
    }

    fn deal(&self, _seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(self.dealer.deal(&self.rules, rng))
    }

    fn deploy(&self, seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(Taste::STRONG.apply(&self.rules, &self.deal(seat, rng)?, rng))
    }

    fn view(&self, seat: Seat, layout: &Layout) -> SeaView {
        SeaView::new(Position::new(Arc::clone(&self.rules)), seat, layout.clone())
    }

    fn judge(truth: &Truth<SeaView>, chosen: &MoveOf<Self>) -> AnswerOf<Self> {
        truth.waiter().defend(chosen).collect()
    }

    fn reveal(truth: &Truth<SeaView>, seat: Seat) -> Picture {
        truth.of(seat).picture_with(truth.of(seat.other()))
    }

    fn perft(&self, truth: &Truth<SeaView>, depth: u32, search: &Search) -> Result<u64> {
        if self.rules.has_salvoes() {
            return Err(Code::Unsupported.because("perft counts single shots: it needs shots=1"));
        }
        crate::game::perft::<Self>(&mut truth.clone(), depth, search)
    }
}
