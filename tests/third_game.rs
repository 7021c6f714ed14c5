//! A third game, added from outside the crate with nothing but its public API.
//!
//! Each side hides a digit. They take turns to guess the other's, and hear `higher`, `lower` or `found`.
//! A layout is spelled `digit 7` and a move `x=7`, so that both need quotes in a request.

use std::cmp::Ordering;

use fogline::game::{About, Game, Picture, Result, Rng, Truth, View};
use fogline::{Catalog, Code, Ending, Engine, Error, Fields, Keys, Reason, Seat};

/// How the hidden digit compares with a guess.
const ANSWERS: [(Ordering, &str); 3] =
    [(Ordering::Greater, "higher"), (Ordering::Less, "lower"), (Ordering::Equal, "found")];

/// All that is seen of the other side.
const OUTLINE: &str = "a card";

#[derive(Clone)]
struct Digits {
    first: Seat,
}

#[derive(Clone)]
struct Guesser {
    seat: Seat,
    turn: Seat,
    secret: u8,
    answers: Vec<Ordering>,
}

fn read_digit(text: &str, prefix: &str, code: Code) -> Result<u8> {
    let digit = text.trim_start_matches(prefix).parse().ok().filter(|digit| *digit < 10);
    digit.ok_or_else(|| Error::new(code, "give one digit"))
}

fn caption(text: String) -> Picture {
    let mut picture = Picture::new();
    picture.line(text);
    picture
}

impl Game for Digits {
    const ABOUT: About = About::new("digits", "Guess the Digit");
    type Layout = u8;
    type View = Guesser;

    fn new(_variant: &str, first: Seat, _keys: &Keys) -> Result<Self> {
        Ok(Self { first })
    }

    fn read_layout(&self, _seat: Seat, text: &str) -> Result<u8> {
        read_digit(text, "digit ", Code::BadLayout)
    }

    fn write_layout(&self, _seat: Seat, secret: &u8) -> String {
        format!("digit {secret}")
    }

    fn outline(&self, _seat: Seat, _secret: &u8) -> Option<String> {
        Some(OUTLINE.to_owned())
    }

    fn deal(&self, _seat: Seat, rng: &mut Rng) -> Result<u8> {
        Ok(rng.below(10) as u8)
    }

    fn view(&self, seat: Seat, &secret: &u8) -> Guesser {
        Guesser { seat, turn: self.first, secret, answers: Vec::new() }
    }

    fn judge(truth: &Truth<Guesser>, guess: &u8) -> Ordering {
        truth.waiter().secret.cmp(guess)
    }

    fn reveal(truth: &Truth<Guesser>, _seat: Seat) -> Picture {
        caption(format!("{:?}", Seat::BOTH.map(|seat| truth.of(seat).secret)))
    }
}

impl View for Guesser {
    type Move = u8;
    type Answer = Ordering;

    fn turn(&self) -> Seat {
        self.turn
    }

    fn ending(&self) -> Option<Ending> {
        let found = self.answers.last() == Some(&Ordering::Equal);
        found.then(|| Ending::win(self.turn.other(), Reason::Flag))
    }

    fn see_enemy(&mut self, outline: &str) -> Result<String> {
        let seen = outline.eq_ignore_ascii_case(OUTLINE).then(|| OUTLINE.to_owned());
        seen.ok_or_else(|| Error::new(Code::BadLayout, "a digit is on a card"))
    }

    fn moves(&self) -> Vec<u8> {
        (0..10).collect()
    }

    fn read_move(&self, text: &str) -> Result<u8> {
        read_digit(text, "x=", Code::IllegalMove)
    }

    fn write_move(&self, guess: &u8) -> String {
        format!("x={guess}")
    }

    fn read_answer(&self, guess: &u8, claim: &Keys) -> Result<Ordering> {
        let told = ANSWERS.iter().find(|(_, word)| claim.get("result") == Some(word));
        let known = (self.turn != self.seat).then(|| self.secret.cmp(guess));
        match (known, told.map(|told| told.0)) {
            (Some(known), Some(told)) if known != told => {
                Err(Error::new(Code::Contradiction, "not so"))
            }
            (known, told) => {
                known.or(told).ok_or_else(|| Error::new(Code::ResultNeeded, "add result="))
            }
        }
    }

