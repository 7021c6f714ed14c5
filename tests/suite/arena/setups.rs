//! `fogline match --setups`.

use std::fs;

use super::{json, play, without_timings};
use crate::support::{Output, run};

const MINI: &str = "stratego variant=mini max-plies=4";
const ARMIES: [&str; 4] = ["4B8S6/B1F5B", "6S8B4/B5F1B", "48BS6/BF15B", "S4B86/B15FB"];

const SMALL: &str = "seabattle size=4x4 fleet=C3,P2";
const FLEETS: &str = "C:A1-C1,P:D3-D4\nC:B2-B4,P:D1-D2\n";

/// Four paired games from a file with this content.
fn dealt(game: &str, content: impl AsRef<[u8]>, more: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("setups.txt");
    fs::write(&file, content).unwrap();
    let flags = ["--games", "4", "--paired", "--json", "--setups", file.to_str().unwrap()];
    play(game, &["level=random"; 2], &[&flags, more].concat())
}

#[test]
fn each_pair_of_games_has_two_layouts_of_the_file_turned_for_their_seats() {
    let folder = tempfile::tempdir().unwrap();
    let results =
        json(&dealt(MINI, ARMIES.join("\n"), &["--records", folder.path().to_str().unwrap()]));
    assert_eq!(results["setups"]["count"], 4);
    let deal = |game: u32| {
        let record =
            fs::read_to_string(folder.path().join(format!("game-00000{game}.fog"))).unwrap();
        let layout = |start| record.lines().find_map(|line| line.strip_prefix(start)).unwrap();
        let (back, front) = layout("setup seat=2 layout=").split_once('/').unwrap();
        [layout("setup seat=1 layout=").to_owned(), format!("{front}/{back}")]
    };
    assert_eq!((deal(1), deal(3)), (deal(2), deal(4)));
    let all = [deal(1), deal(3)].concat();
    assert!(ARMIES.iter().all(|&army| all.iter().any(|dealt| dealt == army)), "{all:?}");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_match() {
    let clean = without_timings(json(&dealt(SMALL, FLEETS, &[])));
    let wide = format!("\u{feff}{FLEETS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [
        format!("\u{feff}{}", FLEETS.replace('\n', "\r\n")).into_bytes(),
        FLEETS.replace('\n', "\r").into_bytes(),
        wide,
        b"# Andr\xe9's\n\n  p:d4-d3, c:a1-c1  # a corner\n...P/.C.P/.C../.C..".to_vec(),
        b"\"C:A1-C1,P:D3-D4\",\n,\n\"C:B2-B4,P:D1-D2\";\n".to_vec(),
        FLEETS.replace(',', ";").into_bytes(),
        b"\"C:A1-C1\",\"P:D3-D4\"\nC:B2-B4\tP:D1-D2\t\n".to_vec(),
    ] {
        assert_eq!(without_timings(json(&dealt(SMALL, content, &[]))), clean);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_before_any_game() {
    for (game, content, complaint) in [
        (SMALL, format!("{FLEETS}\nC:A1-C1,P:B1-B2"), "setups.txt: line 4: "),
        (SMALL, ARMIES.join("\n"), "setups.txt: line 1: "),
        (MINI, "B1F5B/4B8S6".to_owned(), "the flag must stand on the back row"),
        (MINI, "# none yet\n".to_owned(), "has no layout"),
    ] {
        let output = dealt(game, content, &[]);
        assert_eq!((output.status, output.stdout.as_str()), (Some(2), ""));
        assert!(output.stderr.contains(complaint), "{}", output.stderr);
    }
    assert!(play(SMALL, &["", ""], &["--setups", "any"]).stderr.contains("--paired"));
}

#[test]
fn shards_and_resume_files_of_other_setups_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (file, other) = (folder.path().join("m"), "C:A1-C1,P:D3-D4");
    let file = file.to_str().unwrap();
    json(&dealt(SMALL, FLEETS, &["--resume", file]));
    assert!(dealt(SMALL, other, &["--resume", file]).stderr.contains("its hash of setups"));
    let merged = |second: &str| {
        let shard = |content: &str, shard| dealt(SMALL, content, &["--shard", shard]).stdout;
        fs::write(file, shard(FLEETS, "1/2") + &shard(second, "2/2")).unwrap();
        run(&["match", "--merge", file], "")
    };
    assert!(merged(FLEETS).stdout.contains("Played   4, paired, from 2 setups, in 2 of 2"));
    assert!(merged(other).stderr.contains("its hash of setups"));
}
