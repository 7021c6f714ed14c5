//! Matches between engines that behave.

use std::fs;

use serde_json::{Value, json};

use super::{CLASSIC, cmd, count, json, play, results, without_timings};
use crate::support::{FOGLINE, replies, run};

const RANDOM: &str = "level=random";

/// Plays a match against an external Fogline, and gives the lines that it was sent.
fn requests(game: &str, keys: &str, more: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let external = format!("{} name=out {keys}", cmd(FOGLINE, ""));
    let more = [more, &["--log", log.to_str().unwrap()]].concat();
    assert_eq!(results(game, &[&external, RANDOM], &more)["forfeits"], json!([0, 0]));
    let log = fs::read_to_string(log).unwrap();
    log.lines().filter_map(|line| Some(line.split_once(" out > ")?.1.to_owned())).collect()
}

fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

#[test]
fn the_stronger_engine_wins_with_fewer_shots() {
    let results = results(CLASSIC, &["level=easy", RANDOM], &["--games", "21"]);
    assert_eq!((count(&results, "games"), count(&results, "draws")), (21, 0));
    assert!(count(&results, "wins") >= 18 && results["elo"].as_f64().unwrap() > 300.0);
    assert!((17.0..85.0).contains(&results["mean-shots"][0].as_f64().unwrap()));
    let pairs = results["pentanomial"].as_array().unwrap().iter().filter_map(Value::as_u64);
    assert_eq!(pairs.sum::<u64>(), 10);
}

#[test]
fn a_seed_gives_the_same_match_at_any_concurrency() {
    let external = format!("{} {RANDOM}", cmd(FOGLINE, ""));
    let with = |threads| {
        let more = ["--games", "12", "--concurrency", threads];
        without_timings(results("stratego variant=mini", &[&external, RANDOM], &more))
    };
    assert_eq!(with("1"), with("3"));
}

#[test]
fn a_test_stops_at_the_same_game_at_any_concurrency() {
    let with = |engines: [&str; 2], threads| {
        let more = ["--sprt", "elo0=0 elo1=100", "--concurrency", threads];
        without_timings(results("seabattle size=6x6 fleet=B4,C3", &engines, &more))
    };
    let better = with(["level=easy", RANDOM], "1");
    assert_eq!((&better["sprt"]["accepted"], &better["complete"]), (&json!("H1"), &json!(true)));
    assert_eq!(better, with(["level=easy", RANDOM], "4"));
    assert_eq!(with([RANDOM, "level=easy"], "1")["sprt"]["accepted"], "H0");
}

#[test]
fn a_test_leaves_the_records_of_the_games_that_it_counted() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().to_str().unwrap();
    let more = ["--sprt", "elo0=0 elo1=100", "--concurrency", "8", "--records", records];
    let results = results("seabattle size=6x6 fleet=B4,C3", &["level=easy", RANDOM], &more);
    assert_eq!(fs::read_dir(records).unwrap().count() as u64, count(&results, "games"));
}

#[test]
fn an_engine_is_told_only_what_its_seat_knows() {
    let folder = tempfile::tempdir().unwrap();
    let more = ["--games", "1", "--records", folder.path().to_str().unwrap()];
    let sent = requests("stratego variant=duel max-plies=60", RANDOM, &more);
    let record = fs::read_to_string(folder.path().join("game-000001.fog")).unwrap();
    let after = |key| record.split(key).nth(1).unwrap().split_whitespace().next().unwrap();
    let (seed, enemy) = (after(" seed="), after("setup seat=2 layout="));
    assert!(sent.iter().all(|line| !line.contains(seed) && !line.contains(enemy)));
    let outline = enemy.replace(|symbol| !matches!(symbol, '.' | '/'), "X");
    assert_eq!(
        sent[2..4],
        ["setup style=random".to_owned(), format!("setup seat=2 layout={outline}")]
    );
    assert_eq!(starting(&sent, "move ").len(), record.matches("\nmove ").count());
    assert!(sent[sent.len() - 2].starts_with("end winner=") && sent[sent.len() - 1] == "quit");
}

#[test]
fn paired_games_swap_seats_on_one_deal_and_restart_the_engine_between() {
    let folder = tempfile::tempdir().unwrap();
    let more = ["--games", "4", "--paired", "--records", folder.path().to_str().unwrap()];
    let sent = requests(CLASSIC, RANDOM, &more);
    let lines = |game: u32, start| {
        let record = fs::read_to_string(folder.path().join(format!("game-00000{game}.fog")));
        let record: Vec<String> = record.unwrap().lines().map(str::to_owned).collect();
        starting(&record, start).join("\n")
    };
    assert_eq!(lines(1, "setup"), lines(2, "setup"));
    assert_ne!(lines(2, "setup"), lines(3, "setup"));
    assert_eq!([lines(1, "# seat 1"), lines(2, "# seat 2")], ["# seat 1: out", "# seat 2: out"]);
    let life = sent.iter().filter_map(|line| line.split(' ').next());
    let life: Vec<&str> = life.filter(|word| matches!(*word, "hello" | "new")).collect();
    assert_eq!(life, ["hello", "new", "hello", "new", "new", "hello", "new"]);
    assert_eq!(starting(&sent, "setup layout=").len(), 4);
}

#[test]
fn limits_and_options_reach_an_external_engine() {
    let keys = "level=random nodes=7 movetime=900 clock=500+0.25 threads=2 option.color=no";
    let sent = requests("seabattle size=3x1 fleet=P2", keys, &["--games", "1"]);
    assert_eq!(sent[1], "set threads=2 color=no");
    let first = "go movetime=900 time=500000 inc=250 nodes=7 level=random moves=A1,B1,C1";
    assert_eq!(starting(&sent, "go")[0], first);
}

