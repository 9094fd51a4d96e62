//! A position as a person types it.

use std::collections::BTreeSet;
use std::fmt;

use super::alphabet;
use super::list::{LONGEST_WORD, WordList};
use crate::text::{InputError, Place, quoted};
use crate::words::{Spelling, with_final_sigma};

/// What a phrase may show from the start, beside digits and separators. `*` is left out: people mean a blank by it.
const PUNCTUATION: &str = ",!:;&()\"“”«»¡¿+%$#—";
/// Folding makes a hyphen of the other dashes.
const DASHES: [char; 2] = ['-', '—'];

/// What a player can see: the word's cells, and the letters that missed. Displays as the word so far.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) cells: Vec<char>,
    pub(super) missed: BTreeSet<char>,
    spelling: Spelling,
}

impl Pattern {
    /// What errors call the letters that missed.
    pub(crate) const MISSED: &str = "<missed>";

    /// In `cells`, `_`, `.` and `?` are blanks. A space between every two cells is only spacing, and wider gaps then
    /// separate words, as `/` does. Digits and punctuation are shown from the start. `missed` is a set of letters, with
    /// any spaces or commas between them.
    ///
    /// # Errors
    /// If either holds something else, or a letter is in both.
    pub fn new(cells: &str, missed: &str) -> Result<Self, InputError> {
        Self::spelled(cells, missed, Spelling::default())
    }

    /// Like [`new`](Self::new), for a list with its own [`spelling`](super::WordList::spelling).
    ///
    /// # Errors
    /// As for `new`.
    pub fn spelled(cells: &str, missed: &str, spelling: Spelling) -> Result<Self, InputError> {
        let error = |file: &str, index: usize, found: String, expected: &str| {
            InputError::new(Place { file: file.to_owned(), line: 1, column: index + 1 }, found, expected)
        };
        // Phones turn three dots into one character.
        let typed = spelling.guessed(&spelling.fold(cells)).replace('…', "...").replace(['.', '?'], "_");
        let is_cell = |c: char| c == '_' || alphabet::is_letter(c);
        let is_shown = |c: char| alphabet::is_shown(c) || c == '/' || c.is_numeric() || PUNCTUATION.contains(c);
        if let Some((index, c)) = typed.chars().enumerate().find(|&(_, c)| !is_cell(c) && !is_shown(c)) {
            return Err(error("<pattern>", index, quoted(&c.to_string()), "a letter, or `_` for a blank"));
        }
        // Where there is no blank, dashes may yet be taken for blanks.
        let dashes = if typed.contains('_') { 0 } else { typed.matches(DASHES).count() };
        let length = typed.chars().filter(|&c| is_cell(c)).count() + dashes;
        if !(1..=LONGEST_WORD).contains(&length) || typed.chars().count() > 8 * LONGEST_WORD {
            return Err(error("<pattern>", 0, format!("{length} cells"), "1 to 64 letters and blanks, such as `c_t`"));
        }
        let typed = typed.replace('/', "  ");
        let is_spaced = typed.split_whitespace().all(|piece| piece.chars().count() == 1);
        let words = typed.split(if is_spaced { "  " } else { " " }).map(|word| word.replace(' ', ""));
        let cells: Vec<char> = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").chars().collect();

        let mut letters = BTreeSet::new();
        for (index, c) in
            spelling.guessed(&spelling.fold(missed)).chars().enumerate().filter(|&(_, c)| !" ,;".contains(c))
        {
            if !alphabet::is_letter(c) {
                return Err(error(Self::MISSED, index, quoted(&c.to_string()), "a letter"));
            }
            if cells.contains(&c) {
                return Err(error(
                    Self::MISSED,
                    index,
                    format!("`{c}`, which the pattern shows"),
                    "only letters that missed",
                ));
            }
            letters.insert(c);
        }
        Ok(Self { cells, missed: letters, spelling })
    }

    pub(super) fn seen(cells: Vec<char>, missed: BTreeSet<char>, spelling: Spelling) -> Self {
        Self { cells, missed, spelling }
    }

