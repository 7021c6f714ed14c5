//! Choosing a side's setup before the first move.

use super::game_state::{GameState, Perspective};
use super::interface::Setups;
use super::{Setup, SetupReply};
use crate::game::{Code, Game, Purpose, Result, Seat};

impl<G: Game> Setups for GameState<G> {
    fn setup(&mut self, seat: Option<Seat>, setup: &Setup) -> Result<SetupReply> {
        let seat = self.seat_or_default(seat);
        let reply = |layout: String| SetupReply { seat, layout };
        if let Setup::Layout(outline) | Setup::Numbered(outline, _) = setup
            && let Perspective::Seat { seat: own, layout, .. } = &self.perspective
            && *own != seat
        {
            self.check_before_play("a setup")?;
            self.check_has_setups()?;
            self.set_perspective(Perspective::seat(
                &self.game,
                *own,
                layout.clone(),
                Some(outline.clone()),
            )?);
            return Ok(reply(self.outline(seat).unwrap_or_default()));
        }
        self.side(seat)?;
        self.check_has_setups()?;
        if let Some(layout) = self.new_layout(seat, setup)? {
            self.replace_layout(seat, layout)?;
            self.deals[seat.index()] += u64::from(matches!(setup, Setup::Random | Setup::Strong));
        }
        Ok(reply(self.layout_text(seat)?))
    }

    fn outline(&self, seat: Seat) -> Option<String> {
        match &self.perspective {
            _ if self.has_no_setups() => None,
            Perspective::Seat { seat: own, enemy_outline, .. } if *own != seat => {
                enemy_outline.clone()
            }
            _ => self.game.outline(seat, self.side(seat).ok()?.0),
        }
    }
}

impl<G: Game> GameState<G> {
    pub(super) fn layout_text(&self, seat: Seat) -> Result<String> {
        Ok(self.game.write_layout(seat, self.side(seat)?.0))
    }

    /// The layout that `setup` asks for, or `None` if it only asks to see it.
    fn new_layout(&self, seat: Seat, setup: &Setup) -> Result<Option<G::Layout>> {
        if *setup != Setup::Report {
            self.check_may_set_up(seat)?;
        }
        let stream = |purpose| self.seed.stream(purpose, seat as u64, self.deals[seat.index()]);
        match setup {
            Setup::Report => Ok(None),
            Setup::Layout(text) => self.game.read_layout(seat, text).map(Some),
            Setup::Numbered(text, numbering) => {
                self.game.read_numbered(seat, text, *numbering).map(Some)
            }
            Setup::Random => self.game.deal(seat, &mut stream(Purpose::Deal)).map(Some),
            Setup::Strong => self.game.deploy(seat, &mut stream(Purpose::Deploy)).map(Some),
        }
    }

    pub(super) fn replace_layout(&mut self, seat: Seat, layout: G::Layout) -> Result<()> {
        let fresh = match &self.perspective {
            Perspective::Referee { layouts, .. } => {
                let mut layouts = layouts.clone();
                layouts[seat.index()] = layout;
                Perspective::referee(&self.game, layouts)?
            }
            Perspective::Seat { enemy_outline, .. } => {
                Perspective::seat(&self.game, seat, layout, enemy_outline.clone())?
            }
        };
        self.set_perspective(match &self.opening {
            Some(opening) => fresh.at(&self.game, opening)?,
            None => fresh,
        });
        self.is_set_up = true;
        Ok(())
    }

    pub(super) fn check_may_set_up(&self, seat: Seat) -> Result<()> {
        self.check_before_play("a setup")?;
        self.check_has_setups()?;
        if self.salts[seat.index()].is_some() {
            return Err(Code::Denied.because("commit has locked this setup: send new first"));
        }
        Ok(())
    }

    pub(super) fn check_before_play(&self, what: &str) -> Result<()> {
        if !self.history.is_empty() {
            let message = format!("{what} can change only before the first move: send new or undo");
            return Err(Code::IllegalMove.because(message));
        }
        // A verdict at this point comes from the setups alone, so a new one may lift it.
        if self.declared.is_some() { self.check_playing() } else { Ok(()) }
    }
}
