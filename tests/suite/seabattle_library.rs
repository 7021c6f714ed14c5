//! `fogline::seabattle` as a bot author calls it, held against the protocol.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use fogline::game::{self, Game};
use fogline::seabattle::{
    Answer, BuiltIn, Cell, Count, Fleet, Layout, Move, Names, Outcome, Placement, Position, Rules,
    Ship, ShipCode, Shot, Shots, Square, Variant, View,
};
use fogline::{Code, Engine, Error, Level, Player, Prior, Rng, Search, Seat, Seed};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::ok;

const SMALL: &str = "variant=classic size=4x3 fleet=C3,P2";
const SHIPS: &str = "C:A1-C1,P:A3-B3";

const HOUSE_RULES: [&str; 4] = [
    "variant=classic size=6x5 fleet=P2,C3,P2 names=hit again=yes first=2",
    "variant=salvo size=26x4 touch=no",
    "variant=standard size=3x3 fleet=D2,Q1 repeat=yes shots=2",
    "variant=russian size=5x25 shots=7",
];

fn read<T: FromStr<Err = Error>>(text: &str) -> T {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn every_rules() -> impl Iterator<Item = Rules> {
    Variant::all().map(Rules::from).chain(HOUSE_RULES.map(read))
}

fn assert_round_trip<T>(value: &T)
where
    T: FromStr<Err = Error> + Display + Debug + PartialEq + Serialize + DeserializeOwned,
{
    assert_eq!(value.to_string().parse().as_ref(), Ok(value));
    let json = serde_json::to_value(value).unwrap();
    assert_eq!(json, value.to_string());
    assert_eq!(&serde_json::from_value::<T>(json).unwrap(), value);
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, code: Code, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.code() == code && error.message().contains(cause), "{}: {error}", error.code());
}

#[test]
fn every_value_of_random_games_reads_back() {
    for (seed, rules) in (0..).map(Seed).zip(every_rules()) {
        let (mut position, mut rng) = (Position::deal(&rules, seed), Rng::new(seed));
        assert_round_trip(&rules);
        assert_round_trip(rules.fleet());
        assert_round_trip(&rules.shots());
        assert_round_trip(&Layout::strong(&rules, &mut rng));
        while let Some(chosen) = position.random_move(&mut rng) {
            assert_round_trip(&chosen);
            assert_round_trip(&position.play(chosen).unwrap());
            if position.ply() % 16 == 1 || position.ending().is_some() {
                assert_round_trip(&position);
                Seat::BOTH.into_iter().for_each(|seat| assert_round_trip(position.view(seat)));
            }
        }
        position.view(Seat::One).shots().for_each(|shot| assert_round_trip(&shot));
    }
}

#[test]
fn the_built_in_player_plays_the_game_that_the_protocol_does() {
    let levels = [Level::Random, Level::Easy, Level::Medium, Level::Hard];
    for ((seed, rules), level) in (0..).map(Seed).zip(every_rules()).zip(levels.iter().cycle()) {
        let (mut engine, mut position) = (Engine::new(), Position::deal(&rules, seed));
        ok(&mut engine, &format!("new seabattle {rules} seed={seed}"));
        let search = Search::new(seed).with_nodes(20_000);
        while position.ending().is_none() {
            let view = position.view(position.turn());
            let chosen = BuiltIn::new(*level).best_move(view, &search).unwrap();
            let go = ok(&mut engine, &format!("go level={level} nodes=20000"));
            assert_eq!(go.fields().text("move"), Some(chosen.to_string().as_str()), "{rules}");
            ok(&mut engine, &format!("move {chosen}"));
            position.play(chosen).unwrap();
        }
        let history: Vec<_> = position.view(Seat::Two).shots().map(|it| it.to_string()).collect();
        let view = ok(&mut engine, "view seat=2");
        assert_eq!(view.fields().get("history").unwrap().to_string(), history.join(","));
        let board = ok(&mut engine, "board seat=2").body().join("\n");
        assert_eq!(format!("{:#}", position.view(Seat::Two)), board);
        assert_eq!(format!("{position:#}"), ok(&mut engine, "board reveal=yes").body().join("\n"));
    }
}

