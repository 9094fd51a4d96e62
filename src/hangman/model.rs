//! Imagines the words that are not on a list, from the spelling of those that are.
//!
//! A stochastic beam search grows partial words a letter at a time through the pattern. When the beam overflows, the
//! likely ones stay and the rest are resampled and reweighted, as in the particle filter of Fearnhead and Clifford
//! (2003). So the beam stands for all completions, and not only for the best.

use super::WordList;
use super::alphabet::{BLANK, FOREIGN, MOST_LETTERS, Symbol, ZERO};
use super::game::Position;
use super::ngrams::{Context, Ngrams, Predictions, WORD_START};

/// Bounds the time and memory of learning: a longer list is sampled evenly.
const MOST_LEARNED: usize = 3_000_000;
/// The wide list leaves so few secrets to the model that a quick start matters more.
const MOST_LEARNED_IF_WIDE: usize = 60_000;
/// A beam can overshoot its width, and must still be indexed by a `u16`.
const WIDEST_BEAM: usize = 30_000;
/// Each pass brings the number that thinning keeps nearer to the beam's width.
const THINNING_PASSES: usize = 3;

#[derive(Clone)]
pub(super) struct Model<'a> {
    list: &'a WordList,
    predictions: Predictions<'a>,
}

/// Unlisted words that fit a position. Their weights add up to an estimate of the chance of all such words.
pub(super) struct Completions {
    length: usize,
    symbols: Vec<Symbol>,
    weights: Vec<f64>,
}

impl Completions {
    pub fn iter(&self) -> impl Iterator<Item = (&[Symbol], f64)> {
        self.symbols.chunks(self.length).zip(self.weights.iter().copied())
    }

    pub fn total(&self) -> f64 {
        self.weights.iter().sum()
    }
}

#[derive(Clone, Copy)]
struct Partial {
    weight: f64,
    context: Context,
    /// Its index in the beam before, and the symbol that it added.
    parent: u16,
    symbol: Symbol,
}

/// Numbers the letters, the separators, the foreign letter and [`END`] without gaps. A digit counts as foreign.
fn index(letters: usize, symbol: Symbol) -> usize {
    let symbol = usize::from(if symbol >= ZERO { FOREIGN } else { symbol });
    if symbol < MOST_LETTERS { symbol } else { letters + (symbol - MOST_LETTERS) }
}

/// No word holds a blank, which leaves its symbol free to mark the end.
const END: Symbol = BLANK;

fn learn(list: &WordList) -> Ngrams {
    let letters = list.alphabet.letters().len();
    let listed = (0..list.len() as u32).map(|word| list.symbols(word));
    let most = if list.is_wide() { MOST_LEARNED_IF_WIDE } else { MOST_LEARNED };
    let stride = listed.clone().map(<[Symbol]>::len).sum::<usize>() / most + 1;
    let mut words: Vec<&[Symbol]> = listed.step_by(stride).collect();
    // Neighbours then share their contexts, which stay in cache.
    words.sort_unstable();
    let numbered = words.iter().map(|word| word.iter().chain(&[END]).map(|&symbol| index(letters, symbol) as u8));
    Ngrams::learn(index(letters, END) + 1, numbered)
}

impl<'a> Model<'a> {
    /// Only a list's first model has to learn its spelling.
    pub fn of(list: &'a WordList) -> Self {
        Self { list, predictions: Predictions::of(list.derived.ngrams.get_or_init(|| learn(list))) }
    }

