//! Reading what a person says of their shots: `miss`, `D4 hit`, `you sank my cruiser`, `hits C3 C4`.

use super::sheet::Sheet;
use crate::dialogue::seabattle::parse::{read_square, ship_codes};
use crate::dialogue::text::{is_any, split_squares};
use crate::game::{Square, shown};
use crate::seabattle::{OutcomeKind, Rules, ShipCode};

const VERDICTS: [(Verdict, &[&str]); 4] = [
    (Verdict::Shot(OutcomeKind::Miss), &["m", "miss", "missed", "misses", "water", "splash"]),
    (Verdict::Shot(OutcomeKind::Hit), &["h", "hit", "hits"]),
    (Verdict::Shot(OutcomeKind::Sink), &["s", "sunk", "sink", "sank", "sinks", "destroyed"]),
    (Verdict::Clear, &["clear", "erase"]),
];

/// Words that add nothing, and those that only complete a ship's name.
const FILLERS: &[&str] = &[
    "a", "aircraft", "amend", "an", "and", "at", "boat", "fired", "i", "instead", "is", "it",
    "it's", "its", "my", "on", "ship", "shot", "that", "the", "their", "was", "you", "your",
];

const SHIP_NAMES: [(&str, char); 7] = [
    ("carrier", 'A'),
    ("battleship", 'B'),
    ("cruiser", 'C'),
    ("destroyer", 'D'),
    ("patrol", 'P'),
    ("sub", 'S'),
    ("submarine", 'S'),
];

const NO_ANSWER: &str = "Please answer miss, hit or sunk. help lists what else you can type.";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Verdict {
    Shot(OutcomeKind),
    Clear,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Token {
    Verdict(Verdict),
    Ship(ShipCode),
    /// The two ends of a line of squares, or one square twice.
    Span([Square; 2]),
}

#[derive(Debug, PartialEq)]
pub(super) enum Entry {
    /// Squares alone: these were fired at, and their answers follow.
    Targets(Vec<Square>),
    /// With remarks on what could not be taken as it was said.
    Reports(Vec<Report>, Vec<String>),
}

/// One verdict, and the squares that it is for.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Report {
    verdict: Option<Verdict>,
    ship: Option<ShipCode>,
    spans: Vec<[Square; 2]>,
}

impl Entry {
    /// Answers that name no square are for `targets`, in order. An error is the reason that is printed.
    pub fn read(rules: &Rules, entry: &str, targets: &[Square]) -> Result<Self, String> {
        let mut reports = group(&tokenize(rules, entry, targets.len() > 1)?);
        if let [only @ Report { verdict: None, ship: None, .. }] = &reports[..]
            && !only.spans.is_empty()
        {
            return Ok(Self::Targets(only.squares().collect()));
        }
        if reports.iter().all(|report| report.spans.is_empty()) {
            aim(&mut reports, targets)?;
        }
        let mut remarks = Vec::new();
        for report in &mut reports {
            match (report.verdict, report.spans.first()) {
                (None, Some([square, _])) => return Err(format!("{square} has no answer.")),
                (Some(_), Some(_)) => remarks.extend(report.fit_to(rules)),
                (_, None) => return Err("Give every answer its square, as in: D4 hit".to_owned()),
            }
        }
        remarks.dedup();
        Ok(Self::Reports(reports, remarks))
    }
}

impl Report {
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.spans.iter().flat_map(|&[first, last]| first.up_to(last))
    }

    /// A single square counts as the next shot if it is `in_order`. A list never has an order.
    pub fn enter_on(&self, sheet: &mut Sheet, in_order: bool) {
        let Some(Verdict::Shot(kind)) = self.verdict else {
            return self.squares().for_each(|square| sheet.clear(square));
        };
        let (outcome, mut squares) = (kind.naming(self.ship), self.squares().collect::<Vec<_>>());
        squares.sort_unstable();
        squares.dedup();
        match squares[..] {
            [only] if in_order => sheet.answer(only, outcome),
            _ if !outcome.is_sunk() => squares.iter().for_each(|&at| sheet.list(at, outcome)),
            // `sunk C3 C4 C5` is one ship.
            [first, .., last] if self.spans.len() == squares.len() && is_line(&squares) => {
                sheet.sink(self.ship, [first, last]);
            }
            _ => self.spans.iter().for_each(|&[first, last]| match first == last {
                true => sheet.list(first, outcome),
                false => sheet.sink(self.ship, [first, last]),
            }),
        }
    }

    /// Leaves out what these rules cannot hold, and says so.
    fn fit_to(&mut self, rules: &Rules) -> Vec<String> {
        let mut remarks = Vec::new();
        // Sets disagree on the names: the Destroyer has two squares in some, and three in others.
        if let Some(code) = self.ship.take_if(|code| !ship_codes(rules).contains(code)) {
            remarks.push(format!("This fleet has no {}, so the ship stays unnamed.", code.name()));
        }
        if self.verdict == Some(Verdict::Shot(OutcomeKind::Sink)) && !rules.sinks() {
            self.verdict = Some(Verdict::Shot(OutcomeKind::Hit));
            remarks.push("With sinks=no, that counts as a hit.".to_owned());
        }
        remarks
    }
}

