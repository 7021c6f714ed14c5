//! The two ways in which Stratego sets number the ranks.

use super::{keyword_notation, keywords};

keywords! {
    /// How ranks are numbered. Replies and records always use [`Numbering::Classic`].
    #[derive(Default)]
    pub enum Numbering {
        /// The Marshal is 1 and the Scout 9.
        #[default]
        Classic = "classic",
        /// As in sets sold since about 2000: the Marshal is 10, the Scout 2, and the Spy S or 1.
        Modern = "modern",
    }
}

keyword_notation!(Numbering, "numbering");
