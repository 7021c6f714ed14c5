//! Checking a diagram, and making the board that a game starts from.

use std::iter;

use super::board::Board;
use super::casualty::Casualty;
use super::consistency::contradiction;
use super::diagram::Diagram;
use super::piece::{Piece, PieceState};
use super::piece_counts::PieceCounts;
use super::rank::Rank;
use super::variant::{RankGroup, colour};
use crate::game::{Bitboard, Code, Result, Seat};

impl Diagram {
    /// The board of a seat, or with `None` the referee's.
    pub(super) fn board(&self, holder: Option<Seat>) -> Result<Board> {
        let (mut pieces, mut taken) = (Vec::new(), Bitboard::EMPTY);
        for piece in &self.pieces {
            let state = self.placed(*piece, holder)?;
            if taken.contains(state.home) {
                return Err(Code::BadArgument.because(format!("{} has two pieces", piece.square)));
            }
            taken |= state.home.bit();
            pieces.push((piece.seat, state));
        }
        let mut captured = self.captured.clone().unwrap_or_default();
        for seat in Seat::BOTH {
            // Each `X` keeps its place in the order of the captures.
            let mut unlisted = self.unlisted(seat, holder)?.into_iter().map(|it| (seat, it));
            let unknown = captured.iter_mut().filter(|it| **it == (seat, Casualty::Unknown));
            unknown.zip(&mut unlisted).for_each(|(entry, casualty)| *entry = casualty);
            captured.extend(unlisted);
        }
        if captured.iter().filter(|(_, it)| it.rank() == Some(Rank::Flag)).count() > 1 {
            return contradiction("both flags are captured, but a game ends with the first".into());
        }
        let usual = holder.filter(|_| !self.rules.is_solo()).unwrap_or(self.rules.first);
        let turn = self.turn.unwrap_or(usual);
        if self.rules.is_solo() && turn != Seat::One {
            return contradiction("in solo only RED moves, so turn must be 1".into());
        }
        let board = Board::at(self.rules, pieces, &captured, turn);
        for counts in Seat::BOTH.map(|seat| PieceCounts::of(&board, seat)) {
            if let Some(inconsistency) = counts.inconsistency() {
                let cause = counts.explain(inconsistency);
                return contradiction(format!("so many hidden pieces cannot have moved: {cause}"));
            }
        }
        Ok(board)
    }

    /// Checks what concerns one piece alone.
    fn placed(&self, piece: Piece, holder: Option<Seat>) -> Result<PieceState> {
        let (variant, Piece { seat, square, rank, .. }) = (self.rules.variant, piece);
        let home =
            variant.terrain().grid.locate(square).map_err(|it| it.recoded(Code::BadArgument))?;
        let is_enemy = holder == Some(seat.other());
        let moved = piece.moved || !self.rules.zone(seat).contains(home);
        let name =
            format_args!("{}'s {} on {square}", colour(seat), rank.map_or("piece", Rank::name));
        let how = if piece.moved { "is given as moved" } else { "is off its setup rows" };
        match rank {
            _ if !variant.terrain().land.contains(home) => {
                contradiction(format!("{name} is in a lake"))
            }
            None if !is_enemy => Err(Code::BadArgument.because(format!(
                "{name} needs its rank: X is only for a seat's enemy, after new with seat="
            ))),
            None if piece.shown => {
                contradiction(format!("{name} is given as shown, so it needs its rank"))
            }
            Some(rank) if moved && !rank.is_movable() => {
                contradiction(format!("{name} {how}, but it cannot move"))
            }
            Some(Rank::Flag) if !self.rules.flag_zone(seat).contains(home) => {
                contradiction(format!("{name} must stand on the back row"))
            }
            _ if moved && self.rules.is_solo() && seat == Seat::Two => {
                contradiction(format!("{name} {how}, but in solo BLUE never moves"))
            }
            _ => Ok(PieceState {
                home,
                rank,
                moved,
                shown: piece.shown || is_enemy && rank.is_some(),
            }),
        }
    }

    /// What is left of each part of the army of `seat`, without the ranks that are given.
    fn unaccounted(&self, seat: Seat) -> Result<Vec<RankGroup>> {
        let (variant, side) = (self.rules.variant, colour(seat));
        let pieces = self.pieces.iter().filter(|piece| piece.seat == seat);
        let on_board = pieces.filter_map(|piece| Some((piece.rank?, Some(piece.square))));
        let listed = self.captured.iter().flatten().filter(|&&(owner, _)| owner == seat);
        let mut left = variant.army().to_vec();
        for (rank, square) in
            on_board.chain(listed.filter_map(|(_, it)| Some((it.counts_as()?, None))))
        {
            let place =
                square.map_or("among the captured".to_owned(), |square| format!("on {square}"));
            let piece = format!("{side}'s {} {place}", rank.name());
            match left.iter_mut().zip(variant.army()).find(|(group, _)| group.contains(rank)) {
                Some((group, _)) if group.count > 0 => group.count -= 1,
                Some((_, whole)) => {
                    let (count, label) = (whole.count, whole.long_label());
                    return contradiction(format!(
                        "{piece} is one too many: a {variant} army has {count} of rank {label}"
                    ));
                }
                None => return contradiction(format!("{piece} is in no {variant} army")),
            }
        }
        Ok(left)
    }

    /// The captured pieces of `seat` whose ranks are not listed, as far as they follow from the army.
    fn unlisted(&self, seat: Seat, holder: Option<Seat>) -> Result<Vec<Casualty>> {
        let (variant, side) = (self.rules.variant, colour(seat));
        let pieces = || self.pieces.iter().filter(move |piece| piece.seat == seat);
        let hidden = pieces().filter(|piece| piece.rank.is_none()).count();
        let left = self.unaccounted(seat)?;
        let each = left
            .iter()
            .zip(variant.army())
            .flat_map(|(left, &whole)| iter::repeat_n(whole, left.count()));
        let (flags, mut pool): (Vec<_>, Vec<_>) =
            each.partition(|group| group.contains(Rank::Flag));
        let Some(others) = hidden.checked_sub(flags.len()) else {
            return contradiction(format!("{side} has no Flag on the board"));
        };
        let listed = self.captured.iter().flatten().filter(|&&(owner, _)| owner == seat).count();
        let (found, size) = (pieces().count(), variant.army_size());
        // A seat need not list its own losses.
        let is_whole = self.captured.is_some() && (listed > 0 || holder != Some(seat));
        if found + listed > size || is_whole && found + listed < size {
            let missing = pool.first().filter(|_| others == 0 && found + listed < size);
            let missing =
                missing.map(|group| format!(", so one of rank {} is missing", group.long_label()));
            return contradiction(format!(
                "{side} has {found} pieces on the board and {listed} captured, but a {variant} army \
                 has {size}{}",
                missing.unwrap_or_default()
            ));
        }
        let follows = others == 0 || pool.iter().all(|group| *group == pool[0]);
        pool.truncate(pool.len() - others);
        Ok(pool
            .into_iter()
            .map(|group| if follows { Casualty::of(group) } else { Casualty::Unknown })
            .collect())
    }
}
