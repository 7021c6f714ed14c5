//! What one seat knows: the public state and its own layout.

use super::board::Board;
use super::claim;
use super::count::Count;
use super::diagram::Diagram;
use super::fleet::Ship;
use super::layout::Layout;
use super::moves::Move;
use super::occupancy::Occupancy;
use super::odds::Odds;
use super::opening::announced;
use super::outcome::{Answer, Outcome, Ply, Shot};
use super::public_state::PublicState;
use super::rules::Rules;
use super::solver::{self, Evidence};
use super::wrecks;
use crate::game::{
    Bitboard, Code, Ending, Error, Result, Search, Seat, Square, Truth, check_sample_size,
};

/// What one seat knows of a game, and no more: its own fleet, and every shot with its outcome.
///
/// [`Position::view`](super::Position::view) gives one. A seat can also keep a view by itself,
/// against an opponent who is elsewhere:
///
/// ```
/// use fogline::seabattle::{Outcome, Rules, Square, View};
/// use fogline::{Code, Seat};
///
/// let rules: Rules = "variant=classic size=4x3 fleet=C3,P2".parse()?;
/// let mut view = View::new(rules, Seat::One, &"C:A1-C1,P:A3-B3".parse()?)?;
/// let square: Square = "B2".parse()?;
///
/// // No ship of this fleet sinks at its first hit.
/// let lie = view.play(square, "sink/P".parse::<Outcome>()?);
/// assert_eq!(lie.unwrap_err().code(), Code::Contradiction);
///
/// view.play(square, Outcome::Hit(None))?;
/// assert_eq!(view.defend(square)?.outcome(), Outcome::Miss);
/// assert_eq!(
///     view.to_string(),
///     "variant=classic size=4x3 fleet=C3,P2 seat=1 layout=C:A1-C1,P:A3-B3 \
///      history=1/B2/hit,2/B2/miss"
/// );
/// # Ok::<(), fogline::Error>(())
/// ```
///
/// That text parses back, and `{:#}` draws both grids instead.
#[derive(Clone, PartialEq, Eq)]
pub struct View {
    pub(super) state: PublicState,
    seat: Seat,
    layout: Layout,
    pub(super) ships: Occupancy,
}

impl View {
    /// What `seat` knows before the first move. It fails with `bad-layout` if the rules forbid it.
    pub fn new(rules: impl Into<Rules>, seat: Seat, layout: &Layout) -> Result<Self> {
        let rules = rules.into();
        let ships = Occupancy::of(&rules, layout)?;
        Ok(Self::with_ships(rules, seat, layout.clone(), ships))
    }

    /// What `seat` knows in a game that starts from a diagram of its two grids.
    ///
    /// It fails with `bad-argument` for a square or a code that the rules do not have, and with
    /// `contradiction` if no enemy layout fits, or the opponent's shots do not fit `layout`.
    pub fn from_diagram(diagram: &Diagram, seat: Seat, layout: &Layout) -> Result<Self> {
        let view = Self::new(&diagram.rules, seat, layout)?;
        Ok(Self { state: diagram.state(seat, &view.ships, None)?, ..view })
    }

    /// The setups of `start`, in the position that a diagram of `seat` gives.
    pub(super) fn both_at(
        start: &Truth<Self>,
        diagram: &Diagram,
        seat: Seat,
    ) -> Result<Truth<Self>> {
        let state =
            diagram.state(seat, &start.of(seat).ships, Some(&start.of(seat.other()).ships))?;
        // The other seat does not see the diagram: it has only what the rules would have told it.
        let heard =
            |owner| announced(&state.rules, state.damage(owner).fired, &start.of(owner).ships);
        let other = PublicState::at(state.rules.clone(), Seat::BOTH.map(heard), state.turn());
        Ok(Truth::new(Seat::BOTH.map(|holder| Self {
            state: if holder == seat { &state } else { &other }.clone(),
            ..start.of(holder).clone()
        })))
    }

    /// The diagram that the game started from, if any.
    pub(super) fn opening(&self) -> Option<Diagram> {
        self.state.opening(self.seat)?;
        let mut start = self.clone();
        (0..self.ply()).for_each(|_| start.state.undo());
        Some(start.diagram())
    }