#[test]
fn counts_and_odds_are_those_of_the_protocol() {
    let (rules, seed) = ("variant=classic size=6x6 fleet=C3,P2", Seed(5));
    let (mut engine, mut position) = (Engine::new(), Position::deal(read::<Rules>(rules), seed));
    ok(&mut engine, &format!("new seabattle {rules} seed={seed}"));
    for square in ["C3", "A1", "D4"] {
        ok(&mut engine, &format!("move {square}"));
        position.play(read::<Square>(square)).unwrap();
    }
    let view = position.view(Seat::Two);
    let count = view.count(&Search::new(seed)).unwrap();
    assert_round_trip(&count);
    assert_eq!(ok(&mut engine, "count seat=2").fields().text("count"), Some(&*count.to_string()));
    for prior in [Prior::Uniform, Prior::Human] {
        let odds = view.odds(&Search::new(seed).with_prior(prior)).unwrap();
        ok(&mut engine, &format!("set prior={prior}"));
        let reply = ok(&mut engine, "odds seat=2");
        let by_name = odds.iter().map(|(square, chance)| (square.to_string(), chance));
        assert_eq!(reply.fields().get("odds").unwrap().as_map(), Some(&by_name.collect()));
        assert_eq!(reply.body().join("\n"), odds.to_string());
        assert_eq!(odds.is_exact(), prior == Prior::Uniform);
        assert_eq!([odds.chance(read("A1")), odds.chance(read("Z26"))], [0.0; 2]);
    }
}

#[test]
fn a_count_beyond_128_bits_is_kept_whole() {
    let count: Count = read(&format!("1{}", "0".repeat(60)));
    assert_eq!(count.to_u128(), None);
    assert!((count.to_f64() / 1e60 - 1.0).abs() < 1e-12 && count > Count::from(u128::MAX));
}

#[test]
fn two_lone_views_play_the_game_that_a_position_does() {
    for (seed, rules) in (0..).map(Seed).zip(every_rules()) {
        let (mut position, mut rng) = (Position::deal(&rules, seed), Rng::new(seed));
        let mut views =
            Seat::BOTH.map(|seat| View::new(&rules, seat, position.layout(seat)).unwrap());
        let mut before = Vec::new();
        while let Some(chosen) = position.random_move(&mut rng) {
            let mover = position.turn();
            before.push((position.clone(), chosen.clone()));
            let answer = views[mover.other().index()].defend(&chosen).unwrap();
            views[mover.index()].play(&chosen, &answer).unwrap();
            assert_eq!(position.play(chosen), Ok(answer));
            assert!(views.iter().all(|view| view == position.view(view.seat())));
        }
        let loser = position.ending().unwrap().winner.unwrap().other();
        assert!(position.view(loser).lost().eq(rules.fleet().ships().iter().copied()));
        assert_eq!((position.legal_moves(), position.view(loser).shots_due()), (vec![], 0));
        for (earlier, chosen) in before.into_iter().rev() {
            assert_eq!((position.undo(), views[0].undo()), (Some(chosen.clone()), Some(chosen)));
            assert!(position == earlier && views[0] == *earlier.view(Seat::One));
        }
        assert_eq!((position.undo(), position.ply()), (None, 0));
    }
}

