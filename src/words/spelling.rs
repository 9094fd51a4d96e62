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

/// Whether it is seen from the start, and so never guessed.
pub(crate) fn is_shown(c: char) -> bool {
    is_separator(c) || c.is_ascii_digit()
}

/// Stands inside a word, but is neither guessed nor counted: the joiners of Persian and Sinhala, and Catalan's dot.
pub(crate) fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '·')
}

/// A language whose capitals fold in their own way: `I` to `ı`, and `İ` to `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Language {
    /// Turkish.
    #[cfg_attr(feature = "api", value(name = "tr"))]
    Turkish,
    /// Azerbaijani.
    #[cfg_attr(feature = "api", value(name = "az"))]
    Azerbaijani,
}

/// Which spellings are the same word. By default only case is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "api", derive(clap::Args))]
#[non_exhaustive]
pub struct Spelling {
    /// Folds `I` to `ı` and `İ` to `i`.
    #[cfg_attr(feature = "api", arg(long))]
    pub language: Option<Language>,
    /// Guessing `e` also shows `é`.
    #[cfg_attr(feature = "api", arg(long))]
    pub ignore_accents: bool,
}

impl Spelling {
    /// The form in which words are compared.
    pub(crate) fn fold(self, text: &str) -> Cow<'_, str> {
        match self.language {
            Some(_) => {
                fold(&text.nfc().map(|c| if c == 'I' { 'ı' } else { c }).collect::<String>()).into_owned().into()
            }
            None => fold(text),
        }
    }

    /// What is guessed of a folded word.
    pub(crate) fn guessed(self, word: &str) -> Cow<'_, str> {
        if word.is_ascii() || !self.ignore_accents && !word.contains(|c| is_joiner(c) || c == 'ς') {
            return word.into();
        }
        let bare = |c: char| match c {
            // No Russian takes it for `и` with an accent.
            'й' => c,
            'ς' => 'σ',
            _ if self.ignore_accents && c.nfd().skip(1).all(is_accent) => c.nfd().next().unwrap_or(c),
            _ => c,
        };
        word.chars().filter(|&c| !(is_joiner(c) || self.ignore_accents && is_accent(c))).map(bare).collect()
    }

    /// Whether `text` has a letter which suggests that its `I` is being folded wrongly.
    pub(crate) fn doubts(self, text: &str) -> bool {
        self.language.is_none() && text.nfc().any(|c| c == 'ı' || c == 'İ')
    }
}

/// Greek writes `σ` as `ς` at the end of a word, though the two are one letter to guess. `_` stands for a letter.
pub(crate) fn with_final_sigma(folded: &str) -> Cow<'_, str> {
    if folded.is_ascii() || !folded.contains('σ') {
        return folded.into();
    }
    // An apostrophe stands for an ending that was dropped.
    let is_inside = |c: char| is_letter(c) || c == '_' || c == '\'';
    let written = |(at, c): (usize, char)| {
        let is_final = folded[..at].ends_with(is_inside) && !folded[at + c.len_utf8()..].starts_with(is_inside);
        if c == 'σ' && is_final { 'ς' } else { c }
    };
    folded.char_indices().map(written).collect()
}

/// The marks of Latin, Greek and Cyrillic. Those of other scripts are letters in their own right.
fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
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
