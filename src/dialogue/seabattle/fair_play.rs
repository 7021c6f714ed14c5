//! `--fair`: a commitment scheme with codes that are short enough to read aloud.
//!
//! A pledge is the start of the protocol's commitment. A proof opens it: the salt and the fleet.

use super::base32;
use crate::dialogue::commands::UndoScope;
use crate::dialogue::context::Context;
use crate::dialogue::flow::Flow;
use crate::dialogue::prompter::Prompter;
use crate::dialogue::text::is_any;
use crate::game::{Code, Game, Purpose, Seat};
use crate::seabattle::{Answer, Layout, Placement, Rules, View};
use crate::session::{FairPlay, Salt, commitment_hash};

/// Finding two fleets with one pledge takes about 2^44 hashes.
const PLEDGE_BYTES: usize = 11;

/// Testing a guess at the fleet against a pledge takes up to 2^56 hashes.
const SALT_BYTES: usize = 7;

/// Set in a ship's byte when it runs down. The other bits are its first square.
const DOWN: u8 = 0x80;

/// Locks the fleet, and takes down the opponent's pledge.
pub(super) fn exchange_pledges(context: &mut Context<Rules>) -> Flow {
    let random = context.game.seed.derive(Purpose::Part, context.seat() as u64, 0);
    let salt = read_salt(&random.0.to_be_bytes()[..SALT_BYTES]);
    context.game.commit(None, Some(salt), salt)?;
    let own = pledge_of(context.view()?, salt);
    context
        .console
        .paragraph(["This pledge binds your fleet and gives none of it away. Read it out:"])?;
    context.console.paragraph([format!("    {own}"), String::new()])?;
    let help = [("3MBK-KJNY-...", "the 20 characters that your opponent reads out")];
    let theirs = context.ask_until("Ask Opponent For Pledge:", &help, |entry| {
        let pledge = base32::encode(&base32::decode(entry, PLEDGE_BYTES)?);
        if pledge == own { Err("That is your own pledge.".to_owned()) } else { Ok(pledge) }
    })?;
    context.metadata.pledge = Some(theirs);
    context.setup_is_locked = true;
    Ok(())
}

/// Opens the player's pledge, and checks the opponent's answers against the opponent's.
pub(super) fn exchange_proofs(context: &mut Context<Rules>, pledge: &str) -> Flow {
    let own = write_proof(context.view()?, context.game.reveal(None)?.salt);
    context
        .console
        .paragraph(["This proof shows your fleet, now that the game is over. Read it out:"])?;
    context.console.paragraph([format!("    {}", base32::encode(&own)), String::new()])?;
    let proof = loop {
        let entry = context.ask("Ask Opponent For Proof:", UndoScope::LastTurn)?;
        if is_any(&entry, &["skip"]) {
            return context.console.say("Your opponent's answers stay unchecked.");
        }
        match base32::decode(&entry, own.len()) {
            Ok(proof) if proof == own => context.console.say("That is your own proof.")?,
            Ok(proof) => break proof,
            Err(reason) => context.console.say(reason + " If you get none, type skip.")?,
        }
    };
    let opened = read_proof(context.view()?.rules(), context.seat().other(), &proof);
    let Some((enemy, _)) = opened.filter(|(enemy, salt)| pledge_of(enemy, *salt) == pledge) else {
        let verdict = "NOT FAIR: that is not the fleet that your opponent pledged.";
        return context.console.paragraph([verdict]);
    };
    context.console.paragraph(["OPPONENT'S FLEET"])?;
    context.console.draw(&enemy.primary().picture())?;
    let checked = context.game.check_history(context.seat(), enemy.layout().clone(), &write_answer);
    context.console.paragraph([match checked {
        Ok(()) => "Fair play: this is the pledged fleet, and every answer was true.".to_owned(),
        Err(error) if error.code() == Code::Contradiction => {
            format!("NOT FAIR: the first false answer was at {error}.")
        }
        Err(error) => return Err(error.into()),
    }])
}

fn read_salt(bytes: &[u8]) -> Salt {
    Salt(bytes.iter().fold(0, |salt, &byte| salt << 8 | u128::from(byte)))
}

fn pledge_of(side: &View, salt: Salt) -> String {
    let layout = side.rules().write_layout(side.seat(), side.layout());
    base32::encode(&commitment_hash(salt, &layout)[..PLEDGE_BYTES])
}

/// The salt, and a byte for each ship in the fleet's order. Ships of one code are in reading order.
fn write_proof(side: &View, salt: Salt) -> Vec<u8> {
    let (rules, mut placements) = (side.rules(), side.layout().placements().to_vec());
    let ships = rules.fleet().ships().iter().filter_map(|&ship| {
        let at = placements.iter().position(|placement| placement.ship() == ship)?;
        let [first, last] = placements.remove(at).ends();
        let direction = if first.number() == last.number() { 0 } else { DOWN };
        Some(rules.grid().find(first)?.index() as u8 | direction)
    });
    salt.0.to_be_bytes().into_iter().skip(size_of::<u128>() - SALT_BYTES).chain(ships).collect()
}

/// The side of `seat` before the first shot, and its salt, if `proof` holds a legal fleet.
fn read_proof(rules: &Rules, seat: Seat, proof: &[u8]) -> Option<(View, Salt)> {
    let (salt, ships) = proof.split_at_checked(SALT_BYTES)?;
    let placements = rules.fleet().ships().iter().zip(ships).map(|(&ship, byte)| {
        let first = rules.squares().nth(usize::from(byte & !DOWN))?;
        if byte & DOWN == 0 { Placement::across(ship, first) } else { Placement::down(ship, first) }
    });
    let layout = Layout::new(placements.collect::<Option<Vec<_>>>()?).ok()?;
    Some((View::new(rules, seat, &layout).ok()?, read_salt(salt)))
}

/// `miss`, `sink C`, or for a salvo `hit,sink -,C`.
fn write_answer(answer: &Answer) -> String {
    let outcomes = answer.outcomes().iter();
    let kinds: Vec<_> = outcomes.clone().map(|outcome| outcome.kind().to_string()).collect();
    if outcomes.clone().all(|outcome| outcome.ship().is_none()) {
        return kinds.join(",");
    }
    let ships = outcomes.map(|outcome| outcome.ship().map_or('-', |code| code.letter()));
    format!("{} {}", kinds.join(","), ships.map(String::from).collect::<Vec<_>>().join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_has_the_ships_in_the_order_of_the_fleet() {
        let rules: Rules = "size=4x4 fleet=P2,C3,P2".parse().unwrap();
        let layout = "C:A1-A3,P:C4-D4,P:B1-C1".parse().unwrap();
        let side = View::new(&rules, Seat::Two, &layout).unwrap();
        let proof = write_proof(&side, Salt(0x0102));
        assert_eq!(proof, [0, 0, 0, 0, 0, 1, 2, 1, DOWN, 14]);
        assert_eq!(read_proof(&rules, Seat::Two, &proof), Some((side, Salt(0x0102))));
    }

    #[test]
    fn a_proof_of_an_illegal_fleet_is_not_read() {
        let rules: Rules = "size=4x4 fleet=P2,P2".parse().unwrap();
        for ships in [[0, 1], [0, 3], [0, 16], [0, 12 | DOWN]] {
            let proof = [&[0; SALT_BYTES][..], &ships].concat();
            assert_eq!(read_proof(&rules, Seat::One, &proof), None, "{ships:?}");
        }
    }
}
