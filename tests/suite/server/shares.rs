//! One client's share of each resource, who a client is, and tables with nobody at them.

use std::io::Write;

use super::{Client, Daemon, assert_has, clocks, field};

/// With these, a connection can say which address it stands for.
const PROXIED: &str = "--trusted-proxy 127.0.0.1 --proxy-protocol";

const SALVO_GAME: &str = "seabattle size=26x1 fleet=P1 repeat=yes shots=25";
const SALVO: &str =
    "move B1 C1 D1 E1 F1 G1 H1 I1 J1 K1 L1 M1 N1 O1 P1 Q1 R1 S1 T1 U1 V1 W1 X1 Y1 Z1";

impl Daemon {
    fn connect_as(&self, address: &str) -> Client {
        let (family, own) = if address.contains(':') { (6, "::1") } else { (4, "127.0.0.1") };
        let (mut client, header) =
            (self.connect(), format!("PROXY TCP{family} {address} {own} 1 2\r\n"));
        client.stream.get_mut().write_all(header.as_bytes()).unwrap();
        client
    }
}

impl Client {
    fn start_salvoes(&mut self) {
        self.ok(&format!("new {SALVO_GAME}"));
        self.ok("setup seat=1 layout=P:A1");
        self.ok("setup seat=2 layout=P:A1");
    }

    /// Repeats a request until it is refused, and gives the refusal.
    fn exhaust(&mut self, request: &str) -> String {
        std::iter::repeat_with(|| self.ask(request))
            .take(10_000)
            .find(|it| it.starts_with("error"))
            .unwrap()
    }
}

#[test]
fn behind_a_trusted_proxy_limits_go_by_the_forwarded_address() {
    let daemon = Daemon::start(&format!("{PROXIED} --max-per-address 1"));
    let mut open = Vec::new();
    for (address, outcome) in [
        ("192.0.2.1", "ok"),
        ("192.0.2.1", "busy"),
        ("192.0.2.2", "ok"),
        ("2001:db8::1", "ok"),
        ("2001:db8::2", "busy"),
        ("2001:db8:0:1::1", "ok"),
    ] {
        open.push(daemon.connect_as(address));
        assert_eq!(open.last_mut().unwrap().outcome("isready"), outcome, "{address}");
    }
    daemon.connect().ok("isready");
}

#[test]
fn from_anyone_else_the_header_is_no_command() {
    for flags in ["--trusted-proxy 127.0.0.1", "--trusted-proxy 192.0.2.0/24 --proxy-protocol"] {
        assert!(Daemon::start(flags).connect_as("192.0.2.1").reply().starts_with("error"));
    }
}

#[test]
fn a_huge_game_stops_at_its_share_and_leaves_room_for_others() {
    let daemon = Daemon::start(&format!("{PROXIED} --max-memory-per-address 1MiB"));
    let mut greedy = daemon.connect_as("192.0.2.1");
    greedy.start_salvoes();
    assert!(
        greedy
            .exhaust(SALVO)
            .contains("your address has its 1.0 MiB of memory (--max-memory-per-address)")
    );
    let ply = field(&greedy.ok("status"), "ply");
    assert_eq!(["view", "auto plies=all level=random"].map(|it| greedy.outcome(it)), ["busy"; 2]);
    assert_eq!(field(&greedy.ok("status"), "ply"), ply);
    for address in ["192.0.2.1", "192.0.2.2"] {
        daemon.connect_as(address).ok("host stratego variant=classic");
    }
    drop(greedy);
    let mut observer = daemon.connect();
    observer.await_stats("connections=1 loaded=0");
    assert!(field(&observer.ok("stats"), "memory").parse::<usize>().unwrap() < 16 * 1024);
}

#[test]
fn files_and_lines_that_are_half_sent_count_too() {
    let daemon = Daemon::start("--max-memory-per-address 512KiB");
    let mut client = daemon.connect();
    let part = format!("load big more=yes data={}", "A".repeat(60_000));
    assert!(client.exhaust(&part).contains("--max-memory-per-address"));

    let daemon = Daemon::start("--max-memory-per-address 64KiB");
    let mut client = daemon.connect();
    client.ok("new seabattle");
    client.stream.get_mut().write_all(&[b'x'; 65_000]).unwrap();
    assert!(client.reply().contains("--max-memory-per-address"));
    assert_eq!(client.line(), None);
}

#[test]
fn an_own_game_has_the_limit_of_shots_and_its_long_view_arrives_whole() {
    let daemon = Daemon::start("--max-plies 1000");
    let mut client = daemon.connect();
    client.start_salvoes();
    assert!(client.exhaust(SALVO).starts_with("error busy a game has at most 10000 shots"));
    let view = client.ask("@7 view");
    assert!(view.starts_with("@7 ok ") && field(&view, "history").split(',').count() == 10_000);
    client.ok("undo");
    client.ok(SALVO);
}

#[test]
fn a_search_has_its_limit_of_memory() {
    let daemon = Daemon::start("--max-search-memory 1MiB --max-think 1h");
    let mut client = daemon.connect();
    client.ok("new seabattle variant=russian");
    assert!(client.ask("count").contains("needs over 1 MiB"));
}

