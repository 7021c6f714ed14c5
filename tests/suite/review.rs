//! `review`: what it measures, and that it rests on one seat's knowledge alone.

use fogline::{Code, Engine, Reply, Stop, Value};

use crate::support::{engine_after, run};

fn engine(lines: &[impl AsRef<str>]) -> Engine {
    let mut engine = Engine::new();
    for line in lines.iter().map(AsRef::as_ref).filter(|line| !line.starts_with('#')) {
        engine.send(line).unwrap();
    }
    engine
}

fn list(reply: &Reply, name: &str) -> Vec<Value> {
    reply.fields().get(name).unwrap().as_list().unwrap().to_vec()
}

/// A ship of two squares in a row of four lies on B1 in two layouts of three, and on A1 in one.
const SMALL_GAME: [&str; 4] = [
    "new seabattle size=4x1 fleet=P2 seed=1",
    "setup seat=1 layout=P:A1-B1",
    "setup seat=2 layout=P:A1-B1",
    "move A1",
];

#[test]
fn a_poor_shot_that_hits_is_a_cost_and_a_piece_of_luck() {
    let reply = engine(&SMALL_GAME).send("review").unwrap();
    let real = |name| reply.fields().get(name).unwrap().as_real().unwrap();
    assert!((real("cost") - 1.0 / 3.0).abs() < 1e-3, "{reply:?}");
    assert!((real("luck") - 2.0 / 3.0).abs() < 1e-3, "{reply:?}");
    assert!(matches!(list(&reply, "preferred")[0].as_text(), Some("B1" | "C1")));
}

/// A seat's record has nothing of the other side, so neither has a review that equals its own.
#[test]
fn a_referee_reviews_a_seat_as_that_seat_would() {
    let games = ["seabattle variant=salvo", "seabattle variant=russian size=8x8"];
    for game in games.into_iter().chain(["stratego variant=mini", "stratego variant=duel"]) {
        let mut referee = engine(&[&format!("new {game} seed=5"), "auto plies=8 level=random"]);
        for seat in [1, 2] {
            let mut record = referee.send(&format!("record seat={seat}")).unwrap().body().to_vec();
            record[1] += " seed=5";
            let mut player = engine(&record);
            let review = player.send("review nodes=200").unwrap();
            assert!(!list(&review, "plies").is_empty());
            assert_eq!(referee.send(&format!("review seat={seat} nodes=200")), Ok(review));
            let refusal = player.send(&format!("review seat={}", 3 - seat)).unwrap_err();
            assert_eq!(refusal.code(), Code::Hidden);
        }
    }
}

#[test]
fn later_moves_do_not_change_a_verdict() {
    for game in ["seabattle variant=classic", "stratego variant=duel"] {
        let mut game = engine(&[&format!("new {game} seed=2"), "auto plies=6 level=random"]);
        let early = game.send("review nodes=200").unwrap();
        game.send("auto plies=30 level=random").unwrap();
        assert_eq!(game.send("review to=6 nodes=200"), Ok(early));
    }
}

#[test]
fn a_stopped_review_gets_further_each_time() {
    let mut game = engine(&["new seabattle variant=classic seed=3", "auto plies=6 level=random"]);
    let stop = Stop::default();
    stop.raise();
    let mut stopped = |from| {
        let request = format!("review from={from}").parse().unwrap();
        let reply = game.execute_with(request, &stop, |_| {}).unwrap();
        (list(&reply, "plies"), reply.fields().number("resume"))
    };
    let judged = |ply, resume| (vec![Value::Number(ply)], resume);
    assert_eq!(
        [1, 3, 5].map(&mut stopped),
        [judged(1, Some(3)), judged(3, Some(5)), judged(5, None)]
    );
}

#[test]
fn moves_from_a_forced_answer_on_are_left_out() {
    let mut game = engine(&[
        "new seabattle variant=classic seat=1 seed=1",
        "move A1 result=miss",
        "move A1",
        "move E5 result=sink ship=A force=yes",
    ]);
    assert_eq!(list(&game.send("review nodes=200").unwrap(), "plies"), [Value::Number(1)]);
}

#[test]
fn the_subcommand_reviews_each_seat_that_the_record_holds() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a game.fog");
    let file = file.to_str().unwrap();
    let mut game = engine(&SMALL_GAME);
    game.send("move B1").unwrap();
    let mut summaries = |record: &str| {
        std::fs::write(file, game.send(record).unwrap().body().join("\n")).unwrap();
        let output = run(&["review", file], "");
        let lines = output.stdout.lines().filter(|line| line.starts_with("Seat"));
        lines.map(|line| line[..6].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(summaries("record"), ["Seat 1", "Seat 2"]);
    assert_eq!(summaries("record seat=2"), ["Seat 2"]);
    let output = run(&["review", file, "--seat", "1"], "");
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("hidden"), "{output:?}");
}

#[test]
fn a_review_with_no_time_still_has_verdicts() {
    let mut engine = engine_after("new seabattle seed=3; auto plies=80 level=random");
    let reply = engine.send("review from=61 movetime=0").unwrap();
    assert_eq!(reply.fields().number("judged"), Some(10));
}
