//! The player's side of the protocol.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::adviser::Adviser;
use super::alphabet::{self, BLANK, Symbol, letter_set};
use super::game::{self, Position, Secrets};
use super::list::LONGEST_WORD;
use super::pattern::first_slip;
use super::{Rules, Strategy, WordList};
use crate::Budget;
use crate::search::{Outcome, Strategy as Tree};
use crate::text::{InputError, Place, quoted};

/// The work of one search at the default effort: well within the two seconds that a referee may be kept waiting.
const USUAL_WORK: u64 = 60_000_000;
/// Bounds what an endless run remembers.
const MOST_REMEMBERED: usize = 1 << 20;

/// Plays word after word against a referee.
///
/// Its guesses depend on the current game alone. It remembers its searches between games only to save time.
#[derive(Clone)]
pub struct Player<'a> {
    list: &'a WordList,
    rules: Rules,
    budget: Budget,
    adviser: Adviser<'a>,
    trees: FxHashMap<Position, Arc<Tree>>,
    /// Whether `trees` came from a saved strategy, which is followed as it stands.
    is_following: bool,
    advised: FxHashMap<Position, Option<Symbol>>,
    game: Option<Progress>,
    lines_heard: usize,
}

#[derive(Clone)]
struct Progress {
    pattern: Vec<char>,
    position: Position,
    course: Course,
    guesses: Vec<char>,
}

/// The tree that one game is following, and how far it has got.
#[derive(Clone, Default)]
struct Course {
    tree: Option<Arc<Tree>>,
    outcomes: Vec<Outcome>,
}

impl Course {
    fn now(&self) -> Option<&Tree> {
        self.outcomes.iter().try_fold(self.tree.as_deref()?, |tree, &outcome| tree.after(outcome))
    }
}

impl fmt::Debug for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("rules", &self.rules).field("budget", &self.budget).finish_non_exhaustive()
    }
}

impl<'a> Player<'a> {
    /// A player that plans each word length when it first meets it. `budget` applies to each such search.
    pub fn new(list: &'a WordList, rules: Rules, budget: Budget) -> Self {
        let (trees, advised) = Default::default();
        let adviser = Adviser::new(list, rules.unlisted);
        Self { list, rules, budget, adviser, trees, is_following: false, advised, game: None, lines_heard: 0 }
    }

    /// A player that follows a strategy, with no search, and turns to its letter model only once no listed word fits.
    pub fn following(strategy: Strategy<'a>) -> Self {
        let (list, lives) = (strategy.list, strategy.lives);
        let openings = list.groups().iter().map(|(blanks, _)| Position { cells: blanks.clone(), missed: 0, lives });
        let trees = openings.zip(strategy.trees.into_iter().map(Arc::new)).collect();
        Self { trees, is_following: true, ..Self::new(list, Rules { lives, unlisted: 0.0 }, Budget::default()) }
    }

    /// The list that it plays from.
    pub fn list(&self) -> &'a WordList {
        self.list
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Takes the referee's next pattern, and returns the next guess, or `None` if that pattern ended the word.
    ///
    /// # Errors
    /// If the pattern cannot follow from the last one and the last guess.
    pub fn hear(&mut self, pattern: &str) -> Result<Option<char>, InputError> {
        self.lines_heard += 1;
        let spelling = self.list.spelling();
        let pattern: Vec<char> = spelling.guessed(&spelling.fold(pattern.trim())).chars().collect();
        let progress = match self.game.take() {
            None => self.start(pattern),
            Some(progress) => self.advance(progress, pattern),
        };
        let mut progress = progress.map_err(|(column, found, expected)| {
            InputError::new(
                Place { file: "<referee>".to_owned(), line: self.lines_heard, column: column + 1 },
                found,
                expected,
            )
        })?;
        if progress.position.lives == 0 || !progress.pattern.contains(&'_') {
            return Ok(None);
        }
        let guess = match self.choose(&progress.position, &mut progress.course) {
            Some(letter) => self.list.alphabet.char(letter),
            // The secret has a letter that the list lacks. Once a to z are spent too, `?` is a sure way to the end.
            None => ('a'..='z').find(|letter| !progress.guesses.contains(letter)).unwrap_or('?'),
        };
        progress.guesses.push(guess);
        self.game = Some(progress);
        Ok(Some(guess))
    }

