//! Checking a diagram, and making the public state that a game starts from.

use super::diagram::Diagram;
use super::findings::{Damage, Findings};
use super::fleet::{Ship, ShipCode};
use super::occupancy::Occupancy;
use super::public_state::PublicState;
use super::rules::{Names, Rules};
use super::solver::{self, Evidence};
use super::sunk::Sunk;
use crate::game::{Bitboard, Code, Error, Result, Search, Seat, Square, SquareIndex};

fn contradiction(message: String) -> Error {
    Code::Contradiction.because(message)
}

impl Diagram {
    /// The state for `seat`, which has the ships `own`. Only a referee has the `enemy`'s too.
    pub(super) fn state(
        &self,
        seat: Seat,
        own: &Occupancy,
        enemy: Option<&Occupancy>,
    ) -> Result<PublicState> {
        let (rules, mut tracking) = (&self.rules, self.tracking()?);
        let primary = self.primary()?;
        check_against(rules, &primary, own).map_err(|error| error.at("primary"))?;
        match enemy {
            Some(ships) => {
                check_against(rules, &tracking, ships)?;
                match self.sunk.is_empty() {
                    true => announce_sinks(rules, &mut tracking, ships),
                    false => self.check_sunk(&tracking, ships)?,
                }
            }
            None => solver::check(&Evidence::of(rules, tracking.clone()))?,
        }
        let mut opening = [announced(rules, primary.damage.fired, own), tracking.sorted()];
        opening.rotate_left(seat.index());
        let waits = enemy.is_some() || rules.solo();
        let turn = self.turn.unwrap_or(if waits { rules.first() } else { seat });
        checked(PublicState::at(rules.clone(), opening, turn))
    }

    /// Ships on which the opponent's shots give what `primary` shows: those `dealt`, if they do.
    pub(super) fn fitting_ships(&self, dealt: Occupancy, search: &Search) -> Result<Occupancy> {
        let mut findings = self.primary()?;
        if check_against(&self.rules, &findings, &dealt).is_ok() {
            return Ok(dealt);
        }
        findings.damage.fired |= findings.damage.hits;
        let silent = self.rules.clone().with_sinks(false);
        let evidence = Evidence::of(&silent, findings);
        solver::check(&evidence)?;
        let too_tight = || Code::Busy.because("no fleet that fits was found: send setup first");
        Ok(Occupancy::new(&silent, solver::any_layout(&evidence, search).ok_or_else(too_tight)?))
    }

    fn locate(&self, squares: impl IntoIterator<Item = Square>) -> Result<Bitboard> {
        let located = squares.into_iter().map(|square| self.rules.grid().locate(square));
        located.collect::<Result<_>>().map_err(|error| error.recoded(Code::BadArgument))
    }

    fn damage(&self, hits: Bitboard, misses: Bitboard) -> Result<Damage> {
        if let Some(square) = (hits & misses).first() {
            let square = self.rules.grid().named(square);
            return Err(contradiction(format!("{square} is given as both a hit and a miss")));
        }
        Ok(Damage { fired: hits | misses, hits, sinks: Bitboard::EMPTY })
    }

    fn ship(&self, code: ShipCode) -> Result<Ship> {
        let fleet = self.rules.fleet();
        let message = || format!("there is no ship {code}: the fleet is {fleet}");
        fleet.get(code).ok_or_else(|| Code::BadArgument.because(message()))
    }

    /// The opponent's shots, and the seat's own ships as further hits that name them.
    fn primary(&self) -> Result<Findings> {
        let hits = self.locate(self.enemy_hits.iter().copied())?;
        let damage = self.damage(hits, self.locate(self.enemy_misses.iter().copied())?)?;
        let mut findings = Findings { damage, ..Findings::default() };
        for (&square, &code) in &self.own_ships {
            let square = self.locate([square])?;
            findings.name(code, square);
            findings.damage.hits |= square;
        }
        Ok(findings)
    }

