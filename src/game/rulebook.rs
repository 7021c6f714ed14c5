//! A game's rules in words, for people.

/// How soon a newcomer needs to be told of a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Salience {
    /// Before the first move: it sets this game apart.
    Notable,
    Usual,
    /// It only says that something is not so, which matters where a house rule has made it that way.
    Absent,
}

/// One rule. Its topic is its rule key, if it has one.
#[derive(Debug, Clone)]
pub(crate) struct Clause {
    pub topic: &'static str,
    pub salience: Salience,
    pub text: String,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Rulebook {
    /// The goal comes first.
    pub clauses: Vec<Clause>,
    /// Whether only the seat that starts ever moves.
    pub is_solo: bool,
}

impl Rulebook {
    pub fn add(&mut self, topic: &'static str, salience: Salience, text: impl Into<String>) {
        self.clauses.push(Clause { topic, salience, text: text.into() });
    }
}
