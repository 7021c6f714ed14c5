//! The shipped networks. `spec/training.md` has the command that makes each.

use std::sync::LazyLock;

use super::Networks;
use crate::stratego::variant::Variant;

impl Networks {
    /// Those of a variant. Their rows are read where they lie in the program.
    pub fn of(variant: Variant) -> &'static Self {
        fn read(file: &'static [u8]) -> Networks {
            Networks::read(file.into()).expect("a test reads every shipped file")
        }
        static MINI: LazyLock<Networks> = LazyLock::new(|| read(include_bytes!("mini.net")));
        static BARRAGE: LazyLock<Networks> = LazyLock::new(|| read(include_bytes!("barrage.net")));
        static CLASSIC: LazyLock<Networks> = LazyLock::new(|| read(include_bytes!("classic.net")));
        match variant {
            Variant::Solo | Variant::Mini => &MINI,
            Variant::Barrage | Variant::Duel => &BARRAGE,
            Variant::Classic => &CLASSIC,
        }
    }
}
