//! Reads the contest format.

use super::picture::{PIXELS_PER_DIGIT, Picture};
use crate::glyphs::MAX_PIXELS;
use crate::text::{Cases, InputError, Line, Lines, Text, counted};

/// Reads the contest format: for each case a line `H W` and H rows of W hex digits, then `0 0`. Stops after the
/// first error.
pub fn read(text: &Text) -> impl Iterator<Item = Result<Picture<'_>, InputError>> {
    let mut lines = text.lines();
    Cases::new(move || read_picture(&mut lines))
}

fn read_picture<'a>(lines: &mut Lines<'a>) -> Result<Option<Picture<'a>>, InputError> {
    const SIZE: &str = "a picture's height, and its width in hex digits";
    let Some((size_line, [height, digits])) = lines.size(SIZE)? else { return Ok(None) };
    if !(1..=MAX_PIXELS / PIXELS_PER_DIGIT).contains(&height.saturating_mul(digits)) {
        return Err(size_line.unexpected(size_line.trimmed(), "a size of at least 1 by 1, and at most 2^31 pixels"));
    }
    let mut picture = Picture { width: PIXELS_PER_DIGIT * digits, height, bits: Vec::new(), lines: Vec::new() };
    for row in 1..=height {
        let line = lines.require(|| format!("row {row} of {height}"))?;
        let clean = line.trimmed().as_bytes();
        // Unlike `all`, a fold does not stop early, and so is vectorised.
        if clean.len() == digits && clean.iter().fold(true, |all, byte| all & byte.is_ascii_hexdigit()) {
            pack(clean, &mut picture.bits);
        } else {
            pack(&spaced_digits(&line, digits)?, &mut picture.bits);
        }
        picture.lines.push(line);
    }
    Ok(Some(picture))
}

fn spaced_digits(line: &Line, expected: usize) -> Result<Vec<u8>, InputError> {
    let digit = |(c, at): (char, &str)| {
        if c.is_ascii_hexdigit() { Ok(c as u8) } else { Err(line.unexpected(at, "a hex digit")) }
    };
    let digits: Vec<u8> = line.cells().map(digit).collect::<Result<_, _>>()?;
    if digits.len() != expected {
        let at = line.cells().nth(expected).map_or(line.end(), |(_, at)| at);
        return Err(line.error(at, format_args!("a row of {}", counted(digits.len(), "hex digit")), expected));
    }
    Ok(digits)
}

/// Appends one row, leftmost pixel in the lowest bit.
fn pack(digits: &[u8], bits: &mut Vec<u64>) {
    debug_assert!(digits.iter().all(u8::is_ascii_hexdigit));
    let (whole, rest) = digits.as_chunks::<16>();
    let mut last = [b'0'; 16];
    last[..rest.len()].copy_from_slice(rest);
    bits.extend(whole.iter().chain([&last]).map(|digits| {
        let digits = u128::from_be_bytes(*digits);
        (eight_digits((digits >> 64) as u64) << 32 | eight_digits(digits as u64)).reverse_bits()
    }));
}

/// The value of eight hex digits, one a byte. Each step closes up every second gap:
///
/// ```text
/// nibbles   .a.b.c.d.e.f.g.h
/// bytes     ..ab..cd..ef..gh
/// halves    ....abcd....efgh
/// result    ........abcdefgh
/// ```
fn eight_digits(ascii: u64) -> u64 {
    // Letters of either case have bit 6 set, and a low nibble 9 short of their value.
    let nibbles = (ascii & 0x0f0f_0f0f_0f0f_0f0f) + 9 * (ascii >> 6 & 0x0101_0101_0101_0101);
    let bytes = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
    let halves = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
    (halves | halves >> 16) & 0xffff_ffff
}
