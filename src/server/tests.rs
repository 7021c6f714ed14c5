//! What a client cannot bring about at will: full queues, full buffers, and panics.

use std::future::pending;
use std::net::Ipv4Addr;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{self, AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::time;

use super::pool::Queue;
use super::store::Change;
use super::table::MAX_EVENTS;
use super::{Config, Limits, Server};
use crate::session::Catalog;

const TIMEOUT: Duration = Duration::from_secs(60);

fn open() -> (Server, TempDir) {
    open_with(TIMEOUT)
}

fn open_with(max_wait: Duration) -> (Server, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let limits = Limits { max_wait, max_stall: TIMEOUT, ..Limits::default() };
    let config =
        Config { data: folder.path().into(), temporary: true, limits, ..Config::default() };
    (Server::open(Catalog::default(), &config).unwrap(), folder)
}

/// The client's end of a connection that buffers less than one event.
struct Client(BufReader<DuplexStream>);

impl Client {
    /// Connects, and sends `requests`, which must succeed.
    async fn connect(server: &Server, requests: &[&str]) -> Self {
        let (local, remote) = io::duplex(32);
        server.attach(remote, server.context.clients.of(Ipv4Addr::LOCALHOST.into()));
        let mut client = Self(BufReader::new(local));
        for request in requests {
            client.ok(request).await;
        }
        client
    }

    async fn send(&mut self, request: &str) {
        self.0.write_all(format!("{request}\n").as_bytes()).await.unwrap();
    }

    /// `None` once the server has closed the connection.
    async fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        let read = time::timeout(TIMEOUT, self.0.read_line(&mut line)).await.unwrap().unwrap();
        (read > 0).then_some(line)
    }

    async fn skip_to(&mut self, starts: &[&str]) -> String {
        loop {
            let line = self.line().await.expect("the server should write more");
            if starts.iter().any(|start| line.starts_with(start)) {
                return line;
            }
        }
    }

    async fn reply(&mut self) -> String {
        self.skip_to(&["ok", "error"]).await
    }

    async fn ok(&mut self, request: &str) -> String {
        self.send(request).await;
        let reply = self.reply().await;
        assert!(reply.starts_with("ok"), "{request}: {reply}");
        reply
    }
}

/// Two players in setup, with no event waiting.
async fn seated(server: &Server) -> [Client; 2] {
    let mut one = Client::connect(server, &["host seabattle"]).await;
    let two = Client::connect(server, &["join t1"]).await;
    one.ok("isready").await;
    [one, two]
}

fn field<'a>(reply: &'a str, start: &str) -> &'a str {
    reply.split_whitespace().find_map(|word| word.strip_prefix(start)).unwrap()
}

#[tokio::test]
async fn a_connection_too_many_events_behind_is_dropped() {
    let (server, _folder) = open();
    let mut player = Client::connect(&server, &[]).await;
    let rejoin = format!("rejoin {}", field(&player.ok("host seabattle").await, "token="));
    let mut watcher = Client::connect(&server, &["watch t1"]).await;
    // Each round is two events, and the watcher reads none.
    for _ in 0..MAX_EVENTS / 2 + 10 {
        player.ok("leave").await;
        player.ok(&rejoin).await;
    }
    let mut received = 0;
    while watcher.line().await.is_some() {
        received += 1;
    }
    assert!((MAX_EVENTS..MAX_EVENTS + 20).contains(&received), "{received}");
    player.ok("ready").await;
}

#[tokio::test]
async fn own_engines_wait_apart_from_tables_and_keep_their_game_when_refused() {
    let (server, _folder) = open_with(Duration::from_millis(10));
    let mut client = Client::connect(&server, &["new seabattle"]).await;
    let full = server.context.pool.saturate(Queue::Engines);
    client.send("move A1").await;
    assert!(client.reply().await.starts_with("error busy"));
    Client::connect(&server, &["host seabattle", "setup style=random"]).await;
    drop(full);
    assert_eq!(field(&client.ok("move A1").await, "ply="), "1");
}

#[tokio::test]
async fn a_request_that_waits_for_the_pool_does_not_hold_up_its_table() {
    let (server, _folder) = open();
    let [mut one, mut two] = seated(&server).await;
    let full = server.context.pool.saturate(Queue::Seating);
    one.send("setup style=random").await;
    two.ok("ready").await;
    drop(full);
    assert!(one.reply().await.starts_with("ok"));
    one.ok("ready").await;
    two.ok("isready").await;

    let full = server.context.pool.saturate(Queue::Tables);
    two.send("record").await;
    one.ok("move A1").await;
    drop(full);
    assert!(two.reply().await.starts_with("ok"));
    two.skip_to(&["event type=move"]).await;
}

