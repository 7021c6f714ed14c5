//! A connection at a table: sitting down, acting, and getting up.

use std::sync::Arc;

use super::{Answer, Connection};
use crate::game::{Code, Result, Seat};
use crate::protocol::{Hosting, Reply, Request, Step};
use crate::server::hall::Room;
use crate::server::permissions::Deed;
use crate::server::secrets::{TokenHash, new_secret};
use crate::server::table::{Inbox, Pass, Sequel, Table};
use crate::session::Setup;

pub(super) struct Visit {
    pub room: Arc<Room>,
    pub pass: Pass,
    pub inbox: Inbox,
}

impl Connection {
    pub(super) async fn host(&mut self, hosting: Hosting) -> Result<Reply> {
        let token = new_secret(&self.server.system)?;
        let seat = hosting.game.seat.unwrap_or(Seat::One);
        let level = hosting.level.unwrap_or(self.engine.options().level);
        let room = self.server.host(hosting, level, TokenHash::of(&token)).await?;
        self.sit_down(room, Some(seat), Some(token)).await
    }

    pub(super) async fn join(&mut self, id: String, name: String) -> Result<Reply> {
        let token = new_secret(&self.server.system)?;
        let room = self.server.table_named(id).await?;
        let seat = room.table.lock().await.join(name, TokenHash::of(&token)).await?;
        self.sit_down(room, Some(seat), Some(token)).await
    }

    pub(super) async fn rejoin(&mut self, token: &str) -> Result<Reply> {
        let (room, seat) = self.server.seat_of(TokenHash::of(token)).await?;
        self.sit_down(room, Some(seat), None).await
    }

    pub(super) async fn watch(&mut self, id: String) -> Result<Reply> {
        let room = self.server.table_named(id).await?;
        self.sit_down(room, None, None).await
    }

    async fn sit_down(
        &mut self,
        room: Arc<Room>,
        seat: Option<Seat>,
        token: Option<String>,
    ) -> Result<Reply> {
        let mut table = room.table.lock().await;
        let (pass, inbox) = table.enter(seat);
        let description = table.describe(seat, token);
        drop(table);
        self.visit = Some(Visit { room, pass, inbox });
        self.end_analysis().await;
        Ok(description.into())
    }

    pub(super) async fn leave(&mut self) {
        if let Some(Visit { room, pass, .. }) = self.visit.take() {
            room.table.lock().await.leave(pass);
        }
    }

    pub(super) async fn act_at_table(
        &mut self,
        room: &Room,
        pass: Pass,
        request: Request,
        stopped: bool,
    ) -> Answer {
        let mut table = room.table.lock().await;
        let standing = table.standing(pass.seat);
        let sequel = match standing.permit(request) {
            Ok(deed) => self.carry_out(&mut table, pass, deed).await,
            Err(error) => Err(error),
        };
        // While the table is locked, all that waits happened before this reply.
        self.take_events();
        drop(table);
        let step = match sequel {
            Ok(Sequel::Step(step)) => Ok(step),
            Ok(Sequel::Chore(chore)) => Box::pin(self.server.pool.chore(chore)).await.flatten(),
            Ok(Sequel::Setup(seat, setup)) => Box::pin(self.set_up(room, pass, seat, setup)).await,
            Err(error) => Err(error),
        };
        match step {
            Ok(Step::Done(reply)) => Ok(Ok(reply)),
            Ok(Step::Job(job)) => {
                let may_stop = standing.permit(Request::Stop).is_ok();
                let finished = Box::pin(self.run_job(job, stopped, may_stop)).await?;
                Ok(finished.and_then(|finished| finished.reply))
            }
            Ok(Step::Analysis(_)) => Ok(Err(Code::Denied.because("a table runs no analysis"))),
            Err(error) => Ok(Err(error)),
        }
    }

    async fn carry_out(&mut self, table: &mut Table, pass: Pass, deed: Deed) -> Result<Sequel> {
        let fields = match deed {
            Deed::Look(request) => return table.look(pass.seat, &self.engine, request),
            Deed::Describe => table.describe(pass.seat, None),
            Deed::Setup(seat, setup) => return Ok(Sequel::Setup(seat, setup)),
            Deed::Ready(seat) => table.ready(seat, pass).await?,
            Deed::Play(seat, play) => table.play(seat, &play, Some(pass)).await?,
            Deed::Resign(seat) => table.resign(seat, pass).await?,
        };
        Ok(Sequel::done(fields))
    }

    /// Changes a setup on a copy of the game, so that the table is not kept waiting for the pool.
    async fn set_up(&mut self, room: &Room, pass: Pass, seat: Seat, setup: Setup) -> Result<Step> {
        let _alone = room.setups.lock().await;
        let mut session = room.table.lock().await.copy_for_setup(seat)?;
        let dealt = self.server.pool.chore(move || (session.setup(Some(seat), &setup), session));
        let (fields, session) = dealt.await?;
        let fields = crate::game::Fields::of(&fields?);
        let mut table = room.table.lock().await;
        let adopted = table.adopt_setup(seat, session, pass).await;
        self.take_events();
        adopted.map(|()| Step::Done(fields.into()))
    }
}
