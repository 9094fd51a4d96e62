//! The player's side of the protocol.

use super::alphabet::{self, BLANK, letter_set};
use super::chooser::{Chooser, Course};
use super::game::{self, Position};
use super::list::LONGEST_WORD;
use super::{Rules, WordList};
use crate::Budget;
use crate::text::{InputError, Place, quoted};

/// Plays word after word against a referee.
///
/// Its guesses depend on the current game alone. It remembers its searches between games only to save time.
pub struct Player<'a> {
    list: &'a WordList,
    lives: u8,
    chooser: Chooser<'a>,
    game: Option<Progress>,
    lines_heard: usize,
}

struct Progress {
    pattern: Vec<char>,
    position: Position,
    course: Course,
    guesses: Vec<char>,
}

impl<'a> Player<'a> {
    /// A player that plans each word length when it first meets it. `budget` applies to each such search.
    pub fn new(list: &'a WordList, rules: Rules, budget: Budget) -> Self {
        Self { list, lives: rules.lives, chooser: Chooser::new(list, budget), game: None, lines_heard: 0 }
    }

    /// Takes the referee's next pattern, and returns the next guess, or `None` if that pattern ended the word.
    ///
    /// # Errors
    /// If the pattern cannot follow from the last one and the last guess.
    pub fn hear(&mut self, pattern: &str) -> Result<Option<char>, InputError> {
        self.lines_heard += 1;
        let pattern: Vec<char> = alphabet::fold(pattern.trim()).chars().collect();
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
        let guess = match self.chooser.choose(&progress.position, &mut progress.course) {
            Some(letter) => self.list.alphabet.char(letter),
            // The secret has a letter that the list lacks. Once a to z are spent too, `?` is a sure way to the end.
            None => ('a'..='z').find(|letter| !progress.guesses.contains(letter)).unwrap_or('?'),
        };
        progress.guesses.push(guess);
        self.game = Some(progress);
        Ok(Some(guess))
    }

    fn start(&self, pattern: Vec<char>) -> Result<Progress, Fault> {
        const EXPECTED: &str = "a new word as 1 to 64 `_`, or `END`; do both sides have the same number of lives?";
        let blanks = pattern.iter().filter(|&&c| c == '_').count();
        let stray = pattern.iter().position(|&c| c != '_' && !alphabet::is_separator(c));
        if stray.is_some() || !(1..=LONGEST_WORD).contains(&blanks) {
            return Err((stray.unwrap_or(0), quoted(&String::from_iter(&pattern)), EXPECTED.to_owned()));
        }
        let cells = pattern.iter().map(|&c| if c == '_' { BLANK } else { self.list.alphabet.symbol(c) }).collect();
        let position = Position { cells, missed: 0, lives: self.lives };
        Ok(Progress { pattern, position, course: Course::default(), guesses: Vec::new() })
    }

    fn advance(&self, mut progress: Progress, pattern: Vec<char>) -> Result<Progress, Fault> {
        let guess = *progress.guesses.last().expect("a game in progress has a guess");
        let follows = |(&old, &new): (&char, &char)| old == new || old == '_' && new == guess;
        let agreed = progress.pattern.iter().zip(&pattern).take_while(|&cells| follows(cells)).count();
        if agreed < pattern.len().max(progress.pattern.len()) {
            let expected = format!("{} with any `{guess}` filled in", quoted(&String::from_iter(&progress.pattern)));
            return Err((agreed, quoted(&String::from_iter(&pattern)), expected));
        }
        let (letter, position) = (self.list.alphabet.symbol(guess), &mut progress.position);
        position.cells.iter_mut().zip(&pattern).filter(|(_, c)| **c == guess).for_each(|(cell, _)| *cell = letter);
        if pattern == progress.pattern {
            position.missed |= letter_set(letter);
            position.lives -= 1;
        }
        progress.course.record(game::outcome(&position.cells, letter));
        Ok(Progress { pattern, ..progress })
    }
}

/// The column from 0, what was found, and what was expected.
type Fault = (usize, String, String);
