//! The best next letter, for a person in the middle of a game.

use serde::Serialize;

use super::adviser::{Advice, Adviser};
use super::alphabet::{BLANK, letter_set};
use super::game::Position;
use super::{Pattern, Rules, WordList};
use crate::Budget;

const SHOWN_WORDS: usize = 10;

/// Advice on one position. Serialises as `hangman hint --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The best letter. `None` once the word is solved or lost, or the list's letters are all guessed.
    pub guess: Option<char>,
    /// The chance of winning by following the hints from here.
    pub win_chance: f64,
    /// Whether `guess` is the best possible and `win_chance` exact. Never so if the secret may be unlisted.
    pub proven: bool,
    /// The misses that it now takes to lose.
    pub lives_left: u8,
    /// How many listed words fit.
    pub candidates: usize,
    /// The likeliest listed words, at most ten.
    pub words: Vec<String>,
    /// The chance of each of `words`.
    pub word_chances: Vec<f64>,
    /// The chance that the secret is not on the list, given the position.
    pub unlisted_chance: f64,
    /// The likeliest spellings that are not on the list, if the secret probably is not.
    pub unlisted_words: Vec<String>,
    /// The best letter, then the runners-up.
    pub letters: Vec<Letter>,
}

/// One letter of a [`Hint`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Letter {
    /// The letter.
    pub letter: char,
    /// The chance that the secret has it.
    pub hit_chance: f64,
    /// The chance of winning by guessing it now, with the best play found from there.
    pub win_chance: f64,
}

/// The best next letter, with the runners-up and the likeliest words.
///
/// ```
/// use ruleout::hangman::{self, Pattern, Rules, WordList};
/// use ruleout::{Budget, text::Text};
///
/// let list = WordList::read(&Text::new("words", "cat\ncot\ncut 5\ndog\n"))?;
/// let hint = hangman::hint(&list, &Pattern::new("c_t", "o")?, Rules::default(), &Budget::default());
/// assert_eq!((hint.guess, hint.proven), (Some('u'), true));
/// assert_eq!(hint.words, ["cut", "cat"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(list: &WordList, pattern: &Pattern, rules: Rules, budget: &Budget) -> Hint {
    let position = Position {
        cells: pattern.cells.iter().map(|&c| if c == '_' { BLANK } else { list.alphabet.symbol(c) }).collect(),
        missed: pattern.missed.iter().fold(0, |missed, &c| missed | letter_set(list.alphabet.symbol(c))),
        lives: usize::from(rules.lives).saturating_sub(pattern.missed.len()) as u8,
    };
    let mut adviser = Adviser::new(list, rules.unlisted);
    let is_over = position.lives == 0 || !position.cells.contains(&BLANK);
    let advice = if is_over {
        let candidates = position.candidates(list);
        Advice {
            letters: Vec::new(),
            unlisted: f64::from(candidates.is_empty()),
            candidates,
            completions: None,
            proven: true,
        }
    } else {
        adviser.advise(&position, budget)
    };

    let Advice { unlisted, completions, .. } = &advice;
    // The estimate may be rougher where an unlisted word is unlikely, or long and so nearly always won.
    let trials = 2 + (600.0 + 1800.0 * unlisted) as usize / position.cells.len().max(6).pow(2);
    let unlisted_win = completions.as_ref().map_or(0.0, |words| adviser.unlisted_win_chance(&position, words, trials));
    let letters = advice.letters.iter().map(|rated| Letter {
        letter: list.alphabet.char(rated.symbol),
        hit_chance: rated.hit_chance,
        win_chance: (1.0 - unlisted) * rated.listed_win_chance
            + unlisted * (unlisted_win - rated.unlisted_handicap(&advice.letters[0])).max(0.0),
    });
    let letters: Vec<Letter> = letters.collect();

    let mut likeliest = if rules.unlisted < 1.0 { advice.candidates.clone() } else { position.candidates(list) };
    let (candidates, weight) = (likeliest.len(), list.total_weight(&likeliest) as f64);
    likeliest.sort_by_key(|&word| std::cmp::Reverse(list.weight(word)));
    likeliest.truncate(SHOWN_WORDS);
    let mut imagined: Vec<_> = completions.iter().filter(|_| *unlisted > 0.5).flat_map(|words| words.iter()).collect();
    imagined.sort_by(|a, b| b.1.total_cmp(&a.1));
    let spell = |word: &[u8]| {
        word.iter()
            .zip(&pattern.cells)
            .map(|(&symbol, &c)| if c == '_' { list.alphabet.char(symbol) } else { c })
            .collect()
    };
    Hint {
        guess: letters.first().map(|best| best.letter),
        win_chance: letters.first().map_or(f64::from(is_over && position.lives > 0), |best| best.win_chance),
        proven: advice.proven,
        lives_left: position.lives,
        candidates,
        words: likeliest.iter().map(|&word| list.spell(word)).collect(),
        word_chances: likeliest.iter().map(|&word| (1.0 - unlisted) * list.weight(word) as f64 / weight).collect(),
        unlisted_chance: *unlisted,
        unlisted_words: imagined.iter().take(SHOWN_WORDS).map(|(word, _)| spell(word)).collect(),
        letters,
    }
}
