//! A program that speaks the Fogline protocol, as a player.

use std::fmt::Write;
use std::time::Instant;

use super::{Action, Channel, Exchange, Player, Seating, Trouble, Turn};
use crate::arena::Entrant;
use crate::arena::entrant::Style;
use crate::client::{Line, Output};
use crate::game::{Ending, Fields, Keyword, Result, Seat, Value, as_word, shown};
use crate::session::Setup;

/// How many requests may wait to be sent. Few enough that their replies fit in any pipe.
const MAX_QUEUED: usize = 16;

/// How much an engine may write before the line that ends a reply, in bytes.
pub(in crate::arena) const MAX_CHATTER: usize = 4 << 20;

pub(super) struct Outside<'a> {
    entrant: &'a Entrant,
    channel: Channel<'a>,
    /// Requests that need only an `ok`. They go with the next that needs more, in one write, so an
    /// engine runs only on its own time.
    queue: String,
    queued: usize,
    /// The keys of `move` that carry an answer in this game.
    answer_keys: &'static [&'static str],
    /// The round of the last game. Its deal may come again, and the process could remember it.
    last_round: Option<u64>,
}

impl<'a> Outside<'a> {
    pub fn new(entrant: &'a Entrant, channel: Channel<'a>) -> Self {
        let queue = String::new();
        Self { entrant, channel, queue, queued: 0, answer_keys: &[], last_round: None }
    }

    fn enqueue(&mut self, request: std::fmt::Arguments) {
        _ = writeln!(self.queue, "{request}");
        self.queued += 1;
    }

    /// Sends the queue, and gives the fields of the last reply.
    fn flush(&mut self, deadline: Instant) -> Result<Fields, Trouble> {
        let requests = std::mem::take(&mut self.queue);
        self.queued = 0;
        // Replies that were left unread would be taken for those of later requests.
        self.exchange(&requests, deadline).inspect_err(|_| self.channel.kill())
    }

    fn exchange(&mut self, requests: &str, deadline: Instant) -> Result<Fields, Trouble> {
        self.channel.await_reply_to(requests.lines().next().unwrap_or_default());
        self.channel.send(requests, deadline)?;
        requests.lines().try_fold(Fields::new(), |_, request| {
            self.channel.await_reply_to(request);
            self.read_reply(deadline)
        })
    }

    fn flush_patiently(&mut self) -> Result<Fields, Trouble> {
        self.flush(Instant::now() + self.entrant.reply_timeout())
    }

    fn ask(&mut self, request: &str) -> Result<Fields, Trouble> {
        self.enqueue(format_args!("{request}"));
        self.flush_patiently()
    }

    fn read_reply(&mut self, deadline: Instant) -> Result<Fields, Trouble> {
        let mut chatter = 0;
        while chatter <= MAX_CHATTER {
            let line = self.channel.receive(deadline)?;
            chatter += line.len() + 1;
            if line.trim().is_empty() {
                continue;
            }
            let unreadable = |error| Trouble::forfeit(format!("broke the protocol: {error}"));
            match Line::parse(line).map_err(unreadable)?.output {
                Output::Ok(reply) => return Ok(reply.fields),
                Output::Error { code, message } => {
                    let error = Exchange::excerpt(&format!("{code} {message}"));
                    return Err(Trouble::forfeit(format!("refused a request: {error}")));
                }
                Output::Body(_) | Output::Info(_) | Output::Event(_) => {}
            }
        }
        Err(Trouble::forfeit(format!("flooded its output: {} MiB and no reply", MAX_CHATTER >> 20)))
    }

    fn start(&mut self) -> Result<(), Trouble> {
        self.channel.open()?;
        let hello = self.ask("hello")?;
        if let Some(version) = hello.get("protocol").map(Value::to_string).filter(|v| v != "1") {
            return Err(Trouble::forfeit(format!("named protocol {}, not 1", shown(&version))));
        }
        self.entrant.set_request().map_or(Ok(()), |set| self.ask(&set).map(drop))
    }

    fn write_go(&self, turn: &Turn) -> Result<String> {
        let (limits, mut keys) = (&self.entrant.limits, Fields::new());
        let increment = self.entrant.clock.map(|clock| clock.increment);
        for (key, time) in [("movetime", limits.movetime), ("time", turn.clock), ("inc", increment)]
        {
            time.inspect(|time| keys.add(key, time.as_millis() as u64));
        }
        limits.nodes.inspect(|&nodes| keys.add("nodes", nodes));
        limits.level.inspect(|level| keys.add("level", level.word()));
        keys.add("moves", turn.legal_moves()?.join(","));
        Ok(keys.to_string())
    }
}

fn needed(reply: &Fields, key: &str) -> Result<String, Trouble> {
    let value = reply.get(key).map(Value::to_string);
    value.ok_or_else(|| Trouble::forfeit(format!("replied without {key}=")))
}

impl Player for Outside<'_> {
    fn begin(&mut self, seating: &Seating) -> Result<Setup, Trouble> {
        let same_round =
            self.last_round.replace(seating.fixture.round) == Some(seating.fixture.round);
        if self.entrant.restart || same_round && seating.fixture.deal_recurs {
            self.channel.close("quit\n");
        }
        (self.channel.game, self.answer_keys) = (seating.fixture.number, seating.rules.answer_keys);
        let fresh = !self.channel.is_open();
        if fresh {
            self.start().map_err(|trouble| self.channel.unfit(trouble))?;
        }
        match self.ask(&seating.rules.request(seating.seat, seating.seed())) {
            Err(trouble) if fresh && self.channel.last.is_refusal() => {
                Err(self.channel.unfit(trouble))
            }
            started => started,
        }?;
        if let Some(layout) = &seating.dealt {
            self.ask(&format!("setup {}", Fields::new().with("layout", layout.clone())))?;
            return Ok(Setup::Report);
        }
        let style = if self.entrant.style == Style::Strong { "strong" } else { "random" };
        Ok(Setup::Layout(needed(&self.ask(&format!("setup style={style}"))?, "layout")?))
    }

    fn see_enemy(&mut self, enemy: Seat, outline: &str) {
        let keys = Fields::new().with("seat", enemy).with("layout", outline.to_owned());
        self.enqueue(format_args!("setup {keys}"));
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Trouble> {
        let keys = self.write_go(turn)?;
        self.enqueue(format_args!("go {keys}"));
        Ok(Action::Move(needed(&self.flush(turn.deadline)?, "move")?))
    }

    fn hear(&mut self, played: &Fields) -> Result<(), Trouble> {
        let told = |key: &&'static str| Some((*key, played.get(key)?.clone()));
        let keys: Fields = ["seat"].iter().chain(self.answer_keys).filter_map(told).collect();
        let chosen = as_word(played.text("move").unwrap_or_default());
        self.enqueue(format_args!("move {chosen} {keys}"));
        if self.queued >= MAX_QUEUED {
            self.flush_patiently()?;
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Result<(), Trouble> {
        let winner = ending.winner_number();
        self.ask(&format!("end winner={winner} reason={}", ending.reason)).map(drop)
    }

    fn expel(&mut self) -> Option<Exchange> {
        (self.queue, self.queued) = (String::new(), 0);
        self.channel.kill();
        Some(std::mem::take(&mut self.channel.last))
    }
}

impl Drop for Outside<'_> {
    fn drop(&mut self) {
        self.channel.close("quit\n");
    }
}
