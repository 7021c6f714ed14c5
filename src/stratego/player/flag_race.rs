//! The moves that the search adds around our flag: attacks on it, and races to stop them.

use super::context::SearchContext;
use super::flag_zone::Entrance;
use super::position::{SearchPosition, THEM, US};
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;

impl SearchContext<'_> {
    /// Where the piece on `from` steps in a race for an entrance that can end within `depth` plies.
    #[inline]
    pub fn race(
        &self,
        position: &SearchPosition,
        side: usize,
        from: SquareIndex,
        depth: u8,
    ) -> Bitboard {
        let (reach, mut ends) = (usize::from(depth / 2 + 1).min(Entrance::RACE), Bitboard::EMPTY);
        for entrance in self
            .flag_zone
            .entrances
            .iter()
            .filter(|entrance| entrance.within(reach + 1).contains(from))
        {
            let kinds = if entrance.is_bomb {
                self.flag_attackers.miners
            } else {
                self.flag_attackers.walkers
            };
            let steps = entrance.steps(from);
            let attacks = |&at: &SquareIndex| kinds >> position.kind(at) & 1 == 1;
            let mut attackers =
                (entrance.within(reach) & position.sides[THEM]).into_iter().filter(attacks);
            // A guard races only while it has a hope of being in time.
            if steps > 0
                && attackers
                    .any(|at| if side == US { steps <= entrance.steps(at) + 1 } else { at == from })
            {
                ends |= entrance.within(steps - 1);
            }
        }
        ends
    }

    /// The enemies that may be scouts, and the squares from which one could take the flag. Both are
    /// empty while the flag is closed in.
    fn scout_lines(&self, position: &SearchPosition) -> (Bitboard, Bitboard) {
        let empty = !position.occupied();
        match self.flag_zone.flag {
            Some(flag) if self.flag_zone.entrance_squares.intersects(empty) => {
                let may_be_scout =
                    |&at: &SquareIndex| self.flag_attackers.scouts >> position.kind(at) & 1 == 1;
                let scouts =
                    (position.sides[THEM] & position.movable).into_iter().filter(may_be_scout);
                (scouts.collect(), self.terrain.slides(flag, empty))
            }
            _ => (Bitboard::EMPTY, Bitboard::EMPTY),
        }
    }

    /// The squares on which a piece of ours would shield the flag from a scout.
    pub fn interpositions(&self, position: &SearchPosition) -> Bitboard {
        match self.scout_lines(position) {
            (scouts, _) if scouts.is_empty() => Bitboard::EMPTY,
            (scouts, lines) if scouts.intersects(lines) => lines,
            _ => self.flag_zone.entrance_squares,
        }
    }

    /// Calls `visit` with each slide that would bring our flag into an enemy scout's sight.
    pub fn for_each_slide_at_flag(
        &self,
        position: &SearchPosition,
        mut visit: impl FnMut(RawMove),
    ) {
        let ((scouts, lines), empty) = (self.scout_lines(position), !position.occupied());
        for from in scouts - lines {
            let ends = self.terrain.slides(from, empty) & empty & lines;
            ends.into_iter().for_each(|to| visit(RawMove { from, to }));
        }
    }
}
