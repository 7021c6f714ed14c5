//! What a network is shown: short lists of one-hot features, each the number of a row of weights.

/// One kind of feature: a row for each combination of a few small numbers.
#[derive(Clone, Copy)]
pub(super) struct Table<const N: usize> {
    pub start: usize,
    pub sizes: [usize; N],
}

impl<const N: usize> Table<N> {
    pub const fn end(&self) -> usize {
        let (mut rows, mut axis) = (1, 0);
        while axis < N {
            rows *= self.sizes[axis];
            axis += 1;
        }
        self.start + rows
    }

    /// A number beyond its axis counts as the last, which makes that one "so many or more".
    #[inline(always)]
    pub fn row(&self, numbers: [usize; N]) -> u16 {
        let place =
            |row, axis: usize| row * self.sizes[axis] + numbers[axis].min(self.sizes[axis] - 1);
        (self.start + (0..N).fold(0, place)) as u16
    }
}

/// Lays tables one after another, and counts their rows as `FEATURES`.
macro_rules! tables {
    (@from $start:expr;) => {
        pub(in crate::stratego) const FEATURES: usize = $start;
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident $sizes:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: Table<{ $sizes.len() }> = Table { start: $start, sizes: $sizes };
        tables!(@from $name.end(); $($rest)*);
    };
    ($($tables:tt)*) => {
        tables!(@from 0; $($tables)*);
    };
}
pub(super) use tables;

/// The features that all items share, and then a list for each item: a move, or a piece.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(in crate::stratego) struct Input {
    rows: Vec<u16>,
    /// Where each item's list starts.
    starts: Vec<usize>,
}

impl Input {
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.starts.clear();
    }

    pub(super) fn begin_item(&mut self) {
        self.starts.push(self.rows.len());
    }

    #[inline(always)]
    pub(super) fn add<const N: usize>(&mut self, table: Table<N>, numbers: [usize; N]) {
        self.rows.push(table.row(numbers));
    }

    pub fn shared(&self) -> &[u16] {
        &self.rows[..self.starts.first().map_or(self.rows.len(), |&start| start)]
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline(always)]
    pub fn item(&self, at: usize) -> &[u16] {
        &self.rows[self.starts[at]..self.starts.get(at + 1).map_or(self.rows.len(), |&end| end)]
    }
}

/// How many of the rising `thresholds` a value has reached.
#[inline(always)]
pub(super) fn bucket<T: PartialOrd + Copy, const N: usize>(value: T, thresholds: [T; N]) -> usize {
    thresholds.iter().map(|&threshold| usize::from(value >= threshold)).sum()
}
