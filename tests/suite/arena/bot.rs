//! `fogline bot`, at a real server.

use std::fs;

use super::{CLASSIC, LONG_TIMEOUTS, cmd, mock};
use crate::proxy::{Loss, ProxiedServer, until};
use crate::server::{Client, Daemon, field};
use crate::support::{FOGLINE, Talk, run};

const RANDOM: &str = "level=random";

fn bot(address: &str, engine: &str, more: &[&str]) -> Talk {
    let engine = format!("{engine} {LONG_TIMEOUTS}");
    Talk::start(&[&["bot", "--connect", address, "--engine", &engine], more].concat())
}

/// All that a bot still prints, when it ends with `status`.
#[track_caller]
fn rest(bot: Talk, status: i32) -> String {
    let (found, lines) = bot.finish();
    assert_eq!(found, Some(status), "{lines:#?}");
    lines.join("\n")
}

/// A person who has hosted `game`, and is ready.
fn host(server: &Daemon, game: &str) -> (Client, String) {
    let mut host = server.connect();
    let table = field(&host.ok(&format!("host {game} name=Ann")), "table");
    host.ok("ready");
    (host, table)
}

/// What a bot prints of one game against a random one, which hosts it.
fn against_random(game: &str, engine: &str, more: &[&str]) -> String {
    let server = Daemon::start("");
    let mut host = bot(&server.address, RANDOM, &["--game", game, "--games", "1"]);
    until(&mut host, "waiting for an opponent");
    let shown = rest(bot(&server.address, engine, &[&["--join", "t1"], more].concat()), 0);
    assert!(!rest(host, 0).contains("Restarts"));
    shown
}

#[test]
fn two_bots_that_start_together_meet_and_agree_on_the_results() {
    let server = Daemon::start("");
    let start = |engine: &str, name| {
        bot(&server.address, engine, &["--game", CLASSIC, "--games", "4", "--name", name])
    };
    let bots = [start(RANDOM, "one"), start(&mock("bot none"), "two")];
    let [one, two] = bots.map(|bot| rest(bot, 0));
    assert_eq!(one.matches("won against two").count(), two.matches("lost to one").count());
    for shown in [one, two] {
        assert!(
            shown.contains("Played   4") && shown.contains("Endings  fleet-sunk 4\n"),
            "{shown}"
        );
    }
}

#[test]
fn an_outside_engine_follows_every_kind_of_game() {
    let outside = format!("{} {RANDOM}", cmd(FOGLINE, ""));
    for game in [
        "seabattle variant=salvo",
        "seabattle variant=russian first=2",
        "seabattle size=5x5 fleet=C3,P2 names=hit sinks=yes shots=2",
        "stratego variant=duel max-plies=80",
        "stratego variant=mini max-plies=80",
    ] {
        let shown = against_random(game, &outside, &[]);
        assert!(shown.contains("Played   1") && !shown.contains("Restarts"), "{game}: {shown}");
    }
}

#[test]
fn a_ucc_bot_plays_and_is_not_restarted_within_a_game() {
    let game = "stratego variant=classic two-squares=0 chase=no max-plies=60";
    let played = |fault| against_random(game, &format!("{} proto=ucc", mock(fault)), &[]);
    assert!(!played("ucc none").contains("Restarts"));
    assert!(played("ucc illegal").contains("Restarts 1\nEndings  forfeit 1"));
}

#[test]
fn an_engine_that_fails_is_told_the_game_again_and_plays_on() {
    for (fault, complaint) in [("crash", "lost at sea"), ("illegal", "moved illegally")] {
        let shown = against_random(CLASSIC, &mock(&format!("bot {fault}")), &[]);
        assert!(shown.matches(complaint).count() >= 8, "{shown}");
        assert!(shown.contains("Endings  fleet-sunk 1"), "{shown}");
    }
}

#[test]
fn an_engine_that_always_fails_resigns_and_is_stopped_at_last() {
    let server = Daemon::start("");
    let _other = bot(&server.address, RANDOM, &["--game", CLASSIC]);
    let shown = rest(bot(&server.address, &mock("bot refuse"), &["--game", CLASSIC]), 1);
    assert!(shown.contains("won 0, drawn 0, lost 5\nRestarts 15\nEndings  forfeit 5"), "{shown}");
}

