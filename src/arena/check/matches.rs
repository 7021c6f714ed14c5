//! The bot level: short matches, played by the same code as real ones.

use super::case::{Check, ComplianceLevel, SpecSection};
use super::harness::{CheckFailure, EngineUnderTest, Harness};
use crate::arena::engine_config::EngineConfig;
use crate::arena::game_config::GameConfig;
use crate::arena::referee::Referee;
use crate::arena::schedule::Schedule;
use crate::game::{Result, Seed};
use crate::session::Catalog;

/// Enough for any game of Sea Battle, and for much to happen in Stratego.
const LONG_GAME: usize = 200;
const SHORT_GAME: usize = 6;

/// Both limits, for an engine that heeds only one.
const FAST_LIMITS: &str = "movetime=10 nodes=10";

pub(super) fn checks(catalog: &Catalog, mut games: Vec<GameConfig>) -> Result<Vec<Check>> {
    if games.is_empty() {
        for about in catalog.games() {
            for (variant, _) in about.variants {
                games.push(GameConfig::of_variant(catalog, about.name, variant)?);
            }
        }
    }
    let mut checks = Vec::new();
    for variants in games.chunk_by(|one, next| one.new.game == next.new.game) {
        checks.extend(variants.iter().map(|config| two_games(config, "", FAST_LIMITS, LONG_GAME)));
        for (condition, keys) in
            [(" with a dealt setup", "style=dealt movetime=10"), (" on a clock", "clock=0.5+0.01")]
        {
            checks.push(two_games(&variants[0], condition, keys, SHORT_GAME));
        }
    }
    checks.push(Check {
        level: ComplianceLevel::Bot,
        title: "quit is answered, and ends the program".to_owned(),
        section: SpecSection::BOT,
        game: None,
        test: Box::new(|tested| {
            let mut harness = Harness::start_as_bot(tested)?;
            harness.ask("quit", "ok")?;
            harness.expect_exit()
        }),
    });
    Ok(checks)
}

fn two_games(config: &GameConfig, condition: &str, keys: &'static str, plies: usize) -> Check {
    let (game, variant) = (&config.new.game, config.variant);
    let mut cut_short = config.clone();
    cut_short.max_plies = plies;
    Check {
        level: ComplianceLevel::Bot,
        title: format!("it plays {game} variant={variant} from both seats{condition}"),
        section: SpecSection::BOT,
        game: Some(game.clone()),
        test: Box::new(move |tested| play(tested, &cut_short, keys)),
    }
}

fn play(tested: &EngineUnderTest, config: &GameConfig, keys: &str) -> Result<(), CheckFailure> {
    // With the default timeout, the grace is that of a match.
    let timeout = tested.timeout.as_millis();
    let timeouts = format!("timeout={timeout} grace={}", timeout / 10);
    let engines = vec![
        EngineConfig::parse(keys, &timeouts)?.with_program(tested.program.clone()),
        EngineConfig::parse("level=random", "")?,
    ];
    let schedule = Schedule::new(config.clone(), engines, 2, Seed(1))?;
    let mut referee = Referee::new(&schedule, &tested.stop, None)?;
    for scheduled in (0..).map_while(|at| schedule.game(at)) {
        let (description, exchange) = match referee.play(scheduled) {
            Err(error) => (error.to_string(), referee.engines[0].kill()),
            Ok(game) => match game.and_then(|game| game.violations.into_iter().next()) {
                Some(first) => (format!("the engine {}", first.description), first.exchange),
                None => continue,
            },
        };
        return Err(CheckFailure { description, exchange: exchange.unwrap_or_default() });
    }
    Ok(())
}
