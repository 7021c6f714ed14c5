//! A UCC bot as a player in a match. This end is the manager.

use std::fmt::Write;
use std::time::Instant;

use super::notation::{COLOURS, SETUP_ROWS, SIZE, Step, home, read_setup, write_outcome};
use crate::arena::engine_config::EngineConfig;
use crate::arena::engines::{Action, EngineError, GameStart, MatchEngine, PublicState, Turn};
use crate::client::{Child, Exchange, Transport};
use crate::game::{Ending, Seat};
use crate::session::Setup;

const EMPTY: char = '.';
const ENEMY: char = '#';

pub(in crate::arena) struct UccEngine<'a> {
    config: &'a EngineConfig,
    child: Child<'a>,
    /// Whether any process of this bot has ever answered.
    has_answered: bool,
    /// The board lines that the bot is sent, by `y` and `x`.
    board: [[char; SIZE]; SIZE],
    /// The lines that go before the next board.
    queue: String,
    /// The bot's move as it wrote it, until its result is told.
    own_move: Option<String>,
}

impl<'a> UccEngine<'a> {
    pub fn new(config: &'a EngineConfig, child: Child<'a>) -> Self {
        let (board, queue) = ([[EMPTY; SIZE]; SIZE], String::new());
        Self { config, child, has_answered: false, board, queue, own_move: None }
    }

    fn ask_setup(&mut self, seat: Seat) -> Result<Vec<String>, EngineError> {
        let deadline = Instant::now() + self.config.reply_timeout();
        let greeting = format!("{} opponent {SIZE} {SIZE}", COLOURS[seat.index()]);
        self.child.last = Exchange::new(&greeting);
        self.child.send(&format!("{greeting}\n"), deadline)?;
        let row = |_| {
            let row = self.child.receive(deadline)?.trim().to_owned();
            self.has_answered = true;
            Ok(row)
        };
        (0..SETUP_ROWS).map(row).collect()
    }

    fn lay_out(&mut self, seat: Seat, rows: &[String]) {
        self.board = [[EMPTY; SIZE]; SIZE];
        for row in &mut self.board[SETUP_ROWS..SIZE - SETUP_ROWS] {
            [2, 3, 6, 7].into_iter().for_each(|x| row[x] = '+');
        }
        self.board[home(seat.other())..][..SETUP_ROWS].fill([ENEMY; SIZE]);
        for (row, pieces) in self.board[home(seat)..].iter_mut().zip(rows) {
            row.iter_mut().zip(pieces.chars()).for_each(|(square, piece)| *square = piece);
        }
    }

    fn shift(&mut self, Step { from, to }: Step, result: &str) {
        let mover = std::mem::replace(&mut self.board[from[1]][from[0]], EMPTY);
        match result {
            "loss" => {}
            "tie" => self.board[to[1]][to[0]] = EMPTY,
            _ => self.board[to[1]][to[0]] = mover,
        }
    }
}

impl MatchEngine for UccEngine<'_> {
    fn new_game(&mut self, start: &GameStart) -> Result<Option<Setup>, EngineError> {
        self.child.log_label = start.log_label(&self.config.name);
        self.child.start()?;
        let rows = match self.ask_setup(start.seat) {
            Err(error) if !self.has_answered => {
                Err(error.at_startup(&self.config.name, &self.child.last))
            }
            rows => rows,
        }?;
        self.lay_out(start.seat, &rows);
        self.queue = if start.seat == Seat::One { "START\n" } else { "" }.to_owned();
        self.own_move = None;
        Ok(Some(Setup::Layout(read_setup(&rows))))
    }

    fn go(&mut self, turn: &Turn) -> Result<Action, EngineError> {
        let mut lines = std::mem::take(&mut self.queue);
        self.child.last = Exchange::new(lines.lines().last().unwrap_or_default());
        lines.extend(self.board.iter().flat_map(|row| row.iter().chain(&['\n'])));
        self.child.send(&lines, turn.deadline)?;
        let line = self.child.receive(turn.deadline)?.trim();
        // `NO_MOVE` is how the sample bots say that they are stuck.
        if matches!(line, "SURRENDER" | "NO_MOVE") {
            return Ok(Action::Resign);
        }
        let Some((step, _)) = Step::from_ucc(line).filter(|(_, rest)| rest.is_empty()) else {
            return Err(EngineError::forfeit("wrote no X Y DIRECTION that stays on the board"));
        };
        self.own_move = Some(line.to_owned());
        Ok(Action::Text(step.to_ours()))
    }

    fn on_move(&mut self, state: PublicState) -> Result<(), EngineError> {
        let Some(played) = state.last_play() else { return Ok(()) };
        let step = Step::from_ours(&played.text);
        if let (Some(step), Some(outcome)) = (step, write_outcome(&played.claim)) {
            let written = self.own_move.take().unwrap_or_else(|| step.to_string());
            _ = writeln!(self.queue, "{written} {outcome}");
            self.shift(step, played.claim.get("result").unwrap_or_default());
        }
        Ok(())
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
