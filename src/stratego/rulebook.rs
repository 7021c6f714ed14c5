//! Stratego's rules in words. Ranks go by their names, since sets number them both ways.

use super::rules::{CHASE, FREE, MAX_PLIES, MAX_QUIET, Rules, TWO_SQUARES};
use crate::game::Rulebook;
use crate::game::Salience::{Absent, Notable, Usual};

impl Rules {
    pub(crate) fn rulebook(&self) -> Rulebook {
        let (small, is_solo) = (self.variant.is_small(), self.is_solo());
        let mut book = Rulebook { is_solo, ..Rulebook::default() };
        let goal =
            "Capture the enemy's flag. A piece's rank is hidden until it strikes or is struck.";
        book.add("goal", Notable, goal);
        if small {
            book.add("setup", Notable, "The flag stands on the back row.");
        } else if self.variant.army().iter().map(|group| group.count()).sum::<usize>() < 40 {
            book.add("setup", Notable, "The small army may stand anywhere on its setup rows.");
        }
        let step = "Pieces step up, down, left or right, one square. Bombs and flags never move.";
        book.add("step", Usual, step);
        if !small {
            let scout = "A scout slides any distance in a line. No piece may enter a lake.";
            book.add("scout", Usual, scout);
        }
        let strike = "Move onto an enemy to strike it. The stronger piece wins, and equal pieces \
            are both removed.";
        book.add("strike", Usual, strike);
        book.add("bomb", Usual, "A bomb blows up any attacker but a miner, who defuses it.");
        let spy = |prey| {
            format!("The spy wins when it attacks {prey}, and loses to every rank otherwise.")
        };
        match small {
            true => book.add("spy", Notable, spy("the Marshal or the General")),
            false => book.add("spy", Usual, spy("the Marshal")),
        }
        match is_solo {
            true => {
                book.add("stuck", Notable, "BLUE never moves. You lose when you have no move left.")
            }
            false => book.add("stuck", Usual, "A side that has no move left loses."),
        }
        match self.two_squares {
            0 => book.add(TWO_SQUARES, Absent, "A piece may go to and fro for ever."),
            turns => book.add(
                TWO_SQUARES,
                Usual,
                format!("A piece may go to and fro between two squares for at most {turns} turns."),
            ),
        }
        match self.chase {
            true => book.add(CHASE, Usual, "A side that keeps chasing may not repeat a position."),
            false => book.add(CHASE, Absent, "A chase may go on for ever."),
        }
        let draw = |moves, how| format!("After {moves} moves {how} it is a draw.");
        match self.max_quiet {
            0 => book.add(MAX_QUIET, Absent, "Any number of moves may pass without a strike."),
            moves => book.add(MAX_QUIET, Usual, draw(moves, "without a strike")),
        }
        match self.max_plies {
            0 => book.add(MAX_PLIES, Absent, "The rules set no limit to the game's length."),
            moves => book.add(MAX_PLIES, Usual, draw(moves, "in all")),
        }
        if self.free {
            book.add(FREE, Notable, "In a position, any piece may have begun on any square.");
        }
        book
    }
}
