//! `count`, `odds` and `contradiction` against lists of every layout.

use num_bigint::BigUint;

use super::*;
use crate::game::{Code, Prior, SquareIndex};
use crate::seabattle::Odds;
use crate::seabattle::budget::Budget;
use crate::seabattle::outcome::OutcomeKind;
use crate::seabattle::solver::{self, CoverProblem, Evidence, Posterior};

fn answer(game: &Rules, layout: &Occupancy, evidence: &Evidence, square: SquareIndex) -> Outcome {
    layout.outcome(game, evidence.damage().fired, square)
}

/// The answers to random shots at a random layout.
fn after_shots(game: &Rules, shots: usize, seed: u128) -> Evidence<'_> {
    let (mut evidence, mut rng) = (Evidence::new(game), rng(seed));
    let layout = deal(game, &mut rng);
    let mut squares: Vec<_> = evidence.unfired().into_iter().collect();
    rng.shuffle(&mut squares);
    for &square in &squares[..shots] {
        evidence.add(square, answer(game, &layout, &evidence, square));
    }
    evidence
}

/// Holds every answer that a shot could get against the layouts that would give it.
fn check_answers(game: &Rules, fitting: &[Occupancy], evidence: &Evidence, square: SquareIndex) {
    let given: Vec<_> = fitting.iter().map(|fit| answer(game, fit, evidence, square)).collect();
    for kind in [OutcomeKind::Miss, OutcomeKind::Hit, OutcomeKind::Sink] {
        for ship in game.fleet().ships() {
            let ship = game.names().announces(kind).then_some(ship.code);
            let (outcome, mut supposed) = (kind.naming(ship), evidence.clone());
            supposed.add(square, outcome);
            assert_eq!(solver::is_impossible(&supposed), !given.contains(&outcome));
        }
    }
}

#[test]
fn counts_odds_and_contradictions_agree_with_brute_force() {
    let boards =
        ["4x4 fleet=C3,D2,P2", "5x3 fleet=C3,D2,P1,P1", "3x6 fleet=B4,P2,P2", "7x1 fleet=D2,P1,Q1"];
    let rules = boards.iter().flat_map(|board| {
        let with_names = move |touch| ["never", "sink", "hit"].map(|names| (board, touch, names));
        ["yes", "no"].into_iter().flat_map(with_names)
    });
    for (board, touch, names) in rules {
        let rules = format!("standard size={board} touch={touch} names={names}");
        let game = game(&rules);
        let all = every_layout(&game);
        for seed in 0..6 {
            let (mut rng, mut fitting) = (rng(seed), all.clone());
            let (truth, mut evidence) = (rng.pick(&all).unwrap(), Evidence::new(&game));
            while let Some(&square) = rng.pick(&Vec::from_iter(evidence.unfired())) {
                assert_eq!(
                    solver::count(&evidence, &search()),
                    Ok(fitting.len().into()),
                    "{rules}"
                );
                let (chances, exact) = solver::odds(&evidence, &search()).unwrap();
                for at in evidence.unfired() {
                    let holding = fitting.iter().filter(|fit| fit.ship_on(at).is_some()).count();
                    let expected = holding as f64 / fitting.len() as f64;
                    assert!(exact && (chances[at] - expected).abs() < 1e-12, "{rules}");
                }
                check_answers(&game, &fitting, &evidence, square);
                let outcome = answer(&game, truth, &evidence, square);
                fitting.retain(|fit| answer(&game, fit, &evidence, square) == outcome);
                evidence.add(square, outcome);
            }
        }
    }
}

fn count_empty(rules: &str) -> Result<String> {
    solver::count(&Evidence::new(&game(rules)), &search()).map(|count| count.to_string())
}

#[test]
fn empty_boards_have_their_known_counts() {
    assert_eq!(count_empty("classic").unwrap(), "30093975536");
    assert_eq!(count_empty("classic touch=no").unwrap(), "3851502784");
    let dominoes = format!("standard size=8x8 fleet={}", ["D2"; 32].join(","));
    assert_eq!(count_empty(&dominoes).unwrap(), "12988816");
}

#[test]
#[ignore = "takes seconds without optimisation"]
fn empty_boards_with_large_fleets_have_their_known_counts() {
    assert_eq!(count_empty("standard").unwrap(), "154877174994209376");
    assert_eq!(count_empty("russian").unwrap(), "1855545978831780");
}

