//! Any bytes as a sequence of valid commands.

use super::position::restart;
use super::{check_record, engine_playing, rebuilt};
use crate::game::Seat;
use crate::protocol::Engine;
use crate::session::State;

/// After the rules and the seed, each byte is a request to a referee. The referee must accept it,
/// take a move back exactly, start again from any position, and agree at the end with each seat's own game.
pub fn play(bytes: &[u8]) {
    let [choice, seed, steps @ ..] = bytes else { return };
    let mut referee = engine_playing(*choice, &format!("seed={seed}"));
    for &step in steps {
        let state = referee.send("status").unwrap().state().unwrap();
        let request = match (step, state) {
            (_, State::Over { ply: 1.., .. }) | (240..250, State::Playing { ply: 1.., .. }) => {
                "undo".into()
            }
            (_, State::Over { .. }) => break,
            (230..240, _) => {
                restart(&mut referee);
                continue;
            }
            (250, _) => "resign".into(),
            (251, _) => "auto level=easy nodes=20".into(),
            (252, _) => "auto level=hard nodes=20".into(),
            (253.., _) => "auto level=random plies=40".into(),
            _ => play_and_undo(&mut referee, step.into()),
        };
        referee.send(&request).unwrap_or_else(|error| panic!("{request}: {error}"));
    }
    check_record(&mut referee);
    for seat in Seat::BOTH {
        let mut own = rebuilt(referee.send(&format!("record seat={seat}")).unwrap().body());
        for look in [format!("view seat={seat}"), format!("board seat={seat}")] {
            assert_eq!(own.send(&look), referee.send(&look));
        }
    }
}

/// Plays the legal move at `index` and takes it back, and gives the request that played it.
fn play_and_undo(referee: &mut Engine, index: usize) -> String {
    let (legal, before) = (referee.send("moves").unwrap(), referee.send("view").unwrap());
    let listed = legal.fields().get("moves").unwrap().as_list().unwrap();
    let parts = before.fields().number("salvo").unwrap_or(1) as usize;
    let picked = listed.iter().cycle().skip(index % listed.len()).take(parts);
    let request = format!("move {}", picked.map(ToString::to_string).collect::<Vec<_>>().join(","));
    referee.send(&request).unwrap_or_else(|error| panic!("{request}: {error}"));
    referee.send("undo").unwrap();
    assert_eq!((referee.send("moves"), referee.send("view")), (Ok(legal), Ok(before)));
    request
}
