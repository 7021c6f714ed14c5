//! What only the referee has.

use super::{Seat, View};

/// Both sides of a game. Players and solvers are handed one [`View`], and never this.
#[derive(Debug, Clone)]
pub struct Truth<V> {
    views: [V; 2],
}

impl<V: View> Truth<V> {
    /// The views of seat 1 and seat 2, at the same ply. [`Game::start`](super::Game::start) makes
    /// them from two layouts.
    pub fn new(views: [V; 2]) -> Self {
        Self { views }
    }

    /// What `seat` knows.
    pub fn of(&self, seat: Seat) -> &V {
        &self.views[seat.index()]
    }

    /// What the seat on turn knows.
    pub fn mover(&self) -> &V {
        self.of(self.views[0].turn())
    }

    /// What the seat that is not on turn knows.
    pub fn waiter(&self) -> &V {
        self.of(self.views[0].turn().other())
    }

    /// Plays a legal move on both views, with the answer of [`Game::judge`](super::Game::judge).
    pub fn play(&mut self, chosen: &V::Move, answer: &V::Answer) {
        self.views.iter_mut().for_each(|view| view.play(chosen, answer));
    }

    /// Takes back the last move on both views.
    pub fn undo(&mut self) {
        self.views.iter_mut().for_each(V::undo);
    }
}
