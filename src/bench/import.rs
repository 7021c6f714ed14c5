//! How fast other programs' games load.

use std::fmt::Write;

use super::{Bench, Part, Report, timed};
use crate::game::{Result, Search, Seat, Seed, Square};
use crate::protocol::{Engine, Request, Upload};
use crate::stratego::{GRAVON_LETTERS, Position, Variant, colour, ucc};

pub(super) const PARTS: &[Part] = &[Part {
    name: "stratego-load",
    summary: "loading Gravon files and UCC logs",
    games: 500,
    run: load,
}];

/// The most plies in a game that is loaded.
const PLIES: usize = 500;

/// Writes a game in one format.
type Writer = fn(&Position) -> String;

fn load(bench: &Bench) -> Result<Report> {
    let (mut engine, mut report) = (Engine::new(), Report::default());
    let formats: [(_, Writer); 2] = [("gravon", gravon_file), ("ucc", ucc_log)];
    for (name, write) in formats {
        let (mut seconds, mut plies) = (0.0, 0);
        for game in bench.steps(name, bench.games) {
            let position = random_game(bench.seed(game))?;
            let request = Request::Upload(Upload::new(name, write(&position)));
            let (reply, time) = timed(|| engine.execute(request));
            plies += reply?.fields().number("ply").unwrap_or(0) as usize;
            seconds += time.as_secs_f64();
        }
        report.add(name, bench.games as f64 / seconds, "games a second");
        report.add(format!("{name}-length"), plies as f64 / bench.games as f64, "plies a game");
    }
    Ok(report)
}

fn random_game(seed: Seed) -> Result<Position> {
    let (mut position, mut rng) =
        (Position::deal(Variant::Classic, seed), Search::new(seed).rng(0));
    while let Some(chosen) = position.random_move(&mut rng).filter(|_| position.ply() < PLIES) {
        position.play(chosen)?;
    }
    Ok(position)
}

fn gravon_file(position: &Position) -> String {
    let index = |square: Square| square.indices().0 + 10 * square.indices().1;
    let mut field = ["A"; 100];
    Variant::Classic.lakes().for_each(|lake| field[index(lake)] = "_");
    for seat in Seat::BOTH {
        for (square, rank) in position.layout(seat).into_iter().flat_map(|it| it.pieces(seat)) {
            field[index(square)] = &GRAVON_LETTERS[seat.index()][rank.index()..=rank.index()];
        }
    }
    let name = |square: Square| square.to_string().replace('J', "K").replace("10", ":");
    let mut xml = "<stratego>\n <game type=\"classic\">\n".to_owned();
    _ = writeln!(xml, "  <field content=\"{}\"/>", field.concat());
    for (id, ply) in (1..).zip(position.history()) {
        let (source, target) = (name(ply.played.from), name(ply.played.to));
        _ = writeln!(xml, "  <move id=\"{id}\" source=\"{source}\" target=\"{target}\"/>");
    }
    xml + " </game>\n</stratego>"
}

fn ucc_log(position: &Position) -> String {
    let mut log = String::new();
    for seat in Seat::BOTH {
        _ = writeln!(
            log,
            "bot {} SETUP\n{}",
            colour(seat),
            position.layout(seat).map(ucc::write_setup).unwrap_or_default()
        );
    }
    for (index, ply) in position.history().enumerate() {
        let (round, side) = (index / 2 + 1, &colour(ply.seat)[..3]);
        let verdict = ucc::write_outcome(ply.outcome).unwrap_or_else(|| "VICTORY_FLAG".to_owned());
        _ = writeln!(log, "{round} {side}: {} {verdict}", ucc::write_move(ply.played));
    }
    log
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stratego::ImportedGame;

    #[test]
    fn a_random_game_reads_back_from_both_formats() {
        for seed in 0..50 {
            let played = random_game(Seed(seed)).unwrap();
            let read = ImportedGame::from_gravon(&gravon_file(&played)).unwrap();
            assert!(read.position().history().eq(played.history()));
            assert_eq!(
                Seat::BOTH.map(|it| read.position().layout(it)),
                Seat::BOTH.map(|it| played.layout(it))
            );
            assert_eq!(ImportedGame::from_ucc_log(&ucc_log(&played)), Ok(read));
        }
    }
}
