//! `--save` and `--resume`.

use std::fs;

use tempfile::TempDir;

use super::{SMALL, arguments, assert_refused, assert_shows, screen, screen_of};
use crate::support::replies;

fn file_in(folder: &TempDir) -> String {
    folder.path().join("my game.fog").to_str().unwrap().to_owned()
}

fn resume(file: &str, entries: &str) -> String {
    screen_of(&["play", "--resume", file], entries)
}

#[test]
fn a_game_in_two_runs_goes_as_it_does_in_one() {
    let engine = format!("{SMALL} --level random --seed 3");
    let quiet = format!("{SMALL} --auto-sink");
    let mini = "stratego --variant mini --level random --seed 7 --recall --layout 78S46/BFBB2";
    for (flags, before, after) in [
        (quiet.as_str(), "2;1;A1;E2;h;", "B1;undo;C1;E3;s"),
        (&engine, "2;1;A1;B1;", "C1;D1;undo;E1"),
        (mini, "D1-C1;", "D5-C5;D2-C2;qq"),
    ] {
        let folder = TempDir::new().unwrap();
        let file = file_in(&folder);
        let first = screen_of(&arguments(flags, &["--save", &file]), before);
        assert_shows(&first, &format!("fogline play --resume '{file}'\n"));
        let (whole, second) = (screen(flags, &format!("{before}{after}")), resume(&file, after));
        let rest = second.split_once(" goes on.\n").unwrap().1;
        let rest = rest.split("\nThe game is saved").next().unwrap();
        assert!(rest.len() > 300 && whole.ends_with(rest), "{whole}\n=====\n{rest}");
    }
}

#[test]
fn a_saved_game_is_a_record_and_goes_on_being_saved() {
    let folder = TempDir::new().unwrap();
    let file = file_in(&folder);
    screen_of(&arguments(SMALL, &["--save", &file]), "1;1;E2;m");
    resume(&file, "A1;n;quit");
    assert_shows(&replies(format!("load \"{file}\""))[0], "ply=2");
}

#[test]
fn the_first_format_still_resumes_with_its_pledge() {
    let folder = TempDir::new().unwrap();
    let file = file_in(&folder);
    fs::copy("fixtures/dialogue/saved-1.fog", &file).unwrap();
    let shown = resume(&file, "A1;qq;GDR4-BW4G-1FE8-C0SQ-Z");
    assert_shows(&shown, "It did not sink a ship");
    assert_shows(&shown, "B2 was answered miss");
}

#[test]
fn a_record_from_elsewhere_is_played_on_and_left_as_it_is() {
    let folder = TempDir::new().unwrap();
    let file = file_in(&folder);
    let record = "# dialogue of my own\r\nnew stratego seed=7\r\nsetup layout=78S46/BFBB2\r\n";
    fs::write(&file, record).unwrap();
    assert_shows(&resume(&file, "D1-C1"), "Sergeant (7) moves");
    assert_eq!(fs::read_to_string(&file).unwrap(), record);
}

#[test]
fn a_file_that_will_not_do_is_refused_and_kept() {
    let folder = TempDir::new().unwrap();
    let file = file_in(&folder);
    assert_refused(&["play", "--resume", &file], 1, "cannot read");
    assert_refused(&["play", "stratego", "--save", &format!("{file}/game")], 1, "cannot write");
    for (record, flags, status, cause) in [
        ("# dialogue seat=1\nnew seabattle\nmove Z9\n", "", 1, "line 3"),
        ("# dialogue seat=3\nnew seabattle\n", "", 1, "seat must be"),
        ("# dialogue seat=1\nnew seabattle\n", "stratego", 2, "a game of seabattle"),
        ("# dialogue seat=1\nnew seabattle seat=1\n", "--fair", 2, "without --fair"),
        ("# dialogue seat=1 server=club token=00\nnew seabattle\n", "", 2, "--connect club"),
    ] {
        fs::write(&file, record).unwrap();
        assert_refused(&arguments(flags, &["--resume", &file]), status, cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), record);
    }
}

#[test]
fn save_works_at_any_prompt_and_goes_on_saving() {
    for at in 0..6 {
        let folder = TempDir::new().unwrap();
        let file = file_in(&folder);
        let save = format!("save \"{file}\"");
        let mut entries = vec!["1", "1", "setup", "k", "E2", "m", "D4"];
        entries.insert(at, &save);
        assert_shows(&screen(SMALL, &entries.join(";")), "fogline play --resume");
        assert_shows(&replies(format!("load \"{file}\""))[0], "ply=2");
    }
}

#[test]
fn a_save_that_fails_keeps_the_game_and_its_file() {
    let folder = TempDir::new().unwrap();
    let file = file_in(&folder);
    let entries = format!("1;1;save;save {file}/game;E2;m");
    let shown = screen_of(&arguments(SMALL, &["--save", &file]), &entries);
    assert_shows(&shown, "Name the file");
    assert_shows(&shown, "Cannot write");
    assert_shows(&replies(format!("load \"{file}\""))[0], "ply=1");
}

#[test]
fn a_game_saved_in_its_setup_goes_on_from_there_in_its_numbering() {
    let folder = TempDir::new().unwrap();
    let file = file_in(&folder);
    screen(
        "stratego --variant barrage --opponent human --numbering modern",
        &format!("1;save {file}"),
    );
    let shown = resume(&file, "XXXXXXX...;..........;..........;X.........");
    assert_shows(&shown, "10 Marshal");
    assert_shows(&shown, " 7 |  X    ");
}

#[test]
fn a_game_from_a_position_is_played_on() {
    let folder = TempDir::new().unwrap();
    let file = file_in(&folder);
    fs::write(&file, "new seabattle seat=1 solo=yes\nposition hits=C3 misses=A1\n").unwrap();
    let shown = resume(&file, "setup;amend A1 hit;C4;h;undo;undo");
    for text in ["setup stays", "A1 belongs to the position", "Afloat:", "no turn to take back"] {
        assert_shows(&shown, text);
    }
    fs::write(&file, "new seabattle solo=yes first=2\n").unwrap();
    assert_shows(&resume(&file, "A1"), "You fire at A1");
    let position = "position pieces=A1:rF,E5:r8,J10:bX,J9:bX";
    fs::write(&file, format!("new stratego variant=classic seat=1\n{position}\n")).unwrap();
    let shown = resume(&file, "setup;pieces;E5-E6");
    for text in ["setup stays", "BLUE has lost: 38 of unknown rank", "Miner (8) moves"] {
        assert_shows(&shown, text);
    }
}

#[test]
fn another_programs_game_is_shown_and_can_be_taken_back() {
    for name in ["duel-agreed.xml", "classic-resigned.log"] {
        let shown = resume(&format!("fixtures/imports/{name}"), "undo");
        assert_shows(&shown, "is over.");
        assert!(shown.ends_with("piece to move:\n"), "{shown}");
    }
    assert_refused(&["play", "--resume", "Cargo.toml"], 1, "not a game record");
}
