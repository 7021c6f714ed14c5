//! Reads the JSON of finished shards back, and adds them up.

use std::fmt::Display;
use std::path::PathBuf;

use serde_json::Value;

use super::totals::{EngineStats, FORMAT, MAX_INCIDENTS, Results};
use crate::arena::arguments::{bad_argument, check_same_terms};
use crate::arena::schedule::{MAX_ENGINES, MAX_SHARDS, pairings};
use crate::game::{Error, Result};
use crate::protocol::{Host, System, decode};

/// The greatest count in a file. Below it, no sum over all shards and pairings overflows.
const MAX_COUNT: u64 = 1 << 37;

impl Results {
    /// The results of the shards of one match, from files of `--json` output.
    pub fn merged(paths: &[PathBuf]) -> Result<Self> {
        let mut total: Option<Self> = None;
        for path in paths {
            let text = decode(&System::default().read(path)?).collect::<Vec<_>>().join("\n");
            let here = |error: Error| error.at(path.display());
            for shard in Self::all_in(&text).map_err(here)? {
                match &mut total {
                    Some(total) => total.merge(shard).map_err(here)?,
                    None => total = Some(shard),
                }
            }
        }
        total.ok_or_else(|| bad_argument("there is nothing to merge"))
    }

    /// Every result in a text, whatever a batch system has put around them. Where one shard was
    /// run again into the same file, its last result stands.
    fn all_in(mut text: &str) -> Result<Vec<Self>> {
        let (mut found, mut cause) = (Vec::<Self>::new(), None);
        while let Some(start) = text.find('{') {
            let mut values =
                serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
            let mut length = 1;
            match values.next() {
                Some(Ok(json)) if json["format"].is_u64() => {
                    let results = Self::from_json(json)?;
                    found.retain(|old| {
                        old.shards != results.shards || old.identity() != results.identity()
                    });
                    found.push(results);
                    length = values.byte_offset();
                }
                Some(Err(error)) => _ = cause.get_or_insert(error),
                _ => {}
            }
            text = &text[start + length..];
        }
        match cause {
            _ if !found.is_empty() => Ok(found),
            Some(error) => Err(unreadable(error)),
            None => Err(unreadable("it has no results")),
        }
    }

    fn from_json(json: Value) -> Result<Self> {
        if json["format"] != FORMAT {
            let format = &json["format"];
            return Err(bad_argument(format!(
                "it has format {format}, and this release reads {FORMAT}"
            )));
        }
        let bounded = is_bounded(&json);
        let results: Self = serde_json::from_value(json).map_err(unreadable)?;
        if !bounded || !results.is_consistent() {
            return Err(bad_argument(
                "its engines, pairings, shards or counts do not fit together",
            ));
        }
        Ok(results)
    }

    fn is_consistent(&self) -> bool {
        let (engines, count) = (self.engines.len(), self.config.shard_count);
        (2..=MAX_ENGINES).contains(&engines)
            && self.pairings.iter().map(|pairing| pairing.engines).eq(pairings(engines))
            && count <= MAX_SHARDS
            && !self.shards.is_empty()
            && self.shards.is_sorted_by(|one, next| one < next)
            && self.shards.iter().all(|shard| (1..=count).contains(shard))
    }

    /// What must be the same in every shard, by name.
    fn identity(&self) -> [(&'static str, String); 8] {
        let config = &self.config;
        let engines = |text: fn(&EngineStats) -> &str| {
            self.engines.iter().map(text).collect::<Vec<_>>().join(", ")
        };
        [
            ("game", config.game.clone()),
            ("seed", config.seed.clone()),
            ("number of games", config.planned.to_string()),
            ("number of shards", config.shard_count.to_string()),
            ("pairing of deals", config.paired.to_string()),
            ("hash of setups", config.setups.as_ref().map_or("none", |it| &it.sha256).to_owned()),
            ("list of engines", format!("{}: {}", self.engines.len(), engines(|one| &one.name))),
            ("list of engine keys", engines(|one| &one.keys)),
        ]
    }

    fn merge(&mut self, other: Self) -> Result<()> {
        check_same_terms(self.identity(), other.identity())?;
        if let Some(shard) = other.shards.iter().find(|shard| self.shards.contains(shard)) {
            return Err(bad_argument(format!("shard {shard} has been counted already")));
        }
        self.shards.extend(other.shards);
        self.shards.sort_unstable();
        for (ours, theirs) in self.pairings.iter_mut().zip(other.pairings) {
            ours.score = ours.score.plus(theirs.score);
        }
        for (reason, count) in other.reasons {
            *self.reasons.entry(reason).or_default() += count;
        }
        self.engines.iter_mut().zip(other.engines).for_each(|(ours, theirs)| ours.merge(theirs));
        Ok(())
    }
}

impl EngineStats {
    fn merge(&mut self, other: Self) {
        self.forfeits += other.forfeits;
        self.moves += other.moves;
        self.seconds += other.seconds;
        self.slowest_seconds = self.slowest_seconds.max(other.slowest_seconds);
        self.to_win = self.to_win.plus(other.to_win);
        self.incidents.extend(other.incidents);
        self.incidents.sort_by_key(|incident| incident.game);
        self.incidents.truncate(MAX_INCIDENTS);
    }
}

fn unreadable(cause: impl Display) -> Error {
    bad_argument(format!("not the output of match --json ({cause})"))
}

fn is_bounded(json: &Value) -> bool {
    match json {
        Value::Array(items) => items.iter().all(is_bounded),
        Value::Object(entries) => entries.values().all(is_bounded),
        other => other.as_u64().is_none_or(|count| count <= MAX_COUNT),
    }
}
