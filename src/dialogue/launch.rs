//! From the flags to a running game: a new one, a saved one, or one at a server's table.

use super::console::Console;
use super::context::{Context, Mode};
use super::flow::{Flow, Interrupt, PlayError, usage_error};
use super::game_loop::{self, Dialogue};
use super::games::{GameKind, open_game};
use super::menu;
use super::options::Options;
use super::prompter::Prompter;
use super::remote::{Table, take_seat};
use super::save::{Metadata, SaveFile, SavedGame, resume_command};
use super::seabattle::advise;
use super::text::shell_path;
use crate::game::{Code, Seat};
use crate::protocol::Opponent;
use crate::session::Session;
use crate::{seabattle, stratego};

/// Where a game comes from.
enum Source {
    New,
    /// With the path of its file, as a shell would take it.
    Saved(Box<dyn Session>, Metadata, String),
    Table(Box<Table>, Metadata),
}

/// Plays one game and any rematches, until that is over or the player leaves.
pub(crate) fn run(mut options: Options) -> Result<(), PlayError> {
    let mut console = Console::open().map_err(PlayError::Terminal)?;
    let mut outcome = launch(&mut console, &mut options);
    while let Err(Interrupt::Rematch(token)) = outcome {
        // The file keeps the game that is over.
        (options.table.rejoin, options.resume, options.save) = (Some(token), None, None);
        outcome = console.say("").and_then(|()| launch(&mut console, &mut options));
    }
    if matches!(&outcome, Err(Interrupt::Error(PlayError::Game(error))) if error.code() == Code::NotFound)
    {
        // There is no seat to return to.
        *console.exit_message() = None;
    }
    let printed = console.print_exit_message();
    match outcome {
        Err(Interrupt::Error(error)) => Err(error),
        _ => printed.map_err(PlayError::Terminal),
    }
}

fn launch(console: &mut Console, options: &mut Options) -> Flow {
    let saved = options.resume.as_deref().map(SavedGame::read).transpose()?;
    let save_file =
        SaveFile::from_options(console, options)?.or_else(|| saved.as_ref()?.save_file(options));
    if options.advise && saved.is_none() {
        options.game.get_or_insert_with(|| GameKind::SeaBattle.name().to_owned());
    }
    let (kind, source) = match (options.connect.clone(), saved) {
        (Some(address), saved) => connect(console, &address, options, saved)?,
        (None, Some(saved)) => resume(saved, options)?,
        (None, None) => (choose_game(console, options)?, Source::New),
    };
    let was_advised = matches!(&source, Source::Saved(_, known, _) if known.advised.is_some());
    match kind {
        GameKind::SeaBattle if options.advise || was_advised => {
            advise(Context { save_file, ..advised_game(console, options, source)? })
        }
        GameKind::Stratego if options.advise => {
            Err(usage_error("--advise is for Sea Battle: in Stratego, type hint"))
        }
        GameKind::SeaBattle => play::<seabattle::Rules>(console, options, source, save_file),
        GameKind::Stratego => play::<stratego::Rules>(console, options, source, save_file),
    }
}

fn choose_game(console: &mut Console, options: &mut Options) -> Flow<GameKind> {
    let kind = match &options.game {
        Some(name) => GameKind::find(name)?,
        None => {
            let kind = menu::choose_game(console, options)?;
            menu::choose_opponent(console, options)?;
            console.say("")?;
            kind
        }
    };
    if options.opponent == Some(Opponent::Human) {
        kind.require_two_player_variant(options)?;
    }
    Ok(kind)
}

fn resume(saved: SavedGame, options: &Options) -> Flow<(GameKind, Source)> {
    let (path, metadata) = (saved.path.display(), saved.metadata.unwrap_or_default());
    if let Some(credentials) = &metadata.credentials {
        let command = resume_command(&saved.path, Some(credentials));
        return Err(usage_error(format!("{path} is a game at a table: run {command}")));
    }
    if options.fair && metadata.pledge.is_none() {
        return Err(usage_error(format!("the game in {path} was begun without --fair")));
    }
    let session = open_game(&path.to_string(), &saved.bytes)?;
    let kind = GameKind::find(&session.names().game)?;
    if let Some(asked) = &options.game
        && GameKind::find(asked)? != kind
    {
        return Err(usage_error(format!("{path} holds a game of {}, not {asked}", kind.name())));
    }
    Ok((kind, Source::Saved(session, metadata.overridden_by(options), shell_path(&saved.path))))
}

