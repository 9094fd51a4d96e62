//! How cards and clues are compared as words.

use crate::words::{Spelling, fold, with_final_sigma};

/// What may stand between the words of a card.
const JOINS: [char; 3] = [' ', '-', '_'];

/// Lower case, with single spaces.
pub(super) fn shown_form(typed: &str) -> String {
    with_final_sigma(&fold(typed)).split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The form in which `ice cream`, `ice-cream` and `icecream` are one word.
pub(super) fn lookup_form(shown: &str) -> String {
    if shown.bytes().all(|byte| byte.is_ascii_lowercase()) {
        shown.to_owned()
    } else {
        shown.replace(JOINS, "").replace('ς', "σ")
    }
}

pub(super) fn parts(shown: &str) -> impl Iterator<Item = &str> {
    shown.split(JOINS).filter(|part| !part.is_empty())
}

pub(super) fn unaccented(word: &str) -> String {
    Spelling { ignore_accents: true, ..Spelling::default() }.guessed(word).into_owned()
}

/// Whether one word holds the other, or the two differ only in a short ending. Both are unaccented.
///
/// This forbids some fair clues, such as `plant` for `plane`, but needs no grammar and so serves any language.
pub(super) fn look_related(one: &str, other: &str) -> bool {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let ending = one.chars().count().min(other.chars().count()) - shared;
    one.contains(other) || other.contains(one) || (shared >= 3 && ending <= 1) || (shared >= 5 && ending <= 3)
}
