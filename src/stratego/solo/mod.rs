//! The player for `solo`, where walking is free and only the order of the strikes matters.

mod puzzle;
mod route;

use puzzle::{BACK, Blow, Cell, Puzzle, Solver, outcome};

use super::board::Move;
use super::rank::{Rank, Strike};
use super::view::SeatView;
use crate::game::{Appraisal, Choice, Fields, Level, Search, Seat, Square, Value};

/// The positions solved for a move without limits.
const USUAL_NODES: u64 = 20_000;

/// Chances that differ by less are equal.
const TOLERANCE: f64 = 1e-9;

fn puzzle(view: &SeatView) -> Puzzle {
    let (board, census) = (&view.board, view.census());
    let cells = std::array::from_fn(|index| match Square::new(index) {
        square if board.side(Seat::Two).contains(square) => {
            board.piece(square).rank.map_or(Cell::Unknown, Cell::Known)
        }
        _ => Cell::Open,
    });
    let movers = board.mobile(Seat::One);
    let floor = (board.terrain.land - board.side(Seat::One)) | movers;
    let mut army = [0; Rank::COUNT];
    for square in board.terrain.flood(BACK, floor) & movers {
        army[view.own_rank(square).index()] += 1;
    }
    let unseen = std::array::from_fn(|corps| census.unseen(&board.rules.variant.army()[corps]));
    Puzzle { cells, army, unseen }
}

/// A strike's merit without looking ahead.
fn at_a_glance(puzzle: &Puzzle, (rank, square): Blow, level: Level) -> f64 {
    let survives =
        puzzle.defenders(square).filter(|&(other, _)| !outcome(rank, other).attacker_falls());
    let safety: f64 = survives.map(|(_, chance)| chance).sum();
    f64::from(BACK.contains(square)) + if level == Level::Easy { 0.0 } else { safety }
}

/// Each strike worth making, with its merit.
struct Ranking<'a> {
    blows: Vec<(Blow, f64)>,
    /// The solver whose chances of winning the merits are, if one has finished.
    solver: Option<Solver<'a>>,
    nodes: u64,
}

/// Solves with ever more squares in view, and passes each result to `report`.
fn rank<'a>(puzzle: &Puzzle, search: &'a Search, mut report: impl FnMut(&Ranking)) -> Ranking<'a> {
    let mut blows: Vec<Blow> = puzzle.gifts().collect();
    if blows.is_empty() {
        blows.extend(puzzle.blows(Solver::FULL));
    }
    let glances = blows.iter().map(|&blow| (blow, at_a_glance(puzzle, blow, search.level)));
    let mut ranking = Ranking { blows: glances.collect(), solver: None, nodes: 0 };
    let widths: &[usize] = if search.level == Level::Hard { &[1, 2, 3, Solver::FULL] } else { &[] };
    for &width in widths {
        let mut solver = Solver::new(width, search, search.node_limit(USUAL_NODES) - ranking.nodes);
        let solve = |&blow| Some((blow, solver.value_of(puzzle, blow, -1.0)?));
        let solved: Option<Vec<_>> = blows.iter().map(solve).collect();
        ranking.nodes += solver.nodes;
        let Some(solved) = solved else { break };
        (ranking.blows, ranking.solver) = (solved, Some(solver));
        report(&ranking);
    }
    ranking
}

/// The best strike that can be reached, by the shortest route among equals.
fn best_route(
    view: &SeatView,
    among: &[Move],
    ranking: &Ranking,
) -> Option<(Blow, f64, Vec<Move>)> {
    let mut blows = ranking.blows.clone();
    blows.sort_by(|one, other| other.1.total_cmp(&one.1));
    blows.chunk_by(|one, other| one.1 - other.1 < TOLERANCE).find_map(|equals| {
        let routes = equals.iter().flat_map(|&(blow @ (rank, target), merit)| {
            let pieces = view.board.select(Seat::One, |piece| piece.rank == Some(rank)).into_iter();
            let routes =
                pieces.filter_map(move |from| route::route(&view.board, among, from, target));
            routes.map(move |route| (blow, merit, route))
        });
        // Once a piece has room it walks: the others' shuffles are not weighed again.
        routes.min_by_key(|(_, _, route)| {
            (route.windows(2).any(|pair| pair[0].to != pair[1].from), route.len())
        })
    })
}

fn describe(view: &SeatView, among: &[Move], ranking: &Ranking) -> Choice<Move> {
    let Some(((rank, target), merit, route)) = best_route(view, among, ranking) else {
        let strike = among.iter().find(|played| view.board.occupied().contains(played.to));
        let nearest = || among.iter().min_by_key(|played| played.to).unwrap_or(&among[0]);
        let mut choice = Choice::new(*strike.unwrap_or_else(nearest), ranking.nodes);
        let line = Value::list([view.board.write_move(choice.best)]);
        choice.notes = Fields::new()
            .with("score", 0.0)
            .with("line", line)
            .with("why", "no way to the flag is left");
        return choice;
    };
    let (piece, enemy) = (rank.name(), view.board.describe(target));
    let why = match view.board.piece(target).rank {
        _ if route.len() > 1 && view.own_rank(route[0].from) != rank => {
            format!("makes room for the {piece} to strike {enemy}")
        }
        _ if route.len() > 1 => format!("brings the {piece} up to strike {enemy}"),
        Some(_) => format!("clears away {enemy}"),
        None if BACK.contains(target) => "this may be the flag".to_owned(),
        None => "tries for a way to the back row, where the flag is".to_owned(),
    };
    let mut choice = Choice::new(route[0], ranking.nodes);
    if ranking.solver.is_some() {
        choice.notes.add("score", merit);
    }
    choice
        .notes
        .add("line", Value::list(route.into_iter().map(|step| view.board.write_move(step))));
    choice.notes.add("why", why);
    choice
}

/// The best of `among`, which is not empty.
pub(crate) fn choose(
    view: &SeatView,
    among: &[Move],
    search: &Search,
    report: &mut dyn FnMut(&Choice<Move>),
) -> Choice<Move> {
    let ranking = rank(&puzzle(view), search, |so_far| {
        if search.open_ended {
            report(&describe(view, among, so_far));
        }
    });
    describe(view, among, &ranking)
}

/// Compares a strike's chance of winning with the best one's. A step costs nothing.
pub(crate) fn appraise(
    view: &SeatView,
    among: &[Move],
    (played, strike): (Move, Option<Strike>),
    search: &Search,
) -> Appraisal<Move> {
    let puzzle = puzzle(view);
    let ranking = rank(&puzzle, search, |_| {});
    let best = describe(view, among, &ranking).best;
    let most = ranking.blows.iter().map(|&(_, merit)| merit).fold(0.0, f64::max);
    let judged = ranking.solver.zip(strike).and_then(|(mut solver, strike)| {
        let blow = (strike.attacker, played.to);
        let promised = solver.value_of(&puzzle, blow, -1.0)?;
        let brought = solver.value(puzzle.after(blow, strike.defender))?;
        Some(((most - promised).max(0.0), brought - promised))
    });
    let (cost, luck) = judged.unwrap_or_default();
    Appraisal::new(best, cost, luck, "wins")
}

/// Whether RED wins when it is shown all of BLUE's ranks.
pub(crate) fn wins_with_sight(view: &SeatView, blue: &SeatView, search: &Search) -> bool {
    let mut puzzle = puzzle(view);
    for square in view.board.side(Seat::Two) {
        puzzle.cells[square.index()] = Cell::Known(blue.own_rank(square));
    }
    Solver::new(Solver::FULL, search, u64::MAX).value(Some(puzzle)) == Some(1.0)
}
