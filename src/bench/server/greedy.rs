//! The greedy clients: each takes all that it can of one resource, and starts again when it is dropped.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::sleep;

use super::clients::{HEAVY_SEARCHES, read};
use crate::client::AsyncClient;
use crate::protocol::table_replies::Seating;
use crate::protocol::{Reply, Request, TableRequest};

/// Each ply of this game is 127 shots that miss.
const SALVO_GAME: &str = "seabattle size=16x8 fleet=P1 repeat=yes shots=127";

/// Just short of the shots at which a server ends a game.
const SALVO_PLIES: usize = 780;

const RETRY_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub(super) enum Greed {
    /// Plays the longest game in its own engine, asks for views, and reads none.
    Hoard,
    /// The same, but it reads them.
    View,
    /// Opens tables against the engine, and leaves them.
    Squat,
    /// Plays long games on a long clock, and leaves them.
    Desert,
    /// Comes back to such a game over and over, so that it is loaded each time.
    Haunt,
    /// Hosts a fleet that takes long to deal.
    Deal,
    /// Joins its own tables, and leaves before the start.
    Jilt,
    /// Leaves the engine to think on a long clock.
    Provoke,
    Search,
    /// Sends thousands of small requests at a time.
    Pipeline,
    List,
    /// Sends most of the longest line, and no more.
    Dawdle,
    /// Sends most of the largest file, and no more.
    Upload,
    Reconnect,
    /// Fetches a file of the page over and over.
    Browse,
    /// Sends most of the longest WebSocket message, and no more.
    Swell,
}

/// Each with its connections, and the last byte of each address that they come from.
pub(super) const CROWD: &[(Greed, usize, &[u8])] = &[
    (Greed::Hoard, 10, &[1]),
    (Greed::Squat, 1, &[1]),
    (Greed::Desert, 2, &[1]),
    (Greed::Deal, 100, &[1]),
    (Greed::View, 2, &[1]),
    (Greed::Jilt, 1, &[1]),
    (Greed::Browse, 280, &[1]),
    (Greed::Hoard, 20, &[10, 11, 12, 13]),
    (Greed::Haunt, 4, &[14]),
    (Greed::Provoke, 4, &[15]),
    (Greed::Search, 24, &[16, 17]),
    (Greed::Pipeline, 200, &[18]),
    (Greed::List, 100, &[19]),
    (Greed::Dawdle, 1000, &[20]),
    (Greed::Upload, 100, &[21]),
    (Greed::Reconnect, 20, &[22]),
    (Greed::Swell, 200, &[23]),
];

/// What all the greedy clients have been answered.
pub(super) static SERVED: AtomicUsize = AtomicUsize::new(0);
pub(super) static REFUSED: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub lines: SocketAddr,
    pub page: SocketAddr,
}

/// Runs until it is dropped.
pub(super) fn unleash(target: Target) -> JoinSet<()> {
    let each = CROWD.iter().flat_map(|&(greed, connections, addresses)| {
        addresses.iter().flat_map(move |&last| (0..connections).map(move |at| (greed, at, last)))
    });
    each.map(|(greed, number, last)| async move {
        let client = Greedy { target, source: Ipv4Addr::new(127, 0, 0, last), number };
        loop {
            if Box::pin(client.indulge(greed)).await.is_err() {
                sleep(RETRY_DELAY).await;
            }
        }
    })
    .collect()
}

struct Greedy {
    target: Target,
    source: Ipv4Addr,
    number: usize,
}

