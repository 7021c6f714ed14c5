//! Stands in for the pseudo-terminal where there is none: no program can be started on it.

use std::io::{self, ErrorKind};
use std::process::ExitStatus;
use std::time::Duration;

use super::Program;
use super::reading::Reading;

pub(crate) enum Pty {}

impl Pty {
    pub fn spawn(_: &Program) -> io::Result<Self> {
        Err(io::Error::new(ErrorKind::Unsupported, "a pseudo-terminal needs Unix, or WSL"))
    }

    pub fn read(&mut self, _: Duration) -> io::Result<Vec<u8>> {
        match *self {}
    }

    pub fn reading(&mut self) -> io::Result<Reading> {
        match *self {}
    }

    pub fn type_line(&mut self, _: &str) -> io::Result<()> {
        match *self {}
    }

    pub fn type_end(&mut self) -> io::Result<()> {
        match *self {}
    }

    pub fn offer_line(&mut self, _: &str) -> io::Result<bool> {
        match *self {}
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        match *self {}
    }
}
