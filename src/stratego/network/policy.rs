//! The policy's features: a list for each legal move, from what the mover's side knows.
//!
//! Nearly all are relative: how a fight with each enemy would go, how far that is, and whether the
//! move nears it. So what is learned on one square holds on the others.

use super::conduct::{Conduct, Memory};
use super::input::{Input, Table, bucket, tables};
use super::scene::{self, Census, PLACES, RANGES, RANKS, RANKS_OR_NONE, SECRECIES, Scene};
use super::scene::{range, rank_or_none, role, secrecy};
use super::walk::Walk;
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::moves::RawMove;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::Rank;

/// The ranks that can move.
const MOVERS: usize = 10;
/// The values of [`Enemy::kind`], [`Matchups::of`], [`bearing`] and [`approach`].
const KINDS: usize = RANKS + 2;
const MATCHUPS: usize = 19;
const BEARINGS: usize = 48;
const APPROACHES: usize = 3;
/// A matchup in short: the mover is the stronger, it is in doubt, or the enemy is.
const ODDS: usize = 3;

tables! {
    @from scene::FEATURES;
    MOVER [MOVERS, SECRECIES, 4],
    /// The enemies that outrank it, whether any equals it, and how many of our pieces can move.
    STANDING [4, 2, 2, 4],
    DESTINATION [PLACES, 3],
    /// Forward, back, inward or outward, and whether it is a slide.
    HEADING [4, 2, SECRECIES],
    /// The ways on from the destination, and those of them that no enemy touches.
    ROOM [5, 5],
    /// Whether this piece moved last and now turns back, how often each side has, and any chase.
    SHUTTLE [3, 4, 4, 2],

    STRIKE [MOVERS, SECRECIES, KINDS],
    /// For a hidden victim: its home, the chance that it is the flag, and its conduct.
    VICTIM_HOME [PLACES, 3],
    VICTIM_FLAG [7, 3],
    VICTIM_CHALLENGED [MOVERS, RANKS_OR_NONE],
    VICTIM_SPARED [MOVERS, RANKS_OR_NONE],

    /// For each enemy, by its range after the move.
    ENEMY [MATCHUPS, 2, RANGES, APPROACHES],
    NEAR_ENEMY [MOVERS, KINDS, 3, 2],
    BEARING [BEARINGS, 3, 2],
    /// Whether another piece of ours is near that enemy, and which of those two is the stronger.
    SUPPORT [6, ODDS, 6, 2],
    /// For the enemy that moved last: in line or not, and how often each side has gone to and fro.
    PURSUER [ODDS, 4, 2, 3, 3],
    /// For each hidden enemy that has not moved: its row, and its neighbours that have not either.
    SUSPECT [3, 3, 3, RANGES, 2],

    /// The walk over empty squares to the nearest piece that it beats, to the nearest that may be a
    /// bomb or the flag, and to the nearest that beats it; and whether the move shortens that walk.
    WALK [3, RANGES, 3, 3],

    /// For each friend nearby: spy, stronger or weaker; its secrecy; the mover is a spy; and so on.
    FRIEND [3, 2, 2, 4, 2, 2],

    /// For the enemies nearest our flag: their range, and by how much the mover leads them there.
    RACE [RANGES, 6, 2, 2],
    /// The same for the best placed of our other pieces.
    OTHER_GUARD [RANGES, 4, 2, 2],
    FLAG_RANGE [RANGES, 2, 3],
    /// Before and after the move: whether a scout can strike our flag at once or in two moves.
    FLAG_IN_SIGHT [3, 3],
    /// Before and after the move: whether a scout can strike the mover.
    MOVER_IN_SIGHT [4, 2, 2, 2],
    /// For our scout: the hidden enemies that it then sees, unmoved and moved.
    SCOUTING [3, 3, 2],
}

/// An enemy piece, with no more than both sides know of it.
#[derive(Clone, Copy)]
struct Enemy<'a> {
    square: SquareIndex,
    rank: Option<Rank>,
    moved: bool,
    conduct: &'a Conduct,
}

impl Enemy<'_> {
    fn kind(&self) -> usize {
        self.rank.map_or(RANKS + usize::from(self.moved), Rank::index)
    }

    fn is_mobile(&self) -> bool {
        self.rank.map_or(self.moved, Rank::is_movable)
    }
}

