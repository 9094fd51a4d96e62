//! Letters as small numbers, whatever the script.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::is_blank;

/// A letter's number in its [`Alphabet`], or one of the constants below.
pub(super) type Symbol = u8;
/// A set of letters, one bit each.
pub(super) type Letters = u64;

pub(super) const MOST_LETTERS: usize = 64;
/// Shown from the start. Their symbols follow the letters'.
const SEPARATORS: [char; 3] = [' ', '-', '\''];
/// A shown letter that no listed word has.
pub(super) const FOREIGN: Symbol = 67;
pub(super) const BLANK: Symbol = 68;

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || !c.is_ascii() && is_combining_mark(c)
}

pub(super) fn is_separator(c: char) -> bool {
    SEPARATORS.contains(&c)
}

pub(super) fn is_separator_symbol(symbol: Symbol) -> bool {
    (MOST_LETTERS as Symbol..FOREIGN).contains(&symbol)
}

/// Lower case, composed (NFC), with one form of each separator. A letter stays one letter.
pub(super) fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
        return Cow::Borrowed(text);
    }
    let simplest = |c: char| match c {
        'ς' => Some('σ'),
        '’' | '‘' | 'ʼ' => Some('\''),
        '‐' | '‑' | '–' => Some('-'),
        '\u{200b}' | '\u{feff}' | '\u{ad}' => None,
        _ if is_blank(c) => Some(' '),
        _ => c.to_lowercase().next(),
    };
    Cow::Owned(text.nfc().filter_map(simplest).nfc().collect())
}

/// The letters of a word list, in Unicode order.
#[derive(Clone, Debug)]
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
            Some(index) => SEPARATORS.get(index).copied().unwrap_or('_'),
        }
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
    symbols.iter().map(|&symbol| if is_separator_symbol(symbol) { symbol } else { BLANK })
}
