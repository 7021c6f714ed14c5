//! Each limit, set low enough to reach.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use super::{Daemon, assert_has};
use crate::support::TIMEOUT;

#[test]
fn a_long_line_is_refused_and_the_next_works() {
    for (flags, most) in [("", 64 * 1024), ("--max-line 100", 100)] {
        let daemon = Daemon::start(flags);
        let mut client = daemon.connect();
        let padded = |length: usize| "isready".to_owned() + &" ".repeat(length - 7);
        let outcomes = [most, most + 1, 1 << 20, 7].map(|length| client.outcome(&padded(length)));
        assert_eq!(outcomes, ["ok", "too-long", "too-long", "ok"]);
    }
}

#[test]
fn a_connection_too_many_is_told_so() {
    for flags in ["--max-connections 2", "--max-per-address 2"] {
        let daemon = Daemon::start(flags);
        let [mut first, mut second] = [daemon.connect(), daemon.connect()];
        second.ok("isready");
        let mut third = daemon.connect();
        assert_eq!((third.outcome("isready"), third.line()), ("busy".to_owned(), None));
        second.ok("quit");
        first.await_stats("connections=1");
        daemon.connect().ok("isready");
    }
}

#[test]
fn only_unfinished_tables_count_against_their_limit() {
    let mut daemon = Daemon::start("--max-tables 1");
    let token = daemon.game("seabattle").tokens[0].clone();
    daemon.restart("--max-tables 1");
    let mut client = daemon.connect();
    assert_eq!(client.outcome("host seabattle"), "busy");
    client.ok(&format!("rejoin {token}"));
    client.ok("resign");
    daemon.connect().ok("host seabattle");
}

#[test]
fn at_the_limit_the_oldest_table_that_is_empty_and_unstarted_makes_way() {
    let daemon = Daemon::start("--max-tables 4");
    let mut attended = daemon.connect();
    attended.ok("host seabattle");
    drop(daemon.game("seabattle"));
    let mut client = daemon.connect();
    for _ in 0..3 {
        client.ok("host seabattle");
        client.ok("leave");
    }
    assert_eq!(client.outcome("host seabattle size=0x0"), "bad-argument");
    assert_eq!(client.ok("tables"), "ok tables=t5,t4,t2,t1");
    let _seated = [daemon.table("seabattle"), daemon.table("seabattle")];
    assert_eq!(client.outcome("host seabattle"), "busy");
    assert_has(&attended.ok("stats"), "unfinished=4");
}

#[test]
fn a_table_that_never_started_is_deleted_sooner() {
    let daemon = Daemon::start("--max-unstarted 100ms");
    drop(daemon.game("seabattle"));
    daemon.connect().ok("host seabattle");
    let mut client = daemon.connect();
    client.await_stats("unfinished=1");
    assert_eq!(client.ok("tables"), "ok tables=t1");
}

#[test]
fn at_the_limit_of_plies_an_own_game_stops_and_a_table_is_drawn() {
    let mut daemon = Daemon::start("--max-plies 3");
    let mut client = daemon.connect();
    client.ok("new seabattle");
    assert_has(&client.ok("auto plies=9 level=random"), "ply=3");
    assert_eq!(client.outcome("auto level=random"), "busy");
    let mut tables = [daemon.game("seabattle"), daemon.game("seabattle")];
    for table in &mut tables {
        table.one.ok("move A1");
        table.two.ok("move A1");
    }
    tables[0].one.ok("move A2");
    assert_eq!(tables[0].two.outcome("move A2"), "game-over");
    assert_has(tables[0].one.notices().last().unwrap(), "type=over ply=3 winner=0 reason=limit");

    daemon.restart("--max-plies 1");
    assert_has(&daemon.watcher("t1").ok("status"), "ply=3 reason=limit");
    assert_has(&daemon.connect().ok(&format!("rejoin {}", tables[1].tokens[0])), "ply=2");
    daemon.connect().await_stats("unfinished=0");
}

#[test]
fn a_game_of_huge_salvoes_is_drawn_sooner_even_across_a_restart() {
    let mut daemon = Daemon::start("--max-plies 5");
    let mut table = daemon.table("seabattle size=26x1 fleet=P1 repeat=yes shots=25");
    table.one.ok("setup layout=P:A1");
    table.two.ok("setup layout=P:A1");
    table.start();
    let salvo: String = ('B'..='Z').flat_map(|column| [column, '1', ' ']).collect();
    table.one.ok(&format!("move {salvo}"));

    daemon.restart("--max-plies 5");
    let mut two = daemon.connect();
    two.ok(&format!("rejoin {}", table.tokens[1]));
    two.ok(&format!("move {salvo}"));
    assert_has(&two.notice(), "type=over ply=2 winner=0 reason=limit");
}

