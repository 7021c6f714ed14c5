//! How long a game is or may be, and the memory that it then takes.

use crate::game::{Code, Error};

/// The most plies that one game may have.
pub(crate) const MAX_PLIES: usize = 100_000;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Length {
    pub plies: usize,
    /// The [parts](crate::game::View::parts) of all moves, such as the shots of salvoes.
    pub parts: usize,
}

impl Length {
    pub const MAX: Self = Self { plies: MAX_PLIES, parts: usize::MAX };

    #[inline(always)]
    pub fn reaches(self, limit: Self) -> bool {
        self.plies >= limit.plies || self.parts >= limit.parts
    }

    /// Why no move may follow in a game that has reached `limit`.
    #[cold]
    pub(super) fn refusal(self, limit: Self) -> Error {
        let (most, unit) =
            if self.plies >= limit.plies { (limit.plies, "plies") } else { (limit.parts, "shots") };
        Code::Busy.because(format!("a game has at most {most} {unit}: finish it with end"))
    }

    /// About the bytes that a game of this length takes, with both views and their spare capacity.
    #[cfg(feature = "server")]
    pub fn footprint(self) -> usize {
        8 * 1024 + 160 * self.plies + 24 * self.parts
    }

    /// The same for the reply to `view`, which lists every part.
    #[cfg(feature = "server")]
    pub fn view_footprint(self) -> usize {
        16 * 1024 + 64 * self.parts
    }
}
