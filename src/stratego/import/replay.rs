//! Plays the moves of a file, and holds its ending against the board.

use crate::game::{Code, Ending, Error, Reason, Result, Rng, Seat, Seed};
use crate::stratego::diagram::Diagram;
use crate::stratego::layout::Layout;
use crate::stratego::moves::Move;
use crate::stratego::outcome::Outcome;
use crate::stratego::piece::Piece;
use crate::stratego::position::Position;
use crate::stratego::rules::Rules;
use crate::stratego::variant::Variant;

pub(super) struct Replay {
    pub position: Position,
    /// An ending that the moves do not show.
    pub ending: Option<Ending>,
}

fn rules(variant: Variant) -> Rules {
    Rules { two_squares: 0, chase: false, max_plies: 0, max_quiet: 0, ..variant.into() }
}

impl Replay {
    /// A side without a layout is dealt one.
    pub fn new(variant: Variant, layouts: [Option<Layout>; 2]) -> Result<Self> {
        let dealt = |seat| Layout::random(variant, seat, &mut Rng::new(Seed(0)));
        let layouts = Seat::BOTH.map(|seat| layouts[seat.index()].unwrap_or_else(|| dealt(seat)));
        Ok(Self { position: Position::new(rules(variant), layouts)?, ending: None })
    }

    /// A game whose pieces stand anywhere. What a side lacks of its army counts as captured.
    pub fn free(variant: Variant, pieces: impl IntoIterator<Item = Piece>) -> Result<Self> {
        let diagram = Diagram::new(rules(variant).with_free(true)?, pieces);
        Ok(Self { position: Position::from_diagram(&diagram)?, ending: None })
    }

    pub fn play(&mut self, played: Move) -> Result<Outcome> {
        let number = self.position.ply() + 1;
        self.position.play(played).map_err(|error| at_move(error, number, played))
    }

    /// Ends the game as the file says. Where the moves end it too, theirs is the reason.
    pub fn end(&mut self, recorded: Ending) -> Result<()> {
        let shown = self.position.ending();
        self.ending = match (shown, recorded.reason) {
            (Some(shown), _) if shown.winner == recorded.winner => None,
            (None, Reason::NoMoves) if self.is_foregone(recorded) => Some(recorded),
            (None, Reason::NoMoves)
                if recorded.winner.is_some_and(|won| self.is_held(won.other())) =>
            {
                Some(Ending { reason: Reason::Forfeit, ..recorded })
            }
            (Some(_), _) | (None, Reason::Flag | Reason::NoMoves) => {
                let shown = shown.map_or("a game that goes on".to_owned(), |it| it.to_string());
                return Err(Code::Contradiction.because(format!(
                    "the file records {recorded}, but its {} moves give {shown}",
                    self.position.ply()
                )));
            }
            (None, _) => Some(recorded),
        };
        Ok(())
    }

    fn is_foregone(&self, recorded: Ending) -> bool {
        self.position.board.foregone_ending() == Some(recorded)
    }

    /// Whether the other program may have found no move for `seat`, even before its turn: it is
    /// walled in, or can move only the piece that it moved last, which a repetition rule may forbid.
    fn is_held(&self, seat: Seat) -> bool {
        let board = &self.position.board;
        let last = board.history().iter().rfind(|it| it.seat == seat).map(|it| it.played.to);
        board.moves_of(seat, board.movable(seat), board.scouts()).all(|it| Some(it.from) == last)
    }
}

pub(super) fn at_move(error: Error, number: usize, played: Move) -> Error {
    error.at(format_args!("move {number} ({played})"))
}
