//! Reads the fields of a reply into the struct that its writer used, by serde.
//!
//! A text reply does not show types, so text is read as whatever the struct has in its place.

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};

use crate::game::{Code, Fields, Result, Value, read_flag, shown};

impl Fields {
    /// Reads the members of a struct, and ignores other fields. Parts that were written with
    /// `serde(flatten)` must be read one by one, since flattening hides their types.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let unreadable = |error| Code::Syntax.because(format!("the reply cannot be read: {error}"));
        T::deserialize(Members(self)).map_err(unreadable)
    }
}

/// The fields of a whole reply.
struct Members<'a>(&'a Fields);

impl<'de> Deserializer<'de> for Members<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(entries(self.0))
    }

    /// Of a field that another engine wrote twice, the first counts.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let members = names.iter().filter_map(|&name| Some((name, Field::of(self.0.get(name)?))));
        visitor.visit_map(MapDeserializer::new(members))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

fn entries(fields: &Fields) -> MapDeserializer<'_, impl Iterator<Item = (&str, Field<'_>)>, Error> {
    MapDeserializer::new(fields.iter().map(|(name, value)| (name, Field::of(value))))
}

#[derive(Clone, Copy)]
enum Field<'a> {
    Text(&'a str),
    Typed(&'a Value),
}

impl<'a> Field<'a> {
    fn of(value: &'a Value) -> Self {
        value.as_text().map_or(Self::Typed(value), Self::Text)
    }
}

impl<'de> IntoDeserializer<'de, Error> for Field<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(|item| !item.is_empty())
}

macro_rules! numbers {
    ($visit:ident: $($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let Self::Text(text) = self else { return self.deserialize_any(visitor) };
            let refuse = |_| Error::custom(format_args!("{} is not a number", shown(text)));
            visitor.$visit(text.parse().map_err(refuse)?)
        }
    )+};
}

impl<'de> Deserializer<'de> for Field<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Text(text) => visitor.visit_str(text),
            Self::Typed(Value::Text(text)) => visitor.visit_str(text),
            Self::Typed(&Value::Flag(flag)) => visitor.visit_bool(flag),
            Self::Typed(&Value::Number(number)) => visitor.visit_i64(number),
            Self::Typed(&Value::Real(real)) => visitor.visit_f64(real),
            Self::Typed(Value::List(list)) => {
                SeqDeserializer::new(list.iter().map(Self::of)).deserialize_any(visitor)
            }
            Self::Typed(Value::Map(map)) => visitor.visit_map(entries(map)),
        }
    }

    numbers!(visit_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    numbers!(visit_u64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    numbers!(visit_f64: deserialize_f32 deserialize_f64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Text(text) = self else { return self.deserialize_any(visitor) };
        visitor.visit_bool(read_flag("a flag", text).map_err(Error::custom)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Typed(value) = self else { return self.deserialize_any(visitor) };
        visitor.visit_string(value.to_string())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Text(text) = self else { return self.deserialize_any(visitor) };
        SeqDeserializer::new(items(text).map(Self::Text)).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Text(text) = self else { return self.deserialize_any(visitor) };
        let pairs = items(text).map(|entry| entry.split_once(':').unwrap_or((entry, "")));
        visitor.visit_map(MapDeserializer::new(pairs.map(|(key, it)| (key, Self::Text(it)))))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Self::Text(text) = self else { return self.deserialize_any(visitor) };
        visitor.visit_enum(text.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        char str bytes byte_buf unit unit_struct tuple_struct struct identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use crate::game::{Fields, Level, Seat};

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Sample {
        seat: Seat,
        level: Level,
        absent: Option<u32>,
        private: bool,
        clock: Option<[u64; 2]>,
        ready: Vec<Seat>,
        odds: BTreeMap<String, f64>,
    }

    #[test]
    fn a_struct_reads_back_from_typed_fields_and_from_their_text() {
        let sample = Sample {
            seat: Seat::Two,
            level: Level::Easy,
            absent: None,
            private: true,
            clock: Some([5, 60]),
            ready: Vec::new(),
            odds: [("A1".into(), 0.25), ("B1".into(), 1.0)].into(),
        };
        let typed = Fields::of(&sample).with("later", 1u32);
        let printed = "seat=2 level=easy private=yes clock=5,60 ready= odds=A1:0.25,B1:1 later=1";
        assert_eq!(typed.to_string(), printed);
        let text: Fields = typed.iter().map(|(key, it)| (key.to_owned(), it.to_string())).collect();
        assert_eq!(typed.read().as_ref(), Ok(&sample));
        assert_eq!(text.with("seat", "1").read(), Ok(sample));
    }

    #[test]
    fn a_missing_or_wrong_field_is_named() {
        let error = |fields: Fields| fields.read::<Sample>().unwrap_err().to_string();
        assert!(error(Fields::new().with("seat", "1")).contains("missing field `level`"));
        assert!(error(Fields::new().with("seat", "x")).contains("x is not a number"));
    }
}