    /// `None` once every letter of the list has been guessed.
    fn choose(&mut self, position: &Position, course: &mut Course) -> Option<Symbol> {
        if self.rules.unlisted == 0.0 {
            let is_doubtful = |now: &Tree| !now.is_proven() || self.list.is_flattened();
            if course.tree.is_none() || !self.is_following && course.now().is_some_and(is_doubtful) {
                self.reconsider(position, course);
            }
            if let Some(letter) = course.now().and_then(Tree::probe) {
                return Some(letter as Symbol);
            }
            if let Some(&word) = position.candidates(self.list).first() {
                return position
                    .open_letters(self.list)
                    .find(|&letter| self.list.letters(word) & letter_set(letter) != 0);
            }
        }
        if self.advised.len() == MOST_REMEMBERED {
            self.advised.clear();
        }
        let advise = || self.adviser.advise(position, &self.budget).letters.first().map(|best| best.symbol);
        *self.advised.entry(position.clone()).or_insert_with(advise)
    }

    /// Searches from here, since a smaller position may yield to a budget that the whole game did not.
    fn reconsider(&mut self, position: &Position, course: &mut Course) {
        let tree = self.trees.entry(position.clone()).or_insert_with(|| {
            let words = position.candidates(self.list);
            let search = Secrets { list: &self.list.focused_on(&words).list, words: &words }.search(position.lives);
            Arc::new(search.run(&mut self.budget.meter(USUAL_WORK)).strategy)
        });
        // Flattened weights are scaled anew for each position, so their costs do not compare.
        if self.list.is_flattened() || course.now().is_none_or(|now| tree.cost() <= now.cost()) {
            *course = Course { tree: Some(Arc::clone(tree)), outcomes: Vec::new() };
        }
    }

    fn start(&self, pattern: Vec<char>) -> Result<Progress, Fault> {
        const EXPECTED: &str = "a new word as 1 to 64 `_`, or `END`; do both sides have the same number of lives?";
        let blanks = pattern.iter().filter(|&&c| c == '_').count();
        let stray = pattern.iter().position(|&c| c != '_' && !alphabet::is_shown(c));
        if stray.is_some() || !(1..=LONGEST_WORD).contains(&blanks) {
            return Err((stray.unwrap_or(0), quoted(&String::from_iter(&pattern)), EXPECTED.to_owned()));
        }
        let cells = pattern.iter().map(|&c| if c == '_' { BLANK } else { self.list.alphabet.symbol(c) }).collect();
        let position = Position { cells, missed: 0, lives: self.rules.lives };
        Ok(Progress { pattern, position, course: Course::default(), guesses: Vec::new() })
    }

    fn advance(&self, mut progress: Progress, pattern: Vec<char>) -> Result<Progress, Fault> {
        let guess = *progress.guesses.last().expect("a game in progress has a guess");
        if let Some(slip) = first_slip(&progress.pattern, guess, &pattern) {
            let is_new_word = !pattern.iter().copied().any(alphabet::is_letter);
            let doubt = if is_new_word { "; do both sides have the same number of lives?" } else { "" };
            let expected =
                format!("{} with any `{guess}` filled in{doubt}", quoted(&String::from_iter(&progress.pattern)));
            return Err((slip, quoted(&String::from_iter(&pattern)), expected));
        }
        let letter = self.list.alphabet.symbol(guess);
        let position = &mut progress.position;
        for (cell, &shown) in position.cells.iter_mut().zip(&pattern) {
            if shown == guess {
                *cell = letter;
            }
        }
        if pattern == progress.pattern {
            position.missed |= letter_set(letter);
            position.lives -= 1;
        }
        progress.course.outcomes.push(game::outcome(&position.cells, letter));
        Ok(Progress { pattern, ..progress })
    }
}

/// The column from 0, what was found, and what was expected.
type Fault = (usize, String, String);