#[test]
fn a_count_does_not_overflow() {
    let half = format!("standard size=16x8 fleet={}", ["P1"; 64].join(","));
    assert_eq!(count_empty(&half).unwrap(), "23951146041928082866135587776380551750");
    let codes: Vec<_> = ('A'..='W').map(|code| format!("{code}1")).collect();
    let falling: BigUint = (78..=100u32).product();
    assert_eq!(
        count_empty(&format!("standard fleet={}", codes.join(","))),
        Ok(falling.to_string())
    );
    let pairs: BigUint = count_empty("standard size=16x8 fleet=C3,D2").unwrap().parse().unwrap();
    let singles = (64..=123u32).product::<BigUint>() / (1..=60u32).product::<BigUint>();
    let crowd = format!("standard size=16x8 fleet=C3,D2,{}", ["P1"; 60].join(","));
    assert_eq!(count_empty(&crowd), Ok((pairs * singles).to_string()));
}

#[test]
fn a_count_beyond_its_memory_or_its_time_is_busy() {
    let ships = [("P1", 16), ("D2", 7), ("C3", 7), ("B4", 3), ("A5", 3), ("E6", 1)];
    let fleet = ships.map(|(ship, count)| vec![ship; count].join(",")).join(",");
    let error = count_empty(&format!("standard size=16x8 fleet={fleet}")).unwrap_err();
    assert!(error.code() == Code::Busy && error.message().contains("MiB"), "{error}");

    let stop = crate::Stop::default();
    stop.raise();
    let stopped = search().with_stop(&stop);
    let error = solver::count(&Evidence::new(&game("standard")), &stopped).unwrap_err();
    assert!(error.code() == Code::Busy && error.message().contains("stopped"), "{error}");
}

#[test]
fn samples_and_estimates_come_close_to_the_exact_odds() {
    for (rules, shots, tolerance) in
        [("classic", 20, 0.1), ("standard", 50, 0.1), ("russian", 45, 0.2)]
    {
        let game = game(rules);
        let evidence = after_shots(&game, shots, 3);
        let (exact, is_exact) = solver::odds(&evidence, &search()).unwrap();
        let problem = CoverProblem::new(&evidence).unwrap();
        let sums = solver::sample(&problem, Prior::Uniform, &search(), |sums| {
            sums.effective_size() >= 50_000.0
        });
        let sums = sums.unwrap().unwrap();
        let posterior = Posterior::new(&problem, search().prior, &mut Budget::new(u64::MAX));
        let worst = |chances: solver::Marginals| {
            let errors = evidence.unfired().into_iter().map(|at| (chances[at] - exact[at]).abs());
            errors.fold(0.0, f64::max)
        };
        assert!(is_exact, "{rules}");
        let (sampled, estimated) = (
            worst(sums.marginals(&problem).unwrap()),
            worst(posterior.unwrap().unwrap().marginals()),
        );
        assert!(sampled < 0.01 && estimated < tolerance, "{rules}: {sampled}, {estimated}");
    }
}

/// Seat 1 after these shots. Seat 2 fires at A1 each time.
fn after(rules: &str, layout: &str, shots: &[&str]) -> View {
    let mut view = seat_one(&format!("{rules} repeat=yes"), layout);
    for shot in shots {
        fire(&mut view, shot).unwrap();
        fire(&mut view, "A1").unwrap();
    }
    view
}

#[test]
fn an_ambiguous_sink_keeps_every_layout() {
    // Either C3 lies on A1-C1, or P2 on B1-C1 with C3 going down from A1.
    let shots = ["A1 result=hit", "B1 result=hit", "C1 result=sink"];
    let view = after("standard size=3x3 fleet=C3,P2", "C:A3-C3,P:B2-C2", &shots);
    assert_eq!(view.count(&search()).unwrap().to_u128(), Some(8));
    let odds = crate::game::View::odds(&view, &search()).unwrap();
    assert_eq!(odds.chances.to_string(), "A2=0.375 B2=0.375 C2=0.25 A3=0.375 B3=0.375 C3=0.25");
}

#[test]
fn the_heat_map_shows_shots_chances_and_impossible_squares() {
    let shots = ["B1 result=miss", "A2 result=miss"];
    let view = after("classic size=4x2 fleet=C3", "C:B2-D2", &shots);
    let expected = "\
CHANCE OF A SHIP (%, exact)

     A   B   C   D
 1   .   /   .   .
 2   / 100 100 100";
    assert_eq!(view.odds(&search()).unwrap().to_string(), expected);
}

#[test]
fn the_human_prior_moves_the_odds_to_the_edges_whatever_the_threads() {
    let view = seat_one("classic size=6x6 fleet=C3,P2", "C:B2-D2,P:A3-B3");
    let [one, three] = [1, 3].map(|threads| {
        view.odds(&search().with_prior(Prior::Human).with_threads(threads)).unwrap()
    });
    assert!(!one.is_exact() && one.iter().eq(three.iter()));
    let uniform = view.odds(&search()).unwrap();
    let chance = |odds: &Odds, at: &str| odds.chance(at.parse().unwrap());
    assert!(chance(&one, "A1") > chance(&uniform, "A1") + 0.01);
    assert!(chance(&one, "C3") < chance(&uniform, "C3") - 0.01);
}
