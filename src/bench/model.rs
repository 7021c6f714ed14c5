//! The variants of all games, as `--variant` names them.

use std::str::FromStr;

use crate::game::{Code, Error, Result, one_of};
use crate::{seabattle, stratego};

/// A variant, which has a model of the chance of winning of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    SeaBattle(seabattle::Variant),
    Stratego(stratego::Variant),
}

impl Model {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let seabattle = seabattle::Variant::all().map(Self::SeaBattle);
        seabattle.chain(stratego::Variant::all().map(Self::Stratego))
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::SeaBattle(variant) => format!("seabattle-{variant}"),
            Self::Stratego(variant) => format!("stratego-{variant}"),
        }
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::all().find(|model| model.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names: Vec<String> = Self::all().map(Self::name).collect();
            Code::BadArgument
                .because(format!("choose {}", one_of(names.iter().map(String::as_str))))
        })
    }
}
