//! `save` and `load`, and the records that earlier releases wrote.

use std::fs;
use std::path::Path;

use fogline::{Code, Engine};

use crate::support::{engine_after, refusal, run};

const GAME: &str = "new seabattle variant=classic seed=3; auto plies=9 level=random";

fn naming(command: &str, path: &Path) -> String {
    format!("{command} \"{}\"", path.display())
}

#[test]
fn a_saved_game_loads_however_an_editor_saved_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game #1.fog");
    let mut engine = engine_after(&format!("{GAME}; commit; resign; {}", naming("save", &path)));
    let text = fs::read_to_string(&path).unwrap();
    let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [text.replace('\n', "\r").into_bytes(), text.into_bytes(), windows.into_bytes(), utf16]
    {
        fs::write(&path, bytes).unwrap();
        assert_eq!(engine_after(&naming("load", &path)).send("record"), engine.send("record"));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_bad_record_is_refused_whole_and_its_line_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.fog");
    for (text, code, named) in [
        ("# fogline record 1\nnew seabattle\nmove E5\nmove K1\n", Code::BadSquare, "line 4"),
        ("new seabattle\nsave other.fog\n", Code::Denied, "line 2"),
        ("new seabattle\nnew stratego\n", Code::Denied, "line 2"),
        ("# fogline record 3\nnew seabattle\n", Code::Unsupported, "format 3"),
        ("move E5\n", Code::NoGame, "line 1"),
        ("# fogline record 1\n", Code::BadArgument, "no new line"),
        ("nwe seabattle\nmove E5\n", Code::UnknownCommand, "line 1"),
        ("new seabatle\n", Code::BadArgument, "did you mean seabattle"),
    ] {
        fs::write(&path, text).unwrap();
        let message = refusal(GAME, &naming("load", &path), code);
        assert!(message.contains("bad.fog") && message.contains(named), "{message}");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_an_io_error() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("no folder").join("game.fog");
    for path in [&missing, folder.path()] {
        for command in ["save", "load"] {
            refusal(GAME, &naming(command, path), Code::Io);
        }
    }
}

#[test]
fn a_seats_record_has_neither_the_other_setup_nor_the_seed() {
    let mut engine = engine_after(GAME);
    let hidden = engine.send("setup seat=2").unwrap().fields().text("layout").unwrap().to_owned();
    let whole = engine.send("record").unwrap().body().join("\n");
    let own = engine.send("record seat=1").unwrap().body().join("\n");
    assert!(whole.contains(&hidden) && whole.contains("seed=3"));
    assert!(!own.contains(&hidden) && !own.contains("seed"), "{own}");
}

#[test]
fn every_record_of_every_format_opens_whole() {
    for format in [1, 2] {
        let mut opened = 0;
        for entry in fs::read_dir(format!("fixtures/records-{format}")).unwrap() {
            let path = entry.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            let mut engine = Engine::new();
            engine.send(&naming("load", &path)).unwrap();
            let rewritten = engine.send("record").unwrap();
            assert_eq!(rewritten.body()[0], format!("# fogline record {format}"), "{path:?}");
            // The `new` line may gain keys in a later release; all that follows it must stay.
            assert_eq!(rewritten.body()[2..], text.lines().skip(2).collect::<Vec<_>>(), "{path:?}");
            assert_eq!(run(&["--strict"], text).status, Some(0), "{path:?}");
            opened += 1;
        }
        assert!(opened >= 5);
    }
}

#[test]
fn a_game_that_format_1_can_hold_stays_in_it() {
    for script in [
        "new seabattle solo=no sinks=yes size=\"4 x 4\" fleet=3,2; setup layout=1110/0000/0001/0001",
        "new stratego variant=mini; setup layout=7B3S5/B10F6B; end winner=0 reason=agreed; undo",
    ] {
        let record = engine_after(script).send("record").unwrap().body().join("\n");
        assert!(record.starts_with("# fogline record 1\n"), "{record}");
        assert!(!record.contains("solo") && !record.contains("sinks"), "{record}");
    }
}
