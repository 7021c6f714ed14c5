//! What the targets in `tests/fuzz` do with their input. It is compiled only for them and for the
//! tests, which run it on the fixtures.

mod files;
mod imports;
mod play;
mod position;
mod requests;
mod ucc;

pub use files::{layout, record, transcript};
pub use imports::{gravon, ucc_log};
pub use play::play;
pub use position::position;
pub use requests::requests;
pub use ucc::ucc;

use std::path::Path;
use std::sync::Arc;

use crate::game::{Code, Result};
use crate::protocol::{Engine, Host};

/// The rules that an input's first byte picks from.
const RULES: [&str; 14] = [
    "seabattle",
    "seabattle variant=classic",
    "seabattle variant=salvo size=7x6",
    "seabattle variant=russian",
    "seabattle size=5x4 fleet=C3,D2,D2,P1 names=hit repeat=yes",
    "seabattle size=1x26 fleet=A5,P1,P1 touch=no shots=3 again=yes",
    "stratego",
    "stratego variant=mini",
    "stratego variant=mini two-squares=1 max-quiet=9 first=2",
    "stratego variant=classic",
    "stratego variant=barrage",
    "stratego variant=duel two-squares=0",
    "seabattle size=4x4 fleet=C3,P2 names=sink solo=yes",
    "seabattle size=4x4 fleet=3,2,2 sinks=no",
];

/// A host with no files and fixed entropy.
struct Sandbox;

impl Host for Sandbox {
    fn entropy(&self) -> Result<u128> {
        Ok(1)
    }

    fn read(&self, _: &Path) -> Result<Vec<u8>> {
        Err(Code::Io.because("there are no files"))
    }

    fn replace(&self, path: &Path, _: &str) -> Result<()> {
        self.read(path).map(drop)
    }
}

fn engine() -> Engine {
    Engine::hosted(Arc::default(), Arc::new(Sandbox))
}

fn engine_playing(choice: u8, keys: &str) -> Engine {
    let mut engine = engine();
    engine.send(&format!("new {} {keys}", RULES[usize::from(choice) % RULES.len()])).unwrap();
    engine
}

/// The top two bits of `choice` pick the referee or a seat, and the others the rules.
fn engine_holding(choice: u8) -> Engine {
    engine_playing(choice % 64, ["", "", "seat=1", "seat=2"][usize::from(choice / 64)])
}

/// A new engine that has loaded `record`, which must be valid.
fn rebuilt(record: &[String]) -> Engine {
    let mut engine = engine();
    engine.replay(record).unwrap_or_else(|error| panic!("{error} in {record:#?}"));
    engine
}

/// Any game that an engine holds must come back from its record.
fn check_record(engine: &mut Engine) {
    if let Ok(record) = engine.send("record") {
        let mut again = rebuilt(record.body());
        assert_eq!(again.send("record"), Ok(record));
        assert_eq!(again.send("view"), engine.send("view"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn each_file(folder: &str, target: fn(&[u8])) {
        let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        assert!(files.map(|path| target(&std::fs::read(path).unwrap())).count() > 0);
    }

    #[test]
    fn the_fixtures_break_no_target() {
        for folder in ["fixtures/records-1", "fixtures/records-2"] {
            each_file(folder, requests);
            each_file(folder, record);
        }
        each_file("fixtures/protocol", transcript);
        each_file("fixtures/dialogue", transcript);
        each_file("tests/console/transcripts", transcript);
        ucc(b"0 3 DOWN OK\n9 6 UP OK\n0 4 DOWN 2 DIES 9 1");
        for choice in 0..RULES.len() as u8 {
            for text in ["4B8S6/B1F5B", "7 B 3 S 5, B 10 F 6 B", "CCC./..../0001/0001"] {
                layout(&[&[choice], text.as_bytes()].concat());
            }
            for text in ["hits=A1,A2 sunk=P", "hits=B2 misses=A1", "pieces=E1:rF,D1:r8,A1:bX"] {
                position(&[&[choice + 128], text.as_bytes()].concat());
            }
            play(&(choice..=u8::MAX).step_by(5).collect::<Vec<_>>());
        }
    }
}
