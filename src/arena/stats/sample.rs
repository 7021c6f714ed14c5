//! Elo, its confidence interval and the likelihood of superiority, from counts of results.

/// How many standard errors either way make an interval of 95%.
const Z_95: f64 = 1.959_963_984_540_054;

/// Independent results, counted by the share of the points that each brought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sample {
    /// Trinomial: losses, draws and wins.
    Games([u64; 3]),
    /// Pentanomial: pairs of games worth 0, ½, 1, 1½ and 2 points.
    Pairs([u64; 5]),
}

impl Sample {
    /// Each possible score from 0 to 1, with its count.
    pub(super) fn classes(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        let counts: &[u64] = match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        };
        let best = (counts.len() - 1) as f64;
        counts.iter().enumerate().map(move |(class, &count)| (class as f64 / best, count as f64))
    }

    fn size(&self) -> f64 {
        self.classes().map(|(_, count)| count).sum()
    }

    /// The share of the points; a half before any result.
    pub fn score(&self) -> f64 {
        let points: f64 = self.classes().map(|(score, count)| score * count).sum();
        if self.size() > 0.0 { points / self.size() } else { 0.5 }
    }

    fn standard_error(&self) -> f64 {
        let mean = self.score();
        let squares: f64 =
            self.classes().map(|(score, count)| (score - mean).powi(2) * count).sum();
        squares.sqrt() / self.size().max(1.0)
    }

    /// The difference in logistic Elo. A clean sweep counts as if one game had been drawn, which
    /// keeps the figure finite.
    pub fn elo(&self) -> f64 {
        let games = self.size() * if matches!(self, Self::Pairs(_)) { 2.0 } else { 1.0 };
        let margin = (0.5 / games).min(0.5);
        elo_of(self.score().clamp(margin, 1.0 - margin))
    }

    /// Half the width of the 95% interval, unless the results are too few or too alike for one.
    pub fn elo_error(&self) -> Option<f64> {
        let (score, half_width) = (self.score(), Z_95 * self.standard_error());
        let error = (elo_of(score + half_width) - elo_of(score - half_width)) / 2.0;
        (error.is_finite() && error > 0.0).then_some(error)
    }

    /// The likelihood of superiority: the chance that the true score is over a half.
    pub fn los(&self) -> f64 {
        let error = match self.standard_error() {
            // Results that are all alike prove no certainty, so take the spread of a coin.
            0.0 => 0.5 / self.size().max(1.0).sqrt(),
            error => error,
        };
        libm::erfc((0.5 - self.score()) / error / std::f64::consts::SQRT_2) / 2.0
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(sample: Sample) -> String {
        format!("{:.2} ± {:.2}", sample.elo(), sample.elo_error().unwrap_or(f64::INFINITY))
    }

    /// The expected values are those in the tests of fastchess.
    #[test]
    fn elo_agrees_with_the_reference() {
        let games = Sample::Games([96, 111, 136]);
        assert_eq!(described(games), "40.70 ± 30.43");
        assert_eq!(format!("{:.2}", 100.0 * games.los()), "99.60");
        assert_eq!(described(Sample::Pairs([34, 54, 63, 64, 75])), "55.58 ± 27.65");
    }

    #[test]
    fn extreme_results_have_a_finite_elo_and_no_interval() {
        assert_eq!(described(Sample::Games([0, 0, 0])), "0.00 ± inf");
        assert_eq!(described(Sample::Games([0, 9, 0])), "0.00 ± inf");
        assert_eq!(described(Sample::Games([0, 0, 10])), "511.50 ± inf");
        assert_eq!(described(Sample::Pairs([5, 0, 0, 0, 0])), "-511.50 ± inf");
        let los = |counts| (100.0 * Sample::Games(counts).los()).round();
        let alike = [[0, 0, 0], [0, 9, 0], [0, 0, 2], [1, 0, 0]];
        assert_eq!(alike.map(los), [50.0, 50.0, 92.0, 16.0]);
    }
}