#[test]
fn a_view_has_both_grids_and_nothing_of_the_enemys_fleet() {
    let with_enemy = |enemy: &str| -> Position {
        read(&format!("{SMALL} layout1={SHIPS} layout2={enemy} moves=D3/A1/B2/D2"))
    };
    let (position, other) = (with_enemy("C:B1-B3,P:D1-D2"), with_enemy("C:A2-C2,P:A1-B1"));
    let view = position.view(Seat::One);
    assert_eq!(view, other.view(Seat::One));
    let (own, enemy) = (view.primary(), view.tracking());
    let cruiser = Cell::Ship(ShipCode::new('c').unwrap());
    assert_eq!(own.rows().next(), Some(&[Cell::Hit, cruiser, cruiser, Cell::Water][..]));
    let cells = ["B2", "D3", "B1", "E1"].map(|square| enemy.get(read(square)));
    assert_eq!(cells, [Some(Cell::Hit), Some(Cell::Miss), Some(Cell::Unknown), None]);
    assert_eq!(enemy.to_string(), "    A  B  C  D\n 1  -  -  -  -\n 2  -  X  -  -\n 3  -  -  -  /");
    assert!(view.targets().eq(enemy.iter().filter(|it| it.1 == Cell::Unknown).map(|it| it.0)));
    assert_eq!(position.view(Seat::Two).legal_moves(), []);
}

#[test]
fn every_board_lists_its_squares_in_reading_order() {
    let single = Rules::default().with_fleet(read("P1")).unwrap();
    for columns in 1..=26 {
        let rules = single.clone().with_size(columns, (128 / columns).min(26)).unwrap();
        let row = |number| ('A'..='Z').take(columns).map(move |letter| Square::new(letter, number));
        assert!(rules.squares().eq((1..=rules.rows()).flat_map(row).flatten()), "{rules}");
    }
}

#[test]
fn house_rules_are_checked() {
    let classic = || Rules::from(Variant::Classic);
    let built = (classic().with_fleet(read("P2,C3,P2")).unwrap().with_size(6, 5).unwrap())
        .with_names(Names::Hit)
        .with_again(true)
        .with_first(Seat::Two);
    assert_eq!(built.to_string(), HOUSE_RULES[0]);
    assert_refused(classic().with_size(4, 4), Code::BadArgument, "cannot fit on a board of 4x4");
    assert_refused(classic().with_size(12, 11), Code::BadArgument, "not 12x11");
    assert_refused(classic().with_size(usize::MAX, 0), Code::BadArgument, "size must be");
    let tight = classic().with_size(5, 5).unwrap();
    assert_refused(tight.with_touch(false), Code::BadArgument, "with touch=no");
    assert_refused(classic().with_shots(Shots::Fixed(0)), Code::BadArgument, "not 0");
    assert_refused(Fleet::new([]), Code::BadArgument, "at least one ship");
    assert_eq!([Ship::new('X', 2), Ship::new('é', 2), Ship::new('A', 27)], [None; 3]);
}

#[test]
fn a_refused_move_names_its_fault_and_changes_nothing() {
    let start: Position =
        read(&format!("{SMALL} shots=2 layout1={SHIPS} layout2={SHIPS} moves=A1,B1/A2,B2"));
    let mut position = start.clone();
    for (chosen, code, cause) in [
        ("C1", Code::IllegalMove, "salvo of 2 squares"),
        ("C1,A1", Code::IllegalMove, "A1 has been fired at"),
        ("C1,E1", Code::BadSquare, "E1 is off the board"),
    ] {
        assert_refused(position.play(read::<Move>(chosen)), code, cause);
    }
    let mut view = position.view(Seat::One).clone();
    for (answer, code, cause) in [
        ("miss", Code::BadArgument, "one entry for each shot: 2, not 1"),
        ("sink,miss", Code::ResultNeeded, "C1: with names=sink a sink names the ship"),
        ("hit/C,miss", Code::BadArgument, "a hit names no ship"),
        ("sink/A,miss", Code::BadArgument, "a code of the fleet C3,P2, not A"),
        ("miss,sink/P", Code::Contradiction, "no layout of the enemy fleet"),
    ] {
        assert_refused(view.play(read::<Move>("C1,D3"), read::<Answer>(answer)), code, cause);
    }
    assert_refused(view.defend(read::<Move>("C1,D3")), Code::NotYourTurn, "seat 1 is on turn");
    assert!(position == start && view == *start.view(Seat::One));

    let (mut player, search) = (BuiltIn::default(), Search::new(Seed(1)));
    assert_refused(player.best_move(start.view(Seat::Two), &search), Code::NotYourTurn, "seat 1");
    let stale = ["A1", "B1", "C1", "Z9"].map(read);
    assert_refused(
        player.choose(&view, &stale, &search),
        Code::BadArgument,
        "2 squares here, not 1",
    );
    let mut over: Position = read("size=1x1 fleet=P1 layout1=P:A1 layout2=P:A1 moves=A1");
    assert_refused(over.play(read::<Square>("A1")), Code::GameOver, "a win for seat 1");
    assert_refused(player.best_move(over.view(Seat::Two), &search), Code::GameOver, "ended");
}

