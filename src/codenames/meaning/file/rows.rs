//! Makes a table of meanings from a file's words and their numbers.

use crate::codenames::meaning::Meanings;
use crate::codenames::meaning::lexicon::Lexicon;
use crate::codenames::meaning::offensive::is_offensive;
use crate::codenames::meaning::spelling::{single_spaced, unaccented};
use crate::codenames::meaning::team::BY_VECTORS;
use crate::codenames::meaning::vectors::{LANES, Packing, Vectors};
use crate::text::Place;
use crate::words::is_letter;

pub(super) const MOST_NUMBERS: usize = 4096;
/// Rarer words make poor clues.
const MOST_CLUES: usize = 20_000;
/// A file of more words is taken for a whole language. Its mean then says nothing of any word, and is taken off.
const WHOLE_LANGUAGE: usize = 5_000;
/// A whole language's commonest words are those of grammar.
const GRAMMAR_WORDS: usize = 150;
/// From here on come scripts in which a word may have one or two characters.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

#[derive(Default)]
pub(super) struct Rows {
    lexicon: Lexicon,
    families: Vec<u32>,
    /// Row after row.
    pub numbers: Vec<f32>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.lexicon.len()
    }

    /// Adds the word of the last numbers.
    pub fn push(&mut self, word: &str) {
        let word = single_spaced(&word.replace('_', " "));
        self.families.push(self.lexicon.commonest(&word).unwrap_or(self.len()) as u32);
        self.lexicon.push(&word);
    }

    /// Each row has `length` numbers. `unread` is where the file went on.
    pub fn finish(self, length: usize, unread: Option<Place>) -> Meanings {
        let Self { lexicon, families, numbers } = self;
        let is_language = lexicon.len() > WHOLE_LANGUAGE;
        let words = (if is_language { GRAMMAR_WORDS } else { 0 }..lexicon.len()).map(|word| word as u32);
        // Of words that differ only in their capitals, the commonest is the clue.
        let clues = words.filter(|&word| families[word as usize] == word && may_be_clue(lexicon.word(word as usize)));
        Meanings {
            clues: clues.take(MOST_CLUES).collect(),
            lexicon,
            families,
            vectors: quantised(&numbers, length, is_language),
            links: None,
            people: BY_VECTORS,
            teams: &[BY_VECTORS],
            keeps_capitals: true,
            unread,
        }
    }
}

fn may_be_clue(word: &str) -> bool {
    let is_long = word.chars().count() > 2 || word.starts_with(|c| c >= FIRST_IDEOGRAPH);
    is_long && word.chars().all(is_letter) && !is_offensive(&unaccented(word))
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
    Vectors { data: data.into(), packing: Packing::Bytes, view_length, view_count: 1 }
}
