//! Scans as a table, whose columns are named here for the CSV and for Python alike.

use super::Page;
use crate::glyphs::{Field, Intensity, Measures, Options, Shape, Sizes};

/// So many of [`Measures::FIELDS`] stand before `codes` and `label`. Scripts count on a column's place.
const FIRST_MEASURES: usize = 13;

/// Gives a column's value in a row of a page.
type Getter<T> = Box<dyn Fn(&Page, usize) -> T + Send + Sync>;

/// The values of one column, by their type.
#[expect(missing_debug_implementations, reason = "it holds functions")]
pub enum Column {
    /// The same in every row of a page.
    Text(fn(&Page) -> String),
    /// `None` is an empty cell.
    Whole(Getter<Option<i64>>),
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
    /// Each with its name. Those of a table for fewer channels are the first of these.
    pub columns: Vec<(String, Column)>,
    is_summary: bool,
}

type Named = (&'static str, Column);

fn shape(page: &Page, row: usize) -> &Shape {
    &page.scan.shapes.as_deref().unwrap_or_default()[row]
}

fn whole(value: impl Fn(&Page, usize) -> i64 + Send + Sync + 'static) -> Column {
    Column::Whole(Box::new(move |page, row| Some(value(page, row))))
}

fn real(value: impl Fn(&Page, usize) -> Option<f64> + Send + Sync + 'static) -> Column {
    Column::Real(Box::new(move |page, row| value(page, row).unwrap_or(f64::NAN)))
}

fn unit() -> Named {
    ("unit", Column::Text(|page| page.scan.scale.as_ref().map_or("", |scale| scale.unit()).to_owned()))
}

fn summary_columns(is_measured: bool, has_codes: bool) -> Vec<Named> {
    let mut columns = vec![
        ("width", whole(|page, _| page.scan.width as i64)),
        ("height", whole(|page, _| page.scan.height as i64)),
        ("shape_count", whole(|page, _| page.scan.shape_count as i64)),
        ("hole_count", whole(|page, _| page.scan.hole_count as i64)),
    ];
    if has_codes {
        columns.push(("codes", Column::Text(|page| page.codes.clone().unwrap_or_default())));
    }
    if is_measured {
        let size = |&(name, value): &Field<Sizes>| (name, real(move |page, _| page.scan.sizes.as_ref().map(value)));
        columns.push(unit());
        columns.extend(Sizes::FIELDS.iter().map(size));
    }
    columns
}

fn shape_columns(is_measured: bool, has_codes: bool) -> Vec<Named> {
    let bound = |side: usize| whole(move |page, row| shape(page, row).bounds[side].into());
    let centroid = |axis: usize| real(move |page, row| Some(shape(page, row).centroid[axis]));
    let mut columns = vec![
        ("shape", whole(|_, row| row as i64)),
        ("x", bound(0)),
        ("y", bound(1)),
        ("width", bound(2)),
        ("height", bound(3)),
        ("area", whole(|page, row| shape(page, row).area as i64)),
        ("centroid_x", centroid(0)),
        ("centroid_y", centroid(1)),
        ("holes", whole(|page, row| shape(page, row).holes as i64)),
        ("hole_areas", Column::List(|page, row| &shape(page, row).hole_areas)),
        ("parent", Column::Whole(Box::new(|page, row| shape(page, row).parent.map(|parent| parent as i64)))),
        ("touches_edge", Column::Truth(Box::new(|page, row| shape(page, row).touches_edge))),
    ];
    let measure = |&(name, value): &Field<Measures>| {
        (name, real(move |page, row| shape(page, row).measures.as_deref().map(value)))
    };
    let mut measures = Measures::FIELDS.iter().filter(|_| is_measured).map(measure);
    columns.extend(is_measured.then(unit));
    columns.extend(measures.by_ref().take(FIRST_MEASURES));
    if has_codes {
        columns.push(("codes", Column::Letter(Box::new(|page, row| shape(page, row).code()))));
    }
    columns.push(("label", whole(|page, row| shape(page, row).label)));
    columns.extend(measures);
    columns
}

fn channel_columns(channel: usize) -> impl Iterator<Item = (String, Column)> {
    Intensity::FIELDS.iter().map(move |&(field, value)| {
        let column = real(move |page, row| shape(page, row).measures.as_ref()?.channels.get(channel).map(value));
        (Intensity::name(field, channel), column)
    })
}

impl Table {
    pub(super) fn new(options: &Options, has_codes: bool, channels: usize) -> Self {
        let &Options { summary: is_summary, measure, .. } = options;
        let place = [
            ("file", Column::Text(|page| page.file.clone())),
            ("page", whole(|page, _| page.page.unwrap_or(1) as i64)),
        ];
        let own = if is_summary { summary_columns(measure, has_codes) } else { shape_columns(measure, has_codes) };
        let mut columns: Vec<_> =
            place.into_iter().chain(own).map(|(name, column)| (name.to_owned(), column)).collect();
        if channels > 0 && !is_summary {
            let chosen = Column::Text(|page| page.channel.as_ref().map(ToString::to_string).unwrap_or_default());
            columns.push(("channel".to_owned(), chosen));
            columns.extend((0..channels).flat_map(channel_columns));
        }
        Self { columns, is_summary }
    }

    /// The number of rows that `page` adds.
    pub fn rows(&self, page: &Page) -> usize {
        if self.is_summary { 1 } else { page.scan.shapes.as_ref().map_or(0, Vec::len) }
    }
}
