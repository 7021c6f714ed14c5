//! Who may do what, and that nothing depends on a hidden side.

use std::fs;

use super::{Client, Daemon, Seated, field};
use crate::support::engine_after;

/// Each request's outcome: first away from tables, then in setup, in play and after the end for
/// seat 1, for seat 1 with `assist=yes`, and for a watcher of that table.
///
/// `.` ok, `D` denied, `H` hidden, `T` not-your-turn, `O` game-over, `I` illegal-move,
/// and `+` anything but denied or hidden.
const MATRIX: &str = "
    . ... ... ...  hello
    . ... ... ...  rules seabattle
    . ... ... ...  isready
    . ... ... ...  help
    . ... ... ...  games seabattle
    . ... ... ...  options
    . ... ... ...  set format=text
    . DDD DDD DDD  set level=easy
    . DDD DDD DDD  set format=text color=yes
    D DDD DDD DDD  set threads=2
    . ... ... ...  tables
    . ... ... ...  stats
    . ... ... ...  status
    . ... ... ...  leave
    . ... ... ...  quit
    . DDD DDD DDD  host seabattle
    . DDD DDD DDD  join t1
    + DDD DDD DDD  rejoin 0
    . DDD DDD DDD  watch t1
    + ..D ..D ..D  ready
    . ..D ..D ..D  setup
    . HHD HHD HHD  setup seat=2
    . ..D IID IID  setup style=random
    . DDD DDD DDD  setup seat=2 style=random
    . TTD ..D OOD  move A1
    + DDD DDD DDD  move A1 seat=2
    + DDD DDD DDD  move A1 result=hit
    . DDD DDD DDD  move A1 force=yes
    . ..D ..D ..D  moves
    . ..D ..D OOD  resign
    . DDD DDD DDD  resign seat=2
    . ... ... ...  view
    . ... ... ...  view seat=public
    . ..H ..H ...  view seat=1
    . HHH HHH ...  view seat=2
    . ... ... ...  view ply=0
    . HHH HHH ...  view seat=2 ply=0
    . HHH HHH ...  view reveal=yes
    . HHH HHH ...  board seat=2 ply=0
    . TTD ..D ...  position
    . HHD HHD ...  position seat=2
    . HHH HHH ...  position reveal=yes
    . DDD DDD DDD  position turn=2
    . DTD D.D DOD  hint level=random
    . DTD D.D D.D  sample
    . DHD DHD DHD  sample seat=2
    . ... ... ...  board
    . ... ... ...  board seat=public
    . HHH HHH ...  board seat=2
    . HHH HHH ...  board reveal=yes
    . ..D ..D ...  record
    . HHD HHD ...  record seat=2
    . DDD DDD ...  review
    . DDD DDD ...  review seat=2
    . DTD D.D DOD  go level=random
    + DTD D+D D+D  odds
    + DHD DHD DHD  odds seat=2
    + DTD D+D D+D  count
    + DHD DHD DHD  count seat=2
    . D.D D.D D.D  stop
    . DDD DDD DDD  new seabattle
    + DDD DDD DDD  undo
    + TTD ..D OOD  draw
    + TTD ..D OOD  draw no
    + DDD DDD ..D  rematch
    + DDD DDD OOD  claim
    + ..D DDD OOD  cancel
    + DDD DDD DDD  amend 1 result=miss
    . DDD DDD DDD  end winner=1 reason=time
    . DDD DDD DDD  auto level=random
    . DDD DDD DDD  analyze level=random
    . DDD DDD DDD  perft 1
    . DDD DDD DDD  commit
    D DDD DDD DDD  reveal
    + DDD DDD DDD  verify commitment=0 layout=0 salt=00000000000000000000000000000000
    D DDD DDD DDD  save game.fog
    . DDD DDD DDD  load game.fog data=bmV3IHN0cmF0ZWdv
    D DDD DDD DDD  load game.fog";

const SMALL: &str = "seabattle size=3x3 fleet=P2";

fn rows() -> impl Iterator<Item = (Vec<char>, &'static str)> {
    let rows = MATRIX.lines().filter_map(|row| row.trim().split_once("  "));
    rows.map(|(marks, request)| (marks.replace(' ', "").chars().collect(), request))
}

