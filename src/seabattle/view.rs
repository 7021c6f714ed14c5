//! What one seat knows: the public position and its own layout.

use super::layout::Layout;
use super::picture::{Scene, heat_map};
use super::position::Position;
use super::shot::{Outcome, Report, Volley};
use super::solver::{self, Evidence};
use super::{answer, player};
use crate::game::{
    Appraisal, Bitboard, Choice, Code, Ending, Fields, Keys, Odds, Picture, Result, Rng, Search,
    Seat, SquareIndex, Value, View,
};

/// One seat's knowledge of a game of Sea Battle.
#[derive(Debug, Clone)]
pub(crate) struct SeaView {
    position: Position,
    seat: Seat,
    layout: Layout,
}

impl SeaView {
    pub(super) fn new(position: Position, seat: Seat, layout: Layout) -> Self {
        Self { position, seat, layout }
    }

    /// The true answers to the other seat's shots.
    pub(super) fn defend(&self, squares: &[SquareIndex]) -> impl Iterator<Item = Report> {
        self.layout.answer(&self.position.rules, self.position.damage(self.seat).fired, squares)
    }

    /// This seat's picture, with the other seat's ships drawn in.
    pub(super) fn picture_with(&self, enemy: &Self) -> Picture {
        Scene { enemy: Some(&enemy.layout), ..self.scene() }.picture()
    }

    fn scene(&self) -> Scene<'_> {
        Scene { position: &self.position, seat: self.seat, own: Some(&self.layout), enemy: None }
    }

    /// What this seat's shots have shown.
    fn evidence(&self) -> Evidence<'_> {
        let mut evidence = Evidence::new(&self.position.rules);
        for shot in self.position.shots().iter().filter(|shot| shot.by == self.seat) {
            evidence.add(shot.square, shot.report);
        }
        evidence
    }

    /// The squares of `among`, which must be enough for a move.
    fn candidates(&self, among: &[Volley<SquareIndex>]) -> Result<Bitboard> {
        let squares: Bitboard = among.iter().flat_map(|listed| listed.iter().copied()).collect();
        let (needed, given) = (self.position.volley_size(), squares.len());
        if given < needed {
            let message = format!("moves must list at least {needed} squares here, not {given}");
            return Err(Code::BadArgument.because(message));
        }
        Ok(squares)
    }
}

impl View for SeaView {
    type Move = Volley<SquareIndex>;
    type Answer = Volley<Report>;

    fn turn(&self) -> Seat {
        self.position.turn()
    }

    fn ending(&self) -> Option<Ending> {
        self.position.ending()
    }

    fn add_state(&self, fields: &mut Fields) {
        fields.add("afloat", Value::list(Seat::BOTH.map(|seat| self.position.afloat(seat))));
        if self.position.rules.has_salvoes() && self.ending().is_none() {
            fields.add("salvo", self.position.volley_size());
        }
    }

    fn moves(&self) -> Vec<Self::Move> {
        self.position.targets().into_iter().map(Volley::One).collect()
    }

    fn read_move(&self, text: &str) -> Result<Self::Move> {
        self.position.read_move(text)
    }

    fn read_listed(&self, text: &str) -> Result<Self::Move> {
        self.position.read_target(text).map(Volley::One)
    }

    fn write_move(&self, chosen: &Self::Move) -> String {
        let mut text = String::new();
        for &square in chosen.iter() {
            if !text.is_empty() {
                text.push(',');
            }
            self.position.rules.grid().push_name(square, &mut text);
        }
        text
    }

    fn read_answer(&self, chosen: &Self::Move, claim: &Keys) -> Result<Self::Answer> {
        let rules = &self.position.rules;
        if self.turn() != self.seat {
            return answer::read(rules, chosen, self.defend(chosen).map(Some), claim);
        }
        let fired = self.position.damage(self.seat.other()).fired;
        let known = chosen.iter().map(|&square| fired.contains(square).then_some(Report::MISS));
        answer::read(rules, chosen, known, claim)
    }

