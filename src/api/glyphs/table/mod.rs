//! Scans as a table, whose columns are named here for the CSV and for Python alike.

mod column;
mod pages;
mod volumes;

pub use column::{Column, Table};