#[test]
fn any_player_is_refused_a_view_that_cannot_move() {
    struct First;
    impl Player<View> for First {
        fn choose(
            &mut self,
            _: &View,
            moves: &[Move],
            _: &Search,
        ) -> game::Result<game::Choice<Move>> {
            Ok(game::Choice::new(moves[0].clone(), 1))
        }
    }
    let mut position: Position = read("size=2x1 fleet=P1 layout1=P:A1 layout2=P:A1");
    let search = Search::new(Seed(1));
    assert_refused(First.best_move(position.view(Seat::Two), &search), Code::NotYourTurn, "seat 1");
    position.play(read::<Move>("A1")).unwrap();
    assert_refused(First.best_move(position.view(Seat::Two), &search), Code::GameOver, "ended");
}

#[test]
fn the_built_in_player_names_the_fault_in_its_input() {
    let position: Position = read("size=2x1 fleet=P1 layout1=P:A1 layout2=P:A1");
    let (view, search) = (position.view(Seat::One), Search::new(Seed(1)));
    for mut player in [Level::Random, Level::Hard].map(BuiltIn::new) {
        assert_refused(player.choose(view, &[], &search), Code::IllegalMove, "no move");
        assert_refused(player.choose(view, &[read("Z9")], &search), Code::BadSquare, "Z9");
        let appraisal = player.appraise(view, &read("A1"), &read("miss,hit"), &search);
        assert_refused(appraisal.map(drop), Code::BadArgument, "the answer");
    }
}

