//! The bot at one table, from taking its seat to the end of the game.

use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use super::lobby::{Lobby, Seated};
use super::player::{Decision, Player};
use super::record::{SeatRecord, unreadable};
use crate::arena::engines::EngineError;
use crate::arena::results::TableResult;
use crate::client::{HEARTBEAT, ReconnectingClient, Server, TableStatus};
use crate::game::{Code, Fields, Result, Seat, Stop};
use crate::protocol::{Request, TableRequest};
use crate::session::{Catalog, Play, Setup, State};

/// How soon a host first looks for an older table. Each later look comes after twice as long.
const FIRST_LOOK: Duration = Duration::from_millis(200);

/// How long a bot that has been stopped tries to resign.
const RESIGN_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct Table<'a> {
    catalog: &'a Catalog,
    client: ReconnectingClient,
    seat: Seat,
    status: TableStatus,
    /// When the clocks of `status` were read.
    read_at: Instant,
    next_look: Duration,
    /// Whether the bot resigned because its engine had failed.
    is_forfeit: bool,
    accepts_draws: bool,
}

impl<'a> Table<'a> {
    pub fn new(catalog: &'a Catalog, seated: Seated, accepts_draws: bool) -> Self {
        let Seated { client, seat, status } = seated;
        let (read_at, next_look) = (Instant::now(), FIRST_LOOK);
        Self { catalog, client, seat, status, read_at, next_look, is_forfeit: false, accepts_draws }
    }

    /// Returns when the table's game is over, or the bot has closed the table.
    pub fn play(&mut self, player: &mut Player, lobby: &Lobby) -> Result<()> {
        player.sit_down();
        self.announce_seat();
        let mut record = self.fetch_record()?;
        loop {
            let is_ready = self.status.details.ready.contains(&self.seat);
            let news = match self.status.state {
                Some(State::Over { ending, .. }) => {
                    let told = player.finish(&record, ending);
                    told.unwrap_or_else(|error| player.fail(self.id(), error));
                    return Ok(());
                }
                _ if player.has_given_up() => {
                    self.is_forfeit = self.resign()?;
                    None
                }
                _ if self.status.may_claim() => self.claim().map(|()| None)?,
                // On its turn its move declines, so that no stream of offers can run its clock out.
                Some(State::Playing { turn, .. })
                    if self.status.details.offer == Some(self.seat.other())
                        && (self.accepts_draws || turn != self.seat) =>
                {
                    self.request(&TableRequest::Draw(self.accepts_draws).into()).map(|_| None)?
                }
                None if !is_ready => self.set_up(player, &mut record).map(|()| None)?,
                None if self.status.is_open() => match self.wait_for_guest(lobby)? {
                    ControlFlow::Break(()) => return Ok(()),
                    ControlFlow::Continue(()) => None,
                },
                Some(State::Playing { turn, .. }) if turn == self.seat => {
                    self.make_move(player, &record)?
                }
                None | Some(State::Playing { .. }) => {
                    self.client.next_event(self.status.patience())?
                }
            };
            self.client.server.check_not_stopped()?;
            if !news.is_some_and(|fields| self.follow_move(&fields, &mut record)) {
                self.sync(player, &mut record)?;
            }
        }
    }

    /// Cancels or resigns if the server can be reached, so that nobody waits for a bot that has gone.
    pub fn abandon(&mut self) {
        let stop = Stop::default();
        let server = Server { stop: stop.clone(), notify: |_| {}, ..self.client.server.clone() };
        let timer = thread::Builder::new().spawn(move || {
            thread::sleep(RESIGN_TIMEOUT);
            stop.raise();
        });
        if timer.is_ok()
            && let Ok(mut client) = server.connect(self.client.token.clone())
        {
            if client.request(&TableRequest::Cancel.into()).is_ok() {
                return;
            }
            _ = client.request(&Request::Resign(None));
            if let Ok(status) =
                client.request(&Request::Status).and_then(|it| TableStatus::read(&it))
            {
                self.status = status;
            }
        }
    }

    /// `None` unless the game has ended, and had an opponent.
    pub fn result(&self) -> Option<TableResult> {
        let State::Over { ply, ending } = self.status.state? else {
            return None;
        };
        let opponent = self.status.player(self.seat.other())?.to_owned();
        Some(TableResult { opponent, seat: self.seat, ending, ply, is_forfeit: self.is_forfeit })
    }

    /// The seat for the rematch, if the opponent agrees to one in time.
    pub fn rematch(&mut self, patience: Duration) -> Result<Option<Seated>> {
        let token = match self.client.rematch(self.seat, patience) {
            Ok(Some(token)) => token,
            Ok(None) => return Ok(None),
            // It has been cancelled, or the server is from before rematches.
            Err(_) => return self.client.server.check_not_stopped().map(|()| None),
        };
        let mut client = self.client.server.connect(Some(token))?;
        let status = TableStatus::read(&client.request(&Request::Status)?)?;
        Ok(Some(Seated { client, seat: self.seat, status }))
    }

    pub fn announce(&self, news: &str) {
        self.client.notify(&format!("{}: {news}", self.id()));
    }

    fn id(&self) -> &str {
        &self.status.seating.table
    }

    fn announce_seat(&self) {
        let (names, seat) = (&self.status.names, self.seat);
        let place = format!("{} variant={} in seat {seat}", names.game, names.variant);
        self.announce(&match self.status.player(seat.other()) {
            Some(opponent) => format!("{place}, against {opponent}"),
            None => format!("{place}, waiting for an opponent"),
        });
    }

