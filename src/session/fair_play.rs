//! Play without trust: commit to a setup before the game, and prove every answer after it.

use sha2::{Digest, Sha256};

use super::game_state::GameState;
use super::interface::{FairPlay, Setups};
use super::moves::answer_fields;
use super::salt::{is_hex, not_hex};
use super::{Proof, RevealReply, Salt};
use crate::game::{AnswerOf, Code, Error, Game, Reason, Result, Seat, View};

impl<G: Game> FairPlay for GameState<G> {
    fn commit(&mut self, seat: Option<Seat>, salt: Option<Salt>, fresh: Salt) -> Result<String> {
        self.check_has_setups()?;
        let seat = self.seat_or_default(seat);
        let layout = self.layout_text(seat)?;
        let kept = *self.salts[seat.index()].get_or_insert(salt.unwrap_or(fresh));
        if salt.is_some_and(|salt| salt != kept) {
            return Err(Code::Denied.because("this setup is committed under another salt"));
        }
        Ok(commitment(kept, &layout))
    }

    fn reveal(&self, seat: Option<Seat>) -> Result<RevealReply> {
        let seat = self.seat_or_default(seat);
        let layout = self.layout_text(seat)?;
        let salt = self.salts[seat.index()]
            .ok_or_else(|| Code::Denied.because("there is nothing to reveal: send commit first"))?;
        Ok(RevealReply { layout, salt })
    }

    fn verify(&self, seat: Option<Seat>, proof: &Proof) -> Result<()> {
        self.check_has_setups()?;
        let seat = self.seat_or_default(seat);
        let (enemy, (_, view)) = (seat.other(), self.side(seat)?);
        if !is_hex(&proof.commitment, 64) {
            return Err(not_hex("commitment", &proof.commitment, 64));
        }
        let revealed = self.game.read_layout(enemy, &proof.layout);
        let printed = revealed.as_ref().map(|layout| self.game.write_layout(enemy, layout));
        let hash = commitment(proof.salt, printed.as_deref().unwrap_or(&proof.layout));
        if !hash.eq_ignore_ascii_case(&proof.commitment) {
            return Err(untrue("the hash of this layout and salt is not the commitment"));
        }
        let revealed = revealed.map_err(|why| untrue(format!("the layout is not legal: {why}")))?;
        if self.outline(enemy).is_some_and(|seen| Some(seen) != self.game.outline(enemy, &revealed))
        {
            return Err(untrue("the layout does not stand on the squares that were shown"));
        }
        self.check_history(seat, revealed, &|answer| answer_fields(view, answer).to_string())
    }
}

impl<G: Game> GameState<G> {
    /// Referees the game again from the start, now that `seat` knows the enemy's setup. A false
    /// answer is a `contradiction`, whose message spells answers with `write_answer`.
    pub(crate) fn check_history(
        &self,
        seat: Seat,
        enemy: G::Layout,
        write_answer: &dyn Fn(&AnswerOf<G>) -> String,
    ) -> Result<()> {
        let own = self.side(seat)?.0.clone();
        let layouts = if seat == Seat::One { [own, enemy] } else { [enemy, own] };
        let mut truth = self.game.start(&layouts)?;
        if let Some(told) = self.opening_for(Some(seat))? {
            truth = self.game.start_at(&layouts, seat, &told.keys)?;
            let real = truth.of(seat).position()?;
            if real != told.keys {
                return Err(untrue(format!("the layout gives another position at ply 0: {real}")));
            }
        }
        for (number, ply) in (1..).zip(&self.history) {
            let view = truth.mover();
            let fault =
                |what| untrue(format!("ply {number}: {} {what}", view.write_move(&ply.chosen)));
            if let Some(ending) = G::ending(&truth) {
                return Err(fault(format!("came after the game had ended in {ending}")));
            }
            view.check_move(&ply.chosen).map_err(|why| fault(format!("was not legal: {why}")))?;
            let answer = G::judge(&truth, &ply.chosen);
            if answer != ply.answer {
                let [given, real] = [&ply.answer, &answer].map(write_answer);
                return Err(fault(format!("was answered {given}, but the layout gives {real}")));
            }
            truth.play(&ply.chosen, &answer);
        }
        let claimed = self.declared.filter(|ending| ending.reason == Reason::NoMoves);
        if claimed.is_some() && claimed != G::ending(&truth).or(truth.mover().foregone_ending()) {
            return Err(untrue(
                "the game was ended for no-moves, which the layout does not bear out",
            ));
        }
        Ok(())
    }
}

/// The hash that commits to a layout, in the layout's one spelling.
pub(crate) fn commitment_hash(salt: Salt, layout: &str) -> [u8; 32] {
    Sha256::digest(format!("fogline-1|{salt}|{layout}")).into()
}

fn commitment(salt: Salt, layout: &str) -> String {
    commitment_hash(salt, layout).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn untrue(message: impl Into<String>) -> Error {
    Code::Contradiction.because(message)
}