fn connect(
    console: &mut Console,
    address: &str,
    options: &mut Options,
    saved: Option<SavedGame>,
) -> Flow<(GameKind, Source)> {
    let metadata = match saved {
        None => Metadata::default(),
        Some(SavedGame { metadata: Some(known), .. }) if known.credentials.is_some() => known,
        Some(SavedGame { path, .. }) => {
            let message = format!("{} is not from a table: leave out --connect", path.display());
            return Err(usage_error(message));
        }
    };
    let metadata = metadata.overridden_by(options);
    let token = options.table.rejoin.clone().or(metadata.credentials.map(|known| known.token));
    let mut table = take_seat(console, address, options, token)?;
    if options.table.cancel {
        console.say(table.cancel()?)?;
        return Err(Interrupt::Quit);
    }
    let credentials = Some(table.credentials().clone());
    let metadata = Metadata { seat: table.seat(), credentials, ..metadata };
    Ok((GameKind::find(table.game_name())?, Source::Table(Box::new(table), metadata)))
}

fn play<G: Dialogue>(
    console: &mut Console,
    options: &Options,
    source: Source,
    save_file: Option<SaveFile>,
) -> Flow {
    game_loop::run(match source {
        Source::New => {
            let mut context = G::begin(console, options)?;
            context.save_file = context.save_file.or(save_file);
            context
        }
        Source::Saved(session, metadata, path) => {
            let mut context = Context { save_file, ..reopen(console, session, metadata, &path)? };
            G::print_title(&context)?;
            if context.game.ending().is_none() {
                G::finish_setup(&mut context)?;
            }
            context
        }
        Source::Table(table, metadata) => sit_down(console, options, table, metadata, save_file)?,
    })
}

/// The game whose rules and shots the adviser starts from.
fn advised_game<'a>(
    console: &'a mut Console,
    options: &Options,
    source: Source,
) -> Flow<Context<'a, seabattle::Rules>> {
    match source {
        Source::Saved(session, metadata, path) => reopen(console, session, metadata, &path),
        _ => Context::deal(console, options, Mode::Relayed, Seat::One, options.game_keys(&[])),
    }
}

fn reopen<'a, G: Dialogue>(
    console: &'a mut Console,
    session: Box<dyn Session>,
    mut metadata: Metadata,
    path: &str,
) -> Flow<Context<'a, G>> {
    let game = session.into_game::<G>()?;
    let mode = game.seat_held().map_or(Mode::Engine, |_| Mode::Relayed);
    metadata.seat = game.seat_held().unwrap_or(metadata.seat);
    let state = if game.ending().is_some() { "is over" } else { "goes on" };
    let mut context = Context::new(console, game, mode, metadata);
    context.messages.push(format!("The game in {path} {state}."));
    Ok(context)
}

/// Introduces a table, and returns when its game has started.
fn sit_down<'a, G: Dialogue>(
    console: &'a mut Console,
    options: &Options,
    mut table: Box<Table>,
    metadata: Metadata,
    save_file: Option<SaveFile>,
) -> Flow<Context<'a, G>> {
    let (rejoin, introduction) = (table.credentials().rejoin_command(), table.introduction());
    *console.exit_message() = Some(format!("Your seat is kept. To return to it:\n  {rejoin}"));
    let (needs_setup, game) = (table.needs_setup(), table.fetch_game()?);
    let mut context =
        Context { save_file, ..Context::new(console, game, Mode::Online(table), metadata) };
    context.save()?;
    G::print_title(&context)?;
    context.console.paragraph(introduction)?;
    context
        .console
        .say(format!("If this program is closed, return to your seat with:\n  {rejoin}"))?;
    match get_ready(&mut context, options, needs_setup) {
        // The other player can resign even now.
        Ok(()) | Err(Interrupt::Redraw) => Ok(context),
        Err(other) => Err(other),
    }
}

fn get_ready<G: Dialogue>(context: &mut Context<G>, options: &Options, needs_setup: bool) -> Flow {
    if needs_setup {
        let given = options.setup().map(|setup| context.set_up(setup));
        if given.transpose()? != Some(true) {
            G::edit_setup(context)?;
        }
        context.save()?;
        while let Mode::Online(table) = &mut context.mode
            && let refused @ Err(_) = table.ready()
        {
            context.accept(refused)?;
            context.ask_line(
                "Press Enter to try again:",
                &[("Enter", "say again that you are ready")],
            )?;
        }
    }
    while let Mode::Online(table) = &mut context.mode {
        table.wait_for_start()?;
        if table.has_started() {
            break;
        }
        match context.put_question() {
            Ok(()) | Err(Interrupt::Redraw) => {}
            Err(other) => return Err(other),
        }
    }
    Ok(())
}
