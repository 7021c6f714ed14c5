use std::collections::HashMap;

use super::*;
use crate::game::Code;

#[test]
fn what_a_seed_deals_is_frozen() {
    for (variant, expected) in [
        ("standard", "A:C5-G5,B:C7-F7,C:A2-C2,C:J4-J6,S:B3-B5,S:H5-H7,P:H3-I3,P:D8-E8,P:E9-F9"),
        ("classic", "A:A5-A9,B:B6-E6,C:C1-E1,S:E3-E5,P:F1-F2"),
        ("salvo", "A:A5-A9,B:B6-E6,C:C1-E1,S:E3-E5,P:F1-F2"),
        ("russian", "B:F7-F10,C:E3-G3,C:A5-A7,D:E1-F1,D:I4-I5,D:J9-J10,P:F5,P:I7,P:D9,P:A10"),
    ] {
        let game = game(variant);
        let layout = game.deal(Seat::One, &mut rng(7)).unwrap();
        assert_eq!(game.write_layout(Seat::One, &layout), expected);
    }
}

#[test]
fn every_layout_is_dealt_equally_often() {
    const EACH: usize = 30;
    for rules in ["classic size=4x3 fleet=C3,P2,P2", "russian size=5x4 fleet=C3,D2,P1,P1"] {
        let (game, mut rng) = (game(rules), rng(1));
        let mut seen: HashMap<_, _> = every_layout(&game).into_iter().map(|l| (l, 0.0)).collect();
        for _ in 0..EACH * seen.len() {
            *seen.get_mut(&deal(&game, &mut rng)).expect("a legal layout") += 1.0;
        }
        let expected = EACH as f64;
        let chi_square: f64 = seen.values().map(|n: &f64| (n - expected).powi(2) / expected).sum();
        let freedom = seen.len() as f64 - 1.0;
        assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{rules}: {chi_square}");
    }
}

#[test]
fn tight_fleets_are_dealt_legally_and_differently() {
    for rules in [
        "classic size=5x5 fleet=A5,A5,A5,A5,A5".to_owned(),
        format!("classic fleet={}", ["P2"; 50].join(",")),
        format!("classic size=8x16 fleet={}", ["B4"; 32].join(",")),
        format!("russian fleet={}", ["D2"; 18].join(",")),
        "russian size=7x7".to_owned(),
    ] {
        let game = game(&rules);
        let deal = |seed| game.deal(Seat::One, &mut rng(seed)).unwrap();
        let first = deal(0);
        assert_eq!(
            game.read_layout(Seat::One, &game.write_layout(Seat::One, &first)),
            Ok(first.clone())
        );
        assert!((1..20).any(|seed| deal(seed) != first), "{rules}");
    }
}

#[test]
fn a_fleet_that_cannot_fit_is_refused() {
    for rules in [
        "classic size=4x4".to_owned(),
        "standard size=5x5".to_owned(),
        "russian size=6x6".to_owned(),
        format!("classic size=6x6 fleet={}", ["B4"; 9].join(",")),
        format!("russian fleet={}", ["P1"; 26].join(",")),
    ] {
        assert_eq!(try_game(&rules).unwrap_err().code(), Code::BadArgument, "{rules}");
    }
}
