//! `fogline match --resume`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{CLASSIC, count, json, match_arguments, play, results, without_timings};
use crate::support::run;

const SMALL: &str = "seabattle size=5x5 fleet=C3,P2";
const ENGINES: [&str; 2] = ["level=easy", "level=random"];

fn resumed(file: &Path, more: &[&str]) -> Value {
    without_timings(results(
        SMALL,
        &ENGINES,
        &[more, &["--resume", file.to_str().unwrap()]].concat(),
    ))
}

#[test]
fn a_file_that_is_cut_off_anywhere_gives_the_result_of_an_unbroken_match() {
    for more in [
        &["--games", "9"][..],
        &["--games", "20", "--paired", "--shard", "2/3"],
        &["--sprt", "elo0=0 elo1=200", "--concurrency", "3"],
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (file, unbroken) =
            (folder.path().join("m"), without_timings(results(SMALL, &ENGINES, more)));
        assert_eq!(resumed(&file, more), unbroken);
        let whole = fs::read_to_string(&file).unwrap();
        let terms = whole.find('\n').unwrap();
        for length in [0, terms + 1, whole.len() - 1]
            .into_iter()
            .chain((terms..whole.len()).step_by(whole.len() / 5))
        {
            fs::write(&file, &whole[..length]).unwrap();
            assert_eq!(resumed(&file, more), unbroken, "cut at {length}");
            let finished = fs::read_to_string(&file).unwrap();
            assert_eq!(resumed(&file, more), unbroken, "cut at {length}");
            assert_eq!(fs::read_to_string(&file).unwrap(), finished);
        }
    }
}

#[test]
fn only_the_missing_games_are_played_however_the_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (file, records) = (folder.path().join("m"), folder.path().join("records"));
    let unbroken = resumed(&file, &["--games", "6"]);
    let whole = fs::read_to_string(&file).unwrap();
    let lines: Vec<&str> = whole.lines().collect();
    let kept = [lines[0], lines[6], "", lines[1], lines[3], lines[4]].join("\r\n");
    fs::write(&file, format!("\u{feff}{kept}")).unwrap();
    assert_eq!(resumed(&file, &["--games", "6", "--records", records.to_str().unwrap()]), unbroken);
    let mut played: Vec<_> =
        fs::read_dir(records).unwrap().map(|it| it.unwrap().file_name()).collect();
    played.sort();
    assert_eq!(played, ["game-000002.fog", "game-000005.fog"]);
}

#[test]
fn a_match_without_a_seed_takes_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("m");
    let call = [
        "match", "--game", SMALL, "--engine", "", "--engine", "", "--games", "2", "--json",
        "--resume",
    ];
    let once = || json(&run(&[&call[..], &[file.to_str().unwrap()]].concat(), ""));
    assert_eq!(once(), once());
}

#[test]
fn the_file_of_another_match_or_a_damaged_one_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("m");
    resumed(&file, &["--games", "4"]);
    let whole = fs::read_to_string(&file).unwrap();
    let refused = |text: &str, game: &str, engines: &[&str], more: &[&str], complaint: &str| {
        fs::write(&file, text).unwrap();
        let output = play(game, engines, &[more, &["--resume", file.to_str().unwrap()]].concat());
        assert_eq!((output.status, output.stdout.as_str()), (Some(1), ""), "{complaint}");
        assert!(output.stderr.contains(complaint), "{}", output.stderr);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    };
    let four = ["--games", "4"];
    refused(&whole, &format!("{SMALL} again=yes"), &ENGINES, &four, "its game is ... again=no");
    refused(&whole, SMALL, &["level=easy", "level=random cmd=x"], &four, "its engine 2 is");
    refused(&whole, SMALL, &[ENGINES[0], ENGINES[1], ""], &four, "number of engines is 2, not 3");
    for (more, complaint) in [
        (&["--games", "6"][..], "its number of games is 4, not 6"),
        (&["--games", "4", "--paired"], "its pairing of deals"),
        (&["--games", "4", "--shard", "1/2"], "its shard is 1/1, not 1/2"),
        (&["--games", "4", "--sprt", "elo0=0 elo1=5"], "its test is none"),
    ] {
        refused(&whole, SMALL, &ENGINES, more, complaint);
    }
    for (text, complaint) in [
        (whole.replace(r#""seed":"1""#, r#""seed":"2""#), "its seed is 2, not 1"),
        (whole.replace(r#"resume":1"#, r#"resume":2"#), "format 2"),
        (whole.replacen("winner", "w", 1), "line 2 is damaged (missing field `winner`)"),
        (whole.replace(r#""game":3"#, r#""game":1"#), "line 4 is damaged (its game has come"),
        (whole.replace(r#""game":3"#, r#""game":5"#), "no such game"),
        ("eggs".to_owned(), "not a file as --resume writes"),
        (results(SMALL, &ENGINES, &four).to_string(), "not a file as --resume writes"),
    ] {
        refused(&text, SMALL, &ENGINES, &four, complaint);
    }
}

#[test]
fn a_file_of_format_1_is_still_read() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("m");
    fs::write(&file, include_str!("../../../fixtures/matches/resume-1.jsonl")).unwrap();
    // It has every game, so the program is never looked for.
    let engines = ["cmd=./no-such-bot name=bot", "level=random"];
    let more = ["--games", "4", "--paired", "--json", "--resume", file.to_str().unwrap()];
    let results = json(&run(&match_arguments(CLASSIC, &engines, &more), ""));
    assert_eq!((count(&results, "wins"), count(&results, "losses")), (2, 2));
    assert_eq!(results["pentanomial"], json!([1, 0, 0, 0, 1]));
    assert_eq!(
        (&results["forfeits"], &results["mean-shots"]),
        (&json!([1, 0]), &json!([85.0, 95.0]))
    );
    assert_eq!(results["engines"][0]["incidents"][0]["game"], 4);
}

#[cfg(unix)]
#[test]
fn a_match_that_is_killed_leaves_no_process_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (file, log) = (folder.path().join("m"), folder.path().join("log"));
    let more = ["--games", "2", "--resume", file.to_str().unwrap(), "--log", log.to_str().unwrap()];
    let mut hung = super::HungMatch::start(&[], &more);
    let second = play(CLASSIC, &[&hung.engine, "level=random"], &more);
    assert!(second.stderr.contains("a match that is running has it"), "{}", second.stderr);
    hung.runner.kill().unwrap();
    let engine = hung.engine.clone();
    hung.finish();
    let sound = format!("{} name=mock", super::mock("bot none"));
    let unbroken = results(CLASSIC, &[&sound, "level=random"], &more[..2]);
    let resumed = results(CLASSIC, &[&engine, "level=random"], &more);
    assert_eq!(without_timings(resumed), without_timings(unbroken));
    let log = fs::read_to_string(log).unwrap();
    assert_eq!(["1 mock > new ", "2 mock > new "].map(|start| log.matches(start).count()), [1, 2]);
}
