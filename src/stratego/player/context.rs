//! All that is worked out once before a search, and what a single strike is worth in it.

use super::duels::{Branch, Duel, Foe, Holder, Own, Umpire};
use super::field::{Field, THEM, US};
use super::fort::Fort;
use super::geometry::Geometry;
use super::siege::Raiders;
use super::weights::Weights;
use super::worth::Worth;
use crate::game::{Bitboard, Seat, SquareIndex};
use crate::stratego::belief::{BeliefModel, Beliefs};
use crate::stratego::board::Board;
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;
use crate::stratego::terrain::Terrain;
use crate::stratego::view::View;

/// The gains that are worth a step, and a longer walk.
const TEMPTATIONS: [f32; 2] = [1.5, 7.0];

/// Our strike on a foe, and its strike on us.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Pairing {
    pub attack: Duel,
    pub threat: Duel,
    /// The expected loss to the foe as a scout from afar.
    snipe: f32,
}

pub(super) struct Scene<'a> {
    pub board: &'a Board,
    pub seat: Seat,
    pub weights: &'a Weights,
    pub terrain: &'static Terrain,
    pub geometry: &'static Geometry,
    pub worth: Worth,
    pub fort: Fort,
    pub field: Field,
    /// A known piece of each rank, then each enemy on the board.
    pub foes: Vec<Foe>,
    pairings: Vec<[Pairing; Own::COUNT]>,
    /// By temptation, side and kind: the kinds of the other side that it would like to strike.
    prey: [[[u64; 64]; 2]; 2],
    /// Where our flag and spy stand, which any scout can take.
    fragile: Bitboard,
    pub raiders: Raiders,
}

impl<'a> Scene<'a> {
    pub fn new(view: &'a View, model: BeliefModel, weights: &'a Weights) -> Self {
        let (board, seat) = (&view.board, view.seat);
        let beliefs = Beliefs::of(board, seat.other(), model);
        let worth = Worth::new(board, seat, &beliefs, weights);
        let mut scene = Self {
            board,
            seat,
            weights,
            terrain: board.terrain,
            geometry: Geometry::of(board.rules.variant),
            worth,
            fort: Fort::new(board, seat, worth.lead, weights),
            field: Field {
                sides: [board.side(seat), board.side(seat.other())],
                movable: board.movable(seat),
                kinds: [0; SquareIndex::LIMIT],
                risked: Bitboard::EMPTY,
                shuttles: [seat, seat.other()].map(|side| board.repetition().shuttle(side)),
                hash: 0,
            },
            foes: Rank::all().map(Foe::known).collect(),
            pairings: Vec::new(),
            raiders: Raiders::default(),
            prey: [[[0; 64]; 2]; 2],
            fragile: board.select(seat, |p| matches!(p.rank, Some(Rank::Flag | Rank::Spy))),
        };
        for square in board.side(seat) {
            scene.field.kinds[square.index()] =
                Own::new(view.board.own_rank(square), board.piece(square)).0;
        }
        board.side(seat.other()).into_iter().for_each(|square| scene.add_foe(square, &beliefs));
        scene.pair_all();
        scene.raiders = Raiders::among(&scene.foes);
        scene
    }

    fn add_foe(&mut self, square: SquareIndex, beliefs: &Beliefs) {
        let piece = self.board.piece(square);
        let flag_within = |radius| -> f64 {
            let others =
                (self.geometry.within(radius, square) & self.field.sides[THEM]) - square.bit();
            others.into_iter().map(|other| beliefs.at(other)[Rank::Flag.index()]).sum()
        };
        let cover = if piece.moved { 0.0 } else { 0.8 * flag_within(1) + 0.2 * flag_within(2) };
        let mut foe = Foe {
            chances: beliefs.at(square).map(|chance| chance as f32),
            hidden: piece.rank.is_none(),
            bounty: self.fort.greatest_menace(square).map(|menace| menace * self.weights.bounty),
        };
        foe.bounty[Rank::Bomb.index()] = self.weights.dig * cover as f32;
        if foe.chance(Rank::is_movable) > 0.6 {
            self.field.movable |= square.bit();
        }
        self.field.kinds[square.index()] = self.foes.len() as u8;
        self.foes.push(foe);
    }