/// How a piece of one rank stands toward each [kind](Enemy::kind) of enemy.
struct Matchups([u8; KINDS]);

impl Matchups {
    const ODDS: [u8; MATCHUPS] = [0, 1, 2, 1, 1, 2, 0, 0, 0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2];

    #[inline(always)]
    fn new(scene: &Scene, own: Rank, enemies: &Census) -> Self {
        let result = |attacker, defender| scene.variant.strike(attacker, defender).result;
        let mut kinds = [0; KINDS];
        let (mut movers, mut stronger, mut feared) = (1e-6, 0.0, false);
        for enemy in Rank::all() {
            let strikes_first = enemy.is_movable() && result(enemy, own) == StrikeResult::Win;
            kinds[enemy.index()] = match (result(own, enemy), enemy, strikes_first) {
                (StrikeResult::Loss, Rank::Bomb, _) => 5,
                (_, Rank::Bomb, _) => 6,
                (StrikeResult::Win, _, true) => 3 + u8::from(own != Rank::Spy),
                (StrikeResult::Tie, ..) => 1,
                (StrikeResult::Loss, ..) => 2,
                _ => 0,
            };
            let count = enemies.hidden[enemy.index()] * f32::from(enemy.is_movable());
            movers += count;
            stronger += count * f32::from(result(own, enemy) == StrikeResult::Loss);
            feared |= strikes_first && count > 0.0;
        }
        let defeat = stronger / movers;
        let bombs = enemies.hidden[Rank::Bomb.index()] * f32::from(own != Rank::Miner);
        let sleepers = (movers - enemies.moved.len() as f32).max(0.0);
        let unmoved_defeat = (bombs + sleepers * defeat) / enemies.unmoved.len().max(1) as f32;
        kinds[RANKS] = 14 + bucket(unmoved_defeat, [0.01, 0.25, 0.45, 0.7]) as u8;
        kinds[RANKS + 1] =
            7 + u8::from(feared) + bucket(defeat, [0.01, 0.22, 0.4, 0.65, 0.99]) as u8;
        Self(kinds)
    }

    fn of(&self, enemy: &Enemy) -> usize {
        self.0[enemy.kind()].into()
    }

    fn odds(&self, enemy: &Enemy) -> usize {
        Self::ODDS[self.of(enemy)].into()
    }
}

/// What a hidden enemy's conduct says to a piece of `rank`.
fn bearing(conduct: &Conduct, rank: Rank) -> usize {
    let is_bold = [conduct.challenged, conduct.neared].iter().flatten().any(|&met| met <= rank);
    let is_timid = conduct.spared.max(conduct.avoided).is_some_and(|met| met >= rank);
    let signs = [is_bold, is_timid, conduct.probes > 0, conduct.hesitations > 0];
    signs.into_iter().fold(bucket(conduct.steps, [4, 14]), |sum, sign| 2 * sum + usize::from(sign))
}

/// Nearer, farther, or out of contact.
fn approach(before: usize, after: usize) -> usize {
    if after < before { 0 } else { 1 + usize::from(before == 1) }
}

/// A piece that may move, with what holds for all its moves.
struct Mover {
    from: SquareIndex,
    rank: Rank,
    secrecy: usize,
    matchups: Matchups,
    /// For each enemy, a row of [`SUPPORT`].
    support: [u8; Describer::MOST_ENEMIES],
    /// The range to our flag of the nearest other piece that can move.
    other_guard: usize,
    /// The kinds of [`WALK`].
    walks: [Walk; 3],
}

struct Describer<'a> {
    scene: Scene<'a>,
    memory: &'a Memory,
    census: Census,
    enemies: Vec<Enemy<'a>>,
    friends: Bitboard,
    flag: Option<SquareIndex>,
    /// The enemies that move, nearest our flag first.
    raiders: [Option<Enemy<'a>>; 2],
    /// The enemies that may be scouts.
    scouts: Bitboard,
    flag_in_sight: usize,
}

impl<'a> Describer<'a> {
    const MOST_ENEMIES: usize = 40;

