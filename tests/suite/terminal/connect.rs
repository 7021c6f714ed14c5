//! `fogline play --connect`, against a real server behind a proxy that can drop the connection.

use tempfile::TempDir;

use super::{SMALL, arguments, assert_refused, assert_shows, screen, screen_of};
use crate::proxy::{Loss, ProxiedServer, until};
use crate::server::Daemon;
use crate::support::Talk;

const GUEST: &str = "--name Bo --layout C:B2-B4,P:D1-E1";

impl ProxiedServer {
    fn player(&self, flags: &str) -> Talk {
        Talk::start(&arguments(flags, &["--connect", &self.address]))
    }

    /// Ann and Bo at a game of Sea Battle, in which Ann is on turn.
    fn pair(&self) -> (Talk, Talk) {
        let mut ann = self.player(&format!("{SMALL} --name Ann"));
        until(&mut ann, "Waiting for an opponent");
        let mut bo = self.player(&format!("{GUEST} --join t1"));
        until(&mut bo, "Ann is to move");
        until(&mut ann, "Player: 2");
        (ann, bo)
    }
}

fn enter(player: &mut Talk, entries: &str) {
    entries.split(';').for_each(|entry| player.send(entry));
}

#[test]
fn two_people_meet_in_the_list_and_play_sea_battle_to_its_end() {
    let server = ProxiedServer::open();
    let mut ann = server.player(&format!("{SMALL} --name Ann --clock 3600+5"));
    assert_shows(&until(&mut ann, "Waiting for an opponent"), "--join t1");
    let mut bo = server.player(GUEST);
    enter(&mut bo, "t9;t1;A1;A1;hint;undo;A2;A3;A4");
    enter(&mut ann, "D1;E1;B2;B3;B4");

    let won = until(&mut ann, "Congratulations");
    for text in ["Bo has joined", "Your opponent fires at A1: a hit!", "Time left: you "] {
        assert_shows(&won, text);
    }
    let lost = until(&mut bo, "GAME OVER");
    for text in ["Ann, clock 3600+5", "fired at already", "no hints", "no move is taken back"] {
        assert_shows(&lost, text);
    }
    let (hidden, last) = lost.rsplit_once("PRIMARY").unwrap();
    assert!(!hidden.contains(" X [C][C]") && last.contains(" X [C][C]"), "{lost}");
    assert_eq!([ann, bo].map(|player| player.finish().0), [Some(0); 2]);
}

#[test]
fn two_people_arrange_their_armies_and_play_stratego() {
    let server = ProxiedServer::open();
    let mut red = server.player("stratego --layout 78S46/BFBB2");
    enter(&mut red, "host;D1-C1");
    until(&mut red, "Waiting for an opponent");
    let mut blue = server.player("--join t1");
    enter(&mut blue, "BFBB2/78S46;B1 B4;ready;B1;C1");
    assert_shows(&until(&mut blue, "captures"), "RED's piece moves from D1 to C1.");
    until(&mut red, "BLUE's Major (4) captures RED's Sergeant (7).");
    red.send("QQ");
    until(&mut blue, "Congratulations! RED gives up");
}

#[test]
fn the_engine_plays_hints_and_reviews_at_a_table() {
    let server = ProxiedServer::open();
    let flags = format!("{SMALL} --level random --assist --connect {}", server.address);
    let shown = screen(&flags, "hint;A1;B1;qq;y");
    assert_shows(&shown, "The engine would fire at");
    assert_eq!(shown.matches("Your opponent fires at").count(), 2, "{shown}");
    assert_shows(shown.split_once("You forfeit").unwrap().1, "B1");
}

#[test]
fn against_the_engine_a_turn_is_taken_back_and_the_game_played_again() {
    let server = ProxiedServer::open();
    let flags = format!("{SMALL} --level random --connect {}", server.address);
    let shown = screen(&flags, "undo;draw;rematch;A1;undo;A1;A1;qq;rematch;B1");
    for text in
        ["no turn to take back", "agrees to no draw", "must wait until", "has been taken back"]
    {
        assert_shows(&shown, text);
    }
    assert_eq!(shown.matches("A1 has been fired at already").count(), 1, "{shown}");
    let rematch = shown.split_once("at table t2").unwrap().1;
    assert!(rematch.find("Your opponent fires").unwrap() < rematch.find("You fire at B1").unwrap());
}

#[test]
fn a_script_is_told_of_an_offer_and_accepts_it_by_name() {
    let server = Daemon::start("");
    let mut ann = server.connect();
    ann.ok("host seabattle size=5x4 fleet=C3,P2 name=Ann");
    ann.ok("ready");
    let mut bo = Talk::start(&arguments(GUEST, &["--connect", &server.address, "--join", "t1"]));
    until(&mut bo, "Ann is to move");
    ann.ok("draw");
    until(&mut bo, "Ann offers a draw: type draw");
    ann.ok("move A1");
    bo.send("draw");
    while !ann.notice().contains("reason=agreed") {}
}

