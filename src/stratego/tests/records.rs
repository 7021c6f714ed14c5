//! Games from another implementation that end in a move which the chase rule forbids.

use super::*;

#[test]
#[ignore = "needs the chase records, which are not part of the crate"]
fn the_chase_records_are_legal_until_their_last_move() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/chase");
    let mut games = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let record = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let after = |prefix| record.lines().filter_map(move |line| line.strip_prefix(prefix));
        let only = |prefix| after(prefix).next().unwrap();
        let (red, blue) = (only("setup seat=1 layout="), only("setup seat=2 layout="));
        let mut truth = start(only("new stratego variant="), red, blue);
        for (chosen, answer) in after("move ").filter_map(|line| line.split_once(' ')) {
            let read = truth.mover().read_move(chosen).unwrap();
            let claimed = truth.waiter().read_answer(&read, &keys(answer));
            assert_eq!(claimed, Ok(Rules::judge(&truth, &read)));
            play(&mut truth, chosen).unwrap();
        }
        let error = play(&mut truth, only("# illegal next: ")).unwrap_err();
        assert!(error.message().contains("chase rule"), "{error}");
        games += 1;
    }
    assert_eq!(games, 54);
}
