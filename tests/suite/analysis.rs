//! `sample`, `multipv`, `hint`, and the keys and fields that look back over a game.

use std::collections::{BTreeMap, BTreeSet};

use fogline::seabattle::{Layout, Rules};
use fogline::{Code, Engine, Reply, Stop};

use crate::support::{engine_after, field_of, ok, refusal};

const DRAWS: usize = 3_000;

/// Fails if a share of the draws is more than five standard errors, and `slack`, from its chance.
fn assert_near(count: usize, chance: f64, slack: f64, what: &str) {
    let (share, error) =
        (count as f64 / DRAWS as f64, (chance * (1.0 - chance) / DRAWS as f64).abs().sqrt());
    assert!((share - chance).abs() <= 5.0 * error + slack, "{what}: {share} for {chance}");
}

fn sample(engine: &mut Engine, count: usize) -> Vec<String> {
    let lines = ok(engine, &format!("sample n={count}")).body().to_vec();
    assert_eq!(lines.len(), count);
    lines
}

#[test]
fn sampled_fleets_agree_with_the_odds() {
    for (rules, script) in [
        ("size=6x6 fleet=C3,S3,P2", "status"),
        ("variant=classic", "auto plies=50 level=medium"),
        ("variant=classic", "position hits=C3,C4,C5,H8,H9 misses=E5 sunk=P"),
        ("variant=classic", "set prior=human; position hits=C3,C4,C5,H8,H9 misses=E5 sunk=P"),
        ("variant=standard", "auto plies=20 level=medium"),
        ("variant=russian", "auto plies=60 level=medium"),
        ("size=6x6 fleet=C3,P2,P2 sinks=no", "position hits=B2,B3,E5"),
    ] {
        let seat = if script.contains("auto") { "" } else { "seat=1" };
        let mut engine = engine_after(&format!("new seabattle {rules} {seat} seed=3; {script}"));
        let (odds, typed) = (ok(&mut engine, "odds"), rules.parse::<Rules>().unwrap());
        let layouts: Vec<_> = sample(&mut engine, DRAWS)
            .iter()
            .map(|line| Layout::read(&typed, line).unwrap())
            .collect();
        let slack =
            if odds.fields().get("exact").unwrap().as_flag().unwrap() { 0.001 } else { 0.01 };
        for (square, chance) in odds.fields().get("odds").unwrap().as_map().unwrap().iter() {
            let count = layouts
                .iter()
                .filter(|layout| layout.ship_on(square.parse().unwrap()).is_some())
                .count();
            assert_near(
                count,
                chance.as_real().unwrap(),
                slack,
                &format!("{rules}; {script}: {square}"),
            );
        }
    }
}

#[test]
fn sampled_armies_agree_with_the_odds_and_are_legal() {
    for (variant, script) in [
        ("solo", "seed=3; auto plies=3 level=medium"),
        ("mini", "seed=3; auto plies=8 level=medium"),
        ("classic", "seed=3"),
        ("classic", "seed=3; auto plies=200 level=medium"),
        ("barrage", "seed=3; auto plies=20 level=medium"),
        ("duel", "seat=1 seed=3; position pieces=A1:rF,B2:r8,E5:bX,J10:bX,I10:bX,A9:b1"),
    ] {
        let new = format!("new stratego variant={variant}");
        let mut engine = engine_after(&format!("{new} {script}"));
        let (odds, lines) = (ok(&mut engine, "odds"), sample(&mut engine, DRAWS));
        let mut counts = BTreeMap::<&str, usize>::new();
        lines
            .iter()
            .flat_map(|line| line.split(','))
            .for_each(|it| *counts.entry(it).or_default() += 1);
        for (square, ranks) in odds.fields().get("odds").unwrap().as_map().unwrap().iter() {
            for (rank, chance) in ranks.as_map().unwrap().iter() {
                let count = counts.remove(format!("{square}:b{rank}").as_str()).unwrap_or(0);
                assert_near(
                    count,
                    chance.as_real().unwrap(),
                    0.002,
                    &format!("{variant} {script}: {square} {rank}"),
                );
            }
        }
        assert!(
            counts.values().all(|&count| count == DRAWS),
            "only known pieces are left: {counts:?}"
        );
        let (mut referee, moved) = (engine_after(&new), field_of(&mut engine, "position", "moved"));
        for line in &lines[..100] {
            ok(&mut referee, &format!("position pieces={line} moved={moved}"));
        }
    }
}

#[test]
fn a_sample_depends_on_the_seed_and_the_ply_alone() {
    for game in ["seabattle size=6x6 fleet=C3,P2", "stratego variant=duel"] {
        let start = |seed| format!("new {game} seed={seed}; auto plies=2 level=random");
        let lines = sample(&mut engine_after(&start(1)), 20);
        let detour = format!("set threads=3; {}; sample; go; auto; undo", start(1));
        assert_eq!(sample(&mut engine_after(&detour), 20), lines);
        assert_ne!(sample(&mut engine_after(&start(2)), 20), lines);
        assert_eq!(ok(&mut engine_after(&start(1)), "sample").body().len(), 1);
        sample(&mut engine_after(&start(1)), 10_000);
        for request in ["sample n=0", "sample n=10001"] {
            assert!(refusal(&start(1), request, Code::BadArgument).contains("1 to 10000"));
        }
        refusal(&format!("new {game} seat=1"), "sample seat=2", Code::Hidden);
    }
    refusal("new stratego variant=duel seat=1", "sample", Code::ResultNeeded);
}