/// Whether sorted squares are a row or a column with no gap.
fn is_line(squares: &[Square]) -> bool {
    let ends = squares.first().zip(squares.last());
    ends.is_some_and(|(&a, &z)| a.is_in_line_with(z) && a.up_to(z).eq(squares.iter().copied()))
}

/// Gives each of the reports, which have no square, its target.
fn aim(reports: &mut [Report], targets: &[Square]) -> Result<(), String> {
    match (reports.len(), targets.len()) {
        _ if reports.iter().any(|report| report.verdict.is_none()) => Err(NO_ANSWER.to_owned()),
        _ if reports.iter().any(|report| report.verdict == Some(Verdict::Clear)) => {
            Err("Name the squares, as in: clear D4. Or clear all.".to_owned())
        }
        (_, 0) => Err("Name the square too, as in: D4 hit".to_owned()),
        (given, awaited) if given > awaited => {
            Err(format!("That is {given} answers, for only {awaited}."))
        }
        _ => {
            reports.iter_mut().zip(targets).for_each(|(it, &square)| it.spans.push([square; 2]));
            Ok(())
        }
    }
}

/// Parts the tokens into reports. Either all have their squares first, or all have them last.
fn group(tokens: &[Token]) -> Vec<Report> {
    let first = tokens.iter().find(|token| !matches!(token, Token::Ship(_)));
    let squares_lead = matches!(first, Some(Token::Span(_)));
    let (mut reports, mut report) = (Vec::new(), Report::default());
    for (at, &token) in tokens.iter().enumerate() {
        let (is_new, verdict) = match token {
            Token::Verdict(_) => (report.verdict.is_some(), None),
            Token::Span(_) => (squares_lead && report.verdict.is_some(), None),
            // As in `sunk H8-H9 C:B2-D2`.
            Token::Ship(_) => {
                let leads = !squares_lead && matches!(tokens.get(at + 1), Some(Token::Span(_)));
                (report.ship.is_some() || leads && !report.spans.is_empty(), report.verdict)
            }
        };
        if is_new {
            reports.push(std::mem::replace(&mut report, Report { verdict, ..Report::default() }));
        }
        match token {
            Token::Verdict(verdict) => report.verdict = Some(verdict),
            Token::Ship(code) => report.ship = Some(code),
            Token::Span(span) => report.spans.push(span),
        }
    }
    reports.push(report);
    reports
}

/// In a salvo, `s s` and `hit sunk` are two answers, where `sunk s` and `hit and sunk` are one.
fn tokenize(rules: &Rules, entry: &str, is_salvo: bool) -> Result<Vec<Token>, String> {
    const HIT: Token = Token::Verdict(Verdict::Shot(OutcomeKind::Hit));
    const SINK: Token = Token::Verdict(Verdict::Shot(OutcomeKind::Sink));
    let words = split_words(entry);
    let is_salvo = is_salvo && !words.iter().any(|word| word.parse::<Square>().is_ok());
    let (mut tokens, mut rest) = (Vec::new(), &words[..]);
    while let Some(word) = rest.split_off_first() {
        let previous = words[..words.len() - rest.len() - 1].last().map_or("", String::as_str);
        let next = rest.first().map(String::as_str);
        let code = ship_codes(rules).into_iter().find(|code| code.to_string() == *word);
        let code = code.filter(|_| match word.as_str() {
            "A" | "I" => next.is_none_or(|next| next.parse::<Square>().is_ok() || next.len() == 1),
            "S" | "H" | "M" => {
                (!is_salvo || previous.len() > 1) && matches!(tokens.last(), Some(&(HIT | SINK)))
            }
            _ => true,
        });
        let named = SHIP_NAMES.iter().find(|(name, _)| is_any(word, &[name]));
        if let Some(code) = code.or_else(|| ShipCode::new(named?.1)) {
            tokens.push(Token::Ship(code));
        } else if let Some(&(verdict, _)) = VERDICTS.iter().find(|(_, all)| is_any(word, all)) {
            if Token::Verdict(verdict) == SINK && (previous == "AND" || !is_salvo) {
                tokens.pop_if(|last| *last == HIT);
            }
            tokens.push(Token::Verdict(verdict));
        } else if word.contains(|c: char| c.is_ascii_digit()) {
            let start = read_square(rules, word)?;
            let end = match rest {
                [to, end, after @ ..] if to == "TO" => {
                    rest = after;
                    read_square(rules, end)?
                }
                _ => start,
            };
            if !start.is_in_line_with(end) {
                return Err(format!(
                    "{start}-{end} is bent: its ends must share a row or a column."
                ));
            }
            tokens.push(Token::Span([start.min(end), start.max(end)]));
        } else if !is_any(word, FILLERS) {
            let word = shown(&word.to_lowercase());
            return Err(format!("\"{word}\" is no answer, square or ship. {NO_ANSWER}"));
        }
    }
    Ok(tokens)
}

