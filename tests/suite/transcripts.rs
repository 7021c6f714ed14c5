//! The golden transcripts, and the runner that replays them.

use std::fs;

use crate::support::{FOGLINE, Output, run};

/// Runs `fogline test` on one transcript, and gives its text afterwards too.
pub fn replay(flags: &[&str], text: impl AsRef<[u8]>) -> (Output, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.transcript");
    fs::write(&path, text).unwrap();
    let output = run(&[&["test", path.to_str().unwrap()], flags].concat(), "");
    (output, String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned())
}

pub fn passes(flags: &[&str], text: impl AsRef<[u8]>) -> bool {
    let (output, _) = replay(flags, text);
    assert!(matches!(output.status, Some(0 | 1)), "{output:?}");
    output.status == Some(0)
}

#[test]
fn the_fixtures_pass() {
    let output = run(&["test", "fixtures"], "");
    assert_eq!(output.status, Some(0), "{}{}", output.stdout, output.stderr);
}

#[test]
fn a_mismatch_is_shown_with_its_file_and_line() {
    let (output, _) = replay(&[], "# a game\n> new stratego\nok\n\n> status\nok ply=7\n");
    let diff =
        "my game.transcript:6: after > status\n- ok ply=7\n+ ok ply=0 state=playing turn=1\n";
    assert!(output.stdout.contains(diff) && output.status == Some(1), "{output:?}");
}

#[test]
fn only_exact_compares_what_a_later_release_may_change() {
    for text in [
        "> new stratego\nok seed=* game=stratego\n",
        "> nonsense\nerror unknown-command in older words\n",
        "> new stratego seed=1\nok\n> analyze\nok\ninfo nodes=0\n> stop\nok\n",
        "> help\n| ...\nok\n",
        "$ fogline --json\n> new stratego\n{\"ok\":true,\"seed\":\"*\"}\n",
    ] {
        assert!(passes(&[], text) && !passes(&["--exact"], text), "{text}");
    }
    assert!(passes(&["--exact"], "> isready\n> @1 isready\nok\n@1 ok\n> # nothing\n> quit\nok"));
}

#[test]
fn a_reply_too_many_or_too_few_fails() {
    for wrong in [
        "> isready\n",
        "> isready\nok\nok\n",
        "> help\nok\n",
        "> quit\nok\n> isready\nok",
        "ok",
        "",
    ] {
        assert!(!passes(&[], wrong), "{wrong}");
    }
}

#[test]
fn a_transcript_may_have_crlf_a_bom_or_utf16() {
    let text = "\u{feff}# fine\r\n> isready \r\nok ";
    assert!(passes(&[], text));
    assert!(passes(&[], text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()));
}

#[test]
fn bless_rewrites_what_differs_and_keeps_the_rest() {
    let old = "# why\n> isready\n> new stratego\n# any seed\nok seed=* ply=5\n\n> status\nok turn=1\n\
               > perft 40\n> stop\n> moves from=A1\n| gone\nok\n";
    let (output, new) = replay(&["--bless"], old);
    assert_eq!(output.status, Some(0), "{output:?}");
    let start = "# why\n> isready\nok\n> new stratego\n# any seed\n\
                 ok game=stratego variant=solo seed=* ply=0 state=playing turn=1\n\n\
                 > status\nok turn=1\n> perft 40\n> stop\nerror busy ";
    assert!(new.starts_with(start) && !new.contains("gone"), "{new}");
    assert!(passes(&[], &new));
    assert_eq!(replay(&["--bless"], &new).1, new);
}

#[test]
fn wildcards_stand_for_text_and_for_any_error() {
    let text = "> new stratego seed=1\nok game=strat[..]\n> board\n| [..]1 2[..]5\n| ...\nok\n\
                > mvoe\nerror *\n";
    assert!(passes(&[], text) && !passes(&["--exact"], text));
    for (right, wrong) in [("strat[..]", "sea[..]"), ("2[..]5", "2[..]6"), ("mvoe", "isready")] {
        assert!(!passes(&[], text.replace(right, wrong)), "{wrong}");
    }
    assert!(passes(
        &[],
        "$ fogline play stratego --seed 1\n...\n[..] «qq»\n...\n[..]forfeit[..]\n...\n"
    ));
}

