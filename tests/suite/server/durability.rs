//! Kills, failed writes, restarts, and databases of this and other versions.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use super::{Daemon, assert_has, clocks, field, serve};
use crate::support::{TIMEOUT, run, spawn};

/// Makes the database refuse every move and every change of a table.
const FAIL_WRITES: &str = "
    CREATE TRIGGER no_move BEFORE INSERT ON journal BEGIN SELECT raise(FAIL, 'broken'); END;
    CREATE TRIGGER no_table BEFORE INSERT ON tables BEGIN SELECT raise(FAIL, 'broken'); END;";
const ALLOW_WRITES: &str = "DROP TRIGGER no_move; DROP TRIGGER IF EXISTS no_table;";

#[test]
fn kills_under_load_lose_nothing() {
    let output = run(&["bench", "server-kills", "--games", "12", "--json"], "");
    let report: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    let figure = |name: &str| report["parts"]["server-kills"][name]["value"].as_u64();
    assert_eq!(
        ["kills", "lost-moves", "lost-tokens", "lost-changes"].map(figure),
        [12, 0, 0, 0].map(Some)
    );
    assert!(figure("acknowledged") > Some(0));
}

#[test]
fn a_kill_keeps_moves_setups_and_tokens_and_costs_no_clock_time() {
    let mut daemon = Daemon::start("");
    let mut playing = daemon.game("seabattle clock=1");
    let mut setting_up = daemon.table("stratego variant=duel");
    let layout = setting_up.two.ok("setup style=random");
    setting_up.two.ok("ready");
    let mut long = daemon.game("seabattle clock=1000+7");
    long.one.ok("move A1");
    let (left, record) = (clocks(&long.two.ok("move B2")), long.two.record());
    // On a slow machine its one second may be over already.
    let ran_out = field(&playing.one.ok("status"), "state") == "over";
    daemon.kill();
    sleep(Duration::from_millis(1100));
    daemon.restart("");

    let rejoin = |token: &str| {
        let mut client = daemon.connect();
        (client.ok(&format!("rejoin {token}")), client)
    };
    assert!(ran_out || field(&rejoin(&playing.tokens[0]).0, "state") == "playing");
    let (state, mut two) = rejoin(&setting_up.tokens[1]);
    assert_has(&state, "seat=2 state=setup ready=2");
    assert_eq!(two.ok("setup"), layout);
    let (state, mut two) = rejoin(&long.tokens[1]);
    assert_eq!((clocks(&state)[1], two.record()), (left[1], record));
    assert_has(&rejoin(&long.tokens[0]).1.ok("move C3"), "ply=3");
    assert_has(&daemon.connect().ok("host seabattle"), "table=t4");
}

#[test]
fn a_failed_write_is_an_io_error_that_changes_nothing() {
    let daemon = Daemon::start("");
    let mut open = daemon.connect();
    open.ok("host seabattle");
    let mut table = daemon.game("seabattle");
    let mut last_shot = daemon.game("seabattle size=1x1 fleet=P1");
    let before = [open.record(), table.one.record(), last_shot.one.record()];
    daemon.database().execute_batch(FAIL_WRITES).unwrap();
    for request in ["setup style=random", "ready", "resign"] {
        assert_eq!(open.outcome(request), "io", "{request}");
    }
    assert_eq!([table.one.outcome("move A1"), last_shot.one.outcome("move A1")], ["io", "io"]);
    for request in ["host seabattle", "join t1"] {
        assert_eq!(daemon.connect().outcome(request), "io", "{request}");
    }
    assert_eq!([open.record(), table.one.record(), last_shot.one.record()], before);
    assert!([open.notices(), table.two.notices(), last_shot.two.notices()].concat().is_empty());
    assert_has(&open.ok("status"), "state=setup ready= present=1");
    assert_has(&open.ok("stats"), "unfinished=3 finished=0 moves-played=0 failures=7");

    daemon.database().execute_batch(ALLOW_WRITES).unwrap();
    assert_has(&table.one.ok("move A1"), "ply=1");
    assert_has(&last_shot.one.ok("move A1"), "state=over");
}

