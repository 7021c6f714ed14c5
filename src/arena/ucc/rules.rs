//! The rules that UCC bots play by.

use crate::arena::arguments::bad_argument;
use crate::arena::game_config::GameConfig;
use crate::game::{Result, Seat};

pub(super) const GAME: &str = "stratego";
pub(super) const VARIANT: &str = "classic";

/// The competition's manager has no rule against repetition, and so neither have its bots.
pub(super) const NO_REPETITION_RULES: [(&str, &str); 2] = [("two-squares", "0"), ("chase", "no")];

/// Fits a match to UCC bots: rules that they do not know are off, unless they were asked for.
pub(in crate::arena) fn adapt(config: GameConfig) -> Result<GameConfig> {
    if (&*config.new.game, config.variant, config.new.first) != (GAME, VARIANT, Seat::One) {
        let only = format!("a UCC bot plays only \"{GAME} variant={VARIANT}\", with RED first");
        return Err(bad_argument(only));
    }
    config.with_default_rules(&NO_REPETITION_RULES)
}
