//! The bot level: short matches, played by the same code as real ones.

use super::probe::Probe;
use super::{Candidate, Check, Finding, Rule, Tier};
use crate::arena::players::player;
use crate::arena::referee::{self, Side};
use crate::arena::{Entrant, Plan, Rules};
use crate::game::{Result, Seat, Seed};
use crate::session::Catalog;

pub(super) const DRIVING: Rule = Rule { page: "bots.md", heading: "How a match drives an engine" };

/// Enough for any game of Sea Battle, and for much to happen in Stratego.
const LONG_GAME: usize = 200;
const SHORT_GAME: usize = 6;

/// Both limits, for an engine that heeds only one.
const HURRIED: &str = "movetime=10 nodes=10";

pub(super) fn checks(catalog: &Catalog, mut games: Vec<Rules>) -> Result<Vec<Check>> {
    if games.is_empty() {
        for about in catalog.games() {
            for (variant, _) in about.variants {
                games.push(Rules::parse(catalog, &format!("{} variant={variant}", about.name))?);
            }
        }
    }
    let mut checks = Vec::new();
    for variants in games.chunk_by(|one, next| one.new.game == next.new.game) {
        checks.extend(variants.iter().map(|rules| two_games(rules, "", HURRIED, LONG_GAME)));
        for (manner, keys) in
            [(" with a dealt setup", "style=dealt movetime=10"), (" on a clock", "clock=0.5+0.01")]
        {
            checks.push(two_games(&variants[0], manner, keys, SHORT_GAME));
        }
    }
    checks.push(Check {
        tier: Tier::Bot,
        claim: "quit is answered, and ends the program".to_owned(),
        rule: DRIVING,
        game: None,
        trial: Box::new(|candidate| {
            let mut probe = Probe::start(candidate)?;
            probe.ask("quit", "ok")?;
            probe.expect_exit()
        }),
    });
    Ok(checks)
}

fn two_games(rules: &Rules, manner: &str, keys: &'static str, plies: usize) -> Check {
    let (game, variant) = (&rules.new.game, rules.new.variant.as_deref().unwrap_or_default());
    let mut cut_short = rules.clone();
    cut_short.most_plies = plies;
    Check {
        tier: Tier::Bot,
        claim: format!("it plays {game} variant={variant} from both seats{manner}"),
        rule: DRIVING,
        game: Some(game.clone()),
        trial: Box::new(move |candidate| play(candidate, &cut_short, keys)),
    }
}

fn play(candidate: &Candidate, rules: &Rules, keys: &str) -> Result<(), Finding> {
    // With the default timeout, the grace is that of a match.
    let timeout = candidate.timeout.as_millis();
    let patience = format!("timeout={timeout} grace={}", timeout / 10);
    let tested = Entrant::parse(keys, &patience)?.running(candidate.program.clone());
    let entrants = vec![tested, Entrant::parse("level=random", "")?];
    let plan = Plan::new(rules.clone(), entrants, 2, Seed(1))?;
    let mut tested = player(&plan.entrants[0], &candidate.stop, None)?;
    let mut rival = player(&plan.entrants[1], &candidate.stop, None)?;
    for fixture in (0..).map_while(|at| plan.fixture(at)) {
        let mut sides = [
            Side { entrant: &plan.entrants[0], player: tested.as_mut() },
            Side { entrant: &plan.entrants[1], player: rival.as_mut() },
        ];
        if fixture.first_sits == Seat::Two {
            sides.reverse();
        }
        let (deed, exchange) = match referee::play(rules, fixture, sides) {
            Err(error) => (error.to_string(), tested.expel()),
            Ok(played) => match played.and_then(|played| played.fouls.into_iter().next()) {
                Some(foul) => (format!("the engine {}", foul.deed), foul.exchange),
                None => continue,
            },
        };
        return Err(Finding { deed, exchange: exchange.unwrap_or_default() });
    }
    Ok(())
}
