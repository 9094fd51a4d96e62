//! Reads the text form of word2vec, GloVe and fastText: a word and its numbers on each line, commonest first.

use rustc_hash::FxHashMap;

use super::Meanings;
use super::spelling::{lookup_form, shown_form};
use super::vectors::{LANES, Packing, Vectors};
use crate::text::{InputError, Line, Text, counted};
use crate::words::is_letter;

const MOST_NUMBERS: usize = 4096;
/// Rarer words make poor clues.
const MOST_CLUES: usize = 20_000;
/// A file of more words is taken for a whole language. Its mean then says nothing of any word, and is taken off.
const WHOLE_LANGUAGE: usize = 5_000;
/// A whole language's commonest words are those of grammar.
const GRAMMAR_WORDS: usize = 150;
/// From here on come scripts in which a word may have one or two characters.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

impl Meanings {
    /// No more of a file's words are read. The commonest come first.
    pub const MOST_WORDS: usize = 100_000;

    /// Reads a word2vec, GloVe or fastText text file in any language. Of words that differ only in case, the first counts.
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

        let mut words: Vec<Box<str>> = Vec::new();
        let mut indexes = FxHashMap::default();
        let mut numbers = Vec::new();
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
            let word = shown_form(&read_line(&line, length, &mut numbers)?.replace('_', " "));
            if *indexes.entry(lookup_form(&word).into()).or_insert(words.len() as u32) == words.len() as u32 {
                words.push(word.into());
            }
            numbers.truncate(words.len() * length);
        }
        if let Some([promised, _]) = header.filter(|&[promised, _]| count < promised && unread.is_none()) {
            let found = format_args!("the end of the file after {}", counted(count, "word"));
            return Err(lines.error_here(found, format_args!("the {promised} that line 1 counts")));
        }

        let is_language = words.len() > WHOLE_LANGUAGE;
        let candidates = (0..).zip(&words).skip(if is_language { GRAMMAR_WORDS } else { 0 });
        let clues = candidates.filter(|(_, word)| may_be_clue(word)).map(|(index, _)| index).take(MOST_CLUES).collect();
        let vectors = quantised(&numbers, length, is_language);
        Ok(Self { families: (0..words.len() as u32).collect(), words, indexes, clues, vectors, unread })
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

fn may_be_clue(word: &str) -> bool {
    word.chars().all(is_letter) && (word.chars().count() > 2 || word.starts_with(|c| c >= FIRST_IDEOGRAPH))
}

fn quantised(numbers: &[f32], length: usize, is_centred: bool) -> Vectors {
    let directions = || {
        numbers.chunks(length).map(|row| {
            let size = row.iter().map(|&number| f64::from(number).powi(2)).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
            row.iter().map(move |&number| f64::from(number) / size)
        })
    };
    let mut mean = vec![0.0; length];
    for direction in directions().filter(|_| is_centred) {
        mean.iter_mut().zip(direction).for_each(|(mean, part)| *mean += part / (numbers.len() / length) as f64);
    }
    let view_length = length.next_multiple_of(LANES);
    let mut data = Vec::with_capacity(numbers.len() / length * view_length);
    for direction in directions() {
        let centred: Vec<f64> = direction.zip(&mean).map(|(part, mean)| part - mean).collect();
        let largest = centred.iter().fold(f64::MIN_POSITIVE, |largest, part| part.abs().max(largest));
        data.extend(centred.iter().map(|part| ((part / largest * f64::from(i8::MAX)).round() as i8).cast_unsigned()));
        data.resize(data.len().next_multiple_of(view_length), 0);
    }
    Vectors { data: data.into(), packing: Packing::Bytes, view_length, shares: &[1.0] }
}
