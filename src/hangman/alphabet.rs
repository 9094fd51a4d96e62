//! Letters as small numbers, whatever the script.

use crate::words::{SEPARATORS, with_final_sigma};
pub(super) use crate::words::{is_letter, is_shown};

/// A letter's number in its [`Alphabet`], or one of the constants below.
pub(super) type Symbol = u8;
/// A set of letters, one bit each.
pub(super) type Letters = u64;

// Symbols 0 to 63 are letters. The separators follow them, then these two, and then the digits.
pub(super) const MOST_LETTERS: usize = 64;
/// A shown letter that no listed word has.
pub(super) const FOREIGN: Symbol = (MOST_LETTERS + SEPARATORS.len()) as Symbol;
pub(super) const BLANK: Symbol = FOREIGN + 1;
pub(super) const ZERO: Symbol = BLANK + 1;

/// Whether it is a separator or a digit.
pub(super) fn is_shown_symbol(symbol: Symbol) -> bool {
    (MOST_LETTERS as Symbol..FOREIGN).contains(&symbol) || symbol >= ZERO
}

/// The letters of a word list, in Unicode order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Alphabet {
    letters: Vec<char>,
    ascii: [Symbol; 128],
}

impl Alphabet {
    pub fn new(mut letters: Vec<char>) -> Self {
        letters.sort_unstable();
        let mut ascii = [FOREIGN; 128];
        for (symbol, &c) in (0..).zip(&letters).chain((MOST_LETTERS as Symbol..).zip(&SEPARATORS)) {
            if let Some(slot) = ascii.get_mut(c as usize) {
                *slot = symbol;
            }
        }
        for digit in 0..10 {
            ascii[usize::from(b'0' + digit)] = ZERO + digit;
        }
        Self { letters, ascii }
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    #[inline]
    pub fn symbol(&self, c: char) -> Symbol {
        let search = || self.letters.binary_search(&c).map_or(FOREIGN, |index| index as Symbol);
        self.ascii.get(c as usize).copied().unwrap_or_else(search)
    }

    pub fn char(&self, symbol: Symbol) -> char {
        match usize::from(symbol).checked_sub(MOST_LETTERS) {
            None => self.letters[usize::from(symbol)],
            Some(_) if symbol >= ZERO => char::from(b'0' + (symbol - ZERO)),
            Some(index) => SEPARATORS.get(index).copied().unwrap_or('_'),
        }
    }

    /// `shown`, with its blanks filled from `symbols`. It keeps the letters that the alphabet lacks.
    pub fn fill(&self, shown: &[char], symbols: &[Symbol]) -> String {
        let filled = shown.iter().zip(symbols).map(|(&c, &symbol)| if c == '_' { self.char(symbol) } else { c });
        with_final_sigma(&String::from_iter(filled)).into_owned()
    }

    pub fn spell(&self, symbols: &[Symbol]) -> String {
        symbols.iter().map(|&symbol| self.char(symbol)).collect()
    }
}

/// The set that holds `symbol` if it is a letter of the alphabet, and is empty otherwise.
#[inline]
pub(super) fn letter_set(symbol: Symbol) -> Letters {
    1u64.checked_shl(symbol.into()).unwrap_or(0)
}

pub(super) fn letters_in(symbols: &[Symbol]) -> Letters {
    symbols.iter().fold(0, |letters, &symbol| letters | letter_set(symbol))
}

/// What the referee shows of a word at the start.
pub(super) fn blanks(symbols: &[Symbol]) -> impl Iterator<Item = Symbol> {
    symbols.iter().map(|&symbol| if is_shown_symbol(symbol) { symbol } else { BLANK })
}
