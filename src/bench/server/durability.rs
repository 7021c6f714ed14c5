//! A crash test: kills the server during play, and checks that a restart has all it acknowledged.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinSet;

use super::clients::{join_request, parse_request, read, try_join_all};
use super::process::ServerProcess;
use crate::bench::{Bench, Report};
use crate::client::AsyncClient;
use crate::game::{Purpose, Rng};
use crate::protocol::table_replies::{Seating, TableState};
use crate::protocol::{Reply, Request, Stage, TableRequest};
use crate::session::{MoveFilter, MoveReply, MovesReply, Play, State, StateReply};

const TABLES: usize = 20;

/// The longest that a server lives once play has resumed, in microseconds.
const MAX_UPTIME: usize = 150_000;

const HOST_REQUESTS: [&str; 4] = [
    "host seabattle variant=classic",
    "host seabattle variant=russian clock=3600+1",
    "host stratego variant=mini",
    "host stratego variant=barrage max-plies=200 private=yes",
];

/// All that the server has acknowledged of one table.
#[derive(Default)]
struct Acknowledged {
    tokens: Vec<String>,
    moves: Vec<String>,
    over: bool,
}

/// Plays both seats of one game after another.
struct VirtualUser {
    rng: Rng,
    /// The games since the last check. Only the last can be unfinished.
    games: Vec<Acknowledged>,
    acknowledged: usize,
    finished: usize,
    lost_moves: usize,
    lost_tokens: usize,
}

pub(super) async fn run(bench: &Bench) -> io::Result<Report> {
    let folder = tempfile::tempdir()?;
    let rng = |part| bench.seed(part).stream(Purpose::Part, 0, 0);
    let (mut users, mut kill_times) =
        ((0..TABLES).map(rng).map(VirtualUser::new).collect::<Vec<_>>(), rng(TABLES));
    for restart in bench.steps("killing", bench.games + 1) {
        let server = ServerProcess::fogline(folder.path())?;
        let address = server.address;
        users = try_join_all(users.into_iter().map(|user| user.check(address))).await?;
        if restart < bench.games {
            let playing: JoinSet<_> = users.into_iter().map(|user| user.play(address)).collect();
            tokio::time::sleep(Duration::from_micros(kill_times.below(MAX_UPTIME) as u64)).await;
            drop(server);
            users = playing.join_all().await.into_iter().collect::<io::Result<_>>()?;
        }
    }
    let total = |count: fn(&VirtualUser) -> usize| users.iter().map(count).sum::<usize>();
    let mut report = Report::default();
    report.add("kills", bench.games, "kills");
    report.add("acknowledged", total(|user| user.acknowledged), "moves");
    report.add("finished", total(|user| user.finished), "games");
    report.add("lost-moves", total(|user| user.lost_moves), "moves");
    report.add("lost-tokens", total(|user| user.lost_tokens), "tokens");
    Ok(report)
}

impl VirtualUser {
    fn new(rng: Rng) -> Self {
        Self { rng, games: Vec::new(), acknowledged: 0, finished: 0, lost_moves: 0, lost_tokens: 0 }
    }

    /// Counts what the server has lost, and keeps the game that can go on.
    async fn check(mut self, address: SocketAddr) -> io::Result<Self> {
        let mut client = AsyncClient::connect(address).await?;
        for mut game in std::mem::take(&mut self.games) {
            let (mut stored, mut seats) = (Vec::new(), 0);
            for token in &game.tokens {
                let rejoin = TableRequest::Rejoin(token.clone());
                if let Ok(rejoined) = client.try_request(rejoin).await? {
                    game.over = read::<TableState>(&rejoined)?.state == Stage::Over;
                    seats += 1;
                    stored = moves_of(&client.request(Request::Record(None)).await?);
                    client.request(TableRequest::Leave).await?;
                }
            }
            let kept = game.moves.iter().zip(&stored).take_while(|(told, stored)| told == stored);
            self.lost_moves += game.moves.len() - kept.count();
            self.lost_tokens += game.tokens.len() - seats;
            self.finished += usize::from(game.over);
            if seats == 2 && !game.over {
                // A move may have been written, and the server killed before it could say so.
                self.games.push(Acknowledged { moves: stored, ..game });
            }
        }
        Ok(self)
    }

    /// Plays until the server is gone.
    async fn play(mut self, address: SocketAddr) -> io::Result<Self> {
        loop {
            match self.play_game(address).await {
                Ok(()) => {}
                Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(error),
                Err(_) => return Ok(self),
            }
        }
    }

    async fn play_game(&mut self, address: SocketAddr) -> io::Result<()> {
        let mut seats =
            [AsyncClient::connect(address).await?, AsyncClient::connect(address).await?];
        if self.games.last().is_none_or(|game| game.over) {
            self.games.push(Acknowledged::default());
        }
        let last = self.games.len() - 1;
        let game = &mut self.games[last];
        for (seat, token) in seats.iter_mut().zip(&game.tokens) {
            seat.request(TableRequest::Rejoin(token.clone())).await?;
        }
        if game.tokens.is_empty() {
            let host = parse_request(HOST_REQUESTS[self.rng.below(HOST_REQUESTS.len())])?;
            let hosted: Seating = read(&seats[0].request(host).await?)?;
            game.tokens.extend(hosted.token.clone());
            let joined: Seating = read(&seats[1].request(join_request(hosted)).await?)?;
            game.tokens.extend(joined.token);
        }
        seats[0].request(TableRequest::Ready).await?;
        let mut reply = seats[1].request(TableRequest::Ready).await?;
        while let Ok(State::Playing { turn, .. }) = read::<StateReply>(&reply)?.try_into() {
            let mover = &mut seats[turn.index()];
            let listed = mover.request(Request::Moves(MoveFilter::default())).await?;
            let MovesReply { moves } = read(&listed)?;
            let chosen = self.rng.pick(&moves).ok_or(io::ErrorKind::InvalidData)?;
            reply = mover.request(Request::Move(Play::new(chosen))).await?;
            game.moves.push(read::<MoveReply>(&reply)?.played);
            self.acknowledged += 1;
        }
        game.over = true;
        Ok(())
    }
}

/// The moves of a record, whose lines are requests.
fn moves_of(record: &Reply) -> Vec<String> {
    let played = |line: &String| match line.parse() {
        Ok(Request::Move(play)) => Some(play.text),
        _ => None,
    };
    record.body.iter().filter_map(played).collect()
}
