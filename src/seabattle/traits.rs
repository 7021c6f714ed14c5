//! Sea Battle as a [`Game`], which is how sessions, matches and tables see it.

use super::diagram::{Diagram, POSITION_KEYS};
use super::layout::Layout;
use super::moves::Move;
use super::occupancy::Occupancy;
use super::outcome::{Answer, Outcome};
use super::player::{self, BuiltIn};
use super::rules::{LATER_RULES, RULE_KEYS, Rules, VARIANTS};
use super::view::View;
use super::{claim, picture, view_reply};
use crate::game::{
    self, About, Appraisal, Choice, Code, Ending, Fields, Game, Keys, Level, Picture, Player,
    Result, Rng, Search, Seat, Truth, Value,
};

impl Game for Rules {
    const ABOUT: About = About {
        name: "seabattle",
        title: "Sea Battle",
        variants: VARIANTS,
        rule_keys: RULE_KEYS,
        later_rules: LATER_RULES,
        rulebook: |variant, first, keys| Ok(<Self as Game>::new(variant, first, keys)?.rulebook()),
        position_keys: POSITION_KEYS,
        position_replaces_setups: false,
        answer_keys: &["result", "ship"],
        amendable: true,
        move_unit: "shots",
    };

    type Layout = Layout;
    type View = View;

    fn new(variant: &str, first: Seat, keys: &Keys) -> Result<Self> {
        Self::read(variant.parse()?, first, keys)
    }

    fn rule_fields(&self) -> Fields {
        self.fields()
    }

    fn read_layout(&self, _seat: Seat, text: &str) -> Result<Layout> {
        Layout::read(self, text)
    }

    fn write_layout(&self, _seat: Seat, layout: &Layout) -> String {
        Occupancy::of(self, layout).map_or_else(|_| layout.to_string(), |ships| ships.write(self))
    }

    fn deal(&self, _seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(Layout::random(self, rng))
    }

    fn deploy(&self, _seat: Seat, rng: &mut Rng) -> Result<Layout> {
        Ok(Layout::strong(self, rng))
    }

    /// A layout that these rules forbid gives a view without ships, which fails
    /// [`check_ready`](game::View::check_ready). [`View::new`] refuses it at once.
    fn view(&self, seat: Seat, layout: &Layout) -> View {
        let ships = Occupancy::of(self, layout).unwrap_or_default();
        View::with_ships(self.clone(), seat, layout.clone(), ships)
    }

    fn start(&self, layouts: &[Layout; 2]) -> Result<Truth<View>> {
        let [one, two] = Seat::BOTH.map(|seat| {
            let view = View::new(self, seat, &layouts[seat.index()]);
            view.map_err(|error| error.at(format_args!("seat {seat}")))
        });
        Ok(Truth::new([one?, two?]))
    }

    fn view_at(&self, seat: Seat, layout: &Layout, keys: &Keys) -> Result<View> {
        View::from_diagram(&Diagram::read(self, keys)?, seat, layout)
    }

    fn start_at(&self, layouts: &[Layout; 2], seat: Seat, keys: &Keys) -> Result<Truth<View>> {
        View::both_at(&self.start(layouts)?, &Diagram::read(self, keys)?, seat)
    }

    fn deal_at(&self, dealt: &Layout, keys: &Keys, search: &Search) -> Result<Layout> {
        let ships = Diagram::read(self, keys)?.fitting_ships(Occupancy::of(self, dealt)?, search);
        Ok(ships.map_err(|error| error.at("primary"))?.layout(self))
    }

    fn player(&self, level: Level) -> Box<dyn Player<View>> {
        Box::new(BuiltIn::new(level))
    }

    fn judge(truth: &Truth<View>, chosen: &Move) -> Answer {
        truth.waiter().true_answer(chosen)
    }

    fn reveal(truth: &Truth<View>, seat: Seat) -> Picture {
        let ships = [seat, seat.other()].map(|owner| Some(&truth.of(owner).ships));
        picture::draw(&truth.of(seat).state, seat, ships)
    }

    fn reveal_fields(truth: &Truth<View>, seat: Seat) -> Result<Fields> {
        let layout = |view: &View| (view.seat().to_string(), view.ships.write(view.rules()));
        let layouts: Fields = Seat::BOTH.into_iter().map(|seat| layout(truth.of(seat))).collect();
        Ok(view_reply::private(truth.of(seat)).with("layouts", layouts))
    }

    fn perft(&self, truth: &Truth<View>, depth: u32, search: &Search) -> Result<u64> {
        game::check_perft_depth(depth)?;
        if self.has_salvoes() {
            return Err(Code::Unsupported.because("perft counts single shots: it needs shots=1"));
        }
        game::perft::<Self>(&mut truth.clone(), depth, search)
    }
}

