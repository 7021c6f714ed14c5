//! `rules`: a game's rules in words.

use fogline::{Code, Engine};

use crate::support::{field_of, ok, refusal};

/// The sentences that a newcomer is told first.
fn notable(game: &str) -> Vec<String> {
    let reply = ok(&mut Engine::new(), &format!("rules {game}"));
    let [topics, notable] =
        ["topics", "notable"].map(|it| reply.fields().get(it).unwrap().to_string());
    assert_eq!(topics.split(',').count(), reply.body().len());
    let is_notable = |(topic, _): &(&str, _)| notable.split(',').any(|it| it == *topic);
    topics.split(',').zip(reply.body()).filter(is_notable).map(|(_, text)| text.clone()).collect()
}

#[test]
fn what_sets_a_variant_apart_follows_its_goal() {
    assert_eq!(notable("seabattle"), ["Sink the enemy's hidden fleet before yours is sunk."]);
    assert_eq!(
        notable("seabattle variant=russian")[1..],
        ["Ships may not touch, even at a corner.", "Whoever hits a ship fires again."]
    );
    assert!(notable("seabattle variant=salvo")[1].contains("ships afloat, 5 at first"));
    assert!(notable("stratego variant=solo").last().unwrap().starts_with("BLUE never moves"));
    for (game, solo) in
        [("stratego", "yes"), ("stratego variant=duel", "no"), ("seabattle solo=yes", "yes")]
    {
        assert_eq!(field_of(&mut Engine::new(), &format!("rules {game}"), "solo"), solo);
    }
}

#[test]
fn every_house_rule_is_told_even_one_that_lifts_a_rule() {
    let changes = [
        (
            "seabattle variant=russian",
            "size=9x10 fleet=P2 touch=yes names=hit again=no repeat=yes shots=2 solo=yes sinks=no",
        ),
        ("stratego variant=duel", "two-squares=0 chase=no max-plies=0 max-quiet=7 free=yes"),
    ];
    for (game, rules) in changes {
        for rule in rules.split(' ') {
            let (usual, custom) = (notable(game), format!("{game} {rule}"));
            assert!(notable(&custom).iter().any(|sentence| !usual.contains(sentence)), "{rule}");
            let keys = field_of(&mut Engine::new(), &format!("rules {custom}"), "custom");
            assert_eq!(Some(&*keys), rule.split('=').next());
        }
    }
}

#[test]
fn another_spelling_is_no_house_rule_and_a_bad_one_is_refused() {
    let request = "rules seabattle variant=classic fleet=5,4,3,3,2 size=\"10 x 10\" solo=no";
    assert_eq!(field_of(&mut Engine::new(), request, "custom"), "");
    assert!(
        refusal("isready", "rules seabattle size=3x3", Code::BadArgument).contains("cannot fit")
    );
    refusal("isready", "rules chess", Code::BadArgument);
}
