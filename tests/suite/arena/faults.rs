//! Matches against engines that misbehave.

use std::fs;

use serde_json::{Value, json};

use super::{CLASSIC, count, mock, play, results};
use crate::support::replies;

fn against(fault: &str, keys: &str) -> Value {
    let engine = format!("{} {keys}", mock(&format!("bot {fault}")));
    results(CLASSIC, &[&engine, "level=random"], &["--games", "2"])
}

/// Both games are lost in the same way, which shows that the engine was restarted for the second.
fn assert_forfeits(results: &Value, reason: &str, description: &str) {
    assert_eq!(
        (count(results, "losses"), &results["forfeits"]),
        (2, &json!([2, 0])),
        "{description}"
    );
    assert_eq!(results["reasons"], json!({reason: 2}));
    for game in 0..2 {
        let what = results["engines"][0]["incidents"][game]["what"].as_str().unwrap();
        assert!(what.contains(description), "{what}");
    }
}

#[test]
fn each_violation_forfeits_the_game_and_is_reported() {
    for (fault, description) in [
        ("crash", "3); its last words: lost at sea"),
        ("crash-with-heir", "3); its last words: lost at sea"),
        ("flood", "flooded its output"),
        ("endless-line", "wrote a line of more than"),
        ("illegal", "moved illegally"),
        ("no-move", "replied without move="),
        ("stray-line", "broke the protocol"),
        ("bad-setup", "gave an illegal setup"),
        ("refuse", "contradiction I doubt it"),
    ] {
        assert_forfeits(&against(fault, ""), "forfeit", description);
    }
}

#[test]
fn an_engine_that_hangs_or_is_slow_loses_on_time() {
    for (fault, keys) in [("hang", "movetime=20"), ("hang", "clock=0.1"), ("slow", "movetime=20")] {
        assert_forfeits(&against(fault, &format!("{keys} grace=10")), "time", "");
    }
}

#[test]
fn a_built_in_move_that_comes_too_late_is_not_played() {
    let folder = tempfile::tempdir().unwrap();
    let more = ["--games", "1", "--records", folder.path().to_str().unwrap()];
    let results = results("stratego variant=duel", &["nodes=50000 timeout=1", ""], &more);
    assert_eq!((&results["forfeits"], &results["reasons"]), (&json!([1, 0]), &json!({"time": 1})));
    let record = fs::read_to_string(folder.path().join("game-000001.fog")).unwrap();
    assert!(
        record.contains("\nend winner=2 reason=time") && !record.contains("\nmove "),
        "{record}"
    );
}

#[test]
fn grace_and_noise_cost_nothing() {
    for fault in ["slow", "noisy", "chatty", "marked"] {
        assert_eq!(against(fault, "movetime=1")["reasons"], json!({"fleet-sunk": 2}));
    }
}

#[test]
fn the_log_has_all_of_an_engines_stderr() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let engine = format!("{} name=bot", mock("bot traceback"));
    results(
        CLASSIC,
        &[&engine, "level=random"],
        &["--games", "2", "--log", log.path().to_str().unwrap()],
    );
    let log = fs::read_to_string(log).unwrap();
    let stderr: Vec<&str> = log.lines().filter(|line| line.contains(" bot ! ")).collect();
    let of_game = |game| {
        ["Traceback:", "    at the helm", "lost at sea"].map(|it| format!("{game} bot ! {it}"))
    };
    assert_eq!(stderr, [of_game(1), of_game(2)].concat());
}

#[test]
fn a_crash_after_the_end_changes_no_result() {
    let results = against("crash-at-end", "");
    assert_eq!(
        (&results["forfeits"], &results["reasons"]),
        (&json!([0, 0]), &json!({"fleet-sunk": 2}))
    );
    assert_eq!(results["engines"][0]["incidents"][1]["forfeit"], false);
}

#[test]
fn the_table_and_the_record_tell_of_a_forfeit_in_safe_text() {
    let folder = tempfile::tempdir().unwrap();
    let more = ["--games", "1", "--records", folder.path().to_str().unwrap()];
    let engine = format!("{} name=rogue", mock("bot stray-line"));
    let table = play(CLASSIC, &[&engine, "level=random"], &more).stdout;
    assert!(
        table.contains("rogue forfeited game 1") && table.contains("sent:  go moves="),
        "{table}"
    );
    assert!(table.contains("reply: thinking\u{fffd}[2J") && !table.contains('\u{1b}'));
    let record = fs::read_to_string(folder.path().join("game-000001.fog")).unwrap();
    assert!(record.contains("# seat 1 broke the protocol") && !record.contains('\u{1b}'));
    assert!(replies(record).last().unwrap().contains("winner=2 reason=forfeit"));
}

#[test]
fn an_engine_that_cannot_play_stops_the_match_with_the_reason() {
    for (engine, reason) in [
        ("cmd=no-such-program".to_owned(), "cannot start no-such-program"),
        (mock("bot crash-at-start"), "lost at sea"),
        (mock("bot mute") + " timeout=50", "after \"hello\" it did not answer in time"),
        (mock("bot foreign"), "its last line: Unknown command: hello"),
        (mock("bot other-game"), "I play chess"),
    ] {
        let output = play(CLASSIC, &["level=random", &engine], &["--json"]);
        assert_eq!((output.status, output.stdout.as_str()), (Some(1), ""));
        assert!(output.stderr.contains(reason), "{}", output.stderr);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_prints_its_results_and_leaves_no_process() {
    use rustix::process::{Pid, Signal, kill_process};

    // GNU's env undoes a `nohup` that these tests may be running under.
    let linux = cfg!(target_os = "linux");
    let hangup = linux.then_some((Signal::HUP, &["env", "--default-signal=HUP"][..]));
    for (signal, wrapper) in [(Signal::INT, &[][..]), (Signal::TERM, &[])].into_iter().chain(hangup)
    {
        let hung = super::HungMatch::start(wrapper, &["--json"]);
        kill_process(Pid::from_child(&hung.runner), signal).unwrap();
        let output = hung.finish();
        let results: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), count(&results, "games")), (Some(1), 1));
        assert_eq!((&results["complete"], &results["forfeits"]), (&json!(false), &json!([0, 0])));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_a_hangup_stays_ignored() {
    let mut hung = super::HungMatch::start(&["nohup"], &[]);
    let status = fs::read_to_string(format!("/proc/{}/status", hung.runner.id())).unwrap();
    hung.runner.kill().unwrap();
    hung.finish();
    let mask = |name| {
        let mask = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        u128::from_str_radix(mask.trim(), 16).unwrap()
    };
    // The lowest two bits are SIGHUP and SIGINT.
    assert_eq!((mask("SigIgn:") & 3, mask("SigCgt:") & 3), (1, 2));
}
