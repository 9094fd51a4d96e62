//! Scans as a table, whose columns are named here for the CSV and for Python alike.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::Page;
use crate::glyphs::{Measures, Options, Shape};

/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\n'];

/// Gives a column's value in a row of a page.
type Getter<T> = Box<dyn Fn(&Page, usize) -> T + Send + Sync>;

/// The values of one column, by their type.
#[expect(missing_debug_implementations, reason = "it holds functions")]
pub enum Column {
    /// The same in every row of a page.
    Text(fn(&Page) -> &str),
    /// `None` is an empty cell.
    Whole(Getter<Option<u64>>),
    /// What is not finite is an empty cell.
    Real(Getter<f64>),
    /// True or false.
    Truth(Getter<bool>),
    /// One letter, or an empty cell.
    Letter(Getter<Option<char>>),
    /// Several numbers in one cell.
    List(fn(&Page, usize) -> &[u64]),
}

/// A row for each shape, or for a summary one row for each page.
#[expect(missing_debug_implementations, reason = "it holds functions")]
#[non_exhaustive]
pub struct Table {
    /// Each with its name.
    pub columns: Vec<(&'static str, Column)>,
    is_summary: bool,
}

fn shape(page: &Page, row: usize) -> &Shape {
    &page.scan.shapes.as_deref().unwrap_or_default()[row]
}

fn whole(value: impl Fn(&Page, usize) -> u64 + Send + Sync + 'static) -> Column {
    Column::Whole(Box::new(move |page, row| Some(value(page, row))))
}

fn summary_columns() -> Vec<(&'static str, Column)> {
    vec![
        ("width", whole(|page, _| page.scan.width as u64)),
        ("height", whole(|page, _| page.scan.height as u64)),
        ("shape_count", whole(|page, _| page.scan.shape_count)),
        ("hole_count", whole(|page, _| page.scan.hole_count)),
    ]
}

fn shape_columns() -> Vec<(&'static str, Column)> {
    let bound = |side: usize| whole(move |page, row| shape(page, row).bounds[side].into());
    let centroid = |axis: usize| Column::Real(Box::new(move |page, row| shape(page, row).centroid[axis]));
    vec![
        ("shape", whole(|_, row| row as u64)),
        ("x", bound(0)),
        ("y", bound(1)),
        ("width", bound(2)),
        ("height", bound(3)),
        ("area", whole(|page, row| shape(page, row).area)),
        ("centroid_x", centroid(0)),
        ("centroid_y", centroid(1)),
        ("holes", whole(|page, row| shape(page, row).holes as u64)),
        ("hole_areas", Column::List(|page, row| &shape(page, row).hole_areas)),
        ("parent", Column::Whole(Box::new(|page, row| shape(page, row).parent.map(|parent| parent as u64)))),
        ("touches_edge", Column::Truth(Box::new(|page, row| shape(page, row).touches_edge))),
    ]
}

fn measure_columns() -> impl Iterator<Item = (&'static str, Column)> {
    let unit = Column::Text(|page| page.scan.scale.as_ref().map_or("", |scale| scale.unit()));
    let measure = |index: usize| {
        Column::Real(Box::new(move |page, row| {
            shape(page, row).measures.as_ref().and_then(|measures| measures.values().nth(index)).unwrap_or(f64::NAN)
        }))
    };
    [("unit", unit)].into_iter().chain(Measures::NAMES.iter().copied().zip((0..).map(measure)))
}

impl Table {
    pub(super) fn new(options: &Options, has_codes: bool) -> Self {
        let is_summary = options.summary;
        let mut columns =
            vec![("file", Column::Text(|page| &page.file)), ("page", whole(|page, _| page.page.unwrap_or(1) as u64))];
        columns.extend(if is_summary { summary_columns() } else { shape_columns() });
        if options.measure {
            columns.extend(measure_columns());
        }
        if has_codes {
            let of_page = Column::Text(|page| page.codes.as_deref().unwrap_or_default());
            let of_shape = Column::Letter(Box::new(|page, row| shape(page, row).code()));
            columns.push(("codes", if is_summary { of_page } else { of_shape }));
        }
        Self { columns, is_summary }
    }

    /// The number of rows that `page` adds.
    pub fn rows(&self, page: &Page) -> usize {
        if self.is_summary { 1 } else { page.scan.shapes.as_ref().map_or(0, Vec::len) }
    }

    /// Writes the columns' names as a line of CSV.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(","))
    }

    /// Writes a page's rows as CSV.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_rows(&self, page: &Page, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        for row in 0..self.rows(page) {
            writer.serialize(Row { table: self, page, row }).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => unreachable!("every cell has a form in CSV, but {other:?}"),
            })?;
        }
        writer.flush()
    }
}

struct Row<'a> {
    table: &'a Table,
    page: &'a Page,
    row: usize,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { table, page, row } = *self;
        let mut cells = serializer.serialize_seq(None)?;
        for (_, column) in &table.columns {
            match column {
                Column::Text(text) if text(page).trim_start_matches(' ').starts_with(FORMULA_STARTS) => {
                    cells.serialize_element(&format!("'{}", text(page)))
                }
                Column::Text(text) => cells.serialize_element(text(page)),
                Column::Whole(value) => cells.serialize_element(&value(page, row)),
                Column::Real(value) => cells.serialize_element(&Some(value(page, row)).filter(|real| real.is_finite())),
                Column::Truth(value) => cells.serialize_element(&value(page, row)),
                Column::Letter(value) => cells.serialize_element(&value(page, row)),
                Column::List(values) => {
                    cells.serialize_element(&values(page, row).iter().map(u64::to_string).collect::<Vec<_>>().join(" "))
                }
            }?;
        }
        cells.end()
    }
}
