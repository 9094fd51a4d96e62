//! Reads a position from a picture or a log.

use super::cell::{LONGEST_SIDE, is_spacing};
use super::error::{REPORTS, foreign};
use super::position::Seen;
use super::sea::Spot;
use super::{Cell, Error, Mark, Mistake, Position, Report, Rules};
use crate::text::{InputError, Line, Lines, Text, counted, quoted};

impl Position {
    /// Reads a picture (rows of `.`, `o`, `x`, and `#` for each cell of a sunk ship, after an optional size line) or a
    /// log (lines such as `B7 miss` or `C3 sunk 2`, in the order shot). Empty input is the opening.
    ///
    /// # Errors
    /// If it is neither, or disagrees with the rules' size. Whether any arrangement fits is not checked here.
    pub fn read(text: &Text, rules: &Rules) -> Result<Self, Error> {
        let lines = text.lines();
        let Some(first) = lines.clone().next()? else { return Self::opening(rules) };
        let is_log = first.text.contains(char::is_alphabetic) && first.text.contains(|c: char| c.is_ascii_digit());
        if is_log && size_line(&first).is_none() { read_log(lines, rules) } else { read_picture(lines, first, rules) }
    }
}

fn size_line(line: &Line) -> Option<(usize, usize)> {
    let (width, height) =
        line.trimmed().split_once(|c: char| "xX×".contains(c)).or_else(|| line.trimmed().split_once(is_spacing))?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

fn read_log(mut lines: Lines, rules: &Rules) -> Result<Position, Error> {
    let mut position = Position::opening(rules)?;
    while let Some(line) = lines.next()? {
        let bare = line.text.trim_matches(is_spacing);
        if bare.is_empty() {
            continue;
        }
        let (name, cell, report) = read_shot(&line, bare, &|| position.sea.cells_expected())?;
        let spot = position.check(cell, report).map_err(|mistake| InputError::saying(line.place(name), mistake))?;
        position.push(spot, report);
        position.places.push((spot, line.place(name)));
    }
    Ok(position)
}

/// Reads `B7 miss` from a part of `line`, and also returns the part that names the cell.
pub(super) fn read_shot<'a>(
    line: &Line,
    bare: &'a str,
    cells_expected: &dyn Fn() -> String,
) -> Result<(&'a str, Cell, Report), InputError> {
    let (name, report) = bare.split_at(bare.find(is_spacing).unwrap_or(bare.len()));
    let report = report.trim_start_matches(is_spacing);
    let cell = Cell::named(name).map_err(|mistake| match mistake {
        Mistake::ForeignLetter { .. } => InputError::saying(line.place(name), mistake),
        _ => line.unexpected(name, cells_expected()),
    })?;
    Ok((name, cell, report.parse().map_err(|_| line.unexpected(report, REPORTS))?))
}

fn read_picture(mut lines: Lines, first: Line, rules: &Rules) -> Result<Position, Error> {
    let declared = size_line(&first);
    if declared.is_some() {
        lines.next()?;
    }
    let (mut seen, mut places, mut width, mut height) = (Vec::new(), Vec::new(), 0, 0);
    while let Some(line) = lines.next()? {
        if declared.is_some() && size_line(&line) == Some((0, 0)) {
            lines.finish("`0 0`")?;
            break;
        }
        let start = seen.len();
        for (cell, at) in line.cells().filter(|&(cell, _)| !is_spacing(cell)) {
            if height == LONGEST_SIDE || seen.len() - start == LONGEST_SIDE {
                return Err(line.error(at, "a 27th row or column", "a board of at most 26×26").into());
            }
            places.push((seen.len() as Spot, line.place(at)));
            seen.push(match cell {
                '.' => Seen::in_picture(Mark::Unshot),
                'o' | 'O' => Seen::in_picture(Mark::Miss),
                'x' | 'X' => Seen::in_picture(Mark::Hit),
                '#' if rules.announced => Seen::in_picture(Mark::Sunk),
                '#' => return Err(line.unexpected(at, "`x`, since sinkings are silent").into()),
                _ if cell.is_alphabetic() && !cell.is_ascii() => {
                    let found = format_args!("{}, which is {}", quoted(at), foreign(cell));
                    return Err(line.error(at, found, "`.`, `#`, or a Latin `o` or `x`").into());
                }
                _ => {
                    return Err(line
                        .unexpected(at, "`.`, `o`, `x` or `#` in a picture, or a log line such as `B7 miss`")
                        .into());
                }
            });
        }
        let length = seen.len() - start;
        if length > 0 && height > 0 && length != width {
            return Err(line
                .error(
                    line.end(),
                    format_args!("a row of {}", counted(length, "cell")),
                    format_args!("{width}, as above"),
                )
                .into());
        }
        (width, height) = (width.max(length), height + usize::from(length > 0));
    }
    let wrong_size = |(w, h): (usize, usize), source: &str| {
        first.error(
            first.trimmed(),
            format_args!("a picture of {width}x{height}"),
            format_args!("{w}x{h}, as {source} says"),
        )
    };
    if let Some(size) = declared.filter(|&size| size != (width, height) && size != (height, width)) {
        return Err(wrong_size(size, "its size line").into());
    }
    if let Some(size) = rules.size.filter(|&size| size != (width, height)) {
        return Err(wrong_size(size, "the chosen size").into());
    }
    Ok(Position { seen, places, ..Position::opening(&Rules { size: Some((width, height)), ..rules.clone() })? })
}
