use super::*;
use crate::game::{Code, Ending, Reason, Value};

const SMALL: &str = "C:A1-C1,P:A3-B3";

fn small(keys: &str) -> View {
    seat_one(&format!("classic size=4x3 fleet=C3,P2 {keys}"), SMALL)
}

fn refusal(view: &mut View, line: &str) -> Code {
    fire(view, line).unwrap_err().code()
}

#[test]
fn bad_rule_values_name_their_key() {
    for bad in [
        "size=27x2",
        "size=12x11",
        "size=0x5",
        "size=10",
        "fleet=",
        "fleet=X3",
        "fleet=A0",
        "fleet=A5,A4",
        "fleet=é2",
        "touch=maybe",
        "names=all",
        "shots=0",
        "shots=-1",
    ] {
        let error = try_game(&format!("standard {bad}")).unwrap_err();
        assert_eq!(error.code(), Code::BadArgument);
        assert!(error.message().starts_with(bad.split('=').next().unwrap()), "{error}");
    }
}

#[test]
fn a_layout_is_read_in_any_order_and_printed_in_one() {
    let game = game("standard");
    let jumbled = "p:j8-j7,P:F5-E5,p:3a-3b,S:I9-G9,s:f2-h2,C:D8-D6,C:B2-D2,b:G5-G8,a:F10-B10";
    assert_eq!(
        game.write_layout(Seat::One, &game.read_layout(Seat::One, jumbled).unwrap()),
        SAMPLE
    );
}

#[test]
fn a_bad_layout_names_the_ship_and_the_fault() {
    let game = game("classic fleet=C3,P2 touch=no");
    for (layout, fault) in [
        ("C:A1-C1", "Patrol Boat P is missing"),
        ("C:A1-C1,P:A3-B3,P:A5-B5", "Patrol Boat P too many"),
        ("C:A1-D1,P:A3-B3", "Cruiser C at A1-D1 is too long"),
        ("C:A1,P:A3-B3", "Cruiser C at A1 is too short"),
        ("C:A1-B2,P:A5-B5", "Cruiser C at A1-B2 is bent"),
        ("C:A1-C1,P:C1-C2", "Patrol Boat P at C1-C2 overlaps Cruiser C at A1-C1"),
        ("C:A1-C1,P:D2-D3", "Patrol Boat P at D2-D3 touches Cruiser C"),
        ("C:I1-K1,P:A3-B3", "Cruiser C at I1-K1: K1 is off the board"),
        ("Q:A1-C1", "no ship Q"),
        ("", "each ship's code and ends"),
        ("C:A1-C1,P", "not a ship's code"),
    ] {
        let error = game.read_layout(Seat::One, layout).unwrap_err();
        assert_eq!(error.code(), Code::BadLayout);
        assert!(error.message().contains(fault), "{error}");
    }
    assert!(game.read_layout(Seat::One, "C:H1-J1,P:A2-A3").is_ok(), "edges do not wrap");
    assert!(game.read_layout(Seat::One, "C:J1-J3,P:I10-J10").is_ok());
}

#[test]
fn of_several_missing_ships_the_first_of_the_fleet_is_named() {
    let error = game("standard fleet=P1,D2,P1").read_layout(Seat::One, "P:A1").unwrap_err();
    assert!(error.message().contains("Destroyer D is missing"), "{error}");
}

#[test]
fn the_picture_follows_the_board() {
    let mut view = small("");
    for line in ["D3 result=m", "A1", "B2 result=Hit", "D2"] {
        fire(&mut view, line).unwrap();
    }
    let expected = "\
PRIMARY

    A  B  C  D
 1  X [C][C] -
 2  -  -  -  /
 3 [P][P] -  -

TRACKING

    A  B  C  D
 1  -  -  -  -
 2  -  X  -  -
 3  -  -  -  /

Player: 2, Opponent: 2.";
    assert_eq!(view.picture(false).render(false).join("\n"), expected);
    assert_eq!(view.fields().get("primary"), Some(&Value::list(["XCC-", "---/", "PP--"])));
    let public = view.public_fields();
    assert_eq!(public.get("primary"), Some(&Value::list(["X---", "---/", "----"])));
    let history = ["1/D3/miss", "2/A1/hit", "1/B2/hit", "2/D2/miss"];
    assert_eq!(public.get("history"), Some(&Value::list(history)));
}

