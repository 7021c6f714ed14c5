//! `draw`, `rematch`, `undo`, `claim` and `cancel`.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{Client, Daemon, assert_has, field, has};
use crate::support::TIMEOUT;

impl Daemon {
    fn seat(&self, token: &str) -> Client {
        let mut client = self.connect();
        client.ok(&format!("rejoin {token}"));
        client
    }
}

impl Client {
    /// The next event that has these words. Those before it are dropped.
    fn event(&mut self, words: &str) -> String {
        std::iter::repeat_with(|| self.notice()).find(|event| has(event, words)).unwrap()
    }

    fn await_claim(&mut self) -> String {
        let started = Instant::now();
        while !has(&self.ok("status"), "claim=0") {
            assert!(started.elapsed() < TIMEOUT);
            sleep(Duration::from_millis(10));
        }
        self.ok("claim")
    }
}

#[test]
fn a_draw_is_offered_declined_withdrawn_and_agreed() {
    let daemon = Daemon::start("");
    let mut table = daemon.table("seabattle");
    assert_eq!(table.one.outcome("draw"), "not-your-turn");
    table.start();
    table.two.notices();
    assert_eq!(table.one.outcome("draw maybe"), "bad-argument");
    assert_has(&table.one.ok("draw"), "offer=1 state=playing");
    assert_has(&table.one.ok("draw yes"), "offer=1 state=playing");
    assert_has(&table.two.ok("status"), "offer=1");
    assert!(!table.two.ok("draw no").contains("offer="));
    table.two.ok("draw");
    table.two.ok("draw no");
    table.two.ok("draw no");
    let state = "ply=0 state=playing turn=1 afloat=9,9";
    let event = |words| format!("event type=draw table=t1 {words} {state}");
    assert_eq!(table.two.notices(), [event("seat=1 offer=1")]);
    assert_eq!(table.one.notices(), ["seat=2", "seat=2 offer=2", "seat=2"].map(event));

    table.two.ok("draw");
    assert_has(&table.one.ok("draw"), "state=over winner=0 reason=agreed");
    assert_has(&table.two.notice(), "type=over winner=0 reason=agreed");
    assert_eq!(table.two.record().last().unwrap(), "end winner=0 reason=agreed");
    assert_eq!(table.two.outcome("draw"), "game-over");
}

#[test]
fn an_offer_outlasts_its_own_move_and_a_kill_but_not_the_other_seats_move() {
    let mut daemon = Daemon::start("");
    let mut table = daemon.game("seabattle");
    table.one.ok("draw");
    table.one.ok("move A1");
    daemon.restart("");
    let mut two = daemon.seat(&table.tokens[1]);
    assert_has(&two.ok("status"), "offer=1");
    two.ok("move A1");
    daemon.restart("");
    assert_has(&daemon.seat(&table.tokens[1]).ok("draw yes"), "offer=2 state=playing");
}

#[test]
fn a_rematch_has_the_same_terms_and_the_other_side_starts() {
    let mut daemon = Daemon::start("");
    let mut table = daemon.game("seabattle size=5x5 fleet=C3 clock=60+1 assist=yes name=Ann");
    let mut watcher = daemon.watcher("t1");
    assert_eq!(table.one.outcome("rematch"), "denied");
    let old = table.one.ok("status");
    table.one.ok("resign");
    assert_eq!([table.one.ok("rematch"), table.one.ok("rematch")], ["ok", "ok"]);
    assert_has(&table.two.event("type=rematch"), "table=t1 seat=1");
    let asked = table.two.ok("rematch");
    let told = table.one.event("type=rematch");
    assert_has(&asked, "table=t2 seat=2");
    assert_has(&told, "table=t2 seat=1 previous=t1");
    assert!(!watcher.event("previous=t1").contains("token"));

    let new = table.one.ok(&format!("rejoin {}", field(&told, "token")));
    assert_has(
        &new,
        "table=t2 seat=1 state=setup name1=Ann first=2 clock=60000,60000 increment=1000 assist=yes",
    );
    assert_eq!(new.split('"').nth(1), old.split('"').nth(1));

    // Whoever missed the news asks again.
    daemon.restart("");
    let mut two = daemon.seat(&table.tokens[1]);
    assert_has(&two.ok("status"), "rematch=1,2");
    assert_eq!(two.ok("rematch"), asked);
    assert_eq!(two.outcome(&format!("rejoin {}", table.tokens[0])), "denied");
    daemon.seat(&field(&told, "token")).ok("ready");
    assert_has(&daemon.seat(&field(&asked, "token")).ok("ready"), "state=playing turn=2");
    assert_has(&two.ok("stats"), "unfinished=1 finished=1");
}