#[test]
fn the_engine_is_told_the_tables_clock_and_only_what_its_seat_knows() {
    let (server, folder) = (Daemon::start(""), tempfile::tempdir().unwrap());
    let log = folder.path().join("log");
    let (mut ann, table) = host(&server, "stratego variant=duel seat=2 clock=600+2");
    let layout = field(&ann.ok("setup"), "layout");
    let engine = format!("{} {RANDOM} name=out", cmd(FOGLINE, ""));
    let guest = bot(&server.address, &engine, &["--join", &table, "--log", log.to_str().unwrap()]);
    while !ann.notice().contains("type=move") {}
    ann.ok("resign");
    assert!(rest(guest, 0).contains("t1: won against Ann at ply 1 (resign)"));
    let log = fs::read_to_string(log).unwrap();
    let outline = layout.replace(|symbol| !matches!(symbol, '.' | '/'), "X");
    assert!(log.contains(&format!("1 out > setup seat=2 layout={outline}\n")), "{log}");
    assert!(!log.contains(&layout) && log.contains("1 out > end winner=1 reason=resign"));
    let go = log.lines().find(|line| line.contains("> go ")).unwrap();
    assert!(field(go, "time").parse::<u32>().unwrap() <= 600_000 && field(go, "inc") == "2000");
}

#[test]
fn it_joins_only_a_table_that_suits_and_has_a_host() {
    let server = Daemon::start("");
    let (mut gone, _) = host(&server, CLASSIC);
    gone.ok("leave");
    let _others = ["stratego", "seabattle variant=russian"].map(|game| host(&server, game));
    // It can set up only the classic fleet.
    let classic = mock("bot none");
    for (flags, table, passed_over) in [(&["--game", CLASSIC][..], "t4", 0), (&[], "t5", 2)] {
        let _host = host(&server, CLASSIC);
        let shown = until(&mut bot(&server.address, &classic, flags), "against Ann");
        assert!(
            shown.contains(&format!("{table}: seabattle variant=classic in seat 2")),
            "{shown}"
        );
        assert_eq!(shown.matches("passed over").count(), passed_over);
    }
    let mut any_variant = bot(&server.address, RANDOM, &["--game", "seabattle"]);
    assert_eq!(any_variant.line(), "t3: seabattle variant=russian in seat 2, against Ann");
}

#[test]
fn of_two_hosts_the_later_joins_the_earlier() {
    let server = Daemon::start("");
    let mut ann = server.connect();
    let token = field(&ann.ok(&format!("host {CLASSIC} name=Ann")), "token");
    ann.ok("leave");
    let mut later = bot(&server.address, RANDOM, &["--game", CLASSIC, "--games", "1"]);
    until(&mut later, "t2: seabattle variant=classic in seat 1, waiting");
    ann.ok(&format!("rejoin {token}"));
    assert!(until(&mut later, "against Ann").contains("t2: closed"));
    ann.ok("resign");
    assert!(rest(later, 0).contains("Played   1: won 1"));
}

#[test]
fn a_game_outlives_a_lost_move_a_lost_reply_and_the_server() {
    for loss in [Loss::Move, Loss::ReplyToMove] {
        let mut server = ProxiedServer::open();
        let flags = ["--game", CLASSIC, "--games", "1"];
        let mut one = bot(&server.address, &mock("bot none"), &flags);
        until(&mut one, "waiting for an opponent");
        server.kill();
        until(&mut one, "Reconnecting");
        server.start();
        until(&mut one, "Connected again");
        server.lose_next(loss);
        let two = bot(&server.address, RANDOM, &flags);
        let (one, two) = (rest(one, 0), rest(two, 0));
        assert!(one.contains("Connected again") && !one.contains("Restarts"), "{one}");
        assert!(one.contains("Endings  fleet-sunk 1") && two.contains("Endings  fleet-sunk 1"));
    }
}

#[test]
fn a_table_that_the_server_has_lost_is_not_counted() {
    let mut server = ProxiedServer::open();
    let mut host = bot(&server.address, RANDOM, &["--game", CLASSIC]);
    until(&mut host, "waiting for an opponent");
    server.kill();
    server.data = tempfile::tempdir().unwrap();
    server.start();
    assert!(until(&mut host, "waiting for an opponent").contains("t1: the table is gone"));
}

