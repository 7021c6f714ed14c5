//! The checks of the full level that make their requests up, or compare one reply with another.

use super::case::{Check, ComplianceLevel, SpecSection};
use super::harness::{CheckFailure, Harness};
use crate::protocol::MAX_LINE;

type TestFn = fn(&mut Harness, &str) -> Result<(), CheckFailure>;

/// Each with its heading and its title. They are given the `new` of a game to try.
const IN_EACH_GAME: [(&str, &str, TestFn); 5] = [
    (
        "Seeds",
        "a seed gives the same game, whatever hints and threads there are",
        seed_is_deterministic,
    ),
    ("Commands", "a record rebuilds its game", record_round_trip),
    ("Commands", "load brings back what save wrote", save_round_trip),
    (
        "Points of view",
        "a referee tells a seat the same whatever the other's setup is",
        no_information_leak,
    ),
    ("Searches", "a stop that races the end of a search is answered in order", stop_race),
];

const GAMES: [&str; 2] = ["seabattle", "stratego"];

pub(super) fn checks() -> impl Iterator<Item = Check> {
    let check = |heading, title: String, game: Option<&str>, test: TestFn| {
        let new = format!("new {} variant=classic seed=5", game.unwrap_or_default());
        Check {
            level: ComplianceLevel::Full,
            title,
            section: SpecSection::of_protocol(heading),
            game: game.map(str::to_owned),
            test: Box::new(move |tested| test(&mut Harness::start(tested)?, &new)),
        }
    };
    let in_games = IN_EACH_GAME.into_iter().flat_map(move |(heading, title, test)| {
        GAMES.map(|game| check(heading, format!("in {game}, {title}"), Some(game), test))
    });
    let title = "the longest request is read, and a longer one refused".to_owned();
    in_games.chain([check("Limits", title, None, line_length_limit)])
}

fn line_length_limit(harness: &mut Harness, _new: &str) -> Result<(), CheckFailure> {
    let request = |length: usize| format!("isready{}", " ".repeat(length - "isready".len()));
    harness.ask(&request(MAX_LINE), "ok")?;
    harness.ask(&request(MAX_LINE + 1), "error too-long")?;
    harness.ask(&"x".repeat(64 * MAX_LINE), "error too-long")?;
    harness.ask("isready", "ok").map(drop)
}

/// The pattern that only the same fields as those of the reply to `request` will match.
fn same_as(harness: &mut Harness, request: &str) -> Result<String, CheckFailure> {
    Ok(format!("ok {}", harness.ask(request, "ok")?.fields()))
}

fn seed_is_deterministic(harness: &mut Harness, new: &str) -> Result<(), CheckFailure> {
    const STEPS: [&str; 4] = ["setup seat=1", "setup seat=2", "auto plies=6 nodes=200", "view"];
    harness.ask(new, "ok")?;
    let first: Result<Vec<_>, _> = STEPS.iter().map(|step| same_as(harness, step)).collect();
    harness.ask("set threads=2", "ok")?;
    harness.ask(new, "ok")?;
    harness.ask("go nodes=50", "ok")?;
    STEPS.iter().zip(first?).try_for_each(|(step, reply)| harness.ask(step, &reply).map(drop))
}

/// Plays a few moves, and gives the pattern of the view that they lead to.
fn play_opening(harness: &mut Harness, new: &str) -> Result<String, CheckFailure> {
    harness.ask(new, "ok")?;
    harness.ask("auto plies=20 level=random", "ok")?;
    same_as(harness, "view seat=2")
}

fn record_round_trip(harness: &mut Harness, new: &str) -> Result<(), CheckFailure> {
    let view = play_opening(harness, new)?;
    let record = harness.ask("record", "ok")?;
    let Some(("# fogline record 1", requests)) =
        record.body().split_first().map(|(h, r)| (&**h, r))
    else {
        return Err(harness.failure("a record starts with the line: # fogline record 1"));
    };
    harness.ask(new, "ok")?;
    for request in requests.iter().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        harness.ask(request, "ok")?;
    }
    harness.ask("view seat=2", &view).map(drop)
}

fn save_round_trip(harness: &mut Harness, new: &str) -> Result<(), CheckFailure> {
    let folder = tempfile::tempdir();
    let folder =
        folder.map_err(|error| harness.failure(format!("no folder for the file: {error}")))?;
    let path = crate::game::quoted(&folder.path().join("a game.fog").to_string_lossy());
    let view = play_opening(harness, new)?;
    harness.ask(&format!("load {path}"), "error io")?;
    harness.ask(&format!("save {path}"), "ok")?;
    harness.ask(new, "ok")?;
    harness.ask(&format!("load {path}"), "ok")?;
    harness.ask("view seat=2", &view).map(drop)
}

fn no_information_leak(harness: &mut Harness, new: &str) -> Result<(), CheckFailure> {
    const QUESTIONS: [&str; 3] = ["view", "moves", "go nodes=200"];
    harness.ask(new, "ok")?;
    let first: Vec<_> =
        QUESTIONS.iter().map(|it| same_as(harness, it)).collect::<Result<_, _>>()?;
    (0..3).try_for_each(|_| {
        harness.ask("setup seat=2 style=random", "ok")?;
        QUESTIONS.iter().zip(&first).try_for_each(|(it, reply)| harness.ask(it, reply).map(drop))
    })
}

/// Sends `stop` apart from searches of many lengths, so that it comes before, as and after they end.
fn stop_race(harness: &mut Harness, new: &str) -> Result<(), CheckFailure> {
    harness.ask(new, "ok")?;
    let legal = harness.field("moves", "moves")?;
    for round in 0..24 {
        harness.send(format!("@go go nodes={}\n", 1 << (round % 12)).as_bytes())?;
        std::thread::sleep(std::time::Duration::from_micros(100 * round));
        harness.send(b"@stop stop\n")?;
        let reply = harness.expect("@go ok move=*")?;
        if !legal.split(',').any(|listed| reply.fields().text("move") == Some(listed)) {
            return Err(harness.failure("this is not a legal move"));
        }
        harness.expect("@stop ok")?;
    }
    Ok(())
}
