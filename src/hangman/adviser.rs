//! Ranks the letters in a position, weighing the listed words against the chance of an unlisted one.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::WordList;
use super::alphabet::{self, BLANK, Letters, MOST_LETTERS, Symbol};
use super::game::{self, Position, Secrets};
use super::model::{Completions, Model};
use crate::Budget;
use crate::bits::members;

/// The search's work at the default effort, which a person does not notice.
const USUAL_WORK: u64 = 2_500_000;
/// The wide list's weights are only a guess at people, which a longer search would fit too closely.
const WIDE_WORK: u64 = 750_000;
/// Beside the wide list, unlisted words matter so little that a beam this many times narrower will do.
const WIDE_NARROWING: usize = 4;
/// How many of the likeliest letters are searched, beside the best for the listed words.
const SEARCHED_LETTERS: usize = 4;
/// With more words of the wide list than this, even a greedy look at a letter is slow, and only two get one.
const MANY_CANDIDATES: usize = 4_000;
/// Trial games use a narrow beam, since each takes many.
pub(super) const TRIAL_BEAM: usize = 40;
/// Roughly what one miss costs in the chance of winning an unlisted word.
const MISS_COST: f64 = 0.2;

/// What a life that the listed words do not need is still worth, since the secret may turn out to be unlisted.
const SPARE_LIFE: f64 = 0.02;

#[derive(Clone)]
pub(super) struct Adviser<'a> {
    list: &'a WordList,
    unlisted: f64,
    model: Option<Model<'a>>,
    /// The model's chance of each opening pattern.
    openings: FxHashMap<Vec<Symbol>, f64>,
}

pub(super) struct Advice {
    /// Best first.
    pub letters: Vec<Rated>,
    /// `None` if the secret is surely listed.
    pub completions: Option<Completions>,
    /// The chance that the secret is unlisted, given the position.
    pub unlisted: f64,
    pub proven: bool,
}

pub(super) struct Rated {
    pub symbol: Symbol,
    pub hit_chance: f64,
    /// The chance of a hit if the secret is unlisted.
    pub unlisted_hit_chance: f64,
    /// The best found if the secret is listed: the chance of winning, and the mean misses.
    pub listed_win_chance: f64,
    listed_misses: f64,
}

impl Rated {
    /// How much less likely this letter is than `best` to win an unlisted word.
    pub fn unlisted_handicap(&self, best: &Self) -> f64 {
        MISS_COST * (best.unlisted_hit_chance - self.unlisted_hit_chance).max(0.0)
    }

    /// What letters are ranked by, given the chance that the secret is `unlisted`.
    fn value(&self, unlisted: f64) -> f64 {
        let if_listed = self.listed_win_chance - if unlisted > 0.0 { SPARE_LIFE * self.listed_misses } else { 0.0 };
        (1.0 - unlisted) * if_listed + unlisted * MISS_COST * self.unlisted_hit_chance
    }
}

/// Each letter's chance of a hit.
struct Hits {
    if_listed: [f64; MOST_LETTERS],
    if_unlisted: [f64; MOST_LETTERS],
    /// The chance that the secret is unlisted.
    unlisted: f64,
}

impl Hits {
    /// A letter as it stands before any search.
    fn rate(&self, symbol: Symbol) -> Rated {
        let unlisted_hit_chance = self.if_unlisted[usize::from(symbol)];
        let hit_chance =
            (1.0 - self.unlisted) * self.if_listed[usize::from(symbol)] + self.unlisted * unlisted_hit_chance;
        Rated { symbol, hit_chance, unlisted_hit_chance, listed_win_chance: 0.0, listed_misses: 0.0 }
    }
}

impl<'a> Adviser<'a> {
    pub fn new(list: &'a WordList, unlisted: f64) -> Self {
        Self { list, unlisted, model: None, openings: FxHashMap::default() }
    }

