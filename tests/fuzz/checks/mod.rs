//! What the targets in `tests/fuzz` do with their input. It is compiled only for them and for the
//! tests, which run it on the fixtures.

mod files;
mod imports;
mod play;
mod requests;
mod ucc;

pub use files::{layout, record, transcript};
pub use imports::{gravon, ucc_log};
pub use play::play;
pub use requests::requests;
pub use ucc::ucc;

use std::path::Path;
use std::sync::Arc;

use crate::game::{Code, Result};
use crate::protocol::{Engine, Host};

/// The rules that an input's first byte picks from.
const RULES: [&str; 12] = [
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
        each_file("fixtures/records-1", requests);
        each_file("fixtures/records-1", record);
        each_file("fixtures/protocol", transcript);
        ucc(b"0 3 DOWN OK\n9 6 UP OK\n0 4 DOWN 2 DIES 9 1");
        for choice in 0..RULES.len() as u8 {
            layout(&[&[choice], &b"4B8S6/B1F5B"[..]].concat());
            play(&(choice..=u8::MAX).step_by(5).collect::<Vec<_>>());
        }
    }
}
