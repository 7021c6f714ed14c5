//! Seeds, and the independent streams of random numbers that are hashed from them.
//!
//! What a seed deals must never change, so the generator is a named one, and ranges and shuffles
//! are defined here: those of `rand` may give other values in a later version.

use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use sha2::{Digest, Sha256};

use super::{Error, Result, read_number, serde_as_text};

/// The number from which all chance in a game follows. Serde has it as text, which JSON keeps whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seed(pub u128);

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_number("seed", text, 0..=u128::MAX).map(Self)
    }
}

serde_as_text!(Seed);

/// What a derived seed is for. The numbers are hashed, so they are frozen.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    Deal = 0,
    Deploy = 1,
    Search = 2,
    /// One of many like parts of a larger job: a game of a match, a batch of samples.
    #[cfg(any(feature = "cli", test))]
    Part = 3,
    /// Whatever a user of the library draws.
    Library = 4,
}

impl Seed {
    fn hash(self, purpose: Purpose, first: u64, second: u64) -> [u8; 32] {
        // Every random move hashes once, and one array is a quarter faster than five updates.
        let mut message = [0; 42];
        message[..9].copy_from_slice(b"fogline-1");
        message[9..25].copy_from_slice(&self.0.to_le_bytes());
        message[25] = purpose as u8;
        message[26..34].copy_from_slice(&first.to_le_bytes());
        message[34..].copy_from_slice(&second.to_le_bytes());
        Sha256::digest(message).into()
    }

    /// A seed that tells nothing of this one, or of any other derived from it.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn derive(self, purpose: Purpose, first: u64, second: u64) -> Self {
        let hash = self.hash(purpose, first, second);
        Self(u128::from_le_bytes(std::array::from_fn(|at| hash[at])))
    }

    /// The stream for a purpose, told apart by two numbers such as seat and ply.
    pub(crate) fn stream(self, purpose: Purpose, first: u64, second: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::from_seed(self.hash(purpose, first, second)))
    }
}

/// The random streams of one search. The seed also dealt the setups, so nothing gives it back.
#[derive(Clone, Copy)]
pub(super) struct Streams {
    seed: Seed,
    seat: u64,
    ply: u64,
}

impl Streams {
    pub fn new(seed: Seed) -> Self {
        Self { seed, seat: 0, ply: 0 }
    }

    pub fn at(self, seat: u64, ply: u64) -> Self {
        Self { seat, ply, ..self }
    }

    pub fn open(self, part: u64) -> Rng {
        self.seed.stream(Purpose::Search, part << 1 | self.seat, self.ply)
    }
}

/// A stream of random numbers that is the same on every machine and in every release.
///
/// ```
/// use fogline::{Rng, Seed};
///
/// let [mut one, mut other] = [Seed(7); 2].map(Rng::new);
/// assert_eq!(one.pick(&["A1", "B2", "C3"]), other.pick(&["A1", "B2", "C3"]));
/// ```
#[derive(Debug, Clone)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// A stream that tells nothing of what the same seed deals.
    pub fn new(seed: Seed) -> Self {
        seed.stream(Purpose::Library, 0, 0)
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, each exactly as likely; 0 when `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            // Lemire's method: keep the top half of a product, and reject the few that would bias it.
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, or `None` when there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in an order of which each is as likely, by the Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