impl Greedy {
    async fn indulge(&self, greed: Greed) -> io::Result<()> {
        let is_web = matches!(greed, Greed::Browse | Greed::Swell);
        let address = if is_web { self.target.page } else { self.target.lines };
        let client = &mut AsyncClient::connect_from(self.source, address).await?;
        match greed {
            Greed::Hoard | Greed::View => {
                let setups = ["setup seat=1 layout=P:A1", "setup seat=2 layout=P:A1"];
                ask_all(client, &[&format!("new {SALVO_GAME}"), setups[0], setups[1]]).await?;
                let salvo = salvo();
                while ask(client, &salvo).await? {}
                if matches!(greed, Greed::View) {
                    return repeat(client, &["view"]).await;
                }
                loop {
                    client.send_line("view").await?;
                    sleep(RETRY_DELAY).await;
                }
            }
            Greed::Squat => {
                repeat(client, &["host seabattle opponent=engine", "ready", "leave"]).await
            }
            Greed::Desert => self.play_long_game(client).await.map(drop),
            Greed::Haunt => {
                let table = self.play_long_game(client).await?;
                repeat(client, &["leave", &format!("watch {table}"), "view"]).await
            }
            Greed::Deal => {
                let host = format!("host seabattle size=16x8 fleet={}", ["P1"; 128].join(","));
                repeat(client, &[&host, "leave"]).await
            }
            Greed::Jilt => self.meet(client, "seabattle").await.map(drop),
            Greed::Provoke => {
                let host = "host stratego variant=classic opponent=engine first=2 clock=86400";
                repeat(client, &[host, "ready", "leave"]).await
            }
            Greed::Search => {
                repeat(client, &HEAVY_SEARCHES[self.number % HEAVY_SEARCHES.len()]).await
            }
            Greed::Pipeline => loop {
                client.send_line(&["options"; 1000].join("\n")).await?;
                for _ in 0..1000 {
                    reply(client).await?;
                }
            },
            Greed::List => repeat(client, &["tables limit=100 details=yes"]).await,
            Greed::Dawdle => send_and_stay(client, &[b'x'; 65_000]).await,
            Greed::Upload => {
                let part = format!("load big more=yes data={}", "A".repeat(64_000));
                ask_all(client, &[&part[..]; 21]).await?;
                send_and_stay(client, b"").await
            }
            Greed::Reconnect => ask(client, "isready").await.map(drop),
            Greed::Browse => loop {
                client.send(b"GET /icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n").await?;
                while client.receive_line().await? != "</svg>" {}
                sleep(RETRY_DELAY).await;
            },
            Greed::Swell => {
                let upgrade = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\n\
                    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
                client.send_line(upgrade).await?;
                while !client.receive_line().await?.is_empty() {}
                // A text frame of 256 KiB, with a mask of zeros.
                client.send(&[0x81, 0xff, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0]).await?;
                send_and_stay(client, &vec![b' '; 260_000]).await
            }
        }
    }

    /// Hosts a table, and gives its id and a second connection that has joined it.
    async fn meet(&self, host: &mut AsyncClient, game: &str) -> io::Result<(String, AsyncClient)> {
        let request: Request = format!("host {game}").parse().map_err(io::Error::other)?;
        let hosted: Reply = host.request(request).await?;
        let Seating { table, .. } = read(&hosted)?;
        let mut guest = AsyncClient::connect_from(self.source, self.target.lines).await?;
        guest.request(TableRequest::Join { table: table.clone(), name: "guest".into() }).await?;
        Ok((table, guest))
    }

    async fn play_long_game(&self, host: &mut AsyncClient) -> io::Result<String> {
        let (table, mut guest) = self.meet(host, &format!("{SALVO_GAME} clock=86400")).await?;
        let (mut players, salvo) = ([host, &mut guest], salvo());
        for player in &mut players {
            ask_all(player, &["setup layout=P:A1", "ready"]).await?;
        }
        for ply in 0..SALVO_PLIES {
            ask(players[ply % 2], &salvo).await?;
        }
        Ok(table)
    }
}

/// The move that fires at every square but A1.
fn salvo() -> String {
    let squares = (1..=8).flat_map(|row| ('A'..='P').map(move |column| format!(" {column}{row}")));
    "move".to_owned() + &squares.skip(1).collect::<String>()
}

/// Skips to the end of a reply, and tells whether it is `ok`.
async fn reply(client: &mut AsyncClient) -> io::Result<bool> {
    loop {
        let line = client.receive_line().await?;
        let is_ok = line.starts_with("ok");
        if is_ok || line.starts_with("error") {
            if is_ok { &SERVED } else { &REFUSED }.fetch_add(1, Relaxed);
            return Ok(is_ok);
        }
    }
}

async fn ask(client: &mut AsyncClient, request: &str) -> io::Result<bool> {
    client.send_line(request).await?;
    reply(client).await
}

async fn ask_all(client: &mut AsyncClient, requests: &[&str]) -> io::Result<()> {
    for request in requests {
        ask(client, request).await?;
    }
    Ok(())
}

async fn repeat(client: &mut AsyncClient, requests: &[&str]) -> io::Result<()> {
    loop {
        ask_all(client, requests).await?;
    }
}

/// Fails when the server hangs up.
async fn send_and_stay(client: &mut AsyncClient, bytes: &[u8]) -> io::Result<()> {
    client.send(bytes).await?;
    loop {
        client.receive_line().await?;
    }
}
