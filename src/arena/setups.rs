//! A file of layouts for a match to deal from, as chess matches have a book of openings.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::arguments::bad_argument;
use super::game_config::GameConfig;
use crate::game::{Purpose, Result, Seat, Seed};
use crate::protocol::{Host, System, decode};
use crate::session::{Session, Setup};
use crate::stratego;

#[derive(Debug, Clone)]
pub(super) struct Setups {
    /// Each as seat 1 and as seat 2 would write it, shuffled by the match's seed.
    layouts: Vec<[String; 2]>,
    pub id: SetupsId,
}

/// What tells one list of layouts from another, however its file is named or spelled.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct SetupsId {
    pub count: u64,
    pub sha256: String,
}

impl Setups {
    /// Reads a layout of seat 1 from each line, and checks them all.
    pub fn read(path: &Path, game: &GameConfig, seed: Seed) -> Result<Self> {
        let (mut session, mut layouts) = (game.start(Seed(0))?, Vec::new());
        for (number, line) in (1..).zip(decode(&System::default().read(path)?)) {
            if let Some(text) = layout_in(&line) {
                let layout = for_both_seats(&mut *session, text);
                let place = format_args!("{}: line {number}", path.display());
                layouts.push(layout.map_err(|error| error.at(place))?);
            }
        }
        if layouts.is_empty() {
            return Err(bad_argument(format!("{} has no layout: give one a line", path.display())));
        }
        let hash = layouts
            .iter()
            .fold(Sha256::new(), |hash, [layout, _]| hash.chain_update(layout).chain_update("\n"));
        let sha256 = data_encoding::HEXLOWER.encode(&hash.finalize());
        let id = SetupsId { count: layouts.len() as u64, sha256 };
        seed.stream(Purpose::Deal, 0, 0).shuffle(&mut layouts);
        Ok(Self { layouts, id })
    }

    /// Gives both seats their layouts for `round`.
    pub fn deal(&self, round: u64, session: &mut dyn Session) -> Result<()> {
        Seat::BOTH.into_iter().zip(places(round, self.id.count)).try_for_each(|(seat, at)| {
            let layout = self.layouts[at as usize][seat.index()].clone();
            session.setup(Some(seat), &Setup::Layout(layout)).map(drop)
        })
    }
}

/// Which two of `count` layouts meet in `round`. Half a lap of the list uses each of them, and
/// every lap has another gap between the two, until each has met every other.
fn places(round: u64, count: u64) -> [u64; 2] {
    let gap = match count {
        1 => 0,
        _ => 1 + (count.div_ceil(2) - 1 + round / count) % (count - 1),
    };
    [round % count, (round + gap) % count]
}

/// A line without its comment, and without what a spreadsheet puts around its cells.
fn layout_in(line: &str) -> Option<String> {
    let ends_cell = |c: char| matches!(c, '"' | ',' | ';' | '\t');
    let text = line.split_once('#').map_or(line, |(before, _)| before);
    let text = text.trim_matches(|c: char| ends_cell(c) || c.is_whitespace() || c == '\u{feff}');
    // A list of ships is cut at its commas, and saved with the spreadsheet's own separator.
    if text.contains(':') {
        let ships = text.split(ends_cell).filter(|cell| !cell.trim().is_empty());
        return Some(ships.collect::<Vec<_>>().join(","));
    }
    (!text.is_empty()).then(|| text.to_owned())
}

fn for_both_seats(session: &mut dyn Session, text: String) -> Result<[String; 2]> {
    let first = session.setup(Some(Seat::One), &Setup::Layout(text))?.layout;
    // Stratego's sides face each other, so BLUE writes the same rows in the opposite order.
    let turned = match session.as_game::<stratego::Rules>() {
        Ok(game) => game.side(Seat::One)?.0.flipped().to_string(),
        Err(_) => first.clone(),
    };
    Ok([first, session.setup(Some(Seat::Two), &Setup::Layout(turned))?.layout])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_layout_is_dealt_before_any_is_dealt_twice_and_meets_every_other() {
        assert_eq!(places(7, 1), [0, 0]);
        for count in 2..12 {
            let early: HashSet<_> = (0..count / 2).flat_map(|round| places(round, count)).collect();
            assert_eq!(early.len() as u64, count / 2 * 2);
            let pairs = count * (count - 1);
            let all: HashSet<_> = (0..pairs).map(|round| places(round, count)).collect();
            assert!(all.len() as u64 == pairs && all.iter().all(|[one, two]| one != two));
        }
    }
}
