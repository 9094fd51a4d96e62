//! From bytes as they were saved to UTF-8 with `\n` line ends.

use std::borrow::Cow;

use encoding_rs::DecoderResult;
use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::{Encoding, InputError, InputErrorKind, Place};

/// DOS tools end a file with Ctrl-Z.
pub(super) const END_OF_FILE: char = '\x1a';

/// The lines before the first one that is not text, and the error for that one.
pub(super) struct Decoded {
    pub body: Cow<'static, str>,
    pub fault: Option<InputError>,
}

/// Valid UTF-8 stays where it is, unless it is borrowed and its line ends must change.
pub(super) fn decode(name: &str, bytes: Cow<'static, [u8]>, encoding: Encoding) -> Decoded {
    let (body, bad_byte) = match bytes {
        Cow::Borrowed(bytes) => to_utf8(bytes, encoding),
        Cow::Owned(mut bytes) => match to_utf8(&bytes, encoding) {
            (Cow::Owned(body), bad_byte) => (body.into(), bad_byte),
            (Cow::Borrowed(body), _) => {
                let mark = bytes.len() - body.len();
                bytes.drain(..mark);
                (String::from_utf8(bytes).expect("the decoder borrows only UTF-8").into(), None)
            }
        },
    };
    if bad_byte.is_none() && !body.ends_with(END_OF_FILE) && memchr2(b'\r', 0, body.as_bytes()).is_none() {
        return Decoded { body, fault: None };
    }
    let mut body = with_unix_line_ends(body.into_owned());
    body.truncate(body.strip_suffix(END_OF_FILE).unwrap_or(&body).len());
    let (at, found) = match (memchr(0, body.as_bytes()), bad_byte) {
        (Some(nul), _) => (nul, "a NUL character, as in a binary file or in UTF-16 that lacks its mark".to_owned()),
        (None, Some(found)) => (body.len(), found),
        (None, None) => return Decoded { body: body.into(), fault: None },
    };
    let line_start = memrchr(b'\n', &body.as_bytes()[..at]).map_or(0, |newline| newline + 1);
    let place = Place {
        file: name.to_owned(),
        line: memchr_iter(b'\n', &body.as_bytes()[..at]).count() + 1,
        column: body[line_start..at].chars().count() + 1,
    };
    body.truncate(line_start);
    let fault = InputError::new(place, found, "text").of_kind(InputErrorKind::Encoding);
    Decoded { body: body.into(), fault: Some(fault) }
}

/// The text up to the first bad byte, and a description of that byte.
fn to_utf8(bytes: &[u8], encoding: Encoding) -> (Cow<'_, str>, Option<String>) {
    let (text, _, has_bad_bytes) = encoding.0.decode(bytes);
    if !has_bad_bytes {
        return (text, None);
    }
    // That call does not say where, so this one stops there.
    let mut decoder = encoding.0.new_decoder();
    let mut good = text.into_owned();
    good.clear();
    good.reserve(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0));
    let found = match decoder.decode_to_string_without_replacement(bytes, &mut good, true) {
        (DecoderResult::Malformed(length, after), read) if !decoder.encoding().name().starts_with("UTF-16") => {
            let byte = bytes[read - usize::from(length + after)];
            format!("the byte 0x{byte:02x}, which is not {}", decoder.encoding().name())
        }
        _ => "half of a UTF-16 character".to_owned(),
    };
    (good.into(), Some(found))
}

/// In place, since the text may be as large as memory allows.
fn with_unix_line_ends(text: String) -> String {
    let Some(mut read) = memchr(b'\r', text.as_bytes()) else { return text };
    let mut bytes = text.into_bytes();
    let mut written = read;
    while read < bytes.len() {
        bytes[written] = b'\n';
        written += 1;
        read += if bytes.get(read + 1) == Some(&b'\n') { 2 } else { 1 };
        let length = memchr(b'\r', &bytes[read..]).unwrap_or(bytes.len() - read);
        bytes.copy_within(read..read + length, written);
        read += length;
        written += length;
    }
    bytes.truncate(written);
    String::from_utf8(bytes).expect("only line ends were changed")
}
