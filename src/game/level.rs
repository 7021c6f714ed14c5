//! The settings of a player: its level, and its prior over the other side's setups.

use super::{keyword_notation, keywords};

keywords! {
    /// How well the engine plays.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Level {
        /// Any legal move, each as likely.
        Random = "random",
        /// An opponent for a first game.
        Easy = "easy",
        /// A casual player.
        Medium = "medium",
        /// Full strength.
        #[default]
        Hard = "hard",
    }
}

keywords! {
    /// How the engine expects the other side to have set up.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Prior {
        /// Every legal layout is as likely.
        #[default]
        Uniform = "uniform",
        /// As people tend to.
        Human = "human",
    }
}

keyword_notation!(Level, "level");
keyword_notation!(Prior, "prior");
