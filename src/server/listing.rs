//! The reply to `tables`.

use std::sync::Arc;

use super::clients::Requester;
use super::context::Context;
use super::naming::Naming;
use super::store::{Participant, Reader, TableNumber, TableRow};
use crate::game::{Code, Fields, Keyword, Result, Seat, shown};
use crate::protocol::table_replies::{TableSummary, TablesReply};
use crate::protocol::{Reply, Request, Stage, TableFilter};
use crate::session::Catalog;

/// One page, by keyset pagination on the table's number.
pub(super) async fn list_tables(
    context: &Context,
    client: Requester,
    filter: TableFilter,
) -> Result<Reply> {
    let TableFilter { stage, limit, before, details } = filter;
    let before = before.as_deref().map_or(Ok(TableNumber::MAX), cursor)?;
    let catalog = Arc::clone(&context.catalog);
    let list = move |reader: &Reader| {
        // A row beyond `limit` shows that there are more.
        let mut page = reader.list(stage, before, limit + 1)?;
        let more = page.len() > limit;
        page.truncate(limit);
        let ids = || page.iter().map(|row| row.metadata.id.clone());
        // As fields, which unlike a map keep the order of the page.
        let mut summaries = Fields::new();
        for (id, row) in ids().zip(&page).filter(|_| details) {
            let custom = house_rules(&catalog, reader.opening_line(row.metadata.number)?);
            summaries.add(id, Fields::of(&TableSummary { custom, ..summary(row) }));
        }
        let reply = TablesReply {
            tables: ids().collect(),
            next: ids().next_back().filter(|_| more),
            details: details.then_some(summaries),
        };
        Ok(Reply::new(page.iter().map(body_line).collect(), Fields::of(&reply)))
    };
    context.scan(client, list).await
}

fn house_rules(catalog: &Catalog, opening_line: Option<String>) -> Vec<String> {
    let Some(Ok(Request::New(new))) = opening_line.map(|line| line.parse()) else {
        return Vec::new();
    };
    catalog.house_rules(&new).into_iter().flatten().map(str::to_owned).collect()
}

fn cursor(id: &str) -> Result<TableNumber> {
    Naming::public_number(id).ok_or_else(|| {
        Code::BadArgument.because(format!("before must be a listed table, not {}", shown(id)))
    })
}

fn summary(row: &TableRow) -> TableSummary {
    let TableRow { metadata, stage, .. } = row;
    let [name1, name2] = Seat::BOTH.map(|seat| metadata.name(seat));
    let (base, increment) = metadata.time_control_millis().unzip();
    let is_here = |player: &Participant| player.token.is_some() && player.away_since.is_none();
    TableSummary {
        game: row.game.clone(),
        variant: row.variant.clone(),
        state: if *stage == Stage::Open { Stage::Setup } else { *stage },
        winner: row.ending.map(|ending| ending.winner_number()),
        reason: row.ending.map(|ending| ending.reason),
        name1,
        name2,
        open: *stage == Stage::Open,
        assist: metadata.assist,
        base,
        increment,
        deserted: *stage != Stage::Over && metadata.seats(is_here).next().is_none(),
        custom: Vec::new(),
    }
}

/// The summary for people: without flags that are off, and with the clock as `host` takes it.
fn body_line(row: &TableRow) -> String {
    let summary = summary(row);
    let mut line = Fields::new()
        .with("table", row.metadata.id.clone())
        .with("game", summary.game)
        .with("variant", summary.variant)
        .with("state", summary.state.word());
    line.add_some("winner", summary.winner);
    line.add_some("reason", summary.reason.map(Keyword::word));
    line.add_some("name1", summary.name1);
    line.add_some("name2", summary.name2);
    line.add_some("open", summary.open.then_some(true));
    line.add_some("assist", summary.assist.then_some(true));
    line.add_some("clock", row.metadata.time_control().map(|control| control.to_string()));
    line.to_string()
}
