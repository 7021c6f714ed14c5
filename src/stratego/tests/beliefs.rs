//! Beliefs: what they must respect, and how well they predict people's setups.

use super::player::play_on;
use super::*;
use crate::game::{Level, SquareIndex};
use crate::stratego::belief::Beliefs;
use crate::stratego::prior::{BARRAGE, CLASSIC, Counts};

fn chance(view: &View, square: &str, rank: Rank) -> f64 {
    view.beliefs().chance(square.parse().unwrap(), rank)
}

#[test]
fn beliefs_add_up_to_the_army_and_never_rule_out_the_truth() {
    for game in ["mini", "classic", "duel"].map(game) {
        let mut truth = game.start(&dealt(&game, &mut rng(9))).unwrap();
        for _ in 0..12 {
            play_on(&mut truth, [Level::Medium, Level::Random], 15);
            let (red, blue) = (truth.of(Seat::One), truth.of(Seat::Two));
            let beliefs = red.beliefs();
            for square in red.enemy_counts().hidden() {
                let chances = beliefs.at(square);
                assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
                assert!(chances[blue.board.own_rank(square).index()] > 0.0);
                assert!(
                    !red.board.piece(square).moved || chances[Rank::Bomb.index()..] == [0.0; 2]
                );
            }
            for group in game.variant.army() {
                let of = |square: SquareIndex| -> f64 {
                    group.ranks().map(|rank| beliefs.at(square)[rank.index()]).sum()
                };
                let expected: f64 = red.enemy_counts().hidden().into_iter().map(of).sum();
                assert!((expected - f64::from(red.enemy_counts().unseen(group))).abs() < 0.05);
            }
        }
    }
}

#[test]
fn the_odds_of_solo_are_exact() {
    let mut truth = start("solo", "4B8S6/B1F5B", "B1F5B/6B8S4");
    play(&mut truth, "D1-C1 C1-B1 B1-A1").unwrap();
    // Left: the flag on one of A2-A5, and two bombs among the other seven squares.
    for (square, rank, exact) in [
        ("A2", Rank::Flag, 0.25),
        ("A2", Rank::Bomb, 0.75 * 2.0 / 7.0),
        ("B2", Rank::Flag, 0.0),
        ("B2", Rank::Marshal, 0.5 / 7.0),
        ("B2", Rank::Major, 0.4 / 7.0),
    ] {
        assert!((chance(truth.mover(), square, rank) - exact).abs() < 5e-7, "{square} {rank}");
    }
}

#[test]
fn a_piece_that_walks_up_to_a_known_general_is_likelier_the_marshal() {
    let (red, blue) = (
        "9999259999/1334445556/66677778S8/BBFBBB888B",
        "BBFBBB888B/66677778S8/1334445556/9999925999",
    );
    let after = |moves: &str| {
        let mut truth = start("classic", red, blue);
        play(&mut truth, &format!("A4-A5 E7-E6 A5-A6 E6-E5 E4-E5 F7-F6 J4-J5 {moves}")).unwrap();
        truth.of(Seat::One).clone()
    };
    let (bold, idle) = (after("F6-F5"), after("J7-J6"));
    assert!(chance(&bold, "F5", Rank::Marshal) > 2.0 * chance(&idle, "F6", Rank::Marshal));
}

/// People's setups: the four fifths that the tables count, and the fifth that is held out.
fn human_setups(variant: &str) -> [Vec<Layout>; 2] {
    let file = format!("{}/../shared/data/setups-{variant}.txt", env!("CARGO_MANIFEST_DIR"));
    let (game, text) = (game(variant), std::fs::read_to_string(file).unwrap());
    let mut all: Vec<Layout> =
        text.lines().map(|line| game.read_layout(Seat::One, line).unwrap()).collect();
    let held_out = all.split_off(all.len() / 5 * 4);
    [all, held_out]
}

