//! Strong setups: a random walk over layouts that lingers on the sound ones.

use super::belief::habits::{advance, liking};
use super::layout::Layout;
use super::rank::{ByRank, Rank};
use super::rules::Variant;
use crate::game::{Bitboard, Rng, Seat, SquareIndex};

/// The squares of each rank.
#[derive(Clone, Copy)]
struct Draft(ByRank<Bitboard>);

impl Draft {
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

struct Judge {
    variant: Variant,
    seat: Seat,
    /// The logarithm of people's liking for each rank on each square.
    habits: Vec<ByRank<f64>>,
    front: Bitboard,
}

impl Judge {
    fn new(variant: Variant, seat: Seat) -> Self {
        let zone = variant.zone(seat);
        let habits =
            (variant.terrain().grid.all().into_iter())
                .map(|at| {
                    if zone.contains(at) {
                        liking(variant, seat, at).map(f64::ln)
                    } else {
                        [0.0; 12]
                    }
                })
                .collect();
        Self { variant, seat, habits, front: zone - variant.rear(seat, variant.setup_rows() - 1) }
    }

    /// A layout is drawn with a chance in proportion to the exponential of this.
    fn merit(&self, draft: &Draft) -> f64 {
        let habit: f64 =
            draft.pieces().map(|(at, rank)| self.habits[at.index()][rank.index()]).sum();
        let stuck = self.walled_in(draft).len() as f64;
        match self.variant {
            // Nobody attacks, so the pieces need only be free.
            Variant::Solo => -20.0 * stuck,
            _ => 1.8 * habit - 4.0 * stuck + self.shelter(draft) + self.teamwork(draft),
        }
    }

    /// The mobile pieces that bombs and the flag keep from ever leaving.
    fn walled_in(&self, draft: &Draft) -> Bitboard {
        let (terrain, zone) = (self.variant.terrain(), self.variant.zone(self.seat));
        let open = zone - draft.ranks(Rank::Bomb, Rank::Flag);
        draft.ranks(Rank::Marshal, Rank::Spy) - terrain.flood(terrain.land - zone, open)
    }

    /// The flag should be at the back behind bombs, and the bombs out of the lanes.
    fn shelter(&self, draft: &Draft) -> f64 {
        let (terrain, flag, bombs) =
            (self.variant.terrain(), draft.of(Rank::Flag), draft.of(Rank::Bomb));
        let Some(square) = flag.first() else { return 0.0 };
        let gaps = terrain.around(flag) - bombs;
        let unavoidable = terrain.around(flag).len().saturating_sub(bombs.len());
        let open = gaps - draft.ranks(Rank::Marshal, Rank::Spy);
        let lanes = self.front & terrain.around(terrain.land - self.variant.zone(self.seat));
        let blocking = if self.variant.is_small() { 0 } else { (bombs & lanes).len() };
        let keepers =
            terrain.around(terrain.around(flag)) & draft.ranks(Rank::Colonel, Rank::Sergeant);
        0.7 * keepers.len().min(2) as f64 - 5.0 * advance(self.variant, self.seat, square) as f64
            + 1.5 * terrain.around(flag).len() as f64
            - 5.0 * (gaps.len() - unavoidable) as f64
            - 2.0 * open.len() as f64
            - 3.0 * blocking as f64
    }

    /// How many of the three lanes between the lakes have a Colonel or better close behind.
    fn lanes_held(&self, draft: &Draft) -> f64 {
        let (terrain, strong) = (self.variant.terrain(), draft.ranks(Rank::Marshal, Rank::Colonel));
        let lane = |square| [0, 0, 0, 1, 1, 1, 1, 2, 2, 2][terrain.grid.column(square)];
        let held = strong.into_iter().fold(0u8, |lanes, square| lanes | 1 << lane(square));
        f64::from(held.count_ones())
    }

    /// The spy should stand by the General, out of the front, and the strong pieces be free to act.
    fn teamwork(&self, draft: &Draft) -> f64 {
        let (terrain, spy) = (self.variant.terrain(), draft.of(Rank::Spy));
        let (marshal, general) = (draft.of(Rank::Marshal), draft.of(Rank::General));
        let escorted = terrain.around(spy).intersects(general);
        let buried = draft.ranks(Rank::Marshal, Rank::Major)
            & self.variant.rear(self.seat, self.variant.setup_rows() - 2);
        let exposed = (spy | draft.of(Rank::Miner)) & self.front;
        let weight = if self.variant == Variant::Classic { 1.5 } else { 0.3 };
        let huddled = terrain.around(terrain.around(marshal) | marshal).intersects(general);
        3.0 * f64::from(escorted) - 2.0 * f64::from(huddled) + 3.0 * self.lanes_held(draft)
            - weight * (buried.len() + exposed.len()) as f64
    }
}

/// Metropolis sampling from a random deal, cooled so that it can leave a poor start.
pub(crate) fn deploy(variant: Variant, seat: Seat, rng: &mut Rng) -> Layout {
    let judge = Judge::new(variant, seat);
    let squares: Vec<SquareIndex> = variant.zone(seat).into_iter().collect();
    let swaps = 4 * squares.len() * squares.len();
    loop {
        let dealt = Layout::deal(variant, seat, rng);
        let mut draft =
            Draft(std::array::from_fn(|index| dealt.squares(|rank| rank.index() == index)));
        let mut merit = judge.merit(&draft);
        for swap in 0..swaps {
            let heat = (4.0 - 4.0 * swap as f64 / swaps as f64).max(1.0);
            let [one, other] = [(); 2].map(|()| squares[rng.below(squares.len())]);
            let next = draft.swapped(one, other);
            let next_merit = judge.merit(&next);
            let is_legal = next.of(Rank::Flag).intersects(variant.flag_zone(seat));
            if is_legal && rng.unit() < ((next_merit - merit) / heat).exp() {
                (draft, merit) = (next, next_merit);
            }
        }
        if let Ok(layout) = Layout::new(variant, seat, draft.pieces().collect()) {
            return layout;
        }
    }
}
