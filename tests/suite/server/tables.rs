//! Sitting down, playing, events, clocks, the engine's seat, and listing.

use fogline::Engine;
use serde_json::{Value, json};

use super::{Client, Daemon, assert_has, clocks, field, has};
use crate::support::replies;

#[test]
fn everyone_but_its_cause_hears_of_each_change() {
    let daemon = Daemon::start("");
    let [mut ann, mut bo] = [daemon.connect(), daemon.connect()];
    let hosted = ann.ok("host seabattle size=3x1 fleet=P2 name=Ann");
    assert_has(&hosted, "table=t1 seat=1 state=setup name1=Ann ready= present=1 opponent=human");
    let mut watcher = daemon.watcher("t1");
    let joined = bo.ok("join t1 name=Bo");
    assert_has(&joined, "seat=2 game=seabattle name1=Ann name2=Bo present=1,2");
    assert_eq!(daemon.connect().outcome("join t1"), "denied");
    ann.ok("setup layout=P:A1-B1");
    bo.ok("setup layout=P:B1-C1");
    assert_eq!(ann.ok("ready"), "ok ply=0 state=setup");
    assert_eq!(ann.outcome("setup style=random"), "illegal-move");
    assert_has(&bo.ok("ready"), "state=playing turn=1");
    ann.ok("move B1 ply=1");
    assert_eq!(ann.outcome("move B1 ply=1"), "not-your-turn");
    bo.ok("leave");
    assert_has(&bo.ok(&format!("rejoin {}", field(&joined, "token"))), "seat=2 ply=1 turn=2");
    bo.ok("move C1");
    assert_has(&ann.ok("move C1"), "result=sink state=over winner=1");

    let playing = "state=playing turn=2 afloat=1,1";
    let over = "ply=3 state=over winner=1 reason=fleet-sunk afloat=1,0";
    let events = [
        "event type=joined table=t1 seat=2 name=Bo ply=0 state=setup".to_owned(),
        "event type=ready table=t1 seat=1 ply=0 state=setup".to_owned(),
        "event type=start table=t1 ply=0 state=playing turn=1 afloat=1,1".to_owned(),
        format!("event type=move table=t1 seat=1 move=B1 result=hit ply=1 {playing}"),
        format!("event type=left table=t1 seat=2 name=Bo ply=1 {playing}"),
        format!("event type=joined table=t1 seat=2 name=Bo ply=1 {playing}"),
        "event type=move table=t1 seat=2 move=C1 result=miss ply=2 state=playing turn=1 afloat=1,1"
            .to_owned(),
        format!("event type=move table=t1 seat=1 move=C1 result=sink {over}"),
        format!("event type=over table=t1 {over}"),
    ];
    assert_eq!(watcher.notices(), events);
    assert_eq!(ann.notices(), [0, 2, 4, 5, 6].map(|at| events[at].clone()));
    assert_eq!(bo.notices(), [1, 3, 7, 8].map(|at| events[at].clone()));
}

#[test]
fn every_variant_is_played_out_against_the_engine_and_fetched_as_a_record() {
    let daemon = Daemon::start("");
    let games = Engine::new().send("games").unwrap();
    for (game, variants) in games.fields().get("variants").unwrap().as_map().unwrap().iter() {
        for (variant, _) in variants.as_map().unwrap().iter() {
            let limit = if game == "stratego" { "max-plies=30" } else { "" };
            let mut player = daemon.connect();
            let mut state = player.ok(&format!(
                "host {game} variant={variant} {limit} seat=2 opponent=engine level=random assist=yes"
            ));
            let id = field(&state, "table");
            state = player.ok("ready");
            while !has(&state, "state=over") {
                state = if has(&state, "turn=2") {
                    let choice = field(&player.ok("go"), "move");
                    player.ok(&format!("move {choice}"))
                } else {
                    player.notice()
                };
            }
            drop(player);
            let record = daemon.watcher(&id).record().join("\n");
            let replayed = replies(record + "\nstatus");
            assert!(replayed.iter().all(|reply| reply.starts_with("ok")), "{replayed:?}");
            assert_has(&state, &replayed.last().unwrap()["ok ".len()..]);
        }
    }
    daemon.connect().await_stats("unfinished=0 finished=9 loaded=0");
}

#[test]
fn away_from_tables_it_answers_as_on_stdin() {
    let script = "new seabattle variant=classic seed=7\n@a move e5\nmvoe\ngo level=easy\nundo 9\n\
                  perft 40\nstop\nset format=json\nboard\nauto plies=3 level=random\nrecord";
    let daemon = Daemon::start("");
    let mut client = daemon.connect();
    client.send(script);
    client.stream.get_ref().shutdown(std::net::Shutdown::Write).unwrap();
    assert_eq!(std::iter::from_fn(|| client.line()).collect::<Vec<_>>(), replies(script));
}

#[test]
fn an_analysis_ends_at_a_table_and_the_own_game_waits() {
    let daemon = Daemon::start("");
    let mut client = daemon.connect();
    client.ok("new stratego variant=mini");
    client.ok("analyze");
    client.ok("host seabattle");
    assert_has(client.notices.back().unwrap(), "info ply=0 done=yes");
    client.ok("leave");
    assert_has(&client.ok("view"), "game=stratego variant=mini");
}

#[test]
fn a_seat_is_left_only_with_its_last_connection() {
    let daemon = Daemon::start("");
    let mut table = daemon.game("seabattle");
    let mut second = daemon.connect();
    second.ok(&format!("rejoin {}", table.tokens[0]));
    second.ok("move A1");
    assert_has(&table.one.notice(), "type=move seat=1");
    table.one.ok("leave");
    assert_eq!(table.two.notices().len(), 1);
    drop(second);
    assert_has(&table.two.notice(), "type=left seat=1");
}

