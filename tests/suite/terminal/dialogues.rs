//! What a transcript cannot hold: raw input, wrong calls, and whatever the engine chooses.

use std::fs;

use super::{SMALL, arguments, assert_refused, assert_shows, screen};
use crate::support::run;

#[test]
#[ignore = "reads ../shared"]
fn the_sample_game_comes_out_byte_for_byte() {
    let sample = fs::read_to_string("../shared/sample-game.txt").unwrap();
    let fleet = "A:B10-F10,B:G5-G8,C:B2-D2,C:D6-D8,S:F2-H2,S:G9-I9,P:A3-B3,P:E5-F5,P:J7-J8";
    let entries = "1;1;E5;m;e5;n;f5;h;d5;g5;s;f5;y;";
    assert_eq!(screen(&format!("seabattle --layout {fleet}"), entries), sample);
}

#[test]
fn the_menu_asks_for_the_game_only_when_the_variant_leaves_it_open() {
    assert_shows(&screen("--variant classic", ""), "Which game");
    assert!(screen("--variant solo", "").trim_start().starts_with("S T R A T E G O"));
}

#[test]
fn a_first_seat_given_as_a_rule_is_not_asked_for() {
    let shown = screen(&format!("{SMALL} --rule first=2"), "1;");
    assert!(
        !shown.contains("first turn") && shown.ends_with("Ask Opponent For Target:\n"),
        "{shown}"
    );
}

#[test]
fn a_swap_takes_every_spelling_of_a_square() {
    let shown = screen("stratego --variant mini --layout 78S46/BFBB2", "setup;1e e02;");
    assert_shows(&shown, "E | F B B B 2 |");
}

#[test]
fn untidy_input_reads_as_the_clean_input() {
    let clean = screen(SMALL, "1;1;E 2;m;");
    assert!(clean.ends_with("\nAsk Opponent For Target:\n"), "{clean}");
    let untidy = "\u{feff}1\r\n\t1 \r\nE\u{a0} 2\r\nm";
    let wide: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [untidy.as_bytes(), &wide] {
        assert_eq!(run(&arguments(SMALL, &[]), input).stdout, clean);
    }
}

#[test]
fn an_entry_is_only_ever_text_and_the_next_one_works() {
    let long = vec![b'A'; 1 << 20];
    let odd = b"\n\x1b[2J\0\xff\nD2 force=yes\n\"D2\\\n#\n";
    for (flags, before, after, end) in [
        (SMALL, "1\n1\n", "E2", "(S)ink?\n"),
        ("stratego --layout 78S46/BFBB2", "", "D2", "Miner (8) on D2:\n"),
    ] {
        let input = [before.as_bytes(), &long, odd, after.as_bytes()].concat();
        let shown = run(&arguments(flags, &[]), input).stdout;
        assert_shows(&shown, "too long");
        assert!(shown.ends_with(end) && shown.len() < 4000, "{shown}");
        assert!(!shown.contains(['\x1b', '\0']), "{shown}");
    }
}

#[test]
fn a_wrong_call_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("seabatle", "did you mean seabattle"),
        ("seabattle --variant duel", "no variant duel"),
        ("seabattle --layout A:A1-A2", "--layout: Aircraft Carrier"),
        ("seabattle --rule size=2x2", "fit"),
        ("seabattle --rule size", "a key and a value"),
        ("seabattle --level best", "easy"),
        ("seabattle --seed x", "number"),
        ("seabattle --fair --opponent engine", "two workstations"),
        ("stratego --fair", "two workstations"),
        ("stratego --variant solo --opponent human", "BLUE never moves"),
        ("stratego --name Ann", "--connect"),
    ] {
        assert_refused(&arguments(flags, &[]), 2, cause);
    }
}

#[test]
fn the_engine_plays_sea_battle_to_the_end_and_reviews_it() {
    let squares = (1..=4).flat_map(|row| ('A'..='E').map(move |column| format!("{column}{row};")));
    let entries = format!("1;2;{}y", squares.collect::<String>());
    let shown = screen(&format!("{SMALL} --opponent engine --seed 1"), &entries);
    assert_shows(&shown, "Your opponent fires at");
    assert!(shown.contains("Congratulations") != shown.contains("GAME OVER"), "{shown}");
    let review = shown.rsplit_once("(Y/N)? y\n").expect("a review is offered").1;
    assert_shows(review, "A1");
}

