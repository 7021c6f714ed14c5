//! A seat at a table: its requests, and waiting for the opponent.

use super::replica;
use super::seat_holder::SeatHolder;
use crate::client::{ReconnectingClient, TableStatus};
use crate::dialogue::save::Credentials;
use crate::dialogue::text::shell_word;
use crate::game::{Choice, Code, Error, Game, MoveOf, Result, Seat, View};
use crate::protocol::{Opponent, Request, TableRequest};
use crate::session::{
    Explanation, GameState, GoReply, Limits, MoveLister, Play, Ply, Setup, State,
};

pub(in crate::dialogue) struct Table {
    pub(super) client: ReconnectingClient,
    _holder: Option<SeatHolder>,
    credentials: Credentials,
    seat: Seat,
    pub(super) status: TableStatus,
    /// What the replica was replayed from: the seat's record, or the referee's once the game is over.
    record: Vec<String>,
    /// The state that the table had reached before that record was fetched.
    synced: Option<State>,
    /// How many plies the replica has.
    plies: usize,
    /// How many of them the player has been told of.
    told: usize,
    /// The last question that the player was put, for as long as it is open.
    pub(super) asked: Option<Question>,
}

/// What the player has to decide, on turn or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::dialogue) enum Question {
    Draw,
    Claim,
}

