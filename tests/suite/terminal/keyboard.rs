//! The program on a pseudo-terminal: editing, colour and Ctrl-C.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};
use tempfile::TempDir;

use super::assert_shows;
use crate::support::{FOGLINE, TIMEOUT};

const RED: &str = "\x1b[1;31m";

struct Terminal {
    child: Child,
    keys: File,
    output: Receiver<Vec<u8>>,
    unread: String,
}

impl Terminal {
    /// The program works in `home`, and has only the `variables` and those of a colour terminal.
    fn start(home: &TempDir, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        tcsetwinsize(&slave, size).unwrap();
        let side = || slave.try_clone().unwrap();
        let mut command = Command::new(FOGLINE);
        command.args(arguments).current_dir(home).env_clear().envs(variables.iter().copied());
        command.env("HOME", home.path()).env("TERM", "xterm");
        let child = command.stdin(side()).stdout(side()).stderr(side()).spawn().unwrap();
        let keys = File::from(master);
        let (mut screen, (sender, output)) = (keys.try_clone().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut bytes) {
                _ = sender.send(bytes[..length].to_vec());
            }
        });
        Self { child, keys, output, unread: String::new() }
    }

    /// What is written up to and with `text`.
    fn until(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.find(text) {
                return self.unread.drain(..at + text.len()).collect();
            }
            let more = self.output.recv_timeout(TIMEOUT);
            let more = more.unwrap_or_else(|_| panic!("no {text:?} in {:?}", self.unread));
            self.unread += &String::from_utf8_lossy(&more);
        }
    }

    /// Presses `keys` once `prompt` has appeared.
    fn answer(&mut self, prompt: &str, keys: &str) -> String {
        let before = self.until(prompt);
        self.keys.write_all(keys.as_bytes()).unwrap();
        before
    }

    fn interrupt(&self) {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
    }

    fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn the_repl_greets_completes_draws_and_remembers() {
    let home = TempDir::new().unwrap();
    let mut repl = Terminal::start(&home, &[], &[]);
    assert_shows(&repl.answer("fogline> ", "ne\tsea\tvar\tcl\t\r"), "help");
    repl.until("variant=classic seed=");
    assert_shows(&repl.answer("fogline> ", "move E5\r"), "PRIMARY");
    repl.until("move=E5");
    assert_shows(&repl.answer("fogline> ", "\x04"), "TRACKING");
    assert_eq!(repl.status(), Some(0));

    let mut again = Terminal::start(&home, &[], &[]);
    again.answer("fogline> ", "\x1b[A\x1b[A\r");
    again.until("variant=classic seed=");
}

#[test]
fn ctrl_c_ends_a_search_or_an_analysis_and_not_the_repl() {
    let home = TempDir::new().unwrap();
    let mut repl = Terminal::start(&home, &[], &[]);
    repl.answer("fogline> ", "new stratego variant=classic seed=1\r");
    repl.until("state=playing");
    // Pasted together, so that the first reply shows that the editor has let go of Ctrl-C.
    repl.answer("fogline> ", "\x1b[200~@a isready\nperft 30\x1b[201~\r");
    repl.until("@a ok");
    repl.interrupt();
    repl.until("error busy");
    repl.answer("fogline> ", "@b analyze\r");
    repl.until("@b ok");
    repl.answer("fogline> ", "\x03");
    repl.until("done=yes");
    repl.keys.write_all(b"\r").unwrap();
    assert_eq!(repl.child.try_wait().unwrap(), None);
}

#[test]
fn a_pasted_stop_ends_the_search_before_it() {
    let home = TempDir::new().unwrap();
    let mut repl = Terminal::start(&home, &[], &[]);
    let pasted = "new stratego variant=classic\nperft 30\n@a stop";
    repl.answer("fogline> ", &format!("\x1b[200~{pasted}\x1b[201~\r"));
    assert_shows(&repl.until("@a ok"), "error busy");
}

#[test]
fn a_dialogue_has_colour_unless_that_is_turned_off() {
    for (variables, coloured) in [(&[][..], true), (&[("NO_COLOR", "1")], false)] {
        let home = TempDir::new().unwrap();
        let shown = Terminal::start(&home, &["play", "stratego"], variables).until("to move:");
        assert_eq!([RED, "\x1b[0m"].map(|code| shown.contains(code)), [coloured; 2], "{shown}");
    }
}

#[test]
fn lines_that_are_typed_ahead_are_kept() {
    let home = TempDir::new().unwrap();
    let mut game = Terminal::start(&home, &["play", "stratego"], &[]);
    game.answer("to move: ", "board\rqq\r");
    game.until("wins by forfeit");
}

