//! The game clock. Matches and tables both keep time with it.

use std::time::Duration;

use super::TimeControl;

/// One seat's clock. It reads no time itself: whoever runs the game tells it what a move took.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    granted: Duration,
    spent: Duration,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self::resume(control, control.base)
    }

    /// A clock that was stopped with `left` on it.
    pub fn resume(control: TimeControl, left: Duration) -> Self {
        Self { control, granted: left, spent: Duration::ZERO }
    }

    pub fn control(self) -> TimeControl {
        self.control
    }

    pub fn left(self) -> Duration {
        self.left_with(Duration::ZERO)
    }

    /// The time until the flag falls, if the clock may be overdrawn by `grace` once in a game.
    pub fn left_with(self, grace: Duration) -> Duration {
        (self.granted + grace).saturating_sub(self.spent)
    }

    /// The clock after it has run for `time`.
    #[must_use]
    pub fn run_for(self, time: Duration) -> Self {
        Self { spent: self.spent + time, ..self }
    }

    /// The clock after a move, which earns the increment.
    #[must_use]
    pub fn press(self) -> Self {
        Self { granted: self.granted + self.control.increment, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_increment_first_pays_back_what_was_overdrawn() {
        let ms = Duration::from_millis;
        let overdrawn = Clock::new("2+0.125".parse().unwrap()).run_for(ms(2030));
        assert_eq!((overdrawn.left(), overdrawn.left_with(ms(50))), (ms(0), ms(20)));
        assert_eq!(overdrawn.press().left(), ms(95));
    }
}
