//! Any bytes as the lines of a UCC manager.

use crate::arena::play_as_bot;
use crate::game::{Level, Seed};
use crate::session::{Catalog, Limits};

/// The bot plays on or fails, whatever it is told. The bytes go to it once as they are, and once
/// with the greeting and the board lines put in, so that their own lines are read as results.
pub fn ucc(bytes: &[u8]) {
    let mut framed = b"BLUE rival 10 10\n".to_vec();
    for (number, line) in bytes.split(|&byte| byte == b'\n').enumerate() {
        framed.extend([line, b"\n"].concat());
        if number % 2 == 0 {
            framed.extend(b"..........\n".repeat(10));
        }
    }
    for mut input in [bytes, &framed] {
        let limits = Limits { level: Some(Level::Easy), nodes: Some(1), ..Limits::default() };
        let mut output = Vec::new();
        _ = play_as_bot(&Catalog::default(), &limits, Seed(1), &mut input, &mut output);
        assert!(output.is_ascii());
    }
}