impl Table {
    pub(super) fn new(
        client: ReconnectingClient,
        holder: Option<SeatHolder>,
        credentials: Credentials,
        seat: Seat,
        status: TableStatus,
    ) -> Self {
        let told = status.ply();
        Self {
            client,
            _holder: holder,
            credentials,
            seat,
            status,
            record: Vec::new(),
            synced: None,
            plies: 0,
            told,
            asked: None,
        }
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn credentials(&self) -> &Credentials {
        &self.credentials
    }

    pub fn game_name(&self) -> &str {
        &self.status.names.game
    }

    pub fn record(&self) -> &[String] {
        &self.record
    }

    pub fn is_lost(&self) -> bool {
        self.client.is_lost()
    }

    pub fn needs_setup(&self) -> bool {
        self.status.state.is_none() && !self.status.details.ready.contains(&self.seat)
    }

    pub fn has_started(&self) -> bool {
        self.status.state.is_some()
    }

    /// The question that is open, unless it has been taken before.
    pub fn take_question(&mut self) -> Option<Question> {
        self.new_question().inspect(|&question| self.asked = Some(question))
    }

    fn open_question(&self) -> Option<Question> {
        let is_offered = self.status.details.offer == Some(self.seat.other());
        self.status.may_claim().then_some(Question::Claim).or(is_offered.then_some(Question::Draw))
    }

    fn new_question(&self) -> Option<Question> {
        self.open_question().filter(|&open| self.asked != Some(open) && !self.has_untold_moves())
    }

    /// Whether the opponent's move is there already, or will be in a moment.
    pub fn is_move_imminent(&self) -> bool {
        self.has_untold_moves() || self.status.details.opponent == Opponent::Engine
    }

    /// The state as far as the player has been told: untold moves keep the opponent on turn.
    pub fn state(&self) -> Result<State> {
        if self.has_untold_moves() {
            return Ok(State::Playing { ply: self.told, turn: self.seat.other() });
        }
        self.status.state.ok_or_else(|| Code::Io.because("the table has gone back to its setup"))
    }

    pub fn introduction(&self) -> Vec<String> {
        let (id, variant) = (&self.status.seating.table, &self.status.names.variant);
        let place = format!("You are Player {} at table {id} ({variant})", self.seat);
        let (server, id) = (shell_word(&self.credentials().server), shell_word(id));
        match self.opponent_name() {
            Some(name) => vec![format!("{place}, against {name}.")],
            None => vec![
                format!("{place}. An opponent can join with:"),
                format!("  fogline play --connect {server} --join {id}"),
            ],
        }
    }

    /// The line that shows the clocks, if the table has them.
    pub fn time_left(&self) -> Option<String> {
        let clock = self.status.clock?;
        let [own, other] = [self.seat, self.seat.other()].map(|seat| {
            let seconds = clock[seat.index()] / 1000;
            format!("{}:{:02}", seconds / 60, seconds % 60)
        });
        Some(format!("Time left: you {own}, your opponent {other}."))
    }

    /// Makes the replica.
    pub fn fetch_game<G: Game>(&mut self) -> Result<GameState<G>> {
        let record = self.fetch_record()?;
        let game = replica::load(&record)?;
        self.mark_synced(record, &game)?;
        Ok(game)
    }

    /// Brings the replica up to date. Only a change of state costs a record.
    pub fn sync<G: Game>(&mut self, game: &mut GameState<G>) -> Result<()> {
        self.fetch_status()?;
        // In setup, the layout changes while the state does not.
        if self.status.state.is_some() && self.status.state == self.synced {
            return Ok(());
        }
        let record = self.fetch_record()?;
        replica::update(game, &self.record, &record)?;
        self.mark_synced(record, game)
    }

    pub fn set_up<G: Game>(&mut self, game: &mut GameState<G>, setup: Setup) -> Result<()> {
        self.client.request(&Request::Setup(Some(self.seat), setup))?;
        self.sync(game)
    }

    pub fn ready(&mut self) -> Result<()> {
        self.client.request(&TableRequest::Ready.into()).map(drop)
    }

    pub fn resign(&mut self) -> Result<()> {
        self.client.request(&Request::Resign(Some(self.seat))).map(drop)
    }

    /// Plays a move exactly once: the number of its ply makes the request idempotent.
    pub fn play<G: Game>(&mut self, game: &mut GameState<G>, chosen: &MoveOf<G>) -> Result<Ply<G>> {
        let text = game.any_view().write_move(chosen);
        let request = Request::Move(Play { ply: Some(self.told + 1), ..Play::new(text) });
        let refusal = match self.client.request(&request) {
            Ok(_) => None,
            // If the reply was lost and not the request, the record has the move.
            Err(error) if matches!(error.code(), Code::NotYourTurn | Code::GameOver) => Some(error),
            Err(error) => return Err(error),
        };
        self.sync(game)?;
        let played = game.history.get(self.told).cloned();
        let played = played.ok_or_else(|| refusal.unwrap_or_else(missing_moves))?;
        self.told += 1;
        Ok(played)
    }

    /// The server's choice for this seat, and its reason.
    pub fn hint<G: Game>(
        &mut self,
        game: &GameState<G>,
        candidates: MoveLister<G>,
    ) -> Result<Choice<MoveOf<G>>> {
        let (_, view) = game.side(self.seat)?;
        let moves = Some(candidates(view).iter().map(|listed| view.write_move(listed)).collect());
        let request = Request::Go(Limits { moves, explain: true, ..Limits::default() });
        let fields = self.client.request(&request)?.fields;
        let (GoReply { best }, Explanation { nodes, why, .. }) = (fields.read()?, fields.read()?);
        Ok(Choice { why, ..Choice::new(view.read_move(&best)?, nodes) })
    }

    /// Returns early when there is a question.
    pub fn wait_for_start(&mut self) -> Result<()> {
        let had_opponent = self.opponent_name().is_some();
        self.fetch_status()?;
        if !had_opponent && self.opponent_name().is_some() {
            self.client.notify(&format!("\n{} has joined.", self.opponent()));
        }
        if self.status.state.is_none() {
            self.client.notify(&match self.opponent_name() {
                Some(_) => format!("\n{} is setting up...", self.opponent()),
                None => "\nWaiting for an opponent...".to_owned(),
            });
        }
        self.wait_until(|table| table.status.state.is_some())
    }

    /// Waits for the opponent's moves. There are none if the game ends in another way, or there is
    /// a question.
    pub fn opponent_moves<G: Game>(&mut self, game: &mut GameState<G>) -> Result<Vec<Ply<G>>> {
        if !self.is_move_imminent() {
            self.client.notify(&format!("\n{} is to move...", self.opponent()));
        }
        self.wait_until(|table| {
            let state = table.status.state;
            table.has_untold_moves()
                || !matches!(state, Some(State::Playing { turn, .. }) if turn != table.seat)
        })?;
        self.sync(game)?;
        let moves: Vec<_> = game.history.iter().skip(self.told).cloned().collect();
        self.told += moves.len();
        Ok(moves)
    }

    /// Waits until the status meets `condition`, and tells who comes and goes meanwhile.
    fn wait_until(&mut self, condition: fn(&Self) -> bool) -> Result<()> {
        let mut before = self.opponent_name().map_or(Presence::NoOpponent, |_| Presence::Present);
        loop {
            self.fetch_status()?;
            let now = self.presence();
            let change = match (before, now) {
                (Presence::NoOpponent, Presence::Present | Presence::Away) => Some("has joined."),
                (Presence::Present, Presence::Away) if !condition(self) => {
                    Some("is away, and may return.")
                }
                (Presence::Away, Presence::Present) => Some("is back."),
                (Presence::Present | Presence::Away, Presence::NoOpponent) => {
                    Some("has given up the seat. Waiting for another...")
                }
                _ => None,
            };
            if let Some(change) = change {
                self.client.notify(&format!("{} {change}", self.opponent()));
            }
            if condition(self) || self.new_question().is_some() {
                return Ok(());
            }
            before = now;
            let is_quiet = self.client.next_event(self.status.patience())?.is_none();
            // Nothing is read off turn, so a player who would wait longer is asked again. Not on
            // a clock, where the prompt would hide the opponent's move.
            if is_quiet && self.status.clock.is_none() {
                self.asked.take_if(|asked| *asked == Question::Claim);
            }
        }
    }

    pub(super) fn fetch_status(&mut self) -> Result<()> {
        self.status = TableStatus::read(&self.client.request(&Request::Status)?)?;
        self.asked = self.asked.filter(|&asked| self.open_question() == Some(asked));
        Ok(())
    }

    fn fetch_record(&mut self) -> Result<Vec<String>> {
        Ok(self.client.request(&Request::Record(None))?.body)
    }

    fn mark_synced<G: Game>(&mut self, record: Vec<String>, game: &GameState<G>) -> Result<()> {
        (self.record, self.plies) = (record, game.history.len());
        if self.plies < self.status.ply() {
            return Err(missing_moves());
        }
        // Moves can be taken back.
        (self.synced, self.told) = (self.status.state, self.told.min(self.plies));
        Ok(())
    }

    /// The record can be ahead of the status, which is fetched first.
    fn has_untold_moves(&self) -> bool {
        self.plies.max(self.status.ply()) > self.told
    }

    fn presence(&self) -> Presence {
        match self.opponent_name() {
            None => Presence::NoOpponent,
            Some(_) if self.status.details.present.contains(&self.seat.other()) => {
                Presence::Present
            }
            Some(_) => Presence::Away,
        }
    }

    fn opponent_name(&self) -> Option<&str> {
        self.status.player(self.seat.other())
    }

    /// The other player, as the subject of a sentence.
    pub fn opponent(&self) -> &str {
        self.opponent_name().filter(|&name| name != "anonymous").unwrap_or("Your opponent")
    }
}

#[derive(Clone, Copy)]
enum Presence {
    NoOpponent,
    Present,
    Away,
}

fn missing_moves() -> Error {
    Code::Io.because("the server's record lacks moves that it has announced")
}
