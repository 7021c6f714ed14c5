//! Any bytes as the keys of `position`.

use super::{check_record, engine_holding};
use crate::game::Code;
use crate::protocol::Engine;

/// A position, for the rules and point of view of the first byte, is refused and changes nothing,
/// or else it reads back and can be analysed and played from.
pub fn position(bytes: &[u8]) {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let mut engine = engine_holding(choice);
    let before = engine.send("record");
    if let Err(error) = engine.send(&format!("position {}", String::from_utf8_lossy(text))) {
        assert_ne!(error.code(), Code::Unsupported, "{error}");
        return assert_eq!(engine.send("record"), before);
    }
    check_record(&mut engine);
    for request in ["board", "go nodes=50 multipv=2", "auto level=easy plies=3", "review nodes=20"]
    {
        _ = engine.send(request);
    }
    check_record(&mut engine);
    _ = engine.send("sample");
}

/// Makes a referee's present position its start, which must leave that position as it was.
pub(super) fn restart(referee: &mut Engine) {
    let present = referee.send("position reveal=yes").unwrap();
    let ply = referee.send("status").unwrap().state().unwrap().ply();
    if ply > 0 {
        referee.send(&format!("undo {ply}")).unwrap();
    }
    let keys = present.fields().iter().map(|(key, value)| format!(" {key}={value}"));
    let request = format!("position{}", keys.collect::<String>());
    referee.send(&request).unwrap_or_else(|error| panic!("{request}: {error}"));
    assert_eq!(referee.send("position reveal=yes"), Ok(present));
}
