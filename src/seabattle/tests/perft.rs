//! `perft` against a referee that is written from the rules alone, with lists and no bitboards.

use crate::{Code, Engine};

const LAYOUTS: [&str; 2] = ["D:A1-B1,P:C2", "D:C1-C2,P:A2"];
const SHIPS: [[&[&str]; 2]; 2] = [[&["A1", "B1"], &["C2"]], [&["C1", "C2"], &["A2"]]];
const SQUARES: [&str; 6] = ["A1", "B1", "C1", "A2", "B2", "C2"];

struct Naive {
    again: bool,
    repeat: bool,
    /// By the seat that fired.
    fired: [Vec<&'static str>; 2],
}

impl Naive {
    fn has_won(&self, seat: usize) -> bool {
        SHIPS[1 - seat].concat().iter().all(|square| self.fired[seat].contains(square))
    }

    fn perft(&mut self, seat: usize, depth: u32) -> i64 {
        if depth == 0 || self.has_won(0) || self.has_won(1) {
            return i64::from(depth == 0);
        }
        let mut nodes = 0;
        for square in SQUARES {
            let fresh = !self.fired[seat].contains(&square);
            if fresh || self.repeat {
                let hit = fresh && SHIPS[1 - seat].iter().any(|ship| ship.contains(&square));
                self.fired[seat].push(square);
                nodes += self.perft(if hit && self.again { seat } else { 1 - seat }, depth - 1);
                self.fired[seat].pop();
            }
        }
        nodes
    }
}

#[test]
fn perft_agrees_with_a_naive_referee() {
    for (again, repeat) in [(false, false), (true, false), (false, true), (true, true)] {
        let word = |flag| if flag { "yes" } else { "no" };
        let rules = format!("size=3x2 fleet=D2,P1 again={} repeat={}", word(again), word(repeat));
        let mut engine = Engine::new();
        engine.send(&format!("new seabattle {rules}")).unwrap();
        for (seat, layout) in (1..).zip(LAYOUTS) {
            engine.send(&format!("setup seat={seat} layout={layout}")).unwrap();
        }
        for depth in 0..=if repeat { 6 } else { 8 } {
            let expected = Naive { again, repeat, fired: Default::default() }.perft(0, depth);
            let reply = engine.send(&format!("perft {depth}")).unwrap();
            assert_eq!(reply.fields().number("nodes"), Some(expected), "{rules}, depth {depth}");
        }
    }
}

#[test]
fn perft_is_refused_under_salvo_rules() {
    let mut engine = Engine::new();
    engine.send("new seabattle variant=salvo").unwrap();
    assert_eq!(engine.send("perft 1").unwrap_err().code(), Code::Unsupported);
}