#[test]
fn bless_keeps_every_wildcard_that_still_matches() {
    let file = |body| format!("> new stratego\nok seed=*\n> board\n{body}ok\n> mvoe\nerror *\n");
    for (old, new) in [
        ("| ...\n| wrong\n", "| ...\n"),
        ("| wrong\n| ...\n", "| ...\n"),
        ("| [..]\n| wrong\n| ...\n", "| [..]\n| ...\n"),
        ("| [..] 3 4 6\n| ...\n", "| [..] 3 4 5\n| ...\n"),
    ] {
        let (output, blessed) = replay(&["--bless"], file(old));
        assert_eq!((output.status, blessed), (Some(0), file(new)), "{output:?}");
    }
    let (_, blessed) = replay(&["--bless"], "> new stratego\nok game=s[..] variant=x[..] seed=*\n");
    assert!(blessed.contains("ok game=s[..] variant=solo seed=* "), "{blessed}");
}

#[test]
fn a_blessed_file_passes_or_the_user_is_told_what_varies() {
    for (text, seed) in
        [("> new stratego\n", "seed=*"), ("$ fogline --json\n> new stratego\n", r#""seed":"*""#)]
    {
        let (output, blessed) = replay(&["--bless"], text);
        let told = format!(":{}: the seed differs from run to run", blessed.lines().count());
        assert!(output.status == Some(0) && output.stdout.contains(&told), "{output:?}");
        assert!(blessed.contains(seed) && passes(&[], &blessed), "{blessed}");
    }
    assert!(replay(&["--bless"], "> new stratego seed=7\n").1.contains(" seed=7 "));

    let random = "> new stratego variant=classic\n> board\n";
    for flags in [&["--bless"][..], &["--bless", "--exact"]] {
        let (output, _) = replay(flags, random);
        let told = ["the output differs from run to run", ": after > board\n"];
        assert!(told.iter().all(|text| output.stdout.contains(text)), "{output:?}");
        assert_eq!(output.status, Some(1));
    }
}

#[test]
fn a_merge_conflict_is_refused_with_its_line() {
    for (text, line) in [
        ("> isready\n<<<<<<< HEAD\nok\n=======\nok a=1\n>>>>>>> theirs\n", 2),
        ("> isready\nok\n>>>>>>>\r\n", 3),
        ("<<<<<<< HEAD\n$ fogline play\n", 1),
        ("$ program\nHi\n||||||| base\n", 3),
    ] {
        let (output, kept) = replay(&["--bless"], text);
        let told = format!("line {line}: this is the mark of a merge conflict");
        assert!(output.stdout.contains(&told), "{output:?}");
        assert_eq!((output.status, kept.as_str()), (Some(1), text));
    }
}

#[test]
fn requests_from_a_pipe_are_recorded_with_their_replies() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.transcript");
    let input = "\u{feff}# why\r\nnew stratego\r\nmvoe\r\nquit\r\nunread\r\n";
    let output = run(&["test", "--record", path.to_str().unwrap()], input);
    assert!(output.status == Some(0) && output.stdout.contains("ok game=stratego"), "{output:?}");
    let text = fs::read_to_string(path).unwrap();
    assert!(text.starts_with("$ fogline\n# why\n> new stratego\nok game=stratego "), "{text}");
    assert!(text.ends_with("> quit\nok\n") && passes(&[], &text), "{text}");
}

#[test]
fn no_flag_overwrites_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, name) in [("--record", "game.py"), ("--junit", "a.transcript")] {
        let path = folder.path().join(name);
        fs::write(&path, "precious").unwrap();
        let output = run(&["test", flag, path.to_str().unwrap(), "fixtures"], "");
        assert!(output.status == Some(2) && output.stderr.contains(name), "{output:?}");
        assert_eq!(fs::read_to_string(path).unwrap(), "precious");
    }
}