    #[inline(always)]
    fn new(board: &'a Board, memory: &'a Memory) -> Self {
        let (scene, enemy) = (Scene::new(board, board.turn()), board.turn().other());
        let (census, flag) = (Census::public(board, enemy), scene.flag(scene.seat));
        let describe = |square| {
            let piece = board.piece(square);
            let (rank, conduct) = (piece.shown_rank(), memory.conduct(piece));
            Enemy { square, rank, moved: piece.moved, conduct }
        };
        let enemies: Vec<Enemy> = scene.exposed(enemy).into_iter().map(describe).collect();
        let (mut raiders, mut scouts) = ([None; 2], Bitboard::EMPTY);
        let to_flag = |it: Option<Enemy>| {
            it.zip(flag).map_or(usize::MAX, |(it, flag)| scene.distance(it.square, flag))
        };
        for &enemy in &enemies {
            if enemy.is_mobile() && to_flag(Some(enemy)) < to_flag(raiders[1]) {
                raiders[1] = Some(enemy);
                raiders.sort_by_key(|&raider| to_flag(raider));
            }
            if enemy.rank.map_or(census.hidden[Rank::Scout.index()] > 0.0, |it| it == Rank::Scout) {
                scouts |= enemy.square.bit();
            }
        }
        let friends = board.movable(scene.seat);
        let mut describer = Self {
            scene,
            memory,
            census,
            enemies,
            friends,
            flag,
            raiders,
            scouts,
            flag_in_sight: 0,
        };
        describer.flag_in_sight = describer.flag_in_sight(board.occupied(), scouts);
        describer
    }

    /// 2 if one of `scouts` can strike our flag, and 1 if one can move to where it could.
    #[inline(always)]
    fn flag_in_sight(&self, occupied: Bitboard, scouts: Bitboard) -> usize {
        let Some(flag) = self.flag.filter(|_| !scouts.is_empty()) else { return 0 };
        let lines = self.scene.sight(flag, occupied);
        if lines.intersects(scouts) {
            return 2;
        }
        let posts = lines - occupied;
        let terrain = self.scene.board.terrain;
        let reached = |direction| terrain.occluded_fill(scouts, !occupied, direction);
        usize::from(
            !posts.is_empty()
                && posts.intersects(reached(0) | reached(1) | reached(2) | reached(3)),
        )
    }

    #[inline(always)]
    fn mover(&self, from: SquareIndex) -> Mover {
        let (scene, board) = (&self.scene, self.scene.board);
        let (rank, others) = (board.own_rank(from), self.friends - from.bit());
        let mut support = [0; Self::MOST_ENEMIES];
        for (support, enemy) in support.iter_mut().zip(&self.enemies).filter(|it| it.1.is_mobile())
        {
            let near = (scene.distances.within(2, enemy.square) & others).into_iter();
            if let Some(friend) = near.min_by_key(|&friend| board.own_rank(friend)) {
                let own = board.own_rank(friend);
                let is_stronger = own < enemy.rank.unwrap_or(Rank::Colonel);
                let touches = scene.distance(friend, enemy.square) == 1;
                *support = 1 + u8::from(is_stronger) + 2 * u8::from(touches);
                *support = if own == Rank::Spy { 5 } else { *support };
            }
        }
        let to_flag = |friend| self.flag.map(|flag| scene.distance(friend, flag));
        let other_guard = others.into_iter().filter_map(to_flag).min().unwrap_or(usize::MAX / 2);
        let (secrecy, matchups) =
            (secrecy(board.piece(from)), Matchups::new(scene, rank, &self.census));
        let (mut prey, mut hunters) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for enemy in self.enemies.iter().filter(|it| it.rank.is_some() || it.moved) {
            match matchups.odds(enemy) {
                0 => prey |= enemy.square.bit(),
                2 if enemy.is_mobile() => hunters |= enemy.square.bit(),
                _ => {}
            }
        }
        let walk = |goals| Walk::new(board, from, goals);
        let walks = [walk(prey), walk(self.census.unmoved), walk(hunters)];
        Mover { from, rank, secrecy, matchups, support, other_guard, walks }
    }

