//! `position` in Stratego.

use fogline::stratego::{BuiltIn, Diagram, Position, Variant, View};
use fogline::{Code, Level, Player, Rng, Search, Seed};

use super::{assert_reads_back, assert_refused};
use crate::support::{engine_after, field_of, ok, position_request, refusal};

const REFEREE: &str = "new stratego variant=classic seed=1";
const SEAT: &str = "new stratego variant=classic seat=1 seed=1";

#[test]
fn a_malformed_position_is_a_bad_argument() {
    let rows = [
        ("turn=1", "needs pieces="),
        ("pieces=A1", "A1 is not a square and a piece"),
        ("pieces=K1:rF", "K1"),
        ("pieces=A1:gF", "A1: gF"),
        ("pieces=A1:r11", "A1: a rank is"),
        ("pieces=A1:rF,A1:r2,J10:bF", "A1 has two pieces"),
        ("pieces=A1:rF,A2:rX,J10:bF", "A2 needs its rank"),
        ("pieces=A1:rF,J10:bF moved=Z9", "Z9"),
        ("pieces=A1:rF,J10:bF captured=4", "captured: 4"),
        ("pieces=A1:rF,J10:bF numbering=dutch", "numbering"),
        ("pieces=A1:rF,J10:bF hits=A1", "no key hits"),
    ];
    assert_refused(REFEREE, Code::BadArgument, &rows);
    assert_refused(SEAT, Code::BadArgument, &rows);
    assert_refused(REFEREE, Code::BadArgument, &[("pieces=A1:rF,J10:bX", "J10 needs its rank")]);
}

#[test]
fn an_impossible_position_is_a_contradiction() {
    let rows = [
        ("pieces=A1:rF,C5:r2,J10:bF", "General on C5 is in a lake"),
        ("pieces=A1:rF,E5:rB,J10:bF", "Bomb on E5"),
        ("pieces=A1:rF,A2:rB,J10:bF moved=A2", "Bomb on A2"),
        ("pieces=A1:rF,J10:bF moved=E5", "no piece stands on E5"),
        ("pieces=A1:rF,A2:r1,A3:r1,J10:bF", "Marshal on A3 is one too many"),
        ("pieces=A1:rF,A2:r1,J10:bF captured=r1", "Marshal among the captured"),
        ("pieces=A2:r1,J10:bF", "RED has no Flag"),
        ("pieces=A1:rF,J10:bF captured=r1", "1 captured, but a classic army has 40"),
    ];
    assert_refused(REFEREE, Code::Contradiction, &rows);
    assert_refused(SEAT, Code::Contradiction, &rows);
    let rows = [
        ("pieces=A1:rF,E5:bX", "BLUE too few unmoved pieces"),
        ("pieces=A1:rF,J10:bX shown=J10", "J10"),
    ];
    assert_refused(SEAT, Code::Contradiction, &rows);
    let rows = [
        ("pieces=D1:rF,A1:bF", "Flag on D1 must stand on the back row"),
        ("pieces=E1:rF,D1:r9,A1:bF", "Scout on D1"),
        ("pieces=E1:rF,A1:bF,C1:b8", "BLUE never moves"),
        ("pieces=E1:rF,A1:bF turn=2", "turn must be 1"),
    ];
    assert_refused("new stratego variant=solo", Code::Contradiction, &rows);
}

#[test]
fn a_position_replaces_the_setups() {
    let start = "position pieces=A1:rF,A2:r8,J10:bF,J9:b4";
    for request in ["setup", "setup style=random", "commit"] {
        refusal(&format!("{REFEREE}; {start}"), request, Code::Denied);
    }
    refusal(&format!("{REFEREE}; commit"), start, Code::Denied);
    refusal(&format!("{REFEREE}; auto level=random"), start, Code::IllegalMove);
}

#[test]
fn what_is_left_out_is_worked_out() {
    let mut seat = engine_after(
        "new stratego variant=barrage seat=2; position pieces=A1:rX,B1:rX,E5:r1,J10:bF,E6:bS",
    );
    assert_eq!(
        position_request(&mut seat, ""),
        "position pieces=J10:bF,E6:bS,E5:r1,A1:rX,B1:rX moved=E6,E5 shown=E5 \
         captured=rX,rX,rX,rX,rX,b1,b2,b8,b9,b9,bB turn=2"
    );
    assert_eq!(field_of(&mut seat, "go", "move"), "E6-E5");
    let mut referee =
        engine_after("new stratego variant=mini; position pieces=E1:rF,D1:r4,A1:bF,B1:b1 turn=2");
    assert!(
        field_of(&mut referee, "view", "captured")
            .starts_with("r1-2,r3-7,r3-7,r8,rS,rB,rB,rB,b3-7")
    );
}

