//! Turns a typed request into a typed reply, or into a job that will give one.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::job::{Snapshot, Task};
use super::options::Options;
use super::{Analysis, Host, Job, JobOutput, Reply, Request, System, Upload, help};
use crate::game::{Code, Error, Fields, Level, MAX_PERFT, Result, Seed, Stop, shown};
use crate::session::{
    Autoplay, Catalog, CommitReply, Inspection, Limits, MovesReply, NewGame, Salt, Session, Setup,
};

/// One game and one set of options, driven by requests. A request that fails changes nothing.
///
/// ```
/// use fogline::Engine;
///
/// let mut engine = Engine::new();
/// engine.send("new seabattle variant=classic seat=1")?;
/// let reply = engine.send("move E5 result=miss")?;
/// assert_eq!(reply.fields().number("turn"), Some(2));
/// # Ok::<(), fogline::Error>(())
/// ```
///
/// Or with typed [`Request`]s:
///
/// ```
/// use fogline::{Autoplay, Engine, NewGame, Request, State};
///
/// let mut engine = Engine::new();
/// engine.execute(Request::New(NewGame::new("stratego")))?;
/// let reply = engine.execute(Request::Auto(Autoplay::new(1)))?;
/// assert!(matches!(reply.state(), Some(State::Playing { ply: 1, .. })));
/// # Ok::<(), fogline::Error>(())
/// ```
pub struct Engine {
    catalog: Arc<Catalog>,
    host: Arc<dyn Host>,
    options: Options,
    session: Option<Box<dyn Session>>,
    /// Counts changes of the game.
    revision: u64,
    /// The revision that the last analysis is of, until `stop` or `quit`.
    analysed: Option<u64>,
    /// The parts so far of a file that is being sent.
    upload: Option<Box<Upload>>,
}

/// What is left to do for a request that has been started.
pub(crate) enum Step {
    Done(Reply),
    /// Run it anywhere, and pass its output to [`Engine::finish`].
    Job(Job),
    /// Reply `ok`, and run it in the background.
    Analysis(Analysis),
}

