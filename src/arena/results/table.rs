//! A report for people.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use super::game::Incident;
use super::report::{Report, SprtStatus, Standing};
use super::totals::{EngineStats, Score};
use crate::game::printable;

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_header(f)?;
        writeln!(f)?;
        self.write_standings(f)?;
        writeln!(f)?;
        self.write_pairings(f)?;
        if let Some(SprtStatus { sprt, llr, lower, upper, accepted }) = self.sprt_status() {
            let verdict = accepted.map_or("undecided".into(), |which| format!("{which} accepted"));
            write!(f, "SPRT of H0: Elo {} against H1: Elo {}: ", sprt.elo0, sprt.elo1)?;
            writeln!(f, "LLR {llr:+.2} in ({lower:+.2}, {upper:+.2}), {verdict}")?;
        }
        self.results.engines.iter().try_for_each(|engine| write_incidents(f, engine))
    }
}

impl Report<'_> {
    fn write_header(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (results, config) = (self.results, &self.results.config);
        writeln!(f, "Game     {}", printable(&config.game))?;
        writeln!(f, "Seed     {}", printable(&config.seed))?;
        write!(f, "Played   {}", results.played())?;
        if !self.is_complete() {
            write!(f, " of {}", config.planned * results.pairings.len() as u64)?;
        }
        write!(f, "{}", if config.paired { ", paired" } else { "" })?;
        if let Some(setups) = &config.setups {
            write!(f, ", from {} setups", setups.count)?;
        }
        if config.shard_count > 1 {
            write!(f, ", in {} of {} shards", results.shards.len(), config.shard_count)?;
        }
        writeln!(f)?;
        write_endings(f, &results.reasons)
    }

    fn write_standings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let results = self.results;
        let standing = |(at, engine)| (engine, self.standing(results.score(at)));
        let mut standings: Vec<_> = results.engines.iter().enumerate().map(standing).collect();
        if standings.len() > 2 {
            standings.sort_by(|(_, one), (_, other)| other.score.total_cmp(&one.score));
        }
        let to_win = format!("Mean {} to win", results.config.unit);
        let head =
            ["Engine", "Won", "Drawn", "Lost", "Score", "Forfeits", &to_win, "ms/move", "Slowest"];
        let rows = standings.iter().map(|(engine, standing)| standing_row(engine, standing));
        write_columns(f, head, rows)
    }

    fn write_pairings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let results = self.results;
        let rows = results.pairings.iter().map(|pairing| {
            let [one, other] = pairing.engines.map(|at| &results.engines[at].name);
            let standing = self.standing(pairing.score);
            [
                format!("{one} v {other}"),
                standing.elo_text(),
                format!("{:.1}%", 100.0 * standing.los),
                pairing.score.pentanomial.map(|count| count.to_string()).join(" "),
            ]
        });
        write_columns(f, ["Pairing", "Elo (95%)", "LOS", "Pairs 0-2"], rows)
    }
}

pub(super) fn write_endings(f: &mut Formatter<'_>, reasons: &BTreeMap<String, u64>) -> fmt::Result {
    let reasons = reasons.iter().map(|(reason, count)| format!("{reason} {count}"));
    writeln!(f, "Endings  {}", printable(&reasons.collect::<Vec<_>>().join(", ")))
}

fn standing_row(engine: &EngineStats, standing: &Standing) -> [String; 9] {
    let Score { wins, draws, losses, .. } = standing.counts;
    let to_win = match (engine.to_win.mean(), engine.to_win.standard_error()) {
        (Some(mean), Some(error)) => format!("{mean:.1} ± {error:.1}"),
        (Some(mean), None) => format!("{mean:.1}"),
        (None, _) => "-".to_owned(),
    };
    [
        engine.name.clone(),
        wins.to_string(),
        draws.to_string(),
        losses.to_string(),
        format!("{:.1}%", 100.0 * standing.score),
        engine.forfeits.to_string(),
        to_win,
        format!("{:.2}", 1e3 * engine.seconds / engine.moves.max(1) as f64),
        format!("{:.0}", 1e3 * engine.slowest_seconds),
    ]
}

/// Writes the first column flush left, and the others flush right.
pub(super) fn write_columns<const N: usize>(
    f: &mut Formatter<'_>,
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<_> = [head.map(str::to_owned)].into_iter().chain(rows).collect();
    let width = |column: usize| {
        let widest = rows.iter().map(|row| row[column].chars().count()).max();
        widest.unwrap_or(0).min(120)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    rows.iter().try_for_each(|row| {
        write!(f, "{:<1$}", printable(&row[0]), widths[0])?;
        let mut cells = row.iter().zip(widths).skip(1);
        cells.try_for_each(|(cell, width)| write!(f, "  {:>width$}", printable(cell)))?;
        writeln!(f)
    })
}

/// The first few violations of an engine. The JSON has more of them.
fn write_incidents(f: &mut Formatter<'_>, engine: &EngineStats) -> fmt::Result {
    let (name, shown) =
        (printable(&engine.name), &engine.incidents[..engine.incidents.len().min(3)]);
    for Incident { game, forfeit, what, sent, reply } in shown {
        let verdict = if *forfeit { "forfeited" } else { "was restarted after" };
        writeln!(f, "\n{name} {verdict} game {game}: it {}", printable(what))?;
        for (label, line) in [("sent: ", sent), ("reply:", reply)] {
            line.iter().try_for_each(|line| writeln!(f, "    {label} {}", printable(line)))?;
        }
    }
    let told = shown.iter().filter(|incident| incident.forfeit).count() as u64;
    match engine.forfeits.saturating_sub(told) {
        0 => Ok(()),
        more => writeln!(f, "\n{name} forfeited {more} more."),
    }
}
