//! `position`, `solo` and `sinks` in Sea Battle.

use fogline::seabattle::{Diagram, Position};
use fogline::{Code, Seat};

use super::{assert_reads_back, assert_refused};
use crate::support::{engine_after, field_of, ok, position_request, refusal};

const SEAT: &str = "new seabattle size=4x4 fleet=C3,P2 names=sink seat=1 seed=1";
const REFEREE: &str = "new seabattle size=4x4 fleet=C3,P2 names=sink seed=1;\
    setup seat=1 layout=C:A1-C1,P:D3-D4; setup seat=2 layout=C:B2-D2,P:A3-A4";

#[test]
fn a_malformed_position_is_a_bad_argument() {
    let rows = [
        ("hits=E1", "E1"),
        ("misses=A1,A9", "A9"),
        ("hits=Q:A1", "no ship Q"),
        ("hits=C:A1,P:A1", "A1 is given as both C and P"),
        ("hits=A1,B2 sunk=A1-B2", "A1-B2 is bent"),
        ("hits=D1 sunk=D1-E1", "E1"),
        ("sunk=Q", "no ship Q"),
        ("sunk=boat", "boat"),
        ("tracking=----,----", "4 rows of 4 squares"),
        ("tracking=----,---,----,----", "row 2"),
        ("tracking=----,--?-,----,----", "? on C2"),
        ("tracking=----,--C-,----,----", "C on C2"),
        ("primary=----,----,----,---Q", "Q on D4"),
        ("turn=3", "turn must be 1 or 2"),
        ("hit=A1", "did you mean hits"),
        ("pieces=A1:rF", "no key pieces"),
        ("hits=A1 reveal=yes", "reveal"),
    ];
    for script in [SEAT, REFEREE] {
        assert_refused(&format!("{script}; position misses=B1"), Code::BadArgument, &rows);
    }
    assert_refused(
        &format!("{SEAT} sinks=no"),
        Code::BadArgument,
        &[("hits=A1,A2 sunk=P", "sinks=no")],
    );
}

#[test]
fn an_impossible_position_is_a_contradiction() {
    let rows = [
        ("hits=A1 misses=A1", "A1 is given as both"),
        ("hits=A1 misses=A2,B1", "hit at A1"),
        ("hits=A1,A2 misses=B1,B2,A3", "belongs in sunk"),
        ("hits=A1 sunk=A1-A2", "A2 is not among the hits"),
        ("hits=A1,A2,A3 sunk=P:A1-A3", "no Patrol Boat P has 3 squares"),
        ("hits=A1,A2,A3 sunk=A1-A2,A2-A3", "another sunk ship lies on A2"),
        ("hits=A1,A2,C1,C2 sunk=P,P", "one Patrol Boat P too many"),
        ("hits=C:A1,A2 sunk=P:A1-A2", "Cruiser C on A1"),
        ("hits=A1 sunk=C", "sunk Cruiser C"),
        ("tracking=--/-,-/--,/--/,--/-", "Cruiser C has no room"),
        (
            "primary=----,---/,--/X,---/",
            "primary: no layout of the fleet C3,P2 fits: no ship can lie on the hit at D3",
        ),
    ];
    assert_refused(SEAT, Code::Contradiction, &rows);
    let rows = [
        ("hits=A1", "A1 is given as a hit"),
        ("misses=B2", "B2 is given as a miss"),
        ("hits=P:B2", "B2 is given as Patrol Boat P"),
        ("hits=B2,C2 sunk=B2-C2", "sunk B2-C2"),
        ("hits=A3,A4,B2,C2,D2 sunk=P", "Cruiser C on B2"),
        ("primary=---X,----,----,----", "primary: D1"),
        ("hits=A3,A4,B2,C2,D2 primary=XXX-,----,---X,---X", "both fleets are sunk"),
    ];
    assert_refused(REFEREE, Code::Contradiction, &rows);
    let rows = [("turn=2", "turn must be 1"), ("primary=----,-/--,----,----", "B2")];
    assert_refused(&format!("{SEAT} solo=yes"), Code::Contradiction, &rows);
}

#[test]
fn a_position_comes_before_the_first_move_and_from_a_side_that_is_held() {
    refusal(&format!("{REFEREE}; move A1"), "position misses=B1", Code::IllegalMove);
    refusal(&format!("{REFEREE}; resign"), "position misses=B1", Code::GameOver);
    for request in ["position seat=2", "position seat=2 hits=A1", "position reveal=yes"] {
        refusal(SEAT, request, Code::Hidden);
    }
}

