//! What a word is made of, and the one way in which it is written.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::is_blank;

/// In letters.
pub(crate) const LONGEST_WORD: usize = 64;
/// What may stand between the letters of an entry.
pub(crate) const SEPARATORS: [char; 3] = [' ', '-', '\''];

pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || !c.is_ascii() && is_combining_mark(c)
}

pub(crate) fn is_separator(c: char) -> bool {
    SEPARATORS.contains(&c)
}

/// Lower case, composed (NFC), with one form of each separator. A letter stays one letter.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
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
