//! `--advise`: names the shots of someone who plays on paper or in another app.
//!
//! What is entered goes on a [`Sheet`], and the game is replayed from that. A sheet that cannot be
//! true is kept, since the slip may be in any entry, until another entry or `undo` mends it.

mod advice;
mod marks;
mod report;
mod sheet;

use std::mem;

use self::report::{Entry, Report};
use self::sheet::Sheet;
use crate::dialogue::context::{Context, Mode};
use crate::dialogue::flow::Flow;
use crate::dialogue::games::new_game;
use crate::dialogue::grid::Pasted;
use crate::dialogue::prompter::Prompter;
use crate::dialogue::save::Metadata;
use crate::dialogue::text::{sentence, wrap};
use crate::game::{Error, Game, Result, Seat, Square, Topic};
use crate::seabattle::{Rules, Shots};
use crate::session::GameState;

const INTRODUCTION: [&str; 2] = [
    "Fire where the engine says, and type the answer: miss, hit or sunk.",
    "Half way through a game? Paste the grid, or type help.",
];

const HELP: &[Topic] = &[
    ("miss, hit", "the answer to the shot; m and h will do"),
    ("sunk", "or s; with the ship if you know it: sunk cruiser"),
    ("D4 hit", "a shot somewhere else, or a new answer for an earlier one"),
    ("hits C3 C4", "the board so far, in any order; also: misses A1 B2"),
    ("sunk H8-H9", "a sunk ship, by its ends or by any one square"),
    ("--/X##--", "paste a grid: - no shot, / or o miss, X hit, # sunk"),
    ("clear D4", "no shot was fired there; clear all empties the board"),
    ("undo", "take back the last entry"),
    ("shots 3", "how many squares a salvo has from now on"),
    ("board", "draw the board again"),
];

const HOW_TO_MEND: &str = "\
Nothing is lost. Type undo, correct any square (D4 miss), or add a ship
that has sunk (sunk B2-D2).";

struct Adviser<'a> {
    /// Its game is that of the last sheet that could be true.
    context: Context<'a, Rules>,
    /// The game before any shot.
    blank: GameState<Rules>,
    sheet: Sheet,
    /// Each earlier sheet, with the targets that it had.
    undo_stack: Vec<(Sheet, Vec<Square>)>,
    /// Why the sheet cannot be true.
    contradiction: Option<Error>,
    /// The squares whose answers are awaited, in order.
    targets: Vec<Square>,
}

/// Advises the player of `context` from where that game stands, until the player leaves.
pub(in crate::dialogue) fn advise(mut context: Context<Rules>) -> Flow {
    let (view, blank) = (context.view()?, solitaire(&context.game)?);
    let salvo = context.metadata.advised.unwrap_or(match view.rules().shots() {
        Shots::Fixed(shots) => shots,
        Shots::Afloat => view.afloat(view.seat()).max(1),
    });
    let sheet = Sheet::of(view, &blank.game);
    context.metadata = Metadata { advised: Some(salvo), ..Metadata::default() };
    (context.game, context.mode) = (blank.clone(), Mode::Relayed);
    INTRODUCTION.iter().try_for_each(|line| context.console.say(line))?;
    if salvo > 1 {
        context
            .console
            .say(format!("When your salvo gets smaller, say so: shots {}", salvo - 1))?;
    }
    let targets = Vec::new();
    let undo_stack = sheet.earlier().map(|sheet| (sheet, Vec::new())).collect();
    let mut adviser = Adviser { context, blank, sheet, undo_stack, contradiction: None, targets };
    adviser.replay()?;
    adviser.show()?;
    while adviser.take_entry()? {}
    Ok(())
}

/// A new game of the same fleet, in which only seat 1 fires. A salvo is answered shot by shot, so
/// it is played as single shots, and may have any size.
fn solitaire(game: &GameState<Rules>) -> Result<GameState<Rules>> {
    let rules = game.game.clone().with_solo(true).with_repeat(false);
    let fields = rules.with_shots(Shots::Fixed(1))?.rule_fields();
    let mut keys: Vec<_> = fields.iter().map(|(key, value)| (key, value.to_string())).collect();
    keys.extend([
        ("variant", game.variant.to_owned()),
        ("seat", Seat::One.to_string()),
        ("seed", game.seed.0.to_string()),
    ]);
    let keys = keys.into_iter().map(|(key, value)| (key, Some(value))).collect();
    new_game(Rules::ABOUT.name, keys)?.into_game()
}

