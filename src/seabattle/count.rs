//! A number of layouts, which can outgrow every built-in integer.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::game::{Code, Error, Result, serde_as_text, shown};

/// An exact number of layouts, of any size. Serde has it as text, which JSON keeps whole.
///
/// ```
/// use fogline::seabattle::Count;
///
/// let count: Count = "30093975536".parse()?;
/// assert_eq!(count.to_u128(), Some(30_093_975_536));
/// assert!(count > Count::from(1) && count.to_f64().log2() < 35.0);
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// The number, if it fits. In the named variants it always does.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The number, rounded.
    pub fn to_f64(&self) -> f64 {
        self.0.iter_u64_digits().rev().fold(0.0, |high, digit| high * 2f64.powi(64) + digit as f64)
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        /// No board has more layouts than 51 marks on each of 128 squares, a number of 219 digits.
        const MOST_DIGITS: usize = 300;
        let plain = text.len() <= MOST_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
        plain.then(|| text.parse().ok()).flatten().map(Self).ok_or_else(|| {
            let message = format!("a count is 1 to {MOST_DIGITS} digits, not {}", shown(text));
            Code::BadArgument.because(message)
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_text!(Count);
