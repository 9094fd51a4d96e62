//! Picks the letter to guess in a position.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::WordList;
use super::alphabet::{Symbol, letter_set};
use super::game::{Position, Secrets};
use crate::Budget;
use crate::search::{self, Outcome, Strategy};

/// The strategy that one game is following, and how far it has got.
#[derive(Default)]
pub(super) struct Course {
    strategy: Option<Arc<Strategy>>,
    outcomes: Vec<Outcome>,
}

impl Course {
    pub fn record(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    fn now(&self) -> Option<&Strategy> {
        self.outcomes.iter().try_fold(self.strategy.as_deref()?, |strategy, &outcome| strategy.after(outcome))
    }
}

pub(super) struct Chooser<'a> {
    list: &'a WordList,
    budget: Budget,
    searched: FxHashMap<Position, Arc<Strategy>>,
}

impl<'a> Chooser<'a> {
    pub fn new(list: &'a WordList, budget: Budget) -> Self {
        Self { list, budget, searched: FxHashMap::default() }
    }

    /// `None` once every letter of the list has been guessed.
    pub fn choose(&mut self, position: &Position, course: &mut Course) -> Option<Symbol> {
        if course.strategy.is_none() {
            let strategy = self.searched.entry(position.clone()).or_insert_with(|| {
                let secrets = Secrets { list: self.list, words: &position.candidates(self.list) };
                let solution = search::solve(&secrets, position.lives, &self.budget);
                Arc::new(solution.expect("a word list is within the search's limits").strategy)
            });
            *course = Course { strategy: Some(Arc::clone(strategy)), outcomes: Vec::new() };
        }
        if let Some(letter) = course.now().and_then(Strategy::probe) {
            return Some(letter as Symbol);
        }
        let wanted = position.candidates(self.list).first().map_or(!0, |&word| self.list.letters(word));
        (0..self.list.alphabet.letters().len() as Symbol)
            .find(|&letter| wanted & !position.guessed() & letter_set(letter) != 0)
    }
}
