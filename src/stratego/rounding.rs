//! Dependent rounding (Gandhi, Khuller, Parthasarathy and Srinivasan): makes a matrix of chances
//! into one of 0 and 1 with the same sums by row and by column, and each entry 1 as often as its
//! chance says.

use crate::game::Rng;

pub(super) const ROWS: usize = 40;
pub(super) const COLUMNS: usize = 12;

/// An entry this near to 0 or 1 is taken to be there.
const TOLERANCE: f64 = 1e-9;

/// The bipartite graph of the entries that are not yet whole. The rows are its first vertices.
struct Graph<'a> {
    entries: &'a mut [[f64; COLUMNS]],
    neighbours: [u64; ROWS + COLUMNS],
}

/// Sums that are not quite whole can, rarely, come out one off: the caller must check them.
pub(super) fn round(entries: &mut [[f64; COLUMNS]], rng: &mut Rng) {
    let rows = entries.len();
    let mut graph = Graph { entries, neighbours: [0; _] };
    for (row, column) in (0..rows).flat_map(|row| (ROWS..ROWS + COLUMNS).map(move |it| (row, it))) {
        graph.neighbours[row] |= 1 << column;
        graph.neighbours[column] |= 1 << row;
        graph.shift([row, column], 0.0);
    }
    let mut path = Vec::with_capacity(2 * COLUMNS + 2);
    for row in 0..rows {
        while graph.neighbours[row] != 0 {
            match graph.walk(row, &mut path) {
                Some(start) => graph.push_round(&path[start..], rng),
                None => {
                    let edge = [path[path.len() - 2], path[path.len() - 1]];
                    let chance = *graph.entry(edge);
                    graph.shift(edge, chance.round() - chance);
                }
            }
        }
    }
}

impl Graph<'_> {
    fn entry(&mut self, [one, other]: [usize; 2]) -> &mut f64 {
        &mut self.entries[one.min(other)][one.max(other) - ROWS]
    }

    /// Changes an entry, and takes its edge away if it is then whole.
    fn shift(&mut self, edge @ [one, other]: [usize; 2], by: f64) {
        let entry = self.entry(edge);
        *entry += by;
        if !(TOLERANCE..1.0 - TOLERANCE).contains(entry) {
            *entry = f64::from(*entry > 0.5);
            self.neighbours[one] &= !(1 << other);
            self.neighbours[other] &= !(1 << one);
        }
    }

    /// Walks from `first` until a vertex comes again, and gives the place in `path` where that cycle
    /// starts. `None` at a dead end, which only rounding errors leave.
    fn walk(&self, first: usize, path: &mut Vec<usize>) -> Option<usize> {
        let (mut vertex, mut previous, mut visited) = (first, 0u64, 0u64);
        path.clear();
        loop {
            path.push(vertex);
            let onward = self.neighbours[vertex] & !previous;
            if onward & visited != 0 {
                let start = path.iter().rposition(|&earlier| onward >> earlier & 1 == 1)?;
                path.push(path[start]);
                return Some(start);
            }
            if onward == 0 {
                return None;
            }
            (previous, visited) = (1 << vertex, visited | 1 << vertex);
            vertex = onward.trailing_zeros() as usize;
        }
    }

    /// Raises every second entry of a cycle and lowers the others, one way round or the other,
    /// until one is whole. The two ways' chances leave each entry's expectation as it was.
    fn push_round(&mut self, cycle: &[usize], rng: &mut Rng) {
        let mut room = [1.0f64; 2];
        for (at, &edge) in cycle.array_windows().enumerate() {
            let chance = *self.entry(edge);
            room[at % 2] = room[at % 2].min(1.0 - chance);
            room[1 - at % 2] = room[1 - at % 2].min(chance);
        }
        let by = if rng.unit() * (room[0] + room[1]) < room[1] { room[0] } else { -room[1] };
        for (at, &edge) in cycle.array_windows().enumerate() {
            self.shift(edge, if at % 2 == 0 { by } else { -by });
        }
    }
}
