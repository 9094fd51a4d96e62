//! A position as a person types it.

use std::collections::BTreeSet;

use super::alphabet;
use super::list::LONGEST_WORD;
use crate::text::{InputError, Place, quoted};

/// What a player can see: the word's cells, and the letters that missed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) cells: Vec<char>,
    pub(super) missed: BTreeSet<char>,
}

impl Pattern {
    /// What errors call the letters that missed.
    pub(crate) const MISSED: &str = "<missed>";

    /// In `cells`, `_`, `.` and `?` are blanks. A space between every two cells is only spacing, and wider gaps then
    /// separate words. `missed` is a set of letters, with any spaces or commas between them.
    ///
    /// # Errors
    /// If either holds something else, or a letter is in both.
    pub fn new(cells: &str, missed: &str) -> Result<Self, InputError> {
        let error = |file: &str, index: usize, found: String, expected: &str| {
            InputError::new(Place { file: file.to_owned(), line: 1, column: index + 1 }, found, expected)
        };
        // Phones turn three dots into one character.
        let typed = alphabet::fold(cells).replace('…', "...").replace(['.', '?'], "_");
        let is_cell = |c: char| c == '_' || alphabet::is_letter(c);
        if let Some((index, c)) = typed.chars().enumerate().find(|&(_, c)| !is_cell(c) && !alphabet::is_separator(c)) {
            return Err(error("<pattern>", index, quoted(&c.to_string()), "a letter, or `_` for a blank"));
        }
        let length = typed.chars().filter(|&c| is_cell(c)).count();
        if !(1..=LONGEST_WORD).contains(&length) || typed.chars().count() > 8 * LONGEST_WORD {
            return Err(error("<pattern>", 0, format!("{length} cells"), "1 to 64 letters and blanks, such as `c_t`"));
        }
        let is_spaced = typed.split_whitespace().all(|piece| piece.chars().count() == 1);
        let words = typed.split(if is_spaced { "  " } else { " " }).map(|word| word.replace(' ', ""));
        let cells: Vec<char> = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").chars().collect();

        let mut letters = BTreeSet::new();
        for (index, c) in alphabet::fold(missed).chars().enumerate().filter(|&(_, c)| !" ,;".contains(c)) {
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
        Ok(Self { cells, missed: letters })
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
