//! `FromStr` and serde for the public values, all through the protocol's own notation.

use super::Code;

/// Implements serde by way of `Display` and `FromStr`, so that a bad value keeps its message.
macro_rules! serde_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(
                input: D,
            ) -> std::result::Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(input)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
pub(crate) use serde_as_text;

/// Implements `FromStr` and serde for a keyword. An error calls it `$key`.
macro_rules! keyword_notation {
    ($name:ty, $key:literal) => {
        impl std::str::FromStr for $name {
            type Err = $crate::game::Error;

            fn from_str(text: &str) -> $crate::game::Result<Self> {
                $crate::game::read_keyword($key, text)
            }
        }

        $crate::game::serde_as_text!($name);
    };
}
pub(crate) use keyword_notation;

keyword_notation!(Code, "an error code");
