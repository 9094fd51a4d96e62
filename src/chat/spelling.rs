//! What may be a name, where a word ends, and when two spellings are the same.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::text::is_blank;

/// The Kelvin sign, the Greek question mark and the Greek varia: all that NFC turns into ASCII. Leaving them alone
/// means that an ASCII name is found alike in a text and in its [`composed`] form, so ASCII names need no composing.
const ASCII_TWINS: [char; 3] = ['\u{212a}', '\u{37e}', '\u{1fef}'];
/// The first byte of U+0300 in UTF-8. NFC changes nothing below that character.
const FIRST_MARK_BYTE: u8 = 0xcc;

/// If `name` cannot be a user's, says what was expected.
pub(super) fn check_name(name: &str) -> Result<(), &'static str> {
    if name.is_empty() || name == "?" || name.contains(':') {
        Err("a name, which cannot be `?` or hold a colon")
    } else if name.ends_with([',', ';']) || name.contains(is_blank) {
        Err("names with only spaces between them")
    } else {
        Ok(())
    }
}

/// The form in which names and texts are compared: Unicode's NFC, where `e` and a combining acute are `é`.
#[inline]
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    if is_surely_composed(text) {
        return Cow::Borrowed(text);
    }
    let mut whole = String::with_capacity(text.len());
    for piece in text.split_inclusive(ASCII_TWINS) {
        let before_twin = piece.trim_end_matches(ASCII_TWINS);
        whole.extend(before_twin.nfc());
        whole.push_str(&piece[before_twin.len()..]);
    }
    Cow::Owned(whole)
}

/// A quick test that [`composed`] would change nothing. It may say no in error, but never yes.
#[inline]
pub(super) fn is_surely_composed(text: &str) -> bool {
    text.bytes().all(|byte| byte < FIRST_MARK_BYTE) || is_nfc_quick(text.chars()) == IsNormalized::Yes
}

/// Whether `c` goes on with a word that has begun.
#[inline]
pub(super) fn continues_word(c: char) -> bool {
    c.is_alphanumeric() || is_mark(c)
}

/// Whether `text` ends with a letter or digit, and any marks on it. A mark on anything else, as in an emoji, does
/// not count.
#[inline]
pub(super) fn ends_in_word(text: &str) -> bool {
    for c in text.chars().rev() {
        if c.is_alphanumeric() {
            return true;
        }
        if !is_mark(c) {
            break;
        }
    }
    false
}

#[inline]
fn is_mark(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}
