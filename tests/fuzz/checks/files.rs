//! Any bytes as something that users write or bring.

use super::{check_record, engine, engine_holding};
use crate::game::{Code, Numbering, Result, Seat};
use crate::protocol::{Engine, Request, decode};
use crate::session::Setup;
use crate::transcript::{Document, Replay, Run, Strictness};

/// A record that loads is written again as one that loads the same.
pub fn record(bytes: &[u8]) {
    let mut engine = engine();
    assert_eq!(engine.replay(decode(bytes)).is_ok(), engine.session().is_ok());
    check_record(&mut engine);
}

/// A layout, for the rules and point of view of the first byte, is refused as one or reads back.
pub fn layout(bytes: &[u8]) {
    let Some((&choice, text)) = bytes.split_first() else { return };
    for numbering in [Numbering::Classic, Numbering::Modern] {
        check_layout(engine_holding(choice), String::from_utf8_lossy(text).into(), numbering);
    }
}

fn check_layout(mut engine: Engine, text: String, numbering: Numbering) {
    let setup = |setup| Request::Setup(Some(Seat::One), setup);
    match engine.execute(setup(Setup::Numbered(text, numbering))) {
        Ok(reply) => {
            let printed = reply.fields().text("layout").unwrap();
            assert_eq!(engine.execute(setup(Setup::Layout(printed.into()))), Ok(reply.clone()));
            check_record(&mut engine);
        }
        Err(error) => assert!(matches!(error.code(), Code::BadLayout | Code::Hidden), "{error}"),
    }
}

/// Says the same few things to every line, as both a protocol and a dialogue might.
#[derive(Default)]
struct FakeEngine {
    is_dialogue: bool,
    output: std::collections::VecDeque<String>,
}

impl Run for FakeEngine {
    fn send(&mut self, line: &str) {
        let last = if self.is_dialogue { format!("Well? {line}") } else { "ok a=1 b=2".into() };
        self.output.extend((0..line.len() % 3).map(|row| format!("| row {row}")).chain([last]));
    }

    fn receive(&mut self) -> Option<String> {
        self.output.pop_front()
    }

    fn finish(self) -> (Vec<String>, Option<String>) {
        (self.output.into(), None)
    }
}

/// A transcript that has been blessed passes.
pub fn transcript(bytes: &[u8]) {
    let start = |document: &Document| -> Result<FakeEngine> {
        Ok(FakeEngine { is_dialogue: document.is_dialogue(), ..FakeEngine::default() })
    };
    _ = Replay::new(bytes, start, Strictness::Exact);
    if let Ok(blessed) = Replay::new(bytes, start, Strictness::Lenient).and_then(|it| it.blessed())
    {
        let again = Replay::new(blessed.as_bytes(), start, Strictness::Lenient).unwrap();
        assert!(again.differences().is_empty(), "{blessed}");
    }
}
