//! The search context: all that is worked out once, before the first node.

use super::combat::{CombatModel, EnemyPiece, OwnPiece};
use super::combat_table::{CombatTable, Matchup};
use super::flag_zone::{FlagAttackers, FlagZone};
use super::material::Material;
use super::position::{SearchPosition, THEM, US};
use super::weights::Weights;
use crate::game::{Bitboard, Seat, SquareIndex};
use crate::stratego::belief::Beliefs;
use crate::stratego::board::Board;
use crate::stratego::distance::DistanceTable;
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;
use crate::stratego::terrain::Terrain;
use crate::stratego::view::View;

pub(super) struct SearchContext<'a> {
    pub board: &'a Board,
    pub seat: Seat,
    pub weights: &'a Weights,
    pub terrain: &'static Terrain,
    pub distances: &'static DistanceTable,
    pub material: Material,
    pub flag_zone: FlagZone,
    pub position: SearchPosition,
    /// A known piece of each rank, then each enemy on the board.
    pub enemies: Vec<EnemyPiece>,
    combat: CombatTable,
    /// Where our flag and spy stand, which any scout can take.
    pub scout_targets: Bitboard,
    pub flag_attackers: FlagAttackers,
}

impl<'a> SearchContext<'a> {
    pub fn new(view: &'a View, beliefs: &Beliefs, weights: &'a Weights) -> Self {
        let (board, seat) = (&view.board, view.seat);
        let material = Material::new(board, seat, beliefs, weights);
        let mut context = Self {
            board,
            seat,
            weights,
            terrain: board.terrain,
            distances: DistanceTable::of(board.rules.variant),
            material,
            flag_zone: FlagZone::new(board, seat, material.lead, weights),
            position: SearchPosition {
                sides: [board.side(seat), board.side(seat.other())],
                movable: board.movable(seat),
                kinds: [0; SquareIndex::LIMIT],
                risk_counted: Bitboard::EMPTY,
                shuttles: [seat, seat.other()].map(|side| board.repetition().shuttle(side)),
                hash: 0,
            },
            enemies: Rank::all().map(EnemyPiece::known).collect(),
            combat: CombatTable::default(),
            flag_attackers: FlagAttackers::default(),
            scout_targets: board.select(seat, |p| matches!(p.rank, Some(Rank::Flag | Rank::Spy))),
        };
        for square in board.side(seat) {
            context.position.kinds[square.index()] =
                OwnPiece::new(view.board.own_rank(square), board.piece(square)).0;
        }
        board.side(seat.other()).into_iter().for_each(|square| context.add_enemy(square, beliefs));
        context.combat =
            CombatTable::new(&context.combat_model(), &context.own_pieces(), &context.enemies);
        context.flag_attackers = FlagAttackers::among(&context.enemies);
        context
    }

    fn add_enemy(&mut self, square: SquareIndex, beliefs: &Beliefs) {
        let piece = self.board.piece(square);
        let flag_within = |radius| -> f64 {
            let others =
                (self.distances.within(radius, square) & self.position.sides[THEM]) - square.bit();
            others.into_iter().map(|other| beliefs.at(other)[Rank::Flag.index()]).sum()
        };
        let shields_flag =
            if piece.moved { 0.0 } else { 0.8 * flag_within(1) + 0.2 * flag_within(2) };
        let mut enemy = EnemyPiece {
            chances: beliefs.at(square).map(|chance| chance as f32),
            hidden: piece.rank.is_none(),
            bounty: self
                .flag_zone
                .greatest_threat(square)
                .map(|threat| threat * self.weights.bounty),
        };
        enemy.bounty[Rank::Bomb.index()] = self.weights.dig * shields_flag as f32;
        if enemy.chance(Rank::is_movable) > 0.6 {
            self.position.movable |= square.bit();
        }
        self.position.kinds[square.index()] = self.enemies.len() as u8;
        self.enemies.push(enemy);
    }

    fn own_pieces(&self) -> Vec<OwnPiece> {
        self.position.sides[US].into_iter().map(|square| self.position.own(square)).collect()
    }

    pub fn combat_model(&self) -> CombatModel<'_> {
        CombatModel::new(self.board.rules.variant, &self.material, &self.own_pieces(), self.weights)
    }

    #[inline]
    pub fn matchup(&self, own: OwnPiece, enemy: usize) -> &Matchup {
        self.combat.matchup(own, enemy)
    }

    /// Whether `side` gains by striking `victim` with `attacker`. If `far`, it must gain much.
    #[inline]
    pub fn would_strike(
        &self,
        position: &SearchPosition,
        side: usize,
        attacker: SquareIndex,
        victim: SquareIndex,
        far: bool,
    ) -> bool {
        self.combat.gains(side, position.kind(attacker), position.kind(victim), far)
    }

    /// The move, if any, that the two-squares rule forbids `side`.
    #[inline]
    pub fn forbidden(&self, position: &SearchPosition, side: usize) -> Option<RawMove> {
        let ((last, shuttled), most) = (position.shuttles[side], self.board.rules.two_squares);
        (most != 0 && shuttled >= most).then_some(last.reversed())
    }

    /// The chance that the piece on `square`, of either side, is a flag.
    pub fn flag_chance(&self, position: &SearchPosition, square: SquareIndex) -> f32 {
        if position.sides[THEM].contains(square) {
            self.enemies[position.kind(square)].chances[Rank::Flag.index()]
        } else {
            f32::from(
                position.sides[US].contains(square) && position.own(square).rank() == Rank::Flag,
            )
        }
    }
}