#[test]
fn it_answers_an_offer_of_a_draw() {
    for (flags, answer) in [(&[][..], "type=draw"), (&["--accept-draws"], "reason=agreed")] {
        let server = Daemon::start("");
        let (mut ann, _) = host(&server, CLASSIC);
        let _guest = bot(&server.address, RANDOM, &[&["--join", "t1"], flags].concat());
        while !ann.notice().contains("type=start") {}
        ann.ok("draw");
        assert!(ann.notice().contains(answer));
    }
}

#[test]
fn it_claims_against_an_opponent_who_has_left_before_or_after_the_start() {
    let server = Daemon::start("--max-absent 100ms");
    let mut host = bot(&server.address, RANDOM, &["--game", CLASSIC, "--games", "1"]);
    until(&mut host, "waiting for an opponent");
    server.connect().ok("join t1");
    until(&mut host, "that seat is free again");
    let mut guest = server.connect();
    guest.ok("join t1 name=Bo");
    guest.ok("ready");
    while !guest.notice().contains("type=move") {}
    drop(guest);
    assert!(rest(host, 0).contains("t1: won against Bo at ply 1 (forfeit)"));
}

#[test]
fn two_bots_play_a_series_of_rematches() {
    let server = Daemon::start("");
    let series = ["--rematch", "100", "--games", "3"];
    let mut host = bot(&server.address, RANDOM, &[&["--game", CLASSIC], &series[..]].concat());
    until(&mut host, "waiting for an opponent");
    let guest = rest(
        bot(&server.address, &mock("bot none"), &[&["--join", "t1"], &series[..]].concat()),
        0,
    );
    assert!(
        guest.contains("t3: seabattle variant=classic in seat 2") && !guest.contains("Restarts"),
        "{guest}"
    );
    assert!(rest(host, 0).contains("Played   3"));
    assert!(server.connect().ok("watch t2").contains("first=2"));
}

#[cfg(unix)]
#[test]
fn a_bot_that_is_stopped_resigns_and_reports() {
    use rustix::process::{Pid, Signal, kill_process};

    let server = Daemon::start("");
    let (mut ann, _) = host(&server, CLASSIC);
    let guest = crate::support::spawn(&["bot", "--connect", &server.address, "--game", CLASSIC]);
    while !ann.notice().contains("type=start") {}
    kill_process(Pid::from_child(&guest), Signal::INT).unwrap();
    let output = guest.wait_with_output().unwrap();
    assert!(
        String::from_utf8(output.stdout).unwrap().contains("Played   1: won 0, drawn 0, lost 1")
    );
    assert_eq!(output.status.code(), Some(0));
    assert!(ann.ok("status").contains("winner=1 reason=resign"));
}

#[test]
fn a_bot_that_cannot_play_says_why_and_takes_no_seat() {
    let server = Daemon::start("");
    let (mut ann, _) = host(&server, CLASSIC);
    for (flags, status, complaint) in [
        (&["--join", "t1", "--engine", "cmd=no-such-program"][..], 1, "cannot start"),
        (&["--join", "t1", "--engine", &mock("bot bad-setup")], 1, "illegal setup"),
        (&["--join", "t1", "--engine", &mock("bot other-game")], 1, "I play chess"),
        (&["--join", "t1", "--engine", "cmd=bot proto=ucc"], 1, "plays only"),
        (&["--join", "t1", "--name", &"n".repeat(65)], 1, "at most 64"),
        (&["--join", "t9"], 1, "no table t9"),
        (&["--join", "t1", "--games", "2"], 2, "one game"),
        (&["--game", "seabatle"], 2, "did you mean seabattle"),
        (&["--game", "seabattle seat=2"], 2, "leave them out"),
        (&["--game", CLASSIC, "--engine", "clock=5"], 2, "give --clock"),
    ] {
        let output = run(&[&["bot", "--connect", &server.address], flags].concat(), "");
        assert_eq!((output.status, output.stdout.as_str()), (Some(status), ""), "{flags:?}");
        assert!(output.stderr.contains(complaint), "{}", output.stderr);
    }
    assert!(!ann.ok("status").contains("name2"));
}
