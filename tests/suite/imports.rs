//! Other programs' games, and files that come in requests.

use std::fs;

use fogline::stratego::{ImportedGame, Rank};
use fogline::{Code, Ending, Engine, Reason, Request, Seat, Upload};

use crate::support::{engine_after, ok, refusal, run};

fn fixture(name: &str) -> String {
    fs::read_to_string(format!("fixtures/imports/{name}")).unwrap()
}

/// A fixture with the first `old` changed.
fn edited(name: &str, old: &str, new: &str) -> String {
    assert!(fixture(name).contains(old), "{old}");
    fixture(name).replacen(old, new, 1)
}

fn load(bytes: impl Into<Vec<u8>>) -> fogline::game::Result<Engine> {
    let mut engine = Engine::new().without_files();
    engine.execute(Request::Upload(Upload::new("file", bytes))).map(|_| engine)
}

fn status(bytes: impl Into<Vec<u8>>) -> String {
    ok(&mut load(bytes).unwrap(), "status").fields().to_string()
}

fn record(engine: &mut Engine) -> String {
    ok(engine, "record").body().join("\n") + "\n"
}

#[track_caller]
fn assert_refused(bytes: impl Into<Vec<u8>>, code: Code, named: &str) {
    let error = load(bytes).unwrap_err();
    assert!(error.code() == code && error.message().contains(named), "{error:?}");
}

const XML: &str = "classic-resigned.xml";
const LOG: &str = "classic-resigned.log";
const RESULT: &str = r#"type="3" winner="2""#;

#[test]
fn each_file_gives_the_record_beside_it_however_it_was_saved() {
    let paths = fs::read_dir("fixtures/imports").unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.collect();
    assert_eq!(paths.len(), 10);
    for path in paths {
        let expected = fs::read_to_string(path.with_extension("fog")).unwrap();
        let mut engine = engine_after(&format!("load {}", path.display()));
        assert_eq!(record(&mut engine), expected, "{path:?}");
        let text = fs::read_to_string(&path).unwrap();
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.replace('\n', "\r").into_bytes(), windows.into_bytes(), utf16] {
            assert_eq!(record(&mut load(bytes).unwrap()), expected, "{path:?}");
        }
    }
}

