//! What is said of Stratego: the rules, each move, and the ending.

use crate::dialogue::Flow;
use crate::dialogue::desk::Desk;
use crate::dialogue::text::{entry, fill, list, map};
use crate::game::{Ending, Fields, Reason, Seat, Tint, Value};
use crate::terminal::Screen;

pub(super) fn is_small(view: &Fields) -> bool {
    list(view, "columns").len() == 5
}

fn colour(seat: Seat) -> &'static str {
    ["RED", "BLUE"][seat.index()]
}

/// A side's name, in its colour.
pub(super) fn side(screen: Screen, seat: Seat) -> String {
    screen.tinted(colour(seat), [Tint::Red, Tint::Blue][seat.index()])
}

/// `Major (4)`, since sets number the ranks both ways.
pub(super) fn rank(view: &Fields, symbol: &str) -> String {
    match entry(view, "ranks", symbol).and_then(Value::as_text) {
        Some(name) => format!("{name} ({symbol})"),
        None => "piece".to_owned(),
    }
}

/// The rank on a square, as far as the view has it.
pub(super) fn rank_on(view: &Fields, square: &str) -> String {
    let piece = entry(view, "pieces", square).and_then(Value::as_text);
    rank(view, piece.and_then(|piece| piece.get(1..)).unwrap_or_default())
}

pub(super) fn print_rules(desk: &mut Desk) -> Flow {
    let (view, keys, screen) = (desk.view()?, desk.rules()?, desk.console.screen);
    let [own, enemy] = [desk.seat(), desk.seat().other()].map(|seat| side(screen, seat));
    let goal = format!("You are {own}. Capture the flag of {enemy}, whose pieces all show as X.");
    desk.console.paragraph([goal])?;
    let rules = rules(&view, &keys);
    let bullet = |rule: &String| fill(["-"].into_iter().chain(rule.split(' ')), "  ");
    desk.console.paragraph(rules.iter().flat_map(bullet))?;
    desk.console.paragraph(legend(&view))?;
    desk.console.paragraph([
        "Name a piece's square and then its new one, or both on one line.",
        "QQ gives up the game, and help lists what else you can type, such as hint.",
    ])
}

fn rules(view: &Fields, keys: &Fields) -> Vec<String> {
    let (small, solo) = (is_small(view), view.text("variant") == Some("solo"));
    let limit = |key| keys.text(key).filter(|&number| number != "0");
    let said = |applies: bool, rule: &str| applies.then(|| rule.to_owned());
    let spy_beats = if small { "a 1 or a 2" } else { "the Marshal" };
    let rules = [
        said(true, "Pieces step up, down, left or right, one square. Bombs and flags never move."),
        said(!small, "A scout slides any distance in a line. No piece may enter a lake (~)."),
        said(
            true,
            "Move onto an enemy to strike it. The lower number wins, and equal pieces are both removed.",
        ),
        said(true, "A bomb blows up any attacker but a miner, who defuses it."),
        Some(format!(
            "The spy wins when it attacks {spy_beats}, and loses to any number otherwise."
        )),
        said(solo, "BLUE never moves. You lose when you have no move left."),
        said(!solo, "A side that has no move left loses."),
        limit("two-squares").map(|turns| {
            format!("A piece may go to and fro between two squares for at most {turns} turns.")
        }),
        said(
            keys.text("chase") == Some("yes"),
            "A side that keeps chasing may not repeat a position.",
        ),
        limit("max-quiet")
            .map(|moves| format!("After {moves} moves without a strike it is a draw.")),
        limit("max-plies").map(|moves| format!("After {moves} moves in all it is a draw.")),
    ];
    rules.into_iter().flatten().collect()
}

/// Every symbol with its name.
fn legend(view: &Fields) -> Vec<String> {
    let cells: Vec<_> =
        map(view, "ranks").map(|(symbol, name)| format!("{symbol} {name:<13}")).collect();
    cells.chunks(4).map(|row| format!("  {}", row.concat().trim_end())).collect()
}

/// Obeys `pieces`.
pub(super) fn print_pieces(desk: &mut Desk, view: &Fields) -> Flow {
    let counted = |count: String, ranks: &str| match ranks.split_once('-') {
        Some((best, worst)) => format!("{count} ranked {best} to {worst}"),
        None => format!("{count} {}", rank(view, ranks)),
    };
    desk.console.paragraph(legend(view))?;
    let army = map(view, "army").map(|(ranks, count)| counted(count.to_string(), ranks));
    let mut lines = listing("Each army:", army.collect());
    for (seat, mark) in Seat::BOTH.into_iter().zip(["r", "b"]) {
        let captured = list(view, "captured");
        let lost = map(view, "ranks").filter_map(|(symbol, _)| {
            let count = captured.iter().filter(|&&piece| piece == [mark, symbol].concat()).count();
            (count > 0).then(|| counted(count.to_string(), symbol))
        });
        lines.extend(listing(&format!("{} has lost:", colour(seat)), lost.collect()));
    }
    desk.console.paragraph(lines)?;
    desk.console.say("")
}

fn listing(title: &str, items: Vec<String>) -> Vec<String> {
    let items = if items.is_empty() { "nothing".to_owned() } else { items.join(",\n") };
    fill(format!("{title}\n{items}.").lines(), "  ")
}

/// A move of `seat` in words, from the fields of its reply. An own move needs the view before it.
pub(super) fn story(screen: Screen, view: &Fields, seat: Seat, played: &Fields) -> Vec<String> {
    let field = |name| played.text(name).unwrap_or_default();
    let (from, to) = field("move").split_once('-').unwrap_or_default();
    let [mover, other] = [seat, seat.other()].map(|seat| side(screen, seat));
    if field("result") == "move" {
        let own = view.get("seat") == Some(&seat.into());
        let piece = if own { rank_on(view, from) } else { "piece".to_owned() };
        return vec![format!("{mover}'s {piece} moves from {from} to {to}.")];
    }
    let attacker = format!("{mover}'s {}", rank(view, field("attacker")));
    let defender = format!("{other}'s {}", rank(view, field("defender")));
    let outcome = match (field("result"), field("defender")) {
        ("win", "B") => format!("{attacker} defuses {defender}."),
        ("loss", "B") => format!("{attacker} is blown up by {defender}."),
        ("loss", _) => format!("{attacker} is captured by {defender}."),
        ("tie", _) => format!("{attacker} and {defender} are equal: both fall."),
        _ => format!("{attacker} captures {defender}."),
    };
    vec![format!("{attacker} moves from {from} to {to}, and strikes."), outcome]
}

/// Who won, and why, as it is told to `seat`.
pub(super) fn verdict(screen: Screen, seat: Seat, ending: Ending) -> String {
    let Some(won) = ending.winner else {
        return match ending.reason {
            Reason::NoMoves => "Neither side can move: the game is a draw.".to_owned(),
            _ => "The game has reached its limit, and is a draw.".to_owned(),
        };
    };
    let [winner, loser] = [won, won.other()].map(|seat| side(screen, seat));
    let cause = match ending.reason {
        Reason::Flag => format!("{winner} has captured the flag, and wins."),
        Reason::NoMoves => format!("{loser} has no move left, so {winner} wins."),
        Reason::Time => format!("{loser} has run out of time, so {winner} wins."),
        _ => format!("{loser} gives up, so {winner} wins by forfeit."),
    };
    format!("{} {cause}", if won == seat { "Congratulations!" } else { "Game over." })
}
