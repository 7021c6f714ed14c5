//! Every limit that an operator can adjust, with its default.

use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use clap::{Args, FromArgMatches};

use super::os;
use crate::protocol::MAX_LINE;
use crate::session::{Length, MAX_PLIES};

/// More of anything than one machine can serve.
const MAX_COUNT: u64 = 100_000_000;

/// A hundred years, which stands for "never" and overflows no clock.
const MAX_SECONDS: f64 = 100.0 * 365.0 * 86_400.0;

#[derive(Debug, Clone, Args)]
#[command(
    next_help_heading = "Limits (a TIME is such as 500ms, 10s, 5m, 2h or 7d; a SIZE, 64MiB or 2GB)"
)]
pub(crate) struct Limits {
    /// The longest request
    #[arg(long, value_name = "BYTES", default_value_t = MAX_LINE, value_parser = count(64, MAX_LINE as u64))]
    pub max_line: usize,
    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = 16_000, value_parser = count(1, MAX_COUNT))]
    pub max_connections: usize,
    /// Connections from one address [default: 1024, and no limit for this machine]
    #[arg(long, value_name = "N", value_parser = count(1, MAX_COUNT))]
    pub max_per_address: Option<usize>,
    /// Memory for games, requests and unread replies
    #[arg(long, value_name = "SIZE", default_value = "256MiB", value_parser = size)]
    pub max_memory: usize,
    /// The same for one address [default: 64MiB, and no limit for this machine]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_memory_per_address: Option<usize>,
    /// Tables whose game has not ended
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = count(1, MAX_COUNT))]
    pub max_tables: usize,
    /// The same for the hosts of one address [default: 2000, and no limit for this machine]
    #[arg(long, value_name = "N", value_parser = count(1, MAX_COUNT))]
    pub max_tables_per_address: Option<usize>,
    /// The size of the database at which no more tables are opened
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = size)]
    pub max_disk: usize,
    /// The same for the games hosted from one address [default: 256MiB, and no limit for this machine]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_disk_per_address: Option<usize>,
    /// Plies in one game; a table is then drawn, or after ten times as many shots
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = count(1, MAX_PLIES as u64))]
    pub max_plies: usize,
    /// Requests a second on one connection
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = count(1, MAX_COUNT))]
    pub max_rate: usize,
    /// Searches at once for requests, and as many for engine opponents [default: one a core]
    #[arg(long, value_name = "N", value_parser = count(1, 1024))]
    pub max_searches: Option<usize>,
    /// Memory for one search [default: 128MiB divided by --max-searches, and at least 32MiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_search_memory: Option<usize>,
    /// The longest search
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration)]
    pub max_think: Duration,
    /// How long a request waits for its turn to search, to deal, or at the connection's own engine
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = duration)]
    pub max_wait: Duration,
    /// How long a connection may pass no line
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = duration)]
    pub max_idle: Duration,
    /// How long a client may leave its output unread
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    pub max_stall: Duration,
    /// How long an unfinished table is kept with nobody at it
    #[arg(long, value_name = "TIME", default_value = "7d", value_parser = duration)]
    pub max_abandoned: Duration,
    /// The same for a table whose game never began, if this is shorter
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = duration)]
    pub max_unstarted: Duration,
    /// How long a seat may have no connection before the other may claim
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = duration)]
    pub max_absent: Duration,
    /// How long a WebSocket may be quiet before the server pings it
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = ping_interval)]
    pub keep_alive: Duration,
}

impl Limits {
    /// Endless salvoes would make a record and a view over a hundred times as long as the limit of
    /// plies alone allows.
    pub(super) fn game_length(&self) -> Length {
        Length { plies: self.max_plies, parts: 10 * self.max_plies }
    }

    pub(super) fn searches(&self) -> usize {
        self.max_searches.unwrap_or_else(os::cores)
    }

    pub(super) fn search_memory(&self) -> usize {
        self.max_search_memory.unwrap_or_else(|| ((128 << 20) / self.searches()).max(32 << 20))
    }
}

impl Default for Limits {
    fn default() -> Self {
        let nothing_given = Self::augment_args(clap::Command::new("")).get_matches_from([""]);
        Self::from_arg_matches(&nothing_given).expect("every limit has a default")
    }
}

fn count(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

/// A size beyond what can be added up stands for "no limit".
fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = text.parse::<ByteSize>().ok().filter(|&size| size >= ByteSize::kib(64));
    let bytes = bytes.ok_or("give a size of 64KiB or more, with its unit, such as 64MiB")?;
    Ok(bytes.as_u64().min(usize::MAX as u64 / 2) as usize)
}

/// Any more often, and the answers would count as a flood.
fn ping_interval(text: &str) -> Result<Duration, &'static str> {
    Some(duration(text)?).filter(|time| time.as_secs() >= 1).ok_or("give a time of 1s or more")
}

/// What `humantime` reads, such as `1h 30m`, or any number with one unit. The default is seconds.
fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = |text: &str| humantime::parse_duration(text).ok().map(|time| time.as_secs_f64());
    let number = text.trim_end_matches(char::is_alphabetic);
    // `humantime` takes neither a bare number, nor such as `.5` or `1e3`.
    let seconds = match (number.parse::<f64>(), &text[number.len()..]) {
        (Ok(number), "") => Some(number),
        (Ok(number), unit) => seconds(&format!("1{unit}")).map(|unit| number * unit),
        (Err(_), _) => seconds(text),
    };
    let seconds = seconds.filter(|seconds| (1e-3..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a time from 1ms to 36500d, such as 10s")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_a_unit_or_is_seconds() {
        let millis = |text| duration(text).ok().map(|time| time.as_millis());
        assert_eq!(["250ms", "1.5", "2m"].map(millis), [Some(250), Some(1500), Some(120_000)]);
        assert_eq!([".5s", "1e3ms", "+2."].map(millis), [Some(500), Some(1000), Some(2000)]);
        assert_eq!(["1m 30s", "1min"].map(millis), [Some(90_000), Some(60_000)]);
        assert_eq!(["", "0", "-1s", "5x", "nan", "1e30d"].map(millis), [None; 6]);
        assert_eq!(Limits::default().max_abandoned, Duration::from_secs(7 * 86_400));
    }

    #[test]
    fn a_size_is_not_mistaken_for_so_many_bytes() {
        let sizes = ["1MiB", "1.5 mb", "65536", "256", "-1GB", "lots"].map(|text| size(text).ok());
        assert_eq!(sizes, [Some(1 << 20), Some(1_500_000), Some(65_536), None, None, None]);
    }
}
