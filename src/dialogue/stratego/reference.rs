//! What `rules` and `pieces` print.

use super::narration::{piece_name, side_name};
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::wrap;
use crate::game::{Numbering, Seat};
use crate::stratego::{Rank, Rules, Variant, colour};

pub(super) fn print_rules(context: &Context<Rules>) -> Flow {
    let (console, view, numbering) =
        (&context.console, context.view()?, context.metadata.numbering);
    let [own, enemy] =
        [view.seat(), view.seat().other()].map(|seat| side_name(console.screen, seat));
    let goal = format!("You are {own}. Capture the flag of {enemy}, whose pieces all show as X.");
    console.paragraph([goal])?;
    let bullet = |rule: &String| wrap(["-"].into_iter().chain(rule.split(' ')), "  ");
    console.paragraph(summary(view.rules(), numbering).iter().flat_map(bullet))?;
    console.paragraph(legend(view.rules().variant(), numbering))?;
    console.paragraph([
        "Name a piece's square and then its new one, or both on one line.",
        "QQ gives up the game, and help lists what else you can type, such as hint.",
    ])
}

pub(super) fn print_pieces(context: &Context<Rules>) -> Flow {
    let (console, view, numbering) =
        (&context.console, context.view()?, context.metadata.numbering);
    let variant = view.rules().variant();
    console.paragraph(legend(variant, numbering))?;
    let army = variant.army().iter().map(|group| {
        let (count, mut ranks) = (group.count(), group.ranks());
        match (ranks.next(), ranks.next_back()) {
            (Some(best), Some(worst)) => {
                format!("{count} ranked {} to {}", best.symbol(numbering), worst.symbol(numbering))
            }
            (only, _) => format!("{count} {}", piece_name(only, numbering)),
        }
    });
    let mut lines = list("Each army:", army.collect());
    for seat in Seat::BOTH {
        let lost = variant.ranks().filter_map(|rank| {
            let count = view.captured(seat).filter(|&captured| captured == rank).count();
            (count > 0).then(|| format!("{count} {}", piece_name(rank, numbering)))
        });
        // A position need not tell the ranks that were lost before it.
        let army: usize = variant.army().iter().map(|group| group.count()).sum();
        let unknown = army.saturating_sub(view.pieces(seat).count() + view.captured(seat).count());
        let lost = lost.chain((unknown > 0).then(|| format!("{unknown} of unknown rank")));
        lines.extend(list(&format!("{} has lost:", colour(seat)), lost.collect()));
    }
    console.paragraph(lines)?;
    console.say("")
}

/// A sentence for each rule that is in force.
fn summary(rules: &Rules, numbering: Numbering) -> Vec<String> {
    let (small, solo) = (rules.variant().is_small(), rules.variant() == Variant::Solo);
    let (turns, quiet, plies) = (rules.two_squares(), rules.max_quiet(), rules.max_plies());
    let [marshal, general] = [Rank::Marshal, Rank::General].map(|rank| rank.symbol(numbering));
    let spy_beats = if small { &format!("a {marshal} or a {general}") } else { "the Marshal" };
    let better = if numbering == Numbering::Modern { "higher" } else { "lower" };
    let sentences: [(bool, &str); _] = [
        (true, "Pieces step up, down, left or right, one square. Bombs and flags never move."),
        (!small, "A scout slides any distance in a line. No piece may enter a lake (~)."),
        (
            true,
            &format!(
                "Move onto an enemy to strike it. The {better} number wins, and equal pieces are both removed."
            ),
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
fn legend(variant: Variant, numbering: Numbering) -> Vec<String> {
    let width = Rank::Marshal.symbol(numbering).len();
    let cell = |rank: Rank| format!("{:>width$} {:<13}", rank.symbol(numbering), rank.name());
    let cells: Vec<_> = variant.ranks().map(cell).collect();
    cells.chunks(4).map(|row| format!("  {}", row.concat().trim_end())).collect()
}

fn list(title: &str, items: Vec<String>) -> Vec<String> {
    let items = if items.is_empty() { "nothing".to_owned() } else { items.join(",\n") };
    wrap(format!("{title}\n{items}.").lines(), "  ")
}
