//! What a seat is told of a move, held against what it knows: the keys `result` and `ship`.

use super::fleet::ShipCode;
use super::moves::Move;
use super::one_or_many::OneOrMany;
use super::outcome::{Answer, Outcome, OutcomeKind};
use super::rules::Rules;
use crate::game::{Code, Error, Fields, Keys, Keyword, Result, shown};

/// What is said of one shot. Either part may be left out.
pub(super) struct Claim {
    kind: Option<OutcomeKind>,
    ship: Option<ShipCode>,
}

/// The claims of a typed answer to `chosen`.
pub(super) fn of(chosen: &Move, answer: &Answer) -> Result<impl Iterator<Item = Result<Claim>>> {
    check_length("the answer", chosen, answer.outcomes().len())?;
    let claim = |outcome: &Outcome| Ok(Claim { kind: Some(outcome.kind()), ship: outcome.ship() });
    Ok(answer.outcomes().iter().map(claim))
}

/// The claims that the keys of a request make of `chosen`.
pub(super) fn read(
    rules: &Rules,
    chosen: &Move,
    keys: &Keys,
) -> Result<impl Iterator<Item = Result<Claim>>> {
    let entries = |key| {
        let entries = keys.get(key).map(|list| list.split(',').map(str::trim));
        entries.clone().map_or(Ok(()), |entries| check_length(key, chosen, entries.count()))?;
        Ok::<_, Error>(entries.into_iter().flatten())
    };
    let (mut kinds, mut ships) = (entries("result")?, entries("ship")?);
    let read_code = |text| ShipCode::find(text).filter(|&code| rules.fleet().get(code).is_some());
    let read_code = move |text| read_code(text).ok_or_else(|| not_in_fleet(rules, &shown(text)));
    Ok(std::iter::repeat_with(move || {
        let kind = kinds.next().map(OutcomeKind::read).transpose()?;
        let ship = ships.next().filter(|&ship| ship != "-").map(read_code).transpose()?;
        Ok(Claim { kind, ship })
    }))
}

/// Joins what the seat knows of each shot, if anything, with what is claimed. Before the move, the
/// fleet that is fired at has `unhit` squares.
pub(super) fn resolve(
    rules: &Rules,
    chosen: &Move,
    mut unhit: usize,
    known: impl Iterator<Item = Option<Outcome>>,
    claims: impl Iterator<Item = Result<Claim>>,
) -> Result<Answer> {
    let shots = chosen.squares().iter().zip(known.zip(claims));
    let outcomes = shots.map(|(square, (known, claim))| {
        let claim = claim.and_then(|claim| claim.without_sink(rules, unhit));
        let outcome = claim.and_then(|claim| claim.resolve(rules, known));
        unhit = unhit.saturating_sub(outcome.as_ref().is_ok_and(|it| it.is_hit()).into());
        outcome.map_err(|error| error.at(square))
    });
    Ok(Answer::of(outcomes.collect::<Result<OneOrMany<_>>>()?.iter().copied()))
}

impl Claim {
    /// With `sinks=no`, only the shot that ends the game may be called a sink, and counts as a hit.
    fn without_sink(self, rules: &Rules, unhit: usize) -> Result<Self> {
        if rules.sinks() || self.kind != Some(OutcomeKind::Sink) {
            return Ok(self);
        }
        if unhit > 1 {
            return Err(Code::BadArgument.because("with sinks=no a sink is answered hit"));
        }
        let ship = self.ship.filter(|_| rules.names().announces(OutcomeKind::Hit));
        Ok(Self { kind: Some(OutcomeKind::Hit), ship })
    }

    fn resolve(self, rules: &Rules, known: Option<Outcome>) -> Result<Outcome> {
        if let Some(code) = self.ship.filter(|&code| rules.fleet().get(code).is_none()) {
            return Err(not_in_fleet(rules, &code.to_string()));
        }
        let outcome = match (known, self.kind) {
            (Some(known), Some(claimed)) if claimed != known.kind() => {
                let message = format!("the shot is a {}, not a {claimed}", known.kind());
                return Err(Code::Contradiction.because(message));
            }
            (Some(known), _) => known,
            (None, Some(kind)) => kind.naming(self.ship),
            (None, None) => {
                let message = "only the other side knows the answer: add result=miss, hit or sink";
                return Err(Code::ResultNeeded.because(message));
            }
        };
        let (names, kind) = (rules.names(), outcome.kind());
        match (names.announces(kind), outcome.ship(), self.ship) {
            (true, None, _) => Err(Code::ResultNeeded.because(format!(
                "with names={names} a {kind} names the ship: add ship= with a code of {}",
                rules.fleet()
            ))),
            (true, Some(struck), Some(claimed)) if struck != claimed => {
                let (struck, claimed) = (struck.described(), claimed.described());
                Err(Code::Contradiction
                    .because(format!("the shot strikes {struck}, not {claimed}")))
            }
            (false, _, Some(_)) => Err(Code::BadArgument
                .because(format!("with names={names} a {kind} names no ship: leave the code out"))),
            _ => Ok(outcome),
        }
    }
}

fn check_length(what: &str, chosen: &Move, given: usize) -> Result<()> {
    let shots = chosen.squares().len();
    if given != shots {
        let message = format!("{what} needs one entry for each shot: {shots}, not {given}");
        return Err(Code::BadArgument.because(message));
    }
    Ok(())
}

fn not_in_fleet(rules: &Rules, given: &str) -> Error {
    let fleet = rules.fleet();
    Code::BadArgument.because(format!("ship must be a code of the fleet {fleet}, not {given}"))
}

/// Adds `result`, and `ship` when one is named.
pub(super) fn write(answer: &Answer, fields: &mut Fields) {
    let outcomes = answer.outcomes();
    match outcomes {
        [only] => fields.add("result", only.kind().word()),
        _ => {
            let words: Vec<_> = outcomes.iter().map(|outcome| outcome.kind().word()).collect();
            fields.add("result", words.join(","));
        }
    }
    if outcomes.iter().any(|outcome| outcome.ship().is_some()) {
        let code = |outcome: &Outcome| outcome.ship().map_or('-', ShipCode::letter).to_string();
        fields.add("ship", outcomes.iter().map(code).collect::<Vec<_>>().join(","));
    }
}
