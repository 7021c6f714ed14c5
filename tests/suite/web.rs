//! `fogline serve --http`, without a browser. The page itself is tested in tests/browser.
#![cfg(feature = "server")]

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use tempfile::TempDir;

use crate::support::{TIMEOUT, spawn};

const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

/// A server of the page. It is killed when dropped.
struct Site {
    child: Child,
    address: String,
    _data: TempDir,
}

type Stream = BufReader<TcpStream>;

impl Site {
    fn start(flags: &str) -> Self {
        let data = tempfile::tempdir().unwrap();
        let call = format!("serve --listen 127.0.0.1:0 --http 127.0.0.1:0 {flags} --data");
        let call: Vec<_> = call.split_whitespace().chain(data.path().to_str()).collect();
        let mut child = spawn(&call);
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
        let address = line.strip_prefix("page at http://").unwrap().trim_end_matches('/').into();
        Self { child, address, _data: data }
    }

    /// The head of the response, and the stream after it.
    fn get(&self, path: &str, host: &str, headers: &str) -> (String, Stream) {
        let mut stream = BufReader::new(TcpStream::connect(&self.address).unwrap());
        stream.get_ref().set_read_timeout(Some(TIMEOUT)).unwrap();
        let request = format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n");
        stream.get_mut().write_all(request.as_bytes()).unwrap();
        let lines = stream.by_ref().lines().map_while(Result::ok);
        (lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"), stream)
    }

    fn status(&self, path: &str, host: &str, headers: &str) -> String {
        self.get(path, host, headers).0.split(' ').nth(1).unwrap_or("closed").to_owned()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Sends a text message of under 126 bytes, with a mask of zeros.
fn send(socket: &mut Stream, text: &str) {
    let frame = [&[0x81, 0x80 | text.len() as u8, 0, 0, 0, 0], text.as_bytes()].concat();
    socket.get_mut().write_all(&frame).unwrap();
}

fn receive(socket: &mut Stream) -> String {
    let mut head = [0; 2];
    socket.read_exact(&mut head).unwrap();
    assert!(head[1] < 126, "the message should be a short one");
    let mut text = vec![0; head[1].into()];
    socket.read_exact(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_page_is_served_with_its_policy_and_under_known_names_only() {
    let site = Site::start("--http-host club.example");
    let (head, _) = site.get("/", &site.address, "");
    assert!(head.contains(" 200 ") && head.contains("text/html"), "{head}");
    assert!(head.contains("content-security-policy: default-src 'none'"), "{head}");
    assert!(site.get("/main.js", "club.example", "").0.contains("text/javascript"));
    assert_eq!(site.status("/", "other.example", ""), "403");
    assert_eq!(site.status("/../Cargo.toml", "localhost", ""), "404");
    let from = |origin| site.status("/ws", "localhost", &format!("{UPGRADE}Origin: {origin}\r\n"));
    assert_eq!(["http://localhost", "http://other.example"].map(from), ["101", "403"]);
}

#[test]
fn a_socket_has_the_permissions_and_limits_of_any_connection() {
    let site = Site::start("--max-line 64 --max-connections 1");
    let (_, mut socket) = site.get("/ws", &site.address, UPGRADE);
    send(&mut socket, "@1 isready\n@2 set threads=2");
    assert_eq!(receive(&mut socket), "@1 ok");
    assert!(receive(&mut socket).starts_with("@2 error denied"));
    send(&mut socket, &"x".repeat(100));
    assert!(receive(&mut socket).starts_with("error too-long"));
    let (head, mut refusal) = site.get("/", &site.address, "");
    let mut reason = String::new();
    refusal.read_line(&mut reason).unwrap();
    assert!(head.contains(" 503 ") && reason.contains("(--max-connections)"), "{head}{reason}");
    send(&mut socket, "quit");
    assert_eq!([receive(&mut socket), receive(&mut socket)], ["ok", ""]);
}

#[test]
fn the_forwarded_address_counts_only_from_a_trusted_proxy() {
    for (flags, expected) in
        [("--trusted-proxy 127.0.0.0/8", [true, false, true]), ("", [true, false, false])]
    {
        let site = Site::start(&format!("--max-per-address 1 {flags}"));
        let mut open = Vec::new();
        let is_served = |address| {
            let (head, mut socket) =
                site.get("/ws", "localhost", &format!("{UPGRADE}X-Forwarded-For: {address}\r\n"));
            let is_served = head.contains(" 101 ") && {
                send(&mut socket, "isready");
                receive(&mut socket) == "ok"
            };
            open.push(socket);
            is_served
        };
        assert_eq!(
            ["192.0.2.1", "\u{e9}, 198.51.100.1, 192.0.2.1", "192.0.2.2"].map(is_served),
            expected
        );
    }
}

#[test]
fn a_message_that_is_half_sent_counts_against_the_memory() {
    let site = Site::start("--max-memory-per-address 128KiB");
    let (_, mut socket) = site.get("/ws", &site.address, UPGRADE);
    _ = socket.get_mut().write_all(
        &[&[0x81, 0xff, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0][..], &[b' '; 100_000]].concat(),
    );
    let end = socket.read(&mut [0]).map_err(|error| error.kind());
    assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)), "{end:?}");
}

#[test]
fn a_quiet_socket_is_pinged_and_a_page_that_does_not_answer_is_closed() {
    let site = Site::start("--keep-alive 1s");
    let (_, mut socket) = site.get("/ws", &site.address, UPGRADE);
    let (_, mut page) = site.get("/ws?table=t1", &site.address, UPGRADE);
    page.read_to_end(&mut Vec::new()).unwrap();
    let mut frames = [0; 10];
    socket.read_exact(&mut frames).unwrap();
    assert_eq!(frames[..], [0x89, 0].repeat(5));
}

#[test]
fn a_socket_that_asks_for_it_has_a_heartbeat_while_its_request_waits() {
    let site = Site::start("--max-think 1h --keep-alive 1s");
    let (_, mut socket) = site.get("/ws?heartbeat=yes", &site.address, UPGRADE);
    send(&mut socket, "new stratego\nperft 40");
    while !receive(&mut socket).starts_with("ok") {}
    let mut frames = [0; 8];
    socket.read_exact(&mut frames).unwrap();
    assert_eq!(frames[..], [0x89, 0, 0x81, 0].repeat(2));
}

#[test]
fn a_class_of_a_hundred_loads_the_page_at_once_and_plays() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    // The default shares, which loopback has only when they are given.
    let site = Site::start("--max-per-address 1024 --max-memory-per-address 64MiB --keep-alive 1h");
    let pupil = |_| {
        let files = [(); 7].map(|()| site.get("/icon.svg", "localhost", ""));
        let sockets = [(); 2].map(|()| site.get("/ws", "localhost", UPGRADE).1);
        assert!(files.iter().all(|(head, _)| head.contains(" 200 ")));
        (files, sockets)
    };
    for (_, [socket, _]) in &mut (0..100).map(pupil).collect::<Vec<_>>() {
        send(socket, "host stratego opponent=engine level=easy");
        let mut start = [0; 12];
        socket.read_exact(&mut start).unwrap();
        assert_eq!(&start[4..], b"ok table");
    }
}

#[test]
fn a_socket_that_pings_too_much_is_closed() {
    let site = Site::start("");
    let (_, mut socket) = site.get("/ws", &site.address, UPGRADE);
    let ping = [0x89, 0x81, 0, 0, 0, 0, b'?'];
    socket.get_mut().write_all(&ping).unwrap();
    assert_eq!(receive(&mut socket), "?");
    socket.get_mut().write_all(&ping.repeat(200)).unwrap();
    let end = socket.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
    assert!(matches!(end, Ok(..300) | Err(ErrorKind::ConnectionReset)), "{end:?}");
}

#[test]
#[cfg(unix)]
fn closing_the_terminal_of_gui_removes_its_temporary_games() {
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let scratch = tempfile::tempdir().unwrap();
    let mut gui = Command::new(crate::support::FOGLINE);
    gui.args(["gui", "--no-open", "--port", "0"]).env("TMPDIR", scratch.path());
    let mut child = gui.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(scratch.path().read_dir().unwrap().count(), 1);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}