impl game::View for View {
    type Move = Move;
    type Answer = Answer;

    fn turn(&self) -> Seat {
        self.state.turn()
    }

    fn ending(&self) -> Option<Ending> {
        self.state.ending()
    }

    fn add_state(&self, fields: &mut Fields) {
        fields.add("afloat", Value::list(Seat::BOTH.map(|seat| self.afloat(seat))));
        if self.rules().has_salvoes() && self.ending().is_none() {
            fields.add("salvo", self.shots_due());
        }
    }

    fn check_ready(&self) -> Result<()> {
        match self.ships.ships() {
            [] => Occupancy::of(self.rules(), self.layout()).map(drop),
            _ => Ok(()),
        }
    }

    fn check_can_move(&self) -> Result<()> {
        self.state.check_turn(self.seat())
    }

    fn moves(&self) -> Vec<Move> {
        self.rules().geometry.names(self.state.targets()).map(Move::from).collect()
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.state.read_move(text)
    }

    fn read_listed(&self, text: &str) -> Result<Move> {
        self.state.read_target(text)
    }

    fn check_move(&self, chosen: &Move) -> Result<()> {
        self.state.check_move(chosen)
    }

    fn parts(&self, chosen: &Move) -> usize {
        chosen.squares().len()
    }

    fn write_move(&self, chosen: &Move) -> String {
        chosen.text()
    }

    fn read_answer(&self, chosen: &Move, keys: &Keys) -> Result<Answer> {
        self.resolve(chosen, claim::read(self.rules(), chosen, keys)?)
    }

    fn check_answer(&self, chosen: &Move, answer: &Answer) -> Result<()> {
        let remedy = "correct it, amend an earlier one, or keep it with force=yes";
        let checked = self.check_possible(chosen, answer);
        checked.map_err(|error| error.code().because(format!("{error}: {remedy}")))
    }

    fn add_answer(&self, answer: &Answer, fields: &mut Fields) {
        claim::write(answer, fields);
    }

    fn play(&mut self, chosen: &Move, answer: &Answer) {
        self.state.play(chosen, answer);
    }

    fn undo(&mut self) {
        self.state.undo();
    }

    fn fields(&self) -> Fields {
        view_reply::private(self)
    }

    fn public_fields(&self) -> Fields {
        view_reply::public(self)
    }

    fn position(&self) -> Result<Keys> {
        Ok(self.diagram().keys())
    }

    fn picture(&self, _recall: bool) -> Picture {
        let mut picture = picture::draw(&self.state, self.seat(), [Some(&self.ships), None]);
        // Only where advice is sought: golden transcripts hold the picture of a plain game.
        if self.rules().solo() || self.state.opening(self.seat()).is_some() {
            picture.line(format!("Afloat: {}.", self.name_afloat()));
        }
        picture
    }

    fn public_picture(&self, _recall: bool) -> Picture {
        picture::draw(&self.state, Seat::One, [None, None])
    }

    fn random_move(&self, among: &[Move], rng: &mut Rng) -> Result<Move> {
        player::random_listed(self, among, rng)
    }

    fn choose(
        &self,
        among: &[Move],
        search: &Search,
        report: &mut dyn FnMut(&Choice<Move>),
    ) -> Result<Choice<Move>> {
        BuiltIn::new(search.level()).analyze(self, among, search, report)
    }

    fn odds(&self, search: &Search) -> Result<game::Odds> {
        let odds = self.odds(search)?;
        let by_square = odds.iter().map(|(square, chance)| (square.to_string(), chance));
        Ok(game::Odds::new(odds.is_exact(), by_square.collect(), odds.picture()))
    }

    fn count(&self, search: &Search) -> Result<String> {
        Ok(self.count(search)?.to_string())
    }

    fn sample(&self, count: usize, search: &Search) -> Result<Vec<String>> {
        Ok(self.sample_ships(count, search)?.map(|ships| ships.write(self.rules())).collect())
    }

    fn narrate(&self, chosen: &Move, answer: &Answer) -> Option<String> {
        let deeds = chosen.squares().iter().zip(answer.outcomes()).filter_map(|(at, outcome)| {
            let name =
                outcome.ship().map_or("a ship".to_owned(), |it| format!("the {}", it.name()));
            match outcome {
                Outcome::Miss => None,
                Outcome::Hit(_) => Some(format!("hit {name} at {at}")),
                Outcome::Sunk(_) => Some(format!("sank {name} at {at}")),
            }
        });
        deeds.reduce(|all, deed| format!("{all}, and {deed}"))
    }

    fn appraise(&self, played: &Move, answer: &Answer, search: &Search) -> Result<Appraisal<Move>> {
        BuiltIn::new(search.level()).appraise(self, played, answer, search)
    }
}
