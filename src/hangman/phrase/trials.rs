//! Monte Carlo rollouts: plays trial games against secrets that are drawn by their chances, always guessing the
//! likeliest letter.

use std::collections::BTreeMap;
use std::ops::Range;

use super::parts::{listed_hits, of_word};
use crate::hangman::WordList;
use crate::hangman::adviser::{Adviser, TRIAL_BEAM, completion_hits};
use crate::hangman::alphabet::{BLANK, MOST_LETTERS, Symbol, letter_set};
use crate::hangman::game::{self, Position};

/// The listed words that still fit some cells: those of one word, or of the whole phrase.
pub(super) struct Pool {
    pub cells: Range<usize>,
    pub words: Vec<u32>,
}

/// What a trial player keeps track of.
pub(super) struct Pools {
    pub parts: Vec<Pool>,
    /// While one of the listed phrases fits, it plays for those alone.
    pub phrases: Pool,
}

pub(super) struct Trials<'a, 'l> {
    pub list: &'l WordList,
    pub adviser: &'a mut Adviser<'l>,
}

impl Trials<'_, '_> {
    /// How many of `secrets` are won by guessing `letter` now.
    pub fn wins_with(&mut self, letter: Symbol, position: &Position, pools: &Pools, secrets: &[&[Symbol]]) -> usize {
        let mut outcomes = BTreeMap::<Vec<bool>, Vec<_>>::new();
        for &secret in secrets {
            outcomes.entry(secret.iter().map(|&symbol| symbol == letter).collect()).or_default().push(secret);
        }
        let mut wins = 0;
        for secrets in outcomes.values() {
            let after = position.after(letter, secrets[0]);
            if after.lives > 0 && after.cells.contains(&BLANK) {
                let narrowed = |pool: &Pool| self.narrowed(pool, letter, &after);
                let pools =
                    Pools { parts: pools.parts.iter().map(narrowed).collect(), phrases: narrowed(&pools.phrases) };
                if let Some(next) = self.likeliest(&after, &pools) {
                    wins += self.wins_with(next, &after, &pools, secrets);
                }
            } else if after.lives > 0 {
                wins += secrets.len();
            }
        }
        wins
    }

    fn narrowed(&self, pool: &Pool, letter: Symbol, after: &Position) -> Pool {
        let cells = &after.cells[pool.cells.clone()];
        let shown = if cells.contains(&letter) { letter_set(letter) } else { 0 };
        let fits = |&word: &u32| {
            self.list.letters(word) & letter_set(letter) == shown
                && (shown == 0 || game::outcome(self.list.symbols(word), letter) == game::outcome(cells, letter))
        };
        Pool { cells: pool.cells.clone(), words: pool.words.iter().copied().filter(fits).collect() }
    }

    fn likeliest(&mut self, position: &Position, pools: &Pools) -> Option<Symbol> {
        let mut misses = [1.0; MOST_LETTERS];
        let open = if pools.phrases.words.is_empty() { &pools.parts } else { std::slice::from_ref(&pools.phrases) };
        for pool in open.iter().filter(|pool| position.cells[pool.cells.clone()].contains(&BLANK)) {
            let hits = if pool.words.is_empty() {
                completion_hits(&self.adviser.model().completions(&of_word(position, &pool.cells), TRIAL_BEAM))
            } else {
                listed_hits(&pool.words, self.list)
            };
            for (miss, hit) in misses.iter_mut().zip(hits) {
                *miss *= 1.0 - hit;
            }
        }
        position.open_letters(self.list).min_by(|&a, &b| misses[usize::from(a)].total_cmp(&misses[usize::from(b)]))
    }
}
