//! The accounts of a resource that is held in memory. A charge gives its amount back when dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::quota::{Quota, Standing};
use crate::game::Result;

/// A larger charge must leave a quarter of every limit free. So within one address too, a script
/// with huge games leaves room for its classmates' ordinary ones.
const LARGE: usize = 256 << 10;

/// What all clients hold.
pub struct Ledger {
    pub quota: Quota,
    used: AtomicUsize,
}

impl Ledger {
    pub fn new(quota: Quota) -> Arc<Self> {
        Arc::new(Self { quota, used: AtomicUsize::new(0) })
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }
}

/// What one client holds.
pub struct Account {
    ledger: Arc<Ledger>,
    standing: Standing,
    held: AtomicUsize,
}

impl Account {
    pub fn open(ledger: &Arc<Ledger>, standing: Standing) -> Arc<Self> {
        Arc::new(Self { ledger: Arc::clone(ledger), standing, held: AtomicUsize::new(0) })
    }

    pub fn is_empty(&self) -> bool {
        self.held.load(Relaxed) == 0
    }

    pub fn holds_all(&self) -> bool {
        self.held.load(Relaxed) == self.ledger.used()
    }

    /// A charge of nothing so far.
    pub fn tab(self: &Arc<Self>) -> Charge {
        Charge { account: Arc::clone(self), amount: 0 }
    }

    pub fn charge(self: &Arc<Self>, amount: usize) -> Result<Charge> {
        let mut charge = self.tab();
        charge.resize(amount).map(|()| charge)
    }
}

#[must_use]
pub struct Charge {
    account: Arc<Account>,
    amount: usize,
}

impl Charge {
    pub fn amount(&self) -> usize {
        self.amount
    }

    /// Changes the amount, unless it would grow beyond a limit.
    pub fn resize(&mut self, amount: usize) -> Result<()> {
        self.resize_with(amount, 0)
    }

    /// The same for a move at a table, which comes first: it may draw on half of the reserve.
    pub fn resize_for_move(&mut self, amount: usize) -> Result<()> {
        self.resize_with(amount, self.account.ledger.quota.total() / 8)
    }

    fn resize_with(&mut self, amount: usize, credit: usize) -> Result<()> {
        if amount > self.amount {
            let Account { ledger, standing, held } = &*self.account;
            let [held, used] =
                [held, &ledger.used].map(|it| it.load(Relaxed) + amount - self.amount);
            let (quota, is_large) = (&ledger.quota, amount > LARGE);
            let weighed = |amount: usize| if is_large { amount + amount / 3 } else { amount };
            let used = match quota.is_modest(weighed(held)) {
                true => used,
                false => weighed(used.saturating_sub(credit)),
            };
            quota.check(*standing, weighed(held), used).map_err(|refusal| quota.refuse(refusal))?;
        }
        self.settle(amount);
        Ok(())
    }

    /// Changes the amount whatever the limits, to what is in use already.
    pub fn settle(&mut self, amount: usize) {
        let change = amount.wrapping_sub(std::mem::replace(&mut self.amount, amount));
        if change != 0 {
            self.account.held.fetch_add(change, Relaxed);
            self.account.ledger.used.fetch_add(change, Relaxed);
        }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.settle(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::Limits;
    use crate::server::clients::Resource;

    #[test]
    fn large_charges_leave_room_for_small_ones_and_all_is_given_back() {
        let ledger = Ledger::new(Quota::new(Resource::Memory, &Limits::default()));
        let account = Account::open(&ledger, Standing::Remote);
        let fill = |amount| std::iter::from_fn(|| account.charge(amount).ok()).collect::<Vec<_>>();
        let (mut large, small) = (fill(1 << 20), fill(64 << 10));
        assert_eq!((large.len(), small.len(), ledger.used()), (48, 256, 64 << 20));
        assert!(large[0].resize(2 << 20).is_err() && large[0].amount() == 1 << 20);
        assert_eq!(ledger.quota.refusals.get(), 3);
        drop((large, small));
        assert!(account.is_empty() && ledger.used() == 0);
    }

    #[test]
    fn the_reserve_serves_a_newcomers_long_game_and_the_moves_of_a_class() {
        let ledger = Ledger::new(Quota::new(Resource::Memory, &Limits::default()));
        let [class, greedy, newcomer] = [Standing::Remote, Standing::Loopback, Standing::Remote]
            .map(|it| Account::open(&ledger, it));
        let _games = class.charge(20 << 20).unwrap();
        let _rest: Vec<_> = std::iter::from_fn(|| greedy.charge(1 << 16).ok()).collect();
        assert!(class.charge(1000).is_err() && class.tab().resize_for_move(1000).is_ok());
        assert!(newcomer.charge(1 << 20).is_ok() && newcomer.charge(3 << 20).is_err());
    }
}
