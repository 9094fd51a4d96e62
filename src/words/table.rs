//! Reads the word and the weight in each row of a plain list or a spreadsheet's export.

use super::NoteKind;
use super::builder::{Builder, Origin, has_digit};
use super::columns::{Columns, Meaning, Order};
use super::header::{Header, Kind};
use super::headings::{Heading, weight_of_rank};
use super::numbers::{is_missing, is_number, parse_weight, split_first, split_last, unmarked};
use super::rows::{Dialect, Row, SAMPLE};
use crate::text::{InputError, quoted};

const TWO_FIELDS: &str = "only a word and its weight, or a header line that names the `word` and `weight` columns";

pub(super) fn read(dialect: Dialect, builder: &mut Builder) -> Result<(), InputError> {
    let sample: Vec<Row> = dialect.rows().filter(|row| !row.is_comment()).take(SAMPLE).collect();
    let header = Header::find(&sample);
    let below = &sample[header.as_ref().map_or(0, |header| header.index + 1)..];
    let columns = Columns::of(header.as_ref(), below);
    let has_ranks = header.iter().flat_map(|header| &header.names).any(|name| Heading::of(name) == Heading::Rank);
    let table = Table { columns, has_semicolons: dialect.has_semicolons(), has_ranks };
    table.check_width(below)?;

    let mut rows = dialect.rows();
    if let Some(header) = &header {
        let header_line = sample[header.index].line.number;
        for row in rows.by_ref() {
            let is_header = row.line.number == header_line;
            pass_over(&row, is_header, header.kind, builder);
            if is_header {
                break;
            }
        }
    }
    rows.try_for_each(|row| table.read_row(&row, builder))?;
    if header.is_none() && columns.order != Order::NumberFirst {
        builder.note_if_rising(sample.first().map(|row| &row.line));
    }
    Ok(())
}

/// Notes a title, or a header that could be an entry.
fn pass_over(row: &Row, is_header: bool, kind: Kind, builder: &mut Builder) {
    if !is_header {
        builder.note(NoteKind::Title, &Origin::Line(&row.line));
    } else if kind == Kind::Guessed || kind == Kind::Lone && !row.cell(0).is_empty() {
        builder.note(NoteKind::Header, &Origin::Line(&row.line));
    }
    if kind == Kind::Lone {
        builder.formerly(row.only().unwrap_or_default(), None);
    }
}

struct Table {
    columns: Columns,
    has_semicolons: bool,
    has_ranks: bool,
}

impl Table {
    /// Refuses `cat 3 900` on most lines: that is a third column, and not a phrase with a number.
    fn check_width(&self, rows: &[Row]) -> Result<(), InputError> {
        let has_two_numbers = |row: &&Row| {
            let is_number_and_word = |word| split_last(word).or(split_first(word)).is_some();
            row.only().is_some()
                && self.split(row).is_ok_and(|[word, number]| !number.is_empty() && is_number_and_word(word))
        };
        match rows.iter().filter(has_two_numbers).collect::<Vec<_>>()[..] {
            ref wide @ [first, ..] if 2 * wide.len() > rows.len() => {
                let expected = "one, or commas or tabs between the columns and a header line that names them";
                Err(first.line.error(first.line.trimmed(), "two numbers beside a word", expected))
            }
            _ => Ok(()),
        }
    }

    fn read_row(&self, row: &Row, builder: &mut Builder) -> Result<(), InputError> {
        let origin = Origin::Line(&row.line);
        if row.is_comment() {
            builder.note(NoteKind::NotAWord, &origin);
            return Ok(());
        }
        let [word, number] = self.split(row)?;
        if word.contains('\n') {
            return Err(row.error("\"", "a quote that runs on past the end of the line", "each word on one line"));
        }
        let Columns { order, meaning, former_meaning } = self.columns;
        let weight = self.weight(row, number, meaning)?;
        match meaning {
            Meaning::Rank if weight.is_some() => builder.note(NoteKind::Rank, &origin),
            Meaning::Numbering if !number.is_empty() => builder.note(NoteKind::Numbered, &origin),
            Meaning::Nothing if self.has_ranks => builder.note(NoteKind::UnusedRank, &origin),
            _ => {}
        }

        if order == Order::Phrases
            && has_digit(word)
            && let Some([start, end]) = row.only().and_then(split_last)
        {
            builder.note(NoteKind::NumberInPhrase, &origin);
            builder.formerly(start, parse_weight(end, false).ok());
        } else if former_meaning != meaning {
            builder.formerly(word, self.weight(row, number, former_meaning).unwrap_or_default());
        } else if number.is_empty() || !is_missing(number) {
            return builder.add(&origin, word, weight);
        }
        builder.add_anew(&origin, word, weight)
    }

    /// The word and the number, either of which may be empty.
    fn split<'a>(&self, row: &'a Row) -> Result<[&'a str; 2], InputError> {
        let order = self.columns.order;
        if let Order::Named { word, number, width } = order {
            // Such as the rest of `1,234`.
            if number == Some(width - 1) && is_number(row.cell(width)) {
                let extra = row.cell(width);
                return Err(row.error(
                    extra,
                    format_args!("{} past the last column", quoted(extra)),
                    "quotes around a number with a comma",
                ));
            }
            return Ok([row.cell(word), number.map_or("", |column| row.cell(column))]);
        }
        let mut filled = row.filled();
        match ([filled.next().unwrap_or_default(), filled.next().unwrap_or_default()], filled.next()) {
            (_, Some(extra)) => Err(row.error(extra, format_args!("a third field, {}", quoted(extra)), TWO_FIELDS)),
            ([text, ""], _) => Ok(match order {
                Order::WordFirst => split_last(text),
                Order::NumberFirst => split_first(text).map(|[number, word]| [word, number]),
                _ => None,
            }
            .unwrap_or([text, ""])),
            ([number, word], _) if order == Order::NumberFirst => Ok([word, number]),
            (cells, _) => Ok(cells),
        }
    }

    fn weight(&self, row: &Row, number: &str, meaning: Meaning) -> Result<Option<f64>, InputError> {
        let parse = |digits| {
            parse_weight(digits, self.has_semicolons).map_err(|expected| row.error(number, quoted(number), expected))
        };
        Ok(match meaning {
            _ if is_missing(number) => None,
            Meaning::Weight if self.columns.order != Order::NumberFirst => Some(parse(number)?),
            Meaning::Weight => Some(parse(unmarked(number))?),
            Meaning::Rank => Some(weight_of_rank(parse(unmarked(number))?)),
            Meaning::Numbering | Meaning::Nothing => None,
        })
    }
}
