//! The board: bitboards and a mailbox, with make and unmake.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::casualty::Casualty;
use super::moves::{Ply, RawMove};
use super::outcome::{Strike, StrikeResult};
use super::piece::{Piece, PieceState};
use super::rank::{ByRank, Rank};
use super::repetition::RepetitionState;
use super::rules::Rules;
use super::terrain::Terrain;
use crate::game::{Bitboard, Ending, Reason, Seat, Square, SquareIndex};

/// A move that was played, with all that it overwrote.
#[derive(Debug, Clone, Copy)]
pub(super) struct HistoryEntry {
    pub seat: Seat,
    pub played: RawMove,
    pub strike: Option<Strike>,
    pub mover: PieceState,
    /// The piece that was struck; without a strike it means nothing.
    pub target: PieceState,
    pub repetition: RepetitionState,
}

/// A game in progress. The referee's board has every rank, and a seat's only those it has seen.
#[derive(Debug, Clone)]
pub(super) struct Board {
    pub rules: Rules,
    pub terrain: &'static Terrain,
    turn: Seat,
    sides: [Bitboard; 2],
    /// The pieces that are known to be able to move, and those known to be scouts.
    movable: Bitboard,
    scouts: Bitboard,
    /// Only the entries of occupied squares mean anything.
    mailbox: [PieceState; SquareIndex::LIMIT],
    captured: [ByRank<u8>; 2],
    /// If the game starts from a position: the pieces that had been captured by then.
    opening: Option<Arc<[(Seat, Casualty)]>>,
    repetition: RepetitionState,
    history: Vec<HistoryEntry>,
    /// The ply at which the flag or a limit ends the game. Only a strike changes it.
    last_ply: usize,
}

/// The same rules, pieces and moves.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.turn, &self.opening) == (other.rules, other.turn, &other.opening)
            && Seat::BOTH.into_iter().all(|seat| self.pieces(seat).eq(other.pieces(seat)))
            && self.plies().eq(other.plies())
    }
}

impl Eq for Board {}

impl Board {
    pub fn empty(rules: Rules) -> Self {
        Self {
            rules,
            terrain: rules.variant.terrain(),
            turn: rules.first,
            sides: [Bitboard::EMPTY; 2],
            movable: Bitboard::EMPTY,
            scouts: Bitboard::EMPTY,
            mailbox: [PieceState::default(); SquareIndex::LIMIT],
            captured: [[0; Rank::COUNT]; 2],
            opening: None,
            repetition: RepetitionState::default(),
            history: Vec::new(),
            last_ply: rules.draw_ply(0),
        }
    }

    /// A game that starts from a position, unchecked.
    pub fn at(
        rules: Rules,
        pieces: impl IntoIterator<Item = (Seat, PieceState)>,
        captured: &[(Seat, Casualty)],
        turn: Seat,
    ) -> Self {
        let mut board = Self { turn, opening: Some(captured.into()), ..Self::empty(rules) };
        pieces.into_iter().for_each(|(seat, piece)| board.put(seat, piece.home, piece));
        for (seat, rank) in captured.iter().filter_map(|(seat, it)| Some((seat, it.rank()?))) {
            board.captured[seat.index()][rank.index()] += 1;
        }
        if board.flag_taker().is_some() {
            board.last_ply = 0;
        }
        board
    }

    /// Forgets the ranks of `seat` that have not been shown, before the first move.
    pub fn hide(&mut self, seat: Seat) {
        for square in self.side(seat) {
            let piece = self.piece(square);
            self.remove(seat, square);
            self.put(seat, square, PieceState { rank: piece.shown_rank(), ..piece });
        }
    }

    /// Gives a hidden piece of `seat` a rank, for a search in one of the possible worlds.
    pub fn assume(&mut self, seat: Seat, square: SquareIndex, rank: Rank) {
        self.put(seat, square, PieceState { rank: Some(rank), ..self.piece(square) });
    }

    /// The plies until a limit draws the game, unless there is a strike.
    pub fn plies_left(&self) -> usize {
        self.last_ply.saturating_sub(self.history.len())
    }

    pub fn starts_from_position(&self) -> bool {
        self.opening.is_some()
    }

    /// The pieces that had been captured before ply 0.
    pub fn early_casualties(&self) -> impl Iterator<Item = (Seat, Casualty)> {
        self.opening.iter().flat_map(|captured| captured.iter().copied())
    }

    /// Every captured piece, in order. In a tie the attacker is first.
    pub fn casualties(&self) -> impl Iterator<Item = (Seat, Casualty)> {
        let strikes = self.history.iter().filter_map(|entry| Some((entry.seat, entry.strike?)));
        self.early_casualties().chain(strikes.flat_map(|(seat, strike)| {
            let attacker = strike.result.captures_attacker().then_some((seat, strike.attacker));
            let defender =
                strike.result.captures_defender().then_some((seat.other(), strike.defender));
            attacker.into_iter().chain(defender).map(|(seat, rank)| (seat, Casualty::Rank(rank)))
        }))
    }

