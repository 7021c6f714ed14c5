//! A UCC bot as a player in a match. This end is the manager.

use std::fmt::Write;
use std::time::Instant;

use super::notation::{COLOURS, SETUP_ROWS, SIZE, Step, home, read_setup, write_outcome};
use crate::arena::Entrant;
use crate::arena::players::{Action, Channel, Exchange, Player, Seating, Trouble, Turn};
use crate::game::{Ending, Fields, Result, Seat};
use crate::session::Setup;

const EMPTY: char = '.';
const ENEMY: char = '#';

pub(in crate::arena) struct Guest<'a> {
    entrant: &'a Entrant,
    channel: Channel<'a>,
    /// Whether any process of this bot has ever answered.
    has_spoken: bool,
    /// The board lines that the bot is sent, by `y` and `x`.
    board: [[char; SIZE]; SIZE],
    /// The lines that go before the next board.
    queue: String,
    /// The bot's move as it wrote it, until its result is told.
    own_move: Option<String>,
}

impl<'a> Guest<'a> {
    pub fn new(entrant: &'a Entrant, channel: Channel<'a>) -> Self {
        let (board, queue) = ([[EMPTY; SIZE]; SIZE], String::new());
        Self { entrant, channel, has_spoken: false, board, queue, own_move: None }
    }

    fn ask_setup(&mut self, seat: Seat) -> Result<Vec<String>, Trouble> {
        let deadline = Instant::now() + self.entrant.reply_timeout();
        let greeting = format!("{} opponent {SIZE} {SIZE}", COLOURS[seat.index()]);
        self.channel.await_reply_to(&greeting);
        self.channel.send(&format!("{greeting}\n"), deadline)?;
        let row = |_| {
            let row = self.channel.receive(deadline)?.trim().to_owned();
            self.has_spoken = true;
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

impl Player for Guest<'_> {
    fn begin(&mut self, seating: &Seating) -> Result<Setup, Trouble> {
        self.channel.game = seating.fixture.number;
        self.channel.open()?;
        let rows = match self.ask_setup(seating.seat) {
            Err(trouble) if !self.has_spoken => Err(self.channel.unfit(trouble)),
            rows => rows,
        }?;
        self.lay_out(seating.seat, &rows);
        self.queue = if seating.seat == Seat::One { "START\n" } else { "" }.to_owned();
        self.own_move = None;
        Ok(Setup::Layout(read_setup(&rows)))
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Trouble> {
        let mut lines = std::mem::take(&mut self.queue);
        self.channel.await_reply_to(lines.lines().last().unwrap_or_default());
        lines.extend(self.board.iter().flat_map(|row| row.iter().chain(&['\n'])));
        self.channel.send(&lines, turn.deadline)?;
        let line = self.channel.receive(turn.deadline)?.trim();
        // `NO_MOVE` is how the sample bots say that they are stuck.
        if matches!(line, "SURRENDER" | "NO_MOVE") {
            return Ok(Action::Resign);
        }
        let Some((step, _)) = Step::from_ucc(line).filter(|(_, rest)| rest.is_empty()) else {
            return Err(Trouble::forfeit("wrote no X Y DIRECTION that stays on the board"));
        };
        self.own_move = Some(line.to_owned());
        Ok(Action::Move(step.to_ours()))
    }

    fn hear(&mut self, played: &Fields) -> Result<(), Trouble> {
        let step = played.text("move").and_then(Step::from_ours);
        if let (Some(step), Some(outcome)) = (step, write_outcome(played)) {
            let written = self.own_move.take().unwrap_or_else(|| step.to_string());
            _ = writeln!(self.queue, "{written} {outcome}");
            self.shift(step, played.text("result").unwrap_or_default());
        }
        Ok(())
    }

    fn end(&mut self, _ending: Ending) -> Result<(), Trouble> {
        self.channel.close("QUIT\n");
        Ok(())
    }

    fn expel(&mut self) -> Option<Exchange> {
        self.channel.kill();
        Some(std::mem::take(&mut self.channel.last))
    }
}
