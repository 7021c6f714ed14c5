//! Sea Battle's solver from a position, against a list of every layout that shares no code with it.

use fogline::seabattle::{BuiltIn, Diagram, Layout, Outcome, Rules, Square, View};
use fogline::{Code, Level, Player, Prior, Rng, Search, Seat, Seed};

use super::assert_reads_back;

/// The columns, the rows, the fleet, and the other rules.
const GAMES: [(usize, usize, &str, &str); 10] = [
    (4, 4, "C3,S3,P2", "names=sink"),
    (4, 3, "C3,P2,P2", "names=never"),
    (4, 3, "D2,P2,P2", "names=hit"),
    (3, 3, "P2,P2,D2,E1", "names=sink"),
    (5, 4, "C3,P2,P2", "names=sink touch=no"),
    (5, 4, "C3,D2,P1,P1", "names=never touch=no"),
    (1, 9, "C3,P2,P2", "names=never"),
    (4, 4, "C3,S3,P2", "names=sink sinks=no"),
    (4, 3, "D2,P2,P2,E1", "names=hit sinks=no"),
    (5, 4, "C3,P2,P2", "names=never touch=no sinks=no"),
];

/// A bit for each square, row by row.
type Squares = u32;

/// A code, and where its ship lies.
type Ship = (char, Squares);

fn each(squares: Squares) -> impl Iterator<Item = usize> {
    (0..32).filter(move |at| squares >> at & 1 == 1)
}

struct Game {
    columns: usize,
    area: usize,
    rules: String,
    layouts: Vec<Vec<Ship>>,
}

/// An entry of `sunk`, with as much as it tells.
#[derive(Clone, Copy)]
struct Entry {
    code: Option<char>,
    on: Squares,
    is_whole: bool,
}

struct Marks {
    hits: Squares,
    misses: Squares,
    named: Vec<(char, usize)>,
    sunk: Vec<Entry>,
}

impl Game {
    fn new((columns, rows, fleet, rules): (usize, usize, &str, &str)) -> Self {
        let rules = format!("size={columns}x{rows} fleet={fleet} solo=yes {rules}");
        let mut game = Self { columns, area: columns * rows, rules, layouts: vec![Vec::new()] };
        for ship in fleet.split(',') {
            let (code, length) = (ship.chars().next().unwrap(), ship[1..].parse().unwrap());
            let mut longer = Vec::new();
            for place in game.places(length) {
                // Twins lie in one order, so that each layout counts once.
                let allows =
                    |&(other, at): &Ship| !game.clash(at, place) && (other != code || at < place);
                let fitting = game.layouts.iter().filter(|layout| layout.iter().all(allows));
                longer.extend(fitting.map(|layout| [&layout[..], &[(code, place)]].concat()));
            }
            game.layouts = longer;
        }
        game
    }

    fn has(&self, rule: &str) -> bool {
        self.rules.contains(rule)
    }

    fn places(&self, length: usize) -> Vec<Squares> {
        let line =
            |first: usize, step: usize| (0..length).map(|at| 1u32 << (first + at * step)).sum();
        let across = (0..self.area).filter(|first| first % self.columns + length <= self.columns);
        let down = (0..self.area)
            .filter(|first| length > 1 && first + (length - 1) * self.columns < self.area);
        across
            .map(|first| line(first, 1))
            .chain(down.map(|first| line(first, self.columns)))
            .collect()
    }

    fn clash(&self, one: Squares, other: Squares) -> bool {
        let width = self.columns;
        let near = |a: usize, b: usize| {
            (a % width).abs_diff(b % width) < 2 && (a / width).abs_diff(b / width) < 2
        };
        one & other != 0
            || self.has("touch=no") && each(one).any(|a| each(other).any(|b| near(a, b)))
    }

    fn name(&self, at: usize) -> String {
        format!("{}{}", char::from(b'A' + (at % self.columns) as u8), at / self.columns + 1)
    }

    fn square(&self, at: usize) -> Square {
        self.name(at).parse().unwrap()
    }

