//! Linear least squares, by the normal equations.

/// The sums from which the best weights follow.
pub(crate) struct LeastSquares {
    size: usize,
    /// One equation a row, with its right-hand side last. Only the upper triangle is kept.
    rows: Vec<Vec<f64>>,
}

impl LeastSquares {
    pub fn new(size: usize) -> Self {
        Self { size, rows: vec![vec![0.0; size + 1]; size] }
    }

    /// Adds a sample: its `size` inputs, and then its output.
    pub fn add(&mut self, sample: &[f64]) {
        for (at, row) in self.rows.iter_mut().enumerate().filter(|&(at, _)| sample[at] != 0.0) {
            row[at..]
                .iter_mut()
                .zip(&sample[at..])
                .for_each(|(sum, other)| *sum += sample[at] * other);
        }
    }

    /// Ridge regularisation: pulls a weight toward a value, as firmly as `strength` samples would.
    pub fn regularize(&mut self, at: usize, value: f64, strength: f64) {
        self.rows[at][at] += strength;
        self.rows[at][self.size] += strength * value;
    }

    /// The best weights, by Gaussian elimination. Each must be regularised or have enough samples.
    pub fn solve(mut self) -> Vec<f64> {
        for at in 0..self.size {
            let (done, later) = self.rows.split_at_mut(at + 1);
            let pivot = &done[at];
            for (own, row) in (at + 1..).zip(later) {
                let factor = pivot[own] / pivot[at];
                row[own..].iter_mut().zip(&pivot[own..]).for_each(|(sum, by)| *sum -= factor * by);
            }
        }
        let mut weights = vec![0.0; self.size];
        for (at, row) in self.rows.iter().enumerate().rev() {
            let later: f64 = (at + 1..self.size).map(|other| row[other] * weights[other]).sum();
            weights[at] = (row[self.size] - later) / row[at];
        }
        weights
    }
}
