//! The answer to a move: what a seat works out, what it must be told, and what cannot be true.

use super::board::Move;
use super::census::Census;
use super::rank::{Outcome, Rank, Strike};
use super::view::SeatView;
use crate::game::{
    Code, Error, Fields, Keys, Keyword, Result, SquareIndex, one_of, read_keyword, shown,
};

/// The `result` of a move without a strike.
const QUIET: &str = "move";

/// What came with a move.
struct Claim {
    /// `Some(None)` claims that there was no strike.
    outcome: Option<Option<Outcome>>,
    attacker: Option<Rank>,
    defender: Option<Rank>,
}

impl Claim {
    fn read(keys: &Keys) -> Result<Self> {
        let rank = |key| keys.get(key).map(|text| read_keyword(key, text)).transpose();
        let outcome = keys.get("result").map(|text| match Outcome::find(text) {
            None if !text.eq_ignore_ascii_case(QUIET) => {
                let words = one_of([QUIET].into_iter().chain(Outcome::words()));
                Err(Code::BadArgument
                    .because(format!("result must be {words}, not {}", shown(text))))
            }
            outcome => Ok(outcome),
        });
        Ok(Self {
            outcome: outcome.transpose()?,
            attacker: rank("attacker")?,
            defender: rank("defender")?,
        })
    }
}

fn contradiction(message: impl Into<String>) -> Error {
    Code::Contradiction.because(message)
}

pub(crate) fn add_answer(strike: Option<Strike>, fields: &mut Fields) {
    fields.add("result", strike.map_or(QUIET, |strike| strike.outcome.word()));
    if let Some(strike) = strike {
        fields.add("attacker", strike.attacker.word());
        fields.add("defender", strike.defender.word());
    }
}

impl SeatView {
    pub(super) fn complete_answer(&self, played: Move, keys: &Keys) -> Result<Option<Strike>> {
        let claim = Claim::read(keys)?;
        let strikes = self.board.occupied().contains(played.to);
        let claims_strike =
            claim.outcome.flatten().is_some() || claim.attacker.or(claim.defender).is_some();
        let end = || self.board.name(played.to);
        match (strikes, claim.outcome) {
            (false, _) if claims_strike => Err(contradiction(format!(
                "{} is empty, so there is no strike: the result is {QUIET}, without ranks",
                end()
            ))),
            (false, _) => Ok(None),
            (true, Some(None)) => Err(contradiction(format!(
                "a piece stands on {}, so this is a strike: the result is {}",
                end(),
                one_of(Outcome::words())
            ))),
            (true, _) => self.complete_strike(played, &claim).map(Some),
        }
    }

    fn complete_strike(&self, played: Move, claim: &Claim) -> Result<Strike> {
        let board = &self.board;
        let attacks = board.turn() == self.seat;
        let (own_square, own_claim, square, told, key) = if attacks {
            (played.from, claim.attacker, played.to, claim.defender, "defender")
        } else {
            (played.to, claim.defender, played.from, claim.attacker, "attacker")
        };
        let own = self.own_rank(own_square);
        if let Some(wrong) = own_claim.filter(|&rank| rank != own) {
            let (name, own, wrong) = (board.name(own_square), own.legend(), wrong.legend());
            return Err(contradiction(format!("the piece on {name} is {own}, not {wrong}")));
        }
        let strike_with = |enemy: Rank| {
            let (attacker, defender) = if attacks { (own, enemy) } else { (enemy, own) };
            board.rules.variant.strike(attacker, defender)
        };
        let fits =
            |strike: Strike| claim.outcome.flatten().is_none_or(|told| told == strike.outcome);
        if let Some(enemy) = told.or(board.piece(square).rank) {
            let strike @ Strike { attacker, defender, outcome } = strike_with(enemy);
            return if !attacker.moves() {
                Err(contradiction(format!(
                    "{} never moves, so it cannot attack",
                    attacker.legend()
                )))
            } else if !fits(strike) {
                let (attacker, defender) = (attacker.legend(), defender.legend());
                Err(contradiction(format!(
                    "when {attacker} strikes {defender} the result is {outcome}"
                )))
            } else {
                Ok(strike)
            };
        }
        let strikes = Rank::all().map(strike_with).filter(|&s| s.attacker.moves() && fits(s));
        let mut possible = strikes.clone().filter(|&s| self.verify(played, Some(s)).is_ok());
        let mut by_rule = strikes;
        match (possible.next(), possible.next(), by_rule.next(), by_rule.next()) {
            (Some(only), None, ..) | (None, _, Some(only), None) => Ok(only),
            (None, ..) if claim.outcome.is_some() => Err(contradiction(format!(
                "no rank that {} can have gives that result",
                board.describe(square)
            ))),
            _ => Err(Code::ResultNeeded.because(format!(
                "this strike shows the rank of {}: give it as {key}=RANK",
                board.describe(square)
            ))),
        }
    }

    /// Fails when no legal enemy setup could have given this move and answer.
    pub(super) fn verify(&self, played: Move, strike: Option<Strike>) -> Result<()> {
        let board = &self.board;
        if board.turn() == self.seat {
            return strike.map_or(Ok(()), |strike| self.verify_rank(played.to, strike.defender));
        }
        let (slides, piece) = (board.is_slide(played), board.piece(played.from));
        match strike.map(|strike| strike.attacker) {
            Some(rank) if slides && rank != Rank::Scout => Err(contradiction(format!(
                "only a scout moves more than one square, so the attacker is not {}",
                rank.legend()
            ))),
            Some(rank) => self.verify_rank(played.from, rank),
            None if slides => self.verify_rank(played.from, Rank::Scout),
            None if piece.is_mobile() => Ok(()),
            None => self.verify_census(self.census().with_move(played.from), || {
                format!("{} cannot move", board.describe(played.from))
            }),
        }
    }

    fn verify_rank(&self, square: SquareIndex, rank: Rank) -> Result<()> {
        let piece = self.board.piece(square);
        let denial =
            || format!("the piece on {} cannot be {}", self.board.name(square), rank.legend());
        let refuse = |cause: &str| Err(contradiction(format!("{}: {cause}", denial())));
        let flag_zone = || self.board.rules.variant.flag_zone(self.seat.other());
        match piece.rank {
            Some(known) if known == rank => Ok(()),
            Some(known) => refuse(&format!("it was seen to be {}", known.legend())),
            None if piece.moved && !rank.moves() => refuse("it has moved"),
            None if rank == Rank::Flag && !flag_zone().contains(square) => {
                refuse("the flag stands on the back row")
            }
            None => self.verify_census(self.census().with_rank(square, rank), denial),
        }
    }

    fn verify_census(&self, census: Census, denial: impl Fn() -> String) -> Result<()> {
        let Some(misfit) = census.misfit() else { return Ok(()) };
        Err(contradiction(format!("{}: {}", denial(), census.explain(misfit))))
    }
}
