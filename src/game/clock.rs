//! The game clock, with a Fischer increment. Matches and tables both keep time with it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{Code, Error, Result, shown};

/// The longest clock, and the largest increment, in seconds.
const MAX_CLOCK: f64 = 86_400.0;

/// The terms of a clock. It reads and prints as `SECONDS+INCREMENT`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let seconds = |text: &str, least: f64| {
            let plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let seconds: f64 = text.parse().ok().filter(|_| plain)?;
            let in_range = (least..=MAX_CLOCK).contains(&seconds);
            in_range.then(|| Duration::from_millis((seconds * 1e3).round() as u64))
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let terms = seconds(base, 0.1).zip(seconds(increment, 0.0));
        terms.map(|(base, increment)| Self { base, increment }).ok_or_else(|| {
            Code::BadArgument.because(format!(
                "clock must be 0.1 to {MAX_CLOCK} seconds and an increment, such as 300+5, not {}",
                shown(text)
            ))
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1e3;
        write!(f, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}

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
    fn a_clock_is_seconds_and_an_optional_increment() {
        let read = |text: &str| text.parse::<TimeControl>().map(|clock| clock.to_string()).ok();
        assert_eq!(read("300").as_deref(), Some("300+0"));
        assert_eq!(read("2.50+0.1").as_deref(), Some("2.5+0.1"));
        for bad in ["", "0", "+5", "5+", "-1", "1e3", "inf", "86401", "5+86401", "1+2+3"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }

    #[test]
    fn an_increment_first_pays_back_what_was_overdrawn() {
        let ms = Duration::from_millis;
        let overdrawn = Clock::new("2+0.125".parse().unwrap()).run_for(ms(2030));
        assert_eq!((overdrawn.left(), overdrawn.left_with(ms(50))), (ms(0), ms(20)));
        assert_eq!(overdrawn.press().left(), ms(95));
    }
}
