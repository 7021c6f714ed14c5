//! The checks of the full level that make their requests up, or compare one reply with another.

use super::probe::Probe;
use super::{Check, Finding, Rule, Tier};
use crate::protocol::MAX_LINE;

type Trial = fn(&mut Probe, &str) -> Result<(), Finding>;

/// Each with its heading and its claim. They are given the `new` of a game to try.
const IN_EACH_GAME: [(&str, &str, Trial); 5] = [
    ("Seeds", "a seed gives the same game, whatever hints and threads there are", seeded),
    ("Commands", "a record rebuilds its game", recorded),
    ("Commands", "load brings back what save wrote", saved),
    ("Points of view", "a referee tells a seat the same whatever the other's setup is", blind),
    ("Searches", "a stop that races the end of a search is answered in order", raced),
];

const GAMES: [&str; 2] = ["seabattle", "stratego"];

pub(super) fn checks() -> impl Iterator<Item = Check> {
    let check = |heading, claim: String, game: Option<&str>, trial: Trial| {
        let new = format!("new {} variant=classic seed=5", game.unwrap_or_default());
        Check {
            tier: Tier::Full,
            claim,
            rule: Rule::of_protocol(heading),
            game: game.map(str::to_owned),
            trial: Box::new(move |candidate| trial(&mut Probe::start(candidate)?, &new)),
        }
    };
    let in_games = IN_EACH_GAME.into_iter().flat_map(move |(heading, claim, trial)| {
        GAMES.map(|game| check(heading, format!("in {game}, {claim}"), Some(game), trial))
    });
    let claim = "the longest request is read, and a longer one refused".to_owned();
    in_games.chain([check("Limits", claim, None, overlong)])
}

fn overlong(probe: &mut Probe, _new: &str) -> Result<(), Finding> {
    let request = |length: usize| format!("isready{}", " ".repeat(length - "isready".len()));
    probe.ask(&request(MAX_LINE), "ok")?;
    probe.ask(&request(MAX_LINE + 1), "error too-long")?;
    probe.ask(&"x".repeat(64 * MAX_LINE), "error too-long")?;
    probe.ask("isready", "ok").map(drop)
}

/// The pattern that only the same fields as those of the reply to `request` will match.
fn same_as(probe: &mut Probe, request: &str) -> Result<String, Finding> {
    Ok(format!("ok {}", probe.ask(request, "ok")?.fields()))
}

fn seeded(probe: &mut Probe, new: &str) -> Result<(), Finding> {
    const STEPS: [&str; 4] = ["setup seat=1", "setup seat=2", "auto plies=6 nodes=200", "view"];
    probe.ask(new, "ok")?;
    let first: Result<Vec<_>, _> = STEPS.iter().map(|step| same_as(probe, step)).collect();
    probe.ask("set threads=2", "ok")?;
    probe.ask(new, "ok")?;
    probe.ask("go nodes=50", "ok")?;
    STEPS.iter().zip(first?).try_for_each(|(step, reply)| probe.ask(step, &reply).map(drop))
}

/// Plays a few moves, and gives the pattern of the view that they lead to.
fn play_a_little(probe: &mut Probe, new: &str) -> Result<String, Finding> {
    probe.ask(new, "ok")?;
    probe.ask("auto plies=20 level=random", "ok")?;
    same_as(probe, "view seat=2")
}

fn recorded(probe: &mut Probe, new: &str) -> Result<(), Finding> {
    let view = play_a_little(probe, new)?;
    let record = probe.ask("record", "ok")?;
    let Some(("# fogline record 1", requests)) =
        record.body().split_first().map(|(h, r)| (&**h, r))
    else {
        return Err(probe.finding("a record starts with the line: # fogline record 1"));
    };
    probe.ask(new, "ok")?;
    for request in requests.iter().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        probe.ask(request, "ok")?;
    }
    probe.ask("view seat=2", &view).map(drop)
}

fn saved(probe: &mut Probe, new: &str) -> Result<(), Finding> {
    let folder = tempfile::tempdir();
    let folder =
        folder.map_err(|error| probe.finding(format!("no folder for the file: {error}")))?;
    let path = crate::game::quoted(&folder.path().join("a game.fog").to_string_lossy());
    let view = play_a_little(probe, new)?;
    probe.ask(&format!("load {path}"), "error io")?;
    probe.ask(&format!("save {path}"), "ok")?;
    probe.ask(new, "ok")?;
    probe.ask(&format!("load {path}"), "ok")?;
    probe.ask("view seat=2", &view).map(drop)
}

fn blind(probe: &mut Probe, new: &str) -> Result<(), Finding> {
    const QUESTIONS: [&str; 3] = ["view", "moves", "go nodes=200"];
    probe.ask(new, "ok")?;
    let first: Vec<_> = QUESTIONS.iter().map(|it| same_as(probe, it)).collect::<Result<_, _>>()?;
    (0..3).try_for_each(|_| {
        probe.ask("setup seat=2 style=random", "ok")?;
        QUESTIONS.iter().zip(&first).try_for_each(|(it, reply)| probe.ask(it, reply).map(drop))
    })
}

/// Sends `stop` apart from searches of many lengths, so that it comes before, as and after they end.
fn raced(probe: &mut Probe, new: &str) -> Result<(), Finding> {
    probe.ask(new, "ok")?;
    let legal = probe.field("moves", "moves")?;
    for round in 0..24 {
        probe.send(format!("@go go nodes={}\n", 1 << (round % 12)).as_bytes())?;
        std::thread::sleep(std::time::Duration::from_micros(100 * round));
        probe.send(b"@stop stop\n")?;
        let reply = probe.expect("@go ok move=*")?;
        if !legal.split(',').any(|listed| reply.fields().text("move") == Some(listed)) {
            return Err(probe.finding("this is not a legal move"));
        }
        probe.expect("@stop ok")?;
    }
    Ok(())
}
