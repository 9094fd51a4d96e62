//! Reads a position from a picture: bare rows, or a table with labels as people copy it from a board or a spreadsheet.

use super::cell::{LONGEST_SIDE, is_spacing};
use super::error::foreign;
use super::labels::{Header, Labels, is_rule};
use super::position::Seen;
use super::{Error, Mark, Position, Rules};
use crate::text::{InputError, Line, Lines, Place, counted, quoted};

const MARKS: [char; 6] = ['.', 'o', 'O', 'x', 'X', '#'];

/// Whether a line that has both letters and digits still opens a picture.
pub(super) fn is_first_line(line: &Line) -> bool {
    let row = line.text.trim_start_matches(is_spacing).trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered_row = row.chars().all(|c| MARKS.contains(&c) || is_spacing(c));
    size_line(line).is_some() || Header::read(line).is_some() || is_numbered_row
}

fn size_line(line: &Line) -> Option<(usize, usize)> {
    let bare = line.text.trim_matches(is_spacing);
    let (width, height) = bare.split_once(['x', 'X', '×']).or_else(|| bare.split_once(is_spacing))?;
    Some((width.trim_matches(is_spacing).parse().ok()?, height.trim_matches(is_spacing).parse().ok()?))
}

pub(super) fn read(mut lines: Lines, first: Line, rules: &Rules) -> Result<Position, Error> {
    let declared = size_line(&first);
    if declared.is_some() {
        lines.next()?;
    }
    let mut picture = Picture { rules, header: None, row_labels: None, rows: Vec::new(), empty_field: None };
    while let Some(line) = lines.next()? {
        if declared.is_some() && size_line(&line) == Some((0, 0)) {
            lines.finish("`0 0`")?;
            break;
        }
        picture.add(&line)?;
    }
    let rows = picture.finish(&first)?;
    let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
    let wrong_size = |(w, h): (usize, usize), source: &str| {
        let found = format_args!("a picture of {width}x{height}");
        first.error(first.trimmed(), found, format_args!("{w}x{h}, as {source} says"))
    };
    if let Some(size) = declared.filter(|&size| size != (width, height) && size != (height, width)) {
        return Err(wrong_size(size, "its size line").into());
    }
    if let Some(size) = rules.size.filter(|&size| size != (width, height)) {
        return Err(wrong_size(size, "the chosen size").into());
    }
    let (seen, places) = rows.into_iter().flatten().zip(0..).map(|((seen, place), spot)| (seen, (spot, place))).unzip();
    Ok(Position { seen, places, ..Position::opening(&Rules { size: Some((width, height)), ..rules.clone() })? })
}

type Row = Vec<(Seen, Place)>;

struct Picture<'r> {
    rules: &'r Rules,
    header: Option<Header>,
    row_labels: Option<Labels>,
    rows: Vec<Row>,
    /// The first field without a mark that was passed over.
    empty_field: Option<Place>,
}

