//! Admission control: what each client holds of the server, and whether it may have more.

mod address;
mod disk_pacer;
mod ledger;
mod quota;
mod time_slice;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{self, Arc};

use tokio::sync::Mutex;

pub(super) use address::Address;
pub(crate) use address::Proxies;
pub(super) use ledger::Charge;
pub(super) use quota::{Quota, Resource};
pub(super) use time_slice::TIME_SLICE;

use self::disk_pacer::DiskPacer;
use self::ledger::{Account, Ledger};
use self::quota::Standing;
use self::time_slice::{RoundRobin, TimeSlice};
use super::Limits;
use crate::game::Result;
use crate::sync::lock;

/// So many clients are remembered before those that hold nothing are forgotten.
const MIN_REMEMBERED: usize = 1024;

/// All the connections and tables of one address.
pub(super) struct Client {
    pub address: Address,
    pub standing: Standing,
    connections: Arc<Account>,
    pub memory: Arc<Account>,
    pub time: TimeSlice,
    pub disk: DiskPacer,
    /// Held from counting its tables until the new one is written.
    pub hosting: Mutex<()>,
    /// Held for the one table that may be at work for it with nobody there.
    pub errand: Arc<Mutex<()>>,
}

/// Whose work the pool is asked to do.
#[derive(Clone, Copy)]
pub(super) struct Requester {
    pub address: Address,
    /// Whether no other client is connected.
    pub is_alone: bool,
}

impl Requester {
    pub const SERVER: Self = Self { address: Address::SERVER, is_alone: true };
}

impl Client {
    pub fn requester(&self) -> Requester {
        Requester { address: self.address, is_alone: self.is_alone() }
    }

    /// Whether no other client is connected.
    pub fn is_alone(&self) -> bool {
        self.connections.holds_all()
    }

    /// A place for one more connection.
    pub fn admit(&self) -> Result<Charge> {
        self.connections.charge(1)
    }

    /// Waits if it has had its slice of the network thread. The caller must hold no lock.
    pub fn take_turn(&self) -> impl Future<Output = ()> {
        self.time.take_turn(|| self.is_alone())
    }
}

pub(super) struct Clients {
    pub proxies: Proxies,
    pub connections: Arc<Ledger>,
    pub memory: Arc<Ledger>,
    /// The database keeps the accounts of these two.
    tables: Quota,
    disk: Quota,
    round_robin: RoundRobin,
    known: sync::Mutex<HashMap<(Address, bool), Arc<Client>>>,
}

impl Clients {
    pub fn new(limits: &Limits, proxies: Proxies) -> Self {
        let [connections, memory, tables, disk] = Resource::ALL.map(|it| Quota::new(it, limits));
        let (connections, memory) = (Ledger::new(connections), Ledger::new(memory));
        let known = HashMap::with_capacity(MIN_REMEMBERED).into();
        Self {
            proxies,
            connections,
            memory,
            tables,
            disk,
            round_robin: RoundRobin::default(),
            known,
        }
    }

    pub fn quota(&self, resource: Resource) -> &Quota {
        match resource {
            Resource::Connections => &self.connections.quota,
            Resource::Memory => &self.memory.quota,
            Resource::Tables => &self.tables,
            Resource::Disk => &self.disk,
        }
    }

    /// The client that `peer` belongs to. A trusted proxy stands apart from the rest of its /64.
    pub fn of(&self, peer: IpAddr) -> Arc<Client> {
        let (address, is_proxy) = (Address::of(peer), self.proxies.trusts(peer));
        let mut known = lock(&self.known);
        if known.len() == known.capacity() {
            known.retain(|_, client| {
                Arc::strong_count(client) > 1
                    || !(client.connections.is_empty() && client.memory.is_empty())
            });
            let kept = known.len();
            known.reserve(kept);
        }
        let standing = match (is_proxy, address.is_loopback()) {
            (true, _) => Standing::TrustedProxy,
            (false, true) => Standing::Loopback,
            (false, false) => Standing::Remote,
        };
        let new = || Client {
            address,
            standing,
            connections: Account::open(&self.connections, standing),
            memory: Account::open(&self.memory, standing),
            time: TimeSlice::new(Arc::clone(&self.round_robin)),
            disk: DiskPacer::default(),
            hosting: Mutex::default(),
            errand: Arc::default(),
        };
        Arc::clone(known.entry((address, is_proxy)).or_insert_with(|| Arc::new(new())))
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn an_address_keeps_its_count_while_strangers_are_forgotten() {
        let clients = Clients::new(&Limits::default(), Proxies::default());
        let admit = |address: &str| clients.of(address.parse().unwrap()).admit();
        let fill = |address| (0..1024).map(|_| admit(address).unwrap()).collect::<Vec<_>>();
        let mut slots = [fill("192.0.2.1"), fill("2001:db8::1"), fill("::1")];
        (0..100_000).for_each(|stranger| drop(clients.of(Ipv4Addr::from_bits(stranger).into())));
        assert!(lock(&clients.known).len() < 4 * MIN_REMEMBERED);
        assert!(admit("::ffff:192.0.2.1").is_err() && admit("2001:db8::2").is_err());
        assert!(["192.0.2.2", "2001:db8:0:1::1", "::1"].iter().all(|other| admit(other).is_ok()));
        slots[0].pop();
        assert!(admit("192.0.2.1").is_ok());
        drop(slots);
        assert_eq!(clients.connections.used(), 0);
    }
}
