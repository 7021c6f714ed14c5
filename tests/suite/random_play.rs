//! Seeded random games of every variant, and what must hold in all of them.

use fogline::{Engine, Error, Reply, State};

use crate::support::{ok, position_request};

/// Rules that no named variant has.
const CUSTOM: [&str; 9] = [
    "seabattle size=7x5 fleet=C3,D2,D2,P1 touch=no names=hit first=2",
    "seabattle size=4x9 fleet=B4,D2,P1 shots=3 again=yes names=sink",
    "seabattle size=5x5 fleet=C3,C3,D2 repeat=yes",
    "seabattle size=6x5 fleet=C3,S3,P2 names=sink solo=yes",
    "seabattle size=6x5 fleet=C3,P2,P2 names=sink sinks=no",
    "seabattle size=6x6 fleet=C3,D2,P1 names=hit shots=afloat solo=yes sinks=no",
    "stratego variant=mini two-squares=0 chase=no max-plies=60",
    "stratego variant=mini two-squares=5 max-quiet=8 first=2",
    "stratego variant=classic max-plies=150",
];

/// Long games are cut here: by then every kind of move has been made.
const MAX_PLIES: usize = 300;

/// Every variant that the engine names, and the custom rules.
fn all_rules() -> Vec<String> {
    let reply = Engine::new().send("games").unwrap();
    let games = reply.fields().get("variants").unwrap().as_map().unwrap().iter();
    let named = games.flat_map(|(game, variants)| {
        variants.as_map().unwrap().iter().map(move |(name, _)| format!("{game} variant={name}"))
    });
    named.chain(CUSTOM.map(str::to_owned)).collect()
}

fn replayed(record: &[String]) -> Result<Engine, Error> {
    let mut engine = Engine::new();
    for line in record.iter().filter(|line| !line.starts_with('#')) {
        engine.send(line)?;
    }
    Ok(engine)
}

fn record(engine: &mut Engine, keys: &str) -> Vec<String> {
    ok(engine, &format!("record {keys}")).body().to_vec()
}

fn turn(engine: &mut Engine) -> Option<usize> {
    match ok(engine, "status").state() {
        Some(State::Playing { turn, ply, .. }) if ply < MAX_PLIES => Some(turn.index() + 1),
        _ => None,
    }
}

/// The request that tells another engine of a move, from the referee's reply to it.
fn retold(reply: &Reply) -> String {
    let told = ["result", "ship", "attacker", "defender", "seat", "ply"];
    let keys = reply.fields().iter().filter(|(key, _)| told.contains(key));
    let keys: Vec<String> = keys.map(|(key, value)| format!("{key}={value}")).collect();
    format!("move {} {}", reply.fields().text("move").unwrap(), keys.join(" "))
}

fn for_each_game(seeds: u32, mut check: impl FnMut(&mut Engine, &str)) {
    for rules in all_rules() {
        for seed in 0..seeds {
            let (mut referee, new) = (Engine::new(), format!("new {rules} seed={seed}"));
            ok(&mut referee, &new);
            check(&mut referee, &new);
        }
    }
}

/// Each game from its setups, and again from the position that some random moves have led to.
fn for_each_start(seeds: u32, mut check: impl FnMut(&mut Engine, &str)) {
    for_each_game(seeds, &mut check);
    for_each_game(1, |referee, new| {
        let length = ok(referee, "auto level=random plies=200").state().unwrap().ply();
        ok(referee, &format!("undo {}", length.div_ceil(3)));
        let position = position_request(referee, "reveal=yes");
        ok(referee, new);
        ok(referee, &position);
        check(referee, &format!("{new}; {position}"));
    });
}

#[test]
fn a_seat_agrees_with_the_referee() {
    for_each_start(2, |referee, new| {
        let mut seats = ["seat=1", "seat=2"].map(|seat| replayed(&record(referee, seat)).unwrap());
        while let Some(mover) = turn(referee) {
            assert_eq!(ok(&mut seats[mover - 1], "moves"), ok(referee, "moves"), "{new}");
            let played = ok(referee, "auto level=random");
            for (number, seat) in (1..).zip(&mut seats) {
                ok(seat, &retold(&played));
                if let Some(State::Over { ending, .. }) = played.state() {
                    let winner = ending.winner.map_or(0, |seat| seat.index() + 1);
                    ok(seat, &format!("end winner={winner} reason={}", ending.reason));
                }
                let own = [format!("view seat={number}"), format!("board seat={number}")];
                for request in own.iter().map(String::as_str).chain(["view seat=public"]) {
                    assert_eq!(ok(seat, request), ok(referee, request), "{new}: {request}");
                }
            }
        }
    });
}

