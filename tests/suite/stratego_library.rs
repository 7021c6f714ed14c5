//! `fogline::stratego` as a bot's author uses it.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use fogline::game::Game;
use fogline::stratego::{
    BuiltIn, Layout, Move, Outcome, Position, Rank, Rules, Square, Strike, StrikeResult, Variant,
    View,
};
use fogline::{Code, Engine, Error, Level, Player, Reason, Rng, Search, Seat, Seed};
use proptest::prelude::{ProptestConfig, any, proptest};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::ok;

const MINI: &str = "variant=mini layout1=4B8S6/B1F5B layout2=B1F5B/6B8S4";

fn read<T: FromStr<Err = Error>>(text: &str) -> T {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A dealt game after at most `plies` random moves.
fn after(variant: Variant, seed: u128, plies: usize) -> Position {
    let (mut position, mut rng) = (Position::deal(variant, Seed(seed)), Rng::new(Seed(seed)));
    while let Some(chosen) = position.random_move(&mut rng).filter(|_| position.ply() < plies) {
        position.play(chosen).unwrap();
    }
    position
}

#[track_caller]
fn assert_reads_back<T>(value: &T)
where
    T: Debug + Display + FromStr<Err = Error> + Serialize + DeserializeOwned + PartialEq,
{
    assert_eq!(&read::<T>(&value.to_string()), value);
    let json = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value, "{json}");
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, code: Code, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.code() == code && error.message().contains(cause), "{error:?}");
}

