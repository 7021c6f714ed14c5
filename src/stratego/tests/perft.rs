//! The move generator against a naive one, which follows the written rules word for word.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::game::SquareIndex;
use crate::stratego::board::Board;
use crate::stratego::move_index;
use crate::stratego::moves::RawMove;
use crate::stratego::moveset::MoveSet;

type Point = (i32, i32);
/// Each piece's side, rank and first square.
type Position = BTreeMap<Point, (Seat, Rank, Point)>;

#[derive(Clone)]
struct Naive {
    rules: Rules,
    turn: Seat,
    pieces: Position,
    played: [Vec<(Point, Point)>; 2],
    chases: [Vec<Position>; 2],
}

fn touch(a: Point, b: Point) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}

/// The boundaries that a move crosses, each as the sum of the squares on its two sides.
fn boundaries((from, to): (Point, Point)) -> BTreeSet<Point> {
    let (dx, dy) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    let length = (to.0 - from.0).abs() + (to.1 - from.1).abs();
    (0..length).map(|n| (2 * from.0 + (2 * n + 1) * dx, 2 * from.1 + (2 * n + 1) * dy)).collect()
}

impl Naive {
    fn new(rules: Rules, layouts: &[Layout; 2]) -> Self {
        let (played, chases, pieces) = Default::default();
        let mut naive = Self { rules, turn: Seat::One, pieces, played, chases };
        for seat in Seat::BOTH {
            for (square, rank) in layouts[seat.index()].placed(seat) {
                naive.pieces.insert(naive.point(square), (seat, rank, naive.point(square)));
            }
        }
        naive.chases = [vec![naive.pieces.clone()], vec![naive.pieces.clone()]];
        naive
    }

    fn side(&self) -> i32 {
        if self.rules.variant.is_small() { 5 } else { 10 }
    }

    fn point(&self, square: SquareIndex) -> Point {
        (square.index() as i32 % self.side(), square.index() as i32 / self.side())
    }

    fn is_land(&self, (x, y): Point) -> bool {
        let lake = self.side() == 10 && [2, 3, 6, 7].contains(&x) && [4, 5].contains(&y);
        (0..self.side()).contains(&x) && (0..self.side()).contains(&y) && !lake
    }

    fn touches_enemy(&self, at: Point) -> bool {
        self.pieces.iter().any(|(&other, piece)| piece.0 != self.turn && touch(at, other))
    }

    fn moves(&self) -> BTreeSet<(Point, Point)> {
        let mut moves = BTreeSet::new();
        for (&from, &(seat, rank, _)) in &self.pieces {
            let range = if rank == Rank::Scout { 9 } else { i32::from(rank.is_movable()) };
            for (dx, dy) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                for to in (1..=range).map(|n| (from.0 + n * dx, from.1 + n * dy)) {
                    let owner = self.pieces.get(&to).map(|piece| piece.0);
                    if seat != self.turn || !self.is_land(to) || owner == Some(seat) {
                        break;
                    }
                    moves.insert((from, to));
                    if owner.is_some() {
                        break;
                    }
                }
            }
        }
        moves.retain(|&played| !self.shuttles(played) && !self.circles(played));
        moves
    }

    fn shuttles(&self, played: (Point, Point)) -> bool {
        let (own, most) = (&self.played[self.turn.index()], usize::from(self.rules.two_squares));
        let Some(first) = own.len().checked_sub(most).filter(|_| most > 0) else { return false };
        let run = [&own[first..], &[played]].concat();
        run.windows(2).all(|pair| pair[0].1 == pair[1].0)
            && boundaries(played).iter().any(|b| run.iter().all(|&m| boundaries(m).contains(b)))
    }

    fn circles(&self, (from, to): (Point, Point)) -> bool {
        let reverses = self.played[self.turn.index()].last() == Some(&(to, from));
        if !self.rules.chase || reverses || self.pieces.contains_key(&to) || !self.touches_enemy(to)
        {
            return false;
        }
        let mut after = self.pieces.clone();
        let piece = after.remove(&from).unwrap();
        after.insert(to, piece);
        self.chases[self.turn.index()].contains(&after)
    }

    fn play(&mut self, (from, to): (Point, Point)) {
        let (own, other) = (self.turn.index(), self.turn.other().index());
        let (mover, target) = (self.pieces.remove(&from).unwrap(), self.pieces.remove(&to));
        let outcome = target.map(|target| self.rules.variant.strike(mover.1, target.1).result);
        let survivor = match outcome.map(Keyword::word) {
            Some("tie") => None,
            Some("loss") => target,
            _ => Some(mover),
        };
        self.pieces.extend(survivor.map(|piece| (to, piece)));
        let flees = self.played[other].last().is_some_and(|last| touch(last.1, from));
        for (side, goes_on) in [(own, self.touches_enemy(to)), (other, flees)] {
            if target.is_some() || !goes_on {
                self.chases[side].clear();
            }
            self.chases[side].push(self.pieces.clone());
        }
        self.played[own].push((from, to));
        if !self.rules.is_solo() {
            self.turn = self.turn.other();
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        let flags = self.pieces.values().filter(|piece| piece.1 == Rank::Flag).count();
        let below = |played| {
            let mut next = self.clone();
            next.play(played);
            next.perft(depth - 1)
        };
        match (depth, flags) {
            (0, _) => 1,
            (1, 2) => self.moves().len() as u64,
            (_, 2) => self.moves().into_iter().map(below).sum(),
            _ => 0,
        }
    }
}