fn list(reply: &Reply, name: &str) -> Vec<String> {
    let items = reply.fields().get(name).unwrap_or_else(|| panic!("no {name} in {reply:?}"));
    items.as_list().unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn candidates_are_legal_distinct_and_best_first() {
    for game in [
        "seabattle variant=classic",
        "seabattle variant=salvo",
        "seabattle size=4x4 fleet=C3,P2 solo=yes",
        "seabattle size=5x4 fleet=C3,P2 sinks=no repeat=yes",
        "stratego variant=solo",
        "stratego variant=mini",
        "stratego variant=barrage",
    ] {
        let mut engine = engine_after(&format!("new {game} seed=4"));
        for _ in 0..4 {
            let squares = list(&ok(&mut engine, "moves"), "moves").len();
            let salvo = ok(&mut engine, "status").fields().number("salvo").unwrap_or(1) as usize;
            for (level, wanted) in ["easy", "medium", "hard"]
                .into_iter()
                .flat_map(|level| [1, 3, 256].map(|n| (level, n)))
            {
                let request = format!("go level={level} multipv={wanted} nodes=30000");
                let reply = ok(&mut engine, &request);
                let (moves, context) =
                    (list(&reply, "candidates"), format!("{game}: {request}: {}", reply.fields()));
                let scores: Vec<f64> =
                    list(&reply, "scores").iter().map(|it| it.parse().unwrap()).collect();
                let expected = wanted.min(squares + 1 - salvo);
                assert_eq!(
                    (moves.len(), scores.len(), BTreeSet::from_iter(&moves).len()),
                    (expected, expected, expected),
                    "{context}"
                );
                assert_eq!(
                    reply.fields().text("move"),
                    Some(moves[0].replace(' ', ",").as_str()),
                    "{context}"
                );
                assert!(scores.is_sorted_by(|better, worse| better >= worse), "{context}");
                for candidate in moves.iter().take(3) {
                    ok(&mut engine, &format!("move {candidate}"));
                    ok(&mut engine, "undo");
                }
            }
            if ok(&mut engine, "auto plies=2 level=easy").fields().get("winner").is_some() {
                break;
            }
        }
        for request in ["go multipv=0", "go multipv=257", "auto multipv=2"] {
            refusal(&format!("new {game}"), request, Code::BadArgument);
        }
    }
}

#[test]
fn an_analysis_reports_its_candidates_and_a_hint_is_an_explained_go() {
    for game in ["seabattle size=5x5 fleet=C3,P2", "stratego", "stratego variant=mini"] {
        let (mut engine, mut lines) = (engine_after(&format!("new {game} seed=2")), Vec::new());
        let analyze = "analyze multipv=2 nodes=20000".parse().unwrap();
        engine.execute_with(analyze, &Stop::default(), |line| lines.push(line)).unwrap();
        assert!(!lines.is_empty());
        for line in lines {
            assert_eq!(
                line.get("candidates").and_then(|it| it.as_list()).map(<[_]>::len),
                Some(2),
                "{line}"
            );
            assert!((0.0..=1.0).contains(&line.get("win").unwrap().as_real().unwrap()), "{line}");
        }
        assert_eq!(
            ok(&mut engine, "hint nodes=9000"),
            ok(&mut engine, "go explain=yes nodes=9000")
        );
    }
}

#[test]
fn an_explained_move_is_searched_even_when_it_is_the_only_one() {
    let mut engine =
        engine_after("new stratego variant=classic seed=1; auto plies=100 level=medium");
    let only = list(&ok(&mut engine, "moves"), "moves").remove(0);
    let reply = ok(&mut engine, &format!("go explain=yes moves={only} nodes=40000"));
    assert!(
        reply.fields().number("nodes") > Some(0) && reply.fields().number("depth") > Some(1),
        "{reply:?}"
    );
}

#[test]
fn only_a_referee_reveals_and_only_a_played_ply_is_shown() {
    for game in ["seabattle", "stratego"] {
        for request in
            ["view reveal=yes", "view reveal=yes ply=0", "view seat=2 ply=0", "board seat=2 ply=0"]
        {
            refusal(&format!("new {game} seat=1"), request, Code::Hidden);
        }
        for request in ["view ply=2", "board ply=2"] {
            let script = format!("new {game}; auto level=random");
            assert!(refusal(&script, request, Code::BadArgument).contains("the game has had 1"));
        }
    }
}

#[test]
fn a_hint_that_passes_over_a_likelier_square_says_why() {
    let (mut excused, mut plain) = (0, 0);
    for seed in 0..6 {
        let mut engine =
            engine_after(&format!("new seabattle variant=classic solo=yes seed={seed}"));
        while field_of(&mut engine, "status", "state") == "playing" {
            let (hint, odds) = (ok(&mut engine, "hint"), ok(&mut engine, "odds"));
            let odds = serde_json::json!(odds.fields());
            let chance = |square: &str| odds["odds"][square].as_f64().unwrap();
            let [chosen, why] = ["move", "why"].map(|name| hint.fields().text(name).unwrap());
            let best =
                odds["odds"].as_object().unwrap().keys().map(|it| chance(it)).fold(0.0, f64::max);
            match why.split_once("; ").and_then(|(_, excuse)| excuse.split_once(" is likelier")) {
                Some((passed, _)) => {
                    assert!(chance(passed) > chance(chosen), "{why}");
                    excused += 1;
                }
                None => {
                    assert!(best - chance(chosen) < 0.15, "{why}");
                    plain += 1;
                }
            }
            ok(&mut engine, &format!("move {chosen}"));
        }
    }
    assert!(0 < excused && excused < plain, "{excused} {plain}");
}
