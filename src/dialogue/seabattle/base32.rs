//! Crockford's base 32 with a checksum: codes that are read aloud, and show when they are misheard.
//!
//! The checksum is the start of the bytes' SHA-256.

use sha2::{Digest, Sha256};

/// Crockford's alphabet, which has no I, L, O or U.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

const MIN_CHECK_BITS: usize = 10;

const GROUP: usize = 4;

fn length(bytes: usize) -> usize {
    (8 * bytes + MIN_CHECK_BITS).div_ceil(5)
}

/// Regroups values of `from` bits into values of `to` bits, and drops what is left over.
fn regroup(values: &[u8], from: usize, to: usize) -> Vec<u8> {
    let bits = values.iter().flat_map(|value| (0..from).rev().map(move |at| value >> at & 1));
    let bits: Vec<u8> = bits.collect();
    bits.chunks_exact(to).map(|bits| bits.iter().fold(0, |value, bit| value << 1 | bit)).collect()
}

fn digits(bytes: &[u8]) -> Vec<u8> {
    let mut digits = regroup(&[bytes, &Sha256::digest(bytes)].concat(), 8, 5);
    digits.truncate(length(bytes.len()));
    digits
}

pub(super) fn encode(bytes: &[u8]) -> String {
    let letter = |&digit: &u8| char::from(ALPHABET[usize::from(digit)]);
    let group = |digits: &[u8]| digits.iter().map(letter).collect::<String>();
    digits(bytes).chunks(GROUP).map(group).collect::<Vec<_>>().join("-")
}

/// The `count` bytes of a code, or what is wrong with it.
pub(super) fn decode(code: &str, count: usize) -> Result<Vec<u8>, String> {
    let digit = |letter: char| {
        let meant = match letter {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        };
        let found = (0..).zip(ALPHABET).find(|&(_, &known)| char::from(known) == meant);
        found.map(|(digit, _)| digit).ok_or_else(|| format!("No code has a {letter} in it."))
    };
    let letters = code.to_uppercase().replace([' ', '-'], "");
    let given = letters.chars().map(digit).collect::<Result<Vec<u8>, _>>()?;
    if given.len() != length(count) {
        return Err(format!("The code has {} characters, not {}.", length(count), given.len()));
    }
    let bytes = regroup(&given, 5, 8)[..count].to_vec();
    if digits(&bytes) != given {
        return Err("A character of that is wrong: ask to hear the code again.".to_owned());
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_however_it_is_typed() {
        for count in 1..40 {
            let bytes: Vec<u8> = (0..count).map(|at| (at * at * 37) as u8).collect();
            let typed = encode(&bytes).to_lowercase().replace('-', " ").replace('0', "o");
            assert_eq!(decode(&typed.replace('1', "l"), count), Ok(bytes));
        }
    }

    #[test]
    fn nearly_every_wrong_character_is_noticed() {
        let code = encode(b"eleven byte").replace('-', "");
        let typos = (0..code.len()).flat_map(|at| ALPHABET.map(|letter| (at, char::from(letter))));
        let typos = typos.map(|(at, letter)| format!("{}{letter}{}", &code[..at], &code[at + 1..]));
        let missed = typos.filter(|typo| *typo != code && decode(typo, 11).is_ok()).count();
        assert!(missed <= 1, "{missed} of 620");
    }
}
