//! A seat's moves, each judged on what the seat knew when it made it.

use std::ops::RangeInclusive;

use super::game_state::GameState;
use super::moves::answer_fields;
use super::{Effort, Reviewing};
use crate::game::{Game, Level, Result, Seat, View};

/// The arguments of `review` that say which moves to judge.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scope {
    /// Whose moves. `None` is the seat held, or seat 1 for a referee.
    pub seat: Option<Seat>,
    /// The plies to look at, counted from 1.
    pub plies: RangeInclusive<usize>,
}

/// The whole game.
impl Default for Scope {
    fn default() -> Self {
        Self { seat: None, plies: 1..=usize::MAX }
    }
}

/// One move beside the engine's choice. See [`Appraisal`](crate::game::Appraisal).
pub(crate) struct Verdict {
    pub ply: usize,
    pub played: String,
    pub result: String,
    pub best: String,
    pub cost: f64,
    pub luck: f64,
}

pub(crate) struct Review {
    pub seat: Seat,
    pub verdicts: Vec<Verdict>,
    /// What cost and luck count. Unknown until a move has been judged.
    pub unit: Option<&'static str>,
    /// The first ply that a `stop` left unjudged.
    pub resume: Option<usize>,
}

impl<G: Game> Reviewing for GameState<G> {
    fn review(&self, scope: &Scope, effort: &Effort) -> Result<Review> {
        let seat = self.seat_or_default(scope.seat);
        let mut view = self.side(seat)?.1.clone();
        self.history.iter().for_each(|_| view.undo());
        // After a forced answer no setup fits what the seat was told, so nothing can be measured.
        let sound = self.forced_at.map_or(self.history.len(), |ply| ply - 1);
        let mut review = Review { seat, verdicts: Vec::new(), unit: None, resume: None };
        for (number, ply) in (1..=sound.min(*scope.plies.end())).zip(&self.history) {
            if ply.seat == seat && scope.plies.contains(&number) {
                let mut search = effort.search(self.seed, seat, number - 1);
                search.level = Level::Hard;
                let appraisal = view.appraise(&ply.chosen, &ply.answer, &search);
                // A hurried verdict is kept only as the first, so that asking again gets further.
                if effort.stop.is_raised() && (appraisal.is_err() || !review.verdicts.is_empty()) {
                    review.resume = Some(number);
                    break;
                }
                let appraisal = appraisal?;
                let answer = answer_fields(&view, &ply.answer);
                review.unit = Some(appraisal.unit);
                review.verdicts.push(Verdict {
                    ply: number,
                    played: view.write_move(&ply.chosen),
                    result: answer.get("result").map(ToString::to_string).unwrap_or_default(),
                    best: view.write_move(&appraisal.best),
                    cost: appraisal.cost,
                    luck: appraisal.luck,
                });
            }
            view.play(&ply.chosen, &ply.answer);
        }
        Ok(review)
    }
}
