//! Squares, answers and layouts as people get them slightly or wholly wrong.

use fogline::{Code, Engine};

use crate::support::{engine_after, ok, refusal};

const CLASSIC: &str = "A:F10-J10,B:J1-J4,C:A1-C1,S:A3-C3,P:A5-B5";
const SOLO: &str = "new stratego; setup layout=4B8S6/B1F5B; setup seat=2 layout=F4S8B/B3B15";

fn field(engine: &mut Engine, request: &str, name: &str) -> String {
    ok(engine, request).fields().get(name).unwrap().to_string()
}

#[test]
fn a_square_has_many_spellings() {
    let spellings = [("e5", "E5"), ("E05", "E5"), ("5E", "E5"), ("A10", "A10"), ("10j", "J10")];
    for (typed, square) in spellings {
        let mut engine = engine_after("new seabattle");
        assert_eq!(field(&mut engine, &format!("move {typed}"), "move"), square);
    }
    for typed in ["D3-C3", "d3c3", "D3 C3", "D3xC3", "\"d3 - c3\""] {
        assert_eq!(field(&mut engine_after(SOLO), &format!("move {typed}"), "move"), "D3-C3");
    }
}

#[test]
fn a_square_off_the_board_gets_the_ranges() {
    for typed in ["K1", "A0", "A11", "A99999999999999999999999"] {
        let message = refusal("new seabattle", &format!("move {typed}"), Code::BadSquare);
        assert!(message.contains("A-J") && message.contains("1-10"), "{message}");
    }
    assert!(refusal("new seabattle", "move \u{415}5", Code::BadSquare).contains("Latin"));
    let narrow = refusal("new seabattle size=6x12 fleet=P2", "move G12", Code::BadSquare);
    assert!(narrow.contains("A-F") && narrow.contains("1-12"), "{narrow}");
}

#[test]
fn an_answer_has_short_forms() {
    let forms = [("m", "miss"), ("Miss", "miss"), ("h", "hit"), ("s", "sink"), ("sunk", "sink")];
    for (typed, result) in forms {
        let mut engine = engine_after("new seabattle variant=russian seat=1");
        assert_eq!(
            field(&mut engine, &format!("move E5 result={typed} force=y"), "result"),
            result
        );
    }
}

#[test]
fn a_second_shot_at_a_square_counts_for_nothing() {
    let script =
        format!("new seabattle variant=classic; setup seat=2 layout={CLASSIC}; move A5; move A1");
    refusal(&script, "move A5", Code::IllegalMove);
    let mut engine = engine_after(&script);
    assert_eq!(field(&mut engine, "move B5", "afloat"), "5,4");
}

#[test]
fn a_wrong_layout_names_the_ship() {
    for (layout, named) in [
        (format!("{CLASSIC},P:E5-F5"), "Patrol Boat"),
        (CLASSIC.replace(",S:A3-C3", ""), "Submarine"),
        (CLASSIC.replace("J1-J4", "J1-J5"), "Battleship"),
        (CLASSIC.replace("A1-C1", "A1-B2"), "Cruiser"),
        (CLASSIC.replace("A5-B5", "A3-A4"), "Patrol Boat"),
        (CLASSIC.replace("F10-J10", "G10-K10"), "Aircraft Carrier"),
    ] {
        let request = format!("setup layout={layout}");
        let message = refusal("new seabattle variant=classic", &request, Code::BadLayout);
        assert!(message.contains(named), "{layout}: {message}");
    }
}

#[test]
fn a_fleet_is_dealt_if_it_fits_at_all() {
    refusal("isready", "new seabattle size=4x4", Code::BadArgument);
    refusal("isready", "new seabattle size=5x5", Code::BadArgument);
    let mut tight = engine_after("new seabattle size=5x5 fleet=A5,A5,A5,A5,A5");
    assert_eq!(field(&mut tight, "move C3", "result"), "hit");
}

#[test]
fn everything_follows_a_board_that_is_not_square() {
    let mut engine = engine_after("new seabattle size=12x3 fleet=B4,P2 seed=1");
    assert_eq!(field(&mut engine, "view", "rows"), "1,2,3");
    let picture = engine.send("board").unwrap();
    assert!(picture.body()[2].ends_with("K  L") && picture.body()[6].is_empty());
    assert_eq!(field(&mut engine, "auto plies=all nodes=500", "reason"), "fleet-sunk");
}

#[test]
fn the_engine_fires_nowhere_that_touch_rules_out() {
    let script =
        "new seabattle size=3x3 fleet=P1,P1 touch=no again=yes seat=1; move A1 result=sink";
    for level in ["easy", "medium", "hard"] {
        let request = format!("go level={level} moves=A2,B1,B2,C3");
        assert_eq!(field(&mut engine_after(script), &request, "move"), "C3", "{level}");
    }
}

#[test]
fn a_first_hit_cannot_sink_a_long_ship() {
    refusal("new seabattle seat=1", "move E5 result=sink", Code::Contradiction);
}

#[test]
fn a_seat_believes_no_moves_only_of_a_hidden_side_on_turn() {
    let (waiting, claim) = ("new stratego variant=mini seat=1 first=2", "end reason=no-moves");
    assert_eq!(field(&mut engine_after(waiting), &format!("{claim} winner=1"), "state"), "over");
    refusal(waiting, &format!("{claim} winner=2"), Code::Contradiction);
    refusal("new stratego variant=mini seat=1", &format!("{claim} winner=1"), Code::Contradiction);
}

#[test]
fn every_reading_of_an_unclear_sink_stays_open() {
    // The sink at C1 took either B1-C1 or A1-C1, so the ship left is through A1, or is not.
    let script = "new seabattle size=4x4 fleet=C3,P2 again=yes seat=1; \
                  move A1 result=hit; move B1 result=hit; move C1 result=sink";
    for result in ["hit", "miss"] {
        assert!(engine_after(script).send(&format!("move A2 result={result}")).is_ok());
    }
}

#[test]
fn a_bomb_stays_unless_a_miner_strikes_it() {
    let mut engine = engine_after(&format!("{SOLO}; move D1-C1; move D3-C3"));
    assert_eq!(field(&mut engine, "move C1-B1", "result"), "loss");
    assert_eq!(field(&mut engine, "move C3-B3", "result"), "win");
    let pieces = field(&mut engine, "view", "pieces");
    assert!(pieces.contains("B1:bB") && pieces.contains("B3:r8"), "{pieces}");
}

#[test]
fn pieces_that_are_walled_in_lose() {
    // The miner on E1 stands behind a bomb and the flag; the others run into the bomb on B3.
    let mut engine =
        engine_after("new stratego; setup layout=B4S56/8FB1B; setup seat=2 layout=F4S85/B3B1B");
    let marches = ["", "D2-D3", "D4-D3", "D5-D4 D4-D3", "E4-D4 D4-D3"];
    let steps = marches.iter().flat_map(|march| march.split(' ').chain(["D3-C3", "C3-B3"]));
    for step in steps.filter(|step| step.contains('-')) {
        engine.send(&format!("move {step}")).unwrap();
    }
    assert_eq!(
        engine.send("status").unwrap().fields().to_string(),
        "ply=16 state=over winner=2 reason=no-moves"
    );
}

#[test]
fn a_lost_solo_game_is_played_to_its_end() {
    let mut engine = engine_after("new stratego seed=243");
    assert_eq!(field(&mut engine, "auto plies=1000 level=easy", "state"), "over");
}