    /// The game as it stands, without the order of the shots. So more layouts may fit the diagram
    /// than fit this view.
    pub fn diagram(&self) -> Diagram {
        let (evidence, names) = (self.evidence(), |squares| self.rules().geometry.names(squares));
        let (own, enemy) = (evidence.damage(), self.state.damage(self.seat));
        let sunk = wrecks::sunk(&evidence);
        // The code of a sunk ship goes with its entry.
        let coded: Vec<_> =
            sunk.iter().filter(|it| it.code().is_some()).flat_map(|it| it.squares()).collect();
        let hit =
            |(name, at)| (name, evidence.findings.code_at(at).filter(|_| !coded.contains(&name)));
        Diagram {
            hits: names(own.hits).zip(own.hits).map(hit).collect(),
            misses: names(own.fired - own.hits).collect(),
            sunk,
            enemy_hits: names(enemy.hits).collect(),
            enemy_misses: names(enemy.fired - enemy.hits).collect(),
            turn: Some(self.turn()),
            ..Diagram::new(self.rules())
        }
    }

    pub(super) fn with_ships(rules: Rules, seat: Seat, layout: Layout, ships: Occupancy) -> Self {
        Self { state: PublicState::new(rules), seat, layout, ships }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.state.rules
    }

    /// Whose view it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Where this seat's ships lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The seat on turn.
    pub fn turn(&self) -> Seat {
        self.state.turn()
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        self.state.ply()
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending()
    }

    /// This seat's own grid: its ships, and the enemy's shots.
    pub fn primary(&self) -> Board {
        Board::new(self.rules(), self.state.damage(self.seat), Some(&self.ships))
    }

    /// The enemy's grid: this seat's shots.
    pub fn tracking(&self) -> Board {
        Board::new(self.rules(), self.state.damage(self.seat.other()), None)
    }

    /// How many ships `owner` has left, as far as the other seat has been told.
    pub fn afloat(&self, owner: Seat) -> usize {
        self.state.afloat(owner)
    }

    /// This seat's own ships that have sunk, in the order of the fleet.
    pub fn lost(&self) -> impl Iterator<Item = Ship> {
        let fired = self.state.damage(self.seat).fired;
        let ships = self.rules().fleet().ships().iter().zip(self.ships.ships());
        ships.filter(move |&(_, &squares)| (squares - fired).is_empty()).map(|(&ship, _)| ship)
    }

