//! The player for the variants in which both sides move.
//!
//! The policy and an alpha-beta search draw up a shortlist, and a race of rollouts decides.

use super::alphabeta::{Effort, iterative_deepening};
use super::context::SearchContext;
use super::evaluation::Evaluator;
use super::judgement::{Judgement, Situation};
use super::race::{Entrant, FEWEST_WORLDS, Race};
use super::rollout::Worlds;
use super::root::Root;
use super::shortlist::Shortlist;
use super::win;
use crate::game::{Candidate, Choice, Level, Search};
use crate::stratego::moves::{Move, RawMove};
use crate::stratego::view::View;

/// The nodes of a move without limits: a few milliseconds.
pub(super) const DEFAULT_NODES: u64 = 25_000;

/// The alpha-beta search gets an eighth of the nodes, up to this. More gains it nothing.
const MOST_TACTICAL_NODES: u64 = 5_000;

/// The best of `among`, which is not empty.
pub(in crate::stratego) fn choose(
    view: &View,
    among: &[RawMove],
    search: &Search,
    judgement: &Judgement,
    report: &mut dyn FnMut(&Choice<Move>),
) -> Choice<Move> {
    if let ([only], false) = (among, search.explained) {
        return Choice::new(view.board.terrain.named_move(*only), 0);
    }
    let (situation, weights) = (Situation::new(view, judgement), &judgement.weights);
    // The weaker levels play their first thought, and are ever less sure of it.
    let (temperature, limit) = match search.level {
        Level::Random | Level::Easy => (weights.easy, 0),
        Level::Medium => (weights.medium, 0),
        Level::Hard => (weights.variety, search.node_limit(DEFAULT_NODES)),
    };
    let shortlist = Shortlist::new(&situation, among, temperature, &mut search.rng(1));
    let context = SearchContext::new(view, &situation.beliefs, weights);
    let thought = Thought {
        view,
        search,
        evaluator: Evaluator::new(&context),
        worlds: Worlds::new(&situation),
    };
    let start = |root: &Root| Race::new(thought.entrants(&shortlist, root), search, weights);
    let mut report = |root: &Root, race: &Race| report(&thought.describe(root, race));

    let (wide, nodes) =
        (search.with_multipv(search.multipv().max(2)), (limit / 8).min(MOST_TACTICAL_NODES));
    let moves = (among, &shortlist.favourites()[..]);
    let mut root =
        iterative_deepening(&thought.evaluator, moves, (&wide, Effort::nodes(nodes)), |root| {
            if search.open_ended {
                report(root, &start(root));
            }
        });

    let (mut race, mut reported) = (start(&root), FEWEST_WORLDS / 2);
    if let Some(worlds) = thought.worlds.as_ref().filter(|_| !thought.wins(&root)) {
        // An analysis goes on, since its figures still improve.
        let goes_on = |race: &Race| !race.is_decided() || search.open_ended && among.len() > 1;
        while goes_on(&race) && race.advance(worlds, limit - root.nodes) {
            if search.open_ended && race.worlds >= 2 * reported {
                // Its lines grow too, for those who wait for a depth.
                root.extend((race.nodes / 2).min(limit - root.nodes - race.nodes));
                report(&root, &race);
                reported = race.worlds;
            }
        }
    }
    thought.describe(&root, &race)
}

/// What stays the same during a search.
struct Thought<'a> {
    view: &'a View,
    search: &'a Search<'a>,
    evaluator: Evaluator<'a>,
    worlds: Option<Worlds<'a>>,
}

impl Thought<'_> {
    fn wins(&self, root: &Root) -> bool {
        self.evaluator.wins(root.best().played)
    }

    /// Every level takes a certain flag.
    fn entrants(&self, shortlist: &Shortlist, root: &Root) -> Vec<Entrant> {
        let mut entrants = shortlist.entrants(root);
        if self.wins(root) {
            entrants
                .iter_mut()
                .for_each(|it| it.preference = f32::from(it.played == root.best().played));
        }
        entrants
    }

    /// The leader's chance of winning, as the value network has it.
    fn value(&self, root: &Root, race: &Race) -> f64 {
        let streams =
            (0..FEWEST_WORLDS as u32).map(|number| Race::stream(self.search, number.into()));
        match &self.worlds {
            _ if self.wins(root) => 1.0,
            Some(worlds) => {
                race.value().unwrap_or_else(|| worlds.mean(race.entrants[0].played, streams))
            }
            None => win::value_of(self.evaluator.context.material.balance.into()),
        }
    }

    fn describe(&self, root: &Root, race: &Race) -> Choice<Move> {
        let (best, named) =
            (race.entrants[0].played, |played| self.view.board.terrain.named_move(played));
        let bare = Choice::new(named(best), root.nodes + race.nodes);
        if !self.search.explained && self.search.multipv() == 0 {
            return bare;
        }
        let (value, line) =
            (self.value(root, race), |played| root.line(played).into_iter().map(named).collect());
        let candidate = |entrant: &Entrant| Candidate {
            line: line(entrant.played),
            ..Candidate::new(named(entrant.played), win::score_of(value - race.deficit(entrant)))
        };
        let score = win::score_of(value);
        Choice {
            depth: Some(u32::from(root.depth) + 1),
            score: Some(score),
            win: Some(win::chance(self.view.rules().variant, score)),
            line: line(best),
            candidates: race.entrants.iter().take(self.search.multipv()).map(candidate).collect(),
            why: Some(self.evaluator.why(best).into()),
            ..bare
        }
    }
}