    #[inline(always)]
    fn add_mover(&self, mover: &Mover, played: RawMove, input: &mut Input) {
        let (scene, board, &Mover { from, rank, secrecy, .. }) =
            (&self.scene, self.scene.board, mover);
        let steps = bucket(self.memory.conduct(board.piece(from)).steps, [1, 4, 14]);
        input.add(MOVER, [rank.index(), secrecy, steps]);
        let (above, equal) = (self.census.above(rank).ceil(), self.census.count(rank) > 0.0);
        let company = bucket(self.friends.len(), [2, 3, 5]);
        input.add(STANDING, [above as usize, equal.into(), secrecy, company]);
        input.add(DESTINATION, [scene.place(scene.seat, played.to), role(rank)]);
        let [(row, column), (to_row, to_column)] =
            [from, played.to].map(|square| scene.coordinates(scene.seat, square));
        let heading = if row == to_row {
            2 + usize::from(to_column < column)
        } else {
            usize::from(to_row < row)
        };
        input.add(HEADING, [heading, board.is_slide(played).into(), secrecy]);
        let exits = board.terrain.neighbours(played.to) - (board.occupied() - from.bit());
        let watched = board.terrain.adjacent(board.side(scene.seat.other()) - played.to.bit());
        input.add(ROOM, [exits.len(), (exits - watched).len()]);
        let repetition = board.repetition();
        let [(last, own), (_, theirs)] =
            [scene.seat, scene.seat.other()].map(|it| repetition.shuttle(it));
        let again = usize::from(last.to == from) + usize::from(played == last.reversed());
        let chases = repetition.chase_lengths[scene.seat.index()] >= 3;
        input.add(SHUTTLE, [again, own.into(), theirs.into(), chases.into()]);
    }

    #[inline(always)]
    fn add_victim(&self, mover: &Mover, victim: &Enemy, input: &mut Input) {
        let (scene, rank) = (&self.scene, mover.rank.index());
        input.add(STRIKE, [rank, mover.secrecy, victim.kind()]);
        if victim.rank.is_none() && victim.moved {
            input.add(VICTIM_CHALLENGED, [rank, rank_or_none(victim.conduct.challenged)]);
            input.add(VICTIM_SPARED, [rank, rank_or_none(victim.conduct.spared)]);
        } else if victim.rank.is_none() {
            input.add(
                VICTIM_HOME,
                [scene.place(scene.seat.other(), victim.square), role(mover.rank)],
            );
            let places = self.census.unmoved & scene.board.rules.flag_zone(scene.seat.other());
            let suspects = places.len() * usize::from(places.contains(victim.square));
            input.add(VICTIM_FLAG, [suspects, role(mover.rank)]);
        }
    }

    #[inline(always)]
    fn add_enemies(&self, mover: &Mover, to: SquareIndex, input: &mut Input) {
        let (scene, board) = (&self.scene, self.scene.board);
        let [(_, own_turns), (last, their_turns)] =
            [scene.seat, scene.seat.other()].map(|seat| board.repetition().shuttle(seat));
        for (enemy, support) in self.enemies.iter().zip(mover.support) {
            let [before, after] = scene.distances_of(mover.from, to, enemy.square);
            let (approach, odds) = (approach(before, after), mover.matchups.odds(enemy));
            input.add(ENEMY, [mover.matchups.of(enemy), mover.secrecy, range(after), approach]);
            if after == 0 {
                self.add_victim(mover, enemy, input);
            } else if after <= 3 {
                input.add(NEAR_ENEMY, [mover.rank.index(), enemy.kind(), after - 1, approach]);
            }
            if enemy.rank.is_none() && enemy.moved && after.min(before) <= 3 {
                input.add(BEARING, [bearing(enemy.conduct, mover.rank), after, approach]);
            } else if enemy.rank.is_none() && !enemy.moved {
                let (row, _) = scene.coordinates(scene.seat.other(), enemy.square);
                let wall = (board.terrain.neighbours(enemy.square) & self.census.unmoved).len();
                input.add(SUSPECT, [role(mover.rank), row, wall, range(after), approach]);
            }
            if support > 0 {
                input.add(SUPPORT, [support.into(), odds, range(after), approach]);
            }
            if enemy.square == last.to && after <= 3 {
                let in_line = self.scene.sight(to, Bitboard::EMPTY).contains(enemy.square);
                let turns =
                    [own_turns, their_turns].map(|turns| usize::from(turns.saturating_sub(1)));
                input.add(PURSUER, [odds, after, in_line.into(), turns[0], turns[1]]);
            }
        }
    }

