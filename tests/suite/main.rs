//! The integration tests, as one program so that it is linked once.
#![cfg(feature = "cli")]

mod support;
