//! Ways to run the `fogline` program from a test.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use fogline::{Code, Engine, Reply};

use crate::schema::{check_line, check_reply};

pub const FOGLINE: &str = env!("CARGO_BIN_EXE_fogline");

/// Far longer than any reply takes. It turns a hang into a failure, and measures nothing.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// What a finished run left.
#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn spawn(arguments: &[impl AsRef<OsStr>]) -> Child {
    let mut command = Command::new(FOGLINE);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Runs the program to its end on `input`.
pub fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    let mut child = spawn(arguments);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    // The program may exit before it has read everything.
    thread::spawn(move || _ = stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// The lines that the protocol answers to `input`, after a clean exit.
pub fn replies(input: impl Into<Vec<u8>>) -> Vec<String> {
    let output = run(&[], input);
    assert_eq!((output.status, output.stderr.as_str()), (Some(0), ""));
    output.stdout.lines().inspect(|line| check_line(line)).map(str::to_owned).collect()
}

/// A running program, talked to line by line. It is killed when dropped.
pub struct Talk {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
    /// Whether it speaks the protocol, and is not a subcommand.
    is_engine: bool,
}

impl Talk {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = spawn(arguments);
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { stdin: child.stdin.take(), child, lines, is_engine: arguments.is_empty() }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn line(&mut self) -> String {
        let line =
            self.lines.recv_timeout(TIMEOUT).expect("the program should have written a line");
        if self.is_engine {
            check_line(&line);
        }
        line
    }

    /// Ends the input, and gives the exit status with the lines not yet read.
    pub fn finish(mut self) -> (Option<i32>, Vec<String>) {
        self.stdin = None;
        let rest = std::iter::from_fn(|| match self.lines.recv_timeout(TIMEOUT) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the program should have exited"),
            line => line.ok(),
        });
        let rest = rest.collect();
        (self.child.wait().unwrap().code(), rest)
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The reply to a request that must succeed.
pub fn ok(engine: &mut Engine, request: &str) -> Reply {
    engine.send(request).inspect(check_reply).unwrap_or_else(|error| panic!("{request}: {error}"))
}

/// An engine that has accepted `script`, whose requests are parted by semicolons.
pub fn engine_after(script: &str) -> Engine {
    let mut engine = Engine::new();
    for request in script.split(';') {
        ok(&mut engine, request);
    }
    engine
}

/// The message with which `request` fails after `script`. It must have `code`, and change nothing.
pub fn refusal(script: &str, request: &str, code: Code) -> String {
    let mut engine = engine_after(script);
    let before = engine.send("record");
    let error = engine.send(request).expect_err(request);
    assert_eq!((error.code(), engine.send("record")), (code, before), "{request}: {error}");
    error.message().to_owned()
}

/// The text of a field of the reply to a request that must succeed. A list has commas.
pub fn field_of(engine: &mut Engine, request: &str, name: &str) -> String {
    let reply = ok(engine, request);
    reply.fields().get(name).unwrap_or_else(|| panic!("{request} gave no {name}")).to_string()
}

/// The request that sets the position which a bare `position` with these keys gives.
pub fn position_request(engine: &mut Engine, keys: &str) -> String {
    let reply = ok(engine, &format!("position {keys}"));
    let keys =
        reply.fields().iter().map(|(key, value)| format!(" {key}={}", value.as_text().unwrap()));
    format!("position{}", keys.collect::<String>())
}
