//! A client of the crash test. It plays at random, and keeps a model of what it was acknowledged.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use super::clients::{join_request, parse_request, read};
use crate::client::{AsyncClient, TableStatus};
use crate::game::{Rng, Seat};
use crate::protocol::table_replies::Seating;
use crate::protocol::{Opponent, Reply, Request, TableRequest};
use crate::session::{MoveFilter, MovesReply, Play, State, Undo};

const HOST_REQUESTS: [&str; 5] = [
    "host seabattle variant=classic",
    "host seabattle variant=russian clock=3600+1",
    "host seabattle opponent=engine level=random",
    "host stratego variant=mini",
    "host stratego variant=barrage max-plies=200 private=yes",
];

/// Longer than the server of the test lets a player be away.
const ABSENCE: Duration = Duration::from_millis(15);

#[derive(Default)]
pub(super) struct Tally {
    /// By command.
    pub acknowledged: HashMap<&'static str, usize>,
    pub finished: usize,
    pub lost_moves: usize,
    pub lost_tokens: usize,
    pub lost_changes: usize,
}

/// What a table must hold after a restart.
#[derive(Clone, Default, PartialEq)]
struct Facts {
    /// Against the engine, only the player's.
    moves: Vec<String>,
    offer: Option<Seat>,
    /// Whether a request has ended it, rather than a move.
    is_declared_over: bool,
    rematch: Vec<Seat>,
    /// Which of the tokens have been given up.
    freed: [bool; 2],
}

#[derive(Default)]
struct Game {
    tokens: Vec<String>,
    facts: Facts,
    /// What holds instead if the request that had no reply was carried out.
    pending: Option<Facts>,
}

pub(super) struct Witness {
    rng: Rng,
    /// The games since the last check. Only the last is played on.
    games: Vec<Game>,
    pub tally: Tally,
}