    fn add_answer(&self, answer: &Ordering, fields: &mut Fields) {
        fields.add("result", ANSWERS.iter().find(|(known, _)| known == answer).unwrap().1);
    }

    fn play(&mut self, _guess: &u8, answer: &Ordering) {
        self.answers.push(*answer);
        self.turn = self.turn.other();
    }

    fn undo(&mut self) {
        self.answers.pop();
        self.turn = self.turn.other();
    }

    fn fields(&self) -> Fields {
        self.public_fields().with("layout", self.secret.to_string())
    }

    fn public_fields(&self) -> Fields {
        Fields::new().with("guesses", self.answers.len())
    }

    fn picture(&self, _recall: bool) -> Picture {
        caption(format!("You hid {}.", self.secret))
    }

    fn public_picture(&self, _recall: bool) -> Picture {
        caption(format!("{} guesses so far.", self.answers.len()))
    }
}

fn catalog() -> Catalog {
    Catalog::default().with::<Digits>()
}

#[test]
fn it_is_played_through_the_protocol() {
    let mut engine = Engine::with_catalog(catalog());
    for (request, expected) in [
        ("hello", "games=seabattle,stratego,digits"),
        ("new digits seed=1", "game=digits variant=standard"),
        ("setup seat=2 layout=7", r#"layout="digit 7""#),
        ("move 5", "result=higher ply=1"),
        ("move 12", "illegal-move"),
        ("undo", "ply=0"),
        ("perft 2", "nodes=90"),
        ("move 7", "result=found ply=1 state=over winner=1"),
        ("record seat=2", r#"setup seat=2 layout="digit 7""#),
        ("record", r#"move "x=7" result=found"#),
        ("new digits seat=1", "turn=1"),
        ("move 5", "result-needed"),
        ("view seat=2", "hidden"),
        ("odds", "unsupported"),
    ] {
        let said = match engine.send(request) {
            Ok(reply) => format!("{} {}", reply.body().join(" "), reply.fields()),
            Err(error) => error.code().to_string(),
        };
        assert!(said.contains(expected), "{request}: {said}");
    }
}

#[test]
fn an_outline_is_spelled_as_the_game_spells_it() {
    let [mut one, mut two] = [catalog(), catalog()].map(Engine::with_catalog);
    two.send("new digits seat=2").unwrap();
    let [commitment, opening] = ["commit", "reveal"].map(|request| two.send(request).unwrap());
    one.send("new digits seat=1").unwrap();
    let seen = one.send(r#"setup seat=2 layout="A Card""#).unwrap();
    assert_eq!(seen.fields().text("layout"), Some(OUTLINE));
    assert_eq!(one.send("record").unwrap().body()[3], r#"setup seat=2 layout="a card""#);
    one.send(&format!("verify {} {}", commitment.fields(), opening.fields())).unwrap();
}

/// Plays four games against `engine`, and loads their records.
#[cfg(feature = "cli")]
fn check_match(engine: &str) {
    let folder = tempfile::tempdir().unwrap();
    let call = "fogline match --game digits --games 4 --engine level=random --engine";
    let arguments = call.split(' ').chain([engine, "--records"]).chain(folder.path().to_str());
    assert_eq!(fogline::run(catalog(), arguments), std::process::ExitCode::SUCCESS);
    let endings = std::fs::read_dir(folder.path()).unwrap().map(|record| {
        let load = fogline::Request::Load(record.unwrap().path());
        let loaded = Engine::with_catalog(catalog()).execute(load).unwrap();
        loaded.fields().text("reason").unwrap().to_owned()
    });
    assert_eq!(endings.collect::<Vec<_>>(), ["flag"; 4]);
}

#[cfg(feature = "cli")]
#[test]
fn it_is_played_in_a_match() {
    check_match("level=hard");
}

#[cfg(all(feature = "cli", unix))]
#[test]
fn a_bot_is_told_its_moves_in_quotes() {
    const BOT: &str = r#"while read -r line; do case $line in
        'setup style='*) echo 'ok layout="digit 7"' ;;
        'go '*) echo 'ok move=x=3' ;;
        'move x='*) echo 'error bad-argument x is a key' ;;
        *) echo ok ;;
    esac; done"#;
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, BOT).unwrap();
    check_match(&format!("cmd=\"sh '{}'\"", script.path().display()));
}