/// The words in capitals, with `TO` for a dash between two squares.
fn split_words(entry: &str) -> Vec<String> {
    let is_square = |word: &str| word.parse::<Square>().is_ok();
    let joined = entry.replace('–', "-").replace(" - ", "-").replace('’', "'");
    let words = joined.split([' ', '\n', ',', ';', ':', '=', '.', '!', '(', ')']);
    let words = words.map(|word| match word.split_once('-') {
        Some((start, end)) if is_square(start) && is_square(end) => format!("{start} to {end}"),
        _ => word.to_owned(),
    });
    split_squares(&words.collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys of the board that `entries` give, each as the answer for the next of `targets`.
    fn board(entries: &str, targets: &str) -> Result<String, String> {
        let rules: Rules = "variant=classic".parse().unwrap();
        let targets: Vec<Square> = targets.split(' ').flat_map(str::parse).collect();
        let mut sheet = Sheet::new(&rules);
        for entry in entries.split('|') {
            if let Entry::Reports(reports, _) = Entry::read(&rules, entry, &targets)? {
                reports.iter().for_each(|report| report.enter_on(&mut sheet, true));
            }
        }
        let keys = sheet.board().keys();
        Ok(["hits", "misses", "sunk"].map(|key| keys.get(key).unwrap()).join(" "))
    }

    #[test]
    fn an_answer_is_read_as_people_say_it() {
        for (expected, entries) in [
            (" E5 ", &["m", "Miss!", "missed", "it was a miss", "e 5 m", "miss at 5E"][..]),
            ("E5  ", &["h", "HIT", "a hit", "amend E5 hit", "m|E5 hit", "s|E5 h"]),
            (
                "E5  E5",
                &["s", "sunk", "hit and sunk", "hit, sunk", "sunk a ship", "sunk destroyer"],
            ),
            ("S:E5  S:E5", &["s s", "sunk sub", "Submarine sunk", "You sank my submarine!"]),
            ("A:E5  A:E5", &["s a", "sunk the aircraft carrier", "sunk a carrier", "E5 sink A"]),
            ("D4  ", &["D4 hit", "I fired at D-4 instead, hit", "D4 h E5 m|clear E5"]),
            (
                "H8,H9  H8-H9",
                &["sunk H9-H8", "sunk H8 H9", "h8 to h9 sunk", "sunk H8-H9|hits H8 H9"],
            ),
            (
                "C3,C4 A1,B2 ",
                &["hits C3 C4 misses A1,B2", "hits=C3-C4\nmisses=A1,B2", "C3 C4 h A1 B2 m"],
            ),
            (
                "B2,C2,D2,H8,H9  H8-H9,C:B2-D2",
                &["sunk H8-H9 C:B2-D2", "sunk H8-H9|sunk cruiser B2-D2"],
            ),
        ] {
            for entry in entries {
                assert_eq!(board(entry, "E5").as_deref(), Ok(expected), "{entry}");
            }
        }
        assert_eq!(board("h s m s", "A1 A2 A3 A4").as_deref(), Ok("A1,A2,A4 A3 A2,A4"));
        assert_eq!(board("hit and sunk sunk s", "A1 A2 A3").as_deref(), Ok("A1,S:A2  A1,S:A2"));
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        for (entry, reason) in [
            ("", "Please answer"),
            ("cruiser", "Please answer"),
            ("not a hit", "\"not\""),
            ("K5 hit", "K5 is off the board"),
            ("sunk A1-B2", "bent"),
            ("A1 hit B2", "B2 has no answer"),
            ("hit A1 miss", "every answer its square"),
            ("m m", "2 answers"),
            ("clear", "clear D4"),
        ] {
            assert!(board(entry, "E5").is_err_and(|said| said.contains(reason)), "{entry}");
        }
    }
}
