//! The stream of requests: awkward bytes, and the order of searches, `stop` and the end of input.

use std::io::{Read, Write};

use crate::support::{Talk, replies, run, spawn};

const SCRIPT: &str = "new seabattle seed=7\n@a move E5\n# a comment\n\nundo 1\nboard\n";

/// It does not end in any time that a test could wait.
const ENDLESS: &str = "new stratego variant=classic seed=1\nperft 40\n";

/// The first two words of each line.
fn heads(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| line.split([' ', '=']).take(2).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn every_way_of_saving_a_script_gives_the_same_replies() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let clean = replies(SCRIPT);
    assert!(clean.iter().all(|line| !line.contains("error")) && clean.len() > 20);
    for form in [
        SCRIPT.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{SCRIPT}").into_bytes(),
        SCRIPT.replace(' ', "\t").into_bytes(),
        SCRIPT.replace(' ', "  ").replace('\n', " \n ").into_bytes(),
        SCRIPT.replace(' ', "\u{a0}").into_bytes(),
        SCRIPT.trim_end().into(),
        SCRIPT.to_uppercase().replace("@A", "@a").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(replies(form.clone()), clean, "{:?}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn bytes_that_are_not_text_spoil_only_their_line_and_no_comment() {
    let lines = replies(&b"is\xffready\nisready\nhelp \0\nisready # \xff\0\n#\xc3\n"[..]);
    assert_eq!(heads(&lines), ["error syntax", "ok", "error syntax", "ok"]);
}

#[test]
fn a_line_is_refused_from_just_over_the_limit() {
    let padded = |length: usize| format!("isready{}\n", " ".repeat(length - "isready".len()));
    let lines = replies(padded(65_536) + &padded(65_537) + "isready");
    assert_eq!(heads(&lines), ["ok", "error too-long", "ok"]);
}

#[test]
fn a_huge_line_takes_no_more_memory() {
    let mut child = spawn(&[] as &[&str]);
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let megabyte = vec![b'x'; 1_000_000];
    (0..100).for_each(|_| stdin.write_all(&megabyte).unwrap());
    if let Ok(status) = std::fs::read_to_string(format!("/proc/{}/status", child.id())) {
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        assert!(peak.trim_end_matches("kB").trim().parse::<u32>().unwrap() < 30_000, "{peak}");
    }
    stdin.write_all(b"\nisready\n").unwrap();
    drop(stdin);
    let mut output = String::new();
    stdout.read_to_string(&mut output).unwrap();
    assert!(output.starts_with("error too-long") && output.ends_with("\nok\n"), "{output}");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_error_names_its_cause() {
    for (request, code, named) in [
        ("mvoe E5", "unknown-command", "did you mean move?"),
        ("go movetmie=5", "bad-argument", "did you mean movetime?"),
        ("new seabattle tuoch=no", "bad-argument", "did you mean touch?"),
        ("new stratgeo", "bad-argument", "did you mean stratego?"),
        ("move E5 reslut=hit", "bad-argument", "did you mean result?"),
        ("# fogline record 1\rmove E5", "syntax", "CRLF"),
        ("go nodes=-1", "bad-argument", "nodes"),
        ("go movetime=99999999999999999999999", "bad-argument", "movetime"),
        ("new seabattle seed=340282366920938463463374607431768211456", "bad-argument", "seed"),
        ("go nodes=", "bad-argument", "nodes"),
        ("go nodes=1 NODES=1", "bad-argument", "NODES"),
        ("setup layout=\"A:A1", "syntax", "layout"),
    ] {
        let reply = &replies(format!("new seabattle\n{request}"))[1];
        assert!(reply.starts_with(&format!("error {code} ")) && reply.contains(named), "{reply}");
    }
}

#[test]
fn a_search_is_finished_before_the_end_of_input_or_quit() {
    let search = "new stratego variant=classic seed=1\nperft 4\ngo nodes=2000 explain=yes\n";
    let mut lockstep = Talk::start(&[]);
    let mut ask = |request| {
        lockstep.send(request);
        lockstep.line()
    };
    let expected: Vec<String> = search.lines().map(&mut ask).collect();
    assert_eq!(heads(&expected), ["ok game", "ok nodes", "ok move"]);
    assert_eq!(replies(search), expected);
    assert_eq!(replies(format!("{search}quit\nhello")), [expected, vec!["ok".into()]].concat());
}

#[test]
fn the_end_of_input_ends_an_analysis() {
    let lines = replies("new stratego variant=classic seed=1\n@7 analyze\n");
    let last = lines.last().unwrap();
    assert_eq!(lines[1], "@7 ok");
    assert!(last.starts_with("info id=7 ply=0 move=") && last.ends_with("done=yes"), "{last}");
}

#[test]
fn stop_ends_only_the_last_search_before_it() {
    assert_eq!(replies("stop\nstop"), ["ok", "ok"]);
    let script = "new stratego variant=classic seed=1\nperft 3\ngo movetime=9999999\nisready\nstop\n\
                  perft 3\nperft 40\nstop\nstop";
    let expected =
        ["ok game", "ok nodes", "ok move", "ok", "ok", "ok nodes", "error busy", "ok", "ok"];
    assert_eq!(heads(&replies(script)), expected);
}

#[test]
fn stop_reaches_a_search_that_is_running() {
    let mut talk = Talk::start(&[]);
    talk.send(ENDLESS);
    assert!(talk.line().starts_with("ok game="));
    talk.send("status\nstop");
    assert_eq!(heads(&talk.finish().1), ["error busy", "ok ply", "ok"]);
}

#[test]
fn an_analysis_outlives_questions_and_failures_but_not_a_move() {
    let mut talk = Talk::start(&[]);
    talk.send("new stratego variant=classic seed=1\nanalyze\nisready\nmove A1-A9\n@asked status");
    let until = |talk: &mut Talk, start: &str| {
        let mut lines = vec![talk.line()];
        while !lines[lines.len() - 1].starts_with(start) {
            lines.push(talk.line());
        }
        lines
    };
    let early = until(&mut talk, "@asked ok");
    assert!(!early.iter().any(|line| line.contains("done=yes")), "{early:?}");
    talk.send("@moved auto level=random");
    let late = until(&mut talk, "@moved ok");
    assert!(late[late.len() - 2].ends_with("done=yes"), "{late:?}");
    assert_eq!(talk.finish(), (Some(0), vec![]));
}

#[test]
fn a_reader_that_goes_away_ends_the_program_quietly() {
    let mut child = spawn(&[] as &[&str]);
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"help\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn echoed_text_cannot_start_a_line_or_move_the_cursor() {
    let script =
        "@\x1b[2J isready\nx\x1b[H\x07\u{85}ok\u{2028}\nload \"a\rok\"\nhelp \u{202e}<b>\n";
    for format in [&[][..], &["--json"]] {
        let output = run(format, script).stdout;
        assert_eq!(output.lines().count(), 4, "{output}");
        assert!(output.chars().all(|c| c == '\n' || c == '\u{fffd}' || (' '..='~').contains(&c)));
        assert!(output.lines().all(|line| line.contains("error")), "{output}");
    }
}

#[test]
fn strict_exits_at_the_first_error_and_a_wrong_call_has_status_two() {
    let failed = run(&["--strict"], "isready\nmove E5\nisready\n");
    assert_eq!((failed.status, failed.stdout.lines().count()), (Some(1), 2));
    assert_eq!(run(&["--strict"], SCRIPT).status, Some(0));
    assert_eq!(run(&["--strcit"], "").status, Some(2));
}
