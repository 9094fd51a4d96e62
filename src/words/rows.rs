//! Cuts a text into rows of cells, with one delimiter and one CSV reader for the whole of it.

use std::borrow::Cow;

use super::headings::Heading;
use crate::text::{InputError, Line, Lines, Text, is_blank};

/// In order of precedence: a file that uses an earlier one may have the later ones inside its cells.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// How many lines or rows are looked at to tell how a list is laid out.
pub(super) const SAMPLE: usize = 200;

/// A record, which a quoted cell can spread over several lines.
pub(super) struct Row<'a> {
    /// Its first line.
    pub line: Line<'a>,
    /// Without the spacing and quotes around them.
    pub cells: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    /// Its one filled cell, if it has no other.
    pub fn only(&self) -> Option<&str> {
        let mut filled = self.filled();
        filled.next().filter(|_| filled.next().is_none())
    }

    /// Empty if the row stops short of it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// A `#` with nothing after it heads a column, and one with a digit is a rank.
    pub fn is_comment(&self) -> bool {
        let rest = self.line.trimmed().strip_prefix('#');
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit() || ",;\t".contains(c)))
    }

    /// An error at `cell`.
    pub fn error(&self, cell: &str, found: impl std::fmt::Display, expected: &str) -> InputError {
        let text = self.line.text;
        self.line.error(text.rfind(cell).map_or(self.line.trimmed(), |at| &text[at..]), found, expected)
    }
}

/// How a text is cut up.
#[derive(Clone, Copy)]
pub(super) struct Dialect<'a> {
    text: &'a Text,
    body: &'a str,
    /// `None` if each line is one cell.
    delimiter: Option<u8>,
    /// Whether quotes hold a cell together. In a list of a corpus's tokens they are only text.
    has_quoting: bool,
}

impl<'a> Dialect<'a> {
    pub fn of(text: &'a Text) -> Result<Self, InputError> {
        let body = text.to_str()?;
        let dialect = Self { text, body, delimiter: delimiter(body), has_quoting: true };
        let Some(stray) = dialect.stray_quote() else { return Ok(dialect) };
        // With more columns there may be notes, whose delimiters and line ends only their quotes tell from the table's.
        let unquoted = Self { has_quoting: false, ..dialect };
        if dialect.delimiter != Some(b'\t') && unquoted.rows().take(SAMPLE).any(|row| row.filled().count() > 2) {
            let expected = "one at the end of its cell too, and `\"\"` for a quote within the cell";
            return Err(stray.error("\"", "a quote that is not closed", expected));
        }
        Ok(unquoted)
    }

    /// Semicolons between the cells hint at a locale where a point may group thousands.
    pub fn has_semicolons(self) -> bool {
        self.delimiter == Some(b';')
    }

    /// Every row that holds something.
    pub fn rows(self) -> impl Iterator<Item = Row<'a>> {
        self.records().map(|(row, _)| row).filter(|row| !is_filler(&row.line))
    }

    /// The first row in which a quote swallows the lines after it, and does not end a cell.
    fn stray_quote(self) -> Option<Row<'a>> {
        if self.delimiter.is_none() || !self.body.contains('"') {
            return None;
        }
        self.records().find(|&(_, is_closed)| !is_closed).map(|(row, _)| row)
    }

    /// Each row, and whether those of its cells that span lines are properly quoted.
    fn records(self) -> impl Iterator<Item = (Row<'a>, bool)> {
        let mut lines = self.text.lines();
        let mut reader = self.delimiter.map(|delimiter| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(delimiter).quoting(self.has_quoting);
            builder.from_reader(self.body.as_bytes())
        });
        let mut record = csv::StringRecord::new();
        std::iter::from_fn(move || {
            let line = lines.next().ok()??;
            let Some(reader) = &mut reader else {
                return Some((Row { line, cells: vec![bare(line.text).into()] }, true));
            };
            // The reader also yields the lines of spaces that `lines` passes over.
            let line_end = self.offset(&lines);
            let line_start = self.body[..line_end].trim_end_matches('\n').len() - line.text.len();
            while reader.position().byte() as usize <= line_start {
                reader.read_record(&mut record).ok().filter(|&has_read| has_read)?;
            }
            let end = reader.position().byte() as usize;
            while self.offset(&lines) < end {
                lines.next().ok()?;
            }
            let written = &self.body[line_start..end];
            let is_quoted = |cell: &str| written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
            let is_closed = record.iter().all(|cell| !cell.contains('\n') || is_quoted(cell));
            Some((Row { line, cells: record.iter().map(|cell| bare(cell).to_owned().into()).collect() }, is_closed))
        })
    }

    /// How many bytes `lines` has passed.
    fn offset(self, lines: &Lines) -> usize {
        self.body.len() - lines.rest().len()
    }
}

/// A space before an opening quote hides the quote from the CSV reader.
fn bare(cell: &str) -> &str {
    cell.trim_matches(|c| is_blank(c) || c == '"')
}

/// A spreadsheet's empty row, or its note of the delimiter.
pub(super) fn is_filler(line: &Line) -> bool {
    line.text.chars().all(|c| is_blank(c) || ",;\"".contains(c)) || line.text.starts_with("sep=")
}

/// The delimiter that the most lines have, outside quotes.
fn delimiter(body: &str) -> Option<u8> {
    let [tab, semicolon, comma] = DELIMITERS;
    let first = memchr::memchr3(tab, semicolon, comma, body.as_bytes())?;
    let rest = &body[body[..first].rfind('\n').map_or(0, |end| end + 1)..];
    let sample: String = rest.split_inclusive('\n').filter(|line| !line.starts_with("# ")).take(SAMPLE).collect();
    let is_paired = sample.matches('"').count().is_multiple_of(2);
    let unquoted = sample.split('"').step_by(if is_paired { 2 } else { 1 }).collect::<Vec<_>>().join("\"");
    let lines: Vec<&str> = unquoted.lines().map(str::trim_end).collect();

    let having = |delimiter: u8| lines.iter().filter(move |line| line.as_bytes().contains(&delimiter));
    let decimals = having(comma).filter(|line| has_decimal_comma(line)).count();
    let is_headed = having(comma).any(|line| line.split(',').any(|name| Heading::of(name.trim()) == Heading::Word));
    let count = |delimiter: u8| match having(delimiter).count() {
        count if delimiter == comma && 2 * decimals > count && !is_headed => 0,
        count => count,
    };
    // Of equals, `max_by_key` takes the last.
    DELIMITERS.into_iter().rev().max_by_key(|&delimiter| count(delimiter)).filter(|&delimiter| count(delimiter) > 0)
}

/// Whether the commas are all within the number of `cat 0,5` or `0,5 cat`.
fn has_decimal_comma(line: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_in_number = |(at, _)| line[..at].ends_with(is_digit) && line[at + 1..].starts_with(is_digit);
    line.match_indices(',').all(is_in_number) && line.trim().contains(is_blank)
}
