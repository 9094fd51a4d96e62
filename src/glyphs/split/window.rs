//! Shows each run of one shape with the pixels around it.
//!
//! A shape's values are kept in reading order with no gap, so its work is in proportion to its area and not to its box.

use crate::glyphs::runs::Run;

/// Three rows of a picture, with a pixel to spare at each end. Outside the shape they hold the default.
#[derive(Default)]
pub(super) struct Window<T>([Vec<T>; 3]);

impl<T: Copy + Default> Window<T> {
    /// Calls `visit` for each run, with the rows above, at and below it from one pixel
    /// before the run to one after. `runs` are connected, so they skip no row.
    #[inline(always)]
    pub fn slide(&mut self, runs: &[Run], mut values: &[T], mut visit: impl FnMut([&[T]; 3])) {
        let width = runs.iter().map(|run| run.end as usize + 2).max().unwrap_or(0);
        for row in self.0.iter_mut().filter(|row| row.len() < width) {
            row.resize(width, T::default());
        }
        let mut shown: [&[Run]; 3] = [&[]; 3];
        for entering in runs.chunk_by(|a, b| a.y == b.y).chain([&[][..]; 3]) {
            self.0.rotate_left(1);
            for run in shown[0] {
                self.0[2][run.start as usize + 1..][..run.len() as usize].fill(T::default());
            }
            for run in entering {
                let own = values.split_off(..run.len() as usize).expect("each pixel has a value");
                self.0[2][run.start as usize + 1..][..own.len()].copy_from_slice(own);
            }
            shown = [shown[1], shown[2], entering];
            for run in shown[1] {
                visit(self.0.each_ref().map(|row| &row[run.start as usize..run.end as usize + 2]));
            }
        }
    }
}
