//! Reading and writing the `result` and `ship` of a move.

use super::rules::Rules;
use super::shot::{Outcome, Report, Volley};
use crate::game::{Code, Fields, Keys, Keyword, Result, SquareIndex, shown};

/// Joins what the seat knows of each shot, if anything, with what is claimed.
pub(super) fn read(
    rules: &Rules,
    squares: &[SquareIndex],
    known: impl Iterator<Item = Option<Report>>,
    claim: &Keys,
) -> Result<Volley<Report>> {
    let mut outcomes = items(claim, "result", squares.len())?;
    let mut ships = items(claim, "ship", squares.len())?;
    let read_next = |(&square, known)| {
        let (outcome, ship) = (outcomes.next(), ships.next().filter(|&ship| ship != "-"));
        read_report(rules, known, outcome, ship)
            .map_err(|error| error.at(rules.grid().name(square)))
    };
    squares.iter().zip(known).map(read_next).collect()
}

/// The entries of a list with one for each shot, or none when the key is absent.
fn items<'a>(claim: &'a Keys, key: &str, shots: usize) -> Result<impl Iterator<Item = &'a str>> {
    let items = claim.get(key).map(|list| list.split(',').map(str::trim));
    if let Some(given) = items.clone().map(Iterator::count).filter(|&given| given != shots) {
        let message = format!("{key} needs one entry for each shot: {shots}, not {given}");
        return Err(Code::BadArgument.because(message));
    }
    Ok(items.into_iter().flatten())
}

fn read_report(
    rules: &Rules,
    known: Option<Report>,
    outcome: Option<&str>,
    ship: Option<&str>,
) -> Result<Report> {
    let outcome = outcome.map(Outcome::read_spoken).transpose()?;
    let read_code = |text| {
        rules.find_ship(text).map(|ship| ship.code).ok_or_else(|| {
            let (fleet, text) = (rules.write_fleet(), shown(text));
            Code::BadArgument
                .because(format!("ship must be a code of the fleet {fleet}, not {text}"))
        })
    };
    let ship = ship.map(read_code).transpose()?;
    let report = match (known, outcome) {
        (Some(known), Some(claimed)) if claimed != known.outcome => {
            let message = format!("the shot is a {}, not a {claimed}", known.outcome);
            return Err(Code::Contradiction.because(message));
        }
        (Some(known), _) => known,
        (None, Some(outcome)) => Report { outcome, ship },
        (None, None) => {
            let message = "only the other side knows the answer: add result=miss, hit or sink";
            return Err(Code::ResultNeeded.because(message));
        }
    };
    let (names, outcome) = (rules.names, report.outcome);
    match (names.announces(outcome), report.ship, ship) {
        (true, None, _) => Err(Code::ResultNeeded.because(format!(
            "with names={names} a {outcome} names the ship: add ship= with a code of {}",
            rules.write_fleet()
        ))),
        (true, Some(struck), Some(claimed)) if struck != claimed => {
            Err(Code::Contradiction.because(format!("the shot strikes {struck}, not {claimed}")))
        }
        (false, _, Some(_)) => Err(Code::BadArgument
            .because(format!("with names={names} a {outcome} names no ship: leave the code out"))),
        _ => Ok(report),
    }
}

/// Adds `result`, and `ship` when one is named.
pub(super) fn write(reports: &[Report], fields: &mut Fields) {
    match reports {
        [only] => fields.add("result", only.outcome.word()),
        _ => {
            let words: Vec<_> = reports.iter().map(|report| report.outcome.word()).collect();
            fields.add("result", words.join(","));
        }
    }
    if reports.iter().any(|report| report.ship.is_some()) {
        let code = |report: &Report| report.ship.map_or('-', |ship| ship.letter()).to_string();
        fields.add("ship", reports.iter().map(code).collect::<Vec<_>>().join(","));
    }
}
