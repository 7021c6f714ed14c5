//! What the virtual clients of all load tests share.
//!
//! They share the machine with the server too. So while time is measured they send lines that are
//! printed already and check only how a reply starts, for Fogline as for Redis.

use std::io;
use std::net::SocketAddr;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use tokio::task::JoinSet;

use crate::client::{AsyncClient, RequestLine};
use crate::protocol::table_replies::Seating;
use crate::protocol::{Reply, Request, TableRequest};
use crate::session::Play;

/// Fewer squares than the smallest fleet covers, so that firing at them again ends no game.
static SHOTS: LazyLock<[RequestLine; 16]> = LazyLock::new(|| {
    [
        "A1", "C2", "E3", "G4", "I5", "B6", "D7", "F8", "H9", "J10", "J1", "H2", "F3", "D4", "B5",
        "A10",
    ]
    .map(|square| Request::Move(Play::new(square)).into())
});

/// Each searcher repeats one of these scenarios. The searches run until the server ends them.
pub(super) const HEAVY_SEARCHES: [[&str; 2]; 6] = [
    ["new stratego variant=classic", "go movetime=86400000"],
    ["new seabattle", "go movetime=86400000"],
    ["new stratego variant=classic", "perft 40"],
    ["new seabattle variant=russian size=11x11", "count"],
    ["new stratego variant=classic", "auto plies=all movetime=86400000"],
    ["new seabattle size=8x8 fleet=A5,A5,A5,A5,B4,B4,B4,B4,C3,C3,C3,C3,C3,C3,P2,P2,P2", "odds"],
];

/// Its kind tells it from the errors of a broken connection.
fn invalid(error: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error.to_string())
}

/// A request of a scenario, or a line of a record.
pub(super) fn parse_request(line: &str) -> io::Result<Request> {
    line.parse().map_err(invalid)
}

/// One part of a reply.
pub(super) fn read<T: DeserializeOwned>(reply: &Reply) -> io::Result<T> {
    reply.fields.read().map_err(invalid)
}

pub(super) fn join_request(host: Seating) -> TableRequest {
    TableRequest::Join { table: host.table, name: "anonymous".to_owned() }
}

/// The next line must start with `prefix`.
pub(super) async fn expect(client: &mut AsyncClient, prefix: &str) -> io::Result<()> {
    match client.receive_line().await? {
        line if line.starts_with(prefix) => Ok(()),
        line => Err(invalid(format_args!("the server said: {line}"))),
    }
}

/// Runs all the tasks at once, and gives their results in any order.
pub(super) async fn try_join_all<T: Send + 'static>(
    tasks: impl IntoIterator<Item: Future<Output = io::Result<T>> + Send + 'static>,
) -> io::Result<Vec<T>> {
    tasks.into_iter().collect::<JoinSet<_>>().join_all().await.into_iter().collect()
}

/// Two connections at one table, in a game of Sea Battle that never ends.
pub(super) struct EndlessGame {
    /// The one on turn is first.
    players: [AsyncClient; 2],
    ply: usize,
}

impl EndlessGame {
    pub async fn start(address: SocketAddr, keys: &str) -> io::Result<Self> {
        let mut host = AsyncClient::connect(address).await?;
        let mut guest = AsyncClient::connect(address).await?;
        let hosted =
            host.request(parse_request(&format!("host seabattle repeat=yes {keys}"))?).await?;
        guest.request(join_request(read(&hosted)?)).await?;
        host.request(TableRequest::Ready).await?;
        guest.request(TableRequest::Ready).await?;
        expect(&mut host, "event type=start").await?;
        Ok(Self { players: [host, guest], ply: 0 })
    }

    /// Plays a move, and waits until the mover has its reply and the opponent its event.
    pub async fn play(&mut self) -> io::Result<()> {
        let [mover, opponent] = &mut self.players;
        mover.send_line(SHOTS[self.ply / 2 % SHOTS.len()].as_str()).await?;
        expect(mover, "ok").await?;
        expect(opponent, "event type=move").await?;
        self.players.reverse();
        self.ply += 1;
        Ok(())
    }
}
