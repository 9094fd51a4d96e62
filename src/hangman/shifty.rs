//! The host who cheats: it keeps the words that the player needs the most lives to be sure of.

use std::collections::BTreeMap;

use rand::prelude::*;

use super::WordList;
use super::game::{Secrets, WITHIN_LIMITS, outcome};
use crate::Budget;
use crate::search::{FewestLives, Outcome};

/// The work of judging one set of words at the default effort, which a person hardly notices.
const USUAL_WORK: u64 = 8_000_000;

/// How bad some words are for the player. The worst is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hardship {
    /// Whether it is proven that the player cannot be sure to win.
    is_fatal: bool,
    /// With the best play that was found, and counting any that the answer takes.
    lives_needed: usize,
}

impl Hardship {
    /// `lost` is the lives that it takes to get to these words.
    fn of(list: &WordList, words: &[u32], lost: usize, lives: u8, budget: &Budget) -> Self {
        let fewest = FewestLives::find(&Secrets { list, words }, &mut budget.meter(USUAL_WORK)).expect(WITHIN_LIMITS);
        Self {
            is_fatal: usize::from(fewest.at_least) + lost > lives.into(),
            lives_needed: usize::from(fewest.enough) + lost,
        }
    }
}

/// The words of one length, in a random order: of any length that is fatal, or else of the hardest.
pub(super) fn opening(list: &WordList, lives: u8, rng: &mut impl Rng, budget: &Budget) -> Vec<u32> {
    let mut groups: Vec<&[u32]> = list.groups().iter().map(|(_, words)| &words[..]).collect();
    groups.shuffle(rng);
    let mut hardest: Option<(Hardship, &[u32])> = None;
    for words in groups {
        if hardest
            .is_none_or(|(hardship, _)| !hardship.is_fatal && words.len() > hardship.lives_needed.min(lives.into()))
        {
            let hardship = Hardship::of(list, words, 0, lives, budget);
            hardest = hardest.filter(|&(most, _)| most >= hardship).or(Some((hardship, words)));
        }
    }
    let mut words = hardest.expect("a list has words").1.to_vec();
    words.shuffle(rng);
    words
}

/// Those of `words` that give the worst answer to `letter`. Among equally bad answers, it keeps the most words.
pub(super) fn answer(list: &WordList, words: &[u32], letter: char, lives: u8, budget: &Budget) -> Vec<u32> {
    let symbol = list.alphabet.symbol(letter);
    let mut parts = BTreeMap::<Outcome, Vec<u32>>::new();
    for &word in words {
        parts.entry(outcome(list.symbols(word), symbol)).or_default().push(word);
    }
    let mut parts: Vec<(usize, Vec<u32>)> =
        parts.into_iter().map(|(shown, words)| ((shown == Outcome::Miss).into(), words)).collect();
    // A miss that takes the last life cannot be bettered.
    parts.sort_by_key(|(lost, words)| std::cmp::Reverse((*lost == usize::from(lives), words.len())));
    if parts.len() == 1 || parts[0].0 == usize::from(lives) {
        return parts.swap_remove(0).1;
    }
    let mut worst: Option<(Hardship, Vec<u32>)> = None;
    for (lost, words) in parts {
        // Each miss rules out a word, so n words never need more than n lives.
        let most = Hardship { is_fatal: words.len() + lost > lives.into(), lives_needed: words.len() + lost };
        if worst.as_ref().is_none_or(|(hardship, _)| most > *hardship) {
            let hardship = Hardship::of(list, &words, lost, lives, budget);
            worst = worst.filter(|(most, _)| *most >= hardship).or(Some((hardship, words)));
        }
    }
    worst.expect("some word fits").1
}
