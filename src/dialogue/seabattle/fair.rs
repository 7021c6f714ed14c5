//! `--fair`: a pledge that binds each fleet before the game, and a proof that opens it after.
//!
//! A pledge is the start of the protocol's commitment. A proof is the salt and the fleet.

use super::chart::{Chart, grids};
use super::code;
use crate::dialogue::Flow;
use crate::dialogue::desk::{Desk, Stage};
use crate::dialogue::text::is_any;
use crate::game::{Code, Fields, Purpose, Seed, SquareIndex};
use crate::protocol::Engine;
use crate::session::Salt;

/// Finding two fleets with one pledge takes about 2^44 hashes.
const PLEDGE_BYTES: usize = 11;

/// Testing a guess at the fleet against a pledge takes up to 2^56 hashes.
const SALT_BYTES: usize = 7;

/// Set in a ship's byte when it runs down. The other bits are its first square.
const DOWN: u8 = 0x80;

/// Locks the fleet, and takes down the opponent's pledge. `started` is the reply to `new`.
pub(super) fn swap_pledges(desk: &mut Desk, started: &Fields) -> Flow {
    let seed = Seed(started.text("seed").and_then(|seed| seed.parse().ok()).unwrap_or_default());
    let drawn = seed.derive(Purpose::Part, desk.seat() as u64, 0).0.to_be_bytes();
    let committed = desk.send(&format!("commit salt={}", salt_of(&drawn[..SALT_BYTES])))?;
    let own = pledge_of(committed.fields().text("commitment").unwrap_or_default());
    desk.console
        .paragraph(["This pledge binds your fleet and gives none of it away. Read it out:"])?;
    desk.console.paragraph([format!("    {own}"), String::new()])?;
    let theirs = desk.console.ask_until("Ask Opponent For Pledge:", |entry| {
        let pledge = code::write(&code::read(entry, PLEDGE_BYTES)?);
        if pledge == own { Err("That is your own pledge.".to_owned()) } else { Ok(pledge) }
    })?;
    desk.notes.pledge = Some(theirs);
    desk.setup_is_fixed = true;
    Ok(())
}

/// Opens the player's pledge, and holds the opponent's answers against the opponent's.
pub(super) fn swap_proofs(desk: &mut Desk, pledge: &str) -> Flow {
    let chart = Chart::read(desk)?;
    let own = write_proof(&chart, desk.send("reveal")?.fields());
    desk.console
        .paragraph(["This proof shows your fleet, now that the game is over. Read it out:"])?;
    desk.console.paragraph([format!("    {own}"), String::new()])?;
    let proof = loop {
        let entry = desk.ask("Ask Opponent For Proof:", Stage::Settled)?;
        if is_any(&entry, &["skip"]) {
            return desk.console.say("Your opponent's answers stay unchecked.");
        }
        match code::read(&entry, SALT_BYTES + chart.fleet().len()) {
            Ok(bytes) if code::write(&bytes) == own => {
                desk.console.say("That is your own proof.")?
            }
            Ok(bytes) => break bytes,
            Err(complaint) => desk.console.say(complaint + " If you get none, type skip.")?,
        }
    };
    let Some((keys, board)) = open(&chart, &proof, pledge) else {
        return desk
            .console
            .paragraph(["NOT FAIR: that is not the fleet that your opponent pledged."]);
    };
    desk.console.paragraph(["OPPONENT'S FLEET"])?;
    desk.console.paragraph(grids(&board)[0])?;
    let verdict = match desk.link.send(&format!("verify {keys}")) {
        Ok(_) => "Fair play: this is the pledged fleet, and every answer was true.".to_owned(),
        Err(error) if error.code() == Code::Contradiction => {
            let fault = error.message().replace("result=", "").replace("ship=", "");
            format!("NOT FAIR: the first false answer was at {fault}.")
        }
        Err(error) => return Err(error.into()),
    };
    desk.console.paragraph([verdict])
}

fn salt_of(bytes: &[u8]) -> Salt {
    Salt(bytes.iter().fold(0, |salt, &byte| salt << 8 | u128::from(byte)))
}

fn pledge_of(commitment: &str) -> String {
    let byte = |at: usize| u8::from_str_radix(commitment.get(2 * at..2 * at + 2)?, 16).ok();
    code::write(&(0..PLEDGE_BYTES).filter_map(byte).collect::<Vec<_>>())
}

/// The code for a reply to `reveal`.
fn write_proof(chart: &Chart, revealed: &Fields) -> String {
    let salt = revealed.text("salt").and_then(|salt| salt.parse().ok()).unwrap_or(Salt(0));
    let ships = revealed.text("layout").unwrap_or_default().split(',').filter_map(|ship| {
        let mut ends = ship.split([':', '-']).skip(1).filter_map(|end| chart.grid.read(end).ok());
        let first = ends.next()?;
        let down = ends.any(|last| chart.grid.row(last) != chart.grid.row(first));
        Some(first.index() as u8 | if down { DOWN } else { 0 })
    });
    let salt = salt.0.to_be_bytes().into_iter().skip(size_of::<u128>() - SALT_BYTES);
    code::write(&salt.chain(ships).collect::<Vec<_>>())
}

/// The keys of `verify` and a board with the fleet, if `proof` is a legal fleet with this pledge.
fn open(chart: &Chart, proof: &[u8], pledge: &str) -> Option<(String, Vec<String>)> {
    let (salt, ships) = proof.split_at_checked(SALT_BYTES)?;
    let (salt, fleet) = (salt_of(salt), chart.fleet());
    let berths = fleet.iter().zip(ships).map(|(&ship, byte)| {
        chart.berth(ship, SquareIndex::new(usize::from(byte & !DOWN)), byte & DOWN != 0)
    });
    let layout = berths.collect::<Option<Vec<_>>>()?.join(",");
    let mut engine = Engine::new();
    engine.send(&chart.trial(&fleet)).ok()?;
    engine.send(&format!("setup layout={layout}")).ok()?;
    let committed = engine.send(&format!("commit salt={salt}")).ok()?;
    let commitment =
        committed.fields().text("commitment").filter(|&full| pledge_of(full) == pledge)?;
    let keys = format!("commitment={commitment} layout={layout} salt={salt}");
    Some((keys, engine.send("board").ok()?.body))
}