/// Without the setups, which are secret.
impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("options", &self.options)
            .field("state", &self.session.as_ref().map(|session| session.state()))
            .finish_non_exhaustive()
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine for Sea Battle and Stratego, with no game started.
    pub fn new() -> Self {
        Self::with_catalog(Catalog::default())
    }

    /// An engine for other games too.
    pub fn with_catalog(catalog: Catalog) -> Self {
        Self::hosted(Arc::new(catalog), Arc::new(System::default()))
    }

    pub(crate) fn hosted(catalog: Arc<Catalog>, host: Arc<dyn Host>) -> Self {
        Self {
            catalog,
            host,
            options: Options::default(),
            session: None,
            revision: 0,
            analysed: None,
            upload: None,
        }
    }

    /// The same, but a request that opens a file is `denied`: for a program that passes on others' lines.
    ///
    /// ```
    /// let refusal = fogline::Engine::new().without_files().send("load notes.txt").unwrap_err();
    /// assert_eq!(refusal.code(), fogline::Code::Denied);
    /// ```
    #[must_use]
    pub fn without_files(self) -> Self {
        Self { host: Arc::new(System::without_files()), ..self }
    }

    /// Parses one line of the protocol, with or without its ending, and carries it out. A blank or
    /// comment-only line does nothing, and gets an empty reply.
    ///
    /// A line can name any file, unless the engine is [without files](Self::without_files).
    pub fn send(&mut self, line: &str) -> Result<Reply> {
        Request::from_line(line)?.map_or(Ok(Reply::default()), |request| self.execute(request))
    }

    /// Carries out a request, and returns when it is done. `analyze` needs [`Self::execute_with`].
    pub fn execute(&mut self, request: Request) -> Result<Reply> {
        if let Request::Analyze(_) = request {
            let message = "nothing would read or stop this analysis: use execute_with, or go";
            return Err(Code::Unsupported.because(message));
        }
        self.execute_with(request, &Stop::default(), |_| {})
    }

    /// Like [`Self::execute`], but another thread can end a search by raising `stop`, and `info`
    /// gets the progress of an analysis. An analysis without limits runs until it is stopped or
    /// has no more to find.
    pub fn execute_with(
        &mut self,
        request: Request,
        stop: &Stop,
        mut info: impl FnMut(Fields),
    ) -> Result<Reply> {
        match self.start(request)? {
            Step::Done(reply) => Ok(reply),
            Step::Job(job) => self.finish(job.run(stop)),
            Step::Analysis(analysis) => {
                analysis.run(stop, &mut info);
                Ok(Reply::default())
            }
        }
    }

    pub(crate) fn start(&mut self, request: Request) -> Result<Step> {
        let none = Limits::default;
        let reply = match request {
            Request::Go(limits) if self.is_random(&limits) => self.random_choice(limits)?,
            Request::Go(limits) => return self.job(Task::Go, limits),
            Request::Auto(Autoplay { plies: 0, .. }) => {
                return Err(Code::BadArgument.because("plies must be 1 or more"));
            }
            Request::Perft(depth) if depth > MAX_PERFT => {
                return Err(Code::BadArgument.because(format!("perft's N is at most {MAX_PERFT}")));
            }
            Request::Auto(Autoplay { plies, limits }) => {
                return self.job(Task::Auto(plies), limits);
            }
            Request::Amend(amendment) => return self.job(Task::Amend(amendment), none()),
            Request::Odds(inquiry) => return self.job(Task::Odds(inquiry.seat), none()),
            Request::Count(inquiry) => return self.job(Task::Count(inquiry.seat), none()),
            Request::Sample(sampling) => return self.job(Task::Sample(sampling), none()),
            Request::Perft(depth) => return self.job(Task::Perft(depth), none()),
            Request::Review(scope, limits) => return self.job(Task::Review(scope), limits),
            Request::Analyze(limits) => {
                // Whatever would make the search fail must fail now, before the `ok`.
                self.random_choice(limits.clone())?;
                self.analysed = Some(self.revision);
                return Ok(Step::Analysis(Analysis { snapshot: self.snapshot(limits)?, id: None }));
            }
            Request::Stop | Request::Quit => {
                self.cancel_analysis();
                Reply::default()
            }

            Request::IsReady => Reply::default(),
            Request::Hello => help::hello(&self.catalog, self.host.has_tables()),
            Request::Help(topic) => {
                help::help(&self.catalog, self.host.has_tables(), topic.as_deref())?
            }
            Request::Games(only) => help::games(&self.catalog, only.as_ref())?,
            Request::Rules(new) => help::rules(&self.catalog, &new)?,
            Request::Options => self.options.describe(),
            Request::Set(settings) => {
                self.options.apply(&settings);
                Reply::default()
            }

            Request::New(new) => self.new_game(&new)?,
            Request::Load(path) => {
                self.load(&path.display().to_string(), &self.host.read(&path)?, None)?
            }
            Request::Upload(part) => self.receive(part)?,
            Request::Setup(seat, Setup::Report) => {
                Reply::of(&self.session_mut()?.setup(seat, &Setup::Report)?)
            }
            Request::Setup(seat, setup) => {
                Reply::of(&self.change(|game| game.setup(seat, &setup))?)
            }
            Request::SetPosition(seat, keys) => {
                self.change_state(|game| game.set_position(seat, &keys))?
            }
            Request::Move(play) => {
                self.change(|game| game.play(&play))?;
                let session = self.session()?;
                Reply::stating(session.last_move_fields(), session.state())
            }
            Request::Undo(undo) => self.change_state(|game| game.undo(undo))?,
            Request::Resign(seat) => self.change_state(|game| game.resign(seat))?,
            Request::End(ending) => self.change_state(|game| game.end(ending))?,

            Request::Status => self.with_state(Fields::new())?,
            Request::Moves(filter) => {
                let moves = self.session()?.moves(filter.from.as_deref())?;
                Reply::of(&MovesReply { moves })
            }
            Request::Position(query) => {
                let keys = self.session()?.position(&query)?;
                let pairs = keys.iter().map(|(key, value)| (key.to_owned(), value.to_owned()));
                pairs.collect::<Fields>().into()
            }
            Request::View(viewer) => self.view(&Inspection { viewer, ..Inspection::default() })?,
            Request::Inspect(inspection) => self.view(&inspection)?,
            Request::Board(drawing) => {
                let picture = self.session()?.board(&drawing)?;
                Reply::new(picture.render(self.options.color), Fields::new())
            }
            Request::Record(seat) => Reply::new(self.session()?.record(seat)?, Fields::new()),
            Request::Save(path, seat) => {
                self.host.replace(&path, &(self.session()?.record(seat)?.join("\n") + "\n"))?;
                Reply::default()
            }

            Request::Commit(seat, salt) => {
                let fresh = Salt(self.host.entropy()?);
                let commitment = self.session_mut()?.commit(seat, salt, fresh)?;
                Reply::of(&CommitReply { commitment })
            }
            Request::Reveal(seat) => Reply::of(&self.session()?.reveal(seat)?),
            Request::Verify(seat, proof) => {
                self.session()?.verify(seat, &proof)?;
                Reply::default()
            }

            Request::Table(_) => {
                let message = "tables are at a server: start fogline serve, and connect to it";
                return Err(Code::Unsupported.because(message));
            }
        };
        Ok(Step::Done(reply))
    }

    /// Applies the output of the last job. No request may come between the two.
    pub(crate) fn finish(&mut self, output: JobOutput) -> Result<Reply> {
        if let Some(session) = output.changed {
            self.replace_session(session);
        }
        output.reply
    }

    #[cfg(feature = "cli")]
    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    #[cfg(feature = "cli")]
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the last analysis may go on: it ends at `stop`, `quit`, or a change of the game.
    #[cfg(feature = "cli")]
    pub(crate) fn wants_analysis(&self) -> bool {
        self.analysed == Some(self.revision)
    }

    pub(crate) fn cancel_analysis(&mut self) {
        self.analysed = None;
    }

    pub(crate) fn session(&self) -> Result<&dyn Session> {
        self.session.as_deref().ok_or_else(|| no_game(&self.catalog))
    }

    /// An engine with these options, and another game.
    #[cfg(feature = "server")]
    pub(crate) fn with_game(&self, session: Box<dyn Session>) -> Self {
        Self { options: self.options, session: Some(session), ..self.without_game() }
    }

    #[cfg(feature = "server")]
    pub(crate) fn game_length(&self) -> Option<crate::session::Length> {
        self.session.as_ref().map(|session| session.length())
    }

    /// The bytes so far of a file that is being sent.
    #[cfg(feature = "server")]
    pub(crate) fn uploaded(&self) -> usize {
        self.upload.as_ref().map_or(0, |upload| upload.data.capacity())
    }

    pub(super) fn without_game(&self) -> Self {
        Self::hosted(Arc::clone(&self.catalog), Arc::clone(&self.host))
    }

    pub(super) fn into_session(self) -> Option<Box<dyn Session>> {
        self.session
    }

    pub(super) fn replace_session(&mut self, session: Box<dyn Session>) {
        self.session = Some(session);
        self.revision += 1;
    }

    fn session_mut(&mut self) -> Result<&mut Box<dyn Session>> {
        self.session.as_mut().ok_or_else(|| no_game(&self.catalog))
    }

    fn change<T>(&mut self, act: impl FnOnce(&mut dyn Session) -> Result<T>) -> Result<T> {
        let done = act(self.session_mut()?.as_mut())?;
        self.revision += 1;
        Ok(done)
    }

    fn change_state(&mut self, act: impl FnOnce(&mut dyn Session) -> Result<()>) -> Result<Reply> {
        self.change(act)?;
        self.with_state(Fields::new())
    }

    fn with_state(&self, fields: Fields) -> Result<Reply> {
        Ok(Reply::with_state(fields, self.session()?))
    }

    fn view(&self, inspection: &Inspection) -> Result<Reply> {
        self.session()?.view(inspection).map(|(fields, state)| Reply::stating(fields, state))
    }

    fn new_game(&mut self, new: &NewGame) -> Result<Reply> {
        let seed = new.seed.map_or_else(|| self.host.entropy().map(Seed), Ok)?;
        self.replace_session(self.catalog.start(new, seed)?);
        self.with_state(Fields::of(&self.session()?.names()).with("seed", seed.0.to_string()))
    }

    pub(crate) fn load(
        &mut self,
        name: &str,
        bytes: &[u8],
        limit: Option<Duration>,
    ) -> Result<Reply> {
        self.open(name, bytes, &self.catalog.clone(), limit)?;
        self.with_state(Fields::of(&self.session()?.names()))
    }

    fn receive(&mut self, part: Upload) -> Result<Reply> {
        let file = part.after(self.upload.take().map(|earlier| *earlier))?;
        if file.more {
            self.upload = Some(Box::new(file));
            return Ok(Reply::default());
        }
        self.load(&shown(&file.name), &file.data, self.host.max_load())
    }

    fn is_random(&self, limits: &Limits) -> bool {
        limits.level.unwrap_or(self.options.level) == Level::Random
    }

    /// A random move costs less than the copy of the game that a job would need.
    fn random_choice(&self, limits: Limits) -> Result<Reply> {
        let (limits, stop) = (Limits { level: Some(Level::Random), ..limits }, Stop::default());
        let choice =
            self.session()?.go(&self.options.search_params(&limits, &stop), &mut |_| {})?;
        Ok(Reply::choice(choice, limits.explain))
    }

    fn job(&self, task: Task, limits: Limits) -> Result<Step> {
        Ok(Step::Job(Job { task, snapshot: self.snapshot(limits)? }))
    }

    fn snapshot(&self, limits: Limits) -> Result<Snapshot> {
        let session = self.session()?.duplicate();
        let limits = Limits { memory: self.host.max_search_memory(), ..limits };
        Ok(Snapshot { session, limits, options: self.options })
    }
}

fn no_game(catalog: &Catalog) -> Error {
    let example = catalog.games().next().map_or("GAME", |about| about.name);
    Code::NoGame.because(format!("no game has been started: send new {example}, for one"))
}
