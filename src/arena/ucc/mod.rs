//! The protocol of the 2012 UCC Stratego competition, from both ends.

mod bot;
mod guest;
mod notation;

pub(crate) use bot::serve_manager;
pub(super) use guest::Guest;

use crate::game::{Code, Result, Seat};
use crate::session::NewGame;

/// The rules that the competition's manager lacks, and so its bots too.
const RULES_OFF: [(&str, &str); 2] = [("two-squares", "0"), ("chase", "no")];

/// Fits a match to UCC bots: rules that they do not know are off, unless they were asked for.
pub(super) fn adapt(mut new: NewGame) -> Result<NewGame> {
    if (&*new.game, new.variant.as_deref(), new.first) != ("stratego", Some("classic"), Seat::One) {
        let message = "a UCC bot plays only \"stratego variant=classic\", with RED first";
        return Err(Code::BadArgument.because(message));
    }
    for (rule, off) in RULES_OFF {
        if new.rules.get(rule).is_none() {
            new.rules.set(rule, off);
        }
    }
    Ok(new)
}
