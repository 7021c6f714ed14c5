//! Tests of the rules and the player, on views and truths without the protocol.

mod records;

use super::Stratego;
use super::view::SeatView;
use crate::game::{Game, Keys, Result, Seat, Truth, View};

fn keys(text: &str) -> Keys {
    let mut keys = Keys::default();
    for (key, value) in text.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        keys.set(key, value);
    }
    keys
}

/// A game from a variant and its keys, such as `classic chase=no`.
fn game(rules: &str) -> Stratego {
    let variant = rules.split(' ').next().unwrap();
    Stratego::new(variant, Seat::One, &keys(rules)).unwrap()
}

fn start(rules: &str, red: &str, blue: &str) -> Truth<SeatView> {
    let game = game(rules);
    let layouts = [(Seat::One, red), (Seat::Two, blue)]
        .map(|(seat, text)| game.read_layout(seat, text).unwrap());
    Truth::new(Seat::BOTH.map(|seat| {
        let mut view = game.view(seat, &layouts[seat.index()]);
        view.see_enemy(&game.outline(seat.other(), &layouts[seat.other().index()]).unwrap())
            .unwrap();
        view
    }))
}

/// Plays moves as the referee, and checks that both seats accept each.
fn play(truth: &mut Truth<SeatView>, moves: &str) -> Result<()> {
    for text in moves.split_whitespace() {
        let chosen = truth.mover().read_move(text)?;
        let answer = Stratego::judge(truth, &chosen);
        assert!(truth.mover().moves().contains(&chosen), "{text}");
        assert_eq!(truth.waiter().read_move(text), Ok(chosen));
        assert_eq!(truth.mover().check_answer(&chosen, &answer), Ok(()));
        assert_eq!(truth.waiter().check_answer(&chosen, &answer), Ok(()));
        truth.play(&chosen, &answer);
    }
    Ok(())
}