#[test]
fn perft_agrees_in_every_variant() {
    for (name, depth) in [("solo", 5), ("mini", 5), ("classic", 3), ("barrage", 3), ("duel", 3)] {
        let game = game(name);
        let layouts = dealt(&game, &mut rng(3));
        let nodes = game.perft(&game.start(&layouts).unwrap(), depth, &search(0)).unwrap();
        assert_eq!(nodes, Naive::new(game, &layouts).perft(depth), "{name}");
    }
}

#[test]
fn the_moves_agree_through_games_full_of_repetition() {
    let (mut rng, mut shuttles, mut circles) = (rng(4), 0, 0);
    let all = ["mini", "mini two-squares=1", "barrage", "duel two-squares=5", "classic"];
    for game in all.repeat(6).into_iter().map(game) {
        let layouts = dealt(&game, &mut rng);
        let (mut truth, mut naive) = (game.start(&layouts).unwrap(), Naive::new(game, &layouts));
        while Rules::ending(&truth).is_none() && truth.mover().board.history().len() < 300 {
            let points = |&played: &Move| {
                let played = game.variant.terrain().find_move(played).unwrap();
                (naive.point(played.from), naive.point(played.to))
            };
            let mut moves = truth.mover().moves();
            assert_eq!(moves.iter().map(points).collect::<BTreeSet<_>>(), naive.moves());
            check_indexing(&truth.mover().board);
            let last = naive.played[naive.turn.index()].last().copied();
            shuttles += usize::from(last.is_some_and(|(from, to)| naive.shuttles((to, from))));
            circles += last.map_or(0, |(_, (x, y))| {
                let ends = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
                let stands = naive.pieces.get(&(x, y)).is_some_and(|piece| piece.0 == naive.turn);
                ends.filter(|&to| stands && naive.circles(((x, y), to))).count()
            });
            // Keep to one piece, stay near the enemy and seldom strike, so that chases arise.
            rng.shuffle(&mut moves);
            let appeal = |played: &&Move| {
                let (from, to) = points(played);
                let same = last.is_some_and(|last| last.1 == from);
                (!naive.pieces.contains_key(&to), same, naive.touches_enemy(to))
            };
            let chosen = *moves.iter().take(12).max_by_key(appeal).unwrap();
            naive.play(points(&chosen));
            truth.play(&chosen, &Rules::judge(&truth, &chosen));
        }
    }
    assert!(shuttles > 20 && circles > 3, "{shuttles} {circles}");
}

/// Holds both ways of picking a move without a list against the list.
fn check_indexing(board: &Board) {
    let (listed, set) = (board.legal_moves().collect::<Vec<_>>(), MoveSet::new(board));
    let [mut one, mut other] = [board.history().len() as u128; 2].map(rng);
    for _ in 0..listed.len() {
        assert_eq!(move_index::pick(board, &mut one).as_ref(), other.pick(&listed));
    }
    let mut picked: Vec<RawMove> = (0..).map_while(|index| set.get(index)).collect();
    picked.sort_by_key(|picked| (picked.from, picked.to));
    assert_eq!((set.len(), picked), (listed.len(), listed));
}

#[test]
fn a_move_picked_by_its_number_is_the_one_listed_there() {
    for variant in ["classic", "barrage", "mini"] {
        let (game, mut rng) = (game(variant), rng(3));
        let mut truth = game.start(&dealt(&game, &mut rng)).unwrap();
        while Rules::ending(&truth).is_none() {
            check_indexing(&truth.mover().board);
            let chosen = *rng.pick(&truth.mover().moves()).unwrap();
            truth.play(&chosen, &Rules::judge(&truth, &chosen));
        }
    }
}
