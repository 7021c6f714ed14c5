//! The player: its lines, its limits, its reviews, and whole games.

use super::*;
use crate::game::{Choice, Level, Player, Stop};
use crate::stratego::BuiltIn;

fn choice(view: &View, search: &Search) -> Choice<Move> {
    view.choose(&view.moves(), search, &mut |_| {}).unwrap()
}

/// Plays `plies` moves, or to the end, with a level for each seat and no time to search.
pub(super) fn play_on(truth: &mut Truth<View>, levels: [Level; 2], plies: u64) {
    play_with(truth, levels, plies, 0);
}

fn play_with(truth: &mut Truth<View>, levels: [Level; 2], plies: u64, nodes: u64) {
    for _ in 0..plies {
        if Rules::ending(truth).is_some() {
            return;
        }
        let view = truth.mover();
        let chosen =
            BuiltIn::new(levels[view.seat.index()]).best_move(view, &search(nodes)).unwrap();
        truth.play(&chosen, &Rules::judge(truth, &chosen));
    }
}

/// RED's view of an [open position](open_position).
fn knowing(rules: &str, red: &str, blue: &str) -> View {
    open_position(rules, red, blue).view(Seat::One).clone()
}

#[test]
fn the_line_ends_when_the_flag_is_taken() {
    let view = knowing("classic", "1:I10 4:A8 F:A1", "5:A9 2:J9 F:J10");
    let Choice { line, depth, .. } = choice(&view, &search(5_000));
    assert_eq!((line, depth), (vec!["I10-J10".parse().unwrap()], Some(1)));

    let view = knowing("classic", "4:A2 9:J2 F:A1", "5:B1 F:J10");
    let idle = ["J2-I2", "J2-J1"].map(|text| view.read_move(text).unwrap());
    let line = view.choose(&idle, &search(5_000), &mut |_| {}).unwrap().line;
    assert_eq!(line.last(), Some(&"B1-A1".parse().unwrap()), "{line:?}");
}

#[test]
fn a_strike_that_the_two_squares_rule_forbids_is_no_threat() {
    let [bound, free] = ["classic", "classic two-squares=0"].map(|rules| {
        let mut view = knowing(rules, "5:A6 9:J2 F:J1", "4:B6 F:J10");
        for text in ["J2-I2", "B6-B7", "I2-H2", "B7-B6", "H2-G2", "B6-B7"] {
            crate::game::View::play(&mut view, &text.parse().unwrap(), &Outcome::Quiet);
        }
        let beside_the_major = [view.read_move("A6-B6").unwrap()];
        view.choose(&beside_the_major, &search(1), &mut |_| {}).unwrap().score.unwrap()
    });
    assert!(bound > free + 5.0, "{bound} {free}");
}

#[test]
fn a_likely_bomb_is_tried_with_the_miner_and_not_the_marshal() {
    let blue = "B:A10 B:C10 F:J10 1:E10 2:F10 8:G10 8:H10 9:F9 9:G9 S:H9";
    let mut truth = position("duel", "1:A9 8:B10 9:J1 F:A1 B:A2 B:B1", blue);
    referee(&mut truth, "J1-J2 H9-H8 J2-J3 G9-G8 J3-I3 F9-F8 I3-I2 H10-H9 I2-I1 G10-G9").unwrap();
    referee(&mut truth, "I1-H1 F10-F9 H1-H2 E10-E9").unwrap();
    let view = truth.mover();
    let chosen = view.write_move(&choice(view, &search(2_000)).best);
    assert!(chosen.starts_with("B10-"), "{chosen}");
}

fn middle_game() -> Truth<View> {
    let game = game("classic");
    let mut truth = game.start(&dealt(&game, &mut rng(5))).unwrap();
    play_on(&mut truth, [Level::Medium; 2], 80);
    truth
}

