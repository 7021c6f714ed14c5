//! `fogline match`, `fogline bot`, `fogline check` and `fogline ucc`.

#[cfg(feature = "server")]
mod bot;
mod check;
mod faults;
mod matches;
// A module too only so that it is formatted and linted.
#[allow(dead_code)]
mod mock_engine;
mod resume;
mod setups;
mod ucc;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;

use crate::support::{Output, run};

const CLASSIC: &str = "seabattle variant=classic";

/// Limits that no loaded machine reaches, for the tests that are not about time.
const LONG_TIMEOUTS: &str = "timeout=120000 grace=120000";

/// The program built from `mock_engine.rs`. Its path has spaces, so every test tries that too.
static MOCK_ENGINE: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    include_str!("mock_engine.rs").hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let path = folder.join(format!("mock engine {:x}{}", hasher.finish(), env::consts::EXE_SUFFIX));
    if !path.exists() {
        // Built aside and moved, since tests may run in several processes at once.
        let aside = tempfile::tempdir_in(folder).unwrap();
        let built = aside.path().join("mock_engine.exe");
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/arena/mock_engine.rs");
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        assert!(
            rustc.args(["--edition=2024", source, "-o"]).arg(&built).status().unwrap().success()
        );
        _ = fs::rename(built, &path);
    }
    path
});

/// The `cmd` key that runs `program` with `arguments`.
fn cmd(program: impl AsRef<Path>, arguments: &str) -> String {
    let path = program.as_ref().to_str().unwrap().replace('\\', "\\\\");
    format!("cmd=\"{path} {arguments}\"")
}

fn mock(arguments: &str) -> String {
    cmd(&*MOCK_ENGINE, arguments)
}

fn match_arguments<'a>(game: &'a str, engines: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    let engines = engines.iter().flat_map(|keys| ["--engine", keys]);
    let start = ["match", "--game", game, "--seed", "1", "--each", LONG_TIMEOUTS];
    start.into_iter().chain(engines).chain(more.iter().copied()).collect()
}

fn play(game: &str, engines: &[&str], more: &[&str]) -> Output {
    run(&match_arguments(game, engines, more), "")
}

/// The JSON of a match that runs to its end.
fn results(game: &str, engines: &[&str], more: &[&str]) -> Value {
    json(&play(game, engines, &[more, &["--json"]].concat()))
}

fn json(output: &Output) -> Value {
    assert_eq!((output.status, output.stderr.as_str()), (Some(0), ""));
    serde_json::from_str(&output.stdout).unwrap()
}

fn count(results: &Value, key: &str) -> u64 {
    results[key].as_u64().unwrap()
}

/// All of the results that does not depend on how fast the machine is.
fn without_timings(mut results: Value) -> Value {
    for engine in results["engines"].as_array_mut().unwrap() {
        engine.as_object_mut().unwrap().retain(|key, _| !key.ends_with("seconds"));
    }
    results
}

/// A match in its second game, in which an engine and a program that it has started both hang.
#[cfg(unix)]
struct HungMatch {
    runner: std::process::Child,
    /// The keys of that engine.
    engine: String,
    /// It ends when that program does.
    descendant: std::net::TcpStream,
}

#[cfg(unix)]
impl HungMatch {
    /// `wrapper` is a command to run it under, or empty.
    fn start(wrapper: &[&str], more: &[&str]) -> Self {
        use std::process::Stdio;

        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let engine = format!("{} name=mock", mock(&format!("bot orphan {address}")));
        let arguments = match_arguments(CLASSIC, &[&engine, "level=random"], more);
        let call = [wrapper, &[crate::support::FOGLINE], &arguments].concat();
        let mut command = Command::new(call[0]);
        let runner = command.args(&call[1..]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        Self { runner: runner.unwrap(), engine, descendant: listener.accept().unwrap().0 }
    }

    /// What the runner leaves. No other process may be left.
    fn finish(mut self) -> std::process::Output {
        let output = self.runner.wait_with_output().unwrap();
        self.descendant.set_read_timeout(Some(crate::support::TIMEOUT)).unwrap();
        assert_eq!(std::io::Read::read(&mut self.descendant, &mut [0]).unwrap(), 0);
        output
    }
}
