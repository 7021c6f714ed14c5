//! Everything that changes a table. Each change is written first, and announced after.

use tracing::debug;

use super::{Pass, Table, stage_of};
use crate::game::{Code, Ending, Fields, Reason, Result, Seat, as_word};
use crate::protocol::Stage;
use crate::server::secrets::TokenHash;
use crate::server::store::{Change, Entry, Facts, Player, Snapshot};
use crate::session::{Play, Session, State, Undo};

impl Table {
    pub async fn save_new(&self) -> Result<()> {
        self.server.store.write(snapshot(&self.facts, self.session.as_ref())?).await
    }

    /// Gives the free seat to a player.
    pub async fn join(&mut self, name: String, token: TokenHash) -> Result<Seat> {
        let seat = self.facts.free_seat().filter(|_| !self.is_over());
        let seat = seat.ok_or_else(|| {
            Code::Denied.because("this table has no free seat: watch it, or rejoin with a token")
        })?;
        let mut facts = self.facts.clone();
        facts.players[seat.index()] = Some(Player::human(name, token));
        self.replace(facts, self.session.duplicate(), None).await?;
        Ok(seat)
    }

    pub fn copy_for_setup(&self, seat: Seat) -> Result<Box<dyn Session>> {
        self.check_may_set_up(seat).map(|()| self.session.duplicate())
    }

    /// Takes that copy back, with a new setup for `seat`. No other setup may have come between.
    pub async fn adopt_setup(
        &mut self,
        seat: Seat,
        session: Box<dyn Session>,
        cause: Pass,
    ) -> Result<()> {
        self.check_may_set_up(seat)?;
        self.replace(self.facts.clone(), session, Some(cause)).await
    }

    fn check_may_set_up(&self, seat: Seat) -> Result<()> {
        if self.facts.is_ready(seat) {
            return Err(Code::IllegalMove.because("a setup can change only before ready"));
        }
        self.check_not_over()
    }

    pub async fn ready(&mut self, seat: Seat, cause: Pass) -> Result<Fields> {
        if !self.facts.is_ready(seat) {
            self.check_not_over()?;
            let mut facts = self.facts.clone();
            facts.players[seat.index()].iter_mut().for_each(|player| player.ready = true);
            self.replace(facts, self.session.duplicate(), Some(cause)).await?;
        }
        Ok(self.state())
    }

    pub async fn resign(&mut self, seat: Seat, cause: Pass) -> Result<Fields> {
        self.check_limits().await?;
        self.check_not_over()?;
        let mut session = self.session.duplicate();
        session.resign(Some(seat))?;
        self.replace(self.facts_now(), session, Some(cause)).await?;
        Ok(self.state())
    }

    /// Ends the game if it is as long as it may be, or the seat on turn has no time left.
    pub(super) async fn check_limits(&mut self) -> Result<()> {
        let Some(turn) = self.turn() else { return Ok(()) };
        let ending = if self.is_at_full_length() {
            Ending::draw(Reason::Limit)
        } else if self.clock().is_some_and(|clock| clock.left[turn.index()].is_zero()) {
            Ending::win(turn.other(), Reason::Time)
        } else {
            return Ok(());
        };
        let mut session = self.session.duplicate();
        session.end(ending)?;
        self.replace(self.facts_now(), session, None).await.inspect_err(|_| self.suspend_turn())
    }

    /// Writes the table as it is, and begins the turn anew.
    pub(super) async fn rewrite(&mut self) -> Result<()> {
        self.replace(self.facts.clone(), self.session.duplicate(), None).await
    }

    /// Plays a move. Unlike the rarer changes it copies nothing, and is taken back if need be.
    pub async fn play(&mut self, seat: Seat, play: &Play, cause: Option<Pass>) -> Result<Fields> {
        self.check_limits().await?;
        self.check_turn(seat)?;
        let clock = self.clock().map(|clock| clock.with_increment(seat));
        self.session.play(play)?;
        let mut fields = self.session.last_move_fields();
        let printed = &self.session.last_move().map(|last| last.played).unwrap_or_default();
        let (change, stage) = match self.session.state() {
            State::Playing { ply, .. } => {
                let line = ["move ", &as_word(printed)].concat();
                let left = clock.map(|clock| clock.left);
                (Change::Move(Entry { number: self.facts.number, ply, line, left }), Stage::Playing)
            }
            State::Over { .. } => (
                snapshot(&Facts { clock, ..self.facts.clone() }, self.session.as_ref())?,
                Stage::Over,
            ),
        };
        if let Err(error) = self.server.store.write(change).await {
            self.session.undo(Undo::Steps(1))?;
            self.suspend_turn();
            return Err(error);
        }
        self.server.stats.played.up();
        self.parts_played += self.session.last_move_parts();
        (self.facts.clock, self.stage) = (clock, stage);
        self.begin_turn();
        self.add_clock(&mut fields);
        self.announce("move", fields.clone(), cause);
        self.conclude_if_over(cause);
        Ok(fields)
    }

    fn facts_now(&self) -> Facts {
        Facts { clock: self.clock(), ..self.facts.clone() }
    }

    /// Makes these the table's facts and game, if they can be written.
    async fn replace(
        &mut self,
        facts: Facts,
        session: Box<dyn Session>,
        cause: Option<Pass>,
    ) -> Result<()> {
        self.server.store.write(snapshot(&facts, session.as_ref())?).await?;
        let starts = self.in_setup() && Seat::BOTH.into_iter().all(|seat| facts.is_ready(seat));
        self.stage = stage_of(&facts, session.as_ref());
        (self.facts, self.session) = (facts, session);
        self.begin_turn();
        if starts {
            self.announce("start", self.state(), cause);
        }
        self.conclude_if_over(cause);
        Ok(())
    }

    fn conclude_if_over(&mut self, cause: Option<Pass>) {
        if self.is_over() {
            self.server.stats.unfinished.down();
            self.server.stats.finished.up();
            debug!(table = self.facts.number, "over: {}", self.state());
            self.announce("over", self.state(), cause);
        }
    }
}

fn snapshot(facts: &Facts, session: &dyn Session) -> Result<Change> {
    Ok(Change::Table(Box::new(Snapshot {
        facts: facts.clone(),
        names: session.names(),
        stage: stage_of(facts, session),
        state: session.state(),
        record: session.record(None)?.join("\n") + "\n",
    })))
}