impl Adviser<'_> {
    /// Reads one entry, and acts on it. False when the player has finished.
    fn take_entry(&mut self) -> Flow<bool> {
        let is_won = self.contradiction.is_none() && self.context.game.ending().is_some();
        let answers = if self.blank.game.sinks() { "miss, hit or sunk" } else { "miss or hit" };
        let prompt = match self.targets.first() {
            Some(target) => format!("Answer for {target} ({answers}):"),
            None if is_won => "Enter to leave, or a correction:".to_owned(),
            None => "Correction:".to_owned(),
        };
        let entry = self.context.ask_lines(&prompt, HELP)?;
        match entry.to_lowercase().as_str() {
            "" if is_won && self.targets.is_empty() => return Ok(false),
            "qq" => return Ok(false),
            "undo" => self.undo()?,
            "board" | "odds" | "hint" => self.show()?,
            "clear all" => self.enter(Sheet::new(&self.blank.game), &[])?,
            text => match text.strip_prefix("shots").filter(|rest| !rest.contains('\n')) {
                Some(count) => self.set_salvo(count.trim_matches([' ', '=']))?,
                None => self.take_shots(&entry)?,
            },
        }
        Ok(true)
    }

    fn take_shots(&mut self, entry: &str) -> Flow {
        let rules = &self.blank.game.clone();
        let reason = match Entry::read(rules, entry, &self.targets) {
            Ok(Entry::Targets(targets)) => {
                self.targets = targets;
                return Ok(());
            }
            Ok(Entry::Reports(reports, remarks)) => {
                self.context.messages.extend(remarks);
                return self.take_reports(&reports);
            }
            Err(reason) => reason,
        };
        match marks::shape(rules).read(&mut self.context, entry)? {
            Pasted::Grid(symbols) => match marks::read(rules, &symbols) {
                Ok(board) => self.enter(self.sheet.redrawn(board), &[]),
                Err(reason) => self.say(&reason),
            },
            Pasted::Refused(reason) => self.say(&reason),
            Pasted::NoGrid => self.say(&reason),
        }
    }

    fn take_reports(&mut self, reports: &[Report]) -> Flow {
        let squares: Vec<Square> = reports.iter().flat_map(Report::squares).collect();
        let are_awaited = squares.iter().all(|square| self.targets.contains(square));
        let mut sheet = self.sheet.clone();
        for report in reports {
            report.enter_on(&mut sheet, are_awaited || reports.len() == 1);
        }
        let awaited = self.targets.iter().copied().filter(|it| !squares.contains(it));
        self.enter(sheet, &awaited.filter(|_| are_awaited).collect::<Vec<_>>())
    }

    /// Goes on with `sheet`. New advice waits until the rest of a salvo has been answered.
    fn enter(&mut self, sheet: Sheet, rest: &[Square]) -> Flow {
        if sheet != self.sheet {
            self.undo_stack.push((mem::replace(&mut self.sheet, sheet), self.targets.clone()));
            self.replay()?;
        }
        self.targets = rest.to_vec();
        let is_settled = self.contradiction.is_some() || self.context.game.ending().is_some();
        if rest.is_empty() || is_settled { self.show() } else { self.context.show_messages() }
    }

    fn undo(&mut self) -> Flow {
        let Some(earlier) = self.undo_stack.pop() else {
            return self.say("There is no entry to take back yet.");
        };
        (self.sheet, self.targets) = earlier;
        self.replay()?;
        self.context.messages.push("The entry has been taken back.".to_owned());
        self.show()
    }

    fn set_salvo(&mut self, count: &str) -> Flow {
        let most = self.blank.game.squares().count();
        let Some(count) = count.parse().ok().filter(|count| (1..=most).contains(count)) else {
            return self.say(&format!("Give a number from 1 to {most}, as in: shots 3"));
        };
        self.context.metadata.advised = Some(count);
        self.context.save()?;
        self.targets.clear();
        self.show()
    }

    /// Brings the game, and its file, up to the sheet.
    fn replay(&mut self) -> Flow {
        let replayed = self.sheet.replay(&self.blank);
        self.contradiction = replayed.map(|game| self.context.game = game).err();
        self.context.save()
    }

    fn show(&mut self) -> Flow {
        let Some(error) = &self.contradiction else {
            let salvo = self.context.metadata.advised.unwrap_or(1);
            // A salvo has been fired as a whole, so what is left of it still awaits its answers.
            if salvo == 1 {
                self.targets.clear();
            }
            return advice::show(&mut self.context, salvo, &mut self.targets);
        };
        self.targets.clear();
        let console = &self.context.console;
        console.draw(&marks::picture(&self.sheet.board(), |_| None))?;
        console.paragraph(self.context.messages.drain(..))?;
        console.paragraph(wrap(
            format!("That cannot all be true. {}", sentence(error)).split(' '),
            "",
        ))?;
        console.say(HOW_TO_MEND)?;
        if self.context.save_file.is_some() {
            console.say("Until then, the file keeps the last board that could be true.")?;
        }
        console.say("")
    }

    fn say(&self, text: &str) -> Flow {
        wrap(text.split(' '), "").iter().try_for_each(|line| self.context.console.say(line))
    }
}
