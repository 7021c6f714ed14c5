//! Admission control: the limits on open connections, in all and from one address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use super::Limits;
use crate::game::{Code, Result};
use crate::sync::lock;

/// Connections from one address, unless told otherwise: a large class, with several tabs each.
const DEFAULT_PER_ADDRESS: usize = 256;

pub(super) struct Admission {
    max_connections: usize,
    per_address: Option<usize>,
    open: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_subnet: HashMap<IpAddr, usize>,
}

/// One connection's place, given back when dropped.
pub(super) struct Slot {
    subnet: IpAddr,
    open: Arc<Mutex<Counts>>,
}

impl Admission {
    pub fn new(limits: &Limits) -> Self {
        Self {
            max_connections: limits.max_connections,
            per_address: limits.max_per_address,
            open: Arc::default(),
        }
    }

    pub fn connections(&self) -> usize {
        lock(&self.open).all
    }

    pub fn admit(&self, peer: IpAddr) -> Result<Slot> {
        let full = |most, whose| {
            Err(Code::Busy.because(format!("{whose} has its {most} connections: try again later")))
        };
        let (subnet, mut open) = (subnet(peer), lock(&self.open));
        if open.all >= self.max_connections {
            return full(self.max_connections, "this server");
        }
        // Behind a proxy, everybody comes from this machine.
        let default = if subnet.is_loopback() { usize::MAX } else { DEFAULT_PER_ADDRESS };
        let (most, count) =
            (self.per_address.unwrap_or(default), open.by_subnet.entry(subnet).or_default());
        if *count >= most {
            return full(most, "your address");
        }
        *count += 1;
        open.all += 1;
        Ok(Slot { subnet, open: Arc::clone(&self.open) })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut open = lock(&self.open);
        open.all -= 1;
        if let Some(count) = open.by_subnet.remove(&self.subnet).filter(|&count| count > 1) {
            open.by_subnet.insert(self.subnet, count - 1);
        }
    }
}

/// What counts as one address. In IPv6 that is a /64, which one subscriber has whole.
fn subnet(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_its_share_and_gets_it_back() {
        let admission = Admission::new(&Limits::default());
        let admit = |address: &str| admission.admit(address.parse().unwrap());
        let fill =
            |address| (0..DEFAULT_PER_ADDRESS).map(|_| admit(address).unwrap()).collect::<Vec<_>>();
        let mut slots = [fill("192.0.2.1"), fill("2001:db8::1"), fill("::1")];
        assert!(admit("::ffff:192.0.2.1").is_err() && admit("2001:db8::2").is_err());
        assert!(["192.0.2.2", "2001:db8:0:1::1", "::1"].iter().all(|other| admit(other).is_ok()));
        slots[0].pop();
        assert!(admit("192.0.2.1").is_ok());
        drop(slots);
        assert_eq!((admission.connections(), lock(&admission.open).by_subnet.len()), (0, 0));
    }
}
