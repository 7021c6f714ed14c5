//! The list of all benchmarks, and choosing among them by name.

use super::part::Part;
#[cfg(feature = "server")]
use super::server;
use super::{analysis, arena, import, review, seabattle, stratego, transcript, win};
use crate::game::{Code, Result, did_you_mean, one_of, shown};

/// Every part, in the order in which they run. A file of parts is one line here.
const PARTS: &[&[Part]] =
    &[seabattle::PARTS, stratego::PARTS, import::PARTS, analysis::PARTS, arena::PARTS];

/// Parts that run only when they are named, since they take minutes or need an idle machine.
const ON_REQUEST: &[&[Part]] = &[
    #[cfg(feature = "server")]
    server::PARTS,
    seabattle::TUNING,
    win::PARTS,
    review::PARTS,
    transcript::PARTS,
];

impl Part {
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        PARTS.iter().chain(ON_REQUEST).copied().flatten()
    }

    /// The parts that `names` stand for, or the usual ones when there are none.
    pub fn select(names: &[String]) -> Result<Vec<&'static Self>> {
        if names.is_empty() {
            return Ok(PARTS.iter().copied().flatten().collect());
        }
        if let Some(name) = names.iter().find(|name| !Self::all().any(|part| part.is(name))) {
            let known = Self::all().map(|part| part.name);
            let (guess, all) = (did_you_mean(name, known.clone()), one_of(known));
            let message = format!("there is no part {}{guess}: choose {all}", shown(name));
            return Err(Code::BadArgument.because(message));
        }
        let wanted = |part: &&Self| names.iter().any(|name| part.is(name));
        Ok(Self::all().filter(wanted).collect())
    }
}
