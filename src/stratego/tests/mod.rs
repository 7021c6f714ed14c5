//! Tests of the rules and the player, on views and truths without the protocol.

mod beliefs;
mod deals;
mod perft;
mod player;
mod records;
mod rules;
mod tactics;

use super::{Layout, Move, Outcome, Position, Rank, Rules, View};
use crate::game::{
    Game, Keys, Keyword, Purpose, Result, Rng, Search, Seat, Seed, Truth, View as _,
};

fn rng(seed: u128) -> Rng {
    Seed(seed).stream(Purpose::Part, 0, 0)
}

fn keys(text: &str) -> Keys {
    let mut keys = Keys::default();
    for (key, value) in text.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        keys.set(key, value);
    }
    keys
}

/// A variant and its keys, such as `classic chase=no`.
fn game(rules: &str) -> Rules {
    rules.parse().unwrap()
}

fn start(rules: &str, red: &str, blue: &str) -> Truth<View> {
    let game = game(rules);
    let read = |seat, text| game.read_layout(seat, text).unwrap();
    game.start(&[read(Seat::One, red), read(Seat::Two, blue)]).unwrap()
}

fn dealt(game: &Rules, rng: &mut Rng) -> [Layout; 2] {
    Seat::BOTH.map(|seat| game.deal(seat, rng).unwrap())
}

/// A game from any position, such as `4:A1 F:B1`. Unlike a setup, it need not hold a whole army.
fn position(rules: &str, red: &str, blue: &str) -> Truth<View> {
    let game = game(rules);
    let grid = game.variant.terrain().grid;
    let read = |text: &str| {
        let (rank, square) = text.split_once(':').unwrap();
        (grid.read(square).unwrap(), Rank::find(rank).unwrap())
    };
    Truth::new(Seat::BOTH.map(|viewer| {
        let mut view = game.view(viewer, &game.deal(viewer, &mut rng(0)).unwrap());
        Seat::BOTH.into_iter().for_each(|seat| view.board.set_up(seat, std::iter::empty()));
        for (seat, pieces) in [(Seat::One, red), (Seat::Two, blue)] {
            let pieces = pieces.split_whitespace().map(read);
            view.board
                .set_up(seat, pieces.map(|(at, rank)| (at, (seat == viewer).then_some(rank))));
        }
        view
    }))
}

/// A game with these pieces left, such as `4:A1 F:B1`, of which all but the flags have been shown.
fn open_position(rules: &str, red: &str, blue: &str) -> Position {
    let sides = [('r', red), ('b', blue)].into_iter();
    let (mut pieces, mut shown) = (Vec::new(), Vec::new());
    for (side, piece) in
        sides.flat_map(|(side, all)| all.split(' ').map(move |piece| (side, piece)))
    {
        let (rank, square) = piece.split_once(':').unwrap();
        pieces.push(format!("{square}:{side}{rank}"));
        shown.extend((rank != "F").then_some(square));
    }
    let text = format!("{rules} pieces={} shown={}", pieces.join(","), shown.join(","));
    Position::from_diagram(&text.parse().unwrap()).unwrap()
}

/// Plays moves as the referee, without asking whether the seats find the answers possible.
fn referee(truth: &mut Truth<View>, moves: &str) -> Result<()> {
    for text in moves.split_whitespace() {
        let listed = truth.mover().moves().iter().any(|m| truth.mover().write_move(m) == text);
        let chosen = truth.mover().read_move(text);
        assert_eq!(listed, chosen.is_ok(), "{text}");
        let chosen = chosen?;
        truth.play(&chosen, &Rules::judge(truth, &chosen));
    }
    Ok(())
}

/// Plays moves as the referee, and checks that both seats accept each.
fn play(truth: &mut Truth<View>, moves: &str) -> Result<()> {
    for text in moves.split_whitespace() {
        let chosen = truth.mover().read_move(text)?;
        let answer = Rules::judge(truth, &chosen);
        assert!(truth.mover().moves().contains(&chosen), "{text}");
        assert_eq!(truth.waiter().read_move(text), Ok(chosen));
        assert_eq!(truth.mover().check_answer(&chosen, &answer), Ok(()));
        assert_eq!(truth.waiter().check_answer(&chosen, &answer), Ok(()));
        truth.play(&chosen, &answer);
    }
    Ok(())
}

/// A search of so many nodes, with no clock.
fn search(nodes: u64) -> Search<'static> {
    Search::new(Seed(1)).with_nodes(nodes)
}
