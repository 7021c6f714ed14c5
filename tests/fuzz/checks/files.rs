//! Any bytes as something that users write or bring.

use super::{check_record, engine, engine_holding};
use crate::game::{Code, Numbering, Result, Seat};
use crate::protocol::{Engine, Request, decode};
use crate::session::Setup;
use crate::transcript::{self, Blessing, Output, Replay, Run, Screen, Strictness, Turn};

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

/// Says the same few things to every line, as a protocol, a subcommand or a program might.
struct FakeEngine;

struct FakeRun {
    is_dialogue: bool,
    output: std::collections::VecDeque<String>,
}

fn rows(line: &str) -> impl Iterator<Item = String> + use<> {
    (0..line.len() % 3).map(|row| format!("| row {row}"))
}

impl transcript::Engine for FakeEngine {
    fn start(&self, arguments: &[String]) -> Result<impl Run> {
        let is_dialogue = arguments.first().is_some_and(|first| !first.starts_with('-'));
        Ok(FakeRun { is_dialogue, output: Default::default() })
    }

    /// Its arguments are its greeting, so that any bytes reach the screen.
    fn converse(&self, arguments: &[String], turns: &[Turn]) -> Result<Output> {
        let mut screen = Screen::default();
        // CAN ends an escape sequence that was left open.
        screen.feed(format!("{}\x18\r\n", arguments.join("\r\n")).as_bytes());
        for entry in turns.iter().filter_map(Turn::entry) {
            screen.feed(b"Well? ");
            screen.enter(entry);
            for line in [entry.to_owned(), entry.to_owned()].into_iter().chain(rows(entry)) {
                screen.feed(format!("{line}\r\n").as_bytes());
            }
        }
        Ok(Output { lines: screen.into_lines(), fault: None })
    }
}

impl Run for FakeRun {
    fn send(&mut self, line: &str) {
        let last = if self.is_dialogue { format!("Well? {line}") } else { "ok a=1 b=2".into() };
        self.output.extend(rows(line).chain([last]));
    }

    fn receive(&mut self) -> Option<String> {
        self.output.pop_front()
    }

    fn finish(self) -> Output {
        Output { lines: self.output.into(), fault: None }
    }
}

/// A transcript that has been blessed passes, and one that passed is not changed by it.
pub fn transcript(bytes: &[u8]) {
    _ = Replay::new(bytes, &FakeEngine, Strictness::Exact);
    let Ok(replay) = Replay::new(bytes, &FakeEngine, Strictness::Lenient) else { return };
    match Blessing::new(&replay, &FakeEngine, Strictness::Lenient) {
        Ok(Blessing { text, trial, .. }) => {
            assert!(trial.passed(), "{text}");
            let ends = |line: String| line.trim_end().to_owned();
            let is_same = decode(bytes).map(ends).eq(decode(text.as_bytes()).map(ends));
            assert!(is_same || !replay.comparison.passed(), "{text}");
        }
        Err(error) => {
            let is_text = decode(bytes).all(|line| !line.contains('\0'));
            assert!(replay.comparison.fault.is_some() || !is_text, "{error}");
        }
    }
}