#[test]
fn rows_and_lists_give_the_same_position() {
    let given = |keys| position_request(&mut engine_after(&format!("{SEAT}; position {keys}")), "");
    let clean = given("hits=A1,B1 misses=D4 sunk=P:A1-B1");
    for keys in [
        "hits=b1,1a,A1 misses=D04 sunk=p:b1-a1",
        "hits=\"A1 B1\" misses=\"D4, \" sunk=P:A1–B1",
        "tracking=XX--,----,----,---/ sunk=P:A1-B1",
        "tracking=\"x x . ., . . . ., . . . ., . . . /, \" sunk=P:A1-B1",
        "tracking=\"X--- ---- ---- ---/\" hits=B1 sunk=P:A1-B1",
    ] {
        assert_eq!(given(keys), clean, "{keys}");
    }
}

#[test]
fn a_seat_without_a_setup_is_dealt_one_that_fits_its_primary() {
    for (primary, layout) in [
        ("XXX/,////,---X,---X", "C:A1-C1,P:D3-D4"),
        ("---C,---X,PP-C,----", "C:D1-D3,P:A3-B3"),
        ("/---,////,P///,-///", "C:B1-D1,P:A3-A4"),
    ] {
        let mut seat = engine_after(&format!("{SEAT}; position primary={primary}"));
        assert_eq!(field_of(&mut seat, "setup", "layout"), layout);
    }
    let chosen = format!("{SEAT}; setup layout=C:A1-C1,P:D3-D4");
    assert_refused(&chosen, Code::Contradiction, &[("primary=----,X---,----,----", "A2")]);
    let placed = format!("{chosen}; position primary=X---,----,----,----");
    assert!(refusal(&placed, "setup layout=C:A2-C2,P:D3-D4", Code::Contradiction).contains("A1"));
    ok(&mut engine_after(&placed), "setup layout=C:A2-C2,P:A1-B1");
}

#[test]
fn a_game_from_a_position_is_played_reviewed_and_verified() {
    let start = "position hits=A3,A4 misses=A1 primary=X---,/---,----,----";
    let mut referee = engine_after(&format!("{REFEREE}; {start}"));
    assert_eq!(field_of(&mut referee, "status", "afloat"), "2,1");
    let mut seat = engine_after(&ok(&mut referee, "record seat=1").body().join(";"));
    for request in ["count", "odds", "view", "board"] {
        assert_eq!(ok(&mut seat, request), ok(&mut referee, request));
    }
    let commitment = field_of(&mut referee, "commit seat=2", "commitment");
    let proof =
        format!("verify commitment={commitment} {}", ok(&mut referee, "reveal seat=2").fields());
    ok(&mut seat, &proof);
    ok(&mut seat, "position hits=A3,A4 misses=A1 primary=X---,/---,----,----");
    assert_eq!(seat.send(&proof).unwrap_err().code(), Code::Contradiction);
    assert_eq!(field_of(&mut referee, "auto plies=all", "reason"), "fleet-sunk");
    assert!(!field_of(&mut referee, "review", "wins").is_empty());
}

#[test]
fn without_sinks_nothing_tells_that_a_ship_has_gone() {
    let start = "new seabattle size=4x4 fleet=C3,P2 names=sink sinks=no seed=1";
    let shots = ["move A1; move A4; move B1; move B4", "position hits=A1,B1 turn=1"];
    for (rules, shots) in [
        ("", shots[0]),
        ("", shots[1]),
        ("solo=yes", "move A1; move B1"),
        ("shots=afloat", "move A1,B1; move A4,B4"),
    ] {
        let [sunk, afloat] = ["P:A1-B1,C:B3-D3", "C:A1-C1,P:C3-D3"].map(|layout| {
            let mut referee = engine_after(&format!("{start} {rules}; setup seat=2 layout={layout}; {shots}"));
            let looks = "status;view;view seat=public;view ply=0;board;board seat=public;position;\
                         record seat=1;count;odds;sample n=5;hint multipv=2;review;move D1 result=sink";
            looks.split(';').map(|look| referee.send(look)).collect::<Vec<_>>()
        });
        assert_eq!(sunk, afloat, "{rules} {shots}");
    }
}

#[test]
fn the_library_reads_back_a_game_from_a_diagram() {
    let diagram: Diagram =
        "size=4x4 fleet=C3,P2,D2 hits=A3,A4,B2,C2,D2 sunk=P:A3-A4,C:C2 primary=XX--,----,----,----"
            .parse()
            .unwrap();
    assert_reads_back(&diagram);
    for seat in Seat::BOTH {
        let mut layouts = ["D:A1-B1,C:A2-C2,P:D3-D4", "C:B2-D2,P:A3-A4,D:C4-D4"];
        layouts.rotate_left(seat.index());
        let mut position =
            Position::from_diagram(&diagram, seat, layouts.map(|it| it.parse().unwrap())).unwrap();
        position.play(position.legal_moves()[0].clone()).unwrap();
        assert_eq!([seat, seat.other()].map(|owner| position.view(seat).afloat(owner)), [2, 1]);
        assert_reads_back(&position);
        Seat::BOTH.into_iter().for_each(|seat| assert_reads_back(position.view(seat)));
    }
}
