//! The trainer learns and resumes, and the networks are sound.

use std::sync::LazyLock;

use super::*;
use crate::game::Seat;
use crate::stratego::belief::Beliefs;
use crate::stratego::moves::RawMove;
use crate::stratego::network::{Memory, Scratch, policy, ranks, sigmoid, value};
use crate::stratego::position::Position;

const RECIPE: Recipe = Recipe {
    variant: Variant::Mini,
    seed: Seed(1),
    imitation: 0,
    settling: 1_000,
    batch: 500,
    entropy: 0.8,
    adjudication: 0.0,
};

/// A run of self-play alone, and the tally of its last steps.
static TRAINED: LazyLock<(Trainer, Tally)> = LazyLock::new(|| {
    let mut trainer = Trainer::new(RECIPE);
    let tallies: Vec<Tally> = (0..80).map(|_| trainer.step()).collect();
    (trainer, tallies[60..].iter().copied().sum())
});

fn trained() -> &'static Models {
    &TRAINED.0.optimizer.average
}

/// Games of random moves, each stopped at several plies.
fn positions() -> impl Iterator<Item = Position> {
    let variants = [Variant::Mini, Variant::Barrage, Variant::Duel, Variant::Classic];
    variants.into_iter().flat_map(|variant| {
        let (mut position, mut rng) = (Position::deal(variant, Seed(5)), Rng::new(Seed(5)));
        (0..12).map_while(move |stop| {
            for _ in 0..3 * stop {
                position.play(position.random_move(&mut rng)?).unwrap();
            }
            position.ending().is_none().then(|| position.clone())
        })
    })
}

#[test]
fn self_play_teaches_the_policy_and_the_beliefs() {
    const GAMES: u128 = 200;
    let score = |models: &Models| {
        let (networks, actors) = (models.quantized(), [Actor::Learner, Actor::Random]);
        let play =
            |seed| Episode::play(Position::deal(Variant::Mini, seed), actors, &networks, seed);
        (0..GAMES).map(|game| f32::midpoint(play(Seed(game)).result, 1.0)).sum::<f32>()
            / GAMES as f32
    };
    let [before, after] = [&Trainer::new(RECIPE).optimizer.average, trained()].map(score);
    assert!(before < 0.6 && after > before + 0.12, "from {before} to {after}");
    let Tally { surprise, counting, .. } = TRAINED.1;
    assert!(surprise.get().unwrap() < counting.get().unwrap() - 0.03, "{}", TRAINED.1);
}

#[test]
fn a_resumed_run_is_the_unbroken_one() {
    let recipe = Recipe { imitation: 1, batch: 100, ..RECIPE };
    let (mut unbroken, mut resumed) = (Trainer::new(recipe), Trainer::new(recipe));
    unbroken.step();
    let checkpoint = unbroken.checkpoint();
    resumed.resume(&checkpoint).unwrap();
    [&mut unbroken, &mut resumed].into_iter().for_each(|trainer| _ = trainer.step());
    assert!(resumed.checkpoint() == unbroken.checkpoint() && resumed.steps() == 2);

    assert!(Trainer::new(Recipe { seed: Seed(2), ..recipe }).resume(&checkpoint).is_err());
    assert!(resumed.resume(&checkpoint[..checkpoint.len() - 4]).is_err());
    assert!(Gate::new(Variant::Mini, checkpoint, 1, Seed(1)).is_err());
}

#[test]
fn the_policy_and_the_beliefs_are_shown_no_hidden_rank() {
    for position in positions() {
        let (seat, moves) = (position.turn(), position.board.legal_moves().collect::<Vec<_>>());
        let [referee, own] = [&position.board, &position.view(seat).board].map(|board| {
            let (memory, mut inputs) = (Memory::of(board), [Input::default(), Input::default()]);
            policy::describe(board, &memory, &moves, &mut inputs[0]);
            ranks::describe(board, seat.other(), &memory, &mut inputs[1]);
            inputs
        });
        assert_eq!(referee, own, "{position}");
    }
}

#[test]
fn the_integer_networks_agree_with_the_models() {
    let (mut models, networks, mut gradient) =
        (trained().clone(), trained().quantized(), Models::zero());
    models.transpose();
    for position in positions().filter(|position| position.rules().variant() == Variant::Mini) {
        let (board, mut input) = (&position.board, Input::default());
        let (memory, moves) = (Memory::of(board), board.legal_moves().collect::<Vec<RawMove>>());
        let logits = networks.logits(board, &memory, &moves, &mut Scratch::default()).to_vec();
        policy::describe(board, &memory, &moves, &mut input);
        models.policy.learn_each(&input, &mut gradient.policy, |exact| {
            let mut errors =
                exact.iter().zip(&logits).map(|([exact], logit)| (exact - logit).abs());
            assert!(errors.all(|error| error < 0.25), "{exact:?} {logits:?}");
        });
        let (rounded, first) =
            (networks.value(board, &mut Scratch::default()), board.side(board.turn()));
        value::describe(board, &mut input);
        models.value.learn_pooled((&input, first.len()), &mut gradient.value, |exact| {
            assert!((sigmoid(exact) - rounded).abs() < 0.03, "{exact} {rounded}");
            0.0
        });
    }
}

/// The bare policy, drawn from as in training, against one who looks to the next strike.
#[test]
fn the_shipped_networks_are_sound() {
    // Most of a game of `mini` is luck.
    for (variant, games, least) in [
        (Variant::Mini, 400, 0.55),
        (Variant::Barrage, 60, 0.7),
        (Variant::Duel, 40, 0.7),
        (Variant::Classic, 16, 0.7),
    ] {
        let (stock, mut rng) = (Stock::new(variant, Seed(9)), Rng::new(Seed(9)));
        let (mut score, mut foresight) = (0.0, 0.0);
        for game in 0..games {
            let actors = [Actor::Learner, Actor::Novice(4)];
            let episode =
                Episode::play(stock.deal(&mut rng), actors, Networks::of(variant), Seed(game));
            score += f32::midpoint(episode.result, 1.0) / games as f32;
            foresight +=
                episode.steps[episode.steps.len() * 9 / 10].value * episode.result / games as f32;
        }
        assert!(score > least && foresight > 0.4, "{variant}: {score} {foresight}");
    }
}

#[test]
fn learned_beliefs_keep_to_what_is_certain() {
    let networks = trained().quantized();
    for position in positions() {
        let board = &position.view(Seat::One).board;
        let beliefs = Beliefs::learned(board, Seat::Two, &networks, &Memory::of(board));
        for square in beliefs.hidden() {
            let (piece, sum) =
                (position.piece_at(square).unwrap(), beliefs.ranks(square).map(|it| it.1));
            assert!(
                (sum.sum::<f64>() - 1.0).abs() < 1e-6
                    && beliefs.chance(square, piece.rank.unwrap()) > 0.0
            );
            assert!(!piece.moved || beliefs.ranks(square).all(|(rank, _)| rank.is_movable()));
        }
    }
}
