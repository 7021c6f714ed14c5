//! The board as it is drawn, and a side's rows as they are pasted.

use crate::dialogue::context::Context;
use crate::dialogue::grid::Shape;
use crate::game::{Picture, Result, Seat, Square};
use crate::stratego::{Rules, Variant};

/// The player's board. With `reveal` it shows the other side too, if a referee knows it.
pub(super) fn picture(context: &Context<Rules>, reveal: bool) -> Result<Picture> {
    let enemy = context.revealed(reveal).map(|truth| truth.of(context.seat().other()));
    Ok(context.view()?.draw(enemy, context.metadata.recall, context.metadata.numbering))
}

/// The setup rows of `seat`, with the labels that the board gives them.
pub(super) fn setup_shape(variant: Variant, seat: Seat) -> Shape {
    let zone: Vec<Square> = variant.setup_zone(seat).collect();
    let label = |square: &Square, is_lettered| match is_lettered {
        true => square.letter().to_string(),
        false => square.number().to_string(),
    };
    let (side, small) = (variant.side(), variant.is_small());
    Shape {
        columns: zone.iter().take(side).map(|square| label(square, !small)).collect(),
        rows: zone.iter().step_by(side).map(|square| label(square, small)).collect(),
        symbols: "123456789SBFX.-".to_owned(),
        wide: Some("10"),
    }
}
