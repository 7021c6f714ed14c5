//! The rules that UCC bots play by.

use crate::arena::arguments::bad_argument;
use crate::arena::game_config::GameConfig;
use crate::game::{Game, Keyword, Result, Seat};
use crate::session::NewGame;
use crate::stratego::Rules;
use crate::stratego::ucc::VARIANT;

const GAME: &str = Rules::ABOUT.name;

/// The competition's manager has no rule against repetition, and so neither have its bots.
const NO_REPETITION_RULES: [(&str, &str); 2] = [("two-squares", "0"), ("chase", "no")];

/// Fits a match to UCC bots: rules that they do not know are off, unless they were asked for.
pub(in crate::arena) fn adapt(config: GameConfig) -> Result<GameConfig> {
    if (&*config.new.game, config.variant, config.new.first) != (GAME, VARIANT.word(), Seat::One) {
        let only = format!("a UCC bot plays only \"{GAME} variant={VARIANT}\", with RED first");
        return Err(bad_argument(only));
    }
    config.with_default_rules(&NO_REPETITION_RULES)
}

/// The game of a bot in `seat`. When it has gone on too long is for the manager to say.
pub(super) fn bot_game(seat: Seat) -> NewGame {
    let variant = Some(VARIANT.to_string());
    let mut new = NewGame { variant, seat: Some(seat), ..NewGame::new(GAME) };
    for (rule, off) in
        NO_REPETITION_RULES.into_iter().chain([("max-plies", "0"), ("max-quiet", "0")])
    {
        new.rules.set(rule, off);
    }
    new
}
