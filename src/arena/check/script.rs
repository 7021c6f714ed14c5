//! The checks of the full level that are fixed conversations. Their notation is in the file.

use super::case::{Check, ComplianceLevel, SpecSection};
use super::harness::{CheckFailure, EngineUnderTest, Harness};

const SCRIPTS: &str = include_str!("scripts.txt");

pub(super) fn checks() -> impl Iterator<Item = Check> {
    SCRIPTS.split("\n== ").skip(1).map(|script| {
        let mut lines = script.lines().filter(|line| !line.is_empty());
        let header = lines.next().and_then(|header| header.split_once(": "));
        let (heading, title) = header.expect("a script starts with its section and its title");
        let steps: Vec<&str> = lines.collect();
        let game = steps.iter().find_map(|step| step.strip_prefix("> new ")?.split(' ').next());
        Check {
            level: ComplianceLevel::Full,
            title: title.to_owned(),
            section: SpecSection::of_protocol(heading),
            game: game.map(str::to_owned),
            test: Box::new(move |tested| run(tested, &steps)),
        }
    })
}

fn run(tested: &EngineUnderTest, steps: &[&str]) -> Result<(), CheckFailure> {
    let mut harness = Harness::start(tested)?;
    for group in steps.chunk_by(|step, next| step.starts_with('>') && next.starts_with('>')) {
        match group[0].split_once(' ').unwrap_or((group[0], "")) {
            (">", _) => {
                harness.send(&group.iter().flat_map(|step| bytes_of(step)).collect::<Vec<_>>())?
            }
            ("close", _) => harness.close_input(),
            ("exit", _) => harness.expect_exit()?,
            ("info", pattern) => harness.expect_info(pattern, true)?,
            ("had-info", pattern) => harness.expect_info(pattern, false)?,
            ("body", pattern) => {
                if harness.expect(pattern)?.body().is_empty() {
                    return Err(harness.failure("expected body lines before this one"));
                }
            }
            _ => _ = harness.expect(group[0])?,
        }
    }
    Ok(())
}

/// What a `>` step sends.
fn bytes_of(step: &str) -> Vec<u8> {
    let mut parts = step.get(2..).unwrap_or_default().split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let (hex, rest) = part.split_at(2);
        bytes.push(u8::from_str_radix(hex, 16).expect("% is followed by two hex digits"));
        bytes.extend(rest.bytes());
    }
    if bytes.pop_if(|last| *last == b'$').is_none() {
        bytes.push(b'\n');
    }
    bytes
}