    /// The blanks of words that are given by their lengths: `___/_____` for `3 5`, and `___-____` for `3-4`. `None` if
    /// `typed` is anything else. A separator at the end is dropped, since the next length may be on its way.
    #[cfg(feature = "api")]
    pub(crate) fn blanks_of_lengths(typed: &str) -> Option<String> {
        /// Bounds memory, and is far more than a pattern may have, so that reading it is what refuses a length.
        const MOST_BLANKS: usize = 500;
        let is_digit = |c: char| c.is_ascii_digit();
        let is_gap = |c: char| c.is_whitespace() || ",+/".contains(c);
        // As in `7 letters`, or a crossword's `(3,5)`.
        let typed = typed.to_lowercase().replace("letters", "").replace("letter", "").replace(['(', ')'], "");
        let typed = typed.trim_start();
        if !typed.starts_with(is_digit) || !typed.chars().all(|c| is_digit(c) || is_gap(c) || "'’-".contains(c)) {
            return None;
        }
        let chars: Vec<char> = typed.trim_end_matches(|c| !is_digit(c)).chars().collect();
        let runs = chars.chunk_by(|&a, &b| is_digit(a) && is_digit(b) || is_gap(a) && is_gap(b));
        let cells = runs.map(|run| match run[0] {
            '0'..='9' => "_".repeat(String::from_iter(run).parse().unwrap_or(MOST_BLANKS).min(MOST_BLANKS)),
            c if is_gap(c) => "/".to_owned(),
            c => c.to_string(),
        });
        Some(cells.collect())
    }

    /// A `.` or `?` of `typed` that is read as a blank, but looks like punctuation: in a phrase or beside `_`, every one
    /// of them ends a word.
    #[cfg(feature = "api")]
    pub(crate) fn doubtful_mark(typed: &str) -> Option<char> {
        const MARKS: [char; 2] = ['.', '?'];
        let words = || typed.split(|c: char| c.is_whitespace() || c == '/').filter(|word| !word.is_empty());
        let is_clear_of_marks = |word: &str| {
            let rest = word.strip_suffix(MARKS).unwrap_or(word);
            !rest.is_empty() && !rest.contains(MARKS)
        };
        let is_doubtful = (typed.contains('_') || words().count() > 1) && words().all(is_clear_of_marks);
        typed.chars().find(|c| MARKS.contains(c)).filter(|_| is_doubtful)
    }

    /// The position that a person means who asks about this one. Nobody asks about a solved word, so where there is no
    /// blank, the dashes are blanks: `c-t` is `c_t`. Those of a listed word, such as `t-shirt`, stay hyphens.
    #[must_use]
    pub fn with_dashes_as_blanks(&self, list: &WordList) -> Self {
        let mut meant = self.clone();
        if !self.cells.contains(&'_') && !list.has(&self.cells) {
            meant.cells.iter_mut().filter(|cell| DASHES.contains(cell)).for_each(|cell| *cell = '_');
        }
        meant
    }

    /// The position after `guess` missed.
    #[must_use]
    pub fn after_miss(&self, guess: char) -> Self {
        let mut after = self.clone();
        after.missed.extend(Some(guess).filter(|guess| !self.cells.contains(guess)));
        after
    }

    /// The position after `guess`, where `cells` is the word as it now stands. If nothing changed, it missed.
    ///
    /// # Errors
    /// If `cells` cannot be read, or differs in more than blanks that now show `guess`.
    pub fn after(&self, guess: char, cells: &str) -> Result<Self, InputError> {
        let mut cells = Self::spelled(cells, "", self.spelling)?.cells;
        for (cell, &before) in cells.iter_mut().zip(&self.cells) {
            if before == '_' && DASHES.contains(cell) {
                *cell = '_';
            }
        }
        if let Some(slip) = first_slip(&self.cells, guess, &cells) {
            let place = Place { column: slip + 1, ..Place::line("<pattern>", 1) };
            let expected = format_args!("{} with each `{guess}` filled in", quoted(&String::from_iter(&self.cells)));
            return Err(InputError::new(place, quoted(&String::from_iter(cells)), expected));
        }
        Ok(Self { cells, ..self.clone() }.after_miss(guess))
    }

    /// The word so far, with `_` for each blank.
    pub fn cells(&self) -> &[char] {
        &self.cells
    }

    /// The letters that missed, in Unicode order.
    pub fn missed(&self) -> impl ExactSizeIterator<Item = char> {
        self.missed.iter().copied()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&with_final_sigma(&String::from_iter(&self.cells)))
    }
}

/// The first cell of `new` that guessing `guess` cannot have made of `old`.
pub(super) fn first_slip(old: &[char], guess: char, new: &[char]) -> Option<usize> {
    let agreed = old.iter().zip(new).take_while(|&(&old, &new)| old == new || old == '_' && new == guess).count();
    (agreed < old.len().max(new.len())).then_some(agreed)
}
