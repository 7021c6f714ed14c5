//! One player's side of a game in progress, whoever referees it.

use super::console::Console;
use super::flow::{Flow, Interrupt, usage_error};
use super::games::new_game;
use super::options::{Key, Options};
use super::remote::Table;
use super::save::{Metadata, SaveFile};
use crate::game::{Code, Game, Level, MoveOf, Picture, Result, Seat, Topic};
use crate::session::{
    Drawing, Endings, GameState, Ply, Session, Setup, Setups, State, Viewer, Views,
};

/// Where the other side's moves come from, and so who referees.
pub(super) enum Mode {
    /// This process referees, and plays the other seat.
    Engine,
    /// Nobody referees: the player types in the moves and answers of a person at another workstation.
    Relayed,
    /// A server referees.
    Online(Box<Table>),
}

impl Mode {
    pub fn is_engine(&self) -> bool {
        matches!(self, Self::Engine)
    }

    pub fn is_relayed(&self) -> bool {
        matches!(self, Self::Relayed)
    }

    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Online(table) => Some(table),
            Self::Engine | Self::Relayed => None,
        }
    }
}

pub(super) struct Context<'a, G: Game> {
    pub console: &'a mut Console,
    /// At a table this is a replica, which only the [`Table`] changes.
    pub game: GameState<G>,
    pub mode: Mode,
    pub metadata: Metadata,
    pub save_file: Option<SaveFile>,
    /// Lines that wait to be shown under the next board, where they will not scroll away.
    pub messages: Vec<String>,
    /// What `help` lists before the commands that all games share.
    pub help: Vec<Topic>,
    /// Whether the other side has been told something of the setup, which must then stay.
    pub setup_is_locked: bool,
}

impl<'a, G: Game> Context<'a, G> {
    pub fn new(
        console: &'a mut Console,
        game: GameState<G>,
        mode: Mode,
        metadata: Metadata,
    ) -> Self {
        let setup_is_locked = mode.table().is_some() || metadata.pledge.is_some();
        let (save_file, messages, help) = Default::default();
        Self { console, game, mode, metadata, save_file, messages, help, setup_is_locked }
    }

    /// A new local game with these keys of `new`, in which `seat` has any `--layout`.
    pub fn deal(
        console: &'a mut Console,
        options: &Options,
        mode: Mode,
        seat: Seat,
        mut keys: Vec<Key>,
    ) -> Flow<Self> {
        keys.push(("seat", mode.is_relayed().then(|| seat.to_string())));
        let mut session = new_game(G::ABOUT.name, keys).map_err(usage_error)?;
        if let Some(layout) = options.layout.clone() {
            let placed = session.setup(Some(seat), &Setup::Layout(layout));
            placed.map_err(|error| usage_error(error.at("--layout")))?;
        }
        let metadata = Metadata { seat, ..Metadata::default() }.overridden_by(options);
        Ok(Self::new(console, session.into_game()?, mode, metadata))
    }

    pub fn seat(&self) -> Seat {
        self.metadata.seat
    }

    /// All that the player knows.
    pub fn view(&self) -> Result<&G::View> {
        Ok(self.game.side(self.seat())?.1)
    }

    /// Catches up with the server, and gives the state as far as the player has been told.
    pub fn sync(&mut self) -> Result<State> {
        match &mut self.mode {
            Mode::Online(table) => table.sync(&mut self.game).and_then(|()| table.state()),
            Mode::Engine | Mode::Relayed => Ok(self.game.state()),
        }
    }

    pub fn save(&mut self) -> Flow {
        let Some(file) = &mut self.save_file else { return Ok(()) };
        let record = match self.mode.table() {
            Some(table) => table.record().to_vec(),
            None => self.game.record(None)?,
        };
        self.messages.extend(file.write(self.console, &self.metadata, record)?);
        Ok(())
    }

    /// The result of acting on an entry, or `None` once the player has been told why it was refused.
    pub fn accept<T>(&self, result: Result<T>) -> Flow<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.code() == Code::GameOver => Err(Interrupt::Redraw),
            Err(error) if self.mode.table().is_some_and(Table::is_lost) => Err(error.into()),
            Err(error) => self.console.explain(&error).map(|()| None),
        }
    }

    /// Has the player's view check an entry that names a move or a part of one.
    pub fn check<T>(&mut self, read: impl FnOnce(&G::View) -> Result<T>) -> Flow<Option<T>> {
        // A table's game can go on, or end, while the prompt waits.
        let before = self.game.state();
        if self.sync()? != before {
            return Err(Interrupt::Redraw);
        }
        self.accept(self.game.check_may_move().and_then(|()| read(self.view()?)))
    }

    /// Plays a move. With no referee, it is `result-needed` unless this seat knows the answer.
    pub fn play(&mut self, chosen: MoveOf<G>) -> Result<Ply<G>> {
        match &mut self.mode {
            Mode::Online(table) => table.play(&mut self.game, &chosen),
            Mode::Engine | Mode::Relayed => self.game.play_move(chosen),
        }
    }

    /// Changes the player's setup, and tells whether that was accepted.
    pub fn set_up(&mut self, setup: Setup) -> Flow<bool> {
        let done = match &mut self.mode {
            Mode::Online(table) => table.set_up(&mut self.game, setup),
            Mode::Engine | Mode::Relayed => {
                self.game.setup(Some(self.metadata.seat), &setup).map(drop)
            }
        };
        Ok(self.accept(done)?.is_some())
    }

    /// Like [`Self::set_up`], with a layout that is known to be legal.
    pub fn set_layout(&mut self, layout: G::Layout) -> Flow<bool> {
        if self.mode.table().is_some() {
            return self.set_up(Setup::Layout(self.game.game.write_layout(self.seat(), &layout)));
        }
        let done = self.game.set_layout(self.seat(), layout);
        Ok(self.accept(done)?.is_some())
    }

    /// At the level `hard`, the engine also sets up as well as it can.
    pub fn strengthen_engine_setup(&mut self) -> Result<()> {
        if self.mode.is_engine() && self.metadata.level == Level::Hard {
            self.game.setup(Some(self.seat().other()), &Setup::Strong)?;
        }
        Ok(())
    }

    pub fn resign(&mut self, seat: Seat) -> Result<()> {
        match &mut self.mode {
            Mode::Online(table) => table.resign(),
            Mode::Engine | Mode::Relayed => self.game.resign(Some(seat)),
        }
    }

    /// The player's board. With `reveal` it shows the other side too, if a referee knows it.
    pub fn board(&self, reveal: bool) -> Result<Picture> {
        self.game.board(&Drawing {
            viewer: Some(Viewer::Seat(self.seat())),
            reveal: reveal && !self.mode.is_relayed(),
            recall: self.metadata.recall,
            ply: None,
        })
    }

    /// Draws the [board](Self::board), and under it the messages that have waited.
    pub fn show_board(&mut self, reveal: bool) -> Flow {
        self.console.draw(&self.board(reveal)?)?;
        self.show_messages()
    }

    pub fn show_messages(&mut self) -> Flow {
        self.console.paragraph(self.messages.drain(..))
    }
}