    /// About `width` completions.
    pub fn completions(&mut self, position: &Position, width: usize) -> Completions {
        debug_assert!((1..=WIDEST_BEAM).contains(&width));
        let letters = self.list.alphabet.letters().len();
        let open: Vec<Symbol> = position.open_letters(self.list).collect();
        let choices: Vec<&[Symbol]> =
            position.cells.iter().map(|cell| if *cell == BLANK { &open } else { std::slice::from_ref(cell) }).collect();
        let prospects = self.prospects(&choices);

        let mut beams = vec![vec![Partial { weight: 1.0, context: WORD_START, parent: 0, symbol: END }]];
        let mut grown = Vec::new();
        let mut promise = Vec::new();
        for (choices, prospects) in choices.iter().zip(&prospects) {
            grown.clear();
            promise.clear();
            for (parent, partial) in (0..).zip(&beams[beams.len() - 1]) {
                let row = self.predictions.row(partial.context);
                grown.extend(choices.iter().map(|&symbol| {
                    let step = row[index(letters, symbol)];
                    Partial { weight: partial.weight * f64::from(step.chance), context: step.next, parent, symbol }
                }));
                promise.extend(
                    grown[promise.len()..].iter().zip(prospects).map(|(child, prospect)| child.weight * prospect),
                );
            }
            beams.push(thinned(&grown, &promise, width));
        }

        let mut completions = Completions { length: choices.len(), symbols: Vec::new(), weights: Vec::new() };
        let mut word = vec![0; choices.len()];
        for (last, partial) in beams[choices.len()].iter().enumerate() {
            let mut at = last;
            for (symbol, beam) in word.iter_mut().zip(&beams[1..]).rev() {
                *symbol = beam[at].symbol;
                at = beam[at].parent.into();
            }
            if !self.list.lists(&word) {
                completions.symbols.extend(&word);
                let ending = self.predictions.row(partial.context)[index(letters, END)];
                completions.weights.push(partial.weight * f64::from(ending.chance));
            }
        }
        completions
    }

    /// For each choice of each cell, a rough chance of the rest of the pattern, judged by pairs of letters alone. It
    /// lets the beam prefer what suits the letters shown further right.
    fn prospects(&mut self, choices: &[&[Symbol]]) -> Vec<Vec<f64>> {
        let letters = self.list.alphabet.letters().len();
        let mut prospects = vec![vec![1.0]];
        let mut following = &[END][..];
        for &choices in choices.iter().rev() {
            let prospect = |&symbol: &Symbol| {
                let context = self.predictions.after(index(letters, symbol));
                let row = self.predictions.row(context);
                let later = following.iter().zip(&prospects[prospects.len() - 1]);
                later.map(|(&next, prospect)| f64::from(row[index(letters, next)].chance) * prospect).sum()
            };
            let here = choices.iter().map(prospect).collect();
            prospects.push(here);
            following = choices;
        }
        prospects.split_off(1).into_iter().rev().collect()
    }
}

/// Keeps about `width`: each with a chance in proportion to its promise, up to 1, and reweighted by that chance.
fn thinned(partials: &[Partial], promise: &[f64], width: usize) -> Vec<Partial> {
    debug_assert_eq!(partials.len(), promise.len());
    if partials.len() <= width {
        return partials.to_vec();
    }
    let mut threshold = promise.iter().sum::<f64>() / width as f64;
    for _ in 0..THINNING_PASSES {
        let sure = promise.iter().filter(|&&promise| promise >= threshold).count();
        let rest: f64 = promise.iter().map(|&promise| if promise < threshold { promise } else { 0.0 }).sum();
        threshold = threshold.min(rest / width.saturating_sub(sure).max(1) as f64).max(f64::MIN_POSITIVE);
    }
    let mut kept = Vec::with_capacity(width + 1);
    // Systematic sampling: one is kept each time that the chances add up to another whole.
    let mut owed = 0.5;
    for (partial, promise) in partials.iter().zip(promise) {
        let chance = (promise / threshold).min(1.0);
        owed += chance;
        if owed >= 1.0 {
            owed -= 1.0;
            kept.push(Partial { weight: partial.weight / chance, ..*partial });
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hangman::{Pattern, Rules, hint};
    use crate::{Budget, text::Text};

    #[test]
    fn a_list_keeps_the_spelling_that_its_first_hint_learned() {
        let list = WordList::read(&Text::new("words", "cat\ncot\ndog")).unwrap();
        let advise = || {
            hint(
                &list,
                &Pattern::new("c__", "").unwrap(),
                Rules { unlisted: 0.1, ..Rules::default() },
                &Budget::default(),
            )
        };
        assert!(list.derived.ngrams.get().is_none());
        let first = advise();
        assert!(list.derived.ngrams.get().is_some());
        assert_eq!(advise(), first);
    }
}
