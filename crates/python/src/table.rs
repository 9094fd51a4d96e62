//! A scan's table as arrays.

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use ruleout::api::glyphs::{Column, Table};

/// A column of lists has the numbers of every row in turn. An empty cell is -1, not a number, or no letter.
pub fn columns<'py, S>(py: Python<'py>, table: &Table<S>, scan: &S) -> PyResult<Bound<'py, PyDict>> {
    static REPEATED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let arrays = PyDict::new(py);
    for (name, column) in &table.columns {
        let rows = 0..table.rows(scan);
        let array = match column {
            Column::Text(text) => {
                REPEATED.import(py, "ruleout._arrays", "repeated")?.call1((text(scan), rows.len()))?
            }
            Column::Whole(value) => array(py, rows.map(|row| value(scan, row).unwrap_or(-1))),
            Column::Real(value) => array(py, rows.map(|row| value(scan, row))),
            Column::Truth(value) => array(py, rows.map(|row| value(scan, row))),
            Column::Letter(value) => {
                array(py, rows.map(|row| value(scan, row).map_or(0, u32::from))).call_method1("view", ("U1",))?
            }
            Column::List(values) => {
                let lists: Vec<&[u64]> = rows.map(|row| values(scan, row)).collect();
                array(py, lists.concat().into_iter().map(|whole| whole as i64))
            }
        };
        arrays.set_item(name, array)?;
    }
    Ok(arrays)
}

fn array<T: numpy::Element>(py: Python<'_>, values: impl Iterator<Item = T>) -> Bound<'_, PyAny> {
    Vec::from_iter(values).into_pyarray(py).into_any()
}