    fn set_up(&mut self, player: &mut Player, record: &mut SeatRecord) -> Result<()> {
        match player.set_up(record) {
            Ok(layout) => record.layout = layout,
            Err(error) => {
                player.fail(self.id(), error);
                return Ok(());
            }
        }
        player.succeed();
        let setup = Request::Setup(None, Setup::Layout(record.layout.clone()));
        self.request(&setup).and_then(|_| self.request(&TableRequest::Ready.into())).map(drop)
    }

    /// Of two hosts that wait for the same game, the later one closes its table to join the other.
    fn wait_for_guest(&mut self, lobby: &Lobby) -> Result<ControlFlow<()>> {
        if self.client.next_event(self.next_look)?.is_some() {
            return Ok(ControlFlow::Continue(()));
        }
        self.next_look = (2 * self.next_look).min(HEARTBEAT);
        if lobby.has_older_table(&self.status)? {
            self.fetch_status()?;
            if self.status.is_open() && self.close()? {
                self.announce("closed, to join an older table");
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Whether that worked. It does not if a guest has come and started the game meanwhile.
    fn close(&mut self) -> Result<bool> {
        match self.request(&TableRequest::Cancel.into()) {
            // A server of release 1.0.
            Err(error) if error.code() == Code::UnknownCommand => self.resign(),
            Err(error) if error.code() == Code::Denied => Ok(false),
            cancelled => Ok(cancelled?.is_some()),
        }
    }

    fn claim(&mut self) -> Result<()> {
        match self.request(&TableRequest::Claim.into()) {
            // The opponent is back in time.
            Err(error) if error.code() == Code::Denied => {}
            Ok(Some(_)) if self.status.state.is_none() => {
                self.announce("the opponent has left before the start, so that seat is free again");
            }
            claimed => _ = claimed?,
        }
        Ok(())
    }

    /// Gives the reply to the move, if one was played. Its ply keeps it from being played twice.
    fn make_move(&mut self, player: &mut Player, record: &SeatRecord) -> Result<Option<Fields>> {
        let failure = match player.choose(record, self.status.clock_of(self.seat), self.read_at) {
            Ok(Decision::Resign) => return self.resign().map(|_| None),
            Ok(Decision::Move(text)) => {
                let play = Play { ply: Some(record.plays.len() + 1), ..Play::new(text) };
                match self.request(&Request::Move(play)) {
                    Err(error) if !matches!(error.code(), Code::Io | Code::NotFound) => {
                        EngineError::illegal_move(error)
                    }
                    reply => return reply.inspect(|_| player.succeed()),
                }
            }
            Err(failure) => failure,
        };
        player.fail(self.id(), failure);
        Ok(None)
    }

    /// Whether it was this that ended the game.
    fn resign(&mut self) -> Result<bool> {
        Ok(self.request(&Request::Resign(None))?.is_some())
    }

    /// `None` if the table has moved on: a flag has fallen, or only the first reply was lost.
    fn request(&mut self, request: &Request) -> Result<Option<Fields>> {
        match self.client.request(request) {
            Err(error) if matches!(error.code(), Code::NotYourTurn | Code::GameOver) => Ok(None),
            reply => Ok(Some(reply?.fields)),
        }
    }

    /// Takes in a reply or an event if it is of the next move, which then costs no request.
    fn follow_move(&mut self, fields: &Fields, record: &mut SeatRecord) -> bool {
        // Only the description tells when an opponent who is away may be claimed against.
        if !self.status.details.present.contains(&self.seat.other()) {
            return false;
        }
        let next = self.status.after(fields).ok().filter(|it| it.ply() == record.plays.len() + 1);
        let Some((status, play)) = next.zip(record.play_in(fields)) else { return false };
        record.plays.push(play);
        (self.status, self.read_at) = (status, Instant::now());
        true
    }

    /// Brings the status and the record up to date, and to the same ply.
    fn sync(&mut self, player: &mut Player, record: &mut SeatRecord) -> Result<()> {
        let was_in_setup = self.status.state.is_none();
        self.fetch_status()?;
        // The start adds the outline of the other side.
        let mut is_stale = was_in_setup && self.status.state.is_some();
        while is_stale || self.status.ply() != record.plays.len() {
            let fresh = self.fetch_record()?;
            if !is_stale && fresh.plays.len() == record.plays.len() {
                return Err(unreadable(
                    Code::Io.because("it does not agree with the table's state"),
                ));
            }
            if !fresh.plays.starts_with(&record.plays) {
                player.forget();
            }
            (*record, is_stale) = (fresh, false);
            self.fetch_status()?;
        }
        Ok(())
    }

    fn fetch_status(&mut self) -> Result<()> {
        let status = TableStatus::read(&self.client.request(&Request::Status)?)?;
        let has_new_guest = self.status.is_open() && status.player(self.seat.other()).is_some();
        (self.status, self.read_at) = (status, Instant::now());
        if has_new_guest {
            self.announce_seat();
        }
        Ok(())
    }

    fn fetch_record(&mut self) -> Result<SeatRecord> {
        let reply = self.client.request(&Request::Record(Some(self.seat)))?;
        SeatRecord::read(self.catalog, self.seat, &reply.body)
    }
}
