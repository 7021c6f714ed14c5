//! Positions with a known right move, which `level=hard` must find with every seed.

use super::*;
use crate::game::Player;
use crate::stratego::BuiltIn;

const SEEDS: u128 = 4;
const NODES: u64 = 20_000;

/// A position in which RED has seen all of BLUE's pieces but the flag.
struct Problem {
    idea: &'static str,
    variant: &'static str,
    red: &'static str,
    blue: &'static str,
    /// The moves that lead on from there.
    moves: &'static str,
    /// The right moves, or after `not` the wrong ones.
    answer: &'static str,
}

impl Problem {
    const fn new(
        idea: &'static str,
        variant: &'static str,
        [red, blue]: [&'static str; 2],
        answer: &'static str,
    ) -> Self {
        Self { idea, variant, red, blue, moves: "", answer }
    }

    const fn after(self, moves: &'static str) -> Self {
        Self { moves, ..self }
    }

    /// What is wrong with the engine's answers.
    fn faults(&self) -> Vec<String> {
        let mut position = open_position(self.variant, self.red, self.blue);
        self.moves
            .split_whitespace()
            .for_each(|text| _ = position.play(text.parse().unwrap()).unwrap());
        let (wanted, listed) =
            self.answer.strip_prefix("not ").map_or((true, self.answer), |it| (false, it));
        let listed: Vec<Move> = listed.split(' ').map(|text| text.parse().unwrap()).collect();
        assert!(listed.iter().all(|it| position.legal_moves().contains(it)), "{}", self.idea);
        let answer = |seed| {
            BuiltIn::default()
                .best_move(position.view(Seat::One), &Search::new(Seed(seed)).with_nodes(NODES))
        };
        let wrong =
            (0..SEEDS).map(|seed| answer(seed).unwrap()).filter(|it| listed.contains(it) != wanted);
        wrong.map(|chosen| format!("{}, in {}: {chosen}", self.idea, self.variant)).collect()
    }
}

fn solve(problems: &[Problem]) {
    let faults: Vec<String> = problems.iter().flat_map(Problem::faults).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn races_to_the_flag() {
    solve(&[
        Problem::new(
            "the flag before a piece",
            "classic",
            ["1:I10 4:A2 F:A1", "2:I9 5:A9 F:J10"],
            "I10-J10",
        ),
        Problem::new(
            "a step ahead, so run",
            "classic",
            ["5:H10 2:E5 F:A1", "4:A3 3:E6 F:J10"],
            "H10-I10",
        ),
        Problem::new(
            "a step ahead, so run",
            "barrage",
            ["8:H10 1:E5 F:A1", "8:A3 2:E6 F:J10"],
            "H10-I10",
        ),
        Problem::new(
            "a step behind, so guard",
            "classic",
            ["5:G10 4:C2 F:A1", "6:A3 3:E6 F:J10"],
            "C2-B2",
        ),
        Problem::new(
            "a step behind, so guard",
            "duel",
            ["8:G10 2:C2 F:A1", "8:A3 1:E6 F:J10"],
            "C2-B2",
        ),
        Problem::new(
            "a miner at a bomb",
            "classic",
            ["5:B1 2:J9 B:A2 F:A1", "8:A3 3:J10 7:F10 F:E10"],
            "B1-B2",
        ),
        Problem::new(
            "a scout in sight",
            "classic",
            ["5:B2 2:J9 B:B1 F:A1", "9:A8 3:J10 F:E10"],
            "B2-A2",
        ),
        Problem::new(
            "a scout in sight",
            "barrage",
            ["8:B2 1:J9 B:B1 F:A1", "9:A8 2:J10 F:E10"],
            "B2-A2",
        ),
        Problem::new(
            "a scout gets the flag in sight",
            "barrage",
            ["9:E8 F:A1 B:A2", "1:B3 F:J10"],
            "E8-E10 E8-J8",
        ),
    ]);
}

#[test]
fn trapped_and_guarded_pieces() {
    solve(&[
        Problem::new(
            "a piece is cornered",
            "classic",
            ["3:B8 1:J4 8:I3 B:J2 B:I1 F:J1", "5:A10 B:B10 2:J8 F:J10 B:I10 B:J9"],
            "B8-A8 B8-B9",
        ),
        Problem::new(
            "the guarded piece is left",
            "classic",
            ["3:E5 5:B2 F:A1", "4:E6 1:E7 6:F5 F:J10 B:J9 B:I10"],
            "not E5-E6",
        ),
        Problem::new(
            "a dead end is no refuge",
            "classic",
            ["3:A2 8:J4 8:I4 B:B1 B:D1 F:C1", "2:A3 7:J8 F:J10 B:J9 B:I10"],
            "A2-B2",
        ),
    ]);
}

#[test]
fn the_spy() {
    solve(&[
        Problem::new(
            "it takes the Marshal",
            "classic",
            ["S:E5 4:A2 F:A1", "1:E6 5:J9 F:J10"],
            "E5-E6",
        ),
        Problem::new(
            "it takes the Marshal",
            "barrage",
            ["S:E5 2:A2 F:A1", "1:E6 8:J9 F:J10"],
            "E5-E6",
        ),
        Problem::new(
            "on 5x5 it takes the General",
            "mini",
            ["S:C3 3:D1 F:E1", "2:B3 4:A4 F:A5"],
            "C3-B3",
        ),
        Problem::new(
            "it guards the bait",
            "classic",
            ["1:E4 3:B2 F:A1", "6:E5 S:E6 2:J9 F:J10"],
            "not E4-E5",
        ),
        Problem::new(
            "it guards the bait",
            "duel",
            ["1:E4 8:B2 F:A1", "8:E5 S:E6 2:J9 F:J10"],
            "not E4-E5",
        ),
    ]);
}

#[test]
fn the_two_squares_rule() {
    let pocket = ["3:A8 5:B2 B:A2 B:B1 F:A1", "4:A10 B:C10 4:J7 F:J10 B:J9 B:I10"];
    solve(&[
        Problem::new("who shuttles first is caught", "classic", pocket, "A9-B9")
            .after("A8-A9 A10-B10"),
        Problem::new("who shuttles first is caught", "classic", pocket, "A9-B9")
            .after("A8-A9 A10-B10 A9-B9 B10-A10 B9-A9 A10-B10"),
        Problem::new(
            "so leave the two squares",
            "classic",
            ["3:B2 8:J4 8:I4 B:C1 B:E1 F:D1", "2:B4 7:J8 F:J10 B:J9 B:I10"],
            "B2-C2",
        )
        .after("J4-J5 B4-B3 B2-A2 B3-A3 A2-B2 A3-B3"),
    ]);
}

#[test]
fn the_last_miner() {
    solve(&[
        Problem::new(
            "it opens the way",
            "classic",
            ["8:J8 4:A2 F:A1", "B:J9 B:I10 F:J10 3:A9"],
            "J8-J9",
        ),
        Problem::new(
            "it opens the way",
            "duel",
            ["8:J8 2:A2 F:A1", "B:J9 B:I10 F:J10 1:A9"],
            "J8-J9",
        ),
        Problem::new(
            "it opens the way",
            "mini",
            ["8:C5 3:D2 F:E1", "B:B5 B:A4 F:A5 1:A2"],
            "C5-B5",
        ),
        Problem::new(
            "the enemy's must fall",
            "classic",
            ["5:B2 7:J2 B:A2 B:B1 F:A1", "8:A3 4:J7 F:J10 B:J9 B:I10 6:C2"],
            "not B2-C2 B2-B3",
        ),
        Problem::new(
            "it is kept alive",
            "classic",
            ["8:E5 5:B7 B:A2 B:B1 F:A1", "4:E6 7:B8 F:J10 B:J9 B:I10"],
            "E5-F5 E5-E4",
        ),
    ]);
}
