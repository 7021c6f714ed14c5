//! The reply to `tables`.

use super::Server;
use super::store::{Facts, Listed, Number};
use crate::game::{Code, Fields, Keyword, Result, Value, shown};
use crate::protocol::{Listing, Reply, Stage};

impl Server {
    pub(super) async fn list(&self, listing: Listing) -> Result<Reply> {
        let Listing { stage, limit, before, details } = listing;
        let before = before.as_deref().map_or(Ok(Number::MAX), cursor)?;
        let mut page =
            self.store.browse(move |database| database.list(stage, before, limit + 1)).await?;
        let more = page.len() > limit;
        page.truncate(limit);

        let ids = || page.iter().map(|listed| listed.facts.id.clone());
        let mut fields = Fields::new().with("tables", Value::list(ids()));
        if let Some(last) = ids().next_back().filter(|_| more) {
            fields.add("next", last);
        }
        if details {
            fields.add("details", ids().zip(page.iter().map(all_about)).collect::<Fields>());
        }
        Ok(Reply::new(page.iter().map(line).collect(), fields))
    }
}

fn cursor(id: &str) -> Result<Number> {
    Facts::public_number(id).ok_or_else(|| {
        Code::BadArgument.because(format!("before must be a listed table, not {}", shown(id)))
    })
}

fn add_summary(listed: &Listed, fields: &mut Fields) {
    fields.add("game", listed.game.clone());
    fields.add("variant", listed.variant.clone());
    let stage = if listed.stage == Stage::Open { Stage::Setup } else { listed.stage };
    fields.add("state", stage.word());
    if let Some((winner, reason)) = &listed.result {
        fields.add("winner", *winner);
        fields.add("reason", reason.clone());
    }
    listed.facts.add_names(fields);
}

fn all_about(listed: &Listed) -> Fields {
    let mut fields = Fields::new();
    add_summary(listed, &mut fields);
    fields.add("open", listed.stage == Stage::Open);
    fields.add("assist", listed.facts.assist);
    listed.facts.add_time_control(&mut fields);
    fields
}

fn line(listed: &Listed) -> String {
    let mut fields = Fields::new().with("table", listed.facts.id.clone());
    add_summary(listed, &mut fields);
    for (name, holds) in [("open", listed.stage == Stage::Open), ("assist", listed.facts.assist)] {
        if holds {
            fields.add(name, true);
        }
    }
    if let Some(clock) = listed.facts.clock {
        fields.add("clock", clock.terms.to_string());
    }
    fields.to_string()
}
