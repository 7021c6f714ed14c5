//! Transcripts of any console program, here shell scripts. `.ci/console` tries other languages.

use std::fs;
use std::io::Read;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::support::{Output, run, spawn};
use crate::transcripts::{passes, replay};

const GREETER: &str = r#"printf 'Name? '; read -r name; echo "Hi $name""#;
const GREETING: &str = "$ program\nName? «Bo»\nHi Bo\n";

/// The value of `--engine` that runs `script`.
fn shell(script: &str) -> String {
    format!("sh -c '{}' sh", script.replace('\'', r"'\''"))
}

fn test(script: &str, flags: &[&str], text: &str) -> (Output, String) {
    replay(&[&["--engine", &shell(script)], flags].concat(), text)
}

#[track_caller]
fn assert_fails((output, _): (Output, String), report: &[&str]) {
    let is_reported = report.iter().all(|part| output.stdout.contains(part));
    assert!(output.status == Some(1) && is_reported, "{output:?}");
}

fn record(flags: &[&str], input: &str) -> (Output, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.transcript");
    let output = run(&[&["test", "--record", path.to_str().unwrap()], flags].concat(), input);
    (output, fs::read_to_string(path).unwrap_or_default())
}

/// A named pipe, with which a test and a script wait for each other.
fn fifo(folder: &TempDir) -> String {
    let path = folder.path().join("fifo").to_str().unwrap().to_owned();
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    path
}

#[test]
fn a_program_needs_no_echo_of_its_own() {
    assert!(passes(&["--engine", &shell(GREETER), "--exact"], GREETING));
    let hidden = format!("stty -echo; {}", GREETER.replace("; echo", "; echo; echo"));
    assert!(passes(&["--engine", &shell(&hidden)], GREETING));
    assert_fails(replay(&[], GREETING), &["name the program with --engine"]);
}

#[test]
fn the_program_gets_only_the_arguments_of_the_file_and_a_plain_terminal() {
    let script = r#"echo "$# $1 $TERM"; stty size >&2"#;
    assert!(passes(&["--engine", &shell(script)], "$ program 'a b' play\n2 a b dumb\n24 80\n"));
}

#[test]
fn a_difference_is_shown_in_its_context() {
    let script = format!("{GREETER}; seq 9");
    let text = format!("{GREETING}...\n4\nfive\n6\n...\n");
    let diff = ":6: after Name? «Bo»\n  2\n  3\n  4\n- five\n+ 5\n  6\n  7\n  8\n";
    assert_fails(test(&script, &[], &text), &[diff]);
    let diff = ":2: after the start\n- Who? «Bo»\n+ Name? «Bo»\n";
    assert_fails(test(GREETER, &[], &GREETING.replace("Name", "Who")), &[diff]);
}

#[test]
fn a_dialogue_is_blessed_from_its_entries_whatever_its_output_looks_like() {
    let script = r#"printf '# a\n...\n<<<<<<< b\n\033[1m«c»\033[0m\n«o» ? '; read -r a; read -r b
                    echo "Then:"; read -r c; printf '%s' "$a-$b-$c""#;
    let (output, blessed) = test(script, &["--bless"], "$ program\n«1»\n«»\n«é [..]»\n");
    let expected =
        "$ program\n\\# a\n\\...\n\\<<<<<<< b\n«c»\\\n«o» ? «1»\n«»\nThen:\n«é [..]»\n1--é [..]\n";
    assert_eq!((output.status, blessed.as_str()), (Some(0), expected), "{output:?}");
    assert!(passes(&["--engine", &shell(script), "--exact"], blessed));
}

#[test]
fn blessing_tells_what_differs_from_run_to_run() {
    let script = "echo \"process $$\"; echo done";
    assert_fails(test(script, &["--bless"], "$ program\n"), &["from run to run", "\n- process "]);
    let (output, blessed) = test(script, &["--bless"], "$ program\nprocess [..]\n");
    assert_eq!((output.status, blessed.as_str()), (Some(0), "$ program\nprocess [..]\ndone\n"));
}