    /// The marks that random shots leave on a random layout. Every third has a slip.
    fn random_marks(&self, rng: &mut Rng) -> Marks {
        let (layout, density) = (rng.pick(&self.layouts).unwrap(), rng.unit());
        let occupied: Squares = layout.iter().map(|ship| ship.1).sum();
        let is_fired =
            |&at: &usize| rng.unit() < density * if occupied >> at & 1 == 1 { 1.2 } else { 0.5 };
        let fired: Squares = (0..self.area).filter(is_fired).map(|at| 1u32 << at).sum();
        let mut marks = Marks {
            hits: fired & occupied,
            misses: fired & !occupied,
            named: Vec::new(),
            sunk: Vec::new(),
        };
        for &(code, squares) in layout {
            marks
                .named
                .extend(each(squares & fired).filter(|_| rng.below(8) == 0).map(|at| (code, at)));
            if squares & !fired == 0 && !self.has("sinks=no") {
                marks.sunk.push(Entry::random((code, squares), rng));
            }
        }
        let other = rng.pick(&self.layouts).unwrap();
        let stranger = *rng.pick(other).unwrap();
        let square = 1 << rng.below(self.area);
        match rng.below(15) {
            0 => (marks.hits, marks.misses) = (marks.hits | square, marks.misses & !square),
            1 => marks.misses |= square,
            2 => _ = marks.sunk.pop(),
            3 => marks.sunk.iter_mut().take(1).for_each(|entry| entry.code = Some(stranger.0)),
            4 if !self.has("sinks=no") => marks.sunk.push(Entry::random(stranger, rng)),
            _ => {}
        }
        rng.shuffle(&mut marks.sunk);
        marks
    }

    fn diagram(&self, marks: &Marks) -> String {
        let list = |items: Vec<String>| items.join(",");
        let named = marks.named.iter().map(|&(code, at)| format!("{code}:{}", self.name(at)));
        let hits = list(each(marks.hits).map(|at| self.name(at)).chain(named).collect());
        let misses = list(each(marks.misses).map(|at| self.name(at)).collect());
        let entry = |entry: &Entry| {
            let last = each(entry.on).last().filter(|_| entry.is_whole);
            let ends: Vec<_> = each(entry.on).take(1).chain(last).map(|at| self.name(at)).collect();
            let parts = [entry.code.iter().collect(), ends.join("-")];
            parts.join(":").trim_matches(':').to_owned()
        };
        let sunk = list(marks.sunk.iter().map(entry).collect());
        format!("{} hits={hits} misses={misses} sunk={sunk}", self.rules)
    }

    fn fits(&self, layout: &[Ship], marks: &Marks) -> bool {
        let occupied: Squares = layout.iter().map(|ship| ship.1).sum();
        let is_right = |&(code, at): &(char, usize)| {
            layout.iter().any(|ship| ship.0 == code && ship.1 >> at & 1 == 1)
        };
        let wrecks =
            || layout.iter().copied().filter(|ship| ship.1 & !marks.hits == 0).collect::<Vec<_>>();
        occupied & marks.misses == 0
            && marks.hits & !occupied == 0
            && marks.named.iter().all(is_right)
            && (self.has("sinks=no") || pair_off(&marks.sunk, &wrecks()))
    }

    fn answer(&self, layout: &[Ship], fired: Squares, at: usize) -> Outcome {
        let Some(&(code, squares)) = layout.iter().find(|ship| ship.1 >> at & 1 == 1) else {
            return Outcome::Miss;
        };
        let code = code.to_string().parse().ok();
        if squares & !fired == 1 << at && !self.has("sinks=no") {
            return Outcome::Sunk(code.filter(|_| !self.has("names=never")));
        }
        Outcome::Hit(code.filter(|_| self.has("names=hit")))
    }

    fn is_among(&self, drawn: &Layout, layouts: &[&Vec<Ship>]) -> bool {
        let squares: Vec<_> = (0..self.area).map(|at| self.square(at)).collect();
        let ships = drawn.placements().iter().map(|ship| {
            let covered = (0..self.area).filter(|&at| ship.contains(squares[at]));
            (ship.ship().code().letter(), covered.map(|at| 1u32 << at).sum())
        });
        let ships: Vec<Ship> = ships.collect();
        layouts.iter().any(|layout| layout.iter().all(|ship| ships.contains(ship)))
    }

    fn assert_solved(&self, view: &View, fired: Squares, layouts: &[&Vec<Ship>]) {
        let search = Search::new(Seed(1));
        assert_eq!(view.count(&search).unwrap().to_u128(), Some(layouts.len() as u128), "{view}");
        let odds = view.odds(&search).unwrap();
        assert!(odds.is_exact(), "{view}");
        for at in (0..self.area).filter(|at| fired >> at & 1 == 0) {
            let covering =
                layouts.iter().filter(|layout| layout.iter().any(|ship| ship.1 >> at & 1 == 1));
            let share = covering.count() as f64 / layouts.len() as f64;
            assert!(
                (odds.chance(self.square(at)) - share).abs() < 1e-9,
                "{view}: {}",
                self.name(at)
            );
        }
        for prior in [Prior::Uniform, Prior::Human] {
            for drawn in view.sample(2, &search.with_prior(prior)).unwrap() {
                assert!(self.is_among(&drawn, layouts), "{view}: {drawn} under {prior:?}");
            }
        }
    }

