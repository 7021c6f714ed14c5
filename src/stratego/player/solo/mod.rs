//! The player for `solo`, where walking is free and only the order of the strikes matters.

mod expectimax;
mod pathfinding;
mod state;

use expectimax::Solver;
use pathfinding::shortest_route;
use state::{Attack, BACK_ROW, BeamWidth, SoloState};

use super::win;
use crate::game::{Appraisal, Candidate, Choice, Level, Search, Seat, SquareIndex};
use crate::stratego::moves::{Move, RawMove};
use crate::stratego::outcome::Strike;
#[cfg(feature = "cli")]
use crate::stratego::position::Position;
use crate::stratego::rank::Rank;
use crate::stratego::view::View;

/// The positions solved for a move without limits.
const DEFAULT_NODES: u64 = 40_000;

/// Iterative widening: the squares for the first strike, then the squares and ranks for later ones.
const STAGES: [(usize, usize, usize); 6] =
    [(1, 1, 1), (3, 1, 1), (3, 1, 2), (10, 1, 6), (10, 2, 6), (10, 10, 6)];

/// Chances that differ by less are equal.
const TOLERANCE: f64 = 1e-9;

fn solo_state(view: &View) -> SoloState {
    let (board, counts) = (&view.board, view.enemy_counts());
    let unknown = counts.hidden();
    let known = board.side(Seat::Two) - unknown;
    let ranks =
        std::array::from_fn(|at| board.piece(SquareIndex::new(at)).rank.unwrap_or(Rank::Bomb));
    let movers = board.movable(Seat::One);
    let floor = (board.terrain.land - board.side(Seat::One)) | movers;
    let mut army = [0; Rank::COUNT];
    for square in board.terrain.flood_fill(BACK_ROW, floor) & movers {
        army[view.board.own_rank(square).index()] += 1;
    }
    let unseen = std::array::from_fn(|group| counts.unseen(&board.rules.variant.army()[group]));
    SoloState { unknown, known, ranks, army, unseen }
}

/// A strike's score without looking ahead.
fn static_score(state: &SoloState, attack: Attack, level: Level) -> f64 {
    2.0 * f64::from(BACK_ROW.contains(attack.1))
        + if level == Level::Easy { 0.0 } else { state.heuristic(attack) }
}

/// Each strike worth making, with its score.
struct Ranking<'a> {
    attacks: Vec<(Attack, f64)>,
    /// The solver whose chances of winning the scores are, if one has finished.
    solver: Option<Solver<'a>>,
    nodes: u64,
}

/// Solves stage by stage, and passes each result to `report`.
fn rank_attacks<'a>(
    state: &SoloState,
    search: &'a Search,
    mut report: impl FnMut(&mut Ranking),
) -> Ranking<'a> {
    let free_captures: Vec<Attack> = state.free_captures().collect();
    let attacks =
        |width| if free_captures.is_empty() { state.attacks(width) } else { free_captures.clone() };
    let scored = |attack| (attack, static_score(state, attack, search.level));
    let scored_attacks = attacks(BeamWidth::FULL).into_iter().map(scored);
    let mut ranking = Ranking { attacks: scored_attacks.collect(), solver: None, nodes: 0 };
    let stages = if search.level == Level::Hard { &STAGES[..] } else { &[] };
    for &(first_squares, squares, ranks) in stages {
        let node_budget = search.node_limit(DEFAULT_NODES) - ranking.nodes;
        let mut solver = Solver::new(BeamWidth { squares, ranks }, search, node_budget);
        let solve = |attack| Some((attack, solver.value_of(state, attack, -1.0)?));
        let first = attacks(BeamWidth { squares: first_squares, ..BeamWidth::FULL });
        let solved: Option<Vec<_>> = first.into_iter().map(solve).collect();
        ranking.nodes += solver.nodes;
        let Some(solved) = solved else { break };
        (ranking.attacks, ranking.solver) = (solved, Some(solver));
        report(&mut ranking);
    }
    ranking
}

/// The best strike that can be reached, by the shortest route among equals.
fn best_route(
    view: &View,
    among: &[RawMove],
    ranking: &Ranking,
) -> Option<(Attack, f64, Vec<RawMove>)> {
    let mut attacks = ranking.attacks.clone();
    attacks.sort_by(|one, other| other.1.total_cmp(&one.1));
    attacks.chunk_by(|one, other| one.1 - other.1 < TOLERANCE).find_map(|equals| {
        let routes = equals.iter().flat_map(|&(attack @ (rank, target), score)| {
            let pieces = view.board.select(Seat::One, |piece| piece.rank == Some(rank)).into_iter();
            let routes =
                pieces.filter_map(move |from| shortest_route(&view.board, among, from, target));
            routes.map(move |route| (attack, score, route))
        });
        routes.min_by_key(|(_, _, route)| route_cost(route))
    })
}

/// Orders routes. Once a piece has room it walks: the others' moves are not weighed again.
fn route_cost(route: &[RawMove]) -> (bool, usize) {
    (route.windows(2).any(|pair| pair[0].to != pair[1].from), route.len())
}

/// Heads for the nearest strike of any kind, so that a lost game comes to its end.
fn fallback(view: &View, among: &[RawMove], nodes: u64) -> Choice<Move> {
    let (board, targets) = (&view.board, view.board.side(Seat::Two));
    let routes = board.movable(Seat::One).into_iter().flat_map(|from| {
        targets.into_iter().filter_map(move |target| shortest_route(board, among, from, target))
    });
    let first = routes.min_by_key(|route| route_cost(route)).map_or(among[0], |route| route[0]);
    let first = board.terrain.named_move(first);
    let had_every_move = among.len() == board.legal_moves().count();
    let why = if had_every_move { "no way to the flag is left" } else { "a move that is allowed" };
    Choice {
        score: had_every_move.then_some(0.0),
        line: vec![first],
        why: Some(why.into()),
        ..Choice::new(first, nodes)
    }
}

