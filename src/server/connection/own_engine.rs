//! A connection's own engine: its work goes to the pool, and its game is charged to the client.

use std::mem;

use crate::game::Result;
use crate::protocol::{Engine, JobOutput, Request, Step};
use crate::server::clients::{Charge, Client};
use crate::server::context::Context;
use crate::server::pool::Queue;
use crate::session::Length;

/// More than a new game takes, or one move adds.
const HEADROOM: usize = 16 * 1024;

/// The fewest bytes in which a file can give a ply, and a part of a move.
const BYTES_PER_PLY: usize = 8;
const BYTES_PER_PART: usize = 3;

pub(super) struct OwnEngine {
    /// It has the options, and the game played away from tables.
    pub engine: Engine,
    memory: Charge,
}

impl OwnEngine {
    pub fn new(context: &Context, client: &Client) -> Self {
        Self { engine: context.connection_engine(), memory: client.memory.tab() }
    }

    /// In the pool, since even without a search, dealing or checking an answer can take long.
    pub async fn start(
        &mut self,
        request: Request,
        context: &Context,
        client: &Client,
    ) -> Result<Step> {
        use Request::{Hello, Options, Quit, Set, Status, Stop};
        if matches!(request, Hello | Options | Set(_) | Status | Stop | Quit) {
            return self.engine.start(request);
        }
        // These come first, since a refusal must leave the engine in its place.
        let growth =
            client.memory.charge(self.most_growth(&request, context.limits.game_length()))?;
        let permit = context.pool.acquire_or_busy(Queue::Engines, client.requester()).await?;
        let mut engine = mem::replace(&mut self.engine, context.connection_engine());
        let done = context.pool.run_with(permit, move || (engine.start(request), engine)).await;
        let step = done.map(|(step, engine)| {
            self.engine = engine;
            step
        });
        drop(growth);
        self.memory.settle(self.game_footprint() + self.engine.uploaded());
        step?
    }

    /// A job's output, or a refusal if the game that it has made does not fit.
    pub fn afford(&mut self, output: JobOutput) -> JobOutput {
        let Some(footprint) = output.game_footprint() else { return output };
        self.memory
            .resize(footprint + self.engine.uploaded())
            .map_or_else(JobOutput::from, |()| output)
    }

    fn game_footprint(&self) -> usize {
        self.engine.game_length().map_or(0, Length::footprint)
    }

    /// The most bytes that a request can add. A move in a large game counts as large.
    fn most_growth(&self, request: &Request, limit: Length) -> usize {
        match request {
            Request::Upload(part) => {
                let bytes = self.engine.uploaded() + part.data.len();
                let plies = (bytes / BYTES_PER_PLY).min(limit.plies);
                let game = Length { plies, parts: (bytes / BYTES_PER_PART).min(limit.parts) };
                bytes + if part.more { 0 } else { game.footprint() }
            }
            Request::Move(_) => HEADROOM.max(self.game_footprint()),
            Request::New(_) => HEADROOM,
            // So that no view is made only to be refused.
            Request::View(_) | Request::Inspect(_) => {
                self.engine.game_length().map_or(0, Length::view_footprint)
            }
            _ => 0,
        }
    }
}