    /// Every move of both seats, in order.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Ply> {
        self.state.history()
    }

    /// Every shot of both seats, in order: the history, with each salvo taken apart.
    pub fn shots(&self) -> impl DoubleEndedIterator<Item = Shot> + ExactSizeIterator {
        self.state.shots().iter().map(|shot| Shot {
            seat: shot.seat,
            square: self.rules().grid().named(shot.square),
            outcome: shot.outcome,
        })
    }

    /// Whether `seat` has fired at this square.
    pub fn has_fired(&self, seat: Seat, square: Square) -> bool {
        let fired = self.state.damage(seat.other()).fired;
        self.rules().grid().find(square).is_some_and(|square| fired.contains(square))
    }

    /// How many squares the next move must have, whichever seat makes it. 0 once the game is over.
    pub fn shots_due(&self) -> usize {
        if self.ending().is_some() { 0 } else { self.state.shots_due() }
    }

    /// The squares at which this seat may fire, row by row from A1. None unless it is on turn.
    pub fn targets(&self) -> impl Iterator<Item = Square> + use<> {
        let may_move = self.turn() == self.seat && self.ending().is_none();
        self.rules().geometry.names(if may_move { self.state.targets() } else { Bitboard::EMPTY })
    }

    /// A move for each of [`Self::targets`].
    ///
    /// Salvoes are too many to list. Where [`Self::shots_due`] is more than 1, these are their
    /// parts, and any [`Move::salvo`] of that many is legal.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.targets().map(Move::from).collect()
    }

    /// Plays a move of the seat on turn, with the answer that it got. An error changes nothing.
    ///
    /// | Error | When |
    /// |---|---|
    /// | `game-over`, `bad-square`, `illegal-move` | As in [`Position::play`](super::Position::play) |
    /// | `result-needed` | The rules name the ship, and the answer does not |
    /// | `bad-argument` | It names a ship that it should not, or has too few or too many outcomes |
    /// | `contradiction` | No layout gives it together with the earlier answers |
    pub fn play(&mut self, chosen: impl Into<Move>, answer: impl Into<Answer>) -> Result<()> {
        let chosen = chosen.into();
        let answer = self.check_claim(&chosen, &answer.into())?;
        self.check_possible(&chosen, &answer)?;
        self.state.play(&chosen, &answer);
        Ok(())
    }

    /// Plays the opponent's move, and gives the answer that this seat owes it.
    ///
    /// It fails as [`Position::play`](super::Position::play) does, or with `not-your-turn`.
    pub fn defend(&mut self, chosen: impl Into<Move>) -> Result<Answer> {
        let chosen = chosen.into();
        self.state.check_turn(self.seat.other())?;
        self.state.check_move(&chosen)?;
        let answer = self.true_answer(&chosen);
        self.state.play(&chosen, &answer);
        Ok(answer)
    }

    /// Takes back the last move and gives it, or `None` if there is none.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.history().next_back()?;
        self.state.undo();
        Some(last.played)
    }

    /// Exactly how many enemy layouts fit the answers so far.
    ///
    /// It fails with `busy` if `search` is interrupted, or the fleet is beyond the solver's memory.
    ///
    /// ```
    /// use fogline::seabattle::{Position, Variant};
    /// use fogline::{Search, Seat, Seed};
    ///
    /// let position = Position::deal(Variant::Classic, Seed(7));
    /// let count = position.view(Seat::One).count(&Search::new(Seed(7)))?;
    /// assert_eq!(count.to_u128(), Some(30_093_975_536));
    /// # Ok::<(), fogline::Error>(())
    /// ```
    pub fn count(&self, search: &Search) -> Result<Count> {
        solver::count(&self.evidence(), search).map(Count)
    }

    /// The chance of an enemy ship on each square, under the search's prior.
    ///
    /// It fails with `busy` as [`Self::count`] does, and with `contradiction` if no layout fits.
    ///
    /// ```
    /// use fogline::seabattle::View;
    /// use fogline::{Search, Seed};
    ///
    /// let view: View = "size=4x1 fleet=C3 seat=1 layout=C:A1-C1".parse()?;
    /// let odds = view.odds(&Search::new(Seed(7)))?;
    /// assert!(odds.is_exact());
    /// assert_eq!(odds.chance("A1".parse()?), 0.5);
    /// assert_eq!(odds.likeliest(), Some("B1".parse()?));
    /// # Ok::<(), fogline::Error>(())
    /// ```
    pub fn odds(&self, search: &Search) -> Result<Odds> {
        let evidence = self.evidence();
        let (chances, exact) = solver::odds(&evidence, &search.at(self.seat, self.ply()))?;
        Ok(Odds { grid: self.rules().grid(), damage: evidence.damage(), chances, exact })
    }

    /// Up to 10,000 enemy layouts, drawn in proportion to their chances. It fails as
    /// [`Self::odds`] does.
    ///
    /// ```
    /// use fogline::seabattle::View;
    /// use fogline::{Search, Seed};
    ///
    /// let view: View = "size=4x1 fleet=C3 seat=1 layout=C:A1-C1 misses=A1".parse()?;
    /// assert_eq!(view.sample(1, &Search::new(Seed(7)))?, ["C:B1-D1".parse()?]);
    /// # Ok::<(), fogline::Error>(())
    /// ```
    pub fn sample(&self, count: usize, search: &Search) -> Result<Vec<Layout>> {
        Ok(self.sample_ships(count, search)?.map(|ships| ships.layout(self.rules())).collect())
    }

    pub(super) fn sample_ships(
        &self,
        count: usize,
        search: &Search,
    ) -> Result<impl Iterator<Item = Occupancy>> {
        check_sample_size(count)?;
        let drawn = solver::layouts(&self.evidence(), count, &search.at(self.seat, self.ply()))?;
        Ok(drawn.into_iter().map(|ships| Occupancy::new(self.rules(), ships)))
    }

    /// The enemy's ships that are left, in words, as far as this seat can tell them.
    pub(crate) fn name_afloat(&self) -> String {
        if self.afloat(self.seat.other()) == 0 {
            return "none".to_owned();
        }
        wrecks::name_afloat(&self.evidence())
    }

    /// The enemy's ships that have sunk, with as much as this seat can tell of their places.
    #[cfg(feature = "cli")]
    pub(crate) fn wrecks(&self) -> Vec<super::Sunk> {
        wrecks::placed(&self.evidence())
    }

    /// What this seat's shots have shown.
    pub(super) fn evidence(&self) -> Evidence<'_> {
        self.evidence_of(self.seat)
    }

    /// What the shots of either seat have shown, which both know.
    pub(super) fn evidence_of(&self, shooter: Seat) -> Evidence<'_> {
        let opening = self.state.opening(shooter.other()).cloned();
        let mut evidence = Evidence::of(self.rules(), opening.unwrap_or_default());
        for shot in self.state.shots().iter().filter(|shot| shot.seat == shooter) {
            evidence.add(shot.square, shot.outcome);
        }
        evidence
    }

    /// The answer to a move of the other seat. A shot off the board is a miss.
    pub(super) fn true_answer(&self, chosen: &Move) -> Answer {
        let mut fired = self.state.damage(self.seat).fired;
        Answer::of(chosen.squares().iter().map(|&square| {
            let Some(square) = self.rules().grid().find(square) else { return Outcome::Miss };
            let outcome = self.ships.outcome(self.rules(), fired, square);
            fired |= square.bit();
            outcome
        }))
    }

    /// Joins what this seat knows of the answer to a move with what is claimed of it.
    pub(super) fn resolve(
        &self,
        chosen: &Move,
        claims: impl Iterator<Item = Result<claim::Claim>>,
    ) -> Result<Answer> {
        let unhit = self.rules().fleet().area();
        let unhit = unhit.saturating_sub(self.state.damage(self.turn().other()).hits.len());
        if self.turn() != self.seat {
            let answer = self.true_answer(chosen);
            let known = answer.outcomes().iter().copied().map(Some);
            let resolved = claim::resolve(self.rules(), chosen, unhit, known, claims);
            return resolved.map_err(|error| self.with_whose_turn(error));
        }
        let repeat = |&square: &Square| self.has_fired(self.seat, square).then_some(Outcome::Miss);
        claim::resolve(self.rules(), chosen, unhit, chosen.squares().iter().map(repeat), claims)
    }

    /// Someone who enters only their own shots has every second one taken for the opponent's.
    #[cold]
    fn with_whose_turn(&self, error: Error) -> Error {
        if error.code() != Code::Contradiction || self.rules().solo() {
            return error;
        }
        Code::Contradiction.because(format!(
            "{error}: it was seat {}'s turn, so this is a shot at your own fleet; to enter only \
             your own shots, give new the key solo=yes",
            self.turn()
        ))
    }

    /// Every check of [`Self::play`] but the solver's. It gives the whole answer.
    pub(super) fn check_claim(&self, chosen: &Move, answer: &Answer) -> Result<Answer> {
        self.state.check_playing()?;
        self.state.check_move(chosen)?;
        self.resolve(chosen, claim::of(chosen, answer)?)
    }

    /// Fails if the solver proves that no enemy layout gives this answer.
    pub(super) fn check_possible(&self, chosen: &Move, answer: &Answer) -> Result<()> {
        // A repeated shot tells nothing new, and a game may have any number of them.
        let is_repeat = |&square: &Square| self.has_fired(self.seat, square);
        if self.turn() != self.seat || chosen.squares().iter().all(is_repeat) {
            return Ok(());
        }
        let mut evidence = self.evidence();
        for (square, &outcome) in chosen.indices(self.rules().grid()).zip(answer.outcomes()) {
            evidence.add(square, outcome);
        }
        if solver::is_impossible(&evidence) {
            return Err(Code::Contradiction.because(format!(
                "no layout of the enemy fleet gives this answer at {chosen} and all the earlier ones"
            )));
        }
        Ok(())
    }
}
