//! A transcript of the protocol: requests, each with the reply that it should get.

use super::diff::{Comparison, Diff, Output};
use super::document::{Document, Line};
use super::engine::{Engine, Run};
use super::pattern::{Expected, Strictness, all_match};
use super::reply::LineKind;
use crate::game::{Code, Result};
use crate::protocol::{Request, parse};

struct Exchange<'a> {
    request: Line<'a>,
    /// Whether it is a `stop` right under a request, so that it must not wait for that reply.
    interrupts: bool,
    /// The reply, with the `info` and `event` lines around it.
    expected: Vec<Line<'a>>,
}

pub(super) fn replay(
    document: &Document,
    engine: &impl Engine,
    strictness: Strictness,
) -> Result<Comparison> {
    let exchanges = read(document, strictness)?;
    let mut run = engine.start(&document.arguments)?;
    let mut outputs = Vec::new();
    for batch in exchanges.chunk_by(|_, next| next.interrupts) {
        batch.iter().for_each(|exchange| run.send(exchange.request.1));
        let last_request = batch[batch.len() - 1].request.0;
        outputs.extend(batch.iter().map(|it| (it, last_request, it.receive(&mut run, strictness))));
    }
    let Output { lines: rest, fault } = run.finish();
    if let Some((_, _, last)) = outputs.last_mut() {
        last.extend(rest.into_iter().filter(|line| !strictness.skips(line)));
    }
    let is_reply =
        |lines: &[String]| lines.iter().any(|line| LineKind::of(line) == LineKind::Final);
    let unanswered = outputs.iter().find(|(_, _, actual)| !is_reply(actual));
    let fault = fault.or(unanswered.map(|(exchange, ..)| {
        format!("the engine ended before it answered line {}", exchange.request.0 + 1)
    }));
    let mut comparison = Comparison { fault, ..Comparison::default() };
    for (exchange, last_request, actual) in outputs {
        let pattern = |&line| Expected::in_protocol(line, strictness);
        let expected: Vec<_> = exchange.expected.iter().map(pattern).collect();
        if !all_match(&expected, &actual) {
            let (diff, (index, request)) = (Diff::new(&expected, &actual), exchange.request);
            comparison.differences.push(diff.difference(format!("> {request}"), index));
            let start = expected.first().map_or(last_request + 1, |line| line.index);
            comparison.edits.extend(diff.edits(start));
        }
    }
    comparison.edits.sort_by_key(|(replaced, _)| (replaced.start, replaced.end));
    Ok(comparison)
}

fn read(document: &Document, strictness: Strictness) -> Result<Vec<Exchange<'_>>> {
    let lines: Vec<Line> = document.content().filter(|line| !line.1.trim().is_empty()).collect();
    let is_request = |line: &Line| line.1.starts_with('>');
    let mut exchanges = Vec::new();
    // A group is some requests and then the replies to them.
    for group in lines.chunk_by(|line, next| is_request(line) || !is_request(next)) {
        let (requests, output) = group.split_at(group.partition_point(is_request));
        let first = exchanges.len();
        for &(index, line) in requests {
            let text = line[1..].strip_prefix(' ').unwrap_or(&line[1..]);
            if let Some(parsed) = parse(text) {
                let interrupts = exchanges.len() > first && parsed.request == Ok(Request::Stop);
                exchanges.push(Exchange { request: (index, text), interrupts, expected: vec![] });
            }
        }
        let output: Vec<Line> = output.iter().copied().filter(|l| !strictness.skips(l.1)).collect();
        assign_replies(&output, &mut exchanges, first)?;
    }
    if exchanges.is_empty() {
        return Err(Code::Syntax
            .because("there is no request: start each with >, or a dialogue with a $ line"));
    }
    Ok(exchanges)
}

/// Gives each reply in `output` to its request, among those from `first` on. Where replies are
/// missing it is the earlier requests that lack them, as when one has been added to a file.
fn assign_replies<'a>(
    output: &[Line<'a>],
    exchanges: &mut [Exchange<'a>],
    first: usize,
) -> Result<()> {
    let replies = output.iter().filter(|line| LineKind::of(line.1) == LineKind::Final).count();
    let mut owner = exchanges.len().saturating_sub(replies).max(first);
    for &line in output {
        let last = exchanges.len().checked_sub(1).ok_or_else(|| {
            let message =
                format!("line {}: output comes after a request, > and a line", line.0 + 1);
            Code::Syntax.because(message)
        })?;
        exchanges[owner.min(last)].expected.push(line);
        owner += usize::from(LineKind::of(line.1) == LineKind::Final);
    }
    Ok(())
}

impl Exchange<'_> {
    /// Reads the reply, and as many `info` and `event` lines as are expected after it.
    fn receive(&self, run: &mut impl Run, strictness: Strictness) -> Vec<String> {
        let is_notice =
            |line: &&Line| matches!(LineKind::of(line.1), LineKind::Info | LineKind::Event);
        let trailing = self.expected.iter().rev().take_while(is_notice).count();
        let mut output =
            std::iter::from_fn(|| run.receive()).filter(|line| !strictness.skips(line));
        let mut lines = Vec::new();
        for line in output.by_ref() {
            let is_last = LineKind::of(&line) == LineKind::Final;
            lines.push(line);
            if is_last {
                break;
            }
        }
        lines.extend(output.take(trailing));
        lines
    }
}
