//! Opening a table: its deal, and whether its host's share has room for it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tracing::debug;

use super::Registry;
use crate::game::{Level, Result, Seat, Seed};
use crate::protocol::{Command, Host};
use crate::server::clients::{Charge, Client, Resource};
use crate::server::context::Context;
use crate::server::pool::Queue;
use crate::server::store::{Change, Metadata};
use crate::server::table::{SharedTable, Table, terms_of};
use crate::session::{Catalog, NewGame, Session, Setup};

impl Registry {
    /// Opens a table for `metadata`, in one transaction with `cause`, and gives the charge for its
    /// memory.
    pub async fn open(
        self: &Arc<Self>,
        client: &Arc<Client>,
        mut metadata: Metadata,
        mut session: Box<dyn Session>,
        cause: Option<Change>,
    ) -> Result<(Arc<SharedTable>, Charge)> {
        let Context { naming, system, stats, .. } = &*self.context;
        let memory = client.memory.charge(2 * session.length().footprint())?;
        if let Some(engine) = Seat::BOTH.into_iter().find(|&seat| metadata.is_engine(seat))
            && matches!(metadata.level, Level::Medium | Level::Hard)
        {
            let terms = terms_of(session.as_ref());
            let deploy = move || session.setup(Some(engine), &Setup::Strong).map(|_| session);
            session = self.run_deal(client, &terms, deploy).await?;
        }
        let _hosting = client.hosting.lock().await;
        let opened = async {
            self.make_room(client, stats.unfinished.increment()).await?;
            let number = self.last_number.fetch_add(1, Relaxed) + 1;
            metadata.number = number;
            metadata.id =
                if metadata.private { naming.secret(system)? } else { naming.public_id(number) };
            let _stripe = self.lock_stripe(number).await;
            let table =
                Table::new(Arc::clone(&self.context), Arc::clone(client), metadata, session);
            table.save_new(cause).await?;
            debug!(table = number, "hosted");
            Ok((self.share(number, table, None), memory))
        };
        opened.await.inspect_err(|_| stats.unfinished.decrement())
    }

    /// The game that `host` asks for.
    pub async fn deal_hosted(&self, client: &Client, new: &NewGame) -> Result<Box<dyn Session>> {
        self.deal(client, NewGame { seat: None, ..new.clone() }, |catalog, new, seed| {
            if let Some(about) = catalog.games().find(|it| it.name.eq_ignore_ascii_case(&new.game))
            {
                // The catalog would do this too, but would suggest the keys of `new`.
                let keys =
                    Command::find("host")?.keys().chain(about.rule_keys.iter().map(|key| key.0));
                new.rules.refuse_unknown("host", keys)?;
            }
            catalog.start(new, seed)
        })
        .await
    }

    pub async fn deal_again(&self, client: &Client, terms: NewGame) -> Result<Box<dyn Session>> {
        self.deal(client, terms, Catalog::start).await
    }

    /// The same game with the other side starting, unless only one side moves in it.
    pub async fn deal_rematch(&self, client: &Client, last: NewGame) -> Result<Box<dyn Session>> {
        self.deal(client, last, |catalog, last, seed| {
            let first =
                if catalog.rulebook(last)?.is_solo { last.first } else { last.first.other() };
            let swapped = NewGame { first, ..last.clone() };
            catalog.start(&swapped, seed).or_else(|_| catalog.start(last, seed))
        })
        .await
    }

    /// Deals from a new seed. A variant as it stands takes at most about a time slice, and a trip
    /// to the pool can take longer.
    async fn deal(
        &self,
        client: &Client,
        new: NewGame,
        deal: fn(&Catalog, &NewGame, Seed) -> Result<Box<dyn Session>>,
    ) -> Result<Box<dyn Session>> {
        let Context { catalog, system, .. } = &*self.context;
        let (catalog, seed) = (Arc::clone(catalog), Seed(system.entropy()?));
        if !self.has_house_rules(&new) {
            return deal(&catalog, &new, seed);
        }
        self.run_deal(client, &new.clone(), move || deal(&catalog, &new, seed)).await
    }

    /// Runs a deal or a setup. With house rules that can take a second, so it then waits with the
    /// work of connections' own engines.
    pub async fn run_deal<T: Send + 'static>(
        &self,
        client: &Client,
        terms: &NewGame,
        deal: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let pool = &self.context.pool;
        let queue = if self.has_house_rules(terms) { Queue::Engines } else { Queue::Seating };
        let permit = pool.acquire_or_busy(queue, client.requester()).await?;
        pool.run_with(permit, deal).await?
    }

    fn has_house_rules(&self, terms: &NewGame) -> bool {
        self.context.catalog.house_rules(terms).is_ok_and(|keys| !keys.is_empty())
    }

    /// Fails unless the client may have one more table, with which there are `unfinished` in all.
    /// At a limit its own empty tables make way, and for a client that has few, anybody's.
    async fn make_room(self: &Arc<Self>, client: &Client, unfinished: usize) -> Result<()> {
        let (Context { store, clients, .. }, address) = (&*self.context, client.address);
        let (usage, size) = store.query(move |it| Ok((it.usage_of(address)?, it.size()?))).await?;
        let [disk, tables] = [Resource::Disk, Resource::Tables].map(|it| clients.quota(it));
        disk.check(client.standing, usage.bytes, size).map_err(|refusal| disk.refuse(refusal))?;
        let held = usage.unfinished + 1;
        let Err(refusal) = tables.check(client.standing, held, unfinished) else { return Ok(()) };
        let has_few = tables.is_modest(held) && tables.check(client.standing, held, 0).is_ok();
        if self.evict(client.requester(), Some(address)).await?
            || has_few && self.evict(client.requester(), None).await?
        {
            return Ok(());
        }
        Err(tables.refuse(refusal))
    }
}
