//! Connected-component labelling of runs, on packed rows.
//!
//! A row is a slice of [`row_words`] words. Pixel x is bit `x % 64` of word `x / 64`, ink is 1, and the bits past
//! the width are 0.

mod census;
mod growth;
mod kept;
mod landings;
mod layer;
mod regions;
mod tracer;

pub(super) use super::packed_runs::row_words;
pub(super) use census::Census;
pub(super) use tracer::Tracer;

/// Takes a picture's rows from the top.
pub(super) trait Labeller: Send + Sized {
    /// Says that at least so many more rows will be pushed.
    fn expect(&mut self, _rows: usize) {}

    fn push(&mut self, row: &[u64]);

    /// A labeller for the rows from `y` on, which knows only the row above them.
    fn strip_below(&self, shared: &[u64], y: usize) -> Self;

    /// Takes over a strip whose shared row is the last one pushed here.
    fn append(&mut self, strip: Self);
}
