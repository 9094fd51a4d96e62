//! NumPy's arrays as the library's views.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use ruleout::glyphs::Bitmap;
use ruleout::glyphs::decode::Array;

use crate::failure::{Failure, Outcome};

/// The bytes of a C-contiguous, aligned array in the machine's byte order, the name of its type, and its shape.
#[derive(FromPyObject)]
pub struct Block<'py>(PyReadonlyArray1<'py, u8>, PyBackedStr, [usize; 3]);

/// Gives `$view` with `$samples` as the block's slice of its own type. Truths are bytes.
macro_rules! typed {
    ($block:expr, $samples:ident => $view:expr) => {
        typed!($block, $samples => $view; "b1" u8, "u1" u8, "i1" i8, "u2" u16, "i2" i16, "u4" u32, "i4" i32, "u8" u64,
            "i8" i64, "f4" f32, "f8" f64)
    };
    ($block:expr, $samples:ident => $view:expr; $($name:literal $type:ty),*) => {{
        let bytes = $block.0.as_slice()?;
        let view = match &*$block.1 {
            // An empty array need not be aligned.
            $($name if bytes.is_empty() => Some::<&[$type]>(&[]).map(|$samples| $view),)*
            $($name => bytemuck::try_cast_slice::<u8, $type>(bytes).ok().map(|$samples| $view),)*
            _ => None,
        };
        view.ok_or_else(|| PyValueError::new_err(format!("found an array of {}, expected numbers", &*$block.1)))
    }};
}

impl Block<'_> {
    pub fn is_of_truths(&self) -> bool {
        self.1 == *"b1"
    }

    pub fn pixels(&self) -> usize {
        self.2[0] * self.2[1]
    }

    /// For a shape of rows, columns and channels.
    pub fn picture(&self) -> PyResult<Array<'_>> {
        match self.is_of_truths() {
            true => Ok(Array::of_truths(self.0.as_slice()?, self.2)),
            false => typed!(self, samples => Array::new(samples, self.2)),
        }
    }

    /// For a shape of planes, rows and columns.
    pub fn planes(&self) -> PyResult<Vec<Bitmap<'_>>> {
        let [planes, rows, columns] = self.2;
        // An array with no pixels is viewed as one with no rows.
        let (rows, columns) = if columns == 0 { (0, 1) } else { (rows, columns) };
        let planes = typed!(self, samples => (0..planes)
            .map(|plane| Ok(Bitmap::samples(&samples[plane * rows * columns..], columns, rows, columns)?))
            .collect::<Outcome<_>>())?;
        Ok(planes?)
    }

    pub fn plane(&self) -> PyResult<Bitmap<'_>> {
        Ok(self.planes()?.pop().ok_or_else(|| Failure::bad_value("found an array with no plane".to_owned()))?)
    }
}