#[test]
fn a_search_keeps_its_limits_and_gives_one_result_on_any_threads() {
    let truth = middle_game();
    let view = truth.mover();
    for nodes in [1, 700, 9_000, 30_000] {
        let [one, three] = [1, 3].map(|threads| choice(view, &search(nodes).with_threads(threads)));
        assert!(one.nodes <= nodes && one.nodes > nodes / 2, "{} of {nodes}", one.nodes);
        assert_eq!(one, three);
    }
    let stop = Stop::default();
    stop.raise();
    assert_eq!(choice(view, &search(u64::MAX).with_stop(&stop)).nodes, 0);
    let last = &view.moves()[view.moves().len() - 2..];
    assert!(last.contains(&view.choose(last, &search(500), &mut |_| {}).unwrap().best));
}

#[test]
fn an_analysis_reports_each_depth_with_a_line_that_starts_with_its_move() {
    let (truth, mut depths) = (middle_game(), Vec::new());
    let view = truth.mover();
    let mut report = |so_far: &Choice<Move>| {
        assert_eq!(so_far.line[0], so_far.best);
        depths.push(so_far.depth.unwrap());
    };
    view.choose(&view.moves(), &search(300_000).open_ended(), &mut report).unwrap();
    assert!(depths.starts_with(&[2, 3, 4]), "{depths:?}");
    let unreported = choice(view, &search(300_000)).depth;
    assert!(depths.last().copied() > unreported, "{depths:?} {unreported:?}");
}

#[test]
fn a_review_charges_for_a_blunder_and_not_for_the_best_move() {
    let (red, blue) = ("3:E7 7:B2 F:A1", "6:F7 B:E8 F:J10 5:J8");
    let (truth, view) = (position("classic", red, blue), knowing("classic", red, blue));
    let cost = |text| {
        let played = view.read_move(text).unwrap();
        view.appraise(&played, &Rules::judge(&truth, &played), &search(2_000)).unwrap().cost
    };
    assert_eq!(cost("E7-F7"), 0.0);
    assert!(cost("E7-E8") > 50.0);
}

/// RED's costs in a game of `classic` between equal armies, with these pieces added to each.
fn review_costs(red: &str, blue: &str, moves: &str) -> Vec<f64> {
    let (red, blue) = (format!("F:A1 B:A2 B:B1 1:J1 {red}"), format!("B:J9 B:I10 1:A10 {blue}"));
    let (mut truth, mut view) = (position("classic", &red, &blue), knowing("classic", &red, &blue));
    let mut costs = Vec::new();
    for played in moves.split(' ').map(|text| text.parse().unwrap()) {
        let outcome = Rules::judge(&truth, &played);
        if view.turn() == Seat::One {
            costs.push(view.appraise(&played, &outcome, &search(3_000)).unwrap().cost);
        }
        truth.play(&played, &outcome);
        crate::game::View::play(&mut view, &played, &outcome);
    }
    costs
}

#[test]
fn an_oversight_that_stands_is_charged_once() {
    let costs = review_costs("3:E5 2:H1", "2:E6 3:C10 F:J10", "J1-J2 A10-A9 J2-J3 A9-A8 J3-J4");
    assert!(costs[0] > 10.0 && costs[1] + costs[2] < costs[0] / 4.0, "{costs:?}");
}

#[test]
fn putting_off_a_certain_flag_costs_little_in_a_won_game() {
    let costs = review_costs("2:F9 3:C3 3:D3 4:E3 8:F3 8:G3", "F:F10", "C3-C4");
    assert!(costs[0] < 10.0, "{costs:?}");
}

#[test]
fn a_review_does_not_charge_for_taste() {
    assert_eq!(review_costs("5:C2 5:H2", "5:C9 5:H9 F:J10", "C2-C3 C9-C8 H2-H3"), [0.0; 2]);
}