#[test]
fn after_a_restart_a_clock_waits_for_a_player() {
    let mut daemon = Daemon::start("");
    let table = daemon.game("seabattle clock=1000");
    daemon.restart("");
    let mut watcher = daemon.watcher("t1");
    let mut left = || {
        sleep(Duration::from_millis(10));
        clocks(&watcher.ok("status"))[0]
    };
    assert_eq!(left(), 1_000_000);
    daemon.connect().ok(&format!("rejoin {}", table.tokens[1]));
    assert!(left() < 1_000_000);
}

#[test]
fn a_clock_stands_still_from_a_failed_write_until_writing_works() {
    let daemon = Daemon::start("");
    let mut table = daemon.game("seabattle clock=1000");
    daemon.database().execute_batch(FAIL_WRITES).unwrap();
    assert_eq!(table.one.outcome("move A1"), "io");
    let mut left = || {
        sleep(Duration::from_millis(10));
        clocks(&table.one.ok("status"))[0]
    };
    assert_eq!(left(), 1_000_000);
    daemon.database().execute_batch(ALLOW_WRITES).unwrap();
    let mended = Instant::now();
    while left() == 1_000_000 {
        assert!(mended.elapsed() < TIMEOUT, "the clock should run again");
    }
}

#[test]
fn the_engine_moves_once_it_can_write_again_and_after_a_restart() {
    for restarts in [false, true] {
        let mut daemon = Daemon::start("");
        let mut player = daemon.connect();
        let token = field(&player.ok("host seabattle opponent=engine level=easy first=2"), "token");
        daemon.database().execute_batch(&format!("{FAIL_WRITES} DROP TRIGGER no_table")).unwrap();
        player.ok("ready");
        while field(&player.ok("stats"), "failures") == "0" {
            sleep(Duration::from_millis(10));
        }
        if restarts {
            daemon.kill();
        }
        daemon.database().execute_batch(ALLOW_WRITES).unwrap();
        if restarts {
            daemon.restart("");
            player = daemon.connect();
            player.ok(&format!("rejoin {token}"));
        }
        player.await_stats("moves-played=1");
        assert_has(&player.ok("status"), "ply=1 turn=1");
    }
}

#[test]
fn a_folder_in_use_or_from_a_newer_version_is_refused() {
    let mut daemon = Daemon::start("");
    let refusal = |daemon: &Daemon| {
        let output = run(&serve(daemon.folder.path(), ""), "");
        assert_eq!((output.status, output.stdout.as_str()), (Some(1), ""));
        output.stderr
    };
    assert!(refusal(&daemon).contains("another fogline server is using it"));
    daemon.connect().ok("host seabattle");
    daemon.kill();
    daemon.database().execute_batch("PRAGMA user_version = 999").unwrap();
    assert!(refusal(&daemon).contains("version 999, from a newer fogline"));
}

#[cfg(unix)]
#[test]
fn a_signal_shuts_down_cleanly_even_during_a_search() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::TERM, Signal::INT] {
        let mut daemon = Daemon::start("--max-think 1h");
        let mut table = daemon.game("seabattle");
        table.one.ok("move J10");
        daemon.connect().send("new seabattle\nperft 40");
        table.one.await_stats("searches=1");
        kill_process(Pid::from_child(&daemon.child), signal).unwrap();
        assert_eq!(daemon.child.wait().unwrap().code(), Some(0));
        assert_eq!(table.one.line(), None);
        assert!(!daemon.folder.path().join("fogline.db-wal").exists());
        let record = daemon.database().query_row("SELECT record FROM tables", [], |row| row.get(0));
        assert!(record.is_ok_and(|record: String| record.ends_with("move J10\n")));
    }
}

/// A folder with the fixture of a version. That was left by a kill, so its last moves are still
/// in the journal.
fn folder_of(version: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("fixtures/database-{version}/fogline.db"), folder.path().join("fogline.db"))
        .unwrap();
    folder
}

#[test]
fn a_database_of_each_version_opens_whole() {
    for version in 1..=2 {
        assert_holds(&Daemon::start_in(folder_of(version), ""), version);
    }
}