    /// Replaces one side's pieces, before the first move.
    pub fn set_up(
        &mut self,
        seat: Seat,
        pieces: impl Iterator<Item = (SquareIndex, Option<Rank>)>,
    ) {
        self.side(seat).into_iter().for_each(|square| self.remove(seat, square));
        for (home, rank) in pieces {
            self.put(seat, home, PieceState { home, rank, moved: false, shown: false });
        }
    }

    /// This board with the pieces of `seat` as `other` knows them, for play from here on.
    pub fn merged(&self, seat: Seat, other: &Self) -> Self {
        let mut merged = self.clone();
        other
            .side(seat)
            .into_iter()
            .for_each(|square| merged.put(seat, square, other.piece(square)));
        merged
    }

    /// The board as it was at ply 0.
    pub fn rewound(&self) -> Self {
        let mut start = self.clone();
        while start.undo().is_some() {}
        start
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    pub fn side(&self, seat: Seat) -> Bitboard {
        self.sides[seat.index()]
    }

    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    pub fn movable(&self, seat: Seat) -> Bitboard {
        self.side(seat) & self.movable
    }

    pub fn scouts(&self) -> Bitboard {
        self.scouts
    }

    pub fn owner(&self, square: SquareIndex) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.side(seat).contains(square))
    }

    /// The piece on an occupied square.
    pub fn piece(&self, square: SquareIndex) -> PieceState {
        self.mailbox[square.index()]
    }

    /// The rank of a piece that belongs to whoever holds this board.
    pub fn own_rank(&self, square: SquareIndex) -> Rank {
        self.piece(square).rank.expect("a seat knows its own pieces")
    }

    /// The squares of `seat` whose pieces are `wanted`.
    pub fn select(&self, seat: Seat, wanted: impl Fn(PieceState) -> bool) -> Bitboard {
        self.side(seat).into_iter().filter(|&square| wanted(self.piece(square))).collect()
    }

    /// How many pieces of each rank `seat` has lost.
    pub fn captured_counts(&self, seat: Seat) -> &ByRank<u8> {
        &self.captured[seat.index()]
    }

    pub fn repetition(&self) -> &RepetitionState {
        &self.repetition
    }

    pub fn history(&self) -> &[HistoryEntry] {
        &self.history
    }

    pub fn is_slide(&self, played: RawMove) -> bool {
        !self.terrain.neighbours(played.from).contains(played.to)
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let index = self.terrain.grid.find(square)?;
        let (seat, PieceState { home, rank, moved, shown }) =
            (self.owner(index)?, self.piece(index));
        Some(Piece { seat, square, home: self.terrain.named(home), rank, moved, shown })
    }

    pub fn pieces(&self, seat: Seat) -> impl Iterator<Item = Piece> {
        self.terrain.printed_names(self.side(seat)).filter_map(|square| self.piece_at(square))
    }

    pub fn captured(&self, seat: Seat) -> impl Iterator<Item = Rank> + use<> {
        let counts = *self.captured_counts(seat);
        Rank::all().flat_map(move |rank| std::iter::repeat_n(rank, counts[rank.index()].into()))
    }

    pub fn plies(&self) -> impl DoubleEndedIterator<Item = Ply> + ExactSizeIterator {
        self.history.iter().map(|&HistoryEntry { seat, played, strike, .. }| Ply {
            seat,
            played: self.terrain.named_move(played),
            outcome: strike.into(),
        })
    }

    /// `the Major on D1`, or `the piece on D1`.
    pub fn describe(&self, square: SquareIndex) -> String {
        let kind = self.piece(square).rank.map_or("piece", Rank::name);
        format!("the {kind} on {}", self.terrain.named(square))
    }

    /// The ending by the flag or by a limit, which both sides see alike.
    #[inline]
    pub fn public_ending(&self) -> Option<Ending> {
        (self.history.len() >= self.last_ply).then(|| {
            self.flag_taker()
                .map_or(Ending::draw(Reason::Limit), |seat| Ending::win(seat, Reason::Flag))
        })
    }

    /// The win of the side on turn, if the other has lost every piece that can move. The rules
    /// wait for that side's turn, where other programs end the game at once.
    pub fn foregone_ending(&self) -> Option<Ending> {
        let army = self.rules.variant.army().iter();
        let movable = army.filter(|group| group.first.is_movable()).map(|group| group.count());
        let lost = self.captured(self.turn.other()).filter(|rank| rank.is_movable()).count();
        (lost == movable.sum::<usize>() && !self.rules.is_solo())
            .then_some(Ending::win(self.turn, Reason::NoMoves))
    }

    fn flag_taker(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|seat| self.captured_counts(seat.other())[Rank::Flag.index()] > 0)
    }

    /// The ending, given a way to tell whether a side has a move.
    #[inline]
    pub fn ending(&self, can_move: impl Fn(Seat) -> bool) -> Option<Ending> {
        self.public_ending().or_else(|| {
            let opponent = self.turn.other();
            if can_move(self.turn) {
                None
            } else if self.rules.is_solo() || can_move(opponent) {
                Some(Ending::win(opponent, Reason::NoMoves))
            } else {
                Some(Ending::draw(Reason::NoMoves))
            }
        })
    }

    /// The strike, if any, of a legal move. `opponent` must know the ranks of the side not on turn.
    #[inline]
    pub fn judge(&self, played: RawMove, opponent: &Self) -> Option<Strike> {
        if !self.occupied().contains(played.to) {
            return None;
        }
        let (attacker, defender) = (self.piece(played.from).rank?, opponent.piece(played.to).rank?);
        Some(self.rules.variant.strike(attacker, defender))
    }

    /// Makes a move of the side on turn.
    pub fn play(&mut self, played: RawMove, strike: Option<Strike>) {
        self.play_inlined(played, strike);
    }

    /// The same, for a playout, where it shares its work with the checks before it.
    #[inline(always)]
    pub fn play_inlined(&mut self, played: RawMove, strike: Option<Strike>) {
        let (seat, repetition) = (self.turn, self.repetition);
        let (mover, target) = (self.piece(played.from), self.piece(played.to));
        self.history.push(HistoryEntry { seat, played, strike, mover, target, repetition });
        let enemies = self.side(seat.other());
        self.repetition.update(self.terrain, (seat, mover.home), played, enemies, strike.is_none());
        match strike {
            None => self.move_piece(seat, played, PieceState { moved: true, ..mover }),
            Some(strike) => self.resolve_strike(seat, played, strike),
        }
        if !self.rules.is_solo() {
            self.turn = seat.other();
        }
    }

    /// Out of line, to leave the registers to quiet moves.
    #[inline(never)]
    fn resolve_strike(&mut self, seat: Seat, RawMove { from, to }: RawMove, strike: Strike) {
        let (mover, target) = (PieceState { moved: true, ..self.piece(from) }, self.piece(to));
        self.remove(seat, from);
        self.remove(seat.other(), to);
        self.count_captures(seat, strike, 1);
        if !strike.result.captures_attacker() {
            self.put(seat, to, mover.showing(strike.attacker));
        } else if !strike.result.captures_defender() {
            self.put(seat.other(), to, target.showing(strike.defender));
        }
        let ply = self.history.len();
        self.last_ply =
            if strike.result == StrikeResult::Flag { ply } else { self.rules.draw_ply(ply) };
    }

    /// Unmakes the last move, and gives it.
    pub fn undo(&mut self) -> Option<RawMove> {
        let HistoryEntry { seat, played, strike, mover, target, repetition } =
            self.history.pop()?;
        self.remove(seat, played.to);
        self.put(seat, played.from, mover);
        if let Some(strike) = strike {
            self.put(seat.other(), played.to, target);
            self.count_captures(seat, strike, -1);
            self.last_ply =
                self.rules.draw_ply(self.history.len() - repetition.quiet_plies as usize);
        }
        self.repetition = repetition;
        self.turn = seat;
        Some(played)
    }

    fn count_captures(&mut self, attacker: Seat, strike: Strike, change: i8) {
        let mut count = |seat: Seat, rank: Rank| {
            let captured = &mut self.captured[seat.index()][rank.index()];
            *captured = captured.wrapping_add_signed(change);
        };
        if strike.result.captures_attacker() {
            count(attacker, strike.attacker);
        }
        if strike.result.captures_defender() {
            count(attacker.other(), strike.defender);
        }
    }

    /// Moves a piece to an empty square.
    #[inline]
    fn move_piece(&mut self, seat: Seat, played: RawMove, piece: PieceState) {
        let (from, to) = (played.from.bit(), played.to.bit());
        let piece = if self.is_slide(played) { piece.showing(Rank::Scout) } else { piece };
        let scout = select_unpredictable(piece.is_scout(), to, Bitboard::EMPTY);
        self.mailbox[played.to.index()] = piece;
        self.sides[seat.index()] ^= from | to;
        self.movable = (self.movable - from) | to;
        self.scouts = (self.scouts - from) | scout;
    }

    #[inline]
    fn remove(&mut self, seat: Seat, square: SquareIndex) {
        let others = !square.bit();
        self.sides[seat.index()] &= others;
        self.movable &= others;
        self.scouts &= others;
    }

    #[inline]
    fn put(&mut self, seat: Seat, square: SquareIndex, piece: PieceState) {
        let bit_if = |wanted| select_unpredictable(wanted, square.bit(), Bitboard::EMPTY);
        self.mailbox[square.index()] = piece;
        self.sides[seat.index()] |= square.bit();
        self.movable |= bit_if(piece.is_movable());
        self.scouts |= bit_if(piece.is_scout());
    }
}
