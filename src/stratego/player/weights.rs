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
    body = 2.75,
    /// How steeply worth falls with the number of stronger pieces.
    steepness = 1.49,
    /// The extra worth of a side's miners, shared among them.
    miners = 16.0,
    /// The extra worth of a scout while the whole enemy army is hidden.
    scout = 0.576,
    /// The spy's share of the worth of the piece that it can kill.
    spy = 0.262,
    bomb = 2.25,
    /// The worth of taking the flag in a level game.
    flag = 76.7,
    /// The share of a piece's worth that its hidden rank adds, for each side.
    own_secret = 0.163,
    enemy_secret = 0.289,
    /// The worth of finding a bomb.
    bomb_secret = 5.38,
    /// What a strong piece's loss counts extra: to a bomb, and to an unknown piece. A cheaper piece
    /// could have found out first.
    bomb_fear = 1.93,
    ambush_fear = 0.208,
    /// The bounty for clearing a square next to the flag.
    dig = 75.5,
    /// How much a lead raises the worth of enemy pieces, which makes trades welcome.
    trade = 0.343,
    /// The bounty on any discovery: for each quiet ply, and for a lead.
    impatience = 0.07,
    eagerness = 0.716,
    /// How ready the enemy is taken to be to strike a hidden piece.
    daring = 1.22,
    /// The share of a gain that is lost by each ply of waiting.
    haste = 0.028,
    /// The share of its gain that a later strike on an unknown piece counts for.
    hope = 0.15,
    /// The weight of nearness to targets.
    plan = 0.65,
    /// The chance of catching a piece that can run.
    catch = 0.837,
    /// The weight of a second hunter on such a piece.
    pincer = 0.8,
    /// The weight of standing near a stronger enemy, far from help.
    peril = 0.043,
    /// The pull toward help on a piece that is being chased.
    refuge = 1.0,
    /// The danger of an intruder next to the flag.
    menace = 90.1,
    /// The share of that danger which is paid for the intruder's removal.
    bounty = 0.2,
    /// The cost of a piece's first move, which shows that it is no bomb.
    stir = 0.327,
    /// The cost of going back to a square.
    rut = 0.095,
    /// The share of its gain that a strike earns for being made now.
    seize = 0.273,
}
