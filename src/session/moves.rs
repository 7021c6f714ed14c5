//! Playing moves, correcting their answers, and taking them back.

#[cfg(feature = "cli")]
use super::AnyMove;
use super::game_state::{GameState, Perspective, Ply};
use super::interface::{Moves, Views};
use super::{Amendment, MoveReply, Play, Undo};
use crate::game::{
    AnswerOf, Code, Fields, Game, Keys, MoveOf, Numbering, Result, Stop, Truth, View,
};
#[cfg(feature = "server")]
use crate::{game::Seat, session::Length};

impl<G: Game> Moves for GameState<G> {
    fn play(&mut self, play: &Play) -> Result<()> {
        refuse_unknown_keys::<G>("move", &play.claim, &["seat", "ply", "force", "numbering"])?;
        let claim = match play.numbering {
            Numbering::Classic => &play.claim,
            other => &G::renumber(&play.claim, other)?,
        };
        self.check_may_move()?;
        if let Some(seat) = play.seat.filter(|&seat| seat != self.turn()) {
            return Err(self.not_the_turn_of(seat));
        }
        let next = self.history.len() + 1;
        if let Some(ply) = play.ply.filter(|&ply| ply != next) {
            return Err(Code::NotYourTurn.because(format!("the next ply is {next}, not {ply}")));
        }
        match &self.perspective {
            Perspective::Referee { truth, .. } => {
                let chosen = truth.mover().read_move(&play.text)?;
                let answer = G::judge(truth, &chosen);
                check_claim(truth, &chosen, &answer, claim)?;
                self.push(chosen, answer);
            }
            Perspective::Seat { view, .. } => {
                let chosen = view.read_move(&play.text)?;
                self.push_told(chosen, claim, play.force)?;
            }
        }
        Ok(())
    }

    #[cfg(feature = "cli")]
    fn play_chosen(&mut self, chosen: AnyMove) -> Result<()> {
        let foreign = |_| Code::IllegalMove.because("this move was chosen in another game");
        self.judge_and_push(*chosen.0.downcast().map_err(foreign)?)
    }

    fn last_move(&self) -> Option<MoveReply> {
        let Ply { seat, chosen, .. } = self.history.last()?;
        Some(MoveReply { seat: *seat, played: self.any_view().write_move(chosen) })
    }

    fn last_move_fields(&self) -> Fields {
        let mut fields = self.last_move().map(Fields::from).unwrap_or_default();
        if let Some(last) = self.history.last() {
            self.any_view().add_answer(&last.answer, &mut fields);
        }
        self.add_state(&mut fields);
        fields
    }

    #[cfg(feature = "cli")]
    fn last_play(&self) -> Option<Play> {
        let (Ply { seat, chosen, answer }, view) = (self.history.last()?, self.any_view());
        let claim = claim_of(view, answer);
        Some(Play { seat: Some(*seat), claim, ..Play::new(view.write_move(chosen)) })
    }

    #[cfg(feature = "cli")]
    fn last_move_parts(&self) -> usize {
        self.history.last().map_or(0, |last| self.any_view().parts(&last.chosen))
    }

    fn amend(&mut self, amendment: &Amendment, stop: &Stop) -> Result<()> {
        let Amendment { ply, ref claim, force } = *amendment;
        if !G::ABOUT.amendable || self.seat_held().is_none() {
            let message = "only a seat of a game with spoken answers can amend: use undo";
            return Err(Code::Unsupported.because(message));
        }
        refuse_unknown_keys::<G>("amend", claim, &["force"])?;
        let played = self.history.len();
        if !(1..=played).contains(&ply) {
            let message = format!("there is no ply {ply}: the game has had {played}");
            return Err(Code::BadArgument.because(message));
        }
        let mut amended = self.clone();
        amended.rewind(ply - 1);
        for (number, old) in (ply..).zip(&self.history[ply - 1..]) {
            if stop.is_raised() {
                return Err(Code::Busy.because("stopped before all later answers were checked"));
            }
            let told = if number == ply { claim } else { &claim_of(self.any_view(), &old.answer) };
            // Answers that stood unchecked before may stay so.
            let was_forced = number > ply && self.forced_at.is_some_and(|first| first <= number);
            let replayed = amended.replay(old, told, force || was_forced);
            replayed.map_err(|error| error.at(format_args!("ply {number}")))?;
        }
        if amended.verdict.is_none() {
            amended.declared = self.declared;
        }
        *self = amended;
        Ok(())
    }

    fn undo(&mut self, undo: Undo) -> Result<()> {
        let (plies, declared) = (self.history.len(), self.declared.is_some());
        let kept = match undo {
            Undo::Steps(0) => return Ok(()),
            Undo::Steps(steps) => {
                let taken = plies + usize::from(declared);
                taken.checked_sub(steps).ok_or_else(|| {
                    format!("cannot take back {steps}: the game has had {taken} steps")
                })
            }
            Undo::ToTurnOf(seat) if declared && self.verdict.is_none() && self.turn() == seat => {
                Ok(plies)
            }
            Undo::ToTurnOf(seat) => (self.history.iter().rposition(|ply| ply.seat == seat))
                .ok_or_else(|| format!("seat {seat} has made no move to take back")),
        };
        self.rewind(kept.map_err(|message| Code::BadArgument.because(message))?);
        Ok(())
    }