    fn check_answer(&self, chosen: &Self::Move, answer: &Self::Answer) -> Result<()> {
        // A repeated shot tells nothing new, and a game may have any number of them.
        let fired = self.position.damage(self.seat.other()).fired;
        if self.turn() != self.seat || chosen.iter().all(|&square| fired.contains(square)) {
            return Ok(());
        }
        let mut evidence = self.evidence();
        for (&square, &report) in chosen.iter().zip(answer.iter()) {
            evidence.add(square, report);
        }
        if solver::is_impossible(&evidence) {
            return Err(Code::Contradiction.because(format!(
                "no layout of the enemy fleet gives this answer at {} and all the earlier ones: \
                 correct it, amend an earlier one, or keep it with force=yes",
                self.write_move(chosen)
            )));
        }
        Ok(())
    }

    fn add_answer(&self, answer: &Self::Answer, fields: &mut Fields) {
        answer::write(answer, fields);
    }

    fn play(&mut self, chosen: &Self::Move, answer: &Self::Answer) {
        self.position.play(chosen, answer);
    }

    fn undo(&mut self) {
        self.position.undo();
    }

    fn fields(&self) -> Fields {
        let rules = &self.position.rules;
        let fired = self.position.damage(self.seat).fired;
        let own_ships = rules.fleet.iter().zip(self.layout.ships());
        let lost = own_ships.filter(|&(_, &squares)| (squares - fired).is_empty());
        let own_shots = self.position.shots().iter().filter(|shot| shot.by == self.seat);
        let sinks = own_shots.filter(|shot| shot.report.outcome == Outcome::Sink);
        let sunk = sinks.filter_map(|shot| shot.report.ship);
        self.scene()
            .fields()
            .with("layout", self.layout.write(rules))
            .with("lost", Value::list(lost.map(|(ship, _)| ship.code.letter().to_string())))
            .with("sunk", Value::list(sunk.map(|code| code.letter().to_string())))
    }

    fn public_fields(&self) -> Fields {
        Scene::public(&self.position).fields()
    }

    fn picture(&self, _recall: bool) -> Picture {
        self.scene().picture()
    }

    fn public_picture(&self, _recall: bool) -> Picture {
        Scene::public(&self.position).picture()
    }

    fn random_move(&self, among: &[Self::Move], rng: &mut Rng) -> Result<Self::Move> {
        if !self.position.rules.has_salvoes()
            && let Some(only) = rng.pick(among)
        {
            return Ok(only.clone());
        }
        let mut squares: Vec<SquareIndex> = self.candidates(among)?.into_iter().collect();
        rng.shuffle(&mut squares);
        Ok(squares.into_iter().take(self.position.volley_size()).collect())
    }

    fn choose(
        &self,
        among: &[Self::Move],
        search: &Search,
        report: &mut dyn FnMut(&Choice<Self::Move>),
    ) -> Result<Choice<Self::Move>> {
        let (among, shots) = (self.candidates(among)?, self.position.volley_size());
        Ok(player::choose(&self.evidence(), among, shots, search, report))
    }

    fn odds(&self, search: &Search) -> Result<Odds> {
        let (evidence, grid) = (self.evidence(), self.position.rules.grid());
        let (chances, exact) = solver::odds(&evidence, search)?;
        let by_square = evidence.unfired().into_iter().map(|at| (grid.name(at), chances[at]));
        Ok(Odds::new(exact, by_square.collect(), heat_map(grid, &evidence.damage, &chances, exact)))
    }

    fn count(&self, search: &Search) -> Result<String> {
        solver::count(&self.evidence(), search)
    }

    fn appraise(
        &self,
        played: &Self::Move,
        answer: &Self::Answer,
        search: &Search,
    ) -> Result<Appraisal<Self::Move>> {
        let evidence = self.evidence();
        let (among, shots) = (self.position.targets(), played.len());
        let best = player::choose(&evidence, among, shots, search, &mut |_| {}).best;
        let chances = solver::quick_chances(&evidence, search)?;
        let promise = |squares: &[SquareIndex]| squares.iter().map(|&at| chances[at]).sum::<f64>();
        let hits = answer.iter().filter(|report| report.outcome != Outcome::Miss).count();
        let (cost, luck) = (promise(&best) - promise(played), hits as f64 - promise(played));
        Ok(Appraisal::new(best, cost.max(0.0), luck, "hits"))
    }
}
