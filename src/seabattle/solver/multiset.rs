//! A mixed-radix index of the multisets of ships that may be left to place.

use super::cover::Kind;
use crate::seabattle::budget::Exhausted;

/// An index must fit in 16 bits, with one more for "impossible".
const MAX_MULTISETS: usize = 1 << 15;

/// An index has one digit for each kind: how many of it are left. 0 is the empty multiset.
pub(super) struct Multisets {
    /// The value of each kind's digit, and its base.
    digits: Vec<(usize, usize)>,
    /// By kind and multiset: what is left after placing one, or `len` if there is none to place.
    after: Vec<Vec<u16>>,
    /// By multiset: a bit for each kind of which any is left.
    present: Vec<u128>,
}

impl Multisets {
    pub fn new(kinds: &[Kind]) -> Result<Self, Exhausted> {
        let (mut digits, mut len) = (Vec::new(), 1);
        // Long ships have the high digits, which keeps the live sums of a node close together.
        for kind in kinds.iter().rev() {
            digits.push((len, kind.count + 1));
            len *= kind.count + 1;
            if len > MAX_MULTISETS {
                return Err(Exhausted);
            }
        }
        digits.reverse();
        let mut present = vec![0; len];
        let mut after = vec![vec![len as u16; len]; kinds.len()];
        for (kind, &(value, base)) in digits.iter().enumerate() {
            for block in (0..len).step_by(value * base) {
                for multiset in block + value..block + value * base {
                    after[kind][multiset] = (multiset - value) as u16;
                    present[multiset] |= 1 << kind;
                }
            }
        }
        Ok(Self { digits, after, present })
    }

    pub fn len(&self) -> usize {
        self.present.len()
    }

    /// The multiset before any ship is placed.
    pub fn full(&self) -> usize {
        self.len() - 1
    }

    /// How many of each kind a multiset has.
    pub fn counts(&self, multiset: usize) -> impl Iterator<Item = usize> + Clone {
        self.digits.iter().map(move |&(value, base)| multiset / value % base)
    }

    pub fn after(&self, kind: u8) -> &[u16] {
        &self.after[usize::from(kind)]
    }

    pub fn present(&self, multiset: usize) -> u128 {
        self.present[multiset]
    }
}