#[test]
fn undo_restores_everything() {
    let snapshot = |engine: &mut Engine| {
        ["view seat=1", "view seat=2", "moves", "board reveal=yes"].map(|look| ok(engine, look))
    };
    for_each_start(1, |referee, new| {
        let mut earlier = Vec::new();
        while turn(referee).is_some() {
            earlier.push(snapshot(referee));
            let played = ok(referee, "auto level=random");
            ok(referee, "undo");
            assert_eq!(ok(referee, &retold(&played)), played, "{new}");
        }
        while let Some(before) = earlier.pop() {
            ok(referee, "undo");
            assert_eq!(snapshot(referee), before, "{new}");
        }
        assert!(referee.send("undo").is_err(), "{new}");
    });
}

#[test]
fn a_record_rebuilds_its_game() {
    for_each_start(2, |referee, new| {
        ok(referee, &format!("auto level=random plies={MAX_PLIES}"));
        _ = referee.send("resign seat=2");
        for (keys, look) in
            [("", "board reveal=yes"), ("seat=1", "view"), ("seat=2", "view seat=2")]
        {
            let written = record(referee, keys);
            let mut rebuilt = replayed(&written).unwrap();
            assert_eq!(ok(&mut rebuilt, look), ok(referee, look), "{new}");
            // A seat's record has no seed, so the rebuilt game drew one of its own.
            let from = if keys.is_empty() { 0 } else { 2 };
            assert_eq!(record(&mut rebuilt, "")[from..], written[from..], "{new}");
        }
    });
}

#[test]
fn a_bare_position_reads_back_at_any_ply() {
    for_each_game(1, |referee, new| {
        let holders = [("", "reveal=yes"), ("seat=1", "seat=1"), ("seat=2", "seat=2")];
        let mut copies = holders.map(|(seat, _)| replayed(&record(referee, seat)).unwrap());
        loop {
            for (copy, (seat, keys)) in copies.iter_mut().zip(holders) {
                let position = position_request(referee, keys);
                assert_eq!(ok(copy, &position).state().unwrap().ply(), 0);
                assert_eq!(position_request(copy, keys), position, "{new}");
                let [copied, real] =
                    [copy, &mut *referee].map(|it| ok(it, &format!("view {seat}")));
                for name in
                    ["primary", "tracking", "afloat", "pieces", "moved", "shown", "captured"]
                {
                    assert_eq!(
                        copied.fields().get(name),
                        real.fields().get(name),
                        "{new}: {position}"
                    );
                }
            }
            if turn(referee).is_none() {
                break;
            }
            let stride = 1 + ok(referee, "status").state().unwrap().ply() / 8;
            ok(referee, &format!("auto level=random plies={stride}"));
        }
    });
}

#[test]
fn ply_shows_the_game_as_it_stood_and_undoes_nothing() {
    const LOOKS: [&str; 6] = [
        "view",
        "view seat=2",
        "view seat=public",
        "view reveal=yes",
        "board seat=2",
        "board reveal=yes",
    ];
    for_each_start(1, |referee, new| {
        let mut earlier = Vec::new();
        while turn(referee).is_some() {
            let ply = ok(referee, "status").state().unwrap().ply();
            earlier.extend(LOOKS.map(|look| (format!("{look} ply={ply}"), ok(referee, look))));
            ok(referee, &format!("auto level=random plies={}", 1 + ply));
        }
        let game = record(referee, "");
        for (look, then) in earlier {
            assert_eq!(ok(referee, &look), then, "{new}: {look}");
        }
        assert_eq!(record(referee, ""), game, "{new}");
    });
}

