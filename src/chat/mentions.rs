//! Whether a text mentions a user, and all the users that it mentions.

use std::borrow::Cow;

use aho_corasick::AhoCorasick;
use fearless_simd::{Simd, prelude::*, u8x64};
use memchr::memmem;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::log::User;
use super::spelling::{composed, continues_word, ends_in_word};

/// The bytes in a vector.
const LANES: usize = 64;

fn stands_alone(text: &str, start: usize, end: usize) -> bool {
    !text[end..].starts_with(continues_word) && !ends_in_word(&text[..start])
}

/// Whether the first `length` bytes of `source` mention `name`. The bytes after them only let vectors load.
///
/// Spellings must match byte for byte. Only the places where the name's first and last bytes both match are tried.
#[inline(always)]
pub(super) fn mentions<S: Simd>(simd: S, source: &str, length: usize, name: &str) -> bool {
    debug_assert!(!name.is_empty() && length <= source.len());
    let bytes = source.as_bytes();
    let wanted = name.as_bytes();
    let Some(places) = (length + 1).checked_sub(name.len()) else { return false };
    let mut offset = 0;
    while offset < places {
        let last = offset + name.len() - 1;
        let Some(ends) = bytes.get(last..last + LANES) else { return mentions_from(&source[..length], offset, name) };
        let firsts = u8x64::from_slice(simd, &bytes[offset..offset + LANES]).simd_eq(wanted[0]);
        let mut starts = (firsts & u8x64::from_slice(simd, ends).simd_eq(wanted[name.len() - 1])).to_bitmask();
        starts &= !0 >> LANES.saturating_sub(places - offset);
        while starts != 0 {
            let start = offset + starts.trailing_zeros() as usize;
            if bytes[start..].starts_with(wanted) && stands_alone(&source[..length], start, start + name.len()) {
                return true;
            }
            starts &= starts - 1;
        }
        offset += LANES;
    }
    false
}

/// Whether `text` mentions `name` at `offset` or later. Spellings must match byte for byte.
pub(super) fn mentions_from(text: &str, mut offset: usize, name: &str) -> bool {
    while let Some(found) = memmem::find(&text.as_bytes()[offset..], name.as_bytes()) {
        if stands_alone(text, offset + found, offset + found + name.len()) {
            return true;
        }
        offset += found + 1;
    }
    false
}

/// Finds every name in one pass over a text, however many users there are and however it is spelt.
#[derive(Clone, Debug)]
pub(super) struct Directory<'a> {
    /// Names made of letters, digits and their marks. Such a name is mentioned where it is a whole word.
    by_word: FxHashMap<Cow<'a, str>, User>,
    /// Names with punctuation, such as `mary-jane`, can span words and overlap.
    punctuated: Option<Punctuated>,
    /// If so, the spelling of a text makes no difference.
    is_ascii: bool,
}

#[derive(Clone, Debug)]
struct Punctuated {
    automaton: AhoCorasick,
    /// One for each of the automaton's patterns.
    users: Vec<User>,
}

impl<'a> Directory<'a> {
    pub fn new(users: &[&'a str]) -> Self {
        let mut by_word = FxHashMap::with_capacity_and_hasher(users.len(), FxBuildHasher);
        let mut other_names = Vec::new();
        let mut other_users = Vec::new();
        for (user, name) in (0..).zip(users) {
            let name = composed(name);
            if name.starts_with(char::is_alphanumeric) && name.chars().all(continues_word) {
                by_word.insert(name, user);
            } else {
                other_names.push(name.into_owned());
                other_users.push(user);
            }
        }
        let punctuated = (!other_users.is_empty()).then(|| Punctuated {
            automaton: AhoCorasick::new(other_names).expect("names within the input limit fit an automaton"),
            users: other_users,
        });
        Self { by_word, punctuated, is_ascii: users.iter().all(|name| name.is_ascii()) }
    }

    /// Whether every name is ASCII.
    pub fn is_ascii(&self) -> bool {
        self.is_ascii
    }

    /// The most users that a text of this many bytes can mention.
    #[inline(always)]
    pub fn most_mentions(&self, length: usize) -> usize {
        length.div_ceil(2) + self.punctuated.as_ref().map_or(0, |names| names.users.len())
    }

    /// Ascending, each once.
    pub fn mentioned(&self, text: &str) -> Vec<User> {
        let text = if self.is_ascii { Cow::Borrowed(text) } else { composed(text) };
        let mut found = Vec::new();
        for run in text.split(|c| !continues_word(c)) {
            // Marks that start a run belong to the character before it.
            let word = run.trim_start_matches(|c: char| !c.is_alphanumeric());
            if let Some(&user) = self.by_word.get(word) {
                found.push(user);
            }
        }
        if let Some(Punctuated { automaton, users }) = &self.punctuated {
            for name in automaton.find_overlapping_iter(&*text) {
                if stands_alone(&text, name.start(), name.end()) {
                    found.push(users[name.pattern()]);
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
