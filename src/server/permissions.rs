//! Who may do what. A request becomes an action only here, and one that is not named is denied.

use crate::game::{Code, Error, Result, Seat};
use crate::protocol::{NewTable, Request, Settings, TableFilter, TableRequest};
use crate::session::{Drawing, Inquiry, Inspection, Play, PositionQuery, Setup, Undo, Viewer};

/// What a connection does that involves no table that it is at.
pub(super) enum ConnectionAction {
    /// A request to its own engine.
    Engine(Request),
    Host(Box<NewTable>),
    Join {
        table: String,
        name: String,
    },
    Rejoin(String),
    Watch(String),
    Leave,
    List(TableFilter),
    Stats,
}

/// What a connection does at its table. Every seat in it is one that the connection holds.
pub(super) enum TableAction {
    Describe,
    Setup(Seat, Setup),
    Ready(Seat),
    Play(Seat, Play),
    Resign(Seat),
    Draw(Seat, bool),
    Undo(Seat),
    Claim(Seat),
    Cancel(Seat),
    Rematch(Seat),
    /// A request that changes nothing, and names only a side that the connection may see.
    Query(Request),
}

/// What a connection's rights at a table depend on.
#[derive(Clone, Copy)]
pub(super) struct Access {
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    pub assist: bool,
    pub over: bool,
    /// Whether the opponent is the engine, and there is no clock.
    pub is_casual: bool,
}

/// Whether a request is a [`ConnectionAction`] even at a table.
pub(super) fn is_table_independent(request: &Request) -> bool {
    use Request::{Games, Hello, Help, IsReady, Options, Quit, Rules, Set, Table};
    match request {
        Hello | IsReady | Help(_) | Games(_) | Rules(_) | Options | Quit => true,
        Table(TableRequest::Leave | TableRequest::List(_) | TableRequest::Stats) => true,
        Set(settings) => *settings == Settings { format: settings.format, ..Settings::default() },
        _ => false,
    }
}

/// For a connection that is at no table, or a request that is independent of it.
pub(super) fn authorize(request: Request) -> Result<ConnectionAction> {
    use Request::*;
    Ok(match request {
        Table(TableRequest::Host(new_table)) if new_table.game.seed.is_some() => {
            return Err(denied("a table takes no seed: it would give away the other side's setup"));
        }
        Table(TableRequest::Host(new_table)) => ConnectionAction::Host(new_table),
        Table(TableRequest::Join { table, name }) => ConnectionAction::Join { table, name },
        Table(TableRequest::Rejoin(token)) => ConnectionAction::Rejoin(token),
        Table(TableRequest::Watch(table)) => ConnectionAction::Watch(table),
        Table(TableRequest::Leave) => ConnectionAction::Leave,
        Table(TableRequest::List(listing)) => ConnectionAction::List(listing),
        Table(TableRequest::Stats) => ConnectionAction::Stats,
        Table(TableRequest::Ready) => return Err(no_table("ready")),
        Table(TableRequest::Draw(_)) => return Err(no_table("draw")),
        Table(TableRequest::Rematch) => return Err(no_table("rematch")),
        Table(TableRequest::Claim) => return Err(no_table("claim")),
        Table(TableRequest::Cancel) => return Err(no_table("cancel")),
        Save(..) | Load(_) => {
            return Err(denied("a server opens no files: use record, and load with data="));
        }
        Set(settings) if settings.threads.is_some() => {
            return Err(denied("threads cannot be set at a server: each search has one"));
        }
        Hello
        | IsReady
        | Help(_)
        | Games(_)
        | Rules(_)
        | Options
        | Set(Settings { threads: None, .. })
        | Quit
        | New(_)
        | Setup(..)
        | SetPosition(..)
        | Position(_)
        | Move(_)
        | Amend(_)
        | Moves(_)
        | Undo(_)
        | Resign(_)
        | Status
        | End(_)
        | View(_)
        | Inspect(_)
        | Board(_)
        | Go(_)
        | Auto(_)
        | Analyze(_)
        | Stop
        | Odds(_)
        | Count(_)
        | Sample(_)
        | Perft(_)
        | Review(..)
        | Record(_)
        | Upload(_)
        | Commit(..)
        | Reveal(_)
        | Verify(..) => ConnectionAction::Engine(request),
        _ => return Err(denied("a server does not let a connection do that")),
    })
}

