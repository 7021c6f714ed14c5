//! Ranks, layouts, fleets and sizes as people write them.

use fogline::Code;

use crate::support::{engine_after, field_of, refusal};

fn read(new: &str, keys: &str) -> String {
    field_of(&mut engine_after(new), &format!("setup {keys}"), "layout")
}

#[test]
fn a_stratego_layout_may_have_any_separators_and_either_numbering() {
    for keys in [
        "layout=4B8S6B1F5B",
        "layout=4b8s6,b1f5b",
        "layout=\"4B8S6 B1F5B\"",
        "layout=4,B,8,S,6,B,1,F,5,B",
        "layout=\"4, B, 8, S, 6 / B, 1, F, 5, B /\"",
        "layout=7B3S5/B10F6B",
        "layout=\"7 B 3 1 5 B 10 F 6 B\"",
        "layout=7B3S5/B10F6B numbering=classic",
    ] {
        assert_eq!(read("new stratego", keys), "4B8S6/B1F5B", "{keys}");
    }
    assert_eq!(read("new stratego", "layout=7B315/B9F6B numbering=modern"), "4B8S6/B2F5B");
    let modern = "layout=\"2 5 9 2 2 4 6 2 5 2/6 4 2 3 10 2 8 3 7 4/7 B 5 S 2 7 6 3 B 5/4 B 3 B 8 B F B 3 6\"";
    assert_eq!(
        read("new stratego variant=classic", modern),
        "9629975969/5798193847/4B6S9458B6/7B8B3BFB85"
    );
}

#[test]
fn a_wrong_stratego_layout_is_refused_with_its_cause() {
    for (keys, words) in [
        ("layout=7B3S5/B9F6B", "add numbering=modern"),
        ("layout=4B8S6/B1F5B numbering=modern", "use numbering=classic"),
        ("layout=4B8S6B1F5", "9 squares in all"),
        ("layout=4B8S/6B1F5B", "4B8S has 4"),
        ("layout=4B8S6/B1F5Q", "Q is not a rank"),
        ("layout=", "2 rows of 5"),
    ] {
        let message = refusal("new stratego", &format!("setup {keys}"), Code::BadLayout);
        assert!(message.contains(words), "{keys}: {message}");
    }
}

#[test]
fn a_strike_takes_a_ranks_name_or_its_modern_number() {
    let start = "new stratego variant=classic seat=1; position pieces=A1:rF,E5:r3,E6:bX,J10:bX";
    for keys in [
        "defender=1",
        "defender=marshal attacker=Colonel",
        "defender=10 attacker=8 numbering=modern",
    ] {
        let mut seat = engine_after(&format!("{start}; move E5-E6 {keys}"));
        assert_eq!(field_of(&mut seat, "view", "history"), "1/E5-E6/loss/3/1", "{keys}");
    }
    assert!(
        refusal(start, "move E5-E6 defender=10", Code::BadArgument).contains("numbering=modern")
    );
}

const SMALL: &str = "new seabattle size=4x4 fleet=C3,P2";

#[test]
fn a_fleet_may_be_drawn_as_a_grid() {
    for grid in [
        "CCC./..../...P/...P",
        "ccc-,----,---p,---p",
        "CCC00000000P000P",
        "1110/0000/0001/0001",
        "\"1 1 1 0, 0 0 0 0, 0 0 0 1, 0 0 0 1\"",
        "CCC./0000/---1/---1",
    ] {
        assert_eq!(read(SMALL, &format!("layout={grid}")), "C:A1-C1,P:D3-D4", "{grid}");
    }
    assert_eq!(read(SMALL, "layout=1110/1100/0000/0000"), "C:A1-C1,P:A2-B2");
    assert_eq!(read("new seabattle size=3x3 fleet=3,3", "layout=111/000/111"), "C:A1-C1,S:A3-C3");
}

#[test]
fn a_wrong_or_ambiguous_grid_is_refused_with_its_cause() {
    for (rules, grid, words) in [
        ("", "CCC./..../...P", "4 rows of 4"),
        ("", "CCC./..../...P/...Q", "Q on D4"),
        ("", "CC../..../...P/...P", "Cruiser C has 2 squares"),
        ("", "1110/0000/0001/0000", "4 squares have a ship"),
        ("", "CC../C.../...P/...P", "straight ships"),
        ("", "1110/1000/1000/0000", "more than one way"),
        ("touch=no", "CCC./...P/...P/....", "do not touch"),
    ] {
        let message =
            refusal(&format!("{SMALL} {rules}"), &format!("setup layout={grid}"), Code::BadLayout);
        assert!(message.contains(words), "{grid}: {message}");
    }
}

#[test]
fn a_fleet_may_be_its_lengths_and_a_size_may_have_spaces() {
    let rule = |keys: &str, name| {
        field_of(&mut engine_after(&format!("new seabattle {keys}")), "view", name)
    };
    for (lengths, fleet) in [
        ("5,4,3,3,2", "A5,B4,C3,S3,P2"),
        ("\"6 1 1 2 2\"", "E6,F1,F1,P2,P2"),
        ("3,C4,2", "S3,C4,P2"),
    ] {
        assert_eq!(rule(&format!("fleet={lengths}"), "fleet"), fleet);
    }
    for size in ["\"8 x 8\"", "8×8", "8X8"] {
        assert_eq!(rule(&format!("size={size}"), "size"), "8x8");
    }
    assert!(
        refusal(SMALL, "new seabattle fleet=5,0", Code::BadArgument)
            .contains("length from 1 to 26")
    );
}
