//! Advice on a phrase. Its words are matched one by one and taken to be independent, but the guessed letters and the
//! lives are shared. The list's own phrases are weighed against that by Bayes' rule.

mod parts;
mod trials;

use parts::{Part, listed_hits};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use trials::{Pool, Pools, Trials};

use super::advice::{Hint, Letter, SHOWN_WORDS, Word};
use super::adviser::Adviser;
use super::alphabet::{BLANK, MOST_LETTERS, Symbol};
use super::game::Position;
use super::{Rules, WordList};
use crate::Budget;
use crate::words::with_final_sigma;

/// The trial games' work at the default effort, in words looked at.
const USUAL_WORK: u64 = 1_500_000;
/// What a trial game takes even when no listed word is left, for each cell.
const WORK_PER_CELL: usize = 60;
/// The same for each cell of a word that is not listed, which the letter model has to guess.
const WORK_PER_UNLISTED_CELL: f64 = 2_500.0;
const FEWEST_TRIALS: u64 = 20;
const MOST_TRIALS: u64 = 100_000;
/// Fewer are tried where the work would not give each the fewest trials.
const TRIED_LETTERS: usize = 4;
/// The trials are noisy. So a letter's chance of a hit counts too, this many times over the root of their number.
const HIT_TRUST: f64 = 6.0;

struct Phrase<'a> {
    list: &'a WordList,
    shown: &'a [char],
    position: &'a Position,
    parts: Vec<Part>,
    /// The listed phrases that fit, and the chance that the secret is one of them.
    listed: Vec<u32>,
    listed_chance: f64,
}

/// For a position with a blank and a life left. `shown` is its pattern, with any digits and punctuation.
pub(super) fn hint(list: &WordList, shown: &[char], position: &Position, rules: Rules, budget: &Budget) -> Hint {
    let mut adviser = Adviser::new(list, rules.unlisted);
    let words = parts::split(shown, position, list).into_iter();
    let parts: Vec<Part> = words.map(|cells| Part::new(position, cells, list, &mut adviser, rules.unlisted)).collect();
    let listed = if rules.unlisted < 1.0 { position.candidates(list) } else { Vec::new() };
    let mut phrase = Phrase { list, shown, position, parts, listed, listed_chance: 0.0 };
    if !phrase.listed.is_empty() {
        let fit = (1.0 - rules.unlisted) * phrase.weight(&phrase.listed)
            / phrase.weight(list.group(&position.opening().cells));
        let other_fit = rules.unlisted * phrase.parts.iter().map(|part| part.fit).product::<f64>();
        phrase.listed_chance = fit / (fit + other_fit);
    }
    let letters = phrase.rate_letters(&mut adviser, budget);
    phrase.report(letters)
}

impl<'a> Phrase<'a> {
    fn weight(&self, phrases: &[u32]) -> f64 {
        phrases.iter().map(|&phrase| self.list.phrase_weight(phrase)).sum()
    }

