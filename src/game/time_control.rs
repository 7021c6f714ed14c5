//! The terms of a game clock: base time and a Fischer increment.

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
}