    fn tracking(&self) -> Result<Findings> {
        let hits = self.locate(self.hits.keys().copied())?;
        let damage = self.damage(hits, self.locate(self.misses.iter().copied())?)?;
        let mut findings = Findings { damage, ..Findings::default() };
        for (&square, code) in self.hits.iter().filter_map(|(at, code)| Some((at, (*code)?))) {
            findings.name(self.ship(code)?.code, self.locate([square])?);
        }
        let (mut taken, fleet) = (Bitboard::EMPTY, self.rules.fleet().ships());
        for (earlier, &sunk) in self.sunk.iter().enumerate() {
            let place = |error: Error| error.at(format_args!("sunk {sunk}"));
            taken |= self.add_sunk(sunk, taken, &mut findings).map_err(place)?;
            let is_alike = |code| sunk.code().is_none_or(|own| Some(own) == code);
            let had = fleet.iter().filter(|ship| is_alike(Some(ship.code))).count();
            let gone = self.sunk[..=earlier].iter().filter(|it| is_alike(it.code())).count();
            if gone > had || earlier == fleet.len() {
                let ship = sunk.code().map_or("ship".to_owned(), ShipCode::described);
                let message = format!("one {ship} too many: the fleet is {}", self.rules.fleet());
                return Err(place(contradiction(message)));
            }
        }
        Ok(findings)
    }

    /// Gives the squares that the ship is known to have. Other sunk ships have those `taken`.
    fn add_sunk(&self, sunk: Sunk, taken: Bitboard, findings: &mut Findings) -> Result<Bitboard> {
        if !self.rules.sinks() {
            let message = "with sinks=no the shooter is told of no ship that sinks: leave it out";
            return Err(Code::BadArgument.because(message));
        }
        let squares = self.locate(sunk.check_straight()?.squares())?;
        let code = sunk.code().or_else(|| squares.into_iter().find_map(|at| findings.code_at(at)));
        let ship = code.map(|code| self.ship(code)).transpose()?;
        let name = |square| self.rules.grid().named(square);
        if let Some(square) = (squares - findings.damage.hits).first() {
            return Err(contradiction(format!("{} is not among the hits", name(square))));
        }
        if let Some(square) = (squares & taken).first() {
            return Err(contradiction(format!("another sunk ship lies on {}", name(square))));
        }
        let other_code =
            |at| findings.code_at(at).filter(|&it| ship.is_some_and(|own| own.code != it));
        if let Some((square, other)) =
            squares.into_iter().find_map(|at| Some((at, other_code(at)?)))
        {
            return Err(contradiction(format!(
                "hits has the {} on {}",
                other.described(),
                name(square)
            )));
        }
        if let Sunk::Between(..) = sunk {
            let (fleet, length) = (self.rules.fleet(), squares.len());
            let mut ships = fleet.ships().iter().filter(|&&it| ship.is_none_or(|ship| ship == it));
            if !ships.any(|ship| ship.length == length) {
                let ship = code.map_or("ship".to_owned(), ShipCode::described);
                let message = format!("no {ship} has {length} squares: the fleet is {fleet}");
                return Err(contradiction(message));
            }
            findings.located.push(squares);
        }
        match squares.first() {
            Some(first) => {
                findings.damage.sinks |= first.bit();
                code.into_iter().for_each(|code| findings.name(code, squares));
            }
            None => findings.unplaced.extend(sunk.code()),
        }
        Ok(squares)
    }

