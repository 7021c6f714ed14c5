//! The UCC protocol, from both ends.

use serde_json::{Value, json};

use super::{cmd, count, mock, play, results};
use crate::support::{FOGLINE, run};

const GAME: &str = "stratego variant=classic";

fn against(bot: &str) -> Value {
    results(GAME, &[&format!("{bot} proto=ucc"), "level=random"], &["--games", "2"])
}

#[test]
fn a_bot_that_trusts_the_board_lines_plays_whole_games() {
    let results = against(&mock("ucc none"));
    assert_eq!(results["forfeits"], json!([0, 0]), "{results}");
    assert!(count(&results["engines"][0], "moves") > 100);
    assert!(results["game"].as_str().unwrap().contains("two-squares=0 chase=no"));
}

#[test]
fn a_surrender_is_a_resignation_and_an_illegal_move_a_forfeit() {
    assert_eq!(against(&mock("ucc surrender"))["reasons"], json!({"resign": 2}));
    assert_eq!(against(&mock("ucc illegal"))["forfeits"], json!([2, 0]));
}

#[test]
fn a_game_ends_when_a_last_movable_piece_falls_in_its_own_strike() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two] = ["ucc 113", "ucc none"].map(|bot| format!("{} proto=ucc", mock(bot)));
    let more = ["--games", "1", "--records", folder.path().to_str().unwrap()];
    let results = results(&format!("{GAME} max-plies=0 max-quiet=0"), &[&one, &two], &more);
    assert_eq!((&results["reasons"], count(&results, "losses")), (&json!({"no-moves": 1}), 1));
    let record = std::fs::read_to_string(folder.path().join("game-000001.fog")).unwrap();
    let end = "move F8-F9 result=loss attacker=8 defender=3\nend winner=2 reason=no-moves\n";
    assert!(record.ends_with(end), "{}", &record[record.len() - 200..]);
}

#[test]
fn a_bot_that_never_answers_stops_the_match() {
    let bot = format!("{} proto=ucc", cmd(FOGLINE, "ucc --level none"));
    let output = play(GAME, &[&bot, "level=random"], &[]);
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("cannot play"), "{}", output.stderr);
}

#[test]
fn this_engine_plays_whole_games_as_a_bot() {
    let results = against(&cmd(FOGLINE, "ucc --level random --seed 1"));
    assert_eq!(results["forfeits"], json!([0, 0]), "{results}");
    assert!(count(&results["engines"][0], "moves") > 100);
}

#[test]
fn as_blue_it_sets_up_front_row_first_and_moves_up() {
    let input =
        format!("BLUE some rival 10 10\r\n0 3 DOWN OK\n{}QUIT bye\n", "..........\n".repeat(10));
    let output = run(&["ucc", "--level", "random", "--seed", "1"], input);
    let lines: Vec<&str> = output.stdout.lines().collect();
    assert_eq!((output.status, lines.len()), (Some(0), 5));
    assert_eq!((lines[..4].concat().len(), lines[..4].concat().matches('s').count()), (40, 1));
    let (x, rest) = lines[4].split_once(' ').unwrap();
    assert!(rest.starts_with("6 UP"), "{}", lines[4]);
    assert!(!matches!(lines[0].as_bytes()[x.parse::<usize>().unwrap()], b'B' | b'F'));
}

#[test]
fn a_manager_that_talks_nonsense_is_told_so() {
    for (input, complaint) in [
        ("GREEN rival 10 10\n", "not RED|BLUE"),
        ("RED rival 8 8\n", "not RED|BLUE"),
        ("RED rival 10 10\nGO\n", "not START"),
        ("BLUE rival 10 10\n0 3 DOWN MAYBE\n", "not a move and its result"),
        ("BLUE rival 10 10\n0 0 DOWN OK\n", "0 0 DOWN OK: "),
    ] {
        let output = run(&["ucc"], input);
        assert_eq!(output.status, Some(1));
        assert!(output.stderr.contains(complaint), "{}", output.stderr);
    }
}
