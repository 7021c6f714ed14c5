//! The compliance suite passes this engine, and fails each mock engine where it should.

use super::{CLASSIC, MOCK_ENGINE};
use crate::support::{FOGLINE, Output, run};

/// A small game for the matches, when they are not what is being tested.
const SMALL: &str = "seabattle size=3x3 fleet=P2";

fn check_mock(level: &str, game: &str, timeout: &str, arguments: &[&str]) -> Output {
    let options = ["check", "--level", level, "--game", game, "--timeout", timeout];
    run(&[&options[..], &[MOCK_ENGINE.to_str().unwrap()], arguments].concat(), "")
}

fn failures(output: &Output) -> Vec<&str> {
    let failures: Vec<_> =
        output.stdout.lines().filter_map(|line| line.strip_prefix("FAIL  ")).collect();
    assert_eq!(output.status, Some(i32::from(!failures.is_empty())), "{output:?}");
    failures
}

#[test]
fn this_engine_passes_in_full() {
    let output = run(&["check", "--timeout", "600000", FOGLINE], "");
    assert_eq!(failures(&output), [""; 0], "{}", output.stdout);
    assert!(output.stdout.contains("full level: ") && !output.stdout.contains("skipped"));
}

#[test]
fn a_bare_bot_passes_the_bot_level() {
    for habit in ["noisy", "chatty", "marked"] {
        let output = check_mock("bot", CLASSIC, "600000", &["bot", habit]);
        assert!(output.stdout.ends_with("bot level: 5 passed, 0 failed\n"), "{}", output.stdout);
        assert_eq!(output.status, Some(0));
    }
}

#[test]
fn a_failure_shows_the_line_the_reply_and_the_rule() {
    let output = check_mock("bot", CLASSIC, "600000", &["bot", "illegal"]);
    let report = output.stdout.split("FAIL").nth(1).unwrap();
    let lines: Vec<&str> = report.lines().map(str::trim).collect();
    assert_eq!(lines[0], "bot   it plays seabattle variant=classic from both seats");
    assert!(lines[1].starts_with("sent:  go movetime=10 nodes=10 moves=C1,D1,"), "{report}");
    assert_eq!(lines[2], "reply: ok move=A1");
    assert!(lines[3].starts_with("fault: the engine moved illegally"));
    assert_eq!(lines[4], "rule:  spec/bots.md, \"How a match drives an engine\"");
}

#[test]
fn each_faulty_bot_fails_the_checks_that_meet_its_fault() {
    for (fault, failed, description) in [
        ("crash-at-start", 1, "lost at sea"),
        ("crash", 3, "lost at sea"),
        ("crash-at-end", 3, "sent:  end winner="),
        ("other-game", 3, "I play chess"),
        ("bad-setup", 2, "illegal setup"),
        ("stray-line", 3, "broke the protocol"),
        ("flood", 3, "flooded its output"),
        ("endless-line", 3, "wrote a line of more than"),
        ("no-move", 3, "without move="),
        ("refuse", 3, "I doubt it"),
    ] {
        let output = check_mock("bot", CLASSIC, "600000", &["bot", fault]);
        assert_eq!(failures(&output).len(), failed, "{}", output.stdout);
        assert!(output.stdout.contains(description), "{}", output.stdout);
    }
}

#[test]
fn a_program_that_never_answers_fails_at_hello() {
    let output = check_mock("full", CLASSIC, "50", &["bot", "mute"]);
    assert_eq!(failures(&output), ["bot   hello is answered"]);
    assert!(output.stdout.contains("reply: (none)"));
}

#[test]
fn each_corrupted_engine_fails_only_the_rule_that_it_breaks() {
    for (fault, claims) in [
        ("lenient", &["full  a seat has nothing of the other side"][..]),
        ("crash-on-long-line", &["full  the longest request is read, and a longer one refused"]),
        ("no-body-ids", &["full  every line of a reply has the id of its request"]),
        ("early-stop", &["full  analyze runs beside other requests until stop"]),
    ] {
        let output = check_mock("full", SMALL, "600000", &["relay", fault, FOGLINE]);
        assert_eq!(failures(&output), claims, "{}", output.stdout);
        assert!(output.stdout.ends_with("--level bot checks only that.\n"));
    }
}
