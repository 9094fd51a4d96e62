//! Reads the text form of word2vec, GloVe and fastText: a word and its numbers on each line.

use super::rows::{MOST_NUMBERS, Rows};
use crate::codenames::meaning::Meanings;
use crate::text::{InputError, Line, Text, counted};

impl Meanings {
    /// No more of a file's words are read. The commonest come first.
    pub const MOST_WORDS: usize = 100_000;

    /// Reads a word2vec, GloVe or fastText text file in any language.
    ///
    /// # Errors
    /// If a line has too few or too many numbers, or the file has other than the words that its first line counts.
    pub fn read(text: &Text) -> Result<Self, InputError> {
        const A_LINE: &str = "a word and its numbers";
        let mut lines = text.lines();
        let header = lines.require(|| A_LINE)?.numbers::<2>("").ok();
        if header.is_none() {
            lines = text.lines();
        }
        let first = lines.clone().require(|| A_LINE)?;
        let length = header.map_or(fields(&first).count().saturating_sub(1), |[_, length]| length);
        if !(2..=MOST_NUMBERS).contains(&length) {
            let found = format_args!("{} for a word", counted(length, "number"));
            return Err(first.error(
                first.text,
                found,
                format_args!("2 to {MOST_NUMBERS}, as in a word2vec text file"),
            ));
        }

        let mut rows = Rows::default();
        let mut unread = None;
        let mut count = 0;
        while let Some(line) = lines.next()? {
            if header.is_some_and(|[promised, _]| count == promised) {
                return Err(line.error(line.text, "another word", format_args!("the {count} that line 1 counts")));
            }
            if count == Self::MOST_WORDS {
                unread = Some(line.place(line.text));
                break;
            }
            count += 1;
            let word = read_line(&line, length, &mut rows.numbers)?;
            rows.push(&word);
        }
        if let Some([promised, _]) = header.filter(|&[promised, _]| count < promised && unread.is_none()) {
            let found = format_args!("the end of the file after {}", counted(count, "word"));
            return Err(lines.error_here(found, format_args!("the {promised} that line 1 counts")));
        }
        Ok(rows.finish(length, unread))
    }
}

/// Other spaces can be part of a word.
fn fields<'a>(line: &Line<'a>) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
    line.text.split([' ', '\t']).filter(|field| !field.is_empty())
}

/// Adds the line's numbers, and returns its word.
fn read_line(line: &Line, length: usize, numbers: &mut Vec<f32>) -> Result<String, InputError> {
    let all: Vec<&str> = fields(line).collect();
    let (word, own) = all.split_at(all.len().saturating_sub(length));
    // A few of GloVe's words have spaces in them.
    if word.is_empty() || word.len() > 1 && word[word.len() - 1].parse::<f32>().is_ok() {
        return Err(line.error(line.end(), counted(all.len() - 1, "number"), length));
    }
    for &field in own {
        let number = field.parse().ok().filter(|number: &f32| number.is_finite());
        numbers.push(number.ok_or_else(|| line.unexpected(field, "a number"))?);
    }
    Ok(word.join(" "))
}
