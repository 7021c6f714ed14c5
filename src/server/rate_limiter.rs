//! A token bucket.

use tokio::time::Instant;

use crate::game::{Code, Result};

pub(super) struct RateLimiter {
    per_second: f64,
    burst: f64,
    tokens: f64,
    refilled: Instant,
}

impl RateLimiter {
    /// It starts full, with `burst` tokens.
    pub fn new(per_second: usize, burst: usize, now: Instant) -> Self {
        let burst = burst as f64;
        Self { per_second: per_second as f64, burst, tokens: burst, refilled: now }
    }

    /// Takes one token, or fails with `busy`.
    pub fn acquire(&mut self, now: Instant) -> Result<()> {
        let gained = (now - self.refilled).as_secs_f64() * self.per_second;
        (self.tokens, self.refilled) = ((self.tokens + gained).min(self.burst), now);
        if self.tokens < 1.0 {
            let most = self.per_second;
            return Err(Code::Busy
                .because(format!("over {most} requests a second (--max-rate): slow down")));
        }
        self.tokens -= 1.0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_bucket_refills_but_holds_no_more_than_its_burst() {
        let start = Instant::now();
        let mut limiter = RateLimiter::new(10, 10, start);
        let mut granted = |millis| {
            let now = start + Duration::from_millis(millis);
            (0..100).filter(|_| limiter.acquire(now).is_ok()).count()
        };
        assert_eq!([0, 0, 350, 60_000].map(&mut granted), [10, 0, 3, 10]);
    }
}
