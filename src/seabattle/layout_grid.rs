//! Reads a layout that is drawn as a grid. Finding the ships in it is an exact cover problem.

use super::findings::Findings;
use super::fleet::ShipCode;
use super::layout::Layout;
use super::occupancy::Occupancy;
use super::rules::Rules;
use super::solver::{self, Evidence};
use crate::game::{Code, Error, Result, read_cells};

impl Layout {
    /// Reads a legal layout as `setup` does: a list of ships, or a grid of their codes or of `1`,
    /// with `.`, `-` or `0` for water.
    ///
    /// ```
    /// use fogline::seabattle::{Layout, Rules};
    ///
    /// let rules: Rules = "size=4x3 fleet=3,2".parse()?;
    /// assert_eq!(Layout::read(&rules, "CCC./...P/...P")?.to_string(), "C:A1-C1,P:D2-D3");
    /// assert_eq!(Layout::read(&rules, "1110 0001 0001"), "C:A1-C1,P:D2-D3".parse());
    /// # Ok::<(), fogline::Error>(())
    /// ```
    pub fn read(rules: &Rules, text: &str) -> Result<Self> {
        let read = if text.contains(':') { Occupancy::read } else { read_grid };
        Ok(read(rules, text)?.layout(rules))
    }
}

fn refuse(message: String) -> Error {
    Code::BadLayout.because(message)
}

fn read_grid(rules: &Rules, text: &str) -> Result<Occupancy> {
    let findings = read_squares(rules, text)?;
    check_counts(rules, &findings)?;
    let silent = rules.clone().with_sinks(false);
    let (evidence, fleet) = (Evidence::of(&silent, findings), rules.fleet());
    let readings = solver::tilings(&evidence).unwrap_or_else(|_| vec![Vec::new(); 2]);
    match &readings[..] {
        [only] => Ok(Occupancy::new(rules, only.clone())),
        [] => {
            let place =
                solver::uncovered(&evidence).map(|at| format!(" at {}", rules.grid().named(at)));
            let apart = if rules.touch() { "" } else { " that do not touch" };
            Err(refuse(format!(
                "the squares{} do not make the straight ships{apart} of the fleet {fleet}",
                place.unwrap_or_default()
            )))
        }
        [one, other, ..] => {
            let differing = one.iter().find(|ship| !other.contains(ship)).and_then(|it| it.first());
            let place = differing.map(|at| format!(" at {}", rules.grid().named(at)));
            Err(refuse(format!(
                "the ships{} can be read in more than one way: give each one's code and ends, such \
                 as A:B10-F10",
                place.unwrap_or_default()
            )))
        }
    }
}

/// The grid as though every square had been fired at.
fn read_squares(rules: &Rules, text: &str) -> Result<Findings> {
    let (columns, rows, grid) = (rules.columns(), rules.rows(), rules.grid());
    let cells = read_cells(text, (columns, rows), None).map_err(|fault| {
        refuse(format!(
            "a layout is each ship's code and ends, such as A:B10-F10, or a grid of {rows} rows of \
             {columns} squares, joined by /, and {fault}"
        ))
    })?;
    let mut findings = Findings::default();
    findings.damage.fired = grid.all();
    for (square, symbol) in grid.all().into_iter().zip(cells) {
        let code = ShipCode::find(symbol).filter(|&code| rules.fleet().get(code).is_some());
        match (symbol, code) {
            ("." | "-" | "0", _) => continue,
            ("1", _) => {}
            (_, Some(code)) => findings.name(code, square.bit()),
            (_, None) => {
                return Err(refuse(format!(
                    "{symbol} on {} is neither water (. - 0) nor a ship (1, or a code of {})",
                    grid.named(square),
                    rules.fleet()
                )));
            }
        }
        findings.damage.hits |= square.bit();
    }
    Ok(findings)
}

fn check_counts(rules: &Rules, findings: &Findings) -> Result<()> {
    let (fleet, drawn) = (rules.fleet(), findings.damage.hits);
    if drawn.into_iter().all(|square| findings.code_at(square).is_some()) {
        for ship in fleet.ships() {
            let needed = ship.length * fleet.ships().iter().filter(|&other| other == ship).count();
            let found = drawn.into_iter().filter(|&at| findings.code_at(at) == Some(ship.code));
            let (found, name) = (found.count(), ship.code.described());
            if found != needed {
                let message =
                    format!("{name} has {found} squares, and the fleet {fleet} needs {needed}");
                return Err(refuse(message));
            }
        }
    }
    if drawn.len() != fleet.area() {
        let (found, needed) = (drawn.len(), fleet.area());
        return Err(refuse(format!(
            "{found} squares have a ship, and the fleet {fleet} needs {needed}"
        )));
    }
    Ok(())
}