#[test]
fn a_clock_gains_its_increment_and_ends_a_game_unattended() {
    let daemon = Daemon::start("");
    let mut slow = daemon.table("seabattle clock=1000+500");
    assert_has(&slow.one.ok("status"), "clock=1000000,1000000 base=1000000 increment=500000");
    slow.start();
    let left = clocks(&slow.one.ok("move A1"));
    assert!((1_000_001..=1_500_000).contains(&left[0]), "{left:?}");
    assert_eq!(clocks(&slow.one.ok("view"))[0], left[0]);

    let mut quick = daemon.table("seabattle clock=0.1");
    let mut watcher = daemon.watcher(&quick.id);
    quick.start();
    drop(quick);
    let over = std::iter::repeat_with(|| watcher.notice()).find(|event| has(event, "type=over"));
    assert_has(&over.unwrap(), "winner=2 reason=time clock=0,100");
    assert_eq!(watcher.record().last().unwrap(), "end winner=2 reason=time");
}

#[test]
fn public_tables_are_listed_by_state_in_pages() {
    let daemon = Daemon::start("");
    let mut client = daemon.connect();
    client.ok(r#"host stratego name="<b>\"A\", B</b>'); --" clock=60+1"#);
    daemon.table("seabattle");
    daemon.game("seabattle");
    daemon.game("seabattle").two.ok("resign");
    let private = daemon.table("seabattle private=yes").id;
    assert_eq!(private.len(), 32);
    for (request, reply) in [
        ("tables limit=3", "ok tables=t4,t3,t2 next=t2"),
        ("tables limit=3 before=t2", "ok tables=t1"),
        ("tables state=open", "ok tables=t1"),
        ("tables state=setup", "ok tables=t2,t1"),
        ("tables state=setup limit=1", "ok tables=t2 next=t2"),
        ("tables state=playing", "ok tables=t3"),
        ("tables state=over", "ok tables=t4"),
    ] {
        assert_eq!(client.ask(request), reply);
    }
    assert_has(&client.body[0], "table=t4 state=over winner=1 reason=resign");
    assert_eq!(client.outcome("tables before=x"), "bad-argument");
    assert_eq!(daemon.connect().outcome("watch t5"), "not-found");

    client.ask("set format=json");
    let listed: Value = serde_json::from_str(&client.ask("tables details=yes")).unwrap();
    let expected = json!({"game": "stratego", "variant": "solo", "state": "setup", "open": true,
        "name1": "<b>\"A\", B</b>'); --", "assist": false, "base": 60000, "increment": 1000,
        "deserted": false, "custom": []});
    assert_eq!(listed["details"]["t1"], expected);
    daemon.connect().ok("join t1");
    let event: Value = serde_json::from_str(&client.notice()).unwrap();
    assert_eq!(event["event"]["clock"], json!([60000, 60000]));
}

#[test]
fn a_bad_request_opens_no_table() {
    let daemon = Daemon::start("");
    let mut client = daemon.connect();
    for (request, code) in [
        ("host seabattle seed=1", "denied"),
        ("host chess", "bad-argument"),
        ("host seabattle size=4x4", "bad-argument"),
        ("host seabattle clock=0", "bad-argument"),
        ("host seabattle name=\u{1b}[2J", "bad-argument"),
        (&format!("host seabattle name={}", "é".repeat(65)), "bad-argument"),
        ("join t1", "not-found"),
        ("rejoin 0", "not-found"),
    ] {
        assert_eq!(client.outcome(request), code, "{request}");
    }
    assert!(client.ask("host seabattle asist=yes").contains("did you mean assist?"));
    assert_has(&client.ok("stats"), "unfinished=0 commits=0");
}

#[test]
fn the_list_marks_house_rules_and_tables_with_nobody_at_them() {
    let daemon = Daemon::start("");
    let (mut host, mut reader) = (daemon.connect(), daemon.connect());
    host.ok("host seabattle variant=classic opponent=engine touch=no size=10x10 sinks=no");
    reader.ask("set format=json");
    let mut listed = || reader.ask("tables details=yes");
    assert!(listed().contains(r#""deserted":false,"custom":["touch","sinks"]"#));
    host.ok("leave");
    // That is written without waiting, and before the next table is.
    host.ok("host stratego");
    assert!(listed().contains(r#""deserted":true"#) && !listed().contains("seed"));
}

#[test]
fn only_a_seats_other_connections_hear_of_its_setup() {
    let daemon = Daemon::start("");
    let (mut first, mut second) = (daemon.connect(), daemon.connect());
    second.ok(&format!("rejoin {}", field(&first.ok("host seabattle"), "token")));
    let (mut guest, mut watcher) = (daemon.connect(), daemon.watcher("t1"));
    first.ok("setup style=random");
    guest.ok("join t1");
    first.ok("setup style=random");
    let heard = |client: &mut Client| {
        client.notices().iter().filter(|it| has(it, "type=setup seat=1")).count()
    };
    assert_eq!([&mut first, &mut second, &mut guest, &mut watcher].map(heard), [0, 2, 0, 0]);
}

#[test]
fn after_a_restart_the_clock_is_paused_until_a_player_returns() {
    let mut daemon = Daemon::start("");
    let mut player = daemon.connect();
    let token = field(&player.ok("host seabattle opponent=engine clock=600"), "token");
    player.ok("ready");
    assert!(!player.ok("status").contains("paused"));
    daemon.restart("");
    let mut watcher = daemon.watcher("t1");
    assert_has(&watcher.ok("status"), "paused=yes");
    assert!(!daemon.connect().ok(&format!("rejoin {token}")).contains("paused"));
}