    pub fn model(&mut self) -> &mut Model<'a> {
        self.model.get_or_insert_with(|| Model::of(self.list))
    }

    /// Takes the letters likeliest to hit, searches each against the listed words, and ranks them. The position has a
    /// blank and a life left.
    pub fn advise(&mut self, position: &Position, budget: &Budget) -> Advice {
        debug_assert!(position.lives > 0 && position.cells.contains(&BLANK));
        let list = self.list;
        let candidates = if self.unlisted < 1.0 { position.candidates(list) } else { Vec::new() };
        let completions = (self.unlisted > 0.0 || candidates.is_empty())
            .then(|| self.model().completions(position, beam(position, list)));
        let unlisted =
            completions.as_ref().map_or(0.0, |completions| self.unlisted_chance(position, &candidates, completions));

        let hits = Hits {
            if_listed: hit_chances(candidates.iter().map(|&word| (list.letters(word), list.weight(word) as f64))),
            if_unlisted: completions.as_ref().map_or([0.0; MOST_LETTERS], completion_hits),
            unlisted,
        };
        let mut letters: Vec<Rated> = position.open_letters(list).map(|symbol| hits.rate(symbol)).collect();
        letters.sort_by(|a, b| b.hit_chance.total_cmp(&a.hit_chance));
        letters.truncate(if list.is_wide() && candidates.len() > MANY_CANDIDATES { 2 } else { SEARCHED_LETTERS });
        if candidates.is_empty() {
            return Advice { letters, completions, unlisted, proven: false };
        }

        letters.retain(|letter| letter.hit_chance > 0.0);
        let is_proven_if_listed = self.search_listed(&mut letters, &hits, &candidates, position.lives, budget);
        letters.sort_by(|a, b| {
            b.value(unlisted).total_cmp(&a.value(unlisted)).then(a.listed_misses.total_cmp(&b.listed_misses))
        });
        Advice { letters, completions, unlisted, proven: is_proven_if_listed && unlisted == 0.0 }
    }

    /// Fills in how each letter fares if the secret is one of `candidates`, and adds the best letter for them if it is
    /// missing. Returns whether that one is proven best.
    fn search_listed(
        &self,
        letters: &mut Vec<Rated>,
        hits: &Hits,
        candidates: &[u32],
        lives: u8,
        budget: &Budget,
    ) -> bool {
        let list = self.list;
        let mut meter = budget.meter(if list.is_wide() && self.unlisted > 0.0 { WIDE_WORK } else { USUAL_WORK });
        // Two thirds of the work go to finding the best letter, and the other letters share the rest.
        let mut search = Secrets { list, words: candidates }.search(lives);
        meter.lend(meter.left() / 3 * 2, |meter| search.advance(meter));
        let share = meter.left() / SEARCHED_LETTERS as u64;
        let best = search.strategy().probe().map(|probe| probe as Symbol);
        let (best_cost, is_proven) = (search.strategy().cost(), search.strategy().is_proven());
        if let Some(best) = best.filter(|&best| letters.iter().all(|letter| letter.symbol != best)) {
            letters.push(hits.rate(best));
        }

        let weight = list.total_weight(candidates);
        for letter in letters {
            // A letter that shows the same in every listed word changes nothing for them.
            let shown = |&word: &u32| game::outcome(list.symbols(word), letter.symbol);
            let is_free = hits.if_listed[usize::from(letter.symbol)] > 0.0
                && candidates.iter().all(|word| shown(word) == shown(&candidates[0]));
            let (lost, misses) = if Some(letter.symbol) == best || is_free {
                best_cost
            } else {
                meter.lend(share, |meter| search.opening_with(letter.symbol, meter).cost())
            };
            letter.listed_win_chance = (weight - lost) as f64 / weight as f64;
            letter.listed_misses = misses as f64 / weight as f64;
        }
        is_proven
    }

    /// Bayes' rule, from the chance at the opening pattern.
    fn unlisted_chance(&mut self, position: &Position, candidates: &[u32], completions: &Completions) -> f64 {
        if candidates.is_empty() {
            return 1.0;
        }
        let list = self.list;
        let weight = |words: &[u32]| words.iter().map(|&word| list.true_weight(word)).sum::<f64>();
        let listed_fit = weight(candidates) / weight(list.group(&position.opening().cells));
        let unlisted = self.unlisted * self.unlisted_fit(position, completions, beam(position, list));
        unlisted / (unlisted + (1.0 - self.unlisted) * listed_fit)
    }

    /// The share of the unlisted words with this opening that fit `position`, whose `completions` are `beam` wide.
    pub fn unlisted_fit(&mut self, position: &Position, completions: &Completions, beam: usize) -> f64 {
        let opening = position.opening();
        if !self.openings.contains_key(&opening.cells) {
            let total = if opening == *position {
                completions.total()
            } else {
                self.model().completions(&opening, beam).total()
            };
            self.openings.insert(opening.cells.clone(), total);
        }
        (completions.total() / self.openings[&opening.cells].max(f64::MIN_POSITIVE)).min(1.0)
    }

    /// Estimates the chance of winning an unlisted word, by playing against `trials` drawn evenly from `completions`.
    pub fn unlisted_win_chance(&mut self, position: &Position, completions: &Completions, trials: usize) -> f64 {
        let (step, mut secrets) = (completions.total() / trials as f64, Vec::new());
        completions.iter().fold(0.0, |before, (word, weight)| {
            while (secrets.len() as f64 + 0.5) * step < before + weight && secrets.len() < trials {
                secrets.push(word);
            }
            before + weight
        });
        self.wins(position, &secrets) as f64 / trials as f64
    }

    fn wins(&mut self, position: &Position, secrets: &[&[Symbol]]) -> usize {
        if position.lives == 0 || secrets.is_empty() || !position.cells.contains(&BLANK) {
            return if position.lives == 0 { 0 } else { secrets.len() };
        }
        let hits = completion_hits(&self.model().completions(position, TRIAL_BEAM));
        let likelier = |a: &Symbol, b: &Symbol| hits[usize::from(*a)].total_cmp(&hits[usize::from(*b)]);
        let Some(letter) = position.open_letters(self.list).max_by(likelier) else { return 0 };
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &secret in secrets {
            parts.entry(game::outcome(secret, letter)).or_default().push(secret);
        }
        parts.values().map(|part| self.wins(&position.after(letter, part[0]), part)).sum()
    }
}

/// Long words are easy to win and slow to complete, so they get a narrower beam.
fn beam(position: &Position, list: &WordList) -> usize {
    15_000 / position.cells.len().max(10) / if list.is_wide() { WIDE_NARROWING } else { 1 }
}

pub(super) fn completion_hits(completions: &Completions) -> [f64; MOST_LETTERS] {
    hit_chances(completions.iter().map(|(word, weight)| (alphabet::letters_in(word), weight)))
}

/// The share of the words' weight that each letter hits.
pub(super) fn hit_chances(words: impl Iterator<Item = (Letters, f64)>) -> [f64; MOST_LETTERS] {
    let (mut hits, mut total) = ([0.0; MOST_LETTERS], f64::MIN_POSITIVE);
    for (letters, weight) in words {
        total += weight;
        for letter in members(letters) {
            hits[letter] += weight;
        }
    }
    hits.map(|hit| hit / total)
}
