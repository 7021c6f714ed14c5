//! Sound setups, by simulated annealing.

use super::layout::Layout;
use super::prior::{rank_ratios, relative_row};
use super::rank::{ByRank, Rank};
use super::variant::Variant;
use crate::game::{Bitboard, Rng, Seat, SquareIndex};

/// The squares of each rank.
#[derive(Clone, Copy, PartialEq)]
struct Placement(ByRank<Bitboard>);

impl Placement {
    fn of(&self, rank: Rank) -> Bitboard {
        self.0[rank.index()]
    }

    fn ranks(&self, first: Rank, last: Rank) -> Bitboard {
        self.0[first.index()..=last.index()].iter().fold(Bitboard::EMPTY, |all, &more| all | more)
    }

    fn pieces(&self) -> impl Iterator<Item = (SquareIndex, Rank)> {
        Rank::all().flat_map(|rank| self.of(rank).into_iter().map(move |square| (square, rank)))
    }

    /// Exchanges whatever stands on two squares.
    fn swapped(self, one: SquareIndex, other: SquareIndex) -> Self {
        let both = one.bit() ^ other.bit();
        Self(
            self.0
                .map(|squares| if (squares & both).len() == 1 { squares ^ both } else { squares }),
        )
    }
}

struct SetupEvaluator {
    variant: Variant,
    seat: Seat,
    /// For each square and rank.
    log_prior: Vec<ByRank<f64>>,
    front: Bitboard,
}

impl SetupEvaluator {
    fn new(variant: Variant, seat: Seat) -> Self {
        let zone = variant.zone(seat);
        let log_prior = (variant.terrain().grid.all().into_iter())
            .map(|at| {
                if zone.contains(at) {
                    rank_ratios(variant, seat, at).map(f64::ln)
                } else {
                    [0.0; 12]
                }
            })
            .collect();
        Self {
            variant,
            seat,
            log_prior,
            front: zone - variant.back_rows(seat, variant.setup_rows() - 1),
        }
    }

    /// A layout is drawn with a chance in proportion to the exponential of this.
    fn score(&self, placement: &Placement) -> f64 {
        let prior: f64 =
            placement.pieces().map(|(at, rank)| self.log_prior[at.index()][rank.index()]).sum();
        let stuck = self.walled_in(placement).len() as f64;
        match self.variant {
            // Nobody attacks, so the pieces need only be free.
            Variant::Solo => -20.0 * stuck,
            _ => {
                1.8 * prior - 4.0 * stuck
                    + self.flag_safety(placement)
                    + self.coordination(placement)
            }
        }
    }

    /// The movable pieces that bombs and the flag keep from ever leaving.
    fn walled_in(&self, placement: &Placement) -> Bitboard {
        let (terrain, zone) = (self.variant.terrain(), self.variant.zone(self.seat));
        let open = zone - placement.ranks(Rank::Bomb, Rank::Flag);
        placement.ranks(Rank::Marshal, Rank::Spy) - terrain.flood_fill(terrain.land - zone, open)
    }

    /// The flag should be at the back behind bombs, and the bombs out of the lanes.
    fn flag_safety(&self, placement: &Placement) -> f64 {
        let (terrain, flag, bombs) =
            (self.variant.terrain(), placement.of(Rank::Flag), placement.of(Rank::Bomb));
        let Some(square) = flag.first() else { return 0.0 };
        let gaps = terrain.adjacent(flag) - bombs;
        let unavoidable = terrain.adjacent(flag).len().saturating_sub(bombs.len());
        let open = gaps - placement.ranks(Rank::Marshal, Rank::Spy);
        let lanes = self.front & terrain.adjacent(terrain.land - self.variant.zone(self.seat));
        let blocking = if self.variant.is_small() { 0 } else { (bombs & lanes).len() };
        let guards = terrain.adjacent(terrain.adjacent(flag))
            & placement.ranks(Rank::Colonel, Rank::Sergeant);
        0.7 * guards.len().min(2) as f64
            - 5.0 * relative_row(self.variant, self.seat, square) as f64
            + 1.5 * terrain.adjacent(flag).len() as f64
            - 5.0 * (gaps.len() - unavoidable) as f64
            - 2.0 * open.len() as f64
            - 3.0 * blocking as f64
    }

    /// How many of the three lanes between the lakes have a Colonel or better close behind.
    fn lanes_held(&self, placement: &Placement) -> f64 {
        let (terrain, strong) =
            (self.variant.terrain(), placement.ranks(Rank::Marshal, Rank::Colonel));
        let lane = |square| [0, 0, 0, 1, 1, 1, 1, 2, 2, 2][terrain.grid.column(square)];
        let held = strong.into_iter().fold(0u8, |lanes, square| lanes | 1 << lane(square));
        f64::from(held.count_ones())
    }

    /// The spy should stand by the General, out of the front, and the strong pieces be free to act.
    fn coordination(&self, placement: &Placement) -> f64 {
        let (terrain, spy) = (self.variant.terrain(), placement.of(Rank::Spy));
        let (marshal, general) = (placement.of(Rank::Marshal), placement.of(Rank::General));
        let escorted = terrain.adjacent(spy).intersects(general);
        let buried = placement.ranks(Rank::Marshal, Rank::Major)
            & self.variant.back_rows(self.seat, self.variant.setup_rows() - 2);
        let exposed = (spy | placement.of(Rank::Miner)) & self.front;
        let weight = if self.variant == Variant::Classic { 1.5 } else { 0.3 };
        let adjacent_leaders =
            terrain.adjacent(terrain.adjacent(marshal) | marshal).intersects(general);
        3.0 * f64::from(escorted) - 2.0 * f64::from(adjacent_leaders)
            + 3.0 * self.lanes_held(placement)
            - weight * (buried.len() + exposed.len()) as f64
    }
}

impl Layout {
    /// By simulated annealing from a random setup. Cooling stops at `floor`, which keeps the setups
    /// varied: at 1.8 each rank stands about where people put it.
    pub(super) fn annealed(variant: Variant, seat: Seat, floor: f64, rng: &mut Rng) -> Self {
        let evaluator = SetupEvaluator::new(variant, seat);
        let squares: Vec<SquareIndex> = variant.zone(seat).into_iter().collect();
        let swaps = 4 * squares.len() * squares.len();
        loop {
            let mut placement = Placement(Self::random(variant, seat, rng).by_rank(seat));
            let mut score = evaluator.score(&placement);
            for swap in 0..swaps {
                let temperature = (4.0 - 4.0 * swap as f64 / swaps as f64).max(floor);
                let [one, other] = [(); 2].map(|()| squares[rng.below(squares.len())]);
                let next = placement.swapped(one, other);
                let next_score = if next == placement { score } else { evaluator.score(&next) };
                let is_legal = next.of(Rank::Flag).intersects(variant.flag_zone(seat));
                if is_legal && rng.unit() < ((next_score - score) / temperature).exp() {
                    (placement, score) = (next, next_score);
                }
            }
            if let Ok(layout) = Self::from_placed(variant, seat, placement.pieces()) {
                return layout;
            }
        }
    }

    /// With the strongest ranks, where the army leaves a choice.
    pub(super) fn promoted(&self, seat: Seat) -> Self {
        let army = self.variant().army();
        let strongest = |rank| army.iter().find(|it| it.contains(rank)).map_or(rank, |it| it.first);
        let pieces = self.placed(seat).map(|(square, rank)| (square, strongest(rank)));
        Self::from_placed(self.variant(), seat, pieces).unwrap_or(*self)
    }
}
