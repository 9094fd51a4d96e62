//! Reduces a vocabulary to what is guessed of it, over an alphabet that the search can take.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::hangman::alphabet::{MOST_LETTERS, is_shown};
use crate::text::{InputError, quoted};
use crate::words::{Note, NoteKind, Vocabulary};

/// A letter is stray if its words weigh less than this share of what the average letter's do.
const STRAY_SHARE: f64 = 0.2;
/// More of the list's weight than this is never dropped as stray.
const MOST_DROPPED: f64 = 0.1;

pub(super) struct Playable<'a> {
    /// What is guessed of it.
    pub letters: Cow<'a, str>,
    /// Its index in the vocabulary: that of the heaviest spelling, where several are guessed alike.
    pub index: usize,
    pub weight: f64,
}

pub(super) fn playable(vocabulary: &Vocabulary) -> Vec<Playable<'_>> {
    let weights = vocabulary.weights();
    let playable =
        |(index, word)| Playable { letters: vocabulary.spelling().guessed(word), index, weight: weights[index] };
    let words: Vec<Playable> = vocabulary.words().enumerate().map(playable).collect();
    if words.iter().all(|word| matches!(word.letters, Cow::Borrowed(_))) {
        return words;
    }
    let mut merged: Vec<Playable> = Vec::new();
    let mut known = FxHashMap::default();
    for word in words.into_iter().filter(|word| !word.letters.chars().all(is_shown)) {
        let at = *known.entry(word.letters.clone()).or_insert(merged.len());
        match merged.get_mut(at) {
            Some(first) => {
                first.weight += word.weight;
                if word.weight > weights[first.index] {
                    first.index = word.index;
                }
            }
            None => merged.push(word),
        }
    }
    merged
}

/// The letters of `words`. If they are too many, it drops the words with stray ones, and says so in `notes`.
pub(super) fn alphabet(
    words: &mut Vec<Playable>,
    vocabulary: &Vocabulary,
    notes: &mut Vec<Note>,
) -> Result<Vec<char>, InputError> {
    let (index, excess) = match letters_of(words) {
        Ok(letters) => return Ok(letters),
        Err(too_many) => too_many,
    };
    let found = format!("a 65th different letter, {}", quoted(&excess.to_string()));
    let refusal = || InputError::new(vocabulary.place(index), &found, "an alphabet of at most 64");

    let mut weights = FxHashMap::<char, f64>::default();
    for word in words.iter() {
        for letter in word.letters.chars().filter(|&c| !is_shown(c)) {
            *weights.entry(letter).or_default() += word.weight;
        }
    }
    let mut letters: Vec<(char, f64)> = weights.into_iter().collect();
    letters.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let average = letters.iter().map(|&(_, weight)| weight).sum::<f64>() / letters.len() as f64;
    if letters[MOST_LETTERS].1 >= STRAY_SHARE * average {
        return Err(refusal());
    }
    let is_kept = |c: char| is_shown(c) || letters[..MOST_LETTERS].iter().any(|&(letter, _)| letter == c);
    let dropped: Vec<Playable> = words.extract_if(.., |word| !word.letters.chars().all(is_kept)).collect();
    let weight = |words: &[Playable]| words.iter().map(|word| word.weight).sum::<f64>();
    if weight(&dropped) > MOST_DROPPED * (weight(words) + weight(&dropped)) {
        return Err(refusal());
    }
    let place = vocabulary.place(dropped[0].index);
    notes.push(Note {
        kind: NoteKind::StrayLetter,
        count: dropped.len(),
        place,
        example: dropped[0].letters.to_string(),
    });
    letters_of(words).map_err(|_| refusal())
}

/// Fails with the first letter too many, and its word's index in the vocabulary.
fn letters_of(words: &[Playable]) -> Result<Vec<char>, (usize, char)> {
    let mut letters = Vec::new();
    // A bit for each ASCII character met so far, which spares most searches of `letters`.
    let mut ascii_seen = 0u128;
    for word in words {
        for c in word.letters.chars() {
            let bit = 1u128.checked_shl(c.into()).unwrap_or(0);
            if ascii_seen & bit == 0 && !is_shown(c) && !letters.contains(&c) {
                if letters.len() == MOST_LETTERS {
                    return Err((word.index, c));
                }
                letters.push(c);
            }
            ascii_seen |= bit;
        }
    }
    Ok(letters)
}
