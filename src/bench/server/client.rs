//! Clients that cost as little as they can, since they share the machine with the server.

use std::io;
use std::net::SocketAddr;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

/// Fewer squares than the smallest fleet covers, so that firing at them again ends no game.
const SQUARES: [&str; 16] = [
    "A1", "C2", "E3", "G4", "I5", "B6", "D7", "F8", "H9", "J10", "J1", "H2", "F3", "D4", "B5",
    "A10",
];

pub(super) struct Client {
    stream: BufReader<TcpStream>,
    line: String,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> io::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream: BufReader::with_capacity(1024, stream), line: String::new() })
    }

    pub async fn send(&mut self, line: &str) -> io::Result<()> {
        self.line.clear();
        self.line.extend([line, "\r\n"]);
        self.stream.get_mut().write_all(self.line.as_bytes()).await
    }

    pub async fn line(&mut self) -> io::Result<&str> {
        self.line.clear();
        self.stream.read_line(&mut self.line).await?;
        let whole = self.line.strip_suffix('\n').ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(whole.trim_end())
    }

    pub async fn expect(&mut self, start: &str) -> io::Result<&str> {
        let line = self.line().await?;
        if line.starts_with(start) { Ok(line) } else { Err(unexpected(line)) }
    }

    pub async fn skip_to(&mut self, line: &str) -> io::Result<()> {
        while self.line().await? != line {}
        Ok(())
    }

    /// The body and the last line of the reply to `request`, with events left out.
    pub async fn reply_to(&mut self, request: &str) -> io::Result<(Vec<String>, String)> {
        self.send(request).await?;
        let mut body = Vec::new();
        loop {
            let line = self.line().await?;
            match line.strip_prefix('|') {
                Some(text) => body.push(text.trim().to_owned()),
                None if line.starts_with("event") => {}
                None => return Ok((body, line.to_owned())),
            }
        }
    }

    /// The last line of a reply that must be `ok`.
    pub async fn ask(&mut self, request: &str) -> io::Result<String> {
        let (_, last) = self.reply_to(request).await?;
        if last.starts_with("ok") { Ok(last) } else { Err(unexpected(&last)) }
    }
}

/// Its kind tells it from the errors of a broken connection.
pub(super) fn unexpected(line: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the server said: {line}"))
}

/// The value of a field that has no spaces.
pub(super) fn field<'a>(line: &'a str, name: &str) -> io::Result<&'a str> {
    let value = line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    value.ok_or_else(|| unexpected(line))
}

/// Runs all the tasks at once, and gives their results in any order.
pub(super) async fn together<T: Send + 'static>(
    tasks: impl IntoIterator<Item: Future<Output = io::Result<T>> + Send + 'static>,
) -> io::Result<Vec<T>> {
    tasks.into_iter().collect::<JoinSet<_>>().join_all().await.into_iter().collect()
}

/// Two connections at one table, in a game of Sea Battle that never ends.
pub(super) struct Pair {
    players: [Client; 2],
    ply: usize,
}

impl Pair {
    pub async fn sit_down(address: SocketAddr) -> io::Result<Self> {
        let (mut one, mut two) = (Client::connect(address).await?, Client::connect(address).await?);
        let hosted = one.ask("host seabattle repeat=yes").await?;
        two.ask(&format!("join {}", field(&hosted, "table")?)).await?;
        one.ask("ready").await?;
        two.ask("ready").await?;
        one.expect("event type=start").await?;
        Ok(Self { players: [one, two], ply: 0 })
    }

    /// Plays a move, and waits until the mover has its reply and the opponent its event.
    pub async fn play(&mut self) -> io::Result<()> {
        let [mover, opponent] = &mut self.players;
        mover.send(&["move ", SQUARES[self.ply / 2 % SQUARES.len()]].concat()).await?;
        mover.expect("ok").await?;
        opponent.expect("event type=move").await?;
        self.players.reverse();
        self.ply += 1;
        Ok(())
    }
}
