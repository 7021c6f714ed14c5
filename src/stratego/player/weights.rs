//! The numbers that the player's judgement rests on. `fogline tune` improves them by self-play.

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:literal,)+) => {
        /// All are positive. Values are in points, of which a Marshal starts with about 100.
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub(crate) struct Weights {
            $($(#[$doc])* pub $name: f32,)+
        }

        impl Weights {
            pub const TUNED: Self = Self { $($name: $value,)+ };

            pub fn entries(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)+]
            }
        }
    };
}

weights! {
    /// What any mobile piece is worth, before its rank.
    body = 3.0,
    /// How steeply worth falls with the number of stronger pieces.
    steepness = 1.1,
    /// The extra worth of a side's miners, shared among them.
    miners = 16.0,
    /// The extra worth of a scout while the whole enemy army is hidden.
    scout = 1.0,
    /// The spy's share of the worth of the piece that it can kill.
    spy = 0.35,
    bomb = 5.0,
    /// The worth of taking the flag in a level game.
    flag = 120.0,
    /// The share of a piece's worth that its hidden rank adds, for each side.
    own_secret = 0.2,
    enemy_secret = 0.2,
    /// The worth of finding a bomb.
    bomb_secret = 4.0,
    /// What a strong piece's loss counts extra: to a bomb, and to an unknown piece. A cheaper piece
    /// could have found out first.
    bomb_fear = 1.5,
    ambush_fear = 0.4,
    /// The bounty for clearing a square next to the flag.
    dig = 40.0,
    /// How much a lead raises the worth of enemy pieces, which makes trades welcome.
    trade = 0.25,
    /// The bounty on any discovery: for each quiet ply, and for a lead.
    impatience = 0.06,
    eagerness = 2.0,
    /// How ready the enemy is taken to be to strike a hidden piece.
    daring = 0.9,
    /// The share of a gain that is lost by each ply of waiting.
    haste = 0.04,
    /// The weight of nearness to targets.
    plan = 0.4,
    /// The chance of catching a piece that can run.
    catch = 0.6,
    /// The weight of a second hunter on such a piece.
    pincer = 0.5,
    /// The weight of standing near a stronger enemy, far from help.
    peril = 0.1,
    /// The danger of an intruder next to the flag.
    menace = 60.0,
    /// The share of that danger which is paid for the intruder's removal.
    bounty = 0.2,
    /// The cost of a piece's first move, which shows that it is no bomb.
    stir = 0.15,
    /// The cost of going back to a square.
    rut = 0.1,
    /// The share of its gain that a strike earns for being made now.
    seize = 0.2,
}
