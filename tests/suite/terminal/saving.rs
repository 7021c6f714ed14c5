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
