//! Games that other programs recorded.

mod gravon;
mod replay;
mod ucc_log;
mod xml;

#[cfg(feature = "cli")]
pub(crate) use self::gravon::LETTERS as GRAVON_LETTERS;
use self::replay::Replay;
use super::diagram::Diagram;
use super::position::Position;
use crate::game::{Ending, Keys, Result};

/// A game that another program recorded, with every move checked.
///
/// Its rules have the repetition rules and the limits off, since each program has its own. A side
/// that lost before it had set up is dealt a stand-in.
///
/// ```
/// use fogline::stratego::{ImportedGame, Variant};
/// use fogline::{Ending, Reason, Seat};
///
/// let field = [
///     "MBAAAAAAAA", "AAAAAAAAAA", "AAAAAAAAAA", "DDECKLAAAA", "AA__AA__AA",
///     "AA__AA__AA", "AAAAXWOQPP", "AAAAAAAAAA", "AAAAAAAAAA", "AAAAAAAANY",
/// ].concat();
/// let game = ImportedGame::from_gravon(&format!(
///     r#"<stratego><game type="barrage">
///          <field content="{field}"/>
///          <move id="1" source="A4" target="A:"/>
///          <result type="3" winner="1"/>
///        </game></stratego>"#
/// ))?;
/// assert_eq!(game.position().rules().variant(), Variant::Barrage);
/// assert_eq!(game.position().history().next().unwrap().played.to_string(), "A4-A10");
/// assert_eq!(game.ending(), Some(Ending::win(Seat::One, Reason::Resign)));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ImportedGame {
    position: Position,
    ending: Option<Ending>,
}

impl ImportedGame {
    /// Reads an XML file of the Gravon archive. An error names the move at fault.
    pub fn from_gravon(xml: &str) -> Result<Self> {
        gravon::read(xml).map(Self::of)
    }

    /// Reads a log of the UCC manager, as far as it goes. An error names the move at fault.
    pub fn from_ucc_log(log: &str) -> Result<Self> {
        ucc_log::read(log).map(Self::of)
    }

    /// Reads either format, or gives `None` for a text that does not look like one.
    pub(crate) fn from_any(text: &str) -> Option<Result<Self>> {
        if gravon::is_like(text) {
            return Some(Self::from_gravon(text));
        }
        ucc_log::is_like(text).then(|| Self::from_ucc_log(text))
    }

    fn of(Replay { position, ending }: Replay) -> Self {
        Self { ending: ending.or_else(|| position.ending()), position }
    }

    /// The game after its last move, with its history, and its setups unless they are free.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The keys of `position` that it starts from, if its setups are free.
    pub(crate) fn opening(&self) -> Option<Keys> {
        let board = &self.position.board;
        board.starts_from_position().then(|| Diagram::of(&board.rewound()).keys())
    }

    /// How it ended, whether on the board or not. `None` if the file breaks off before that.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}
