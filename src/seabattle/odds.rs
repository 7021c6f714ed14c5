//! The chance of an enemy ship on each square, and its heat map.

use std::fmt;

use super::board::{Cell, draw_grid};
use super::findings::Damage;
use super::solver::Marginals;
use crate::game::{Grid, Picture, Square, Tint};

/// The chance of an enemy ship on each square not yet fired at. It prints as a heat map.
///
/// [`View::odds`](super::View::odds) has an example.
#[derive(Clone)]
pub struct Odds {
    pub(super) grid: Grid,
    pub(super) damage: Damage,
    pub(super) chances: Marginals,
    pub(super) exact: bool,
}

impl Odds {
    /// Whether the chances are exact. Otherwise they are sampled, to within 0.01.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The chance that a shot at this square hits: 0 off the board and where one has been fired.
    pub fn chance(&self, square: Square) -> f64 {
        self.grid.find(square).map_or(0.0, |square| self.chances[square])
    }

    /// Each square not yet fired at with its chance, row by row from A1.
    pub fn iter(&self) -> impl Iterator<Item = (Square, f64)> {
        let unfired = self.grid.all() - self.damage.fired;
        unfired.into_iter().map(|square| (self.grid.named(square), self.chances[square]))
    }

    /// The square with the highest chance, and the first of several. `None` if none is left.
    pub fn likeliest(&self) -> Option<Square> {
        self.iter().min_by(|one, other| other.1.total_cmp(&one.1)).map(|(square, _)| square)
    }

    /// The tracking grid with the chances in percent, under a title.
    pub(crate) fn picture(&self) -> Picture {
        let hottest = self.iter().fold(f64::MIN_POSITIVE, |most, (_, chance)| most.max(chance));
        let mut picture = Picture::new();
        let how = if self.exact { "exact" } else { "sampled" };
        picture.line(format!("CHANCE OF A SHIP (%, {how})"));
        picture.line("");
        picture.append(draw_grid(self.grid, 4, |square| {
            let chance = self.chances[square];
            let (text, tint) = match chance {
                _ if self.damage.hits.contains(square) => Cell::Hit.drawn(),
                _ if self.damage.fired.contains(square) => Cell::Miss.drawn(),
                0.0 => (". ".to_owned(), Tint::Plain),
                // Only what is certain is shown as 100.
                _ => {
                    let most = if chance < 1.0 - 1e-9 { 99.0 } else { 100.0 };
                    let percent = (chance * 100.0).round().min(most);
                    (format!("{percent} "), Tint::Heat(chance / hottest))
                }
            };
            (format!("{text:>4}"), tint)
        }));
        picture
    }
}

impl fmt::Debug for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.picture().render(false).join("\n"))
    }
}
