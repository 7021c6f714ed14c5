//! A grid that is pasted, or typed row by row, with or without its labels and its frame.

use std::mem;

use super::flow::Flow;
use super::prompter::Prompter;
use crate::game::Topic;

const HELP: &[Topic] = &[("Enter", "drop the rows so far; otherwise give the next row")];

/// The grid that a prompt expects.
#[derive(Clone)]
pub(super) struct Shape {
    /// The labels of the columns, from the left.
    pub columns: Vec<String>,
    /// The labels of the rows, from the top.
    pub rows: Vec<String>,
    /// The characters that a square may hold, in capitals.
    pub symbols: String,
    /// The one symbol of more than one character.
    pub wide: Option<&'static str>,
}

/// What became of an entry.
#[derive(Debug, PartialEq)]
pub(super) enum Pasted {
    /// The symbol of each square, row by row, in capitals.
    Grid(Vec<String>),
    /// It began a grid, which is faulty or was dropped, for this reason.
    Refused(String),
    NoGrid,
}

impl Shape {
    /// If `entry` begins a grid, asks for the rows that it lacks.
    pub fn read(&self, prompter: &mut impl Prompter, entry: &str) -> Flow<Pasted> {
        let mut text = entry.to_uppercase();
        loop {
            let label = match self.parse(&text) {
                Ok(pasted) => return Ok(pasted),
                Err(label) => label,
            };
            match prompter.ask_lines(&format!("Row {label}:"), HELP)?.as_str() {
                "" => return Ok(Pasted::Refused("The grid is dropped.".to_owned())),
                more => text = format!("{text}\n{}", more.to_uppercase()),
            }
        }
    }

    /// The error is the label of the next row.
    fn parse(&self, text: &str) -> Result<Pasted, String> {
        let lines: Vec<&str> = text.lines().filter(|line| !is_border(line)).collect();
        if let [line] = lines[..]
            && let cells = self.cells(line)
            && cells.len() == self.columns.len() * self.rows.len()
            && self.are_symbols(&cells)
        {
            return Ok(Pasted::Grid(cells));
        }
        // Some sets have their letters down the side. Each square keeps its name.
        let mut turned = self.clone();
        mem::swap(&mut turned.columns, &mut turned.rows);
        match (self.below_header(&lines), turned.below_header(&lines)) {
            (Some(rows), _) => self.parse_rows(rows),
            (_, Some(rows)) if self.wide.is_none() => Ok(match turned.parse_rows(rows)? {
                Pasted::Grid(cells) => Pasted::Grid(transpose(&cells, turned.columns.len())),
                refused => refused,
            }),
            _ if lines.first().is_some_and(|line| self.is_like_a_row(line)) => {
                self.parse_rows(&lines)
            }
            _ => Ok(Pasted::NoGrid),
        }
    }

    fn parse_rows(&self, lines: &[&str]) -> Result<Pasted, String> {
        let (columns, rows) = (self.columns.len(), self.rows.len());
        if let Some(label) = self.rows.get(lines.len()) {
            return Err(label.clone());
        }
        if lines.len() > rows {
            return Ok(Pasted::Refused(format!("The grid has {rows} rows, not {}.", lines.len())));
        }
        let unlabelled = lines.iter().zip(&self.rows).map(|(line, label)| without(label, line));
        let unlabelled = unlabelled.collect::<Option<Vec<_>>>();
        let is_wider = lines.iter().any(|line| self.cells(line).len() > columns);
        let lines = unlabelled.as_deref().filter(|_| is_wider).unwrap_or(lines);
        let cells: Vec<_> = lines.iter().map(|line| self.cells(line)).collect();
        Ok(match cells.iter().zip(&self.rows).find(|(row, _)| row.len() != columns) {
            Some((row, label)) => Pasted::Refused(format!(
                "Row {label} has {} squares, not {columns}. An empty square is a - or a dot.",
                row.len()
            )),
            None => Pasted::Grid(cells.concat()),
        })
    }

    /// The lines after the labels of the columns, if those are there.
    fn below_header<'a>(&self, lines: &'a [&'a str]) -> Option<&'a [&'a str]> {
        let is_header = |line: &&str| self.cells(line).concat() == self.columns.concat();
        let at = lines.iter().position(is_header)?;
        (!lines[..at].iter().any(|line| self.is_like_a_row(line))).then(|| &lines[at + 1..])
    }

    /// A first row that is a square out still counts, so that the others are not taken for commands.
    fn is_like_a_row(&self, line: &str) -> bool {
        let columns = self.columns.len();
        let unlabelled = self.rows.first().and_then(|label| without(label, line));
        [Some(line), unlabelled].into_iter().flatten().map(|line| self.cells(line)).any(|cells| {
            cells.len().abs_diff(columns) <= usize::from(columns > 5) && self.are_symbols(&cells)
        })
    }

    fn are_symbols(&self, cells: &[String]) -> bool {
        cells.iter().all(|cell| self.symbols.contains(cell) || self.wide == Some(cell))
    }

    fn cells(&self, mut line: &str) -> Vec<String> {
        let is_gap = |c| " ,;|[]/".contains(c) && !self.symbols.contains(c);
        let mut cells = Vec::new();
        loop {
            line = line.trim_start_matches(is_gap);
            let Some(first) = line.chars().next() else { return cells };
            let wide = self.wide.filter(|wide| line.starts_with(wide));
            let (cell, rest) = line.split_at(wide.map_or(first.len_utf8(), str::len));
            cells.push(cell.to_owned());
            line = rest;
        }
    }
}

fn is_border(line: &str) -> bool {
    line.contains('+') && line.chars().all(|c| "+-= ".contains(c))
}

/// A row without its label, if it has that.
fn without<'a>(label: &str, line: &'a str) -> Option<&'a str> {
    Some(line.trim_start_matches(['|', ' ']).strip_prefix(label)?.trim_start_matches(':'))
}

fn transpose(cells: &[String], columns: usize) -> Vec<String> {
    (0..columns).flat_map(|column| cells.iter().skip(column).step_by(columns)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Pasted, String> {
        let labels = |all: &str| all.chars().map(String::from).collect();
        let (columns, rows) = (labels("ABC"), labels("12"));
        Shape { columns, rows, symbols: "-/X".into(), wide: None }.parse(text)
    }

    #[test]
    fn every_way_to_write_a_grid_gives_the_same_squares() {
        for text in [
            "X/-\n--X",
            "X/-,--X",
            "X, /, -\n-, -, X",
            "1 X / -\n2 - - X",
            "TRACKING\nA B C\n1 [X] / -\n2 - - [X]",
            "| A | B | C |\n+---+\n| 1 | X | / | - |\n| 2 | - | - | X |\n+---+",
            "1 2\nA X -\nB / -\nC - X",
        ] {
            let cells = ["X", "/", "-", "-", "-", "X"].map(String::from);
            assert_eq!(parse(text), Ok(Pasted::Grid(cells.into())), "{text}");
        }
    }

    #[test]
    fn a_missing_row_is_asked_for_and_a_faulty_one_is_named() {
        assert_eq!((parse("A B C"), parse("X--")), (Err("1".into()), Err("2".into())));
        assert_eq!((parse("UNDO"), parse("")), (Ok(Pasted::NoGrid), Ok(Pasted::NoGrid)));
        for (text, reason) in [("1 X--\n2 --", "Row 2 has 2"), ("---\n---\n---", "rows, not 3")] {
            assert!(matches!(parse(text), Ok(Pasted::Refused(said)) if said.contains(reason)));
        }
    }
}