    #[inline(always)]
    fn add_walks(mover: &Mover, to: SquareIndex, input: &mut Input) {
        for (kind, walk) in mover.walks.iter().enumerate() {
            let range = walk.steps.map_or(0, |steps| range(steps.into()));
            input.add(WALK, [kind, range, walk.progress(to), role(mover.rank)]);
        }
    }

    #[inline(always)]
    fn add_friends(&self, mover: &Mover, to: SquareIndex, input: &mut Input) {
        let (scene, board) = (&self.scene, self.scene.board);
        for square in scene.distances.within(4, to) & (self.friends - mover.from.bit()) {
            let (friend, rank) = (board.piece(square), board.own_rank(square));
            let kind = if rank == Rank::Spy { 0 } else { 1 + usize::from(rank >= mover.rank) };
            let [before, after] = scene.distances_of(mover.from, to, square);
            let (is_spy, approach) =
                (usize::from(mover.rank == Rank::Spy), approach(before, after));
            input.add(FRIEND, [kind, secrecy(friend), is_spy, after - 1, approach, mover.secrecy]);
        }
    }

    #[inline(always)]
    fn add_defence(&self, mover: &Mover, to: SquareIndex, input: &mut Input) {
        let Some(flag) = self.flag else { return };
        let [before, after] = self.scene.distances_of(mover.from, to, flag);
        let approach = approach(before, after);
        input.add(FLAG_RANGE, [range(after), approach, bucket(mover.other_guard, [3, 7])]);
        for raider in self.raiders.iter().flatten() {
            let theirs = self.scene.distance(raider.square, flag);
            let stops = usize::from(mover.matchups.odds(raider) < 2);
            input.add(RACE, [range(theirs), (theirs + 3).saturating_sub(after), approach, stops]);
            let cover = (theirs + 2).saturating_sub(mover.other_guard);
            input.add(OTHER_GUARD, [range(theirs), cover, approach, usize::from(after <= theirs)]);
        }
    }

    #[inline(always)]
    fn add_lines(&self, mover: &Mover, to: SquareIndex, input: &mut Input) {
        let before = self.scene.board.occupied();
        let (after, scouts) = ((before - mover.from.bit()) | to.bit(), self.scouts - to.bit());
        if !self.scouts.is_empty() {
            input.add(FLAG_IN_SIGHT, [self.flag_in_sight, self.flag_in_sight(after, scouts)]);
            let seen =
                |square, occupied| self.scene.sight(square, occupied).intersects(scouts).into();
            let worth = bucket(mover.rank, [Rank::Miner, Rank::Scout, Rank::Spy]);
            input.add(
                MOVER_IN_SIGHT,
                [worth, mover.secrecy, seen(mover.from, before), seen(to, after)],
            );
        }
        if mover.rank == Rank::Scout {
            let sight = self.scene.sight(to, after);
            let [unmoved, moved] =
                [self.census.unmoved, self.census.moved].map(|it| (it & sight).len());
            input.add(SCOUTING, [unmoved, moved, before.contains(to).into()]);
        }
    }
}

/// Describes `moves` of the side on turn. It reads no enemy rank that has not been shown.
#[inline(always)]
pub(in crate::stratego) fn describe(
    board: &Board,
    memory: &Memory,
    moves: &[RawMove],
    input: &mut Input,
) {
    let describer = Describer::new(board, memory);
    describer.scene.begin([&Census::exact(board, board.turn()), &describer.census], input);
    for moves in moves.chunk_by(|one, other| one.from == other.from) {
        let mover = describer.mover(moves[0].from);
        for &played in moves {
            input.begin_item();
            describer.add_mover(&mover, played, input);
            describer.add_enemies(&mover, played.to, input);
            Describer::add_walks(&mover, played.to, input);
            describer.add_friends(&mover, played.to, input);
            describer.add_defence(&mover, played.to, input);
            describer.add_lines(&mover, played.to, input);
        }
    }
}