fn status(reply: &Reply) -> io::Result<TableStatus> {
    TableStatus::read(reply).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

impl Witness {
    pub fn new(rng: Rng) -> Self {
        Self { rng, games: Vec::new(), tally: Tally::default() }
    }

    /// Counts what the server has lost, and keeps a game that can go on.
    pub async fn check(mut self, address: SocketAddr) -> io::Result<Self> {
        let mut client = AsyncClient::connect(address).await?;
        for Game { tokens, facts, pending } in std::mem::take(&mut self.games) {
            let (mut found, mut can_go_on) = (Facts::default(), false);
            for (at, token) in tokens.iter().enumerate() {
                let Ok(rejoined) = client.try_request(TableRequest::Rejoin(token.clone())).await?
                else {
                    found.freed[at] = true;
                    continue;
                };
                let TableStatus { state, details, .. } = status(&rejoined)?;
                let has_engine = details.opponent == Opponent::Engine;
                let record = client.request(Request::Record(None)).await?.body;
                let requests = || record.iter().filter_map(|line| line.parse().ok());
                let moves = requests().filter_map(|it| {
                    if let Request::Move(play) = it { Some(play.text) } else { None }
                });
                found.moves = moves.step_by(1 + usize::from(has_engine)).collect();
                found.is_declared_over =
                    requests().any(|it| matches!(it, Request::End(_) | Request::Resign(_)));
                (found.offer, found.rematch) = (details.offer, details.rematch.unwrap_or_default());
                can_go_on = matches!(state, Some(State::Playing { .. }));
                if matches!(state, Some(State::Over { .. })) {
                    found.offer = facts.offer;
                    self.tally.finished += usize::from(at == 0);
                }
                client.request(TableRequest::Leave).await?;
            }
            let is_pending = pending.is_some_and(|it| {
                it == Facts {
                    offer: if can_go_on { found.offer } else { it.offer },
                    ..found.clone()
                }
            });
            if found != facts && !is_pending {
                let kept = facts
                    .moves
                    .iter()
                    .zip(&found.moves)
                    .take_while(|(told, stored)| told == stored);
                self.tally.lost_moves += facts.moves.len() - kept.count();
                self.tally.lost_tokens +=
                    (0..2).filter(|&at| found.freed[at] && !facts.freed[at]).count();
                self.tally.lost_changes += 1;
            } else if can_go_on {
                self.games.push(Game { tokens, facts: found, pending: None });
            }
        }
        Ok(self)
    }

    /// Plays until the server is gone.
    pub async fn play(mut self, address: SocketAddr) -> io::Result<Self> {
        let mut tokens = self.games.last().map(|game| game.tokens.clone());
        loop {
            match self.play_game(address, tokens.take()).await {
                Ok(rematch) => tokens = rematch,
                Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(error),
                Err(_) => return Ok(self),
            }
        }
    }

    /// Plays the last game, whose seats have `tokens`, or else a new one. Gives those of a rematch.
    async fn play_game(
        &mut self,
        address: SocketAddr,
        tokens: Option<Vec<String>>,
    ) -> io::Result<Option<Vec<String>>> {
        let mut seats = Vec::new();
        for token in tokens.iter().flatten() {
            let mut seat = AsyncClient::connect(address).await?;
            seat.request(TableRequest::Rejoin(token.clone())).await?;
            seats.push(seat);
        }
        if tokens.is_none() {
            seats = self.open_table(address).await?;
            if self.rng.below(4) == 0 {
                let at = self.rng.below(seats.len());
                // The host's takes the guest's seat with it.
                let freed = [at == 0, seats.len() == 2];
                self.act(&mut seats[at], "cancel", TableRequest::Cancel.into(), |it| {
                    it.freed = freed
                })
                .await?;
                return Ok(None);
            }
        }
        for seat in &mut seats {
            seat.request(TableRequest::Ready).await?;
        }
        while let Some(State::Playing { turn, .. }) =
            status(&seats[0].request(Request::Status).await?)?.state
        {
            if !self.take_turn(&mut seats, turn).await? {
                return Ok(None);
            }
        }
        // With the engine starting, the model would lose track of whose moves are whose.
        if seats.len() == 1 {
            return Ok(None);
        }
        self.rematch(&mut seats).await.map(Some)
    }

    async fn open_table(&mut self, address: SocketAddr) -> io::Result<Vec<AsyncClient>> {
        let mut seats = vec![AsyncClient::connect(address).await?];
        let request = parse_request(HOST_REQUESTS[self.rng.below(HOST_REQUESTS.len())])?;
        let hosted = status(&seats[0].request(request).await?)?;
        self.games.push(Game {
            tokens: hosted.seating.token.iter().cloned().collect(),
            ..Game::default()
        });
        if hosted.is_open() {
            seats.push(AsyncClient::connect(address).await?);
            let joined: Seating = read(&seats[1].request(join_request(hosted.seating)).await?)?;
            self.game().tokens.extend(joined.token);
        }
        Ok(seats)
    }

    /// Tells whether both seats are still there.
    async fn take_turn(&mut self, seats: &mut [AsyncClient], turn: Seat) -> io::Result<bool> {
        let Some((mover, waiters)) = split(seats, turn) else { return Ok(true) };
        let Facts { offer, ref moves, .. } = self.game().facts;
        match (moves.is_empty(), self.rng.below(200), waiters.first_mut()) {
            (false, ..40, None) => {
                self.act(mover, "undo", Request::Undo(Undo::Steps(1)), |it| _ = it.moves.pop())
                    .await?;
            }
            (_, 0, Some(waiter)) => {
                mover.request(TableRequest::Leave).await?;
                tokio::time::sleep(ABSENCE).await;
                self.act(waiter, "claim", TableRequest::Claim.into(), |it| {
                    it.is_declared_over = true
                })
                .await?;
                return Ok(false);
            }
            (_, ..30, Some(waiter)) => {
                let (at, yes) = (self.rng.below(2), self.rng.below(2) == 0);
                let (client, seat) = if at == 0 { (mover, turn) } else { (waiter, turn.other()) };
                let change = |it: &mut Facts| match yes {
                    true if offer == Some(seat.other()) => it.is_declared_over = true,
                    _ => it.offer = yes.then_some(seat),
                };
                self.act(client, "draw", TableRequest::Draw(yes).into(), change).await?;
            }
            _ => {
                let MovesReply { moves } =
                    read(&mover.request(Request::Moves(MoveFilter::default())).await?)?;
                let chosen = self.rng.pick(&moves).ok_or(io::ErrorKind::InvalidData)?;
                let change = |it: &mut Facts| {
                    it.moves.push(chosen.clone());
                    it.offer.take_if(|seat| *seat != turn);
                };
                self.act(mover, "move", Request::Move(Play::new(chosen)), change).await?;
            }
        }
        Ok(true)
    }

    async fn rematch(&mut self, seats: &mut [AsyncClient]) -> io::Result<Vec<String>> {
        let mut tokens = Vec::new();
        // The first asks again, to learn its token.
        for seat in [Seat::One, Seat::Two, Seat::One] {
            let asked =
                if self.game().facts.rematch.is_empty() { vec![seat] } else { Seat::BOTH.into() };
            let request = TableRequest::Rematch.into();
            let reply = self
                .act(&mut seats[seat.index()], "rematch", request, |it| it.rematch = asked)
                .await?;
            tokens.splice(..0, reply.fields.text("token").map(str::to_owned));
        }
        self.games.push(Game { tokens: tokens.clone(), ..Game::default() });
        Ok(tokens)
    }

    /// Sends a request, whose `change` is pending until the reply comes.
    async fn act(
        &mut self,
        client: &mut AsyncClient,
        command: &'static str,
        request: Request,
        change: impl FnOnce(&mut Facts),
    ) -> io::Result<Reply> {
        let game = self.game();
        change(game.pending.insert(game.facts.clone()));
        let reply = client.request(request).await?;
        game.facts = game.pending.take().unwrap_or_default();
        *self.tally.acknowledged.entry(command).or_default() += 1;
        Ok(reply)
    }

    fn game(&mut self) -> &mut Game {
        let last = self.games.len() - 1;
        &mut self.games[last]
    }
}

/// The client of the seat on turn and the other's, unless that is the engine's turn.
fn split(seats: &mut [AsyncClient], turn: Seat) -> Option<(&mut AsyncClient, &mut [AsyncClient])> {
    if turn == Seat::One {
        seats.split_first_mut()
    } else {
        seats.split_last_mut().filter(|it| !it.1.is_empty())
    }
}
