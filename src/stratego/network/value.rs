//! The value's features: a list for each piece of both sides, with every rank known.
//!
//! In play it is shown only worlds that are drawn from the beliefs, never the real one.

use super::input::{Input, Table, bucket, tables};
use super::scene::{self, Census, PLACES, RANGES, RANKS, SECRECIES, Scene, range, role, secrecy};
use crate::game::{Bitboard, Seat, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::Rank;

/// The values of [`relation`].
const RELATIONS: usize = 8;

tables! {
    @from scene::FEATURES;
    /// Each table that starts with a 2 tells the side on turn from the other.
    PIECE [2, RANKS, SECRECIES],
    /// Strong, weak, bomb or flag.
    PLACE [4, PLACES],
    /// The enemies that outrank it, those that equal it, and the pieces of its side that move.
    STANDING [4, 2, 2, 4],
    /// The ways on, those of them that no stronger enemy touches, and whether one is near.
    ROOM [2, 5, 4, 2],
    /// For each enemy: how a fight would go, its range, and what each knows of the other.
    MEETING [2, RELATIONS, RANGES, 2, SECRECIES],
    /// For an enemy within two steps: in line or not, and how often each side has gone to and fro.
    CHASE [2, 3, 3, 3, 3],
    FRIEND [3, 4],
    /// The range to the enemy's flag, how many pieces that might be, and the ways in.
    RAID [3, RANGES, 5, 2],
    /// The lead over the best placed defender that could stop it.
    RACE [2, RANGES, 7],
    /// For a flag: its decoys, the ways in, and the enemy's miners.
    FLAG [6, 3, 3],
    /// Whether a scout has it in sight or can get there, and what is known of it.
    IN_SIGHT [2, 4, 3, SECRECIES],
}

/// How a piece that moves stands toward an enemy.
fn relation(scene: &Scene, own: Rank, enemy: Rank) -> usize {
    let wins =
        |attacker, defender| scene.variant.strike(attacker, defender).result == StrikeResult::Win;
    match enemy {
        Rank::Flag => 7,
        Rank::Bomb => 5 + usize::from(own == Rank::Miner),
        _ => match (wins(own, enemy), wins(enemy, own)) {
            (true, true) => 3 + usize::from(own == Rank::Spy),
            (true, false) => 0,
            (false, lost) => 1 + usize::from(lost),
        },
    }
}

struct Side {
    seat: Seat,
    census: Census,
    flag: Option<SquareIndex>,
    /// The squares beside the flag that no bomb holds.
    entrances: usize,
    /// The pieces that may be its flag.
    decoys: usize,
    exposed: Bitboard,
}

impl Side {
    #[inline(always)]
    fn new(scene: &Scene, seat: Seat) -> Self {
        let (board, census, flag) =
            (scene.board, Census::exact(scene.board, seat), scene.flag(seat));
        let around = flag.map_or(Bitboard::EMPTY, |flag| board.terrain.neighbours(flag));
        let entrances = (around - (board.side(seat) - board.movable(seat))).len();
        let decoys = bucket((census.unmoved & board.rules.flag_zone(seat)).len(), [2, 3, 4, 6, 10]);
        Self { seat, census, flag, entrances, decoys, exposed: scene.exposed(seat) }
    }
}

#[inline(always)]
fn add_mover(scene: &Scene, square: SquareIndex, [own, enemy]: [&Side; 2], input: &mut Input) {
    let (board, waits) = (scene.board, usize::from(own.seat != scene.seat));
    let (rank, hidden) = (board.own_rank(square), secrecy(board.piece(square)));
    let (friends, above) = (board.movable(own.seat), enemy.census.above(rank) as usize);
    let company = bucket(friends.len(), [2, 3, 5]);
    input.add(STANDING, [above, enemy.census.count(rank) as usize, hidden, company]);
    let (mut stronger, mut defence) = (Bitboard::EMPTY, usize::MAX / 2);
    for at in enemy.exposed {
        let (other, distance) = (board.piece(at), scene.distance(square, at));
        let relation = relation(scene, rank, board.own_rank(at));
        input.add(MEETING, [waits, relation, range(distance), hidden, secrecy(other)]);
        if (1..=3).contains(&relation) {
            stronger |= at.bit();
            defence = defence.min(enemy.flag.map_or(defence, |flag| scene.distance(at, flag)));
        }
        if distance <= 2 && relation <= 2 {
            let shape =
                distance - 1 + usize::from(!scene.sight(square, Bitboard::EMPTY).contains(at));
            let turns = [(own.seat, square), (enemy.seat, at)].map(|(seat, at)| {
                let (last, turns) = board.repetition().shuttle(seat);
                usize::from(turns.saturating_sub(1)) * usize::from(last.to == at)
            });
            input.add(CHASE, [waits, relation, shape, turns[0], turns[1]]);
        }
    }
    let exits = board.terrain.neighbours(square) - board.occupied();
    let (safe, hunted) =
        (exits - board.terrain.adjacent(stronger), scene.distances.within(2, square));
    input.add(ROOM, [waits, exits.len(), safe.len(), hunted.intersects(stronger).into()]);
    for at in scene.distances.within(4, square) & (friends - square.bit()) {
        let friend = board.own_rank(at);
        let kind = if friend == Rank::Spy { 0 } else { 1 + usize::from(friend >= rank) };
        input.add(FRIEND, [kind, scene.distance(square, at) - 1]);
    }
    if let Some(distance) = enemy.flag.map(|flag| scene.distance(square, flag)) {
        input.add(RAID, [role(rank), range(distance), enemy.decoys, enemy.entrances]);
        input.add(RACE, [waits, range(distance), (defence + 3).saturating_sub(distance)]);
    }
}

#[inline(always)]
fn add_piece(
    scene: &Scene,
    square: SquareIndex,
    sides @ [own, enemy]: [&Side; 2],
    input: &mut Input,
) {
    let (board, waits) = (scene.board, usize::from(own.seat != scene.seat));
    let (rank, hidden) = (board.own_rank(square), secrecy(board.piece(square)));
    input.begin_item();
    input.add(PIECE, [waits, rank.index(), hidden]);
    input.add(
        PLACE,
        [bucket(rank, [Rank::Miner, Rank::Bomb, Rank::Flag]), scene.place(own.seat, square)],
    );
    if rank.is_movable() && own.exposed.contains(square) {
        add_mover(scene, square, sides, input);
    } else if rank == Rank::Flag {
        input.add(FLAG, [own.decoys, own.entrances, enemy.census.count(Rank::Miner) as usize]);
    }
    let scouts = board.scouts() & board.side(enemy.seat);
    if !scouts.is_empty() && own.exposed.contains(square) {
        let lines = scene.sight(square, board.occupied());
        let reaches =
            |scout| (scene.sight(scout, board.occupied()) - board.occupied()).intersects(lines);
        let danger =
            if lines.intersects(scouts) { 2 } else { scouts.into_iter().any(reaches).into() };
        input.add(
            IN_SIGHT,
            [waits, bucket(rank, [Rank::Spy, Rank::Bomb, Rank::Flag]), danger, hidden],
        );
    }
}

/// Describes a board that has every rank: the pieces of the side on turn, and then the others.
#[inline(always)]
pub(in crate::stratego) fn describe(board: &Board, input: &mut Input) {
    let scene = Scene::new(board, board.turn());
    let (mover, waiter) = (Side::new(&scene, scene.seat), Side::new(&scene, scene.seat.other()));
    scene.begin([&mover.census, &waiter.census], input);
    for sides in [[&mover, &waiter], [&waiter, &mover]] {
        for square in board.side(sides[0].seat) {
            add_piece(&scene, square, sides, input);
        }
    }
}
