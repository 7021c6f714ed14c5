//! Kills the server while whole games are being played, and checks what a restart still has.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinSet;

use super::client::{Client, field, together};
use super::daemon::Daemon;
use crate::bench::{Bench, Report};
use crate::game::{Purpose, Rng};

const TABLES: usize = 20;

/// The longest that a server lives once play has resumed, in microseconds.
const LIFE: usize = 150_000;

const GAMES: [&str; 4] = [
    "seabattle variant=classic",
    "seabattle variant=russian clock=3600+1",
    "stratego variant=mini",
    "stratego variant=barrage max-plies=200 private=yes",
];

/// All that the server has acknowledged of one table.
#[derive(Default)]
struct Promise {
    tokens: Vec<String>,
    moves: Vec<String>,
    over: bool,
}

/// Plays both seats of one game after another.
struct Player {
    rng: Rng,
    /// The games since the last check. Only the last can be unfinished.
    promises: Vec<Promise>,
    acknowledged: usize,
    finished: usize,
    lost_moves: usize,
    lost_tokens: usize,
}

pub(super) async fn run(bench: &Bench) -> io::Result<Report> {
    let folder = tempfile::tempdir()?;
    let rng = |part| bench.seed(part).stream(Purpose::Part, 0, 0);
    let (mut players, mut fate) =
        ((0..TABLES).map(rng).map(Player::new).collect::<Vec<_>>(), rng(TABLES));
    for life in bench.steps("killing", bench.games + 1) {
        let daemon = Daemon::fogline(folder.path())?;
        let address = daemon.address;
        players = together(players.into_iter().map(|player| player.check(address))).await?;
        if life < bench.games {
            let playing: JoinSet<_> =
                players.into_iter().map(|player| player.play(address)).collect();
            tokio::time::sleep(Duration::from_micros(fate.below(LIFE) as u64)).await;
            drop(daemon);
            players = playing.join_all().await.into_iter().collect::<io::Result<_>>()?;
        }
    }
    let total = |count: fn(&Player) -> usize| players.iter().map(count).sum::<usize>();
    let mut report = Report::default();
    report.add("kills", bench.games, "kills");
    report.add("acknowledged", total(|player| player.acknowledged), "moves");
    report.add("finished", total(|player| player.finished), "games");
    report.add("lost-moves", total(|player| player.lost_moves), "moves");
    report.add("lost-tokens", total(|player| player.lost_tokens), "tokens");
    Ok(report)
}

impl Player {
    fn new(rng: Rng) -> Self {
        Self {
            rng,
            promises: Vec::new(),
            acknowledged: 0,
            finished: 0,
            lost_moves: 0,
            lost_tokens: 0,
        }
    }

    /// Holds the server to its promises, and keeps the one whose game can go on.
    async fn check(mut self, address: SocketAddr) -> io::Result<Self> {
        let mut client = Client::connect(address).await?;
        for mut promise in std::mem::take(&mut self.promises) {
            let (mut stored, mut seats) = (Vec::new(), 0);
            for token in &promise.tokens {
                let (_, rejoined) = client.reply_to(&format!("rejoin {token}")).await?;
                if let Ok(state) = field(&rejoined, "state") {
                    (promise.over, seats) = (state == "over", seats + 1);
                    let (record, _) = client.reply_to("record").await?;
                    let moves = record.iter().filter_map(|line| line.strip_prefix("move "));
                    stored = moves
                        .filter_map(|rest| rest.split(' ').next().map(str::to_owned))
                        .collect();
                    client.ask("leave").await?;
                }
            }
            let kept =
                promise.moves.iter().zip(&stored).take_while(|(told, stored)| told == stored);
            self.lost_moves += promise.moves.len() - kept.count();
            self.lost_tokens += promise.tokens.len() - seats;
            self.finished += usize::from(promise.over);
            if seats == 2 && !promise.over {
                // A move may have been written, and the server killed before it could say so.
                self.promises.push(Promise { moves: stored, ..promise });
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
        let mut seats = [Client::connect(address).await?, Client::connect(address).await?];
        if self.promises.last().is_none_or(|promise| promise.over) {
            self.promises.push(Promise::default());
        }
        let last = self.promises.len() - 1;
        let promise = &mut self.promises[last];
        for (seat, token) in seats.iter_mut().zip(&promise.tokens) {
            seat.ask(&format!("rejoin {token}")).await?;
        }
        if promise.tokens.is_empty() {
            let hosted =
                seats[0].ask(&format!("host {}", GAMES[self.rng.below(GAMES.len())])).await?;
            promise.tokens.push(field(&hosted, "token")?.to_owned());
            let joined = seats[1].ask(&format!("join {}", field(&hosted, "table")?)).await?;
            promise.tokens.push(field(&joined, "token")?.to_owned());
        }
        seats[0].ask("ready").await?;
        let mut state = seats[1].ask("ready").await?;
        while let Ok(turn) = field(&state, "turn") {
            let mover = &mut seats[usize::from(turn == "2")];
            let listed = mover.ask("moves").await?;
            let legal: Vec<&str> = field(&listed, "moves")?.split(',').collect();
            state = mover.ask(&format!("move {}", legal[self.rng.below(legal.len())])).await?;
            promise.moves.push(field(&state, "move")?.to_owned());
            self.acknowledged += 1;
        }
        promise.over = true;
        Ok(())
    }
}
