//! Keeps a local game in step with the record that a server gives.

use crate::dialogue::games::load_game;
use crate::game::{Code, Error, Game, Result};
use crate::protocol::Request;
use crate::session::{GameState, Moves, Play};

/// Replays a record from its start.
pub(super) fn load<G: Game>(record: &[String]) -> Result<GameState<G>> {
    load_game(record).and_then(|session| session.into_game()).map_err(bad_record)
}

/// Takes `game` from the record `old` to the record `new`. Mostly that is a move or two.
pub(super) fn update<G: Game>(
    game: &mut GameState<G>,
    old: &[String],
    new: &[String],
) -> Result<()> {
    *game = match appended_moves(old, new) {
        Some(moves) => {
            // On a copy, so that a bad move leaves the game at `old`.
            let mut copy = game.clone();
            moves.iter().try_for_each(|play| copy.play(play)).map_err(bad_record)?;
            copy
        }
        None => load(new)?,
    };
    Ok(())
}

/// The moves that turn `old` into `new`, if nothing else has changed.
fn appended_moves(old: &[String], new: &[String]) -> Option<Vec<Play>> {
    let read = |line: &String| match line.parse() {
        Ok(Request::Move(play)) => Some(play),
        _ => None,
    };
    new.strip_prefix(old)?.iter().map(read).collect()
}

fn bad_record(error: Error) -> Error {
    Code::Io.because(format!("the server's record cannot be replayed: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seabattle::Rules;
    use crate::session::Session;

    fn record(more: &[&str]) -> Vec<String> {
        let start = ["new seabattle size=3x3 fleet=P2 seat=1 seed=0", "setup layout=P:A1-A2"];
        start.iter().chain(more).map(|&line| line.to_owned()).collect()
    }

    #[test]
    fn an_update_gives_the_game_that_a_full_replay_gives() {
        let old = record(&["move C3 result=miss"]);
        let longer = record(&["move C3 result=miss", "move A1 result=hit"]);
        let ended = record(&["move C3 result=miss", "resign seat=2"]);
        for new in [old.clone(), longer, ended, record(&["move B2 result=hit"])] {
            let mut game = load::<Rules>(&old).unwrap();
            update(&mut game, &old, &new).unwrap();
            assert_eq!(game.record(None), load::<Rules>(&new).unwrap().record(None));
        }
    }

    #[test]
    fn a_bad_record_is_an_error_and_changes_nothing() {
        let old = record(&[]);
        let mut game = load::<Rules>(&old).unwrap();
        let illegal = record(&["move C3 result=miss", "move Z9 result=miss"]);
        for new in [illegal, vec!["new stratego".to_owned()], Vec::new()] {
            assert_eq!(update(&mut game, &old, &new).unwrap_err().code(), Code::Io);
            assert!(game.history.is_empty());
        }
    }
}
