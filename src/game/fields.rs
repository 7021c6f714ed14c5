//! The typed fields of a reply. They map one to one onto JSON.

use std::borrow::Cow;

use super::Seat;

/// The value of one field.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `yes` or `no`.
    Flag(bool),
    /// A whole number. Those that can pass 2^53 are given as text instead.
    Number(i64),
    /// A chance or a score.
    Real(f64),
    /// A word, a move, a layout or a label.
    Text(Cow<'static, str>),
    /// `a,b,c`.
    List(Vec<Value>),
    /// `a:1,b:2`.
    Map(Fields),
}

impl Value {
    /// A list of anything that is a value.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The flag, if that is what this is.
    pub fn as_flag(&self) -> Option<bool> {
        match *self {
            Self::Flag(flag) => Some(flag),
            _ => None,
        }
    }

    /// The whole number, if that is what this is.
    pub fn as_number(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The number, whole or not, if that is what this is.
    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number as f64),
            Self::Real(real) => Some(real),
            _ => None,
        }
    }

    /// The text, if that is what this is.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The entries, if this is a map.
    pub fn as_map(&self) -> Option<&Fields> {
        match self {
            Self::Map(entries) => Some(entries),
            _ => None,
        }
    }
}

macro_rules! value_from {
    ($($kind:ty, $given:ident => $value:expr;)+) => {$(
        impl From<$kind> for Value {
            fn from($given: $kind) -> Self {
                $value
            }
        }
    )+};
}
value_from! {
    bool, flag => Self::Flag(flag);
    i64, number => Self::Number(number);
    u32, number => Self::Number(number.into());
    u64, number => Self::Number(number.try_into().unwrap_or(i64::MAX));
    usize, number => Self::from(number as u64);
    // Six decimals are finer than any estimate, and keep replies short.
    f64, real => Self::Real(if real.is_finite() { (real * 1e6).round() / 1e6 + 0.0 } else { 0.0 });
    Seat, seat => Self::from(seat.index() + 1);
    &'static str, text => Self::Text(text.into());
    String, text => Self::Text(text.into());
    Fields, entries => Self::Map(entries);
}

/// Named values, in the order in which they are printed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Fields(Vec<(Cow<'static, str>, Value)>);

impl Fields {
    /// As a request would give them.
    pub(crate) fn to_keys(&self) -> super::Keys {
        let mut keys = super::Keys::default();
        self.iter().for_each(|(key, value)| keys.set(key, value.to_string()));
        keys
    }

    /// No fields.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a field at the end.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) {
        if self.0.capacity() == 0 {
            // Room for the reply to a move, the commonest, in one allocation.
            self.0.reserve_exact(10);
        }
        self.0.push((name.into(), value.into()));
    }

    /// Adds a field at the end, if there is a value for it.
    pub(crate) fn add_some(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        value: Option<impl Into<Value>>,
    ) {
        if let Some(value) = value {
            self.add(name, value);
        }
    }

    /// These fields, and one more.
    #[must_use]
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) -> Self {
        self.add(name, value);
        self
    }

    /// Adds all of `more` at the end.
    pub fn append(&mut self, mut more: Self) {
        self.0.append(&mut more.0);
    }

    /// The value of a field.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find_map(|(known, value)| (known == name).then_some(value))
    }

    /// The value of a field that is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_text()
    }

    /// The value of a field that is a whole number.
    pub fn number(&self, name: &str) -> Option<i64> {
        self.get(name)?.as_number()
    }

    /// The names and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_ref(), value))
    }
}

impl<N: Into<Cow<'static, str>>, V: Into<Value>> FromIterator<(N, V)> for Fields {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(entries: I) -> Self {
        let entries = entries.into_iter();
        Self(entries.map(|(name, value)| (name.into(), value.into())).collect())
    }
}
