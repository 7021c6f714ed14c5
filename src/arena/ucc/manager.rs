//! The manager's end: a UCC bot as an engine in a match.

use std::fmt::Write;
use std::time::Instant;

use crate::arena::engine_config::EngineConfig;
use crate::arena::engines::{Action, EngineError, GameStart, MatchEngine, PublicState, Turn};
use crate::client::{Child, Exchange, Transport};
use crate::game::{Ending, Seat, View};
use crate::session::{AnyMove, Setup};
use crate::stratego::ucc::{self, SETUP_ROWS, SIZE};
use crate::stratego::{Rules, colour};

pub(in crate::arena) struct UccEngine<'a> {
    config: &'a EngineConfig,
    child: Child<'a>,
    /// Whether any process of this bot has ever answered.
    has_answered: bool,
    /// The lines that go before the next board.
    queue: String,
    /// The bot's move as it wrote it, which the manager echoes with its result.
    own_move: Option<String>,
}

impl<'a> UccEngine<'a> {
    pub fn new(config: &'a EngineConfig, child: Child<'a>) -> Self {
        Self { config, child, has_answered: false, queue: String::new(), own_move: None }
    }

    fn ask_setup(&mut self, seat: Seat) -> Result<Vec<String>, EngineError> {
        let deadline = Instant::now() + self.config.reply_timeout();
        let greeting = format!("{} opponent {SIZE} {SIZE}", colour(seat));
        self.child.last = Exchange::new(&greeting);
        self.child.send(&format!("{greeting}\n"), deadline)?;
        let row = |_| {
            let row = self.child.receive(deadline)?.trim().to_owned();
            self.has_answered = true;
            Ok(row)
        };
        (0..SETUP_ROWS).map(row).collect()
    }
}

impl MatchEngine for UccEngine<'_> {
    fn new_game(&mut self, start: &GameStart) -> Result<Option<Setup>, EngineError> {
        self.child.log_game(start.number);
        self.child.start()?;
        let rows = match self.ask_setup(start.seat) {
            Err(error) if !self.has_answered => {
                Err(error.at_startup(&self.config.name, &self.child.last))
            }
            rows => rows,
        }?;
        self.queue = if start.seat == Seat::One { "START\n" } else { "" }.to_owned();
        self.own_move = None;
        Ok(Some(Setup::Layout(ucc::translate_setup(&rows))))
    }

    fn go(&mut self, turn: &mut Turn) -> Result<Action, EngineError> {
        let mut lines = std::mem::take(&mut self.queue);
        self.child.last = Exchange::new(lines.lines().last().unwrap_or_default());
        ucc::write_board(turn.view::<Rules>()?, &mut lines);
        self.child.send(&lines, turn.deadline())?;
        let line = self.child.receive(turn.deadline())?.trim();
        // `NO_MOVE` is how the sample bots say that they are stuck.
        if matches!(line, "SURRENDER" | "NO_MOVE") {
            return Ok(Action::Resign);
        }
        let Some((chosen, _)) = ucc::read_move(line).filter(|(_, rest)| rest.is_empty()) else {
            return Err(EngineError::forfeit("wrote no X Y DIRECTION that stays on the board"));
        };
        self.own_move = Some(line.to_owned());
        Ok(Action::Move(AnyMove::new(chosen), chosen.to_string()))
    }

    /// A server plays on where the manager would have ended the game, and a bot may then hang.
    fn advise(&mut self, turn: &mut Turn) -> Result<Action, EngineError> {
        let view = turn.view::<Rules>()?;
        let moves = if view.foregone_ending().is_some() { view.legal_moves() } else { Vec::new() };
        match moves.iter().min_by_key(|legal| view.piece_at(legal.to).is_some()) {
            Some(quiet) => Ok(Action::Text(quiet.to_string())),
            None => self.go(turn),
        }
    }

    fn on_move(&mut self, state: PublicState) -> Result<(), EngineError> {
        if let Some(ply) = state.last_ply::<Rules>()?
            && let Some(outcome) = ucc::write_outcome(ply.answer)
        {
            let played = self.own_move.take().unwrap_or_else(|| ucc::write_move(ply.chosen));
            _ = writeln!(self.queue, "{played} {outcome}");
        }
        Ok(())
    }

    /// The manager ends a game as soon as a side has no piece that can move.
    fn early_ending(&self, state: PublicState) -> Option<Ending> {
        state.foregone_ending::<Rules>()
    }

    fn end_game(&mut self, _ending: Ending) -> Result<(), EngineError> {
        self.child.shut_down("QUIT");
        Ok(())
    }

    fn kill(&mut self) -> Option<Exchange> {
        self.child.kill();
        Some(std::mem::take(&mut self.child.last))
    }
}
