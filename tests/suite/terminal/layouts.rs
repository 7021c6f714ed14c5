//! Ranks and layouts as people write them.

use super::{SMALL, arguments, assert_refused, assert_shows, screen, screen_of};

const MODERN: &str = "stratego --variant mini --seed 7 --numbering modern";

#[test]
fn a_fleet_may_be_a_grid_on_one_line_or_on_several() {
    let fleet = " 1  -  -  -  -  -\n 2  - [C][C][C] -\n 3 [P] -  -  -  -\n 4 [P] -";
    for grid in [
        "...../.CCC./P..../P....",
        "00000;01110;10000;10000",
        "A B C D E;1 - - - - -;2 - [C][C][C] -;3 [P] - - - -;4 [P] - - - -",
        "-,-,-,-,-;-,c,c,c,-;p,-,-,-,-;p,-,-,-,-",
    ] {
        assert_shows(&screen(SMALL, &format!("1;1;setup;{grid}")), fleet);
    }
    assert_shows(&screen(SMALL, "1;1;setup;.....;.CCC;P....;P...."), "Row 2 has 4 squares");
    assert_shows(&screen(SMALL, "1;1;setup;.....;.CC..;P....;P...."), "Cruiser C has 2 squares");
}

#[test]
fn an_army_may_have_commas_or_spaces_or_be_pasted_with_its_frame() {
    for layout in [
        "4B8S6 B1F5B",
        "4b8s6b1f5b",
        "4,B,8,S,6;B,1,F,5,B",
        "7 B 3 S 5;B 10 F 6 B",
        "1 2 3 4 5;+-----------+;D | 4 B 8 S 6 |;E | B 1 F 5 B |",
    ] {
        let shown = screen("stratego --variant mini", &format!("setup;{layout}"));
        assert_shows(&shown, "D | 4 B 8 S 6 |\nE | B 1 F 5 B |");
    }
    let rows = "2 5 9 2 2 4 6 2 5 2;6 4 2 3 10 2 8 3 7 4;7 B 5 S 2 7 6 3 B 5;4 B 3 B 8 B F B 3 6";
    let shown = screen("stratego --variant classic --level easy", &format!("setup;{rows}"));
    assert_shows(&shown, " 3 | 5 7 9 8 1 9 3 8 4 7 |");
}

#[test]
fn an_army_in_the_other_numbering_is_refused_with_the_flag() {
    assert_shows(&screen("stratego", "setup;7B3S5/B9F6B"), "add --numbering modern");
    assert_refused(&arguments(MODERN, &["--layout", "4B8S6/B2F5B"]), 2, "--numbering classic");
}

#[test]
fn modern_ranks_are_read_and_shown_in_a_strike_and_its_errors() {
    let flags = arguments(MODERN, &["--opponent", "human", "--layout", "7B3S5/B9F6B"]);
    let shown = screen_of(&flags, "1;D1-C1;B1-C1;2;10;D3-C3;B2-C2;C3-C2;9;n;pieces");
    for text in [
        "The higher number wins",
        "E |  B  9  F  6  B |",
        "A rank is 10, 9, 8,",
        "BLUE's Marshal (10) captures RED's Major (7).",
        "cannot be 9 (General): BLUE has 1 of rank 10-9",
        "RED has lost: 1 Major (7).",
    ] {
        assert_shows(&shown, text);
    }
}