    /// Fails unless `sunk` lists exactly those of the enemy's ships that are wholly hit.
    fn check_sunk(&self, findings: &Findings, ships: &Occupancy) -> Result<()> {
        let mut wrecks: Vec<_> = wrecks(&self.rules, ships, findings.damage).collect();
        let mut entries = self.sunk.clone();
        // An entry without a place takes whichever ship the others leave.
        entries.sort_by_key(|sunk| matches!(sunk, Sunk::Somewhere(_)));
        for sunk in entries {
            let given = self.locate(sunk.squares())?;
            let found = wrecks.iter().position(|&(code, squares)| match sunk {
                Sunk::Between(..) => squares == given,
                Sunk::On(..) => squares.intersects(given),
                Sunk::Somewhere(own) => code == own,
            });
            let refusal = || contradiction(format!("sunk {sunk}: the setup has no such sunk ship"));
            wrecks.remove(found.ok_or_else(refusal)?);
        }
        match wrecks.first().and_then(|&(code, squares)| Some((code, squares.first()?))) {
            Some((code, square)) => Err(contradiction(format!(
                "the {} on {} is wholly hit, so it belongs in sunk",
                code.described(),
                self.rules.grid().named(square)
            ))),
            None => Ok(()),
        }
    }
}

/// The code and squares of each ship that is wholly hit.
fn wrecks(
    rules: &Rules,
    ships: &Occupancy,
    damage: Damage,
) -> impl Iterator<Item = (ShipCode, Bitboard)> {
    let coded =
        rules.fleet().ships().iter().map(|ship| ship.code).zip(ships.ships().iter().copied());
    coded.filter(move |&(_, squares)| (squares - damage.fired).is_empty())
}

/// Fails unless these ships give every mark.
fn check_against(rules: &Rules, findings: &Findings, ships: &Occupancy) -> Result<()> {
    let Damage { fired, hits, .. } = findings.damage;
    let code_on = |square| ships.ship_on(square).map(|ship| rules.fleet().ships()[ship].code);
    let refuse = |square: SquareIndex, given: &str| {
        let real =
            code_on(square).map_or("no ship".to_owned(), |it| format!("the {}", it.described()));
        let square = rules.grid().named(square);
        Err(contradiction(format!("{square} is given as {given}, but the setup has {real} there")))
    };
    for square in fired | hits {
        match (findings.code_at(square), code_on(square)) {
            (Some(named), real) if Some(named) != real => {
                return refuse(square, &named.described());
            }
            (_, None) if hits.contains(square) => return refuse(square, "a hit"),
            (_, Some(_)) if !hits.contains(square) => return refuse(square, "a miss"),
            _ => {}
        }
    }
    Ok(())
}

/// Adds what a shooter would have heard of each sunk ship, had it fired in reading order.
fn announce_sinks(rules: &Rules, findings: &mut Findings, ships: &Occupancy) {
    for (code, squares) in wrecks(rules, ships, findings.damage).filter(|_| rules.sinks()) {
        match rules.names() {
            Names::Never => {
                findings.damage.sinks |= squares.into_iter().last().into_iter().collect()
            }
            _ => findings.unplaced.push(code),
        }
    }
}

/// What the opponent knows after these shots.
pub(super) fn announced(rules: &Rules, fired: Bitboard, ships: &Occupancy) -> Findings {
    let damage = Damage { fired, hits: fired & ships.occupied(), sinks: Bitboard::EMPTY };
    let mut findings = Findings { damage, ..Findings::default() };
    announce_sinks(rules, &mut findings, ships);
    findings.sorted()
}

/// Fails if the seats cannot have come to stand so.
fn checked(state: PublicState) -> Result<PublicState> {
    let (rules, first) = (&state.rules, state.rules.first());
    let solo =
        |fault: String| contradiction(format!("with solo=yes only seat {first} fires, {fault}"));
    match state.damage(first).fired.first().map(|square| rules.grid().named(square)) {
        Some(square) if rules.solo() => {
            Err(solo(format!("so the other has not fired at {square}")))
        }
        _ if rules.solo() && state.turn() != first => Err(solo(format!("so turn must be {first}"))),
        _ if Seat::BOTH.into_iter().all(|seat| state.afloat(seat) == 0) => {
            Err(contradiction("both fleets are sunk, but a game ends with the first".to_owned()))
        }
        _ => Ok(state),
    }
}
