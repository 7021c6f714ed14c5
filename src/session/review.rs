//! A seat's moves, each judged on what the seat knew when it made it.

use super::game_state::GameState;
use super::interface::Reviews;
use super::moves::answer_fields;
use super::{Review, ReviewedMove, Scope, SearchParams};
use crate::game::{Game, Level, Result, View};

impl<G: Game> Reviews for GameState<G> {
    fn review(&self, scope: &Scope, params: &SearchParams) -> Result<Review> {
        let seat = self.seat_or_default(scope.seat);
        let mut view = self.side(seat)?.1.clone();
        self.history.iter().for_each(|_| view.undo());
        // After a forced answer no setup fits what the seat was told, so nothing can be measured.
        let checked = self.forced_at.map_or(self.history.len(), |ply| ply - 1);
        let mut review = Review { seat, moves: Vec::new(), unit: None, resume: None, score: None };
        let mut player = self.game.player(Level::Hard);
        let mut is_last_judged = checked == self.history.len();
        for (number, ply) in (1..=checked).zip(&self.history) {
            if ply.seat == seat && number > *scope.plies.end() {
                is_last_judged = false;
                break;
            }
            if ply.seat == seat && scope.plies.contains(&number) {
                let search = params.search(self.seed, seat, number - 1);
                let appraisal = player.appraise(&view, &ply.chosen, &ply.answer, &search);
                // An interrupted appraisal is kept only as the first, so that a retry gets further.
                if params.stop.is_raised() && (appraisal.is_err() || !review.moves.is_empty()) {
                    (review.resume, is_last_judged) = (Some(number), false);
                    break;
                }
                let appraisal = appraisal?;
                let answer = answer_fields(&view, &ply.answer);
                let result = G::ABOUT.answer_keys.first().and_then(|key| answer.get(key));
                review.unit = Some(appraisal.unit);
                review.moves.push(ReviewedMove {
                    ply: number,
                    played: view.write_move(&ply.chosen),
                    result: result.map_or_else(String::new, ToString::to_string),
                    best: view.write_move(&appraisal.best),
                    cost: appraisal.cost,
                    luck: appraisal.luck,
                    why: appraisal.why,
                    win: appraisal.win,
                    events: Vec::new(),
                });
            }
            if let Some(last) = review.moves.last_mut() {
                let deed = view.narrate(&ply.chosen, &ply.answer);
                last.events.extend(deed.map(|deed| format!("Seat {} {deed}.", ply.seat)));
            }
            view.play(&ply.chosen, &ply.answer);
        }
        // A resignation or a clock says nothing of the last move.
        let ending = self.verdict.filter(|_| is_last_judged);
        review.score = ending.map(|ending| ending.score(seat));
        Ok(review)
    }
}