#[test]
fn kills_in_the_middle_of_a_migration_do_no_harm() {
    // On a busy machine, even the first kill can come too late.
    assert!((0..5).any(|_| kills_during_a_migration() > 0));
}

/// How many came before its commit.
fn kills_during_a_migration() -> usize {
    let folder = folder_of(1);
    let path = |name| folder.path().join(name);
    let (count, copies) = ("SELECT count(*) FROM tables WHERE number > 100", 30_000);
    // So many open tables that the migration spills into the log long before it commits.
    let pad = format!(
        "WITH RECURSIVE copy (n) AS (SELECT 101 UNION ALL SELECT n + 1 FROM copy WHERE n < 100 + {copies})
         INSERT INTO tables SELECT n, n, 1, assist, level, base, increment, clock1, clock2, game,
             variant, state, winner, reason, visited, ply, record FROM copy, tables WHERE id = 't6'"
    );
    Connection::open(path("fogline.db")).unwrap().execute_batch(&pad).unwrap();
    let mut interrupted = 0;
    for megabytes in [1, 3, 6] {
        let mut server = spawn(&serve(folder.path(), ""));
        let started = Instant::now();
        while fs::metadata(path("fogline.db-wal")).map_or(0, |log| log.len()) < megabytes << 20 {
            assert!(started.elapsed() < TIMEOUT);
            std::thread::yield_now();
        }
        server.kill().and_then(|()| server.wait()).unwrap();
        let database = Connection::open(path("fogline.db")).unwrap();
        let number = |query| database.query_row(query, [], |row| row.get::<_, i64>(0)).unwrap();
        assert_eq!(number(count), copies);
        let has_begun_column = database.prepare("SELECT begun FROM tables").is_ok();
        assert_eq!(number("PRAGMA user_version"), 1 + i64::from(has_begun_column));
        if has_begun_column {
            break;
        }
        interrupted += 1;
    }
    Connection::open(path("fogline.db"))
        .unwrap()
        .execute_batch("DELETE FROM tables WHERE number > 100")
        .unwrap();
    assert_holds(&Daemon::start_in(folder, ""), 1);
    interrupted
}

#[test]
fn the_only_person_at_a_table_of_version_1_is_its_host() {
    let daemon = Daemon::start_in(folder_of(1), "");
    assert_has(&daemon.watcher("t6").ok("status"), "host=2");
    assert!(!daemon.watcher("t5").ok("status").contains("host="));
}

#[test]
fn tables_that_were_only_opened_against_the_engine_make_way_after_the_upgrade() {
    let folder = folder_of(1);
    let unplayed =
        "DELETE FROM journal WHERE number = 7; UPDATE tables SET ply = 0 WHERE number = 7";
    Connection::open(folder.path().join("fogline.db")).unwrap().execute_batch(unplayed).unwrap();
    let daemon = Daemon::start_in(folder, "--max-tables 5");
    let _hosts = [(); 3].map(|()| daemon.game("seabattle"));
    assert_eq!(daemon.connect().ok("tables state=playing"), "ok tables=t11,t10,t9,t3");
}

#[cfg(unix)]
#[test]
fn a_database_that_was_copied_in_becomes_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = folder_of(1);
    let path = folder.path().join("fogline.db");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
    let _daemon = Daemon::start_in(folder, "");
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}

/// Replays what the fixture's contents.txt says of it.
fn assert_holds(daemon: &Daemon, version: u32) {
    let mut client = daemon.connect();
    let expected = fs::read_to_string(format!("fixtures/database-{version}/contents.txt")).unwrap();
    for exchange in expected.split("\n> ").skip(1) {
        let lines: Vec<&str> = exchange.lines().collect();
        let [request, body @ .., last] = &lines[..] else { panic!("{exchange}") };
        assert_has(&client.ask(request), last);
        assert_eq!(client.body.len(), body.len(), "{request}");
        client.body.iter().zip(body).for_each(|(line, words)| assert_has(line, &words[2..]));
    }
}