#[test]
fn modern_numbers_give_the_same_position() {
    let given = |keys| {
        position_request(&mut engine_after(&format!("{REFEREE}; position {keys}")), "reveal=yes")
    };
    let classic = given("pieces=A1:rF,A2:r1,A3:r9,J10:bF,J9:bS");
    assert_eq!(given("pieces=A1:rF,A2:r10,A3:r2,J10:bF,J9:b1"), classic);
    assert_eq!(given("pieces=A1:rF,A2:rMarshal,A3:r2,J10:bF,J9:bS numbering=modern"), classic);
}

#[test]
fn an_endgame_is_won_reviewed_and_taken_back() {
    let mut referee = engine_after(&format!(
        "{REFEREE}; position pieces=A1:rF,J6:r8,J10:bF,J9:bB,I10:bB,A10:b7 shown=J9,I10,A10"
    ));
    let start = ok(&mut referee, "view reveal=yes");
    let end = ok(&mut referee, "auto plies=30");
    assert_eq!(
        (end.fields().number("winner"), end.fields().text("reason")),
        (Some(1), Some("flag"))
    );
    assert!(!field_of(&mut referee, "review nodes=2000", "wins").is_empty());
    ok(&mut referee, &format!("undo {}", end.state().unwrap().ply()));
    assert_eq!(ok(&mut referee, "view reveal=yes"), start);
    assert_eq!(field_of(&mut referee, "position pieces=A1:rF,J10:bF,J9:b4", "reason"), "no-moves");
}

#[test]
fn a_seat_learns_no_hidden_rank_from_the_referees_position() {
    let [one, other] = ["J10:bF,J9:bB,E7:b1,F6:b9", "J10:bB,J9:bF,E7:b9,F6:b1"].map(|blue| {
        let mut referee = engine_after(&format!("{REFEREE}; position pieces=A1:rF,A4:r3,{blue}; move A4-A5; move E7-E6"));
        let looks = "view;view ply=0;view seat=public ply=1;board ply=0;position;record seat=1;odds;\
                     sample n=5;hint nodes=2000 multipv=3;review nodes=500";
        looks.split(';').map(|look| ok(&mut referee, look)).collect::<Vec<_>>()
    });
    assert_eq!(one, other);
}

/// A seat is given a few of the pieces and no `captured`, and the referee one of its guesses.
#[test]
fn a_seat_plays_on_from_any_few_pieces() {
    let (mut rng, search) = (Rng::new(Seed(13)), Search::new(Seed(1)).with_nodes(300));
    for (variant, seed) in
        Variant::all().flat_map(|variant| (0..30).map(move |seed| (variant, seed)))
    {
        let mut game = Position::deal(variant, Seed(seed));
        for _ in 0..rng.below(60) {
            game.random_move(&mut rng).map(|chosen| game.play(chosen).unwrap());
        }
        if game.ending().is_some() {
            continue;
        }
        let (seat, share) = (game.turn(), rng.unit());
        let mut pieces = game.view(seat).diagram().pieces;
        pieces.retain(|it| {
            game.piece_at(it.square).unwrap().rank == "F".parse().ok() || rng.unit() < share
        });
        let mut view = View::from_diagram(&Diagram::new(variant, pieces), seat).unwrap();
        let guess = view.sample(1, &search).unwrap().remove(0);
        let mut referee =
            Position::from_diagram(&guess).unwrap_or_else(|error| panic!("{guess}: {error}"));
        for level in [Level::Hard, Level::Medium, Level::Easy].repeat(8) {
            let Some(mut chosen) = referee.random_move(&mut rng) else { break };
            if referee.turn() == seat {
                chosen = BuiltIn::new(level).best_move(&view, &search).unwrap();
            }
            view.play(chosen, referee.play(chosen).unwrap())
                .unwrap_or_else(|error| panic!("{view}: {error}"));
            let guesses = view.sample(2, &search).unwrap_or_else(|error| panic!("{view}: {error}"));
            assert!(guesses.iter().all(|guess| Position::from_diagram(guess).is_ok()), "{view}");
        }
        assert_reads_back(&view);
        assert_reads_back(&view.diagram());
        assert_reads_back(&referee);
    }
}

#[test]
fn a_text_has_setups_or_a_diagram_but_not_both() {
    for keys in ["pieces=E1:rF,A1:bF", "turn=2"] {
        let text = format!("mini layout1=4B8S6/B1F5B layout2=B1F5B/6B8S4 {keys}");
        assert!(text.parse::<Position>().unwrap_err().message().contains("replaces layout1="));
    }
}
