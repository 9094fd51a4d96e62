//! Compiles a word list into a tiny Hangman player, for the code-golf challenge.
//!
//! The entry scores letters from each blank's two neighbours, with a small table of weights. After a few guesses it
//! hashes the pattern to a seed that handicaps some letters for the rest of the game. All other bytes of the file
//! feed that hash, and are chosen so that the seeds come out lucky for the words of the list.

mod design;
mod game;
mod language;
mod minify;
mod model;
mod options;
mod seeds;
#[cfg(test)]
mod tests;
mod train;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::Serialize;

use super::WordList;
use crate::Budget;
use crate::budget::Meter;
use crate::text::quoted;
use design::Design;
pub use language::Language;
use model::Model;
pub use options::Options;

/// The work at the default effort: about half a minute of one core.
const USUAL_WORK: u64 = 4_000_000_000;
/// A longer list is sampled, since the seeds could not help more words than this anyway.
const MOST_FITTED: usize = 20_000;
/// More seed bytes than this for each word would never be used.
const MOST_BYTES_A_WORD: usize = 4;
/// Each round tries more seeds with a wider beam, and costs about three times the last.
const ROUNDS: [Round; 7] = [
    Round { modulus: 97, width: 4 },
    Round { modulus: 997, width: 64 },
    Round { modulus: 2999, width: 256 },
    Round { modulus: 9973, width: 1024 },
    Round { modulus: 29_989, width: 4096 },
    Round { modulus: 99_991, width: 8192 },
    Round { modulus: 99_991, width: 32_768 },
];

struct Round {
    /// The number of seeds, a prime.
    modulus: u64,
    /// The paths that the beam keeps.
    width: usize,
}

/// A finished player. Serialises as `hangman golf --json`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The source file. A Python entry is Latin-1, not UTF-8.
    #[serde(skip)]
    pub source: Vec<u8>,
    /// Its size.
    pub bytes: usize,
    /// The words of the list that it wins.
    pub wins: usize,
    /// Its misses, over won and lost words.
    pub errors: u64,
}

impl Entry {
    fn beats(&self, other: &Self) -> bool {
        self.wins > other.wins || self.wins == other.wins && self.errors < other.errors
    }
}

/// Why no entry can be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The limit leaves no room for the code and the model. This many bytes would do.
    #[error("the limit is too small for any player: the smallest in this language takes {0} bytes")]
    TooSmall(usize),
    /// The list has this word, which is not spelled in a to z alone.
    #[error("the list has {}, but an entry plays only the letters a to z: remove such words", quoted(.0))]
    OtherLetters(String),
}

/// Fits a player to `list`, for the most wins and then the fewest errors; weights are ignored. Calls `progress` with
/// each better entry. One quick round is always completed, whatever the budget.
///
/// ```
/// use ruleout::hangman::WordList;
/// use ruleout::hangman::golf::{self, Language, Options};
/// use ruleout::{Budget, text::Text};
///
/// let list = WordList::read(&Text::new("words", "cat\ncot\ndog\n"))?;
/// let entry = golf::build(&list, Options::new(Language::Rust), &Budget::effort(0.001), |_| {})?;
/// assert!(entry.source.starts_with(b"fn main()") && entry.bytes <= 2047);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the limit is too small, or the list has anything but the letters a to z.
pub fn build(
    list: &WordList,
    options: Options,
    budget: &Budget,
    mut progress: impl FnMut(&Entry),
) -> Result<Entry, Error> {
    fit(list, options, budget, &mut progress)
}

/// Not generic, so that it is not compiled again in each crate that calls it.
fn fit(list: &WordList, options: Options, budget: &Budget, progress: &mut dyn FnMut(&Entry)) -> Result<Entry, Error> {
    let mut meter = budget.meter(USUAL_WORK);
    let mut words: Vec<String> = list.words().collect();
    if let Some(word) = words.iter().find(|word| !word.bytes().all(|byte| byte.is_ascii_lowercase())) {
        return Err(Error::OtherLetters(word.clone()));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
    words.shuffle(&mut rng);
    let fitted = &words[..words.len().min(MOST_FITTED)];

    let mut best: Option<Entry> = None;
    let mut model = None;
    for round in 0.. {
        let Round { modulus, width } = ROUNDS[round.min(ROUNDS.len() - 1)];
        let design = match Design::new(options, modulus).filling(options.max_bytes, MOST_BYTES_A_WORD * fitted.len()) {
            Ok(design) => design,
            Err(smallest) if best.is_none() => return Err(Error::TooSmall(smallest)),
            Err(_) => break,
        };
        let work = seeds::work(&design, fitted.len(), width);
        if best.is_some() && (work > meter.left() || meter.is_over()) {
            break;
        }
        let clock = if best.is_some() { meter.share(u64::MAX) } else { Meter::unlimited() };
        // Once the rounds stop growing, a fresh model is what makes one differ from the last.
        if round >= ROUNDS.len() {
            model = None;
        }
        let model = model.get_or_insert_with(|| train::train(&design, fitted, &mut rng));
        let Ok(seed_bytes) = seeds::choose(&design, model, fitted, width, &clock) else { break };
        meter.charge(work);
        let entry = finish(&design, model, &seed_bytes, &words);
        if best.as_ref().is_none_or(|best| entry.beats(best)) {
            progress(best.insert(entry));
        }
    }
    Ok(best.expect("the first round is never cut short"))
}

/// Writes the entry, and scores it in the entry's own arithmetic.
fn finish(design: &Design, model: &Model, seed_bytes: &[u8], words: &[String]) -> Entry {
    let source = design.source(&[seed_bytes, &design.packed(model)].concat());
    let misses: Vec<u8> = words.par_iter().map(|word| design.play(model, seed_bytes, word)).collect();
    Entry {
        bytes: source.len(),
        source,
        wins: misses.iter().filter(|&&misses| misses < design.lives).count(),
        errors: misses.iter().map(|&misses| u64::from(misses)).sum(),
    }
}
