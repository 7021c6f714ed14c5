//! What `rules` and `pieces` print.

use super::narration::{piece_name, side_name};
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::text::wrap;
use crate::game::{Numbering, Salience, Seat};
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

/// A sentence for each rule of play that is in force, in the symbols of the board.
fn summary(rules: &Rules, numbering: Numbering) -> Vec<String> {
    let [marshal, general] = [Rank::Marshal, Rank::General].map(|rank| rank.symbol(numbering));
    let small = rules.variant().is_small();
    let spy_beats = if small { &format!("a {marshal} or a {general}") } else { "the Marshal" };
    let better = if numbering == Numbering::Modern { "higher number" } else { "lower number" };
    let clauses = rules.rulebook().clauses.into_iter().filter(|it| it.salience != Salience::Absent);
    let in_symbols = clauses.filter_map(|clause| match clause.topic {
        "goal" | "setup" | "free" => None,
        "scout" => Some(clause.text.replace("a lake", "a lake (~)")),
        "strike" => Some(clause.text.replace("stronger piece", better)),
        "spy" => Some(format!(
            "The spy wins when it attacks {spy_beats}, and loses to any number otherwise."
        )),
        _ => Some(clause.text),
    });
    in_symbols.collect()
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
