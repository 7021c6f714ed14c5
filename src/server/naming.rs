//! The ids of tables and the tokens of seats. A server's name leads both, so that a proxy in front
//! of several can tell which holds a table.

use sha2::{Digest, Sha256};

use super::secrets::new_secret;
use super::store::TableNumber;
use crate::game::{Code, Error, Result, shown};
use crate::protocol::System;

const MAX_NAME: usize = 16;

/// The name of a server, if it has one.
#[derive(Debug, Clone, Default)]
pub(crate) struct Naming {
    /// Empty, or the name and a hyphen.
    prefix: String,
}

impl Naming {
    pub fn named(name: &str) -> Result<Self, &'static str> {
        let refusal = "give 1 to 16 lower-case letters and digits, such as east";
        is_name(name).then(|| Self { prefix: format!("{name}-") }).ok_or(refusal)
    }

    pub(super) fn public_id(&self, number: TableNumber) -> String {
        format!("{}t{number}", self.prefix)
    }

    /// The number in a public id, whatever the server was called when it gave that out.
    pub(super) fn public_number(id: &str) -> Option<TableNumber> {
        id.rsplit('-').next()?.strip_prefix('t')?.parse().ok()
    }

    /// A token, or the id of a private table.
    pub(super) fn secret(&self, system: &System) -> Result<String> {
        Ok(self.prefix.clone() + &new_secret(system)?)
    }

    /// The token for the rematch of the seat that has `token`. As it is derived, it need not be
    /// stored, and yet can be given again to a player whose reply was lost.
    pub(super) fn rematch_token(&self, token: &str) -> String {
        let digest = Sha256::new_with_prefix("rematch ").chain_update(token).finalize();
        self.prefix.clone() + &data_encoding::HEXLOWER.encode(&digest[..16])
    }

    /// The error for an id or a token that is not here. One from another server may well be good.
    pub(super) fn unknown(&self, key: &str, not_found: impl Into<String>) -> Error {
        match key.split_once('-') {
            Some((name, _))
                if is_name(name) && !self.prefix.is_empty() && !key.starts_with(&self.prefix) =>
            {
                let (name, own) = (shown(name), self.prefix.trim_end_matches('-'));
                Code::Denied
                    .because(format!("that table is at the server {name}, and this is {own}"))
            }
            _ => Code::NotFound.because(not_found),
        }
    }
}

fn is_name(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    (1..=MAX_NAME).contains(&text.len()) && text.bytes().all(is_plain)
}
