//! What a number of results says about two engines.

mod sample;
mod sprt;

pub(super) use sample::Sample;
pub(crate) use sprt::Sprt;
