//! What only a Rust caller can do: lines as it has read them, and requests built by hand.

use fogline::{Code, Engine};

use crate::support::engine_after;

#[test]
fn a_record_is_sent_line_by_line_with_any_endings() {
    let record = engine_after("new seabattle; move E5").send("record").unwrap();
    for ending in ["", "\n", "\r\n"] {
        let mut engine = Engine::new();
        for line in record.body().iter().map(String::as_str).chain([""]) {
            engine.send(&format!("{line}{ending}")).unwrap();
        }
        assert_eq!(engine.send("record").unwrap(), record);
    }
    assert_eq!(Engine::new().send(&record.body().join("\n")).unwrap_err().code(), Code::Syntax);
}