fn describe(view: &View, among: &[RawMove], ranking: &Ranking) -> Choice<Move> {
    let Some(((rank, target), score, route)) = best_route(view, among, ranking) else {
        return fallback(view, among, ranking.nodes);
    };
    let (piece, enemy) = (rank.name(), view.board.describe(target));
    let why = match view.board.piece(target).rank {
        _ if route.len() > 1 && view.board.own_rank(route[0].from) != rank => {
            format!("makes room for the {piece} to strike {enemy}")
        }
        _ if route.len() > 1 => format!("brings the {piece} up to strike {enemy}"),
        Some(_) => format!("clears away {enemy}"),
        None if BACK_ROW.contains(target) => "this may be the flag".to_owned(),
        None => "tries for a way to the back row, where the flag is".to_owned(),
    };
    let named = |&step: &RawMove| view.board.terrain.named_move(step);
    Choice {
        score: ranking.solver.is_some().then_some(score),
        line: route.iter().map(named).collect(),
        why: Some(why.into()),
        ..Choice::new(named(&route[0]), ranking.nodes)
    }
}

/// The best of `among`, which is not empty.
pub(in crate::stratego) fn choose(
    view: &View,
    among: &[RawMove],
    search: &Search,
    report: &mut dyn FnMut(&Choice<Move>),
) -> Choice<Move> {
    let state = solo_state(view);
    let conclude = |ranking: &mut Ranking| {
        let mut choice = describe(view, among, ranking);
        if search.explained {
            choice.win = chance(view, &state, choice.score, search);
        }
        choice.candidates = candidates(view, &state, among, &choice, ranking, search);
        choice
    };
    conclude(&mut rank_attacks(&state, search, |so_far| {
        if search.open_ended {
            report(&conclude(so_far));
        }
    }))
}

/// The chance of winning, from a choice's score or else from the narrowest search.
fn chance(view: &View, state: &SoloState, score: Option<f64>, search: &Search) -> Option<f64> {
    let narrowest = || {
        Solver::new(BeamWidth { squares: 1, ranks: 1 }, search, DEFAULT_NODES).value(Some(*state))
    };
    Some(win::solo_chance(score.or_else(narrowest)?, view.enemy_counts().hidden().len()))
}

/// The best few moves. A step keeps every strike in reach, so it is worth as much as the best.
fn candidates(
    view: &View,
    state: &SoloState,
    among: &[RawMove],
    choice: &Choice<Move>,
    ranking: &mut Ranking,
    search: &Search,
) -> Vec<Candidate<Move>> {
    if search.multipv() == 0 {
        return Vec::new();
    }
    let most = best_route(view, among, ranking).map_or(0.0, |(_, score, _)| score);
    let mut score = |played: RawMove| {
        let attack = (view.board.own_rank(played.from), played.to);
        match &mut ranking.solver {
            _ if !view.board.side(Seat::Two).contains(played.to) => most,
            Some(solver) => {
                solver.node_budget = solver.nodes + DEFAULT_NODES;
                solver.value_of(state, attack, -1.0).map_or(0.0, |value| value.min(most))
            }
            None => static_score(state, attack, search.level).min(most),
        }
    };
    let named = |played| view.board.terrain.named_move(played);
    let others = among.iter().filter(|&&played| named(played) != choice.best);
    let mut all =
        vec![Candidate { line: choice.line.clone(), ..Candidate::new(choice.best, most) }];
    all.extend(others.map(|&played| Candidate {
        line: vec![named(played)],
        ..Candidate::new(named(played), score(played))
    }));
    all.sort_by(|one, other| other.score.total_cmp(&one.score));
    all.truncate(search.multipv());
    all
}

/// Compares a strike's chance of winning with the best one's. A step costs nothing.
pub(in crate::stratego) fn appraise(
    view: &View,
    among: &[RawMove],
    (played, strike): (RawMove, Option<Strike>),
    search: &Search,
) -> Appraisal<Move> {
    // A search that is cut short has no verdict, and the strike would pass for the best.
    let search = &search.with_nodes(search.nodes.map(|nodes| nodes.max(DEFAULT_NODES)));
    let state = solo_state(view);
    let ranking = rank_attacks(&state, search, |_| {});
    let Choice { best, score, why, .. } = describe(view, among, &ranking);
    let win = chance(view, &state, score, search);
    let most = ranking.attacks.iter().map(|&(_, score)| score).fold(0.0, f64::max);
    let judged = ranking.solver.zip(strike).and_then(|(mut solver, strike)| {
        let attack = (strike.attacker, played.to);
        solver.node_budget = u64::MAX;
        let expected = solver.value_of(&state, attack, -1.0)?;
        let actual = solver.value(state.after(attack, strike.defender))?;
        Some(((most - expected).max(0.0), actual - expected))
    });
    let (cost, luck) = judged.unwrap_or_default();
    Appraisal { win, why, ..Appraisal::new(best, cost, luck, "wins") }
}

/// Whether RED wins a game of `solo` when it is shown all of BLUE's ranks.
#[cfg(feature = "cli")]
pub(crate) fn is_winnable(position: &Position, search: &Search) -> bool {
    let mut state = solo_state(position.view(Seat::One));
    state.known |= std::mem::take(&mut state.unknown);
    for square in state.known {
        state.ranks[square.index()] = position.board.own_rank(square);
    }
    Solver::new(BeamWidth::FULL, search, u64::MAX).value(Some(state)) == Some(1.0)
}
