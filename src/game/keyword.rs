//! Enums whose every value has one word in the protocol.

/// An enum whose every value has one word in the protocol.
pub(crate) trait Keyword: Copy + 'static {
    const ALL: &[Self];

    fn word(self) -> &'static str;

    /// Finds the value for `text`, ignoring case.
    fn find(text: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|value| value.word().eq_ignore_ascii_case(text))
    }

    fn words() -> impl Iterator<Item = &'static str> + Clone {
        Self::ALL.iter().map(|value| value.word())
    }
}

/// Defines an enum together with its [`Keyword`] and `Display` implementations.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::game::Keyword for $name {
            const ALL: &[Self] = &[$(Self::$variant,)+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::game::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;
