//! The columns of a table of `S`: a page or a volume.

use crate::glyphs::decode::PageChannel;
use crate::glyphs::{Intensity, Scale};

/// Gives a column's value in a row.
type Getter<S, T> = Box<dyn Fn(&S, usize) -> T + Send + Sync>;

/// The values of one column, by their type.
#[expect(missing_debug_implementations, reason = "it holds functions")]
pub enum Column<S> {
    /// The same in every row of a page or a volume.
    Text(fn(&S) -> String),
    /// `None` is an empty cell.
    Whole(Getter<S, Option<i64>>),
    /// What is not finite is an empty cell.
    Real(Getter<S, f64>),
    /// True or false.
    Truth(Getter<S, bool>),
    /// One letter, or an empty cell.
    Letter(Getter<S, Option<char>>),
    /// Several numbers in one cell.
    List(fn(&S, usize) -> &[u64]),
}

/// A row for each shape, or for a summary one row for each page or volume.
#[expect(missing_debug_implementations, reason = "it holds functions")]
#[non_exhaustive]
pub struct Table<S> {
    /// Each with its name. Those of a table for fewer channels are the first of these.
    pub columns: Vec<(String, Column<S>)>,
    /// `None` for a summary.
    shape_count: Option<fn(&S) -> usize>,
}

impl<S: 'static> Table<S> {
    pub(super) fn new(
        columns: impl Iterator<Item = (&'static str, Column<S>)>,
        shape_count: Option<fn(&S) -> usize>,
    ) -> Self {
        Self { columns: columns.map(|(name, column)| (name.to_owned(), column)).collect(), shape_count }
    }

    /// Adds the name of the `chosen` channel, and each one's `intensities`.
    pub(super) fn with_channels(
        mut self,
        count: usize,
        chosen: fn(&S) -> String,
        intensities: fn(&S, usize) -> Option<&[Intensity]>,
    ) -> Self {
        if count > 0 && self.shape_count.is_some() {
            self.columns.push(("channel".to_owned(), Column::Text(chosen)));
            for (channel, &(field, value)) in
                (0..count).flat_map(|at| Intensity::FIELDS.iter().map(move |field| (at, field)))
            {
                let column = real(move |scan, row| intensities(scan, row)?.get(channel).map(value));
                self.columns.push((Intensity::name(field, channel), column));
            }
        }
        self
    }
}

impl<S> Table<S> {
    /// The number of rows that `scan` adds.
    pub fn rows(&self, scan: &S) -> usize {
        self.shape_count.map_or(1, |count| count(scan))
    }

    pub(in crate::api::glyphs) fn names(&self) -> Vec<String> {
        self.columns.iter().map(|(name, _)| name.clone()).collect()
    }
}

pub(super) fn whole<S>(value: impl Fn(&S, usize) -> i64 + Send + Sync + 'static) -> Column<S> {
    Column::Whole(Box::new(move |scan, row| Some(value(scan, row))))
}

pub(super) fn real<S>(value: impl Fn(&S, usize) -> Option<f64> + Send + Sync + 'static) -> Column<S> {
    Column::Real(Box::new(move |scan, row| value(scan, row).unwrap_or(f64::NAN)))
}

pub(super) fn unit_of(scale: Option<&Scale>) -> String {
    scale.map_or("", Scale::unit).to_owned()
}

pub(super) fn name_of(channel: Option<&PageChannel>) -> String {
    channel.map(ToString::to_string).unwrap_or_default()
}