    fn moves(&self, from: Option<&str>) -> Result<Vec<String>> {
        let waiting = self.seat_held().is_some_and(|seat| seat != self.turn());
        if from.is_none() && (waiting || self.ending().is_some()) {
            return Ok(Vec::new());
        }
        let view = self.view_on_turn()?;
        let moves = from.map_or_else(|| Ok(view.moves()), |square| view.moves_from(square))?;
        Ok(moves.iter().map(|listed| view.write_move(listed)).collect())
    }

    #[cfg(feature = "server")]
    fn length(&self) -> Length {
        self.played()
    }

    #[cfg(feature = "server")]
    fn has_moved(&self, seat: Seat) -> bool {
        self.history.iter().any(|ply| ply.seat == seat)
    }
}

impl<G: Game> GameState<G> {
    #[inline(always)]
    pub(crate) fn check_may_move(&self) -> Result<()> {
        self.check_playing()?;
        if self.played().reaches(self.max_length) {
            return Err(self.played().refusal(self.max_length));
        }
        self.any_view().check_ready()
    }

    /// The view of the seat that is to move, if it is held and may move.
    #[inline(always)]
    pub(super) fn view_on_turn(&self) -> Result<&G::View> {
        self.check_may_move()?;
        let turn = self.turn();
        self.side(turn).map(|(_, view)| view).map_err(|_| self.not_the_turn_of(turn.other()))
    }

    /// Referees a player's move.
    #[inline(always)]
    pub(super) fn judge_and_push(&mut self, chosen: MoveOf<G>) -> Result<()> {
        self.check_may_move()?;
        let truth = self.truth("refereeing")?;
        truth.mover().check_move(&chosen)?;
        let answer = G::judge(truth, &chosen);
        self.push(chosen, answer);
        Ok(())
    }

    /// Plays a move in a seat's game, with the answer that the seat was told.
    fn push_told(&mut self, chosen: MoveOf<G>, claim: &Keys, force: bool) -> Result<()> {
        let answer = self.any_view().read_answer(&chosen, claim)?;
        self.push_answered(chosen, answer, force)
    }

    /// With `force`, it accepts an answer that no enemy setup could have given.
    pub(super) fn push_answered(
        &mut self,
        chosen: MoveOf<G>,
        answer: AnswerOf<G>,
        force: bool,
    ) -> Result<()> {
        if self.forced_at.is_none()
            && let Err(error) = self.any_view().check_answer(&chosen, &answer)
        {
            if !force {
                return Err(error);
            }
            self.forced_at = Some(self.history.len() + 1);
        }
        self.push(chosen, answer);
        Ok(())
    }

    /// Plays an old move again, after an earlier answer has changed.
    fn replay(&mut self, old: &Ply<G>, claim: &Keys, force: bool) -> Result<()> {
        let view = self.any_view();
        let in_turn = self.ending().is_none() && self.turn() == old.seat;
        if !in_turn || view.check_move(&old.chosen).is_err() {
            let message = "with that answer this move could not have been made: undo it first";
            return Err(Code::Contradiction.because(message));
        }
        self.push_told(old.chosen.clone(), claim, force)
    }
}

fn refuse_unknown_keys<G: Game>(command: &str, claim: &Keys, common: &[&str]) -> Result<()> {
    claim.refuse_fields(common)?;
    claim.refuse_unknown(command, G::ABOUT.answer_keys.iter().chain(common).copied())
}

pub(super) fn answer_fields<V: View>(view: &V, answer: &V::Answer) -> Fields {
    let mut fields = Fields::new();
    view.add_answer(answer, &mut fields);
    fields
}

/// The claim that states all of an answer.
pub(super) fn claim_of<V: View>(view: &V, answer: &V::Answer) -> Keys {
    let mut claim = Keys::default();
    for (key, value) in answer_fields(view, answer).iter() {
        claim.set(key, value.to_string());
    }
    claim
}

/// Holds whatever part of an answer was claimed against the referee's own.
fn check_claim<V: View>(
    truth: &Truth<V>,
    chosen: &V::Move,
    answer: &V::Answer,
    claim: &Keys,
) -> Result<()> {
    if claim.is_empty() {
        return Ok(());
    }
    let view = truth.waiter();
    let claimed = view.read_answer(chosen, claim).or_else(|error| {
        if error.code() != Code::ResultNeeded {
            return Err(error);
        }
        let mut whole = claim_of(view, answer);
        claim.iter().for_each(|(key, value)| whole.set(key, value));
        view.read_answer(chosen, &whole)
    });
    match claimed {
        Ok(claimed) if claimed == *answer => Ok(()),
        Err(error) if error.code() == Code::BadArgument => Err(error),
        _ => Err(Code::Contradiction.because(format!(
            "the referee's answer to {} is {}",
            view.write_move(chosen),
            answer_fields(view, answer)
        ))),
    }
}
