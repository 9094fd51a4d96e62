//! Tells where a table has its words, and what the numbers beside them mean.

use super::builder::has_digit;
use super::header::{Header, Kind};
use super::headings::Heading;
use super::is_letter;
use super::numbers::{count_up, is_missing, is_number, keep_pace, split_first, split_last, unmarked};
use super::rows::Row;
use crate::text::is_blank;

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub order: Order,
    pub meaning: Meaning,
    /// What an earlier release took the numbers for.
    pub former_meaning: Meaning,
}

/// Where a row has its word and its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// In the columns that the header gives them. It has `width` in all.
    Named { word: usize, number: Option<usize>, width: usize },
    /// `cat,900` or `cat 900`.
    WordFirst,
    /// `cat,900`, but `Apollo 13` is a phrase.
    Phrases,
    /// `900,cat`, `900 cat` or `1. cat`.
    NumberFirst,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Weight,
    Rank,
    /// The lines are only numbered.
    Numbering,
    /// Such as a length or a year.
    Nothing,
}

impl Columns {
    /// `rows` are the first ones below any header.
    pub fn of(header: Option<&Header>, rows: &[Row]) -> Self {
        let is_undelimited = is_most(rows.iter().map(|row| row.cells.len() == 1 && split_last(row.cell(0)).is_some()));
        match header {
            Some(header) if header.kind == Kind::Spaced || header.names.len() == 2 && is_undelimited => {
                Self::spaced(header, rows)
            }
            Some(header) if header.names.len() > 1 => Self::named(header, rows).unwrap_or_else(|| Self::unnamed(rows)),
            _ => Self::unnamed(rows),
        }
    }

    fn new(order: Order, meaning: Meaning) -> Self {
        Self { order, meaning, former_meaning: meaning }
    }

    fn spaced(header: &Header, rows: &[Row]) -> Self {
        match [header.names[0], header.names[1]].map(Heading::of) {
            [number, Heading::Word] => Self { meaning: Meaning::of(number), ..Self::number_first(rows) },
            [_, number] => Self::new(Order::WordFirst, Meaning::of(number)),
        }
    }

    /// `None` if neither the headings nor the cells tell which column has the words.
    fn named(header: &Header, rows: &[Row]) -> Option<Self> {
        let width = header.names.len();
        let cells = |column| rows.iter().map(move |row| row.cell(column)).filter(|cell| !is_missing(cell));
        let is_numeric = |&column: &usize| is_most(cells(column).map(is_number));
        let is_text = |&column: &usize| is_most(cells(column).map(|cell| !is_number(cell)));
        let named = || (0..width).filter(|&column| !header.names[column].is_empty());
        let headed = |wanted| named().filter(move |&column| Heading::of(header.names[column]) == wanted);

        let word = headed(Heading::Word).next().or_else(|| sole((0..width).filter(is_text)))?;
        let other = sole(named().filter(|&column| column != word));
        let (number, meaning) = if let Some(weight) = headed(Heading::Weight).find(|&column| column != word) {
            (Some(weight), Meaning::Weight)
        } else if let Some(rank) = headed(Heading::Rank).find(is_numeric) {
            (Some(rank), Meaning::Rank)
        } else if let Some(other) = headed(Heading::Unknown).filter(is_numeric).find(|&column| Some(column) == other) {
            let is_numbering = other < word && Self::number_first(rows).meaning == Meaning::Numbering;
            (Some(other), if is_numbering { Meaning::Numbering } else { Meaning::Weight })
        } else {
            (None, Meaning::Nothing)
        };
        let former_meaning = match number.map(|column| Heading::of(header.names[column])) {
            Some(Heading::Rank) if other.is_none() => Meaning::Nothing,
            Some(Heading::Unknown) if width > 2 && header.kind == Kind::Known => Meaning::Nothing,
            _ => meaning,
        };
        Some(Self { order: Order::Named { word, number, width }, meaning, former_meaning })
    }

    fn unnamed(rows: &[Row]) -> Self {
        // One row, such as a title, and a tenth of the others may differ.
        let others = rows.iter().filter(|row| leading_number(row).is_none()).count();
        if others < rows.len() && others <= usize::from(rows.len() > 2) + rows.len() / 10 {
            Self::number_first(rows)
        } else {
            Self::new(if has_phrases(rows) { Order::Phrases } else { Order::WordFirst }, Meaning::Weight)
        }
    }

    fn number_first(rows: &[Row]) -> Self {
        let numbers: Vec<&str> = rows.iter().filter_map(leading_number).collect();
        let is_marked = is_most(numbers.iter().map(|&number| unmarked(number) != number));
        // `uniq -c` pads its counts, and sorted ones may rise as slowly as places.
        let is_padded = rows.iter().all(|row| row.line.text.starts_with("   ") && row.only().is_some());
        let meaning = |is_numbering| if is_numbering { Meaning::Numbering } else { Meaning::Weight };
        Self {
            order: Order::NumberFirst,
            meaning: meaning(count_up(&numbers) || is_marked || keep_pace(&numbers) && !is_padded),
            former_meaning: meaning(count_up(&numbers)),
        }
    }
}

impl Meaning {
    fn of(heading: Heading) -> Self {
        match heading {
            Heading::Weight | Heading::Unknown => Self::Weight,
            Heading::Rank => Self::Rank,
            _ => Self::Nothing,
        }
    }
}

fn leading_number<'a>(row: &'a Row) -> Option<&'a str> {
    match row.filled().collect::<Vec<_>>()[..] {
        [text] => split_first(text).map(|[number, _]| number),
        [number, word] if is_number(number) && !is_number(word) => Some(number),
        _ => None,
    }
}

/// Whether a number that ends a line belongs to its phrase: most lines have none, and the list is not just of single
/// words in lower case, where nothing else looks like a title.
fn has_phrases(rows: &[Row]) -> bool {
    let mut words = Vec::new();
    for row in rows {
        let split = row.only().and_then(split_last);
        let word = split.map(|[word, _]| word).or(row.filled().next()).unwrap_or_default();
        if word.contains(is_letter) && (split.is_some() || !has_digit(word)) {
            words.push((word, split.is_some()));
        }
    }
    is_most(words.iter().map(|&(_, has_number)| !has_number))
        && words.iter().any(|(word, _)| word.contains(|c: char| c.is_uppercase() || is_blank(c)))
}

fn is_most(answers: impl Iterator<Item = bool>) -> bool {
    answers.map(|answer| if answer { 1 } else { -1 }).sum::<isize>() > 0
}

fn sole(mut columns: impl Iterator<Item = usize>) -> Option<usize> {
    columns.next().filter(|_| columns.next().is_none())
}