impl Picture<'_> {
    fn add(&mut self, line: &Line) -> Result<(), InputError> {
        if is_rule(line) {
            return Ok(());
        }
        if line.text.chars().all(is_spacing) {
            self.empty_field.get_or_insert_with(|| line.place(line.text));
            return Ok(());
        }
        if self.rows.is_empty()
            && self.header.is_none()
            && let Some(header) = Header::read(line)
        {
            self.header = Some(header);
            return Ok(());
        }
        let row = self.after_label(line).and_then(|marks| self.row(line, marks))?;
        let width = self.header.map(|header| header.width).or(self.rows.first().map(Vec::len));
        if let Some(width) = width.filter(|&width| width != row.len()) {
            let found = format_args!("a row of {}", counted(row.len(), "cell"));
            return Err(line.error(line.end(), found, format_args!("{width}, as above")));
        }
        self.rows.push(row);
        Ok(())
    }

    /// The first row tells whether the rows have labels.
    fn after_label<'a>(&mut self, line: &Line<'a>) -> Result<&'a str, InputError> {
        let bare = line.text.trim_start_matches(is_spacing);
        if self.rows.is_empty() {
            let columns = self.header.map(|header| header.labels);
            self.row_labels = Labels::of_first_row(bare).filter(|&rows| Some(rows) != columns);
        }
        let Some(labels) = self.row_labels else { return Ok(line.text) };
        if let Some(marks) = labels.after(self.rows.len(), bare) {
            return Ok(marks);
        }
        let expected = labels.name(self.rows.len());
        let word = bare.split(is_spacing).next().unwrap_or(bare);
        Err(line.unexpected(
            word,
            format_args!("the label `{expected}` of a picture's row, or a log line such as `B7 miss`"),
        ))
    }

    fn row(&mut self, line: &Line, marks: &str) -> Result<Row, InputError> {
        let is_empty = |field: &str| field.chars().all(is_spacing);
        let delimiter = ['|', ',', ';', '\t'].into_iter().find(|&delimiter| marks.contains(delimiter));
        let mut fields: Vec<&str> = marks.splitn(4 * LONGEST_SIDE, |c| Some(c) == delimiter).collect();
        // With labels on both sides, an empty field has a place of its own, and is a cell that is not yet shot.
        let width = self.header.filter(|_| self.row_labels.is_some() && delimiter.is_some()).map(|header| header.width);
        if (width.is_some() || delimiter == Some('|')) && is_empty(fields[0]) {
            fields.remove(0);
        }
        if delimiter == Some('|') {
            fields.pop_if(|last| is_empty(last));
        }
        let width = width.filter(|&width| fields.len() >= width);
        let mut row = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let is_at_edge = |side: &[&str]| side.iter().all(|field| is_empty(field));
            match width {
                _ if !is_empty(field) => {}
                Some(width) if index < width => row.push((Seen::Unshot, line.place(field))),
                Some(_) => {}
                None if is_at_edge(&fields[..index]) || is_at_edge(&fields[index..]) => {
                    self.empty_field.get_or_insert_with(|| line.place(field));
                }
                None => return Err(empty_cell(line.place(field))),
            }
            for at in field.matches(|c| !is_spacing(c)) {
                if self.rows.len() == LONGEST_SIDE || row.len() >= LONGEST_SIDE {
                    return Err(line.error(at, "a 27th row or column", "a board of at most 26×26"));
                }
                row.push((Seen::in_picture(self.mark(line, at)?), line.place(at)));
            }
        }
        Ok(row)
    }

    fn mark(&self, line: &Line, at: &str) -> Result<Mark, InputError> {
        match at.chars().next().unwrap_or_default() {
            '.' => Ok(Mark::Unshot),
            'o' | 'O' => Ok(Mark::Miss),
            'x' | 'X' => Ok(Mark::Hit),
            '#' if self.rules.announced => Ok(Mark::Sunk),
            '#' => Err(line.unexpected(at, "`x`, since sinkings are silent")),
            letter if letter.is_alphabetic() && !letter.is_ascii() => {
                let found = format_args!("{}, which is {}", quoted(at), foreign(letter));
                Err(line.error(at, found, "`.`, `#`, or a Latin `o` or `x`"))
            }
            _ => Err(line.unexpected(at, "`.`, `o`, `x` or `#` in a picture, or a log line such as `B7 miss`")),
        }
    }

    /// The rows, with the letters across, so that each cell keeps the name that its labels give it.
    fn finish(self, first: &Line) -> Result<Vec<Row>, InputError> {
        // Where no dot stands for a cell that is not yet shot, an empty field may.
        let has_dots = self.rows.iter().flatten().any(|&(seen, _)| seen == Seen::Unshot);
        if let Some(place) = self.empty_field.filter(|_| !has_dots) {
            return Err(empty_cell(place));
        }
        if self.row_labels != Some(Labels::Letters) {
            return Ok(self.rows);
        }
        if !self.rules.fleet.kinds.iter().all(|(shape, _)| shape.is_straight()) {
            let expected = "letters for its columns, since swapping the two would mirror the ships";
            return Err(first.error(first.trimmed(), "a board with letters for its rows", expected));
        }
        let width = self.rows.first().map_or(0, Vec::len);
        Ok((0..width).map(|col| self.rows.iter().map(|row| row[col].clone()).collect()).collect())
    }
}

fn empty_cell(place: Place) -> InputError {
    InputError::new(
        place,
        "an empty cell",
        "`.` for one that is not yet shot, or labels on both the rows and the columns",
    )
}
