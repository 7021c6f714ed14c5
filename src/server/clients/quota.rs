//! The one rule by which connections, memory, tables and disk are shared out.
//!
//! Each has a total, and a share for one address. The last quarter of the total is a reserve for
//! clients that hold little, so that even many greedy ones together leave room for a newcomer.

use bytesize::ByteSize;

use crate::game::{Code, Error, Result};
use crate::server::Limits;
use crate::server::stats::Counter;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Connections,
    Memory,
    Tables,
    Disk,
}

impl Resource {
    pub const ALL: [Self; 4] = [Self::Connections, Self::Memory, Self::Tables, Self::Disk];

    pub fn name(self) -> &'static str {
        ["connections", "memory", "tables", "disk"][self as usize]
    }

    fn share_flag(self) -> String {
        match self {
            Self::Connections => "--max-per-address".to_owned(),
            _ => format!("--max-{}-per-address", self.name()),
        }
    }

    fn amount(self, amount: usize) -> String {
        match self {
            Self::Connections | Self::Tables => format!("{amount} {}", self.name()),
            Self::Memory | Self::Disk => format!("{} of {}", ByteSize(amount as u64), self.name()),
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Connections | Self::Memory => "try again later",
            Self::Tables => "join one, finish or cancel one, or wait",
            Self::Disk => "its operator can raise the limit, or delete old games",
        }
    }
}

/// What a client's share depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Remote,
    /// It may be a proxy for everybody, so it has a share only if the operator gives one.
    Loopback,
    TrustedProxy,
}

pub struct Quota {
    resource: Resource,
    total: usize,
    given_share: Option<usize>,
    default_share: usize,
    /// The most that a client may hold, and still draw on the reserve.
    modest: usize,
    pub refusals: Counter,
}

impl Quota {
    pub fn new(resource: Resource, limits: &Limits) -> Self {
        // The default shares are for a class of 100. Each browser loads the page on 7 connections,
        // and each pupil may walk away from 20 games in the week for which they are kept.
        let (total, given_share, default_share, modest) = match resource {
            Resource::Connections => (limits.max_connections, limits.max_per_address, 1024, 64),
            Resource::Memory => {
                (limits.max_memory, limits.max_memory_per_address, 64 << 20, 2 << 20)
            }
            Resource::Tables => (limits.max_tables, limits.max_tables_per_address, 2000, 64),
            Resource::Disk => (limits.max_disk, limits.max_disk_per_address, 256 << 20, 4 << 20),
        };
        Self { resource, total, given_share, default_share, modest, refusals: Counter::default() }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    pub fn is_modest(&self, held: usize) -> bool {
        held <= self.modest
    }

    /// Fails unless a client may hold `held`, when all together then hold `used`.
    pub fn check(&self, standing: Standing, held: usize, used: usize) -> Result<()> {
        let share = match (standing, self.given_share) {
            (Standing::TrustedProxy, _) | (Standing::Loopback, None) => usize::MAX,
            (_, given) => given.unwrap_or(self.default_share),
        };
        let (resource, name) = (self.resource, self.resource.name());
        let cause = if held > share {
            format!("your address has its {} ({})", resource.amount(share), resource.share_flag())
        } else if used > self.total {
            format!("this server has its {} (--max-{name})", resource.amount(self.total))
        } else if used > self.total - self.total / 4 && !self.is_modest(held) {
            let total = resource.amount(self.total);
            format!("the rest of this server's {total} (--max-{name}) is kept for other addresses")
        } else {
            return Ok(());
        };
        Err(Code::Busy.because(format!("{cause}: {}", resource.advice())))
    }

    /// Counts a refusal that stands.
    pub fn refuse(&self, refusal: Error) -> Error {
        self.refusals.increment();
        refusal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greedy_clients_stop_at_their_share_and_then_at_the_reserve() {
        let quota = Quota::new(Resource::Tables, &Limits::default());
        let (mut used, mut holdings) = (0, Vec::new());
        for standing in [Standing::Remote, Standing::Loopback, Standing::Remote] {
            let fits = |&held: &usize| quota.check(standing, held, used + held).is_ok();
            let held = (1..).take_while(fits).count();
            holdings.push(held);
            used += held;
        }
        assert_eq!(holdings, [2000, 13_000, 64]);
    }

    #[test]
    fn a_refusal_names_its_limit() {
        let quota = Quota::new(Resource::Memory, &Limits::default());
        for (held, used, words) in [
            (65, 65, "your address has its 64.0 MiB of memory (--max-memory-per-address)"),
            (1, 257, "this server has its 256.0 MiB of memory (--max-memory)"),
            (3, 193, "(--max-memory) is kept for other addresses"),
        ] {
            let refusal = quota.check(Standing::Remote, held << 20, used << 20).unwrap_err();
            assert!(refusal.message().contains(words), "{refusal}");
        }
    }
}