/// The share of the points that the first level takes from the second.
fn score(rules: &str, [stronger, weaker]: [Level; 2], pairs: u32) -> f64 {
    let (game, mut rng) = (game(rules), rng(6));
    let mut pair = || {
        // A dealt flag may stand in the front row, where anyone finds it.
        let layouts = Seat::BOTH.map(|seat| game.deploy(seat, &mut rng).unwrap());
        let each = [[stronger, weaker], [weaker, stronger]].into_iter().zip(Seat::BOTH).map(
            |(levels, seat)| {
                let mut truth = game.start(&layouts).unwrap();
                play_with(&mut truth, levels, 2_000, 2_000);
                Rules::ending(&truth).unwrap().score(seat)
            },
        );
        each.sum::<f64>() / 2.0
    };
    (0..pairs).map(|_| pair()).sum::<f64>() / f64::from(pairs)
}

#[test]
fn each_level_beats_the_one_below() {
    // Luck decides more on the small board. A random player draws out a game of `classic`.
    let (all, thinking) = (Level::ALL, &Level::ALL[1..]);
    for (rules, levels, pairs, least) in
        [("mini", all, 30, 0.6), ("barrage", all, 12, 0.7), ("classic", thinking, 3, 0.8)]
    {
        for levels in levels.windows(2) {
            let score = score(rules, [levels[1], levels[0]], pairs);
            assert!(score > least, "{rules}: {levels:?} {score}");
        }
    }
}

#[test]
fn solo_is_won_as_often_as_the_solver_says() {
    const GAMES: u32 = 60;
    const NODES: u64 = 1_000;
    let (game, mut rng) = (game("solo"), rng(7));
    let (mut promised, mut wins, mut variance) = (0.0, 0.0, 0.0);
    for _ in 0..GAMES {
        // With two pieces the chances are far from certain, and quick to work out.
        let blue = game.deal(Seat::Two, &mut rng).unwrap();
        let blue: Vec<String> =
            blue.pieces(Seat::Two).map(|(at, rank)| format!("{rank}:{at}")).collect();
        let mut truth = position("solo", "5:D1 8:E1 B:E2 F:E5", &blue.join(" "));
        let chance = choice(truth.mover(), &search(NODES)).score.unwrap();
        while Rules::ending(&truth).is_none() && truth.mover().board.history().len() < 60 {
            let chosen = choice(truth.mover(), &search(NODES)).best;
            truth.play(&chosen, &Rules::judge(&truth, &chosen));
        }
        wins += f64::from(Rules::ending(&truth).unwrap().winner == Some(Seat::One));
        (promised, variance) = (promised + chance, variance + chance * (1.0 - chance));
    }
    assert!((wins - promised).abs() < 3.0 * variance.sqrt(), "{wins} {promised}");
}

#[test]
fn a_solo_piece_that_is_hemmed_in_by_its_own_side_is_let_out() {
    let view = knowing("solo", "8:E1 7:D1 B:E2 B:D2 F:E3", "B:B1 B:B2 B:B3 1:B4 3:B5 F:A1");
    let why = choice(&view, &search(300)).why.unwrap();
    assert!(why.starts_with("makes room for the Miner"), "{why}");
}

#[test]
fn strong_setups_are_varied_and_keep_the_flag_covered() {
    let (classic, mut rng) = (game("classic"), rng(8));
    let (mut flags, mut walled) = (std::collections::BTreeSet::new(), 0);
    for seat in Seat::BOTH.repeat(10) {
        let (layout, variant) = (classic.deploy(seat, &mut rng).unwrap(), classic.variant);
        let [.., bombs, flag] = layout.by_rank(seat);
        assert!(flag.intersects(variant.back_rows(seat, 2)));
        let gaps = variant.terrain().adjacent(flag) - bombs;
        walled += usize::from(gaps.is_empty());
        flags.insert(flag);
    }
    assert!(flags.len() >= 8 && walled >= 16, "{} {walled}", flags.len());
    for game in Rules::ABOUT.variants.iter().map(|&(name, _)| game(name)) {
        let [one, other] = [(); 2].map(|()| game.deploy(Seat::Two, &mut rng).unwrap());
        assert_ne!(one, other);
        assert_eq!(game.read_layout(Seat::Two, &game.write_layout(Seat::Two, &one)), Ok(one));
    }
}
