//! What differs between the two kinds of entry.

/// The language of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Language {
    /// For 64-bit CPython 3.9 or later.
    Python,
    /// For `rustc -O --edition 2021` on a 64-bit target.
    Rust,
}

/// The multipliers of CPython's tuple hash, which is a form of xxHash and has not changed since 3.8.
const PRIME_1: u64 = 11_400_714_785_074_694_791;
const PRIME_2: u64 = 14_029_467_366_897_019_727;
const PRIME_5: u64 = 2_870_177_450_012_600_261;
/// CPython mixes this into a tuple's length.
const LENGTH_SALT: u64 = PRIME_5 ^ 3_527_539;
/// An integer hashes to its size modulo this, with its sign.
const INTEGER_MODULUS: i64 = (1 << 61) - 1;
/// The multiplier of the Rust template's own hash.
const RUST_PRIME: u64 = 99_991;

impl Language {
    pub(super) fn template(self) -> &'static str {
        match self {
            Self::Python => include_str!("templates/player.py"),
            Self::Rust => include_str!("templates/player.rs"),
        }
    }

    /// Whether a byte can stand for itself in a raw string, on any system.
    pub(super) fn allows(self, byte: u8) -> bool {
        match self {
            Self::Python => !b"\0\n\r\x1a'".contains(&byte),
            Self::Rust => byte.is_ascii() && !b"\0\r\"".contains(&byte),
        }
    }

    pub(super) fn literal(self, payload: &[u8]) -> Vec<u8> {
        let quote: &[u8] = if self == Self::Python { b"'" } else { b"\"" };
        [b"r", quote, payload, quote].concat()
    }

    /// The state of the hash before any item.
    pub(super) fn hash_start(self) -> u64 {
        if self == Self::Python { PRIME_5 } else { 1 }
    }

    #[inline(always)]
    pub(super) fn hash_step(self, state: u64, item: u64) -> u64 {
        match self {
            Self::Python => state.wrapping_add(item.wrapping_mul(PRIME_2)).rotate_left(31).wrapping_mul(PRIME_1),
            Self::Rust => state.wrapping_mul(RUST_PRIME).wrapping_add(item),
        }
    }

    pub(super) fn hash_state(self, bytes: &[u8]) -> u64 {
        bytes.iter().fold(self.hash_start(), |state, &byte| self.hash_step(state, byte.into()))
    }

    /// A pattern's bucket, and the number that it adds to its seed's hash.
    pub(super) fn bucket_and_key(self, cells: &[u8], buckets: usize) -> (usize, u64) {
        let state = self.hash_state(cells);
        match self {
            Self::Python => {
                let hash = python_tuple(state, cells.len());
                (hash.rem_euclid(buckets as i64) as usize, (hash % INTEGER_MODULUS) as u64)
            }
            Self::Rust => ((state % buckets as u64) as usize, state),
        }
    }

    /// The seed of a pattern, from the state after as many seed bytes as its bucket's number.
    #[inline(always)]
    pub(super) fn seed(self, state: u64, bucket: usize, key: u64, modulus: u64) -> usize {
        match self {
            Self::Python => python_tuple(self.hash_step(state, key), bucket + 1).rem_euclid(modulus as i64) as usize,
            Self::Rust => (state.wrapping_mul(key) % modulus) as usize,
        }
    }
}

#[inline(always)]
fn python_tuple(state: u64, items: usize) -> i64 {
    state.wrapping_add(items as u64 ^ LENGTH_SALT) as i64
}