#[test]
#[ignore = "needs people's setups, which are not part of the crate"]
fn prior_tables_count_the_setups() {
    for (variant, table) in [("classic", CLASSIC), ("barrage", BARRAGE)] {
        let mut counts = Counts::default();
        for (square, rank) in
            human_setups(variant)[0].iter().flat_map(|layout| layout.placed(Seat::One))
        {
            let (row, column) = (square.index() / 10, square.index() % 10);
            counts[row * 5 + column.min(9 - column)][rank.index()] += 1;
        }
        assert!(counts == table, "the table of {variant} should be {counts:?}");
    }
}

/// Forecasts held against the truth.
#[derive(Default)]
struct Calibration {
    pieces: f64,
    /// The surprise at the true ranks, by counting alone and with all the evidence.
    bits: [f64; 2],
    /// By fifths of chance: the forecasts, the sum of their chances, and how many came true.
    bins: [[f64; 3]; 5],
}

impl Calibration {
    fn add(&mut self, truth: &Truth<View>) {
        let view = truth.of(Seat::Two);
        let beliefs = [Beliefs::counted(&view.board, Seat::One), view.beliefs()];
        for square in truth.of(Seat::Two).enemy_counts().hidden() {
            let rank = truth.of(Seat::One).board.own_rank(square).index();
            self.pieces += 1.0;
            for (bits, beliefs) in self.bits.iter_mut().zip(&beliefs) {
                *bits -= beliefs.at(square)[rank].log2();
            }
            for (guess, &chance) in beliefs[1].at(square).iter().enumerate() {
                let [count, said, was] = &mut self.bins[((chance * 5.0) as usize).min(4)];
                (*count, *said, *was) =
                    (*count + 1.0, *said + chance, *was + f64::from(guess == rank));
            }
        }
    }

    /// Fails unless the beliefs save so many bits, and every fifth is right within 5 points.
    fn check(&self, label: &str, saving: f64) {
        /// Fewer forecasts cannot tell, since many are of the same piece.
        const FEWEST: f64 = 500.0;
        let [counting, learned] = self.bits.map(|bits| bits / self.pieces);
        println!(
            "{label}: {} pieces, {counting:.2} bits by counting, {learned:.2} by the beliefs",
            self.pieces
        );
        assert!(learned < counting - saving, "{label}");
        for [count, said, was] in self.bins.into_iter().filter(|bin| bin[0] > 0.0) {
            println!("  {count} forecasts of {:.3} came true {:.3}", said / count, was / count);
            assert!(count < FEWEST || (said - was).abs() / count < 0.05, "{label}");
        }
    }
}

#[test]
fn beliefs_are_within_five_points_in_games_of_the_engine() {
    for (variant, games, stride) in
        [("mini", 400, 8), ("barrage", 200, 12), ("duel", 120, 16), ("classic", 20, 40)]
    {
        let (game, mut rng, mut calibration) = (game(variant), rng(11), Calibration::default());
        for number in 0..games {
            let deal = |seat| match number % 4 {
                0 => game.deal(seat, &mut rng).unwrap(),
                care => Layout::annealed(game.variant, seat, f64::from(care), &mut rng),
            };
            let mut truth = game.start(&Seat::BOTH.map(deal)).unwrap();
            while Rules::ending(&truth).is_none() {
                calibration.add(&truth);
                play_on(&mut truth, [Level::Hard; 2], stride);
            }
        }
        calibration.check(variant, 0.1);
    }
}

#[test]
#[ignore = "needs people's setups, which are not part of the crate"]
fn beliefs_are_calibrated_on_held_out_setups() {
    for (variant, games) in [("classic", 200), ("barrage", 0)] {
        let (game, mut rng) = (game(variant), rng(10));
        let [mut before, mut during] = [(); 2].map(|()| Calibration::default());
        for (number, red) in human_setups(variant)[1].iter().enumerate() {
            let mut truth = game.start(&[*red, game.deal(Seat::Two, &mut rng).unwrap()]).unwrap();
            before.add(&truth);
            if number < games {
                play_on(&mut truth, [Level::Hard, Level::Medium], 200);
                during.add(&truth);
            }
        }
        before.check(&format!("{variant} before the first move"), 0.1);
        if games > 0 {
            during.check(&format!("{variant} after 200 plies"), 0.15);
        }
    }
}
