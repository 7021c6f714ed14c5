//! Which of the enemy's ships a seat can tell have sunk, and which are left.

use super::findings::Findings;
use super::fleet::Ship;
use super::solver::{CoverProblem, Evidence};
use super::sunk::Sunk;
use crate::game::{Bitboard, Grid, SquareIndex, one_of};

/// The sunk ships in reading order, each with its ends where `known` has all its squares.
fn listed(grid: Grid, findings: &Findings, known: &[Bitboard]) -> Vec<Sunk> {
    let entry = |square: SquareIndex| {
        let code = findings.code_at(square);
        let ship = known.iter().find(|ship| ship.contains(square));
        match ship.and_then(|ship| Some([ship.first()?, ship.into_iter().last()?])) {
            Some(ends) => Sunk::Between(code, ends.map(|end| grid.named(end))),
            None => Sunk::On(code, grid.named(square)),
        }
    };
    let mut placed: Vec<_> = findings.damage.sinks.into_iter().map(entry).collect();
    placed.sort_by_key(|sunk| sunk.squares().next().map(|first| (first.number(), first.letter())));
    let unplaced = findings.unplaced.iter().copied().map(Sunk::Somewhere);
    placed.into_iter().chain(unplaced).collect()
}

/// The sunk ships that have only one place left.
fn forced(evidence: &Evidence) -> Vec<Bitboard> {
    let fixed = CoverProblem::new(evidence).map(|problem| problem.fixed).unwrap_or_default();
    let fixed = fixed.into_iter().map(|ship| ship.squares);
    fixed.filter(|&squares| (squares - evidence.damage().hits).is_empty()).collect()
}

/// The entries of `sunk`. A diagram forgets the order of the shots, so it is told the squares that
/// follow from that order.
pub(super) fn sunk(evidence: &Evidence) -> Vec<Sunk> {
    let mut known = evidence.findings.located.clone();
    if !evidence.is_unordered(evidence.damage().sinks) {
        known.extend(forced(evidence).into_iter().filter(|&ship| !evidence.is_unordered(ship)));
    }
    listed(evidence.rules.grid(), &evidence.findings, &known)
}

/// The ships that have sunk, each with its ends if it has only one place left.
pub(super) fn placed(evidence: &Evidence) -> Vec<Sunk> {
    let known = [&evidence.findings.located[..], &forced(evidence)].concat();
    listed(evidence.rules.grid(), &evidence.findings, &known)
}

/// `Battleship (4), Cruiser or Submarine (3), 2 x Patrol Boat (2)`.
pub(super) fn name_afloat(evidence: &Evidence) -> String {
    let mut ships = evidence.rules.fleet().ships().to_vec();
    let (mut lengths, mut unknown) = (Vec::new(), 0);
    for sunk in placed(evidence) {
        match (ships.iter().position(|ship| Some(ship.code) == sunk.code()), sunk) {
            (Some(named), _) => _ = ships.remove(named),
            (None, Sunk::Between(..)) => lengths.push(sunk.squares().count()),
            (None, _) => unknown += 1,
        }
    }
    ships.sort_by_key(|ship| (std::cmp::Reverse(ship.length), ship.code));
    let groups = ships.chunk_by(|one, other| one.length == other.length).flat_map(|group| {
        match lengths.iter().filter(|&&length| length == group[0].length).count() {
            0 => group.chunk_by(Ship::eq).map(|alike| label(alike, alike.len())).collect(),
            gone => vec![label(group, group.len().saturating_sub(gone))],
        }
    });
    let list = groups.flatten().collect::<Vec<_>>().join(", ");
    match unknown {
        _ if list.is_empty() => "none".to_owned(),
        0 => list,
        _ => format!("all but {unknown} of {list}"),
    }
}

/// So many ships of one length, each of which is one of `ships`.
fn label(ships: &[Ship], count: usize) -> Option<String> {
    let mut names: Vec<_> = ships.iter().map(|ship| ship.code.name()).collect();
    names.dedup();
    let times = if count > 1 { format!("{count} x ") } else { String::new() };
    (count > 0).then(|| format!("{times}{} ({})", one_of(names), ships[0].length))
}