    pub fn umpire(&self) -> Umpire<'_> {
        let own: Vec<Own> = self.field.sides[US].into_iter().map(|at| self.field.own(at)).collect();
        Umpire::new(self.board.rules.variant, &self.worth, &own, self.weights)
    }

    fn pair_all(&mut self) {
        let mut needed = [false; Own::COUNT];
        for own in self.field.sides[US].into_iter().map(|square| self.field.own(square)) {
            [own, own.moved(), own.shown()]
                .iter()
                .for_each(|own| needed[usize::from(own.0)] = true);
        }
        let umpire = self.umpire();
        let pair = |own: Own, foe: &Foe| Pairing {
            attack: if own.rank().is_movable() { umpire.attack(own, foe) } else { Duel::default() },
            threat: umpire.threat(own, foe),
            snipe: umpire.raid(own, foe, Rank::Scout).map_or(0.0, |end| end.chance * end.gain),
        };
        let row = |foe| {
            std::array::from_fn(|own| {
                if needed[own] { pair(Own(own as u8), foe) } else { Pairing::default() }
            })
        };
        self.pairings = self.foes.iter().map(row).collect();
        for (foe, row) in self.pairings.iter().enumerate() {
            for (own, pairing) in row.iter().enumerate() {
                for (prey, least) in self.prey.iter_mut().zip(TEMPTATIONS) {
                    prey[US][own] |= u64::from(pairing.attack.mean > least) << foe;
                    prey[THEM][foe] |= u64::from(pairing.threat.mean < -least) << own;
                }
            }
        }
    }

    #[inline]
    pub fn pairing(&self, own: Own, foe: usize) -> &Pairing {
        &self.pairings[foe][usize::from(own.0)]
    }

    /// Whether the piece of `side` on `hunter` gains by striking the one on `prey`: much, if `far`.
    #[inline]
    pub fn wants(
        &self,
        field: &Field,
        side: usize,
        hunter: SquareIndex,
        prey: SquareIndex,
        far: bool,
    ) -> bool {
        self.prey[usize::from(far)][side][field.kind(hunter) % 64] >> field.kind(prey) & 1 == 1
    }

    /// The move, if any, that the two-squares rule forbids `side`.
    #[inline]
    pub fn banned(&self, field: &Field, side: usize) -> Option<RawMove> {
        let ((last, shuttled), most) = (field.shuttles[side], self.board.rules.two_squares);
        (most != 0 && shuttled >= most).then_some(last.reversed())
    }

    /// The chance that the piece on `square`, of either side, is a flag.
    pub fn flag_chance(&self, field: &Field, square: SquareIndex) -> f32 {
        if field.sides[THEM].contains(square) {
            self.foes[field.kind(square)].chances[Rank::Flag.index()]
        } else {
            f32::from(field.sides[US].contains(square) && field.own(square).rank() == Rank::Flag)
        }
    }

    /// What the exchange on `played.to` goes on to bring, once our strike has ended in `branch`.
    pub fn sequel(&self, field: &Field, own: Own, played: RawMove, branch: &Branch) -> f32 {
        match branch.holder {
            Holder::Own => self.risk(field, own.shown(), played.to, played.from.bit()),
            _ => 0.0,
        }
    }

    /// The expected gain of our strike, with the exchange that follows.
    pub fn attack_value(&self, field: &Field, own: Own, played: RawMove) -> f32 {
        let duel = &self.pairing(own, field.kind(played.to)).attack;
        let sequels = duel.branches().iter().map(|b| b.chance * self.sequel(field, own, played, b));
        duel.mean + sequels.sum::<f32>()
    }

    /// The expected gain, at most 0, of the chance that the foe on `played.from` strikes `own`.
    /// The pieces on `gone` have left their squares.
    fn raid_value(&self, field: &Field, own: Own, played: RawMove, gone: Bitboard) -> f32 {
        let (duel, gone) =
            (&self.pairing(own, field.kind(played.from)).threat, gone | played.from.bit());
        let value = |branch: &Branch| match branch.holder {
            Holder::Enemy(rank) if own.rank() != Rank::Flag => {
                branch.gain + self.revenge(field, rank, played.to, gone)
            }
            _ => branch.gain,
        };
        duel.branches().iter().map(|branch| branch.chance * value(branch).min(0.0)).sum()
    }

    /// The expected gain, at most 0, from all the enemies that could strike `own` on `to`.
    pub fn risk(&self, field: &Field, own: Own, to: SquareIndex, gone: Bitboard) -> f32 {
        let (mut risk, mut spared) = (0.0, 1.0);
        let mut worst: f32 = 0.0;
        for from in (self.terrain.neighbours(to) & field.sides[THEM]) - gone {
            let threat = &self.pairing(own, field.kind(from)).threat;
            if threat.mean < 0.0 && self.banned(field, THEM) != Some(RawMove { from, to }) {
                let value = self.raid_value(field, own, RawMove { from, to }, gone);
                (risk, worst) = (risk + spared * value, worst.min(value));
                spared *= 1.0 - threat.defeat;
            }
        }
        worst.min(risk)
    }

    /// What we gain from an enemy of `rank` that has just taken `to`.
    fn revenge(&self, field: &Field, rank: Rank, to: SquareIndex, gone: Bitboard) -> f32 {
        let mut best = if self.fort.gate_squares.contains(to) { -self.fort.breach } else { 0.0 };
        for from in (self.terrain.neighbours(to) & field.sides[US] & field.movable) - gone {
            let own = field.own(from);
            if let [branch] = self.pairing(own, rank.index()).attack.branches()
                && branch.gain > best
            {
                best = best.max(match branch.holder {
                    Holder::Own => {
                        branch.gain + self.risk(field, own.shown(), to, gone | from.bit())
                    }
                    Holder::Nobody => branch.gain,
                    Holder::Enemy(_) => best,
                });
            }
        }
        best
    }

    /// The worst that an enemy scout can do from afar, and to whom.
    pub fn snipe(&self, field: &Field) -> (f32, Bitboard) {
        let (mut worst, empty) = ((0.0, Bitboard::EMPTY), !field.occupied());
        let spy_moved = self.terrain.adjacent(self.fragile - field.sides[US]);
        for square in ((self.fragile | spy_moved) & field.sides[US]) - field.risked {
            let own = field.own(square);
            if matches!(own.rank(), Rank::Flag | Rank::Spy)
                && self.terrain.neighbours(square).intersects(empty)
            {
                for from in self.terrain.slides(square, empty) & field.sides[THEM] {
                    let value = self.pairing(own, field.kind(from)).snipe;
                    if value < worst.0 {
                        worst = (value, square.bit());
                    }
                }
            }
        }
        worst
    }
}
