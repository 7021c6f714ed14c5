//! What only a Rust caller can do: lines as it has read them, and requests built by hand.

use fogline::{Amendment, Autoplay, Code, Engine, Keys, NewGame, Play, Request};

use crate::support::engine_after;

#[test]
fn a_record_is_sent_line_by_line_with_any_endings() {
    let record = engine_after("new seabattle; move E5").send("record").unwrap();
    for ending in ["", "\n", "\r\n"] {
        let mut engine = Engine::new();
        for line in record.body().iter().map(String::as_str).chain([""]) {
            engine.send(&format!("{line}{ending}")).unwrap();
        }
        assert_eq!(engine.send("record").unwrap(), record);
    }
    assert_eq!(Engine::new().send(&record.body().join("\n")).unwrap_err().code(), Code::Syntax);
}

#[test]
fn a_field_that_is_given_as_a_games_key_is_refused() {
    let (mut new, mut play) = (NewGame::new("seabattle"), Play::new("E5"));
    new.rules.set("seed", "7");
    play.claim.set("force", "yes");
    for (request, key) in [(Request::New(new), "seed"), (Request::Move(play), "force")] {
        let error = engine_after("new seabattle").execute(request).unwrap_err();
        assert!(error.code() == Code::BadArgument && error.message().contains(key), "{error}");
    }
}

#[test]
fn arguments_start_out_as_the_commands_defaults() {
    let mut claim = Keys::default();
    claim.set("result", "hit");
    for (line, request) in [
        ("amend 3 result=hit", Request::Amend(Amendment::new(3, claim))),
        ("auto plies=2", Request::Auto(Autoplay::new(2))),
        ("board", Request::Board(Default::default())),
        ("count", Request::Count(Default::default())),
        ("moves", Request::Moves(Default::default())),
        ("odds", Request::Odds(Default::default())),
    ] {
        assert_eq!(line.parse(), Ok(request));
    }
}