/// A connection in the role and state of a column of the matrix.
fn client_for(daemon: &Daemon, column: usize) -> Client {
    let Some(place) = column.checked_sub(1) else {
        let mut client = daemon.connect();
        client.ok(&format!("new {SMALL}"));
        return client;
    };
    let (stage, role) = (place / 3, place % 3);
    let mut table =
        daemon.table(&format!("{SMALL} assist={}", if role == 0 { "no" } else { "yes" }));
    if stage > 0 {
        table.start();
    }
    if stage > 1 {
        table.two.ok("resign");
    }
    if role == 2 { daemon.watcher(&table.id) } else { table.one }
}

#[test]
fn every_command_is_allowed_only_where_the_matrix_says() {
    let daemon = Daemon::start("");
    for command in field(&daemon.connect().ok("hello"), "commands").split(',') {
        let has_row = rows().any(|(_, request)| request.split(' ').next() == Some(command));
        assert!(has_row, "{command} needs a row in the matrix");
    }
    daemon.connect().ok("host seabattle");
    for column in 0..10 {
        let mut client = client_for(&daemon, column);
        for (marks, request) in rows() {
            let outcome = client.outcome(request);
            let fits = match (marks[column], outcome.as_str()) {
                ('+', outcome) => !["denied", "hidden"].contains(&outcome),
                ('.', "ok") | ('D', "denied") | ('H', "hidden") | ('T', "not-your-turn") => true,
                ('O', "game-over") | ('I', "illegal-move") => true,
                _ => false,
            };
            assert!(fits, "column {column}, {request}: {outcome}, not {}", marks[column]);
            let changes =
                ["leave", "quit", "ready", "move A1", "resign", "cancel"].contains(&request);
            if outcome == "ok" && (changes || column == 0) {
                client = client_for(&daemon, column);
            }
        }
    }
}

/// All that seat 1 and a watcher can get out of a table by looking and by making mistakes.
fn seen(daemon: &Daemon, table: &mut Seated) -> String {
    let looks = "status;view;view seat=public;board;board seat=public;board recall=no;record;setup;\
                 moves;moves from=A1;moves from=A5;moves from=A7;move A5-A4;move Z9;setup layout=x;\
                 position;position reveal=yes;view ply=0;view ply=1;view ply=0 seat=public;\
                 view reveal=yes;board ply=0;sample";
    let mut seen = Vec::new();
    for client in [&mut table.one, &mut daemon.watcher(&table.id)] {
        for request in looks.split(';') {
            seen.push(client.ask(request));
            seen.append(&mut client.body);
        }
        seen.extend(client.notices());
    }
    seen.join("\n").replace(&format!("table={} ", table.id), "")
}

#[test]
fn what_a_seat_or_watcher_sees_does_not_depend_on_the_other_side() {
    let daemon = Daemon::start("");
    let layout = |game: &str, seat, seed| {
        let reply =
            engine_after(&format!("new {game} seed={seed}")).send(&format!("setup seat={seat}"));
        format!("setup layout={}", reply.unwrap().fields().text("layout").unwrap())
    };
    // In barrage the start shows where the pieces stand, so there it is only the setup.
    let games = ["seabattle", "stratego variant=mini", "stratego variant=classic"];
    for (game, starts) in
        games.map(|game| (game, true)).into_iter().chain([("stratego variant=barrage", false)])
    {
        let [first, second] = [1, 2].map(|seed| {
            let mut table = daemon.table(&format!("{game} first=2"));
            table.one.ok(&layout(game, 1, 9));
            table.two.ok(&layout(game, 2, seed));
            table.two.ok("ready");
            let mut all = seen(&daemon, &mut table);
            if starts {
                assert_eq!(field(&table.one.ok("ready"), "state"), "playing");
                all += &seen(&daemon, &mut table);
            }
            all
        });
        assert_eq!(first, second, "{game}");
        assert!(first.contains("layout=") && !first.contains("seed"), "{first}");
    }
}

#[test]
fn tokens_reach_neither_the_disk_nor_the_log() {
    let mut daemon = Daemon::start("--log debug");
    let mut table = daemon.game("seabattle private=yes");
    table.one.ok("move A1");
    daemon.connect().ok(&format!("rejoin {}", table.tokens[0]));
    table.two.ok("resign");
    let log = daemon.kill();
    assert!(log.contains("hosted") && !log.contains(&table.id), "{log}");
    let files = fs::read_dir(daemon.folder.path()).unwrap();
    let disk: Vec<u8> = files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    let disk = String::from_utf8_lossy(&disk);
    assert!(disk.contains(&table.id));
    for token in &table.tokens {
        assert!(token.len() == 32 && !disk.contains(token) && !log.contains(token));
    }
}
