//! `commit`, `reveal` and `verify` between two seats that do not trust each other.

use fogline::{Code, Engine};

use crate::support::{engine_after, refusal};

const RULES: &str = "new seabattle size=4x4 fleet=C3,P2 again=yes";
const FLEET: &str = "C:A1-C1,P:D3-D4";
const SALT: &str = "000102030405060708090a0b0c0d0e0f";

/// From `printf 'fogline-1|SALT|FLEET' | sha256sum`.
const COMMITMENT: &str = "a086f1ed8317aafffbb08c62d43f9d0e6cf03955673a8e0900cf082a0207b96b";

fn verify(layout: &str) -> String {
    format!("verify commitment={COMMITMENT} layout={layout} salt={SALT}")
}

fn text(engine: &mut Engine, request: &str, field: &str) -> String {
    engine.send(request).unwrap().fields().text(field).unwrap().to_owned()
}

#[test]
fn a_commitment_is_the_published_hash_and_locks_the_setup() {
    let script = format!("{RULES} seat=2; setup layout=p:d4-d3,c:c1-a1");
    let commit = format!("commit salt={SALT}");
    assert_eq!(text(&mut engine_after(&script), &commit, "commitment"), COMMITMENT);
    refusal(&format!("{script}; commit"), "setup style=random", Code::Denied);
    refusal(&script, "reveal", Code::Denied);
}

#[test]
fn the_salt_owes_nothing_to_the_seed() {
    let salt = || text(&mut engine_after("new seabattle seat=1 seed=1; commit"), "reveal", "salt");
    assert_ne!(salt(), salt());
}

#[test]
fn honest_answers_pass_and_the_first_false_one_is_named() {
    let honest = format!("{RULES} seat=1; move A1 result=hit; move A2 result=miss; move A1");
    assert!(engine_after(&honest).send(&verify(FLEET)).is_ok());
    let lying = format!(
        "{RULES} seat=1; move A1 result=hit; move D3 result=hit; move D4 result=hit; move B1 result=miss"
    );
    let message = refusal(&lying, &verify(FLEET), Code::Contradiction);
    assert!(message.starts_with("ply 3: D4 "), "{message}");
}

#[test]
fn another_layout_or_an_illegal_one_fails() {
    let moved =
        refusal(&format!("{RULES} seat=1"), &verify("C:A2-C2,P:D3-D4"), Code::Contradiction);
    assert!(moved.contains("hash"), "{moved}");
    let short = refusal(
        &format!("{RULES} seat=1").replace("C3", "C4"),
        &verify(FLEET),
        Code::Contradiction,
    );
    assert!(short.contains("not legal"), "{short}");
}

#[test]
fn a_false_rank_in_stratego_is_found() {
    let mut blue = engine_after("new stratego seat=2; setup layout=F4S8B/B3B15");
    let commitment = text(&mut blue, "commit", "commitment");
    let proof = format!("verify commitment={commitment} {}", blue.send("reveal").unwrap().fields());
    let red = "new stratego seat=1; setup layout=4B8S6/B1F5B; move D1-C1; move C1-B1 defender=";
    assert!(engine_after(&format!("{red}B")).send(&proof).is_ok());
    assert!(refusal(&format!("{red}3"), &proof, Code::Contradiction).starts_with("ply 2: "));
}
