//! One player's side of a game in progress, whoever referees it.

use std::path::PathBuf;

use super::console::Console;
use super::flow::{Flow, Interrupt, usage_error};
use super::games::new_game;
use super::options::{Key, Options};
use super::prompter::Prompter;
use super::remote::Table;
use super::save::{Metadata, SaveFile};
use super::text::{shell_path, with_flag};
use crate::game::{Code, Game, Level, MoveOf, Picture, Result, Seat, Topic, Truth};
use crate::session::{Endings, GameState, Ply, Session, Setup, Setups, State, Views};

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
        let setup_is_locked =
            mode.table().is_some() || metadata.pledge.is_some() || game.has_opening();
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
        if let Some(setup) = options.setup() {
            let placed = session.setup(Some(seat), &setup);
            placed.map_err(|error| usage_error(with_flag(error).at("--layout")))?;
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
        if let Some(path) = self.console.pending_save.take() {
            self.save_as(path)?;
        }
        let Some(mut file) = self.save_file.take() else { return Ok(()) };
        let warning = self.write_to(&mut file);
        self.save_file = Some(file);
        self.messages.extend(warning?);
        Ok(())
    }

    fn write_to(&self, file: &mut SaveFile) -> Result<Option<String>> {
        let record = match self.mode.table() {
            Some(table) => table.record().to_vec(),
            None => self.game.record(None)?,
        };
        file.write(self.console, &self.metadata, record)
    }

    /// The result of acting on an entry, or `None` once the player has been told why it was refused.
    pub fn accept<T>(&self, result: Result<T>) -> Flow<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.code() == Code::GameOver => Err(Interrupt::Redraw),
            Err(error) if error.code() == Code::NotFound => Err(error.into()),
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
        self.put_question()?;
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
        self.keep_setup(done)
    }

    /// Like [`Self::set_up`], with a layout that is known to be legal.
    pub fn set_layout(&mut self, layout: G::Layout) -> Flow<bool> {
        if self.mode.table().is_some() {
            return self.set_up(Setup::Layout(self.game.game.write_layout(self.seat(), &layout)));
        }
        let done = self.game.set_layout(self.seat(), layout);
        self.keep_setup(done)
    }

    fn keep_setup(&mut self, done: Result<()>) -> Flow<bool> {
        let Some(()) = self.accept(done.map_err(with_flag))? else { return Ok(false) };
        self.save().map(|()| true)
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

    /// Both sides, if they are to be revealed and a referee knows them.
    pub fn revealed(&self, reveal: bool) -> Option<&Truth<G::View>> {
        self.game.truth("the last board").ok().filter(|_| reveal)
    }

    /// Draws a board, and under it the messages that have waited.
    pub fn show_board(&mut self, board: &Picture) -> Flow {
        self.console.draw(board)?;
        self.show_messages()
    }

    pub fn show_messages(&mut self) -> Flow {
        self.console.paragraph(self.messages.drain(..))
    }
}

impl<G: Game> Prompter for Context<'_, G> {
    fn console(&mut self) -> &mut Console {
        self.console
    }

    fn may_cancel(&self) -> bool {
        self.mode.table().is_some_and(|table| !table.has_started())
    }

    fn cancel(&mut self) -> Flow {
        let Some(news) = self.at_table(Table::cancel)? else { return Ok(()) };
        *self.console.exit_message() = Some(news.to_owned());
        Err(Interrupt::Quit)
    }

    /// If the file cannot be written the game goes on, with any file that it had.
    fn save_as(&mut self, path: PathBuf) -> Flow {
        let is_own = self.save_file.as_ref().is_some_and(|file| file.path == path);
        let mut file = SaveFile::new(path);
        if !is_own && !file.may_replace(self.console)? {
            return Ok(());
        }
        if let Err(error) = self.write_to(&mut file) {
            return self.console.explain(&error);
        }
        let path = shell_path(&self.save_file.insert(file).path);
        self.console.say(format!("The game is saved in {path}, now and after every turn."))
    }
}
