//! How cards and clues are compared as words.

use std::borrow::Cow;

use crate::words::{Spelling, fold, with_final_sigma};

/// What may stand between the words of a card.
const JOINS: [char; 3] = [' ', '-', '_'];

/// A shorter part of a word, such as `of`, is in too many words to mean anything.
pub(super) const SHORTEST_PART: usize = 3;

pub(super) fn single_spaced(typed: &str) -> String {
    typed.split(crate::text::is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Lower case, with single spaces.
pub(super) fn shown_form(typed: &str) -> String {
    single_spaced(&with_final_sigma(&fold(typed)))
}

/// The form in which `Ice Cream`, `ice-cream` and `icecream` are one word, and so are `U.S.A.` and `usa`.
pub(super) fn lookup_form(typed: &str) -> Cow<'_, str> {
    if typed.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return typed.into();
    }
    let mut folded = if typed.is_ascii() { typed.to_ascii_lowercase() } else { fold(typed).into_owned() };
    folded.retain(|c| !(JOINS.contains(&c) || c == '.' || c == '\''));
    folded.into()
}

/// Every way to cut a word in two.
pub(super) fn cuts(word: &str, shortest: usize) -> impl Iterator<Item = [&str; 2]> {
    let places = word.char_indices().skip(shortest).take((word.chars().count() + 1).saturating_sub(2 * shortest));
    places.map(|(at, _)| word.split_at(at).into())
}

pub(super) fn parts(shown: &str) -> impl Iterator<Item = &str> {
    shown.split(JOINS).filter(|part| !part.is_empty())
}

/// In lower case.
pub(super) fn unaccented(word: &str) -> String {
    Spelling { ignore_accents: true, ..Spelling::default() }.guessed(&fold(word)).into_owned()
}

/// Whether one word holds the other, or the two differ only in a short ending. Both are unaccented.
///
/// This forbids some fair clues, such as `plant` for `plane`, but needs no grammar and so serves any language.
pub(super) fn look_related(one: &str, other: &str) -> bool {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let ending = one.chars().count().min(other.chars().count()) - shared;
    one.contains(other) || other.contains(one) || (shared >= 3 && ending <= 1) || (shared >= 5 && ending <= 3)
}
