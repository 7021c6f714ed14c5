//! The tunable parameters of the search and the evaluation. `fogline tune` uses their names.

use crate::stratego::variant::Variant;

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $values:expr,)+) => {
        /// All are positive. Values are in points, of which a Marshal starts with about 100.
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub(in crate::stratego) struct Weights {
            $($(#[$doc])* pub $name: f32,)+
        }

        impl Weights {
            /// The built-in weights.
            pub fn of(variant: Variant) -> Self {
                let column = match variant {
                    Variant::Classic => 0,
                    Variant::Barrage | Variant::Duel => 1,
                    Variant::Mini | Variant::Solo => 2,
                };
                Self { $($name: $values[column],)+ }
            }

            #[cfg(feature = "cli")]
            pub fn entries(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)+]
            }
        }
    };
}

// For classic; for barrage and duel; for mini.
weights! {
    /// What the alpha-beta search counts in a move's preference, beside the policy.
    tactics = [3.0, 2.0, 0.4],
    /// The points behind that search's best from which a move seems worse.
    tolerance = [0.5, 0.5, 0.5],
    /// The temperature at which the policy is drawn from, so that close moves take turns.
    variety = [0.3, 0.3, 0.3],
    /// The same for the weaker levels, which do not search.
    easy = [5.0, 5.0, 6.0],
    medium = [2.5, 2.5, 2.0],
    /// The plies of a rollout after its first move.
    foresight = [4.0, 8.0, 8.0],
    /// What a unit of preference is worth in chance of winning: always, and for each unit of
    /// variance in the mean of a move's rollouts.
    trust = [0.003, 0.002, 0.001],
    shrinkage = [10.0, 10.0, 6.0],
    /// Twice the variance that rollouts are taken to have before the first.
    doubt = [0.02, 0.02, 0.02],
    /// What any movable piece is worth, before its rank.
    body = [1.76, 5.17, 1.75],
    /// How steeply value falls with the number of stronger pieces.
    steepness = [0.484, 0.136, 0.368],
    /// The extra value of a side's miners, shared among them.
    miners = [19.2, 18.5, 41.2],
    /// The extra value of a scout while the whole enemy army is hidden.
    scout = [0.61, 10.9, 0.672],
    /// The spy's share of the value of the piece that it can kill.
    spy = [0.251, 0.107, 0.497],
    bomb = [1.69, 1.0, 2.64],
    /// The value of taking the flag in a level game.
    flag = [69.7, 15.7, 34.7],
    /// The share of a piece's value that its hidden rank adds, for each side.
    own_secret = [0.183, 0.329, 0.137],
    enemy_secret = [0.174, 0.119, 0.187],
    /// The value of finding a bomb.
    bomb_secret = [4.6, 2.01, 4.27],
    /// What a strong piece's loss counts extra: to a bomb, and to an unknown piece. A cheaper piece
    /// could have found out first.
    bomb_fear = [3.02, 1.43, 2.34],
    ambush_fear = [0.501, 0.263, 0.334],
    /// The bonus for clearing a square next to the flag.
    dig = [59.4, 113.0, 97.0],
    /// How much a lead raises the value of enemy pieces, which makes trades welcome.
    trade = [0.218, 0.46, 0.17],
    /// The bonus for finding any rank: for each quiet ply, and for a lead.
    impatience = [0.0857, 0.032, 0.056],
    eagerness = [0.913, 0.816, 1.48],
    /// How ready the enemy is taken to be to strike a hidden piece.
    daring = [0.991, 4.35, 1.08],
    /// The share of a gain that is lost by each ply of waiting.
    haste = [0.0396, 0.111, 0.078],
    /// The share of its gain that a later strike on an unknown piece counts for.
    hope = [0.178, 0.165, 0.154],
    /// The weight of nearness to targets.
    plan = [0.374, 0.717, 0.362],
    /// How much a piece that can run counts as a target.
    catch = [0.804, 0.581, 1.47],
    /// How much less each further attacker on such a piece counts.
    crowding = [0.343, 0.299, 0.324],
    /// The weight of standing near a stronger enemy, far from help.
    peril = [0.0286, 0.019, 0.023],
    /// The pull toward help on a piece that is being chased.
    refuge = [0.928, 0.58, 0.453],
    /// The danger of an intruder next to the flag.
    menace = [123.0, 64.0, 59.6],
    /// The danger of a scout that sees the flag, and of an intruder that cannot be driven off.
    dash = [22.0, 25.6, 25.3],
    breach = [248.0, 212.0, 615.0],
    /// How much a lead raises these dangers, and how much each move still to make lowers them.
    caution = [2.86, 4.21, 3.52],
    fade = [0.263, 0.243, 0.218],
    /// The share of an intruder's danger which is paid for its removal.
    bounty = [0.22, 0.105, 0.219],
    /// The cost of a piece's first move, which shows that it is no bomb.
    stir = [0.532, 1.2, 0.498],
    /// The cost of going back to a square.
    rut = [0.0855, 0.202, 0.087],
    /// The share of its gain that a strike earns for being made now.
    seize = [0.272, 0.167, 0.105],
}
