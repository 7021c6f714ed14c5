//! Sea Battle's rules in words.

use super::rules::{Names, Rules, Shots};
use crate::game::Rulebook;
use crate::game::Salience::{Absent, Notable, Usual};

impl Rules {
    pub(super) fn rulebook(&self) -> Rulebook {
        let mut book = Rulebook { is_solo: self.solo(), ..Rulebook::default() };
        let goal = match self.solo() {
            true => "Sink the hidden fleet in as few shots as you can.",
            false => "Sink the enemy's hidden fleet before yours is sunk.",
        };
        book.add("goal", Notable, goal);
        book.add("size", Usual, format!("The grid is {} by {}.", self.columns(), self.rows()));
        book.add("fleet", Usual, self.fleet_in_words());
        match self.touch() {
            true => book.add("touch", Usual, "Ships may touch, but not overlap."),
            false => book.add("touch", Notable, "Ships may not touch, even at a corner."),
        }
        let salvo = |shots| format!("A move is a salvo of {shots}, all aimed before any lands.");
        match self.shots() {
            Shots::Fixed(1) => book.add("shots", Usual, "A move is one shot."),
            Shots::Fixed(shots) => book.add("shots", Notable, salvo(format!("{shots} shots"))),
            Shots::Afloat => {
                let ships = self.fleet().ships().len();
                let shots = format!("one shot for each of your ships afloat, {ships} at first");
                book.add("shots", Notable, salvo(shots));
            }
        }
        match self.again() {
            true => book.add("again", Notable, "Whoever hits a ship fires again."),
            false => book.add("again", Absent, "A hit earns no further move."),
        }
        match self.sinks() {
            true => book.add("sinks", Usual, "Each shot is answered: a miss, a hit or a sink."),
            false => book.add("sinks", Notable, "A shot that sinks a ship is only called a hit."),
        }
        let names = match self.names() {
            Names::Never => "No answer says which ship it was.",
            Names::Sink => "A ship is named when it sinks.",
            Names::Hit => "A ship is named whenever it is hit.",
        };
        book.add("names", Usual, names);
        match self.repeat() {
            true => book.add("repeat", Notable, "A square may be fired at again, for a miss."),
            false => book.add("repeat", Usual, "No square is fired at twice."),
        }
        match self.solo() {
            true => book.add("solo", Notable, "Only one side fires."),
            false => book.add("solo", Absent, "Both sides fire."),
        }
        book
    }

    fn fleet_in_words(&self) -> String {
        let mut lengths: Vec<_> = self.fleet().ships().iter().map(|ship| ship.length()).collect();
        lengths.sort_unstable();
        let groups = lengths.chunk_by(usize::eq).rev();
        let groups: Vec<_> = groups.map(|it| format!("{} of length {}", it.len(), it[0])).collect();
        format!("Ships lie straight, across or down: {}.", groups.join(", "))
    }
}
