//! What shots did: the outcome of one, the answer to a move, and the entries of a history.

use std::fmt;
use std::str::FromStr;

use super::fleet::ShipCode;
use super::moves::Move;
use super::one_or_many::OneOrMany;
use crate::game::{Code, Error, Keyword, Result, Seat, Square, keywords, serde_as_text, shown};

/// What one shot did. It has the ship's code where the [rules](super::Names) announce it.
///
/// It prints as `miss`, `hit` or `sink`, and `/P` after that if ship `P` was named.
///
/// ```
/// use fogline::seabattle::Outcome;
///
/// let outcome: Outcome = "sink/P".parse()?;
/// assert!(outcome.is_hit() && outcome.is_sunk());
/// assert_eq!(outcome.ship().map(|code| code.name()), Some("Patrol Boat"));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The square holds no ship, or had been fired at before.
    Miss,
    /// It holds part of a ship that has other squares left.
    Hit(Option<ShipCode>),
    /// It was the last square of a ship.
    Sunk(Option<ShipCode>),
}

impl Outcome {
    /// Whether it struck a ship, sinking it or not.
    pub fn is_hit(self) -> bool {
        self != Self::Miss
    }

    /// Whether it sank a ship.
    pub fn is_sunk(self) -> bool {
        matches!(self, Self::Sunk(_))
    }

    /// The ship that was named.
    pub fn ship(self) -> Option<ShipCode> {
        match self {
            Self::Miss => None,
            Self::Hit(ship) | Self::Sunk(ship) => ship,
        }
    }

    pub(crate) fn kind(self) -> OutcomeKind {
        match self {
            Self::Miss => OutcomeKind::Miss,
            Self::Hit(_) => OutcomeKind::Hit,
            Self::Sunk(_) => OutcomeKind::Sink,
        }
    }
}

keywords! {
    /// An [`Outcome`] without its ship: the field `result`.
    pub(crate) enum OutcomeKind {
        Miss = "miss",
        Hit = "hit",
        Sink = "sink",
    }
}

impl OutcomeKind {
    /// Reads the word, its first letter, or `sunk`.
    pub fn read(text: &str) -> Result<Self> {
        let short = [("m", Self::Miss), ("h", Self::Hit), ("s", Self::Sink), ("sunk", Self::Sink)];
        let short = || short.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        Self::find(text).or_else(|| short().map(|&(_, kind)| kind)).ok_or_else(|| {
            Code::BadArgument
                .because(format!("result must be miss, hit or sink, not {}", shown(text)))
        })
    }

    /// The outcome of this kind that names `ship`, unless it is a miss.
    pub fn naming(self, ship: Option<ShipCode>) -> Outcome {
        match self {
            Self::Miss => Outcome::Miss,
            Self::Hit => Outcome::Hit(ship),
            Self::Sink => Outcome::Sunk(ship),
        }
    }
}

/// Also reads `m`, `h`, `s` and `sunk`.
impl FromStr for Outcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((kind, ship)) = text.split_once('/') else {
            return Ok(OutcomeKind::read(text)?.naming(None));
        };
        match OutcomeKind::read(kind)? {
            OutcomeKind::Miss => Err(Code::BadArgument.because("a miss names no ship")),
            kind => Ok(kind.naming(Some(ship.parse()?))),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ship() {
            Some(ship) => f.pad(&format!("{}/{ship}", self.kind())),
            None => self.kind().fmt(f),
        }
    }
}

/// What both seats hear after a move: an [`Outcome`] for each of its squares, in order.
///
/// ```
/// use fogline::seabattle::{Answer, Outcome};
///
/// let answer: Answer = "miss,hit".parse()?;
/// assert_eq!(answer.outcomes(), [Outcome::Miss, Outcome::Hit(None)]);
/// assert_eq!(Answer::from(Outcome::Miss).outcome(), Outcome::Miss);
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Answer(OneOrMany<Outcome>);

impl Answer {
    /// The answer to a salvo. It fails with `bad-argument` if there is no outcome.
    pub fn salvo(outcomes: impl IntoIterator<Item = Outcome>) -> Result<Self> {
        let outcomes: OneOrMany<_> = outcomes.into_iter().collect();
        if outcomes.is_empty() {
            return Err(Code::BadArgument.because("an answer needs at least one outcome"));
        }
        Ok(Self(outcomes))
    }

    /// Takes at least one outcome.
    pub(super) fn of(outcomes: impl Iterator<Item = Outcome>) -> Self {
        Self(outcomes.collect())
    }

    /// The outcome of a single shot, or of the first of a salvo.
    pub fn outcome(&self) -> Outcome {
        self.0[0]
    }

    /// All its outcomes.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.0
    }
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Self {
        Self(OneOrMany::One(outcome))
    }
}

impl From<&Self> for Answer {
    fn from(answer: &Self) -> Self {
        answer.clone()
    }
}

impl FromStr for Answer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(',').map(|outcome| outcome.trim().parse()).collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(Outcome::to_string).collect::<Vec<_>>().join(","))
    }
}

/// A shot that has been fired. It prints as `1/E5/miss`, or `2/G5/sink/P`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shot {
    /// Who fired.
    pub seat: Seat,
    /// Where it landed.
    pub square: Square,
    /// What it did.
    pub outcome: Outcome,
}

impl FromStr for Shot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = text.splitn(3, '/');
        let (Some(seat), Some(square), Some(outcome)) = (parts.next(), parts.next(), parts.next())
        else {
            let message = format!("{} is not a shot, such as 1/E5/miss", shown(text));
            return Err(Code::BadArgument.because(message));
        };
        Ok(Self { seat: seat.parse()?, square: square.parse()?, outcome: outcome.parse()? })
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.seat, self.square, self.outcome)
    }
}

serde_as_text!(Outcome, Answer, Shot);

/// A move that has been played.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Ply {
    /// Who moved.
    pub seat: Seat,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// What it did.
    pub answer: Answer,
}