#[test]
fn each_record_replays_to_the_result_that_was_counted() {
    let folder = tempfile::tempdir().unwrap();
    let more = ["--games", "6", "--records", folder.path().to_str().unwrap()];
    let results = results("seabattle variant=salvo", &[RANDOM, RANDOM], &more);
    let first_engine_won = |game: &usize| {
        let record = fs::read(folder.path().join(format!("game-00000{game}.fog"))).unwrap();
        let replies = replies(record);
        assert!(replies.iter().all(|reply| reply.starts_with("ok")));
        replies.last().unwrap().contains(&format!("state=over winner={}", 2 - game % 2))
    };
    assert_eq!((1..=6).filter(first_engine_won).count() as u64, count(&results, "wins"));
    // Seventeen hits cannot be had in fewer shots, but can in fewer salvoes.
    assert!(
        results["mean-shots"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_f64)
            .all(|mean| mean > 60.0)
    );
}

#[test]
fn a_round_robin_has_every_pairing() {
    let engines = ["name=a level=random", "name=b level=random", "name=c level=easy"];
    let results = results(CLASSIC, &engines, &["--games", "4"]);
    assert_eq!((count(&results, "games"), &results["forfeits"]), (8, &json!([0, 0, 0])));
    assert_eq!(results["reasons"], json!({"fleet-sunk": 12}));
    let table = play(CLASSIC, &engines, &["--games", "4"]).stdout;
    assert!(["a v b", "a v c", "b v c"].iter().all(|pairing| table.contains(pairing)));
    assert!(table.split("Engine").nth(1).unwrap().lines().nth(1).unwrap().starts_with("c "));
}

#[test]
fn merged_shards_are_the_whole_match() {
    let folder = tempfile::tempdir().unwrap();
    let shard = |shard: &str, games: &str| {
        let path = folder.path().join(format!("{}-{games}", &shard[..1]));
        let output = play(CLASSIC, &[RANDOM; 3], &["--games", games, "--shard", shard, "--json"]);
        fs::write(&path, format!("job started\n{}job done\n", output.stdout)).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let [one, two, other_match] = [shard("1/2", "9"), shard("2/2", "9"), shard("2/2", "8")];
    let merge = |files: &[&str]| run(&[&["match", "--json", "--merge"], files].concat(), "");
    let mut whole = without_timings(results(CLASSIC, &[RANDOM; 3], &["--games", "9"]));
    (whole["shards"], whole["shard-count"]) = (json!([1, 2]), json!(2));
    assert_eq!(without_timings(json(&merge(&[&two, &one]))), whole);
    assert_eq!(json(&merge(&[&one]))["complete"], false);
    let not_json = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (other, complaint) in [
        (&*one, "counted already"),
        (&other_match, "number of games"),
        (not_json, "not the output"),
    ] {
        let output = merge(&[&one, other]);
        assert_eq!(output.status, Some(1));
        assert!(output.stderr.contains(complaint), "{}", output.stderr);
    }
}

#[test]
fn every_shard_in_one_file_counts_and_one_that_was_run_again_counts_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let shard = |shard| results(CLASSIC, &[RANDOM; 2], &["--games", "6", "--shard", shard]);
    let (one, two) = (shard("1/2"), shard("2/2"));
    let cut_off = &two.to_string()[..300];
    for text in [
        format!("{one}\n{two}\n"),
        format!("{one}{two}"),
        format!("{{\"job\":7}}\n{one:#}\nnext {{\n{two:#}"),
        format!("0: {one}\r\n1: {cut_off}\r\n0: {one}\r\n1: {two}"),
        json!([one, two]).to_string(),
    ] {
        fs::write(&file, &text).unwrap();
        let merged = json(&run(&["match", "--json", "--merge", file.path().to_str().unwrap()], ""));
        assert_eq!((count(&merged, "games"), &merged["shards"]), (6, &json!([1, 2])), "{text}");
    }
}

#[test]
fn results_of_format_1_are_still_read() {
    let fixture = |name| format!("{}/fixtures/matches/{name}", env!("CARGO_MANIFEST_DIR"));
    let shards = [fixture("format-1-shard-1.json"), fixture("format-1-shard-2.json")];
    let output = run(&["match", "--merge", &shards[0], &shards[1], "--sprt", "elo0=0 elo1=50"], "");
    assert_eq!(output.stdout, fs::read_to_string(fixture("format-1-table.txt")).unwrap());
}

#[test]
fn a_wrong_call_is_named_before_any_game() {
    for (game, engines, more, complaint) in [
        ("seabatle", &["", ""][..], &[][..], "did you mean seabattle"),
        ("seabattle seat=1", &["", ""], &[], "leave them out"),
        (CLASSIC, &[""], &[], "2 to 64 engines"),
        (CLASSIC, &["", "level=best"], &[], "engine 2: level must be"),
        (CLASSIC, &["", ""], &["--paired", "--games", "3"], "even"),
        (CLASSIC, &["", "", ""], &["--sprt", "elo0=0 elo1=5"], "two engines"),
        (CLASSIC, &["", ""], &["--shard", "3/2"], "from 1 to 2"),
        (CLASSIC, &["", "cmd=bot proto=ucc"], &[], "only \"stratego variant=classic\""),
    ] {
        let output = play(game, engines, more);
        assert_eq!((output.status, output.stdout.as_str()), (Some(2), ""));
        assert!(output.stderr.contains(complaint), "{}", output.stderr);
    }
}