#[test]
fn an_address_at_its_limit_of_tables_loses_only_its_own_that_never_began() {
    let flags = format!("{PROXIED} --max-tables-per-address 2");
    let mut daemon = Daemon::start(&flags);
    daemon.connect_as("192.0.2.2").ok("host seabattle");
    let mut greedy = daemon.connect_as("192.0.2.1");
    let mut host = |last: &str| {
        let outcomes = ["host seabattle opponent=engine level=random", "ready", last, "leave"];
        outcomes.map(|it| greedy.outcome(it))[0].clone()
    };
    assert_eq!(["isready", "isready", "move A1", "isready", "move A1"].map(&mut host), ["ok"; 5]);
    assert_eq!(daemon.connect().ok("tables"), "ok tables=t6,t4,t1");
    daemon.restart(&flags);
    let refusal = daemon.connect_as("192.0.2.1").ask("host seabattle");
    assert!(
        refusal.contains("your address has its 2 tables (--max-tables-per-address)"),
        "{refusal}"
    );
    daemon.connect_as("192.0.2.2").ok("host seabattle");
}

#[test]
fn a_game_against_the_engine_that_was_never_played_expires_soon() {
    let daemon = Daemon::start("--max-unstarted 100ms");
    for last in ["move A1", "isready"] {
        let mut player = daemon.connect();
        for request in ["host seabattle opponent=engine level=random clock=86400", "ready", last] {
            player.ok(request);
        }
    }
    let mut client = daemon.connect();
    client.await_stats("unfinished=1");
    assert_eq!(client.ok("tables"), "ok tables=t1");
}

#[test]
fn looking_at_a_table_does_not_keep_it_from_expiring() {
    let daemon = Daemon::start("");
    let token = daemon.table("seabattle").tokens[0].clone();
    let mut client = daemon.connect();
    let mut counts_as_use = |request: &str| {
        let flush = |client: &mut Client| {
            client.await_stats("loaded=0");
            client.outcome("watch t0");
        };
        flush(&mut client);
        daemon.database().execute_batch("UPDATE tables SET visited = visited + 60000").unwrap();
        let visited = || -> i64 {
            daemon.database().query_row("SELECT visited FROM tables", [], |it| it.get(0)).unwrap()
        };
        let before = visited();
        _ = [request, "leave"].map(|it| client.ok(it));
        flush(&mut client);
        visited() != before
    };
    assert!(!counts_as_use("watch t1") && counts_as_use(&format!("rejoin {token}")));
}

#[test]
fn finished_games_count_against_the_disk_until_they_are_deleted() {
    let daemon = Daemon::start(&format!("{PROXIED} --max-disk-per-address 64KiB"));
    let mut greedy = daemon.connect_as("192.0.2.1");
    let refusal = loop {
        match greedy.ask("host seabattle") {
            refusal if refusal.starts_with("error") => break refusal,
            _ => _ = ["resign", "leave"].map(|it| greedy.ok(it)),
        }
    };
    assert!(refusal.contains("64.0 KiB of disk (--max-disk-per-address)"), "{refusal}");
    daemon.connect_as("192.0.2.2").ok("host seabattle");
    daemon.database().execute_batch("DELETE FROM tables WHERE state = 'over'").unwrap();
    greedy.ok("host seabattle");

    let full = Daemon::start("--max-disk 64KiB");
    let mut client = full.connect();
    let round = |_| ["host seabattle", "resign", "leave"].map(|it| client.ask(it));
    assert!((0..200).map(round).any(|replies| replies[0].contains("(--max-disk)")));
}

#[test]
fn a_clock_runs_on_and_its_flag_falls_while_the_table_is_out_of_memory() {
    let daemon = Daemon::start("");
    let (mut slow, mut client) = (daemon.game("seabattle clock=1000"), daemon.connect());
    let before = clocks(&slow.one.ok("status"))[0];
    drop(slow);
    client.await_stats("loaded=0");
    std::thread::sleep(std::time::Duration::from_millis(50));
    assert!(clocks(&daemon.watcher("t1").ok("status"))[0] <= before - 50);

    drop(daemon.game("seabattle clock=0.3"));
    client.await_stats("loaded=0 unfinished=1 finished=1");
    assert_has(&daemon.watcher("t2").ok("status"), "winner=2 reason=time");
}

#[test]
fn the_engine_answers_at_every_table_that_a_client_has_left() {
    let daemon = Daemon::start("");
    let mut client = daemon.connect();
    let round = "host stratego variant=duel opponent=engine first=2\nready\nleave";
    client.send(&[round; 5].join("\n"));
    (0..15).for_each(|_| assert!(client.reply().starts_with("ok")));
    client.await_stats("moves-played=5 loaded=0");
}

#[test]
fn a_named_server_marks_its_ids_and_tokens_and_knows_those_of_another() {
    let daemon = Daemon::start("--name east");
    let [table, private] =
        ["", "private=yes"].map(|keys| daemon.table(&format!("seabattle {keys}")));
    assert_eq!(table.id, "east-t1");
    assert!(
        [&private.id, &table.tokens[0], &table.tokens[1]].iter().all(|it| it.starts_with("east-"))
    );
    let mut client = daemon.connect();
    assert_eq!(client.ok("tables before=east-t2"), "ok tables=east-t1");
    assert_eq!(["watch east-t9", "rejoin east-00"].map(|it| client.outcome(it)), ["not-found"; 2]);
    assert!(client.ask("rejoin west-00").starts_with("error denied that table is at the server"));
}
