//! A seat at a server's table, which outlives the connection to it.
//!
//! Events only wake the dialogue up. What happened is read from `status` and `record`, so nothing
//! is missed when the line drops.

pub(super) mod lobby;
mod wire;

use std::thread;
use std::time::{Duration, Instant};

use self::wire::Wire;
use super::link::state_of;
use super::text::recorded;
use crate::game::{Code, Error, Fields, Result, Seat, Value, quoted, shown};
use crate::protocol::Reply;
use crate::session::State;
use crate::terminal::Screen;

/// How long to keep trying to get back to a table.
const RECONNECT_TIME: Duration = Duration::from_secs(600);

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// How often a request is sent again while the server is `busy`.
const BUSY_RETRIES: usize = 6;

/// Pauses that double, up to the longest.
fn pauses() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(FIRST_PAUSE), |&pause| Some((2 * pause).min(LONGEST_PAUSE)))
}

pub(super) struct Remote {
    pub address: String,
    screen: Screen,
    /// `None` once all hope of the table is gone.
    wire: Option<Wire>,
    pub token: String,
    seat: Seat,
    /// The last description of the table.
    table: Fields,
    /// How many plies the player has been told of.
    heard: usize,
}

impl Remote {
    pub fn is_lost(&self) -> bool {
        self.wire.is_none()
    }

    /// Sends a request, and again after a break. Each that a dialogue sends can bear that.
    pub fn send(&mut self, request: &str) -> Result<Reply> {
        let (mut retries, mut breaks) = (pauses().take(BUSY_RETRIES), 0..BUSY_RETRIES);
        loop {
            let wire = self.wire.as_mut().ok_or_else(|| Code::Io.because("the table is lost"))?;
            match wire.exchange(request) {
                Ok(Err(error)) if error.code() == Code::Busy => {
                    thread::sleep(retries.next().ok_or(error)?);
                }
                Ok(reply) => return reply,
                Err(_) if breaks.next().is_some() => self.reconnect()?,
                Err(error) => {
                    self.wire = None;
                    return Err(unreachable(&self.address, &error));
                }
            }
        }
    }

    fn reconnect(&mut self) -> Result<()> {
        self.wire = None;
        self.notify("The line to the server has dropped. Reconnecting...");
        let (started, mut pauses) = (Instant::now(), pauses());
        loop {
            thread::sleep(pauses.next().unwrap_or(LONGEST_PAUSE));
            let rejoined = Wire::open(&self.address, self.screen.color).and_then(|mut wire| {
                Ok(wire.exchange(&format!("rejoin {}", quoted(&self.token)))?.map(|_| wire))
            });
            let failure = match rejoined {
                Ok(Ok(wire)) => {
                    self.wire = Some(wire);
                    self.notify("Connected again.");
                    return Ok(());
                }
                Ok(Err(error)) if matches!(error.code(), Code::Busy | Code::Io) => error,
                Ok(Err(error)) => return Err(error),
                Err(error) => unreachable(&self.address, &error),
            };
            if started.elapsed() > RECONNECT_TIME {
                return Err(failure);
            }
        }
    }

    /// If nobody is reading, the dialogue finds that out with its next line.
    fn notify(&self, text: &str) {
        _ = self.screen.line(text);
    }

    fn refresh(&mut self) -> Result<()> {
        self.table = self.send("status")?.fields;
        Ok(())
    }

    /// Waits until the description of the table meets `condition`, and tells who comes and goes.
    fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) -> Result<()> {
        let mut before = (self.has_opponent(), true);
        loop {
            self.refresh()?;
            let now = (self.has_opponent(), self.lists("present", self.seat.other()));
            let change = match (before, now) {
                ((false, _), (true, _)) => Some("has joined."),
                ((true, true), (true, false)) if !condition(self) => {
                    Some("is away, and may return.")
                }
                ((true, false), (true, true)) => Some("is back."),
                _ => None,
            };
            if let Some(change) = change {
                self.notify(&format!("{} {change}", self.opponent()));
            }
            if condition(self) {
                return Ok(());
            }
            before = now;
            if self.wire.as_mut().is_some_and(|wire| wire.await_event().is_err()) {
                self.reconnect()?;
            }
        }
    }

    /// Whether a list of seats in the description has `seat`.
    fn lists(&self, name: &str, seat: Seat) -> bool {
        self.table.get(name).and_then(Value::as_list).is_some_and(|all| all.contains(&seat.into()))
    }

    fn opponent_name(&self) -> Option<&str> {
        self.table.text(&format!("name{}", self.seat.other()))
    }

    fn has_opponent(&self) -> bool {
        self.opponent_name().is_some()
    }

    /// The other player, as the subject of a sentence.
    fn opponent(&self) -> &str {
        self.opponent_name().filter(|&name| name != "anonymous").unwrap_or("Your opponent")
    }

    fn is_in_setup(&self) -> bool {
        self.table.text("state") == Some("setup")
    }

    fn has_unheard_moves(&self) -> bool {
        self.table.number("ply").is_some_and(|ply| ply > self.heard as i64)
    }

    /// Whether the opponent's move is there already, or will be in a moment.
    pub fn is_move_at_hand(&self) -> bool {
        self.has_unheard_moves() || self.table.text("opponent") == Some("engine")
    }

    /// The state as far as the player has been told: moves not yet told keep the opponent on turn.
    pub fn state(&mut self) -> Result<State> {
        self.refresh()?;
        if self.has_unheard_moves() {
            return Ok(State::Playing { ply: self.heard, turn: self.seat.other() });
        }
        state_of(&self.table)
    }

    /// The clocks, if the table has them.
    pub fn clocks(&self) -> Option<String> {
        let clocks = self.table.get("clock")?.as_list()?;
        let left = |seat: Seat| {
            let seconds = clocks.get(seat.index())?.as_number()? / 1000;
            Some(format!("{}:{:02}", seconds / 60, seconds % 60))
        };
        Some(format!(
            "Time left: you {}, your opponent {}.",
            left(self.seat)?,
            left(self.seat.other())?
        ))
    }

    /// Plays a move exactly once, whatever becomes of the line meanwhile.
    pub fn play(&mut self, request: &str) -> Result<Reply> {
        let reply = match self.send(&format!("{request} ply={}", self.heard + 1)) {
            // If the reply was lost and not the request, the record has the move.
            Err(error) if matches!(error.code(), Code::NotYourTurn | Code::GameOver) => {
                self.unheard_moves()?.into_iter().next().ok_or(error)?.into()
            }
            reply => reply?,
        };
        self.heard += 1;
        Ok(reply)
    }

    /// Waits for the opponent's moves. There are none if the game ends in another way.
    pub fn opponent_moves(&mut self) -> Result<Vec<Fields>> {
        if !self.is_move_at_hand() {
            self.notify(&format!("\n{} is to move...", self.opponent()));
        }
        let waiting = Value::from(self.seat.other());
        self.wait_until(|seat| {
            seat.has_unheard_moves() || seat.table.get("turn") != Some(&waiting)
        })?;
        let moves = self.unheard_moves()?;
        self.heard += moves.len();
        if self.has_unheard_moves() {
            return Err(Code::Io.because("the server's record lacks moves that it has announced"));
        }
        Ok(moves)
    }

    fn unheard_moves(&mut self) -> Result<Vec<Fields>> {
        Ok(recorded(self.send("record")?.body(), "move").into_iter().skip(self.heard).collect())
    }
}

fn unreachable(address: &str, cause: &std::io::Error) -> Error {
    Code::Io.because(format!("cannot reach a server at {}: {cause}", shown(address)))
}