#[test]
fn every_value_reads_back_from_its_text_and_its_json() {
    Rank::all().for_each(|rank| assert_reads_back(&rank));
    for variant in Variant::all() {
        assert_reads_back(&variant);
        let house = Rules::from(variant).with_chase(false).with_two_squares(7).unwrap();
        assert_reads_back(&house.with_max_plies(0).unwrap().with_max_quiet(9).unwrap());
        for plies in [0, 7, 400] {
            let position = after(variant, 5, plies);
            assert_reads_back(&position);
            for seat in Seat::BOTH {
                assert_reads_back(position.layout(seat).unwrap());
                assert_reads_back(position.view(seat));
                assert_reads_back(
                    &View::new(variant, seat, position.layout(seat).unwrap()).unwrap(),
                );
            }
            for ply in position.history() {
                assert_reads_back(&ply.played);
                assert_reads_back(&ply.outcome);
            }
        }
    }
    let blue_first = Rules::from(Variant::Duel).with_first(Seat::Two).unwrap();
    assert_eq!(
        read::<Position>(&Position::deal(blue_first, Seed(1)).to_string()).turn(),
        Seat::Two
    );
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    use Code::{BadArgument, BadLayout, BadSquare, Contradiction, IllegalMove};
    assert_refused("king".parse::<Rank>(), BadArgument, "not king");
    assert_refused("A4".parse::<Move>(), BadSquare, "A4 is not a move");
    assert_refused("A4-A27".parse::<Move>(), BadSquare, "A27 is on no board");
    assert_refused("result=win".parse::<Outcome>(), BadArgument, "attacker=");
    assert_refused(
        "result=win attacker=9 defender=1".parse::<Outcome>(),
        Contradiction,
        "no strike",
    );
    assert_refused("4B8S6".parse::<Layout>(), BadLayout, "2 rows of 5");
    assert_refused("4B8S6/B1F52".parse::<Layout>(), BadLayout, "1 of rank 1-2, not 2");
    assert_refused("".parse::<Rules>(), BadArgument, "variant= is missing");
    assert_refused("classic chace=no".parse::<Rules>(), BadArgument, "did you mean chase");
    assert_refused("solo first=2".parse::<Rules>(), BadArgument, "only RED moves");
    for (text, code, cause) in [
        ("mini layout1=4B8S6/B1F5B".to_owned(), BadArgument, "layout2= is missing"),
        (MINI.replace("B1F5B/6B8S4", "6B8S4/B1F5B"), BadLayout, "layout2: on the 5x5 board"),
        (format!("{MINI} moves=D1-C1/C1-B1"), IllegalMove, "ply 2: C1 holds an enemy piece"),
        (format!("{MINI} moves=J1-J2"), BadSquare, "ply 1: J1 is off the board"),
    ] {
        assert_refused(text.parse::<Position>(), code, cause);
    }
    for (more, code, cause) in [
        ("enemy=B1F5B/6B8S4", Code::Hidden, "may not know BLUE's ranks"),
        ("history=D1-C1/B1-C1", Contradiction, "ply 2: a piece stands on C1"),
        ("history=D1-C1/B1-C1:3x5", Contradiction, "is 4 (Major), not 5"),
        ("history=D1-C1/B1-C1:3", BadArgument, "not two ranks"),
    ] {
        assert_refused(
            format!("mini seat=1 layout=4B8S6/B1F5B {more}").parse::<View>(),
            code,
            cause,
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

    #[test]
    fn text_with_a_slip_is_refused_or_reads_back(
        seed in 0..20u128,
        at in any::<usize>(),
        slip in "[1-9A-FSXx./:= é-]?",
    ) {
        let position = after(Variant::all().nth(seed as usize % 5).unwrap(), seed, 30);
        let spoil = |mut text: String| {
            text.replace_range(at % text.len()..=at % text.len(), &slip);
            text
        };
        if let Ok(read) = spoil(position.to_string()).parse::<Position>() {
            assert_reads_back(&read);
        }
        if let Ok(read) = spoil(position.view(Seat::Two).to_string()).parse::<View>() {
            assert_reads_back(&read);
        }
    }
}

#[test]
fn house_rules_keep_their_ranges() {
    let rules = Rules::from(Variant::Classic);
    assert_eq!((rules.two_squares(), rules.chase()), (3, true));
    assert_eq!((rules.max_plies(), rules.max_quiet()), (2000, 200));
    assert_refused(rules.with_two_squares(256), Code::BadArgument, "from 0 to 100, not 256");
    assert_refused(rules.with_max_plies(u32::MAX), Code::BadArgument, "max-plies");
    assert_refused(rules.with_max_quiet(1_000_001), Code::BadArgument, "max-quiet");
}

#[test]
fn a_layout_is_checked_against_its_variant_and_its_seat() {
    let red: Layout = read("4B8S6/B1F5B");
    assert_eq!(Layout::new(Variant::Solo, Seat::One, red.pieces(Seat::One)), Ok(red));
    assert_eq!(red.flipped(), read("B1F5B/4B8S6"));
    assert_eq!(red.swapped(Seat::One, read("D1"), read("E2")), Ok(read("1B8S6/B4F5B")));
    let bad = Code::BadLayout;
    assert_refused(red.swapped(Seat::One, read("D1"), read("C1")), bad, "C1 is not on RED's");
    assert_refused(Layout::new(Variant::Mini, Seat::Two, red.pieces(Seat::One)), bad, "BLUE's");
    let twice = red.pieces(Seat::One).chain([(read("D1"), Rank::Spy)]);
    assert_refused(Layout::new(Variant::Mini, Seat::One, twice), bad, "D1 has two pieces");
    assert_refused(Position::new(Variant::Mini, [red, red]), bad, "seat 2: on the 5x5 board");
    assert_refused(View::new(Variant::Duel, Seat::One, &red), bad, "for mini, not duel");
    assert_refused(Rules::from(Variant::Duel).start(&[red, red]), bad, "for mini, not duel");
}

#[test]
fn a_refused_move_names_its_cause_and_changes_nothing() {
    let mut position: Position = read(MINI);
    for (wrong, code, cause) in [
        ("D1-D6", Code::BadSquare, "D6 is off the board"),
        ("C1-C2", Code::IllegalMove, "C1 is empty"),
        ("B1-C1", Code::IllegalMove, "holds an enemy piece"),
        ("D2-C2", Code::IllegalMove, "bombs never move"),
        ("D1-C2", Code::IllegalMove, "diagonal"),
        ("D1-B1", Code::IllegalMove, "more than one square"),
    ] {
        assert_refused(position.play(read(wrong)), code, cause);
    }
    assert_eq!((position.undo(), position), (None, read(MINI)));
    for seed in 0..30 {
        let mut position = after(Variant::Mini, seed, usize::MAX);
        assert_eq!(position.legal_moves(), []);
        assert_refused(position.play(read("D1-C1")), Code::GameOver, "has ended");
    }
}

#[test]
fn play_accepts_exactly_the_legal_moves() {
    for (variant, plies) in Variant::all().flat_map(|variant| [(variant, 9), (variant, 90)]) {
        let mut position = after(variant, 2, plies);
        let squares: Vec<Square> = variant.squares().chain(variant.lakes()).collect();
        let all = squares.iter().flat_map(|&from| squares.iter().map(move |&to| Move { from, to }));
        let mut legal = position.legal_moves();
        let mut accepted: Vec<Move> = all
            .filter(|&tried| position.play(tried).is_ok() && position.undo() == Some(tried))
            .collect();
        legal.sort();
        accepted.sort();
        assert_eq!(accepted, legal, "{position}");
    }
}

#[test]
fn undo_takes_the_position_and_its_views_back() {
    for variant in Variant::all() {
        let (mut position, start) = (after(variant, 3, 120), after(variant, 3, 0));
        assert_eq!(position.view(Seat::One).ply(), position.ply());
        for ply in position.history().rev().collect::<Vec<_>>() {
            assert_eq!((position.undo(), position.turn()), (Some(ply.played), ply.seat));
        }
        assert_eq!((&position, position.view(Seat::One)), (&start, start.view(Seat::One)));
    }
}

#[test]
fn a_seat_that_is_told_the_outcomes_has_the_referees_view() {
    for variant in Variant::all() {
        let (mut position, mut rng) = (Position::deal(variant, Seed(4)), Rng::new(Seed(4)));
        let mut views = Seat::BOTH.map(|seat| {
            let mut view = View::new(variant, seat, position.layout(seat).unwrap()).unwrap();
            view.place_enemy(position.pieces(seat.other()).map(|piece| piece.square)).unwrap();
            view
        });
        while let Some(chosen) = position.random_move(&mut rng).filter(|_| position.ply() < 300) {
            let (mover, legal) = (position.turn(), position.legal_moves());
            let ranks =
                [chosen.to, chosen.from].map(|at| position.piece_at(at).and_then(|p| p.rank));
            let outcome = position.play(chosen).unwrap();
            for view in &mut views {
                let waits = view.seat() != mover;
                assert_eq!(view.legal_moves(), if waits { &[][..] } else { &legal });
                assert_eq!(view.outcome(chosen, ranks[usize::from(waits)]), Ok(outcome));
                view.play(chosen, outcome).unwrap();
                assert_eq!(view, position.view(view.seat()));
            }
        }
        for seat in Seat::BOTH {
            let count = views[0].pieces(seat).count() + views[1].captured(seat).count();
            assert_eq!(count, variant.army_size());
        }
    }
}

#[test]
fn a_view_holds_no_rank_that_was_not_shown() {
    let moves = "moves=D1-C1/B1-C1/D3-C3";
    let one: Position = read(&format!("{MINI} {moves}"));
    let other: Position = read(&format!("{} {moves}", MINI.replace("B1F5B/6B8S4", "FBB27/6S38B")));
    let [view, same] = [&one, &other].map(|position| position.view(Seat::One));
    assert_eq!((view, format!("{view:?}{view:#}")), (same, format!("{same:?}{same:#}")));
    assert!(view.pieces(Seat::Two).all(|piece| piece.rank.is_none()));
    let strike =
        Strike { attacker: Rank::Lieutenant, defender: Rank::Major, result: StrikeResult::Loss };
    assert_eq!(view.history().nth(1).unwrap().outcome, Outcome::Strike(strike));
    let major = view.piece_at(read("C1")).unwrap();
    assert_eq!((major.home, major.moved, major.shown), (read("D1"), true, true));
}

#[test]
fn a_seat_refuses_what_cannot_be_true() {
    let mut view: View = read("mini seat=1 layout=4B8S6/B1F5B history=D1-C1/B5-C5");
    let (before, attack) = (view.clone(), read("C1-B1"));
    let against = |rank| Outcome::Strike(Variant::Mini.strike(Rank::Major, rank));
    assert_refused(view.play(attack, Outcome::Quiet), Code::Contradiction, "this is a strike");
    assert_refused(view.play(attack, against(Rank::Flag)), Code::Contradiction, "back row");
    assert_refused(view.play(attack, against(Rank::Scout)), Code::Contradiction, "has no 9");
    assert_refused(view.place_enemy([]), Code::IllegalMove, "before the first move");
    assert_refused(view.legal_moves_from(read("E2")), Code::IllegalMove, "nowhere to go");
    assert_eq!(view, before);

    let layout = Layout::random(Variant::Duel, Seat::One, &mut Rng::new(Seed(1)));
    let mut view = View::new(Variant::Duel, Seat::One, &layout).unwrap();
    assert_eq!((view.is_ready(), view.legal_moves(), view.ending()), (false, vec![], None));
    assert_refused(view.play(read("A3-A4"), Outcome::Quiet), Code::ResultNeeded, "BLUE's pieces");
    assert_refused(view.place_enemy([read("A10")]), Code::BadLayout, "10 pieces in duel, not 1");
    assert_refused(view.place_enemy([read("A10"); 10]), Code::BadLayout, "A10 has two pieces");
    assert_refused(view.place_enemy([read("A5")]), Code::BadLayout, "A5 is not on BLUE's");
}

#[test]
fn deals_moves_odds_and_perft_are_those_of_the_protocol() {
    for variant in Variant::all() {
        let (mut engine, mut position) = (Engine::new(), Position::deal(variant, Seed(9)));
        ok(&mut engine, &format!("new stratego variant={variant} seed=9"));
        let search = Search::new(Seed(9)).with_nodes(300);
        let levels = [Level::Random, Level::Easy, Level::Random, Level::Medium, Level::Hard];
        for level in levels.repeat(6) {
            let Ok(chosen) = BuiltIn::new(level).best_move(position.view(position.turn()), &search)
            else {
                assert!(position.ending().is_some());
                break;
            };
            let reply = ok(&mut engine, &format!("go level={level} explain=yes nodes=300"));
            assert_eq!(reply.fields().text("move"), Some(chosen.to_string().as_str()));
            let reply = ok(&mut engine, &format!("move {chosen}"));
            let told = serde_json::from_value(serde_json::to_value(reply.fields()).unwrap());
            assert_eq!(position.play(chosen), Ok(told.unwrap()));
        }
        let nodes = ok(&mut engine, "perft 3").fields().number("nodes");
        assert_eq!(nodes, Some(position.perft(3).unwrap() as i64));
        let (beliefs, reply) = (position.view(Seat::One).beliefs(), ok(&mut engine, "odds"));
        let odds = serde_json::to_value(reply.fields().get("odds")).unwrap();
        for square in beliefs.hidden() {
            for (rank, chance) in beliefs.ranks(square) {
                let printed = odds[square.to_string()][rank.to_string()].as_f64().unwrap();
                assert!((printed - chance).abs() < 1e-6, "{square} {rank}");
            }
        }
    }
    assert_refused(read::<Position>(MINI).perft(41), Code::BadArgument, "at most 40");
}

#[test]
fn the_built_in_player_refuses_what_it_cannot_play() {
    let (position, search) = (read::<Position>(MINI), Search::new(Seed(1)));
    let limited: Position = read(&format!("{MINI} max-plies=2 moves=D1-C1/B5-C5"));
    assert_eq!(limited.ending().map(|ending| ending.reason), Some(Reason::Limit));
    let [red, blue] = Seat::BOTH.map(|seat| position.view(seat));
    for mut player in [Level::Random, Level::Hard].map(BuiltIn::new) {
        assert_refused(player.best_move(blue, &search), Code::NotYourTurn, "seat 1 is on turn");
        assert_refused(player.best_move(limited.view(Seat::One), &search), Code::GameOver, "draw");
        assert_refused(player.choose(red, &[], &search), Code::IllegalMove, "no move");
        assert_refused(player.choose(red, &[read("D2-C2")], &search), Code::IllegalMove, "bomb");
        let strike = Outcome::Strike(Variant::Mini.strike(Rank::Major, Rank::Flag));
        let appraisal = player.appraise(red, &read("D1-C1"), &strike, &search);
        assert_refused(appraisal.map(drop), Code::Contradiction, "no strike");
    }
}

#[test]
fn random_moves_are_even() {
    const DRAWS: usize = 20_000;
    let (position, mut rng) = (after(Variant::Barrage, 1, 6), Rng::new(Seed(1)));
    let legal = position.legal_moves();
    let mut counts = vec![0.0; legal.len()];
    for _ in 0..DRAWS {
        let chosen = position.random_move(&mut rng).unwrap();
        counts[legal.iter().position(|&listed| listed == chosen).unwrap()] += 1.0;
    }
    let (cells, expected) = (legal.len() as f64, DRAWS as f64 / legal.len() as f64);
    let chi_square: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    assert!(chi_square < cells + 3.0 * (2.0 * cells).sqrt(), "{chi_square}");
}
