//! What only the referee has.

use super::{Result, Search, Seat, View};

/// Both sides of a game. Players and solvers are handed one [`View`], and never this.
#[derive(Debug, Clone)]
pub struct Truth<V> {
    views: [V; 2],
}

impl<V: View> Truth<V> {
    pub(crate) fn new(views: [V; 2]) -> Self {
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

    pub(crate) fn play(&mut self, chosen: &V::Move, answer: &V::Answer) {
        self.views.iter_mut().for_each(|view| view.play(chosen, answer));
    }

    pub(crate) fn undo(&mut self) {
        self.views.iter_mut().for_each(V::undo);
    }

    /// Counts move sequences by playing them on the views.
    pub(crate) fn perft<G>(&mut self, depth: u32, search: &Search) -> Result<u64>
    where
        G: super::Game<View = V>,
    {
        if depth == 0 {
            return Ok(1);
        }
        if G::ending(self).is_some() {
            return Ok(0);
        }
        let moves = self.mover().moves();
        if depth == 1 {
            return Ok(moves.len() as u64);
        }
        search.proceed()?;
        moves.iter().try_fold(0u64, |nodes, chosen| {
            self.play(chosen, &G::judge(self, chosen));
            let below = self.perft::<G>(depth - 1, search);
            self.undo();
            Ok(nodes + below?)
        })
    }
}
