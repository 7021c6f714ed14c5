//! The bench signature: a hash of the moves and node counts of seeded games.
//!
//! A change that is not meant to alter play must leave it as it is. One that is meant to replaces
//! `fixtures/signature.txt` with the table that the failure prints.

use fogline::{Engine, State};
use sha2::{Digest, Sha256};

use crate::support::ok;

const VARIANTS: [(&str, &str); 9] = [
    ("seabattle", "standard"),
    ("seabattle", "classic"),
    ("seabattle", "salvo"),
    ("seabattle", "russian"),
    ("stratego", "solo"),
    ("stratego", "mini"),
    ("stratego", "classic"),
    ("stratego", "barrage"),
    ("stratego", "duel"),
];

const LEVELS: [&str; 4] = ["random", "easy", "medium", "hard"];

/// What comes between `new` and the first move of each game, and the limits of its searches.
const GAMES: [(&[&str], &str); 2] = [
    (&[], ""),
    (
        &["setup seat=1 style=strong", "setup seat=2 style=strong", "set prior=human threads=2"],
        "nodes=20000",
    ),
];

/// Longer games add time, and no more cover.
const MAX_PLIES: usize = 160;

fn row(game: &str, variant: &str, level: &str) -> String {
    let (mut hash, mut plies, mut nodes) = (Sha256::new(), 0, 0);
    for (seed, (preparation, limits)) in (1..).zip(GAMES) {
        let mut engine = Engine::new();
        let mut reply = ok(&mut engine, &format!("new {game} variant={variant} seed={seed}"));
        preparation.iter().for_each(|request| _ = ok(&mut engine, request));
        while let Some(State::Playing { ply: ..MAX_PLIES, .. }) = reply.state() {
            let choice = ok(&mut engine, &format!("go level={level} explain=yes {limits}"));
            let chosen = choice.fields().text("move").unwrap();
            let searched = choice.fields().number("nodes").unwrap();
            hash.update(format!("{chosen} {searched}\n"));
            (plies, nodes) = (plies + 1, nodes + searched);
            reply = ok(&mut engine, &format!("move {chosen}"));
        }
    }
    let hash: String = hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{game} {variant} {level} plies={plies} nodes={nodes} {hash}\n")
}

#[test]
fn seeded_games_have_the_pinned_moves_and_node_counts() {
    let rows = VARIANTS.map(|(game, variant)| LEVELS.map(|level| row(game, variant, level)));
    let table = rows.as_flattened().concat();
    let pinned = include_str!("../../fixtures/signature.txt");
    assert!(table.lines().eq(pinned.lines()), "play has changed. The signature is now:\n{table}");
}