#[test]
fn the_rematch_of_a_private_game_is_not_shown_to_its_watchers() {
    let daemon = Daemon::start("");
    let mut table = daemon.game("seabattle private=yes");
    let mut watcher = daemon.watcher(&table.id);
    table.one.ok("resign");
    table.one.ok("rematch");
    let next = field(&table.two.ok("rematch"), "table");
    assert!(next.len() == 32 && !watcher.notices().concat().contains(&next));
}

#[test]
fn the_engine_gives_a_rematch_at_once_in_every_game() {
    let daemon = Daemon::start("");
    for (game, first) in
        [("seabattle", 2), ("stratego variant=duel", 2), ("stratego variant=solo", 1)]
    {
        let mut player = daemon.connect();
        player.ok(&format!("host {game} opponent=engine level=medium"));
        player.ok("ready");
        assert_eq!(player.outcome("draw"), "denied");
        player.ok("resign");
        let token = field(&player.ok("rematch"), "token");
        let rejoined = player.ok(&format!("rejoin {token}"));
        assert_has(
            &rejoined,
            &format!("first={first} level=medium ready=2 host=1 opponent=engine"),
        );
        player.ok("cancel");
    }
    let mut alone = daemon.connect();
    alone.ok("host seabattle");
    alone.ok("resign");
    assert_eq!(alone.outcome("rematch"), "denied");
}

#[test]
fn undo_takes_back_a_move_and_its_answer_for_good() {
    let mut daemon = Daemon::start("");
    let mut player = daemon.connect();
    let token = field(&player.ok("host seabattle opponent=engine level=random"), "token");
    player.ok("ready");
    assert_eq!(player.outcome("undo"), "bad-argument");
    let mut watcher = daemon.watcher("t1");
    let mut records = Vec::new();
    for square in ["A1", "B2", "C3"] {
        player.ok(&format!("move {square}"));
        player.event("type=move");
        records.push(player.record());
    }
    assert_eq!(["undo 2", "undo seat=2"].map(|it| player.outcome(it)), ["denied"; 2]);
    assert_eq!(watcher.outcome("undo"), "denied");
    assert_has(&player.ok("undo"), "ply=4 turn=1");
    assert_has(&player.ok("undo seat=1"), "ply=2 turn=1");
    assert_has(&watcher.event("type=undo"), "seat=1 ply=4");
    daemon.restart("");
    assert_eq!(daemon.seat(&token).record(), records[0]);
}

#[test]
fn undo_stays_denied_against_a_person_and_on_a_clock() {
    let daemon = Daemon::start("");
    let mut timed = daemon.connect();
    timed.ok("host seabattle opponent=engine clock=1000");
    timed.ok("ready");
    for player in [&mut timed, &mut daemon.game("seabattle").one] {
        player.ok("move A1");
        assert_eq!(player.outcome("undo"), "denied");
    }
}

#[test]
fn a_claim_wins_only_against_a_seat_on_turn_that_has_stayed_away() {
    let daemon = Daemon::start("--max-absent 50ms");
    let mut table = daemon.game("seabattle");
    assert!(table.one.ask("claim").contains("seat 2 is here"));
    table.two.ok("leave");
    sleep(Duration::from_millis(60));
    assert!(table.one.ask("claim").contains("not on turn"));
    table.one.ok("move A1");
    let mut watcher = daemon.watcher("t1");
    assert_has(&table.one.await_claim(), "state=over winner=1 reason=forfeit");
    assert_has(&watcher.notice(), "type=over reason=forfeit");
}

#[test]
fn absence_outlasts_a_restart_and_a_vacancy_but_downtime_and_a_return_do_not_count() {
    let flags = "--max-absent 1h";
    let mut daemon = Daemon::start(flags);
    let mut table = daemon.game("seabattle");
    table.one.ok("leave");
    assert!(table.two.ask("claim").contains("may be away for 1h (--max-absent)"));
    // An acknowledged change is behind the leaving.
    table.two.ok("draw");
    daemon.kill();
    // Away for 20 minutes, and then down for 5 hours.
    let age = "UPDATE seats SET away = away - 19200000; UPDATE server SET alive = (SELECT max(away) FROM seats) + 1200000";
    daemon.database().execute_batch(age).unwrap();
    daemon.restart(flags);
    let minutes = || {
        field(&daemon.seat(&table.tokens[1]).ok("status"), "claim")
            .parse::<u64>()
            .unwrap()
            .div_ceil(600_000)
            * 10
    };
    assert_eq!(minutes(), 40);
    daemon.connect().await_stats("loaded=0");
    assert_eq!(minutes(), 40);
    daemon.seat(&table.tokens[0]).ok("leave");
    assert_eq!(minutes(), 60);
}

