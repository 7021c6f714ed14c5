//! The setups of training games.

use crate::game::{Rng, Seat};
use crate::stratego::layout::Layout;
use crate::stratego::position::Position;
use crate::stratego::variant::Variant;

/// Deals setups as players meet them: most made with care, and some at random.
pub(super) struct Dealer {
    variant: Variant,
    /// Annealing takes as long as a game, so each strong setup serves a few.
    strong: [Option<Layout>; 2],
}

impl Dealer {
    pub fn new(variant: Variant) -> Self {
        Self { variant, strong: [None; 2] }
    }

    pub fn deal(&mut self, rng: &mut Rng) -> Position {
        let variant = self.variant;
        let layouts = Seat::BOTH.map(|seat| {
            let strong = &mut self.strong[seat.index()];
            match rng.below(4) {
                0 => return Layout::random(variant, seat, rng),
                1 => *strong = None,
                _ => {}
            }
            let layout = *strong.get_or_insert_with(|| Layout::strong(variant, seat, rng));
            if rng.below(2) == 0 { promoted(&layout, variant, seat) } else { layout }
        });
        Position::of_legal(variant.into(), layouts)
    }
}

/// With the strongest ranks, where the army leaves a choice. People take those.
fn promoted(layout: &Layout, variant: Variant, seat: Seat) -> Layout {
    let strongest =
        |rank| variant.army().iter().find(|it| it.contains(rank)).map_or(rank, |it| it.first);
    let pieces = layout.placed(seat).map(|(square, rank)| (square, strongest(rank)));
    Layout::from_placed(variant, seat, pieces).unwrap_or(*layout)
}
