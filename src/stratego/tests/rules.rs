//! Strikes, movement, repetition and endings, each against the written rule.

use super::*;
use crate::game::{Code, Ending, Reason};

fn refusal(truth: &Truth<View>, moves: &str) -> String {
    let error = referee(&mut truth.clone(), moves).unwrap_err();
    assert_eq!(error.code(), Code::IllegalMove);
    error.message().to_owned()
}

fn after(rules: &str, red: &str, blue: &str, moves: &str) -> Truth<View> {
    let mut truth = position(rules, red, blue);
    referee(&mut truth, moves).unwrap();
    truth
}

#[test]
fn every_strike_has_its_result_and_its_effect() {
    // A row for each attacker; the defenders run 1 to 9, S, B, F.
    let large = [
        "twwwwwwwwwlf",
        "ltwwwwwwwwlf",
        "lltwwwwwwwlf",
        "llltwwwwwwlf",
        "lllltwwwwwlf",
        "llllltwwwwlf",
        "lllllltwwwlf",
        "llllllltwwwf",
        "lllllllltwlf",
        "wlllllllltlf",
    ];
    let mut small = large;
    small[9] = "wwllllllltlf";
    for (variant, table) in [("classic", large), ("mini", small)] {
        for (attacker, row) in Rank::all().zip(table) {
            for (defender, expected) in Rank::all().zip(row.chars()) {
                let (red, blue) = (format!("{attacker}:A1"), format!("{defender}:A2"));
                let truth = after(variant, &red, &blue, "A1-A2");
                let outcome = truth.mover().board.history()[0].strike.unwrap().result;
                assert!(outcome.word().starts_with(expected), "{variant} {red} {blue}");
                let left = match expected {
                    'w' | 'f' => vec![("A2", format!("r{attacker}"))],
                    'l' => vec![("A2", format!("b{defender}"))],
                    _ => vec![],
                };
                let left = crate::game::Value::Map(left.into_iter().collect());
                for seat in Seat::BOTH {
                    assert_eq!(truth.of(seat).fields().get("pieces"), Some(&left));
                }
            }
        }
    }
}

#[test]
fn a_scout_slides_until_a_piece_a_lake_or_the_edge() {
    let truth = position("classic", "9:C3 B:A3", "5:F3");
    let view = truth.mover();
    let moves: Vec<String> = view.moves().iter().map(|legal| view.write_move(legal)).collect();
    assert_eq!(moves.join(" "), "C3-C1 C3-C2 C3-B3 C3-D3 C3-E3 C3-F3 C3-C4");
    for (wrong, cause) in [
        ("C3-C5", "lake"),
        ("C3-C7", "blocked"),
        ("C3-G3", "blocked"),
        ("C3-A3", "own piece"),
        ("C3-D4", "diagonal"),
        ("A3-A4", "bomb"),
        ("F3-F4", "enemy"),
        ("J1-J2", "empty"),
        ("C3-C4 F3-F5", "more than one square"),
    ] {
        assert!(refusal(&truth, wrong).contains(cause), "{wrong}");
    }
}

#[test]
fn a_slide_shows_the_scout_and_a_step_does_not() {
    let seen = |moves| {
        let truth = after("classic", "9:A1", "5:J10", moves);
        let board = &truth.of(Seat::Two).board;
        board.piece(board.side(Seat::One).first().unwrap()).rank
    };
    assert_eq!((seen("A1-A2"), seen("A1-A3")), (None, Some(Rank::Scout)));
}

#[test]
fn the_lakes_are_eight_squares_and_no_step_wraps_round_an_edge() {
    let truth = position("classic", "4:J1", "4:A2");
    let lakes = ["C6", "D6", "G6", "H6", "C5", "D5", "G5", "H5"];
    assert_eq!(truth.mover().fields().get("lakes"), Some(&crate::game::Value::list(lakes)));
    assert_eq!(truth.mover().moves().len(), 2);
}

#[test]
fn a_piece_crosses_one_boundary_three_turns_in_a_row_and_no_more() {
    let (red, blue) = ("9:A1 5:E1", "5:J10");
    let thrice = "A1-A2 J10-J9 A2-A1 J9-J8 A1-A2 J8-J7";
    let mut truth = after("classic", red, blue, thrice);
    assert!(refusal(&truth, "A2-A1").contains("two-squares"));
    referee(&mut truth, "E1-E2 J7-J6 A2-A1").unwrap();
    after("classic two-squares=0", red, blue, &format!("{thrice} A2-A1"));
    let five = format!("{thrice} A2-A1 J7-J6 A1-A2 J6-J5");
    assert!(
        refusal(&after("classic two-squares=5", red, blue, &five), "A2-A1").contains("5 turns")
    );

    let mut slid = after("classic", red, blue, "A1-A5 J10-J9 A5-A2 J9-J8 A2-A7 J8-J7");
    assert!(refusal(&slid, "A7-A4").contains("two-squares"));
    referee(&mut slid, "A7-A5").unwrap();
}

