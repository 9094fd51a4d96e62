//! Finds the word and the weight on each line of a plain list or a spreadsheet's export.

use std::borrow::Cow;

use crate::text::{InputError, Line, Text, is_blank, quoted};

/// In order of precedence: a file that uses an earlier one may have the later ones inside its fields.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
const WORD_HEADINGS: [&str; 8] = ["word", "words", "lemma", "term", "phrase", "entry", "token", "text"];
const WEIGHT_HEADINGS: [&str; 7] = ["weight", "count", "freq", "prob", "occurrences", "score", "chance"];
/// How far down a header may be.
const TITLE_LINES: usize = 5;

pub(super) const WEIGHT: &str = "a weight: a number from 0 to 1e100 (put each word on a line of its own)";

pub(super) enum Entry<'a> {
    Word(Cow<'a, str>, Option<f64>),
    Title,
}

/// Which fields a header calls the word and the weight.
#[derive(Clone, Copy)]
struct Columns {
    word: usize,
    weight: Option<usize>,
}

pub(super) fn for_each<'a>(
    text: &'a Text,
    mut visit: impl FnMut(&Line<'a>, Entry<'a>) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let mut lines = text.lines();
    let mut ahead = lines.clone();
    let opening: Vec<Line> = std::iter::from_fn(|| ahead.next().ok()?).take(TITLE_LINES + 1).collect();
    let (header_line, columns) = find_header(&opening).unwrap_or((0, None));
    while let Some(line) = lines.next()? {
        let bare = line.trimmed();
        if line.number > header_line && bare.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            visit(&line, Entry::Word(bare.into(), None))?;
        } else if line.number == header_line || is_filler(&line) {
            continue;
        } else if line.number < header_line {
            visit(&line, Entry::Title)?;
        } else {
            visit(&line, entry(&line, columns)?)?;
        }
    }
    Ok(())
}

/// A spreadsheet's empty row, or its note of the delimiter.
fn is_filler(line: &Line) -> bool {
    line.text.chars().all(|c| is_blank(c) || ",;\"".contains(c)) || line.text.starts_with("sep=")
}

/// A header has several fields and no number. It uses known headings, or else the next line has a number.
fn find_header(opening: &[Line]) -> Option<(usize, Option<Columns>)> {
    let rows: Vec<_> = opening
        .iter()
        .filter(|line| !is_filler(line) && !line.text.starts_with('#'))
        .map(|line| (line, fields(line)))
        .collect();
    let has_number = |fields: &[Cow<str>]| fields.iter().any(|field| looks_numeric(field));
    for (index, (line, row)) in rows.iter().enumerate().take_while(|(_, (_, row))| !has_number(row)) {
        let next_has_number = rows.get(index + 1).is_some_and(|(_, next)| has_number(next));
        let is_delimited = row.iter().filter(|field| !field.is_empty()).count() > 1;
        let headings: Vec<String> = match is_delimited {
            true => row.iter().map(|field| field.to_lowercase()).collect(),
            false => line.tokens().map(str::to_lowercase).collect(),
        };
        let word = headings.iter().position(|heading| WORD_HEADINGS.contains(&&heading[..]));
        let weight = headings.iter().position(|heading| WEIGHT_HEADINGS.iter().any(|known| heading.contains(known)));
        if is_delimited && (word.is_some() || next_has_number) {
            let named = word.filter(|_| weight.is_some() || headings.len() > 2 || !next_has_number);
            return Some((line.number, named.map(|word| Columns { word, weight })));
        }
        if headings.len() == 2 && word.is_some() && weight.is_some() && next_has_number {
            return Some((line.number, None));
        }
    }
    None
}

fn looks_numeric(field: &str) -> bool {
    field.trim_start_matches(['-', '+', '.', ',']).starts_with(|c: char| c.is_ascii_digit())
        && field.chars().all(|c| c.is_ascii_digit() || is_blank(c) || "+-.,eE%'’_".contains(c))
}

fn delimiter(line: &Line) -> Option<u8> {
    let unquoted = || line.text.split('"').step_by(2);
    DELIMITERS.into_iter().find(|&delimiter| unquoted().any(|part| part.trim_end().as_bytes().contains(&delimiter)))
}

fn fields<'a>(line: &Line<'a>) -> Vec<Cow<'a, str>> {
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

fn entry<'a>(line: &Line<'a>, columns: Option<Columns>) -> Result<Entry<'a>, InputError> {
    let mut fields = fields(line);
    let locate = |field: &str| line.text.rfind(field).map_or(line.trimmed(), |at| &line.text[at..]);
    if line.trimmed().starts_with('#') {
        return Ok(Entry::Word(line.trimmed().into(), None));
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
            Columns { word: 0, weight: Some(1) }
        }
    };
    let weight = columns.weight.and_then(|column| fields.get(column)).filter(|field| !field.is_empty()).map(|field| {
        weight(field, delimiter(line) == Some(b';'))
            .map_err(|expected| line.error(locate(field), quoted(field), expected))
    });
    Ok(Entry::Word(fields.get(columns.word).cloned().unwrap_or_default(), weight.transpose()?))
}

/// Reads a number with a decimal point or comma, and any usual grouping of thousands. Semicolons between the fields
/// hint at a locale where a point may group thousands. The error is what was expected.
fn weight(field: &str, has_semicolons: bool) -> Result<f64, &'static str> {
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
