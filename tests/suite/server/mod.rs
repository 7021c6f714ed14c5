//! `fogline serve`, as its clients meet it over TCP.

mod durability;
mod endings;
mod limits;
mod secrets;
mod shares;
mod tables;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Child;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{TIMEOUT, spawn};

/// A server on a free port, with a folder of its own. It is killed when dropped.
pub struct Daemon {
    child: Child,
    pub address: String,
    folder: TempDir,
}

impl Daemon {
    pub fn start(flags: &str) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), flags)
    }

    fn start_in(folder: TempDir, flags: &str) -> Self {
        let mut child = spawn(&serve(folder.path(), flags));
        Self { address: announced(&mut child), child, folder }
    }

    /// Ends it without warning, as `kill -9` does, and gives its log.
    pub fn kill(&mut self) -> String {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        let mut log = String::new();
        self.child.stderr.as_mut().unwrap().read_to_string(&mut log).unwrap();
        log
    }

    pub fn restart(&mut self, flags: &str) {
        self.kill();
        self.child = spawn(&serve(self.folder.path(), flags));
        self.address = announced(&mut self.child);
    }

    pub fn connect(&self) -> Client {
        Client::connect(&self.address)
    }

    /// Two players at a new table, still in setup, with no event waiting.
    fn table(&self, game: &str) -> Seated {
        let [mut one, mut two] = [self.connect(), self.connect()];
        let hosted = one.ok(&format!("host {game}"));
        let id = field(&hosted, "table");
        let joined = two.ok(&format!("join {id}"));
        one.notice();
        Seated { one, two, id, tokens: [field(&hosted, "token"), field(&joined, "token")] }
    }

    /// The same, with the game started.
    fn game(&self, game: &str) -> Seated {
        let mut seated = self.table(game);
        seated.start();
        seated
    }

    fn watcher(&self, id: &str) -> Client {
        let mut watcher = self.connect();
        watcher.ok(&format!("watch {id}"));
        watcher
    }

    fn database(&self) -> rusqlite::Connection {
        let database = rusqlite::Connection::open(self.folder.path().join("fogline.db")).unwrap();
        database.busy_timeout(TIMEOUT).unwrap();
        database
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn serve<'a>(data: &'a Path, flags: &'a str) -> Vec<&'a str> {
    let call = ["serve", "--listen", "127.0.0.1:0", "--data", data.to_str().unwrap()];
    call.into_iter().chain(flags.split_whitespace()).collect()
}

fn announced(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line.strip_prefix("listening on ").expect("the server should start").trim().to_owned()
}

struct Seated {
    one: Client,
    two: Client,
    id: String,
    tokens: [String; 2],
}

impl Seated {
    fn start(&mut self) {
        self.one.ok("ready");
        self.two.ok("ready");
        self.one.notice();
        self.two.notices.clear();
    }
}

pub struct Client {
    stream: BufReader<TcpStream>,
    /// The events and `info` lines that came before a reply.
    notices: VecDeque<String>,
    /// The body of the last reply.
    body: Vec<String>,
}

impl Client {
    pub fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream: BufReader::new(stream), notices: VecDeque::new(), body: Vec::new() }
    }

    fn send(&mut self, line: &str) {
        self.stream.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// `None` once the server has closed the connection.
    fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        let read = self.stream.read_line(&mut line).expect("the server should have written");
        (read > 0)
            .then(|| line.trim_end().to_owned())
            .inspect(|line| crate::schema::check_line(line))
    }

    /// The last line of the next reply.
    fn reply(&mut self) -> String {
        self.body.clear();
        loop {
            let line = self.line().expect("the server should reply");
            match line.strip_prefix('|') {
                Some(text) => self.body.push(text.strip_prefix(' ').unwrap_or(text).to_owned()),
                None if ["event", "info"].iter().any(|kind| line.starts_with(kind)) => {
                    self.notices.push_back(line);
                }
                None => return line,
            }
        }
    }

    pub fn ask(&mut self, request: &str) -> String {
        self.send(request);
        self.reply()
    }

    #[track_caller]
    pub fn ok(&mut self, request: &str) -> String {
        let reply = self.ask(request);
        assert!(reply.starts_with("ok"), "{request}: {reply}");
        reply
    }

    /// `ok`, or the code of the error.
    fn outcome(&mut self, request: &str) -> String {
        let reply = self.ask(request);
        reply.split(' ').find(|word| *word != "error").unwrap().to_owned()
    }

    fn record(&mut self) -> Vec<String> {
        self.ok("record");
        self.body.clone()
    }

    pub fn notice(&mut self) -> String {
        self.notices.pop_front().or_else(|| self.line()).expect("a notice should come")
    }

    /// Everything that it has been sent unasked so far.
    fn notices(&mut self) -> Vec<String> {
        self.ok("isready");
        self.notices.drain(..).collect()
    }

    /// Asks for `stats` until it has `fields`.
    #[track_caller]
    fn await_stats(&mut self, fields: &str) {
        let started = Instant::now();
        while !has(&self.ok("stats"), fields) {
            assert!(started.elapsed() < TIMEOUT, "{fields}: {}", self.ok("stats"));
            thread::sleep(Duration::from_millis(10));
        }
    }
}

#[track_caller]
pub fn field(line: &str, name: &str) -> String {
    let value = line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    value.unwrap_or_else(|| panic!("no {name} in {line}")).to_owned()
}

fn has(line: &str, words: &str) -> bool {
    words.split(' ').all(|word| line.split(' ').any(|given| given == word))
}

#[track_caller]
fn assert_has(line: &str, words: &str) {
    assert!(has(line, words), "expected {words}\n      in {line}");
}

fn clocks(line: &str) -> Vec<u64> {
    field(line, "clock").split(',').map(|left| left.parse().unwrap()).collect()
}
