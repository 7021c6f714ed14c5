//! The evaluation's safety terms: the danger to the flag, and to undefended pieces.

use super::combat::Branch;
use super::context::SearchContext;
use super::flag_zone::{Approach, Entrance};
use super::position::{SearchPosition, THEM, US};
use crate::game::{Bitboard, Keyword, SquareIndex};
use crate::stratego::distance::DistanceTable;
use crate::stratego::moves::RawMove;
use crate::stratego::rank::{ByRank, Rank};

/// The most intruders that are counted.
const MAX_INTRUDERS: usize = 5;

/// The way of one enemy to one entrance.
struct AttackPath<'a> {
    entrance: &'a Entrance,
    moves: f32,
    threat: f32,
    /// The part of the threat that a guard of each rank would stop.
    stopped: ByRank<f32>,
}

impl<'a> AttackPath<'a> {
    fn new(
        context: &SearchContext,
        square: SquareIndex,
        entrance: &'a Entrance,
        approach: Approach,
    ) -> Self {
        let enemy = &context.enemies[context.position.kind(square)];
        let by_rank = context.flag_zone.threat(entrance, square, approach);
        let part = |rank: Rank| enemy.chances[rank.index()] * by_rank[rank.index()];
        let stopped = std::array::from_fn(|guard| {
            let strike = |rank| context.board.rules.variant.strike(Rank::ALL[guard], rank);
            Rank::all().filter(|&rank| strike(rank).result.captures_defender()).map(part).sum()
        });
        let moves = entrance.moves(square, approach) as f32;
        Self { entrance, moves, threat: Rank::all().map(part).sum(), stopped }
    }

    /// The threat, less what the best placed guard takes from it.
    fn danger(&self, position: &SearchPosition) -> f32 {
        let guards = (position.sides[US] & position.movable).into_iter().map(|guard| {
            // A guard is in time when it is no farther from the entrance than the intruder.
            let late = (self.entrance.steps(guard) as f32 - self.moves).max(-4.0) + 0.5;
            let in_time = 0.55 - 0.55 * late / (2.5 + late.abs());
            in_time * self.stopped[position.own(guard).rank().index()]
        });
        self.threat - guards.fold(0.0, f32::max)
    }
}

/// An enemy that has moved, with its ways to the entrances by one approach.
struct Intruder<'a> {
    square: SquareIndex,
    paths: Vec<AttackPath<'a>>,
}

impl<'a> Intruder<'a> {
    fn new(context: &'a SearchContext, square: SquareIndex, approach: Approach) -> Self {
        let entrances = context.flag_zone.entrances.iter();
        let passable = entrances.filter(|entrance| approach == Approach::Walk || !entrance.is_bomb);
        let paths =
            passable.map(|entrance| AttackPath::new(context, square, entrance, approach)).collect();
        Self { square, paths }
    }

    fn threat(&self) -> f32 {
        self.paths.iter().map(|path| path.threat).sum()
    }

    /// The danger by its best path, and a little from its others.
    fn danger(&self, position: &SearchPosition) -> f32 {
        let dangers = self.paths.iter().map(|path| path.danger(position));
        let (worst, sum) =
            dangers.fold((0.0, 0.0), |(worst, sum), danger| (danger.max(worst), sum + danger));
        0.9 * worst + 0.1 * sum
    }
}

pub(super) struct Safety<'a> {
    context: &'a SearchContext<'a>,
    intruders: Vec<Intruder<'a>>,
    moved_enemies: Bitboard,
    /// For each rank, how many of our last few moves it has spent running away.
    turns_chased: [f32; Rank::COUNT],
}

impl<'a> Safety<'a> {
    pub fn new(context: &'a SearchContext) -> Self {
        let moved_enemies = context.board.select(context.seat.other(), |piece| piece.moved);
        let both =
            |at| [Approach::Walk, Approach::Slide].map(|way| Intruder::new(context, at, way));
        let mut intruders: Vec<Intruder> = moved_enemies.into_iter().flat_map(both).collect();
        intruders.sort_by(|one, other| other.threat().total_cmp(&one.threat()));
        intruders.truncate(MAX_INTRUDERS);
        let mut turns_chased = [0.0; Rank::COUNT];
        for pair in context.board.history().windows(2).rev().take(16) {
            if let [theirs, ours] = pair
                && ours.seat == context.seat
                && let Some(rank) = ours.mover.rank
            {
                turns_chased[rank.index()] +=
                    f32::from(context.distances.distance(theirs.played.to, ours.played.from) == 1);
            }
        }
        Self { context, intruders, moved_enemies, turns_chased }
    }

    pub fn flag_danger(&self, position: &SearchPosition) -> f32 {
        self.intruders.iter().map(|intruder| intruder.danger(position)).sum()
    }

    /// The danger that a strike adds by taking a guard from its post, or losing it.
    pub fn unguarding_cost(&self, played: RawMove) -> f32 {
        let position = &self.context.position;
        let danger = |position: &SearchPosition| -> f32 {
            let others = self.intruders.iter().filter(|intruder| intruder.square != played.to);
            others.map(|intruder| intruder.danger(position)).sum()
        };
        let odds =
            &self.context.matchup(position.own(played.from), position.kind(played.to)).attack;
        let after = |branch: &Branch| {
            branch.chance * danger(&position.after_strike(US, played, branch.survivor))
        };
        odds.branches().iter().map(after).sum::<f32>() - danger(position)
    }

    /// What our pieces risk from enemies near them, the more the farther they are from help.
    pub fn piece_danger(&self, position: &SearchPosition) -> f32 {
        const PROXIMITY: [f32; DistanceTable::REACH + 1] = [0.0, 1.0, 0.8, 0.5, 0.3, 0.15];
        const ALONE: usize = 8;
        let (context, own) = (self.context, position.sides[US] & position.movable);
        let risk = |square: SquareIndex, attacker: SquareIndex| {
            let threat = &context.matchup(position.own(square), position.kind(attacker)).threat;
            let winner = threat.branches().iter().find_map(|branch| branch.survivor.enemy())?;
            let recaptures = |&friend: &SquareIndex| {
                let odds = &context.matchup(position.own(friend), winner.index()).attack;
                odds.defeat == 0.0
            };
            let friends = (own - square.bit()).into_iter().filter(recaptures);
            let help = friends.map(|friend| context.distances.distance(friend, square)).min();
            let exposure = help.unwrap_or(ALONE).min(2 * ALONE) as f32;
            let proximity = PROXIMITY[context.distances.distance(square, attacker)];
            // A piece that is chased costs every move until it reaches help.
            let chased =
                self.turns_chased[position.own(square).rank().index()] * context.weights.refuge;
            Some(
                proximity * (-threat.mean * exposure / (exposure + 3.0))
                    + proximity.sqrt() * chased * exposure,
            )
        };
        let worst = |square: SquareIndex| {
            let near = context.distances.within(DistanceTable::REACH, square) & self.moved_enemies;
            let attackers = near
                .into_iter()
                .filter(|&at| context.would_strike(position, THEM, at, square, false));
            attackers.filter_map(|attacker| risk(square, attacker)).fold(0.0, f32::max)
        };
        own.into_iter().map(worst).sum::<f32>() * context.weights.peril
    }
}
