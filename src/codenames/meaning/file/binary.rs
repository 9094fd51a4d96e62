//! Reads word2vec's binary form. Its first line counts the words and each one's numbers. Then each word is followed by a
//! space and its numbers, as little-endian floats of 32 bits.

use std::io::{self, BufRead, Read};

use super::rows::{MOST_NUMBERS, Rows};
use crate::codenames::meaning::Meanings;
use crate::text::{InputError, Place};

const LONGEST_WORD: u64 = 1024;

/// The counts of words and numbers, and the bytes after their line.
fn header(start: &[u8]) -> Option<(usize, usize, &[u8])> {
    let (line, rest) = start.split_at(memchr::memchr(b'\n', start)? + 1);
    let (words, numbers) = str::from_utf8(line).ok()?.trim().split_once(' ')?;
    Some((words.parse().ok()?, numbers.parse().ok().filter(|count| (2..=MOST_NUMBERS).contains(count))?, rest))
}

impl Meanings {
    /// Whether a file that starts so is in word2vec's binary form: what follows its first word is no line of numbers.
    pub fn is_binary(start: &[u8]) -> bool {
        let Some((_, _, rest)) = header(start) else { return false };
        let Some(space) = memchr::memchr2(b' ', b'\t', rest) else { return false };
        let line = rest[space..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_text = |line: &str| line.len() > 1 && !line.contains(|c: char| c.is_control() && !c.is_whitespace());
        !str::from_utf8(line).is_ok_and(is_text)
    }

    /// Reads word2vec's binary form. Errors call the file `name`, and count each word as a line.
    ///
    /// # Errors
    /// If the file cannot be read, or with an [`InputError`] inside if it is cut short or damaged.
    pub fn read_binary(name: &str, mut file: impl BufRead) -> io::Result<Self> {
        let fault = |line: usize, found: &str, expected: &str| {
            io::Error::new(io::ErrorKind::InvalidData, InputError::new(Place::line(name, line), found, expected))
        };
        let mut word = Vec::new();
        file.by_ref().take(LONGEST_WORD).read_until(b'\n', &mut word)?;
        let (count, length, _) = header(&word).ok_or_else(|| fault(1, "no counts", "word2vec's binary form"))?;
        let mut rows = Rows::default();
        let mut bytes = Vec::new();
        while rows.len() < count.min(Self::MOST_WORDS) {
            let line = rows.len() + 2;
            word.clear();
            bytes.clear();
            file.by_ref().take(LONGEST_WORD).read_until(b' ', &mut word)?;
            if file.by_ref().take(4 * length as u64).read_to_end(&mut bytes)? < 4 * length {
                return Err(fault(
                    line,
                    "the end of the binary file",
                    &format!("the {count} words that line 1 counts"),
                ));
            }
            let numbers = bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
            if !word.ends_with(b" ") || !numbers.clone().all(f32::is_finite) {
                return Err(fault(
                    line,
                    "other bytes",
                    &format!("a word and {length} numbers, in word2vec's binary form"),
                ));
            }
            rows.numbers.try_reserve(length)?;
            rows.numbers.extend(numbers);
            // word2vec cuts a long word short, even inside a letter.
            rows.push(&String::from_utf8_lossy(&word));
        }
        Ok(rows.finish(length, (count > Self::MOST_WORDS).then(|| Place::line(name, Self::MOST_WORDS + 2))))
    }
}