    /// Fires on, and offers the answer of any layout. It must be refused unless one of `layouts` gives it.
    fn play_on(
        &self,
        mut view: View,
        mut fired: Squares,
        mut layouts: Vec<&Vec<Ship>>,
        rng: &mut Rng,
    ) {
        for level in [Level::Hard, Level::Random, Level::Medium, Level::Easy] {
            if view.ending().is_some() {
                return;
            }
            let search = Search::new(Seed(1)).with_nodes(20_000);
            let shot = BuiltIn::new(level).best_move(&view, &search).unwrap();
            let at = (0..self.area).find(|&at| self.square(at) == shot.square()).unwrap();
            let giving = |answer| {
                layouts.iter().copied().filter(move |it| self.answer(it, fired, at) == answer)
            };
            let guess = self.answer(rng.pick(&self.layouts).unwrap(), fired, at);
            let refusal = view.clone().play(shot.clone(), guess).err().map(|error| error.code());
            assert_eq!(
                refusal,
                (giving(guess).count() == 0).then_some(Code::Contradiction),
                "{view}: {shot} {guess}"
            );
            let answer = self.answer(rng.pick(&layouts).unwrap(), fired, at);
            view.play(shot, answer).unwrap();
            layouts = giving(answer).collect();
            fired |= 1 << at;
            self.assert_solved(&view, fired, &layouts);
        }
        assert_reads_back(&view);
        let again = View::from_diagram(&view.diagram(), Seat::One, view.layout()).unwrap();
        assert!(
            again.count(&Search::new(Seed(1))).unwrap().to_u128() >= Some(layouts.len() as u128),
            "{view}"
        );
    }
}

impl Entry {
    fn random((code, squares): Ship, rng: &mut Rng) -> Self {
        let one = 1 << each(squares).nth(rng.below(squares.count_ones() as usize)).unwrap();
        let on = [squares, one, 0][rng.below(3)];
        let is_whole = on == squares && (on != one || rng.below(2) == 0);
        Self { code: (on == 0 || rng.below(2) == 0).then_some(code), on, is_whole }
    }

    fn allows(self, (code, squares): Ship) -> bool {
        self.code.is_none_or(|own| own == code)
            && if self.is_whole { self.on == squares } else { self.on & !squares == 0 }
    }
}

/// Whether each entry can have a wreck of its own, with none left over.
fn pair_off(entries: &[Entry], wrecks: &[Ship]) -> bool {
    let Some((entry, rest)) = entries.split_first() else { return wrecks.is_empty() };
    let without = |at: usize| [&wrecks[..at], &wrecks[at + 1..]].concat();
    (0..wrecks.len()).any(|at| entry.allows(wrecks[at]) && pair_off(rest, &without(at)))
}

#[test]
fn counts_odds_and_refusals_are_those_of_brute_force() {
    let (mut rng, mut refused) = (Rng::new(Seed(13)), 0);
    for game in GAMES.map(Game::new) {
        let own = Layout::random(game.rules.parse::<Rules>().unwrap(), &mut rng);
        for round in 0..500 {
            let marks = game.random_marks(&mut rng);
            let layouts: Vec<_> = game.layouts.iter().filter(|it| game.fits(it, &marks)).collect();
            let diagram: Diagram = game.diagram(&marks).parse().unwrap();
            match View::from_diagram(&diagram, Seat::One, &own) {
                Ok(view) => {
                    let fired = marks.hits | marks.misses;
                    assert!(!layouts.is_empty(), "{diagram}");
                    game.assert_solved(&view, fired, &layouts);
                    assert_reads_back(&view);
                    if round % 3 == 0 {
                        game.play_on(view, fired, layouts, &mut rng);
                    }
                }
                Err(error) => {
                    assert_eq!(
                        (error.code(), layouts.len()),
                        (Code::Contradiction, 0),
                        "{diagram}: {error}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!((400..1500).contains(&refused), "{refused} of 5,000 were refused");
}
