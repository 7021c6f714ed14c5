//! The Stratego dialogue.

mod moves;
mod setup;
mod words;

use super::console::read_seat;
use super::desk::{Desk, Rival};
use super::turns::Dialogue;
use super::{FAIR_NEEDS_TWO, Flow, Opponent, Options, misuse};
use crate::game::{Ending, Fields, Level, Seat, Topic};

pub(super) struct Stratego;

impl Dialogue for Stratego {
    fn game(&self) -> &'static str {
        "stratego"
    }

    fn suit_two_people(&self, options: &mut Options) -> Flow {
        if options.variant.get_or_insert_with(|| "mini".to_owned()).eq_ignore_ascii_case("solo") {
            return Err(misuse("in solo BLUE never moves: for two people, choose another variant"));
        }
        Ok(())
    }

    fn words(&self, _rival: Rival) -> Vec<Topic> {
        vec![
            ("D2", "the square of a piece; its new square is asked for next"),
            ("D2 C2", "both at once"),
            ("hint", "the engine's choice of move, and why"),
            ("pieces", "the ranks, and what each side has lost"),
            ("rules", "the rules again"),
        ]
    }

    fn start(&self, desk: &mut Desk, options: &Options) -> Flow {
        if options.fair {
            return Err(misuse(FAIR_NEEDS_TWO));
        }
        let game = format!("stratego {}", options.game_keys(&[]));
        if options.opponent == Some(Opponent::Human) {
            return start_spoken(desk, &game, options);
        }
        desk.deal(&game, options)?;
        // On the small board the rules have both armies placed at random.
        if desk.notes.level == Level::Hard && !words::is_small(&desk.view()?) {
            desk.send("setup seat=2 style=strong")?;
        }
        self.welcome(desk)?;
        if options.layout.is_none() {
            desk.news.push("To arrange your pieces before the first move, type setup.".to_owned());
        }
        Ok(())
    }

    fn welcome(&self, desk: &mut Desk) -> Flow {
        desk.console.say("S T R A T E G O")?;
        words::print_rules(desk)
    }

    fn arrange(&self, desk: &mut Desk) -> Flow {
        setup::arrange(desk)
    }

    fn show(&self, desk: &mut Desk, _seat: Seat) -> Flow {
        let board = desk.board(false)?;
        desk.console.paragraph(board)?;
        desk.show_news()
    }

    fn ask_move(&self, desk: &mut Desk, seat: Seat) -> Flow {
        let before = desk.view()?;
        let played = moves::ask(desk, &before, seat)?;
        desk.console.paragraph(words::story(desk.console.screen, &before, seat, &played))
    }

    fn tell(&self, desk: &mut Desk, seat: Seat, played: &Fields) -> Flow {
        let view = desk.view()?;
        desk.console.paragraph(words::story(desk.console.screen, &view, seat, played))
    }

    fn close(&self, desk: &mut Desk, ending: Ending) -> Flow {
        desk.show_news()?;
        desk.console.paragraph([words::verdict(desk.console.screen, desk.seat(), ending)])?;
        let board = desk.board(true)?;
        desk.console.paragraph(board)
    }
}

/// Opens a game between two workstations.
fn start_spoken(desk: &mut Desk, game: &str, options: &Options) -> Flow {
    // Wrong rules are refused before any question is asked.
    desk.link.send(&format!("new {game}")).map_err(misuse)?;
    desk.face(Rival::Spoken)?;
    desk.notes.seat =
        desk.console.ask_until("Will you play as RED (1) or as BLUE (2)?", read_seat)?;
    desk.deal(game, options)?;
    desk.console.say("")?;
    Stratego.welcome(desk)?;
    if options.layout.is_none() {
        setup::arrange(desk)?;
    }
    setup::swap_outlines(desk)
}
