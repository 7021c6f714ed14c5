//! The built-in player, and strong layouts.

use std::collections::HashSet;

use super::*;
use crate::game::{Choice, Level, Prior, Stop};
use crate::seabattle::solver::{self, Evidence};
use crate::seabattle::{FleetStyle, Move, Solitaire, Strategy, player};

const HARD: Strategy = Strategy::Engine(Level::Hard, Prior::Uniform);

fn choose(evidence: &Evidence, search: &Search) -> Choice<Move> {
    player::choose(evidence, evidence.unfired(), 1, search, &mut |_| {})
}

/// The mean moves to sink a fleet. The engine does not look ahead, which would take far longer.
fn mean_moves(rules: &str, fleets: FleetStyle, strategy: Strategy, games: u128) -> f64 {
    let game = game(rules);
    let moves = (0..games).map(|seed| {
        let mut solitaire = Solitaire::new(&game, fleets, Seed(seed));
        solitaire.nodes = Some(1);
        while !solitaire.is_over() {
            solitaire.play(strategy);
        }
        solitaire.moves()
    });
    moves.sum::<u64>() as f64 / games as f64
}

#[test]
fn each_level_needs_fewer_shots_than_the_one_below() {
    let [easy, medium, hard] = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
        mean_moves("classic", FleetStyle::Uniform, Strategy::Engine(level, Prior::Uniform), 60)
    });
    assert!(hard + 2.0 < medium && medium + 2.0 < easy && easy < 65.0, "{easy} {medium} {hard}");
}

#[test]
fn the_hard_level_beats_plain_density() {
    for (rules, games, gain) in [("standard", 100, 2.0), ("salvo", 60, 0.4)] {
        let [hard, density] = [HARD, Strategy::Density]
            .map(|strategy| mean_moves(rules, FleetStyle::Uniform, strategy, games));
        assert!(hard < density - gain, "{rules}: {hard} against {density}");
    }
}

#[test]
fn no_level_fires_where_ships_that_may_not_touch_leave_no_room() {
    let game = game("russian");
    for (seed, level) in (0..).zip([Level::Easy, Level::Medium, Level::Hard]) {
        let mut solitaire = Solitaire::new(&game, FleetStyle::Uniform, Seed(seed));
        while !solitaire.is_over() {
            let before = solitaire.evidence.clone();
            let square = solitaire.play(Strategy::Engine(level, Prior::Uniform))[0];
            let is_possible = |outcome| {
                let mut supposed = before.clone();
                supposed.add(square, outcome);
                !solver::is_impossible(&supposed)
            };
            assert!(is_possible(Outcome::Hit(None)) || is_possible(Outcome::Sunk(None)), "{level}");
        }
    }
}

#[test]
fn odd_rules_are_played_to_the_end() {
    for rules in [
        "classic size=1x1 fleet=P1",
        "classic size=26x1 fleet=A9,P1",
        "classic size=4x26 names=hit",
        "classic size=5x5 fleet=A5,A5,A5,A5,A5",
        "russian size=7x7 shots=3",
        "standard size=6x6 shots=128",
    ] {
        for prior in [Prior::Uniform, Prior::Human] {
            let moves =
                mean_moves(rules, FleetStyle::Strong, Strategy::Engine(Level::Hard, prior), 2);
            assert!(moves <= game(rules).grid().area() as f64, "{rules}");
        }
    }
}

#[test]
fn the_endgame_search_obeys_its_limits_and_not_its_threads() {
    let game = game("classic size=6x6 fleet=C3,P2");
    let evidence = Evidence::new(&game);
    let with = |threads, nodes: Option<u64>| {
        choose(&evidence, &search().with_threads(threads).with_nodes(nodes))
    };
    let (alone, together) = (with(1, Some(2_000_000)), with(3, Some(2_000_000)));
    assert!(alone.notes.get("misses").is_some() && alone.nodes < 2_010_000, "{}", alone.notes);
    assert_eq!(alone, together);
    assert_eq!(with(1, Some(1)).why.as_deref(), Some("hunts for a new ship"));

    // Without limits an analysis would go on for ever.
    let (stop, mut reports) = (Stop::default(), 0);
    let endless = search().open_ended().with_stop(&stop);
    player::choose(&evidence, evidence.unfired(), 1, &endless, &mut |_| {
        reports += 1;
        stop.raise();
    });
    assert!(reports > 0);
}

#[test]
fn a_choice_stays_among_the_moves_listed() {
    let view = seat_one("salvo", "A:A1-E1,B:A2-D2,C:A3-C3,S:A4-C4,P:A5-B5");
    let among = &view.moves()[..7];
    let salvo = view.choose(among, &search(), &mut |_| {}).unwrap().best;
    let squares: HashSet<_> =
        salvo.indices(view.rules().grid()).filter(|at| at.index() < 7).collect();
    assert_eq!((salvo.squares().len(), squares.len()), (5, 5));
}

#[test]
fn after_a_forced_answer_the_player_plays_on() {
    let game = game("classic");
    let mut evidence = Evidence::new(&game);
    let square = |name| game.grid().read(name).unwrap();
    evidence.add(square("A1"), Outcome::Sunk(None));
    evidence.add(square("F6"), Outcome::Hit(None));
    let choice = choose(&evidence, &search());
    assert_eq!(choice.why.as_deref(), Some("a rule of thumb"));
    assert!(["E6", "G6", "F5", "F7"].contains(&choice.best.to_string().as_str()));
    assert_eq!(solver::count(&evidence, &search()).unwrap().to_string(), "0");
}

#[test]
fn a_review_charges_nothing_for_the_engines_move_and_much_for_a_corner() {
    let view = seat_one("standard", SAMPLE);
    let best = view.choose(&view.moves(), &search(), &mut |_| {}).unwrap().best;
    let appraise = |played| view.appraise(played, &Outcome::Miss.into(), &search()).unwrap();
    let (own, corner) = (appraise(&best), view.read_move("A1").unwrap());
    assert!(own.best == best && own.cost == 0.0 && own.luck < -0.25, "{own:?}");
    assert!(appraise(&corner).cost > 0.1);
}

#[test]
fn strong_layouts_are_legal_varied_and_harder_to_sink() {
    for rules in ["standard", "russian", "classic size=5x5 fleet=A5,B4,C4,D4"] {
        let game = game(rules);
        let layouts = (0..20).map(|seed| game.deploy(Seat::One, &mut rng(seed)).unwrap());
        let texts: HashSet<_> =
            layouts.map(|layout| game.write_layout(Seat::One, &layout)).collect();
        assert!(
            texts.len() > 17 && texts.iter().all(|text| game.read_layout(Seat::One, text).is_ok())
        );
    }
    let [plain, strong] = [FleetStyle::Uniform, FleetStyle::Strong]
        .map(|fleets| mean_moves("classic", fleets, Strategy::Density, 200));
    assert!(strong > plain + 2.0, "{strong} against {plain}");
}
