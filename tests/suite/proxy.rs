//! A real server behind a proxy that can drop the connection.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use tempfile::TempDir;

use crate::support::Talk;

/// The line at which the proxy drops the connection next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loss {
    Move,
    ReplyToMove,
}

#[derive(Default)]
struct Proxy {
    server: Option<String>,
    loss: Option<Loss>,
}

/// A server, and an address for it that stays the same when it is started again.
pub struct ProxiedServer {
    pub address: String,
    pub data: TempDir,
    proxy: Arc<Mutex<Proxy>>,
    process: Option<Talk>,
}

impl ProxiedServer {
    pub fn open() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, data) = (listener.local_addr().unwrap().to_string(), TempDir::new().unwrap());
        let mut server = Self { address, data, proxy: Arc::default(), process: None };
        let proxy = Arc::clone(&server.proxy);
        thread::spawn(move || listener.incoming().flatten().for_each(|at| _ = forward(at, &proxy)));
        server.start();
        server
    }

    pub fn start(&mut self) {
        let data = self.data.path().to_str().unwrap();
        let mut server = Talk::start(&["serve", "--listen", "127.0.0.1:0", "--data", data]);
        self.proxy.lock().unwrap().server = server.line().rsplit(' ').next().map(str::to_owned);
        self.process = Some(server);
    }

    pub fn kill(&mut self) {
        self.proxy.lock().unwrap().server = None;
        self.process = None;
    }

    pub fn lose_next(&self, loss: Loss) {
        self.proxy.lock().unwrap().loss = Some(loss);
    }
}

fn forward(client: TcpStream, proxy: &Arc<Mutex<Proxy>>) -> io::Result<()> {
    let Some(address) = proxy.lock().unwrap().server.clone() else { return Ok(()) };
    let server = TcpStream::connect(address)?;
    for (from, to, start, loss) in [
        (&client, &server, "move ", Loss::Move),
        (&server, &client, r#"{"ok":true,"seat":1,"move""#, Loss::ReplyToMove),
    ] {
        let (from, mut to, proxy) = (from.try_clone()?, to.try_clone()?, Arc::clone(proxy));
        thread::spawn(move || {
            let is_lost = |line: &String| {
                line.starts_with(start)
                    && proxy.lock().unwrap().loss.take_if(|next| *next == loss).is_some()
            };
            let lines = BufReader::new(from).lines().map_while(Result::ok);
            let mut passed = lines.take_while(|line| !is_lost(line));
            _ = passed.try_for_each(|line| to.write_all((line + "\n").as_bytes()));
            _ = to.shutdown(Shutdown::Both);
        });
    }
    Ok(())
}

/// The lines up to and with the first that holds `text`.
pub fn until(player: &mut Talk, text: &str) -> String {
    let mut shown = String::new();
    while !shown.contains(text) {
        shown += &(player.line() + "\n");
    }
    shown
}
