//! Engines that misbehave, each in one way. The tests compile this file as a program of its own.
//!
//! - `mock_engine bot FAULT [ADDRESS]` plays classic Sea Battle, and has its fault on its third move.
//! - `mock_engine ucc FAULT` is a UCC bot that knows only the board lines that it is sent. A number
//!   in place of the fault changes which moves it picks.
//! - `mock_engine relay FAULT PROGRAM` is another engine, with some of its lines corrupted.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

const LAYOUT: &str = "A:A1-E1,B:A3-D3,C:A5-C5,S:A7-C7,P:I10-J10";

pub fn main() {
    let arguments: Vec<String> = env::args().collect();
    let argument = |at: usize| arguments.get(at).map_or("", String::as_str);
    match argument(1) {
        "bot" => bot(argument(2), argument(3)),
        "ucc" => ucc(argument(2)),
        "relay" => relay(argument(2), argument(3)),
        "heir" => hang(),
        _ => {
            // A descendant, which the test sees die when this connection ends.
            let _connection = TcpStream::connect(argument(2)).unwrap();
            hang();
        }
    }
}

fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    process::exit(9)
}

fn crash() -> ! {
    eprintln!("lost at sea");
    process::exit(3)
}

fn flood(text: &str) -> ! {
    let text = text.repeat(1000);
    while io::stdout().write_all(text.as_bytes()).is_ok() {}
    process::exit(9)
}

fn bot(fault: &str, address: &str) {
    let (mut games, mut turns) = (0, 0);
    if fault == "chatty" {
        println!("\u{feff}Mock 1.0 by A. N. Other\n\n{{ loading \"book");
    }
    for line in io::stdin().lines().map_while(Result::ok) {
        match (line.split(' ').next().unwrap(), fault) {
            ("hello", "crash-at-start") | ("end", "crash-at-end") => crash(),
            ("hello", "mute") => hang(),
            ("hello", "foreign") => return println!("Unknown command: hello"),
            ("hello", "marked") => println!("\u{feff}ok protocol=1 games=seabattle"),
            ("hello", _) => println!("ok protocol=1 name=mock games=seabattle"),
            ("new", "other-game") => println!("error unsupported I play chess"),
            ("new", _) => {
                (games, turns) = (games + 1, 0);
                println!("ok");
            }
            ("setup", "bad-setup") => println!("ok layout=A:A1-E1"),
            ("setup", _) => println!("ok layout={LAYOUT}"),
            ("move", "refuse") => println!("error contradiction I doubt it"),
            ("go", _) => {
                turns += 1;
                let first = line.split("moves=").nth(1).unwrap().split(',').next().unwrap();
                match (turns, games, fault) {
                    (3, 2, "orphan") => hang_with_descendant(address),
                    (3, _, _) => misbehave(fault, first),
                    _ => println!("ok move={first}"),
                }
            }
            ("quit", _) => return println!("ok"),
            _ => println!("ok"),
        }
    }
}

fn misbehave(fault: &str, legal: &str) {
    match fault {
        "crash" => crash(),
        "crash-with-heir" => {
            _ = Command::new(env::current_exe().unwrap()).arg("heir").spawn();
            crash()
        }
        "traceback" => {
            eprintln!("Traceback:\n\tat the helm");
            crash()
        }
        "chatty" => println!("info string hash is 16 MB\ninfo it's \"odd"),
        "hang" => hang(),
        "flood" => flood("info thinking=hard-and-long-about-this-move\n"),
        "endless-line" => flood("ok ok ok "),
        "illegal" => return println!("ok move=A1"),
        "no-move" => return println!("ok"),
        "stray-line" => println!("thinking\u{1b}[2J"),
        "slow" => thread::sleep(Duration::from_millis(150)),
        "noisy" => {
            io::stderr().write_all(&vec![0xff; 1 << 20]).unwrap();
            io::stdout().write_all(b"info note=\xff\xfe\r\n\n| \xc3\n").unwrap();
        }
        _ => {}
    }
    println!("ok move={legal}");
}

fn hang_with_descendant(address: &str) -> ! {
    let mut descendant = Command::new(env::current_exe().unwrap());
    _ = descendant.args(["descendant", address]).status();
    hang()
}

fn ucc(fault: &str) {
    let mut lines = io::stdin().lines().map_while(Result::ok);
    let mut next = || lines.next().filter(|line| !line.starts_with("QUIT"));
    let mut read = || next().unwrap_or_else(|| process::exit(0));
    let mut rows = ["FB8sB479B8", "BB31555583", "6724898974", "967B669999"];
    let is_red = read().starts_with("RED ");
    if !is_red {
        rows.reverse();
    }
    println!("{}", rows.join("\n"));
    for turn in 0.. {
        assert_eq!(read() == "START", is_red && turn == 0);
        let board: Vec<Vec<u8>> = (0..10).map(|_| read().into_bytes()).collect();
        if turn == 0 {
            assert_eq!(board[if is_red { 0 } else { 9 }], b"FB8sB479B8");
            assert!([2, 3, 6, 7].iter().all(|&x| board[4][x] == b'+' && board[5][x] == b'+'));
        }
        let steps = steps(&board);
        let answer = match fault {
            "illegal" => "0 4 DOWN",
            _ if fault == "surrender" || steps.is_empty() => "SURRENDER",
            _ => &steps[turn * fault.parse().unwrap_or(7919) % steps.len()],
        };
        println!("{answer}");
        assert!(read().starts_with(&format!("{answer} ")));
    }
}

/// Each step of one square, with its distance spelled out as few bots do.
fn steps(board: &[Vec<u8>]) -> Vec<String> {
    let mut steps = Vec::new();
    for (x, y) in (0..100usize).map(|square| (square % 10, square / 10)) {
        for (direction, dx, dy) in [("UP", 0, -1), ("DOWN", 0, 1), ("LEFT", -1, 0), ("RIGHT", 1, 0)]
        {
            let row = board.get(y.wrapping_add_signed(dy));
            let target = row.and_then(|row| row.get(x.wrapping_add_signed(dx)));
            if b"123456789s".contains(&board[y][x]) && matches!(target, Some(b'.' | b'#')) {
                steps.push(format!("{x} {y} {direction} 1"));
            }
        }
    }
    steps
}

fn relay(fault: &str, program: &str) {
    let mut engine = Command::new(program).stdout(Stdio::piped()).spawn().unwrap();
    for line in BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap) {
        match fault {
            "lenient" if line.starts_with("error hidden") => println!("ok"),
            "early-stop" if line.starts_with("info id=") && line.contains("done=yes") => {}
            "crash-on-long-line" if line.starts_with("error too-long") => crash(),
            "no-body-ids" if line.contains(" | ") && line.starts_with('@') => println!("| help"),
            _ => println!("{line}"),
        }
    }
    process::exit(engine.wait().unwrap().code().unwrap())
}
