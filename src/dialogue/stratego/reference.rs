//! What `rules` and `pieces` print.

use super::narration::{piece_name, side_name};
use crate::dialogue::console::Console;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::wrap;
use crate::game::Seat;
use crate::stratego::{Rules, Variant, View, colour};

pub(super) fn print_rules(console: &Console, view: &View) -> Flow {
    let [own, enemy] =
        [view.seat(), view.seat().other()].map(|seat| side_name(console.screen, seat));
    let goal = format!("You are {own}. Capture the flag of {enemy}, whose pieces all show as X.");
    console.paragraph([goal])?;
    let bullet = |rule: &String| wrap(["-"].into_iter().chain(rule.split(' ')), "  ");
    console.paragraph(summary(view.rules()).iter().flat_map(bullet))?;
    console.paragraph(legend(view.rules().variant()))?;
    console.paragraph([
        "Name a piece's square and then its new one, or both on one line.",
        "QQ gives up the game, and help lists what else you can type, such as hint.",
    ])
}

pub(super) fn print_pieces(console: &Console, view: &View) -> Flow {
    let variant = view.rules().variant();
    console.paragraph(legend(variant))?;
    let army = variant.army().iter().map(|group| {
        let (count, mut ranks) = (group.count(), group.ranks());
        match (ranks.next(), ranks.next_back()) {
            (Some(best), Some(worst)) => format!("{count} ranked {best} to {worst}"),
            (only, _) => format!("{count} {}", piece_name(only)),
        }
    });
    let mut lines = list("Each army:", army.collect());
    for seat in Seat::BOTH {
        let lost = variant.ranks().filter_map(|rank| {
            let count = view.captured(seat).filter(|&captured| captured == rank).count();
            (count > 0).then(|| format!("{count} {}", piece_name(rank)))
        });
        lines.extend(list(&format!("{} has lost:", colour(seat)), lost.collect()));
    }
    console.paragraph(lines)?;
    console.say("")
}

/// A sentence for each rule that is in force.
fn summary(rules: &Rules) -> Vec<String> {
    let (small, solo) = (rules.variant().is_small(), rules.variant() == Variant::Solo);
    let (turns, quiet, plies) = (rules.two_squares(), rules.max_quiet(), rules.max_plies());
    let spy_beats = if small { "a 1 or a 2" } else { "the Marshal" };
    let sentences: [(bool, &str); _] = [
        (true, "Pieces step up, down, left or right, one square. Bombs and flags never move."),
        (!small, "A scout slides any distance in a line. No piece may enter a lake (~)."),
        (
            true,
            "Move onto an enemy to strike it. The lower number wins, and equal pieces are both removed.",
        ),
        (true, "A bomb blows up any attacker but a miner, who defuses it."),
        (
            true,
            &format!(
                "The spy wins when it attacks {spy_beats}, and loses to any number otherwise."
            ),
        ),
        (solo, "BLUE never moves. You lose when you have no move left."),
        (!solo, "A side that has no move left loses."),
        (
            turns > 0,
            &format!("A piece may go to and fro between two squares for at most {turns} turns."),
        ),
        (rules.chase(), "A side that keeps chasing may not repeat a position."),
        (quiet > 0, &format!("After {quiet} moves without a strike it is a draw.")),
        (plies > 0, &format!("After {plies} moves in all it is a draw.")),
    ];
    sentences.iter().filter(|(applies, _)| *applies).map(|&(_, text)| text.to_owned()).collect()
}

/// Every symbol with its name.
fn legend(variant: Variant) -> Vec<String> {
    let cells: Vec<_> = variant.ranks().map(|rank| format!("{rank} {:<13}", rank.name())).collect();
    cells.chunks(4).map(|row| format!("  {}", row.concat().trim_end())).collect()
}

fn list(title: &str, items: Vec<String>) -> Vec<String> {
    let items = if items.is_empty() { "nothing".to_owned() } else { items.join(",\n") };
    wrap(format!("{title}\n{items}.").lines(), "  ")
}