#[test]
fn ctrl_c_says_how_to_resume_and_the_file_is_not_replaced_unasked() {
    let (home, arguments) = (TempDir::new().unwrap(), ["play", "stratego", "--save", "a.fog"]);
    let mut first = Terminal::start(&home, &arguments, &[]);
    first.answer("to move: ", "\x03");
    first.until("fogline play --resume a.fog");
    assert_eq!(first.status(), Some(0));

    let saved = fs::read(home.path().join("a.fog")).unwrap();
    let mut second = Terminal::start(&home, &arguments, &[]);
    second.answer("Replace it (Y/N)? ", "n\r");
    assert_eq!(second.status(), Some(0));
    assert_eq!(fs::read(home.path().join("a.fog")).unwrap(), saved);
}

#[test]
fn what_the_repl_is_asked_for_stays_on_the_screen() {
    let home = TempDir::new().unwrap();
    let mut repl = Terminal::start(&home, &[], &[]);
    for (game, request, answer) in [
        ("seabattle", "move E5", "result="),
        ("seabattle size=6x21 fleet=2", "move E5", "result="),
        ("seabattle variant=classic", "odds", "CHANCE OF A SHIP"),
        ("stratego variant=classic", "odds", "The flag"),
    ] {
        repl.answer("fogline> ", &format!("new {game}\r"));
        repl.until("state=playing");
        repl.answer("fogline> ", &format!("{request}\r"));
        repl.until(answer);
        let below = repl.answer("fogline> ", "@next isready\r");
        let rows = below
            .lines()
            .map(|line| anstream::adapter::strip_str(line).to_string().len().div_ceil(80).max(1));
        assert!(rows.sum::<usize>() < 24, "{below}");
        repl.until("@next ok");
    }
}

#[test]
fn a_grid_is_pasted_whole_and_help_lists_save() {
    let home = TempDir::new().unwrap();
    let flags = ["play", "--advise", "--rule", "size=3x2", "--rule", "fleet=2"];
    let mut adviser = Terminal::start(&home, &flags, &[]);
    adviser.answer("sunk): ", "\x1b[200~   A B C\r1  X / -\r2  - - -\r\x1b[201~\r");
    adviser.until("Fire at A2 (100%)");
    adviser.answer("sunk): ", "help\r");
    adviser.until("save FILE");
}

#[cfg(feature = "server")]
#[test]
fn a_person_at_a_table_is_asked_about_a_draw_a_rematch_and_a_claim() {
    let (home, server) = (TempDir::new().unwrap(), crate::server::Daemon::start("--max-absent 1s"));
    let mut ann = server.connect();
    ann.ok("host seabattle size=5x4 fleet=C3,P2 name=Ann");
    ann.ok("ready");
    let flags = ["--connect", &server.address, "--join", "t1", "--layout", "C:B2-B4,P:D1-E1"];
    let mut bo = Terminal::start(&home, &super::arguments("", &flags), &[]);
    bo.until("Ann is to move");
    for (answer, heard) in [("n\r", "type=draw"), ("y\r", "reason=agreed")] {
        ann.ok("draw");
        bo.answer("Ann offers a draw. Accept it (Y/N)?", answer);
        while !ann.notice().contains(heard) {}
    }
    bo.answer("rematch", "");
    bo.answer("(Y/N)?", "y\r");
    while !ann.notice().contains("type=rematch") {}
    let token = crate::server::field(&ann.ok("rematch"), "token");
    ann.ok(&format!("rejoin {token}"));
    ann.ok("ready");
    bo.answer("Player: 2", "A1\r");
    bo.until("Ann is to move");
    drop(ann);
    bo.answer("Ann has stayed away. Claim the win (Y/N)?", "y\r");
    bo.answer("Would you like a review", "");
}

#[cfg(feature = "server")]
#[test]
fn a_person_at_a_prompt_is_back_in_the_seat_after_a_restart() {
    let (home, mut server) = (TempDir::new().unwrap(), crate::proxy::ProxiedServer::open());
    let flags = ["--connect", &server.address, "--opponent", "engine"];
    let mut ann = Terminal::start(&home, &super::arguments(super::SMALL, &flags), &[]);
    ann.until("Player: 2");
    server.kill();
    server.start();
    let mut watcher = crate::server::Client::connect(&server.address);
    if !watcher.ok("watch t1").contains("present=1,2") {
        assert!(watcher.notice().contains("type=joined"));
    }
}