    fn open_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.has_blank(self.position))
    }

    fn hit_chances(&self) -> [f64; MOST_LETTERS] {
        let mut misses = [1.0; MOST_LETTERS];
        for part in self.open_parts() {
            for (miss, hit) in misses.iter_mut().zip(part.hit_chances(self.list)) {
                *miss *= 1.0 - hit;
            }
        }
        let mut hits = listed_hits(&self.listed, self.list);
        for (hit, miss) in hits.iter_mut().zip(misses) {
            *hit = self.listed_chance * *hit + (1.0 - self.listed_chance) * (1.0 - miss);
        }
        hits
    }

    /// The likeliest letters, the best first.
    fn rate_letters(&self, adviser: &mut Adviser<'a>, budget: &Budget) -> Vec<Letter> {
        let hits = self.hit_chances();
        let mut symbols: Vec<Symbol> = self.position.open_letters(self.list).collect();
        symbols.sort_by(|&a, &b| hits[usize::from(b)].total_cmp(&hits[usize::from(a)]));
        let useful = symbols.iter().filter(|&&symbol| hits[usize::from(symbol)] > 0.0).count();

        let part_work = |part: &Part| {
            let per_cell = WORK_PER_CELL + (WORK_PER_UNLISTED_CELL * part.unlisted) as usize;
            part.listed.len() + per_cell * part.cells.len()
        };
        let work = self.listed.len() + self.open_parts().map(part_work).sum::<usize>();
        let games = budget.untimed().meter(USUAL_WORK).left() / work as u64;
        let tried = useful.min((games / FEWEST_TRIALS) as usize).clamp(1, TRIED_LETTERS);
        symbols.truncate(tried);
        let count = (games / tried as u64).clamp(FEWEST_TRIALS, MOST_TRIALS) as usize;
        let secrets = self.draw(count);
        let secrets: Vec<&[Symbol]> =
            secrets.iter().map(Vec::as_slice).filter(|secret| !secret.contains(&BLANK)).collect();
        let pools = Pools {
            parts: self
                .open_parts()
                .map(|part| Pool { cells: part.cells.clone(), words: part.listed.clone() })
                .collect(),
            phrases: Pool { cells: 0..self.shown.len(), words: self.listed.clone() },
        };
        let mut trials = Trials { list: self.list, adviser };
        let rate = |symbol: Symbol| Letter {
            letter: self.list.alphabet.char(symbol),
            hit_chance: hits[usize::from(symbol)],
            win_chance: trials.wins_with(symbol, self.position, &pools, &secrets) as f64 / count as f64,
        };
        let mut letters: Vec<Letter> = symbols.into_iter().map(rate).collect();
        let merit = |letter: &Letter| letter.win_chance + HIT_TRUST / (count as f64).sqrt() * letter.hit_chance;
        letters.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        letters
    }

    /// Secrets, each as often as its chance. One keeps a blank if no spelling at all fits some word.
    fn draw(&self, count: usize) -> Vec<Vec<Symbol>> {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut secrets = vec![self.position.cells.clone(); count];
        let (listed, others) = secrets.split_at_mut((self.listed_chance * count as f64).round() as usize);
        let weight = self.weight(&self.listed);
        let phrases =
            self.listed.iter().map(|&phrase| (self.list.symbols(phrase), self.list.phrase_weight(phrase) / weight));
        fill_evenly(listed, 0, phrases);
        for part in self.open_parts() {
            others.shuffle(&mut rng);
            fill_evenly(others, part.cells.start, part.spellings(self.list));
        }
        secrets
    }

    fn report(&self, letters: Vec<Letter>) -> Hint {
        let others = 1.0 - self.listed_chance;
        let words: Vec<Word> = self.parts.iter().map(|part| self.describe(part)).collect();
        let mut likeliest = self.likeliest(&words.iter().map(|word| word.listed().collect()).collect::<Vec<_>>());
        likeliest.iter_mut().for_each(|(_, chance)| *chance *= others);
        let mut candidates = words.iter().map(|word| word.candidates).fold(1, usize::saturating_mul);
        let weight = self.weight(&self.listed);
        for &phrase in &self.listed {
            let text = self.list.show(phrase);
            let chance = self.listed_chance * self.list.phrase_weight(phrase) / weight;
            match likeliest.iter_mut().take(SHOWN_WORDS).find(|(known, _)| *known == text) {
                Some((_, known)) => *known += chance,
                None => likeliest.push((text, chance)),
            }
            let is_made = |part: &Part| {
                part.listed
                    .iter()
                    .any(|&word| *self.list.symbols(word) == self.list.symbols(phrase)[part.cells.clone()])
            };
            candidates = candidates.saturating_add(usize::from(!self.parts.iter().all(is_made)));
        }
        keep_likeliest(&mut likeliest);

        let unlisted_chance = others * (1.0 - self.parts.iter().map(|part| 1.0 - part.unlisted).product::<f64>());
        let spellings = |part: &Part| {
            let mut spellings: Vec<_> = part.spellings(self.list).collect();
            keep_likeliest(&mut spellings);
            let spell = |(word, chance): (&[Symbol], f64)| {
                (self.list.alphabet.fill(&self.shown[part.cells.clone()], word), chance)
            };
            spellings.into_iter().map(spell).collect()
        };
        let mut imagined = Vec::new();
        if unlisted_chance > 0.5 {
            imagined = self.likeliest(&self.parts.iter().map(spellings).collect::<Vec<_>>());
            imagined.retain(|(text, _)| likeliest.iter().all(|(listed, _)| listed != text));
        }
        Hint {
            guess: letters.first().map(|best| best.letter),
            win_chance: letters.first().map_or(0.0, |best| best.win_chance),
            proven: false,
            lives_left: self.position.lives,
            candidates,
            word_chances: likeliest.iter().map(|&(_, chance)| chance).collect(),
            words: likeliest.into_iter().map(|(text, _)| text).collect(),
            unlisted_chance,
            unlisted_words: imagined.into_iter().map(|(text, _)| text).collect(),
            letters,
            parts: words,
        }
    }

    fn describe(&self, part: &Part) -> Word {
        let mut likeliest: Vec<_> = part.listed.iter().map(|&word| (word, part.chance(word, self.list))).collect();
        keep_likeliest(&mut likeliest);
        Word {
            pattern: with_final_sigma(&String::from_iter(&self.shown[part.cells.clone()])).into_owned(),
            candidates: part.listed.len(),
            words: likeliest.iter().map(|&(word, _)| self.list.show(word)).collect(),
            word_chances: likeliest.iter().map(|&(_, chance)| chance).collect(),
        }
    }

    /// The likeliest ways to put one of its `choices` in place of each word.
    fn likeliest(&self, choices: &[Vec<(String, f64)>]) -> Vec<(String, f64)> {
        let mut phrases = vec![(String::new(), 1.0)];
        let mut written = 0;
        for (part, choices) in self.parts.iter().zip(choices) {
            let between: String = self.shown[written..part.cells.start].iter().collect();
            let mut longer = Vec::new();
            for (start, chance) in &phrases {
                longer.extend(choices.iter().map(|(word, own)| (format!("{start}{between}{word}"), chance * own)));
            }
            keep_likeliest(&mut longer);
            phrases = longer;
            written = part.cells.end;
        }
        phrases.iter_mut().for_each(|(text, _)| text.extend(&self.shown[written..]));
        phrases
    }
}

fn keep_likeliest<T>(items: &mut Vec<(T, f64)>) {
    items.sort_by(|a, b| b.1.total_cmp(&a.1));
    items.truncate(SHOWN_WORDS);
}

/// Writes `words` into the secrets from cell `start` on, each into its share of them.
fn fill_evenly<'a>(secrets: &mut [Vec<Symbol>], start: usize, words: impl Iterator<Item = (&'a [Symbol], f64)>) {
    let mut filled = 0;
    let mut share = 0.0;
    for (word, chance) in words {
        share += chance;
        let until = ((share * secrets.len() as f64).round() as usize).clamp(filled, secrets.len());
        for secret in &mut secrets[filled..until] {
            secret[start..start + word.len()].copy_from_slice(word);
        }
        filled = until;
    }
}
