//! Numbers every possible stock of ships that are still to place.

use super::puzzle::Kind;
use crate::seabattle::budget::Unsettled;

/// The most stocks that a sweep tells apart.
const MOST: usize = 1 << 15;

/// A stock is a number with one digit for each kind: how many of it are left. 0 is none at all.
pub(super) struct Stocks {
    /// The value of each kind's digit, and its base.
    digits: Vec<(usize, usize)>,
    /// By kind and stock: what is left after placing one, or `len` if there is none to place.
    after: Vec<Vec<u16>>,
    /// By stock: a bit for each kind of which any is left.
    present: Vec<u128>,
}

impl Stocks {
    pub fn new(kinds: &[Kind]) -> Result<Self, Unsettled> {
        let (mut digits, mut len) = (Vec::new(), 1);
        // Long ships lead, so that the stocks of a node behind one of them lie close together.
        for kind in kinds.iter().rev() {
            digits.push((len, kind.count + 1));
            len *= kind.count + 1;
            if len > MOST {
                return Err(Unsettled);
            }
        }
        digits.reverse();
        let mut present = vec![0; len];
        let mut after = vec![vec![len as u16; len]; kinds.len()];
        for (kind, &(value, base)) in digits.iter().enumerate() {
            for block in (0..len).step_by(value * base) {
                for stock in block + value..block + value * base {
                    after[kind][stock] = (stock - value) as u16;
                    present[stock] |= 1 << kind;
                }
            }
        }
        Ok(Self { digits, after, present })
    }

    pub fn len(&self) -> usize {
        self.present.len()
    }

    /// The stock before any ship is placed.
    pub fn full(&self) -> usize {
        self.len() - 1
    }

    /// How many of each kind a stock has.
    pub fn counts(&self, stock: usize) -> impl Iterator<Item = usize> + Clone {
        self.digits.iter().map(move |&(value, base)| stock / value % base)
    }

    pub fn after(&self, kind: u8) -> &[u16] {
        &self.after[usize::from(kind)]
    }

    pub fn present(&self, stock: usize) -> u128 {
        self.present[stock]
    }
}
