//! A pair of games between two judgements, from the same setups and with both colours.

use super::choose::choose;
use super::judgement::Judgement;
use crate::game::{Purpose, Search, Seat, Seed};
use crate::stratego::layout::Layout;
use crate::stratego::moves::RawMove;
use crate::stratego::position::Position;
use crate::stratego::variant::Variant;

/// The first player's points in each game: 1 for a win, and a half for a draw.
pub(in crate::stratego) fn play_pair(
    variant: Variant,
    players: &[Judgement; 2],
    nodes: u64,
    seed: Seed,
) -> [f32; 2] {
    let stream = |seat| seed.stream(Purpose::Deploy, seat as u64, 0);
    let layouts = Seat::BOTH.map(|seat| Layout::strong(variant, seat, &mut stream(seat)));
    Seat::BOTH.map(|first| {
        let mut position = Position::of_legal(variant.into(), layouts);
        loop {
            if let Some(ending) = position.ending() {
                return ending.score(first) as f32;
            }
            let view = position.view(position.turn());
            let search =
                Search::new(seed).with_nodes(nodes).unexplained().at(view.seat, view.ply());
            let moves: Vec<RawMove> = view.board.legal_moves().collect();
            let judgement = &players[usize::from(view.seat != first)];
            let chosen = choose(view, &moves, &search, judgement, &mut |_| {}).best;
            position.play(chosen).expect("the player chooses among the legal moves");
        }
    })
}
