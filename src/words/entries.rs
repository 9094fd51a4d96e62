//! Finds the word and the weight on each line of a plain list or a spreadsheet's export.

use std::borrow::Cow;

use super::NoteKind;
use super::builder::{Builder, Origin};
use super::headings::{Heading, weight_of_rank};
use crate::text::{InputError, Line, Text, is_blank, quoted};

/// In order of precedence: a file that uses an earlier one may have the later ones inside its fields.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// How far down a header may be.
const TITLE_LINES: usize = 5;

pub(super) const WEIGHT: &str = "a weight: a number from 0 to 1e100 (put each word on a line of its own)";

/// Which fields a header calls the word and the weight.
#[derive(Clone, Copy)]
struct Columns {
    word: usize,
    weight: Option<usize>,
    is_rank: bool,
}

#[derive(Default)]
struct Header {
    line: usize,
    /// `None` for a word and then perhaps its weight, wherever they stand.
    columns: Option<Columns>,
    /// Whether a column of other numbers could be taken for the weights.
    is_misleading: bool,
    has_ranks: bool,
}

pub(super) fn read(text: &Text, builder: &mut Builder) -> Result<(), InputError> {
    let mut lines = text.lines();
    let mut ahead = lines.clone();
    let opening: Vec<Line> = std::iter::from_fn(|| ahead.next().ok()?).take(TITLE_LINES + 1).collect();
    let header = find_header(&opening).unwrap_or_default();
    if header.is_misleading {
        builder.once_misread("which of its columns holds the weights");
    }
    while let Some(line) = lines.next()? {
        let bare = line.trimmed();
        let origin = Origin::Line(&line);
        if line.number > header.line && bare.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            builder.add(&origin, bare, None)?;
        } else if line.number == header.line || is_filler(&line) {
            continue;
        } else if line.number < header.line {
            builder.note(NoteKind::Title, &origin);
        } else {
            let (word, mut weight) = entry(&line, header.columns)?;
            if weight.is_some() && header.columns.is_some_and(|columns| columns.is_rank) {
                weight = weight.map(weight_of_rank);
                builder.note(NoteKind::Rank, &origin);
            } else if header.has_ranks && header.columns.is_some_and(|columns| columns.weight.is_none()) {
                builder.note(NoteKind::UnusedRank, &origin);
            }
            builder.add(&origin, &word, weight)?;
        }
    }
    if header.line == 0 {
        builder.note_if_rising(opening.first());
    }
    Ok(())
}

/// A spreadsheet's empty row, or its note of the delimiter.
pub(super) fn is_filler(line: &Line) -> bool {
    line.text.chars().all(|c| is_blank(c) || ",;\"".contains(c)) || line.text.starts_with("sep=")
}

/// A header has several fields and no number. It uses known headings, or else the next line has a number.
fn find_header(opening: &[Line]) -> Option<Header> {
    let rows: Vec<_> = opening
        .iter()
        .filter(|line| !is_filler(line) && !line.text.starts_with('#'))
        .map(|line| (line, fields(line)))
        .collect();
    let has_number = |fields: &[Cow<str>]| fields.iter().any(|field| looks_numeric(field));
    for (index, (line, row)) in rows.iter().enumerate().take_while(|(_, (_, row))| !has_number(row)) {
        let next_has_number = rows.get(index + 1).is_some_and(|(_, next)| has_number(next));
        let is_delimited = row.iter().filter(|field| !field.is_empty()).count() > 1;
        let names: Vec<&str> =
            if is_delimited { row.iter().map(|field| &field[..]).collect() } else { line.tokens().collect() };
        let headings: Vec<Heading> = names.iter().map(|name| Heading::of(name)).collect();
        let find = |wanted| headings.iter().position(|&heading| heading == wanted);
        let (word, weight) = (find(Heading::Word), find(Heading::Weight));
        let has_ranks = find(Heading::Rank).is_some();
        let header = |columns, is_misleading| Some(Header { line: line.number, columns, is_misleading, has_ranks });
        let filled: Vec<usize> = (0..names.len()).filter(|&column| !names[column].is_empty()).collect();
        if let Some(number) = find(Heading::Rank).or(find(Heading::Other))
            && let [one, other] = filled[..]
            && weight.is_none()
            && next_has_number
            && (is_delimited || word.is_some())
            && rows[index + 1].1.get(number).is_some_and(|field| looks_numeric(field))
        {
            let word = if number == one { other } else { one };
            let is_rank = headings[number] == Heading::Rank;
            return header(Some(Columns { word, weight: is_rank.then_some(number), is_rank }), true);
        }
        if is_delimited && (word.is_some() || next_has_number) {
            let named = word.filter(|_| weight.is_some() || headings.len() > 2 || !next_has_number);
            let is_misleading = names.iter().position(|name| Heading::is_like_weight(name)) != weight;
            return header(named.map(|word| Columns { word, weight, is_rank: false }), is_misleading);
        }
        if headings.len() == 2 && word.is_some() && weight.is_some() && next_has_number {
            return header(None, false);
        }
    }
    None
}

