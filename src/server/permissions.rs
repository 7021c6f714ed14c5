//! Who may do what. A request becomes an action only here, and one that is not named is denied.

use crate::game::{Code, Error, Result, Seat};
use crate::protocol::{Hosting, Listing, Request, Settings, TableRequest};
use crate::session::{Inquiry, Play, Setup, Viewer};

/// What a connection does without a look at its table.
pub(super) enum Errand {
    /// A request to its own engine.
    Own(Request),
    Host(Box<Hosting>),
    Join {
        table: String,
        name: String,
    },
    Rejoin(String),
    Watch(String),
    Leave,
    List(Listing),
    Stats,
}

/// What a connection does at its table. Every seat in it is one that the connection holds.
pub(super) enum Deed {
    Describe,
    Setup(Seat, Setup),
    Ready(Seat),
    Play(Seat, Play),
    Resign(Seat),
    /// A request that changes nothing, and names only a side that the connection may see.
    Look(Request),
}

/// What a connection's rights at a table depend on.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    pub assist: bool,
    pub over: bool,
}

/// Whether a request is an [`Errand`] even at a table.
pub(super) fn is_open_to_all(request: &Request) -> bool {
    use Request::{Games, Hello, Help, IsReady, Options, Quit, Set, Table};
    match request {
        Hello | IsReady | Help(_) | Games(_) | Options | Quit => true,
        Table(TableRequest::Leave | TableRequest::List(_) | TableRequest::Stats) => true,
        Set(settings) => *settings == Settings { format: settings.format, ..Settings::default() },
        _ => false,
    }
}

pub(super) fn away_from_tables(request: Request) -> Result<Errand> {
    use Request::*;
    Ok(match request {
        Table(TableRequest::Host(hosting)) if hosting.game.seed.is_some() => {
            return Err(denied("a table takes no seed: it would give away the other side's setup"));
        }
        Table(TableRequest::Host(hosting)) => Errand::Host(hosting),
        Table(TableRequest::Join { table, name }) => Errand::Join { table, name },
        Table(TableRequest::Rejoin(token)) => Errand::Rejoin(token),
        Table(TableRequest::Watch(table)) => Errand::Watch(table),
        Table(TableRequest::Leave) => Errand::Leave,
        Table(TableRequest::List(listing)) => Errand::List(listing),
        Table(TableRequest::Stats) => Errand::Stats,
        Table(TableRequest::Ready) => {
            return Err(Code::NoGame.because("ready is for a table: send host or join first"));
        }
        Save(..) | Load(_) => {
            return Err(denied(
                "a server opens no files: use record, and send its lines to load it",
            ));
        }
        Set(settings) if settings.threads.is_some() => {
            return Err(denied("threads cannot be set at a server: each search has one"));
        }
        Hello
        | IsReady
        | Help(_)
        | Games(_)
        | Options
        | Set(Settings { threads: None, .. })
        | Quit
        | New(_)
        | Setup(..)
        | Move(_)
        | Amend(_)
        | Moves(_)
        | Undo(_)
        | Resign(_)
        | Status
        | End(_)
        | View(_)
        | Board(_)
        | Go(_)
        | Auto(_)
        | Analyze(_)
        | Stop
        | Odds(_)
        | Count(_)
        | Perft(_)
        | Review(..)
        | Record(_)
        | Commit(..)
        | Reveal(_)
        | Verify(..) => Errand::Own(request),
        _ => return Err(denied("a server does not let a connection do that")),
    })
}

impl Standing {
    pub fn permit(self, request: Request) -> Result<Deed> {
        let assisted = self.assist && self.seat.is_some();
        Ok(match request {
            Request::Status => Deed::Describe,
            Request::View(viewer) => Deed::Look(Request::View(Some(self.viewer(viewer)?))),
            Request::Board(drawing) if drawing.reveal && !self.over => return Err(hidden()),
            Request::Board(mut drawing) => {
                drawing.viewer = Some(self.viewer(drawing.viewer)?);
                Deed::Look(Request::Board(drawing))
            }

            Request::Record(_) if self.over => Deed::Look(request),
            Request::Review(mut scope, limits) if self.over => {
                scope.seat = scope.seat.or(self.seat);
                Deed::Look(Request::Review(scope, limits))
            }

            Request::Record(seat) => Deed::Look(Request::Record(Some(self.sees(seat)?))),
            Request::Setup(seat, Setup::Report) => {
                Deed::Look(Request::Setup(Some(self.sees(seat)?), Setup::Report))
            }
            Request::Setup(seat, setup) => Deed::Setup(self.acts(seat)?, setup),
            Request::Table(TableRequest::Ready) => Deed::Ready(self.acts(None)?),
            Request::Move(play) if play.force || !play.claim.is_empty() => {
                return Err(denied(
                    "at a table the server gives the result: move takes only seat and ply",
                ));
            }
            Request::Move(play) => Deed::Play(self.acts(play.seat)?, play),
            Request::Moves(_) => self.acts(None).map(|_| Deed::Look(request))?,
            Request::Resign(seat) => Deed::Resign(self.acts(seat)?),

            Request::Go(_) | Request::Stop if assisted => Deed::Look(request),
            Request::Odds(asked) if assisted => Deed::Look(Request::Odds(self.inquiry(asked)?)),
            Request::Count(asked) if assisted => Deed::Look(Request::Count(self.inquiry(asked)?)),

            _ => return Err(denied(self.reason_to_deny(&request))),
        })
    }

    fn reason_to_deny(self, request: &Request) -> &'static str {
        match request {
            Request::Review(..) => "review must wait until the game is over",
            Request::Go(_) | Request::Odds(_) | Request::Count(_) | Request::Stop => {
                "the engine helps only the players at a table hosted with assist=yes"
            }
            _ => "that is not allowed at a table: send leave first",
        }
    }

    /// The seat held, unless another is asked for.
    fn acts(self, asked: Option<Seat>) -> Result<Seat> {
        let held =
            self.seat.ok_or_else(|| denied("that is for the players, and you are watching"))?;
        if asked.is_some_and(|asked| asked != held) {
            return Err(denied(format!("you hold seat {held}, and cannot act for the other")));
        }
        Ok(held)
    }

    fn sees(self, asked: Option<Seat>) -> Result<Seat> {
        self.acts(None)?;
        self.acts(asked).map_err(|_| hidden())
    }

    fn inquiry(self, asked: Inquiry) -> Result<Inquiry> {
        Ok(Inquiry { seat: Some(self.sees(asked.seat)?) })
    }

    fn viewer(self, asked: Option<Viewer>) -> Result<Viewer> {
        match asked {
            None => Ok(self.seat.map_or(Viewer::Public, Viewer::Seat)),
            Some(Viewer::Seat(seat)) if !self.over && self.seat != Some(seat) => Err(hidden()),
            Some(viewer) => Ok(viewer),
        }
    }
}

fn denied(message: impl Into<String>) -> Error {
    Code::Denied.because(message)
}

fn hidden() -> Error {
    Code::Hidden.because("a side that is not yours is hidden: view shows it once the game is over")
}