#[test]
fn requests_over_the_rate_are_busy() {
    let daemon = Daemon::start("--max-rate 5");
    let mut client = daemon.connect();
    client.send(&["isready"; 200].join("\n"));
    let replies: Vec<String> = (0..200).map(|_| client.reply()).collect();
    assert_eq!(replies[..5], ["ok"; 5]);
    assert!(replies.iter().filter(|reply| reply.starts_with("error busy")).count() > 100);
    daemon.connect().ok("isready");
    client.ok("quit");
}

#[test]
fn a_search_ends_at_the_limit_of_time() {
    let daemon = Daemon::start("--max-think 20ms");
    let mut client = daemon.connect();
    client.ok("new stratego variant=classic");
    client.ok("go movetime=86400000");
    assert!(
        client.ask("perft 40").starts_with("error busy this server gives a search at most 20ms")
    );
    client.ok("analyze");
    while !client.notice().ends_with("done=yes") {}
}

#[test]
fn a_record_that_is_sent_loads_within_the_limit_of_time() {
    let daemon = Daemon::start("--max-think 1ms");
    let record = "new stratego variant=classic\n".to_owned() + &"setup style=strong\n".repeat(2000);
    let request = format!("load slow data={}", data_encoding::BASE64.encode(record.as_bytes()));
    assert_eq!(daemon.connect().outcome(&request), "busy");
}

#[test]
fn a_full_pool_holds_up_only_other_searches() {
    let daemon = Daemon::start("--max-searches 1 --max-think 1h --max-wait 20ms");
    let [mut hog, mut other] = [daemon.connect(), daemon.connect()];
    hog.ok("new seabattle");
    hog.send("perft 40");
    other.await_stats("searches=1");
    other.ok("new stratego variant=mini");
    assert_eq!(other.outcome("go"), "busy");
    assert_eq!(other.outcome("amend 1 result=hit"), "busy");
    other.ok("analyze");
    other.ok("stop");
    assert_has(other.notices.back().unwrap(), "done=yes");
    other.notices.clear();
    other.ok("host seabattle opponent=engine level=easy first=2");
    other.ok("ready");
    assert_has(&other.notice(), "type=move seat=2");
    hog.send("stop");
    assert!(hog.reply().starts_with("error busy stopped"));
    other.await_stats("searches=0");
}

#[test]
fn an_idle_connection_is_closed() {
    assert_eq!(Daemon::start("--max-idle 50ms").connect().line(), None);
}

#[test]
fn a_client_that_stops_reading_is_dropped_while_its_table_plays_on() {
    let daemon = Daemon::start("--max-stall 100ms");
    let mut table = daemon.game("seabattle");
    let deaf = table.two.stream.get_mut();
    deaf.set_write_timeout(Some(TIMEOUT)).unwrap();
    // Far more output than the system's buffers hold. The write fails if the drop comes first.
    _ = deaf.write_all(format!("@{} options\n", "x".repeat(250)).repeat(20_000).as_bytes());
    table.one.ok("move A1");
    assert_has(&table.one.notice(), "type=left seat=2");
    assert_has(&daemon.connect().ok(&format!("rejoin {}", table.tokens[1])), "ply=1");
}

#[test]
fn only_abandoned_tables_are_deleted() {
    let daemon = Daemon::start("--max-abandoned 100ms");
    let mut attended = daemon.game("seabattle");
    daemon.game("seabattle").one.ok("resign");
    let mut abandoned = daemon.game("seabattle");
    abandoned.one.ok("move A1");
    let token = abandoned.tokens[0].clone();
    drop(abandoned);
    attended.one.await_stats("unfinished=1 finished=1 loaded=1");
    sleep(Duration::from_millis(200));
    assert_eq!(attended.one.ok("tables"), "ok tables=t2,t1");
    assert_eq!(daemon.connect().outcome(&format!("rejoin {token}")), "not-found");
}

#[test]
fn a_browser_that_posts_requests_is_turned_away() {
    let daemon = Daemon::start("");
    let mut browser = daemon.connect();
    assert_eq!(browser.outcome("POST / HTTP/1.1\r\n\r\nhost seabattle"), "syntax");
    assert_eq!(browser.line(), None);
    assert_has(&daemon.connect().ok("stats"), "unfinished=0");
}
