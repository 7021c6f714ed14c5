//! `fogline play seabattle --advise`.

use std::fs;

use fogline::seabattle::{Layout, Position, Rules, Square};
use fogline::{Rng, Seed};
use tempfile::TempDir;

use super::{SMALL, arguments, assert_refused, assert_shows, screen, screen_of};
use crate::support::{Talk, replies};

const CLASSIC: &str = "--advise --variant classic --seed 1 --rule size=6x6";

/// The last board, with all that is said under it.
fn last_board(screen: &str) -> &str {
    let board = screen.rsplit_once("\n      A    B").expect(screen).1;
    board.split("\nThe game is saved").next().unwrap()
}

/// The squares of the next advice, or none once the fleet is sunk.
fn advice(adviser: &mut Talk) -> Vec<Square> {
    loop {
        let line = adviser.line();
        assert!(!line.contains("cannot") && !line.contains("Please"), "{line}");
        if line.starts_with("Fire at") || line.starts_with("Congratulations") {
            return line.split(' ').flat_map(str::parse).collect();
        }
    }
}

#[test]
fn true_answers_lead_to_the_last_ship_under_all_rules() {
    for (keys, is_named) in [
        ("variant=standard size=5x5 fleet=C3,C3,P2,P2", false),
        ("variant=classic size=6x6", true),
        ("variant=classic size=6x6", false),
        ("variant=classic size=6x6 names=hit", true),
        ("variant=classic size=6x6 sinks=no", false),
        ("variant=salvo size=7x7", true),
        ("variant=russian size=6x6 fleet=B4,D2,P1,P1", false),
        ("variant=standard size=12x4 fleet=4,3,1 shots=2 first=2", false),
    ] {
        let rules: Rules = format!("{keys} solo=yes").parse().unwrap();
        let rules = rules.with_shots("1".parse().unwrap()).unwrap();
        let [one, two] = [1, 2].map(|seed| Layout::random(&rules, &mut Rng::new(Seed(seed))));
        let mut referee = Position::new(&rules, [one, two]).unwrap();
        let flags =
            keys.replace(' ', " --rule ").replace("variant=", "--advise --seed 1 --variant ");
        let mut adviser = Talk::start(&arguments(&flags, &[]));
        while let targets @ [_, ..] = &advice(&mut adviser)[..] {
            assert!(referee.ending().is_none(), "{keys}");
            for answer in targets.iter().map_while(|&square| referee.play(square).ok()) {
                let answer = answer.to_string();
                let (kind, ship) = answer.split_once('/').unwrap_or((&answer, ""));
                adviser.send(&format!("{kind} {}", if is_named { ship } else { "" }));
            }
        }
        assert!(referee.ending().is_some(), "{keys}");
    }
}

#[test]
fn a_board_is_the_same_however_it_is_entered() {
    let listed = screen(CLASSIC, "hits C3 C4;misses A1 C5;sunk E5-E6");
    assert_shows(last_board(&listed), "Afloat: Aircraft Carrier (5), Battleship (4), Cruiser");
    assert_eq!([" X ", " # "].map(|mark| last_board(&listed).matches(mark).count()), [3, 3]);
    assert!(!last_board(&listed).contains("Patrol"), "{listed}");
    for entries in [
        "/-----;------;--X---;--X---;--/-#-;----#-",
        "A B C D E F;1 o . . . . .;2 . . . . . .;3 . . x . . .;4 . . x . . .;5 . . o . P .;6 . . . . P .",
        "/-----,------,--X---,--X---,--/-X-,----X-;sunk patrol boat E6",
        "hits C3 C4 F1;A1 hit;misses C5 A1;clear F1;sunk A6-C6;undo;sunk E5 E6",
    ] {
        assert_eq!(last_board(&screen(CLASSIC, entries)), last_board(&listed), "{entries}");
    }
}

#[test]
fn a_contradiction_names_its_square_and_any_entry_can_mend_it() {
    let slip = "B1 miss;A2 miss;A1 hit";
    let shown = screen(CLASSIC, slip);
    assert_shows(&shown.replace('\n', " "), "no ship can lie on the hit at A1");
    assert!(shown.ends_with("Correction:\n"), "{shown}");
    for (mend, right) in [("B1 hit", "B1 hit;A2 miss;A1 hit"), ("undo", "B1 miss;A2 miss")] {
        let (mended, right) = (screen(CLASSIC, &format!("{slip};{mend}")), screen(CLASSIC, right));
        let mended = mended.replace("The entry has been taken back.\n", "");
        assert_eq!(last_board(&mended), last_board(&right));
    }
}

#[test]
fn a_salvo_is_answered_in_order_and_can_shrink() {
    let shown = screen("--advise --variant salvo --seed 1", "m;undo;m m;m m m;shots 2");
    let advice = shown.lines().filter(|line| line.starts_with("Fire at"));
    let advice: Vec<_> = advice.map(|line| (line, line.matches('%').count())).collect();
    assert_eq!(advice.iter().map(|(_, shots)| *shots).collect::<Vec<_>>(), [5, 5, 5, 2]);
    assert_eq!((advice[0], last_board(&shown).matches("  /").count()), (advice[1], 5));
}

#[test]
fn an_advised_game_is_a_record_and_resumes_as_it_stood() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("paper.fog").to_str().unwrap().to_owned();
    let first = screen_of(&arguments(CLASSIC, &["--save", &file]), "misses A1 B2;C3 hit;C4 hit");
    assert_shows(&replies(format!("load \"{file}\""))[0], "ply=2");
    let second = screen_of(&["play", "--resume", &file], "board");
    assert_eq!(last_board(&second), last_board(&first));
    screen_of(&["play", "--resume", &file], "undo;undo;undo");
    assert_shows(&replies(format!("load \"{file}\""))[0], "ply=0");
}

#[test]
fn another_game_is_advised_on_and_its_file_is_left_as_it_is() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("two.fog").to_str().unwrap().to_owned();
    screen_of(&arguments(SMALL, &["--save", &file]), "2;2;A1;h;D4;A2;m");
    let saved = fs::read(&file).unwrap();
    assert_shows(&screen_of(&["play", "--advise", "--resume", &file], "m"), "Fire at B1 (100%)");
    assert_eq!(fs::read(&file).unwrap(), saved);
}

#[test]
fn advice_is_for_one_player_of_sea_battle() {
    assert_refused(&arguments("stratego --advise", &[]), 2, "for Sea Battle");
    assert_refused(&arguments("--advise --fair", &[]), 2, "--fair");
}