#[test]
fn answers_are_needed_and_checked() {
    let mut view = small("");
    assert_eq!(refusal(&mut view, "A1"), Code::ResultNeeded);
    assert_eq!(refusal(&mut view, "A1 result=boom"), Code::BadArgument);
    assert_eq!(refusal(&mut view, "A1 result=hit ship=C"), Code::BadArgument);
    assert_eq!(refusal(&mut view, "A1 result=sunk"), Code::ResultNeeded);
    assert_eq!(refusal(&mut view, "A1 result=s ship=p"), Code::Contradiction);
    fire(&mut view, "A1 result=h").unwrap();
    assert_eq!(refusal(&mut view, "A3 result=miss"), Code::Contradiction);
    fire(&mut view, "A3").unwrap();
    assert_eq!(refusal(&mut view, "A1 result=hit"), Code::IllegalMove);
    fire(&mut view, "A2 result=s ship=p").unwrap();
    assert_eq!(refusal(&mut view, "B3 ship=C"), Code::Contradiction);
    assert_eq!(fire(&mut view, "B3").unwrap().text("ship"), Some("P"));
}

#[test]
fn a_repeated_shot_is_a_miss_that_changes_no_mark() {
    let mut view = small("repeat=yes");
    for line in ["A1 result=hit", "A3"] {
        fire(&mut view, line).unwrap();
    }
    let before = view.picture(false);
    for line in ["A1", "A3"] {
        assert_eq!(fire(&mut view, line).unwrap().text("result"), Some("miss"));
    }
    assert_eq!(view.picture(false), before);
    view.undo();
    assert_eq!((view.picture(false), view.turn()), (before, Seat::Two));
}

#[test]
fn a_hit_earns_another_move_and_the_last_sink_wins() {
    let mut view = small("again=yes names=hit");
    fire(&mut view, "A1 result=miss").unwrap();
    for (square, ship) in [("A1", "C"), ("B1", "C"), ("C1", "C"), ("A3", "P"), ("B3", "P")] {
        assert_eq!((view.turn(), view.ending()), (Seat::Two, None));
        assert_eq!(fire(&mut view, square).unwrap().text("ship"), Some(ship));
    }
    assert_eq!(view.ending(), Some(Ending::win(Seat::Two, Reason::FleetSunk)));
}

#[test]
fn a_salvo_is_answered_in_order_and_shrinks_with_the_fleet() {
    let mut view = small("shots=afloat");
    assert_eq!(refusal(&mut view, "A1 result=miss"), Code::IllegalMove);
    assert_eq!(refusal(&mut view, "A1,A1 result=m,m"), Code::IllegalMove);
    assert_eq!(refusal(&mut view, "A1,A2 result=m"), Code::BadArgument);
    assert_eq!(fire(&mut view, "A1,A2 result=m,m").unwrap().get("ship"), None);
    let answer = fire(&mut view, "B3,A3").unwrap();
    assert_eq!((answer.text("result"), answer.text("ship")), (Some("hit,sink"), Some("-,P")));
    let mut state = Fields::new();
    view.add_state(&mut state);
    assert_eq!(state.number("salvo"), Some(1));
    view.undo();
    assert_eq!(view.moves().len(), 12);
}

#[test]
fn a_square_fired_at_twice_is_refused_and_sinks_nothing() {
    let mut view = small("");
    for line in ["D1 result=miss", "A3", "D2 result=miss"] {
        fire(&mut view, line).unwrap();
    }
    let before = view.fields();
    assert_eq!(refusal(&mut view, "A3"), Code::IllegalMove);
    assert_eq!((view.fields(), view.turn()), (before, Seat::Two));
    assert_eq!(fire(&mut view, "B3").unwrap().text("result"), Some("sink"));
}

#[test]
fn a_first_hit_sinks_only_a_ship_of_one_square() {
    assert_eq!(refusal(&mut seat_one("standard", SAMPLE), "E5 result=sink"), Code::Contradiction);
    fire(&mut seat_one("standard size=3x3 fleet=D2,P1", "D:A1-B1,P:C3"), "B2 result=sink").unwrap();
}

#[test]
fn a_salvo_is_cut_to_the_squares_that_are_left() {
    let mut view = seat_one("standard size=3x1 fleet=C3 shots=2", "C:A1-C1");
    for line in ["A1,C1 result=h,h", "A1,B1", "B1 result=sink"] {
        fire(&mut view, line).unwrap();
    }
    assert_eq!(view.ending(), Some(Ending::win(Seat::One, Reason::FleetSunk)));
}

#[test]
fn a_repeated_shot_is_not_put_to_the_solver() {
    let mut view = small("repeat=yes");
    // No layout fits from here on, so the solver would refuse any answer.
    let chosen = view.read_move("A1").unwrap();
    let forced = view.read_answer(&chosen, &keys("result=sink ship=C")).unwrap();
    view.state.play(&chosen, &forced);
    fire(&mut view, "D3").unwrap();
    assert_eq!(refusal(&mut view, "B1 result=miss"), Code::Contradiction);
    fire(&mut view, "A1").unwrap();
}
