//! The Sea Battle dialogue.

mod answers;
mod chart;
mod code;
mod fair;
mod fleet;
mod shots;

use self::chart::Chart;
use super::console::read_seat;
use super::desk::{Desk, Rival};
use super::text::is_any;
use super::turns::Dialogue;
use super::{FAIR_NEEDS_TWO, Flow, Opponent, Options, misuse};
use crate::game::{Ending, Fields, Level, Reason, Seat, Tint, Topic};

const BANNER: &str = r"Welcome to ...

   _____ _________       ____  ___  ______________    ________
  / ___// ____/   |     / __ )/   |/_  __/_  __/ /   / ____/ /
  \__ \/ __/ / /| |    / __  / /| | / /   / / / /   / __/ / /
 ___/ / /___/ ___ |   / /_/ / ___ |/ /   / / / /___/ /___/_/
/____/_____/_/  |_|  /_____/_/  |_/_/   /_/ /_____/_____(_)";

pub(super) struct SeaBattle;

impl Dialogue for SeaBattle {
    fn game(&self) -> &'static str {
        "seabattle"
    }

    fn words(&self, rival: Rival) -> Vec<Topic> {
        let mut words = vec![
            ("E5", "a target: its column, then its row"),
            ("hint", "the chance of a ship on each square, and the engine's choice"),
        ];
        if rival == Rival::Spoken {
            words.push(("amend E5 hit", "correct the answer to an earlier shot of yours"));
        }
        words
    }

    fn start(&self, desk: &mut Desk, options: &Options) -> Flow {
        match options.implied_opponent().unwrap_or(Opponent::Human) {
            Opponent::Human => desk.face(Rival::Spoken)?,
            Opponent::Engine if options.fair => return Err(misuse(FAIR_NEEDS_TWO)),
            Opponent::Engine => {}
        }
        // A repeated shot must be playable, since the other player may be running any program.
        let game = format!("seabattle {}", options.game_keys(&[("repeat", "yes")]));
        // Wrong flags are refused before any question is asked.
        desk.deal(&game, options)?;
        self.welcome(desk)?;
        let first = ask_seats(desk)?;
        let started = desk.deal(&format!("{game} first={first}"), options)?;
        if desk.rival == Rival::Engine && desk.notes.level == Level::Hard {
            desk.send(&format!("setup seat={} style=strong", desk.seat().other()))?;
        }
        if options.layout.is_none() && (desk.rival == Rival::Engine || options.fair) {
            self.arrange(desk)?;
        }
        if desk.rival == Rival::Engine {
            desk.news.push("At any prompt you can type hint, undo or help.".to_owned());
        }
        if options.fair { fair::swap_pledges(desk, started.fields()) } else { Ok(()) }
    }

    fn welcome(&self, desk: &mut Desk) -> Flow {
        desk.console.say(BANNER)
    }

    fn arrange(&self, desk: &mut Desk) -> Flow {
        fleet::arrange(desk)
    }

    fn show(&self, desk: &mut Desk, seat: Seat) -> Flow {
        // The engine answers at once, and the grids are tall: one drawing serves both turns.
        if seat != desk.seat() && desk.rival == Rival::Engine {
            return Ok(());
        }
        draw(desk, false)
    }

    fn ask_move(&self, desk: &mut Desk, seat: Seat) -> Flow {
        let chart = Chart::read(desk)?;
        loop {
            let targets = shots::ask_targets(desk, &chart, seat)?;
            if desk.rival == Rival::Spoken && seat == desk.seat() {
                match answers::ask(desk, &chart, &targets)? {
                    true => return Ok(()),
                    false => continue,
                }
            }
            let reply = desk.link.play(&targets.join(","), "");
            match desk.accepted(reply)? {
                None => {}
                Some(reply) if desk.rival == Rival::Spoken => {
                    return shots::suffer(desk, &chart, reply.fields());
                }
                Some(reply) => return self.tell(desk, seat, reply.fields()),
            }
        }
    }

    fn sensible_moves(&self, desk: &mut Desk) -> Flow<Option<String>> {
        Ok(Chart::read(desk)?.open_squares(desk.seat().other()))
    }

    fn tell(&self, desk: &mut Desk, seat: Seat, played: &Fields) -> Flow {
        shots::tell(desk, seat, played)
    }

    fn close(&self, desk: &mut Desk, ending: Ending) -> Flow {
        draw(desk, true)?;
        let won = ending.winner == Some(desk.seat());
        let cause = match (ending.reason, won) {
            _ if ending.winner.is_none() => "The game is a draw.",
            (Reason::FleetSunk, true) => "You have sunk the whole enemy fleet.",
            (Reason::FleetSunk, false) => "Your opponent has sunk your whole fleet.",
            (Reason::Time, true) => "Your opponent has run out of time.",
            (Reason::Time, false) => "You have run out of time.",
            (_, true) => "Your opponent forfeits the game.",
            (_, false) => "You forfeit the game.",
        };
        desk.console.paragraph(match won {
            true => vec![format!("Congratulations! {cause}")],
            false => vec![desk.console.screen.tinted("GAME OVER", Tint::Red), cause.to_owned()],
        })?;
        desk.notes.pledge.clone().map_or(Ok(()), |pledge| fair::swap_proofs(desk, &pledge))
    }
}

fn draw(desk: &mut Desk, reveal: bool) -> Flow {
    let board = desk.board(reveal)?;
    desk.console.paragraph(board)?;
    desk.show_news()
}

/// Takes the player's seat, and gives the seat that starts.
fn ask_seats(desk: &mut Desk) -> Flow<Seat> {
    loop {
        desk.console.say("")?;
        let question = "Will you play as Player (1) or as Player (2)?";
        desk.notes.seat = desk.console.ask_until(question, read_seat)?;
        desk.console.say("")?;
        let read = |entry: &str| (!is_any(entry, &["undo"])).then(|| read_seat(entry)).transpose();
        let question = "Which player will take the first turn (1/2)?";
        if let Some(first) = desk.console.ask_until(question, read)? {
            return Ok(first);
        }
    }
}
