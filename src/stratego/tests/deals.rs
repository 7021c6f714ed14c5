//! Layouts: what is refused, and what is dealt.

use super::*;
use crate::game::Code;

#[test]
fn a_bad_layout_is_refused_with_its_cause() {
    for (variant, text, cause) in [
        ("mini", "4B8S6", "2 rows of 5"),
        ("mini", "4B8S6/B1F5", "has 4"),
        ("mini", "4B8S6/B1F59", "no 9"),
        ("mini", "4B8S6/B1F5Z", "not a rank"),
        ("mini", "4B8S6/B1F52", "1 of rank 1-2, not 2"),
        ("mini", "4BFS6/B185B", "back row"),
        ("classic", "BB99BB99BB/9999888881/7777666652/555444S33F", "no move"),
    ] {
        let error = game(variant).read_layout(Seat::One, text).unwrap_err();
        assert_eq!(error.code(), Code::BadLayout);
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn space_around_a_layout_is_ignored() {
    let read = |text| game("mini").read_layout(Seat::One, text).unwrap();
    assert_eq!(read(" SB642/F38BB \r\n"), read("SB642/F38BB"));
}

#[test]
fn what_a_seed_deals_never_changes() {
    let dealt = Rules::ABOUT.variants.iter().flat_map(|&(variant, _)| {
        Seat::BOTH.map(|seat| {
            let (game, mut rng) = (game(variant), Seed(7).stream(Purpose::Deal, seat as u64, 0));
            format!("{variant} {}", game.write_layout(seat, &game.deal(seat, &mut rng).unwrap()))
        })
    });
    let pinned = [
        "solo SB642/F38BB",
        "solo 4B8F5/BB14S",
        "mini SB642/F38BB",
        "mini 4B8F5/BB14S",
        "classic 613B649397/8BB6S4288B/57B7599958/F46B859979",
        "classic 9FB996B1S9/3857726937/4B949B5859/86758BB648",
        "barrage .8F.B.S.../.....21.../..9......./.......9..",
        "barrage ...98...F./.......B.2/.S......../....9...1.",
        "duel ..28..8.../FB1.S.B.../...9...9..",
        "duel .98.98..../.B......../2.S...B.F1",
    ];
    assert_eq!(dealt.collect::<Vec<_>>(), pinned);
}

#[test]
fn each_rank_is_dealt_evenly_over_its_squares() {
    const DEALS: usize = 3_000;
    for (name, seat) in [("mini", Seat::Two), ("classic", Seat::One), ("duel", Seat::Two)] {
        let (game, mut rng) = (game(name), rng(1));
        let variant = game.variant;
        let mut counts = [[0.0; Rank::COUNT]; 100];
        for _ in 0..DEALS {
            for (square, rank) in game.deal(seat, &mut rng).unwrap().placed(seat) {
                counts[square.index()][rank.index()] += 1.0;
            }
        }
        let (zone, flag_zone) = (variant.zone(seat), variant.flag_zone(seat));
        let (mut chi_square, mut cells) = (0.0, 0.0_f64);
        for square in zone {
            let flag = f64::from(flag_zone.contains(square)) / flag_zone.len() as f64;
            for rank in variant.ranks() {
                let other = (1.0 - flag) * variant.expected_counts()[rank.index()]
                    / (zone.len() - 1) as f64;
                let expected = DEALS as f64 * if rank == Rank::Flag { flag } else { other };
                let found = counts[square.index()][rank.index()];
                chi_square += (found - expected).powi(2) / expected.max(1e-9);
                cells += 1.0;
            }
        }
        assert!(chi_square < cells + 3.0 * (2.0 * cells).sqrt(), "{name}: {chi_square}");
    }
}