#[test]
fn on_a_clock_an_offer_is_not_waited_on() {
    let server = Daemon::start("");
    let mut ann = server.connect();
    ann.ok("host seabattle size=5x4 fleet=C3,P2 seat=2 clock=14");
    ann.ok("ready");
    let mut bo = Talk::start(&arguments(GUEST, &["--connect", &server.address, "--join", "t1"]));
    enter(&mut bo, "draw;A1");
    assert_shows(&until(&mut bo, "You fire at A1"), "The offer stands");
}

#[test]
fn a_guest_and_a_host_cancel() {
    let server = ProxiedServer::open();
    let mut ann = server.player(&format!("{SMALL} --name Ann"));
    let waiting = until(&mut ann, "Waiting for an opponent");
    let mut bo = server.player("--join t1 --name Bo");
    until(&mut ann, "Bo has joined");
    bo.send("cancel");
    assert_shows(&bo.finish().1.join("\n"), "You have given up the seat.");
    until(&mut ann, "has given up the seat");
    let rejoin = waiting.lines().find(|line| line.contains("--rejoin")).unwrap();
    let cancel: Vec<_> = rejoin.split_whitespace().skip(1).chain(["--cancel"]).collect();
    assert_shows(&screen_of(&cancel, ""), "The table has been removed.");
    let (status, last) = ann.finish();
    assert!(status == Some(1) && !last.concat().contains("seat is kept"), "{last:?}");
}

#[test]
fn a_move_is_played_once_whichever_line_is_lost() {
    let server = ProxiedServer::open();
    let (mut ann, mut bo) = server.pair();
    for (loss, target, answer) in [(Loss::Move, "D1", "A2"), (Loss::ReplyToMove, "B2", "A3")] {
        server.lose_next(loss);
        ann.send(target);
        bo.send(answer);
        let shown = until(&mut ann, &format!("Your opponent fires at {answer}"));
        assert_shows(&shown, "Connected again");
        assert_eq!(shown.matches(&format!("You fire at {target}: a hit!")).count(), 1, "{shown}");
        until(&mut bo, &format!("Your opponent fires at {target}: a hit!"));
    }
}

#[test]
fn both_players_carry_on_after_the_server_is_killed() {
    let mut server = ProxiedServer::open();
    let (mut ann, mut bo) = server.pair();
    server.kill();
    ann.send("D1");
    until(&mut ann, "Reconnecting");
    until(&mut bo, "Reconnecting");
    server.start();
    until(&mut bo, "Your opponent fires at D1: a hit!");
    bo.send("E4");
    until(&mut ann, "Your opponent fires at E4: a hit!");
}

#[test]
fn a_player_returns_by_token_or_by_saved_file() {
    let server = ProxiedServer::open();
    let file = server.data.path().join("game.fog").to_str().unwrap().to_owned();
    let flags = format!("{SMALL} --level random --connect {}", server.address);
    let left = screen_of(&arguments(&flags, &["--save", &file]), "A1");
    let rejoin = left.lines().find(|line| line.contains("--rejoin")).unwrap();
    let by_token = screen_of(&rejoin.split_whitespace().skip(1).collect::<Vec<_>>(), "A1;B1");
    assert_shows(&by_token, "A1 has been fired at already");
    let by_file = screen_of(&["play", "--resume", &file, "--connect", &server.address], "B1");
    assert_shows(&by_file, "B1 has been fired at already");
}

#[test]
fn what_the_server_refuses_is_said() {
    let mut server = ProxiedServer::open();
    let address = server.address.clone();
    let refused = |flags, status, cause| {
        assert_refused(&arguments(flags, &["--connect", &address]), status, cause);
    };
    refused("--join t7", 1, "t7");
    refused("--rejoin 00", 1, "token");
    refused("seabattle --clock soon", 2, "clock");
    refused("seabattle --seed 1", 2, "--seed");
    refused("seabattle --private --layout bad", 2, "--layout");
    let mut ann = server.player(SMALL);
    until(&mut ann, "Waiting for an opponent");
    refused("stratego --join t1", 2, "plays seabattle");
    refused("--join t1 --layout bad", 2, "--layout");
    until(&mut server.player(&format!("{GUEST} --join t1")), "You are Player 2");
    server.kill();
    refused("seabattle", 1, "cannot reach a server");
}

#[test]
fn a_table_reads_and_shows_modern_ranks_and_saves_on_request() {
    let (server, folder) = (ProxiedServer::open(), TempDir::new().unwrap());
    let file = folder.path().join("table.fog").to_str().unwrap().to_owned();
    let flags = "stratego --variant mini --level random --numbering modern --layout 7B3S5/B9F6B";
    let entries = format!("D1-C1;save {file};qq");
    let shown = screen_of(&arguments(flags, &["--connect", &server.address]), &entries);
    assert_shows(&shown, "RED's Major (7) moves");
    assert_shows(shown.split_once("Game over").unwrap().1, "E |  B  9  F  6  B |");
    assert_shows(&std::fs::read_to_string(file).unwrap(), "layout=4B8S6/B2F5B");
}