#[test]
fn the_two_squares_rule_forbids_a_strike_too() {
    let truth = after("classic", "1:A1", "5:C2 5:J9", "A1-A2 C2-C1 A2-A1 C1-B1 A1-A2 B1-A1");
    assert!(refusal(&truth, "A2-A1").contains("two-squares"));
}

#[test]
fn a_chaser_may_not_repeat_a_position_but_the_chased_may() {
    let lap = "E1-E2 F2-F3 E2-F2 F3-E3 F2-F3 E3-E2 F3-E3 E2-F2";
    let (red, blue) = ("1:E1 5:A1", "5:F2");
    let mut truth = after("classic", red, blue, lap);
    assert!(refusal(&truth, "E3-E2").contains("chase rule"));
    after("classic chase=no", red, blue, &format!("{lap} E3-E2"));
    referee(&mut truth, "E3-F3").expect("reversing the last move is allowed");
}

#[test]
fn each_ending_has_its_winner_and_reason() {
    let win = |seat, reason| Some(Ending::win(seat, reason));
    let draw = |reason| Some(Ending::draw(reason));
    let (red, blue) = (Seat::One, Seat::Two);
    for (rules, ours, theirs, moves, ending) in [
        ("mini", "7:B1", "F:A1 3:A5", "B1-A1", win(red, Reason::Flag)),
        ("mini", "3:B1 F:E1", "7:A1 F:A5", "B1-A1", win(red, Reason::NoMoves)),
        ("mini", "7:B1 F:E1", "7:A1 F:A5", "B1-A1", draw(Reason::NoMoves)),
        ("mini", "7:B1 F:E1", "3:A1 F:A5", "B1-A1", None),
        ("mini", "7:B1 F:E1", "3:A1 F:A5", "B1-A1 A1-A2", win(blue, Reason::NoMoves)),
        ("mini", "7:D5", "3:A1 B:A2 B:B1 F:A5", "D5-D4", win(red, Reason::NoMoves)),
        ("solo", "3:B1 F:E1", "7:A1 F:A5", "B1-A1", None),
        ("solo", "7:B1 F:E1", "7:A1 F:A5", "B1-A1", win(blue, Reason::NoMoves)),
        ("solo", "7:B5 3:E1 B:D1 F:E2", "B:A5", "B5-A5", win(blue, Reason::NoMoves)),
        ("mini max-plies=2", "3:B1", "7:A1 7:A5", "B1-A1", None),
        ("mini max-plies=2", "3:B1", "7:A1 7:A5", "B1-A1 A5-A4", draw(Reason::Limit)),
        ("mini max-quiet=2", "3:B1", "7:A1 7:A5", "B1-A1 A5-A4", None),
        ("mini max-quiet=2", "3:B1", "7:A1 7:A5", "B1-A1 A5-A4 A1-A2", draw(Reason::Limit)),
    ] {
        let truth = after(rules, ours, theirs, moves);
        assert_eq!(Rules::ending(&truth), ending, "{rules}: {ours} v {theirs}: {moves}");
    }
}

#[test]
fn a_side_whose_only_move_would_repeat_has_lost() {
    let moves = "A1-A2 E5-E4 A2-A1 E4-E3 A1-A2 E3-E2";
    let truth = after("mini", "3:A1 B:B1 B:B2 F:A3", "3:E5", moves);
    assert_eq!(Rules::ending(&truth), Some(Ending::win(Seat::Two, Reason::NoMoves)));
}

#[test]
fn a_move_has_several_spellings() {
    let truth = start("solo", "4B8S6/B1F5B", "B1F5B/4B8S6");
    for text in ["d1c1", "D1 C1", "D1xC1", "1D-C01"] {
        assert_eq!(truth.mover().read_move(text), truth.mover().read_move("D1-C1"), "{text}");
    }
    assert_eq!(truth.mover().read_move("D1-F1").unwrap_err().code(), Code::BadSquare);
}