#[test]
fn a_hint_names_an_open_square_and_plays_nothing() {
    let shown = screen(SMALL, "1;1;B2;h;D4;hint");
    let hint = shown.split_once(": hint\n").unwrap().1;
    let (heat_map, choice) = hint.split_once("The engine would fire at ").unwrap();
    assert!(heat_map.lines().count() > 4, "{hint}");
    assert!(["A2 (", "C2 (", "B1 (", "B3 ("].contains(&&choice[..4]), "{hint}");
    assert!(choice.ends_with("%).\n\nChoose Your Target (in tracking grid):\n"), "{hint}");
}

#[test]
fn a_stratego_hint_has_a_reason_and_can_be_played() {
    let shown = screen("stratego --seed 7", "hint");
    let (hinted, why) = shown.split_once("\nTry ").unwrap().1.split_once(": ").unwrap();
    assert!(why.lines().next().unwrap().contains(' '), "{shown}");
    let told = format!("moves from {}", hinted.replace('-', " to "));
    assert_shows(&screen("stratego --seed 7", hinted), &told);
}

#[test]
fn two_workstations_accept_each_others_codes_in_every_variant() {
    let codes = |shown: &str| -> Vec<String> {
        let lines = shown.split("Read it out:\n\n").skip(1).filter_map(|rest| rest.lines().next());
        lines.map(|code| code.trim().to_owned()).collect()
    };
    for variant in ["standard", "classic", "salvo", "russian"] {
        let side = |seat: u8, entries: &str| {
            let flags = format!("seabattle --variant {variant} --fair --seed 5");
            screen(&flags, &format!("{seat};1;keep;{entries}"))
        };
        let first = codes(&side(1, ""));
        let second = codes(&side(2, &format!("{};qq", first[0])));
        assert_shows(&side(1, &format!("{};won;{}", second[0], second[1])), "Fair play");
    }
}

#[test]
fn every_prompt_has_help() {
    let barrage = "stratego --variant barrage --opponent human";
    for (flags, before, topic) in [
        ("", "", "a line of the list"),
        (SMALL, "", "your number"),
        (SMALL, "1;", "who fires first"),
        (SMALL, "1;1;setup;", "hard to find"),
        (SMALL, "1;1;setup;p;", "two ends"),
        (SMALL, "1;1;setup;.....;", "the next row"),
        ("seabattle --fair", "1;1;;", "20 characters"),
        (barrage, "", "RED or BLUE"),
        (barrage, "1;", "hard to beat"),
        (barrage, "1;;", "X for a piece"),
    ] {
        let shown = screen(flags, &format!("{before}HELP"));
        let (prompt, help) = shown.split_once(" HELP\n").unwrap();
        assert_shows(help, topic);
        assert_eq!(prompt.lines().last(), help.lines().last());
    }
}

#[test]
fn lines_that_end_in_cr_alone_are_refused_with_that_cause() {
    for (flags, script) in [(&["play", "seabattle"][..], "1\r1\rE5\r"), (&[], "new stratego\rgo\r")]
    {
        for script in [script.to_owned(), script.repeat(20_000)] {
            assert_shows(&run(flags, script).stdout, "a CR alone inside it");
        }
    }
}

#[test]
fn with_no_sinks_none_is_asked_for_or_told() {
    let shown = screen(&format!("{SMALL} --rule sinks=no"), "1;1;A1;s;E3;B1;h;E4;");
    assert_shows(&shown, "Was this a (M)iss or a (H)it? s");
    assert_shows(&shown, "Tell your opponent: E4 is a hit.");
    assert!(!shown.contains("sink") && !shown.contains("Opponent: 1"), "{shown}");
}

#[test]
fn a_solo_game_against_the_engine_starts_at_the_first_shot() {
    let shown = screen("seabattle --rule solo=yes --rule first=2 --level easy", "A1;B2;undo");
    assert_eq!(shown.matches("You fire at").count(), 2, "{shown}");
    assert!(!shown.contains("opponent fires") && shown.contains("taken back"), "{shown}");
}
