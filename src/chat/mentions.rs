//! Whether a text mentions a user, and all the users that it mentions.

use aho_corasick::AhoCorasick;
use fearless_simd::{Simd, prelude::*, u8x64};
use memchr::memmem;
use rustc_hash::FxHashMap;

use super::User;

fn stands_alone(text: &str, start: usize, end: usize) -> bool {
    !text[..start].ends_with(char::is_alphanumeric) && !text[end..].starts_with(char::is_alphanumeric)
}

/// Whether the first `length` bytes of `source` mention `name`. The bytes after them only let vectors load.
#[inline(always)]
pub(super) fn mentions<S: Simd>(simd: S, source: &str, length: usize, name: &str) -> bool {
    let (bytes, wanted) = (source.as_bytes(), name.as_bytes());
    let Some(places) = (length + 1).checked_sub(name.len()) else { return false };
    let mut offset = 0;
    while offset < places {
        let last = offset + name.len() - 1;
        let Some(ends) = bytes.get(last..last + 64) else { return mentions_from(&source[..length], offset, name) };
        let firsts = u8x64::from_slice(simd, &bytes[offset..offset + 64]).simd_eq(wanted[0]);
        let mut starts = (firsts & u8x64::from_slice(simd, ends).simd_eq(wanted[name.len() - 1])).to_bitmask();
        starts &= !0 >> 64usize.saturating_sub(places - offset);
        while starts != 0 {
            let start = offset + starts.trailing_zeros() as usize;
            if bytes[start..].starts_with(wanted) && stands_alone(&source[..length], start, start + name.len()) {
                return true;
            }
            starts &= starts - 1;
        }
        offset += 64;
    }
    false
}

/// Whether `text` mentions `name` at `offset` or later.
pub(super) fn mentions_from(text: &str, mut offset: usize, name: &str) -> bool {
    while let Some(found) = memmem::find(&text.as_bytes()[offset..], name.as_bytes()) {
        if stands_alone(text, offset + found, offset + found + name.len()) {
            return true;
        }
        offset += found + 1;
    }
    false
}

/// Finds every name in one pass over a text, however many users there are.
#[derive(Clone, Debug)]
pub(super) struct Directory<'a> {
    /// Names made of letters and digits. Such a name is mentioned where it is a whole word.
    by_word: FxHashMap<&'a str, User>,
    /// Names with punctuation, such as `mary-jane`, can span words and overlap.
    punctuated: Option<(AhoCorasick, Vec<User>)>,
}

impl<'a> Directory<'a> {
    pub fn new(users: &[&'a str]) -> Self {
        let is_word = |&user: &User| users[user as usize].chars().all(char::is_alphanumeric);
        let (words, others): (Vec<User>, Vec<User>) = (0..users.len() as User).partition(is_word);
        let punctuated = (!others.is_empty()).then(|| {
            let names = others.iter().map(|&user| users[user as usize]);
            (AhoCorasick::new(names).expect("names within the input limit fit an automaton"), others)
        });
        Self { by_word: words.into_iter().map(|user| (users[user as usize], user)).collect(), punctuated }
    }

    /// The most users that a text of this many bytes can mention.
    #[inline(always)]
    pub fn most_mentions(&self, length: usize) -> usize {
        length.div_ceil(2) + self.punctuated.as_ref().map_or(0, |(_, users)| users.len())
    }

    /// Ascending, each once.
    pub fn mentioned(&self, text: &str) -> Vec<User> {
        let words = text.split(|c: char| !c.is_alphanumeric());
        let mut found: Vec<User> = words.filter_map(|word| self.by_word.get(word).copied()).collect();
        if let Some((automaton, users)) = &self.punctuated {
            let names =
                automaton.find_overlapping_iter(text).filter(|name| stands_alone(text, name.start(), name.end()));
            found.extend(names.map(|name| users[name.pattern()]));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
