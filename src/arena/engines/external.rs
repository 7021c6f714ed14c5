//! An external ("outside") engine in a match: a program that speaks the Fogline protocol.

use std::time::Instant;

use serde::Deserialize;

use super::interface::{Action, EngineError, GameStart, MatchEngine, PublicState, Turn};
use crate::arena::engine_config::{EngineConfig, SetupStyle};
use crate::client::{Child, ChildError, Client, ClientError, Exchange, ReplyError, RequestLine};
use crate::game::{Ending, Fields, Seat, shown};
use crate::protocol::Request;
use crate::session::{GoReply, Limits, Setup};

/// How many requests may wait to be sent. Few enough that their replies fit in any pipe.
const MAX_QUEUED: usize = 16;

/// What is read of another engine's reply to `hello`. A bot may leave out both fields.
#[derive(Deserialize)]
pub(in crate::arena) struct HelloReply {
    protocol: Option<String>,
    /// Their names, parted by commas.
    pub games: Option<String>,
}

/// All that a bot must reply to `setup`.
#[derive(Deserialize)]
struct LayoutReply {
    layout: String,
}

type ReplyResult = Result<Fields, ClientError<ChildError>>;

pub(in crate::arena) struct ExternalEngine<'a> {
    config: &'a EngineConfig,
    client: Client<Child<'a>>,
    /// Requests that need only an `ok`. They are pipelined with the next that needs more, so an
    /// engine runs only on its own time.
    queue: Vec<RequestLine>,
    /// The [`GameStart::shared_deal`] of the last game, which the process could remember.
    last_deal: Option<u64>,
    /// Whether this process has been told of a game.
    has_played: bool,
}

impl<'a> ExternalEngine<'a> {
    pub fn new(config: &'a EngineConfig, child: Child<'a>) -> Self {
        Self {
            config,
            client: Client::new(child),
            queue: Vec::new(),
            last_deal: None,
            has_played: false,
        }
    }

    /// Sends the queue and `request`, and gives the fields of the last reply.
    fn request(&mut self, request: impl Into<RequestLine>) -> ReplyResult {
        self.queue.push(request.into());
        self.flush(Instant::now() + self.config.reply_timeout())
    }

    fn flush(&mut self, deadline: Instant) -> ReplyResult {
        let reply = pipeline(&mut self.client, &self.queue, deadline);
        self.queue.clear();
        // Replies that were left unread would be taken for those of later requests.
        reply.inspect_err(|_| self.client.transport.kill())
    }

    fn start_process(&mut self) -> Result<(), EngineError> {
        self.client.transport.start()?;
        self.client.reset();
        self.has_played = false;
        let hello: HelloReply = self.request(Request::Hello)?.read()?;
        if let Some(version) = hello.protocol.filter(|version| version != "1") {
            return Err(EngineError::forfeit(format!("named protocol {}, not 1", shown(&version))));
        }
        if let Some(set) = self.config.set_request() {
            self.request(set)?;
        }
        Ok(())
    }

    fn quit(&mut self) {
        self.client.transport.shut_down(RequestLine::from(Request::Quit).as_str());
    }

    fn at_startup(&self, error: impl Into<EngineError>) -> EngineError {
        error.into().at_startup(&self.config.name, &self.client.transport.last)
    }
}

/// Sends `requests` in one write, and keeps track of the one whose reply is awaited.
fn pipeline(
    client: &mut Client<Child>,
    requests: &[RequestLine],
    deadline: Instant,
) -> ReplyResult {
    client.transport.last = Exchange::new(requests.first().map_or("", RequestLine::as_str));
    client.send(requests, deadline)?;
    requests.iter().try_fold(Fields::new(), |_, request| {
        client.transport.last = Exchange::new(request.as_str());
        Ok(client.receive(deadline)?.fields)
    })
}

impl MatchEngine for ExternalEngine<'_> {
    fn start(&mut self) -> Result<(), EngineError> {
        if self.client.transport.is_running() {
            return Ok(());
        }
        self.start_process().map_err(|error| self.at_startup(error))
    }

    fn new_game(&mut self, start: &GameStart) -> Result<Option<Setup>, EngineError> {
        let knows_deal = start.shared_deal.is_some() && start.shared_deal == self.last_deal;
        self.last_deal = start.shared_deal;
        if self.has_played && (self.config.restart || knows_deal) {
            self.quit();
        }
        self.client.transport.log_game(start.number);
        self.start()?;
        let first_game = !std::mem::replace(&mut self.has_played, true);
        match self.request(Request::New(start.config.for_seat(start.seat, start.seed))) {
            Err(error @ ClientError::Reply(ReplyError::Refused(_))) if first_game => {
                return Err(self.at_startup(error));
            }
            started => started?,
        };
        if let Some(layout) = &start.dealt {
            self.request(Request::Setup(None, Setup::Layout(layout.clone())))?;
            return Ok(None);
        }
        let style = match self.config.style {
            SetupStyle::Strong => Setup::Strong,
            SetupStyle::Random | SetupStyle::Dealt => Setup::Random,
        };
        let reply = self.request(Request::Setup(None, style))?.read();
        let LayoutReply { layout } =
            reply.map_err(|_| EngineError::forfeit("replied without layout="))?;
        Ok(Some(Setup::Layout(layout)))
    }

    fn on_enemy_setup(&mut self, enemy: Seat, state: PublicState) {
        let request = |outline| Request::Setup(Some(enemy), Setup::Layout(outline)).into();
        self.queue.extend(state.outline(enemy).map(request));
    }

    fn go(&mut self, turn: &mut Turn) -> Result<Action, EngineError> {
        let mut limits = Limits { moves: Some(turn.legal_moves()?), ..self.config.limits };
        turn.set_time(&mut limits);
        self.queue.push(Request::Go(limits).into());
        let reply = self.flush(turn.deadline())?.read();
        let GoReply { best } = reply.map_err(|_| EngineError::forfeit("replied without move="))?;
        Ok(Action::Text(best))
    }

    fn on_move(&mut self, state: PublicState) -> Result<(), EngineError> {
        self.queue.extend(state.last_play().map(|play| Request::Move(play).into()));
        if self.queue.len() >= MAX_QUEUED {
            self.flush(Instant::now() + self.config.reply_timeout())?;
        }
        Ok(())
    }

    fn end_game(&mut self, ending: Ending) -> Result<(), EngineError> {
        self.request(Request::End(ending))?;
        Ok(())
    }

    fn kill(&mut self) -> Option<Exchange> {
        self.queue.clear();
        self.client.transport.kill();
        Some(std::mem::take(&mut self.client.transport.last))
    }
}

impl Drop for ExternalEngine<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}
