//! Any bytes as another program's game.

use super::{check_record, engine, rebuilt};
use crate::game::{Result, Seat};
use crate::protocol::{Request, Upload};
use crate::session::State;
use crate::stratego::ImportedGame;

/// The bytes as a file of the Gravon archive.
pub fn gravon(bytes: &[u8]) {
    check(bytes, ImportedGame::from_gravon);
}

/// The bytes as a log of the UCC manager.
pub fn ucc_log(bytes: &[u8]) {
    check(bytes, ImportedGame::from_ucc_log);
}

/// A game that the library reads, the engine plays to the same end, and each of its records loads.
fn check(bytes: &[u8], read: fn(&str) -> Result<ImportedGame>) {
    let mut engine = engine();
    let loaded = engine.execute(Request::Upload(Upload::new("file", bytes)));
    assert_eq!(loaded.is_ok(), engine.session().is_ok());
    let Ok(game) = read(&String::from_utf8_lossy(bytes)) else { return };
    engine.import(&game).unwrap();
    let state = engine.session().unwrap().state();
    let (ply, ending) = match state {
        State::Over { ply, ending, .. } => (ply, Some(ending)),
        State::Playing { ply, .. } => (ply, None),
    };
    assert_eq!((ply, ending), (game.position().ply(), game.ending()));
    check_record(&mut engine);
    for seat in Seat::BOTH {
        let record = engine.execute(Request::Record(Some(seat))).unwrap();
        assert_eq!(rebuilt(record.body()).session().unwrap().state(), state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rng, Seed};

    /// Changes a byte, cuts a span out, copies one in, or cuts the file short.
    fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
        let [at, from] = [(); 2].map(|()| rng.below(bytes.len()));
        let span = from..bytes.len().min(from + rng.below(200));
        match rng.below(4) {
            0 => bytes[at] = bytes[from],
            1 => drop(bytes.drain(span)),
            2 => drop(bytes.splice(at..at, bytes[span].to_vec())),
            _ => bytes.truncate(at),
        }
    }

    #[test]
    fn damaged_fixtures_break_neither_reader() {
        for entry in std::fs::read_dir("fixtures/imports").unwrap() {
            let (whole, mut rng) =
                (std::fs::read(entry.unwrap().path()).unwrap(), Rng::new(Seed(1)));
            for round in 0..300 {
                let mut bytes = whole.clone();
                if round > 0 {
                    mutate(&mut bytes, &mut rng);
                }
                gravon(&bytes);
                ucc_log(&bytes);
            }
        }
    }
}
