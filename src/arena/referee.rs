//! Plays one game between two players, and holds them to the rules and the clock.

use std::time::{Duration, Instant};

use super::entrant::Style;
use super::plan::Fixture;
use super::players::{Action, Exchange, Player, Seating, Trouble, Turn};
use super::{Entrant, Rules};
use crate::game::{Ending, Reason, Result, Seat, printable};
use crate::session::{Play, Session, Setup, State};

/// A finished game.
pub(super) struct Played {
    pub fixture: Fixture,
    pub ending: Ending,
    pub efforts: [Effort; 2],
    /// What lost the game, if a foul did; and what an engine did wrong after the end.
    pub fouls: Vec<Foul>,
    pub session: Box<dyn Session>,
}

/// What one seat spent on a game.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Effort {
    pub moves: u64,
    /// The parts of those moves: a salvo has several.
    pub parts: u64,
    pub time: Duration,
    pub slowest: Duration,
}

pub(super) struct Foul {
    pub seat: Seat,
    /// Whether it lost the game by this.
    pub forfeits: bool,
    /// What the engine did, as the rest of a sentence that starts with its name. It is printable.
    pub deed: String,
    pub exchange: Option<Exchange>,
}

/// One seat of a game.
pub(super) struct Side<'a> {
    pub entrant: &'a Entrant,
    pub player: &'a mut dyn Player,
}

struct Table<'a> {
    sides: [Side<'a>; 2],
    session: Box<dyn Session>,
    efforts: [Effort; 2],
    /// How many seats have been told of this game.
    begun: usize,
}

/// Plays `fixture`. `None` if it was interrupted.
pub(super) fn play(rules: &Rules, fixture: Fixture, sides: [Side; 2]) -> Result<Option<Played>> {
    let session = rules.referee(fixture.seed)?;
    let mut table = Table { sides, session, efforts: Default::default(), begun: 0 };
    let mut fouls = Vec::new();
    let ending = match table.set_up(rules, &fixture).and_then(|()| table.play_out(rules.most_plies))
    {
        Ok(ending) => ending,
        Err((_, Trouble::Interrupted)) => return Ok(None),
        Err((_, Trouble::Fatal(error))) => return Err(error),
        Err((seat, Trouble::Foul(reason, deed))) => {
            // A foul while the last move is being told comes too late to change the result.
            let forfeits = matches!(table.session.state(), State::Playing { .. });
            fouls.push(table.expel(seat, forfeits, deed));
            table.declare(Ending::win(seat.other(), reason))?
        }
    };
    for seat in Seat::BOTH.into_iter().take(table.begun) {
        if fouls.iter().all(|foul| foul.seat != seat) {
            match table.sides[seat.index()].player.end(ending) {
                Err(Trouble::Foul(_, deed)) => fouls.push(table.expel(seat, false, deed)),
                Err(Trouble::Fatal(error)) => return Err(error),
                Ok(()) | Err(Trouble::Interrupted) => {}
            }
        }
    }
    let Table { session, efforts, .. } = table;
    Ok(Some(Played { fixture, ending, efforts, fouls, session }))
}

/// Trouble, and the seat that has it.
type Blamed<T> = Result<T, (Seat, Trouble)>;

