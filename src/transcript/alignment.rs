//! Aligns patterns with the items that they should match: edit distance, with gaps.

/// What it costs to leave a pattern without a partner. A distance must be less.
pub(super) const UNPAIRED: u32 = 100;

/// What an item without a partner costs. It is less, since a gap takes items for nothing, and a
/// pattern that matches would otherwise be dropped to let the gap reach past it.
const EXTRA: u32 = 20;

/// The largest table of costs, at four bytes a cell.
const MAX_CELLS: usize = 1 << 23;

/// What one item should be. Both lines and the words of a line are aligned.
pub(super) trait Pattern: Copy {
    /// Whether it stands for any number of items: those at distance 0.
    fn is_gap(self) -> bool;

    /// 0 if `item` matches, more if it may be a changed form, and `None` if it is unrelated.
    fn distance(self, item: &str) -> Option<u32>;
}

/// One step through the patterns and the items, each in its order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step<'a, P> {
    /// An item that the next [`Step::Kept`] pattern matches.
    Matched(&'a str),
    Kept(P),
    Changed(P, &'a str),
    Missing(P),
    Extra(&'a str),
}

/// The cheapest alignment, or `None` if both sides are too long to find it.
pub(super) fn align<'a, P: Pattern>(patterns: &[P], items: &[&'a str]) -> Option<Vec<Step<'a, P>>> {
    let width = items.len() + 1;
    let cells = width.checked_mul(patterns.len() + 1).filter(|&cells| cells <= MAX_CELLS)?;
    // From a cell: each step with its cost and the cell that it leads to, the preferred first.
    let options = |cell: usize| {
        let (pattern, item) = (patterns.get(cell / width), items.get(cell % width));
        let pair = pattern.zip(item).and_then(|(&p, &item)| Some((p, item, p.distance(item)?)));
        match pattern {
            Some(&gap) if gap.is_gap() => [
                Some((Step::Kept(gap), 0, cell + width)),
                pair.map(|(_, item, _)| (Step::Matched(item), 0, cell + 1)),
                None,
            ],
            _ => [
                pair.map(|(p, item, cost)| (Step::Changed(p, item), cost, cell + width + 1)),
                pattern.map(|&pattern| (Step::Missing(pattern), UNPAIRED, cell + width)),
                item.map(|&item| (Step::Extra(item), EXTRA, cell + 1)),
            ],
        }
    };
    let best = |cell: usize, costs: &[u32]| {
        options(cell).into_iter().flatten().min_by_key(|&(_, cost, next)| cost + costs[next])
    };
    let mut costs = vec![0; cells];
    for cell in (0..cells).rev() {
        costs[cell] = best(cell, &costs).map_or(0, |(_, cost, next)| cost + costs[next]);
    }
    let (mut steps, mut cell) = (Vec::new(), 0);
    while let Some((step, cost, next)) = best(cell, &costs) {
        match step {
            Step::Changed(pattern, item) if cost == 0 => {
                steps.extend([Step::Matched(item), Step::Kept(pattern)]);
            }
            step => steps.push(step),
        }
        cell = next;
    }
    Some(steps)
}
