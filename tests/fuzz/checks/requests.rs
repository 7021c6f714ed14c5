//! Any bytes as a stream of requests.

use super::{check_record, engine};
use crate::client::{Line, Output};
use crate::game::{Stop, is_control};
use crate::protocol::{Format, decode, parse};

/// Each request gets a reply that a client can read, and one that fails changes nothing.
pub fn requests(bytes: &[u8]) {
    let (mut engine, stop) = (engine(), Stop::default());
    // A search may rightly take for ever, so each is stopped as it starts.
    stop.raise();
    for parsed in decode(bytes).filter_map(|line| parse(&line)) {
        let before = engine.send("record");
        let reply = parsed.request.and_then(|request| engine.execute_with(request, &stop, drop));
        if reply.is_err() {
            assert_eq!(engine.send("record"), before);
        }
        for format in [Format::Text, Format::Json] {
            let mut written = String::new();
            format.write_reply(parsed.id.as_deref(), &reply, &mut written);
            let lines = written.lines().map(|line| Line::parse(line).unwrap());
            let ends = |line: &Line| matches!(line.output, Output::Ok(_) | Output::Error { .. });
            assert_eq!(lines.filter(ends).count(), 1, "{written}");
            let is_ours = |c| c == '\n' || (c == '\x1b' && engine.options().color);
            assert!(!written.contains(|c| is_control(c) && !is_ours(c)), "{written:?}");
        }
    }
    check_record(&mut engine);
}
