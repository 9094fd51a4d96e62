//! Reads puzzles as people type them.

use super::cells::{Axis, ByLine, Line as GridLine};
use super::puzzle::USUAL_FLEET;
use super::{Grid, Mark, Puzzle};
use crate::ships::Fleet;
use crate::ships::cell::{LONGEST_SIDE, is_spacing};
use crate::ships::error::foreign;
use crate::ships::labels::{Header, Labels, is_rule};
use crate::text::{Cases, InputError, Line, Lines, Place, Text, counted, quoted};

const MARKS: &str = "one of `. o x < > ^ v # @`";
const A_COUNT: &str = "the row's count of ship cells, or `?`";

/// Each puzzle of a text, with the place where it starts. A puzzle is an optional line such as `fleet 3,2,1`, its rows,
/// each followed by its count, and a line of the columns' counts. Spaces, labels and letter case do not matter.
///
/// A puzzle that cannot be read is the last: one with a ragged row, an unknown mark, or counts that cannot be the fleet's.
pub fn read(text: &Text) -> impl Iterator<Item = Result<(Place, Puzzle), InputError>> {
    let (mut lines, mut is_first) = (text.lines(), true);
    Cases::new(move || {
        if std::mem::take(&mut is_first) && next_line(&mut lines.clone())?.is_none() {
            return Err(lines.error_here("no puzzle", "rows such as `. . o . 2`"));
        }
        let Some(first) = next_line(&mut lines)? else { return Ok(None) };
        Ok(Some((first.place(first.trimmed()), read_one(first, &mut lines)?)))
    })
}

/// The next line that holds more than a table's delimiters.
fn next_line<'a>(lines: &mut Lines<'a>) -> Result<Option<Line<'a>>, InputError> {
    while let Some(line) = lines.next()? {
        if !line.text.chars().all(is_spacing) && !is_rule(&line) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn is_count(c: char) -> bool {
    c.is_ascii_digit() || c == '?'
}

fn read_one<'a>(mut line: Line<'a>, lines: &mut Lines<'a>) -> Result<Puzzle, InputError> {
    let mut require =
        |expected: &str| next_line(lines)?.ok_or_else(|| lines.error_here("the end of the input", expected));
    let named_fleet = read_fleet(&line)?;
    if named_fleet.is_some() {
        line = require("the puzzle's rows")?;
    }
    let header = Header::read(&line);
    if header.is_some() {
        line = require("the puzzle's rows")?;
    }

    let mut rows = Rows { width: header.map(|header| header.width), ..Rows::default() };
    while rows.counts.is_empty() || !line.text.chars().all(|c| is_count(c) || is_spacing(c)) {
        rows.add(&line)?;
        line = require("a line of the columns' counts")?;
    }
    let width = rows.width.unwrap_or_default();
    let columns = read_column_counts(&line, width, rows.counts.len())?;

    let fleet = named_fleet.as_deref().unwrap_or(&USUAL_FLEET);
    let whose =
        if named_fleet.is_some() { "the fleet has" } else { "the usual fleet has; name another as in `fleet 3,2,1`" };
    let cells: usize = fleet.iter().sum();
    for (name, counts) in [("rows", &rows.counts), ("columns", &columns)] {
        let sum: usize = counts.iter().flatten().map(|&count| usize::from(count)).sum();
        if sum > cells || sum < cells && !counts.contains(&None) {
            let found = format_args!("{name} whose counts add up to {sum}");
            return Err(line.error(line.trimmed(), found, format_args!("the {} that {whose}", counted(cells, "cell"))));
        }
    }
    let mut counts = ByLine::default();
    for (axis, along) in [(Axis::Across, &rows.counts), (Axis::Down, &columns)] {
        along.iter().enumerate().for_each(|(index, &count)| counts[GridLine { axis, index }] = count);
    }
    Ok(Puzzle::new(fleet, counts, Grid::new(width, rows.marks)))
}

/// The lengths, if the line names a fleet.
fn read_fleet(line: &Line) -> Result<Option<Vec<usize>>, InputError> {
    let bare = line.text.trim_matches(is_spacing);
    let Some((_, listed)) = bare.split_at_checked("fleet".len()).filter(|(word, _)| word.eq_ignore_ascii_case("fleet"))
    else {
        return Ok(None);
    };
    let listed = listed.trim_start_matches(|c| is_spacing(c) || c == '=');
    let fleet = listed.replace(is_spacing, ",").parse::<Fleet>().ok().and_then(|fleet| fleet.lengths());
    fleet.map(Some).ok_or_else(|| line.unexpected(listed, "up to 64 lengths of 1 to 26, such as `4,3,2`"))
}