#[test]
fn a_ply_calls_its_move_what_the_protocol_does() {
    let position: Position = read("size=2x1 fleet=P1 layout1=P:A1 layout2=P:A1 moves=B1");
    let json = serde_json::to_string(&position.history().next()).unwrap();
    assert_eq!(json, r#"{"seat":1,"move":"B1","answer":"miss"}"#);
}

#[test]
fn bad_text_names_its_fault() {
    assert_refused("".parse::<Move>(), Code::IllegalMove, "at least one square");
    assert_refused("A1,a1".parse::<Move>(), Code::IllegalMove, "A1 is in the move twice");
    assert_refused("miss/P".parse::<Outcome>(), Code::BadArgument, "a miss names no ship");
    assert_refused("1/A1".parse::<Shot>(), Code::BadArgument, "not a shot");
    assert_refused("+1".parse::<Count>(), Code::BadArgument, "digits");
    assert_refused("C:A1-B2".parse::<Placement>(), Code::BadLayout, "is bent");
    assert_refused("X:A1".parse::<Layout>(), Code::BadLayout, "other than X");
    assert_refused("P:A1,P:A2-A3".parse::<Layout>(), Code::BadLayout, "both P1 and P2");
    assert_refused("C:A1-C1,P:B1-B2".parse::<Layout>(), Code::BadLayout, "overlaps Cruiser C");
    assert_eq!("classic".parse(), Ok(Rules::from(Variant::Classic)));
    assert_refused("classic 8x8".parse::<Rules>(), Code::BadArgument, "not key=value");
    assert_refused("sise=8x8".parse::<Rules>(), Code::BadArgument, "did you mean size?");
    assert_refused("first=1 FIRST=2".parse::<Rules>(), Code::BadArgument, "repeats a key");
    for (rest, code, cause) in [
        ("", Code::BadArgument, "layout2= is missing"),
        ("layout2=C:A1-C1", Code::BadLayout, "seat 2: one Patrol Boat P is missing"),
        ("layout2=C:C1-E1,P:A3-B3", Code::BadLayout, "E1 is off the board"),
        ("layout2=C:A1-D1,P:A3-B3", Code::BadLayout, "Cruiser C at A1-D1 is too long"),
        ("layout2=B:A1-D1,P:A3-B3", Code::BadLayout, "there is no ship B"),
        ("layout2=C:A1-C1,P:A2-B2 touch=no", Code::BadLayout, "touches Cruiser C"),
        ("layout2=C:A1-C1,P:A2-B2 moves=A1/A1/A1", Code::IllegalMove, "ply 3: A1 has been"),
    ] {
        assert_refused(format!("{SMALL} layout1={SHIPS} {rest}").parse::<Position>(), code, cause);
    }
    for (history, code, cause) in [
        ("2/A1/hit", Code::NotYourTurn, "ply 1: seat 1 is on turn"),
        ("1/A1/hit,2/A1/miss", Code::Contradiction, "ply 2: A1: the shot is a hit"),
        ("1/A1/sink/P,2/A1/hit,1/D3/miss", Code::Contradiction, "ply 1: no layout"),
    ] {
        let text = format!("{SMALL} seat=1 layout={SHIPS} history={history}");
        assert_refused(text.parse::<View>(), code, cause);
    }
}

#[test]
fn a_forced_answer_reads_back_and_fits_no_layout() {
    let view: View = read(&format!("{SMALL} seat=1 layout={SHIPS} history=1/A1/sink/P force=yes"));
    assert_round_trip(&view);
    assert_eq!(view.count(&Search::new(Seed(1))), Ok(Count::from(0)));
    assert_refused(view.odds(&Search::new(Seed(1))), Code::Contradiction, "no layout fits");
}

#[test]
fn the_unchecked_traits_cope_with_values_of_other_rules() {
    let (rules, foreign): (Rules, Layout) = (read(SMALL), read("A:V26-Z26"));
    let mut view = rules.view(Seat::One, &foreign);
    assert_refused(game::View::check_ready(&view), Code::BadLayout, "there is no ship A");
    assert_eq!(rules.write_layout(Seat::One, &foreign), "A:V26-Z26");
    game::View::play(&mut view, &read("Z26"), &read("sink/Z,hit"));
    assert_eq!((view.ply(), view.undo()), (0, None));
}

#[test]
fn perft_is_that_of_the_protocol() {
    let rules = "size=3x2 fleet=D2,P1 again=yes";
    let (mut engine, position) = (Engine::new(), Position::deal(read::<Rules>(rules), Seed(3)));
    ok(&mut engine, &format!("new seabattle {rules} seed=3"));
    let nodes = ok(&mut engine, "perft 6").fields().number("nodes").unwrap();
    assert_eq!(position.perft(6), Ok(nodes as u64));
    assert_refused(position.perft(u32::MAX), Code::BadArgument, "at most 40");
    assert_refused(Position::deal(Variant::Salvo, Seed(3)).perft(1), Code::Unsupported, "shots=1");
}

proptest! {
    #[test]
    fn a_damaged_text_is_refused_or_reads_back(
        at in any::<prop::sample::Index>(),
        cut in 0..4usize,
        put in "[ ,/:=A-DPXZa-z0-9é-]{0,3}",
    ) {
        let text = format!("{SMALL} shots=2 layout1={SHIPS} layout2={SHIPS} moves=A3,B3/A2,B1/D1,D2");
        let damaged = |text: &str| {
            let start = at.index(text.len());
            format!("{}{put}{}", &text[..start], &text[text.len().min(start + cut)..])
        };
        damaged(&text).parse::<Position>().iter().for_each(assert_round_trip);
        let view = read::<Position>(&text).view(Seat::One).to_string();
        damaged(&view).parse::<View>().iter().for_each(assert_round_trip);
    }
}
