//! The salt of a commitment.

use std::fmt;
use std::str::FromStr;

use crate::game::{Code, Error, Result, serde_as_text, shown};

/// The random number that keeps a commitment from being guessed. It prints as 32 hex digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Salt(pub u128);

impl fmt::Display for Salt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for Salt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let salt = u128::from_str_radix(text, 16).ok().filter(|_| is_hex(text, 32));
        salt.map(Self).ok_or_else(|| not_hex("salt", text, 32))
    }
}

serde_as_text!(Salt);

pub(super) fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(super) fn not_hex(key: &str, text: &str, digits: usize) -> Error {
    Code::BadArgument.because(format!("{key} must be {digits} hex digits, not {}", shown(text)))
}