impl Access {
    pub fn authorize(self, request: Request) -> Result<TableAction> {
        let assisted = self.assist && self.seat.is_some();
        Ok(match request {
            Request::Status => TableAction::Describe,
            Request::View(viewer) => TableAction::Query(Request::View(Some(self.viewer(viewer)?))),
            Request::Board(Drawing { reveal: true, .. })
            | Request::Inspect(Inspection { reveal: true, .. })
            | Request::Position(PositionQuery { reveal: true, .. })
                if !self.over =>
            {
                return Err(hidden());
            }
            Request::Inspect(mut inspection) => {
                inspection.viewer = Some(self.viewer(inspection.viewer)?);
                TableAction::Query(Request::Inspect(inspection))
            }
            Request::Board(mut drawing) => {
                drawing.viewer = Some(self.viewer(drawing.viewer)?);
                TableAction::Query(Request::Board(drawing))
            }

            Request::Record(_) if self.over => TableAction::Query(request),
            Request::Position(mut query) if self.over => {
                query.seat = query.seat.or(self.seat);
                TableAction::Query(Request::Position(query))
            }
            Request::Review(mut scope, limits) if self.over => {
                scope.seat = scope.seat.or(self.seat);
                TableAction::Query(Request::Review(scope, limits))
            }

            Request::Record(seat) => {
                TableAction::Query(Request::Record(Some(self.visible_seat(seat)?)))
            }
            Request::Position(mut query) => {
                query.seat = Some(self.visible_seat(query.seat)?);
                TableAction::Query(Request::Position(query))
            }
            Request::Setup(seat, Setup::Report) => {
                TableAction::Query(Request::Setup(Some(self.visible_seat(seat)?), Setup::Report))
            }
            Request::Setup(seat, setup) => TableAction::Setup(self.acting_seat(seat)?, setup),
            Request::Table(TableRequest::Ready) => TableAction::Ready(self.acting_seat(None)?),
            Request::Move(play) if play.force || !play.claim.is_empty() => {
                return Err(denied(
                    "at a table the server gives the result: move takes only seat and ply",
                ));
            }
            Request::Move(play) => TableAction::Play(self.acting_seat(play.seat)?, play),
            Request::Moves(_) => self.acting_seat(None).map(|_| TableAction::Query(request))?,
            Request::Resign(seat) => TableAction::Resign(self.acting_seat(seat)?),
            Request::Table(TableRequest::Draw(yes)) => {
                TableAction::Draw(self.acting_seat(None)?, yes)
            }
            Request::Table(TableRequest::Claim) => TableAction::Claim(self.acting_seat(None)?),
            Request::Table(TableRequest::Cancel) => TableAction::Cancel(self.acting_seat(None)?),
            Request::Table(TableRequest::Rematch) => TableAction::Rematch(self.acting_seat(None)?),
            Request::Undo(Undo::Steps(1)) if self.is_casual => {
                TableAction::Undo(self.acting_seat(None)?)
            }
            Request::Undo(Undo::ToTurnOf(seat)) if self.is_casual => {
                TableAction::Undo(self.acting_seat(Some(seat))?)
            }

            Request::Go(_) | Request::Stop if assisted => TableAction::Query(request),
            Request::Odds(asked) if assisted => {
                TableAction::Query(Request::Odds(self.inquiry(asked)?))
            }
            Request::Count(asked) if assisted => {
                TableAction::Query(Request::Count(self.inquiry(asked)?))
            }
            Request::Sample(mut sampling) if assisted => {
                sampling.seat = Some(self.visible_seat(sampling.seat)?);
                TableAction::Query(Request::Sample(sampling))
            }

            _ => return Err(denied(self.reason_to_deny(&request))),
        })
    }

    fn reason_to_deny(self, request: &Request) -> &'static str {
        match request {
            Request::SetPosition(..) => "a table's game starts from its setups: send leave first",
            Request::Undo(_) if self.is_casual => "at a table, undo takes back one turn at a time",
            Request::Undo(_) => "a move is taken back only against the engine, without a clock",
            Request::Review(..) => "review must wait until the game is over",
            Request::Go(_)
            | Request::Odds(_)
            | Request::Count(_)
            | Request::Sample(_)
            | Request::Stop => {
                "the engine helps only the players at a table hosted with assist=yes"
            }
            _ => "that is not allowed at a table: send leave first",
        }
    }

    /// The seat held, unless another is asked for.
    fn acting_seat(self, asked: Option<Seat>) -> Result<Seat> {
        let held =
            self.seat.ok_or_else(|| denied("that is for the players, and you are watching"))?;
        if asked.is_some_and(|asked| asked != held) {
            return Err(denied(format!("you hold seat {held}, and cannot act for the other")));
        }
        Ok(held)
    }

    /// The same, for a request that only reads.
    fn visible_seat(self, asked: Option<Seat>) -> Result<Seat> {
        self.acting_seat(None)?;
        self.acting_seat(asked).map_err(|_| hidden())
    }

    fn inquiry(self, asked: Inquiry) -> Result<Inquiry> {
        Ok(Inquiry { seat: Some(self.visible_seat(asked.seat)?) })
    }

    fn viewer(self, asked: Option<Viewer>) -> Result<Viewer> {
        match asked {
            None => Ok(self.seat.map_or(Viewer::Public, Viewer::Seat)),
            Some(Viewer::Seat(seat)) if !self.over && self.seat != Some(seat) => Err(hidden()),
            Some(viewer) => Ok(viewer),
        }
    }
}

fn no_table(command: &str) -> Error {
    Code::NoGame.because(format!("{command} is for a table: send host or join first"))
}

fn denied(message: impl Into<String>) -> Error {
    Code::Denied.because(message)
}

fn hidden() -> Error {
    Code::Hidden.because("a side that is not yours is hidden: view shows it once the game is over")
}
