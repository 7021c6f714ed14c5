//! What the bot's seat knows of its game, as the server has told it.

use crate::arena::game_config::GameConfig;
use crate::game::{Code, Error, Fields, Keys, Result, Seat};
use crate::protocol::{Request, parse};
use crate::session::{Catalog, MoveReply, NewGame, Play, Setup};

pub(super) struct SeatRecord {
    pub config: GameConfig,
    pub seat: Seat,
    pub layout: String,
    /// What the seat sees of the other setup, once the game has started.
    pub outline: Option<String>,
    /// The moves of both sides, with their answers.
    pub plays: Vec<Play>,
}

impl SeatRecord {
    /// Reads the body of the reply to `record`.
    pub fn read(catalog: &Catalog, seat: Seat, lines: &[String]) -> Result<Self> {
        let (mut config, mut layouts, mut plays) = (None, [None, None], Vec::new());
        for parsed in lines.iter().filter_map(|line| parse(line)) {
            match parsed.request.map_err(unreadable)? {
                Request::New(new) => {
                    let new = NewGame { seat: None, seed: None, ..new };
                    config = Some(GameConfig::of(catalog, new).map_err(unreadable)?);
                }
                Request::Setup(Some(side), Setup::Layout(text)) => {
                    layouts[side.index()] = Some(text)
                }
                Request::Move(play) => plays.push(play),
                // The table's state tells of the ending.
                _ => {}
            }
        }
        let [layout, outline] = [seat, seat.other()].map(|side| layouts[side.index()].take());
        let lacking = || unreadable(Code::Syntax.because("it has no game, or no setup"));
        let (config, layout) = config.zip(layout).ok_or_else(lacking)?;
        Ok(Self { config, seat, layout, outline, plays })
    }

    /// The move that a reply or an event tells of, if it tells of one.
    pub fn play_in(&self, fields: &Fields) -> Option<Play> {
        let MoveReply { played, .. } = fields.read().ok()?;
        let mut claim = Keys::default();
        for (key, value) in fields.iter().filter(|(key, _)| self.config.answer_keys.contains(key)) {
            claim.set(key, value.to_string());
        }
        Some(Play { claim, ..Play::new(played) })
    }
}

pub(super) fn unreadable(error: Error) -> Error {
    Code::Io.because(format!("the server's record cannot be replayed: {error}"))
}
