//! The games that Fogline brings. Another is a folder, and one more line here.

use crate::seabattle::SeaBattle;
use crate::session::Catalog;
use crate::stratego::Stratego;

impl Default for Catalog {
    fn default() -> Self {
        Self::empty().with::<SeaBattle>().with::<Stratego>()
    }
}
