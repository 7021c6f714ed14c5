//! A belief as the reply to `odds`.

use super::{BOMB, Belief, FLAG};
use crate::game::{Fields, Keyword, Odds, Picture, Seat, SquareIndex, Tint};
use crate::stratego::board::Board;
use crate::stratego::picture::frame;
use crate::stratego::rank::Rank;

/// A chance in tenths, rounded down, with a mark of its own for none and for certainty.
fn tenths(chance: f64) -> &'static str {
    const DIGITS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "*"];
    if chance == 0.0 { "-" } else { DIGITS[((chance * 10.0 + 1e-5) as usize).min(10)] }
}

impl Belief {
    pub fn odds(&self, board: &Board, seat: Seat) -> Odds {
        let by_rank = |square: SquareIndex| -> Fields {
            let chances = Rank::all().map(|rank| (rank.word(), self.chances(square)[rank.index()]));
            chances.filter(|&(_, chance)| chance > 0.0).collect()
        };
        let squares = board.terrain.printed(self.unknown());
        let chances = squares.map(|square| (board.name(square), by_rank(square))).collect();
        // Only a dealt army that never moves leaves nothing to judge.
        Odds::new(board.rules.is_solo(), chances, self.heat_maps(board, seat))
    }

    fn heat_maps(&self, board: &Board, seat: Seat) -> Picture {
        let mut picture = Picture::new();
        let top = Rank::Marshal.index()..=Rank::General.index();
        for (title, ranks) in
            [("The flag", FLAG..=FLAG), ("A bomb", BOMB..=BOMB), ("The Marshal or General", top)]
        {
            picture.line(title);
            picture.append(frame(board.terrain, |square| match board.owner(square) {
                Some(owner) if owner == seat => {
                    let chance = self.chances(square)[ranks.clone()].iter().sum();
                    (tenths(chance), Tint::Heat(chance))
                }
                Some(_) => (".", Tint::Plain),
                None => (" ", Tint::Plain),
            }));
        }
        picture.line("Chances in tenths; * is certain, - is impossible, . is your own piece.");
        picture
    }
}