#[test]
fn before_the_start_a_claim_frees_the_seat_even_the_hosts() {
    let daemon = Daemon::start("--max-absent 50ms");
    let mut table = daemon.table("seabattle");
    table.one.ok("leave");
    assert_has(&table.two.await_claim(), "state=setup");
    assert_has(&table.two.ok("status"), "host=2 present=2");
    assert_eq!(daemon.connect().outcome(&format!("rejoin {}", table.tokens[0])), "not-found");
    assert_eq!(table.two.ok("tables state=open"), "ok tables=t1");
    assert_has(&daemon.connect().ok("join t1"), "seat=1");
}

#[test]
fn a_guest_who_cancels_leaves_nothing_behind_that_it_knows() {
    let mut daemon = Daemon::start("");
    let mut table = daemon.table("seabattle");
    let mut second_tab = daemon.seat(&table.tokens[1]);
    let own = table.one.ok("setup style=random");
    table.one.ok("ready");
    let known = ["setup", "setup style=random"].map(|it| table.two.ok(it));
    assert_eq!(table.two.ok("cancel"), "ok removed=no");
    assert_eq!(
        table.one.notices(),
        ["event type=cancel table=t1 seat=2 removed=no ply=0 state=setup"]
    );
    assert_eq!(table.two.outcome("status"), "no-game");

    let token = field(&daemon.connect().ok("join t1 name=Cy"), "token");
    assert_eq!(
        ["setup", "view", "ready", "cancel"].map(|it| second_tab.outcome(it)),
        ["not-found"; 4]
    );
    second_tab.ok("watch t1");
    daemon.restart("");
    assert_eq!(daemon.connect().outcome(&format!("rejoin {}", table.tokens[1])), "not-found");
    assert_eq!(daemon.seat(&table.tokens[0]).ok("setup"), own);
    let mut cy = daemon.seat(&token);
    assert!(["setup", "setup style=random"].iter().all(|it| !known.contains(&cy.ok(it))));
    assert_has(&cy.ok("ready"), "state=playing");
    assert_eq!(cy.outcome("cancel"), "denied");
}

#[test]
fn a_rematch_that_both_cancel_at_once_is_removed() {
    let daemon = Daemon::start("");
    let mut table = daemon.game("seabattle");
    table.one.ok("resign");
    table.one.ok("rematch");
    let tokens = [&mut table.two, &mut table.one].map(|it| field(&it.ok("rematch"), "token"));
    let mut players = tokens.each_ref().map(|token| daemon.seat(token));
    players.iter_mut().for_each(|player| player.send("cancel"));
    let mut replies = players.each_mut().map(Client::reply);
    replies.sort();
    assert_eq!(replies, ["ok removed=no", "ok removed=yes"]);
    assert_eq!(table.one.ok("tables"), "ok tables=t1");
    assert_eq!(table.one.outcome(&format!("rejoin {}", tokens[1])), "not-found");
    assert_has(&table.one.ok("status"), "table=t1 seat=1");
}

#[test]
fn a_host_who_cancels_removes_the_table() {
    let mut daemon = Daemon::start("");
    let mut table = daemon.table("seabattle seat=2");
    assert_eq!(table.one.ok("cancel"), "ok removed=yes");
    assert_has(&table.two.notice(), "type=cancel seat=2 removed=yes");
    assert_eq!(table.two.ask("ready"), "error not-found the host has cancelled this table");
    assert_eq!(daemon.connect().outcome("watch t1"), "not-found");
    assert_has(&table.one.ok("stats"), "unfinished=0 finished=0");
    table.two.ok("host seabattle");
    daemon.restart("");
    assert_eq!(daemon.connect().ok("tables"), "ok tables=t2");
}

#[test]
fn where_only_one_side_fires_it_starts_the_rematch_too() {
    let daemon = Daemon::start("");
    let mut player = daemon.connect();
    for request in ["host seabattle opponent=engine solo=yes", "ready", "resign"] {
        player.ok(request);
    }
    assert_has(&daemon.seat(&field(&player.ok("rematch"), "token")).ok("status"), "first=1");
}
