//! What a player brings to a game, and what it makes of a view before it searches.

use super::weights::Weights;
use crate::stratego::belief::Beliefs;
use crate::stratego::network::{Memory, Networks};
use crate::stratego::variant::Variant;
use crate::stratego::view::View;

/// All that is trained or tuned.
#[derive(Clone, Copy)]
pub(in crate::stratego) struct Judgement<'a> {
    pub networks: &'a Networks,
    pub weights: Weights,
}

impl Judgement<'_> {
    /// The built-in one.
    pub fn of(variant: Variant) -> Self {
        Self { networks: Networks::of(variant), weights: Weights::of(variant) }
    }
}

/// A view, with what follows from its history.
pub(super) struct Situation<'a> {
    pub view: &'a View,
    pub judgement: &'a Judgement<'a>,
    pub memory: Memory,
    pub beliefs: Beliefs,
}

impl<'a> Situation<'a> {
    pub fn new(view: &'a View, judgement: &'a Judgement) -> Self {
        let memory = Memory::of(&view.board);
        let beliefs = Beliefs::learned(&view.board, view.seat.other(), judgement.networks, &memory);
        Self { view, judgement, memory, beliefs }
    }
}
