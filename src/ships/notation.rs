//! Reads a position from a picture or a log.

use super::cell::is_spacing;
use super::edition::edition;
use super::error::REPORTS;
use super::labels::is_rule;
use super::told::{Edition, Told};
use super::{Cell, Error, Mistake, Position, Rules, picture};
use crate::Budget;
use crate::text::{InputError, Line, Lines, Text};

impl Position {
    /// Reads a picture (rows of `.`, `o`, `x`, and `#` for each cell of a sunk ship, after an optional size line) or a
    /// log (lines such as `B7 miss` or `C3 sunk 2`, in the order shot). Empty input is the opening.
    /// Either may be a table, as a spreadsheet or Markdown has it, and a picture may have its letters and numbers.
    ///
    /// # Errors
    /// If it is neither, or disagrees with the rules' size, or names a destroyer that could be of either edition of
    /// the boxed game. Whether any arrangement fits is not checked here.
    pub fn read(text: &Text, rules: &Rules) -> Result<Self, Error> {
        let lines = text.lines();
        let Some(first) = lines.clone().next()? else { return Self::opening(rules) };
        let mut rest = lines.clone();
        match next_entry(&mut rest)? {
            Some(line) if is_shot(&line) => read_log(lines, rules),
            Some(line) if is_heading(&line) && next_entry(&mut rest.clone())?.is_none_or(|next| is_shot(&next)) => {
                read_log(rest, rules)
            }
            _ => picture::read(lines, first, rules),
        }
    }
}

/// The next line that holds more than a table's delimiters.
fn next_entry<'a>(lines: &mut Lines<'a>) -> Result<Option<Line<'a>>, InputError> {
    while let Some(line) = lines.next()? {
        if !line.text.chars().all(is_spacing) && !is_rule(&line) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn is_shot(line: &Line) -> bool {
    line.text.contains(char::is_alphabetic)
        && line.text.contains(|c: char| c.is_ascii_digit())
        && !picture::is_first_line(line)
}

/// Whether it names a log's columns. Only known words do, lest a shot with a slip in it be passed over.
fn is_heading(line: &Line) -> bool {
    const CELLS: [&str; 7] = ["cell", "shot", "square", "target", "move", "coordinate", "position"];
    let first = line.text.split(is_spacing).find(|word| !word.is_empty()).unwrap_or_default();
    CELLS.iter().any(|name| name.eq_ignore_ascii_case(first)) && !line.text.contains(|c: char| c.is_ascii_digit())
}

fn read_log(mut lines: Lines, rules: &Rules) -> Result<Position, Error> {
    let mut position = Position::opening(rules)?;
    let (mut shots, mut destroyer) = (Vec::new(), None);
    while let Some(line) = next_entry(&mut lines)? {
        let bare = after_move_number(line.text.trim_matches(is_spacing));
        let (name, cell, told) = read_shot(&line, bare, &|| position.sea.cells_expected())?;
        let report = told.report(Edition::Older);
        let spot = position.check(cell, report).map_err(|mistake| InputError::saying(line.place(name), mistake))?;
        position.push(spot, report);
        position.places.push((spot, line.place(name)));
        shots.push((spot, told));
        if told.is_destroyer() {
            destroyer.get_or_insert_with(|| line.place(name));
        }
    }
    // Any later line may tell the edition.
    if let Some(place) = destroyer {
        while position.pop().is_some() {}
        let edition =
            edition(&position, &shots, &Budget::default()).map_err(|mistake| InputError::saying(place, mistake))?;
        shots.into_iter().for_each(|(spot, told)| position.push(spot, told.report(edition)));
    }
    Ok(position)
}

/// A game on paper may number its shots, as in `12. B7 miss`.
fn after_move_number(entry: &str) -> &str {
    let rest = entry.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')'])
        .filter(|_| rest.len() < entry.len())
        .map_or(entry, |shot| shot.trim_start_matches(is_spacing))
}

/// Reads `B7 miss` from a part of `line`, and also returns the part that names the cell.
pub(super) fn read_shot<'a>(
    line: &Line,
    bare: &'a str,
    cells_expected: &dyn Fn() -> String,
) -> Result<(&'a str, Cell, Told), InputError> {
    let (name, report) = bare.split_at(bare.find(is_spacing).unwrap_or(bare.len()));
    let report = report.trim_start_matches(is_spacing);
    let cell = Cell::named(name).map_err(|mistake| match mistake {
        Mistake::ForeignLetter { .. } => InputError::saying(line.place(name), mistake),
        _ => line.unexpected(name, cells_expected()),
    })?;
    Ok((name, cell, Told::read(report).map_err(|_| line.unexpected(report, REPORTS))?))
}
