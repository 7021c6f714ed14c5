//! What a seat is told of a move's outcome, and how it works out the rest.

use super::board::Board;
use super::consistency::{self, contradiction};
use super::moves::RawMove;
use super::outcome::{Outcome, Strike, StrikeResult};
use super::rank::Rank;
use crate::game::{Code, Keys, Keyword, Numbering, Result, Seat, one_of, shown};

/// The keys of `move` that carry a claim.
pub(super) const CLAIM_KEYS: &[&str] = &["result", "attacker", "defender"];

/// Any part of an outcome.
#[derive(Default)]
pub(crate) struct Claim {
    /// `Some(None)` claims that there was no strike.
    pub result: Option<Option<StrikeResult>>,
    pub attacker: Option<Rank>,
    pub defender: Option<Rank>,
}

impl From<Outcome> for Claim {
    fn from(outcome: Outcome) -> Self {
        let strike = outcome.strike();
        Self {
            result: Some(strike.map(|strike| strike.result)),
            attacker: strike.map(|strike| strike.attacker),
            defender: strike.map(|strike| strike.defender),
        }
    }
}

fn read_rank(keys: &Keys, key: &str, numbering: Numbering) -> Result<Option<Rank>> {
    let read = |text| Rank::read(text, numbering).map_err(|error| error.at(key));
    keys.get(key).map(read).transpose()
}

/// The keys of a claim, with their ranks in the protocol's own symbols.
pub(super) fn renumber(keys: &Keys, numbering: Numbering) -> Result<Keys> {
    let mut renumbered = keys.clone();
    for key in ["attacker", "defender"] {
        read_rank(keys, key, numbering)?
            .into_iter()
            .for_each(|rank| renumbered.set(key, rank.word()));
    }
    Ok(renumbered)
}

impl Claim {
    pub fn read(keys: &Keys) -> Result<Self> {
        let rank = |key| read_rank(keys, key, Numbering::Classic);
        Ok(Self {
            result: keys.get("result").map(Self::read_result).transpose()?,
            attacker: rank("attacker")?,
            defender: rank("defender")?,
        })
    }

    pub fn read_result(text: &str) -> Result<Option<StrikeResult>> {
        let result = StrikeResult::find(text);
        if result.is_none() && !text.eq_ignore_ascii_case(Outcome::QUIET) {
            let words = one_of([Outcome::QUIET].into_iter().chain(StrikeResult::words()));
            let message = format!("result must be {words}, not {}", shown(text));
            return Err(Code::BadArgument.because(message));
        }
        Ok(result)
    }

    /// The strike, if any, of a legal move, from this and from what `seat` knows on its `board`.
    pub(super) fn resolve(
        &self,
        board: &Board,
        seat: Seat,
        played: RawMove,
    ) -> Result<Option<Strike>> {
        let claims_strike =
            self.result.flatten().is_some() || self.attacker.or(self.defender).is_some();
        let end = board.terrain.named(played.to);
        match (board.occupied().contains(played.to), self.result) {
            (false, _) if claims_strike => contradiction(format!(
                "{end} is empty, so there is no strike: the result is {}, without ranks",
                Outcome::QUIET
            )),
            (false, _) => Ok(None),
            (true, Some(None)) => contradiction(format!(
                "a piece stands on {end}, so this is a strike: the result is {}",
                one_of(StrikeResult::words())
            )),
            (true, _) => self.resolve_strike(board, seat, played).map(Some),
        }
    }

    fn resolve_strike(&self, board: &Board, seat: Seat, played: RawMove) -> Result<Strike> {
        let attacks = board.turn() == seat;
        let (own_square, own_claim, square, told, key) = if attacks {
            (played.from, self.attacker, played.to, self.defender, "defender")
        } else {
            (played.to, self.defender, played.from, self.attacker, "attacker")
        };
        let own = board.own_rank(own_square);
        if let Some(wrong) = own_claim.filter(|&rank| rank != own) {
            let (name, own) = (board.terrain.named(own_square), own.long_label());
            return contradiction(format!(
                "the piece on {name} is {own}, not {}",
                wrong.long_label()
            ));
        }
        let strike_with = |enemy: Rank| {
            let (attacker, defender) = if attacks { (own, enemy) } else { (enemy, own) };
            board.rules.variant.strike(attacker, defender)
        };
        let fits = |strike: Strike| self.result.flatten().is_none_or(|told| told == strike.result);
        if let Some(enemy) = told.or(board.piece(square).rank) {
            let strike @ Strike { attacker, defender, result } = strike_with(enemy);
            return if !attacker.is_movable() {
                contradiction(format!("{} never moves, so it cannot attack", attacker.long_label()))
            } else if !fits(strike) {
                let (attacker, defender) = (attacker.long_label(), defender.long_label());
                contradiction(format!("when {attacker} strikes {defender} the result is {result}"))
            } else {
                Ok(strike)
            };
        }
        let mut by_rule =
            Rank::all().map(strike_with).filter(|&s| s.attacker.is_movable() && fits(s));
        let is_possible =
            |&strike: &Strike| consistency::check(board, seat, played, Some(strike)).is_ok();
        let mut possible = by_rule.clone().filter(is_possible);
        match (possible.next(), possible.next(), by_rule.next(), by_rule.next()) {
            (Some(only), None, ..) | (None, _, Some(only), None) => Ok(only),
            (None, ..) if self.result.is_some() => contradiction(format!(
                "no rank that {} can have gives that result",
                board.describe(square)
            )),
            _ => Err(Code::ResultNeeded.because(format!(
                "this strike shows the rank of {}: give it as {key}=RANK",
                board.describe(square)
            ))),
        }
    }
}
