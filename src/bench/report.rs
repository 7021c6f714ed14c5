//! The figures of one part, as a table and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use sha2::{Digest, Sha256};

use crate::game::{Fields, Value};

/// Figures in the order in which they are printed. Their names are the keys of the JSON.
#[derive(Debug, Default)]
pub(crate) struct Report {
    figures: Vec<Figure>,
    histograms: Vec<(String, BTreeMap<u64, usize>)>,
}

#[derive(Debug)]
struct Figure {
    name: String,
    value: Value,
    /// One standard error.
    error: Option<f64>,
    unit: &'static str,
}

impl Report {
    /// Adds a count, a rate or a text.
    pub fn add(&mut self, name: impl Into<String>, value: impl Into<Value>, unit: &'static str) {
        self.figures.push(Figure { name: name.into(), value: value.into(), error: None, unit });
    }

    /// Adds the mean of a sample, with its standard error.
    pub fn add_mean(&mut self, name: impl Into<String>, sample: &Sample, unit: &'static str) {
        let (value, error) = (sample.mean().into(), sample.standard_error());
        self.figures.push(Figure { name: name.into(), value, error, unit });
    }

    /// Adds a figure with its standard error.
    pub fn add_estimate(&mut self, name: &str, value: f64, error: f64, unit: &'static str) {
        self.figures.push(Figure {
            name: name.into(),
            value: value.into(),
            error: Some(error),
            unit,
        });
    }

    /// Adds how often each whole number occurs in a sample.
    pub fn add_histogram(&mut self, name: impl Into<String>, sample: &Sample) {
        let mut counts = BTreeMap::new();
        sample.0.iter().for_each(|&value| *counts.entry(value as u64).or_default() += 1);
        self.histograms.push((name.into(), counts));
    }

    /// Each figure as a map with `value`, `unit` and perhaps `error`; each histogram as `counts`.
    pub fn fields(&self) -> Fields {
        let figures = self.figures.iter().map(|Figure { name, value, error, unit }| {
            let mut fields = Fields::new().with("value", value.clone()).with("unit", *unit);
            error.iter().for_each(|&error| fields.add("error", error));
            (name.clone(), fields)
        });
        let histograms = self.histograms.iter().map(|(name, counts)| {
            let counts: Fields = counts.iter().map(|(value, &n)| (value.to_string(), n)).collect();
            (name.clone(), Fields::new().with("counts", counts))
        });
        figures.chain(histograms).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Figure { name, value, error, unit } in &self.figures {
            let value = match value {
                Value::Real(real) => format!("{real:.*}", if real.abs() < 1000.0 { 2 } else { 0 }),
                other => other.to_string(),
            };
            let error = error.map_or_else(String::new, |error| format!(" ± {error:.2}"));
            writeln!(f, "{}", format!("  {name:<28} {value:>18}{error} {unit}").trim_end())?;
        }
        self.histograms.iter().try_for_each(|(name, counts)| draw_histogram(f, name, counts))
    }
}

fn draw_histogram(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    counts: &BTreeMap<u64, usize>,
) -> fmt::Result {
    const BARS: u64 = 12;
    const WIDTH: usize = 50;
    let (Some(&least), Some(&most)) = (counts.keys().next(), counts.keys().next_back()) else {
        return Ok(());
    };
    let step = (most - least) / BARS + 1;
    let bar = |from: u64| (from, counts.range(from..from + step).map(|(_, n)| n).sum::<usize>());
    let bars: Vec<_> = (least..=most).step_by(step as usize).map(bar).collect();
    let tallest = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    writeln!(f, "  {name}")?;
    bars.into_iter().try_for_each(|(from, count)| {
        let range =
            if step == 1 { from.to_string() } else { format!("{from}-{}", from + step - 1) };
        let bar = "#".repeat((count * WIDTH).div_ceil(tallest));
        writeln!(f, "{}", format!("  {range:>9} {count:>6} {bar}").trim_end())
    })
}

/// Repeated measurements of one quantity.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sample(Vec<f64>);

impl Sample {
    pub fn push(&mut self, value: f64) {
        self.0.push(value);
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len().max(1) as f64
    }

    fn standard_error(&self) -> Option<f64> {
        let (mean, size) = (self.mean(), self.0.len() as f64);
        let squares: f64 = self.0.iter().map(|value| (value - mean).powi(2)).sum();
        (size > 1.0).then(|| (squares / (size - 1.0) / size).sqrt())
    }

    /// The value that this share of the sample lies under: 0.5 is the median and 1 the greatest.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let at = (sorted.len().saturating_sub(1) as f64 * share).round() as usize;
        sorted.get(at).copied().unwrap_or_default()
    }

    /// The differences, pair by pair, in which the luck that both samples share cancels.
    pub fn minus(&self, other: &Self) -> Self {
        self.0.iter().zip(&other.0).map(|(one, other)| one - other).collect()
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

/// A hash of what a player did, which changes when its behaviour does.
#[derive(Default)]
pub(crate) struct Signature(Sha256);

impl Signature {
    pub fn add(&mut self, text: &str) {
        self.0.update(text);
        self.0.update("\n");
    }

    /// Twelve hex digits.
    pub fn finish(self) -> String {
        self.0.finalize().iter().take(6).map(|byte| format!("{byte:02x}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_reads_the_same_as_a_table_and_as_fields() {
        let sample: Sample = [4.0, 2.0, 4.0, 6.0, 4.0].into_iter().collect();
        assert_eq!((sample.quantile(0.5), sample.quantile(1.0)), (4.0, 6.0));
        let mut report = Report::default();
        report.add_mean("mean", &sample, "shots");
        report.add_histogram("spread", &sample);
        let table = report.to_string();
        assert!(table.contains("4.00 ± 0.63 shots"), "{table}");
        assert!(table.contains(&format!("4      3 {}\n", "#".repeat(50))), "{table}");
        let fields =
            "mean=value:4,unit:shots,error:0.632456 spread=counts.2:1,counts.4:3,counts.6:1";
        assert_eq!(report.fields().to_string(), fields);
    }
}
