//! The golden transcripts, and the runner that replays them.

use std::fs;

use crate::support::{FOGLINE, Output, run};

/// Runs `fogline test` on one transcript, and gives its text afterwards too.
fn replay(flags: &[&str], text: impl AsRef<[u8]>) -> (Output, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.transcript");
    fs::write(&path, text).unwrap();
    let output = run(&[&["test", path.to_str().unwrap()], flags].concat(), "");
    (output, String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned())
}

fn passes(flags: &[&str], text: impl AsRef<[u8]>) -> bool {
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
