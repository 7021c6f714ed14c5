//! Turns a struct into fields, by serde. Who writes a reply and who reads it share that struct, so
//! a field's name is spelled once.

use serde::de::value::Error;
use serde::ser::{self, Error as _, Impossible, Serialize};

use super::{Fields, Value};

impl Fields {
    /// The members of a struct, in order. One that is `None` is left out.
    pub(crate) fn of(members: &impl Serialize) -> Self {
        Self::new().and(members)
    }

    /// These fields, and then the members of a struct.
    #[must_use]
    pub(crate) fn and(mut self, members: &impl Serialize) -> Self {
        match members.serialize(ToValue(Some(&mut self))) {
            Ok(Some(Value::Map(fields))) => fields,
            other => unreachable!("a reply is a struct of plain members, not {other:?}"),
        }
    }
}

/// Holds the fields that those of a struct will follow. They are borrowed, so that a member's
/// serializer has nothing to drop.
struct ToValue<'a>(Option<&'a mut Fields>);

/// `None` for a value that is left out.
type Outcome = Result<Option<Value>, Error>;

#[inline]
fn value_of(value: &(impl Serialize + ?Sized)) -> Outcome {
    value.serialize(ToValue(None))
}

macro_rules! scalars {
    ($($method:ident($kind:ty) as $value:ty;)+) => {$(
        #[inline]
        fn $method(self, scalar: $kind) -> Outcome {
            Ok(Some(<$value>::from(scalar).into()))
        }
    )+};
}

macro_rules! unsupported {
    ($($method:ident($($kind:ty),*) -> $output:ty;)+) => {$(
        fn $method(self, $(_: $kind),*) -> Result<$output, Error> {
            Err(Error::custom("no field has this shape"))
        }
    )+};
}

type Name = &'static str;
type Never = Impossible<Option<Value>, Error>;

impl ser::Serializer for ToValue<'_> {
    type Ok = Option<Value>;
    type Error = Error;
    type SerializeSeq = Items;
    type SerializeTuple = Items;
    type SerializeMap = Entries;
    type SerializeStruct = Entries;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    scalars! {
        serialize_bool(bool) as bool;
        serialize_i8(i8) as i64;
        serialize_i16(i16) as i64;
        serialize_i32(i32) as i64;
        serialize_i64(i64) as i64;
        serialize_u8(u8) as u64;
        serialize_u16(u16) as u64;
        serialize_u32(u32) as u64;
        serialize_u64(u64) as u64;
        serialize_f32(f32) as f64;
        serialize_f64(f64) as f64;
        serialize_char(char) as String;
        serialize_str(&str) as String;
    }

    unsupported! {
        serialize_bytes(&[u8]) -> Option<Value>;
        serialize_unit_struct(Name) -> Option<Value>;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }

    fn serialize_none(self) -> Outcome {
        Ok(None)
    }

    fn serialize_unit(self) -> Outcome {
        Ok(None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Outcome {
        Ok(Some(variant.into()))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: Name, _: u32, _: Name, _: &T) -> Outcome {
        Err(Error::custom("no field has this shape"))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items, Error> {
        Ok(Items(Vec::new()))
    }

    fn serialize_tuple(self, _: usize) -> Result<Items, Error> {
        self.serialize_seq(None)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Entries, Error> {
        Ok(Entries { fields: self.0.map(std::mem::take).unwrap_or_default(), key: String::new() })
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Entries, Error> {
        self.serialize_map(None)
    }
}

struct Items(Vec<Value>);

macro_rules! items_are {
    ($($kind:ident),+) => {$(
        impl ser::$kind for Items {
            type Ok = Option<Value>;
            type Error = Error;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
                value_of(item).map(|item| self.0.extend(item))
            }

            fn end(self) -> Outcome {
                Ok(Some(Value::List(self.0)))
            }
        }
    )+};
}
items_are!(SerializeSeq, SerializeTuple);

struct Entries {
    fields: Fields,
    /// The key of a map whose value comes next.
    key: String,
}

impl ser::SerializeStruct for Entries {
    type Ok = Option<Value>;
    type Error = Error;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, it: &T) -> Result<(), Error> {
        if let Some(value) = value_of(it)? {
            self.fields.add(name, value);
        }
        Ok(())
    }

    fn end(self) -> Outcome {
        Ok(Some(self.fields.into()))
    }
}

impl ser::SerializeMap for Entries {
    type Ok = Option<Value>;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = value_of(key)?.ok_or_else(|| Error::custom("a key is missing"))?.to_string();
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, it: &T) -> Result<(), Error> {
        value_of(it).map(|value| self.fields.add_some(std::mem::take(&mut self.key), value))
    }

    fn end(self) -> Outcome {
        Ok(Some(self.fields.into()))
    }
}
