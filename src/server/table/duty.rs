//! What a table does unasked: the engine's moves, and ending a game on time.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{self, Instant};
use tracing::error;

use super::Table;
use crate::game::{Code, Level, Result, Seat, Stop};
use crate::protocol::{Engine, Request};
use crate::server::Server;
use crate::server::hall::Room;
use crate::server::pool::{Purpose, Switch};
use crate::session::{Limits, Play};

/// The pause before a write that failed is tried again.
const RETRY: Duration = Duration::from_millis(500);

/// The engine spends at most this part of its clock on one move.
const CLOCK_SHARE: u32 = 40;

impl Table {
    /// Starts the clock of the seat on turn, and replaces the task that sees to this turn.
    ///
    /// The old one cannot be cut off halfway through a change, since that takes the lock which the
    /// caller holds. If it is the caller, it has nothing left to wait for.
    pub(super) fn begin_turn(&mut self) {
        self.turn_began = Instant::now();
        self.duty.take().inspect(|duty| duty.abort());
        let Some(turn) = self.turn() else { return };
        let left = self.facts.clock.map(|clock| clock.left[turn.index()]);
        let task = match (self.room.upgrade(), left) {
            (Some(room), _) if self.facts.is_engine(turn) => {
                let spare = left.map_or(Duration::MAX, |left| left / CLOCK_SHARE);
                let engine = self.server.engine().with_game(self.session.duplicate());
                let choice = think(self.server.clone(), engine, self.facts.level, spare);
                tokio::spawn(play_for_engine(room, turn, choice))
            }
            (Some(room), Some(left)) => tokio::spawn(end_on_time(room, self.turn_began + left)),
            _ => return,
        };
        self.duty = Some(task.abort_handle());
    }

    /// A move that takes no search, so that a game goes on when one has failed.
    fn any_move(&self) -> Result<Play> {
        let mut engine = self.server.engine().with_game(self.session.duplicate());
        choose(&mut engine, Level::Random, &Stop::default())
    }
}

async fn end_on_time(room: Arc<Room>, deadline: Instant) {
    time::sleep_until(deadline).await;
    while room.table.lock().await.check_clock().await.is_err() {
        time::sleep(RETRY).await;
    }
}

async fn think(server: Server, mut engine: Engine, level: Level, spare: Duration) -> Result<Play> {
    let search = move |stop: &Stop| choose(&mut engine, level, stop);
    server.pool.search(Purpose::Opponent(spare), Switch::default(), search).await?
}

fn choose(engine: &mut Engine, level: Level, stop: &Stop) -> Result<Play> {
    let request = Request::Go(Limits { level: Some(level), ..Limits::default() });
    let reply = engine.execute_with(request, stop, |_| {})?;
    Ok(Play::new(reply.fields.text("move").unwrap_or_default()))
}

async fn play_for_engine(room: Arc<Room>, seat: Seat, choice: impl Future<Output = Result<Play>>) {
    let choice = choice.await.inspect_err(|cause| error!(%cause, "the engine found no move"));
    loop {
        let mut table = room.table.lock().await;
        let Ok(play) = choice.clone().or_else(|_| table.any_move()) else { return };
        if !table.play(seat, &play, None).await.is_err_and(|error| error.code() == Code::Io) {
            return;
        }
        drop(table);
        time::sleep(RETRY).await;
    }
}