#[derive(Default)]
struct Rows {
    width: Option<usize>,
    labels: Option<Labels>,
    marks: Vec<Mark>,
    counts: Vec<Option<u8>>,
}

impl Rows {
    fn add(&mut self, line: &Line) -> Result<(), InputError> {
        let row = self.after_label(line)?.trim_matches(is_spacing);
        let (marks, count) = row.split_at(row.trim_end_matches(is_count).len());
        let mut width = 0;
        for at in marks.matches(|c| !is_spacing(c)) {
            if self.counts.len() == LONGEST_SIDE || width == LONGEST_SIDE {
                return Err(line.error(at, "a 27th row or column", "a board of at most 26×26"));
            }
            self.marks.push(read_mark(line, at)?);
            width += 1;
        }
        if width == 0 {
            return Err(
                line.unexpected(line.trimmed(), "a row such as `. . o . 2`, with the columns' counts below the rows")
            );
        }
        if let Some(expected) = self.width.filter(|&expected| expected != width) {
            return Err(line.error(
                count,
                format_args!("a row of {}", counted(width, "cell")),
                format_args!("{expected}, as above"),
            ));
        }
        self.width = Some(width);
        self.counts.push(read_count(line, count, width, A_COUNT)?);
        Ok(())
    }

    /// The first row tells whether the rows have labels.
    fn after_label<'a>(&mut self, line: &Line<'a>) -> Result<&'a str, InputError> {
        let bare = line.text.trim_start_matches(is_spacing);
        if self.counts.is_empty() && !bare.starts_with('0') && bare.contains(|c| Mark::from_symbol(c).is_some()) {
            self.labels = Labels::of_first_row(bare);
        }
        let Some(labels) = self.labels else { return Ok(bare) };
        labels.after(self.counts.len(), bare).ok_or_else(|| {
            let word = bare.split(is_spacing).next().unwrap_or(bare);
            line.unexpected(
                word,
                format_args!("the label `{}`, or a row with its count on the right", labels.name(self.counts.len())),
            )
        })
    }
}

fn read_mark(line: &Line, at: &str) -> Result<Mark, InputError> {
    let symbol = at.chars().next().unwrap_or_default();
    Mark::from_symbol(symbol).ok_or_else(|| match symbol {
        _ if symbol.is_alphabetic() && !symbol.is_ascii() => {
            line.error(at, format_args!("{}, which is {}", quoted(at), foreign(symbol)), MARKS)
        }
        '0' => line.error(at, "the digit `0` in a cell", "the letter `o` for water"),
        _ => line.unexpected(at, MARKS),
    })
}

/// `most` is the number of cells in its row or column.
fn read_count(line: &Line, written: &str, most: usize, expected: &str) -> Result<Option<u8>, InputError> {
    match written.parse::<u8>() {
        _ if written == "?" => Ok(None),
        Ok(count) if usize::from(count) <= most => Ok(Some(count)),
        Ok(count) => Err(line.error(
            written,
            format_args!("a count of {count}"),
            format_args!("at most the {} in its line", counted(most, "cell")),
        )),
        Err(_) => Err(line.unexpected(written, expected)),
    }
}

/// With no spaces between them, each count is one character.
fn read_column_counts(line: &Line, width: usize, height: usize) -> Result<Vec<Option<u8>>, InputError> {
    let mut counts: Vec<&str> =
        line.text.split(is_spacing).filter(|count| !count.is_empty()).take(4 * LONGEST_SIDE).collect();
    if counts.len() == 1 && width > 1 {
        counts = counts[0].matches(is_count).take(4 * LONGEST_SIDE).collect();
    }
    if counts.len() != width {
        let expected = format_args!(
            "one for each of the {}, with spaces between them if any is above 9",
            counted(width, "column")
        );
        return Err(line.error(line.trimmed(), counted(counts.len(), "count"), expected));
    }
    counts.into_iter().map(|count| read_count(line, count, height, "a column's count of ship cells, or `?`")).collect()
}