#[tokio::test]
async fn a_game_under_way_waits_for_no_deal_and_no_own_engine() {
    let (server, _folder) = open();
    let [mut one, mut two] = seated(&server).await;
    let _full = [Queue::Seating, Queue::Engines, Queue::Scans, Queue::Searches]
        .map(|it| server.context.pool.saturate(it));
    two.ok("ready").await;
    one.skip_to(&["event type=ready"]).await;
    for request in ["ready", "move A1", "view", "record", "resign"] {
        one.ok(request).await;
    }
}

#[tokio::test]
async fn setups_under_house_rules_wait_apart_from_the_others() {
    let (server, _folder) = open();
    let _full = server.context.pool.saturate(Queue::Seating);
    let host = "host seabattle size=6x6 fleet=P2 opponent=engine level=hard";
    Client::connect(&server, &[host, "setup style=random"]).await;
}

#[tokio::test]
async fn a_result_that_is_not_read_is_charged_for() {
    let (server, _folder) = open();
    let mut client = Client::connect(&server, &["new seabattle"]).await;
    // The help fills the socket, so the connection cannot even take the result.
    client.send("help\nsample n=10000").await;
    let charged = async {
        while server.context.clients.memory.used() < 300_000 {
            time::sleep(Duration::from_millis(10)).await;
        }
    };
    time::timeout(TIMEOUT, charged).await.unwrap();
}

#[tokio::test]
async fn an_analysis_that_is_not_read_gives_its_thread_back_and_keeps_its_last_line() {
    let (server, _folder) = open();
    let mut client =
        Client::connect(&server, &["new stratego variant=mini", "analyze nodes=300000"]).await;
    client.line().await;
    while server.context.pool.running(Queue::Searches) > 0 {
        time::sleep(Duration::from_millis(10)).await;
    }
    while !client.line().await.unwrap().contains("done=yes") {}
}

#[tokio::test]
async fn the_view_of_a_long_game_waits_for_the_pool() {
    let (server, _folder) = open();
    let host = "host seabattle size=26x1 fleet=P1 repeat=yes shots=25 clock=600";
    let one = Client::connect(&server, &[host, "setup layout=P:A1", "ready"]).await;
    let two = Client::connect(&server, &["join t1", "setup layout=P:A1", "ready"]).await;
    let mut players = [one, two];
    let salvo: String = ('B'..='Z').flat_map(|column| [column, '1', ' ']).collect();
    players[0].skip_to(&["event type=start"]).await;
    for ply in 0..42 {
        players[ply % 2].ok(&format!("move {salvo}")).await;
        players[1 - ply % 2].skip_to(&["event type=move"]).await;
    }

    let full = server.context.pool.saturate(Queue::Tables);
    players[1].send("view").await;
    assert!(time::timeout(Duration::from_millis(50), players[1].line()).await.is_err());
    drop(full);
    let view = players[1].reply().await;
    assert!(view.contains(" ply=42 ") && view.contains(" clock="), "{view}");
}

#[tokio::test]
async fn setups_that_overlap_are_both_kept_but_none_follows_a_resignation() {
    let (server, _folder) = open();
    let [mut one, mut two] = seated(&server).await;
    let full = server.context.pool.saturate(Queue::Seating);
    one.send("setup style=random").await;
    two.send("setup style=random").await;
    Client::connect(&server, &["isready"]).await;
    drop(full);
    let dealt = [one.reply().await, two.reply().await];
    assert_eq!([one.ok("setup").await, two.ok("setup").await], dealt);

    let full = server.context.pool.saturate(Queue::Seating);
    one.send("setup style=random").await;
    two.ok("resign").await;
    drop(full);
    assert!(one.reply().await.starts_with("error game-over"));
}

#[tokio::test]
async fn the_engine_on_a_clock_moves_even_if_no_search_is_free() {
    let (server, _folder) = open();
    let _full = server.context.pool.saturate(Queue::Opponents);
    let host = "host seabattle opponent=engine first=2 clock=12";
    let mut player = Client::connect(&server, &[host, "ready"]).await;
    assert_eq!(field(&player.skip_to(&["event"]).await, "type="), "move");
}

#[tokio::test]
async fn a_change_is_acknowledged_before_the_queries_that_came_with_it() {
    let (server, _folder) = open();
    let (written, was_written) = std::sync::mpsc::channel();
    let write = async {
        server.context.store.write(Change::Heartbeat).await.unwrap();
        written.send(()).unwrap();
    };
    let query = server.context.store.query(move |_| Ok(was_written.recv_timeout(TIMEOUT)));
    assert_eq!(tokio::join!(write, query).1.unwrap(), Ok(()));
}

#[tokio::test]
async fn a_panic_in_the_store_ends_the_server_with_an_error() {
    let (server, _folder) = open();
    server.context.store.query::<()>(|_| panic!("on purpose")).await.unwrap_err();
    time::timeout(TIMEOUT, server.serve_until(pending())).await.unwrap().unwrap_err();
    server.registry.close().await;
}
