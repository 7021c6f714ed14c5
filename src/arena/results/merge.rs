//! Reads the JSON of finished shards back, and adds them up.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::totals::{EngineStats, FORMAT, MAX_INCIDENTS, Results};
use crate::arena::arguments::bad_argument;
use crate::arena::schedule::{MAX_ENGINES, MAX_SHARDS, pairings};
use crate::game::{Error, Result, shown};
use crate::protocol::{Host, System, decode};

/// The greatest count in a file. Below it, no sum over all shards and pairings overflows.
const MAX_COUNT: u64 = 1 << 37;

/// The one field that every format has.
#[derive(Deserialize)]
struct Version {
    format: u64,
}

impl Results {
    /// The results of the shards of one match, from files of `--json` output.
    pub fn merged(paths: &[PathBuf]) -> Result<Self> {
        let mut total: Option<Self> = None;
        for path in paths {
            let (shard, here) = (Self::read(path)?, |error: Error| error.at(path.display()));
            match &mut total {
                Some(total) => total.merge(shard).map_err(here)?,
                None => total = Some(shard),
            }
        }
        total.ok_or_else(|| bad_argument("there is nothing to merge"))
    }

    fn read(path: &Path) -> Result<Self> {
        let lines: Vec<String> = decode(&System::default().read(path)?).collect();
        Self::from_lines(&lines).map_err(|error| error.at(path.display()))
    }

    fn from_lines(lines: &[String]) -> Result<Self> {
        let unreadable = |error| bad_argument(format!("not the output of match --json ({error})"));
        // A batch system may have put lines of its own around the object.
        let own_line =
            || lines.iter().rev().find_map(|line| object(line).ok().filter(Value::is_object));
        let json = object(&lines.join("\n")).or_else(|error| own_line().ok_or(error));
        let json = json.map_err(unreadable)?;
        if let Ok(Version { format }) = Version::deserialize(&json)
            && format != u64::from(FORMAT)
        {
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
    fn identity(&self) -> [(&'static str, String); 7] {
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
            ("list of engines", format!("{}: {}", self.engines.len(), engines(|one| &one.name))),
            ("list of engine keys", engines(|one| &one.keys)),
        ]
    }

    fn merge(&mut self, other: Self) -> Result<()> {
        let mut terms = self.identity().into_iter().zip(other.identity());
        if let Some(((term, ours), (_, theirs))) = terms.find(|(ours, theirs)| ours != theirs) {
            let (ours, theirs) = (shown(&ours), shown(&theirs));
            return Err(bad_argument(format!(
                "it is of another match: its {term} is {theirs}, not {ours}"
            )));
        }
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

fn object(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text)
}

fn is_bounded(json: &Value) -> bool {
    match json {
        Value::Array(items) => items.iter().all(is_bounded),
        Value::Object(entries) => entries.values().all(is_bounded),
        other => other.as_u64().is_none_or(|count| count <= MAX_COUNT),
    }
}
