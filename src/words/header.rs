//! Finds the row that names a table's columns, if there is one.

use super::headings::Heading;
use super::numbers::{is_missing, is_number, split_first, split_last};
use super::rows::Row;
use crate::text::is_blank;

/// How many rows may stand above a header.
const TITLE_ROWS: usize = 5;

pub(super) struct Header<'a> {
    /// Its place among the rows.
    pub index: usize,
    /// One for each column. Some may be empty.
    pub names: Vec<&'a str>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Several cells, with a heading that is known.
    Known,
    /// Several cells of other text, above a row with a number.
    Guessed,
    /// `word count`, with only a space between.
    Spaced,
    /// `word`, or R's `x`.
    Lone,
}

impl<'a> Header<'a> {
    pub fn find(rows: &'a [Row]) -> Option<Self> {
        let is_entry = |row: &Row| row.only().is_none() && has_number(row);
        let candidates = || (0..rows.len().min(TITLE_ROWS + 1)).take_while(|&index| !is_entry(&rows[index]));
        // `Words` above `word,count` is a title.
        candidates()
            .find_map(|index| Self::of_cells(rows, index).or_else(|| Self::spaced(rows, index)))
            .or_else(|| candidates().find_map(|index| Self::lone(rows, index)))
    }

    fn of_cells(rows: &'a [Row], index: usize) -> Option<Self> {
        let row = &rows[index];
        if row.only().is_some() || row.filled().skip(1).any(is_missing) {
            return None;
        }
        let has = |wanted: fn(Heading) -> bool| row.filled().map(Heading::of).any(wanted);
        let kind = if has(|heading| heading == Heading::Word) {
            Kind::Known
        } else if !row.filled().all(could_be_name) || !is_above_first_number(rows, index) {
            return None;
        } else if has(|heading| heading != Heading::Unknown) {
            Kind::Known
        } else {
            Kind::Guessed
        };
        Some(Self { index, names: row.cells.iter().map(|name| &**name).collect(), kind })
    }

    fn spaced(rows: &'a [Row], index: usize) -> Option<Self> {
        let names: Vec<&str> = rows[index].only()?.split(is_blank).filter(|name| !name.is_empty()).collect();
        let [one, other] = names[..] else { return None };
        let is_pair = match [one, other].map(Heading::of) {
            [Heading::Word, number] | [number, Heading::Word] => ![Heading::Word, Heading::Unknown].contains(&number),
            _ => false,
        };
        (is_pair && is_above_first_number(rows, index)).then_some(Self { index, names, kind: Kind::Spaced })
    }

    fn lone(rows: &'a [Row], index: usize) -> Option<Self> {
        let (row, next) = (&rows[index], rows.get(index + 1)?);
        let name = row.only()?;
        // R and pandas give the column of row names an empty heading.
        if row.cell(0).is_empty() && !next.cell(0).is_empty() && next.only().is_none() {
            return Some(Self { index, names: row.cells.iter().map(|name| &**name).collect(), kind: Kind::Lone });
        }
        let is_capitalised = |text: &str| text.starts_with(char::is_uppercase);
        let below = || rows[index + 1..].iter().filter_map(|row| row.filled().next());
        let is_heading = match &*name.to_lowercase() {
            "word" | "words" => true,
            "x" => row.line.trimmed() == "\"x\"" && below().all(|word| word.chars().count() > 1),
            _ if Heading::of(name) != Heading::Unknown && below().all(is_number) => true,
            // `text` or `term` may well be the first word of a list.
            _ => Heading::of(name) == Heading::Word && is_capitalised(name) && !below().any(is_capitalised),
        };
        let is_apart = |title: &Row| title.line.number + 1 < row.line.number;
        let is_title = |title: &Row| title.line.trimmed().contains(is_blank);
        let is_first = rows[..index].last().is_none_or(is_apart) && rows[..index].iter().all(is_title);
        (is_heading && is_first).then(|| Self { index, names: vec![name], kind: Kind::Lone })
    }
}

/// `<5`, `inf` and `about 900` are weights that cannot be read.
fn could_be_name(cell: &str) -> bool {
    let is_like_number = |part: &str| part.starts_with(|c: char| c.is_ascii_digit()) || part.parse::<f64>().is_ok();
    cell == "#" || cell.starts_with(char::is_alphabetic) && !cell.split(is_blank).any(is_like_number)
}

fn is_above_first_number(rows: &[Row], index: usize) -> bool {
    let lacks_number = |row: &Row| row.filled().skip(1).any(is_missing);
    rows.get(index + 1).is_some_and(|next| has_number(next) || lacks_number(next))
        && !rows[..=index].iter().any(has_number)
}

fn has_number(row: &Row) -> bool {
    row.filled().any(is_number) || row.only().is_some_and(|text| split_last(text).or(split_first(text)).is_some())
}