/// Layouts near `layout`: with one ship of `other`, or with two pieces exchanged.
fn neighbours(layout: &str, other: &str, step: usize) -> Vec<String> {
    if layout.contains(':') {
        let with_ship = |(at, ship)| {
            let mut ships: Vec<&str> = layout.split(',').collect();
            ships[at] = ship;
            ships.join(",")
        };
        return other.split(',').enumerate().map(with_ship).collect();
    }
    let pieces: Vec<usize> = layout.match_indices(char::is_alphanumeric).map(|it| it.0).collect();
    let exchanged = |at: usize| {
        let mut symbols = layout.as_bytes().to_vec();
        symbols.swap(pieces[at], pieces[(at + step) % pieces.len()]);
        String::from_utf8(symbols).unwrap()
    };
    (0..pieces.len()).step_by(1 + pieces.len() / 10).map(exchanged).collect()
}

/// The same game with another setup for seat 2, as different as its answers allow.
fn reshuffled(game: &[String]) -> Vec<String> {
    const SETUP: &str = "setup seat=2 layout=";
    let at = game.iter().position(|line| line.starts_with(SETUP)).unwrap();
    let (mut dealer, mut game) = (replayed(&game[..at]).unwrap(), game.to_vec());
    for step in 1..=3 {
        let other = ok(&mut dealer, "setup seat=2 style=random");
        let layout = game[at][SETUP.len()..].to_owned();
        for neighbour in neighbours(&layout, other.fields().text("layout").unwrap(), step) {
            let old = std::mem::replace(&mut game[at], format!("{SETUP}{neighbour}"));
            if neighbour != layout && replayed(&game).is_ok() {
                break;
            }
            game[at] = old;
        }
    }
    game
}

#[test]
fn nothing_for_a_seat_depends_on_the_hidden_side() {
    const REQUESTS: [&str; 24] = [
        "status",
        "view",
        "view seat=public",
        "board",
        "board seat=public",
        "moves",
        "moves from=A1",
        "record seat=1",
        "go level=easy",
        "go level=medium nodes=500",
        "go level=hard nodes=500 explain=yes",
        "hint nodes=500 multipv=3",
        "position",
        "view ply=1",
        "view ply=1 seat=public",
        "board ply=1",
        "board ply=0 seat=public",
        "sample n=3",
        "position turn=1",
        "odds",
        "count",
        "review from=1 to=2 nodes=100",
        "move A1-J10",
        "move Z99",
    ];
    let mut compared = std::collections::BTreeSet::new();
    for_each_game(20, |referee, new| {
        let rules = new.rsplit_once(' ').unwrap().0.to_owned();
        if compared.contains(&rules) {
            return;
        }
        // Far enough for the exact solvers to be quick, and seldom so far that all is known.
        let moves = ok(referee, "moves").fields().get("moves").unwrap().as_list().unwrap().len();
        let salvo = ok(referee, "status").fields().number("salvo").unwrap_or(1) as usize;
        let plies = moves * 3 / if new.contains("solo=yes") { 8 } else { 4 } / salvo;
        ok(referee, &format!("auto level=random plies={}", plies.max(2)));
        while turn(referee) == Some(2) {
            ok(referee, "auto level=random");
        }
        let game = record(referee, "");
        let other = reshuffled(&game);
        if other != game && turn(referee).is_some() {
            compared.insert(rules);
            let mut twin = replayed(&other).unwrap();
            for request in REQUESTS {
                assert_eq!(twin.send(request), referee.send(request), "{new}: {request}");
            }
        }
    });
    assert_eq!(compared.len(), all_rules().len(), "only reshuffled {compared:?}");
}

#[test]
fn the_same_seed_gives_the_same_game_whatever_was_asked_and_however_many_threads() {
    for rules in ["seabattle size=6x6 fleet=C3,D2,D2", "stratego variant=mini max-plies=30"] {
        let play = |threads: u32, hints: bool| {
            let mut engine = Engine::new();
            ok(&mut engine, &format!("set threads={threads}"));
            ok(&mut engine, &format!("new {rules} seed=5"));
            while turn(&mut engine).is_some() {
                if hints {
                    ok(&mut engine, "go level=easy");
                }
                ok(&mut engine, "auto nodes=2000");
            }
            record(&mut engine, "")
        };
        assert_eq!(play(1, false), play(3, true), "{rules}");
    }
}