pub(super) fn looks_numeric(field: &str) -> bool {
    field.trim_start_matches(['-', '+', '.', ',']).starts_with(|c: char| c.is_ascii_digit())
        && field.chars().all(|c| c.is_ascii_digit() || is_blank(c) || "+-.,eE%'’_".contains(c))
}

fn delimiter(line: &Line) -> Option<u8> {
    let unquoted = || line.text.split('"').step_by(2);
    DELIMITERS.into_iter().find(|&delimiter| unquoted().any(|part| part.trim_end().as_bytes().contains(&delimiter)))
}

pub(super) fn fields<'a>(line: &Line<'a>) -> Vec<Cow<'a, str>> {
    let trim = |field: &'a str| Cow::Borrowed(field.trim_matches(is_blank));
    if let Some((word, weight)) = line.trimmed().rsplit_once(is_blank)
        && looks_numeric(weight)
        && !weight.starts_with(',')
        && !word.contains(['\t', ';', ',', '"'])
        && !line.text.contains('\t')
    {
        return vec![trim(word), trim(weight)];
    }
    let delimiter = delimiter(line).unwrap_or(b'\t');
    if !line.text.contains('"') {
        return line.text.split(char::from(delimiter)).map(trim).collect();
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter).buffer_capacity(256);
    let record =
        reader.from_reader(line.text.as_bytes()).into_records().next().and_then(Result::ok).unwrap_or_default();
    // A space before an opening quote hides the quote from the CSV reader.
    record.iter().map(|field| field.trim_matches(|c| is_blank(c) || c == '"').to_owned().into()).collect()
}

fn entry<'a>(line: &Line<'a>, columns: Option<Columns>) -> Result<(Cow<'a, str>, Option<f64>), InputError> {
    let mut fields = fields(line);
    let locate = |field: &str| line.text.rfind(field).map_or(line.trimmed(), |at| &line.text[at..]);
    if line.trimmed().starts_with('#') {
        return Ok((line.trimmed().into(), None));
    }
    let columns = match columns {
        Some(columns) => columns,
        None => {
            fields.retain(|field| !field.is_empty());
            if let Some(extra) = fields.get(2) {
                let expected =
                    "only a word and its weight, or a header line that names the `word` and `weight` columns";
                return Err(line.error(locate(extra), format_args!("a third field, {}", quoted(extra)), expected));
            }
            Columns { word: 0, weight: Some(1), is_rank: false }
        }
    };
    let weight = columns.weight.and_then(|column| fields.get(column)).filter(|field| !field.is_empty()).map(|field| {
        weight(field, delimiter(line) == Some(b';'))
            .map_err(|expected| line.error(locate(field), quoted(field), expected))
    });
    Ok((fields.get(columns.word).cloned().unwrap_or_default(), weight.transpose()?))
}

/// Reads a number with a decimal point or comma, and any usual grouping of thousands. Semicolons between the fields
/// hint at a locale where a point may group thousands. The error is what was expected.
pub(super) fn weight(field: &str, has_semicolons: bool) -> Result<f64, &'static str> {
    let (number, scale) = field.strip_suffix('%').map_or((field, 1.0), |number| (number, 0.01));
    let mut number: String = number.chars().filter(|&c| !is_blank(c) && !"'’_".contains(c)).collect();
    if let Some(last) = number.rfind(['.', ',']) {
        let (whole, mark, fraction) = (&number[..last], &number[last..=last], &number[last + 1..]);
        let groups_thousands = |whole: &str| whole.split(['.', ',']).skip(1).all(|group| group.len() == 3);
        let could_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
        if could_group && (mark == "," || has_semicolons) {
            return Err("a weight that reads one way only: drop the thousands separator, or add a decimal");
        }
        if !groups_thousands(if whole.contains(mark) { &number } else { whole }) {
            return Err(WEIGHT);
        }
        let point = if whole.contains(mark) { "" } else { "." };
        number = format!("{}{point}{fraction}", whole.replace(['.', ','], ""));
    }
    let weight: f64 = number.parse().map_err(|_| WEIGHT)?;
    if is_weight(weight) { Ok(weight * scale) } else { Err(WEIGHT) }
}

/// The range keeps any sum and any ratio of weights finite.
pub(super) fn is_weight(number: f64) -> bool {
    number == 0.0 || (1e-100..=1e100).contains(&number)
}
