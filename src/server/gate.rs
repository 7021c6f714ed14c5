//! Who gets in, and how fast they may ask.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use tokio::time::Instant;

use super::Limits;
use crate::game::{Code, Result};
use crate::sync::lock;

/// Connections from one address, unless told otherwise: a large class, with several tabs each.
const PER_ADDRESS: usize = 256;

/// Counts the open connections.
pub(super) struct Gate {
    most: usize,
    per_address: Option<usize>,
    open: Arc<Mutex<Open>>,
}

#[derive(Default)]
struct Open {
    all: usize,
    by_origin: HashMap<IpAddr, usize>,
}

/// One connection's place, given back when dropped.
pub(super) struct Ticket {
    origin: IpAddr,
    open: Arc<Mutex<Open>>,
}

impl Gate {
    pub fn new(limits: &Limits) -> Self {
        Self {
            most: limits.max_connections,
            per_address: limits.max_per_address,
            open: Arc::default(),
        }
    }

    pub fn connections(&self) -> usize {
        lock(&self.open).all
    }

    pub fn admit(&self, peer: IpAddr) -> Result<Ticket> {
        let full = |most, whose| {
            Err(Code::Busy.because(format!("{whose} has its {most} connections: try again later")))
        };
        let (origin, mut open) = (origin(peer), lock(&self.open));
        if open.all >= self.most {
            return full(self.most, "this server");
        }
        // Behind a proxy, everybody comes from this machine.
        let usual = if origin.is_loopback() { usize::MAX } else { PER_ADDRESS };
        let (most, count) =
            (self.per_address.unwrap_or(usual), open.by_origin.entry(origin).or_default());
        if *count >= most {
            return full(most, "your address");
        }
        *count += 1;
        open.all += 1;
        Ok(Ticket { origin, open: Arc::clone(&self.open) })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut open = lock(&self.open);
        open.all -= 1;
        if let Some(count) = open.by_origin.remove(&self.origin).filter(|&count| count > 1) {
            open.by_origin.insert(self.origin, count - 1);
        }
    }
}

/// What counts as one address. In IPv6 that is a /64, which one subscriber has whole.
fn origin(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

/// The requests that a connection may still make.
pub(super) struct Allowance {
    per_second: f64,
    burst: f64,
    left: f64,
    counted: Instant,
}

impl Allowance {
    /// One that fills up in a second.
    pub fn new(per_second: usize, now: Instant) -> Self {
        Self::with_burst(per_second, per_second, now)
    }

    /// One that saves up as many as `burst`.
    pub fn with_burst(per_second: usize, burst: usize, now: Instant) -> Self {
        let burst = burst as f64;
        Self { per_second: per_second as f64, burst, left: burst, counted: now }
    }

    pub fn spend(&mut self, now: Instant) -> Result<()> {
        let gained = (now - self.counted).as_secs_f64() * self.per_second;
        (self.left, self.counted) = ((self.left + gained).min(self.burst), now);
        if self.left < 1.0 {
            let most = self.per_second;
            return Err(Code::Busy.because(format!("over {most} requests a second: slow down")));
        }
        self.left -= 1.0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_address_has_its_share_and_gets_it_back() {
        let gate = Gate::new(&Limits::default());
        let admit = |address: &str| gate.admit(address.parse().unwrap());
        let fill = |address| (0..PER_ADDRESS).map(|_| admit(address).unwrap()).collect::<Vec<_>>();
        let mut tickets = [fill("192.0.2.1"), fill("2001:db8::1"), fill("::1")];
        assert!(admit("::ffff:192.0.2.1").is_err() && admit("2001:db8::2").is_err());
        assert!(["192.0.2.2", "2001:db8:0:1::1", "::1"].iter().all(|other| admit(other).is_ok()));
        tickets[0].pop();
        assert!(admit("192.0.2.1").is_ok());
        drop(tickets);
        assert_eq!((gate.connections(), lock(&gate.open).by_origin.len()), (0, 0));
    }

    #[test]
    fn an_allowance_refills_but_saves_up_no_more_than_a_second() {
        let start = Instant::now();
        let mut allowance = Allowance::new(10, start);
        let mut granted = |millis| {
            let now = start + Duration::from_millis(millis);
            (0..100).filter(|_| allowance.spend(now).is_ok()).count()
        };
        assert_eq!([0, 0, 350, 60_000].map(&mut granted), [10, 0, 3, 10]);
    }
}
