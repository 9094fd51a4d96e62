//! Shapes as columns.

use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ruleout::glyphs::{Measures, Shape};

/// Named as in the CSV. `hole_areas` has those of all shapes in a row, and `codes` has code points.
pub fn columns<'py>(
    py: Python<'py>,
    shapes: &[Shape],
    has_measures: bool,
    has_codes: bool,
) -> PyResult<Bound<'py, PyDict>> {
    fn add<T: Element>(table: &Bound<PyDict>, name: &str, column: impl Iterator<Item = T>) -> PyResult<()> {
        table.set_item(name, Vec::from_iter(column).into_pyarray(table.py()))
    }
    let table = PyDict::new(py);
    let each = || shapes.iter();
    for (side, name) in ["x", "y", "width", "height"].into_iter().enumerate() {
        add(&table, name, each().map(|shape| i64::from(shape.bounds[side])))?;
    }
    add(&table, "area", each().map(|shape| shape.area as i64))?;
    add(&table, "centroid_x", each().map(|shape| shape.centroid[0]))?;
    add(&table, "centroid_y", each().map(|shape| shape.centroid[1]))?;
    add(&table, "holes", each().map(|shape| shape.holes as i64))?;
    add(&table, "hole_areas", each().flat_map(|shape| &shape.hole_areas).map(|&area| area as i64))?;
    add(&table, "parent", each().map(|shape| shape.parent.map_or(-1, |parent| parent as i64)))?;
    add(&table, "touches_edge", each().map(|shape| shape.touches_edge))?;
    if has_measures {
        let mut measured: Vec<_> = Measures::NAMES.iter().map(|_| Vec::with_capacity(shapes.len())).collect();
        for measures in each().filter_map(|shape| shape.measures.as_ref()) {
            measured.iter_mut().zip(measures.values()).for_each(|(column, value)| column.push(value));
        }
        Measures::NAMES.iter().zip(measured).try_for_each(|(name, column)| add(&table, name, column.into_iter()))?;
    }
    if has_codes {
        add(&table, "codes", each().map(|shape| shape.code().map_or(0, u32::from)))?;
    }
    Ok(table)
}