#[test]
fn a_run_that_ends_badly_fails_and_is_not_blessed() {
    for (script, report) in [
        ("echo Oops >&2; exit 3", "+ Oops\n"),
        ("printf 'Name? '", "exited (exit status: 0) before it read «Bo»"),
        ("printf 'Name? '; read -r n; kill -SEGV $$", "SIGSEGV"),
        ("while :; do printf 'Name? '; read -r n; done", "kept asking for input"),
        ("printf 'Name? '; read -r n; read -r more", "read past the last entry, and then exited"),
        ("yes", "wrote over 16 MiB or 200000 lines"),
    ] {
        let (output, kept) = test(script, &["--bless"], GREETING);
        assert_eq!(kept, GREETING);
        assert_fails((output, kept), &[report, "not rewritten"]);
    }
    assert_fails(test("echo cause; exit 3", &[], "$ program\n...\n"), &["\n  cause\n"]);
    let hung = test("sleep 600", &["--timeout", "1"], GREETING);
    assert_fails(hung, &["- Name? «Bo»\n", "ran out of time before it read «Bo»"]);
}

#[test]
fn a_program_may_read_to_the_end_of_its_input() {
    assert!(passes(&["--engine", "sort"], "$ program\n«b»\n«a»\na\nb\n"));
}

#[test]
fn an_entry_that_a_terminal_would_alter_is_refused() {
    for (entry, cause) in [("x".repeat(4001), "at most"), ("a\x03".into(), "control character")] {
        assert_fails(test("cat", &[], &format!("$ program\n«{entry}»\n")), &["line 2: ", cause]);
    }
    assert_fails(replay(&["--engine", "cat"], b"$ program\n\xabBo\xbb\n"), &["line 2: ", "UTF-8"]);
}

#[test]
fn no_process_outlives_the_run() {
    let jobs = if cfg!(target_os = "linux") { "set -m" } else { ":" };
    for is_interrupted in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (fifo, path) = (fifo(&folder), folder.path().join("a.transcript"));
        fs::write(&path, "$ program\n...\n").unwrap();
        let end = if is_interrupted { "wait" } else { "exit" };
        let script = format!("exec 3>{fifo}; trap '' HUP; sleep 600 & {jobs}; sleep 600 & {end}");
        let mut runner = spawn(&["test", "--engine", &shell(&script), path.to_str().unwrap()]);
        let mut held = fs::File::open(fifo).unwrap();
        if is_interrupted {
            kill_process(Pid::from_child(&runner), Signal::INT).unwrap();
        }
        assert_eq!(runner.wait().unwrap().code(), Some(is_interrupted.into()));
        // The pipe ends only when both sleepers, which share it, are gone.
        let (sender, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(held.read(&mut [0]).unwrap()));
        assert_eq!(ended.recv_timeout(crate::support::TIMEOUT), Ok(0));
    }
}

#[test]
fn jobs_run_at_the_same_time_and_are_reported_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = fifo(&folder);
    // The first cannot end until the third has started, which is after the second has ended.
    for (name, script) in
        [("1", format!("cat {fifo}")), ("2", ":".into()), ("3", format!(": >{fifo}"))]
    {
        let path = folder.path().join(format!("{name}.transcript"));
        fs::write(path, format!("$ program -c '{script}'\n")).unwrap();
    }
    let folder = folder.path().to_str().unwrap();
    let output = run(&["test", "--jobs", "2", "--engine", "sh", folder], "");
    let ok = |name| format!("ok      {folder}/{name}.transcript\n");
    assert_eq!(output.stdout, [1, 2, 3].map(ok).concat() + "3 passed, 0 failed\n");
}

#[test]
fn a_recording_passes() {
    let engine = shell(&format!("echo \"$1\"; {GREETER}"));
    let (output, text) = record(&["--engine", &engine, "--", "-a b"], "Bo\r\nunread\r\n");
    assert_eq!(text, "$ program '-a b'\n-a b\nName? «Bo»\nHi Bo\n");
    assert!(output.status == Some(0) && output.stdout.contains("Name? Bo\r\nHi Bo"), "{output:?}");
    assert!(passes(&["--engine", &engine], text));

    let (output, text) = record(&["--", "play", "stratego", "--seed", "1"], "qq\n");
    assert!(output.status == Some(0) && text.contains(" «qq»\n"), "{output:?}");
    assert!(passes(&["--exact"], text));
}

#[test]
fn a_recording_that_cannot_pass_is_kept_and_says_why() {
    let (output, text) = record(&["--engine", &shell(&format!("{GREETER}; exit 3"))], "Bo\n");
    assert_eq!(text, GREETING);
    assert_fails((output, text), &["written, but it does not pass", "exit status: 3"]);
    assert_fails(record(&["--engine", &shell("echo $$")], ""), &["differs from run to run"]);
}