#[test]
fn results_are_written_as_json_and_junit() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a&b.transcript"), "> isready\nok\n").unwrap();
    fs::write(folder.path().join("c.transcript"), "> isready\n</failure>\x1b\u{ffff}\n").unwrap();
    let junit = folder.path().join("reports/results.xml");
    let flags = ["--json", "--junit", junit.to_str().unwrap()];
    let results = |arguments: &[&str]| {
        let output = run(arguments, "");
        assert_eq!(output.status, Some(1), "{output:?}");
        let json: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
        (json, fs::read_to_string(&junit).unwrap())
    };

    let (json, xml) = results(&[&["test", folder.path().to_str().unwrap()], &flags[..]].concat());
    assert!(json["passed"] == 1 && json["failed"] == 1 && json["cases"][0]["status"] == "passed");
    assert!(json["cases"][1]["details"].as_str().unwrap().ends_with("\n+ ok"), "{json}");
    for part in
        [r#"tests="2" failures="1""#, "a&amp;b.transcript", "- &lt;/failure&gt;\u{fffd}\u{fffd}\n"]
    {
        assert!(xml.contains(part), "{xml}");
    }

    let (json, xml) = results(&[&["check"], &flags[..], &[FOGLINE, "--wrong"]].concat());
    assert!(json["cases"][0]["name"] == "bot: hello is answered" && json["failed"] == 1, "{json}");
    assert!(xml.contains("<failure") && xml.contains("fault: the engine exited"), "{xml}");
}

#[test]
fn a_dialogue_is_blessed_from_its_entries_alone() {
    let (_, blessed) = replay(&["--bless"], "$ fogline play stratego --seed 1\n# gives up\n«qq»\n");
    assert!(blessed.contains("forfeit") && blessed.contains("# gives up\n"), "{blessed}");
    assert!(passes(&["--exact"], &blessed));
    let line = blessed.lines().position(|line| line.contains("forfeit.")).unwrap_or_default() + 1;
    let (output, _) = replay(&[], blessed.replace("forfeit.", "triumph."));
    assert!(output.stdout.contains(&format!(".transcript:{line}: after ")), "{output:?}");

    let unasked = "$ fogline play stratego --seed 1\n«qq»\n«n»\n«more»\n";
    let (output, kept) = replay(&["--bless"], unasked);
    assert_eq!((output.status, kept.as_str()), (Some(1), unasked));
}

#[test]
fn another_engine_can_be_tested() {
    let json = format!("'{FOGLINE}' --json");
    assert!(passes(&["--engine", &json], "> isready\n{\"ok\":true}\n"));
    let (output, _) = replay(&["--engine", &format!("'{FOGLINE}' --wrong")], "> isready\n");
    assert!(output.stdout.contains("the engine exited") && output.status == Some(1), "{output:?}");
    assert!(!passes(&["--engine", "no-such-program"], "> isready\nok\n"));
}

#[test]
fn an_engine_that_ends_early_fails_and_is_not_blessed() {
    let cut_short = "$ fogline --strict\n> mvoe\n> new seabattle\nok seed=*\n";
    let (output, kept) = replay(&["--bless"], cut_short);
    assert!(output.stdout.contains("before it answered line 3"), "{output:?}");
    assert_eq!((output.status, kept.as_str()), (Some(1), cut_short));
}

#[test]
fn a_hung_engine_fails_and_is_not_blessed() {
    let endless = "> new stratego variant=classic\n> perft 40\n";
    let (output, kept) = replay(&["--bless", "--timeout", "1"], endless);
    assert!(output.stdout.contains("did not answer in time"), "{output:?}");
    assert_eq!((output.status, kept.as_str()), (Some(1), endless));
}

#[test]
#[cfg(unix)]
fn an_exit_status_is_seen_even_if_sigchld_was_inherited_as_ignored() {
    let script = r#"trap '' CHLD; exec "$0" test fixtures/protocol/forfeit.transcript"#;
    let output = std::process::Command::new("bash").args(["-c", script, FOGLINE]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn nothing_to_test_is_a_usage_error() {
    for path in ["no-such-folder", "src"] {
        let output = run(&["test", path], "");
        assert!(output.status == Some(2) && output.stderr.contains(path), "{output:?}");
    }
}
