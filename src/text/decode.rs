//! From bytes as they were saved to UTF-8 with `\n` line ends.

use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::{InputError, Place};

/// Stands for a broken UTF-16 unit. No UTF-8 text holds this byte.
const BROKEN: u8 = 0xff;

/// The bytes as they are, if [`decode`] would change nothing.
pub(super) fn as_clean(bytes: &[u8]) -> Option<&str> {
    let is_clean = !matches!(bytes, [0xef, 0xbb, 0xbf, ..] | [.., 0x1a]) && memchr2(b'\r', 0, bytes).is_none();
    is_clean.then(|| simdutf8::basic::from_utf8(bytes).ok())?
}

/// Returns the lines before the first one that is not text, and the error for that one.
pub(super) fn decode(name: &str, mut bytes: Vec<u8>) -> (String, Option<InputError>) {
    let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    match bytes[..] {
        [0xff, 0xfe, ..] => bytes = from_utf16(&bytes[2..], u16::from_le_bytes),
        [0xfe, 0xff, ..] => bytes = from_utf16(&bytes[2..], u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    // DOS tools end a file with Ctrl-Z.
    bytes.pop_if(|last| *last == 0x1a);
    unify_line_ends(&mut bytes);

    let first_nul = memchr(0, &bytes);
    let (mut bytes, bad) = match (String::from_utf8(bytes), first_nul) {
        (Ok(body), None) => return (body, None),
        (Ok(body), Some(nul)) => (body.into_bytes(), nul),
        (Err(error), nul) => {
            let bad = error.utf8_error().valid_up_to().min(nul.unwrap_or(usize::MAX));
            (error.into_bytes(), bad)
        }
    };
    let line_start = memrchr(b'\n', &bytes[..bad]).map_or(0, |newline| newline + 1);
    let place = Place {
        file: name.to_owned(),
        line: memchr_iter(b'\n', &bytes[..bad]).count() + 1,
        column: String::from_utf8_lossy(&bytes[line_start..bad]).chars().count() + 1,
    };
    let found = match bytes[bad] {
        0 => "a NUL character, as in a binary file or in UTF-16 that lacks its mark".to_owned(),
        _ if is_utf16 => "half of a UTF-16 character".to_owned(),
        byte => format!("the byte 0x{byte:02x}, which is not UTF-8"),
    };
    bytes.truncate(line_start);
    let body = String::from_utf8(bytes).expect("everything before the first bad byte is UTF-8");
    (body, Some(InputError::new(place, found, "text saved as UTF-8, or as UTF-16 with its mark")))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut utf8 = Vec::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        match decoded {
            Ok(c) if c.is_ascii() => utf8.push(c as u8),
            Ok(c) => utf8.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(_) => utf8.push(BROKEN),
        }
    }
    utf8.extend(odd_byte.iter().map(|_| BROKEN));
    utf8
}

fn unify_line_ends(bytes: &mut Vec<u8>) {
    let Some(mut read) = memchr(b'\r', bytes) else { return };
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
}
