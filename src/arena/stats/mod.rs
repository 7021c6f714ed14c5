//! What a number of results says about two engines.

mod sample;
mod sprt;

pub(crate) use sample::Sample;
#[cfg(feature = "train")]
pub(crate) use sprt::Hypothesis;
pub(crate) use sprt::Sprt;
