//! The best next letter, for a person in the middle of a game.

use super::advice::{Hint, Letter, SHOWN_WORDS};
use super::adviser::{Advice, Adviser};
use super::alphabet::{BLANK, is_letter, letter_set};
use super::game::Position;
use super::{Pattern, Rules, WordList, phrase};
use crate::Budget;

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
    let is_over = position.lives == 0 || !position.cells.contains(&BLANK);
    let candidates = position.candidates(list);
    let is_phrase = pattern.cells.iter().any(|&c| c != '_' && !is_letter(c));
    if is_phrase && !is_over && (rules.unlisted > 0.0 || candidates.is_empty()) {
        return phrase::hint(list, &pattern.cells, &position, rules, budget);
    }

    let focused = list.focused_on(&candidates);
    let list = &*focused.list;
    let mut adviser = Adviser::new(list, rules.unlisted);
    let advice = if is_over {
        Advice { letters: Vec::new(), unlisted: f64::from(candidates.is_empty()), completions: None, proven: true }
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

    let mut likeliest = candidates;
    let (candidates, weight) = (likeliest.len(), list.total_weight(&likeliest) as f64);
    likeliest.sort_by_key(|&word| std::cmp::Reverse(list.weight(word)));
    likeliest.truncate(SHOWN_WORDS);
    let mut imagined: Vec<_> = completions.iter().filter(|_| *unlisted > 0.5).flat_map(|words| words.iter()).collect();
    imagined.sort_by(|a, b| b.1.total_cmp(&a.1));
    Hint {
        guess: letters.first().map(|best| best.letter),
        win_chance: letters.first().map_or(f64::from(is_over && position.lives > 0), |best| best.win_chance),
        proven: advice.proven && (is_over || focused.is_true),
        lives_left: position.lives,
        candidates,
        words: likeliest.iter().map(|&word| list.show(word)).collect(),
        word_chances: likeliest.iter().map(|&word| (1.0 - unlisted) * list.weight(word) as f64 / weight).collect(),
        unlisted_chance: *unlisted,
        unlisted_words: imagined
            .iter()
            .take(SHOWN_WORDS)
            .map(|(word, _)| list.alphabet.fill(&pattern.cells, word))
            .collect(),
        letters,
        parts: Vec::new(),
    }
}