#[test]
fn every_result_of_gravon_has_its_ending() {
    for (kind, winner, ending) in [
        (3, 1, "winner=1 reason=resign"),
        (4, 3, "winner=0 reason=agreed"),
        (10, 3, "winner=0 reason=forfeit"),
        (11, 1, "winner=1 reason=time"),
        (12, 3, "winner=0 reason=time"),
        (13, 2, "winner=2 reason=time"),
        (14, 2, "winner=2 reason=forfeit"),
    ] {
        let file = edited(XML, RESULT, &format!(r#"type="{kind}" winner="{winner}""#));
        assert_eq!(status(file), format!("ply=16 state=over {ending}"));
    }
    for (kind, winner, code) in [
        (0, 1, Code::Contradiction),
        (0, 2, Code::Contradiction),
        (1, 1, Code::Contradiction),
        (2, 3, Code::Contradiction),
        (3, 3, Code::BadArgument),
        (5, 1, Code::BadArgument),
    ] {
        let file = edited(XML, RESULT, &format!(r#"type="{kind}" winner="{winner}""#));
        assert_eq!(load(file).unwrap_err().code(), code);
    }
    let won = ImportedGame::from_gravon(&fixture("classic-flag.xml")).unwrap().ending().unwrap();
    let [winner, loser] =
        [won.winner.unwrap(), won.winner.unwrap().other()].map(|it| format!(r#"winner="{it}""#));
    assert_refused(edited("classic-flag.xml", &winner, &loser), Code::Contradiction, "(flag)");
}

#[test]
fn a_side_whose_only_piece_may_have_been_repeating_forfeits() {
    let name = "barrage-last-piece.xml";
    let game = ImportedGame::from_gravon(&fixture(name)).unwrap();
    let file = fixture(name);
    let last_move = file.lines().rfind(|line| line.contains("<move")).unwrap();
    let held = ImportedGame::from_gravon(&edited(name, last_move, "")).unwrap();
    assert_eq!(
        held.ending(),
        game.ending().map(|it| Ending::win(it.winner.unwrap(), Reason::Forfeit))
    );
}

#[test]
fn the_oddities_of_the_archive_are_read() {
    let whole = fixture("classic-flag.xml");
    assert!(whole.contains(r#"source="K"#));
    let with_j = whole.replace(r#"source="K"#, r#"source="J"#);
    assert_eq!(ImportedGame::from_gravon(&with_j), ImportedGame::from_gravon(&whole));
    let named = edited(XML, "Player 1", "M?ller &amp; S&#246;hne");
    let latin1 = named
        .replace("M?", "M\0")
        .bytes()
        .map(|it| if it == 0 { 0xfc } else { it })
        .collect::<Vec<_>>();
    assert_eq!(status(latin1), status(fixture(XML)));

    let game = |inside: &str| {
        format!(
            r#"<stratego><game type="classicfree">{inside}<result {RESULT}/></game></stratego>"#
        )
    };
    let scattered = format!(r#"<field content="{}"/>"#, "DP".repeat(50));
    for given_up in [game(""), game(&scattered)] {
        assert_eq!(status(given_up), "ply=0 state=over winner=2 reason=resign");
    }
    let step = r#"<move source="A4" target="A5"/>"#;
    assert_refused(game(&(scattered + step)), Code::Unsupported, "free setup");
    assert_refused(game(step), Code::BadArgument, "no <field>");
    let lightning = edited(XML, "classicfree", "ultimate lightning");
    assert_refused(lightning, Code::Unsupported, "ultimate lightning");
}

/// A Gravon file whose field has these rows, from row 1 up.
fn gravon_game(kind: &str, rows: &str, rest: &str) -> String {
    let field = rows.replace(' ', "");
    format!(r#"<stratego><game type="{kind}"><field content="{field}"/>{rest}</game></stratego>"#)
}

#[test]
fn a_duell_may_use_the_fourth_row_and_a_free_game_any_square() {
    let duell = "AAAAAAAAAA AAAAAAAAAA AAAAEECKLA BMBDAAAAAD AA__AA__AA \
        AA__AA__AA PPQQOAAAAY AAAAAAAWXN AAAAAAAAAN AAAAAAAAAA";
    let free = "AAAAAAAAAA AAAAAAAAAA AAAAAAAAAA AAAAAAAAAD AA__BM__AA \
        AA__AA__AY AAAAAAAAAA AAAAAAAAAA AAAAAAAAAA PAAAAAAAAA";
    for (kind, rows, target) in [("duell", duell, "K7"), ("classicfree", free, "K6")] {
        let rest = format!(r#"<move source="K4" target="{target}"/><result type="1" winner="1"/>"#);
        let file = gravon_game(kind, rows, &rest);
        assert_eq!(status(file.clone()), "ply=1 state=over winner=1 reason=flag");

        // A seat is not told that a piece beyond the usual rows has moved, and its record loads.
        let game = ImportedGame::from_gravon(&file).unwrap();
        let mut start = game.position().clone();
        start.undo();
        assert!(start.pieces(Seat::Two).all(|piece| !piece.moved));
        let beliefs = start.view(Seat::One).beliefs();
        assert!(beliefs.chance(target.replace('K', "J").parse().unwrap(), Rank::Flag) > 0.0);
        assert_eq!(start.to_string().parse(), Ok(start));
    }
    let shuttle = [("K4", "K3"), ("A:", "A9")]
        .map(|(from, to)| format!(r#"<move source="{from}" target="{to}"/>"#));
    let held =
        gravon_game("classicfree", free, &(shuttle.concat() + r#"<result type="0" winner="1"/>"#));
    assert_eq!(status(held), "ply=2 state=over winner=1 reason=forfeit");
    let conceded = gravon_game("duell", duell, r#"<result type="4" winner="2"/>"#);
    assert_eq!(status(conceded), "ply=0 state=over winner=2 reason=resign");
    assert_refused(gravon_game("duell", free, ""), Code::BadLayout, "RED's setup");
}

#[test]
fn hostile_or_broken_xml_is_refused() {
    let laughs = r#"<!DOCTYPE stratego [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><stratego>"#;
    let attributes: String = (0..50_000).map(|it| format!(" a{it}=''")).collect();
    for (old, new, code, named) in [
        ("<stratego>", laughs, Code::Denied, "line 2: a game file may have no DTD"),
        ("Player 1", "&b;", Code::Denied, "&b;"),
        ("classicfree", "&b;", Code::Syntax, "line 3"),
        ("Player 1", &"<a>".repeat(300_000), Code::TooLong, "16 deep"),
        (" id=", &(attributes + " id="), Code::TooLong, "16 attributes"),
        ("</stratego>", "", Code::Syntax, "breaks off"),
        ("</stratego>", "</strat", Code::Syntax, "tag not closed"),
        ("</player>", "</playa>", Code::Syntax, "</playa>"),
        ("Player 1", "Tom & Ann", Code::Syntax, "`;` not found"),
        ("</game>", r#"</game><game type="classic"/>"#, Code::BadArgument, "second <game>"),
        ("__", "_", Code::BadLayout, "has 99"),
        ("__", "_Z", Code::BadLayout, "Z on D5"),
        ("M", "D", Code::Unsupported, "RED's Scout on I4 is one too many"),
    ] {
        assert_refused(edited(XML, old, new), code, named);
    }
}

#[test]
fn a_faulty_move_is_reported_with_its_number() {
    let third =
        |step: &str| edited(XML, r#"<move id="3""#, &format!(r#"<move {step}/><move id="3""#));
    assert_refused(third(r#"source="A1" target="C3""#), Code::IllegalMove, "move 3 (A1-C3)");
    assert_refused(third(r#"source="A1" target="L3""#), Code::BadSquare, "line 7: move 3: L3");
    assert_refused(third(r#"source="A1""#), Code::Syntax, "move 3: <move> needs target=");

    let log = fixture(LOG);
    let with_line = |index, new: &str| {
        let lines = log.lines().enumerate().map(|(at, line)| if at == index { new } else { line });
        lines.collect::<Vec<_>>().join("\n")
    };
    assert_refused(
        with_line(12, "2 RED: 0 0 DOWN OK"),
        Code::IllegalMove,
        "line 13: move 3 (A1-A2)",
    );
    assert_refused(
        with_line(12, "2 RED: 0 0 UP ILLEGAL"),
        Code::IllegalMove,
        "move 3: the log goes on",
    );
    assert_refused(with_line(12, ""), Code::NotYourTurn, "move 3: RED's turn 2 is missing");
    let (index, strike) = log.lines().enumerate().find(|it| it.1.contains("DIES")).unwrap();
    let (step, _) = strike.split_once("DIES").unwrap();
    for verdict in ["OK", "VICTORY_FLAG", "KILLS s F", "DIES 9 1"] {
        let lie = with_line(index, &format!("{step}{verdict}"));
        assert_refused(lie, Code::Contradiction, &format!("move {} (", index - 9));
    }
    assert_eq!(status(log.replace(' ', "\u{a0}").replace('\'', "\u{2019}")), status(log.clone()));
    assert_refused(log.replace("Game", "\x1b[1mGame"), Code::Syntax, "line 28");
    assert_refused(log.repeat(2), Code::BadArgument, "one game");
}

#[test]
fn every_ending_of_the_manager_is_read() {
    let log = fixture(LOG);
    let (moves, _) = log.split_once("9 RED").unwrap();
    let false_second =
        "SIGPIPE - Broken pipe\nGame ends on BLUE's turn - REASON: Internal controller error";
    for (reply, reason, ending) in [
        ("", "Response timeout after 2.000000 seconds.", "2 reason=time"),
        ("NO_MOVE", "Unintelligable response", "2 reason=forfeit"),
        ("0 0 UP OK ILLEGAL", "Selected unit cannot move that way", "2 reason=forfeit"),
        ("12 0 UP ILLEGAL", "Coords outside board", "2 reason=forfeit"),
        ("", "Game declared a draw after 9 turns", "0 reason=limit"),
    ] {
        let end = format!("9 RED: {reply}\nGame ends on RED's turn - REASON: {reason}");
        let file = format!("{moves}{end}\n{false_second}\n");
        assert_eq!(status(file), format!("ply=16 state=over winner={ending}"));
    }
    let red = log.lines().take(6).collect::<Vec<_>>().join("\n");
    let bad = "Game ends in the SETUP phase - REASON: An illegal setup was made by";
    let game = ImportedGame::from_ucc_log(&format!("{red}\nINVALID!\n{bad} BLUE")).unwrap();
    assert_eq!(game.ending(), Some(Ending::win(Seat::One, Reason::Forfeit)));
    assert_eq!(status(format!("{bad} BOTH players")), "ply=0 state=over winner=0 reason=forfeit");
    assert_refused(red, Code::BadArgument, "no setup for BLUE");
}

#[test]
fn a_log_that_breaks_off_loads_as_far_as_it_goes() {
    let log = fixture(LOG);
    let whole: Vec<_> = ImportedGame::from_ucc_log(&log).unwrap().position().history().collect();
    for end in log.find("1 RED").unwrap()..log.find("9 RED").unwrap() {
        let game = ImportedGame::from_ucc_log(&log[..end]).unwrap();
        let lines = log[..=end].matches('\n').count() - 10;
        assert!(game.position().history().eq(whole[..lines].iter().copied()), "{}", &log[..end]);
        assert_eq!(game.ending(), None);
    }
}

#[test]
fn a_file_that_is_no_game_is_told_so() {
    let list = b"new shoes\nmove the sofa\nmove 2 boxes\nset of knives\n";
    for bytes in [&b""[..], b"\xff\xd8\xff\xe0\0\x10JFIF\0", list, b"<!DOCTYPE html><html></html>"]
    {
        assert_refused(bytes, Code::BadArgument, "file is not a game record");
        assert_refused(bytes, Code::BadArgument, "Gravon archive, and logs of the UCC manager");
    }
}

#[test]
fn a_file_is_sent_in_parts_up_to_a_limit() {
    // "new stratego", and " variant=duel".
    let (first, last) = ("data=bmV3IHN0cmF0ZWdv more=yes", "data=IHZhcmlhbnQ9ZHVlbA==");
    let mut engine = engine_after(&format!("new seabattle; load a {first}"));
    assert!(record(&mut engine).contains("new seabattle"));
    assert_eq!(ok(&mut engine, &format!("load a {last}")).fields().text("variant"), Some("duel"));
    refusal(
        &format!("new seabattle; load a {first}"),
        &format!("load b {last}"),
        Code::BadArgument,
    );
    refusal("new seabattle", "load a data=?", Code::BadArgument);
    refusal("new seabattle", "load a more=yes", Code::BadArgument);

    let mut part = Upload::new("a", vec![b' '; 1 << 19]);
    part.more = true;
    let sent = [(); 3]
        .map(|()| engine.execute(Request::Upload(part.clone())).map_err(|it| it.code()).err());
    assert_eq!(sent, [None, None, Some(Code::TooLong)]);
}

#[test]
fn only_a_draw_is_agreed() {
    let mut engine = engine_after("new seabattle; end winner=0 reason=agreed");
    assert!(record(&mut engine).starts_with("# fogline record 2\n"));
    ok(&mut engine, "undo");
    assert!(record(&mut engine).starts_with("# fogline record 1\n"));
    refusal("new seabattle", "end winner=1 reason=agreed", Code::BadArgument);
}

#[test]
fn a_review_of_several_files_goes_on_past_a_bad_one() {
    let files =
        [&format!("fixtures/imports/{LOG}"), "Cargo.toml", "fixtures/imports/duel-agreed.xml"];
    let review = |flags: &[&str]| run(&[&["review", "--nodes", "50"], flags, &files].concat(), "");
    let output = review(&[]);
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("Cargo.toml is not a game record"), "{output:?}");
    let headings: Vec<_> = output.stdout.lines().filter(|line| line.starts_with("==")).collect();
    assert_eq!(headings, [files[0], files[2]].map(|file| format!("== {file} ==")));
    let json = review(&["--json"]).stdout;
    let named = json.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let named: Vec<_> = named.map(|review| review["file"].clone()).collect();
    assert_eq!(named, [files[0], files[0], files[2], files[2]]);
}

#[test]
#[ignore = "needs the sample games, which are not part of the crate"]
fn the_public_samples_replay_to_their_results() {
    for (name, ply) in [("barrage-2006.1-1181.xml", 65), ("ucc-manager.log", 243)] {
        let file = fs::read(format!("../shared/data/games/{name}")).unwrap();
        assert_eq!(status(file), format!("ply={ply} state=over winner=1 reason=no-moves"));
    }
}