impl Table<'_> {
    fn set_up(&mut self, rules: &Rules, fixture: &Fixture) -> Blamed<()> {
        for seat in Seat::BOTH {
            self.begun += 1;
            self.seat(rules, fixture, seat).map_err(|trouble| (seat, trouble))?;
        }
        for seat in Seat::BOTH {
            if let Some(outline) = self.session.outline(seat) {
                self.sides[seat.other().index()].player.see_enemy(seat, &outline);
            }
        }
        Ok(())
    }

    fn seat(&mut self, rules: &Rules, fixture: &Fixture, seat: Seat) -> Result<(), Trouble> {
        let Side { entrant, player } = &mut self.sides[seat.index()];
        let mut dealt = None;
        if entrant.style == Style::Dealt {
            dealt = Some(self.session.setup(Some(seat), &Setup::Report)?.layout);
        }
        match player.begin(&Seating { rules, seat, dealt, fixture })? {
            Setup::Report => Ok(()),
            setup => match self.session.setup(Some(seat), &setup) {
                Ok(_) => Ok(()),
                Err(error) => Err(Trouble::forfeit(format!("gave an illegal setup: {error}"))),
            },
        }
    }

    fn play_out(&mut self, most_plies: usize) -> Blamed<Ending> {
        loop {
            let seat = match self.session.state() {
                State::Over { ending, .. } => return Ok(ending),
                State::Playing { ply, turn } if ply >= most_plies => {
                    return self.declare(Ending::draw(Reason::Limit)).map_err(|e| (turn, e.into()));
                }
                State::Playing { turn, .. } => turn,
            };
            let blame = |trouble| (seat, trouble);
            let played = match self.ask(seat).map_err(blame)? {
                Action::Move(text) => self.session.play(&Play::new(text)),
                Action::Chosen(chosen) => self.session.play_chosen(chosen),
                Action::Resign => {
                    let ending = Ending::win(seat.other(), Reason::Resign);
                    return self.declare(ending).map_err(|error| blame(error.into()));
                }
            };
            let illegal = |error| blame(Trouble::forfeit(format!("moved illegally: {error}")));
            played.map_err(illegal)?;
            self.efforts[seat.index()].parts += self.session.last_move_parts() as u64;
            let played = self.session.last_move_fields();
            let heard = self.sides.each_mut().map(|side| side.player.hear(&played));
            for (listener, heard) in Seat::BOTH.into_iter().zip(heard) {
                heard.map_err(|trouble| (listener, trouble))?;
            }
        }
    }

    /// Gets the choice of the seat on turn, against the clock.
    fn ask(&mut self, seat: Seat) -> Result<Action, Trouble> {
        let Side { entrant, player } = &mut self.sides[seat.index()];
        let effort = &mut self.efforts[seat.index()];
        let (clock, allowed) = allowance(entrant, effort);
        let started = Instant::now();
        let action = player.choose(&Turn::new(self.session.as_ref(), clock, started + allowed))?;
        let time = started.elapsed();
        effort.moves += 1;
        effort.time += time;
        effort.slowest = effort.slowest.max(time);
        if time > allowed {
            let (time, allowed) = (time.as_millis(), allowed.as_millis());
            return Err(Trouble::Foul(
                Reason::Time,
                format!("took {time} ms of {allowed} allowed"),
            ));
        }
        Ok(action)
    }

    /// Ends the game so, unless it has ended already. Gives the ending that stands.
    fn declare(&mut self, ending: Ending) -> Result<Ending> {
        match self.session.state() {
            State::Over { ending, .. } => Ok(ending),
            State::Playing { .. } => self.session.end(ending).map(|()| ending),
        }
    }

    fn expel(&mut self, seat: Seat, forfeits: bool, deed: String) -> Foul {
        let deed = printable(&deed).into_owned();
        Foul { seat, forfeits, deed, exchange: self.sides[seat.index()].player.expel() }
    }
}

/// What an engine's clock shows before a move, and how long that move may take.
///
/// The grace counts once for each move time, but only once for a whole game's clock.
fn allowance(entrant: &Entrant, spent: &Effort) -> (Option<Duration>, Duration) {
    let granted = entrant.clock.map(|clock| clock.base + clock.increment * spent.moves as u32);
    let by_clock = granted.map(|granted| (granted + entrant.grace).saturating_sub(spent.time));
    let by_move = entrant.limits.movetime.map(|movetime| movetime + entrant.grace);
    let allowed = by_clock.into_iter().chain(by_move).min();
    let shown = granted.map(|granted| granted.saturating_sub(spent.time));
    (shown, allowed.unwrap_or_else(|| entrant.search_timeout()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increments_and_has_one_grace() {
        let after = |keys, moves, millis| {
            let spent = Effort { moves, time: Duration::from_millis(millis), ..Effort::default() };
            let (shown, allowed) = allowance(&Entrant::parse(keys, "grace=50").unwrap(), &spent);
            (shown.map(|time| time.as_millis()), allowed.as_millis())
        };
        assert_eq!(after("clock=2+0.125", 0, 0), (Some(2000), 2050));
        assert_eq!(after("clock=2+0.125", 4, 1000), (Some(1500), 1550));
        assert_eq!(after("clock=2", 9, 2030), (Some(0), 20));
        assert_eq!(after("clock=2 movetime=100", 0, 0), (Some(2000), 150));
        assert_eq!(after("movetime=100", 9, 5000), (None, 150));
        assert_eq!(after("cmd=bot nodes=1", 0, 0), (None, 60_000));
    }
}
