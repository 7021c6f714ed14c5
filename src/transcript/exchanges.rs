//! A transcript of the protocol: requests, each with the reply that it should get.

use similar::DiffTag;

use super::diff::{Comparison, Difference, compare, diff_lines};
use super::document::{Document, Edit};
use super::engine::Run;
use super::matching::{LineKind, Strictness};
use crate::client::{line_matches, with_wildcards_of};
use crate::game::{Code, Result};
use crate::protocol::{Request, parse};

/// A line of the document, with its index.
type Line<'a> = (usize, &'a str);

struct Exchange<'a> {
    request: Line<'a>,
    /// Whether it is a `stop` right under a request, so that it must not wait for that reply.
    interrupts: bool,
    /// The reply, with the `info` and `event` lines around it.
    expected: Vec<Line<'a>>,
}

pub(super) fn replay(
    document: &Document,
    mut run: impl Run,
    strictness: Strictness,
) -> Result<Comparison> {
    let exchanges = read(document, strictness)?;
    let mut outputs = Vec::new();
    for batch in exchanges.chunk_by(|_, next| next.interrupts) {
        batch.iter().for_each(|exchange| run.send(exchange.request.1));
        let last_request = batch[batch.len() - 1].request.0;
        outputs.extend(batch.iter().map(|it| (it, last_request, it.receive(&mut run, strictness))));
    }
    let (rest, fault) = run.finish();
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
        let expected: Vec<&str> = exchange.expected.iter().map(|line| line.1).collect();
        if !strictness.accepts(&expected, &actual) {
            exchange.record_difference(&actual, last_request + 1, strictness, &mut comparison);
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
        return Err(Code::Syntax.because("there is no request: start each with >"));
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

    /// Records how `actual` differs, and the edits: at `insert_at`, if nothing was expected.
    fn record_difference(
        &self,
        actual: &[String],
        insert_at: usize,
        strictness: Strictness,
        comparison: &mut Comparison,
    ) {
        let expected: Vec<&str> = self.expected.iter().map(|line| line.1).collect();
        let mut actual: Vec<&str> = actual.iter().map(String::as_str).collect();
        let final_of =
            |lines: &[&str]| lines.iter().position(|line| LineKind::of(line) == LineKind::Final);
        let finals = final_of(&expected).zip(final_of(&actual));
        if let Some((old, new)) = finals
            && strictness == Strictness::Lenient
            && line_matches(expected[old], actual[new])
        {
            actual[new] = expected[old];
        }
        let steps = compare(&expected, &actual);
        let place = |at: usize| match (self.expected.get(at), self.expected.last()) {
            (Some(line), _) => line.0,
            (None, last) => last.map_or(insert_at, |line| line.0 + 1),
        };
        let changes = || steps.iter().filter(|step| step.tag() != DiffTag::Equal);
        let first = changes().next().and_then(|step| self.expected.get(step.old_range().start));
        comparison.differences.push(Difference {
            line: first.unwrap_or(&self.request).0 + 1,
            after: format!("> {}", self.request.1),
            diff: steps.iter().flat_map(|step| diff_lines(step, &expected, &actual)).collect(),
        });
        let rewritten = |at: usize| match finals {
            Some((old, new)) if new == at => with_wildcards_of(expected[old], actual[new]),
            _ => actual[at].to_owned(),
        };
        for step in changes() {
            let start = place(step.old_range().start);
            let insertion: Edit = (start..start, step.new_range().map(rewritten).collect());
            let removals = step.old_range().map(|at| (place(at)..place(at) + 1, Vec::new()));
            comparison.edits.extend(std::iter::once(insertion).chain(removals));
        }
    }
}
